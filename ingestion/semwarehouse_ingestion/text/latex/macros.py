"""Expanding authors' macros, within bounds.

A body is rendered once, with marks for its parameters. A use fills the marks that survived with
its rendered arguments. A macro thus never sees its own output, and one that names itself stops.
"""

import re
from collections.abc import Callable

from semwarehouse_ingestion.text.latex.definitions import Definition, defines_commands
from semwarehouse_ingestion.text.latex.marks import PARAMETER
from semwarehouse_ingestion.text.latex.syntax import Step, read_argument, read_option

# All expansions of a paper together may read and write this many characters.
BUDGET_PER_SOURCE_CHARACTER = 8
MIN_BUDGET = 100_000
# A body that grows by more than this is doubling itself, and prints nothing.
MAX_GROWTH = 10_000
_COST_PER_BODY = 50

_WRITTEN_PARAMETER = re.compile(r"#(?<![\\#]#)([1-9])")
_PARAMETER = re.compile(rf"{PARAMETER}([1-9])")


class Macros:
    """One paper's macros."""

    def __init__(self, render: Callable[[str], str], source_length: int) -> None:
        self.definitions: dict[str, Definition] = {}
        self._render = render
        self._budget = MIN_BUDGET + BUDGET_PER_SOURCE_CHARACTER * source_length
        # Rendered bodies, as text and parameter digits by turns.
        self._templates: dict[str, list[str]] = {}
        self._rendering: set[str] = set()

    def define(self, definition: Definition) -> None:
        self.definitions[definition.name] = definition
        self._templates.clear()

    def expand(self, macro: Definition, text: str, position: int) -> Step:
        """What one use prints. Past the bounds it prints nothing, and its arguments stay text."""
        if self._budget <= 0 or macro.name in self._rendering:
            return "", position
        arguments, end = (
            _read_arguments(macro, text, position) if macro.parameters else ({}, position)
        )
        template = self._templates.get(macro.name)
        if template is None:
            if arguments and defines_commands(macro):
                return self._render_body(macro, self._substitute(macro.body, arguments)), end
            prose = self._render_body(macro, _WRITTEN_PARAMETER.sub(PARAMETER + r"\1", macro.body))
            template = self._templates[macro.name] = _PARAMETER.split(prose)
        if len(template) == 1:
            self._budget -= len(template[0])
            return template[0], end
        pieces = template.copy()
        rendered = {
            digit: self._render(arguments.get(digit, "")) for digit in dict.fromkeys(template[1::2])
        }
        pieces[1::2] = [rendered[digit] for digit in template[1::2]]
        self._budget -= len(pieces) + sum(map(len, pieces))
        return "".join(pieces if self._budget > 0 else rendered.values()), end

    def _render_body(self, macro: Definition, body: str) -> str:
        self._budget -= _COST_PER_BODY + len(body)
        self._rendering.add(macro.name)
        prose = self._render(body)
        self._rendering.discard(macro.name)
        return prose if len(prose) <= len(body) + MAX_GROWTH else ""

    def _substitute(self, body: str, arguments: dict[str, str]) -> str:
        """The body with its arguments as written: one of them may be a name to define."""
        pieces = _WRITTEN_PARAMETER.split(body)
        pieces[1::2] = [arguments.get(digit, "") for digit in pieces[1::2]]
        self._budget -= len(body) + sum(map(len, pieces))
        return "".join(pieces).replace("##", "#") if self._budget > 0 else ""


def _read_arguments(macro: Definition, text: str, position: int) -> tuple[dict[str, str], int]:
    arguments = {}
    for digit in "123456789"[: macro.parameters]:
        if digit == "1" and macro.default is not None:
            option, position = read_option(text, position)
            arguments[digit] = macro.default if option is None else option
        else:
            argument, position = read_argument(text, position)
            arguments[digit] = argument or ""
    return arguments, position
