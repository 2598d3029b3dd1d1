import numpy as np
import pytest

from semwarehouse_ingestion.records import TokenStream


@pytest.fixture(scope="session")
def stream_of():
    def build(documents):
        lengths = np.array([len(document) for document in documents], np.int64)
        ids = np.concatenate([np.zeros(0), *documents]).astype(np.int32)
        return TokenStream(ids, np.cumsum(lengths) - lengths, np.cumsum(lengths))

    return build


@pytest.fixture(scope="session")
def topical_documents():
    """Documents over 200 words. Each keeps to one of four topics; word w is of topic w % 4."""

    def build(documents, length=40, seed=0):
        random = np.random.default_rng(seed)
        topics = random.integers(0, 4, (documents, 1))
        return random.integers(0, 50, (documents, length)) * 4 + topics

    return build


@pytest.fixture(scope="session")
def cosines():
    def between_rows(vectors):
        units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return units @ units.T

    return between_rows
