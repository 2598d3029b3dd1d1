r"""Escapes that a program left in a text: b'caf\xc3\xa9', \n, \u00e9, <U+00E9>, _x000D_."""

import re
from contextlib import suppress

_HEX = "[0-9A-Fa-f]"
_HIGH = f"[89A-Fa-f]{_HEX}"
# Python's printed bytes, as a whole cell. A limit on its length may have cut the last quote.
_PRINTED = r"""(?m)^b(?:'(.*)'|"(.*)"|['"](.*\\x.*))$"""
# Python, JSON, Java and Perl; R; Excel.
_CODE_POINT = (
    rf"\\+(?:u({_HEX}{{4}})|U(00{_HEX}{{6}})|[ux]\{{({_HEX}{{2,6}})\}})"
    rf"|<U\+({_HEX}{{4,8}})>|_x(00{_HEX}{{2}})_"
)
# Python; C and PostgreSQL; R; mail; web forms. The last three could be prose, so must be UTF-8.
_BYTES = (
    rf"(?:\\+x{_HEX}{{2}})+|(?:\\[23][0-7]{{2}}){{2,}}"
    rf"|(?:<{_HIGH}>){{2,}}|(?:=[89A-F][0-9A-F]){{2,}}|(?:%{_HIGH}){{2,}}"
)
# A terminal's colours.
_COLOR = r"(?:\x1b|\\x1[bB]|\\033|\\u001[bB])\[[0-9;]*[mK]"
HAS_ESCAPE = rf"""\\[nrtf'"]|(?m:^)b['"]|{_CODE_POINT}|{_BYTES}|{_COLOR}"""

# TeX's commands that start as \n, \r and \t do.
_COMMANDS = (
    "nabla ne neg neq newcommand newline ni noindent nonumber not notin nu rangle rceil ref rfloor "
    "rho right rightarrow rm tan tanh tau text theta tilde times tiny to top "
    "triangle tt"
)
_TEX = re.compile(
    rf"\\(?:{_COMMANDS.replace(' ', '|')})(?![a-z])"
    r"|\\text[a-z]{2}|\\[nrt][a-z]+[{^]|\$\\[a-z]{2}"
    r"|\\(?![nrt]|f[A-Z]|[xuU][0-9A-Fa-f]{2})[A-Za-z]{2}"
)
_MACRO = re.compile(r"(?<![^\s({])\\[nrt][a-z]{2}")
_PATH = r"(\b[C-H]:\\(?![nrt][^a-z])\S+)"
_SPACE = re.compile(rf"{_PATH}|\\+([nrt]|f(?![a-z]))")
_SPACE_IN_TEX = re.compile(rf"{_PATH}|\\([nrt])(?![a-z{{]|V)")
_SPACES = {"n": "\n", "r": "\r", "t": "\t", "f": "\f"}
# Not the accents of caf\'e and Schr\"odinger.
_QUOTE = re.compile(r"""\\+(')(?![aeiouycnzAEIOU{\\])|(?<!\w)\\+(")(?![aeiouAEIOU{])""")


def unescape(text: str) -> str:
    """Where a text has TeX's commands, what could be one is left as it is."""
    text = re.sub(_PRINTED, _printed_bytes, text)
    text = re.sub(_COLOR, "", text)
    # A macro such as \name stands where a word does. Not every line break could.
    if _TEX.search(text) or 0 < len(_MACRO.findall(text)) == len(re.findall(r"\\[nrt]", text)):
        text = _SPACE_IN_TEX.sub(_space, text)
    else:
        text = _QUOTE.sub(r"\1\2", _SPACE.sub(_space, re.sub(_BYTES, _decoded, text)))
    text = re.sub(_CODE_POINT, _character, text)
    # JSON writes an emoji as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _printed_bytes(match: re.Match[str]) -> str:
    inner = match[match.lastindex or 0]
    if inner.isascii() and not re.search(r"""\\[^\\nrtx'"]""", inner.replace("\\\\", "")):
        with suppress(UnicodeError):
            return _as_text(inner.encode().decode("unicode_escape").encode("latin-1"))
    return inner


def _decoded(match: re.Match[str]) -> str:
    if re.match(r"\\\d", match[0]):
        data = bytes(int(digits, 8) for digits in match[0].split("\\")[1:])
    else:
        data = bytes.fromhex("".join(re.findall(f"{_HEX}{{2}}", match[0])))
    if "x" in match[0]:
        return _as_text(data)
    try:
        return data.decode()
    except UnicodeError:
        return match[0]


def _as_text(data: bytes) -> str:
    r"""\xe9 alone is a character's number, as Python prints it in a string."""
    try:
        return data.decode()
    except UnicodeError:
        return data.decode("cp1252", "replace")


def _space(match: re.Match[str]) -> str:
    return match[1] or _SPACES[match[2]]


def _character(match: re.Match[str]) -> str:
    code = int(match[match.lastindex or 0], 16)
    return chr(code) if code <= 0x10FFFF else match[0]
