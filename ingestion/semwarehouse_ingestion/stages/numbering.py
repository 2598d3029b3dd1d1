"""Numbers the words of a few token files on their own, so that the index only has to renumber."""

from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from semwarehouse_ingestion.store.corpus import IDS, TOKENS, WORDS
from semwarehouse_ingestion.tasks import Stage, Workspace


def number_words(workspace: Workspace, folders: list[Path]) -> None:
    """Writes an id for every token of every document, and each id's word and count."""
    chunks = []
    for folder in folders:
        # The file has its words numbered by row group, so no token is ever read as text.
        with pq.ParquetFile(folder / TOKENS, read_dictionary=["tokens.list.element"]) as file:
            for group in range(file.num_row_groups):
                lists = file.read_row_group(group, ["tokens"], use_threads=False)["tokens"]
                chunks += pc.list_flatten(lists).chunks
        workspace.advance(1)
    kind = pa.dictionary(pa.int32(), pa.large_string())
    tokens = pa.chunked_array([chunk.cast(kind) for chunk in chunks], kind).combine_chunks()
    ids = tokens.indices.to_numpy()
    counts = np.bincount(ids, minlength=len(tokens.dictionary))
    pl.DataFrame({"word": tokens.dictionary, "count": counts}).write_parquet(workspace.path / WORDS)
    (workspace.path / IDS).write_bytes(ids.data)


NUMBER = Stage("number_words", "cache/numbered", 2, number_words)
