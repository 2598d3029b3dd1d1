"""What the commands cost beside another checkout's, as ratios of CPU time in one run.

    python benchmarks/commands.py OTHER_CHECKOUT CORPUS.parquet --track figure number understand \
        --senses bank -- --slice 1y --seeds 0

Both build all years but the last, track a triple, find a word's senses, and add the last year.
With --whole they only build, of all years. Flags after -- go to the build. Run it twice, as the
first run of a checkout compiles its kernels.
"""

import argparse
import os
import tempfile
from pathlib import Path

import polars as pl
from measuring import measure


def run(checkout: Path, steps: dict[str, list[object]], folder: Path) -> dict[str, float]:
    os.environ["PYTHONPATH"] = os.pathsep.join(map(str, (checkout, checkout / "ingestion")))
    costs = {}
    for name, arguments in steps.items():
        command = [folder if argument is None else argument for argument in arguments]
        costs[name] = measure(*command, program=("-P", "-m", "semwarehouse")).cpu_seconds
        if name == "build":
            costs["folder, MB"] = sum(file.stat().st_size for file in folder.rglob("*")) / 1e6
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--track", nargs=3)
    parser.add_argument("--senses")
    parser.add_argument("--whole", action="store_true")
    parser.add_argument("flags", nargs="*")
    arguments = parser.parse_intermixed_args()
    documents = pl.read_parquet(arguments.corpus)
    is_last = (pl.col("year") == pl.col("year").max()) & (not arguments.whole)
    with tempfile.TemporaryDirectory() as name:
        earlier, last = Path(name, "earlier.parquet"), Path(name, "last.parquet")
        documents.filter(~is_last).write_parquet(earlier)
        documents.filter(is_last).write_parquet(last)
        # None stands for the folder.
        steps = {"build": ["build", earlier, "--out", None, "--jobs", 1, *arguments.flags]}
        if arguments.track:
            steps["track"] = ["track", None, *arguments.track]
        if arguments.senses:
            steps["senses"] = ["senses", None, arguments.senses]
        if not arguments.whole:
            steps["add"] = ["add", None, last, "--jobs", 1]
        other = run(arguments.other.resolve(), steps, Path(name, "other"))
        ours = run(Path(__file__).resolve().parents[1], steps, Path(name, "this"))
    for step in ours:
        ratio = other[step] / ours[step]
        print(f"{step}: {ours[step]:.1f} against {other[step]:.1f}, {ratio:.2f} times less")


if __name__ == "__main__":
    main()
