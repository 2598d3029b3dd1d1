import numpy as np
import polars as pl
import pytest

from benchmarks.untrained import untrained
from semwarehouse_ingestion.analyses.analysis import analyse
from semwarehouse_ingestion.analyses.drift.judging import is_spelling
from semwarehouse_ingestion.analyses.names import plan as names
from semwarehouse_ingestion.analyses.vocabulary import plan as vocabulary

ENGLISH = """Yesterday we flew from Sierra Leone to a meeting of NATO about the weather, and
I'm sure that it helped. 2 Further Thoughts On Rain And Snow The results in Table 3
are for the city of Lima, as the table says. ALL OF THIS IS SHOUTED VERY LOUDLY HERE.
She said: "Perhaps it is the New York air" and then a new day began in york street,
not far from old York and its walls."""
GERMAN = """Gestern fuhr der Zug mit dem alten Wagen nach Berlin, und die Leute sahen
aus dem Fenster. Dort traf die Frau dann Peter, der im Garten ein Haus baute."""
HYPHENS = """We were glad to thank Ban Ki-moon for all that he said to al-Assad about the talks.
Long-term plans for a new unit were well-known to Lima - and to us."""
RUSSIAN = "Вчера мы долго ехали в Москву, где нас уже давно ждал Иван со своей старой собакой."


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (ENGLISH, {"phrases": ["new york"]}, "leone lima nato new_york sierra"),
        (HYPHENS, {}, "al assad ban ki lima moon"),
        (GERMAN, {}, "berlin peter"),
        (RUSSIAN, {}, "иван москву"),
        (RUSSIAN + " Потом мы спали.", {"tokenizer": "whitespace"}, "Иван Москву,"),
        (ENGLISH.upper(), {}, ""),
        ("ذهب أحمد إلى القاهرة في الصباح", {}, ""),
    ],
    ids=["english", "hyphens", "german", "russian", "as written", "capitals", "arabic"],
)
def test_names_have_capitals_in_running_text(tmp_path, text, options, expected):
    model, _ = analysed([text, text], tmp_path, **options)
    assert model.table("names")["word"].equals(model.vocabulary.table()["word"])
    assert sorted(model.table("names").filter("is_name")["word"]) == expected.split()


def test_only_a_common_words_capitals_are_marked(tmp_path):
    cased = "so Mr. Black saw a black cat in Lima, where we met Justice Black at last. " * 20
    model, found = analysed([cased + "Yes", "No " + cased, cased.lower(), cased.upper()], tmp_path)
    corpus = model.layout.corpus
    words = corpus.words()["word"]
    assert [set(words.filter(kind)) for kind in found.words()] == [
        {"justice", "lima", "mr"},
        {"black"},
    ]
    places = np.flatnonzero(np.unpackbits(found.bits(), bitorder="little"))
    assert len(places) == 80
    assert set(corpus.words()["word"].gather(corpus.ids[places - 1])) == {"mr", "justice"}


@pytest.mark.parametrize(
    ("shift", "expected"),
    [([0.4, 0], False), ([0.1, 0], True), ([0, 0.3], True), ([0, 2], False)],
    ids=["diluted", "gone", "gone, beside a slight other shift", "hidden by a name's own shift"],
)
def test_setting_names_aside_makes_no_change_that_all_uses_lack(shift, expected):
    def measures(shift, uses):
        directions = np.array([[shift]], float)
        squares = np.square(directions).sum(axis=2)
        lengths = {"squared_length": squares, "noise": 0 * squares}
        return lengths | {"directions": directions, "amounts": np.array([[uses]], float)}

    assert is_spelling(measures([1, 0], 40), measures(shift, 100)).item() == expected


def analysed(texts, folder, **options):
    corpus = pl.DataFrame({"year": range(2001, 2001 + len(texts)), "text": texts})
    with untrained(corpus, folder, **options) as (runner, model):
        analyse(runner, model, [vocabulary.ANALYSIS, names.ANALYSIS])
    return model, names.name_uses(runner, model)
