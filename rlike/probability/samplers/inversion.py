"""The counts that uniform numbers stand for, where `mass` is that of 0 and each next is `a + b / k` times it.

A count is infinite if rounding leaves the masses short of its uniform number.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from rlike.core.types import Floats, Ints

_MOST_COUNTED = 110  # with a mean under 30, no uniform number reaches a higher count


def count_for(u: float, mass: float, a: float, b: float) -> float:
    for k, total in enumerate(_totals(mass, a, b)):
        if u < total:
            return k
    return math.inf


def counts_for(u: Floats, mass: Any, a: Any, b: Any) -> Floats:
    if isinstance(mass, np.ndarray):
        counts = np.zeros(len(u), np.uint8)
        for total in _totals(mass, a, b):
            if not np.count_nonzero(is_beyond := u >= total):
                return counts.astype(np.float64)
            counts += is_beyond.view(np.uint8)
        return np.where(is_beyond, math.inf, counts)
    largest, totals = u.max(), list[float]()
    for total in _totals(float(mass), float(a), float(b)):
        if total > largest:
            return passed(np.array(totals), u).astype(np.float64)
        totals.append(total)
    return np.where(u >= total, math.inf, passed(np.array(totals), u))


def passed(totals: Floats, u: Floats) -> Ints:
    """How many of the rising totals are at most each number."""
    if len(u) < 100 * len(totals) or len(totals) > _MOST_COUNTED:
        return totals.searchsorted(u, "right")
    # Comparing with each is quicker than a search, whose branches the processor cannot foresee.
    counts = np.zeros(len(u), np.uint8)
    for total in totals.tolist():
        counts += (u >= total).view(np.uint8)
    return counts


def _totals(mass: Any, a: Any, b: Any) -> Iterator[Any]:
    total = mass
    for k in range(1, _MOST_COUNTED + 1):
        yield total
        mass = mass * (a + b / k)
        total = total + mass
