"""Covariances of the coefficients that hold when the variances are unequal (Zeileis 2004, 2006)."""

from typing import Any

import numpy as np

from rlike.core.conditions import warn
from rlike.core.dispatch import generic, no_method
from rlike.core.naming import match_choice
from rlike.core.types import Floats
from rlike.inference.influence.measures import REGRESSIONS
from rlike.models.regression import Regression
from rlike.values.atoms import numbers
from rlike.values.frames import matrix_of
from rlike.values.vectors import vector
lazy from rlike.inference.assumptions.basis import Basis
lazy from rlike.inference.influence.deletion import Deletion

_TYPES = ("HC3", "const", "HC", "HC0", "HC1", "HC2", "HC4", "HC4m", "HC5")
_FULL_LEVERAGE = 1 - np.finfo(float).eps ** 0.5
_MOST_ROWS_NAMED = 10


@generic
def vcovHC(x: Any, *args: Any, **kwargs: Any) -> Any:
    """The covariance of the coefficients, without the assumption of equal variances.

    Aliased coefficients and rows of weight zero are left out.

    Parameters
    ----------
    x
        A fit from `lm`, `aov` or `glm`.
    type : str
        "HC0" (or "HC") is White's estimator, and "HC1" corrects it for the degrees of freedom.
        "HC2", the default "HC3", "HC4", "HC4m" and "HC5" correct for leverage. "const" pools the rows.
    omega
        In place of a type, each row's variance: a vector, or a function of (residuals, diaghat, df).
    sandwich : bool
        False gives only the middle matrix, divided by the number of rows.

    Examples
    --------
    >>> vcovHC(lm("dist ~ speed", data=data("cars")), type="HC1")
                (Intercept)      speed
    (Intercept)   31.992028 -2.1599931
    speed         -2.159993  0.1655692
    """
    raise no_method("vcovHC", x, REGRESSIONS)


@vcovHC.register(Regression)
def _vcov_hc(x: Regression, type: str = "HC3", omega: Any = None, sandwich: bool = True) -> Any:
    deletion, type = Deletion(x), match_choice(type, _TYPES, "type")
    scores, dispersion = _scores(deletion)
    of_cases = _variances(type, scores**2, deletion) if omega is None else _given(omega, scores, deletion)
    variances, basis = deletion.on_rows_used(of_cases, 0), Basis(x.matrix, x.solution)

    def products(block: slice) -> Floats:
        rows = basis.rows(block)
        return (rows.T * variances[block]) @ rows

    bread = (
        dispersion * x.solution.inverse if sandwich else x.solution.triangle[:-1, :-1].T / len(scores) ** 0.5
    )
    values = bread @ basis.total(products, x.rank) @ bread.T
    names = deletion.coefficient_names
    return matrix_of((values + values.T) / 2, names, names)


def _scores(deletion: Deletion) -> tuple[Floats, float]:
    """The slope of each case's log-likelihood in its linear predictor, and the dispersion in it."""
    fit = deletion.fit
    scores, weights = fit.residual_array("working"), fit.working_weight_array
    if weights is None:
        return scores, 1
    scores = deletion.of_cases(scores * weights)
    is_scaled = deletion.is_generalized and fit.distribution.estimates_dispersion
    dispersion = float(scores @ scores / weights.sum()) if is_scaled else 1
    return scores / dispersion, dispersion


def _variances(type: str, squares: Floats, deletion: Deletion) -> Any:
    n, df = len(squares), np.float64(deletion.fit.df_residual)
    if type == "const":
        return squares.sum() / df
    _report_full_leverage("HC0" if type == "HC" else type, deletion)
    if type in ("HC", "HC0", "HC1"):
        return squares * (n / df if type == "HC1" else 1)
    return squares * deletion.inflation ** _exponents(type, deletion.hat * (n / (n - df)))


def _exponents(type: str, relative_leverages: Floats) -> Any:
    """Those of MacKinnon and White (1985), and of Cribari-Neto and others (2004, 2007, 2011)."""
    match type:
        case "HC4":
            return np.minimum(relative_leverages, 4)
        case "HC4m":
            return np.minimum(relative_leverages, 1) + np.minimum(relative_leverages, 1.5)
        case "HC5":
            return np.minimum(relative_leverages, max(4, 0.7 * relative_leverages.max())) / 2
    return 1 if type == "HC2" else 2


def _report_full_leverage(type: str, deletion: Deletion) -> None:
    if not (is_full := deletion.hat > _FULL_LEVERAGE).any():
        return
    rows = deletion.of_cases(deletion.fit.frame.rows.labels)[is_full]
    names = ", ".join([*map(str, rows[:_MOST_ROWS_NAMED]), *["..."] * (len(rows) > _MOST_ROWS_NAMED)])
    trouble = (
        "become (close to) singular if hat values are (close to) 1"
        if type in ("HC0", "HC1")
        else "are numerically unstable for hat values close to 1 (and undefined if exactly 1)"
    )
    warn(f"{type} covariances {trouble} as for observation(s) {names}")


def _given(omega: Any, scores: Floats, deletion: Deletion) -> Floats:
    if callable(omega):
        omega = omega(vector(scores), vector(deletion.hat), deletion.fit.df_residual)
    variances = numbers(omega, "omega").ravel()
    if len(variances) not in (1, len(scores)):
        raise ValueError(f"'omega' has {len(variances)} values, but the fit has {len(scores)} rows")
    if (variances < 0).any():
        raise ValueError("'omega' holds variances, so none may be negative")
    return variances
