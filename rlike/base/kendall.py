"""Kendall's scores: from every pair of a few rows, or else by sorting, after Knight (1966)."""

import itertools

import numpy as np

from rlike.base.arguments import BLOCK, has_gaps
from rlike.base.ordering import stable_order
from rlike.core.types import Array, Floats, Ints
from rlike.values.atoms import NA

_RUN = 16  # values whose pairs are compared directly
_SIGNS_PER_SORT = 25_000  # so many comparisons take as long as to score one short pair of columns by sorting


def kendall_moments(a: Floats, b: Floats) -> tuple[Floats, Floats, Floats]:
    """The cross-products and sums of squares of the signs of the differences between all pairs of rows."""
    n_columns = a.shape[1] if b is a else a.shape[1] + b.shape[1]
    is_small = len(a) ** 2 * n_columns <= _SIGNS_PER_SORT * a.shape[1] * b.shape[1]
    return (_by_signs if is_small and not (has_gaps(a) or has_gaps(b)) else _by_sorting)(a, b)


def _by_signs(a: Floats, b: Floats) -> tuple[Floats, Floats, Floats]:
    columns = np.ascontiguousarray((a if b is a else np.hstack([a, b])).T)
    products = np.zeros((len(columns), len(columns)))
    rows = max(4 * BLOCK // max(columns.size, 1), 1)
    for start in range(0, len(a), rows):
        part = columns[:, start : start + rows, None]
        above, below = part > columns[:, None], part < columns[:, None]
        signs = (
            np.subtract(above.view(np.int8), below.view(np.int8)).reshape(len(columns), -1).astype(np.float32)
        )
        products += signs @ signs.T  # whole numbers that single precision holds exactly
    in_a, in_b = slice(a.shape[1]), slice(len(columns) - b.shape[1], None)
    return products[in_a, in_b], products.diagonal()[in_a], products.diagonal()[in_b]


def _by_sorting(a: Floats, b: Floats) -> tuple[Floats, Floats, Floats]:
    def ranked(columns: Floats) -> tuple[dict[int, tuple[Ints, int]], Floats]:
        complete = {j: _ranks_and_ties(x) for j, x in enumerate(columns.T) if not has_gaps(x)}
        ties = np.array([complete[j][1] if j in complete else NA for j in range(columns.shape[1])], float)
        return complete, len(columns) * (len(columns) - 1) - 2 * ties

    left, squares_a = ranked(a)
    right, squares_b = (left, squares_a) if b is a else ranked(b)
    products = np.full((a.shape[1], b.shape[1]), NA)
    for j, k in itertools.product(left, right):
        if b is a and k <= j:
            products[j, k] = products[k, j] if k < j else squares_a[j]
        else:
            products[j, k] = 2 * _score(left[j], right[k])
    return products, squares_a, squares_b


def _ranks_and_ties(values: Floats) -> tuple[Ints, int]:
    """Ranks from 0 that leave no gap after ties, and the number of tied pairs. No value may be NaN."""
    places, ranks = stable_order(values), np.empty(len(values), np.int64)
    ordered = values.take(places)
    is_new = np.append(False, ordered[1:] != ordered[:-1])
    ranks[places] = is_new.cumsum()
    return ranks, _tied_pairs(ordered)


def _score(x: tuple[Ints, int], y: tuple[Ints, int]) -> int:
    """Concordant pairs less discordant ones, from what `_ranks_and_ties` gives."""
    (first, tied_x), (second, tied_y) = x, y
    both = np.sort(first << 32 | second)
    untied = len(both) * (len(both) - 1) // 2 - tied_x - tied_y + _tied_pairs(both)
    return untied - 2 * _inversions(both.astype(np.int32))


def _tied_pairs(ordered: Array) -> int:
    is_new = ordered[1:] != ordered[:-1]
    if is_new.all():
        return 0
    sizes = np.diff(is_new.nonzero()[0], prepend=-1, append=len(is_new))
    return int(sizes @ (sizes - 1)) // 2


def _inversions(ranks: Array) -> int:
    """A merge sort, in which a value's last bit tells the half that it came from."""
    n = len(ranks)
    keys = np.full(max(1 << (n - 1).bit_length(), _RUN), 2 * n, np.int32)
    keys[:n] = 2 * ranks
    runs = keys.reshape(-1, _RUN).T.copy()
    count, half = sum(int(np.count_nonzero(runs[j] > runs[j + 1 :])) for j in range(_RUN - 1)), _RUN
    while half < n:
        blocks = keys.reshape(-1, 2 * half)[: -(-n // (2 * half))]
        blocks &= -2
        blocks[:, half:] |= 1
        blocks.sort()
        # Each value of a later half has moved forward past as many as were greater.
        arrivals = (blocks & 1).sum(axis=0, dtype=np.int32)
        count += len(blocks) * (half * (3 * half - 1) // 2) - int(arrivals @ np.arange(2 * half))
        half *= 2
    return int(count)
