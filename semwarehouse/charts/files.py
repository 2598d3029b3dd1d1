"""Turns charts into files, and is the only caller of vl_convert."""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semwarehouse.database import Database
from semwarehouse.options import FilePath
from semwarehouse.output import writing
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.memory import address_space_limit

if TYPE_CHECKING:
    from semwarehouse.charts.figure import Chart

IMAGE_SUFFIXES = (".svg", ".png", ".pdf")
# About 300 dots an inch at the chart's natural size, as journals ask.
PNG_SCALE = 3
# What the JavaScript engine in vl_convert reserves, and never uses.
ENGINE_GIGABYTES = 70
IN_PER_CHILD = """
import pickle, sys, vl_convert
if sys.platform != "win32":
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
function, options = pickle.load(sys.stdin.buffer)
pickle.dump(getattr(vl_convert, function)(**options), sys.stdout.buffer)
"""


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


def save_image(chart: "Chart", path: Path, database: Database | None = None) -> None:
    import altair as alt

    kind = path.suffix.lower().lstrip(".")
    with writing(path, database) as partial:
        with alt.data_transformers.enable("default", max_rows=None):
            specification = chart.to_dict()
        scale: dict[str, Any] = {"scale": PNG_SCALE} if kind == "png" else {}
        image = _convert(f"vegalite_to_{kind}", vl_spec=specification, **scale)
        partial.write_bytes(image.encode() if kind == "svg" else image)


@cache
def vega_bundle() -> str:
    """Vega, Vega-Lite and Vega-Embed, as one script for a page. Other threads run meanwhile."""
    return str(_convert("javascript_bundle", apart=True))


def _convert(function: str, apart: bool = False, **options: Any) -> Any:
    """Call vl_convert: in a child if `apart`, or if a limit on address space may abort it."""
    from altair.vegalite.v6.schema import SCHEMA_VERSION

    options["vl_version"] = SCHEMA_VERSION.rpartition(".")[0]
    limit = address_space_limit()
    if limit is None and not apart:
        import vl_convert

        return getattr(vl_convert, function)(**options)
    child = subprocess.run(
        [sys.executable, "-P", "-c", IN_PER_CHILD],
        input=pickle.dumps((function, options)),
        capture_output=True,
        check=False,
    )
    if child.returncode == 0:
        return pickle.loads(child.stdout)
    if limit is None or (child.returncode > 0 and limit > ENGINE_GIGABYTES * 1e9):
        raise RuntimeError(child.stderr.decode(errors="replace"))
    raise SemwarehouseError(
        f"Cannot draw charts: the address space is limited to {limit / 1e9:.1f} GB (ulimit -v), "
        f"and the JavaScript engine that draws them reserves {ENGINE_GIGABYTES} GB, though it "
        "uses little. Run this without that limit, or on a copy of the warehouse on another "
        "machine."
    )
