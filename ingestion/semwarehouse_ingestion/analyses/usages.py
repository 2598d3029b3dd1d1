"""A few real uses of each described word in each slice."""

from semwarehouse_ingestion.analyses.plan import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.sample import texts_of
from semwarehouse_ingestion.concordance import scan_first_uses
from semwarehouse_ingestion.pipeline.runner import Runner
from semwarehouse_ingestion.stages.usages import FIND_USAGES

# Fewer examples a slice where there are many slices, to keep the warehouse small.
MOST_EXAMPLES = 3
EXAMPLES_A_WORD = 30


def plan(runner: Runner, model: Model) -> Rounds:
    texts, slices = texts_of(model.layout), model.layout.slices
    repeats = runner.root / model.table("repeats_folders")["folder"].item()
    per_slice = min(max(EXAMPLES_A_WORD // len(slices), 1), MOST_EXAMPLES)
    words = model.vocabulary.words("is_described")
    yield [
        runner.task(
            FIND_USAGES,
            identity=(texts, slices, repeats, model.vocabulary.described_digest()),
            texts=texts,
            slices=slices,
            per_slice=per_slice,
            scan=model.scan(scan_first_uses, texts.corpus, slices, words, per_slice, repeats),
        )
    ]


ANALYSIS = Analysis(("usages",), plan, needs=("primary", "vocabulary", "repeats_folders"))
