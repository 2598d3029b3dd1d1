"""Stores the senses of more words, and records the user's corrections."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import polars as pl

from semwarehouse.building.session import Session, open_session
from semwarehouse.database import Database
from semwarehouse.options import RunOptions, checked
from semwarehouse.senses.requests import SenseRequest, no_such_sense, too_rare
from semwarehouse_ingestion.analyses.senses import transformer as pretrained
from semwarehouse_ingestion.analyses.senses.state import (
    CORPUS,
    MIN_USES,
    Correction,
    EncoderState,
    load_states,
    save_states,
)
from semwarehouse_ingestion.corpus.layout import index_batches
from semwarehouse_ingestion.errors import SemwarehouseError


def edit_senses(folder: Path, request: SenseRequest, options: RunOptions) -> None:
    checked(RunOptions, options)
    if request.remove:
        with _editing(folder, request, options) as (_, state):
            state.forget(request.words or {*state.asked, *state.corrected})
    elif request.missing:
        with _editing(folder, request, options) as (session, state):
            state.asked = sorted({*state.asked, *_frequent_enough(session, request)})
            if request.encoder != CORPUS:
                # The plan would go on without an encoder that it cannot load.
                pretrained.load(state.source)
    if request.names or request.merges:
        with (
            _editing(folder, request, options) as (_, state),
            closing(Database(folder)) as database,
        ):
            _correct(database, request, state)


@contextmanager
def _editing(
    folder: Path, request: SenseRequest, options: RunOptions
) -> Iterator[tuple[Session, EncoderState]]:
    source = request.encoder
    # A folder must be found again from wherever a later `add` is run.
    if source != CORPUS and os.path.isdir(given := Path(source).expanduser()):  # noqa: PTH112
        source = str(given.resolve())
    with open_session(folder, options) as session:
        kept = session.manifest.models[request.model].state
        states = load_states(kept)
        yield session, states.setdefault(request.encoder, EncoderState(source))
        save_states(kept, states)
        session.publish()


def _frequent_enough(session: Session, request: SenseRequest) -> list[str]:
    """A word that is too rare is an error, unless others can go ahead without it."""
    corpus = index_batches(session.runner, request.model, session.manifest.models[request.model])
    found = corpus.words().filter(pl.col("word").is_in(request.missing))
    counts = dict.fromkeys(request.missing, 0) | dict(found.select("word", "count").rows())
    if rare := {word: count for word, count in counts.items() if count < MIN_USES}:
        message = (
            f"{too_rare(rare)} Read them with `semwarehouse concordance`, or bring in more text "
            "with `semwarehouse add`."
        )
        if list(rare) == request.words:
            raise SemwarehouseError(message)
        session.runner.reporter.notify(message)
    return [word for word in counts if word not in rare]


def _correct(database: Database, request: SenseRequest, state: EncoderState) -> None:
    """Numbers are those that the senses have now. An empty name removes one."""
    (word,), names = request.words, request.names
    stored = database.select("sense_parts", model=request.model, encoder=request.encoder, word=word)
    rows = {row["sense"]: row for row in stored.iter_rows(named=True)}
    groups = [{number} for number in sorted(set(names).union(*request.merges))]
    for (number,) in groups:
        if number not in rows:
            raise no_such_sense(database, word, number, list(rows))
    for merge in request.merges:
        joined = merge.union(*(group for group in groups if group & merge))
        groups = [joined, *(group for group in groups if not group & joined)]
    for group in map(sorted, groups):
        themes = [theme for number in group for theme in rows[number]["themes"]]
        parts = {part for number in group for part in rows[number]["parts"]}
        replaced = [c for c in state.corrections if c.word == word and parts.intersection(c.parts)]
        # An earlier merge may have a part that is absent for now.
        parts.update(*(correction.parts for correction in replaced))
        given = [names[number].strip() for number in group if number in names]
        had = [name for number in group if (name := rows[number]["name"])]
        name = next(iter(given or had), None) or None
        state.corrections = [c for c in state.corrections if c not in replaced]
        if name or len(parts) > 1:
            state.corrections.append(Correction(word, themes, name, sorted(parts)))
    state.asked = sorted({*state.asked, word})
    if word not in state.corrected:
        state.anchors.pop(word, None)
