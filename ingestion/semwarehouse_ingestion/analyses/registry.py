"""Lists the analyses, and runs them on every model to fill the staging tables."""

from collections import defaultdict
from collections.abc import Callable
from importlib import import_module

import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Tables, analyse
from semwarehouse_ingestion.corpus.admission import hint_language
from semwarehouse_ingestion.corpus.layout import lay_out, with_slices
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.store.manifest import FORMAT_VERSION, Manifest
from semwarehouse_ingestion.store.tracking import Tracked
from semwarehouse_ingestion.vectors import imported, trained

# A new analysis is a folder here, one in sql/ and in the panels, and an entry below.
MODULES = (
    "models.plan",
    "documents.plan",
    "vocabulary.forms",
    "vocabulary.plan",
    "vocabulary.stop_words",
    "counts.plan",
    "repeats.plan",
    "design.plan",
    "names.plan",
    "neighbors.plan",
    "triples.plan",
    "usages.plan",
    "contexts.plan",
    "uses.plan",
    "senses.plan",
    "drift.imported",
    "frequencies.plan",
    "collocates.plan",
    "phrases.plan",
)
ANALYSES: tuple[Analysis, ...] = tuple(
    analysis for name in MODULES for analysis in import_module(f"{__package__}.{name}").ANALYSES
)


def make_tables(runner: Runner, manifest: Manifest, rebuilt: str | None = None) -> Tables:
    """`rebuilt` names the model, if any, that this run builds from its sources."""
    tables: Tables = defaultdict(list)
    layouts = {
        name: lay_out(runner, name, record, _notifier(runner, manifest, name, rebuilt))
        for name, record in manifest.models.items()
        if record.batches
    }
    for name in layouts:
        manifest.models[name] = with_slices(manifest.models[name], layouts[name])
        if name == rebuilt:
            notify = _notifier(runner, manifest, name, rebuilt)
            hint_language(layouts[name].corpus, layouts[name].settings.text, notify)
    corpus_of = {name: corpus for corpus, names in manifest.corpora.items() for name in names}
    for name, record in manifest.models.items():
        tracked = Tracked.of(runner.root, record, manifest.coordinates)
        if record.imported:
            embeddings = imported.embed(runner, name, record.imported, record.settings.alignment)
        else:
            embeddings = trained.embed(runner, layouts[name], with_groups=bool(tracked.triples))
        layout, corpus = layouts.get(name), corpus_of.get(name)
        model = Model(name, record, embeddings, tracked, layout, corpus, name == rebuilt)
        analyse(runner, model, ANALYSES)
        for table, parts in model.tables.items():
            tables[table] += parts
    about = {"format_version": FORMAT_VERSION, "primary_model": manifest.primary_model}
    tables["warehouse"].append(pl.DataFrame([about]))
    return tables


def _notifier(
    runner: Runner, manifest: Manifest, name: str, rebuilt: str | None
) -> Callable[[str], None]:
    """What is said of one model's documents must not pass for news about another's."""
    if rebuilt not in (None, name):
        return lambda _: None
    prefix = f"Model {name}: " if len(manifest.models) > 1 else ""
    return lambda notice: runner.reporter.notify(prefix + notice)
