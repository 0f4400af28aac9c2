"""What the fits of `lm` and `glm` share: coefficients, their covariance, means and residuals."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import special

from rlike.core.generics import coef
from rlike.core.types import Floats, Ints
from rlike.models.distributions import Family
from rlike.models.fits import Fit, picked_by_name, tail_areas
from rlike.models.generics import (
    confint_default,
    deviance,
    df_residual,
    family,
    fitted,
    nobs,
    sigma,
    vcov,
)
from rlike.numerics.blocks import by_blocks
from rlike.numerics.least_squares import Solution
from rlike.numerics.triangles import reflected, row_lengths
from rlike.printing.numbers import format_percents
from rlike.values.frames import matrix_of
from rlike.values.lists import RList
from rlike.values.series import Series, named
from rlike.values.vectors import Vector, vector


@dataclass(frozen=True, repr=False, eq=False)
class Regression(Fit):
    """Properties that end in `_array` hold bare numbers for the rows used, and must not be changed."""

    solution: Solution  # of the weighted least squares; for glm, that of the last iteration
    distribution: Family
    y_array: Floats
    weight_array: Floats | None  # the prior weights; None if there are none

    @property
    def beta(self) -> Floats:
        """The coefficients, with zero for an aliased one."""
        return self.solution.coefficients

    @property
    def total_deviance(self) -> float:
        raise NotImplementedError

    @property
    def dispersion(self) -> float:
        """What scales the covariance: the error variance of `lm`, and 1 where the family fixes it."""
        raise NotImplementedError

    @property
    def working_weight_array(self) -> Floats | None:
        return self.weight_array

    def log_likelihood(self) -> tuple[float, int, int]:
        """Its value, the number of parameters, and the number of rows that BIC counts."""
        raise NotImplementedError

    @cached_property
    def eta_array(self) -> Floats:
        """The linear predictor, offset included."""
        eta, offset = self.matrix.times(self.beta), self.frame.offset
        return eta if offset is None else eta + offset

    @cached_property
    def mean_array(self) -> Floats:
        return by_blocks(self.distribution.mean_at, self.eta_array)

    def residual_array(self, type: str) -> Floats:
        """New residuals of the type "response", "working", "pearson" or "deviance"."""
        mean, family = self.mean_array, self.distribution
        plain = self.y_array - mean
        if type == "response":
            return plain
        if type == "working":
            return plain / family.mean_and_slope(self.eta_array)[1]
        if type == "pearson":
            scaled = plain / np.sqrt(family.variance(mean))
        else:
            scaled = np.copysign(np.sqrt(np.maximum(family.unit_deviances(self.y_array, mean), 0)), plain)
        return scaled if self.weight_array is None else scaled * np.sqrt(self.weight_array)

    @cached_property
    def n_observations(self) -> int:
        return len(self.y_array) if self.weight_array is None else int(np.count_nonzero(self.weight_array))

    @property
    def test_df(self) -> float:
        """The degrees of freedom of a coefficient's test: infinite for a z test."""
        return self.df_residual if self.distribution.estimates_dispersion else math.inf

    def standard_errors(self, dispersion: float | None = None) -> Floats:
        """Those of the coefficients that are not aliased."""
        scale = np.sqrt(self.dispersion if dispersion is None else dispersion)
        return row_lengths(self.solution.inverse) * scale

    def covariance(self, dispersion: float, complete: bool = False) -> Any:
        """As a named matrix. `complete` adds a row and column of NA for each aliased coefficient."""
        solution = self.solution
        values, names = dispersion * (solution.inverse @ solution.inverse.T), self.design.index
        if complete:
            return matrix_of(solution.spread(solution.spread(values).T), names, names)
        return matrix_of(values, names[solution.kept], names[solution.kept])

    def wald_intervals(self, parm: Any, level: Any, df: float) -> Any:
        areas, picked = tail_areas(level), picked_by_name(parm, self.design.names)
        reach = np.outer(self.solution.spread(self.standard_errors()), quantile_of_t(np.array(areas), df))
        return matrix_of(
            (self.beta[:, None] + reach)[picked], self.design.index[picked], format_percents(areas)
        )

    # R's fields.

    @property
    def coefficients(self) -> Series:
        return named(self.solution.spread(self.beta[self.solution.kept]), self.design.index)

    @property
    def residuals(self) -> Series:
        return self.frame.rows.labelled(self.residual_array("working"))

    @property
    def fitted_values(self) -> Series:
        return self.frame.rows.labelled(self.mean_array)

    @property
    def y(self) -> Series:
        return self.frame.rows.labelled(self.y_array)

    @property
    def x(self) -> Any:
        return self.model_matrix()

    @property
    def qr(self) -> RList:
        packed, scales, pivot = self._reflections()
        all_scales = np.pad(scales, (0, len(pivot) - len(scales)))
        packed -= np.tril(packed, -1) * (1 - all_scales)  # LINPACK's scaling
        qr = matrix_of(packed, None, self.design.index[pivot])
        return RList({"qr": qr, "qraux": vector(scales), "pivot": vector(pivot + 1), "rank": self.rank})

    @property
    def effects(self) -> Series:
        packed, scales, pivot = self._reflections()
        response = self.matrix.times(self.beta) + self.residual_array("working")
        rotated = reflected(packed[:, : self.rank], scales[: self.rank], self._weighted(response[:, None]))
        names = [self.design.names[j] for j in pivot[: self.rank]]
        return named(rotated[:, 0], names + [""] * (len(rotated) - self.rank))

    def _reflections(self) -> tuple[Floats, Floats, Ints]:
        """The whole QR, which the fit itself has no use for, with aliased columns last."""
        kept = self.solution.kept
        pivot = np.append(kept, np.delete(np.arange(len(self.beta)), kept))
        packed, scales = np.linalg.qr(self._weighted(self.matrix.whole()[:, pivot]), mode="raw")
        return packed.T, scales, pivot

    def _weighted(self, rows: Floats) -> Floats:
        weights = self.working_weight_array
        return rows if weights is None else (rows * np.sqrt(weights)[:, None])[weights > 0]

    @property
    def rank(self) -> int:
        return self.solution.rank

    @property
    def df_residual(self) -> int:
        return self.n_observations - self.solution.rank

    @property
    def assign(self) -> Vector:
        return vector(self.design.assign.copy())

    @property
    def offset(self) -> Vector | None:
        return None if (offset := self.frame.offset) is None else vector(offset.copy())


def quantile_of_t(area: Any, df: float) -> Any:
    return special.ndtri(area) if df == math.inf else special.stdtrit(df, area)


def checked_weights(weights: Floats | None, problem: str) -> Floats | None:
    if weights is not None and (least := weights.min()) < 0:
        raise ValueError(f"{problem}: the least weight is {least:g}")
    if weights is not None and not weights.any():
        raise ValueError("0 (non-NA) cases: every weight is zero")
    return weights


def refuse_trace(trace: bool) -> None:
    if trace:
        raise ValueError("confint() cannot print its progress: leave out trace=True")


def require_full_rank(fit: Regression) -> None:
    if fit.call["singular_ok"] is False and fit.rank < len(fit.design.names):
        aliased = np.delete(fit.design.names, fit.solution.kept)[0]
        raise ValueError(f"singular fit encountered: the columns before {aliased} determine it")


@coef.register(Regression)
def _coef(object: Regression, complete: bool = True) -> Series:
    return object.coefficients if complete else object.coefficients.iloc[object.solution.kept]


@vcov.register(Regression)
def _vcov(object: Regression, complete: bool = True) -> Any:
    return object.covariance(object.dispersion, complete)


@confint_default.register(Regression)
def _wald(object: Regression, parm: Any = None, level: float = 0.95) -> Any:
    return object.wald_intervals(parm, level, math.inf)


@fitted.register(Regression)
def _fitted(object: Regression) -> Series:
    return object.frame.rows.padded(object.mean_array)


@deviance.register(Regression)
def _deviance(object: Regression) -> float:
    return object.total_deviance


@df_residual.register(Regression)
def _df_residual(object: Regression) -> int:
    return object.df_residual


@nobs.register(Regression)
def _nobs(object: Regression) -> int:
    return object.n_observations


@sigma.register(Regression)
def _sigma(object: Regression) -> float:
    return math.sqrt(object.dispersion)


@family.register(Regression)
def _family(object: Regression) -> Family:
    return object.distribution
