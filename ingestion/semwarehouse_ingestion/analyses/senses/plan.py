"""The senses of the words that rank highest, of the tracked targets, and of those asked for.

A build clusters. `add` and `track` keep the stored senses, and cluster only words that have none.
"""

import json
from collections.abc import Generator
from typing import Any

import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds, Tables
from semwarehouse_ingestion.analyses.senses.encoder_plans import (
    corpus_encoders,
    corpus_space,
    pretrained_encoders,
)
from semwarehouse_ingestion.analyses.senses.encoders import MAX_USES, Encoder
from semwarehouse_ingestion.analyses.senses.fitting import (
    FIT_SENSES,
    METHOD_VERSION,
    Fitted,
    Inputs,
)
from semwarehouse_ingestion.analyses.senses.measuring import ANCHORS, MEASURE_SENSES, TABLES
from semwarehouse_ingestion.analyses.senses.state import (
    CORPUS,
    MIN_USES,
    EncoderState,
    load_states,
    save_states,
)
from semwarehouse_ingestion.analyses.senses.transformer import EncoderUnavailable
from semwarehouse_ingestion.analyses.vocabulary.stop_words import stop_words_task
from semwarehouse_ingestion.engine.results import key_of, recorded_checksums
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Task

# Any other word is examined when it is asked for.
RANKED_WORDS = 100
USES_PER_TASK = 2_000_000


def plan(runner: Runner, model: Model) -> Rounds:
    layout, states = model.layout, load_states(model.state)
    yield [stop_words := stop_words_task(runner, layout)]
    base = next(iter(model.embeddings.bases.values()))
    inputs = Inputs(model.sample, layout.texts, layout.slices, base, stop_words.folder)
    if model.is_rebuilt:
        for state in states.values():
            state.start_over()
    own = states[CORPUS]
    own.ranked, own.tracked = sorted({*own.ranked, *_top(model)}), sorted(model.tracked.targets)
    # An addition may have brought the uses that a correction waits for.
    waiting = [[c.word] for c in own.corrections if not c.is_placed and c.word in own.anchors]
    own.blocks = [block for block in own.blocks if block.words not in waiting]
    for name, state in states.items():
        yield from find_senses(runner, inputs, model.name, name, state, model.tables)
        if notice := state.unplaced_notice():
            runner.reporter.notify(notice)
    save_states(model.state, states)
    folders = {"sample": inputs.sample.folder, "base": base, "stop_words": inputs.stop_words}
    folders["space"] = corpus_space(runner, inputs, own).folder
    row = {f"{name}_folder": runner.relative(folder) for name, folder in folders.items()}
    model.tables["sense_inputs"].append(pl.DataFrame([{"model": model.name, **row}]))


def _top(model: Model) -> pl.Series:
    """In the order of sql/drift/stg_standing.sql, which cannot run until all tables are filled.

    Only words that are ranked in any case take part, so that tracking one displaces none.
    """
    known = model.layout.corpus.by_frequency().head(model.record.settings.rank_words)
    ranked = known.join(model.table("drift_sizes").drop_nulls("score"), on="word")
    ranked = ranked.join(model.table("names"), on="word", how="left")
    p_value, score = pl.col("p_value"), pl.col("score")
    passing = p_value.filter(p_value * p_value.count() < 0.05 * p_value.rank("max"))
    is_finding = (p_value <= passing.max()).fill_null(False)
    is_aside = pl.col("is_name").fill_null(False) | pl.col("driver").is_in(["name", "source"])
    discount = is_finding * pl.col("topic_share").fill_null(0).clip(0, 0.75)
    order = ~is_finding, is_finding & is_aside.fill_null(False), score * (discount - 1), "word"
    return ranked.sort(order).filter(pl.col("count") >= MIN_USES)["word"].head(RANKED_WORDS)


def find_senses(
    runner: Runner, inputs: Inputs, model: str, name: str, state: EncoderState, tables: Tables
) -> Rounds:
    """Appends the rows of one encoder of one model to the `tables`."""
    named = {*state.asked, *state.ranked, *state.tracked, *state.corrected}
    listed = named.union(*(block.words for block in state.blocks))
    found = inputs.corpus.words().filter(pl.col("word").is_in(listed))
    counts: dict[str, int] = dict(found.select("word", "count").rows())
    words = sorted(word for word in named if counts.get(word, 0) >= MIN_USES)
    if rare := sorted(set(state.asked).difference(words)):
        runner.reporter.notify(
            f"These words now have under {MIN_USES} uses, too few for senses: {', '.join(rare)}."
        )
    try:
        encoders = yield from _encoders(runner, inputs, name, state, words, counts)
    except EncoderUnavailable as error:
        # It must not stand in the way of `add`.
        runner.reporter.notify(f"The senses of {name} are left out for now. {error}")
        for folder in filter(None, (block.folder for block in state.blocks)):
            runner.has(runner.root / folder)
        _place(state, {})
        return
    fits = yield from _fit(runner, inputs, state, encoders, counts)
    usable = sorted(state.corrected.intersection(words))
    stored = {w: f for fit in fits for w, f in Fitted.read(fit.folder, usable).items()}
    placed = _place(state, {word: stored[word] for word in usable})
    measures = _measures(runner, inputs, fits, words, counts, placed)
    yield [task for task, _ in measures]

    names = pl.DataFrame(
        [(word, parts[0] + 1, given) for word, parts, given in placed],
        {"word": pl.String, "sense": pl.Int64, "name": pl.String},
        orient="row",
    )
    for task, shown in measures:
        for word, anchors in json.loads((task.folder / ANCHORS).read_bytes()).items():
            state.anchors[word] = anchors | state.anchors.get(word, {})
        for table in TABLES:
            rows = pl.read_ipc((task.folder / table).read_bytes())
            rows = rows.filter(pl.col("word").is_in(shown))
            if table == "senses":
                rows = rows.join(names, on=["word", "sense"], how="left").with_columns(
                    in_family=pl.col("word").is_in(state.ranked if name == CORPUS else words),
                    space_folder=pl.lit(runner.relative(task.arguments["encoder"].space)),
                    fitted_folder=pl.lit(runner.relative(task.arguments["fitted"])),
                )
            tables[table].append(rows.with_columns(model=pl.lit(model), encoder=pl.lit(name)))


def _encoders(
    runner: Runner,
    inputs: Inputs,
    name: str,
    state: EncoderState,
    words: list[str],
    counts: dict[str, int],
) -> Generator[list[Task], None, list[Encoder]]:
    """One for each of the state's blocks."""
    if name == CORPUS:
        return (yield from corpus_encoders(runner, inputs, state, words))
    # An encoder's blocks outlast a rebuild, which may leave one of their words with no use at all.
    state.blocks = [b for b in state.blocks if words and counts.keys() >= set(b.words)]
    return pretrained_encoders(runner, inputs, state, words) if words else []


def _fit(
    runner: Runner,
    inputs: Inputs,
    state: EncoderState,
    encoders: list[Encoder],
    counts: dict[str, int],
) -> Generator[list[Task], None, list[Task]]:
    fits = []
    for block, encoder in zip(state.blocks, encoders, strict=True):
        words = [word for word in block.words if word in counts]
        anchors = {word: state.anchors[word] for word in words if word in state.anchors}
        arguments: dict[str, Any] = {"inputs": inputs, "encoder": encoder, "words": words}
        arguments["anchors"] = anchors
        block.key = block.key or key_of(METHOD_VERSION, arguments)
        # Were the space lost and made anew, the senses that are in it would have to be too.
        identity = block.key, recorded_checksums(encoder.space)
        arguments["scan"] = encoder.scan(inputs.corpus, words)
        fits.append(runner.task(FIT_SENSES, identity=identity, work=len(words), **arguments))
        block.folder = runner.relative(fits[-1].folder)
    yield fits
    return fits


def _place(
    state: EncoderState, stored: dict[str, Fitted]
) -> list[tuple[str, list[int], str | None]]:
    """The word, the present parts and the name of each correction that applies. None is dropped."""
    placed = []
    for correction in state.corrections:
        parts = []
        if fitted := stored.get(correction.word):
            if not correction.parts and all(t in fitted.themes for t in correction.themes):
                correction.parts = sorted({fitted.themes.index(t) for t in correction.themes})
            parts = [part for part in correction.parts if part in fitted.parts]
        correction.is_placed = bool(parts) and parts == correction.parts
        if parts:
            placed.append((correction.word, parts, correction.name))
    return placed


def _measures(
    runner: Runner,
    inputs: Inputs,
    fits: list[Task],
    words: list[str],
    counts: dict[str, int],
    placed: list[tuple[str, list[int], str | None]],
) -> list[tuple[Task, list[str]]]:
    """Each task, with the words that are taken from it.

    A corrected word is measured by itself, which leaves its block's result as it is.
    """

    def measure(fit: Task, words: list[str], merges: dict[str, list[list[int]]]) -> Task:
        encoder = fit.arguments["encoder"]
        arguments = {"inputs": inputs, "encoder": encoder, "fitted": fit.folder, "words": words}
        arguments |= {"merges": merges, "scan": encoder.scan(inputs.corpus, words)}
        identity = arguments, recorded_checksums(fit.folder)
        return runner.task(MEASURE_SENSES, identity=identity, work=len(words), **arguments)

    merges: dict[str, list[list[int]]] = {}
    for word, parts, _ in sorted(placed, key=lambda correction: correction[:2]):
        merges.setdefault(word, []).extend([parts] * (len(parts) > 1))
    plain, measures = set(words) - merges.keys(), []
    for fit in fits:
        own = fit.arguments["words"]
        runs = [run for run in _runs(own, counts) if plain.intersection(run)]
        measures += [(measure(fit, run, {}), sorted(plain.intersection(run))) for run in runs]
        measures += [(measure(fit, [w], {w: merges[w]}), [w]) for w in own if w in merges]
    return measures


def _runs(words: list[str], counts: dict[str, int]) -> list[list[str]]:
    """The words, so many at a time as have about `USES_PER_TASK` uses to measure."""
    runs: dict[int, list[str]] = {}
    total = 0
    for word in words:
        total += min(counts[word], MAX_USES)
        runs.setdefault(total // USES_PER_TASK, []).append(word)
    return list(runs.values())


ANALYSIS = Analysis(
    (*TABLES, "sense_inputs"), plan, needs=("corpus", "sample", "drift_sizes", "names")
)
ANALYSES = (ANALYSIS,)
