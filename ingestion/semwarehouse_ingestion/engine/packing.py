"""Puts several small numbers in one, as DuckDB takes as long to store a byte as a bigint."""

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers

# These fit in a float64, so BLAS can do the shifting. sql/contexts/stg_unpacked.sql has it too.
BITS_PER_NUMBER = 50


def packed(values: NDArray[np.number], bits: int) -> Integers:
    """Each row of whole numbers from 0 up and under 2**bits, with the first in the lowest bits."""
    count, (rows, width) = BITS_PER_NUMBER // bits, values.shape
    numbers = -(-width // count)
    padded = np.zeros((rows, numbers * count))
    padded[:, :width] = values
    shifted = padded.reshape(-1, count) @ 2.0 ** (bits * np.arange(count))
    return shifted.astype(np.int64).reshape(rows, numbers)
