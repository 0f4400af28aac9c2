"""The exhaustive search of a few columns that are far from collinear.

Each column in turn either stays or is swept out of the inverse of the cross-products (Furnival and
Wilson 1974), in all the subsets at once. That takes far fewer steps than factoring each node of a tree,
but it squares the condition number, and holds a whole level of the tree in memory.
"""

import numpy as np

from rlike.core.types import Flags, Floats, Ints
from rlike.inference.subsets.factors import TOLERANCE, Leaders, drop_costs, reordered
from rlike.numerics.triangles import inverse_of

_MOST_COLUMNS = 30
_MOST_CELLS = 1_000_000
_FEW_CELLS = 4_000  # which cost less to carry along than to prune
_MOST_MAGNIFICATION = 1e4  # of rounding errors, which leaves twelve digits
_SLACK = 1e-9  # of the total sum of squares: rounding must not cut off the best subset


def sweep_subsets(factor: Floats, leaders: Leaders) -> bool:
    """Find the best subsets of every size. False if the columns do not suit this way."""
    width = len(factor) - 1
    if width > _MOST_COLUMNS or not _keeps_digits(factor):
        return False
    order = np.argsort(-drop_costs(factor), kind="stable")
    factor = reordered(factor, order)
    slack = _SLACK * (factor[:, -1] @ factor[:, -1])
    bars = np.minimum(leaders.bars[: width + 1], _first_bars(factor, leaders.nbest) + slack)
    # For each subset along the last axis: the inverse for its undecided columns, bordered by their
    # slopes and by minus its residual sum of squares. A bit for each column says what it holds.
    root = np.vstack([inverse_of(factor[:-1, :-1]), factor[:-1, -1]])
    inverses, bits = (root @ root.T)[:, :, None], np.array([2**width - 1])
    inverses[-1, -1] = -(factor[-1, -1] ** 2)
    for column in order.tolist():
        edge, rest = inverses[0, 1:], inverses[1:, 1:]
        inverses = np.concatenate([rest, rest - edge[:, None] * (edge / inverses[0, 0])], axis=2)
        bits = np.concatenate([bits, bits - 2**column])
        if inverses.size > _FEW_CELLS or len(inverses) == 1:
            sizes = np.bitwise_count(bits).astype(np.intp)
            _lower(bars, sizes, slack - inverses[-1, -1], leaders.nbest)
            is_open = _may_lead(inverses, sizes, bars)
            inverses, bits = inverses.compress(is_open, axis=2), bits[is_open]
        if inverses.size > _MOST_CELLS:
            return False
    leaders.offer(bits[:, None] >> np.arange(width) & 1 == 1, -inverses[0, 0])
    return True


def _keeps_digits(factor: Floats) -> bool:
    variances = np.square(inverse_of(factor[:-1, :-1])).sum(axis=1)
    squares = np.square(factor).sum(axis=0)
    magnification = (variances * squares[:-1]).max() * np.sqrt(squares[-1]) / abs(factor[-1, -1])
    return bool(variances.max() < TOLERANCE**-2 and magnification < _MOST_MAGNIFICATION)


def _first_bars(factor: Floats, nbest: int) -> Floats:
    """For each size from 0, the bar set by the subsets of some leading columns and any one other."""
    columns, response = factor[::-1, :-1], factor[::-1, -1:]
    products, squares = (columns * response).cumsum(axis=0), (columns**2).cumsum(axis=0)
    rss = np.where(squares > 0, (response**2).cumsum(axis=0) - products**2 / squares, np.inf)[:0:-1]
    return np.append(np.inf, np.sort(rss)[:, nbest - 1] if nbest <= len(rss) else np.full(len(rss), np.inf))


def _lower(bars: Floats, sizes: Ints, rss: Floats, nbest: int) -> None:
    """Lower the bar of each size at which enough of these subsets beat it."""
    better = np.flatnonzero(rss < bars[sizes])
    better = better[np.lexsort((rss[better], sizes[better]))]
    ranks = np.arange(len(better)) - sizes[better].searchsorted(sizes[better])
    last = better[ranks == nbest - 1]
    bars[sizes[last]] = rss[last]


def _may_lead(inverses: Floats, sizes: Ints, bars: Floats) -> Flags:
    """Dropping j more columns costs at least as much as dropping the j-th cheapest alone."""
    costs = inverses[-1].T ** 2 / inverses.diagonal()
    costs[:, -1] = 0
    costs.sort()
    return (costs - inverses[-1, -1, :, None] < bars[sizes[:, None] - np.arange(len(inverses))]).any(axis=1)
