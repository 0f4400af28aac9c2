"""Cutting numbers into intervals."""

import math
from itertools import pairwise
from typing import Any

import numpy as np

from rlike.core.dispatch import public
from rlike.core.types import Floats, Ints
from rlike.numerics.blocks import CACHED_ROWS, row_blocks
from rlike.tabular.arguments import MOST_LEVELS, checked_size
from rlike.tabular.factors import renamed
from rlike.values.atoms import numbers, texts
from rlike.values.factors import Coded
from rlike.values.vectors import vector

_MOST_LABEL_DIGITS = 12
_FEW_ENDS = 100  # a comparison with each of these is quicker than a search among them


@public
def cut(
    x: Any,
    breaks: Any,
    labels: Any = None,
    include_lowest: bool = False,
    right: bool = True,
    dig_lab: int = 3,
    ordered_result: bool = False,
) -> Any:
    """A factor that tells which interval each number lies in; `NA` if in none.

    Parameters
    ----------
    x
        The numbers.
    breaks
        The ends of the intervals, or how many intervals of equal width to make.
    labels
        A name for each interval. `False` gives the intervals' numbers in place of a factor.
    include_lowest : bool
        Close the outermost open end too.
    right : bool
        Close the intervals on the right, not on the left.
    dig_lab : int
        The least number of digits in the default labels.
    ordered_result : bool
        Give an ordered factor.

    Examples
    --------
    >>> cut(c(1, 5, 9.5), breaks=c(0, 3, 6, 10))
    [1] (0,3]  (3,6]  (6,10]
    Levels: (0,3] (3,6] (6,10]
    """
    values, ends = numbers(x).ravel("F"), cut_breaks(x, breaks)
    codes = _ends_passed(values, ends, right) - 1
    codes[codes == len(ends) - 1] = -1
    if include_lowest:
        codes[values == ends[0 if right else -1]] = 0 if right else len(ends) - 2
    if labels is False:
        return vector(np.where(codes < 0, np.nan, codes + 1) if (codes < 0).any() else codes + np.int64(1))
    names = (
        _interval_labels(ends, right, include_lowest, int(dig_lab))
        if labels is None
        else texts(labels).tolist()
    )
    if len(names) != len(ends) - 1:
        raise ValueError(
            f"number of intervals and length of 'labels' differ: {len(ends)} breaks "
            f"need {len(ends) - 1} labels, not {len(names)}"
        )
    return renamed(Coded(codes, tuple(names), bool(ordered_result)), names).as_factor()


def _ends_passed(values: Floats, ends: Floats, right: bool) -> Ints:
    """How many ends lie below each value. A missing value passes all, or none."""
    if len(ends) > _FEW_ENDS or len(values) < 1000:
        return ends.searchsorted(values, side="left" if right else "right")
    passes = np.greater if right else np.greater_equal
    blocks = (passes(values[block], ends[:, None]) for block in row_blocks(len(values), CACHED_ROWS))
    return np.concatenate([flags.view(np.int8).sum(0, np.int8) for flags in blocks])


def cut_breaks(x: Any, breaks: Any) -> Floats:
    """The ends that `cut(x, breaks)` uses. Given as `breaks`, they cut other data under the same labels."""
    ends = numbers(breaks, "breaks").ravel()
    if len(ends) == 1:
        return _equal_widths(numbers(x), ends[0])
    ends = np.sort(ends[~np.isnan(ends)])
    if len(ends) < 2:
        raise ValueError("invalid number of intervals: give at least two breaks")
    if (repeated := ends[1:][ends[1:] == ends[:-1]]).size:
        raise ValueError(
            f"'breaks' are not unique: {repeated[0]:g} is repeated; unique(breaks) drops repeats"
        )
    return ends


def _equal_widths(values: Floats, count: float) -> Floats:
    if not 2 <= count < math.inf:
        raise ValueError(f"invalid number of intervals: {count:g}; ask for 2 or more, or give their ends")
    n_ends = checked_size([count], "intervals", MOST_LEVELS) + 1
    low = np.fmin.reduce(values, None, initial=np.inf)
    high = np.fmax.reduce(values, None, initial=-np.inf)
    if not math.isfinite(high - low):
        raise ValueError("'x' has no finite range to divide; give the ends of the intervals as breaks")
    # The outer ends move out by a thousandth, so that the extremes lie inside.
    margin = (high - low or abs(low) or 1) / 1000
    if low == high:
        return np.linspace(low - margin, high + margin, n_ends)
    ends = np.linspace(low, high, n_ends)
    ends[[0, -1]] = low - margin, high + margin
    return ends


def _interval_labels(ends: Floats, right: bool, include_lowest: bool, least_digits: int) -> list[str]:
    special = {-math.inf: "-Inf", math.inf: " Inf" if ends[0] == -math.inf else "Inf"}
    for digits in range(least_digits, max(least_digits, _MOST_LABEL_DIGITS) + 1):
        written = [special.get(end) or f"{end + 0.0:.{digits}g}" for end in ends.tolist()]
        if all(low != high for low, high in pairwise(written)):
            break
    else:
        return [f"Range_{i}" for i in range(1, len(ends))]
    labels = [f"({low},{high}]" if right else f"[{low},{high})" for low, high in pairwise(written)]
    if include_lowest:
        outermost = 0 if right else -1
        labels[outermost] = f"[{labels[outermost][1:-1]}]"
    return labels
