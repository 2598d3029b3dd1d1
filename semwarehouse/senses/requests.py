"""What a `senses` command asks for, and the messages for what it cannot have."""

import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from semwarehouse.database import Database
from semwarehouse.options import FilePath, Term
from semwarehouse_ingestion.analyses.senses.state import CORPUS, MIN_USES, EncoderState, load_states
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.own_files import MANIFEST
from semwarehouse_ingestion.printing import printable, shell_argument
from semwarehouse_ingestion.store.manifest import Manifest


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
        state = _stored_state(database, model, encoder)
        # A rebuild may have left these with no use, or made other tokens of them.
        kept = {*state.asked, *state.corrected} if remove else set()
        tokens = tokens_of(database, model, words, file, kept)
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
        if not remove and (notice := state.unplaced_notice(tokens)):
            print(printable(notice), file=sys.stderr)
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
    database: Database,
    model: str,
    words: Term | None,
    file: FilePath | None,
    as_typed: Collection[str] = (),
) -> list[str]:
    """Typed words as the model's tokens. One that it lacks is reported, if it has any others."""
    typed = [words] if isinstance(words, str) else list(words or ())
    if file is not None:
        typed += _listed(Path(file).expanduser())
    tokens, errors = list[str](), []
    for word in typed:
        if word in as_typed:
            tokens.append(word)
            continue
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


def too_rare(counts: Mapping[str, int]) -> str:
    listed = ", ".join(f'"{word}" has {count}' for word, count in counts.items())
    return f"Too rare: finding senses takes {MIN_USES} uses of a word, and {listed}."


def no_such_sense(
    database: Database, word: str, sense: int, numbers: list[int]
) -> SemwarehouseError:
    has = f"sense{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}" if numbers else "none"
    command = " ".join(map(shell_argument, (str(database.file.parent), word)))
    return SemwarehouseError(
        f'"{word}" has no sense {sense}: it has {has}. See them with: semwarehouse senses {command}'
    )


def _stored_state(database: Database, model: str, encoder: str) -> EncoderState:
    """Empty for a file without its folder."""
    has_manifest = (database.folder / MANIFEST).is_file()
    record = Manifest.load(database.folder).models.get(model) if has_manifest else None
    return load_states(record.state if record else {}).get(encoder, EncoderState())
