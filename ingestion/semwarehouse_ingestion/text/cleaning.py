"""Raw text to readable prose: what is stored and tokenized, and what a concordance shows."""

from collections import Counter

import numpy as np
import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.series import as_lists, change_matching, change_rows, flatten
from semwarehouse_ingestion.text.broken_words import (
    mend_initials,
    mend_line_breaks,
    mend_page_breaks,
)
from semwarehouse_ingestion.text.escapes import unescape_texts
from semwarehouse_ingestion.text.markup import strip_links, strip_markup
from semwarehouse_ingestion.text.transcripts import without_notes

# Soft hyphens, zero-width spaces, direction marks, byte-order marks and PDF glyph codes.
INVISIBLE = r"\x{AD}\s*\n\s*|[\x{AD}\x{200B}\x{200E}\x{200F}\x{2060}\x{FEFF}]|\(cid:[0-9]+\)"
# NFKC would make these part of the word before them: windowstm, model2.
FOOTNOTE_MARKS = r"[™℠¹²³⁰⁴-⁹]+"
ADDRESS = r"(?i-u:https?://|ftp://|www\.|doi:)\S+"
EMAIL = r"[A-Za-z0-9._+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
OPERATOR = "[=≤≥∈≈∑∫∇∂]"
TYPOGRAPHY = {
    "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "‐": "-",
    "‑": "-", "⸗": "-",
}  # fmt: skip
# Transcribers of old print write ¬ for a hyphen that only ends a line, and = for Fraktur's.
OLD_BREAK = r"([\p{L}\p{M}])¬[¬\s]*"
FRAKTUR_BREAK = r"(\p{Ll}{2})=[ \t\r]*\n\s*(\p{Ll}{2})"
# UTF-8 read in a code page: a lead byte, then what continuation bytes look like. In turn for
# Western and Central European pages, Cyrillic, and Mac Roman.
CONTINUATION = r"[\x80-\xBFŒœŠšŸŽžƒˆ˜–—‘-„†-•…‰‹›€™]"
GARBLED = (
    rf"[Â-ÅÎ-ÑØÙĂĹ]{CONTINUATION}|(?:×{CONTINUATION}){{2}}|"
    rf"[à-ð]{CONTINUATION}{{2}}|Ã |[ĂÄĹ][ˇ-˝ŁĄŞŻłąşĽľżŚŤŹśťź]"
    rf"|вЂ|Г[©Ё¤¶јџ]|(?:[РС](?:{CONTINUATION}|[Ё-Џё-џ])){{2}}|‚Ä|[a-z]√[©®†§∂ºü±≥°≠]"
)
MENDED = "Documents whose garbled letters were mended, as Ã© to é"
UNESCAPED = r"Documents whose escapes were mended, as \n to a line break"
WITHOUT_NOTES = "Documents whose transcribers' notes, such as [Laughter], were left out"


def prepare_texts(
    texts: pl.Series, settings: TextSettings, notices: Counter[str] | None = None
) -> pl.Series:
    """The texts to store. `notices` counts the documents that were mended."""
    if settings.rules == 1:
        return _prepare_first(texts, settings)

    def counted(what: str, before: pl.Series, after: pl.Series) -> pl.Series:
        if notices is not None and (count := int((before != after).sum())):
            notices[what] += count
        return after

    if settings.rules > 2 and settings.tokenizer != "whitespace":
        texts = counted(UNESCAPED, texts, unescape_texts(texts))
    mended = counted(MENDED, texts, change_matching(texts, GARBLED, _mend_encoding))
    if settings.tokenizer == "whitespace":
        return collapse_spaces(mended.str.replace_all("\ufeff", "", literal=True))
    plain = strip_markup(mended)
    if settings.rules > 2:
        plain = mend_page_breaks(strip_links(plain))
    has_odd_signs = plain.str.contains(f"{INVISIBLE}|[{''.join(TYPOGRAPHY)}]")
    plain = change_rows(
        plain,
        has_odd_signs,
        lambda odd: odd.str.replace_all(INVISIBLE, "").str.replace_many(TYPOGRAPHY),
    )
    has_old_break = plain.str.contains("¬", literal=True)
    plain = change_rows(plain, has_old_break, lambda old: old.str.replace_all(OLD_BREAK, "${1}"))
    whole = mend_line_breaks(plain.str.replace_all(FRAKTUR_BREAK, "${1}${2}"))
    prose = collapse_spaces(_without_formulas(_without_addresses(whole)))
    if settings.rules > 2:
        prose = counted(WITHOUT_NOTES, prose, without_notes(prose))
    return mend_initials(prose)


def _prepare_first(texts: pl.Series, settings: TextSettings) -> pl.Series:
    """Rules 1. Stored models depend on every step, and on their order."""
    if settings.tokenizer == "whitespace":
        return collapse_spaces(texts.str.strip_prefix("\ufeff"))
    normal = (
        texts.str.replace_all(INVISIBLE, "")
        .str.replace_all(FOOTNOTE_MARKS, " ")
        .str.normalize("NFKC")
        .str.replace_many({"’": "'", "‐": "-"})
    )
    whole = mend_initials(mend_line_breaks(normal))
    return collapse_spaces(_without_addresses(_without_formulas(whole)))


def collapse_spaces(texts: pl.Series) -> pl.Series:
    # A lone plain space is left unmatched, which spares one replacement a word.
    return texts.str.replace_all(r"[\s\x00]{2,}|[\s\x00&&[^ ]]", " ").str.strip_chars()


def _without_addresses(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all(ADDRESS, " ").str.replace_all(EMAIL, " ")


def _without_formulas(texts: pl.Series) -> pl.Series:
    """A line with a relation or an operator, and no run of four letters, is a displayed formula."""
    lines = texts.str.split("\n")
    flat = flatten(lines)
    kept = change_rows(
        flat,
        flat.str.contains(OPERATOR),
        lambda suspects: suspects.set(~suspects.str.contains(r"\p{L}{4}"), None),
    )
    offsets = np.append(0, np.cumsum(lines.list.len().to_numpy(), dtype=np.int64))
    return as_lists(kept, offsets).list.join(" ").alias(texts.name)


def _mend_encoding(text: str) -> str:
    import ftfy

    return ftfy.fix_encoding(text)
