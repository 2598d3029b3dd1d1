"""What is told from a whole corpus: its language and its formula debris."""

import polars as pl
import pytest

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.text.forms import FORMS, formula_debris, tally_forms
from semwarehouse_ingestion.text.hints import seeming_language
from semwarehouse_ingestion.text.scanning import scan

SETTINGS = TextSettings(rules=2)


def tally(*texts):
    return tally_forms(scan(pl.Series(texts), SETTINGS)).sort("count", descending=True)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The harbour was opened to the barges, and a ferry left it at noon.", None),
        ("harbour barges ferry timber grain", None),
        ("w1 w2 ba be bo ka ke ko la le lo ma me mo ta te to", None),
        ("L'état protège l'école, et l'homme qu'il emploie parle avec nous du soir.", "fr"),
        ("L'aigua d'aquesta illa s'acaba sense cap estiu.", "ca"),
        ("Die Bürger hören die Männer und den Herrn.", "de"),
        ("Bu ışık ırmak boyunca bir kapı gösterir.", "tr"),
        ("قَرَأَ الوَلَدُ الكِتَابَ فِي المَدْرَسَةِ", "ar"),
        ("ὁ ἀγαθὸς ἀνὴρ μένει", "grc"),
        ("政府今年在城市里建设了很多学校", "zh"),
        ("政府は今年新しい学校と病院を建設しました", "ja"),
    ],
)
def test_the_language_that_a_text_seems_to_need(text, language):
    assert seeming_language(tally(text)) == language


def test_debris_is_told_by_the_company_that_a_word_keeps(tmp_path):
    formula = "where nd = argmin qp + 1 is small"
    prose = "where the small qp of ai in the eu is written in c++ for us"
    # An operator in the next document is no neighbour.
    tallied = tally(*[formula] * 5, *[prose, "= 1"] * 12)
    tallied.write_ipc(tmp_path / FORMS)
    words = tallied["word"]
    assert set(words.filter(formula_debris([tmp_path], words, SETTINGS))) == {"nd", "qp", "argmin"}


def test_a_short_word_of_lower_case_prose_is_no_debris(tmp_path):
    tally(*["so rl = nd"] * 5, *["deep rl agents of nd , so"] * 15).write_ipc(tmp_path / FORMS)
    assert formula_debris([tmp_path], pl.Series(["rl", "nd"]), SETTINGS).to_list() == [False, True]


def test_an_acronym_is_no_debris_for_a_few_uses_in_formulas(tmp_path):
    tallied = tally(*["so RL = nd"] * 5, *["an RL of nd"] * 15)
    tallied.write_ipc(tmp_path / FORMS)
    words = pl.Series(["rl", "nd"])
    assert formula_debris([tmp_path], words, SETTINGS).to_list() == [False, True]
    tallied.drop("in_capitals").write_ipc(tmp_path / FORMS)
    assert formula_debris([tmp_path], words, SETTINGS).to_list() == [True, True]
