"""The Kolmogorov-Smirnov tests of one sample and of two."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from rlike import probability
from rlike.base.arguments import sample_of
from rlike.classical.results import HypothesisTest
from rlike.core.caller import caller_scope, value_in
from rlike.core.conditions import did_you_mean, listed, warn
from rlike.core.dispatch import public
from rlike.core.naming import python_name
from rlike.core.types import Flags, Floats
from rlike.language.echo import Echo
from rlike.values.vectors import Vector
lazy from rlike.classical.factorials import log_choose
lazy from rlike.classical.hypotheses import side_of
lazy from rlike.classical.ranks import require_feasible
lazy from rlike.classical.samples import require_size, samples_of, sides_of

_NAMES = {"two.sided": "D", "greater": "D^+", "less": "D^-"}
_MOST_BY_MATRIX = 140
_Outcome = tuple[float, float, bool]  # the statistic, its p-value, and whether that is exact


@public
def ks_test(
    x: Any = None,
    y: Any = None,
    *parameters: Any,
    alternative: str = "two.sided",
    exact: bool | None = None,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
    **named_parameters: Any,
) -> HypothesisTest:
    """Test that a sample has a given distribution, or that two samples have the same.

    Parameters
    ----------
    x, y
        A sample, and either another or a distribution function such as `pnorm` or `"pnorm"`.
        Or a formula `"y ~ group"` and its data.
    *parameters, **named_parameters
        The distribution's parameters.
    alternative : {"two.sided", "less", "greater"}
        Where the distribution function of `x` lies.
    exact
        Whether the p-value is exact. By default it is for one sample under 100 without ties, and
        for two whose sizes multiply to less than 10,000.
    formula, data, subset, na_action
        As in `t_test`.

    Examples
    --------
    >>> round(ks_test(c(0.1, 0.4, 0.5, 1.9), "pnorm", sd=2).p_value, 4)
    0.1569
    """
    alternative, cdf = side_of(alternative), _distribution(y)
    y = None if cdf else y
    samples = samples_of(Echo(ks_test), x, y, sides_of(x, y, formula, data, subset, na_action))
    require_size(len(samples.x), 1, "'x' data")
    if samples.y is not None:
        if parameters or named_parameters:
            raise TypeError(f"unused argument ({listed([*parameters, *named_parameters])}) for two samples")
        require_size(len(samples.y), 1, "'y' data")
        statistic, p_value, exact = _two_samples(samples.x, samples.y, alternative, exact)
    elif cdf is not None:
        ordered = np.sort(samples.x)
        chances = sample_of(cdf(ordered.view(Vector), *parameters, **named_parameters))
        statistic, p_value, exact = _one_sample(ordered, chances, alternative, exact)
    else:
        raise TypeError('argument "y" is missing, with no default: give a second sample, or "pnorm"')
    count, other = ("one", "the null hypothesis") if samples.y is None else ("two", "that of y")
    lies = f"the CDF of x lies {'above' if alternative == 'greater' else 'below'} {other}"
    return HypothesisTest(
        statistic={_NAMES[alternative]: statistic},
        p_value=min(max(float(p_value), 0.0), 1.0),
        alternative="two-sided" if alternative == "two.sided" else lies,
        method=f"{'Exact' if exact else 'Asymptotic'} {count}-sample Kolmogorov-Smirnov test",
        data_name=samples.name,
        exact=exact,
    )


def _distribution(y: Any) -> Callable[..., Any] | None:
    if not isinstance(y, str):
        return y if callable(y) else None
    for found in (value_in(caller_scope(), python_name(y)), getattr(probability, y, None)):
        if callable(found):
            return found
    raise ValueError(f"object '{y}' of mode 'function' was not found{did_you_mean(y, probability.__all__)}")


def _one_sample(x: Floats, chances: Floats, alternative: str, exact: bool | None) -> _Outcome:
    n, has_ties = len(x), bool((x[1:] == x[:-1]).any())
    if len(chances) != n or (chances < 0).any() or (chances > 1).any():
        raise ValueError(
            "'y' must be a distribution function such as pnorm, with a probability for each value"
        )
    if has_ties:
        warn("ties should not be present for the one-sample Kolmogorov-Smirnov test")
    below = chances - np.arange(n) / n
    distance = float(_on_side(1 / n - below.min(), below.max(), alternative))
    exact = (n < 100 and not has_ties) if exact is None else exact
    if not exact:
        return distance, _limiting_tail(math.sqrt(n) * distance, alternative), False
    if alternative != "two.sided":
        return distance, scipy.special.smirnov(n, distance), True
    return distance, _chance_of_distance(distance, n), True


def _chance_of_distance(distance: float, n: int) -> float:
    """By Durbin's matrix (Marsaglia, Tsang and Wang, 2003), which spares small samples a slow import."""
    if n > _MOST_BY_MATRIX or math.isnan(distance):
        return scipy.stats.kstwo.sf(distance, n)
    if distance >= 0.5 or n * distance**2 > 4:  # straying so far on both sides is all but impossible
        return 2 * scipy.special.smirnov(n, distance)
    k = int(n * distance) + 1
    spare, steps = k - n * distance, np.arange(1, 2 * k)
    jumps = steps[:, None] - steps + 1
    matrix, edge = np.ones(jumps.shape), spare**steps
    matrix[:, 0] -= edge
    matrix[-1] -= edge[::-1]
    matrix[-1, 0] += max(2 * spare - 1, 0) ** len(steps)
    matrix *= scipy.special.rgamma(jumps + 1.0)
    return 1 - np.linalg.matrix_power(matrix, n)[k - 1, k - 1] * (math.factorial(n) / n**n)


def _on_side(above: float, below: float, alternative: str) -> float:
    if alternative == "two.sided":
        return max(above, below)
    return above if alternative == "greater" else below


def _two_samples(x: Floats, y: Floats, alternative: str, exact: bool | None) -> _Outcome:
    m, n = len(x), len(y)
    pooled = np.concatenate([np.sort(x), np.sort(y)])
    order = pooled.argsort(kind="stable")  # which merges the two sorted runs in one pass
    pooled = pooled.take(order)
    ends = np.append(pooled[1:] != pooled[:-1], True)  # the last of each run of ties
    gaps = np.array([-1 / n, 1 / m], np.longdouble).take(order < m)
    gaps = gaps.cumsum(out=gaps).astype(float)[ends]
    distance = float(_on_side(float(gaps.max()), -float(gaps.min()), alternative))
    exact = m * n < 10_000 if exact is None else exact
    if exact:
        return distance, _chance_of_gap(round(distance * m * n), m, n, ends, alternative), True
    if not ends.all():
        warn("p-value will be approximate in the presence of ties")
    return distance, _limiting_tail(distance * math.sqrt(m * n / (m + n)), alternative), False


def _chance_of_gap(widest: int, m: int, n: int, ends: Flags, alternative: str) -> float:
    """Walk through all orders of the pooled values (Schröer and Trenkler, 1995). Gaps are in 1 / (m n)."""
    require_feasible(m * (m + n) / 2)
    above, below = (math.inf if side == alternative else widest for side in ("less", "greater"))
    # Values are taken to come from x or y independently, and the chances are conditioned at the end.
    step = np.array([m, n]) / (m + n)
    fewest, chances = 0, np.ones(1)  # of each count from x so far, by orders that have kept under the gap
    reached = []
    for drawn, is_end in enumerate(ends.tolist(), 1):
        chances = np.correlate(chances, step, "full")
        low, high = fewest, fewest + len(chances) - 1
        low, high = low + (drawn - low > n), high - (high > m)
        while is_end and low <= high and high * (m + n) - drawn * m >= above:
            reached.append((m - high, n - drawn + high, chances[high - fewest]))
            high -= 1
        while is_end and low <= high and drawn * m - low * (m + n) >= below:
            reached.append((m - low, n - drawn + low, chances[low - fewest]))
            low += 1
        if low > high:
            return 1.0
        fewest, chances = low, chances[low - fewest : high + 1 - fewest]
    # The chance of drawing just what is left of each sample; and last, of drawing the whole of each.
    of_x, of_y, weights = np.array([*reached, (m, n, 1)]).T
    weights *= np.exp(log_choose(of_x + of_y, of_x) + of_x * math.log(step[0]) + of_y * math.log(step[1]))
    return float(weights[:-1].sum() / weights[-1])


def _limiting_tail(z: float, alternative: str) -> float:
    if alternative != "two.sided":
        return math.exp(-2 * z * z)
    if 0 < z < 1:  # R keeps one term of the series here, which can change the fourth digit
        return 1 - math.sqrt(2 * math.pi) / z * math.exp(-((math.pi / z) ** 2) / 8)
    return scipy.special.kolmogorov(z)
