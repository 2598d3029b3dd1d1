"""What a whole build costs with 1,000 columns, beside the same build with 100.

    python benchmarks/wide_tables.py CORPUS.parquet [SINCE]

The corpus has `year` and `text`. Its own columns stay, and harmless ones make up the number.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from design_choices import harmless_columns
from measuring import measure


def widened(rows: pl.DataFrame, width: int) -> pl.DataFrame:
    return rows.with_columns(**harmless_columns(rows["year"].to_numpy(), width - rows.width))


def main(corpus: str, since: str = "0") -> None:
    rows, seconds = pl.read_parquet(corpus).filter(pl.col("year") >= int(since)), []
    for width in (100, 1000):
        with TemporaryDirectory() as folder:
            widened(rows, width).write_parquet(source := Path(folder, "wide.parquet"))
            cost = measure("build", source, "--out", Path(folder, "out"), "--seeds", 0, "--quiet")
        seconds.append(cost.cpu_seconds)
        print(f"{len(rows):,} documents, {width:,} columns: {cost}")
    print(f"Ten times the columns take {seconds[1] / seconds[0]:.2f} times the CPU time.")


if __name__ == "__main__":
    main(*sys.argv[1:])
