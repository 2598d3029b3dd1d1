"""One table of typed words, which Python, SQL and JavaScript must fold alike."""

import json
import shutil
import subprocess
from pathlib import Path

import duckdb
import polars as pl
import pytest

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.text.forms import FORMS, other_forms, tally_forms
from semwarehouse_ingestion.text.lookup import lookup_rules
from semwarehouse_ingestion.text.phrases import scan_with_phrases
from semwarehouse_ingestion.text.tokens import fold_all, prepare_texts

ROOT = Path(__file__).parents[2]


def now(language=None, **more):
    return TextSettings(rules=2, language=language, **more)


# For each model, what is typed and its token. The model's corpus is these words themselves.
TABLE = [
    (TextSettings(rules=1), {
        " Deep ": "deep", "Classiﬁer": "classifier", "E-mail": "e_mail", "don’t": "don't",
        "ΟΔΟΣ": "οδος", "İzmir": "izmir", "Cafe\u0301": "café", "µm": "μm", "a\xa0 b": "a_b",
    }),
    (TextSettings("whitespace"), {"Plane_nn": "Plane_nn", " x-ray  Tube": "x-ray_Tube"}),
    (now(phrases=("k_means", "u.s._army")), {
        "I": "i", "U.S.": "u.s.", "u.s": "u.s.", "US": "us", "R&D": "r&d", "9/11": "9/11",
        "TNFα": "tnfα", "E‐mail": "e-mail", "K-means": "k_means", "U.S. Army": "u.s._army",
        "Waſſer": "wasser", "Buͤrger": "bürger", "ＤＥＥＰ!": "deep", "donʼt": "don't", "CO₂": "co2",
        "state-of-the-art": "state_of_the_art", "dogs’": "dogs", "C++": "c++",
    }),
    (now(lemmatize=True, spellings=(("vnto", "unto"),), phrases=("wild_horse",)), {
        "Ran": "run", "run": "run", "Vnto": "unto", "wild horses": "wild_horse", "AI": "ai",
    }),
    (now("fr", phrases=("chef_d_état",)), {
        "L’État": "état", "Aujourd'hui": "aujourd'hui", "chef d'État": "chef_d_état",
        "d-day": "d-day",
    }),
    (now("ca"), {"coŀlecció": "col·lecció", "l'aigua": "aigua"}),
    (now("tr"), {"IŞIK": "ışık", "İstanbul'da": "istanbul"}),
    (now("ar"), {"الكِتَـــاب": "الكتاب", "قَرَأَ": "قرأ", "ﻻ": "لا"}),
    (now("fa"), {"كتاب": "کتاب"}),
    (now("he"), {"סֵפֶר": "ספר", "צה״ל": 'צה"ל'}),
    (now("grc"), {"Ἀγαθὸς": "ἀγαθός", "ἀλλ᾽": "ἀλλ", "ἀλλʼ": "ἀλλ"}),
    (now("ru"), {"Лѣсъ": "лес", "Ёлка": "елка"}),
    (now("zh", phrases=("人工智能",)), {"学校": "学校", "人工智能": "人工智能"}),
    (now("th"), {"น้ำ": "น้ำ"}),
]  # fmt: skip
EXPECTED = [list(cases.values()) for _, cases in TABLE]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    """What each model would store."""
    folder, rows = tmp_path_factory.mktemp("forms"), []
    for settings, cases in TABLE:
        found = scan_with_phrases(prepare_texts(pl.Series(list(cases)), settings), settings)
        tally_forms(found).write_ipc(folder / FORMS)
        forms = other_forms([folder], settings).to_dicts()
        rows.append({**lookup_rules(settings), "forms": forms, "typed": list(cases)})
    return rows


def test_python():
    assert [fold_all(list(cases), settings) for settings, cases in TABLE] == EXPECTED


def test_a_lemma_of_the_corpus_is_not_lemmatized_again(tmp_path):
    settings = now(lemmatize=True)
    tally_forms(scan_with_phrases(pl.Series(["meetings"]), settings)).write_ipc(tmp_path / FORMS)
    typed = ["Meeting", "meetings", "ran"]
    assert fold_all(typed, settings, [tmp_path]) == ["meeting", "meeting", "run"]


def test_sql(models):
    with duckdb.connect() as connection:
        connection.execute("create schema staging")
        for macro in ("fold_letters", "fold_term"):
            connection.execute((ROOT / f"sql/vocabulary/stg_{macro}.sql").read_text("utf-8"))
        for model, expected in zip(models, EXPECTED, strict=True):
            folded = connection.execute(
                "select staging.fold_term(typed, $keeps_case, $letters, $folded_letters::varchar[],"
                " $ignored, $joints) from unnest($typed) as asked (typed)",
                {name: value for name, value in model.items() if name != "forms"},
            ).fetchall()
            words = {row["form"]: row["word"] for row in model["forms"]}
            assert [words.get(form, form) for (form,) in folded] == expected


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_javascript(models):
    script = (ROOT / "semwarehouse/explorer/assets/fold.js").read_text("utf-8")
    script += f"const models = {json.dumps(models)};"
    script += "console.log(JSON.stringify(models.map((m) => m.typed.map((t) => foldTerm(t, m)))));"
    run = subprocess.run(["node"], input=script.encode(), capture_output=True, check=True)
    assert json.loads(run.stdout) == EXPECTED
