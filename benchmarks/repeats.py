"""What it costs to find repeated passages, and a concordance's first page, as a corpus grows.

    python benchmarks/repeats.py WAREHOUSE WORK COPIES...

The warehouse's indexed corpus is laid end to end so many times. Each further copy swaps all but
the commonest words for others about as frequent, so that it has as many repeats as real text and
shares only set phrases with the other copies.
"""

import shutil
import sys
import time
import tracemalloc
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import polars as pl

from semwarehouse.building.session import open_session
from semwarehouse.concordance import search
from semwarehouse.database import Database
from semwarehouse.usages import open_texts
from semwarehouse_ingestion.analyses.design.plan import find_repeats
from semwarehouse_ingestion.corpus.corpus import COLUMNS, DOCUMENTS, IDS, WORDS, Corpus
from semwarehouse_ingestion.corpus.texts import Texts

KEPT_WORDS = 300
SWAPPED_AMONG = 32
RANKS = (1, 100, 3000, 30_000)


def enlarge(texts: Texts, folder: Path, copies: int) -> Texts:
    source = texts.corpus
    folder.mkdir(parents=True)
    ids, ranks = np.fromfile(source.folder / IDS, np.int32), np.arange(len(source.words()))
    rng = np.random.default_rng(0)
    with (folder / IDS).open("wb") as file:
        for copy in range(copies):
            shaken = ranks + SWAPPED_AMONG * rng.random(len(ranks)) * (ranks >= KEPT_WORDS) * bool(
                copy
            )
            np.argsort(shaken).astype(np.int32)[ids].tofile(file)
    pl.concat(
        source.scan().with_columns(
            pl.col("start", "end") + copy * len(ids), pl.col("document").hash(copy)
        )
        for copy in range(copies)
    ).sink_parquet(folder / DOCUMENTS)
    pl.concat([pl.read_parquet(source.folder / COLUMNS)] * copies).write_parquet(folder / COLUMNS)
    shutil.copyfile(source.folder / WORDS, folder / WORDS)
    return replace(texts, corpus=Corpus(folder))


def time_repeats(texts: Texts, folder: Path) -> tuple[Counter[str], int]:
    """CPU time by stage, and the most that any task allocated through Python and NumPy."""
    seconds, peak = Counter[str](), 0
    with open_session(folder, {"jobs": 1, "quiet": True}) as session:
        for tasks in find_repeats(session.runner, texts):
            tracemalloc.start()
            started = time.process_time()
            session.runner.run("Finding repeats", tasks)
            seconds[tasks[0].function.__name__] = time.process_time() - started
            peak = max(peak, tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
    return seconds, peak


def time_first_pages(database: Database, texts: Texts) -> None:
    words = texts.corpus.words()["word"]
    with patch("semwarehouse.concordance.open_texts", return_value=texts):
        for word in (words[rank - 1] for rank in RANKS if rank <= len(words)):
            wall, cpu = time.perf_counter(), time.process_time()
            lines = search(database, word)
            lines.page(0, 40)
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
            print(f"  first page of {word}, {lines.total:,} lines: {wall:.2f} s, {cpu:.2f} CPU-s")


def main(warehouse: str, work: str, *sizes: str) -> None:
    with closing(Database(warehouse)) as database:
        for copies in map(int, sizes):
            folder = Path(work) / str(copies)
            texts = enlarge(open_texts(database), folder / "index", copies)
            millions = (texts.corpus.folder / IDS).stat().st_size / 4e6
            seconds, peak = time_repeats(texts, folder / "repeats")
            print(
                f"{millions:.0f}M tokens: {seconds.total() / millions:.3f} CPU-s a million, "
                f"{peak / 1e6:.0f} MB; " + ", ".join(f"{n} {s:.1f}" for n, s in seconds.items())
            )
            time_first_pages(database, texts)
            shutil.rmtree(folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
