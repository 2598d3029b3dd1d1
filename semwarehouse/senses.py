"""Reads stored senses, and gives any occurrence of a word its sense."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from semwarehouse.database import Database
from semwarehouse.options import FilePath, Term
from semwarehouse_ingestion.analyses.senses.state import CORPUS
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.printing import printable, shell_argument
from semwarehouse_ingestion.records import Integers


@dataclass(frozen=True)
class SenseRequest:
    """What one `senses` command asks for, checked."""

    model: str
    encoder: str
    words: list[str]
    # Those of the words that have no stored senses.
    missing: list[str]
    names: Mapping[int, str]
    merges: list[set[int]]
    remove: bool

    @classmethod
    def of(
        cls,
        database: Database,
        words: Term | None,
        file: FilePath | None,
        encoder: FilePath | None,
        names: Mapping[int, str] | None,
        merge: Sequence[Any] | None,
        remove: bool,
        model: str | None,
    ) -> "SenseRequest":
        model, encoder = database.model(model), str(encoder or CORPUS)
        tokens = tokens_of(database, model, words, file)
        is_flat = all(isinstance(number, int) for number in merge or ())
        merges = [set(merge)] if merge and is_flat else [set(numbers) for numbers in merge or ()]
        if (names or merges) and (len(tokens) != 1 or remove):
            raise SemwarehouseError(
                "--name and --merge correct one word. Name it, and no --remove."
            )
        if any(len(numbers) < 2 for numbers in merges):
            raise SemwarehouseError("--merge takes two or more senses, as in --merge 1,3.")
        stored = database.select("sense_words", model=model, encoder=encoder)["word"]
        missing = [token for token in tokens if token not in stored]
        request = cls(model, encoder, tokens, missing, names or {}, merges, remove)
        if request.changes_warehouse or stored.is_empty():
            database.require_text("senses", model)
        if stored.is_empty() and not (tokens or remove):
            raise SemwarehouseError(f"No senses of the encoder {encoder} are stored. Name a word.")
        return request

    @property
    def changes_warehouse(self) -> bool:
        return bool(self.missing or self.names or self.merges or self.remove)

    def senses(self, database: Database) -> pl.DataFrame:
        """Of its words in their order, or with none, of all that were examined in order of rank."""
        words = self.words or None
        return database.select("senses_of", model=self.model, encoder=self.encoder, words=words)


def tokens_of(
    database: Database, model: str, words: Term | None, file: FilePath | None
) -> list[str]:
    """Typed words as the model's tokens. One that it lacks is reported, if it has any others."""
    typed = [words] if isinstance(words, str) else list(words or ())
    if file is not None:
        typed += _listed(Path(file).expanduser())
    tokens, errors = list[str](), []
    for word in typed:
        try:
            tokens += database.select("sense_tokens", model=model, word=word)["token"].to_list()
        except SemwarehouseError as error:
            errors.append(error)
    if errors and not tokens:
        raise errors[0]
    for problem in errors:
        print(printable(str(problem)), file=sys.stderr)
    return list(dict.fromkeys(tokens))


def _listed(file: Path) -> list[str]:
    try:
        lines = file.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise SemwarehouseError(
            f"Cannot read {file} ({error}). --file takes UTF-8 text with one word a line."
        ) from None
    if not (words := [line.strip() for line in lines if line.strip()]):
        raise SemwarehouseError(f"{file} is empty. --file takes one word a line.")
    return words


def stored_parts(
    database: Database, model: str, encoder: str, word: str, sense: int
) -> dict[str, Any]:
    """The sense's row of staging.senses."""
    rows = database.select("sense_parts", model=model, encoder=encoder, word=word)
    if sense not in rows["sense"]:
        has = f"senses {', '.join(map(str, rows['sense']))}" if len(rows) > 1 else "one sense, 1"
        raise SemwarehouseError(
            (
                f'"{word}" has no sense {sense}: it has {has}. See them'
                if len(rows)
                else f'The senses of "{word}" have not been found yet. Find them'
            )
            + " with: semwarehouse senses "
            + " ".join(map(shell_argument, (str(database.file.parent), word)))
        )
    return rows.filter(sense=sense).row(0, named=True)


def places_of_sense(database: Database, model: str, word: Term, sense: int) -> Integers:
    """Where the word has this sense in the model's ids, ascending: every such place."""
    from semwarehouse_ingestion.analyses.senses.encoders import CorpusEncoder, ids_of, whole_stream
    from semwarehouse_ingestion.analyses.senses.fitting import Fitted
    from semwarehouse_ingestion.analyses.senses.uses import find_uses
    from semwarehouse_ingestion.corpus.corpus import Corpus

    database.require_text("--sense", model)
    token, *others = tokens_of(database, model, word, None)
    if others:
        raise SemwarehouseError("--sense is a sense of one word. Name one word.")
    row = stored_parts(database, model, CORPUS, token, sense)
    folder = database.folder
    corpus = Corpus(folder / database.select("corpus_folder", model=model)["corpus_folder"].item())
    stream = whole_stream(corpus)
    (uses,) = find_uses(stream, ids_of(corpus, [token]), np.ones(1))
    describe = CorpusEncoder(folder / row["space_folder"]).describer(corpus)
    fitted = Fitted.read(folder / row["fitted_folder"], [token])[token]
    parts = fitted.assign(lambda rows: describe(uses.take(rows).windows(stream)), len(uses.places))
    return np.sort(uses.places[np.isin(parts, row["parts"])])
