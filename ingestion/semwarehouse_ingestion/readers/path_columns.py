"""--path-columns: a template such as {genre}/{year}_{id}.txt, matched against a path's end."""

import re
import unicodedata

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers.columns import column_key
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.names import PACKED

_PIECE = re.compile(r"\{([^{}]*)\}|(\*\*/|\*)|([^{}*]+)|.")
# With these, {genre}_{year} reads non_fiction_1850 rightly.
_FORMS = {"year": r"-?\d{1,4}", "month": r"\d\d?|[^\W\d_]+", "day": r"\d\d?"}
_MAX_PLACES = 12


class PathColumns:
    def __init__(self, template: str) -> None:
        self.keys: list[str] = []
        pattern, places = "", 0
        plain = unicodedata.normalize("NFC", template).replace("\\", "/").removeprefix("./")
        for piece in _PIECE.finditer(plain):
            name, wildcard, literal = piece.groups()
            if literal:
                pattern += re.escape(literal)
                continue
            places += 1
            if wildcard or name == "":
                pattern += "(?:[^/]*/)*" if wildcard == "**/" else "[^/]*?"
            elif name and (key := column_key(name)) and key not in self.keys:
                self.keys.append(key)
                pattern += f"({_FORMS.get(key, '[^/]+?')})"
            else:
                places = _MAX_PLACES + 1
        if not self.keys or places > _MAX_PLACES:
            raise SemwarehouseError(
                f'--path-columns "{template}" must have from 1 to {_MAX_PLACES} different names '
                "in braces, as in '{genre}/{year}_{id}.txt'. A * stands for any other part."
            )
        # The extensions need not be written.
        self._pattern = re.compile(rf"(?:^|/){pattern}(?:\.[a-z][a-z0-9]*)*$", re.IGNORECASE)

    def cells(self, entry: Entry) -> dict[str, str] | None:
        # A file that was named has only its name in `parts`. An archive counts as a folder.
        parts = entry.path.parts[1:] if entry.path and not entry.root else entry.parts
        path = "/".join([*(PACKED.sub("", part) for part in parts[:-1]), parts[-1]])
        match = self._pattern.search(unicodedata.normalize("NFC", path))
        return dict(zip(self.keys, match.groups(), strict=True)) if match else None
