"""Which words are published, ranked and described."""

import numpy as np

from semwarehouse_ingestion.analyses.forms import merged_tallies
from semwarehouse_ingestion.analyses.plan import Analysis, Model, Rounds
from semwarehouse_ingestion.pipeline.runner import Runner
from semwarehouse_ingestion.slicing import slice_numbers
from semwarehouse_ingestion.stages.vocabulary import CHOOSE_WORDS
from semwarehouse_ingestion.store.corpus import Selection

# A word has a vector for each slice and seed; where those are many, fewer words are published.
PUBLISHED_WORDS = 10_000
MANY_VECTORS_A_WORD = 200


def plan(runner: Runner, model: Model) -> Rounds:
    settings, slices = model.record.settings, len(model.embeddings.slices)
    if layout := model.corpus_layout:
        # Counted on the first batch, so that `add` unpublishes no word.
        first_built = slice_numbers(layout.corpus.documents(Selection(batch=0)), layout.slices)
        slices = len(np.unique(first_built))
    vectors_a_word = slices * len(settings.seeds)
    tallies = yield from merged_tallies(runner, layout.token_folders if layout else [])
    yield [
        runner.task(
            CHOOSE_WORDS,
            model=model.name,
            corpus=model.embeddings.words,
            published=PUBLISHED_WORDS // (2 if vectors_a_word > MANY_VECTORS_A_WORD else 1),
            ranked=settings.rank_words,
            targets=model.tracked.targets,
            tracked=model.tracked.words,
            tallies=tallies,
            settings=settings.text,
        )
    ]


ANALYSIS = Analysis(("vocabulary",), plan)
