"""`Anova`: tests of each term after the others, of types II and III (Fox 2016, chapters 8 and 15)."""

from typing import Any

import numpy as np

from rlike.core.conditions import message, warn
from rlike.core.dispatch import generic, no_method
from rlike.core.naming import match_choice
from rlike.core.types import Floats, Ints
from rlike.formulas.design import INTERCEPT
from rlike.inference.comparison.single_terms import FITS
from rlike.language.echo import Echo
from rlike.models.generalized import GeneralizedFit
from rlike.models.linear import LinearFit
from rlike.models.regression import Regression
from rlike.values.frames import AnovaTable, anova_table
lazy from rlike.inference.comparison.covariances import require_testable, supplied_covariance, wald_statistic
lazy from rlike.inference.comparison.nested import response_line
lazy from rlike.inference.comparison.significance import chi_squared_tail, f_test
lazy from rlike.inference.comparison.submodels import keys_of, submodels_of

_TYPES = {"II": "II", "2": "II", "III": "III", "3": "III"}


@generic
def Anova(mod: Any, *args: Any, **kwargs: Any) -> Any:
    """Test each term after the others, whatever their order in the formula.

    Parameters
    ----------
    mod
        A fit from `lm`, `aov`, `glm` or `glm_nb`.
    type : {"II", "III", 2, 3}
        Type II leaves out the interactions that hold the term. Type III keeps them, so its tests
        depend on the contrasts: use `contr.sum` or another coding that sums to zero.
    test_statistic, test : {"LR", "Wald", "F"}
        For `glm`, under either name; by default the likelihood ratio. `lm` always gets F.
    error_estimate : {"pearson", "dispersion", "deviance"}
        For the F tests of `glm`: where the dispersion comes from.
    vcov_
        Another covariance of the coefficients, or a function of the fit that gives one.
    white_adjust : bool or {"hc0", "hc1", "hc2", "hc3", "hc4"}
        For `lm`: allow for unequal variances. True is "hc3".
    singular_ok : bool
        Whether aliased coefficients are allowed; by default only for type II.

    Examples
    --------
    >>> Anova(lm("mpg ~ wt + drat", data=data("mtcars")))
    Anova Table (Type II tests)
    <BLANKLINE>
    Response: mpg
              Sum Sq Df F value    Pr(>F)
    wt        334.33  1 36.0102 1.589e-06 ***
    drat        9.08  1  0.9781    0.3309
    Residuals 269.24 29
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    raise no_method("Anova", mod, FITS)


@Anova.register(LinearFit)
def _linear(
    mod: LinearFit,
    *,
    type: Any = "II",
    test_statistic: str = "F",
    test: str | None = None,
    white_adjust: Any = False,
    vcov_: Any = None,
    singular_ok: bool | None = None,
) -> AnovaTable:
    match_choice(test or test_statistic, ("F",), "test_statistic")
    type = _checked_type(mod, type, singular_ok)
    if (covariance := supplied_covariance(mod, vcov_, white_adjust)) is not None:
        message(
            f"Coefficient covariances computed by {'hccm()' if white_adjust else Echo(Anova).text('vcov_')}"
        )
        labels, df, statistics = _wald_tests(mod, type, covariance)
        columns = _f_columns(statistics, df, mod.df_residual, mod.df_residual)
        columns = {"Df": columns["Df"], "F": columns["F value"], "Pr(>F)": columns["Pr(>F)"]}
        return anova_table(columns, [*labels, "Residuals"], _heading(mod, type))
    if is_aliased := mod.rank < len(mod.beta):
        message("Note: model has aliased coefficients\n      sums of squares computed by model comparison")
    labels, df, squares = _comparisons(mod, type, with_intercept=not is_aliased)
    name = "F values" if is_aliased and type == "III" else "F value"
    columns = _f_columns(squares, df, mod.total_deviance, mod.df_residual, name)
    return anova_table(columns, [*labels, "Residuals"], _heading(mod, type, "Anova Table"))


@Anova.register(GeneralizedFit)
def _generalized(
    mod: GeneralizedFit,
    type: Any = "II",
    test_statistic: str = "LR",
    *,
    test: str | None = None,
    error_estimate: str = "pearson",
    vcov_: Any = None,
    singular_ok: bool | None = None,
) -> AnovaTable:
    test = match_choice(test or test_statistic, ("LR", "Wald", "F"), "test_statistic")
    type = _checked_type(mod, type, singular_ok)
    heading = _heading(mod, type)
    if vcov_ is not None:
        if test != "Wald":
            raise ValueError('only Wald tests use vcov_: add test_statistic="Wald"')
        message(f"Coefficient covariances computed by {Echo(Anova).text('vcov_')}")
    if test == "Wald":
        labels, df, statistics = _wald_tests(mod, type, supplied_covariance(mod, vcov_))
        columns = {"Df": df, "Chisq": statistics}
    else:
        labels, df, gains = _comparisons(mod, type, with_intercept=False)
        statistics = gains / mod.dispersion
        columns = {"LR Chisq": statistics, "Df": df}
    if test != "F":
        return anova_table(columns | {"Pr(>Chisq)": chi_squared_tail(statistics, df)}, labels, heading)
    source, error = _error_squares(mod, error_estimate)
    columns = _f_columns(gains, df, error, mod.df_residual, "F value" if type == "II" else "F values")
    return anova_table(columns, [*labels, "Residuals"], [*heading, f"Error estimate based on {source}", ""])


def _checked_type(fit: Regression, type: Any, singular_ok: bool | None) -> str:
    chosen = _TYPES[match_choice(f"{type:g}" if isinstance(type, float) else str(type), list(_TYPES), "type")]
    if chosen == "II" and fit.design.has_intercept and not fit.design.term_labels:
        warn("the model contains only an intercept: Type III test substituted")
        chosen = "III"
    require_testable(fit, chosen == "II" if singular_ok is None else singular_ok)
    return chosen


def _heading(fit: Regression, type: str, title: str = "Analysis of Deviance Table") -> list[str]:
    return [f"{title} (Type {type} tests)", "", response_line(fit)]


def _hypotheses(fit: Regression, type: str, with_intercept: bool) -> dict[str, tuple[Ints, Ints]]:
    """For each term: its columns, and those of the terms that are left out while it is tested."""
    design, keys = fit.design, keys_of(fit.design)
    places = design.block_places
    labels = [INTERCEPT] * design.has_intercept + design.term_labels
    return {
        label: (
            np.flatnonzero(places == place),
            np.flatnonzero(np.array([type == "II" and key < other for other in keys])[places]),
        )
        for place, (label, key) in enumerate(zip(labels, keys, strict=True))
        if key or (with_intercept and type == "III")
    }


def _comparisons(fit: Regression, type: str, with_intercept: bool) -> tuple[list[str], Floats, Floats]:
    """The terms, their degrees of freedom, and what each takes off the deviance."""
    models, hypotheses = submodels_of(fit), _hypotheses(fit, type, with_intercept)
    by_ignored: dict[tuple[int, ...], dict[str, Ints]] = {}
    for label, (own, ignored) in hypotheses.items():
        by_ignored.setdefault(tuple(ignored), {})[label] = own
    found = {}
    for left_out, terms in by_ignored.items():
        larger, *fits = models.dropping(np.delete(models.all_columns, left_out), list(terms.values()))
        for label, smaller in zip(terms, fits, strict=True):
            found[label] = larger.rank - smaller.rank, max(smaller.deviance - larger.deviance, 0)
    df, gains = np.array([found[label] for label in hypotheses]).reshape(-1, 2).T
    gains[df == 0] = np.nan if type == "II" else 0
    return list(hypotheses), df, gains


def _wald_tests(fit: Regression, type: str, covariance: Floats | None) -> tuple[list[str], Floats, Floats]:
    """The terms, their degrees of freedom, and what each adds to the statistic of those left out."""
    hypotheses = _hypotheses(fit, type, True)
    kept = fit.solution.kept
    unit = np.eye(fit.rank)

    def statistic(columns: Ints) -> float:
        return wald_statistic(fit, covariance, unit[np.isin(kept, columns)])

    df = np.array([np.isin(own, kept).sum() for own, _ in hypotheses.values()])
    gains = [statistic(np.append(own, ignored)) - statistic(ignored) for own, ignored in hypotheses.values()]
    return list(hypotheses), df, np.where(df > 0, gains, np.nan)


def _f_columns(
    squares: Floats, df: Floats, error: float, error_df: int, name: str = "F value"
) -> dict[str, Floats]:
    statistics, p_values = f_test(squares, df, np.float64(error) / error_df, error_df)
    return {
        "Sum Sq": np.append(squares, error),
        "Df": np.append(df, error_df),
        name: np.append(statistics, np.nan),
        "Pr(>F)": np.append(p_values, np.nan),
    }


def _error_squares(fit: GeneralizedFit, error_estimate: str) -> tuple[str, float]:
    choice = match_choice(error_estimate, ("pearson", "dispersion", "deviance"), "error_estimate")
    if choice == "deviance":
        return "deviance", fit.deviance
    if choice == "dispersion":
        if fit.family.family not in ("binomial", "poisson"):
            return "estimated dispersion", fit.dispersion * fit.df_residual
        warn("dispersion parameter estimated from the Pearson residuals, not taken as 1")
    residuals = fit.residual_array("pearson")
    return "Pearson residuals", float(residuals @ residuals)
