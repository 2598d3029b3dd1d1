"""How fast a core cleans and tokenizes text, beside another checkout in the same run.

python benchmarks/cleaning_speed.py CORPUS.parquet OTHER_CHECKOUT [--shards 4] [--rounds 3]

The corpus has a column `text`. Times are CPU seconds of the whole cleaning task, from the raw
shard to the token file. Each shard counts with its best round.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import polars as pl

SHARD_BYTES = 6_000_000
# Answers each shard's path with its time. It must also run on release 0.1.0.
WORKER = """
import sys, time
from pathlib import Path
from semwarehouse_ingestion.config import TextSettings
try:
    from semwarehouse_ingestion.corpus.cleaning import clean_shard
    from semwarehouse_ingestion.engine.tasks import Workspace
except ImportError:
    from semwarehouse_ingestion.stages.clean import clean_shard
    from semwarehouse_ingestion.tasks import Workspace
from semwarehouse_ingestion.text import tokens

settings = TextSettings(rules=tokens.RULES) if hasattr(tokens, "RULES") else TextSettings()
for line in sys.stdin:
    shard, started = Path(line.strip()), time.process_time()
    clean_shard(Workspace(shard.parent, lambda _: None), shard, settings)
    seconds = time.process_time() - started
    print(seconds, (shard.parent / "tokens.parquet").stat().st_size, flush=True)
"""


def start_worker(checkout: Path) -> subprocess.Popen[str]:
    settings = {"PYTHONPATH": str(checkout / "ingestion"), "POLARS_MAX_THREADS": "1"}
    return subprocess.Popen(
        [sys.executable, "-P", "-c", WORKER],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=os.environ | settings,
    )  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("other", type=Path)
    parser.add_argument("--shards", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    rows = pl.read_parquet(arguments.corpus, columns=["text"]).with_columns(
        id=pl.lit("a"), year=2000, month=None, day=None, is_latex=False, file=pl.lit("a"), row=1,
        fields=pl.lit("{}"),
    )  # fmt: skip
    step = max(int(rows["text"].str.len_bytes().sum()) // SHARD_BYTES, 1)
    shards = [rows.gather_every(step, first) for first in range(min(arguments.shards, step))]
    workers = {
        "other": start_worker(arguments.other),
        "this": start_worker(Path(__file__).parents[1]),
    }
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for number, shard in enumerate(shards):
            shard.write_ipc(file := Path(folder) / "shard.arrow", compression="lz4")
            for name, worker in [*workers.items()] * arguments.rounds:
                print(file, file=worker.stdin, flush=True)
                runs.append((name, number, *map(float, worker.stdout.readline().split())))
    for worker in workers.values():
        worker.communicate()
    size = sum(int(shard["text"].str.len_bytes().sum()) for shard in shards)
    best = pl.DataFrame(runs, ["name", "shard", "seconds", "bytes"], orient="row")
    totals = best.group_by("name", "shard").min().group_by("name").sum().sort("name")
    for name, _, seconds, written in totals.iter_rows():
        print(
            f"{name}: {size / seconds / 1e6:.1f} MB a CPU-second; "
            f"token files take {written / size:.2f} of the text's size"
        )
    print(f"{totals['seconds'][0] / totals['seconds'][1]:.2f} times as fast")


if __name__ == "__main__":
    main()
