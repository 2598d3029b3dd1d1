"""What runs on a node. It is sent there whole, and so can report that semwarehouse is missing."""

import hashlib
import os
import pickle
import platform
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path

CHECKED = "SEMWAREHOUSE_CHECKED_FOR"


def installed() -> str | None:
    """The version, with a digest of the source: installs from two commits share a version."""
    package = find_spec("semwarehouse_ingestion")
    if package is None or package.origin is None:
        return None
    sources = sorted(Path(package.origin).parent.rglob("*.py"))
    digest = hashlib.sha256("".join(file.read_text("utf-8") for file in sources).encode())
    try:
        return f"{version('semwarehouse')} (source {digest.hexdigest()[:8]})"
    except PackageNotFoundError:
        return None


def _find_fault(expected: str, marker: Path, token: str) -> str | None:
    """Why this node cannot take part, as the rest of a sentence about it."""
    if (found := installed()) != expected:
        return (
            (f"has semwarehouse {found}" if found else "has no semwarehouse")
            + f", and this machine has {expected}. Install the same one on every node, in the "
            "environment that starts Ray."
        )
    folder = marker.parent
    try:
        shared = marker.read_text() == token
    except OSError:
        shared = False
    if not shared:
        return (
            f"cannot see {folder}. Put --out on storage that every node can read and write, "
            "mounted at the same path."
        )
    trial = marker.with_name(f"{marker.name}.{os.urandom(8).hex()}")
    try:
        trial.mkdir()
        trial.rmdir()
    except OSError as error:
        return (
            f"cannot write to {folder} ({error.strerror}). Let the user that runs Ray write "
            "there, or choose another --out."
        )
    return None


def execute(
    task: bytes | None, environment: dict[str, str], expected: str, marker: Path, token: str
) -> str | None:
    """Run a pickled task, if any, or return the node's fault. Nodes can join at any time."""
    # Before the task's libraries are imported, which is when they count their threads.
    os.environ.update(environment)
    # Once a build in each worker. The check reads all of our source.
    if os.environ.get(CHECKED) != token:
        if fault := _find_fault(expected, marker, token):
            return f"The Ray node {platform.node()} {fault}"
        os.environ[CHECKED] = token
    if task is not None:
        pickle.loads(task).execute()
    return None
