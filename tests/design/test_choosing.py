from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.untrained import untrained
from semwarehouse import SemwarehouseError
from semwarehouse_ingestion.analyses.analysis import analyse
from semwarehouse_ingestion.analyses.design import plan as design
from semwarehouse_ingestion.analyses.repeats import plan as repeats
from semwarehouse_ingestion.config import EvidenceSettings
from semwarehouse_ingestion.stats.units import is_nested
from semwarehouse_ingestion.store.migrations import upgraded
from tests.corpora import WORDS

DOCUMENTS, WRITERS = 400, 40


@pytest.fixture(scope="module")
def designed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("designs")

    def run(corpus, **options):
        with untrained(corpus, folder, **options) as (runner, model):
            analyse(runner, model, [repeats.ANALYSIS, design.ANALYSIS])
        return model

    return run


def write(rng, *factors, length=60):
    """A text for each row. Each value of each factor has words that it favours."""
    tastes = np.mean([rng.dirichlet(np.full(WORDS.size, 0.2), f.max() + 1)[f] for f in factors], 0)
    return [" ".join(rng.choice(WORDS.ravel(), length, p=taste)) for taste in tastes]


def make(kind):
    """Each writer has a topic of their own. No word changes."""
    rng = np.random.default_rng(0)
    writer = rng.integers(WRITERS if kind == "authors" else 4, size=DOCUMENTS)
    step = rng.integers(6, size=DOCUMENTS)
    if kind == "authors":
        step = (rng.integers(6, size=WRITERS)[writer] + rng.integers(-1, 2, DOCUMENTS)).clip(0, 5)
    if kind == "mixture":
        step = rng.binomial(5, np.where(writer < 2, 0.3, 0.7))
    texts = write(rng, writer)
    harmless = {
        "label": rng.integers(3, size=DOCUMENTS),
        "code": rng.integers(100, size=DOCUMENTS),
        "score": rng.random(DOCUMENTS) + step,
        "fashion": rng.binomial(2, 0.1 + 0.15 * step),
        "title": [text[:30] for text in texts],
        "session": step + 50,
        "era": np.where(step < 3, "early", "late"),
        "constant": "same",
    }
    # This goes with the writer, and says nothing that the writer does not.
    side = {"side": (writer < 2) ^ (rng.random(DOCUMENTS) < 0.2)}
    return pl.DataFrame(
        {"year": 2001 + step, "text": texts, "the writer": writer} | harmless | side
    )


def notes(model, table="adjustments"):
    return model.table(table).filter(pl.col("kind") != "slices").drop("model").rows()


def subjects(model):
    return {subject for _, subject, _ in notes(model)}


@pytest.mark.parametrize(("kind", "flag"), [("authors", "cluster"), ("mixture", "control")])
def test_only_the_harmful_column_is_allowed_for_unless_overruled(designed, kind, flag):
    corpus = make(kind)
    chosen, given = designed(corpus), designed(corpus, **{flag: "the writer"})
    assert [note[:2] for note in notes(chosen)] == [(flag, "the_writer")]
    assert chosen.sample.documents().equals(given.sample.documents())
    assert not notes(given) + notes(given, "corpus_warnings") + notes(chosen, "corpus_warnings")

    overruled = designed(corpus, cluster="none", control="none")
    assert overruled.sample.documents().n_unique("unit") == DOCUMENTS
    assert overruled.sample.documents()["stratum"].max() == 0
    [(_, _, message)] = notes(overruled, "corpus_warnings")
    assert message.endswith(f"--{flag} the_writer")


def test_writers_whose_dates_are_independent_cost_nothing(designed):
    model = designed(make("steady"))
    assert not notes(model) + notes(model, "corpus_warnings")


def test_crossed_columns_are_both_kept_and_nested_ones_are_not(designed):
    rng = np.random.default_rng(0)
    speaker, case, year = (rng.integers(n, size=900) for n in (30, 60, 5))
    columns = {"speaker": speaker, "case": case, "again": case + 7, "part": case * 5 + year}
    corpus = pl.DataFrame({"year": 2001 + year, "text": write(rng, speaker, case)} | columns)
    model = designed(corpus)
    assert [len(set(column)) for column in model.sample.units().T] == [30, 60]
    assert len(set(model.sample.cells())) == corpus.n_unique(["speaker", "case"])
    assert designed(corpus, cluster=["case", "speaker", "part"]).sample.units().shape[1] == 2


def test_hidden_writers_are_found_whatever_the_order_of_the_rows(designed):
    corpus = make("authors")
    hidden = corpus.select("year", "text").with_row_index("id")
    model = designed(hidden)
    assert subjects(model) == {"alike texts"}
    unit = model.sample.documents(pl.col("id").cast(int)).sort("id")["unit"].to_numpy()
    writer = corpus["the writer"].to_numpy()
    assert (unit[:, None] == unit)[writer[:, None] == writer].mean() > 0.8
    assert (designed(hidden.reverse()).sample.units() == model.sample.units()).all()


def test_the_lines_of_a_work_are_joined_and_unrelated_lines_are_not(designed, tmp_path):
    rng = np.random.default_rng(0)
    work = np.arange(100).repeat(20)
    lines = np.array(write(rng, work, length=12))

    def in_year_files(name, lines):
        (tmp_path / name).mkdir()
        for year, part in enumerate(np.split(lines, 5), 2001):
            (tmp_path / name / f"{year}.txt").write_text("\n".join(part))
        return designed(tmp_path / name, lines=True)

    model = in_year_files("in order", lines)
    assert "order of documents" in subjects(model)
    unit = model.sample.documents("file", "row").sort("file", "row")["unit"].to_numpy()
    assert (unit[:, None] == unit)[work[:, None] == work].mean() > 0.8
    assert len(set(unit)) >= 20
    assert not subjects(in_year_files("dealt", lines[rng.permutation(len(lines))]))


@pytest.mark.parametrize("order", [["section"], ["year", "section"]])
def test_a_table_that_is_sorted_by_section_has_no_runs(designed, order):
    rng = np.random.default_rng(0)
    section, year = rng.integers(8, size=1000), 2001 + rng.integers(5, size=1000)
    corpus = pl.DataFrame({"section": section, "year": year, "text": write(rng, section)})
    assert not subjects(designed(corpus.sort(order, maintain_order=True).drop("section")))


@pytest.mark.parametrize("kind", ["authors", "mixture"])
def test_a_chosen_column_does_not_hide_its_own_groups(designed, kind):
    sample = designed(make(kind), split="the writer").sample
    of_split = replace(sample, split="the_writer").documents()
    assert not of_split.equals(sample.documents())
    assert of_split["stratum"].max() == 0
    assert not is_nested(sample.units_of("the_writer"), of_split["unit"].to_numpy())


@settings(derandomize=True, deadline=None, max_examples=8)
@given(st.sampled_from([2, 9, 150]), st.sampled_from([1, 3, 40]), st.integers(0, 9))
def test_any_small_or_repetitive_corpus_gets_a_design(designed, documents, words, seed):
    rng = np.random.default_rng(seed)
    texts = [" ".join(rng.choice(WORDS.ravel()[:words], 1 + 3 * seed)) for _ in range(documents)]
    row = np.arange(documents)
    odd = {"blank": None, "flag": row % 2 == 0, "names": "a; b", "code": row % 25, "x": row / 7}
    model = designed(pl.DataFrame({"year": 2001 + row % 2, "id": row, "text": texts} | odd))
    assert model.sample.units().shape == (documents, 1)
    assert not model.sample.design().controls


def test_a_stored_model_keeps_its_flags_and_gets_auto_for_the_rest():
    def evidence(stored):
        record = {"settings": {"evidence": stored}, "batches": []}
        upgraded({"format_version": 2, "models": {"main": record}})
        return EvidenceSettings(**record["settings"]["evidence"])

    assert evidence({"cluster": "none", "controls": []}) == EvidenceSettings(["none"], [], False)
    assert evidence({"cluster": None, "controls": ["a"]}) == EvidenceSettings(
        [], ["a"], True, False
    )


def test_a_column_called_none_goes_in_quotes(designed):
    corpus = make("steady").rename({"code": "none"})
    assert designed(corpus, cluster='"none"').sample.design().clusters == ["none"]
    with pytest.raises(SemwarehouseError, match="none goes with no other"):
        designed(corpus, cluster=["none", "label"])


def test_flags_that_cannot_work_are_explained(designed):
    corpus = make("steady").with_columns(side=pl.when("side").then(pl.lit("a")))
    options = {"control": ["session", "label"], "cluster": "side", "split": "label"}
    messages = "\n".join(row[2] for row in notes(designed(corpus, **options), "corpus_warnings"))
    assert "label, session is wholly confounded with time" in messages
    assert "wholly confounded with label" in messages
    assert f"{corpus['side'].null_count()} of 400 documents have no side" in messages
    assert "--cluster side leaves" in messages
