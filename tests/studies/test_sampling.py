"""Which uses are kept, on random streams of ids."""

import numpy as np
import pytest

from semwarehouse_ingestion.analyses.uses import sampling
from semwarehouse_ingestion.stats.sums import Text


@pytest.mark.parametrize("seed", range(3))
def test_small_slices_are_whole_and_large_ones_their_first_documents(seed):
    rng = np.random.default_rng(seed)
    ends = rng.integers(0, 30, 6000).cumsum()
    spans = np.c_[np.r_[0, ends[:-1]], ends]
    ids = rng.choice(5, ends[-1], p=[0.7, 0.2, 0.09, 0.008, 0.002]).astype(np.int32)
    is_repeat = rng.random(len(ids)) < 0.1
    text = Text(ids, np.packbits(is_repeat, bitorder="little"))
    slices = rng.choice(3, len(spans), p=[0.005, 0.3, 0.695])
    drawn = sampling.draw_uses(text, spans, slices, np.arange(5), np.arange(1, 6, dtype=np.int16))

    places = spans[drawn.document, 0] + drawn.offset
    assert (ids[places] == drawn.slot).all()
    assert not is_repeat[places].any()
    assert len(set(places)) == len(places)
    near = places[:, None] + sampling.OFFSETS
    is_inside = (near >= spans[drawn.document, :1]) & (near < spans[drawn.document, 1:])
    near = near.clip(0, len(ids) - 1)
    is_counted = is_inside & ~is_repeat[near] & (ids[near] != drawn.slot[:, None])
    assert (drawn.neighbors == is_counted * (ids[near] + 1)).all()
    counts = np.zeros((5, len(spans)), int)
    np.add.at(counts, (ids, np.repeat(range(len(spans)), np.diff(spans).ravel())), ~is_repeat)
    assert (drawn.occurrences == counts[drawn.slot, drawn.document]).all()
    for word in range(5):
        having = np.flatnonzero(counts[word])
        kept = np.unique(drawn.document[drawn.slot == word])
        assert min(len(having), 1995) <= len(kept) <= sampling.DOCUMENTS_PER_WORD
        for number in range(3):
            all_, first = (each[slices[each] == number] for each in (having, kept))
            assert first.tolist() == all_[: len(first) if number else None].tolist()
            shares = drawn.share[(drawn.slot == word) & (slices[drawn.document] == number)]
            assert shares == pytest.approx(len(first) / max(len(all_), 1))
