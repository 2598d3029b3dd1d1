"""What is said of a sense, given its chart."""

from types import SimpleNamespace

import polars as pl
import pytest

from semwarehouse.panels.drift.panel import details
from semwarehouse.panels.senses import panel
from semwarehouse.panels.story import Stories
from semwarehouse.senses.examining import Examined

WORD = {"model": "main", "encoder": "corpus", "word": "w"}


def story_of(shares, noise=0.03, p_value=1e-4, shape="rose"):
    """The first of two senses has these shares, from 2001 on, and the test saw this shape."""
    years = range(2001, 2001 + len(shares))
    change = shares[-1] - shares[0]
    tested = WORD | {"p_value": p_value, "has_direction": True, "shape": shape, "share": 0.5}
    unused = {"occurrences": 9, "parts": [0], "space_folder": "", "fitted_folder": ""}
    unused |= {"themes": [["a"]], "in_family": True}
    senses = [
        tested | unused | {"sense": 1, "label": "new", "change": change},
        tested | unused | {"sense": 2, "label": "old", "change": -change},
    ]
    charted = [
        WORD
        | {"sense": sense, "slice": str(year), "share": own * 1.0, "noise": noise, "occurrences": 9}
        | {"share_low": max(own - 2 * noise, 0.0), "share_high": min(own + 2 * noise, 1.0)}
        for year, share in zip(years, shares, strict=True)
        for sense, own in ((1, share), (2, 1 - share))
    ]
    period = {"model": "main", "first_month": 0, "end_month": 0, "words": 0}
    slices = [period | {"slice": str(year), "time": year + 0.5} for year in years]
    rows = {"senses": senses, "sense_shares": charted, "slices": slices}
    database = Examined({name: [pl.DataFrame(table)] for name, table in rows.items()})
    stories = Stories(database, "main", ["w"], is_batch=True)
    vars(stories)["has_text"] = True
    return stories["w"]


def test_an_episode_is_not_told_by_its_two_ends():
    story = story_of([0, 0, 0.05, 0.95, 1, 0.9, 0.2, 0.18])
    assert [row["verdict"] for row in panel.senses(story)] == ["rose and fell", "fell and rose"]
    assert panel.headline(story) == (
        "“w” had a sense (new) that rose from 0% to 100% of its uses, and fell again to 18%: "
        "an episode from 2004 to 2006."
    )
    assert panel.sense_change(story)["timing"] == "from 2004 to 2006 only"
    assert "0% at its lowest" in list(panel.sentences(story))[1]


@pytest.mark.parametrize(
    ("shares", "noise"),
    [
        ([0, 0.1, 0.9, 0.7, 0.7], 0.03),
        ([0, 0.1, 0.6, 0.2, 0.2], 0.15),
        ([0.1, 0, 0, 0, 0, 0, 0.5, 0.5, 1, 0.5, 0.5, 0.5, 0.4], 0.03),
    ],
    ids=["small", "noisy", "a spike on a step"],
)
def test_a_lesser_peak_leaves_a_gain_a_gain(shares, noise):
    gained = panel.senses(story_of(shares, noise))[0]
    assert gained["verdict"] == "gained"
    assert "The change came some time from 200" in panel.trend_sentence(gained)


@pytest.mark.parametrize(("p_value", "told"), [(0.5, "whether its share"), (1e-4, "which way")])
def test_what_is_unclear_is_said(p_value, told):
    assert told in next(panel.sentences(story_of([0.5, 0.52, 0.51], p_value=p_value)))


@pytest.mark.parametrize(
    ("last", "step_time", "is_slight", "has_step"),
    [(1, 2002.5, False, False), (0.2, 2003.5, True, True)],
)
def test_the_details_do_not_contradict_the_senses(last, step_time, is_slight, has_step):
    facts = {"rank": 1, "ranked": 9, "q_value": 0.01, "size": "slight", "driver": None}
    facts |= {"is_detected": True, "is_step_detected": True, "step_time": step_time}
    facts |= {"step_from": "then", "step_slice": "now"}
    story = story_of([0, 0, last, last])
    told = " ".join(details(SimpleNamespace(facts=facts, once=story.once)))
    assert ("slight" in told, "largest step" in told) == (is_slight, has_step)
