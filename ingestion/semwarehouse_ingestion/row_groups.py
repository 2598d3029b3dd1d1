"""Reads some rows of a Parquet file, and decodes only the groups that hold them."""

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from semwarehouse_ingestion.records import Integers


def read_groups_of(
    file: pq.ParquetFile, rows: Integers, columns: list[str]
) -> tuple[pa.Table, Integers]:
    """Those groups as one table, and where in it each of `rows` is."""
    sizes = np.array([file.metadata.row_group(n).num_rows for n in range(file.num_row_groups)])
    groups = np.searchsorted(sizes.cumsum(), rows, side="right")
    is_read = np.isin(np.arange(len(sizes)), groups)
    table = file.read_row_groups(np.flatnonzero(is_read).tolist(), columns, use_threads=False)
    skipped = (sizes * ~is_read).cumsum().astype(np.int64)
    return table, rows - skipped[groups]
