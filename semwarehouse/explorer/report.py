"""The report: the pages of every word and tracked axis, packed into one file that works offline."""

import base64
import gzip
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from semwarehouse.charts.files import destination
from semwarehouse.database import Database
from semwarehouse.explorer import pages
from semwarehouse.explorer.shell import bundling, compact, document
from semwarehouse.options import FilePath
from semwarehouse.output import writing
from semwarehouse.panels.site import Page, Site

PAGES_PER_CHUNK = 200


def write_report(database: Database, out: FilePath, model: str) -> Path:
    path = destination(out, (".html", ".htm"))
    with writing(path, database) as partial:
        with bundling():
            data = _data(Site(database, model, is_live=False))
        partial.write_bytes(document(data).encode())
    return path


def _data(site: Site) -> Page:
    fixed = {name: page(site) for name, page in pages.FIXED.items()}
    # The overview stays readable, for search and for a browser without scripts.
    overview = fixed.pop("overview")
    packs = {name: _pack([page]) for name, page in fixed.items()}
    packs["word"] = _pack(pages.word.word(site, site.stories[word]) for word in site.stories.words)
    packs["axis"] = _pack(pages.axis.tracked_axes(site))
    return {"site": site.about, "overview": overview, "packs": packs}


def _pack(records: Iterable[Page]) -> Page:
    """Compressed in chunks, so that the browser unpacks only what it shows."""
    remaining, chunks = iter(records), []
    while chunk := list(islice(remaining, PAGES_PER_CHUNK)):
        packed = gzip.compress(compact(chunk).encode(), compresslevel=6, mtime=0)
        chunks.append(base64.b64encode(packed).decode())
    return {"size": PAGES_PER_CHUNK, "chunks": chunks}
