"""The location, and its interval, that come of inverting Wilcoxon's tests (Bauer, 1972)."""

import math
from typing import Any

import numpy as np
import scipy

from rlike.base.quantiles import median_of
from rlike.classical.hypotheses import misses
from rlike.classical.rank_statistics import RankStatistic
from rlike.classical.results import interval
from rlike.classical.roots import find_zero
from rlike.core.conditions import warn


def exact_shift(test: RankStatistic, alternative: str, conf_level: float) -> dict[str, Any]:
    """The Hodges-Lehmann estimate, between two order statistics of the same averages or differences."""
    if test.y is None:
        shifts = np.sort(np.add.outer(test.x, test.x)[np.triu_indices(len(test.x))] / 2)
    else:
        shifts = np.sort(np.subtract.outer(test.x, test.y), axis=None)
    cumulative, chances = test.distribution(), misses(conf_level, alternative)
    cut = max(int(cumulative.searchsorted(max(chances) * (1 - 1e-12))), 1) - 1
    achieved = cumulative[cut] * np.count_nonzero(chances)
    if achieved > 1.5 * (1 - conf_level):
        warn(f"{'requested' if test.y is None else 'Requested'} conf.level not achievable")
        conf_level = 1 - (float(f"{achieved:.2g}") if test.y is None else achieved)
    return _fields(test, median_of(shifts), (shifts[cut], shifts[-1 - cut]), alternative, conf_level)


def approximate_shift(
    test: RankStatistic, alternative: str, conf_level: float, side: str | None, tolerance: float
) -> dict[str, Any]:
    """The shifts at which the standardised statistic crosses zero and its critical values."""
    x, y = test.x, np.zeros(1) if test.y is None else test.y
    low, high = (float(x.min() - y.max()), float(x.max() - y.min())) if len(x) else (0, 0)
    if not math.isfinite(high - low):
        raise ValueError("cannot compute confidence interval with infinite values: leave them out")
    if low == high:
        warn("cannot compute confidence interval when all observations are zero or tied")
        return {"conf_int": interval(math.nan, math.nan, 0), "estimate": {"midrange": low}}
    z_low, z_high = test.at(low).z(side), test.at(high).z(side)

    def crossing(z: float) -> float:
        if z_low <= z or z_high >= z:
            return low if z_low <= z else high
        return find_zero(lambda shift: test.at(shift).z(side) - z, low, high, tolerance)

    alpha, tails = 1 - conf_level, 1 + (alternative == "two.sided")
    if test.y is None:
        lower, upper = scipy.special.ndtr([-z_low, z_high])
        least = {"two.sided": 2 * max(lower, upper), "greater": lower, "less": 2 * upper}  # as R has it
        alpha = _attainable(alpha, least[alternative])
        conf_level = 1 - alpha if alpha > 1 - conf_level else conf_level
    z = -scipy.special.ndtri(alpha / tails)
    bounds = (crossing(z), crossing(-z)) if alpha < 1 else (median_of(x),) * 2
    estimate = find_zero(lambda shift: test.at(shift).z(None), low, high, tolerance)
    return _fields(test, estimate, bounds, alternative, conf_level)


def _attainable(alpha: float, least: float) -> float:
    """`alpha`, doubled until the sample can reject at that level."""
    if alpha >= least:
        return alpha
    warn("requested conf.level not achievable")
    return min(alpha * 2 ** math.ceil(math.log2(least / alpha)), 1) if alpha else 1


def _fields(
    test: RankStatistic, estimate: float, bounds: tuple[float, float], alternative: str, conf_level: float
) -> dict[str, Any]:
    lower = -math.inf if alternative == "less" else bounds[0]
    upper = math.inf if alternative == "greater" else bounds[1]
    name = "(pseudo)median" if test.y is None else "difference in location"
    return {"conf_int": interval(lower, upper, conf_level), "estimate": {name: estimate}}
