import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import semwarehouse as sw

UNGUARDED = """
import sys
import semwarehouse as sw
print("started")
warehouse = sw.build(sys.argv[1], out="out", dimensions=16, seeds=0, epochs=1, jobs=2)
print(len(warehouse.positions("bank", "river", "money")))
"""
ONLY_READING = """
import sys
import semwarehouse as sw
warehouse = sw.open(sys.argv[1])
warehouse.trend("bank", "river", "money"), warehouse.usages("bank")
heavy = ("gensim", "numba", "sklearn", "scipy", "altair")
print([name for name in sys.modules if name.startswith(heavy)])
"""


def output_of(script, argument, folder):
    (folder / "script.py").write_text(script)
    command = [sys.executable, "script.py", argument]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


@pytest.mark.long
def test_build_needs_no_main_guard(built, tmp_path):
    assert output_of(UNGUARDED, built.parent / "corpus.parquet", tmp_path) == "started\n5\n"


def test_opening_imports_no_trainer(built, tmp_path):
    assert output_of(ONLY_READING, built, tmp_path) == "[]\n"


@pytest.mark.filterwarnings("error")
def test_the_named_methods_agree_with_the_macros_and_warn_of_nothing(warehouse):
    words = ["bank", "river", "money"]
    assert_frame_equal(warehouse.trend(*words), warehouse.sql("from trend(?, ?, ?)", words))
    assert_frame_equal(warehouse.positions(*words), warehouse.sql("from positions(?, ?, ?)", words))
    assert_frame_equal(warehouse.neighbors("bank"), warehouse.sql("from nearest('bank')"))


def test_no_view_has_nan_a_decimal_or_an_uncommented_column(warehouse):
    views = warehouse.sql("select view_name, comment from duckdb_views() where not internal")
    assert views["comment"].null_count() == 0
    for view in views["view_name"]:
        frame = warehouse.sql(f"from {view}")
        assert not any(isinstance(kind, pl.Decimal) for kind in frame.dtypes), view
        assert all(column.is_finite().all() for column in frame if column.dtype.is_float()), view
    bare = "from duckdb_columns() where schema_name = 'main' and comment is null and not internal"
    assert warehouse.sql(bare).select("table_name", "column_name").rows() == []


def test_words_are_never_sql(warehouse):
    with pytest.raises(sw.SemwarehouseError, match="Unknown word"):
        warehouse.trend("x'); drop view slices; --{}", "river", "money")


def test_the_warehouse_is_read_only(warehouse):
    with pytest.raises(sw.SemwarehouseError, match="read-only"):
        warehouse.sql("drop view slices")


def test_keyed_vectors(warehouse):
    keyed = warehouse.keyed_vectors(2005, seed=7)
    stored = "select vector from vectors where (word, slice, seed) = ('bank', '2005', 7)"
    assert np.array_equal(keyed["bank"], warehouse.sql(stored).item())
    assert keyed.similarity("bank", "money") > keyed.similarity("bank", "river")
    with pytest.raises(sw.SemwarehouseError, match="slice 1999"):
        warehouse.keyed_vectors(1999)


def test_opening_what_is_not_a_warehouse(tmp_path):
    with pytest.raises(sw.SemwarehouseError, match="no warehouse"):
        sw.open(tmp_path)
    (tmp_path / "text.duckdb").write_text("words")
    with pytest.raises(sw.SemwarehouseError, match="Cannot open"):
        sw.open(tmp_path / "text.duckdb")
