"""Runs the analyses that need no vectors, on a corpus that is read and indexed but not trained."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from semwarehouse.building import settings as parse
from semwarehouse.building.session import open_session
from semwarehouse.options import Source
from semwarehouse_ingestion.analyses.analysis import Model
from semwarehouse_ingestion.corpus.ingest import ingest
from semwarehouse_ingestion.corpus.layout import lay_out
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.store.manifest import ModelRecord
from semwarehouse_ingestion.store.tracking import Tracked
from semwarehouse_ingestion.vectors.embeddings import Embeddings


@contextmanager
def untrained(source: Source, folder: Path, **options: Any) -> Iterator[tuple[Runner, Model]]:
    """Tasks run in this process, so `time.process_time` measures them."""
    settings = parse.model_settings(options)
    with open_session(folder, {"jobs": 1, "quiet": True}) as session:
        runner, manifest = session.runner, session.manifest
        known = [batch for record in manifest.models.values() for batch in record.batches]
        batch = ingest(runner, parse.as_sources(source), settings.read, settings.text, known)
        record = manifest.models["main"] = ModelRecord(settings, [batch])
        manifest.save(folder)
        layout = lay_out(runner, "main", record)
        no_vectors = Embeddings(layout.slices, {}, layout.corpus.folder, None)
        yield runner, Model("main", record, no_vectors, Tracked([], {}), layout, "main", True)
