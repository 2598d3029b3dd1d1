"""The table formats, as readers of an input file."""

from semwarehouse_ingestion.readers.columns import DATE_NAMES, TEXT_NAMES, column_key
from semwarehouse_ingestion.readers.formats import vertical
from semwarehouse_ingestion.readers.formats.base import InputFile
from semwarehouse_ingestion.readers.formats.delimited import delimited_table, find_layout
from semwarehouse_ingestion.readers.formats.frames import arrow_table, parquet_table
from semwarehouse_ingestion.readers.formats.json_layouts import json_table
from semwarehouse_ingestion.readers.formats.spreadsheet import sheet_tables
from semwarehouse_ingestion.readers.known_exports import recognize
from semwarehouse_ingestion.readers.names import file_id
from semwarehouse_ingestion.readers.table import Table


def read_delimited(file: InputFile) -> list[Table]:
    return [delimited_table(file.entry, file.encoding, file.expected)]


def read_workbook(file: InputFile) -> list[Table]:
    return sheet_tables(file.entry, file.expected)


def read_json(file: InputFile) -> list[Table]:
    return [json_table(file.entry, file.encoding, file.expected)]


def read_parquet(file: InputFile) -> list[Table]:
    return [parquet_table(file.entry, file.part)]


def read_arrow(file: InputFile) -> list[Table]:
    return [arrow_table(file.entry)]


def read_conllu(file: InputFile) -> list[Table]:
    return [vertical.conllu_table(file.entry, file.encoding, file_id(file.entry))]


def read_vertical(file: InputFile) -> list[Table]:
    return [vertical.vertical_table(file.entry, file.encoding, file_id(file.entry))]


def is_conllu(file: InputFile) -> bool:
    start = file.start
    return file.entry.suffix == ".conllu" or ("\t" in start and vertical.is_conllu(start))


def is_vertical(file: InputFile) -> bool:
    return "\t" in file.start and vertical.is_vertical(file.start)


def has_header(file: InputFile) -> bool:
    """Excel saves tab-separated tables as .txt."""
    entry, start = file.entry, file.start
    is_likely = entry.named or (
        "\t" in start and _is_header(start.split("\n")[0].split("\t"), file)
    )
    if entry.suffix != ".txt" or not is_likely:
        return False
    return _is_header(find_layout(entry, file.encoding, file.expected)[2], file)


def _is_header(names: list[str], file: InputFile) -> bool:
    keys = {column_key(name[:100].strip('"')) for name in names}
    if len(keys) < 2:
        return False
    texts = {*TEXT_NAMES, *map(column_key, file.settings.text)}
    dates = {*DATE_NAMES, column_key(file.settings.date or "date")}
    return bool((keys & texts and keys & dates) or recognize(keys))
