"""The studentized range, as in Copenhaver and Holland (1988).

Their paper is in the Journal of Statistical Computation and Simulation 30, 1-15. Its quadrature and its
stopping rule are kept, because their errors reach the digits that `TukeyHSD` prints.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from math import inf, log, pi, sqrt
from typing import Any

import numpy as np
import scipy

from rlike.core.types import Floats
from rlike.numerics.blocks import row_blocks
from rlike.probability.laws.law import Law
from rlike.probability.laws.pieces import patched
from rlike.probability.laws.special import polynomial

type Curve = Callable[[Floats], Floats]

_NORMAL_END = 8
_AS_INFINITE = 25000
_NEGLIGIBLE = -30  # the logarithm of a weight
_TOLERANCE = 1e-4
_MANY = 12  # so many values pay for interpolating
_MOST_INTERPOLATED = 300  # means; with more the curve is too steep for the pieces
_PIECE, _TERMS = 0.5, 18
_AT_ONCE = 32
# The normal quantile of Odeh and Evans (1974), Applied Statistics 23, 96-97, but for the scale of the second
# coefficient and the sign of the last. Only from this rougher start does the search end where R's does.
_ABOVE = (-0.453642210148e-4, -0.204231210245, -0.342242088547, -1.0, 0.322232431088)
_BELOW = (0.38560700634e-2, 0.103537752850, 0.531103462366, 0.588581570495, 0.993484626060e-1)


@dataclass
class StudentizedRange(Law):
    means: Any
    df: Any
    ranges: Any

    def is_valid(self) -> Any:
        return (self.means >= 2) & (self.df >= 2) & (self.ranges >= 1)

    def support(self) -> tuple[Any, Any]:
        return 0.0, inf

    def tail(self, x: Any, lower: bool) -> Any:
        if self._varies():
            one_by_one = np.vectorize(lambda x, *own: StudentizedRange(*own).tail(x, lower), [float])
            return one_by_one(x, self.means, self.df, self.ranges)
        exact = partial(_range_probability, means=self.means)
        if np.size(x) < _MANY or self.means % 1 or self.means > _MOST_INTERPOLATED or self.df > _AS_INFINITE:
            below = _averaged(exact, self.df, self.ranges)(x)
        else:
            below = _averaged(_interpolated(exact), self.df, self.ranges)(x)
            if lower:  # small chances need small relative errors
                below = patched(below, below < 0.01, _averaged(exact, self.df, self.ranges), x)
        return below if lower else 1 - below

    def quantile(self, p: Any, lower: bool) -> Any:
        return np.vectorize(_quantile, [float])(p if lower else 1 - p, self.means, self.df, self.ranges)[()]


@cache
def _legendre(points: int, pieces: int) -> tuple[Floats, Floats]:
    """Nodes and weights for the range from 0 to `pieces`, with so many points in each unit."""
    nodes, weights = np.polynomial.legendre.leggauss(points)
    return np.add.outer(np.arange(pieces), (nodes + 1) / 2).ravel(), np.tile(weights / 2, pieces)


def _range_probability(width: Floats, means: float) -> Floats:
    """The chance that the range of standard normal values is below each width, in Hartley's form."""
    ndtr, half = scipy.special.ndtr, np.minimum(width / 2, _NORMAL_END)
    chance = (2 * ndtr(half) - 1) ** means
    for pieces, chosen in ((2, (width > 3) & (half < _NORMAL_END)), (3, width <= 3)):
        nodes, weights = _legendre(12, pieces)
        start = half[chosen][:, None]
        step = (_NORMAL_END - start) / pieces
        z = start + step * nodes
        heights = step * np.exp(-0.5 * z * z) * (ndtr(z) - ndtr(z - 2 * start)) ** (means - 1)
        chance[chosen] += heights @ weights * (2 * means / sqrt(2 * pi))
    return chance


def _interpolated(chance: Curve) -> Curve:
    """The same curve to within rounding, as a polynomial on each of the short pieces where it is smooth."""
    chebyshev = np.polynomial.chebyshev
    points, count = chebyshev.chebpts1(_TERMS), int(2 * _NORMAL_END / _PIECE)
    values = chance(_PIECE * np.add.outer((points + 1) / 2, np.arange(count)))
    middles = values[_TERMS // 2]
    terms = np.linalg.solve(chebyshev.chebvander(points, _TERMS - 1), values - middles)

    def curve(width: Floats) -> Floats:
        place = np.minimum(width / _PIECE, count)
        piece = np.maximum(np.ceil(place) - 1, 0).astype(np.intp)
        return middles.take(piece) + chebyshev.chebval(2 * (place - piece) - 1, terms.take(piece, 1), False)

    return curve


def _averaged(chance: Curve, df: float, ranges: float) -> Callable[[Any], Any]:
    """The distribution function: the chance for the range, over the distribution of the estimated sd."""
    sds, weights = _estimates(df)

    def below(x: Any) -> Any:
        if np.size(x) > _AT_ONCE:
            return np.concatenate([below(x[block]) for block in row_blocks(len(x), _AT_ONCE)])
        return np.minimum(chance(np.multiply.outer(x, sds)).clip(0.0, 1.0) ** ranges @ weights, 1.0)

    return below


def _estimates(df: float) -> tuple[Floats, Floats]:
    """Nodes for the estimated sd and their weights, from a quadrature over twice the variance."""
    if df > _AS_INFINITE:
        return np.ones(1), np.ones(1)
    step = 1 if df <= 100 else 0.5 if df <= 800 else 0.25 if df <= 5000 else 0.125
    nodes, weights = (2 * step * x for x in _legendre(16, 50))
    log_density = df / 2 * log(df / 4) - scipy.special.gammaln(df / 2) + (df / 2 - 1) * np.log(nodes)
    log_density -= nodes * df / 4
    kept = log_density + log(step) >= _NEGLIGIBLE
    return np.sqrt(nodes[kept] / 2), np.exp(log_density[kept]) * weights[kept]


def _first_guess(p: float, means: float, df: float) -> float:
    """After Lund and Lund (1983), Applied Statistics 32, 204-210."""
    y = np.sqrt(-2 * np.log(0.5 - 0.5 * p))
    t = y + polynomial(_ABOVE, y) / polynomial(_BELOW, y)
    shortage = 1 / df if df < 120 else 0
    t += (t + t**3) * shortage / 4
    return t * ((0.8832 - 0.2368 * t + (1.208 * t - 1.214) * shortage) * log(means - 1) + 1.4142)


def _quantile(p: float, means: float, df: float, ranges: float) -> float:
    """The secant method, or bisection where that does not settle."""
    below = _averaged(partial(_range_probability, means=means), df, ranges)
    before = _first_guess(p, means, df)
    miss_before = below(before) - p
    x = before - 1 if miss_before > 0 and before > 1 else before + 1
    for _ in range(50):
        miss = below(x) - p
        if miss == miss_before:
            break
        before, miss_before, x = x, miss, max(x - miss * (x - before) / (miss - miss_before), 0)
        if abs(x - before) < _TOLERANCE and abs(miss) < _TOLERANCE and x > 0:
            return x
    return StudentizedRange(means, df, ranges).search(np.log(p), lower=True)
