"""Wall-clock time of whole builds: native against gensim, and two cores against one.

    python benchmarks/training_build.py CORPUS [flags of semwarehouse build]

Run it on an idle machine. Exits non-zero if a target is missed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from semwarehouse_ingestion.vectors.trainers.settings import resolve_settings
from semwarehouse_ingestion.vectors.trainers.static import warm_up

MIN_SPEEDUP_OVER_GENSIM = 2.5
MIN_SPEEDUP_OF_TWO_CORES = 1.7
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS")


def build_seconds(corpus: str, flags: list[str], trainer: str, cores: int) -> float:
    """A build into an empty folder, so that nothing is reused."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "semwarehouse", "build", corpus, *flags, "--quiet"]
        command += ["--out", str(Path(folder, "out")), "--trainer", trainer, "--jobs", str(cores)]
        environment = os.environ | dict.fromkeys(THREAD_LIMITS, str(cores))
        start = time.perf_counter()
        subprocess.run(
            command,
            check=True,
            env=environment,
            stdout=subprocess.DEVNULL,
            preexec_fn=(lambda: pin_to(cores)) if sys.platform == "linux" else None,
        )
        seconds = time.perf_counter() - start
    print(f"| {trainer} | {cores} | {seconds:.0f} |", flush=True)
    return seconds


def pin_to(cores: int) -> None:
    """--jobs limits tasks, but not the threads of the libraries that they call."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("corpus")
    arguments, flags = parser.parse_known_args()
    # Kernels are compiled once per installation, not once per build.
    warm_up(resolve_settings("native"))

    print("| Trainer | Cores | Seconds |\n|---|---|---|")
    native = build_seconds(arguments.corpus, flags, "native", 2)
    over_one_core = build_seconds(arguments.corpus, flags, "native", 1) / native
    over_gensim = build_seconds(arguments.corpus, flags, "gensim", 2) / native
    print(f"Native over gensim: {over_gensim:.2f} (target {MIN_SPEEDUP_OVER_GENSIM})")
    print(f"Two cores over one: {over_one_core:.2f} (target {MIN_SPEEDUP_OF_TWO_CORES})")
    sys.exit(over_gensim < MIN_SPEEDUP_OVER_GENSIM or over_one_core < MIN_SPEEDUP_OF_TWO_CORES)


if __name__ == "__main__":
    main()
