"""Packs the pages of every word and tracked axis into one file that works offline."""

import base64
import gzip
from collections.abc import Iterable
from contextlib import closing
from itertools import islice
from pathlib import Path

from semwarehouse.charts.files import destination
from semwarehouse.database import Database
from semwarehouse.explorer import pages
from semwarehouse.explorer.shell import bundling, compact, document
from semwarehouse.options import FilePath
from semwarehouse.output import writing
from semwarehouse.panels.site import Page, Site
from semwarehouse.report.gate import Gate
from semwarehouse.report.scope import one_corpus

PAGES_PER_CHUNK = 200


def write_report(database: Database, out: FilePath, model: str) -> Path:
    path = destination(out, (".html", ".htm"))
    with writing(path, database) as partial:
        with bundling(), closing(one_corpus(database, model)) as scoped:
            data = report_data(Site(scoped, model, is_live=False))
        partial.write_bytes(document(data).encode())
    return path


def report_data(site: Site) -> Page:
    """All of it passes the gate, the pages that most need their quotations first."""
    gate = Gate(site.totals["tokens"] or 0)
    fixed = {name: gate.passed(page(site)) for name, page in pages.FIXED.items()}
    words = _by_interest(site, fixed["overview"])
    places = {word: place for place, word in enumerate(words)}
    fixed["words"]["places"] = [places[word] for word in site.stories.words]
    # The overview stays readable, for search and for a browser without scripts.
    overview = fixed.pop("overview")
    packs = {name: _pack([page]) for name, page in fixed.items()}
    packs["word"] = _pack(gate.passed(pages.word.word(site, site.stories[w])) for w in words)
    packs["axis"] = _pack(map(gate.passed, pages.axis.tracked_axes(site)))
    about = gate.passed(site.about) | {"templates": site.templates}
    # These are the alphabet's, and their digits would pass for a telephone number.
    about["settings"]["letters"] = site.about["settings"]["letters"]
    return {"site": about, "overview": overview, "packs": packs}


def _by_interest(site: Site, overview: Page) -> list[str]:
    """The overview's words, the tracked targets and each pair of groups' foremost, and then the
    others by rank."""
    foremost = {row["word"] for row in overview["changed"]["rows"]}
    foremost.update(site.rows("chart_trends").head(pages.overview.LISTED_WORDS)["target"])
    gaps = site.rows("report_gaps", pair=None, limit=pages.overview.LISTED_WORDS, misses=0)
    foremost.update(gaps["word"])

    def interest(word: str) -> tuple[bool, float]:
        facts = site.stories[word].facts
        return word not in foremost, facts["rank"] if facts else float("inf")

    return sorted(site.stories.words, key=interest)


def _pack(records: Iterable[Page]) -> Page:
    """Compressed in chunks, so that the browser unpacks only what it shows."""
    remaining, chunks = iter(records), []
    while chunk := list(islice(remaining, PAGES_PER_CHUNK)):
        packed = gzip.compress(compact(chunk).encode(), compresslevel=6, mtime=0)
        chunks.append(base64.b64encode(packed).decode())
    return {"size": PAGES_PER_CHUNK, "chunks": chunks}
