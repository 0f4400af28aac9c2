"""Rank tests of location: Wilcoxon's two, and Kruskal and Wallis's."""

import math
from typing import Any

import numpy as np

from rlike.base.ordering import ranks_of
from rlike.classical.results import HypothesisTest
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.rounding import round_significant
from rlike.core.types import Floats
from rlike.language.echo import Echo
from rlike.numerics.blocks import by_blocks
from rlike.values.atoms import number
lazy from rlike.classical.hypotheses import chi_squared_fields, level_of, normal_p_value, p_value_of, side_of
lazy from rlike.classical.rank_statistics import RankStatistic, rank_sum, signed_rank
lazy from rlike.classical.ranks import tails, tie_term, ties_in
lazy from rlike.classical.samples import groups_of, require_size, samples_of, sides_of
lazy from rlike.classical.shifts import approximate_shift, exact_shift


@public
def wilcox_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    exact: bool | None = None,
    correct: bool = True,
    conf_int: bool = False,
    conf_level: float = 0.95,
    tol_root: float = 1e-4,
    digits_rank: float = math.inf,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> HypothesisTest:
    """Wilcoxon's signed rank test of one sample or of pairs, or his rank sum test of two samples.

    Parameters
    ----------
    x, y, alternative, mu, paired, conf_level, formula, data, subset, na_action
        As in `t_test`.
    exact
        Whether the p-value is exact. By default it is, for samples under 50 without ties or zeros.
    correct
        Whether the normal approximation has a continuity correction.
    conf_int, tol_root
        Whether to estimate the location with an interval, and how closely to search for its bounds.
    digits_rank
        How many significant digits tell values apart.

    Examples
    --------
    >>> round(wilcox_test(c(1.1, 2.2, 3.3, 4.4), c(0.1, 0.5, 2.5, 1.7, 0.9)).p_value, 4)
    0.1111
    """
    alternative = side_of(alternative)
    mu = number(mu, "mu")
    conf_level = level_of(conf_level)
    samples = samples_of(Echo(wilcox_test), x, y, sides_of(x, y, formula, data, subset, na_action), paired)
    require_size(len(samples.x), 1, "(non-missing) 'x' observations")
    if samples.y is None:
        test = signed_rank(samples.x, mu, digits_rank)
    else:
        require_size(len(samples.y), 1, "'y' observations")
        test = rank_sum(samples.x, samples.y, mu, digits_rank)
    exact = _is_exact(test, exact, conf_int)
    if exact:
        p_value = p_value_of(*tails(test.distribution(), test.value), alternative)
        shift = exact_shift(test, alternative, conf_level) if conf_int else {}
    else:
        side = alternative if correct else None
        p_value = normal_p_value(test.z(side), alternative)
        shift = approximate_shift(test, alternative, conf_level, side, tol_root) if conf_int else {}
    kind = "exact test" if exact else "test with continuity correction" if correct else "test"
    return HypothesisTest(
        statistic={"V" if samples.y is None else "W": test.value},
        parameter=None,
        p_value=p_value,
        null_value={"location" if samples.y is None and not samples.paired else "location shift": mu},
        alternative=alternative,
        method=f"Wilcoxon {'signed rank' if samples.y is None else 'rank sum'} {kind}",
        data_name=samples.name,
        **shift,
    )


def _is_exact(test: RankStatistic, wanted: bool | None, conf_int: bool) -> bool:
    if not (test.is_small() if wanted is None else wanted):
        return False
    for obstacle in test.obstacles:
        warn(f"cannot compute exact p-value with {obstacle}")
        if conf_int:
            warn(f"cannot compute exact confidence interval{'' if test.y is None else 's'} with {obstacle}")
    return not test.obstacles


@public
def kruskal_test(
    x: Any = None,
    g: Any = None,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> HypothesisTest:
    """Kruskal and Wallis's rank test that groups have one location.

    Parameters
    ----------
    x, g
        The values and the group of each; a list of samples; or a formula `"y ~ group"` and its data.
    formula, data, subset, na_action
        As in `t_test`.

    Examples
    --------
    >>> round(kruskal_test("weight ~ group", data=data("PlantGrowth")).p_value, 4)
    0.0184
    """
    samples, name = groups_of(
        Echo(kruskal_test), x, g, sides_of(x, g, formula, data, subset, na_action), ranked=True
    )
    sizes, pooled = np.array([len(sample) for sample in samples]), np.concatenate(samples)
    n, ties = len(pooled), ties_in(by_blocks(_as_printed, pooled))
    excess = np.add.reduceat(ranks_of(pooled), sizes.cumsum() - sizes) - sizes * (n + 1) / 2
    statistic = 12 * (n - 1) * (excess**2 / sizes).sum() / (n**3 - n - tie_term(ties))
    return HypothesisTest(
        **chi_squared_fields("Kruskal-Wallis chi-squared", statistic, len(samples) - 1),
        method="Kruskal-Wallis rank sum test",
        data_name=name,
    )


def _as_printed(values: Floats) -> Floats:
    """R counts values as tied if they print alike."""
    return round_significant(values, 15)
