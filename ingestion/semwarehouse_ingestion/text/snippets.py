"""The few words around a token, cut from a document's cleaned text."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain

CHARACTERS_EACH_SIDE = 80
# A share of the tokens is only roughly the same share of the characters.
SLACK = 0.03
PHRASE_JOINT = re.compile(r"(?<=[^_])_(?=[^_])")


class SnippetCutter:
    """Finds any number of tokens in one document, lowering its text once."""

    def __init__(self, text: str, tokenizer: str) -> None:
        self._whole_chunks = tokenizer == "whitespace"
        self._text = text
        # İ is the one letter that lowers to two, which would shift every later offset.
        self._searched = text if self._whole_chunks else text.replace("İ", "i").lower()

    def cut(self, token: str, near: float = 0) -> str | None:
        """An occurrence of the token in its context, or None if there is none.

        `near` is about where one lies, as a share of the text. It spares searching all before it.
        """
        start = int(max(near - SLACK, 0) * len(self._searched))
        for match in chain(self._candidates(token, start), self._candidates(token, 0)):
            if self._is_edge(match[0] - 1, -1) and self._is_edge(match[1], 1):
                return self._widen(*match)
        return None

    def _candidates(self, token: str, start: int) -> Iterator[tuple[int, int]]:
        if len(words := PHRASE_JOINT.split(token)) > 1:
            phrase = re.compile(r"[\W_]+".join(map(re.escape, words)))
            yield from (match.span() for match in phrase.finditer(self._searched, start))
            return
        start = self._searched.find(token, start)
        while start >= 0:
            yield start, start + len(token)
            start = self._searched.find(token, start + 1)

    def _is_edge(self, position: int, outward: int) -> bool:
        if self._whole_chunks:
            return self._character(position) == " "
        if self._character(position) == "'":
            position += outward
        return unicodedata.category(self._character(position))[0] not in "LMN"

    def _character(self, position: int) -> str:
        return self._searched[position] if 0 <= position < len(self._searched) else " "

    def _widen(self, start: int, end: int) -> str:
        first = max(start - CHARACTERS_EACH_SIDE, 0)
        last = end + CHARACTERS_EACH_SIDE
        if first > 0:
            first = self._text.find(" ", first - 1, start) + 1 or start
        if last < len(self._text):
            last = max(self._text.rfind(" ", end, last + 1), end)
        return self._text[first:last]
