"""Short sentences that many documents have, such as "All rights reserved."

A set phrase is as short and as common, but it is part of other sentences. Boilerplate stands alone.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers, TokenStream

# A stop before a space, or a stop of a script that needs none.
STOPS = [*(f"{stop} " for stop in ".!?।؟۔።"), *"。！？"]
# Volumes, dates and pages end a line of boilerplate, as a full stop ends a sentence.
NUMBER = r"(?-u:\b)[0-9]+(?-u:\b)"
LONGEST_SENTENCE = 120
MIN_TOKENS = 2
# The share of its uses in which a line stands alone. Two words do so more easily by chance.
ALONE = 0.5
PAIR_ALONE = 0.8
MIN_DOCUMENTS = 10
MAX_LINES = 1000
# Past this share of the text, such sentences are how the corpus is written.
MAX_TEXT = 0.2


def short_sentences(texts: pl.Series) -> pl.DataFrame:
    """Each `sentence` that is short enough to be boilerplate, with the `row` of its text."""
    cut = texts.str.replace_many(STOPS, [f"{stop}\x00" for stop in STOPS])
    cut = cut.str.replace_all(NUMBER, "\x00").str.split("\x00")
    sentences = cut.to_frame("sentence").with_row_index("row").explode("sentence")
    return sentences.filter(pl.col("sentence").str.len_chars().is_between(4, LONGEST_SENTENCE))


def choose_boilerplate(sentences: pl.DataFrame, sample: TokenStream) -> list[list[int]]:
    """`sentences` has the `document` and the `ids` of each short sentence of the sample."""
    common = (
        sentences.filter(pl.col("ids").list.len() >= MIN_TOKENS)
        .group_by("ids")
        .agg(documents=pl.col("document").n_unique(), alone=pl.len())
        .filter(pl.col("documents") >= MIN_DOCUMENTS)
        .sort("documents", "ids", descending=[True, False])
    )
    if (common["alone"] * common["ids"].list.len()).sum() > MAX_TEXT * sample.tokens:
        return []
    common = common.head(MAX_LINES)
    found = find_boilerplate(sample, common["ids"].to_list())["line"].to_numpy()
    uses = np.bincount(found, minlength=len(common))
    needed = np.where(common["ids"].list.len() == MIN_TOKENS, PAIR_ALONE, ALONE)
    return common.filter(common["alone"].to_numpy() >= needed * uses)["ids"].to_list()


def find_boilerplate(stream: TokenStream, lines: list[list[int]]) -> pl.DataFrame:
    """The `document`, `start`, `end` and `line` of each use. Of two lines, the longer wins."""
    columns = dict.fromkeys(["document", "start", "end", "line"], pl.Int64)
    if not lines:
        return pl.DataFrame(schema=columns)
    order = np.array(sorted(range(len(lines)), key=lambda n: (lines[n][0], -len(lines[n]))))
    words = np.concatenate([lines[number] for number in order])
    edges = np.cumsum([0, *(len(lines[number]) for number in order)])
    by_word = np.searchsorted(words[edges[:-1]], np.arange(words.max() + 2))
    uses = np.empty((stream.tokens // MIN_TOKENS, len(columns)), np.int64)
    found = _find(np.asarray(stream.ids), stream.starts, stream.ends, words, edges, by_word, uses)
    uses[:found, -1] = order[uses[:found, -1]]
    return pl.DataFrame(uses[:found].copy(), columns, orient="row")


@Kernel
def _find(
    ids: NDArray[np.int32],
    starts: Integers,
    ends: Integers,
    words: Integers,
    edges: Integers,
    by_word: Integers,
    uses: Integers,
) -> int:
    found = 0
    for document in range(len(starts)):
        covered, end = 0, ends[document]
        for place in range(starts[document], end):
            if place < covered or ids[place] + 1 >= len(by_word):
                continue
            for line in range(by_word[ids[place]], by_word[ids[place] + 1]):
                word, near = edges[line] + 1, place + 1
                while word < edges[line + 1] and near < end and ids[near] == words[word]:
                    word, near = word + 1, near + 1
                if word == edges[line + 1]:
                    for column, value in enumerate((document, place, near, line)):
                        uses[found, column] = value
                    found, covered = found + 1, near
                    break
    return found
