"""These need the extra. The one that downloads a model also needs its name in the environment."""

import json
import os
import shutil
from pydoc_data.topics import topics

import numpy as np
import polars as pl
import pytest

import semwarehouse as sw
from semwarehouse_ingestion.analyses.senses import transformer as pretrained
from tests.corpora import QUICK, make_corpus

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

REAL_MODEL = os.environ.get("SEMWAREHOUSE_TEST_ENCODER")
QUIET = {"jobs": 1, "quiet": True}
LETTERS = "abcdefghijklmnopqrstuvwxyz."


def untrained(folder, added=()):
    """A tiny model that spells every word out."""
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *LETTERS, *(f"##{c}" for c in LETTERS)]
    tokenizer = transformers.BertTokenizer(vocab={piece: n for n, piece in enumerate(pieces)})
    tokenizer.add_tokens(list(added))
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(tokenizer), intermediate_size=16, **sizes)
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def states(encoder, text):
    with torch.inference_mode():
        return encoder.model(**encoder.tokenizer(text, return_tensors="pt")).last_hidden_state[0]


def test_a_use_is_the_mean_of_its_own_pieces_whatever_its_batch(tmp_path):
    encoder = pretrained.load(untrained(tmp_path))
    vectors = encoder.encode([("far far away ", "b", ""), ("a ", "cd", " e")], lambda _: None)
    assert np.allclose(vectors[1], states(encoder, "a cd e")[2:4].mean(dim=0), atol=1e-5)


def test_a_model_that_knows_the_marks_gets_them(tmp_path):
    encoder = pretrained.load(untrained(tmp_path, pretrained.MARKS))
    (vector,) = encoder.encode([("a ", "cd", " e")], lambda _: None)
    assert np.allclose(vector, states(encoder, "a <t> cd </t> e").mean(dim=0), atol=1e-5)


def test_a_models_own_code_is_not_run(tmp_path):
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(sw.SemwarehouseError, match="never runs"):
        pretrained.load(str(tmp_path))
    assert not (tmp_path / "ran").exists()


def test_stored_vectors_serve_again_and_a_lost_model_blocks_nothing(folder, tmp_path, capsys):
    model = untrained(tmp_path / "model")
    with sw.open(folder) as warehouse:
        with pytest.raises(sw.SemwarehouseError, match="Cannot load the encoder"):
            warehouse.senses("bank", encoder=tmp_path, **QUIET)
        before = warehouse.senses("bank", encoder=model, name={1: "first"}, **QUIET)
        assert before["occurrences"].sum() == 400
        vectors = {f: f.stat().st_mtime_ns for f in folder.glob("senses/*/encoded.npy")}

        shutil.move(model, tmp_path / "away")
        warehouse.add(make_corpus([2006], seed=1), **QUIET)
        assert "left out for now" in capsys.readouterr().err

        shutil.move(tmp_path / "away", model)
        after = warehouse.senses("bank", encoder=model, **QUIET)
        assert after["occurrences"].sum() == 480
        assert after.select("label", "name").equals(before.select("label", "name"))
        assert {file: file.stat().st_mtime_ns for file in vectors} == vectors


@pytest.mark.skipif(not REAL_MODEL, reason="SEMWAREHOUSE_TEST_ENCODER names no model")
def test_a_real_model_tells_two_banks_apart(tmp_path):
    rng = np.random.default_rng(0)
    people = ["She", "He", "The old man", "My sister", "A stranger"]
    river = ["fished from the muddy bank of the river", "sat on the grassy bank by the stream"]
    money = ["asked the bank for a loan", "opened a savings account at the bank"]
    # Vectors are standardized on the corpus's other words, so those must be English too.
    prose = " ".join(topics[name] for name in sorted(topics)).split()
    years = np.arange(2001, 2006).repeat(40)
    texts = [
        f"{' '.join(prose[150 * n : 150 * (n + 1)])}. The house stood by the road. "
        f"{rng.choice(people)} {rng.choice(money if rng.random() < (year - 2001) / 4 else river)}."
        for n, year in enumerate(years)
    ]
    corpus = pl.DataFrame({"year": years, "text": texts})
    # Its few sentences would otherwise count once each.
    options = {"seeds": 0, "repeats": "all", "min_count": 1, "rank_words": 3}
    with sw.build(corpus, tmp_path / "banks", **QUICK | options) as warehouse:
        senses = warehouse.senses(["bank", "house"], encoder=REAL_MODEL, **QUIET)
        ranked = warehouse.sql("from sense_rankings where encoder = ? order by rank", [REAL_MODEL])
    assert ranked["word"].to_list() == ["bank", "house"]
    assert ranked["q_value"][0] < 0.05 < ranked["q_value"][1]
    is_money = pl.col("example").str.contains("loan|savings")
    assert set(senses.filter(is_money, word="bank")["verdict"]) == {"gained"}
    assert set(senses.filter(~is_money, word="bank")["verdict"]) == {"lost"}
