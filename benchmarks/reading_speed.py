"""CPU time to read a corpus into shards, beside another checkout of the project.

    python benchmarks/reading_speed.py CORPUS.parquet OTHER_CHECKOUT

The corpus needs `id`, `year` and `text`. It is saved as long documents, as short ones with three
more columns, and as a folder of text files. Imports are not timed; finding the files is.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import polars as pl

LONG_DOCUMENTS = 2000
SHORT_DOCUMENTS = 100_000
FILES = 1000
RUNS = 2


def write_sources(corpus: Path, folder: Path) -> dict[str, int]:
    """Each source's name, and its number of documents."""
    long = pl.scan_parquet(corpus).select("id", "year", "text").head(LONG_DOCUMENTS).collect()
    number = pl.row_index()
    short = (
        long.select("year", pl.col("text").str.extract_all(r"(\S+\s+){20}"), source="id")
        .explode("text")
        .drop_nulls()
        .head(SHORT_DOCUMENTS)
        .select(
            "text",
            "source",
            id=number,
            date=pl.date("year", number % 12 + 1, number % 28 + 1),
            score=number % 100,
            is_reply=number % 2 == 0,
        )
    )
    for name, frame in (("long", long), ("short", short)):
        frame.write_csv(folder / f"{name}.csv")
        frame.write_parquet(folder / f"{name}.parquet")
    short.write_ndjson(folder / "short.jsonl")
    for index, (year, text) in enumerate(long.head(FILES).select("year", "text").rows()):
        file = folder / "files" / str(year) / f"speech_{index:03}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text[:3000], "utf-8")
    sizes = {"long": len(long), "short": len(short), "files": min(FILES, len(long))}
    return {source.name: sizes[source.stem] for source in sorted(folder.iterdir())}


def time_reading(source: Path) -> float:
    from semwarehouse_ingestion import readers
    from semwarehouse_ingestion.config import ReadSettings

    try:
        from semwarehouse_ingestion.corpus.reading import write_shards
        from semwarehouse_ingestion.engine.tasks import Workspace
    except ImportError:  # Release 9a544d5
        from semwarehouse_ingestion.stages.read import write_shards
        from semwarehouse_ingestion.tasks import Workspace

    with tempfile.TemporaryDirectory() as shards:
        started, settings = time.process_time(), ReadSettings()
        readers.find_files([source], settings)
        readers.name_files([source], settings)
        rows = readers.read_sources([source], settings, lambda _: None)
        write_shards(Workspace(Path(shards), lambda _: None), rows, [])
        return time.process_time() - started


def measure(checkout: Path, folder: Path) -> dict[str, float]:
    environment = os.environ | {"PYTHONPATH": str(checkout / "ingestion")}
    command = [sys.executable, __file__, str(folder)]
    return json.loads(subprocess.check_output(command, env=environment))


def main(corpus: Path, other: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        sizes = write_sources(corpus, Path(folder))
        ours, theirs = (measure(each, Path(folder)) for each in (Path(__file__).parents[1], other))
    print(f"{'source':14} {'documents':>9} {'µs each':>8} {'other':>8} {'ratio':>6}")
    for name, size in sizes.items():
        here, there = 1e6 * ours[name] / size, 1e6 * theirs[name] / size
        print(f"{name:14} {size:9,} {here:8.1f} {there:8.1f} {here / there:6.2f}")


if __name__ == "__main__":
    paths = [Path(argument).resolve() for argument in sys.argv[1:]]
    if len(paths) == 1:
        sources = sorted(paths[0].iterdir())
        print(json.dumps({s.name: min(time_reading(s) for _ in range(RUNS)) for s in sources}))
    else:
        main(*paths)
