"""Reading \\newcommand, \\def, \\let and \\newenvironment."""

import re
from typing import NamedTuple

from semwarehouse_ingestion.text.latex.commands import names
from semwarehouse_ingestion.text.latex.syntax import CONTROL, LONG_GROUP, NAME, SPACE


class Definition(NamedTuple):
    name: str
    parameters: int
    default: str | None  # of the first parameter, if that is optional
    body: str
    tail: str = ""  # a command that ends the body, and so may take arguments from beyond it


_NAMED = rf"\*?{SPACE}\{{?{SPACE}\\(?:csname ++)?(?P<name>{NAME}|.)(?:\\endcsname)? *+\}}?"
_SIGNATURE = rf"(?:{SPACE}\[ *(?P<count>\d) *\](?:{SPACE}\[(?P<default>[^\[\]\n]*+)\])?)?"
_BODY = rf"{SPACE}(?P<body>{LONG_GROUP}|{CONTROL})"

_COMMAND = re.compile(_NAMED + _SIGNATURE + _BODY)
_DEF = re.compile(rf"{_NAMED}(?P<pattern>[^{{}}\n]{{0,80}}+){_BODY}")
_LET = re.compile(rf"{_NAMED} *+=? *+(?P<body>{CONTROL}|\S)")
_DOCUMENT_COMMAND = re.compile(
    rf"{_NAMED}{SPACE}\{{(?P<signature>(?:[^{{}}]|\{{[^{{}}]*+\}})*+)\}}{_BODY}"
)
_ENVIRONMENT = re.compile(
    rf"\*?{SPACE}\{{(?P<name>[^{{}}\n]++)\}}{_SIGNATURE}{_BODY}(?:{SPACE}{LONG_GROUP})?"
)

COMMAND_DEFINERS = {
    **dict.fromkeys(names("newcommand renewcommand providecommand DeclareRobustCommand"), _COMMAND),
    **dict.fromkeys(names("def gdef edef xdef"), _DEF),
    **dict.fromkeys(names("NewDocumentCommand RenewDocumentCommand"), _DOCUMENT_COMMAND),
    "let": _LET,
}
ENVIRONMENT_DEFINERS = dict.fromkeys(
    names("newenvironment renewenvironment lstnewenvironment"), _ENVIRONMENT
)
_DEFINERS = COMMAND_DEFINERS | ENVIRONMENT_DEFINERS
_DEFINER = re.compile(rf"\\(?:{'|'.join(COMMAND_DEFINERS)})\b")


def read_definition(definer: str, text: str, position: int) -> tuple[Definition | None, int]:
    match = _DEFINERS[definer].match(text, position)
    if match is None:
        return None, position
    parts = match.groupdict()
    body, default = parts["body"], parts.get("default")
    if "signature" in parts:
        letters = "".join(re.findall(r"\{[^{}]*\}|([moO])", parts["signature"]))
        parameters, default = len(letters), "" if letters.startswith(("o", "O")) else None
    else:
        parameters = int(parts.get("count") or parts.get("pattern", "").count("#"))
    body = body[1:-1] if body.startswith("{") else body
    return Definition(parts["name"], min(parameters, 9), default, body), match.end()


def defines_commands(macro: Definition) -> bool:
    return _DEFINER.search(macro.body) is not None


def split_tail(macro: Definition) -> Definition:
    body, backslash, tail = macro.body.rpartition("\\")
    if backslash and tail.isalpha() and tail.isascii():
        return Definition(macro.name, macro.parameters, macro.default, body, tail)
    return macro
