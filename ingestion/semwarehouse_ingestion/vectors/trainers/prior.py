"""The Bernoulli model's Gaussian prior, applied lazily.

log prior = -1/2 (|alpha|^2 + |rho[0]|^2) - lambda/2 sum_t |rho[t] - rho[t-1]|^2 / gap[t]

Context vectors are a walk of one slice, so one class serves both.
"""

from itertools import pairwise

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Vectors

# An epoch has this many rounds, and the prior acts between them. A power of two.
ROUNDS = 32
# The precision that draws the context vectors and the first slice toward zero.
_LAMBDA_0 = 1.0
# A word waits for the prior until it has occurred about this often in each slice.
_OCCURRENCES_PER_WAIT = 2
# The most occurrences that one step of a word's mean may stand for; far more would overshoot.
_OCCURRENCES_PER_STEP = 12
# Words are handled this many at a time, so that their walks stay in the cache.
_WORDS_AT_ONCE = 256


class LazyPrior:
    """Owes each word the prior's pull since that word was last settled, and pays it in one step.

    Frequent words are settled after every round and rare ones once an epoch, so that the prior's
    work follows the amount of text rather than the number of parameters.

    An occurrence moves one slice of T, so a word's mean over time would learn T times slower than
    in a static model. Settling therefore also magnifies the mean's move, by up to T. The optimum
    stays where it is, because there the mean does not move.
    """

    def __init__(
        self, walks: Vectors, ties: NDArray[np.float64], occurrences: NDArray[np.float64]
    ) -> None:
        """`walks` is [slices, words, dimensions], and is changed in place.

        ties[t] is the precision of the step from slice t to the next. `occurrences` are per epoch.
        """
        self._walks, self._ties = walks, ties
        slices, words, _ = walks.shape
        firsts = np.arange(0, words, _WORDS_AT_ONCE)
        self._groups = [slice(int(first), int(first) + _WORDS_AT_ONCE) for first in firsts]
        self._owed = np.zeros(len(firsts))
        self._rounds = 0

        per_round = np.maximum(occurrences, 1e-9) / (ROUNDS * slices)
        waits = _OCCURRENCES_PER_WAIT / np.maximum.reduceat(per_round, firsts)
        self._periods = 2 ** np.log2(np.clip(waits, 1, ROUNDS)).astype(np.int64)
        per_wait = per_round * np.repeat(self._periods, _WORDS_AT_ONCE)[:words]
        magnification = np.clip(_OCCURRENCES_PER_STEP / per_wait, 1, slices)
        self._extra_move = (magnification - 1).astype(np.float32)
        self._means = walks.mean(axis=0)

    def end_round(self, step: float) -> None:
        """Owe every word `step`: the learning rate times the share of the epoch just read."""
        self._owed += step
        self._rounds += 1
        for group in np.flatnonzero(self._rounds % self._periods == 0):
            words = self._groups[group]
            settle(self._walks, words, self._ties, self._owed[group])
            self._owed[group] = 0
            move = np.empty(self._walks.shape[2], np.float32)
            _magnify(self._walks, words.start, self._means[words], self._extra_move[words], move)

    def log_density(self) -> float:
        """The log prior of the walks as they stand, less its constant."""
        return sum(log_prior(self._walks[:, words], self._ties) for words in self._groups)


def log_prior(walks: Vectors, ties: NDArray[np.float64]) -> float:
    steps = [np.square(after - before).sum() for before, after in pairwise(walks)]
    return -0.5 * (_LAMBDA_0 * float(np.square(walks[0]).sum()) + float(ties @ steps))


def settle(walks: Vectors, words: slice, ties: NDArray[np.float64], step: float) -> None:
    """Move these words to the x for which x = walks + step * (the log prior's gradient at x).

    This implicit step is stable at any size, where a plain one explodes once step * lambda passes
    one half. The system is tridiagonal in time. It is solved as a Kalman smoother would, in
    weighted means only, which float32 survives at any lambda.
    """
    first, end, _ = words.indices(walks.shape[1])
    _settle(walks, first, end, step * ties, 1 + float(step) * _LAMBDA_0, np.empty(len(ties)))


@Kernel
def _settle(
    walks: Vectors,
    first: int,
    end: int,
    ties: NDArray[np.float64],
    precision: float,
    gains: NDArray[np.float64],
) -> None:
    for word in range(first, end):
        for place in range(walks.shape[2]):
            walks[0, np.uint32(word), place] *= walks.dtype.type(1 / precision)
    for time, tie in enumerate(ties):
        gains[time] = tie / (precision + tie)
        precision = 1 + precision * gains[time]
        _move_toward(walks[time + 1, first:end], walks[time, first:end], 1 - 1 / precision)
    for time in range(len(ties) - 1, -1, -1):
        _move_toward(walks[time, first:end], walks[time + 1, first:end], gains[time])


@register_jitable
def _move_toward(rows: Vectors, goals: Vectors, share: float) -> None:
    values, goal, step = rows.reshape(-1), goals.reshape(-1), rows.dtype.type(share)
    for place in range(len(values)):
        values[place] += step * (goal[place] - values[place])


@Kernel
def _magnify(
    walks: Vectors, first: int, means: Vectors, extra_move: Vectors, move: Vectors
) -> None:
    """Move each walk on by `extra_move` times its mean's move from `means`, and update those.

    `move` is room for one row.
    """
    slices, _, length = walks.shape
    for word in range(len(extra_move)):
        if not extra_move[word]:
            continue
        for place in range(length):
            move[place] = 0
        for time in range(slices):
            for place in range(length):
                move[place] += walks[time, first + word, place]
        for place in range(length):
            mean = move[place] / np.float32(slices)
            move[place] = (mean - means[word, place]) * extra_move[word]
            means[word, place] = mean + move[place]
        for time in range(slices):
            for place in range(length):
                walks[time, first + word, place] += move[place]
