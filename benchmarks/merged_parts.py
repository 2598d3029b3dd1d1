"""What training a large slice in parts changes. The whole corpus stands for the slice."""

import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from gensim.models import KeyedVectors
from training_corpus import Corpus, corpus_parser, ignore_progress, load_corpus
from training_quality import similarity_scores

from semwarehouse_ingestion.engine.tasks import Workspace
from semwarehouse_ingestion.vectors.alignment import unit_rows
from semwarehouse_ingestion.vectors.embedding import Embedding
from semwarehouse_ingestion.vectors.export import onto_base
from semwarehouse_ingestion.vectors.train import merge_parts
from semwarehouse_ingestion.vectors.trainers.settings import resolve_settings
from semwarehouse_ingestion.vectors.trainers.static import train_static_vectors

WORDS = 5000


def trained(corpus: Corpus, parts: int, seed: int, folder: Path) -> Embedding:
    words = pl.Series("word", corpus.words[: len(corpus.vocabulary(3 * parts))])
    folders = [Path(tempfile.mkdtemp(dir=folder)) for _ in range(parts + 1)]
    for part, out in enumerate(folders[1:]):
        stream = corpus.stream.select(np.arange(part, len(corpus.years), parts))
        counts = stream.counts(len(corpus.words))[: len(words)]
        vectors = train_static_vectors(
            stream, counts, resolve_settings("native"), seed, ignore_progress
        )
        Embedding(words, vectors).save(out)
    merge_parts(Workspace(folders[0], ignore_progress), folders[1:])
    return Embedding.load(folders[0])


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--parts", type=int, default=2)
    arguments = parser.parse_args()
    corpus = load_corpus(arguments)
    words = pl.Series(corpus.words[:WORDS])
    print(f"{corpus.stream.tokens:,} tokens")
    with tempfile.TemporaryDirectory() as folder:
        base = trained(corpus, 1, 0, Path(folder))
        for parts in (1, arguments.parts):
            aligned = onto_base(trained(corpus, parts, 7, Path(folder)), base, "least-squares")
            ours, theirs = (
                unit_rows(e.vectors[e.rows_of(words)].astype(np.float32)) for e in (aligned, base)
            )
            vectors = KeyedVectors(ours.shape[1])
            vectors.add_vectors(aligned.words.to_list(), aligned.vectors)
            print(
                f"{parts} parts: median cosine with another seed's whole "
                f"{np.median((ours * theirs).sum(axis=1)):.3f}; WordSim-353 and SimLex-999 "
                f"{np.round(similarity_scores(vectors), 3)}"
            )


if __name__ == "__main__":
    main()
