"""Finds the passages that documents share, in tasks whose size does not grow with the corpus.

Each block of tokens gives its seeds; each range of hashes pairs them; each block grows its pairs
into matches. Documents are numbered by their place in the ids file.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.design.sample import ORIGINALS, PASSAGES
from semwarehouse_ingestion.analyses.repeats import boilerplate, families, seeds
from semwarehouse_ingestion.analyses.repeats.matches import grow_matches
from semwarehouse_ingestion.corpus.corpus import IDS, REPEAT_BITS, Corpus, Selection
from semwarehouse_ingestion.corpus.texts import Texts
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.text.tokens import tokenize

BLOCK_TOKENS = 2**24
SAMPLE_TOKENS = 3_000_000
SAMPLE_DOCUMENTS = 50
MAX_PASSAGES = 10_000
LONGEST_LISTED = 200


@dataclass(frozen=True)
class Survey:
    """What `survey_corpus` stored, mapped so that a task reads only the part that it needs."""

    corpus: Path
    folder: Path
    block_tokens: int

    def __getitem__(self, name: str) -> NDArray[Any]:
        return _mapped(self.folder / f"{name}.npy")

    @property
    def ids(self) -> NDArray[np.int32]:
        return np.asarray(np.memmap(self.corpus / IDS, np.int32, mode="r"))

    def block(self, number: int) -> tuple[int, Integers]:
        """The first document that starts in the block, and the edges of all that do."""
        edges = self["edges"]
        first, last = edges[:-1].searchsorted(np.array([number, number + 1]) * self.block_tokens)
        return int(first), edges[first : last + 1].copy()


def survey_corpus(workspace: Workspace, texts: Texts) -> None:
    documents = texts.corpus.documents(Selection(), "document").sort("start")
    words = texts.corpus.words()
    arrays = {
        "edges": np.append(0, documents["end"].to_numpy()),
        # Identities are hashes, so which copy counts is chance, whatever its date or group. They
        # are turned round to keep that apart from every other use of them.
        "priority": documents["document"].to_numpy().byteswap(),
        "bits": seeds.bits_of_words(words["count"].to_numpy()),
    }
    for name, array in arrays.items():
        np.save(workspace.path / name, array)
    (workspace.path / "boilerplate.json").write_text(json.dumps(_boilerplate(texts, words["word"])))


def _boilerplate(texts: Texts, words: pl.Series) -> list[list[int]]:
    sample = texts.sample(SAMPLE_TOKENS, SAMPLE_DOCUMENTS)
    parts = []
    for rows in texts.of(sample):
        found = boilerplate.short_sentences(rows["text"])
        parts.append(found.select("sentence", document=rows["start"].gather(found["row"])))
    # Most are written once, and need not be tokenized.
    sentences = pl.concat(parts).filter(pl.col("sentence").is_duplicated())
    # A sentence may split into words that its document does not have. Those are left out.
    as_id = pl.element().replace_strict(words, np.arange(len(words)), default=None)
    ids = tokenize(sentences["sentence"], texts.settings).list.eval(as_id)
    known = sentences.with_columns(ids=ids).filter(
        ids.list.drop_nulls().list.len() == ids.list.len()
    )
    return boilerplate.choose_boilerplate(known, texts.corpus.stream(sample))


def find_seeds(workspace: Workspace, survey: Survey, block: int) -> None:
    _, edges = survey.block(block)
    np.save(workspace.path / "keys", seeds.seed_keys(survey.ids, edges, survey["bits"]))


def pair_seeds(workspace: Workspace, survey: Survey, blocks: list[Path], part: int) -> None:
    edges = survey["edges"]
    offsets = edges[edges[:-1].searchsorted(np.arange(len(blocks)) * survey.block_tokens)]
    keys = zip((_mapped(block / "keys.npy") for block in blocks), offsets.tolist(), strict=True)
    hits = seeds.pair_seeds(keys, part, len(blocks), edges, survey["priority"])
    np.save(workspace.path / "hits", np.stack(hits))


def match_block(workspace: Workspace, survey: Survey, parts: list[Path], block: int) -> None:
    first, edges = survey.block(block)
    pieces = []
    for part in parts:
        stored = _mapped(part / "hits.npy")
        pieces.append(stored[:, slice(*stored[0].searchsorted(edges[[0, -1]]))].copy())
    hits = np.hstack(pieces)
    hits = hits[:, np.argsort(hits[0], kind="stable")]
    matches = grow_matches(survey.ids, survey["edges"], survey["bits"], seeds.Hits(*hits))
    matches.write_parquet(workspace.path / "matches.parquet")
    stream = TokenStream(survey.ids, edges[:-1], edges[1:])
    uses = boilerplate.find_boilerplate(
        stream, json.loads((survey.folder / "boilerplate.json").read_bytes())
    )
    uses.with_columns(pl.col("document") + first).write_parquet(
        workspace.path / "boilerplate.parquet"
    )


def gather_repeats(workspace: Workspace, survey: Survey, blocks: list[Path]) -> None:
    edges, priority, corpus = survey["edges"], survey["priority"], Corpus(survey.corpus)
    grown, uses = (
        pl.read_parquet([block / name for block in blocks], glob=False)
        for name in ("matches.parquet", "boilerplate.parquet")
    )
    matches = pl.concat([grown, families.match_boilerplate(uses, priority)])
    with (workspace.path / REPEAT_BITS).open("wb") as file:
        file.writelines(families.repeat_bits(matches, edges))

    documents = corpus.documents(Selection(), "id").with_row_index("row").sort("start")
    original = documents["row"].gather(families.originals(grown, edges, priority))
    np.save(workspace.path / ORIGINALS, original.gather(documents["row"].arg_sort()).to_numpy())

    passages = families.passages(matches, documents["date"], priority)
    passages = passages.head(MAX_PASSAGES)
    ids, words = survey.ids, corpus.words()["word"].to_numpy()
    shown = [
        " ".join(words[ids[start:end][:LONGEST_LISTED]]) + " …" * (end - start > LONGEST_LISTED)
        for start, end in passages.select("start", "end").iter_rows()
    ]
    passages.select(
        "documents", "first_date", "last_date",
        passage=pl.Series(shown, dtype=pl.String),
        tokens=families.LENGTH,
        document_id=documents["id"].gather(passages["document"]),
    ).write_parquet(workspace.path / PASSAGES)  # fmt: skip


def _mapped(file: Path) -> NDArray[Any]:
    return np.asarray(np.load(file, mmap_mode="r"))


SURVEY_CORPUS = Stage("survey_corpus", "cache/repeats", 2, survey_corpus)
FIND_SEEDS = Stage("find_seeds", "cache/repeats", 4, find_seeds)
PAIR_SEEDS = Stage("pair_seeds", "cache/repeats", 1, pair_seeds)
MATCH_BLOCK = Stage("match_block", "cache/repeats", 2, match_block)
GATHER_REPEATS = Stage("gather_repeats", "cache/repeats", 3, gather_repeats)
