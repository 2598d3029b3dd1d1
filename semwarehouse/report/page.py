"""Assembles the page from its templates, its scripts and a warehouse's data."""

import base64
import hashlib
import shlex
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import vl_convert
from altair.vegalite.v6.schema import SCHEMA_VERSION
from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from semwarehouse.charts import wording
from semwarehouse.charts.files import destination, write_whole
from semwarehouse.database import Database
from semwarehouse.options import FilePath
from semwarehouse.report.lexicon import lexicon
from semwarehouse.report.packing import Gallery
from semwarehouse.report.sections import Sections
from semwarehouse.summary import warning_lines

SCRIPTS = ("packs.js", "figures.js", "words.js", "panels.js")


def write_report(database: Database, out: FilePath, model: str) -> Path:
    path = destination(out, (".html", ".htm"))
    write_whole(path, render(database, model).encode())
    return path


def render(database: Database, model: str) -> str:
    gallery = Gallery()
    facts = database.select("word_facts", model=model, word=None)
    sections = Sections(database, model, gallery).all(facts)
    scripts = [_vega(), "(() => {\n'use strict';\n" + "\n".join(map(_asset, SCRIPTS)) + "})();"]
    return (
        _templates()
        .get_template("page.html")
        .render(
            **sections,
            name=database.file.parent.name,
            model=model,
            version=version("semwarehouse"),
            totals=database.select("totals", model=model).row(0, named=True),
            warnings=[line.removeprefix("Warning: ") for line in warning_lines(database, model)],
            ranked=len(facts),
            data={
                "templates": gallery.templates,
                "figures": gallery.packed(),
                "lexicon": lexicon(database, model, facts),
            },
            style=Markup(_asset("report.css")),
            scripts=[Markup(script) for script in scripts],
            script_hashes=" ".join(map(_policy_hash, scripts)),
        )
    )


def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("semwarehouse.report"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "counted": wording.counted,
        "evidence": wording.evidence,
        "probability": wording.probability,
        "number": _number,
        "shell": shlex.quote,
    }
    return environment


def _number(value: float | None, pattern: str = ",") -> str:
    return "" if value is None else format(value, pattern).replace("-", "\N{MINUS SIGN}")


def _vega() -> str:
    major_and_minor = SCHEMA_VERSION.rpartition(".")[0]
    return vl_convert.javascript_bundle(vl_version=major_and_minor)  # type: ignore[call-arg]


def _asset(name: str) -> str:
    return files("semwarehouse.report").joinpath("assets", name).read_text(encoding="utf-8")


def _policy_hash(script: str) -> str:
    """The page's content security policy lets only these scripts run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
