"""SQL reads back the numbers that a task packed, and packs an older file's alike."""

import duckdb
import numpy as np
import polars as pl
import pytest

from semwarehouse import catalog
from semwarehouse_ingestion.engine.packing import packed


@pytest.mark.parametrize("dimensions", [1, 5, 16, 100])
@pytest.mark.parametrize(
    ("table", "column", "bits"),
    [("context_folds", "score", 5), ("context_slices", "deviation", 10)],
)
def test_unpacking_gives_the_numbers_back(table, column, bits, dimensions):
    half = 2 ** (bits - 1)
    values = np.random.default_rng(dimensions).integers(-half, half, (50, dimensions))
    values[:2] = [[-half], [half - 1]]
    rows = pl.DataFrame({column: values.tolist(), "ours": packed(values + half, bits).tolist()})
    with duckdb.connect() as connection:
        connection.execute(
            "create schema staging; attach '' as stored; create schema stored.staging"
        )
        connection.execute(next(s.sql for s in catalog.scripts() if s.name == "staging.unpacked"))
        connection.from_arrow(rows.to_arrow()).create(f"stored.staging.{table}")
        migrated = connection.sql(catalog.query(f"migrated_{table}"))
        found = migrated.select(f"{column} = ours, staging.unpacked(ours, {bits}, dimensions)")
        assert found.fetchall() == [(True, row) for row in values.tolist()]
