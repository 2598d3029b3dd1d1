"""The collocates that show how two groups use a word differently. Nothing here is tested."""

from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.collocates.over_time import choose_candidates, read_candidates
from semwarehouse_ingestion.analyses.collocates.pairs import PairCounter, Pairs
from semwarehouse_ingestion.analyses.contexts.grid import Grid
from semwarehouse_ingestion.engine.scans import Part, Records, Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.stats.arrays import divide

LISTED = 6
# A collocate is listed if its share of one group's uses is this many standard errors higher.
MIN_Z = 2


def scan_group_pairs(part: Part, grid: Grid, ids: list[int], stop_ids: list[int]) -> Records:
    stream, group = _grouped(grid)
    yield (
        0,
        PairCounter(grid.sample.corpus, ids, stop_ids).count(
            stream.select(part.documents(stream, group))
        ),
    )


def choose_group_collocates(workspace: Workspace, scan: Scan) -> None:
    for _, records in scan:
        choose_candidates(workspace, Pairs.total(records))


def scan_group_shares(part: Part, grid: Grid, ids: list[int], chosen: Path) -> Records:
    stream, group = _grouped(grid)
    candidates = read_candidates(chosen)
    return PairCounter(grid.sample.corpus, ids).shares(
        part, candidates, stream, grid.sample.repeats(), group[:, None], np.ones(len(group))
    )


def compare_collocates(
    workspace: Workspace,
    model: str,
    grid: Grid,
    wanted: list[tuple[int, str, str]],
    chosen: Path,
    scan: Scan,
) -> None:
    """`wanted` has a word's id and two groups."""
    corpus, candidates = grid.sample.corpus, read_candidates(chosen)
    asked = pl.DataFrame(wanted, ["id", "group_a", "group_b"], orient="row")
    _, place = np.unique(asked["id"], return_inverse=True)
    hits, uses = scan.totals()

    pairs = asked.with_columns(place=place).join(candidates.with_row_index("row"), on="place")
    place, row = pairs["place"].to_numpy(), pairs["row"].to_numpy()
    sides = np.array(
        [[*map(grid.groups.index, pairs[side])] for side in ("group_a", "group_b")], int
    )
    (hits_a, hits_b), (uses_a, uses_b) = hits[sides, row], uses[sides, place]
    pooled = divide(hits_a + hits_b, uses_a + uses_b)
    noise = np.sqrt(divide(pooled * (1 - pooled) * (uses_a + uses_b), uses_a * uses_b).clip(0))
    words, z = corpus.words()["word"], pl.col("z")
    (
        pairs.with_columns(
            z=divide(divide(hits_a, uses_a) - divide(hits_b, uses_b), noise),
            word=words.gather(pairs["id"]),
            collocate=corpus.by_frequency()["word"].gather(pairs["collocate"]),
        )
        .filter(z.abs() > MIN_Z)
        .sort(-z.abs(), "collocate", "word", "group_a", "group_b")
        .with_columns(group=pl.when(z > 0).then("group_a").otherwise("group_b"))
        .with_columns(
            model=pl.lit(model),
            split=pl.lit(grid.split),
            rank=pl.int_range(1, pl.len() + 1).over("word", "group_a", "group_b", "group"),
        )
        .filter(pl.col("rank") <= LISTED)
        .write_parquet(workspace.path / "split_collocates.parquet")
    )


def _grouped(grid: Grid) -> tuple[TokenStream, Integers]:
    """The documents of the compared groups, and the group of each."""
    documents = grid.sample.documents(grid.group_number()).filter(pl.col("group") >= 0)
    return grid.sample.corpus.stream(documents), documents["group"].cast(pl.Int64).to_numpy()


CHOOSE_GROUP_COLLOCATES = Stage(
    "choose_group_collocates", "cache/collocates", 1, choose_group_collocates
)
COMPARE_COLLOCATES = Stage("compare_collocates", "cache/collocates", 2, compare_collocates)
