"""Writes a chart or a report to its file, whole or not at all."""

import io
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semwarehouse.options import FilePath
from semwarehouse_ingestion.errors import SemwarehouseError

if TYPE_CHECKING:
    from semwarehouse.charts.figure import Chart

IMAGE_SUFFIXES = (".svg", ".png", ".pdf")
# About 300 dots an inch at the chart's natural size, as journals ask.
PNG_SCALE = 3


def destination(out: FilePath, suffixes: Sequence[str]) -> Path:
    """Checked before the work is done. The suffix also keeps a slip from replacing a corpus."""
    path = Path(out).expanduser()
    if path.exists() and not path.is_file():
        raise SemwarehouseError(
            f"{path} is not a file. Name one, such as {path / 'out'}{suffixes[0]}."
        )
    if path.suffix.lower() not in suffixes:
        raise SemwarehouseError(f"{path}: the file's name must end in {' or '.join(suffixes)}.")
    return path


def save_image(chart: "Chart", path: Path) -> None:
    kind: Any = path.suffix.lower().lstrip(".")
    image: Any = io.StringIO() if kind == "svg" else io.BytesIO()
    chart.save(image, format=kind, scale_factor=PNG_SCALE if kind == "png" else 1)
    write_whole(path, image.getvalue().encode() if kind == "svg" else image.getvalue())


def write_whole(path: Path, content: bytes) -> None:
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        # A folder, as a temporary file would be readable by its owner alone.
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".semwarehouse-") as scratch:
            partial = Path(scratch, target.name)
            partial.write_bytes(content)
            partial.replace(target)
    except OSError as error:
        raise SemwarehouseError(
            f"Cannot write {path}: {error.strerror}. Choose another place."
        ) from None
