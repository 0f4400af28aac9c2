"""The coefficients and the covariance that a Wald test uses."""

from typing import Any

import numpy as np

from rlike.core.naming import match_choice
from rlike.core.types import Floats
from rlike.inference.assumptions.sandwiches import vcovHC
from rlike.inference.comparison.submodels import wald_squares
from rlike.models.linear import LinearFit
from rlike.models.regression import Regression
from rlike.values.atoms import numbers


def require_testable(fit: Regression, singular_ok: bool) -> None:
    if not singular_ok and fit.rank < len(fit.beta):
        aliased = np.delete(fit.design.names, fit.solution.kept)[0]
        raise ValueError(
            f"there are aliased coefficients in the model. The columns before {aliased} determine it; "
            "remove it, or pass singular_ok=True"
        )
    if isinstance(fit, LinearFit) and not fit.df_residual:
        raise ValueError("residual df = 0: the model fits every row exactly, so no test has an error term")


def supplied_covariance(fit: Regression, vcov_: Any, white_adjust: Any = False) -> Floats | None:
    """That of the coefficients that are not aliased, if the user asked for another than the fit's own."""
    if white_adjust:
        if vcov_ is not None:
            raise TypeError("give vcov_ or white_adjust, not both")
        if not isinstance(fit, LinearFit):
            raise TypeError("white_adjust is for fits from lm; for a glm, pass vcov_=vcovHC(fit)")
        kinds = ("hc3", "hc0", "hc1", "hc2", "hc4")
        kind = kinds[0] if white_adjust is True else match_choice(white_adjust, kinds, "white_adjust")
        vcov_ = vcovHC(fit, type=kind.upper())
    if vcov_ is None:
        return None
    values = numbers(vcov_(fit) if callable(vcov_) else vcov_, "vcov_")
    kept = fit.solution.kept
    if values.shape == (len(fit.beta),) * 2:
        values = values[np.ix_(kept, kept)]
    if values.shape != (fit.rank, fit.rank) or not np.isfinite(values).all():
        raise ValueError(f"'vcov_' must be a {fit.rank} by {fit.rank} matrix of finite numbers")
    return values


def wald_statistic(
    fit: Regression, covariance: Floats | None, rows: Floats, targets: Floats | float = 0
) -> float:
    """The chi-squared statistic of `rows @ coefficients = targets`."""
    misses = rows @ fit.beta[fit.solution.kept] - targets
    if not len(rows):
        return 0.0
    if covariance is None:
        return np.float64(wald_squares(rows @ fit.solution.inverse, misses)) / fit.dispersion
    try:
        return float(misses @ np.linalg.solve(rows @ covariance @ rows.T, misses))
    except np.linalg.LinAlgError:
        raise ValueError(
            "system is exactly singular: 'vcov_' gives a tested combination no variance"
        ) from None
