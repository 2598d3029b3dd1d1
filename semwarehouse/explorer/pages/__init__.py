"""The data of each page. The file of the same name in assets/pages lays it out.

A page's parameters are those of its address, so they are all text.
"""

from collections.abc import Callable

from semwarehouse.explorer.pages import (
    axis,
    corpus,
    groups,
    lines,
    overview,
    rankings,
    studies,
    word,
)
from semwarehouse.panels.site import Page, Site

# These are the same for as long as the warehouse is.
FIXED: dict[str, Callable[[Site], Page]] = {
    "overview": overview.overview,
    "rankings": rankings.rankings,
    "axes": axis.axes,
    "groups": groups.groups,
    "corpus": corpus.corpus,
    "words": word.words_with_pages,
}
ASKED: dict[str, Callable[[Site, dict[str, str]], Page]] = {
    "word": word.asked_word,
    "ends": word.suggested_ends,
    "axis": axis.asked_axis,
    "lines": lines.lines,
    "passage": lines.passage,
    "studies": studies.studies,
    "comparison": studies.comparison,
}
