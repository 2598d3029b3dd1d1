"""TeX's \\if ... \\else ... \\fi. A test that cannot be decided from the source counts as true."""

import re

from semwarehouse_ingestion.text.latex.recovery import paragraph_end
from semwarehouse_ingestion.text.latex.syntax import CONTROL, MAX_NESTING, NAME, Step, skip

# Each search for a \fi that is not there may read the whole paper.
MAX_UNCLOSED = 20

_OPERAND = rf" *+(?:{CONTROL}|[^\s{{}}])"
_NUMBER = rf" *+(?:{CONTROL}(?:\{{\w++\}})?|[-\d.]++[a-z]*+)"
_COMPARISON = re.compile(rf"{_NUMBER} *+[<=>]{_NUMBER}")
_TESTS = {
    "if": re.compile(_OPERAND * 2),
    "ifx": re.compile(_OPERAND * 2),
    "ifdefined": re.compile(_OPERAND),
    "ifnum": _COMPARISON,
    "ifdim": _COMPARISON,
}
_FLAG = re.compile(rf" *+\\({NAME})")
_ZERO = re.compile(r" ?0(?!0)")
# \iff is a symbol, and \ifthenelse{...} and its like take arguments in place of a \fi.
_BRANCH = re.compile(r"\\(?:(fi|else)|(?:newif *\\)?if(?!f\b)[a-zA-Z@]*+(?!\{))(?![a-zA-Z])")


class Conditionals:
    """One paper's \\newif flags."""

    def __init__(self) -> None:
        self._flags = {"iftrue": True, "iffalse": False}
        self._setters: dict[str, tuple[str, bool]] = {}
        self._unclosed = 0

    def declare(self, name: str, text: str, position: int) -> Step:
        match = _FLAG.match(text, position)
        if match is None:
            return "", position
        flag = match[1]
        self._flags[flag] = False
        self._setters[flag[2:] + "true"] = flag, True
        self._setters[flag[2:] + "false"] = flag, False
        return "", match.end()

    def resume(self, name: str, text: str, position: int) -> int | None:
        """Where the text goes on after this command; None if it is no part of a conditional."""
        if name in self._setters:
            flag, value = self._setters[name]
            self._flags[flag] = value
            return position
        if name == "else":
            return self._skip_branch(text, position) or position
        if not self._flags.get(name, True) or (name == "if" and _ZERO.match(text, position)):
            return self._skip_branch(text, position) or paragraph_end(text, position)
        if name in _TESTS:
            return skip(_TESTS[name], text, position)
        return position if name in self._flags or name == "fi" else None

    def _skip_branch(self, text: str, position: int) -> int | None:
        end = _branch_end(text, position) if self._unclosed < MAX_UNCLOSED else None
        self._unclosed += end is None
        return end


def _branch_end(text: str, position: int) -> int | None:
    depth = 0
    for match in _BRANCH.finditer(text, position):
        if match[1] and depth == 0:
            return match.end()
        if match[1] == "fi":
            depth -= 1
        elif not match[1] and not match[0].startswith("\\newif"):
            depth += 1
            if depth > MAX_NESTING:
                break
    return None
