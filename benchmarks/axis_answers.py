"""Verdicts on axes that only point through time. Give a Parquet corpus with `year` and `text`.

Each word is given a second spelling, which takes over with the years. Nothing else parts the two.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from known_corpora import Source
from known_tests import tested

AXES, TARGETS_PER_AXIS = 10, 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--since", type=int, default=0, help="the first year of the source to use")
    arguments, rng = parser.parse_args(), np.random.default_rng(0)
    frame = pl.read_parquet(arguments.source).filter(pl.col("year") >= arguments.since)
    frame = frame.filter(pl.col("text").str.contains("[a-z]{2}"))
    source, years = Source.of(frame["text"], frame["year"]), frame["year"].to_numpy()
    respelt, others = np.split(rng.choice(np.arange(50, 1000), 2 * AXES, replace=False), 2)
    document = np.arange(len(frame)).repeat(source.lengths)
    lateness = (years - years.min()) / np.ptp(years)
    is_new = np.isin(source.ids, respelt) & (rng.random(len(frame)) < 2 * lateness - 0.5)[document]
    words = pl.concat([source.vocabulary, "xq" + source.vocabulary])
    tokens = {"id": document, "text": words.gather(source.ids + is_new * len(source.vocabulary))}
    corpus = (
        pl.DataFrame(tokens).group_by("id", maintain_order=True).agg(pl.col("text").str.join(" "))
    )
    ends = [(words[int(n)], "xq" + words[int(n)]) for n in respelt]
    ends += [
        (words[int(a)], words[int(b)]) for a, b in zip(others, np.roll(others, 1), strict=True)
    ]
    targets = words.gather(rng.choice(np.arange(1000, 2000), TARGETS_PER_AXIS, replace=False))
    triples = [(target, *pair) for pair in ends for target in targets]
    with (
        tempfile.TemporaryDirectory() as folder,
        tested(corpus.with_columns(year=years), triples, Path(folder)) as views,
    ):
        counts = views.sql("""
            select to_word like 'xq%' as is_respelt, count(*), count(p_value),
                count(*) filter (verdict like 'toward %')
            from staging.trend_verdicts group by all order by all""").fetchall()
    for is_respelt, *figures in counts:
        kind = "two spellings" if is_respelt else "two unrelated words"
        print("{}: {} triples, {} tested, {} with a verdict".format(kind, *figures))


if __name__ == "__main__":
    main()
