"""Tests that groups have the same variance."""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from rlike.base.arguments import sample_of
from rlike.base.quantiles import median
from rlike.base.totals import mean
from rlike.classical.means import moments
from rlike.classical.results import HypothesisTest, interval
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.records import Record
from rlike.core.types import Array, Floats
from rlike.formulas.inspection import model_frame
from rlike.formulas.parsed import is_formula
from rlike.language.echo import Echo
from rlike.models.linear import LinearFit
from rlike.tabular.factors import interaction
from rlike.values.atoms import NA, kind_of, number
from rlike.values.factors import coded
from rlike.values.frames import AnovaTable, anova_table
lazy from rlike.classical.hypotheses import chi_squared_fields, level_of, misses, p_value_of, side_of
lazy from rlike.classical.samples import (
    both_names,
    groups_of,
    require_same_length,
    require_size,
    samples_of,
    sides_of,
    split,
)

_CENTERS: dict[str, Callable[..., Any]] = {"median": median, "mean": mean}


@public
def var_test(
    x: Any = None,
    y: Any = None,
    ratio: float = 1,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> HypothesisTest:
    """The F test of the ratio of two normal variances.

    Parameters
    ----------
    x, y
        Two samples, two fits from `lm`, or a formula `"y ~ group"` and its data.
    ratio
        The ratio under the null hypothesis.
    alternative, conf_level, formula, data, subset, na_action
        As in `t_test`.

    Examples
    --------
    >>> var_test("len ~ supp", data=data("ToothGrowth")).statistic
            F
    0.6385951
    """
    alternative = side_of(alternative)
    ratio = number(ratio, "ratio")
    conf_level = level_of(conf_level)
    if not ratio > 0:
        raise ValueError(f"'ratio' must be positive; got {ratio:g}")
    if isinstance(x, LinearFit) and isinstance(y, LinearFit):
        name, df = both_names(Echo(var_test), x, y), (x.df_residual, y.df_residual)
        estimate = np.divide(x.dispersion, y.dispersion)
    else:
        samples = samples_of(Echo(var_test), x, y, sides_of(x, y, formula, data, subset, na_action))
        if samples.y is None:
            raise TypeError('argument "y" is missing, with no default: the test compares two samples')
        x, y = _finite(samples.x), _finite(samples.y)
        require_size(len(x), 2, "'x' observations")
        require_size(len(y), 2, "'y' observations")
        name, df = samples.name, (len(x) - 1, len(y) - 1)
        estimate = np.divide(moments(x).squares / df[0], moments(y).squares / df[1])
    statistic, (below, above) = estimate / ratio, misses(conf_level, alternative)
    return HypothesisTest(
        statistic={"F": statistic},
        parameter={"num df": df[0], "denom df": df[1]},
        p_value=p_value_of(
            scipy.special.fdtr(*df, statistic), scipy.special.fdtrc(*df, statistic), alternative
        ),
        conf_int=interval(
            estimate / scipy.special.fdtri(*df, 1 - below),
            estimate / scipy.special.fdtri(*df, above),
            conf_level,
        ),
        estimate={"ratio of variances": estimate},
        null_value={"ratio of variances": ratio},
        alternative=alternative,
        method="F test to compare two variances",
        data_name=name,
    )


def _finite(sample: Floats) -> Floats:
    return sample if (kept := np.isfinite(sample)).all() else sample[kept]


@public
def bartlett_test(
    x: Any = None,
    g: Any = None,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> HypothesisTest:
    """Bartlett's test that normal groups have one variance.

    Parameters
    ----------
    x, g
        The values and the group of each; a list of samples; or a formula `"y ~ group"` and its data.
    formula, data, subset, na_action
        As in `t_test`.

    Examples
    --------
    >>> round(bartlett_test("weight ~ group", data=data("PlantGrowth")).p_value, 4)
    0.2371
    """
    samples, name = groups_of(Echo(bartlett_test), x, g, sides_of(x, g, formula, data, subset, na_action))
    samples = list(map(_finite, samples))
    df = np.array([len(sample) - 1 for sample in samples])
    if df.min() < 1:
        raise ValueError(f"there must be at least 2 observations in each group, but one has {df.min() + 1}")
    squares = np.array([moments(sample).squares for sample in samples])
    excess = df @ np.log(squares.sum() / df.sum() / (squares / df))
    correction = 1 + ((1 / df).sum() - 1 / df.sum()) / (3 * (len(df) - 1))
    return HypothesisTest(
        **chi_squared_fields("Bartlett's K-squared", excess / correction, len(df) - 1.0),
        data_name=name,
        method="Bartlett test of homogeneity of variances",
    )


@public
def leveneTest(
    y: Any, group: Any = None, center: Any = median, *, data: Any = None, trim: float | None = None
) -> AnovaTable:
    """Levene's test that groups have one variance: an analysis of the distances from their centres.

    Parameters
    ----------
    y, group
        The values and the group of each; a formula such as `"y ~ a * b"` and its data; or a fit of one.
    center : function, "median" or "mean"
        The centre of a group.
    data
        The frame that holds the formula's variables.
    trim
        The share that `mean` drops at each end.

    Examples
    --------
    >>> leveneTest("weight ~ group", data=data("PlantGrowth"))
    Levene's Test for Homogeneity of Variance (center = median)
          Df F value Pr(>F)
    group  2  1.1192 0.3412
          27
    """
    echo = Echo(leveneTest)
    if is_model := (isinstance(y, Record) or is_formula(y)):
        y, group = _crossed_groups(y, group if data is None else data)
    elif data is not None:
        raise TypeError("'data' goes with a formula, such as \"y ~ group\"")
    elif group is None:
        raise TypeError(
            'argument "group" is missing, with no default: give the groups, or a formula and its data'
        )
    if kind_of(y) not in ("double", "integer"):
        raise TypeError(f"{'y' if is_model else echo.text('y', 0)} is not a numeric variable")
    if kind_of(group) != "factor":
        warn(f"{'group' if is_model else echo.text('group', 1)} coerced to factor.")
    require_same_length(y, group, "not all arguments have the same length: each value needs its group")
    locate = center if callable(center) else _CENTERS[match_choice(center, list(_CENTERS), "center")]
    options = {} if trim is None else {"trim": trim}
    distances = [np.abs(x - locate(x, **options)) for x in split(sample_of(y), coded(group)).values()]
    written = "median" if center is median else echo.text("center", 2, center)
    written += "" if trim is None else f": {echo.text('trim', None, trim)}"
    heading = f"Levene's Test for Homogeneity of Variance (center = {written})"
    return anova_table(_one_way_analysis(distances), ["group", " "], [heading])


def _crossed_groups(model: Any, data: Any) -> tuple[Any, Any]:
    """The response of a formula or a fit, and the combinations of its factors."""
    variables = model_frame(model) if data is None else model_frame(model, data)
    response, *factors = (column for name, column in variables.items() if name != "(weights)")
    if any(kind_of(x) in ("double", "integer") for x in factors):
        raise TypeError(
            "Levene's test is not appropriate with quantitative explanatory variables. Wrap them in factor()"
        )
    terms = str(model if is_formula(model) else model.formula()).partition("~")[2]
    if not factors or (len(factors) > 1 and "+" in terms):
        raise ValueError('Model must be completely crossed formula only. Write "y ~ group" or "y ~ a * b"')
    return response, factors[0] if len(factors) == 1 else interaction(*factors)


def _one_way_analysis(samples: list[Floats]) -> dict[str, Array]:
    if len(samples) < 2:
        raise ValueError("contrasts can be applied only to factors with 2 or more levels: there is one group")
    sizes, means, squares = np.array(list(map(moments, samples))).T
    df = len(samples) - 1, int(sizes.sum()) - len(samples)
    if squares.sum() < 1e-10 * (sizes @ means**2):
        warn("ANOVA F-tests on an essentially perfect fit are unreliable")
    statistic = (sizes @ (means - sizes @ means / sizes.sum()) ** 2 / df[0]) / (squares.sum() / df[1])
    p_value = scipy.special.fdtrc(*df, statistic)
    return {"Df": np.array(df), "F value": np.array([statistic, NA]), "Pr(>F)": np.array([p_value, NA])}
