"""Build, import, add, track, upgrade and clean."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from semwarehouse.building import settings as parse
from semwarehouse.building.session import open_session, require_built
from semwarehouse.options import (
    AddOptions,
    BuildOptions,
    Coordinates,
    Files,
    ImportOptions,
    RunOptions,
    Source,
    checked,
    many,
)
from semwarehouse_ingestion.analyses.phrases.plan import AUTO, with_found_phrases
from semwarehouse_ingestion.corpus.ingest import ingest, is_stored
from semwarehouse_ingestion.corpus.keeping import batches_after, require_other_copies
from semwarehouse_ingestion.corpus.layout import adds_documents
from semwarehouse_ingestion.corpus.reading import Sources
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.store import tracking
from semwarehouse_ingestion.store.folder import claim, remove_unused
from semwarehouse_ingestion.store.manifest import Batch, Manifest, ModelRecord
from semwarehouse_ingestion.vectors.imported import import_model


def build(source: Source, folder: Path, options: BuildOptions) -> None:
    """Make or replace one model. The folder's other models and its coordinates stay."""
    name, settings = parse.model_name(options.get("model")), parse.model_settings(options)
    sources = parse.as_sources(source)
    coordinates = parse.as_coordinates(options.get("coordinates"))
    if isinstance(sources, list) and folder.resolve() in [Path(s).resolve() for s in sources]:
        raise SemwarehouseError(f"{folder} is a source. Give --out a folder of its own.")
    with open_session(folder, options) as session:
        manifest, runner = session.manifest, session.runner
        if AUTO in many(options.get("phrases") or ()):
            plain = ingest(runner, sources, settings.read, settings.text, _batches(manifest))
            settings = replace(settings, text=with_found_phrases(runner, plain, settings.text))
        batch = ingest(runner, sources, settings.read, settings.text, _batches(manifest))
        batches, earlier = [batch], manifest.models.get(name)
        if earlier and not options.get("replace"):
            batches = batches_after(runner, manifest, name, batch, settings.text)
        manifest.models[name] = ModelRecord(settings, batches, earlier.state if earlier else {})
        tracking.track(runner.root, manifest, manifest.models[name], coordinates)
        session.publish(rebuilt=name)


def import_vectors(source: Files, folder: Path, options: ImportOptions) -> None:
    """Make or replace a model that has vectors and no text."""
    values, name = checked(ImportOptions, options), parse.model_name(options.get("model"))
    with open_session(folder, options) as session:
        manifest, earlier = session.manifest, session.manifest.models.get(name)
        if earlier and earlier.batches and not values["replace"]:
            raise SemwarehouseError(
                f"Model {name} in {folder} was built from text, which this would delete. Import "
                "under another --model or --out, or pass --replace to discard it."
            )
        chosen = (values[setting] for setting in ("align", "rank_words", "trust_pickle"))
        record = import_model(session.runner, name, many(source), *chosen)
        if record.imported and not values["replace"]:
            require_other_copies(manifest, name, record.imported.inputs)
        manifest.models[name] = replace(record, state=earlier.state) if earlier else record
        session.publish(rebuilt=name)


def add(source: Source, folder: Path, options: AddOptions) -> None:
    """Append documents to the models of the main corpus, or to the one that `options` names."""
    checked(AddOptions, options)
    sources = parse.as_sources(source)
    require_built(folder)
    with open_session(folder, options) as session:
        manifest, runner = session.manifest, session.runner
        is_changed = False
        for name in _receiving_models(manifest, options.get("model"), runner.reporter.notify):
            if grown := _grown(runner, manifest, name, sources, options):
                manifest.models[name], is_changed = grown, True
            else:
                runner.reporter.notify(f"Model {name} has all of these documents already.")
        if is_changed:
            session.publish()


def track(
    folder: Path, coordinates: Coordinates, remove: bool, options: RunOptions
) -> list[list[str]]:
    """Add or remove triples. Returns each model's name with its tokens for each of them."""
    typed = parse.as_coordinates(coordinates)
    require_built(folder)
    with open_session(folder, options) as session:
        manifest, root = session.manifest, session.runner.root
        if remove:
            tracking.untrack(root, manifest, typed)
        else:
            tracking.track(root, manifest, manifest.models[manifest.primary_model], typed)
        session.publish()
        typed = tracking.as_stored(manifest.models[manifest.primary_model], typed)
        return [
            [name, *triple[:3]]
            for name, record in manifest.models.items()
            for triple in tracking.as_tokens(root, record, typed)
        ]


def upgrade(folder: Path, options: RunOptions) -> None:
    """Publish again, from the stored tokens and vectors."""
    require_built(folder)
    with open_session(folder, options) as session:
        session.publish()


def drop_model(folder: Path, name: str) -> None:
    require_built(folder)
    with open_session(folder, {}) as session:
        if _chosen_models(session.manifest, name) == list(session.manifest.models):
            raise SemwarehouseError(f"{name} is the only model. Delete the folder instead.")
        del session.manifest.models[name]
        session.publish()


def clean(folder: Path) -> int:
    """Remove stored work that no model uses, and return the bytes freed."""
    require_built(folder)
    with claim(folder) as manifest:
        return remove_unused(folder, manifest.used, keep_trained=False)


def _grown(
    runner: Runner, manifest: Manifest, name: str, sources: Sources, options: AddOptions
) -> ModelRecord | None:
    record = manifest.models[name]
    stored, batches = record.settings, record.batches
    # Asked first, as reading the same source again can mend them.
    damaged = [batch for batch in batches if not is_stored(runner, batch)]
    read = parse.read_settings(options, stored.read)
    batch = ingest(runner, sources, read, stored.text, _batches(manifest))
    if lost := next((old for old in damaged if old.checksums == batch.checksums), None):
        return replace(record, batches=[batch if old is lost else old for old in batches])
    grown = replace(record, batches=[*batches, batch])
    limit = options.get("max_rejected")
    limit = stored.max_rejected if limit is None else limit
    is_new = batch.key not in (old.key for old in batches)
    return grown if is_new and adds_documents(runner, name, grown, limit) else None


def _receiving_models(
    manifest: Manifest, name: str | None, notify: Callable[[str], None]
) -> list[str]:
    names = [chosen for chosen in _chosen_models(manifest, name) if manifest.models[chosen].batches]
    if not names:
        raise SemwarehouseError(
            "Documents cannot be added to imported vectors. For another period, run "
            "`semwarehouse import-vectors` again with all of the files."
        )
    if name is not None:
        return names
    corpus, models = next(iter(manifest.corpora.items()))
    if others := [other for other in names if other not in models]:
        notify(
            f"The documents go to the corpus {corpus}. These models have other corpora, and get "
            f"documents only with --model: {', '.join(others)}."
        )
    return models


def _batches(manifest: Manifest) -> list[Batch]:
    return [batch for record in manifest.models.values() for batch in record.batches]


def _chosen_models(manifest: Manifest, name: str | None) -> list[str]:
    if name is not None and name not in manifest.models:
        raise SemwarehouseError(
            f'There is no model "{name}". The models are: {", ".join(manifest.models)}.'
        )
    return [name] if name else list(manifest.models)
