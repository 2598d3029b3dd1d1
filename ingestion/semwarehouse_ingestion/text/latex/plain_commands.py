"""Commands that mean the same in every paper and whose arguments need no rendering.

Each function takes the command's name, the text and the position after the name.
"""

import re
from collections.abc import Callable

from semwarehouse_ingestion.text.latex import commands
from semwarehouse_ingestion.text.latex.characters import LETTERS, SYMBOLS
from semwarehouse_ingestion.text.latex.marks import BLANK, GAP, LINE_BREAK, PARAGRAPH
from semwarehouse_ingestion.text.latex.recovery import paragraph_end
from semwarehouse_ingestion.text.latex.syntax import (
    CONTROL,
    GROUP,
    OPTION,
    SPACE,
    Step,
    read_argument,
    skip,
    skip_arguments,
    skip_options,
)

Handler = Callable[[str, str, int], Step]

_UNIT = r"(?:true)? ?(?:pt|em|ex|cm|mm|in|bp|pc|sp|mu|fil{1,3})(?![a-zA-Z])"
_LENGTH = rf"[-+]?(?:[\d.]++ ?(?:{_UNIT}|{CONTROL})|{CONTROL})"
_STRETCH = rf"(?: *+(?:plus|minus) *+{_LENGTH})*+"
# \parindent=0pt, \itemsep -1ex, \looseness=-1, \penalty100
ASSIGNMENT = re.compile(rf"(?: *+= *+(?:{_LENGTH}|-?\d++)| *+[-+]?[\d.]++{_UNIT}|-?\d++){_STRETCH}")
_GLUE = re.compile(rf" *+{_LENGTH}{_STRETCH}")
_RULE = re.compile(rf"(?: *+(?:height|width|depth) *+{_LENGTH})*+")
_BREAK_LENGTH = re.compile(rf"\*?(?: *+\[ *+{_LENGTH} *+\])?")
_FILE_NAME = re.compile(r" *+(?:\{[^{}\n]*+\}|[^\s{}\\]++)")
_BUILT_NAME = re.compile(r"[^\\\n]*+\\endcsname")
_FONT = re.compile(rf"{CONTROL} *+= *+\w++(?: (?:at {_LENGTH}|scaled ?(?:\d++|{CONTROL}\d?)))?")
_TIKZ_STYLE = re.compile(rf"{SPACE}{GROUP} *+\+?={SPACE}{OPTION}")
_SPACE = re.compile(SPACE)
_OPERANDS = {
    **dict.fromkeys(["vskip", "hskip", "kern", "raise", "lower"], _GLUE),
    **dict.fromkeys(["hrule", "vrule"], _RULE),
    LINE_BREAK: _BREAK_LENGTH,
    "input": _FILE_NAME,
    "csname": _BUILT_NAME,
    "font": _FONT,
    "tikzstyle": _TIKZ_STYLE,
}


def _symbol(name: str, text: str, position: int) -> Step:
    return SYMBOLS[name], position


def _letter(name: str, text: str, position: int) -> Step:
    return LETTERS[name], skip(_SPACE, text, position)


def _style(name: str, text: str, position: int) -> Step:
    return "", position


def _switch(name: str, text: str, position: int) -> Step:
    opens_group = text.endswith("{", 0, max(position - len(name) - 1, 0))
    return "", skip(_SPACE, text, position) if opens_group else position


def _operand(name: str, text: str, position: int) -> Step:
    return "" if name == "kern" else BLANK, skip(_OPERANDS[name], text, position)


def _spacer(name: str, text: str, position: int) -> Step:
    return BLANK, skip_arguments(text, position, 1)


def _setting(name: str, text: str, position: int) -> Step:
    return "", skip_arguments(text, position, commands.SETTINGS[name])


def placeholder(name: str, text: str, position: int) -> Step:
    return GAP, skip_arguments(text, position, commands.PLACEHOLDERS.get(name, 1))


def _block(name: str, text: str, position: int) -> Step:
    for _ in range(commands.BLOCKS[name] + 1):
        position = skip_options(text, position)
        if not text.startswith("{", skip(_SPACE, text, position)):
            break
        content, end = read_argument(text, position)
        position = paragraph_end(text, position) if content is None else end
    return GAP, skip_options(text, position) if text.startswith("[", position) else position


def _bibliography_entry(name: str, text: str, position: int) -> Step:
    return PARAGRAPH, paragraph_end(text, position)


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(SYMBOLS, _symbol),
    **dict.fromkeys(LETTERS, _letter),
    **dict.fromkeys(commands.STYLES, _style),
    **dict.fromkeys(commands.SWITCHES, _switch),
    **dict.fromkeys(_OPERANDS, _operand),
    **dict.fromkeys(["hspace", "vspace", "addvspace"], _spacer),
    **dict.fromkeys(commands.SETTINGS, _setting),
    **dict.fromkeys(commands.PLACEHOLDERS, placeholder),
    **dict.fromkeys(["cite", "citep", "citet", "ref"], placeholder),
    **dict.fromkeys(commands.BLOCKS, _block),
    "bibitem": _bibliography_entry,
}
