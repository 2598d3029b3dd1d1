"""Plans what is computed from a model's vectors and tokens, and names the tables that it fills."""

from dataclasses import dataclass

import numpy as np

from semwarehouse_ingestion.concordance import Concordance
from semwarehouse_ingestion.pipeline.embedding import Embeddings
from semwarehouse_ingestion.pipeline.layout import Layout
from semwarehouse_ingestion.pipeline.runner import Runner
from semwarehouse_ingestion.pipeline.tracking import Tracked
from semwarehouse_ingestion.slicing import slice_numbers
from semwarehouse_ingestion.stages.counts import COUNT_WORDS
from semwarehouse_ingestion.stages.documents import DESCRIBE_DOCUMENTS
from semwarehouse_ingestion.stages.groups import EXPORT_GROUP
from semwarehouse_ingestion.stages.neighbors import FIND_NEIGHBORS
from semwarehouse_ingestion.stages.trajectories import PROJECT_TRIPLES
from semwarehouse_ingestion.stages.usages import FIND_USAGES
from semwarehouse_ingestion.stages.vocabulary import CHOOSE_WORDS
from semwarehouse_ingestion.store.corpus import Selection
from semwarehouse_ingestion.store.results import key_of
from semwarehouse_ingestion.store.vocabulary import Vocabulary
from semwarehouse_ingestion.tasks import Task

# A word has a vector for each slice and seed; where those are many, fewer words are published.
PUBLISHED_WORDS = 10_000
MANY_VECTORS_A_WORD = 200


@dataclass(frozen=True)
class Model:
    """A trained model, with all that an analysis may need of it."""

    layout: Layout
    embeddings: Embeddings
    tracked: Tracked
    vocabulary: Vocabulary


def choose_vocabulary(runner: Runner, layout: Layout, tracked: Tracked) -> Vocabulary:
    # Counted on the first batch, so that `add` unpublishes no word.
    first_built = slice_numbers(layout.corpus.documents(Selection(batch=0)), layout.slices)
    vectors_a_word = len(np.unique(first_built)) * len(layout.settings.seeds)
    task = runner.task(
        CHOOSE_WORDS,
        model=layout.model,
        corpus=layout.corpus.folder,
        published=PUBLISHED_WORDS // (2 if vectors_a_word > MANY_VECTORS_A_WORD else 1),
        ranked=layout.settings.rank_words,
        targets=tracked.targets,
        tracked=tracked.words,
    )
    runner.run("Choosing words", [task])
    return Vocabulary(task.folder)


def analysis_tasks(runner: Runner, model: Model) -> list[Task]:
    """Each writes TABLE.parquet or TABLE.PART.parquet for the staging tables that it fills."""
    layout, embeddings, name = model.layout, model.embeddings, model.layout.model
    is_joint = layout.settings.train.trainer == "bernoulli"
    described = content_of(model.vocabulary)
    return [
        runner.task(
            COUNT_WORDS,
            model=name,
            corpus=layout.corpus.folder,
            slices=layout.slices,
            groups=layout.groups,
        ),
        runner.task(
            PROJECT_TRIPLES,
            model=name,
            aligned=embeddings.aligned,
            triples=model.tracked.triples,
            members=model.tracked.members,
        ),
        *(
            runner.task(
                EXPORT_GROUP,
                model=name,
                split=split,
                group=group,
                trained=trained,
                bases=embeddings.bases,
                method=None if is_joint else layout.settings.alignment,
                words=model.tracked.words,
            )
            for (split, group), trained in embeddings.groups.items()
        ),
        *(
            runner.task(
                FIND_NEIGHBORS,
                identity=(aligned, described),
                model=name,
                label=label,
                aligned=aligned,
                vocabulary=model.vocabulary.folder,
            )
            for label, aligned in embeddings.aligned.items()
        ),
    ]


def corpus_tasks(runner: Runner, model: Model) -> list[Task]:
    """For the views that have no model column."""
    layout = model.layout
    corpus, tokenizer = layout.corpus.folder, layout.settings.text.tokenizer
    concordance = Concordance(corpus, layout.token_folders, layout.slices, tokenizer)
    return [
        runner.task(
            FIND_USAGES,
            identity=(concordance, content_of(model.vocabulary)),
            concordance=concordance,
            vocabulary=model.vocabulary.folder,
        ),
        runner.task(
            DESCRIBE_DOCUMENTS, corpus=corpus, slices=layout.slices, columns=layout.columns
        ),
    ]


def content_of(vocabulary: Vocabulary) -> str:
    """What neighbours and usages depend on. Tracking a frequent word leaves it as it is."""
    return key_of(vocabulary.table().filter("is_described").select("word", "is_neighbor").rows())
