"""WordSim-353, SimLex-999 and analogy scores of the native trainer and of gensim, over seeds."""

import numpy as np
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from training_corpus import Corpus, corpus_parser, ignore_progress, load_corpus

from semwarehouse_ingestion.config import TrainSettings
from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.vectors.trainers.settings import ARCHITECTURES, resolve_settings
from semwarehouse_ingestion.vectors.trainers.static import train_static_vectors


def with_words(corpus: Corpus, trained: Vectors) -> KeyedVectors:
    vectors = KeyedVectors(trained.shape[1])
    vectors.add_vectors(corpus.words[: len(trained)], trained)
    return vectors


def similarity_scores(vectors: KeyedVectors) -> list[float]:
    """Spearman correlations with WordSim-353 and SimLex-999, on the pairs that have vectors."""
    files = ("wordsim353.tsv", "simlex999.txt")
    return [vectors.evaluate_word_pairs(datapath(file))[1][0] for file in files]


def scores(corpus: Corpus, settings: TrainSettings, seed: int) -> list[float]:
    counts = corpus.vocabulary(settings.min_count)
    trained = train_static_vectors(corpus.stream, counts, settings, seed, ignore_progress)
    vectors = with_words(corpus, trained)
    solved, _ = vectors.evaluate_word_analogies(datapath("questions-words.txt"))
    return [*similarity_scores(vectors), solved]


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--architecture", choices=ARCHITECTURES)
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 7, 13, 73])
    arguments = parser.parse_args()
    corpus = load_corpus(arguments)

    print(f"{corpus.stream.tokens:,} tokens; mean ± standard deviation over seeds")
    print("| Trainer | WordSim-353 | SimLex-999 | Analogies |\n|---|---|---|---|")
    for trainer in ("native", "gensim"):
        settings = resolve_settings(trainer, architecture=arguments.architecture)
        by_seed = np.array([scores(corpus, settings, seed) for seed in arguments.seeds])
        cells = [f"{column.mean():.3f} ± {column.std():.3f}" for column in by_seed.T]
        print(f"| {trainer} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
