"""The current rules: examples of each kind, and what must hold for any text."""

import random
from collections import Counter

import numpy as np
import polars as pl
import pytest

from semwarehouse.building.text_settings import text_settings
from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.series import flatten
from semwarehouse_ingestion.text.spans import Spans
from semwarehouse_ingestion.text.tokens import fold_all, locate_tokens, prepare_texts, tokenize

FRAGMENTS = [
    *"abxyAI    \n\t--''’..,=&/_29²İΣσλéﬁſŀ·¬⸗<>\u0301\u0364\xad\xa0\x00\u200c😀ʼضَיָъё",
    *(" the ", " T HE ", "ab-\n", " ab cd ", " Ab-cd ", "www.a.b", "U.S.", " l'", " co-", " ran "),
    *(" <p>", "</p> ", "&amp;", "&lt;", "学校", "人工智能", "โรงเรียน", " vnto ", " networks "),
    " 3-D ",
]
SETTINGS = [
    TextSettings(phrases=("ab_cd",), rules=1),
    TextSettings("whitespace", ("ab_cd",), 2),
    TextSettings(rules=2),
    TextSettings(
        phrases=("ab_cd", "run_unto"), rules=2, lemmatize=True, spellings=(("vnto", "unto"),)
    ),
    TextSettings(phrases=("人工智能",), rules=2, language="zh"),
    TextSettings(rules=3),
    *(TextSettings(rules=2, language=code) for code in ("fr", "ca", "tr", "ru", "ar", "grc")),
]


def tokens(text, **options):
    settings = text_settings(options)
    return " ".join(tokenize(prepare_texts(pl.Series([text]), settings), settings)[0])


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("The ﬁrst infor-\nmation, T HE model", None, "the first information the model"),
        ("so\nf(xi) = exp(wt) + bk\nholds at www.example.org", None, "so holds at"),
        ("where x, ỹ, θ̂ and 𝑛 give λmax, 12.5% in 3 μm", None, "where and give in μm"),
        ("AI in the EU and US; a cat y w domu", None, "ai in the eu and us a cat y w domu"),
        ("I take y as a sum", "en", "i take as a sum"),
        ("ŋ ɔ x", "ee", "ŋ ɔ x"),
        ("state-of-the-art vis-à-vis", None, "state of the art vis à vis"),
        ("X-ray co-operation COVID-19 NF-κB", None, "x-ray co-operation covid-19 nf-κb"),
        ("U.K. Ph.D. U.S.A AT&T C++ J.Müller", None, "u.k. ph.d. u.s.a. at&t c++ müller"),
        ("24/7 on 9/11/2001, CO₂ model² Windows™", None, "24/7 on co2 model windows"),
        ("don’t don´t 'quote' ΟΔΟΣ Москва в हिन्दी", None, "don't don't quote οδος москва в हिन्दी"),
        ("<b>Bo</b>ld<td>one<td>two <style>p {color: red}</style>", None, "bold one two"),
        ("&lt;p&gt;feed&lt;/p&gt; black&nothing", None, "feed black nothing"),
        ("cut <em>short&nbsp here", None, "cut short here"),
        ("if a <b and c> i", None, "if a and i"),
        ("<p>cost < price, <i>and</i> so<!-- note --></p>", None, "cost price and so"),
        ("Regie¬ rung Nord⸗Amerika Ver=\nſuch", "de", "regierung nord amerika versuch"),
        ("Ð¼Ð¸Ñ€ itâ€™s", None, "мир it's"),
        ("РјРёСЂ Рё С‚СЂСѓРґ", None, "мир и труд"),
        ("chef-d’œuvre d'aujourd'hui, quelqu'un", "fr-CA", "chef d œuvre d aujourd'hui quelqu'un"),
        ("İstanbul'da ILIK", "tr", "istanbul ılık"),
        ("Въ лѣсу́ ёлка", "ru", "в лесу елка"),
        ("צה״ל צה\"ל", "he", 'צה"ל צה"ל'),
        ("น้ำ e-mail学校", "th", "น้ำ e-mail 学校"),
        ("3-D-printed 2-d/3-D (5-HT2A)", None, "3-d printed 2-d 3-d 5-ht2a"),
        ("10-year 20-jährig", None, "year jährig"),
        (r"""b"It's caf\xc3\xa9\nnow" """.strip(), None, "it's café now"),
        (r"caf\xe9\tdon\'t \\nsay \ud83d\ude00 na\303\257ve", None, "café don't say naïve"),
        ("caf<U+00E9>_x000D_it<e2><80><99>s caf=C3=A9 caf%C3%A9", None, "café it's café café"),
        (r"a \theta and \tool\nThen", None, "a theta and tool then"),
        (r"in C:\new\table", None, "in new table"),
        ("[the minutes](/docs/final.pdf), ![chart](a.png) [one](two)", None, "the minutes one two"),
        ("infor-\n\n12\n\fTHE BULLETIN\n\nmation here", None, "information here"),
        ("infor-\n1. A note on sources\n12\nmation", None, "information a note on sources"),
        (r"one \nsecond \nand so", None, "one second and so"),
        (r"u'caf\xe9 caf\351 caf%u00E9'", None, "café café café"),
        ("ok <ed><a0><bd><ed><b8><80> <f0><U+009F><U+0098><U+0080>", None, "ok"),
        ("don<U+0092>t it<92>s caf<e9>", None, "don't it's café"),
        ("the%20caf%C3%A9", None, "the café"),
        (r"see http:\/\/example.org\/abc in %APPDATA%\temp", None, "see in appdata temp"),
        ("[url=/final.pdf]the minutes[/url] [img]a.png[/img]", None, "the minutes"),
        ('[minutes]\n\n[minutes]: /files/final.pdf "Title"', None, "minutes"),
        ("infor-\fmation light-[Pg 3]house", None, "information lighthouse"),
        ("and super-\n25\nand so", None, "and super and so"),
        ("we call it \\name, \x1b[32mgreen\x1b[0m", None, "we call it name green"),
        ("tim-\n- 4 -\nber", None, "timber"),
        ("pro-\nEuropean Union\nparties", None, "pro-european union parties"),
        ("we (Voice Overlap) go [Laughter] (inaudible) on [inaudible 0:12]", None, "we go on"),
        ("Ja. (Lebhafter Beifall bei der SPD – Zuruf [CDU]: Nein!) So", "de", "ja so"),
        ("Yes. (Pause) [Lunch Recess] [MUSIC PLAYING] No", None, "yes no"),
        ("arts (music) and joy (laughter and play)", None, "arts music and joy laughter and play"),
        ("So. (Laughter is good.) (See below.)", None, "so laughter is good see below"),
        ("", None, ""),
    ],
)  # fmt: skip
def test_tokens(text, language, expected):
    assert tokens(text, **({"language": language} if language else {})) == expected


def test_rules_2_stay_as_stored_models_have_them():
    settings, text = TextSettings(rules=2), pl.Series([r"5-HT\nnow (Laughter) [a](/b/cd)"])
    found = tokenize(prepare_texts(text, settings), settings)[0]
    assert found.to_list() == ["ht", "nnow", "laughter", "a", "cd"]


def test_escapes_and_notes_are_counted():
    notices = Counter()
    texts = pl.Series([r"a\nb", "b'a'", "[Applause]", r"$\nu$ (music)"])
    prepare_texts(texts, TextSettings(rules=3), notices)
    assert list(notices.values()) == [2, 1]


def test_whitespace_tokenizer_takes_text_as_it_is():
    text = "Plane_nn a , x-ray\t42\nhttp://a.b <p>"
    assert tokens(text, tokenizer="whitespace").split() == text.split()


def test_phrases_join_across_hyphens_but_not_sentences():
    phrases = "neural network, deep neural network, k means, vitamin D, means test"
    text = "Neural-network, deep neural network. Neural. Network k-means test, k means; vitamin D"
    assert tokens(text, phrases=phrases) == (
        "neural_network deep_neural_network neural network k_means test k_means vitamin_d"
    )


def test_spellings_come_before_lemmas_and_phrases(tmp_path):
    (tmp_path / "old.csv").write_text("variant,standard\nHorsses,horfes\nhorfes,horses\n")
    options = {"spellings": tmp_path / "old.csv", "lemmatize": True, "phrases": "wild horses"}
    assert tokens("AI ran us wild Horsses", **options) == "ai run us wild_horse"


def test_only_garbled_texts_are_mended_and_counted():
    texts, notices = ["AÑO “São” CAFÉ… n×···×m", "cafÃ©"], Counter()
    prepared = prepare_texts(pl.Series(texts), TextSettings(rules=2), notices)
    assert (prepared.to_list(), list(notices.values())) == ([texts[0], "café"], [1])


@pytest.fixture(scope="module")
def texts():
    draw = random.Random(0)
    return pl.Series("".join(draw.choices(FRAGMENTS, k=draw.randrange(40))) for _ in range(600))


@pytest.mark.parametrize("settings", SETTINGS)
def test_spans_spell_the_tokens_one_for_one(texts, settings):
    prepared = prepare_texts(texts, settings)
    found, spans = tokenize(prepared, settings), locate_tokens(prepared, settings)
    assert np.diff(spans.firsts).tolist() == found.list.len().to_list()
    stored = " ".join(prepared)
    spelt = [stored[start:end] for start, end in spans.edges.reshape(-1, 2)]
    # Rules 1 chose between the sigmas by what stood outside the word.
    folded = pl.Series(fold_all(spelt, settings)).str.replace_all("ς", "σ")
    assert folded.to_list() == flatten(found).str.replace_all("ς", "σ").to_list()
    assert (np.diff(spans.edges) >= 0).all()


@pytest.mark.parametrize("settings", SETTINGS)
def test_stored_spans_are_those_of_tokenizing_again(texts, settings):
    # Gaps and words on both sides of what one byte holds.
    long = [f"{'.' * size} {'w' * size} end" for size in (253, 254, 255, 256, 509, 510, 70_000)]
    prepared = prepare_texts(pl.concat([texts, pl.Series([*long, "", "..."])]), settings)
    packed = locate_tokens(prepared, settings).packed()
    for rows in (np.random.default_rng(0).permutation(len(prepared)), [-1, -2], [-3]):
        unpacked = Spans.unpack(packed[rows], prepared[rows])
        assert all(map(np.array_equal, unpacked, locate_tokens(prepared[rows], settings)))


@pytest.mark.parametrize("settings", SETTINGS[1:5])
def test_stored_text_survives_a_second_cleaning(texts, settings):
    prepared = prepare_texts(texts, settings)
    assert prepare_texts(prepared, settings).to_list() == prepared.to_list()


def test_any_text_has_the_same_tokens_whatever_stands_beside_it():
    draw = random.Random(0)
    codes = [*range(0x20, 0x7F), *draw.sample(range(0xD800), 300), 0x1D465, 0x20BB7, 0xFDFA]
    texts = ["".join(map(chr, draw.choices(codes, k=60))) for _ in range(200)]
    settings = TextSettings(rules=2)
    prepared = prepare_texts(pl.Series(texts), settings)
    together = tokenize(prepared, settings).to_list()
    assert all(token and token.split() == [token] for each in together for token in each)
    assert tokenize(prepared[:3], settings).to_list() == together[:3]


def test_any_mix_of_escapes_gives_valid_text():
    draw = random.Random(0)
    pieces = [*"\\\\\\'\"nx \n[]()", "b'", r"\xc3", r"\xa9", r"\ud83d", r"\u{ffffff}", r"\377", "é"]
    pieces += ["<U+D800>", "<e2>", "=C3", "%A9", "_x0000_", "Applause", "a-\n", "12\n", "\f"]
    texts = pl.Series("".join(draw.choices(pieces, k=draw.randrange(12))) for _ in range(2000))
    prepared = prepare_texts(texts, TextSettings(rules=3))
    assert not prepared.str.contains(r"[\x00\n\f]|  ").any()
