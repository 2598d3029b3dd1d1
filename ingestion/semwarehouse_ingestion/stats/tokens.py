"""Steps that the kernels which pass over the text have in common.

Places are unsigned, as Numba tests every signed index for counting from the end. Import the module
and not its names, so that `Kernel` sees a change to it.
"""

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

Places = NDArray[np.uint64]


@register_jitable
def find(
    ids: NDArray[np.int32], start: int, end: int, slots: NDArray[np.int32], places: Places
) -> int:
    """Lists the places of the words that have a slot, and says how many there are.

    Any other place is overwritten, which is faster than a branch that cannot be predicted.
    """
    found, rarest = np.uint64(0), np.uint32(len(slots) - 1)
    for place in range(np.uint64(start), np.uint64(end)):
        places[found] = place
        found += np.uint64(slots[min(np.uint32(ids[place]), rarest)] >= 0)
    return int(np.int64(found))


@register_jitable
def is_repeat(repeats: NDArray[np.uint8], place: np.uint64) -> bool:
    return bool(repeats[place >> np.uint64(3)] >> (place & np.uint64(7)) & 1)
