"""`linearHypothesis`: the Wald test of linear restrictions on a fit's coefficients."""

from typing import Any

import numpy as np

from rlike.core.conditions import listed
from rlike.core.dispatch import generic, no_method
from rlike.core.naming import match_choice
from rlike.core.records import printout
from rlike.core.types import Floats
from rlike.inference.comparison.single_terms import FITS
from rlike.models.linear import LinearFit
from rlike.models.regression import Regression
from rlike.values.atoms import kind_of, numbers, texts
from rlike.values.frames import AnovaTable, anova_table
lazy from rlike.inference.comparison.covariances import require_testable, supplied_covariance, wald_statistic
lazy from rlike.inference.comparison.equations import equation_text, read_equation
lazy from rlike.inference.comparison.nested import numbered
lazy from rlike.inference.comparison.significance import chi_squared_tail, f_test, falls


@generic
def linearHypothesis(model: Any, *args: Any, **kwargs: Any) -> Any:
    """Test that linear combinations of the coefficients have given values, all at once.

    Parameters
    ----------
    model
        A fit from `lm`, `aov`, `glm` or `glm_nb`.
    hypothesis_matrix
        Equations such as `"2 * a - b = 1"`, or a matrix with a row for each and a column for each
        coefficient. A name alone is tested against zero.
    rhs
        The right-hand sides, if they are not in the equations; by default zeros.
    test : {"F", "Chisq"}
        By default F for `lm`, and chi-squared for `glm`.
    vcov_, white_adjust
        As in `Anova`.
    singular_ok : bool
        Allow a fit with aliased coefficients, which the hypothesis then leaves out.

    Examples
    --------
    >>> linearHypothesis(lm("dist ~ speed", data=data("cars")), "speed = 4")
    Linear hypothesis test:
    speed = 4
    <BLANKLINE>
    Model 1: restricted model
    Model 2: dist ~ speed
    <BLANKLINE>
      Res.Df   RSS Df Sum of Sq      F Pr(>F)
    1     49 11360
    2     48 11354  1    6.2589 0.0265 0.8715
    """
    raise no_method("linearHypothesis", model, FITS)


@linearHypothesis.register(Regression)
def _test(
    model: Regression,
    hypothesis_matrix: Any,
    rhs: Any = None,
    test: str | None = None,
    vcov_: Any = None,
    white_adjust: Any = False,
    singular_ok: bool = False,
) -> AnovaTable:
    is_linear = isinstance(model, LinearFit)
    test = match_choice(test or ("F" if is_linear else "Chisq"), ("F", "Chisq"), "test")
    require_testable(model, singular_ok)
    names = [model.design.names[j] for j in model.solution.kept]
    rows, targets = _restrictions(hypothesis_matrix, rhs, names)
    covariance = supplied_covariance(model, vcov_, white_adjust)
    statistics = np.array([np.nan, wald_statistic(model, covariance, rows, targets)])
    df = model.df_residual + np.array([len(rows), 0.0])
    columns = {"Res.Df": df, "Df": falls(df)}
    if is_linear and covariance is None:
        squares = statistics * model.dispersion
        rss = model.total_deviance + np.array([squares[1], 0])
        columns = {"Res.Df": df, "RSS": rss, "Df": falls(df), "Sum of Sq": squares}
    if test == "F":
        columns["F"], columns["Pr(>F)"] = f_test(statistics, falls(df), 1, model.df_residual)
    else:
        columns["Chisq"], columns["Pr(>Chisq)"] = statistics, chi_squared_tail(statistics, falls(df))
    equations = [equation_text(row, x, names) for row, x in zip(rows, targets.tolist(), strict=True)]
    first, *rest = printout(model.frame.terms.formula)
    heading = ["", "Linear hypothesis test:", *equations, ""]
    heading += ["Model 1: restricted model", f"Model 2: {first}", *rest, ""]
    heading += ["Note: Coefficient covariance matrix supplied.", ""] * (covariance is not None)
    table = numbered(anova_table(columns, ["", ""], heading))
    table.attrs["restrictions"] = _one_by_one(model, covariance, rows, targets, equations)
    return table


def _one_by_one(
    fit: Regression, covariance: Floats | None, rows: Floats, targets: Floats, equations: list[str]
) -> dict[str, list[Any]]:
    """How far the fit is from each restriction, for `tidy`."""
    covariance = numbers(fit.covariance(fit.dispersion)) if covariance is None else covariance
    return {
        "term": [equation.rpartition(" = ")[0].strip() for equation in equations],
        "null.value": targets.tolist(),
        "estimate": (rows @ fit.beta[fit.solution.kept] - targets).tolist(),
        "std.error": np.sqrt((rows @ covariance * rows).sum(axis=1)).tolist(),
    }


def _restrictions(hypothesis: Any, rhs: Any, names: list[str]) -> tuple[Floats, Floats]:
    """The hypothesis as a matrix with independent rows, and its right-hand sides."""
    if kind_of(hypothesis) == "character":
        equations = texts(hypothesis).ravel().tolist()
        for text in equations:
            if rhs is not None and "=" in text and text not in names:
                raise ValueError(
                    f'The hypothesis "{text}" is not well formed: '
                    "contains a = sign although rhs was specified."
                )
        read = [read_equation(text, names) for text in equations]
        rows, targets = np.array([row for row, _ in read]), np.array([target for _, target in read])
    else:
        rows = np.atleast_2d(numbers(hypothesis, "hypothesis_matrix"))
        targets = np.zeros(len(rows))
    if not rows.size or rows.shape[1:] != (len(names),):
        raise ValueError(
            f"non-conformable arguments: the hypothesis needs a column for each of the {len(names)} "
            f"coefficients {listed(names)}"
        )
    if rhs is not None:
        if len(given := numbers(rhs, "rhs").ravel()) not in (1, len(rows)):
            raise ValueError(f"'rhs' has {len(given)} values, but the hypothesis has {len(rows)} rows")
        targets = targets + given
    if not (np.isfinite(rows).all() and np.isfinite(targets).all()):
        raise ValueError("the hypothesis holds a missing or infinite number")
    if np.linalg.matrix_rank(rows / np.maximum(np.abs(rows).max(axis=0), np.finfo(float).tiny)) < len(rows):
        raise ValueError(
            "system is exactly singular: a row of the hypothesis is empty, or repeats others; remove it"
        )
    return rows, targets
