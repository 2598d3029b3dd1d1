import math
from collections import Counter

import numpy as np
import polars as pl
import pytest

import semwarehouse as sw
from semwarehouse_ingestion.analyses.collocates.pairs import CANDIDATES, PairCounter
from semwarehouse_ingestion.corpus.corpus import WORDS, Corpus
from semwarehouse_ingestion.engine.scans import WHOLE
from semwarehouse_ingestion.records import TokenStream
from tests.frequencies.planted import CHEAP


def test_collocates_are_counted_and_scored_by_log_dice(words, texts):
    documents = [text.split() for text in texts.filter(year=2003)["text"]]
    counts, near = Counter(word for tokens in documents for word in tokens), Counter()
    for tokens in documents:
        for at in (at for at, word in enumerate(tokens) if word == "bank"):
            near.update(word for word in tokens[max(at - 3, 0) : at + 4] if word != "bank")
    dice = {word: 2 * near[word] / (counts["bank"] + counts[word]) for word in near if word != "of"}
    listed = words.sql("from collocates where word = 'bank' and slice = '2003' order by rank")
    assert listed["count"].to_list() == [near[word] for word in listed["collocate"]]
    best = sorted(dice.values(), reverse=True)[:10]
    assert listed["log_dice"].to_list() == pytest.approx([14 + math.log2(d) for d in best])


def test_a_word_gains_and_loses_collocates(words):
    changes = words.sql("from collocate_changes where word = 'bank' and rank = 1")
    assert changes.select("direction", "collocate").rows() == [
        ("gained", "money"),
        ("lost", "river"),
    ]
    assert changes["last_share"].to_list() == pytest.approx([0.9, 0.1], abs=0.1)


def test_a_word_that_becomes_common_does_not_gain_its_old_collocate(words):
    assert words.sql("from frequency_trends where word = 'boom'")["verdict"].item() == "rising"
    assert words.sql("from collocate_changes where word = 'boom' and collocate = 'town'").is_empty()


def test_each_group_has_its_own_collocates(words):
    sides = words.sql("from staging.split_collocates where word = 'proof' and rank = 1")
    assert sorted(sides["collocate"]) == ["sound", "vague"]
    assert sides["group"].n_unique() == 2


@pytest.mark.parametrize("seed", range(3))
def test_candidates_and_their_shares_are_those_of_plain_counting(seed, tmp_path):
    rng, chosen, vocabulary = np.random.default_rng(seed), [0, 7, 49], 50
    ends = rng.integers(0, 25, 300).cumsum()
    ids = (vocabulary * rng.random(ends[-1]) ** 2).astype(np.int32)
    words = {"word": [f"w{n:02}" for n in range(vocabulary)], "count": range(vocabulary, 0, -1)}
    pl.DataFrame(words).write_parquet(tmp_path / WORDS)
    counter = PairCounter(Corpus(tmp_path), chosen, stop_ids=[1])
    stream, is_repeat = TokenStream(ids, np.r_[0, ends[:-1]], ends), rng.random(len(ids)) < 0.1
    cells, weights = rng.integers(2, size=(len(ends), 2)) + np.array([0, 2]), rng.random(len(ends))

    near, shares = Counter(), np.zeros((4, vocabulary, vocabulary))
    for document, (start, end) in enumerate(zip(stream.starts, ends, strict=True)):
        uses = Counter(ids[start:end][~is_repeat[start:end]])
        for at in range(start, end):
            window = ids[max(at - 3, start) : min(at + 4, end)]
            near.update((ids[at], other) for other in window if other not in (1, ids[at]))
            if not is_repeat[at]:
                weight = weights[document] / math.sqrt(uses[ids[at]])
                shares[cells[document][:, None], ids[at], np.unique(window)] += weight

    candidates = pl.DataFrame(counter.count(stream).strongest(CANDIDATES, 3))
    word, collocate = np.array(chosen)[candidates["place"]], candidates["collocate"].to_numpy()
    assert candidates["count"].to_list() == [near[p] for p in zip(word, collocate, strict=True)]
    assert candidates["rank"].max() == CANDIDATES
    repeats = np.packbits(is_repeat, bitorder="little")
    records = counter.shares(WHOLE, candidates, stream, repeats, cells, weights)
    hits, all_uses = (table for _, (_, table) in records)
    assert hits == pytest.approx(shares[:, word, collocate], rel=1e-4)
    assert all_uses == pytest.approx(shares[:, chosen, chosen], rel=1e-4)


@pytest.mark.rebuilds
def test_tracking_unranked_words_leaves_the_other_words_results_standing(texts, tmp_path):
    with sw.build(texts["year", "text"], tmp_path / "out", rank_words=20, **CHEAP) as warehouse:
        before = set((tmp_path / "out" / "cache" / "collocates").iterdir())
        assert warehouse.sql("from collocates where word = 'boom'").is_empty()
        warehouse.track("boom", "river", "money", jobs=1, quiet=True)
        assert before < set((tmp_path / "out" / "cache" / "collocates").iterdir())
        assert "town" in warehouse.sql("from collocates where word = 'boom'")["collocate"]
