"""A pass over the text gives the same in any number of parts."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from semwarehouse_ingestion.engine.scans import Part, Scan
from semwarehouse_ingestion.records import TokenStream


def tokens_by_cell(part, stream, cell):
    for number, rows in part.by_cell(stream, cell):
        yield number, (number, np.array([stream.select(rows).tokens]))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.integers(1, 50), st.integers(0, 4)), min_size=1), st.integers(1, 9))
def test_parts_are_even_and_add_up_to_the_whole(tmp_path_factory, documents, count):
    lengths, cell = np.array(documents).T
    stream = TokenStream(None, lengths.cumsum() - lengths, lengths.cumsum())
    parts = [Part(number, count) for number in range(count)]
    rows = [part.documents(stream, cell) for part in parts]
    assert sorted(np.concatenate(rows)) == list(range(len(cell)))
    assert max(lengths[own].sum() for own in rows) <= lengths.sum() / count + lengths.max()

    whole = Scan(tokens_by_cell, (stream, cell))
    folders = tuple(tmp_path_factory.mktemp("part") for _ in parts)
    for part, folder in zip(parts, folders, strict=True):
        whole.store(part, folder)
    expected = [[0] * number + [lengths[cell == number].sum()] for number in np.unique(cell)]
    for scan in (whole, Scan(tokens_by_cell, (), count, folders)):
        assert [total.tolist() for total in scan.totals()] == expected
