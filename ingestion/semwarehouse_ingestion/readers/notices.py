"""One-line notices, gathered so that a million files do not make a million lines."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from semwarehouse_ingestion.readers.table import FILE, ROW, Notify

_EXAMPLES = 3


class Notices:
    def __init__(self, notify: Notify) -> None:
        self.say = notify
        self._guesses: dict[str, str] = {}
        self._counts: dict[str, int] = {}
        self._examples: dict[str, list[str]] = {}

    def guess(self, file: str, guess: str) -> None:
        """Say at once how a file is read, unless an earlier file was read the same way."""
        if guess not in self._guesses:
            self._guesses[guess] = file
            self.say(f"{file}: {guess}")

    def count(self, what: str, *examples: str, times: int = 1) -> None:
        self._counts[what] = self._counts.get(what, 0) + times
        kept = self._examples.setdefault(what, [])
        kept += examples[: _EXAMPLES - len(kept)]

    def count_rows(self, what: str, frame: pl.DataFrame, chosen: pl.Series) -> None:
        if chosen.any():
            rows = frame.select(FILE, ROW).filter(chosen)
            places = (f"{file} row {row}" if row else file for file, row in rows.head(3).rows())
            self.count(what, *places, times=len(rows))

    def pending(self) -> dict[str, Any]:
        """As JSON, for `take_over`."""
        counts = [[what, count, *self._examples[what]] for what, count in self._counts.items()]
        return {"guesses": self._guesses, "counts": counts}

    def take_over(self, others: Iterable[dict[str, Any]]) -> None:
        """Portions that read the same file, as all do the metadata, count it once."""
        seen = set(map(tuple, self.pending()["counts"]))
        for other in others:
            for guess, file in other["guesses"].items():
                self.guess(file, guess)
            for counted in map(tuple, other["counts"]):
                if counted not in seen:
                    seen.add(counted)
                    self.count(counted[0], *counted[2:], times=counted[1])

    def finish(self) -> None:
        for what, count in self._counts.items():
            more = ", ..." if count > _EXAMPLES else ""
            self.say(f"{what}: {count:,} ({', '.join(self._examples[what])}{more})")
