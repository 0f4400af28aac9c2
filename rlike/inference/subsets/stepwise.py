"""Forward and backward selection. Unless `nested`, the first columns, however many, are candidates too."""

import numpy as np
from scipy.linalg import blas

from rlike.core.progress import progress
from rlike.core.types import Floats, Ints
from rlike.inference.subsets.factors import Leaders, leading_rss, reordered, single_rss
from rlike.numerics.triangles import inverse_of


def forward(factor: Floats, leaders: Leaders, nested: bool) -> None:
    """Add the column that helps most, again and again."""
    order = np.tile(np.arange(len(factor) - 1), (leaders.largest, 1))
    inside, rss, columns = np.zeros(order.shape, bool), np.empty(order.shape), factor.copy("F")
    if not nested:
        leaders.offer_leading(inside[:1], order[:1], leading_rss(factor)[None])
    for step in progress(range(leaders.largest), "Forward selection"):
        rss[step] = singles = single_rss(columns)
        best = (singles <= singles[singles.argmin()] * (1 + 1e-11)).argmax()  # the first of equals
        inside[step + 1 :, best] = True
        columns = _left_after(columns, best)
    rss[rss > np.sort(rss)[:, : leaders.nbest][:, -1:] * (1 + 1e-9)] = np.inf  # too far behind to offer
    leaders.offer_singles(inside, order, rss)


def backward(factor: Floats, leaders: Leaders, nested: bool) -> None:
    """Drop the column that is missed least, again and again. Aliased columns go first."""
    ranked = _last_dropped_first(factor)
    nothing = np.zeros((1, len(ranked)), bool)
    orders = [ranked] if nested else [np.sort(ranked[:size]) for size in range(len(ranked), 0, -1)]
    for order in progress(orders, "Backward selection"):
        leaders.offer_leading(nothing, order[None], leading_rss(reordered(factor, order))[None])


def _last_dropped_first(factor: Floats) -> Ints:
    """To drop a column is to take its row of the inverse factor out of the other rows and the effects."""
    rank = np.count_nonzero(leading_rss(factor) < np.inf)
    rows = np.vstack([inverse_of(factor[:rank, :rank]), factor[:rank, -1]]).T
    ranked, is_in = np.arange(len(factor) - 1), np.ones(rank, bool)
    for place in progress(range(rank)[::-1], "Backward selection"):
        costs = (rows[:, -1] @ rows) ** 2 / np.einsum("ij,ij->j", rows, rows)
        ranked[place] = worst = np.where(is_in, costs[:-1], np.inf).argmin()
        rows, is_in[worst] = _left_after(rows, worst), False
    return ranked


def _left_after(columns: Floats, taken: int | np.integer) -> Floats:
    """What one column leaves of each. They are overwritten if they are in Fortran order."""
    column = columns[:, taken].copy()
    return blas.dger(-1 / (column @ column), column, column @ columns, a=columns, overwrite_a=True)
