"""The dashboard's charts. A dataset NAME is the query sql/bi/queries/bi_NAME.sql."""

from dataclasses import dataclass

from semwarehouse.bi.drawings import Bars, Drawing, Lines, Table


@dataclass(frozen=True)
class Chart:
    title: str
    description: str
    dataset: str
    drawing: Drawing
    follows_word: bool = False
    is_wide: bool = False


# What a reader sees in place of a column's name.
HEADINGS = {
    "count": "uses",
    "difference": "accepted less not accepted",
    "difference_high": "at most",
    "difference_low": "at least",
    "driver": "driven by",
    "driver_detail": "in particular",
    "is_name": "is a name",
    "neighbors": "words used most alike",
    "q_value": "q",
    "score": "amount of change",
    "size": "size of change",
    "slice": "period",
    "tested_slope": "shift a year",
    "tested_slope_high": "at most",
    "tested_slope_low": "at least",
    "timing": "when",
    "triple": "word and its two ends",
}

MAIN = Chart(
    "Position over time",
    "Where the words around it place the word between two others. The verdict is a test of "
    "this line's slope. The band is the range that the documents allow (a 95% interval).",
    "tested_positions",
    Lines("tested_position", "line", "← toward the second word · toward the first →"),
    follows_word=True,
)
# The others stand two to a row. A chart that has nothing to draw is left out.
CHARTS = (
    MAIN,
    Chart(
        "Tracked shifts",
        "Each tracked word, from the clearest shift. A shift of 1 is the whole way from one end "
        "to the other. q is the share of false alarms to expect among results this clear.",
        "trends",
        Table("triple verdict tested_slope tested_slope_low tested_slope_high q_value", "p_value"),
    ),
    Chart(
        "Position by the paper's measure (not tested)",
        "The log of the ratio of the word's cosines with its two ends, from each period's own "
        "vectors. No verdict rests on it, and it is noisy where a period has little text.",
        "positions",
        Lines("position", "triple", "← nearer the second word · nearer the first →"),
        follows_word=True,
    ),
    Chart(
        "Frequency over time",
        "How often the word is used, per million words of text.",
        "frequencies",
        Lines("per_million", "word", "uses per million words"),
        follows_word=True,
    ),
    Chart(
        "Neighbours by period",
        "The eight words that are used most like it in each period.",
        "neighbors",
        Table("word slice neighbors", "time"),
        follows_word=True,
    ),
    Chart(
        "Words that changed most",
        "The twenty words whose use changed most.",
        "drift",
        Bars("word", "score", "rank", "amount of change"),
        is_wide=True,
    ),
    Chart(
        "Ranking of change",
        "The ranked words, from the one that changed most. q is the share of false alarms to "
        "expect among results this clear.",
        "drift",
        Table("rank word size timing driver driver_detail q_value score count is_name", "rank"),
        is_wide=True,
    ),
    Chart(
        "Accepted less not accepted",
        "The twenty clearest differences between accepted documents and the others.",
        "acceptance",
        Bars("label", "difference", "p_value", "← accepted nearer (−) · accepted nearer (+) →"),
    ),
    Chart(
        "Differences by acceptance",
        "Each tracked word, from the clearest difference of accepted documents from the others.",
        "acceptance",
        Table("triple verdict difference difference_low difference_high q_value", "p_value"),
    ),
)
