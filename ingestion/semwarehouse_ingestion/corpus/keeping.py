"""What becomes of a model's documents and imported vectors when it is made again.

One rule: nothing is dropped unless the user gave its source again, or another copy exists. That is
its file, unchanged, or another model of the folder. Only --replace overrules this.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.corpus.corpus import TOKENS
from semwarehouse_ingestion.corpus.ingest import is_stored, tokenize_again
from semwarehouse_ingestion.engine.results import checksum
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.store.manifest import Batch, Manifest, ModelRecord

Input = dict[str, Any]


def batches_after(
    runner: Runner, manifest: Manifest, model: str, built: Batch, text: TextSettings
) -> list[Batch]:
    """The model's batches once `built` is its first: that, and the documents that it keeps."""
    earlier, notify = manifest.models[model], runner.reporter.notify
    if not earlier.batches:
        require_other_copies(manifest, model, [])
        return [built]
    first, *added = earlier.batches
    matched = list(map(_Sources(first.inputs).has, built.inputs))
    is_repeat = all(matched) or first.token_folders == built.token_folders
    elsewhere = {s for name, m in manifest.models.items() if name != model for s in m.selections}
    kept = []
    for batch in earlier.batches:
        left = _not_read_again(batch, earlier, built)
        if batch is first or not is_repeat:
            where = (batch.read or earlier.settings.read).where
            only = [s for s in left if (s["xxh3"], where) not in elsewhere and not _is_on_disk(s)]
            only = only if is_stored(runner, batch) else []
            if batch is not first and len(only) < len(left):
                notify(
                    f"The model is built from other sources, so what `add` read from "
                    f"{batch.origin} is dropped. Add it again to keep it."
                )
            left = only
        if left and (rest := _rest(runner, batch, left, built, earlier.settings.text, text)):
            if not (is_repeat or any(matched)):
                raise _only_copy(model, "documents", left[0], "Give the model's first sources too")
            notify(
                f"The documents that came from {rest.origin} are kept. --replace builds from the "
                "given sources alone."
            )
            kept.append(rest)
    was_added = {s["xxh3"] for s in first.inputs if s.get("is_added")}
    was_added.update(*(batch.checksums - first.checksums for batch in added))
    inputs = [s | {"is_added": True} if s["xxh3"] in was_added else s for s in built.inputs]
    return [replace(built, inputs=inputs), *kept]


def require_other_copies(manifest: Manifest, model: str, given: list[Input]) -> None:
    """Refuse to replace imported vectors whose files are gone, unless they are `given` again."""
    imported = {name: m.imported.inputs for name, m in manifest.models.items() if m.imported}
    own, again = imported.pop(model, []), _Sources(given)
    elsewhere = {source["xxh3"] for inputs in imported.values() for source in inputs}
    for source in own:
        if not (again.has(source) or source["xxh3"] in elsewhere or _is_on_disk(source)):
            raise _only_copy(model, "vectors", source, "Put the file back")


class _Sources:
    """Knows a file after it has moved, by its content, and after an edit, by its path."""

    def __init__(self, inputs: Collection[Input]) -> None:
        self.checksums, self.paths = ({s[key] for s in inputs} for key in ("xxh3", "path"))

    def has(self, source: Input) -> bool:
        return source["xxh3"] in self.checksums or source["path"] in self.paths


def _not_read_again(batch: Batch, earlier: ModelRecord, built: Batch) -> list[Input]:
    given = _Sources(built.inputs)
    if batch is earlier.batches[0]:
        # A file that is added, overwritten and added again is no edit of itself.
        return [
            source
            for source in batch.inputs
            if source["xxh3"] not in given.checksums
            and (source.get("is_added") or source["path"] not in given.paths)
        ]
    # An addition with flags of its own may hold other rows of the same file.
    is_read_alike = batch.read in (earlier.settings.read, built.read)
    return [s for s in batch.inputs if not (is_read_alike and s["xxh3"] in given.checksums)]


def _is_on_disk(source: Input) -> bool:
    path = source["path"]
    return bool(path) and Path(path).is_file() and checksum(Path(path)) == source["xxh3"]


def _rest(
    runner: Runner,
    batch: Batch,
    inputs: list[Input],
    built: Batch,
    stored_text: TextSettings,
    text: TextSettings,
) -> Batch | None:
    """The batch's documents from these inputs that `built` lacks, tokenized with `text`."""
    if not is_stored(runner, batch):
        # Laying it out says which file mends it.
        return batch
    batch = batch if text == stored_text else tokenize_again(runner, batch, text)
    rows = _documents(runner, batch)
    names = rows["file"].unique()
    others = [source for source in batch.inputs if source not in inputs]
    of_others = _named_by(names, others) - _named_by(names, inputs)
    content = pl.struct("hash", "date")
    is_new = ~content.is_in(_documents(runner, built).select(content).to_series().implode())
    wanted = rows.select(is_new & ~pl.col("file").is_in(list(of_others))).to_series()
    if not rows.filter(wanted)["length"].sum():
        return None
    rest = batch if wanted.all() else tokenize_again(runner, batch, text, wanted)
    return replace(rest, inputs=inputs)


def _documents(runner: Runner, batch: Batch) -> pl.DataFrame:
    schema = {"hash": pl.UInt64, "date": pl.Date, "length": pl.Int64, "file": pl.String}
    files = (runner.root / folder / TOKENS for folder in batch.token_folders)
    parts = (pl.read_parquet(file, columns=list(schema), glob=False) for file in files)
    return pl.concat([pl.DataFrame(schema=schema), *parts])


def _named_by(names: Iterable[str], inputs: list[Input]) -> set[str]:
    """A row names its file from the source's own name down, and on into any archive."""
    paths = [PurePath(source["path"]).parts for source in inputs if source["path"]]
    ends = {parts[first:] for parts in paths for first in range(len(parts))}
    split = {name: PurePath(name).parts for name in names}
    return {
        n for n, parts in split.items() if any(parts[: k + 1] in ends for k in range(len(parts)))
    }


def _only_copy(model: str, what: str, source: Input, remedy: str) -> SemwarehouseError:
    origin = f"{source['path']}, which is gone or has changed" if source["path"] else "a data frame"
    return SemwarehouseError(
        f"Model {model} has {what} from {origin}, and may hold their only copy. {remedy}, or use "
        "another --model or --out, or pass --replace to discard them."
    )
