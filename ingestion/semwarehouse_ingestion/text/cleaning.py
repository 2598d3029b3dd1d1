"""Raw text to readable prose: what is tokenized, and what usage snippets are cut from."""

import re

import polars as pl

# Soft hyphens, zero-width spaces, direction marks, byte-order marks and PDF glyph codes.
INVISIBLE = r"\x{AD}\s*\n\s*|[\x{AD}\x{200B}\x{200E}\x{200F}\x{2060}\x{FEFF}]|\(cid:[0-9]+\)"
# NFKC would make these part of the word before them: windowstm, model2.
FOOTNOTE_MARKS = r"[™℠¹²³⁰⁴-⁹]+"
ADDRESS = r"(?i-u:https?://|ftp://|www\.|doi:)\S+"
EMAIL = r"[A-Za-z0-9._+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
# A line with a relation or an operator, and no run of four letters, is a displayed formula.
SHORT_WORDS = r"(?:\p{L}{0,3}[^\p{L}\n])*\p{L}{0,3}"
FORMULA_LINE = rf"^{SHORT_WORDS}[=≤≥∈≈∑∫∇∂]{SHORT_WORDS}$"

LINE_END_HYPHEN = re.compile(r"-[ \t\r]*\n\s*")
SPLIT_INITIAL = re.compile(r"([A-Z]) ([A-Z]{2,})")
# Stricter and quicker: most documents have only the likes of "SVM AND".
HAS_SPLIT_INITIAL = r"(?:^|\PL)[A-Z] [A-Z]{2}"
LEADING_LETTERS = re.compile(r"[^\W\d_]*")
LONGEST_FRAGMENT = 40


def clean_texts(texts: pl.Series) -> pl.Series:
    """Normalize characters, mend the words that a PDF broke, and remove what is not prose."""
    normal = (
        texts.str.replace_all(INVISIBLE, "")
        .str.replace_all(FOOTNOTE_MARKS, " ")
        .str.normalize("NFKC")
        .str.replace_many({"’": "'", "‐": "-"})
    )
    for sign, mend in (
        (LINE_END_HYPHEN.pattern, _mend_line_breaks),
        (HAS_SPLIT_INITIAL, _mend_initials),
    ):
        if len(broken := normal.str.contains(sign).arg_true()):
            normal = normal.scatter(broken, [mend(text) for text in normal[broken]])
    return collapse_spaces(
        normal.str.replace_all(f"(?m){FORMULA_LINE}", "")
        .str.replace_all(ADDRESS, " ")
        .str.replace_all(EMAIL, " ")
    )


def collapse_spaces(texts: pl.Series) -> pl.Series:
    # A lone plain space is left unmatched, which spares one replacement a word.
    return texts.str.replace_all(r"[\s\x00]{2,}|[\s\x00&&[^ ]]", " ").str.strip_chars()


def _mend_line_breaks(text: str) -> str:
    """Join "infor-|mation" but keep "fifty-|seventh", by how the document spells them elsewhere."""
    pieces = LINE_END_HYPHEN.split(text)
    heads = [_leading_letters(piece[: -LONGEST_FRAGMENT - 1 : -1])[::-1] for piece in pieces]
    tails = [_leading_letters(piece) for piece in pieces]
    tails[0] = heads[-1] = ""
    unbroken = (
        piece[len(tail) : len(piece) - len(head)]
        for piece, head, tail in zip(pieces, heads, tails, strict=True)
    )
    words = set(" ".join(unbroken).lower().split())
    mended = [pieces[0]]
    for head, tail, piece in zip(heads, tails[1:], pieces[1:], strict=False):
        mended += ["" if _is_one_word(head, tail, words) else "-", piece]
    return "".join(mended)


def _mend_initials(text: str) -> str:
    """PDFs give small capitals as "T HE M ODEL". Join those that the document has as one word."""
    words = set(text.split())

    def is_word(capitals: str) -> bool:
        return capitals.lower() in words or capitals.capitalize() in words

    def mend(match: re.Match[str]) -> str:
        initial, rest = match.groups()
        is_whole = not text[max(match.start() - 1, 0) : match.start()].isalpha()
        is_two_words = initial in "AI" and is_word(rest)
        return (
            initial + rest
            if is_whole and is_word(initial + rest) and not is_two_words
            else match[0]
        )

    return SPLIT_INITIAL.sub(mend, text)


def _leading_letters(text: str) -> str:
    letters = LEADING_LETTERS.match(text)
    return letters.group() if letters else ""


def _is_one_word(head: str, tail: str, words: set[str]) -> bool:
    if not head or not tail or (tail[0].isupper() and not head.isupper()):
        return False
    head, tail = head.lower(), tail.lower()
    if head + tail in words:
        return True
    return not (f"{head}-{tail}" in words or (head in words and tail in words))
