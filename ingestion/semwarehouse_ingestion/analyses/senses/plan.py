"""The senses of the words that rank highest, of the tracked targets, and of those asked for.

A build clusters. `add` and `track` keep the stored senses, and cluster only words that have none.
"""

from collections.abc import Callable, Generator
from dataclasses import replace
from typing import Any

import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.senses.clustering import MIN_USES
from semwarehouse_ingestion.analyses.senses.encoder_plans import (
    corpus_encoders,
    pretrained_encoders,
)
from semwarehouse_ingestion.analyses.senses.encoders import MAX_USES, Encoder
from semwarehouse_ingestion.analyses.senses.fitting import FIT_SENSES, Fitted
from semwarehouse_ingestion.analyses.senses.measuring import MEASURE_SENSES, TABLES
from semwarehouse_ingestion.analyses.senses.state import (
    CORPUS,
    Correction,
    EncoderState,
    label_of,
    load_states,
    save_states,
)
from semwarehouse_ingestion.analyses.senses.transformer import EncoderUnavailable
from semwarehouse_ingestion.analyses.vocabulary.stop_words import stop_words_task
from semwarehouse_ingestion.engine.results import key_of, recorded_checksums
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Task

RANKED_WORDS = 300
USES_PER_TASK = 2_000_000

Notify = Callable[[str], None]


def plan(runner: Runner, model: Model) -> Rounds:
    states = load_states(model.state)
    for name, state in states.items():
        if model.is_rebuilt:
            state.start_over()
        words = _words(model, name, state, runner.reporter.notify)
        try:
            encoders = yield from _encoders(runner, model, name, state, words)
        except EncoderUnavailable as error:
            # It must not stand in the way of `add`.
            runner.reporter.notify(f"The senses of {name} are left out for now. {error}")
            for folder in filter(None, (block.folder for block in state.blocks)):
                runner.has(runner.root / folder)
        else:
            yield from _find(runner, model, name, state, words, encoders)
    save_states(model.state, {name: state for name, state in states.items() if state.blocks})


def _encoders(
    runner: Runner, model: Model, name: str, state: EncoderState, words: list[str]
) -> Generator[list[Task], None, list[Encoder]]:
    if not words:
        state.blocks = []
        return []
    if name == CORPUS:
        return (yield from corpus_encoders(runner, model, state, words))
    return pretrained_encoders(runner, model, state, words)


def _words(model: Model, name: str, state: EncoderState, notify: Notify) -> list[str]:
    """Those to examine that are frequent enough."""
    known = model.layout.corpus.by_frequency()
    named = state.asked
    if name == CORPUS:
        # Among the words that are ranked in any case, so that tracking one displaces none.
        ranked = known.head(model.record.settings.rank_words).join(
            model.table("drift_sizes").drop_nulls("score"), on="word"
        )
        top = ranked.filter(pl.col("count") >= MIN_USES).sort(-pl.col("score"), "word")
        state.ranked = sorted({*state.ranked, *top["word"].head(RANKED_WORDS)})
        named = [*named, *state.ranked, *model.tracked.targets]
    usable = known.filter(pl.col("word").is_in(named), pl.col("count") >= MIN_USES)["word"]
    if rare := sorted(set(state.asked).difference(usable)):
        notify(
            f"These words now have under {MIN_USES} uses, too few for senses: {', '.join(rare)}."
        )
        state.asked = sorted(set(state.asked).intersection(usable))
    # An encoder's blocks outlast a rebuild, which may leave one of their words with no use at all.
    present = set(
        known.filter(pl.col("word").is_in([w for b in state.blocks for w in b.words]))["word"]
    )
    state.blocks = [block for block in state.blocks if present.issuperset(block.words)]
    return sorted(usable)


def _find(
    runner: Runner,
    model: Model,
    name: str,
    state: EncoderState,
    words: list[str],
    encoders: list[Encoder],
) -> Rounds:
    """`encoders` has one for each block."""
    sample, layout = model.sample, model.layout
    yield [stop_words := stop_words_task(runner, layout)]
    fits = []
    for block, encoder in zip(state.blocks, encoders, strict=True):
        arguments: dict[str, Any] = {"encoder": encoder, "words": block.words}
        arguments |= {"sample": sample, "stop_words": stop_words.folder}
        block.key = block.key or key_of(arguments)
        # Were the space lost and made anew, the senses that are in it would have to be too.
        identity = block.key, recorded_checksums(encoder.space)
        arguments["scan"] = encoder.scan(layout.corpus, block.words)
        fits.append(runner.task(FIT_SENSES, identity=identity, work=len(block.words), **arguments))
        block.folder = runner.relative(fits[-1].folder)
    yield fits

    corrected = sorted({correction.word for correction in state.corrections})
    stored = {w: f for fit in fits for w, f in Fitted.read(fit.folder, corrected).items()}
    corrections = _follow(state, stored, runner.reporter.notify)

    def measure(fit: Task, words: list[str], merges: list[list[int]]) -> Task:
        arguments = {"encoder": fit.arguments["encoder"], "fitted": fit.folder, "sample": sample}
        arguments |= {"texts": layout.texts, "slices": layout.slices}
        arguments |= {"words": words, "merges": merges}
        arguments["scan"] = fit.arguments["encoder"].scan(layout.corpus, words)
        identity = arguments, recorded_checksums(fit.folder)
        return runner.task(MEASURE_SENSES, identity=identity, work=len(words), **arguments)

    merges: dict[str, list[list[int]]] = {}
    for correction, parts in corrections:
        if len(parts) > 1:
            merges.setdefault(correction.word, []).append(parts)
    # A word with merged senses is measured by itself, which leaves its block's result as it is.
    unmerged = [word for word in words if word not in merges]
    counts = layout.corpus.words()
    measures = [
        (measure(fit, run, []), unmerged)
        for fit in fits
        for run in _runs(fit.arguments["words"], counts)
    ]
    measures += [
        (measure(fit, [word], sorted(merges[word])), [word])
        for fit in fits
        for word in fit.arguments["words"]
        if word in merges
    ]
    yield [task for task, _ in measures]

    names = [(correction.word, parts[0] + 1, correction.name) for correction, parts in corrections]
    schema = {"word": pl.String, "sense": pl.Int64, "name": pl.String}
    for task, shown in measures:
        for table in TABLES:
            rows = pl.read_ipc((task.folder / table).read_bytes()).filter(
                pl.col("word").is_in(shown)
            )
            if table == "senses":
                rows = rows.join(
                    pl.DataFrame(names, schema, orient="row"), on=["word", "sense"], how="left"
                ).with_columns(
                    space_folder=pl.lit(runner.relative(task.arguments["encoder"].space)),
                    fitted_folder=pl.lit(runner.relative(task.arguments["fitted"])),
                )
            model.tables[table].append(
                rows.with_columns(model=pl.lit(model.name), encoder=pl.lit(name))
            )


def _runs(words: list[str], counts: pl.DataFrame) -> list[list[str]]:
    """The words, so many at a time as have about `USES_PER_TASK` uses to measure."""
    found = pl.DataFrame({"word": words}).join(counts, on="word", maintain_order="left")
    run = pl.col("count").clip(upper_bound=MAX_USES).cum_sum() // USES_PER_TASK
    return list(found.group_by(run, maintain_order=True).agg("word")["word"].to_list())


def _follow(
    state: EncoderState, stored: dict[str, Fitted], notify: Notify
) -> list[tuple[Correction, list[int]]]:
    """Each correction that still applies, with its stored senses. The others are reported."""
    kept: list[tuple[Correction, list[int]]] = []
    for correction in state.corrections:
        word = correction.word
        themes = stored[word].themes if word in stored else []
        parts = correction.follow(themes)
        taken = {part for other, others in kept if other.word == word for part in others}
        if parts and taken.isdisjoint(parts):
            kept.append((replace(correction, themes=[themes[part] for part in parts]), parts))
        else:
            what = f'the name "{correction.name}" for' if correction.name else "the merging of"
            senses = " and ".join(f"({label_of([theme])})" for theme in correction.themes)
            notify(
                f'The senses of "{word}" have changed, and {what} {senses} could not be kept. '
                f"Correct them again with `semwarehouse senses`."
            )
    state.corrections = [correction for correction, _ in kept]
    return kept


ANALYSIS = Analysis(TABLES, plan, needs=("corpus", "sample", "drift_sizes"))
ANALYSES = (ANALYSIS,)
