"""Words that go together, which --phrases could join."""

import json
from dataclasses import replace
from typing import Any

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.phrases.finding import (
    CHOOSE_PHRASES,
    PHRASES,
    SAMPLE_PHRASES,
    SUGGEST_PHRASES,
    scan_phrases,
)
from semwarehouse_ingestion.analyses.vocabulary.stop_words import stop_words_task
from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.store.manifest import Batch

AUTO = "auto"


def plan(runner: Runner, model: Model) -> Rounds:
    yield [stop_words := stop_words_task(runner, model.layout)]
    arguments: dict[str, Any] = {"corpus": model.layout.corpus, "stop_words": stop_words.folder}
    yield [sampled := runner.task(SAMPLE_PHRASES, **arguments)]
    arguments["sampled"] = sampled.folder
    scan = model.scan(scan_phrases, *arguments.values())
    yield [runner.task(SUGGEST_PHRASES, model=model.name, scan=scan, **arguments)]


ANALYSIS = Analysis(("phrase_candidates",), plan, needs=("corpus",))


def with_found_phrases(runner: Runner, batch: Batch, text: TextSettings) -> TextSettings:
    """`batch` was tokenized with `text`. Its token files are let go: new ones replace them."""
    folders = [runner.root / name for name in batch.token_folders]
    if not folders:
        return text
    task = runner.task(CHOOSE_PHRASES, memory=2**30, folders=folders, language=text.language)
    runner.run("Finding phrases", [task])
    for folder in folders:
        runner.release(folder)
    found = json.loads((task.folder / PHRASES).read_bytes())
    if text.tokenizer == "words":
        # A phrase matches across a space or a hyphen, and has _ for both.
        found = [phrase.replace("-", "_") for phrase in found]
    runner.reporter.notify(
        f"--phrases auto found {len(found):,}. Each is one token, with _ between its words."
    )
    return replace(text, phrases=tuple(sorted({*text.phrases, *found})))


ANALYSES = (ANALYSIS,)
