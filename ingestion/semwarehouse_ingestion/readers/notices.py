"""One-line notices, gathered so that a million files do not make a million lines."""

from semwarehouse_ingestion.readers.table import Notify

_EXAMPLES = 3


class Notices:
    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._guesses: set[str] = set()
        self._counts: dict[str, int] = {}
        self._examples: dict[str, list[str]] = {}

    def guess(self, file: str, guess: str) -> None:
        """Say at once how a file is read, unless an earlier file was read the same way."""
        if guess not in self._guesses:
            self._guesses.add(guess)
            self._notify(f"{file}: {guess}")

    def count(self, what: str, example: str) -> None:
        self._counts[what] = self._counts.get(what, 0) + 1
        examples = self._examples.setdefault(what, [])
        if len(examples) < _EXAMPLES:
            examples.append(example)

    def finish(self) -> None:
        for what, count in self._counts.items():
            more = ", ..." if count > _EXAMPLES else ""
            self._notify(f"{what}: {count:,} ({', '.join(self._examples[what])}{more})")
