"""Forward and backward selection. Unless `nested`, the first columns, however many, are candidates too."""

import numpy as np

from rlike.core.progress import progress
from rlike.core.types import Floats
from rlike.inference.subsets.factors import Leaders, drop_costs, factored, leading_rss, single_rss


def forward(factor: Floats, leaders: Leaders, nested: bool) -> None:
    """Add the column that helps most, again and again."""
    order = np.tile(np.arange(len(factor) - 1), (leaders.largest, 1))
    inside, rss = np.zeros(order.shape, bool), np.empty(order.shape)
    if not nested:
        leaders.offer_leading(inside[:1], order[:1], leading_rss(factor)[None])
    for step in progress(range(leaders.largest), "Forward selection"):
        rss[step] = single_rss(factor)
        best = (rss[step] <= rss[step].min() * (1 + 1e-11)).argmax()  # the first of equals
        inside[step + 1 :, best] = True
        column = factor[:, best]
        factor = factor - column[:, None] * (column @ factor / (column @ column))
    rss[rss > np.sort(rss)[:, : leaders.nbest][:, -1:] * (1 + 1e-9)] = np.inf  # too far behind to offer
    leaders.offer_singles(inside, order, rss)


def backward(factor: Floats, leaders: Leaders, nested: bool) -> None:
    """Drop the column that is missed least, again and again. Aliased columns go first."""
    width = len(factor) - 1
    kept, dropped, orders, rss = list(range(width)), list[int](), [], np.full((width, width), np.inf)
    for size in progress(range(width, 0, -1), "Backward selection"):
        orders.append(kept + dropped)
        first = size - 1 if nested else 0
        rss[-size, first:size] = leading_rss(factor)[first:]
        worst = int(drop_costs(factor).argmin()) if rss[-size, size - 1] < np.inf else size - 1
        dropped.append(kept.pop(worst))
        factor = factored(factor[:, np.arange(size + 1) != worst])
    leaders.offer_leading(np.zeros(rss.shape, bool), np.array(orders), rss)
