"""From matches to what the tests use: marked tokens, sets of near copies, and passages."""

from collections.abc import Iterator

import numpy as np
import polars as pl
import scipy

from semwarehouse_ingestion.analyses.repeats.matches import COLUMNS, NEARLY_ALL
from semwarehouse_ingestion.analyses.repeats.seeds import Keys
from semwarehouse_ingestion.records import Integers

# An edit in the copy that counts hides a passage's outermost words from all the other copies.
MARGIN = 3
SHORTEST_WITH_MARGIN = 12
TOKENS_PER_BATCH = 2**24
# More near copies than both of these are a form that was filled in, each with its own few words.
LARGEST_FAMILY = 20
LARGEST_FAMILY_SHARE = 0.01
# Two spans of one document are one passage if they share this much of the longer.
SAME_SPAN = 0.7
# A span is named by one number, made of its middle and its length.
LONGEST_SPAN = 2**26

LENGTH = pl.col("end") - pl.col("start")


def match_boilerplate(uses: pl.DataFrame, priority: Keys) -> pl.DataFrame:
    """Uses of boilerplate lines, as matches with the one use of each that counts."""
    ranked = uses.with_columns(priority=priority[uses["document"].to_numpy()])
    sources = ranked.sort("priority", "start").unique("line", keep="first")
    sources = sources.select("line", source="document", source_start="start", source_end="end")
    matches = uses.join(sources, on="line", maintain_order="left")
    return matches.filter(pl.col("start") != pl.col("source_start")).select(COLUMNS)


def repeat_bits(matches: pl.DataFrame, edges: Integers) -> Iterator[bytes]:
    """A bit for each token, set where it is in a match, a stretch of the corpus at a time."""
    document, start, end = (matches[name].to_numpy() for name in ("document", "start", "end"))
    margin = MARGIN * (end - start >= SHORTEST_WITH_MARGIN)
    start = np.maximum(start - margin, edges[document])
    end = np.minimum(end + margin, edges[document + 1])
    order = np.argsort(start)
    start, end = start[order], np.maximum.accumulate(end[order])
    for first in range(0, edges[-1] + 1, TOKENS_PER_BATCH):
        size = min(TOKENS_PER_BATCH, edges[-1] + 1 - first)
        near = slice(end.searchsorted(first), start.searchsorted(first + size))
        cuts = np.column_stack([start[near], end[near]]).ravel() - first
        cuts = np.maximum.accumulate(np.concatenate([[0], cuts.clip(0, size), [size]]))
        marked = np.repeat(np.arange(len(cuts) - 1) % 2 == 1, np.diff(cuts))
        yield np.packbits(marked, bitorder="little").tobytes()


def originals(matches: pl.DataFrame, edges: Integers, priority: Keys) -> Integers:
    """For each document, the one that counts among its near copies, which is mostly itself."""
    lengths = np.diff(edges)
    shared = matches.group_by("document", "source").agg(tokens=LENGTH.sum())
    shared = shared.with_columns(repeated=pl.col("tokens").sum().over("document"))
    document, source, tokens, repeated = shared.to_numpy().T
    is_copy = (repeated >= NEARLY_ALL * lengths[document]) & (
        2 * tokens > np.maximum(lengths[document], lengths[source])
    )
    family = _components(len(lengths), document[is_copy], source[is_copy])
    by_priority = np.argsort(priority)
    _, firsts, sizes = np.unique(family[by_priority], return_index=True, return_counts=True)
    is_form = sizes > max(LARGEST_FAMILY, LARGEST_FAMILY_SHARE * len(lengths))
    return np.where(is_form[family], np.arange(len(lengths)), by_priority[firsts][family])


def passages(matches: pl.DataFrame, dates: pl.Series, priority: Keys) -> pl.DataFrame:
    """A row for each passage, the most repeated text first, with the span of its source."""
    sources = matches.select(document="source", start="source_start", end="source_end")
    both = pl.concat([matches.select(sources.columns), sources])
    # In this order, spans that are much the same lie side by side.
    span = both.select((pl.col("start") + pl.col("end")) * LONGEST_SPAN + LENGTH)
    _, firsts, number, uses = np.unique_all(span.to_series().to_numpy())
    spans = both[firsts].with_columns(uses=uses)
    document, start, end = spans.select(sources.columns).to_numpy().T
    overlap = np.minimum(end[1:], end[:-1]) - np.maximum(start[1:], start[:-1])
    same = np.flatnonzero(overlap >= SAME_SPAN * np.maximum((end - start)[1:], (end - start)[:-1]))
    copy, source = number.reshape(2, -1)
    return (
        spans.with_columns(
            passage=_components(len(spans), np.r_[copy, same], np.r_[source, same + 1]),
            date=dates[document],
            priority=priority[document],
        )
        .sort(-pl.col("uses").cast(pl.Int64), "priority", "start", "end")
        .group_by("passage")
        .agg(
            pl.col("document", "start", "end", "priority").first(),
            documents=pl.col("document").n_unique(),
            first_date=pl.col("date").min(),
            last_date=pl.col("date").max(),
        )
        .filter(pl.col("documents") > 1)
        .sort(-LENGTH * (pl.col("documents") - 1), "priority", "start")
        .drop("passage", "priority")
    )


def _components(nodes: int, one: Integers, other: Integers) -> Integers:
    graph = scipy.sparse.coo_array((np.ones(len(one), bool), (one, other)), shape=(nodes, nodes))
    return np.asarray(scipy.sparse.csgraph.connected_components(graph, directed=False)[1], np.int64)
