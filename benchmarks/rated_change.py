"""Agreement of `score` with people's ratings of change, in default builds of two periods.

The folder has semcor.parquet and, for each rated set, NAME.parquet and NAME_ratings.csv. A corpus
is a set's rated sentences, with each rated use written as its lemma: either a document each, or
joined at random into a few long documents. SemCor has no dates, so its senses are dealt unevenly
into two periods, and a word's rating is how far apart their mixes end up.
"""

import argparse
import shlex
import subprocess
import tempfile
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
from scipy.spatial.distance import jensenshannon
from scipy.stats import spearmanr

SETS = ("nordiachange_1", "rusemshift_1", "rusemshift_2", "semcor")
SEMCOR_WORDS, MIN_SEMCOR_USES = 120, 100
# Keeps a rated use apart from the same word elsewhere in the sentences.
SUFFIX = "q"
WORD, TEXT = pl.col("word"), pl.col("text")


def dealt_semcor(folder: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    rng, uses = np.random.default_rng(0), pl.read_parquet(folder / "semcor.parquet")
    frequent = uses.filter(
        WORD.str.contains("^[a-z]{3,}$"), pl.len().over("word") >= MIN_SEMCOR_USES
    )
    words = rng.choice(frequent["word"].unique().sort(), SEMCOR_WORDS, replace=False)
    chosen = frequent.filter(WORD.is_in(words.tolist())).sample(fraction=1, shuffle=True, seed=0)
    dealt, ratings = [], []
    for own in chosen.unique("text", keep="first", maintain_order=True).partition_by("word"):
        sense = np.unique(own["sense"], return_inverse=True)[1]
        lean = 0.5 + rng.uniform(0, 0.5) * rng.choice([-1, 1], sense.max() + 1)
        is_late = rng.random(len(sense)) < lean[sense]
        dealt.append(own.with_columns(period=1 + is_late))
        if min(is_late.sum(), (~is_late).sum()) >= 10:
            mixes = (np.bincount(sense[side], minlength=len(lean)) for side in (is_late, ~is_late))
            ratings.append((own["word"][0], jensenshannon(*mixes)))
    return pl.concat(dealt), pl.DataFrame(ratings, ["word", "rating"], orient="row")


def rated_corpus(folder: Path, name: str, documents: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """With so many `documents` a period, or 0 for one a sentence. Also gives word and rating."""
    if name == "semcor":
        uses, ratings = dealt_semcor(folder)
    else:
        uses = pl.read_parquet(folder / f"{name}.parquet")
        ratings = pl.read_csv(folder / f"{name}_ratings.csv")
    uses = uses.filter(pl.col("start") >= 0, pl.col("end") > pl.col("start"))
    text = pl.concat_str(
        TEXT.str.head("start"), WORD + SUFFIX, TEXT.str.slice("end"), separator=" "
    )
    corpus = uses.select(text=text, year=2000 + pl.col("period"))
    corpus = corpus.sample(fraction=1, shuffle=True, seed=0)
    if documents:
        part = (pl.int_range(pl.len()) % documents).alias("part")
        corpus = corpus.group_by("year", part, maintain_order=True).agg(TEXT.str.join("\n"))
    return corpus.select("year", "text"), ratings.with_columns(
        WORD.str.replace_all("ё", "е") + SUFFIX
    )


def agreement(corpus: pl.DataFrame, ratings: pl.DataFrame, command: str) -> tuple[float, float]:
    """Spearman's correlation of the score with the ratings, and with the words' counts."""
    with tempfile.TemporaryDirectory() as scratch:
        corpus.write_parquet(source := Path(scratch, "corpus.parquet"))
        flags = ["--out", f"{scratch}/out", "--seeds", "0", "--jobs", "1"]
        subprocess.run(
            [*shlex.split(command), "build", source, *flags], check=True, capture_output=True
        )
        with duckdb.connect(f"{scratch}/out/warehouse.duckdb", read_only=True) as sql:
            scores = sql.sql(
                "select replace(word, 'ё', 'е') as word, score, count from drift_rankings"
            ).pl()
    rated = ratings.join(scores.drop_nulls(), on="word")
    return tuple(spearmanr(rated["score"], rated[other]).statistic for other in ("rating", "count"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--documents", nargs="+", type=int, default=[0, 4], help="in a period")
    parser.add_argument("--command", default="semwarehouse", help="another release's, to compare")
    arguments = parser.parse_args()
    print("| Set | Documents a period | With the ratings | With frequency |\n|---|---|---|---|")
    for name in arguments.sets:
        for documents in arguments.documents:
            figures = agreement(*rated_corpus(arguments.folder, name, documents), arguments.command)
            print(
                f"| {name} | {documents or 'many'} | {figures[0]:.2f} | {figures[1]:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
