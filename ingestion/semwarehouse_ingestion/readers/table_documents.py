"""A table's rows as documents."""

from collections.abc import Callable, Iterator, Sequence

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.cells import cell_text, document_fields, field_text
from semwarehouse_ingestion.readers.columns import Columns, choose_columns, listing
from semwarehouse_ingestion.readers.date_column import DateColumn
from semwarehouse_ingestion.readers.dates import DateError
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.path_dates import arxiv_paper, path_date
from semwarehouse_ingestion.readers.table import Table
from semwarehouse_ingestion.records import Date, Document, Rejection

_Dater = Callable[[int | None, dict[str, object]], Date]


def table_documents(
    table: Table, path_names: Sequence[str], settings: ReadSettings, notices: Notices
) -> Iterator[Document | Rejection]:
    """`path_names` dates the rows of a table that has no date column, such as 2007.csv."""
    name = table.name
    if not table.columns:
        return iter([Rejection(name, None, "the file is empty")])
    columns = choose_columns(name, table.columns, settings)
    date_source, take_date = _dater(table, columns, path_names, settings)
    guess = f"text = {' + '.join(columns.text)}, date = {date_source}"
    notices.guess(name, f"{guess}, id = {columns.id}" if columns.id else guess)
    return _documents(table, columns, take_date)


def _documents(table: Table, columns: Columns, take_date: _Dater) -> Iterator[Document | Rejection]:
    name = table.name
    first_text, *other_texts = columns.text
    id_key = columns.id or ""
    is_latex = "tex_data" in columns.text
    for item in table.rows():
        if isinstance(item, Rejection):
            yield item
            continue
        row, record = item
        identifier = field_text(record.get(id_key)) or None
        text = cell_text(record.pop(first_text, None), " ")
        for key in other_texts:
            text = f"{text}\n\n{cell_text(record.pop(key, None), ' ')}".strip()
        if not text:
            yield Rejection(name, row, "no text", identifier)
            continue
        if len(text) > limits.DOCUMENT_CHARACTERS:
            raise limits.too_long(f"{name}, row {row}")
        try:
            date = take_date(row, record)
        except DateError as error:
            yield Rejection(name, row, str(error), identifier)
            continue
        record.pop(id_key, None)
        fields = document_fields(record, name, row) if record else {}
        yield Document(text, date, name, row, identifier, fields, is_latex)


def _dater(
    table: Table, columns: Columns, path_names: Sequence[str], settings: ReadSettings
) -> tuple[str, _Dater]:
    """Where the dates come from, in words, and how to take one from a row."""
    if columns.date and columns.date != columns.id:
        source = " + ".join((columns.date, *columns.finer))
        return source, DateColumn(table, columns, settings.date_format).take

    def from_id(_row: int | None, record: dict[str, object]) -> Date:
        identifier = cell_text(record.get(columns.id or ""))
        if paper := arxiv_paper(identifier):
            return paper[1]
        raise DateError(f'no date: "{identifier:.60}" is no arXiv id')

    if columns.id and _has_arxiv_ids(table, columns.id):
        return "the arXiv id", from_id
    if columns.date:
        return columns.date, DateColumn(table, columns, settings.date_format).take
    try:
        date = path_date(path_names, settings.date_format)
    except DateError:
        raise SemwarehouseError(
            f"{table.name}: cannot tell which column holds the date. Name it with --date. "
            f"{listing(table.columns)}"
        ) from None
    return "the file's path", lambda _row, _record: date


def _has_arxiv_ids(table: Table, key: str) -> bool:
    first_rows = (item for _, item in zip(range(20), table.rows(), strict=False))
    return any(
        arxiv_paper(cell_text(item[1].get(key)))
        for item in first_rows
        if not isinstance(item, Rejection)
    )
