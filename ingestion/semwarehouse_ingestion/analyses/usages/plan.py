"""Stores a few real uses of each described word in each slice."""

import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.corpus.concordance import first_uses, scan_first_uses, usages
from semwarehouse_ingestion.corpus.texts import Texts
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.scans import Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.slicing import Slice

# Fewer examples a slice where there are many slices, to keep the warehouse small.
MAX_EXAMPLES = 3
EXAMPLES_PER_WORD = 30


def find_usages(
    workspace: Workspace, model: str, texts: Texts, slices: list[Slice], per_slice: int, scan: Scan
) -> None:
    found = usages(texts, slices, first_uses(scan, per_slice))
    found = found.with_columns(model=pl.lit(model))
    found.write_parquet(workspace.path / "usages.parquet", compression_level=1, statistics=False)


FIND_USAGES = Stage("find_usages", "cache/usages", 5, find_usages)


def plan(runner: Runner, model: Model) -> Rounds:
    texts, slices = model.layout.texts, model.layout.slices
    repeats = runner.root / model.table("repeats_folders")["folder"].item()
    per_slice = min(max(EXAMPLES_PER_WORD // len(slices), 1), MAX_EXAMPLES)
    # Rare tracked words have a task of their own, so that `track` leaves the others' as it is.
    described = model.vocabulary.table().filter("is_described")
    groups = described.group_by(pl.col("is_tracked") & ~pl.col("is_neighbor"), maintain_order=True)
    yield [
        runner.task(
            FIND_USAGES,
            identity=(model.name, texts, slices, repeats, words.to_list()),
            model=model.name,
            texts=texts,
            slices=slices,
            per_slice=per_slice,
            scan=model.scan(scan_first_uses, texts.corpus, slices, words, per_slice, repeats),
        )
        for words in (group["word"] for _, group in groups)
    ]


ANALYSIS = Analysis(("usages",), plan, needs=("vocabulary", "repeats_folders"))
ANALYSES = (ANALYSIS,)
