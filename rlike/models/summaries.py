"""The summaries of `lm` and `glm`: unrounded numbers under R's names."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from scipy import special

from rlike.core.conditions import warn
from rlike.core.generics import coef, summary
from rlike.core.records import Record
from rlike.core.types import Floats
from rlike.models.generalized import GeneralizedFit
from rlike.models.generics import vcov
from rlike.models.linear import LinearFit
from rlike.models.regression import Regression
from rlike.values.atoms import number
from rlike.values.frames import matrix_of
from rlike.values.series import Series, named
from rlike.values.vectors import Vector, vector


@dataclass(frozen=True, repr=False, eq=False)
class RegressionSummary(Record):
    _SHARED: ClassVar[tuple[str, ...]] = ("weights",)

    fit: Regression
    dispersion: float
    test_df: float  # infinite for z tests
    shows_correlation: bool

    def __getattr__(self, name: str) -> Any:
        """R's other fields are the fit's own."""
        if name in ("call", "terms", "na_action", *self._SHARED):
            return getattr(self.fit, name)
        return super().__getattr__(name)

    @cached_property
    @np.errstate(all="ignore")
    def table(self) -> Floats:
        """Estimates, standard errors, statistics and p-values of the coefficients that are not aliased."""
        estimates = self.fit.beta[self.fit.solution.kept]
        errors = self.fit.standard_errors(self.dispersion)
        statistics = estimates / errors
        below = -np.abs(statistics)
        tails = special.ndtr(below) if self.test_df == math.inf else special.stdtr(self.test_df, below)
        return np.array([estimates, errors, statistics, 2 * tails]).T

    @property
    def headings(self) -> list[str]:
        letter = "z" if self.test_df == math.inf else "t"
        return ["Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)"]

    @property
    def coefficients(self) -> Any:
        return matrix_of(self.table.copy(), self.fit.design.index[self.fit.solution.kept], self.headings)

    @property
    def aliased(self) -> Series:
        return named(np.isnan(self.fit.solution.spread(np.zeros(self.fit.rank))), self.fit.design.index)

    @property
    def df(self) -> Vector:
        return vector([self.fit.rank, self.fit.df_residual, len(self.fit.design.names)])

    @property
    def cov_unscaled(self) -> Any:
        return self.fit.covariance(1.0)

    @property
    def correlation(self) -> Any:
        spreads = self.fit.standard_errors(1.0)
        return self.cov_unscaled / np.outer(spreads, spreads)


@dataclass(frozen=True, repr=False, eq=False)
class LinearSummary(RegressionSummary):
    """What `summary` gives for a fit from `lm`."""

    R_CLASS = ("summary.lm",)
    FIELDS = (
        "call", "terms", "residuals", "coefficients", "aliased", "sigma", "df", "r.squared",
        "adj.r.squared", "fstatistic", "cov.unscaled",
    )  # fmt: skip

    explained: float  # the sum of squares beyond the intercept

    @property
    def residuals(self) -> Series:
        return self.fit.frame.rows.labelled(self.fit.residual_array("pearson"))

    @property
    def sigma(self) -> float:
        return math.sqrt(self.dispersion)

    @property
    def model_df(self) -> int:
        return self.fit.rank - self.fit.design.has_intercept

    @property
    def r_squared(self) -> float:
        return _ratio(self.explained, self.explained + self.fit.total_deviance) if self.model_df else 0.0

    @property
    def adj_r_squared(self) -> float:
        if not self.model_df:
            return 0.0
        df = self.fit.df_residual
        return 1 - (1 - self.r_squared) * _ratio(df + self.model_df, df)

    @property
    def f_value(self) -> float:
        return _ratio(self.explained / self.model_df, self.dispersion)

    @property
    def fstatistic(self) -> Series | None:
        if not self.model_df:
            return None
        return named(
            np.array([self.f_value, self.model_df, self.fit.df_residual]), ["value", "numdf", "dendf"]
        )


def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom else math.inf * top


@dataclass(frozen=True, repr=False, eq=False)
class GeneralizedSummary(RegressionSummary):
    """What `summary` gives for a fit from `glm`."""

    R_CLASS = ("summary.glm",)
    FIELDS = (
        "call", "terms", "family", "deviance", "aic", "contrasts", "df.residual", "null.deviance",
        "df.null", "iter", "deviance.resid", "coefficients", "aliased", "dispersion", "df", "cov.unscaled",
        "cov.scaled",
    )  # fmt: skip
    _SHARED = (
        "family", "deviance", "aic", "contrasts", "df_residual", "null_deviance", "df_null", "iter",
        "theta", "SE_theta", "twologlik",
    )  # fmt: skip

    fit: GeneralizedFit

    @property
    def deviance_resid(self) -> Series:
        return self.fit.frame.rows.padded(self.fit.residual_array("deviance"))

    @property
    def cov_scaled(self) -> Any:
        return self.fit.covariance(self.dispersion)


@summary.register(LinearFit)
def summarise_linear(object: LinearFit, correlation: bool = False) -> LinearSummary:
    squares = object.solution.effects**2
    if object.dispersion < 1e-30 * squares.sum() / object.n_observations:
        warn("essentially perfect fit: summary may be unreliable")
    explained = float(squares[int(object.design.has_intercept) :].sum())
    return LinearSummary(object, object.dispersion, object.df_residual, correlation, explained)


@summary.register(GeneralizedFit)
def summarise_generalized(
    object: GeneralizedFit, dispersion: float | None = None, correlation: bool = False
) -> GeneralizedSummary:
    if dispersion is not None:
        return GeneralizedSummary(object, number(dispersion, "dispersion"), math.inf, correlation)
    if (
        object.distribution.estimates_dispersion
        and object.df_residual
        and object.n_observations < len(object.frame)
    ):
        warn("observations with zero weight not used for calculating dispersion")
    return GeneralizedSummary(object, object.dispersion, object.test_df, correlation)


@coef.register(RegressionSummary)
def _table(object: RegressionSummary) -> Any:
    return object.coefficients


@vcov.register(RegressionSummary)
def _vcov(object: RegressionSummary, complete: bool = True) -> Any:
    return object.fit.covariance(object.dispersion, complete)
