"""The Arxiv Academic Paper Dataset: JSON objects keyed by arXiv id, with LaTeX in tex_data."""

from semwarehouse_ingestion.readers.cells import cell_text, comma_separated
from semwarehouse_ingestion.readers.columns import column_key
from semwarehouse_ingestion.readers.table import Rows, Table
from semwarehouse_ingestion.records import Rejection

_NOT_ACCEPTED = ("corr", "no", "")


def is_aapr(table: Table) -> bool:
    return "tex_data" in table.columns


def aapr_table(table: Table, text_columns: tuple[str, ...]) -> Table:
    # Where other columns are the text, gigabytes of LaTeX must not become a field.
    reads_latex = not text_columns or "tex_data" in column_key(",".join(text_columns))
    derives_acceptance = "venue" in table.columns and "accepted" not in table.columns

    def rows() -> Rows:
        for item in table.rows():
            if not isinstance(item, Rejection):
                record = item[1]
                # The abstract may lack its stop words, so it stands in only for missing LaTeX.
                abstract = cell_text(record.get("abstract")).replace("%", "\\%")
                lines = record.pop("tex_data", None)
                if reads_latex:
                    record["tex_data"] = _source(lines) or abstract
                record["authors"] = comma_separated(record.get("authors"))
                if derives_acceptance:
                    record["accepted"] = cell_text(record.get("venue")).lower() not in _NOT_ACCEPTED
            yield item

    return Table(table.name, table.columns, rows)


def _source(lines: object) -> str:
    if not isinstance(lines, list):
        return cell_text(lines)
    return "\n".join(line.rstrip("\r\n") for line in lines if isinstance(line, str)).strip()
