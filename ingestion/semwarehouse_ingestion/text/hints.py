"""Which language a corpus seems to be in, for one that was built without --language."""

import polars as pl
import stopwordsiso

from semwarehouse_ingestion.text.languages import ELIDED_LETTER, LANGUAGES

FREQUENT_WORDS = 2000
MIN_SHARE = 0.2


def seeming_language(words: pl.DataFrame) -> str | None:
    """The one whose stop words and letters cover most of the text, unless that is English.

    `words` has `word` and `count`, the most frequent first.
    """
    words = words.head(FREQUENT_WORDS)
    # Lone letters are in most of the lists.
    words = words.filter(~pl.col("word").str.contains(r"^\p{Latin}$"))
    word, count, total = words["word"], words["count"], float(words["count"].sum())
    unelided = word.str.replace(ELIDED_LETTER, "")
    covered = {}
    for code in ["en", *sorted({*stopwordsiso.langs(), *LANGUAGES})]:
        listed = unelided.is_in(list(stopwordsiso.stopwords(code)) or [""])
        covered[code] = float(count.filter(listed).sum())
        if code in LANGUAGES and (sign := LANGUAGES[code].sign):
            covered[code] += float(count.filter(word.str.contains(sign)).sum())
    best = max(covered, key=covered.__getitem__)
    return best if best != "en" and covered[best] >= MIN_SHARE * total else None
