"""The CPU seconds that each study takes on one thread, in each of some built folders.

Words are drawn by rank, so any corpus will do. Each figure is the lesser of two runs.
"""

import argparse
import time
from pathlib import Path

import polars as pl

import semwarehouse as sw


def timings(warehouse: sw.Warehouse, column: str) -> dict[str, float]:
    warehouse.sql("set threads = 1")
    words = warehouse.sql("select word from staging.sampled_words order by number")["word"]
    first, last = warehouse.sql("select min(year), max(year) from documents").row(0)
    sensed = warehouse.sql("select min(word) from senses").item()
    word, a, b, c, d = words[200:700:100]
    hundred, eights = words[100:4100:40].to_list(), [words[n:1000:100][:8] for n in range(150, 154)]
    quarters = [hundred[n::4] for n in range(4)]
    lexicon = pl.DataFrame({"word": words[:14000]}).with_row_index("score")
    calls = {
        "projections": lambda: warehouse.projections(word, a, b),
        "projections, 100 words": lambda: warehouse.projections(hundred, *eights[:2]),
        "projection_trend": lambda: warehouse.projection_trend(word, a, b),
        "projection_trend, 100 words": lambda: warehouse.projection_trend(hundred, *eights[:2]),
        "weat": lambda: warehouse.weat(*eights),
        "weat, 100 words": lambda: warehouse.weat(*quarters),
        "angles": lambda: warehouse.angles(a, b, c, d),
        "angles, 100 words": lambda: warehouse.angles(*quarters),
        "context_scores": lambda: warehouse.context_scores(word, lexicon),
        "contrast": lambda: warehouse.contrast(word, column),
        "before_after": lambda: warehouse.before_after(word, (first + last + 1) // 2),
        "document_positions": lambda: warehouse.document_positions(word, a, b),
        "successors": lambda: warehouse.successors(word, first, last),
        "adopters": lambda: warehouse.adopters(sensed, 1, column),
    }
    return {name: min(_cpu_time(call) for _ in range(2)) for name, call in calls.items()}


def _cpu_time(call) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--column", default="venue", help="a category of the documents")
    given = parser.parse_args()
    by_folder = []
    for folder in given.folders:
        with sw.open(folder) as warehouse:
            by_folder.append(timings(warehouse, given.column))
    for name in by_folder[0]:
        print(f"{name:30}", *(f"{seconds[name]:6.2f}" for seconds in by_folder))


if __name__ == "__main__":
    main()
