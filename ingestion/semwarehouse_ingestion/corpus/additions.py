"""What becomes of the documents that `add` brought in, when their model is built again."""

from pathlib import Path

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.corpus.ingest import is_stored, tokenize_again
from semwarehouse_ingestion.engine.results import checksum
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.store.manifest import Batch, ModelRecord


def kept_additions(
    runner: Runner, earlier: ModelRecord, built: Batch, text: TextSettings
) -> list[Batch]:
    """The batches that follow `built`. None is dropped unless its sources can be read again."""
    if not earlier.batches:
        return []
    first, *added = earlier.batches
    # An addition that is among the sources is read with them.
    kept = [batch for batch in added if not batch.checksums <= built.checksums]
    is_same = first.checksums == built.checksums or first.token_folders == built.token_folders
    if not is_same:
        kept = _only_copies(runner, kept)
        if kept and not first.checksums <= built.checksums:
            raise SemwarehouseError(
                f"This build would replace the documents that `add` read from {kept[0].origin}, "
                "which is gone or has changed, so they may be the only copy. Give the model's "
                "first sources too, which keeps them, or use another --out or --model."
            )
    if kept:
        runner.reporter.notify("The documents that `add` brought in are kept.")
    return [
        batch
        if text == earlier.settings.text or not is_stored(runner, batch)
        else tokenize_again(runner, batch, text)
        for batch in kept
    ]


def _only_copies(runner: Runner, batches: list[Batch]) -> list[Batch]:
    copies = []
    for batch in batches:
        if is_stored(runner, batch) and not _can_be_read_again(batch):
            copies.append(batch)
        else:
            runner.reporter.notify(
                f"The model is built from other sources, so what `add` read from {batch.origin} "
                "is dropped. Add it again to keep it."
            )
    return copies


def _can_be_read_again(batch: Batch) -> bool:
    return all(
        source["path"]
        and Path(source["path"]).is_file()
        and checksum(Path(source["path"])) == source["xxh3"]
        for source in batch.inputs
    )
