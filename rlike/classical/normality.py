"""The Shapiro-Wilk test, by Royston's (1995) approximations.

SciPy's has coarser normal scores, which change the seventh digit of the p-value.
"""

import math
from functools import lru_cache
from typing import Any

import numpy as np
import scipy

from rlike.base.arguments import sample_of
from rlike.classical.results import HypothesisTest
from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.language.echo import Echo
from rlike.values.atoms import kind_of

_OUTER_WEIGHTS = (
    (0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056),
    (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
)


@public
def shapiro_test(x: Any) -> HypothesisTest:
    """Shapiro and Wilk's test that a sample is normal.

    Parameters
    ----------
    x
        From 3 to 5,000 numbers, not counting missing ones.

    Examples
    --------
    >>> cars = data("cars")
    >>> shapiro_test(cars.dist)
        Shapiro-Wilk normality test
    <BLANKLINE>
    data:  cars$dist
    W = 0.95144, p-value = 0.0391
    """
    if (kind := kind_of(x)) not in ("double", "integer"):
        raise TypeError(f"is.numeric(x) is not TRUE: its type is {kind}")
    values = np.sort(sample_of(x, True))
    if not 3 <= len(values) <= 5000:
        raise ValueError(f"sample size must be between 3 and 5000, but it is {len(values)}")
    if values[0] == values[-1]:
        raise ValueError("all 'x' values are identical, so they have no shape to test")
    values = (values - values.sum() / len(values)) / (values[-1] - values[0])
    statistic = min(float((_weights(len(values)) @ values) ** 2 / (values @ values)), 1)
    return HypothesisTest(
        statistic={"W": statistic},
        p_value=_p_value(statistic, len(values)),
        method="Shapiro-Wilk normality test",
        data_name=Echo(shapiro_test).text("x", 0),
    )


def _polynomial(x: float, *coefficients: float) -> float:
    return sum(coefficient * x**power for power, coefficient in enumerate(coefficients))


@lru_cache(maxsize=32)
def _weights(n: int) -> Floats:
    """Normal scores of unit length, with the outermost one or two pairs corrected."""
    scores = scipy.special.ndtri((np.arange(1, n + 1) - 0.375) / (n + 0.25))
    weights, corrected = scores / np.linalg.norm(scores), (n > 3) + (n > 5)
    for place in range(corrected):
        weights[-1 - place] += _polynomial(n**-0.5, *_OUTER_WEIGHTS[place])
        weights[place] = -weights[-1 - place]
    inner, outer = weights[corrected : n - corrected], weights[:corrected]
    inner *= math.sqrt((1 - 2 * outer @ outer) / (inner @ inner))
    return weights


def _p_value(w: float, n: int) -> float:
    if n == 3:
        return max(6 / math.pi * (math.asin(math.sqrt(w)) - math.pi / 3), 0)
    y = np.log1p(-w)
    if n <= 11:
        y = -np.log(-2.273 + 0.459 * n - y)
        mean = _polynomial(n, 0.544, -0.39978, 0.025054, -6.714e-4)
        log_sd = _polynomial(n, 1.3822, -0.77857, 0.062767, -0.0020322)
    else:
        mean = _polynomial(math.log(n), -1.5861, -0.31082, -0.083751, 0.0038915)
        log_sd = _polynomial(math.log(n), -0.4803, -0.082676, 0.0030302)
    return float(scipy.special.ndtr((mean - y) / math.exp(log_sd)))
