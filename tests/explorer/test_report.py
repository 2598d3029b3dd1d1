"""A report is passed on, so it gives away little text, no address and nothing of another corpus."""

import base64
import gzip
import json
import re

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semwarehouse as sw
from semwarehouse.explorer.pages import axis
from semwarehouse.report.gate import Gate
from tests.command import run
from tests.corpora import COORDINATES, QUICK, make_corpus

CONTACT = "Write to ada.l@example.org or ring +44 20 7946 0958 about the bank secretword."


def unpacked(file):
    text = file.read_text(encoding="utf-8")
    data = json.loads(re.search(r'id="data">(.*?)</script>', text, re.DOTALL)[1])
    for name, pack in data["packs"].items():
        chunks = (gzip.decompress(base64.b64decode(chunk)) for chunk in pack["chunks"])
        data["packs"][name] = [page for chunk in chunks for page in json.loads(chunk)]
    return data


def strings(part):
    if isinstance(part, str):
        yield part
    elif isinstance(part, dict | list):
        for each in [*part, *part.values()] if isinstance(part, dict) else part:
            yield from strings(each)


@pytest.fixture(scope="module")
def corpora():
    secret = make_corpus((2001, 2003), 40).select(
        "year",
        id="secretid" + pl.col("id") + "@mail.example.org",
        secretcolumn=pl.when("accepted").then(pl.lit("a@b.org")).otherwise(pl.lit("555-201-7788")),
        text=pl.col("text").str.replace("bank", CONTACT),
    )
    return {"main": secret, "public": make_corpus((2002, 2004), 60, seed=1).drop("accepted")}


@pytest.fixture(scope="module")
def reports(corpora, tmp_path_factory):
    home = tmp_path_factory.mktemp("reports")
    options = QUICK | {"seeds": 0, "epochs": 2, "rank_words": 100}
    tracked = [*COORDINATES, ("secretword", "river", "money"), ("bank", "river|secretword", "loan")]
    secret = {"split": "secretcolumn", "coordinates": tracked}
    sw.build(corpora["main"], home / "out", **secret, **options).close()
    sw.build(corpora["public"], home / "out", model="public", split="venue", **options).close()
    for model in corpora:
        run("report", home / "out", "--out", home / f"{model}.html", "--model", model)
    return {model: unpacked(home / f"{model}.html") for model in corpora}


def test_it_has_nothing_of_another_corpus(reports):
    own, other = (set(strings(reports[model])) for model in ("public", "main"))
    for secret in ("secretid", "secretcolumn", "secretword"):
        assert any(secret in text for text in other) or secret == "secretid"
        assert [text for text in own if secret in text] == []
    assert not {"main", "2001", "2003"} & own
    assert [page["target"] for page in reports["public"]["packs"]["axis"]] == ["bank", "shore"]


@pytest.mark.parametrize("model", ["main", "public"])
def test_it_quotes_a_twentieth_at_most_and_says_where_it_stopped(reports, corpora, model):
    def runs(text):
        words = re.findall(r"[a-z]+", text.lower())
        return [tuple(words[at : at + 6]) for at in range(len(words) - 5)]

    in_report = {run for text in set(strings(reports[model])) for run in runs(text)}
    fixed = set(runs(CONTACT))
    quoted = total = 0
    for text in corpora[model]["text"]:
        found = (at for at, run in enumerate(runs(text)) if run in in_report and run not in fixed)
        quoted += len({at + step for at in found for step in range(6)})
        total += len(runs(text)) + 5
    assert 0.02 < quoted / total <= 0.05
    pages = reports[model]["packs"]["word"]
    assert "is_abridged" not in pages[0] and pages[-1]["is_abridged"]
    assert len({row["group"] for row in pages[0]["sections"]["groups"]["examples"]}) > 1


def test_it_masks_addresses_and_numbers_wherever_they_are(reports):
    everything = "\n".join(strings(reports["main"]))
    assert re.findall(r"\S*(?:\S@|7946|0958|7788)\S*", everything) == []
    assert re.search(r"ring \[telephone-\d+\]", everything)
    names = [group["group"] for group in reports["main"]["site"]["groups"]]
    assert [re.sub(r"\d+", "", name) for name in names] == ["[telephone-]", "[e-mail-]"]


@pytest.mark.parametrize(
    "private",
    [
        "j.o'neil+x@mail.example.co.uk",
        "{ada,bob}@example.org",
        "ada @ example . org",
        "zoë@exämple.de",
        "ada.lovelace@a-long-domain-na…",
        "+1 (555) 201-7788",
        "(555) 201-7788",
        "555.201.7788",
        "201-7788",
        "020 7946 0958",
        "07700900123",
        "01 23 45 67 89",
        "030/1234567",
        "+49-30-1234567",
        "+1 555‑201‑7788",
        "5552017788",
    ],
)
def test_a_form_of_address_is_masked(private):
    for before, after in (("at ", ", or"), ("(", ")."), ("电话：", "。"), ("in 1999, ", "")):
        masked = Gate(0).masked(before + private + after)
        assert re.fullmatch(r"(at |\(?|电话：|in 1999, )\[[a-z-]+1\](, or|\)\.|。|)", masked)


@pytest.mark.parametrize(
    "text",
    [
        "1790-1849, 1990 1991 1992, 2020-03 to 2020-05",
        "on 2001-03-04 14:05 or 4.3.2001, id 2001-1190",
        "$1,234,567,890 or 250 000 000 or 3.14159265358",
        "arXiv 1703.08052, P@10 and recall@k, @ada",
        "Tested slope: +0.000047 a year (−0.0000123 to +0.00011). 12 periods",
    ],
)
def test_other_figures_are_left_alone(text):
    assert Gate(0).masked(text) == text


def test_a_number_that_a_quotation_cuts_is_dropped():
    passed = Gate(1000).passed({"snippet": "946 0958 for the bank, or ring +44 20"})
    assert passed == {"snippet": "for the bank, or ring"}


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab 一,", max_size=30), max_size=30), st.integers(0, 2000))
def test_no_order_of_quotations_passes_the_limit(snippets, tokens):
    gate = Gate(tokens)
    passed = {gate.passed({"rows": [{"snippet": s}]})["rows"][0]["snippet"] for s in snippets}
    assert sum(len(re.findall("[ab]+|一", text or "")) for text in passed) <= tokens / 20


@pytest.mark.rebuilds
def test_of_many_triples_it_has_the_first_and_says_of_how_many(warehouse, tmp_path, monkeypatch):
    monkeypatch.setattr(axis, "LISTED_AXES", 1)
    packs = unpacked(warehouse.report(tmp_path / "report.html"))["packs"]
    assert [page["target"] for page in packs["axis"]] == ["bank"]
    listed = packs["axes"][0]["tracked"]
    assert (len(listed["rows"]), listed["total"]) == (1, 2)
