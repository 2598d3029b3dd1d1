"""Stores a few real uses of each described word in each slice."""

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.vocabulary.plan import last_batches
from semwarehouse_ingestion.corpus.concordance import first_uses, scan_first_uses, usages
from semwarehouse_ingestion.corpus.texts import Texts
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.scans import Scan
from semwarehouse_ingestion.engine.tasks import Stage, Task, Workspace
from semwarehouse_ingestion.slicing import Slice

# Fewer examples a slice where there are many slices, to keep the warehouse small.
MAX_EXAMPLES = 3
EXAMPLES_PER_WORD = 30
WORDS_PER_FILE = 100


def find_usages(
    workspace: Workspace,
    model: str,
    texts: Texts,
    slices: list[Slice],
    per_slice: int,
    first_words: list[str],
    first_slices: list[str],
    scan: Scan,
) -> None:
    """The first batch's words, in the slices that no later one has touched, have many small files.

    An addition changes a few of those rows, where it makes a passage a repeat. The other files
    come out the same, and are not published again.
    """
    found = usages(texts, slices, first_uses(scan, per_slice))
    files = np.arange(len(first_words)) // WORDS_PER_FILE + 1
    file = pl.col("word").replace_strict(first_words, files, default=0, return_dtype=pl.Int64)
    file *= pl.col("slice").is_in(pl.Series(first_slices, dtype=pl.String).implode())
    found = found.with_columns(model=pl.lit(model), file=file)
    parts = found.partition_by("file", include_key=False, as_dict=True) or {
        (0,): found.drop("file")
    }
    for (number,), rows in parts.items():
        path = workspace.path / f"usages.{number:03}.parquet"
        rows.write_parquet(path, compression_level=1, statistics=False)


FIND_USAGES = Stage("find_usages", "cache/usages", 8, find_usages)


def plan(runner: Runner, model: Model) -> Rounds:
    # Rare tracked words have a task of their own, so that `track` leaves the others' as it is.
    is_rare = pl.col("is_tracked") & (pl.col("pools").list.len() == 0)
    groups = model.vocabulary.table().filter("is_described").group_by(is_rare, maintain_order=True)
    yield [_task(runner, model, words) for _, words in groups]


def _task(runner: Runner, model: Model, words: pl.DataFrame) -> Task:
    texts, slices = model.layout.texts, model.layout.slices
    repeats = runner.root / model.table("repeats_folders")["folder"].item()
    per_slice = min(max(EXAMPLES_PER_WORD // len(slices), 1), MAX_EXAMPLES)
    return runner.task(
        FIND_USAGES,
        identity=(model.name, texts, slices, repeats, words.select("word", "pools").rows()),
        model=model.name,
        texts=texts,
        slices=slices,
        per_slice=per_slice,
        first_words=sorted(words.filter(pl.col("pools").list.contains(0))["word"]),
        first_slices=[label for label, batch in last_batches(model).items() if batch == 0],
        scan=model.scan(scan_first_uses, texts.corpus, slices, words["word"], per_slice, repeats),
    )


ANALYSIS = Analysis(("usages",), plan, needs=("vocabulary", "repeats_folders"))
ANALYSES = (ANALYSIS,)
