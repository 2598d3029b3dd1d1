"""Whether planted senses are found, and how often a sense is gained or lost where nothing changes.

The corpora are those of known_answers.py. `speeches` prints the real speeches' top words instead.
"""

import argparse
import tempfile
from pathlib import Path

import polars as pl
from known_answers import CASES, FLAGS, read_source
from known_corpora import TRIPLE, make_known
from known_tests import TESTS, tested

from semwarehouse_ingestion.analyses.senses import plan as senses

ANALYSES = [*TESTS, senses.ANALYSIS]
NAMES = ["planted", "null", "authors", "mixture", "boilerplate", "reprints"]
MOVED = pl.col("verdict").is_in(["gained", "lost", "rose and fell"])


def found(trends: pl.DataFrame, shares: pl.DataFrame, truth: pl.DataFrame) -> str:
    """A word's new sense is the one that gained most."""
    gained = trends.join(truth, on="word", how="semi").filter(verdict="gained")
    new = gained.sort(pl.col("last_share") - pl.col("first_share")).unique("word", keep="last")
    last = truth.filter(pl.col("year") == pl.col("year").max())
    last = last.select("word", slice=pl.col("year").cast(pl.String), truth="share")
    both = new.join(shares, on=["word", "sense"]).join(last, on=["word", "slice"])
    errors = (both["share"] - both["truth"]).abs()
    covered = both.select(pl.col("truth").is_between("share_low", "share_high").mean()).item()
    return (
        f"{len(new)} of {len(last)} words gained a sense. Its share in the last year is off by "
        f"{errors.median():.3f} in the median, by at most 0.1 for {(errors <= 0.1).mean():.0%}, "
        f"and its interval covers the truth for {covered:.0%}."
    )


def false_alarms(trends: pl.DataFrame) -> str:
    words = trends.group_by("word").agg(moved=MOVED.any(), senses=pl.len())
    several = trends.join(words.filter(pl.col("senses") > 1), on="word")
    return (
        f"{words['moved'].sum()} of {len(words)} words gained or lost a sense. "
        f"{(words['senses'] == 1).mean():.0%} have one sense; of the others' senses, "
        f"{(several['p_value'] < 0.05).mean():.1%} have p < 0.05."
    )


def measure(name: str, seed: int, arguments: argparse.Namespace, work: Path) -> str:
    case = CASES[name]
    source = read_source(getattr(arguments, case.source), case.since)
    known = make_known(case.design, case.planted, source, seed)
    corpus = known.corpus.drop("accepted") if case.planted else known.corpus
    # The thousand targets of a null corpus would treble the words that a build examines.
    triples = known.coordinates.select(TRIPLE).rows() if case.planted else []
    flags = FLAGS.get(case.design, {})
    with tested(corpus, triples, work, arguments.jobs, ANALYSES, **flags) as sql:
        trends, shares = (sql.table(view).pl() for view in ("sense_trends", "sense_shares"))
    return found(trends, shares, known.shares) if case.planted else false_alarms(trends)


def top_words(arguments: argparse.Namespace, work: Path) -> str:
    query = """
        select word, label, first_share, last_share, verdict
        from sense_trends inner join staging.drift_scores using (word)
        where rank <= 12 order by rank, sense
    """
    with tested(arguments.speeches, [], work, arguments.jobs, ANALYSES, until=2015) as sql:
        rows = sql.sql(query).fetchall()
    return "".join("\n{} ({}) {:.0%} to {:.0%}, {}".format(*row) for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speeches", type=Path)
    parser.add_argument("papers", type=Path)
    parser.add_argument("--cases", nargs="+", choices=[*CASES, "speeches"], default=NAMES)
    parser.add_argument("--seeds", nargs="+", type=int, default=[0], help="a corpus each")
    parser.add_argument("--work", type=Path, help="keeps the trained models for another run")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    for seed in arguments.seeds:
        for name in arguments.cases:
            with tempfile.TemporaryDirectory() as scratch:
                work = arguments.work or Path(scratch)
                is_real = name == "speeches"
                said = (
                    top_words(arguments, work) if is_real else measure(name, seed, arguments, work)
                )
            print(f"{name}, seed {seed}: {said}", flush=True)


if __name__ == "__main__":
    main()
