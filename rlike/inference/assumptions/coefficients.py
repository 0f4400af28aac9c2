"""Wald tests and intervals of the coefficients, under any estimate of their covariance."""

import math
from typing import Any

import numpy as np
from scipy import special

from rlike.core.conditions import listed
from rlike.core.dispatch import generic, no_method, unused_argument
from rlike.core.generics import coef
from rlike.core.records import printout
from rlike.core.settings import settings
from rlike.inference.comparison.variance import VarianceFit
from rlike.inference.influence.measures import REGRESSIONS
from rlike.models.fits import picked_by_name, tail_areas
from rlike.models.generalized import GeneralizedFit
from rlike.models.generics import confint
from rlike.models.regression import Regression, quantile_of_t
from rlike.printing.coefficients import layout_coefficients
from rlike.printing.numbers import format_percents
from rlike.values.atoms import bare, number, numbers
from rlike.values.attributes import attributes_of, with_attributes
from rlike.values.cells import labels_of
from rlike.values.display import matrix_lines
from rlike.values.frames import Matrix, dimnames_of, matrix_of
from rlike.values.series import Series, named


class CoefficientTests(Matrix):
    """A matrix of estimates, standard errors, statistics and p-values that prints with stars."""

    R_CLASS = ("coeftest",)


@generic
def coeftest(x: Any, *args: Any, **kwargs: Any) -> Any:
    """Test each coefficient against 0. The result is a matrix that also answers `confint` and `tidy`.

    Parameters
    ----------
    x
        A fit from `lm`, `aov` or `glm`.
    vcov_
        The covariance of the coefficients, or a function that gives it for the fit, such as `vcovHC`.
    df : float
        The degrees of freedom of the t tests; 0 or `Inf` for z tests, which are the default for `glm`.
    **options
        Passed to the function `vcov_`.

    Examples
    --------
    >>> coeftest(lm("dist ~ speed", data=data("cars")), vcov_=vcovHC, type="HC1")
    t test of coefficients:
    <BLANKLINE>
                Estimate Std. Error t value  Pr(>|t|)
    (Intercept) -17.5791     5.6562 -3.1080  0.003163 **
    speed         3.9324     0.4069  9.6643 7.654e-13 ***
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    raise no_method("coeftest", x, REGRESSIONS)


@coeftest.register(Regression)
def _coeftest(x: Regression, vcov_: Any = None, df: float | None = None, **options: Any) -> CoefficientTests:
    if options and not callable(vcov_):
        raise unused_argument("coeftest", next(iter(options)), ["vcov_", "df"])
    if vcov_ is None:
        errors = x.solution.spread(x.standard_errors())
        shown = x.solution.kept if isinstance(x, VarianceFit) else slice(None)  # aov hides what is aliased
    else:
        variances = _variances(x, vcov_(x, **options) if callable(vcov_) else vcov_)
        errors = np.sqrt([variances.get(name, math.nan) for name in x.design.names])
        shown = np.flatnonzero([name in variances for name in x.design.names])
    estimates, errors = x.solution.spread(x.beta[x.solution.kept])[shown], errors[shown]
    df = (math.inf if isinstance(x, GeneralizedFit) else x.df_residual) if df is None else number(df, "df")
    df, letter = (df, "t") if 0 < df < math.inf else (math.inf, "z")
    statistics = estimates / errors
    table = np.array([estimates, errors, statistics, 2 * special.stdtr(df, -np.abs(statistics))]).T
    headings = ["Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)"]
    return with_attributes(matrix_of(table, x.design.index[shown], headings, CoefficientTests), {"df": df})


def _variances(fit: Regression, covariance: Any) -> dict[str, float]:
    """The diagonal, by the name of the coefficient."""
    if np.ndim(covariance) != 2 or len(covariance) != np.shape(covariance)[1]:
        raise ValueError("'vcov_' must be a square matrix, or a function that gives one, such as vcovHC")
    values, names = numbers(covariance, "vcov_"), fit.design.names
    if (given := dimnames_of(covariance)[0]) is not None and given.dtype.kind not in "iu":
        if unknown := [name for name in given if name not in names]:
            raise ValueError(f"'vcov_' is for another model: this one has no coefficient {listed(unknown)}")
        names = list(given)
    elif len(values) == fit.rank:
        names = [names[j] for j in fit.solution.kept]
    elif len(values) != len(names):
        raise ValueError(f"'vcov_' has {len(values)} rows, but the model has {len(names)} coefficients")
    return dict(zip(names, values.diagonal().tolist(), strict=True))


@generic
def coefci(x: Any, *args: Any, **kwargs: Any) -> Any:
    """The confidence intervals that go with `coeftest`.

    Parameters
    ----------
    x
        A fit from `lm`, `aov` or `glm`.
    parm, level
        As in `confint`.
    vcov_, df, **options
        As in `coeftest`.

    Examples
    --------
    >>> coefci(lm("dist ~ speed", data=data("cars")), vcov_=vcovHC)
                     2.5 %    97.5 %
    (Intercept) -29.505785 -5.652405
    speed         3.072788  4.792030
    """
    raise no_method("coefci", x, REGRESSIONS)


@coefci.register(Regression)
def _coefci(
    x: Regression, parm: Any = None, level: float = 0.95, vcov_: Any = None, df: Any = None, **options: Any
) -> Matrix:
    return _confint(_coeftest(x, vcov_, df, **options), parm, level)


@confint.register(CoefficientTests)
def _confint(object: CoefficientTests, parm: Any = None, level: float = 0.95) -> Matrix:
    if (df := attributes_of(object).get("df")) is None:
        raise ValueError("this table was changed after coeftest(); take the intervals first")
    areas, picked = tail_areas(level), picked_by_name(parm, list(object.index))
    estimates, errors = bare(object)[picked, :2].T
    bounds = estimates[:, None] + np.outer(errors, quantile_of_t(np.array(areas), df))
    return matrix_of(bounds, object.index[picked], format_percents(areas))


@coef.register(CoefficientTests)
def _coef(object: CoefficientTests) -> Series:
    return named(bare(object)[:, 0].copy(), object.index)


@printout.register(CoefficientTests)
def _lines(x: CoefficientTests, /, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
    headings = labels_of(x.columns)
    if len(headings) != 4 or not headings[3].startswith("Pr("):
        return matrix_lines(x, digits)
    values = numbers(x)
    table = layout_coefficients(
        values,
        labels_of(x.index),
        headings,
        digits=digits or max(3, settings.digits - 2),
        absent=np.isnan(values) & np.isnan(values[:, :1]),
        stars=signif_stars,
    )
    return ["", f"{headings[2][0]} test of coefficients:", "", *table, ""]
