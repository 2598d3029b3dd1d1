"""False alarms, power and coverage of the tests, on corpora whose true answer is known.

They are made from the UN General Debate speeches (year, country, text), machine-learning papers
(year, venue, text) and court arguments (year, speaker, case, text). No build is given a flag.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import duckdb
import numpy as np
import polars as pl
from known_corpora import TRIPLE, KnownCorpus, Source, make_known, true_position
from known_tests import tested
from sklearn.metrics import average_precision_score

from semwarehouse_ingestion.text.stop_words import listed_stop_words

LEVEL = 0.05
STAMPS = ["author", "jmlr", "volume", "preprint", "appearing", "copyright", "proceedings", "arxiv"]
TIMINGS = {"steady": "gradually", "late": "between 2008 and 2009", "brief": "in 2006 only"}
LINE_WORDS = 25
P, Q = pl.col("p_value"), pl.col("q_value")
Figures = dict[str, float]


class Case(NamedTuple):
    design: str
    planted: str | None
    since: int
    source: str = "speeches"
    # Whether the corpus goes without its columns of authors and sources.
    is_hidden: bool = False


CASES = {
    "null": Case("independent", None, 2008, is_hidden=True),
    "authors": Case("authors", None, 2008),
    "hidden": Case("authors", None, 2008, is_hidden=True),
    "crossed": Case("crossed", None, 0, "court"),
    "lines": Case("independent", None, 2020),
    "mixture": Case("mixture", None, 2015, "papers"),
    "boilerplate": Case("boilerplate", None, 2008),
    "reprints": Case("reprints", None, 2018),
    "known-slope": Case("independent", "mixed", 2008),
    "planted": Case("independent", "steady", 1998, is_hidden=True),
    "split": Case("independent", "split", 1998),
    "authors-planted": Case("authors", "steady", 2000),
    "hidden-planted": Case("authors", "steady", 2000, is_hidden=True),
    "mixture-planted": Case("mixture", "steady", 2000),
    "boilerplate-planted": Case("boilerplate", "steady", 2000),
    "reprints-planted": Case("reprints", "steady", 2000),
    "late": Case("independent", "late", 1998),
    "boom": Case("independent", "boom", 1998, is_hidden=True),
    "brief": Case("independent", "brief", 1998),
}


def share(frame: pl.DataFrame, condition: pl.Expr) -> float:
    """Among all rows: one without a figure counts against it."""
    return len(frame.filter(condition)) / len(frame)


def false_alarms(sql: duckdb.DuckDBPyConnection) -> Figures:
    tables = ("trend_verdicts", "drift_scores", "group_differences", "gap_scores")
    trends, drift, groups, gaps = (sql.table(f"staging.{table}").pl() for table in tables)
    sql.execute("create view steps as select *, model as family from staging.step_sizes")
    steps = sql.sql("from staging.q_values_of('steps')").pl()
    some_years = sql.sql("from staging.trend_tests_of('staging.tracked_triples', 2003, 2007)").pl()
    with_p_value = share(trends, P.is_not_null())
    trends, some_years, groups = (
        rows.drop_nulls("p_value") for rows in (trends, some_years, groups)
    )
    return {
        "trends with a p-value": with_p_value,
        "trends at p < 0.05": share(trends, P < LEVEL),
        "trends of five years at p < 0.05": share(some_years, P < LEVEL),
        "group differences at p < 0.05": share(groups, P < LEVEL),
        "trend differences at p < 0.05": share(groups, pl.col("trend_p_value") < LEVEL),
        "words at p < 0.05": share(drift, P < LEVEL),
        "words at q < 0.05": len(drift.filter(Q < LEVEL)),
        "steps at q < 0.05": len(steps.filter(Q < LEVEL)),
        "words by group at q < 0.05": len(gaps.filter(Q < LEVEL)),
    }


def power(sql: duckdb.DuckDBPyConnection, known: KnownCorpus, planted: str) -> Figures:
    tests = (
        ("group_differences", "gap_scores")
        if planted == "split"
        else ("trend_verdicts", "drift_scores")
    )
    triples, words = (sql.table(f"staging.{table}").pl() for table in tests)
    words = known.candidates.join(words, on="word", how="left")
    # group_a is the documents that are not accepted.
    is_right = pl.col("difference") > 0 if planted == "split" else pl.col("tested_slope") < 0
    figures = {
        "triples at p < 0.05, right way": share(triples, (P < LEVEL) & is_right),
        "triples with the right verdict": share(triples, (Q < LEVEL) & is_right),
        "words at q < 0.05": share(words.filter("planted"), Q < LEVEL),
        "average precision": average_precision_score(words["planted"], words["score"].fill_null(0)),
        "average precision by rank": average_precision_score(
            words["planted"], -words["rank"].fill_null(words["rank"].max())
        ),
        "words that are moderate or large": share(
            words.filter("planted"), pl.col("size") != "slight"
        ),
    }
    if planted in TIMINGS and len(found := words.filter("planted", Q < LEVEL)):
        figures["right timing"] = share(found, pl.col("timing").str.starts_with(TIMINGS[planted]))
    return figures


def coverage(sql: duckdb.DuckDBPyConnection, known: KnownCorpus) -> Figures:
    """Of the intervals that are given."""
    slope, figures = pl.col("slope"), {}
    years = "from staging.trend_tests_of('staging.tracked_triples', {})"
    positions = (
        "select *, tested_position as estimate, tested_position_high - estimate as margin "
        "from staging.tested_positions where split = ''"
    )
    for name, query, truth in (
        ("slopes", years.format("null, null"), slope),
        ("slopes of five years", years.format("2003, 2007"), slope),
        ("positions", positions, true_position(slope, pl.col("slice").cast(int))),
    ):
        rows = sql.sql(query).pl().drop_nulls("margin").join(known.coordinates, on=TRIPLE)
        covers = (pl.col("estimate") - truth).abs() <= pl.col("margin")
        figures[f"{name} covered, unmoving"] = share(rows.filter(slope == 0), covers)
        figures[f"{name} covered, moving"] = share(rows.filter(slope != 0), covers)
    return figures


@cache
def read_source(file: Path, since: int, is_shuffled: bool = False) -> Source:
    frame = pl.read_parquet(file).filter(pl.col("year") >= since)
    if is_shuffled:
        frame = frame.sample(fraction=1, shuffle=True, seed=0)
    author = next(name for name in ("venue", "country", "speaker") if name in frame)
    return Source.of(frame["text"], frame[author], frame.get_column("case", default=None))


def measure(name: str, seed: int, arguments: argparse.Namespace) -> Figures:
    case = CASES[name]
    # The order of the rows must not give writers away, nor mislead about independent documents.
    source = read_source(getattr(arguments, case.source), case.since, case.design != "independent")
    known = make_known(case.design, case.planted, source, seed)
    if name == "lines":
        return false_frequency_trends(known.corpus, arguments.work)
    corpus = known.corpus.drop("accepted") if case.planted not in (None, "split") else known.corpus
    corpus = corpus.drop("author", "source") if case.is_hidden else corpus
    # True positions are known by year.
    slicing = "1y" if case.planted == "mixed" else "auto"
    triples = known.coordinates.select(TRIPLE).rows()
    with tested(corpus, triples, arguments.work, slice=slicing) as sql:
        print(sql.sql("select reason from adjustments").fetchall(), file=sys.stderr)
        if case.planted == "mixed":
            return coverage(sql, known)
        return power(sql, known, case.planted) if case.planted else false_alarms(sql)


def false_frequency_trends(corpus: pl.DataFrame, work: Path) -> Figures:
    """With a file for each year, in which each line of each speech is a document."""
    lines = pl.col("text").str.extract_all(rf"(?:\w+ ?){{1,{LINE_WORDS}}}").list.join("\n")
    with tempfile.TemporaryDirectory() as folder:
        for year, text in corpus.group_by("year").agg(lines.str.join("\n")).rows():
            Path(folder, f"{year}.txt").write_text(text)
        with tested(
            Path(folder), [], work, ("frequency_tests", "word_counts", "vocabulary"), lines=True
        ) as sql:
            print(sql.sql("select reason from adjustments").fetchall(), file=sys.stderr)
            trends = sql.table("frequency_trends").pl()
    return {
        "frequency trends at p < 0.05": share(trends, P < LEVEL),
        "frequency trends at q < 0.05": len(trends.filter(Q < LEVEL)),
    }


def real_papers(arguments: argparse.Namespace) -> Figures:
    triples = pl.read_csv(arguments.coordinates).select(TRIPLE).drop_nulls().rows()
    with tested(arguments.papers, triples, arguments.work) as sql:
        ranks = dict(sql.sql("select word, rank from staging.drift_scores").fetchall())
        deep = sql.sql("select q_value from staging.trend_verdicts where target = 'deep'").pl()
    return {
        "best rank of a publisher's stamp": min(ranks.get(word, np.inf) for word in STAMPS),
        "rank of deep": ranks["deep"],
        "q-value of deep's triple": deep.item(),
    }


def real_speeches(arguments: argparse.Namespace) -> Figures:
    with tested(arguments.speeches, [], arguments.work, until=2015) as sql:
        words = sql.table("staging.drift_scores").pl()
    notable = words.filter(pl.col("size") != "slight")
    return {
        "climate is large": "climate" in words.filter(size="large")["word"],
        "stop words that are moderate or large": notable["word"]
        .is_in(listed_stop_words("en").implode())
        .sum(),
        "words that are moderate or large": len(notable) / len(words),
    }


def main() -> None:
    real = {"papers": real_papers, "speeches": real_speeches}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speeches", type=Path)
    parser.add_argument("papers", type=Path)
    parser.add_argument("court", type=Path)
    parser.add_argument("coordinates", type=Path, help="the triples to track in the papers")
    parser.add_argument("--cases", nargs="+", choices=[*CASES, *real], default=[*CASES, *real])
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2], help="a corpus each")
    parser.add_argument("--work", type=Path, help="keeps the trained models for another run")
    arguments = parser.parse_args()
    runs = [(name, seed) for seed in arguments.seeds for name in arguments.cases if name in CASES]
    runs += [(name, 0) for name in arguments.cases if name in real]
    table, work = defaultdict(list), arguments.work
    for name, seed in runs:
        with tempfile.TemporaryDirectory() as scratch:
            arguments.work = work or Path(scratch)
            found = real[name](arguments) if name in real else measure(name, seed, arguments)
        print(name, seed, {key: round(float(x), 4) for key, x in found.items()}, file=sys.stderr)
        for figure, value in found.items():
            table[name, figure].append(float(value))
    print("| Corpus | Figure | Mean | Each corpus |\n|---|---|---|---|")
    for (name, figure), values in table.items():
        each = ", ".join(f"{value:.3g}" for value in values)
        print(f"| {name} | {figure} | {np.mean(values):.3g} | {each} |")


if __name__ == "__main__":
    main()
