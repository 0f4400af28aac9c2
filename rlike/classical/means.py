"""Student's and Welch's t tests."""

import math
from typing import Any, NamedTuple

import numpy as np
import scipy

from rlike.classical.results import HypothesisTest, interval
from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.language.echo import Echo
from rlike.printing.numbers import EPSILON
from rlike.values.atoms import number
lazy from rlike.classical.hypotheses import level_of, misses, side_of
lazy from rlike.classical.samples import Samples, require_size, samples_of, sides_of

BLOCK = 8192  # as many numbers as stay in the cache, and too few for BLAS to wake its threads


class Moments(NamedTuple):
    """A sample's size, its mean, and the sum of squares about that."""

    size: int
    mean: float
    squares: float


class Contrast(NamedTuple):
    """A mean, or a difference of two, with its standard error."""

    means: tuple[float, ...]
    stderr: float
    df: float

    @property
    def estimate(self) -> float:
        return self.means[0] - sum(self.means[1:])


@public
def t_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    var_equal: bool = False,
    conf_level: float = 0.95,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> HypothesisTest:
    """Test a mean, or the difference between two.

    Parameters
    ----------
    x, y
        One sample or two. Or a formula and its data: `"y ~ group"`, `"y ~ 1"` or `"Pair(a, b) ~ 1"`.
    alternative : {"two.sided", "less", "greater"}
    mu
        The mean, or the difference, under the null hypothesis.
    paired
        Whether to test the differences `x - y`.
    var_equal
        Whether to pool the two variances. The default is Welch's test.
    conf_level
        The level of the confidence interval.
    formula, data, subset, na_action
        The formula by name, the frame that holds its variables, and the rows to use.
        Incomplete rows are left out, unless `na_action` is `na_fail`.

    Examples
    --------
    >>> round(t_test(c(1, 3, 4, 9, 2.5), mu=1).p_value, 4)
    0.1006
    """
    alternative = side_of(alternative)
    mu = number(mu, "mu")
    conf_level = level_of(conf_level)
    samples = samples_of(Echo(t_test), x, y, sides_of(x, y, formula, data, subset, na_action), paired)
    first = moments(samples.x)
    contrast = one_mean(first) if samples.y is None else two_means(first, moments(samples.y), var_equal)
    t = studentized(contrast, mu)
    below, above = (t_quantile(contrast.df, chance) for chance in misses(conf_level, alternative))
    method, null_name, estimate_names = _wording(samples, var_equal)
    return HypothesisTest(
        statistic={"t": t},
        parameter={"df": contrast.df},
        p_value=t_p_value(t, contrast.df, alternative),
        conf_int=interval(mu + (t + below) * contrast.stderr, mu + (t - above) * contrast.stderr, conf_level),
        estimate=dict(zip(estimate_names, contrast.means, strict=True)),
        null_value={null_name: mu},
        stderr=contrast.stderr,
        alternative=alternative,
        method=method,
        data_name=samples.name,
    )


def _wording(samples: Samples, var_equal: bool) -> tuple[str, str, list[str]]:
    """The name of the test, of what its null hypothesis fixes, and of its estimates."""
    if samples.paired:
        return "Paired t-test", "mean difference", ["mean difference"]
    if samples.y is None:
        return "One Sample t-test", "mean", ["mean of x"]
    method = "Two Sample t-test" if var_equal else "Welch Two Sample t-test"
    if not samples.groups:
        return method, "difference in means", ["mean of x", "mean of y"]
    between = " and ".join(f"group {group}" for group in samples.groups)
    return method, f"difference in means between {between}", [f"mean in group {x}" for x in samples.groups]


def moments(x: Floats) -> Moments:
    # The mean of a few decimals often ends in a 5, so that its last bit decides how it prints.
    mean, squares = float(np.add.reduce(x, dtype=np.longdouble if len(x) <= BLOCK else float) / len(x)), 0.0
    for start in range(0, len(x), BLOCK):
        deviations = x[start : start + BLOCK] - mean
        squares += float(deviations.dot(deviations))
    return Moments(len(x), mean, squares)


def one_mean(x: Moments) -> Contrast:
    require_size(x.size, 2, "'x' observations")
    return Contrast((x.mean,), math.sqrt(x.squares / (x.size - 1) / x.size), x.size - 1.0)


def two_means(x: Moments, y: Moments, var_equal: bool) -> Contrast:
    m, n, means, squares = x.size, y.size, (x.mean, y.mean), (x.squares, y.squares)
    require_size(m, 1 if var_equal else 2, "'x' observations")
    require_size(n, 1 if var_equal else 2, "'y' observations")
    if m + n < 3:
        raise ValueError("not enough observations: a pooled variance needs at least 3 values in all")
    if var_equal:
        return Contrast(means, math.sqrt(sum(squares) / (m + n - 2) * (1 / m + 1 / n)), m + n - 2.0)
    first, second = squares[0] / (m - 1) / m, squares[1] / (n - 1) / n
    share = first / (first + second) if first + second else math.nan
    return Contrast(means, math.sqrt(first + second), 1 / (share**2 / (m - 1) + (1 - share) ** 2 / (n - 1)))


def studentized(contrast: Contrast, mu: float) -> float:
    if contrast.stderr < 10 * EPSILON * max(map(abs, contrast.means)):
        raise ValueError("data are essentially constant: without any spread there is no standard error")
    return float(np.float64(contrast.estimate - mu) / contrast.stderr)


def t_p_value(t: Any, df: Any, alternative: str) -> Any:
    """The p-value of one statistic, or of each in an array."""
    if alternative == "two.sided":
        p = 2 * scipy.special.stdtr(df, -abs(t))
    else:
        p = scipy.special.stdtr(df, t if alternative == "less" else -t)
    return p if p.ndim else float(p)


def t_quantile(df: float, chance: float) -> float:
    return float(scipy.special.stdtrit(df, chance)) if chance else -math.inf
