"""Build, import, add, track, upgrade and clean."""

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
    many,
)
from semwarehouse_ingestion.analyses.phrases.plan import AUTO, with_found_phrases
from semwarehouse_ingestion.checks import choice
from semwarehouse_ingestion.corpus.additions import kept_additions
from semwarehouse_ingestion.corpus.ingest import ingest, is_stored
from semwarehouse_ingestion.corpus.layout import adds_documents
from semwarehouse_ingestion.corpus.reading import Sources
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import Coordinate
from semwarehouse_ingestion.store.folder import claim, remove_unused
from semwarehouse_ingestion.store.manifest import Batch, Manifest, ModelRecord
from semwarehouse_ingestion.store.tracking import merge_coordinates, without_coordinates
from semwarehouse_ingestion.vectors.alignment import ALIGNMENTS
from semwarehouse_ingestion.vectors.imported import NO_ALIGNMENT, import_model


def build(source: Source, folder: Path, options: BuildOptions) -> None:
    """Make or replace one model. The folder's other models and its coordinates stay."""
    parse.require_known(options, BuildOptions.__annotations__)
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
        folders = [runner.root / folder for folder in batch.token_folders]
        manifest.coordinates = merge_coordinates(
            manifest.coordinates, coordinates, settings.text, folders
        )
        record = ModelRecord(settings, [batch])
        if earlier := manifest.models.get(name):
            additions = kept_additions(runner, earlier, batch, settings.text)
            record = ModelRecord(settings, [batch, *additions], earlier.state)
        manifest.models[name] = record
        session.publish(rebuilt=name)


def import_vectors(source: Files, folder: Path, options: ImportOptions) -> None:
    """Make or replace a model that has vectors and no text."""
    parse.require_known(options, ImportOptions.__annotations__)
    name, files = parse.model_name(options.get("model")), many(source)
    alignment = choice("--align", options.get("align") or "procrustes", (*ALIGNMENTS, NO_ALIGNMENT))
    with open_session(folder, options) as session:
        models = session.manifest.models
        if name in models and models[name].batches:
            raise SemwarehouseError(
                f"Model {name} in {folder} was built from text, which this would delete. Import "
                "under another --model or --out."
            )
        is_trusted = bool(options.get("trust_pickle"))
        models[name] = import_model(
            session.runner, name, files, alignment, parse.rank_words(options), is_trusted
        )
        session.publish(rebuilt=name)


def add(source: Source, folder: Path, options: AddOptions) -> None:
    """Append documents to every model, or to the one that `options` names."""
    parse.require_known(options, AddOptions.__annotations__)
    sources = parse.as_sources(source)
    require_built(folder)
    with open_session(folder, options) as session:
        manifest, runner = session.manifest, session.runner
        is_changed = False
        for name in _models_with_text(manifest, options.get("model")):
            if grown := _grown(runner, manifest, name, sources, options):
                manifest.models[name], is_changed = grown, True
            else:
                runner.reporter.notify(f"Model {name} has all of these documents already.")
        if is_changed:
            session.publish()


def track(
    folder: Path, coordinates: Coordinates, remove: bool, options: RunOptions
) -> list[Coordinate]:
    """Add or remove triples, and return them as they are stored."""
    typed = parse.as_coordinates(coordinates)
    require_built(folder)
    with open_session(folder, options) as session:
        manifest = session.manifest
        model = manifest.models[manifest.primary_model]
        text = model.settings.text
        folders = [session.runner.root / name for b in model.batches for name in b.token_folders]
        change = without_coordinates if remove else merge_coordinates
        manifest.coordinates = change(manifest.coordinates, typed, text, folders)
        session.publish()
        return merge_coordinates([], typed, text, folders)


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
    limit = parse.max_rejected(options, stored.max_rejected)
    is_new = batch.key not in (old.key for old in batches)
    return grown if is_new and adds_documents(runner, name, grown, limit) else None


def _models_with_text(manifest: Manifest, name: str | None) -> list[str]:
    names = [chosen for chosen in _chosen_models(manifest, name) if manifest.models[chosen].batches]
    if not names:
        raise SemwarehouseError(
            "Documents cannot be added to imported vectors. For another period, run "
            "`semwarehouse import-vectors` again with all of the files."
        )
    return names


def _batches(manifest: Manifest) -> list[Batch]:
    return [batch for record in manifest.models.values() for batch in record.batches]


def _chosen_models(manifest: Manifest, name: str | None) -> list[str]:
    if name is not None and name not in manifest.models:
        raise SemwarehouseError(
            f'There is no model "{name}". The models are: {", ".join(manifest.models)}.'
        )
    return [name] if name else list(manifest.models)
