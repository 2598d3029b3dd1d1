"""Chooses the groups of documents that are compared."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches

import polars as pl

from semwarehouse_ingestion.corpus.corpus import Corpus, field
from semwarehouse_ingestion.errors import SemwarehouseError

AUTOMATIC_SPLIT = "accepted"
# Every pair of groups is compared, so the work grows with the square of this.
MAX_GROUPS = 12
MAX_NAMED = 20


def choose_groups(
    corpus: Corpus, columns: list[str], asked: Sequence[str], notify: Callable[[str], None]
) -> dict[str, list[str]]:
    automatic = [AUTOMATIC_SPLIT] if AUTOMATIC_SPLIT in columns else []
    groups = {}
    for split in dict.fromkeys([*automatic, *asked]):
        require_column("--split", split, columns)
        sizes = (
            corpus.scan(field(split))
            .group_by(group=field(split))
            .agg(documents=pl.len(), tokens=pl.col("length").sum())
            .sort("tokens", "group", descending=[True, False])
            .collect()
        )
        named = sizes["group"].drop_nulls()
        if len(named) < 2:
            problem = f"Column {split} has fewer than two values, so there is nothing to compare."
            if split in asked:
                raise SemwarehouseError(f"{problem} Leave out --split {split}.")
            notify(problem)
            continue
        if blank := sizes.filter(pl.col("group").is_null())["documents"].sum():
            notify(f"{blank:,} documents have no {split}, and are in none of its groups.")
        if len(named) > MAX_GROUPS:
            left_out = named[MAX_GROUPS:].to_list()
            more = f" and {len(left_out) - MAX_NAMED:,} more" if left_out[MAX_NAMED:] else ""
            notify(
                f"{split} has {len(named):,} values; the {MAX_GROUPS} largest are compared. Left "
                f"out: {', '.join(left_out[:MAX_NAMED])}{more}."
            )
        groups[split] = sorted(named.head(MAX_GROUPS))
    return groups


def require_column(flag: str, name: str, columns: list[str]) -> None:
    if name not in columns:
        close = get_close_matches(name, columns, n=1)
        raise SemwarehouseError(
            f"{flag} {name}: there is no such column. "
            + (f"Did you mean {close[0]}? " if close else "")
            + f"Beside text, date and id, the documents have: {', '.join(columns) or 'nothing'}."
        )
