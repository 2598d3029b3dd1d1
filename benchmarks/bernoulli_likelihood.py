"""Held-out likelihood of the Bernoulli model by year, against baselines and at other settings.

Each of --models is dynamic, static or independent, then any settings: dynamic,window=4.
Rows can be compared only at equal negatives, sample and min_count, which define the task.
"""

import time
from ast import literal_eval

import numpy as np
from training_corpus import Corpus, corpus_parser, ignore_progress, load_corpus
from training_quality import similarity_scores, with_words

from semwarehouse_ingestion.config import TrainSettings
from semwarehouse_ingestion.engine.simd import aligned_zeros
from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.vectors.trainers.bernoulli import (
    BernoulliFit,
    Likelihood,
    train_bernoulli,
)
from semwarehouse_ingestion.vectors.trainers.examples import Sampler
from semwarehouse_ingestion.vectors.trainers.learning import Learner
from semwarehouse_ingestion.vectors.trainers.rounds import DatedPieces, held_out_documents
from semwarehouse_ingestion.vectors.trainers.settings import resolve_settings

RANKED_WORDS = 5000


class Comparison:
    """Trains every kind of model on the same documents, and scores it on the same draws."""

    def __init__(self, corpus: Corpus, settings: TrainSettings) -> None:
        self.corpus, self.settings = corpus, settings
        self.counts = corpus.vocabulary(settings.min_count)
        self.years, self.slices = np.unique(corpus.years, return_inverse=True)
        self.is_held_out = held_out_documents(corpus.stream, self.slices)
        self.held_out = Likelihood(Learner(settings.dimensions, settings.negatives))
        self.mean_vectors: Vectors | None = None
        self.sampler = Sampler(self.counts, settings, 0)

    def run(self, kind: str) -> list[str]:
        """Fill `held_out`. Returns the words that drift most, if the model has any drift."""
        everything = np.arange(len(self.slices))
        if kind == "independent":
            for index in range(len(self.years)):
                self.score(index, self.train(everything[self.slices == index], is_dated=False), 0)
            return []
        fit = self.train(everything, is_dated={"dynamic": True, "static": False}[kind])
        for index in range(len(self.years)):
            self.score(index, fit, index if kind == "dynamic" else 0)
        self.mean_vectors = fit.vectors.mean(axis=0)
        drift = np.linalg.norm(fit.vectors[-1] - fit.vectors[0], axis=1)[:RANKED_WORDS]
        return [self.corpus.words[word] for word in np.argsort(-drift)[:10] if drift[word] > 0]

    def train(self, documents: np.ndarray, is_dated: bool) -> BernoulliFit:
        return train_bernoulli(
            self.corpus.stream.select(documents),
            self.slices[documents] if is_dated else np.zeros_like(documents),
            self.years.astype(float) if is_dated else np.zeros(1),
            self.counts,
            self.settings,
            0,
            ignore_progress,
            self.is_held_out[documents],
        )

    def score(self, index: int, fit: BernoulliFit, fitted_slice: int) -> None:
        alpha, rho = aligned_copy(fit.contexts), aligned_copy(fit.vectors[fitted_slice])
        is_wanted = self.is_held_out & (self.slices == index)
        for _, batch in DatedPieces.of(self.corpus.stream, self.slices, is_wanted).batches():
            self.held_out.add(self.sampler, batch, alpha, rho)


def aligned_copy(rows: Vectors) -> Vectors:
    copy = aligned_zeros(*rows.shape)
    copy[:, : rows.shape[1]] = rows
    return copy


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--models", nargs="+", default=["dynamic", "static", "independent"])
    parser.add_argument("--similarity", action="store_true", help="score the mean vectors too")
    arguments = parser.parse_args()
    corpus = load_corpus(arguments)

    print(f"{corpus.stream.tokens:,} tokens; nats per held-out token")
    print("| Model | L_pos | L_neg | Sum | CPU-seconds | Most drift |\n|---|---|---|---|---|---|")
    for model in arguments.models:
        kind, *changes = model.split(",")
        given = {name: literal_eval(value) for name, value in (c.split("=") for c in changes)}
        comparison = Comparison(corpus, resolve_settings("bernoulli", **given))
        start = time.process_time()
        drifters = " ".join(comparison.run(kind))
        seconds, sums = time.process_time() - start, comparison.held_out
        totals = (sums.l_pos, sums.l_neg, sums.l_pos + sums.l_neg)
        cells = " | ".join(f"{sums.per_token(total):.3f}" for total in totals)
        print(f"| {model} | {cells} | {seconds:.0f} | {drifters} |", flush=True)
        if arguments.similarity and comparison.mean_vectors is not None:
            wordsim, simlex = similarity_scores(with_words(corpus, comparison.mean_vectors))
            print(f"WordSim-353 {wordsim:.3f}, SimLex-999 {simlex:.3f}")


if __name__ == "__main__":
    main()
