"""One part of another task's pass over the text."""

from semwarehouse_ingestion.scans import Part, Scan
from semwarehouse_ingestion.tasks import Stage, Workspace


def scan_part(workspace: Workspace, scanned: Scan, part: Part) -> None:
    scanned.store(part, workspace.path)


SCAN_PART = Stage("scan_part", "cache/scans", 1, scan_part)
