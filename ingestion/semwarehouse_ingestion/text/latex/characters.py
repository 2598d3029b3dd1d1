"""Commands that print a letter, an accent, a symbol or a space."""

import unicodedata

from semwarehouse_ingestion.text.latex.marks import BLANK, LEFT_BRACE, PARAGRAPH, RIGHT_BRACE

ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306",
    ".": "\u0307", '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323",
    "c": "\u0327", "k": "\u0328", "b": "\u0331", "t": "\u0361",
}  # fmt: skip

# These stand inside words, so the space that ends the command's name is not printed.
LETTERS = {
    "ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ",
    "aa": "å", "AA": "Å", "i": "ı", "j": "ȷ", "dh": "ð", "DH": "Ð", "th": "þ", "TH": "Þ",
    "dj": "đ", "DJ": "Đ", "ng": "ŋ", "NG": "Ŋ", "textquotesingle": "'", "textquoteright": "'",
}  # fmt: skip

_SPACES = "quad qquad enspace enskip thinspace space nobreakspace newline hfill hfil and And AND"
_BREAKS = "par newpage clearpage cleardoublepage maketitle appendix bigskip medskip smallskip"

SYMBOLS = {
    **{character: character for character in "%$&#_"},
    **dict.fromkeys("-/@!", ""),
    **dict.fromkeys([*" \t,;:>", *_SPACES.split()], BLANK),
    **dict.fromkeys(_BREAKS.split(), PARAGRAPH),
    **dict.fromkeys(["dots", "ldots", "textellipsis"], "…"),
    "\n": "\n", "{": LEFT_BRACE, "}": RIGHT_BRACE, "textendash": "–", "textemdash": "—",
    "textquoteleft": "'", "textquotedblleft": '"', "textquotedblright": '"', "textquotedbl": '"',
    "lq": "'", "rq": "'", "guillemotleft": "«", "guillemotright": "»", "slash": "/", "hyp": "-",
    "textunderscore": "_", "textless": "<", "textgreater": ">", "textdegree": "°",
    "textpercent": "%", "textdollar": "$", "pounds": "£", "euro": "€", "texteuro": "€",
    "copyright": "©", "textcopyright": "©", "textregistered": "®", "texttrademark": "™",
    "TeX": "TeX", "LaTeX": "LaTeX", "LaTeXe": "LaTeX2e", "BibTeX": "BibTeX",
    # Conference styles define these, and a style file is seldom at hand.
    "eg": "e.g.", "Eg": "E.g.", "ie": "i.e.", "Ie": "I.e.", "etal": "et al.", "etc": "etc.",
    "cf": "cf.", "wrt": "w.r.t.", "vs": "vs.", "onedot": ".",
}  # fmt: skip

_DOTTED = str.maketrans("ıȷ", "ij")


def add_accent(letters: str, accent: str) -> str:
    """The letters with the accent on the first, as one character where Unicode has one."""
    if not letters[:1].isalpha():
        return letters
    accented = unicodedata.normalize("NFC", letters[0].translate(_DOTTED) + ACCENTS[accent])
    return accented + letters[1:]
