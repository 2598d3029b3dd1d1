"""The source's other columns, from the reader's JSON to levels and groups."""

import json

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.untrained import untrained
from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.corpus import columns
from semwarehouse_ingestion.corpus.corpus import Selection
from semwarehouse_ingestion.readers import read_sources
from semwarehouse_ingestion.stats import drivers, units

NAMES = ["a", "b", 'q"', "é"]
CELL = st.none() | st.text('ab"\\,: {}\né😀', min_size=1, max_size=6).map(str.strip).filter(bool)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.tuples(*[CELL] * len(NAMES)), min_size=1, max_size=5))
def test_cells_come_back_from_their_json(rows):
    cells = pl.DataFrame(rows, dict.fromkeys(NAMES, pl.String), orient="row")
    frame = cells.hstack(pl.DataFrame({"text": ["t"] * len(rows), "year": 2007}))
    (chunk,) = read_sources(frame, ReadSettings(text=("text",), date="year"), lambda _: None)
    filled = [{k: v for k, v in zip(NAMES, row, strict=True) if v} for row in rows]
    fields = chunk.documents["fields"]
    assert fields.to_list() == [json.dumps(row, ensure_ascii=False) for row in filled]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(columns, "BYTES_PER_BATCH", 40)
        assert columns.text_columns(fields, NAMES).rows() == rows


def test_a_group_is_named_as_its_column_spells_it(corpus, tmp_path):
    values = {"score": ["1.50", "2.25"], "count": ["7", "-1"], "flag": ["true", "false"]}
    rows = (
        corpus["text", "year"].head(40).hstack(pl.DataFrame({k: v * 20 for k, v in values.items()}))
    )
    with untrained(rows, tmp_path, split=list(values)) as (_, model):
        assert model.layout.groups == {name: sorted(own) for name, own in values.items()}
        for name, (first, _) in values.items():
            assert len(model.layout.corpus.documents(Selection(group=(name, first)))) == 20


@pytest.mark.parametrize("distinct", [1, 7, units.MAX_CODES + 20, 5000])
@pytest.mark.parametrize("blank", [0, 0.3, 1])
def test_levels_are_ranks_or_bands_of_ranks(distinct, blank):
    rng = np.random.default_rng(distinct)
    values = pl.Series((distinct * rng.random(999) ** 4).astype(int) - 3)
    values = values.scatter(np.flatnonzero(rng.random(999) < blank), None)
    is_measure = values.drop_nulls().n_unique() > units.MAX_CODES
    ranked = (values.rank("min") - 1) * units.BANDS // values.count() if is_measure else values
    assert units.levels_of(values).to_list() == ranked.rank("dense").fill_null(0).to_list()
    codes = units.codes_of(values)
    assert ((codes == 0) == values.is_null().to_numpy()).all()
    assert len(set(zip(codes, values, strict=True))) == len(set(codes)) == values.n_unique()


@pytest.mark.parametrize("seed", range(5))
def test_leading_sources_are_those_that_explain_the_shift(seed):
    rng = np.random.default_rng(seed)
    sides = np.repeat([1, -1], 30)
    weights = sides * np.concatenate(rng.dirichlet(np.ones(30), 2))
    scores = rng.normal(size=60) ** 3
    scores *= np.sign(scores @ weights)
    sources = rng.integers(rng.integers(2, 30, 200), size=(60, 200)).astype(np.int32)
    expected = {}
    for column, numbers in enumerate(sources.T):
        for side in (-1, 1):
            added = weights * (sides == side) * (scores - scores @ (-side * weights).clip(0))
            best = np.bincount(numbers, added).argmax()
            is_own = (numbers == best) & (sides == side)
            if best and drivers.explained(scores, weights, is_own) >= drivers.MIN_EXPLAINED:
                expected[column] = best, side
    found = drivers.leading_sources(scores, weights, sources, np.zeros((30, 2)))
    assert {column: (sources[use, column], side) for column, use, side in found} == expected != {}
