"""Whether planted senses are found and dated, and how often a sense moves where nothing changes.

The corpora are those of known_answers.py, built with yearly slices and no other flag.
"""

import argparse
import tempfile
from pathlib import Path

import polars as pl
from known_answers import CASES, read_source
from known_corpora import TRIPLE, make_known
from known_tests import tested

NAMES = ["planted", "late", "null", "hidden"]
MOVED = pl.col("verdict").is_in(["gained", "lost", "declined", "rose and fell", "fell and rose"])


def found(trends: pl.DataFrame, shares: pl.DataFrame, truth: pl.DataFrame) -> dict[str, float]:
    """A word's new sense is the one that gained most. Its date is when the truth passes halfway."""
    year, true_share = pl.col("year"), pl.col("truth")
    truth = truth.rename({"share": "truth"}).sort("year")
    gained = trends.join(truth, on="word", how="semi").filter(verdict="gained")
    new = gained.sort(pl.col("last_share") - pl.col("first_share")).unique("word", keep="last")
    shares = shares.with_columns(year=pl.col("slice").cast(pl.Int64))
    both = new.join(shares, on=["word", "sense"]).join(truth, on=["word", "year"])
    first, last = both.filter(year == year.min()), both.filter(year == year.max())
    is_covered = true_share.is_between("share_low", "share_high")
    years_below = (true_share < (true_share.first() + true_share.last()) / 2).sum()
    dates = new.join(truth.group_by("word").agg(cut=year.min() + years_below - 0.5), on="word")
    since, until = (pl.col(end).cast(pl.Int64) for end in ("changed_from", "changed_until"))
    return {
        "found": len(new) / truth["word"].n_unique(),
        "covered in the last year": last.select(is_covered.mean()).item(),
        "covered in any year": both.select(is_covered.mean()).item(),
        "width in the last year": (last["share_high"] - last["share_low"]).mean(),
        "median error in the last year": (last["share"] - last["truth"]).abs().median(),
        "under 1% in the first year": (first["share"] < 0.01).mean(),
        "date covered": dates.select(pl.col("cut").is_between(since, until).mean()).item(),
        "years in the date's interval": dates.select((until - since).mean()).item(),
    }


def false_alarms(trends: pl.DataFrame, ranked: list[str]) -> dict[str, float]:
    """The ranked words were chosen by a test on the same documents, and the others at random."""
    several = trends.filter(pl.len().over("word") > 1)
    chosen = pl.col("word").is_in(ranked)
    return {
        "words": trends["word"].n_unique(),
        "words with a sense that moved": trends.filter(MOVED)["word"].n_unique(),
        "ranked words' senses at p < 0.05": (several.filter(chosen)["p_value"] < 0.05).mean(),
        "other words' senses at p < 0.05": (several.filter(~chosen)["p_value"] < 0.05).mean(),
    }


def measure(name: str, seed: int, arguments: argparse.Namespace, work: Path) -> dict[str, float]:
    case = CASES[name]
    source = read_source(getattr(arguments, case.source), case.since)
    known = make_known(case.design, case.planted, source, seed)
    corpus = known.corpus.drop("accepted", *["author", "source"] * case.is_hidden)
    triples = known.coordinates.select(TRIPLE).head(150).rows()
    with tested(corpus, triples, work, ("senses",), slice="1y") as sql:
        trends, shares = (sql.table(view).pl() for view in ("sense_trends", "sense_shares"))
        ranked = sql.sql("select word from staging.senses where in_family").pl()["word"].to_list()
    return found(trends, shares, known.shares) if case.planted else false_alarms(trends, ranked)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speeches", type=Path)
    parser.add_argument("--papers", type=Path, help="for the case mixture")
    parser.add_argument("--court", type=Path, help="for the case crossed")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=NAMES)
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2], help="a corpus each")
    parser.add_argument("--work", type=Path, help="keeps the trained models for another run")
    arguments = parser.parse_args()
    for name in arguments.cases:
        for seed in arguments.seeds:
            with tempfile.TemporaryDirectory() as scratch:
                figures = measure(name, seed, arguments, arguments.work or Path(scratch))
            listed = "; ".join(f"{title} {figure:.3g}" for title, figure in figures.items())
            print(f"{name}, seed {seed}: {listed}", flush=True)


if __name__ == "__main__":
    main()
