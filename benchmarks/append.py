"""The cost of adding a corpus's last year to the others, as a share of building it all.

python benchmarks/append.py CORPUS.parquet [flags of semwarehouse build]
"""

import sys
import tempfile
from pathlib import Path

import polars as pl
from measuring import measure

MAX_SHARE = 0.35


def main() -> None:
    corpus, *flags = sys.argv[1:]
    documents = pl.read_parquet(corpus)
    is_last = pl.col("year") == pl.col("year").max()
    with tempfile.TemporaryDirectory() as name:
        earlier, last, grown, whole = (
            Path(name, part) for part in ("earlier.parquet", "last.parquet", "grown", "whole")
        )
        documents.filter(~is_last).write_parquet(earlier)
        documents.filter(is_last).write_parquet(last)
        measure("build", earlier, "--out", grown, *flags)
        added = measure("add", grown, last)
        built = measure("build", corpus, "--out", whole, *flags)
        unchanged = measure("build", corpus, "--out", whole, *flags)
    print(f"Full build: {built}\nUnchanged rebuild: {unchanged}\nAdd: {added}")
    print(f"Adding costs {added.seconds / built.seconds:.0%} of a build (target {MAX_SHARE:.0%}).")
    sys.exit(added.seconds > MAX_SHARE * built.seconds)


if __name__ == "__main__":
    main()
