"""Finds words that go together, to suggest as phrases or to join for `--phrases auto`.

A phrase is two content words, with up to two of the commonest stop words between them.
"""

import json
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.compute as pc
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.vocabulary.stop_words import read_classes
from semwarehouse_ingestion.corpus.corpus import TOKENS, Corpus, Selection
from semwarehouse_ingestion.engine.scans import Part, Records, Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.text.function_words import classify_words

PHRASES, LIKELY = "phrases.json", "likely.npy"
SAMPLE_TOKENS = 10_000_000
MIN_USES, MIN_DOCUMENTS = 10, 5
# Normalized pointwise mutual information: 0 for unrelated words, 1 for inseparable ones.
MIN_CANDIDATE_SCORE, MIN_JOINED_SCORE = 0.3, 0.5
MAX_CANDIDATES, MAX_JOINED = 5000, 2000
# A phrase is packed in an integer: two ids, and the numbers of its connectors, or zeros.
ID_BITS, CONNECTOR_BITS = 27, 4
CONTENT, OTHER = 0, -1


class Phrasing:
    """What part each word of a vocabulary, the most frequent first, can play in a phrase."""

    def __init__(self, words: pl.DataFrame, is_stop_word: NDArray[np.bool_]) -> None:
        self.words, self.counts = words["word"], words["count"].to_numpy()
        ids = np.flatnonzero(self.counts >= MIN_USES)
        usable = self.words.gather(ids)
        is_stop = is_stop_word[ids]
        # An underscore joins the words of a phrase, so a token with one cannot be such a word.
        is_plain = usable.str.contains(r"^[^_]*\p{L}[^_]*$").to_numpy()
        connectors = ids[is_stop & is_plain][: 2**CONNECTOR_BITS - 1]
        self.connectors = self.words.gather(connectors)
        self._roles = np.full(len(words), OTHER, np.int8)
        self._roles[ids[~is_stop & is_plain]] = CONTENT
        self._roles[connectors] = np.arange(1, len(connectors) + 1)

    def likely(self, stream: TokenStream) -> Integers:
        """The packed phrases that are worth counting, by a sample, in ascending order."""
        stride = max(1, round(stream.tokens / SAMPLE_TOKENS))
        sample = stream.select(slice(None, None, stride))
        packed = np.concatenate([self._occurrences(ids)[0] for _, ids in sample.chunks()])
        keys, counts = np.unique(packed, return_counts=True)
        keys, counts = keys[counts > 1], counts[counts > 1]
        is_likely = (
            self._scores(keys, counts * stream.tokens / sample.tokens) >= MIN_CANDIDATE_SCORE
        )
        likely = keys[is_likely][np.argsort(-counts[is_likely], kind="stable")]
        return np.sort(likely[: 4 * MAX_CANDIDATES])

    def count(self, wanted: Integers, stream: TokenStream) -> Integers:
        """[phrase, (uses, documents)]"""
        found = np.zeros((len(wanted), 2), np.int64)
        ends, listed = np.cumsum(stream.ends - stream.starts), pl.Series(wanted).implode()
        for first, ids in stream.chunks():
            keys, *edges = self._occurrences(ids)
            kept = pl.Series(keys).is_in(listed).arg_true().to_numpy()
            offset = ends[first - 1] if first else 0
            left, right = (np.searchsorted(ends, offset + at[kept], "right") for at in edges)
            uses = pl.DataFrame({"key": keys[kept], "document": left}).filter(left == right)
            more = uses.group_by("key").agg(count=pl.len(), documents=pl.n_unique("document"))
            found[wanted.searchsorted(more["key"].to_numpy())] += more.drop("key").to_numpy()
        return found

    def candidates(self, keys: Integers, found: Integers, documents: int) -> pl.DataFrame:
        """phrase, count, documents and score, from what `count` found in so many documents."""
        is_common = (found >= [MIN_USES, min(MIN_DOCUMENTS, documents)]).all(axis=1)
        keys, (counts, spread) = keys[is_common], found[is_common].T
        scored = {"count": counts, "documents": spread, "phrase": self._spell(keys)}
        return pl.DataFrame({**scored, "score": self._scores(keys, counts)}).filter(
            pl.col("score") >= MIN_CANDIDATE_SCORE
        )

    def _occurrences(self, ids: NDArray[np.int32]) -> tuple[Integers, Integers, Integers]:
        """Packed phrases, and the places of their first and last words."""
        roles = self._roles.take(ids)
        outer = np.flatnonzero(roles <= CONTENT)
        is_content = roles.take(outer) == CONTENT
        at = np.flatnonzero(is_content[:-1] & is_content[1:] & (np.diff(outer) <= 3))
        left, right = outer.take(at), outer.take(at + 1)
        second = roles.take(right - 1) * (right - left == 3)
        between = roles.take(left + 1).astype(np.int64) << CONNECTOR_BITS | second
        return (between << ID_BITS | ids.take(left)) << ID_BITS | ids.take(right), left, right

    def _scores(self, keys: Integers, counts: np.ndarray) -> np.ndarray:
        left, right = (self.counts[ids] / self.counts.sum() for ids in _ends_of(keys))
        together = counts / self.counts.sum()
        return np.asarray(np.log(together / (left * right)) / -np.log(together))

    def _spell(self, keys: Integers) -> pl.Series:
        left, right = map(self.words.gather, _ends_of(keys))
        connectors = pl.concat([pl.Series([None], dtype=pl.String), self.connectors])
        between = map(connectors.gather, np.divmod(keys >> 2 * ID_BITS, 2**CONNECTOR_BITS))
        parts = [pl.lit(part) for part in (left, *between, right)]
        return pl.select(pl.concat_str(parts, separator=" ", ignore_nulls=True)).to_series()


def sample_phrases(workspace: Workspace, corpus: Corpus, stop_words: Path) -> None:
    stream = corpus.stream(corpus.documents(Selection()))
    np.save(workspace.path / LIKELY, _phrasing(corpus, stop_words).likely(stream))


def scan_phrases(part: Part, corpus: Corpus, stop_words: Path, sampled: Path) -> Records:
    stream = corpus.stream(corpus.documents(Selection()).sort("start"))
    stream = stream.select(part.rows(stream.ends - stream.starts))
    yield 0, (0, _phrasing(corpus, stop_words).count(np.load(sampled / LIKELY), stream))


def suggest_phrases(
    workspace: Workspace,
    model: str,
    corpus: Corpus,
    stop_words: Path,
    sampled: Path,
    scan: Scan,
) -> None:
    keys, (counts,) = np.load(sampled / LIKELY), scan.totals()
    documents = len(corpus.documents(Selection()))
    found = _phrasing(corpus, stop_words).candidates(keys, counts, documents)
    _commonest(found, MAX_CANDIDATES).with_columns(model=pl.lit(model)).write_parquet(
        workspace.path / "phrase_candidates.parquet"
    )


def choose_phrases(workspace: Workspace, folders: list[Path], language: str | None) -> None:
    """gensim's `Phrases` scores and chooses. It is given counts, as its own counting is slow."""
    from gensim.models.phrases import Phrases

    words, stream = _sample(folders)
    chosen: list[str] = []
    if stream.tokens:
        phrasing = Phrasing(words, classify_words(words, stream, language).is_stop)
        keys = phrasing.likely(stream)
        found = phrasing.candidates(keys, phrasing.count(keys, stream), len(stream.starts))
        scorer = Phrases(
            min_count=MIN_USES, threshold=MIN_JOINED_SCORE, scoring="npmi", delimiter=" "
        )
        scorer.vocab = dict(words.iter_rows()) | dict(found.select("phrase", "count").iter_rows())
        scorer.corpus_word_count = stream.tokens
        joined = found.filter(pl.col("phrase").is_in(list(scorer.export_phrases())))
        chosen = _commonest(joined, MAX_JOINED)["phrase"].str.replace_all(" ", "_").to_list()
    (workspace.path / PHRASES).write_text(json.dumps(sorted(chosen)))


def _phrasing(corpus: Corpus, stop_words: Path) -> Phrasing:
    return Phrasing(corpus.words(), read_classes(stop_words).is_stop)


def _sample(folders: list[Path]) -> tuple[pl.DataFrame, TokenStream]:
    """Documents chosen by their hash, so that the order of the files does not matter."""
    documents = pl.scan_parquet([folder / TOKENS for folder in folders], glob=False)
    sizes = documents.select("hash", "length").sort("hash")
    before = pl.col("length").cum_sum() - pl.col("length")
    last = sizes.filter(before < SAMPLE_TOKENS).select(pl.col("hash").max()).collect()["hash"]
    chosen = documents.filter(pl.col("length") > 0, pl.col("hash") <= pl.lit(last[0], pl.UInt64))
    texts = chosen.select("hash", "tokens").collect(engine="streaming").sort("hash")["tokens"]
    encoded = pc.list_flatten(texts.to_arrow()).dictionary_encode()
    ids = encoded.indices.to_numpy()
    words = pl.DataFrame({"word": encoded.dictionary, "count": np.bincount(ids)}).with_row_index()
    words = words.sort("count", "word", descending=[True, False])
    ids = np.argsort(words["index"].to_numpy()).astype(np.int32)[ids]
    edges = np.concatenate([[0], np.cumsum(texts.list.len().to_numpy(), dtype=np.int64)])
    return words.drop("index"), TokenStream(ids, edges[:-1], edges[1:])


def _ends_of(keys: Integers) -> tuple[Integers, Integers]:
    return (keys >> ID_BITS) % 2**ID_BITS, keys % 2**ID_BITS


def _commonest(phrases: pl.DataFrame, most: int) -> pl.DataFrame:
    return phrases.sort("documents", "phrase", descending=[True, False]).head(most)


SAMPLE_PHRASES = Stage("sample_phrases", "cache/phrases", 1, sample_phrases)
SUGGEST_PHRASES = Stage("suggest_phrases", "cache/phrases", 2, suggest_phrases)
CHOOSE_PHRASES = Stage("choose_phrases", "cache/phrases", 2, choose_phrases)
