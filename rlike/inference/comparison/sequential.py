"""`anova`: the terms of one fit in turn, or several fits in turn."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.core.conditions import warn
from rlike.core.dispatch import generic, no_method
from rlike.core.naming import match_choice
from rlike.core.progress import progress
from rlike.core.types import Array, Floats
from rlike.formulas.design import INTERCEPT
from rlike.models.generalized import GeneralizedFit
from rlike.models.linear import LinearFit
from rlike.models.negative_binomial import NegativeBinomialFit
from rlike.models.regression import Regression
from rlike.values.atoms import number
from rlike.values.frames import AnovaTable, anova_table
lazy from rlike.inference.comparison.nested import (
    comparable,
    likelihood_ratios,
    nested_table,
    response_line,
    scores_between,
)
lazy from rlike.inference.comparison.significance import chi_squared_tail, f_test, falls
lazy from rlike.inference.comparison.submodels import GeneralizedSubmodels, submodels_of

_TESTS = ("Rao", "LRT", "Chisq", "F", "Cp")


@generic
def anova(object: Any, *others: Any, **options: Any) -> Any:
    """Test the terms of one fit in the order of its formula, or each of several fits against the one before.

    Parameters
    ----------
    object, *others
        Fits from `lm`, `aov`, `glm` or `glm_nb`, of one response on the same rows.
    test : {"F", "Chisq", "LRT", "Rao", "Cp"} or False
        By default F, or chi-squared where the dispersion is known. One `lm` fit always gets F.
    scale, dispersion : float
        The error variance for several `lm` fits, and the dispersion for `glm`, in place of the
        largest model's.

    Examples
    --------
    >>> anova(lm("extra ~ group", data=data("sleep")))
    Analysis of Variance Table
    <BLANKLINE>
    Response: extra
              Df Sum Sq Mean Sq F value  Pr(>F)
    group      1 12.482 12.4820  3.4626 0.07919 .
    Residuals 18 64.886  3.6048
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    raise no_method("anova", object, "fits from lm, aov, glm or glm_nb")


@anova.register(LinearFit)
def _linear(object: LinearFit, *others: Any, test: Any = "F", scale: float = 0) -> AnovaTable:
    test = match_choice(test, _TESTS, "test") if test else None
    if not others:
        if is_perfect(object):
            warn("ANOVA F-tests on an essentially perfect fit are unreliable")
        return variance_table(object, ["Analysis of Variance Table", "", response_line(object)])
    fits = comparable([object, *others])
    largest = min(fits, key=lambda fit: fit.df_residual)
    variance = known_scale(scale) or np.float64(largest.total_deviance) / largest.df_residual
    df, rss = _residual_columns(fits)
    columns = {"Res.Df": df, "RSS": rss, "Df": falls(df), "Sum of Sq": falls(rss)}
    columns |= _tests(test, df, rss, variance, largest.df_residual, len(largest.frame))
    return nested_table(columns, fits, "Analysis of Variance Table")


def variance_table(
    fit: LinearFit, heading: Sequence[str], intercept: bool = False, cls: type[AnovaTable] = AnovaTable
) -> AnovaTable:
    """The sequential sums of squares. A term whose columns are all aliased has no row."""
    labels, places = [INTERCEPT, *fit.design.term_labels], fit.design.assign[fit.solution.kept]
    counts = np.bincount(places, minlength=1)
    counts[0] *= intercept
    shown = np.flatnonzero(counts)
    df = np.append(counts[shown], fit.df_residual)
    squares = np.append(np.bincount(places, fit.solution.effects**2)[shown], fit.total_deviance)
    statistics, p_values = f_test(squares, df, fit.dispersion, fit.df_residual)
    statistics[-1] = p_values[-1] = np.nan
    columns = {
        "Df": df,
        "Sum Sq": squares,
        "Mean Sq": squares / df,
        "F value": statistics,
        "Pr(>F)": p_values,
    }
    return anova_table(columns, [*(labels[place] for place in shown), "Residuals"], heading, cls)


def known_scale(scale: Any, name: str = "scale") -> float:
    """A variance that the user gave; zero asks for an estimate."""
    if not 0 <= (value := number(scale, name)) < math.inf:
        raise ValueError(f"'{name}' is a variance, so it cannot be {value:g}")
    return value


def is_perfect(fit: LinearFit) -> bool:
    return bool(fit.total_deviance < 1e-10 * (fit.solution.effects @ fit.solution.effects))


@anova.register(GeneralizedFit)
def _generalized(
    object: GeneralizedFit, *others: Any, test: Any = None, dispersion: Any = None
) -> AnovaTable:
    fits = comparable([object, *others])
    if isinstance(object, NegativeBinomialFit):
        if others:
            return likelihood_ratios(fits, test)
        warn("tests made without re-estimating 'theta'")
    largest = min(fits, key=lambda fit: fit.df_residual)
    test = _deviance_test(test, largest, dispersion is not None)
    scale = largest.dispersion if dispersion is None else known_scale(dispersion, "dispersion")
    scale_df = math.inf if scale == 1 else largest.df_residual
    if test == "F" and scale == 1:
        name = largest.distribution.family
        cause = f"a '{name}' family" if name in ("binomial", "poisson") else "a fixed dispersion"
        warn(f"using F test with {cause} is inappropriate")
    if others:
        df, deviances = _residual_columns(fits)
        scores = scores_between(fits) if test == "Rao" else None
        columns = {"Resid. Df": df, "Resid. Dev": deviances, "Df": falls(df), "Deviance": falls(deviances)}
    else:
        df, deviances, scores = _term_by_term(object, test == "Rao")
        gains = np.maximum(falls(deviances), 0)
        columns = {"Df": falls(df), "Deviance": gains, "Resid. Df": df, "Resid. Dev": deviances}
    if scores is not None:
        columns["Rao"] = scores
    columns |= _tests(test, df, deviances, scale, scale_df, len(object.frame), scores)
    if others:
        return nested_table(columns, fits, "Analysis of Deviance Table")
    family = f"Model: {object.family.family}, link: {object.family.link}"
    heading = ["Analysis of Deviance Table", "", family, "", response_line(object), ""]
    heading += ["Terms added sequentially (first to last)", "", ""]
    return anova_table(columns, ["NULL", *object.design.term_labels], heading)


def _deviance_test(test: Any, largest: Regression, is_dispersion_given: bool) -> str | None:
    if test is not None:
        return match_choice(test, _TESTS, "test") if test else None
    return "F" if largest.distribution.estimates_dispersion and not is_dispersion_given else "Chisq"


def _residual_columns(fits: Sequence[Regression]) -> tuple[Array, Floats]:
    return np.array([fit.df_residual for fit in fits]), np.array([fit.total_deviance for fit in fits])


def _term_by_term(fit: GeneralizedFit, with_scores: bool) -> tuple[Array, Floats, Floats | None]:
    """The residual degrees of freedom, deviances and scores as the terms come in."""
    models, places = submodels_of(fit), range(len(fit.design.term_labels) + 1)
    assert isinstance(models, GeneralizedSubmodels)
    stages = [np.flatnonzero(fit.design.assign <= place) for place in places]
    df, deviances, scores = [fit.df_null], [fit.null_deviance], [np.nan]
    model = models.fit(stages[0]) if with_scores else None
    for columns in progress(stages[1:], "anova"):
        if with_scores and model is not None:
            scores.append(models.score(model, columns))
        model = models.fit(columns)
        df.append(fit.n_observations - model.rank)
        deviances.append(model.deviance)
    return np.array(df), np.array(deviances), np.array(scores) if with_scores else None


def _tests(
    test: str | None,
    df: Floats,
    deviances: Floats,
    scale: float,
    scale_df: float,
    n_rows: int,
    scores: Floats | None = None,
) -> dict[str, Floats]:
    """The columns that test each row against the one above."""
    gains, spent = falls(deviances) if scores is None else scores, falls(df)
    if test is None:
        return {}
    if test == "Cp":
        return {"Cp": deviances + 2 * scale * (n_rows - df)}
    if test == "F":
        return dict(zip(("F", "Pr(>F)"), f_test(gains, spent, scale, scale_df), strict=True))
    return {"Pr(>Chi)": chi_squared_tail(gains * np.sign(spent) / scale, np.abs(spent))}
