"""Joins the words that print or a PDF broke, by how the document spells them elsewhere."""

import re
from collections.abc import Callable
from functools import cache

import polars as pl

from semwarehouse_ingestion.series import change_matching, change_rows

# Python's \s, for polars too.
SPACE = r"[\s\x1c-\x1f]"
MAYBE_LETTER = r"[A-Za-z[^\x00-\x7f]]"
LINE_END_HYPHEN = re.compile(rf"-[ \t\r]*\n{SPACE}*")
PAGE_MARK = r"\[(?:[Pp]g|[Pp]age|[Pp]\.) ?\w{1,5}\]"
PAGE_NUMBER = re.compile(rf"[-–—\[(]? ?(?:[Pp]age )?\d{{1,4}}(?: of \d+)? ?[-–—\])]?|{PAGE_MARK}")
# A running head has no long word in lower case. A caption or a footnote has.
HEAD = re.compile(r"(?!.*\b[a-z]{4})(?:\d{1,4} +)?[A-ZÀ-ÞА-Я][^,;()]{2,70}")
SURE_HEAD = re.compile(r"\d{1,4} .*|.* \d{1,4}|[A-Z][A-Z .,'’]{5,}")
HYPHENS = "-\xad¬‐⸗"
# What follows a hyphen: up to four short lines, and the rest of the word.
PAGE_BREAK = (
    rf"(?<=[^\W\d_].)( ?{PAGE_MARK}\s*+|[ \t\r]*+(?=\s*\f|\n\s*+[^a-z])[\n\f]\s*+"
    r"(?:[^\sa-zß-ÿа-я][^\n\f]{0,100}+[\n\f]\s*+){0,4})([^\W\d_A-ZА-Я]\S*)"
)
HAS_PAGE_BREAK = rf"{MAYBE_LETTER}[{HYPHENS}](?: ?{PAGE_MARK}|\s*\f|[ \t\r]*\n\s*[^\sa-zß-ÿа-я])"
SPLIT_INITIAL = "[A-Z] [A-Z]{2,}"
# These are words by themselves.
LONE_INITIALS = "AI"
# Stricter and quicker: most documents have only the likes of "SVM AND".
HAS_SPLIT_INITIAL = r"(?:^|\PL)[A-Z] [A-Z]{2}"
LEADING_LETTERS = re.compile(r"[^\W\d_]*")
MAX_FRAGMENT = 40
# Up to this many doubtful words, searching the text for each is quicker than listing its words.
FEW_DOUBTS = 20
# The same limit for split initials, which polars searches for.
MAX_SEARCHES = 100


def mend_page_breaks(texts: pl.Series) -> pl.Series:
    """Make a plain line break of a page break inside a word. A running head there goes."""
    return change_matching(texts, HAS_PAGE_BREAK, _mend_page_breaks)


def _mend_page_breaks(text: str) -> str:
    lowered = cache(text.lower)

    def uses(word: str) -> int:
        return _uses(word, lowered())

    def joined(match: re.Match[str]) -> str:
        hyphen, between, rest = match[0][0], match[1], match[2]
        lines = [line.strip() for line in between.splitlines() if line.strip()]
        heads = [line for line in lines if not PAGE_NUMBER.fullmatch(line)]
        is_page = "\f" in between or len(heads) < len(lines)
        is_page |= any(HEAD.fullmatch(head) and SURE_HEAD.fullmatch(head) for head in heads)
        if not (is_page and rest[0].islower()) or any(head[0].islower() for head in heads):
            return match[0]
        before = text[max(match.start() - MAX_FRAGMENT, 0) : match.start()]
        start, end = _leading_letters(before[::-1])[::-1].lower(), _leading_letters(rest).lower()
        # The next page may start with another column, and so with a whole word.
        are_words = uses(end) > 1 or (min(len(start), len(end)) > 3 and uses(start) > 1)
        if lines and are_words and not uses(start + end):
            return "\n".join([" ", *heads, rest])
        notes = [head for head in heads if not HEAD.fullmatch(head)]
        return "\n".join([f"{hyphen}\n{rest}", *notes, ""])

    # A pattern that starts with one literal character is searched for ten times as fast.
    for hyphen in filter(text.__contains__, HYPHENS):
        text = re.sub(hyphen + PAGE_BREAK, joined, text)
    return text


def _uses(word: str, text: str) -> int:
    """Counted up to two."""
    count, start = 0, -1
    while count < 2 and (start := text.find(word, start + 1)) >= 0:
        end = start + len(word)
        count += not (text[start - 1 : start].isalpha() or text[end : end + 1].isalpha())
    return count


def mend_line_breaks(texts: pl.Series) -> pl.Series:
    """Join "infor-|mation" but keep "fifty-|seventh"."""
    hyphen = LINE_END_HYPHEN.pattern
    has_broken_word = texts.str.contains(MAYBE_LETTER + hyphen + MAYBE_LETTER)
    dashed = change_rows(texts, ~has_broken_word, lambda whole: whole.str.replace_all(hyphen, "-"))
    return change_rows(
        dashed, has_broken_word, lambda broken: pl.Series(map(_mend_line_breaks, broken))
    )


def mend_initials(texts: pl.Series) -> pl.Series:
    """PDFs give small capitals as "T HE M ODEL". Join those that the document has as one word."""
    return change_rows(texts, texts.str.contains(HAS_SPLIT_INITIAL), _mend_all_initials)


def _mend_line_breaks(text: str) -> str:
    pieces = LINE_END_HYPHEN.split(text)
    heads = [_leading_letters(piece[: -MAX_FRAGMENT - 1 : -1])[::-1] for piece in pieces]
    tails = [_leading_letters(piece) for piece in pieces]
    tails[0] = heads[-1] = ""
    unbroken = (
        piece[len(tail) : len(piece) - len(head)]
        for piece, head, tail in zip(pieces, heads, tails, strict=True)
    )
    has = _word_finder(lambda: " ".join(unbroken).lower(), len(pieces))
    mended = [pieces[0]]
    for head, tail, piece in zip(heads, tails[1:], pieces[1:], strict=False):
        mended += ["" if _is_one_word(head, tail, has) else "-", piece]
    return "".join(mended)


def _mend_all_initials(texts: pl.Series) -> pl.Series:
    splits = texts.str.extract_all(SPLIT_INITIAL)
    return pl.Series(map(_mend_initials, texts, splits.to_list(), _spellings(texts, splits)))


def _spellings(texts: pl.Series, splits: pl.Series) -> list[set[str]]:
    """For each text, at least those of its words that its splits may be in small letters."""
    spaced = (" " + texts + " ").str.replace_all(f"[{SPACE}--[ ]]", " ")
    doubts = splits.list.unique().to_frame("split").with_row_index("row")
    is_long = doubts["split"].list.len() > MAX_SEARCHES
    found = [set(spaced[row].split()) if long else set() for row, long in enumerate(is_long)]
    split = pl.col("split").str
    rest = pl.when(split.head(1).is_in(list(LONE_INITIALS))).then(split.slice(2))
    lowered = [each.str.to_lowercase() for each in (split.replace(" ", ""), rest)]
    word = pl.concat_list(*lowered, *(each.str.to_titlecase() for each in lowered))
    words = doubts.filter(~is_long).explode("split").select("row", word=word)
    words = words.explode("word").drop_nulls()
    has = pl.lit(spaced.gather(words["row"])).str.contains(" " + pl.col("word") + " ", literal=True)
    for row, spelling in words.filter(has).iter_rows():
        found[row].add(spelling)
    return found


def _mend_initials(text: str, splits: list[str], words: set[str]) -> str:
    """`splits` are the matches of SPLIT_INITIAL, in order."""

    def is_word(capitals: str) -> bool:
        return capitals.lower() in words or capitals.capitalize() in words

    parts, copied, end = [], 0, 0
    for split in splits:
        start = text.index(split, end)
        end, initial, rest = start + len(split), split[0], split[2:]
        is_whole = not text[start - 1 : start].isalpha()
        if (
            is_whole
            and is_word(initial + rest)
            and not (initial in LONE_INITIALS and is_word(rest))
        ):
            parts.append(text[copied : start + 1])
            copied = start + 2
    return "".join([*parts, text[copied:]])


def _word_finder(read: Callable[[], str], doubts: int) -> Callable[[str], bool]:
    """Tells whether a word stands between spaces in the text, which is read only if it is asked."""
    text = cache(lambda: f" {read()} ")
    words = cache(lambda: set(text().split()))

    @cache
    def has(word: str) -> bool:
        if doubts > FEW_DOUBTS:
            return word in words()
        spaced, start = text(), 0
        while (start := spaced.find(word, start + 1)) > 0:
            if spaced[start - 1].isspace() and spaced[start + len(word)].isspace():
                return True
        return False

    return has


def _leading_letters(text: str) -> str:
    letters = LEADING_LETTERS.match(text)
    return letters.group() if letters else ""


def _is_one_word(head: str, tail: str, has: Callable[[str], bool]) -> bool:
    if not head or not tail or (tail[0].isupper() and not head.isupper()):
        return False
    head, tail = head.lower(), tail.lower()
    return has(head + tail) or not (has(f"{head}-{tail}") or (has(head) and has(tail)))
