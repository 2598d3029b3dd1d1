"""Puts several small numbers in one, as DuckDB takes as long to store a byte as a bigint."""

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers

# These fit in a float64, so BLAS can do the shifting. sql/contexts/stg_unpacked.sql has it too.
BITS_PER_NUMBER = 50
# A batch of this size stays in the processor's cache.
VALUES_PER_BATCH = 2**15


def packed(values: NDArray[np.number], bits: int) -> Integers:
    """Each row of whole numbers from 0 up and under 2**bits, with the first in the lowest bits."""
    count, (rows, width) = BITS_PER_NUMBER // bits, values.shape
    numbers = -(-width // count)
    result, shifts = np.empty((rows, numbers), np.int64), 2.0 ** (bits * np.arange(count))
    padded = np.zeros((1 + VALUES_PER_BATCH // width, numbers * count))
    for first in range(0, rows, len(padded)):
        batch = padded[: rows - first]
        batch[:, :width] = values[first : first + len(batch)]
        result[first : first + len(batch)] = (batch.reshape(-1, count) @ shifts).reshape(
            -1, numbers
        )
    return result
