"""Round numbers that cover a range: R's `pretty`, and the ticks of its axes."""

import math
import sys

import numpy as np

from rlike.core.types import Floats

_SLACK = 1e-10  # in steps, for the rounding error of a quotient


def pretty_breaks(low: float, high: float, n: int = 5, min_n: int | None = None) -> Floats:
    """About `n` equal steps of 1, 2 or 5 times a power of ten, from under `low` to over `high`."""
    min_n = n // 3 if min_n is None else min_n
    size = max(abs(low), abs(high))
    is_point = high - low <= 3.9 * max(n, 1) * sys.float_info.epsilon * size
    if is_point:
        size = size or 1.0
        cell = 0.75 * (9 + size / 10 if size > 10 else size) / max(min_n, 1)
    else:
        cell = (high - low) / max(n, 1)
    step = _round_step(cell, 1.5, 2.75)
    first, last = math.floor(low / step + 1e-7), math.ceil(high / step - 1e-7)
    first -= first * step > low + _SLACK * step
    last += last * step < high - _SLACK * step
    if (lacking := min_n - (last - first)) > 0:
        # Of an odd number of added steps, the extra one goes towards zero.
        below = (lacking + (first >= 0 and last >= 0 and size == max(abs(low), abs(high)))) // 2
        below = (lacking + 1) // 2 if low == high == 0 else below
        first, last = first - below, last + lacking - below
    return evenly(first * step, last * step, last - first)


def evenly(start: float, stop: float, steps: int) -> Floats:
    values = np.linspace(start, stop, steps + 1)
    return np.where(np.abs(values) < 1e-14 * (stop - start) / max(steps, 1), 0.0, values)


def _round_step(cell: float, bias: float, bias_to_five: float) -> float:
    """The round step near `cell`. A bias is how much further a larger step may lie and still win."""
    step = base = 10.0 ** math.floor(math.log10(max(cell, 1e-300)))
    for multiple, favour in ((2, bias), (5, bias_to_five), (10, bias)):
        if multiple * base - cell < favour * (cell - step):
            step = multiple * base
    return step


def linear_ticks(low: float, high: float, n: int = 5) -> Floats:
    """R's ticks for an axis that runs from `low` to `high`."""
    step = _round_step((high - low) / n, 0.8, 1.7)
    first, last = math.ceil(low / step - _SLACK), math.floor(high / step + _SLACK)
    return evenly(first * step, last * step, last - first)


def log_ticks(low: float, high: float) -> Floats:
    """R's ticks for a logarithmic axis: 1, 2 and 5 in each decade, or fewer if there are many."""
    first, last = math.ceil(math.log10(low)), math.floor(math.log10(high))
    if last <= first and high / low > 10:
        first, last = math.ceil(math.log10(low) - 0.5), math.floor(math.log10(high) + 0.5)
    decades = last - first
    if decades <= 0:
        return linear_ticks(low, high)
    if decades > 3:
        return np.power(10.0, np.arange(first, last + 1, max(decades // 5, 1)))
    ticks = np.outer(10.0 ** np.arange(first - 1, last + 1), (1, 2, 5) if decades <= 2 else (1, 5)).ravel()
    return ticks[(ticks >= low) & (ticks <= high)]
