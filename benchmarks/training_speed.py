"""Tokens per CPU-second of each trainer beside gensim's, at equal settings, in one run."""

import time
from dataclasses import replace
from statistics import median

import numpy as np
from training_corpus import Corpus, corpus_parser, ignore_progress, load_corpus

from semwarehouse_ingestion.config import TrainSettings
from semwarehouse_ingestion.vectors.trainers.bernoulli import train_bernoulli
from semwarehouse_ingestion.vectors.trainers.settings import passes, resolve_settings
from semwarehouse_ingestion.vectors.trainers.static import train_static_vectors, warm_up

CASES = {
    "cbow": resolve_settings("native"),
    "skip-gram": resolve_settings("native", architecture="skip-gram"),
    "bernoulli": resolve_settings("bernoulli"),
    "bernoulli-as-cbow": replace(resolve_settings("native"), trainer="bernoulli", smoothness=1e3),
}


def tokens_per_second(corpus: Corpus, settings: TrainSettings) -> float:
    """Setting up is timed too. So is Bernoulli's held-out text, whose tokens are not credited."""
    stream, counts = corpus.stream, corpus.vocabulary(settings.min_count)
    tokens = stream.tokens * passes(settings)
    start = time.process_time()
    if settings.trainer == "bernoulli":
        years, slices = np.unique(corpus.years, return_inverse=True)
        train_bernoulli(stream, slices, years.astype(float), counts, settings, 0, ignore_progress)
        return 0.9 * tokens / (time.process_time() - start)
    train_static_vectors(stream, counts, settings, 0, ignore_progress)
    return tokens / (time.process_time() - start)


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    corpus = load_corpus(arguments)
    import gensim  # noqa: F401  (its import is slow, and is not training)

    print(f"{corpus.stream.tokens:,} tokens")
    print("| Case | Words | M tokens per CPU-second | gensim | Ratio |\n|---|---|---|---|---|")
    for case in arguments.cases:
        ours = replace(CASES[case], epochs=arguments.epochs)
        reference = replace(ours, trainer="gensim", smoothness=None, epochs=1)
        warm_up(ours)
        # Taking turns exposes both to the same load on the machine.
        runs = [
            (tokens_per_second(corpus, ours), tokens_per_second(corpus, reference))
            for _ in range(arguments.repeats)
        ]
        speed, baseline = (median(speeds) / 1e6 for speeds in zip(*runs, strict=True))
        words = len(corpus.vocabulary(ours.min_count))
        print(f"| {case} | {words:,} | {speed:.2f} | {baseline:.2f} | {speed / baseline:.1f} |")


if __name__ == "__main__":
    main()
