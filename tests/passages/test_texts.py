"""Reading stored text, and its tokens' places, from token files of any release."""

import numpy as np
import polars as pl
import pytest

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.corpus.corpus import TOKENS, Corpus
from semwarehouse_ingestion.corpus.texts import Texts, locate
from semwarehouse_ingestion.text.tokens import locate_tokens


@pytest.mark.parametrize("shards", [[0], [1], [0, 1]])
def test_token_files_with_and_without_spans_give_the_same_places(tmp_path, shards):
    settings, text = TextSettings(), pl.Series("text", ["(Déjà) vu, 3 times", "...", "and again"])
    folders = [tmp_path / "older", tmp_path / "newer"]
    stored = [[text], [text, locate_tokens(text, settings).packed()]]
    for folder, columns in zip(folders, stored, strict=True):
        folder.mkdir()
        pl.DataFrame(columns).write_parquet(folder / TOKENS, row_group_size=1)
    wanted = pl.DataFrame({"shard": np.repeat(shards, 2), "shard_row": [2, 0] * len(shards)})
    (batch,) = Texts(Corpus(tmp_path), folders, settings).of(wanted, "spans")
    whole, spans = " ".join(batch["text"]), locate(batch, settings)
    spelt = [whole[start:end] for start, end in spans.edges.reshape(-1, 2)]
    assert spelt == ["and", "again", "Déjà", "vu", "times"] * len(shards)
