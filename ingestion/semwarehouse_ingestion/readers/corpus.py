"""A whole corpus: its files, and the documents in them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.readers.dates import check_date_format
from semwarehouse_ingestion.readers.drafts import Chunk, Draft, finished, gathered
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.path_columns import PathColumns
from semwarehouse_ingestion.readers.plan import plan_entries
from semwarehouse_ingestion.readers.portions import Findings, Portion
from semwarehouse_ingestion.readers.reading import Reading
from semwarehouse_ingestion.readers.shaping import shaped
from semwarehouse_ingestion.readers.side_tables import named_file
from semwarehouse_ingestion.readers.sources import list_entries
from semwarehouse_ingestion.readers.table import Notify

# A portion's findings and notices, as JSON.
Report = dict[str, Any]
Delegate = Callable[[list[Portion]], list[Report]]


def find_files(sources: Sequence[str | Path], settings: ReadSettings) -> list[Path]:
    """Every file whose bytes affect what read_sources yields, sorted, each once."""
    plan = plan_entries(_corpus_entries(sources, settings), settings.encoding)
    entries = [*plan.parts.values(), *(entry for entry, _ in (*plan.read, *plan.unreadable))]
    # An unused LaTeX file becomes the paper if it gains a preamble.
    entries += [entry for entry, _ in plan.skipped if entry.suffix == ".tex"]
    if settings.metadata:
        entries.append(named_file(settings.metadata))
    paths = {Path(entry.identity) for entry in entries}
    return sorted(path for path in paths if path.is_file())


def name_files(
    sources: Sequence[str | Path], settings: ReadSettings, notify: Notify | None = None
) -> list[str]:
    """The paths by which files are found, which give them dates and ids even through links."""
    entries = _corpus_entries(sources, settings, notify)
    if settings.path_columns:
        template = PathColumns(settings.path_columns)
        return [f"{entry.root}:{entry.name}:{template.cells(entry)}" for entry in entries]
    return [f"{entry.root}:{entry.name}" for entry in entries]


def read_sources(
    sources: Sequence[str | Path] | pl.DataFrame,
    settings: ReadSettings,
    notify: Notify,
    delegate: Delegate | None = None,
) -> Iterator[Chunk]:
    """Stream each row or file of the sources as a document, or as a rejection that says why not.

    Before this returns, `delegate` has the portions of a large corpus read. They are not streamed.
    """
    check_date_format(settings.date_format)
    notices = Notices(notify)
    reading = Reading(settings, notices)
    if isinstance(sources, pl.DataFrame):
        return _chunks(reading.frame(sources), settings, notices, notices.finish)
    own, reports = reading.survey(_corpus_entries(sources, settings)), []
    # The user's SQL sees all rows at once, and a table's join with metadata counts them in turn.
    if delegate and not (settings.where or settings.derive):
        portions = list(own.cut(may_cut_files=not settings.metadata))
        if len(portions) > 1:
            own, reports = replace(own, plan=replace(own.plan, read=[])), delegate(portions)

    def items() -> Iterator[Draft | pl.DataFrame]:
        yield from reading.files(own)
        found = reading.findings()
        for report in reports:
            found.add(Findings(**report["findings"]))
        notices.take_over(report["notices"] for report in reports)
        reading.judge(", ".join(sorted(map(str, sources))[:3]), found)

    return _chunks(items(), settings, notices, notices.finish)


def read_portion(portion: Portion, settings: ReadSettings, report: Report) -> Iterator[Chunk]:
    """Fills `report` when its last chunk is read."""
    notices = Notices(lambda _: None)
    reading = Reading(settings, notices)

    def finish() -> None:
        report.update(findings=vars(reading.findings()), notices=notices.pending())

    return _chunks(reading.files(portion), settings, notices, finish)


def _chunks(
    items: Iterator[Draft | pl.DataFrame],
    settings: ReadSettings,
    notices: Notices,
    finish: Callable[[], None],
) -> Iterator[Chunk]:
    drafts = gathered(items)
    if settings.where or settings.derive:
        drafts = shaped(drafts, settings, notices)
    for chunk in map(finished, drafts):
        _count_lost_characters(chunk.documents, notices)
        yield chunk
    finish()


def _count_lost_characters(documents: pl.DataFrame, notices: Notices) -> None:
    marked = documents.filter(pl.col("text").str.contains("\ufffd", literal=True))
    if len(marked):
        places = pl.concat_str("file", "row", separator=" row ", ignore_nulls=True)
        what = "Documents that have U+FFFD, the mark of a character lost in decoding"
        notices.count(what, *marked.head(3).select(places).to_series(), times=len(marked))


def _corpus_entries(
    sources: Sequence[str | Path], settings: ReadSettings, notify: Notify | None = None
) -> list[Entry]:
    entries, exports = list_entries(sources)
    if notify and exports:
        notices = Notices(notify)
        what = "Skipped files that semwarehouse wrote (name one to read it)"
        notices.count(what, *exports, times=len(exports))
        notices.finish()
    metadata = named_file(settings.metadata).identity if settings.metadata else None
    return [entry for entry in entries if entry.identity != metadata]
