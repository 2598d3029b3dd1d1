"""Corpora as people have them, read into documents and rejections."""

from semwarehouse_ingestion.readers.columns import column_key
from semwarehouse_ingestion.readers.corpus import (
    Report,
    find_files,
    name_files,
    read_portion,
    read_sources,
)
from semwarehouse_ingestion.readers.drafts import Chunk
from semwarehouse_ingestion.readers.portions import Portion
from semwarehouse_ingestion.readers.side_tables import read_coordinates, read_phrases

# Raise this whenever the readers would make other documents of the same files.
READ_VERSION = 4

__all__ = [
    "READ_VERSION",
    "Chunk",
    "Portion",
    "Report",
    "column_key",
    "find_files",
    "name_files",
    "read_coordinates",
    "read_phrases",
    "read_portion",
    "read_sources",
]
