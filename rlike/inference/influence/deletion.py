"""The effects of deleting one row, for every row at once and without a refit.

The formulas are those of Belsley, Kuh and Welsch (1980). For a `glm` they are the one-step
approximations of Williams (1987).
"""

import math
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.generics import summary
from rlike.core.types import Array, Flags, Floats
from rlike.models.generalized import GeneralizedFit
from rlike.models.regression import Regression
from rlike.numerics.least_squares import condition_of
from rlike.numerics.triangles import row_lengths
from rlike.values.frames import matrix_of
from rlike.values.series import named

# A leverage counts as 1 within this distance, times the condition number of the design.
_ROUNDING = 1e-14
_NEAR_ONE = 0.9


class Deletion:
    """Bare diagnostics of a fit's cases: the rows that it used, less those of weight zero."""

    def __init__(self, fit: Regression) -> None:
        self.fit, self.is_generalized = fit, isinstance(fit, GeneralizedFit)
        has_zeros = fit.weight_array is not None and fit.n_observations < len(fit.y_array)
        self._is_case: Flags | None = np.asarray(fit.weight_array, bool) if has_zeros else None

    def of_cases(self, values: Any) -> Any:
        """Of values for the rows used, those of the cases."""
        return values if self._is_case is None else values[self._is_case]

    def on_rows_used(self, values: Any, fill: float) -> Floats:
        """Values for the cases as values for the rows used, with `fill` for a row of weight zero."""
        spread = np.full(len(self.fit.y_array), fill, float)
        spread[slice(None) if self._is_case is None else self._is_case] = values
        return spread

    @cached_property
    def _weights(self) -> Floats | None:
        weights = self.fit.working_weight_array
        return None if weights is None else self.of_cases(weights)

    @cached_property
    def hat(self) -> Floats:
        fit = self.fit
        if not fit.rank:
            return np.zeros(fit.n_observations)
        whitening = fit.solution.spread(fit.solution.inverse, 0)
        hat = self.of_cases(fit.matrix.map_products(whitening, lambda z: np.einsum("ij,ij->i", z, z)))
        if self._weights is not None:
            hat *= self._weights
        if hat.max() > _NEAR_ONE:
            hat[hat > 1 - _ROUNDING * condition_of(fit.solution)] = 1
        return hat

    @cached_property
    def inflation(self) -> Floats:
        """1 / (1 - hat). It is NaN for a case that the fit passes through whatever its response."""
        inflation = 1 / (1 - self.hat)
        inflation[self.hat == 1] = np.nan
        return inflation

    @cached_property
    def residuals(self) -> Floats:
        """Weighted residuals; for a `glm`, deviance residuals."""
        return self.of_cases(self.fit.residual_array("deviance"))

    @cached_property
    def pearson(self) -> Floats:
        return self.of_cases(self.fit.residual_array("pearson")) if self.is_generalized else self.residuals

    @cached_property
    def predictive(self) -> Floats:
        """Each case's residual from the fit without it."""
        return self.residuals * self.inflation

    @cached_property
    def overall_sigma(self) -> float:
        df = self.fit.df_residual
        return math.sqrt(self.fit.total_deviance / df) if df else math.nan

    @cached_property
    def sigma(self) -> Floats:
        """The residual standard deviation without each case."""
        if self.fit.df_residual < 2:
            return np.full(len(self.hat), np.nan)
        shares = self.residuals * self.predictive
        shares[self.hat == 1] = 0
        return np.sqrt((self.fit.total_deviance - shares) / (self.fit.df_residual - 1))

    @cached_property
    def dispersion(self) -> float:
        return summary(self.fit).dispersion if self.is_generalized else self.fit.dispersion

    def standardized(self, residuals: Floats) -> Floats:
        return residuals * np.sqrt(self.inflation / self.dispersion)

    @property
    def studentized(self) -> Floats:
        if not self.is_generalized:
            return self.residuals * np.sqrt(self.inflation) / self.sigma
        change = self.residuals**2 + self.hat * self.inflation * self.pearson**2
        roots = np.sign(self.residuals) * np.sqrt(change)
        return roots if self.fit.distribution.family in ("binomial", "poisson") else roots / self.sigma

    @property
    def cook(self) -> Floats:
        return (self.pearson * self.inflation) ** 2 * self.hat / (self.dispersion * self.fit.rank)

    @property
    def dffits(self) -> Floats:
        return self.predictive * np.sqrt(self.hat) / self.sigma

    @property
    def covratio(self) -> Floats:
        return (self.sigma / self.overall_sigma) ** (2 * self.fit.rank) * self.inflation

    def coefficient_changes(self, *, scaled: bool) -> Floats:
        """A row for each case and a column for each coefficient that is not aliased."""
        solution = self.fit.solution
        unscaled = solution.inverse @ solution.inverse.T
        pulls = self.predictive if self._weights is None else self.predictive * np.sqrt(self._weights)
        pulls = np.where(self.hat == 1, 0, pulls)
        if scaled:
            unscaled, pulls = unscaled / row_lengths(solution.inverse), pulls / self.sigma
        changes = self.of_cases(self.fit.matrix.map_products(solution.spread(unscaled, 0), lambda z: z))
        changes *= pulls[:, None]
        return changes

    def labelled_changes(self, *, scaled: bool) -> Any:
        return self.labelled(self.coefficient_changes(scaled=scaled), 0, self.coefficient_names)

    @property
    def coefficient_names(self) -> pd.Index:
        names = self.fit.design.index
        return names if self.fit.rank == len(names) else names[self.fit.solution.kept]

    @cached_property
    def _layout(self) -> tuple[pd.Index, Flags | None]:
        """The labels of a result, and which of them are cases if `na_exclude` adds others."""
        rows = self.fit.frame.rows
        if rows.complete is None or not rows.pads:
            return self.of_cases(rows.labels), None
        shown = rows.spread(np.ones(len(rows), bool) if self._is_case is None else self._is_case, True)
        return rows.chosen_labels[shown], rows.complete[shown]

    @property
    def labels(self) -> pd.Index:
        return self._layout[0]

    def padded(self, values: Array, fill: Any = np.nan) -> Array:
        """Values for the cases, with `fill` for the rows that `na_exclude` keeps."""
        if (is_case := self._layout[1]) is None:
            return values
        padded = np.full((len(is_case), *values.shape[1:]), fill, values.dtype)
        padded[is_case] = values
        return padded

    def labelled(self, values: Array, fill: Any = np.nan, columns: Any = None) -> Any:
        values, labels = self.padded(values, fill), self.labels
        return named(values, labels) if values.ndim == 1 else matrix_of(values, labels, columns)
