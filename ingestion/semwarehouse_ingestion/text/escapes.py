r"""Escapes that a program left in a text: b'caf\xc3\xa9', \n, \u00e9, <U+00E9>, _x000D_."""

import re
from contextlib import suppress
from urllib.parse import unquote

import polars as pl

from semwarehouse_ingestion.series import change_rows

_HEX = "[0-9A-Fa-f]"
_HIGH = f"[89A-Fa-f]{_HEX}"
# Python's printed bytes, as a whole cell. A limit on its length may have cut the last quote.
_PRINTED = r"""^[bu](?:'(.*)'|"(.*)"|['"](.*\\x.*))$"""
# Python, JSON, Java and Perl; R; Excel; JavaScript's escape().
_CODE_POINT = (
    rf"\\+(?:u({_HEX}{{4}})|U(00{_HEX}{{6}})|[ux]\{{({_HEX}{{2,6}})\}})"
    rf"|<U\+({_HEX}{{4,8}})>|_x(00{_HEX}{{2}})_|%u({_HEX}{{4}})"
)
# Python; C and PostgreSQL; R; mail; web forms. The last three could be prose, so must be UTF-8
# or stand in a word.
_BYTES = (
    rf"(?:\\+x{_HEX}{{2}})+|(?:\\[23][0-7]{{2}}){{2,}}|<{_HIGH}>(?:<(?:U\+00)?{_HIGH}>)+"
    rf"|(?:=[89A-F][0-9A-F]){{2,}}|(?:%{_HIGH}){{2,}}"
    r"|(?<=[a-z])(?P<in_word>\\[23][0-7]{2}|<(?:9[1-7]|[c-f][0-9])>)"
)
# A terminal's colours.
_COLOR = r"(?:\x1b|\\x1[bB]|\\033|\\u001[bB])\[[0-9;]*[mK]"
# One of these is in every text that has an escape. Each is quick to search for by itself.
_SIGNS = (
    r"""\\(?:[nrtf'"/]|[xuU][{0-9A-Fa-f]|[023][0-7]{2})""",
    r"""\A[bu]['"]""",
    r"""\n[bu]['"]""",
    rf"<(?:U\+|{_HIGH}>)",
    "_x00",
    "=[89A-F][0-9A-F]=",
    rf"%(?:{_HIGH}%|u{_HEX}|20[A-Za-z])",
    r"\x1b\[",
)
_ANY_SIGN = re.compile("|".join(_SIGNS))
# A form's field: words with %20 between them, and no address.
_FORM = re.compile(r"(?=[^\s/]*%20)[^\s/]*+")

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
# A macro such as \name stands where a word does, and starts as a word can. \nthe and \nand do not.
_MACRO = re.compile(
    r"\\(?<![^\s({]\\)(?![nrt](?:a[nst]|and|are|i[fnst]|o[fnr]|you)\b)(?:[nr][aeiou]|t[aehioru])[a-z]"
)
_PATH = r"((?:\b[C-H]:|%[A-Z]{4,}%)\\(?![nrt][^a-z])\S+)"
_SPACE = re.compile(rf"{_PATH}|\\+([nrt]|f(?![a-z]))")
_SPACE_IN_TEX = re.compile(rf"{_PATH}|\\([nrt])(?![a-z{{]|V)")
_SPACES = {"n": "\n", "r": "\r", "t": "\t", "f": "\f"}
# Not the accents of caf\'e and Schr\"odinger.
_QUOTE = re.compile(r"""\\+(')(?![aeiouycnzAEIOU{\\])|(?<!\w)\\+(")(?![aeiouAEIOU{])|\\(/)""")


def unescape_texts(texts: pl.Series) -> pl.Series:
    has_sign = pl.select(pl.any_horizontal(map(texts.str.contains, _SIGNS))).to_series()
    return change_rows(
        texts, has_sign, lambda found: pl.Series(map(_unescape, found), dtype=pl.String)
    )


def _unescape(text: str) -> str:
    """Where a text has TeX's commands, what could be one is left as it is."""
    if _FORM.fullmatch(text):
        return unquote(text)
    is_tex = "\\" in text and bool(
        _TEX.search(text) or 0 < len(_MACRO.findall(text)) == len(re.findall(r"\\[nrt]", text))
    )
    return "\n".join(_unescape_line(line, is_tex) for line in text.split("\n"))


def _unescape_line(line: str, is_tex: bool) -> str:
    if not _ANY_SIGN.search(line):
        return line
    line = re.sub(_COLOR, "", re.sub(_PRINTED, _printed_bytes, line))
    if is_tex:
        line = _SPACE_IN_TEX.sub(_space, line)
    else:
        line = _QUOTE.sub(r"\1\2\3", _SPACE.sub(_space, re.sub(_BYTES, _decoded, line)))
    line = re.sub(_CODE_POINT, _character, line)
    # JSON writes an emoji as two halves.
    return line.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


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
        data = bytes.fromhex("".join(re.findall(f"{_HEX}{{2}}", match[0].replace("U+00", ""))))
    if "x" in match[0] or match["in_word"]:
        return _as_text(data)
    try:
        # R prints an emoji as two halves.
        return data.decode(errors="surrogatepass")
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
    if 0x91 <= code <= 0x97:
        # Windows' quotes and dashes, taken for Latin-1.
        return bytes([code]).decode("cp1252")
    return chr(code) if code <= 0x10FFFF else match[0]
