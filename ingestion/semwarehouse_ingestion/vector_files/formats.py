"""Reads one period's vectors, the most frequent word first."""

import pickle
import re
import struct
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import polars as pl

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.optional import require_gensim
from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.vector_files.periods import word_list_of

PICKLE_MARK = b"\x80"
FASTTEXT_MARK = (793712314).to_bytes(4, "little")
MAX_LINE_BYTES = 2**20
DAMAGE = (ValueError, EOFError, IndexError, OSError, pickle.UnpicklingError, zlib.error)
Read = tuple[list[str], Vectors]


def read_vectors(
    file: Path, trust_pickle: bool, notify: Callable[[str], None]
) -> tuple[pl.Series, Vectors]:
    try:
        if word_list := word_list_of(file):
            words, vectors = _read_histwords(file, word_list)
        else:
            words, vectors = _read_with_gensim(file, trust_pickle, notify)
    except DAMAGE as error:
        raise SemwarehouseError(
            f"{file.name} is cut short or damaged, or is not word2vec, GloVe, fastText, gensim or "
            f"HistWords vectors ({str(error)[:100]}). Download or export it again."
        ) from None
    named = pl.Series("word", words, pl.String)
    with np.errstate(over="ignore", invalid="ignore"):
        squared_lengths = np.einsum("wd,wd->w", vectors, vectors)
    keep = np.ones(len(named), np.bool_)
    for why, dropped in (
        ("hold NaN or infinity", ~(squared_lengths < 1e20)),
        ("are all zeros", squared_lengths < 1e-20),
        ("repeat an earlier word", ~named.is_first_distinct().to_numpy()),
    ):
        if dropped.any():
            notify(f"{file.name}: {dropped.sum():,} rows {why}, and are taken as absent.")
        keep &= ~dropped
    if not keep.any():
        raise SemwarehouseError(f"{file.name} has no usable vector. Leave it out.")
    return named.filter(keep), vectors[keep]


class _PlainUnpickler(pickle.Unpickler):
    """Builds lists and strings, and can call nothing."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"its word list asks to run {module}.{name}, which is refused")


def _read_histwords(matrix: Path, word_list: Path) -> Read:
    with word_list.open("rb") as stream:
        words = _PlainUnpickler(stream, encoding="utf-8").load()
    if not isinstance(words, list | tuple) or not all(isinstance(word, str) for word in words):
        raise ValueError(f"{word_list.name} is not a list of words")
    vectors = np.load(matrix, mmap_mode="r", allow_pickle=False)
    if vectors.ndim != 2 or len(vectors) != len(words):
        raise ValueError(f"its shape is {vectors.shape}, for {len(words):,} words")
    return list(words), np.array(vectors, np.float32)


def _read_with_gensim(file: Path, trust_pickle: bool, notify: Callable[[str], None]) -> Read:
    require_gensim(f"Reading {file.name}")
    from gensim import utils
    from gensim.models import KeyedVectors

    with utils.open(str(file), "rb") as stream:
        first, second = stream.readline(MAX_LINE_BYTES), stream.readline(MAX_LINE_BYTES)
    if first.startswith(PICKLE_MARK):
        return _read_pickle(file, trust_pickle)
    if first.startswith(FASTTEXT_MARK):
        return _read_fasttext(file)
    header = first.decode("utf-8-sig").split()
    has_header = len(header) == 2 and all(map(str.isdecimal, header))
    if not has_header or _is_text_row(second):
        with utils.open(str(file), "rb") as stream:
            lines = (line.decode("utf-8-sig", "replace") for line in stream)
            return _read_text(lines, [*map(int, header)] if has_header else None)
    keyed = KeyedVectors.load_word2vec_format(str(file), binary=True, unicode_errors="replace")
    words = [word for word in keyed.index_to_key if word is not None]
    if repeats := int(header[0]) - len(words):
        notify(f"{file.name}: {repeats:,} rows repeat an earlier word, and are taken as absent.")
    return words, keyed.vectors[: len(words)]


def _read_text(lines: Iterable[str], shape: list[int] | None) -> Read:
    """A row's numbers are counted from its end, since GloVe has words such as ". . ."."""
    words, numbers = [], bytearray()
    size = shape[1] if shape else 0
    for number, line in enumerate(lines, 1):
        if line.isspace() or (shape and number == 1):
            continue
        row = line.rstrip(" \r\n")
        size = size or row.count(" ")
        word, *cells = row.rsplit(" ", size)
        if not size or len(cells) != size or re.search(r" -?\d+\.\d{2}\S*$", word):
            raise ValueError(f"line {number} does not have a word and {size} numbers")
        words.append(word)
        numbers += np.array(cells, np.float32).tobytes()
    if shape and len(words) != shape[0]:
        raise ValueError(f"it has {len(words):,} words, and its first line says {shape[0]:,}")
    return words, np.frombuffer(numbers, np.float32).reshape(len(words), size)


def _read_fasttext(file: Path) -> Read:
    from gensim.models.fasttext import load_facebook_vectors

    try:
        keyed = load_facebook_vectors(str(file))
    except (AssertionError, NotImplementedError, struct.error) as error:
        raise SemwarehouseError(
            f"{file.name} is a fastText model that is cut short, quantized or a classifier "
            f"({str(error)[:100]}). Import its .vec file."
        ) from None
    return list(keyed.index_to_key), keyed.vectors


def _is_text_row(line: bytes) -> bool:
    numbers = line.partition(b" ")[2]
    return len(numbers.split()) > 1 and not numbers.translate(None, b"0123456789+-.eEnNaAiIfF \r\n")


def _read_pickle(file: Path, trust_pickle: bool) -> Read:
    from gensim import utils

    if not trust_pickle:
        raise SemwarehouseError(
            f"{file.name} is a pickle, as gensim's own files are, and loading one runs any code "
            "that it holds. If you made it or trust its maker, pass --trust-pickle."
        )
    saved: Any = utils.SaveLoad.load(str(file))
    keyed = getattr(saved, "wv", saved)
    if not hasattr(keyed, "index_to_key"):
        raise ValueError("the pickle holds no word vectors")
    counts = keyed.expandos.get("count", np.zeros(len(keyed)))[: len(keyed)]
    order = np.argsort(-counts, kind="stable")
    return [str(keyed.index_to_key[row]) for row in order], keyed.vectors[order].astype(np.float32)
