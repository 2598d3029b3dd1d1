"""Cuts chunks, the runs of text between spaces, into words, numbers and punctuation."""

import re
from functools import lru_cache

import numpy as np
import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.optional import require_extra
from semwarehouse_ingestion.series import change_matching, change_rows
from semwarehouse_ingestion.text.languages import language_of

# Rules 1. Marks and joiners belong to the word: Indic vowels are marks, Persian uses non-joiners.
FIRST_PIECE = r"\p{N}*\p{L}[\p{L}\p{M}\p{N}\x{200C}\x{200D}]*(?:'\p{L}[\p{L}\p{M}]*)*|\p{N}+"
# What formulas leave behind: a lone unaccented letter, or the two scripts run together.
FIRST_DEBRIS = r"^[a-zα-ω]$|[a-z]\p{Greek}|\p{Greek}[a-z0-9]"
# İ is the one letter that lowers to two. This capital stays as it is, and NFKC has left none.
DOTTED_I_STAND_IN = "ℐ"

APOSTROPHES = "'’‘ʼ´᾽᾿"
# Radicals, which PDFs give for Han characters, count as letters.
LETTER = r"[\p{L}\p{Nl}\p{Han}--ʼ]"
INNER = rf"[{LETTER}\p{{M}}\p{{Nd}}₀-₉\x{{200C}}\x{{200D}}]"
CASED = r"[\p{Lu}\p{Ll}]"
DIGIT = r"\p{Nd}"
UNSPACED = re.compile("[ก-໿က-႟ក-៓⺀-⿕々-〇ぁ-ヿ㐀-鿿\uf900-\ufaffｦ-ﾟ\U00020000-\U0003ffff]+")
# Marks the boundaries that the segmenter found. Stored text has none.
BOUNDARY = "\x00"
# From rules 3, the hyphen of 3-D and 5-HT2A stays. It is marked by one that stored text lacks.
NUMBERED = r"(^|[^\pL\pM\pN.,/-]|[^0-9][.,/]|--)([0-9]{1,3})-([A-Za-z]{1,2}(?:$|[^\pL\pM]))"
FIRM_HYPHEN = "‑"


def cut(chunks: pl.Series, settings: TextSettings, segment: bool = True) -> pl.Series:
    """A list for each chunk, whose pieces have the chunk's length in all, BOUNDARY apart."""
    if settings.tokenizer == "whitespace":
        return chunks.str.extract_all(r"(?s).+")
    if settings.rules == 1:
        lowered = chunks.str.replace_all("İ", DOTTED_I_STAND_IN, literal=True).str.to_lowercase()
        return lowered.str.extract_all(f"{FIRST_PIECE}|(?s:.)")
    if segment and language_of(settings.language).is_segmented:
        require_segmenter()
        chunks = change_matching(chunks, UNSPACED.pattern, _segment)
    if settings.rules > 2:
        chunks = change_rows(chunks, chunks.str.contains("[0-9]-[A-Za-z]"), _with_firm_hyphens)
    return chunks.str.extract_all(_piece_pattern(settings.language, _beyond_ascii(chunks)))


def _with_firm_hyphens(chunks: pl.Series) -> pl.Series:
    # Twice, as the matches of 2-D/3-D overlap.
    for _ in range(2):
        chunks = chunks.str.replace_all(NUMBERED, f"${{1}}${{2}}{FIRM_HYPHEN}${{3}}")
    # Not those of 9-to-5 and 1-of-K.
    return chunks.str.replace_all(f"{FIRM_HYPHEN}(an|by|in|of|on|or|to|vs)", "-${1}")


def is_word(pieces: pl.Series, folded: pl.Series, settings: TextSettings) -> pl.Series:
    """Whether each piece is a token by itself. Within a phrase, any may be."""
    if settings.tokenizer == "whitespace":
        return folded != ""
    has_letter = folded.str.contains(r"\p{L}")
    if settings.rules == 1:
        return has_letter & ~folded.str.contains(FIRST_DEBRIS)
    # NFKC spells out signs such as ™.
    has_letter &= pieces.str.contains(LETTER)
    # A Greek letter with a subscript, as in λmax; μm is a unit.
    is_variable = pieces.str.contains(r"^-?[\p{Greek}--μ]\p{M}*[a-z0-9]+$")
    if (short_words := language_of(settings.language).short_words) is not None:
        is_variable |= (
            folded.str.contains(r"^(?:[\p{Latin}\p{Greek}]\p{M}*|[\p{Lm}&&\p{Common}]+)$")
            & ~folded.is_in(pl.Series(list(short_words), dtype=pl.String).implode())
            & ~is_elided(pieces)
        )
    return (has_letter & ~is_variable) | folded.str.contains("^[0-9]{1,2}/[0-9]{1,2}$")


def is_elided(pieces: pl.Series) -> pl.Series:
    return pieces.str.contains(f".[{APOSTROPHES}]$")


@lru_cache(16)
def _piece_pattern(tag: str | None, beyond_ascii: str) -> str:
    """The first alternative that fits wins."""
    language = language_of(tag)
    # Han and Hangul go in whole, as their use is scattered.
    alphabet = pl.Series([*map(chr, range(128)), *beyond_ascii, "\u4e00-\u9fa5", "\uac00-\ud7a3"])
    # With all of Unicode in its classes, the pattern would be thirty times slower.
    letter, inner, cased, digit = (
        f"[{''.join(alphabet.filter(alphabet.str.contains(kind)))}]"
        for kind in (LETTER, INNER, CASED, DIGIT)
    )
    plain = f"{digit}*{letter}{inner}*(?:[{APOSTROPHES}{language.joiners}]{letter}{inner}*)*"
    # A hyphen stays only where cutting would leave a stump: e-mail, co-operation, covid-19.
    # Elsewhere it parts words, so that "deep-learning" counts as "deep learning" does.
    word = f"{plain}(?:-{digit}{inner}*)*"
    bound = f"{cased}|(?i:{language.prefixes})" if language.prefixes else cased
    alternatives = [
        f"-?(?i:{language.elided})[{APOSTROPHES}]" if language.elided else "",
        rf"(?:{cased}{{1,2}}\.)+(?:{cased}{{1,2}}\.|{cased}$)",  # U.S., Ph.D.
        f"{cased}{{1,2}}&{word}",  # R&D
        f"{digit}+{FIRM_HYPHEN}{word}",  # 3-D
        r"[A-Za-z]\+\+|[CFcf]#",
        f"[A-Za-z][A-Za-z0-9]*-[α-ω]{inner}*",  # NF-κB
        f"(?:(?:{bound})-)*{word}",
        # Taking the hyphen keeps the "à" of vis-à-vis from passing for a prefix.
        f"^-|--+|-{word}",
        f"{digit}+(?:[./]{digit}+)*",
        f"[^{inner}-]+|(?s:.)",
    ]
    return "|".join(filter(None, alternatives))


def _beyond_ascii(chunks: pl.Series) -> str:
    codes = np.frombuffer(chunks.str.join("")[0].encode("utf-32-le"), np.uint32)
    return "".join(map(chr, np.flatnonzero(np.bincount(codes[codes > 127]))))


def _segment(chunk: str) -> str:
    """ICU picks its dictionary by the script."""
    from icu4py.breakers import WordBreaker

    return UNSPACED.sub(lambda run: BOUNDARY.join(["", *WordBreaker(run[0], "und"), ""]), chunk)


def require_segmenter() -> None:
    require_extra("icu4py", "segmenters", "A language written without spaces")
