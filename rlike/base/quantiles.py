"""Medians, quantiles, and the measures of spread that rest on them."""

from typing import Any

import numpy as np

from rlike.base.arguments import has_gaps, is_data_frame, sample_of
from rlike.base.ordering import partitioned
from rlike.base.totals import as_date
from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.printing.numbers import EPSILON
from rlike.values.atoms import NA, kind_of, number
from rlike.values.series import named
from rlike.values.vectors import Vector, simplified

# Hyndman and Fan (1996): types 4 to 9 put the k-th value at the probability (k - a) / (n + 1 - a - b).
_PLOTTING_POSITIONS = {4: (0, 1), 5: (0.5, 0.5), 6: (0, 0), 7: (1, 1), 8: (1 / 3, 1 / 3), 9: (3 / 8, 3 / 8)}


def median_of(values: Floats) -> float:
    """The median of bare numbers in one dimension."""
    if len(values) == 0 or has_gaps(values):
        return NA
    half, parted = len(values) // 2, values.copy()
    parted.partition(half)
    return (
        parted.item(half)
        if len(values) % 2
        else parted.item(parted[:half].argmax()) / 2 + parted.item(half) / 2
    )


def quantiles_of(values: Floats, probabilities: Floats, type: int = 7) -> Floats:
    """Quantiles of bare numbers, none of them missing."""
    n = len(values)
    if n == 0:
        return np.full(len(probabilities), NA)
    known = np.fmax(probabilities, 0)
    if type in _PLOTTING_POSITIONS:
        a, b = _PLOTTING_POSITIONS[type]
        place = a + known * (n + 1 - a - b)
        below = np.floor(place if type == 7 else place + 4 * EPSILON)
        share = place - below
        share[share < 4 * EPSILON] = 0
    elif type in (1, 2, 3):
        place = n * known - (0.5 if type == 3 else 0)
        below = np.floor(place * (1 + 4 * EPSILON))
        share = np.where(place > below, 1.0, 0.5 if type == 2 else below % 2 if type == 3 else 0)
    else:
        raise ValueError(f"'type' must be a whole number from 1 to 9, not {type!r}")
    # A neighbour that has no share is not looked at, as it may be infinite.
    places = np.array([below - (share < 1), below - (share == 0)], np.intp)
    neighbours = partitioned(values, places).take(places, mode="clip")
    low, high = neighbours[0], neighbours[1]
    found = np.where(low == high, low, (1 - share) * low + share * high)
    found[np.isnan(probabilities)] = NA
    return found


@public
def median(x: Any, na_rm: bool = False) -> Any:
    """The middle value, or the mean of the two in the middle.

    Parameters
    ----------
    x
        A vector of numbers or dates.
    na_rm : bool
        Whether to leave out missing values; otherwise one makes the result `NA`.

    Examples
    --------
    >>> median(c(1, 2, 4, 9))
    3.0
    """
    if is_data_frame(x) or (kind := kind_of(x)) == "factor":
        raise TypeError("need numeric data: median() takes one vector of numbers")
    middle = median_of(sample_of(x, na_rm))
    return as_date(middle, x) if kind == "date" else middle


@public
def quantile(
    x: Any, probs: Any = (0, 0.25, 0.5, 0.75, 1), na_rm: bool = False, names: bool = True, type: int = 7
) -> Any:
    """Sample quantiles.

    Parameters
    ----------
    x
        A vector of numbers.
    probs
        Probabilities from 0 to 1.
    na_rm : bool
        Whether to leave out missing values; otherwise one is an error.
    names : bool
        Whether to name the result by its percentages.
    type : int
        One of the nine definitions of Hyndman and Fan (1996).

    Examples
    --------
    >>> quantile(c(1, 3, 4, 8, 15, 16), c(0.1, 0.9))
     10%  90%
     2.0 15.5
    """
    if (kind := kind_of(x)) == "factor":
        raise TypeError("(unordered) factors are not allowed; quantile() takes numbers")
    if kind == "date":
        raise TypeError('* not defined for "Date" objects; summary() gives the quartiles of dates')
    values, probabilities = sample_of(x, na_rm), sample_of(probs, name="probs")
    if has_gaps(values):
        raise ValueError("missing values and NaN's not allowed if 'na.rm' is FALSE; pass na_rm=True")
    if np.count_nonzero(abs(probabilities - 0.5) > 0.5 + 100 * EPSILON):
        raise ValueError("'probs' outside [0,1]; write 95% as 0.95")
    probabilities = np.minimum(np.maximum(probabilities, 0.0), 1.0)
    found = quantiles_of(values, probabilities, type)
    if not names:
        return simplified(found)
    return named(found, [f"{100 * p:.7g}%" if p == p else "" for p in probabilities.tolist()])


@public
def IQR(x: Any, na_rm: bool = False, type: int = 7) -> float:
    """The distance between the first and third quartiles.

    Parameters
    ----------
    x, na_rm, type
        As in `quantile`.

    Examples
    --------
    >>> IQR(c(1, 2, 4, 9))
    3.5
    """
    lower, upper = quantile(x, (0.25, 0.75), na_rm, names=False, type=type).tolist()
    return upper - lower


@public
def mad(x: Any, center: Any = None, constant: float = 1.4826, na_rm: bool = False) -> float:
    """The median absolute deviation, scaled to estimate the standard deviation of a normal sample.

    Parameters
    ----------
    x
        A vector of numbers.
    center : float
        What to measure the deviations from; by default the median.
    constant : float
        The scale factor.
    na_rm : bool
        Whether to leave out missing values.

    Examples
    --------
    >>> mad(c(1, 2, 4, 9), constant=1)
    1.5
    """
    values = sample_of(x, na_rm)
    middle = median_of(values) if center is None else number(center, "center")
    return number(constant, "constant") * median_of(np.abs(values - middle))


@public
def fivenum(x: Any, na_rm: bool = True) -> Vector:
    """Tukey's five numbers: the extremes, the hinges and the median.

    Parameters
    ----------
    x
        A vector of numbers.
    na_rm : bool
        Whether to leave out missing values.

    Examples
    --------
    >>> fivenum(c(1, 2, 4, 9))
    [1] 1.0 1.5 3.0 6.5 9.0
    """
    values = sample_of(x, na_rm)
    if len(values) == 0 or has_gaps(values):
        return np.full(5, NA).view(Vector)
    last = len(values) - 1
    hinge = (last // 2) / 2
    middles = np.array([0, hinge, last / 2, last - hinge, last])
    places = np.array([middles, middles + 0.5], np.intp)
    neighbours = partitioned(values, places).take(places)
    return ((neighbours[0] + neighbours[1]) / 2).view(Vector)
