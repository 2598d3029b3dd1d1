"""New, rising, falling and vanished words."""

from semwarehouse_ingestion.analyses.plan import Analysis, Model, Rounds
from semwarehouse_ingestion.pipeline.runner import Runner
from semwarehouse_ingestion.stages.frequencies import (
    FEWEST_DOCUMENTS,
    MEASURE_FREQUENCIES,
    scan_frequencies,
)
from semwarehouse_ingestion.stages.rate_sample import COUNTS_A_TASK, RateSample


def plan(runner: Runner, model: Model) -> Rounds:
    slices = model.layout.slices
    words = int((model.layout.corpus.words()["count"] >= FEWEST_DOCUMENTS).sum())
    block = RateSample.of(model.sample, slices).items_at_once(COUNTS_A_TASK // 2)
    yield [
        runner.task(
            MEASURE_FREQUENCIES,
            model=model.name,
            sample=model.sample,
            slices=slices,
            first=first,
            scan=model.scan(
                scan_frequencies, model.sample, slices, first, min(first + block, words)
            ),
        )
        for first in range(0, words, block)
    ]


ANALYSIS = Analysis(("frequency_tests",), plan, needs=("corpus", "sample"))
