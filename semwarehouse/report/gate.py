"""What a report may say: little of the corpus's text, and nobody's address or telephone number."""

import re
from typing import Any

from semwarehouse.panels.site import QUOTED, Page
from semwarehouse_ingestion.text.pieces import UNSPACED

# A twentieth, less a margin: quoted words may be longer than the average one.
MAX_QUOTED_SHARE = 0.045

# A script without spaces counts a word for each character, which is too many and so is safe.
CHARACTER = UNSPACED.pattern.removesuffix("+")
WORD = re.compile(rf"{CHARACTER}|(?:(?!{CHARACTER})[^\W_])+")
# A cut may leave a part of a telephone number at either end of a quotation.
LOOSE_DIGITS = re.compile(r"^[\d\s().+-]*\d[).-]*\s|\s[(+]*\d[\d\s().-]*$")
EMAIL = re.compile(
    r"(?:(?<![\w.%+-])\w[\w.%+'’-]{0,200}|\{[^{}@]{1,200}\})"
    r"(?:@[\w-]+(?:(?:\.[\w-]+)*\.[^\W\d_]{2,}|[\w.-]*…)| @ [\w-]+(?:(?: \. |\.)[\w-]+)+)"
)
DIGITS = re.compile(r"(?<![A-Za-z\d$£€])(?<!\d[.,])[+(]{0,2}\d(?:[\s()./‐-–-]{0,3}\d){6,}(?!,?\d)")
YEAR = r"(?:1\d|20)\d\d"
# Runs of digits that are no telephone number, even in part.
HARMLESS = re.compile(
    "|".join(
        [
            rf"(?<![\d+]){YEAR}([./-])[01]?\d\1[0-3]?\d(?!\d)",  # 2001-03-04
            rf"(?<![\d+])[0-3]?\d([./-])[0-3]?\d\2{YEAR}(?!\d)",  # 4.3.2001
            rf"^(?:{YEAR}(?:-[01]\d(?!\d))?(?:\D+|$))+$",  # 1990-1995, 2001 2002
            rf"^{YEAR}[-/]\d{{1,5}}$",  # 2001-1190, an id
            r"^\+?0\.\d+|^\d+\.\d+$",  # 0.000047
            r"^[1-9]\d*(?: \d{3})*(?: 000)+$",  # 250 000 000
        ]
    )
)
MIN_DIGITS = 9
# The forms that are telephone numbers with fewer digits than that.
SHORT_NUMBER = re.compile(r"\+.*|\(\d+\) ?\d{3}.*|[2-9]\d\d-\d{4}|\d{4}[ -]\d{4}|(?:\d\d ){3}\d\d")
# Most of a page, and passed over without a call.
TEXTLESS = frozenset({int, float, bool, type(None)})


class Gate:
    """Pages that pass earlier keep their quotations, until the share is used up."""

    def __init__(self, corpus_tokens: int) -> None:
        self._room = int(corpus_tokens * MAX_QUOTED_SHARE)
        self._quoted: set[str] = set()
        self._withheld = 0
        self._masked: dict[str, str] = {}
        # Numbered, so that two groups that are named by addresses stay two.
        self._masks: dict[str, str] = {}

    def passed(self, page: Page) -> Page:
        """A copy, with `is_abridged` if a quotation was withheld."""
        withheld = self._withheld
        copy: Page = self._copy(page)
        return copy | ({"is_abridged": True} if self._withheld > withheld else {})

    def _copy(self, part: Any) -> Any:
        if isinstance(part, str):
            if (masked := self._masked.get(part)) is None:
                masked = self._masked[part] = self.masked(part)
            return masked
        if isinstance(part, list | tuple):
            return [each if type(each) in TEXTLESS else self._copy(each) for each in part]
        if not isinstance(part, dict):
            return part
        if part.get(QUOTED) is not None:
            snippet = self._admitted(part[QUOTED])
            part = part | {QUOTED: snippet} | ({} if snippet else {"document_id": None})
        return {
            name: each if type(each) in TEXTLESS else self._copy(each)
            for name, each in part.items()
        }

    def _admitted(self, snippet: str) -> str | None:
        if snippet not in self._quoted:
            words = max(len(WORD.findall(snippet)), len(snippet.split()))
            if words > self._room:
                self._withheld += 1
                return None
            self._room -= words
            self._quoted.add(snippet)
        return LOOSE_DIGITS.sub("", self.masked(snippet))

    def masked(self, text: str) -> str:
        if "@" in text:
            text = EMAIL.sub(lambda found: self._mask("e-mail", found[0]), text)
        return DIGITS.sub(
            lambda found: self._mask("telephone", found[0]) if _is_phone(found[0]) else found[0],
            text,
        )

    def _mask(self, kind: str, text: str) -> str:
        return self._masks.setdefault(text, f"[{kind}-{len(self._masks) + 1}]")


def _is_phone(run: str) -> bool:
    rest = HARMLESS.sub("", run.lstrip("(") if ")" not in run else run).strip()
    digits = sum(map(str.isdigit, rest))
    return digits >= MIN_DIGITS or (digits >= 7 and bool(SHORT_NUMBER.fullmatch(rest)))
