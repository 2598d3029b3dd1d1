import math
from collections import Counter

import pytest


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
