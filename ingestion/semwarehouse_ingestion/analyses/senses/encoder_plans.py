"""Plans the vectors in which senses are found: an encoder for each block of words."""

from collections.abc import Generator

import polars as pl

from semwarehouse_ingestion.analyses.senses import transformer as pretrained
from semwarehouse_ingestion.analyses.senses.encoders import MAKE_SENSE_SPACE, CorpusEncoder, Encoder
from semwarehouse_ingestion.analyses.senses.fitting import Inputs
from semwarehouse_ingestion.analyses.senses.pretrained import ENCODE_USES, PretrainedEncoder
from semwarehouse_ingestion.analyses.senses.state import EncoderState
from semwarehouse_ingestion.corpus.corpus import Selection, content_digest
from semwarehouse_ingestion.engine.results import key_of
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Task

# Each block of the corpus's own vectors reads the whole corpus twice.
WORDS_PER_BLOCK = 75
# An interrupted encoder loses its work on one block in one slice.
ENCODED_WORDS_PER_BLOCK = 10
ENCODED_USES, MIN_USES_PER_SLICE = 400, 5
# One use of so many words, from among the most frequent, gives the mean and spread of all vectors.
BACKGROUND_WORDS, BACKGROUND_AMONG = 200, 3000
ENCODER_MEMORY = 3 * 2**30


def corpus_space(runner: Runner, inputs: Inputs, state: EncoderState) -> Task:
    state.space = state.space or key_of(inputs.corpus.folder, inputs.base)
    return _space(runner, inputs, state.space)


def _space(runner: Runner, inputs: Inputs, key: str) -> Task:
    corpus = inputs.corpus.folder
    return runner.task(MAKE_SENSE_SPACE, identity=key, corpus=corpus, base=inputs.base)


def corpus_encoders(
    runner: Runner, inputs: Inputs, state: EncoderState, words: list[str]
) -> Generator[list[Task], None, list[Encoder]]:
    state.cover(words, WORDS_PER_BLOCK)
    latest = corpus_space(runner, inputs, state)
    spaces = [_space(runner, inputs, b.space) if b.space else latest for b in state.blocks]
    yield [latest, *spaces]
    return [CorpusEncoder(space.folder) for space in spaces]


def pretrained_encoders(
    runner: Runner, inputs: Inputs, state: EncoderState, words: list[str]
) -> list[Encoder]:
    """Runs its tasks itself, so that the user sees how many uses are left."""
    corpus = inputs.corpus
    state.cover(words, ENCODED_WORDS_PER_BLOCK)
    state.uses_a_slice = state.uses_a_slice or max(
        ENCODED_USES // len(inputs.slices), MIN_USES_PER_SLICE
    )
    shared = {"source": state.source, "sample": inputs.sample, "texts": inputs.texts}

    def encode(selection: Selection, content: str, words: list[str], count: int) -> Task:
        return runner.task(
            ENCODE_USES,
            work=len(words) * count,
            memory=ENCODER_MEMORY,
            identity=(state.source, content, words, count),
            selection=selection,
            words=words,
            count=count,
            **shared,
        )

    frequent = corpus.words()["word"].head(BACKGROUND_AMONG)
    assorted = frequent.gather_every(-(-len(frequent) // BACKGROUND_WORDS)).to_list()
    state.space = state.space or key_of(state.source, corpus.folder)
    space = runner.task(
        ENCODE_USES, work=len(assorted), memory=ENCODER_MEMORY, identity=state.space,
        selection=Selection(), words=assorted, count=1, **shared,
    )  # fmt: skip
    slices = [Selection(slice=slice_) for slice_ in inputs.slices]
    contents = [
        content_digest(
            corpus.documents(s, "document").select(hash=pl.col("hash") ^ pl.col("document"))
        )
        for s in slices
    ]
    blocks = [
        [
            encode(*part, block.words, state.uses_a_slice)
            for part in zip(slices, contents, strict=True)
        ]
        for block in state.blocks
    ]
    tasks = [space, *(task for block in blocks for task in block)]
    if runner.unfinished(tasks):
        # It fails here if it is going to, and is downloaded once and not by every worker.
        pretrained.load(state.source)
        runner.run("Encoding", tasks, "uses")
    return [PretrainedEncoder(space.folder, [task.folder for task in block]) for block in blocks]
