"""The one HTML document, with its scripts and style inside it, in which every page is shown."""

import base64
import hashlib
import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from semwarehouse.charts.files import vega_bundle
from semwarehouse.panels.panel import panels

ASSETS = files("semwarehouse.explorer") / "assets"
SHARED_SCRIPTS = ("html", "fold", "source", "search", "figures", "readout", "parts", "lists")
PAGE_SCRIPTS = (
    "overview",
    "word",
    "axis",
    "rankings",
    "groups",
    "corpus",
    "lines",
    "studies",
    "sql",
)


@contextmanager
def bundling() -> Iterator[None]:
    """Bundling the chart library takes seconds, in which other work can be done."""
    with ThreadPoolExecutor() as threads:
        bundle = threads.submit(vega_bundle)
        yield
        bundle.result()


def document(data: dict[str, Any]) -> str:
    """With `packs` in its data it is a report. Without, it asks the server for each page."""
    names = [*SHARED_SCRIPTS, *(f"pages/{name}" for name in PAGE_SCRIPTS), "router"]
    sources = [_asset(f"{name}.js") for name in names]
    layouts = (files("semwarehouse.panels") / name / "layout.js" for name in panels())
    sources[-1:-1] = [file.read_text(encoding="utf-8") for file in layouts if file.is_file()]
    own = "\n".join(sources)
    scripts = [vega_bundle(), f"(() => {{\n'use strict';\n{own}}})();"]
    template = Environment(autoescape=True, trim_blocks=True).from_string(_asset("shell.html"))
    return template.render(
        data=data,
        # No "<" is left that could end the script element.
        json=Markup(compact(data).replace("<", "\\u003c")),
        version=version("semwarehouse"),
        style=Markup(_asset("explorer.css")),
        scripts=[Markup(script) for script in scripts],
        script_hashes=Markup(" ".join(map(_policy_hash, scripts))),
    )


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


def _asset(name: str) -> str:
    return ASSETS.joinpath(name).read_text(encoding="utf-8")


def _policy_hash(script: str) -> str:
    """The page's content security policy lets only these scripts run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
