"""Words that go together, which --phrases could join."""

from typing import Any

from semwarehouse_ingestion.analyses.plan import Analysis, Model, Rounds
from semwarehouse_ingestion.pipeline.runner import Runner
from semwarehouse_ingestion.stages.phrases import SAMPLE_PHRASES, SUGGEST_PHRASES, scan_phrases


def plan(runner: Runner, model: Model) -> Rounds:
    corpus, language = model.layout.corpus, model.layout.settings.text.language
    yield [sampled := runner.task(SAMPLE_PHRASES, corpus=corpus, language=language)]
    arguments: dict[str, Any] = {"corpus": corpus, "language": language, "sampled": sampled.folder}
    scan = model.scan(scan_phrases, *arguments.values())
    yield [runner.task(SUGGEST_PHRASES, model=model.name, scan=scan, **arguments)]


ANALYSIS = Analysis(("phrase_candidates",), plan, needs=("corpus",))
