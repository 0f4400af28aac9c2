"""Forward and backward selection. Unless `nested`, the first columns, however many, are candidates too."""

import numpy as np

from rlike.core.progress import progress
from rlike.core.types import Floats
from rlike.inference.subsets.factors import Leaders, drop_costs, factored, leading_rss, reordered, single_rss


def forward(factor: Floats, leaders: Leaders, nested: bool) -> None:
    """Add the column that helps most, again and again."""
    order = np.arange(len(factor) - 1)
    inside = np.zeros((1, len(order)), bool)
    if not nested:
        leaders.offer_leading(inside, order[None], leading_rss(factor)[None])
    for _ in progress(range(leaders.largest), "Forward selection"):
        rss = single_rss(factor)
        leaders.offer_singles(inside, order[None], rss[None])
        best = int(np.argmax(rss <= rss.min() * (1 + 1e-11)))  # the first of equals
        moved = np.append(best, np.delete(np.arange(len(order)), best))
        inside[0, order[best]] = True
        factor, order = reordered(factor, moved)[1:, 1:], order[moved[1:]]


def backward(factor: Floats, leaders: Leaders, nested: bool) -> None:
    """Drop the column that is missed least, again and again. Aliased columns go first."""
    order = np.arange(len(factor) - 1)
    nothing = np.zeros((1, len(order)), bool)
    for _ in progress(range(len(order)), "Backward selection"):
        rss = leading_rss(factor)
        worst = int(drop_costs(factor).argmin()) if np.isfinite(rss[-1]) else len(order) - 1
        if nested:
            rss[:-1] = np.inf
        leaders.offer_leading(nothing, order[None], rss[None])
        kept = np.delete(np.arange(len(order) + 1), worst)
        factor, order = factored(factor[:, kept]), order[kept[:-1]]
