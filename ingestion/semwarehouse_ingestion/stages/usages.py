"""Stores a few real uses of each described word in each slice."""

from semwarehouse_ingestion.concordance import first_uses, usages
from semwarehouse_ingestion.scans import Scan
from semwarehouse_ingestion.slicing import Slice
from semwarehouse_ingestion.store.texts import Texts
from semwarehouse_ingestion.tasks import Stage, Workspace


def find_usages(
    workspace: Workspace, texts: Texts, slices: list[Slice], per_slice: int, scan: Scan
) -> None:
    found = usages(texts, slices, first_uses(scan, per_slice))
    found.write_parquet(workspace.path / "usages.parquet")


FIND_USAGES = Stage("find_usages", "cache/usages", 3, find_usages)
