"""Tests of proportions: the exact binomial test, and the score test."""

import bisect
import math
from typing import Any

import numpy as np
import scipy

from rlike.base.arguments import sample_of
from rlike.classical.chi_squared import warn_if_sparse
from rlike.classical.results import HypothesisTest, interval
from rlike.core.conditions import listed
from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.language.echo import Echo
from rlike.values.arrays import is_any_table
from rlike.values.atoms import number
lazy from rlike.classical.counts import counts_of, shape_of
lazy from rlike.classical.factorials import log_choose
lazy from rlike.classical.hypotheses import (
    SAME_CHANCE,
    chi_squared_fields,
    level_of,
    misses,
    normal_p_value,
    side_of,
)
lazy from rlike.classical.samples import both_names, require_same_length


@public
def binom_test(
    x: Any, n: Any = None, p: float = 0.5, alternative: str = "two.sided", conf_level: float = 0.95
) -> HypothesisTest:
    """The exact test of a probability of success, with Clopper and Pearson's interval.

    Parameters
    ----------
    x, n
        The numbers of successes and of trials. Or `x` alone, with the successes and the failures.
    p
        The probability under the null hypothesis.
    alternative, conf_level
        As in `t_test`.

    Examples
    --------
    >>> round(binom_test(7, 20).p_value, 4)
    0.2632
    """
    alternative = side_of(alternative)
    p = number(p, "p")
    conf_level = level_of(conf_level)
    if not 0 <= p <= 1:
        raise ValueError(f"'p' must be a single number between 0 and 1; got {p:g}")
    echo, (successes, trials) = Echo(binom_test), _successes_and_trials(sample_of(x), n)
    tail = {"two.sided": _as_rare, "less": _at_most, "greater": at_least}[alternative]
    return HypothesisTest(
        statistic={"number of successes": float(successes)},
        parameter={"number of trials": float(trials)},
        p_value=tail(successes, trials, p),
        conf_int=interval(*clopper_pearson(successes, trials, *misses(conf_level, alternative)), conf_level),
        estimate={"probability of success": successes / trials},
        null_value={"probability of success": p},
        alternative=alternative,
        method="Exact binomial test",
        data_name=echo.text("x", 0) if np.size(x) == 2 else both_names(echo, x, n, "n"),
    )


def _successes_and_trials(x: Floats, n: Any) -> tuple[int, int]:
    if not all(map(_is_count, x.tolist())):
        raise ValueError(f"'x' must be nonnegative and integer; got {listed(f'{k:g}' for k in x)}")
    if len(x) not in (1, 2):
        raise ValueError("incorrect length of 'x': give the successes, or the successes and the failures")
    if len(x) == 1 and n is None:
        raise TypeError('argument "n" is missing, with no default: give the number of trials')
    trials = number(n, "n") if len(x) == 1 else x.sum()
    if not _is_count(trials) or round(trials) < max(round(x[0]), 1):
        raise ValueError(f"'n' must be a positive integer >= 'x', but x is {x[0]:g} and n is {trials:g}")
    return round(x[0]), round(trials)


def _is_count(x: float) -> bool:
    return 0 <= x < 2**53 and abs(x - round(x)) <= 1e-7


def at_least(successes: float, trials: float, p: float) -> float:
    """The chance of `successes` or more."""
    if not 0 < successes <= trials:
        return float(successes <= 0)
    return float(scipy.special.betainc(successes, trials - successes + 1, p))


def _at_most(successes: float, trials: float, p: float) -> float:
    if not 0 <= successes < trials:
        return float(successes >= 0)
    return float(scipy.special.betaincc(successes + 1, trials - successes, p))


def _as_rare(successes: int, trials: int, p: float) -> float:
    """The chance of the counts that are no more likely than the one observed."""
    if successes == trials * p or p in (0, 1):
        return float(successes == trials * p)

    def log_chance(k: int) -> float:
        return log_choose(trials, k) + k * math.log(p) + (trials - k) * math.log1p(-p)

    limit = log_chance(successes) + math.log(SAME_CHANCE)
    if successes < trials * p:
        rare = bisect.bisect_right(range(trials, math.ceil(trials * p) - 1, -1), limit, key=log_chance)
        low, high = successes, trials + 1 - rare
    else:
        low = bisect.bisect_right(range(math.floor(trials * p) + 1), limit, key=log_chance) - 1
        high = successes
    return min(_at_most(low, trials, p) + at_least(high, trials, p), 1.0)


def clopper_pearson(successes: float, trials: float, below: float, above: float) -> tuple[float, float]:
    """The interval that leaves the chances `below` and `above` on its two sides."""
    failures = trials - successes
    lower = scipy.special.betaincinv(successes, failures + 1, below) if successes else 0
    upper = scipy.special.betainccinv(successes + 1, failures, above) if failures else 1
    return float(lower), float(upper)


@public
def prop_test(
    x: Any,
    n: Any = None,
    p: Any = None,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    correct: bool = True,
) -> HypothesisTest:
    """Test that groups have the same proportion of successes, or given ones.

    Parameters
    ----------
    x, n
        The successes and the trials of each group. Or a table of successes and failures, in its columns.
    p
        The proportions under the null hypothesis. The default for one group is 0.5.
    alternative, conf_level
        As in `t_test`, for one proportion or the difference of two.
    correct
        Whether one group or two get Yates' continuity correction.

    Examples
    --------
    >>> prop_test(c(15, 25), c(50, 50)).statistic
    X-squared
        3.375
    """
    alternative = side_of(alternative)
    conf_level = level_of(conf_level)
    echo = Echo(prop_test)
    name = echo.text("x", 0, x) + ("" if n is None else f" out of {echo.text('n', 1, n)}")
    x, n = _groups(x, n)
    k, null = len(x), _null_proportions(p, len(x))
    if null is not None:
        name += f", null probabilit{'y' if k == 1 else 'ies'} {'0.5' if p is None else echo.text('p', 2, p)}"
    shares, rate = x / n, x.sum() / n.sum() if null is None else null
    gaps, has_sides = x - n * rate, k == 1 or (k == 2 and null is None)
    yates = 0.5 if correct and k <= 2 else 0.0
    if has_sides:
        yates = min(yates, abs(gaps[0] if k == 1 else (shares[0] - shares[1]) / (1 / n).sum()))
    expected = np.array([n * rate, n * (1 - rate)])
    warn_if_sparse(expected)
    statistic = ((np.abs([x, n - x] - expected) - yates) ** 2 / expected).sum()
    fields = chi_squared_fields("X-squared", statistic, k - 1.0 if null is None else k)
    if not has_sides:
        alternative = "two.sided"
    elif alternative != "two.sided":
        fields["p_value"] = normal_p_value(np.sign(gaps[0]) * np.sqrt(statistic), alternative)
    labels = ["p"] if k == 1 else [f"prop {i + 1}" for i in range(k)]
    kind = "test for equality of proportions" if null is None else "test for given proportions"
    return HypothesisTest(
        **fields,
        estimate=dict(zip(labels, shares.tolist(), strict=True)),
        null_value=None if null is None else dict(zip(labels, null.tolist(), strict=True)),
        conf_int=_proportion_interval(shares, n, yates, alternative, conf_level) if has_sides else None,
        alternative=alternative,
        method=f"{k}-sample {'proportions test' if k == 1 else kind} with{'' if yates else 'out'} "
        "continuity correction",
        data_name=name,
    )


def _groups(x: Any, n: Any) -> tuple[Floats, Floats]:
    """The successes and the trials of each group."""
    if np.ndim(x) > 1 or (is_any_table(x) and n is None):
        if n is not None:
            raise TypeError(
                "'x' holds successes and failures, so 'n' has no use; give other arguments by name"
            )
        cells = np.atleast_2d(counts_of(x))
        if cells.shape[1:] != (2,):
            complaint = "table 'x' should have 2 entries" if np.ndim(x) == 1 else "'x' must have 2 columns"
            raise ValueError(f"{complaint}, for successes and failures, but it is {shape_of(cells)}")
        x, n = cells[:, 0], cells.sum(axis=1)
    elif n is None:
        raise TypeError('argument "n" is missing, with no default: give the numbers of trials')
    x, n = sample_of(x), sample_of(n, name="n")
    require_same_length(x, n, "'x' and 'n' must have the same length")
    if not (known := np.isfinite(x + n)).any():
        raise ValueError("not enough data: no group has both its counts")
    x, n = x[known], n[known]
    for wrong, rule in (
        (n <= 0, "'n' must be positive"),
        (x < 0, "'x' must be nonnegative"),
        (x > n, "'x' must not be greater than those of 'n'"),
    ):
        if wrong.any():
            raise ValueError(f"elements of {rule}, but a group has {x[wrong][0]:g} out of {n[wrong][0]:g}")
    return x, n


def _null_proportions(p: Any, k: int) -> Floats | None:
    if p is None:
        return np.array([0.5]) if k == 1 else None
    null = sample_of(p, name="p")
    if len(null) != k:
        raise ValueError(f"'p' must have the same length as 'x' and 'n', which is {k}")
    if not ((null > 0) & (null < 1)).all():
        raise ValueError(f"elements of 'p' must be in (0,1); got {listed(null)}")
    return null


def _proportion_interval(shares: Floats, n: Floats, yates: float, alternative: str, conf_level: float) -> Any:
    """Wilson's interval for one proportion, or Wald's for the difference of two."""
    z = -scipy.special.ndtri(max(misses(conf_level, alternative)))
    signs = np.array([-1, 1])
    if len(n) == 1:
        edges, pull = (shares + signs * yates / n).clip(0, 1), z * z / n
        spread = z * np.sqrt((edges * (1 - edges) + pull / 4) / n)
        bounds = np.where(edges == [0, 1], edges, (edges + pull / 2 + signs * spread) / (1 + pull))
    else:
        spread = z * np.sqrt((shares * (1 - shares) / n).sum())
        bounds = shares[0] - shares[1] + signs * (spread + yates * (1 / n).sum())
    least = 1 - len(n)
    lower = least if alternative == "less" else max(bounds[0], least)
    return interval(lower, 1 if alternative == "greater" else min(bounds[1], 1), conf_level)
