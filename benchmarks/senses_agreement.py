"""Agreement with people: of senses with SemCor's, and of an encoder's score with rated change.

The folder has semcor.parquet and, for each rated set, NAME.parquet and NAME_ratings.csv. A use has
word, id, text, start and end, and a sense or a period.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from scipy.spatial.distance import jensenshannon
from scipy.stats import spearmanr
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from semwarehouse_ingestion.analyses.senses import change, space
from semwarehouse_ingestion.analyses.senses import transformer as pretrained
from semwarehouse_ingestion.analyses.senses.clustering import Grain, find_patterns
from semwarehouse_ingestion.analyses.senses.fitting import USES_TO_FIT
from semwarehouse_ingestion.analyses.senses.uses import NO_WORD, Uses
from semwarehouse_ingestion.records import TokenStream

ENGLISH = "google-bert/bert-base-uncased"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RATED = ("nordiachange_1", "rusemshift_1", "rusemshift_2")
USES_PER_PERIOD, MIN_SEMCOR_USES = 30, 100
ENCODED_WORDS, ENCODED_USES, DEALS = 60, 80, 4
WORD, SHUFFLED = pl.col("word"), pl.col("id").hash(1)


def rated_uses(folder: Path, name: str, ratings: pl.DataFrame) -> pl.DataFrame:
    uses = pl.read_parquet(folder / f"{name}.parquet").join(ratings, on="word", how="semi")
    start, end = pl.col("start"), pl.col("end")
    uses = uses.filter(start >= 0, end > start, end <= pl.col("text").str.len_chars())
    return uses.sort(SHUFFLED).group_by("word", "period", maintain_order=True).head(USES_PER_PERIOD)


def semcor_uses(folder: Path) -> pl.DataFrame:
    """Of the frequent single words, whether or not people gave them several senses."""
    initial = pl.col("text").str.slice(pl.col("start"), 1).str.to_lowercase()
    uses = pl.read_parquet(folder / "semcor.parquet")
    uses = uses.filter(WORD.str.contains("^[a-z]{3,}$"), initial == WORD.str.head(1))
    return uses.filter(pl.len().over("word") >= MIN_SEMCOR_USES).sort(SHUFFLED)


def encoded(model: str, name: str, uses: pl.DataFrame, cache: Path) -> np.ndarray:
    file = cache / f"{Path(model).name}.{name}.npy"
    if not file.exists():
        spans = uses.select("text", "start", "end").rows()
        quotes = [(text[:start], text[start:end], text[end:]) for text, start, end in spans]
        np.save(file, pretrained.load(model).encode(quotes, lambda _: None))
    return change.standardized(vectors := np.load(file), vectors)


def in_corpus_space(uses: pl.DataFrame, folder: Path) -> np.ndarray:
    """Each use is a document of its own: its sentence."""
    words = pl.read_parquet(folder / "neighbors.parquet")["word"]
    left, right = pl.col("text").str.head("start"), pl.col("text").str.slice("end")
    left, right = (side.str.to_lowercase().str.extract_all("[a-z]{2,}") for side in (left, right))
    split = uses.select(tokens=pl.concat_list(left, pl.lit(""), right), place=left.list.len())
    rows = {word: row for row, word in enumerate(words)} | {"": len(words) + 1}
    ids = split["tokens"].explode().replace_strict(rows, default=len(words)).to_numpy()
    ends = split["tokens"].list.len().cum_sum().to_numpy().astype(np.int64)
    stream = TokenStream(ids.astype(np.int32), np.r_[0, ends[:-1]], ends)
    windows = Uses(np.arange(len(ends)), stream.starts + split["place"].to_numpy()).windows(stream)
    return space.SenseSpace.load(folder).vectors(np.where(windows == NO_WORD, len(words), windows))


def by_word(uses: pl.DataFrame) -> list[pl.DataFrame]:
    return uses.with_row_index("row").partition_by("word")


def rand_indices(uses: pl.DataFrame, vectors: np.ndarray, grain: Grain) -> str:
    scores = []
    for own in by_word(uses):
        points, documents = vectors[own["row"]], own["id"].str.extract(r"^([^.]*)").rank("dense")
        found = [find_patterns(points, documents.to_numpy(), grain).assign(points)]
        found += [KMeans(k, n_init=2, random_state=0).fit_predict(points) for k in (2, 3, 4, 1)]
        scores.append([adjusted_rand_score(own["sense"], senses) for senses in found])
    ours, *fixed, one = np.mean(scores, axis=0)
    k_means = ", ".join(f"{score:.3f}" for score in fixed)
    return f"{len(scores)} words: ours {ours:.3f}; k-means with 2, 3, 4: {k_means}; one {one:.3f}"


def rated_agreement(uses: pl.DataFrame, vectors: np.ndarray, ratings: pl.DataFrame) -> float:
    scores = {
        own["word"][0]: change.change_score(*(vectors[own.filter(period=p)["row"]] for p in (1, 2)))
        for own in by_word(uses)
    }
    return spearmanr([scores[word] for word in ratings["word"]], ratings["rating"]).statistic


def dealt_agreement(uses: pl.DataFrame, vectors: np.ndarray, seed: int) -> float:
    """Each sense leans to one of two periods. The truth is how far apart their mixes end up."""
    rng, pairs = np.random.default_rng(seed), []
    for own in by_word(uses):
        sense = np.unique(own["sense"], return_inverse=True)[1]
        lean = 0.5 + rng.uniform(0, 0.5) * rng.choice([-1, 1], sense.max() + 1)
        periods = (is_early := rng.random(len(sense)) < lean[sense]), ~is_early
        if min(period.sum() for period in periods) >= 10:
            mixes = (np.bincount(sense[period], minlength=len(lean)) for period in periods)
            score = change.change_score(*(vectors[own["row"]][period] for period in periods))
            pairs.append((jensenshannon(*mixes), score))
    return spearmanr(pairs).statistic


def encoders(folder: Path, semcor: pl.DataFrame, cache: Path) -> None:
    words = semcor.select(WORD.unique()).sort(WORD.hash(0)).head(ENCODED_WORDS)
    uses = semcor.join(words, on="word", how="semi", maintain_order="left")
    uses = uses.group_by("word", maintain_order=True).head(ENCODED_USES)
    for model in (ENGLISH, MULTILINGUAL):
        vectors = encoded(model, "semcor", uses, cache)
        print(f"SemCor, {model}:", rand_indices(uses, vectors, change.GRAIN))
        dealt = np.mean([dealt_agreement(uses, vectors, seed) for seed in range(DEALS)])
        print(f"SemCor dealt into periods, {model}: Spearman {dealt:.2f}")
    for name in RATED:
        ratings = pl.read_csv(folder / f"{name}_ratings.csv")
        uses = rated_uses(folder, name, ratings)
        agreement = rated_agreement(uses, encoded(MULTILINGUAL, name, uses, cache), ratings)
        print(f"{name}, {len(ratings)} words, {MULTILINGUAL}: Spearman {agreement:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--warehouse", type=Path, help="an English one, whose vectors are tried")
    parser.add_argument("--encoders", action="store_true", help="needs the extra")
    parser.add_argument("--cache", type=Path, help="keeps the encoders' vectors for another run")
    arguments = parser.parse_args()
    semcor = semcor_uses(arguments.folder)
    if arguments.warehouse:
        (folder,) = (file.parent for file in arguments.warehouse.glob("senses/*/neighbors.parquet"))
        uses = semcor.group_by("word", maintain_order=True).head(USES_TO_FIT)
        vectors = in_corpus_space(uses, folder)
        print("SemCor, the warehouse's vectors:", rand_indices(uses, vectors, space.GRAIN))
    if arguments.encoders:
        with tempfile.TemporaryDirectory() as scratch:
            encoders(arguments.folder, semcor, arguments.cache or Path(scratch))


if __name__ == "__main__":
    main()
