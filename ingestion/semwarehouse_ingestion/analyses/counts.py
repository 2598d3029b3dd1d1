"""How often each word occurs in each slice, and the top words of each group."""

from semwarehouse_ingestion.analyses.plan import Analysis, Model, Rounds
from semwarehouse_ingestion.pipeline.runner import Runner
from semwarehouse_ingestion.stages.counts import COUNT_WORDS, scan_counts


def plan(runner: Runner, model: Model) -> Rounds:
    layout = model.layout
    yield [
        runner.task(
            COUNT_WORDS,
            model=model.name,
            corpus=layout.corpus,
            slices=layout.slices,
            groups=layout.groups,
            language=layout.settings.text.language,
            scan=model.scan(scan_counts, layout.corpus, layout.slices, layout.groups),
        )
    ]


ANALYSIS = Analysis(("word_counts", "top_words", "sizes"), plan, needs=("corpus",))
