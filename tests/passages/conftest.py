import polars as pl
import pytest

import semwarehouse as sw
from benchmarks.untrained import untrained
from semwarehouse_ingestion.analyses.analysis import analyse
from semwarehouse_ingestion.analyses.design import plan as sample
from semwarehouse_ingestion.analyses.repeats import plan as repeats
from tests.corpora import QUICK
from tests.passages.messy import NUMBERED, ODD, frame, make_messy


@pytest.fixture(scope="module")
def analysed(tmp_path_factory):
    """Gives the model of a corpus with its sample, and trains nothing."""
    folder = tmp_path_factory.mktemp("untrained")

    def run(corpus, **options):
        with untrained(corpus, folder, **options) as (runner, model):
            analyse(runner, model, [repeats.ANALYSIS, sample.ANALYSIS])
        return model

    return run


@pytest.fixture(scope="session")
def messy():
    return make_messy()


@pytest.fixture(scope="session")
def odd(messy, tmp_path_factory):
    """The messy corpus, built with awkward texts, one id for all, and a column called left."""
    corpus = pl.concat([frame([*ODD, *NUMBERED]), messy]).with_columns(
        left=pl.lit("@home"), id=pl.lit("same")
    )
    options = {**QUICK, "seeds": 0, "epochs": 1, "rank_words": 20, "phrases": ["neural network"]}
    with sw.build(corpus, tmp_path_factory.mktemp("odd"), **options) as warehouse:
        yield warehouse
