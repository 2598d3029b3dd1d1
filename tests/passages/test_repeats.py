import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semwarehouse_ingestion.analyses.repeats import families
from semwarehouse_ingestion.stats import units
from tests.passages.messy import LICENCE, frame, prose


def tokens_of(model):
    """Each token, with its document and whether it is marked as a repeat."""
    documents = model.sample.documents(pl.col("id").cast(int), "length").sort("start")
    ids = np.asarray(model.layout.corpus.stream(documents).ids)
    marked = np.unpackbits(model.sample.repeats(), bitorder="little")[: len(ids)]
    rows = np.repeat(np.arange(len(documents)), documents["length"])
    words = model.layout.corpus.words()["word"].gather(ids)
    return documents[rows].with_columns(word=words, is_marked=marked == 1)


def test_shared_text_counts_once_and_set_phrases_stay(analysed, messy):
    tokens = tokens_of(analysed(messy))
    counted = dict(tokens.filter(~pl.col("is_marked"))["word"].value_counts().rows())
    # Of 56 to 112 copies. A few escape where both texts have an edit by the edge.
    for word in [*LICENCE.split(), "reserved", "archive", "overleaf", "phone"]:
        assert counted.get(word, 0) <= 8, word
    assert counted["purpose"] == counted["quoth"] == counted["phone"] == 1
    assert counted["climate"] >= 38
    plain = tokens.filter(pl.col("id").is_between(152, 199), pl.col("id") % 5 == 2)
    assert len(plain) > 1000 and not plain["is_marked"].any()


def test_near_copies_are_one_unit_unless_every_copy_counts(analysed, messy):
    def unit_by_id(model):
        return model.sample.documents(pl.col("id").cast(int)).sort("id")["unit"].to_numpy()

    unit = unit_by_id(analysed(messy))
    assert len(set(unit)) == 200
    assert (unit[:40] == unit[200:240]).all() and (unit[:40] == unit[240:]).all()
    every = analysed(messy, repeats="all", cluster="none")
    assert len(set(unit_by_id(every))) == len(messy) and not every.sample.repeats().any()


def test_neither_blocks_nor_the_order_of_rows_change_the_result(analysed, messy, monkeypatch):
    def result(corpus):
        model = analysed(corpus)
        tokens = tokens_of(model).sort("id", maintain_order=True).select("unit", "is_marked")
        return tokens.rows(), model.table("repeated_passages").rows()

    whole = result(messy)
    monkeypatch.setattr("semwarehouse_ingestion.analyses.repeats.stages.BLOCK_TOKENS", 2**13)
    monkeypatch.setattr("semwarehouse_ingestion.analyses.repeats.seeds.SIGNPOST_BITS", 3)
    assert result(messy.reverse()) == whole


def test_the_copy_that_counts_favours_no_year(analysed):
    rng = np.random.default_rng(1)
    stories = [prose(rng, 40) for _ in range(200)]
    tokens = tokens_of(analysed(frame([story for story in stories for _ in range(4)])))
    counted = tokens.filter(~pl.col("is_marked")).group_by("month").len()["len"] / 40
    assert counted.sum() == 200 and len(counted) == 4 and counted.is_between(32, 68).all()


def test_a_long_licence_does_not_make_short_texts_one_unit(analysed):
    rng = np.random.default_rng(2)
    licence = prose(rng, 150)
    model = analysed(frame([f"{prose(rng, 12)} {licence}" for _ in range(60)]))
    assert model.sample.documents()["unit"].n_unique() == 60
    assert "--repeats all" in model.table("corpus_warnings")["message"].item()


def test_the_view_lists_passages_and_usages_show_each_once(odd):
    listed = odd.sql("from repeated_passages").to_dicts()
    [stamp] = [row for row in listed if row["passage"] == "all rights reserved"]
    assert (stamp["tokens"], stamp["first_slice"], stamp["last_slice"]) == (3, "2001", "2004")
    assert 50 <= stamp["documents"] <= 56
    licence = listed[0]
    assert "whatever purpose" in licence["passage"] and licence["documents"] >= 70
    stored = odd.sql("from usages where word = 'purpose'")
    assert len(stored) == 1 and stored.equals(odd.usages("purpose"))
    assert stored["snippet"][0][stored["match_start"][0] :].startswith(stored["match"][0])
    assert len(odd.concordance("purpose")) > 80


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 39), st.integers(1, 11)), max_size=6))
def test_bits_are_set_just_where_matches_are(spans):
    spans = [(0, start, min(start + length, 40)) for start, length in spans]
    matches = pl.DataFrame(spans, dict.fromkeys(["document", "start", "end"], int), orient="row")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(families, "TOKENS_PER_BATCH", 16)
        bits = np.frombuffer(b"".join(families.repeat_bits(matches, np.array([0, 40]))), np.uint8)
    marked = np.flatnonzero(np.unpackbits(bits, bitorder="little"))
    assert set(marked) == {place for _, start, end in spans for place in range(start, end)}


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("authors", ["Ada; Bo", "Cy;Bo", "Di", None, " ; "], ["Bo", "Bo", "Di", None, None]),
        ("authors", ["A Lee, B Wu and D Ray", "D Ray & Ed", None], ["D Ray", "D Ray", None]),
        ("author", ["Lee, Ada", "Ray, Ada"], ["Lee, Ada", "Ray, Ada"]),
        ("country", ["Trinidad and Tobago", "Chad"], ["Trinidad and Tobago", "Chad"]),
        ("book", [7, None], ["7", None]),
    ],
)
def test_a_cell_names_one_cluster(name, cells, expected):
    assert units.clusters_of(pl.Series(name, cells)).to_list() == expected


def test_clusters_keep_their_documents_and_adopt_unnamed_copies(analysed):
    rng = np.random.default_rng(3)
    story, other, lone = (prose(rng, 50) for _ in range(3))
    corpus = frame([story, story, other, lone], paper=["post", "times", "post", None])
    unit = analysed(corpus, cluster="paper").sample.documents("id").sort("id")["unit"]
    assert unit[0] == unit[2] and unit.n_unique() == 3


def test_strata_cross_the_controls_band_measures_and_pool_the_rarest():
    def sizes(*controls):
        strata, pooled = units.strata_of([pl.Series(each) for each in controls], len(controls[0]))
        return np.bincount(strata).tolist(), pooled

    assert sizes(["a", "a", "a", "b", None], [1, 1, 2, 1, 1]) == ([2, 1, 1, 1], 0)
    assert sizes(np.linspace(0, 1, 100) ** 3) == ([20] * 5, 0)
    assert sizes([f"v{n}" for n in range(300)]) == ([1] * 255 + [45], 45)
