"""Word clouds, set in centred lines from the middle outward: the same words give the same cloud."""

import math
import unicodedata
from collections import deque
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import altair as alt
import polars as pl

from semwarehouse.charts import style
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.panels import wording

WIDTH, HEIGHT = 460, 260
SMALLEST, LARGEST = 11, 44
GAP, SPACE, LEADING = 5, 0.25, 1.08
MAX_CHARACTERS = 30
GROWTH_AREA = 0.16 * WIDTH * HEIGHT
# The widths below are this font's, in ems.
FONT = "Arial, Liberation Sans, Helvetica, sans-serif"


class Word(NamedTuple):
    text: str
    occurrences: int
    size: float
    width: float


def word_cloud(rows: pl.DataFrame) -> Figure:
    """`rows` are one slice and group's, of chart_top_words.sql, the most frequent first."""
    label, split, group = rows.select("slice", "split", "group").row(0)
    name = "" if (split, group) == ("all", "all") else f", {wording.group_name(split, group)}"
    placed = lay_out(rows.select("word", "count").iter_rows())
    return Figure(_draw_cloud, placed, Labels(f"Most frequent words in {label}{name}"))


def lay_out(counts: Iterable[tuple[str, int]]) -> pl.DataFrame:
    """The middle of each word that fits, from the middle of the cloud."""
    waiting = deque(_sized(list(counts)))
    places: list[tuple[str, int, float, float, float]] = []
    # How far the lines reach above and below the middle. The first line takes from both.
    reach = dict.fromkeys((-1, 1), 0.0)
    while waiting:
        side = min(reach, key=lambda direction: reach[direction])
        height = waiting[0].size * LEADING
        if not places:
            reach = {-side: height / 2, side: -height / 2}
        if reach[side] + height > HEIGHT / 2:
            break
        y = reach[side] + height / 2
        reach[side] += height
        line = _fill_line(waiting, WIDTH * math.sqrt(1 - (y / (0.54 * HEIGHT)) ** 2))
        x = -(sum(word.width + GAP for word in line) - GAP) / 2
        for word in line:
            places.append((word.text, word.occurrences, word.size, x + word.width / 2, side * y))
            x += word.width + GAP
    return pl.DataFrame(places, ["word", "count", "size", "x", "y"], orient="row")


def _sized(counts: list[tuple[str, int]]) -> Iterable[Word]:
    least, most = math.sqrt(counts[-1][1]), math.sqrt(counts[0][1])
    texts = [t if len(t) <= MAX_CHARACTERS else t[: MAX_CHARACTERS - 1] + "…" for t, _ in counts]
    growths = [(math.sqrt(n) - least) / (most - least) if most > least else 0.2 for _, n in counts]
    # Many large words would crowd out all the others.
    area = sum(ems(text) * growth**2 for text, growth in zip(texts, growths, strict=True))
    span = min(LARGEST - SMALLEST, math.sqrt(GROWTH_AREA / area))
    for text, (_, count), growth in zip(texts, counts, growths, strict=True):
        size = min(SMALLEST + span * growth, WIDTH / ems(text))
        yield Word(text, count, size, size * ems(text))


def _fill_line(waiting: deque[Word], room: float) -> deque[Word]:
    line = deque([waiting.popleft()])
    room -= line[0].width
    while (
        waiting and waiting[0].width + GAP <= room and waiting[0].size <= max(w.size for w in line)
    ):
        room -= waiting[0].width + GAP
        (line.append if len(line) % 2 else line.appendleft)(waiting.popleft())
    return line


@cache
def ems(text: str) -> float:
    def width(character: str) -> float:
        if character in "mwMW@%…" or unicodedata.east_asian_width(character) in "WF":
            return 0.85 if character.islower() else 1.0
        if character in "fijlrt.,:;!'/()-I":
            return 0.29
        return 0.74 if character.isupper() else 0.56 if character.isascii() else 0.64

    return sum(map(width, text)) + SPACE


def _draw_cloud(data: Data, labels: Labels) -> Chart:
    shades = alt.Scale(type="threshold", domain=[16], range=[style.MUTED, style.BLUE])
    words = (
        alt.Chart()
        .mark_text(font=FONT)
        .encode(
            x=alt.X("x:Q", axis=None, scale=alt.Scale(domain=[-WIDTH / 2, WIDTH / 2], nice=False)),
            y=alt.Y(
                "y:Q", axis=None, scale=alt.Scale(domain=[HEIGHT / 2, -HEIGHT / 2], nice=False)
            ),
            text="word:N",
            size=alt.Size("size:Q", scale=None),
            color=alt.Color("size:Q", scale=shades, legend=None),
            tooltip=["word:N", alt.Tooltip("count:Q", format=",")],
        )
    )
    # Its places are in pixels, so a page scales it and does not lay it out again.
    return style.layers(data, words, width=WIDTH, height=HEIGHT).properties(
        usermeta={"rigid": True}
    )
