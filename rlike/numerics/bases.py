"""Orthogonal polynomials and regression splines. Each is learned once, then evaluated anywhere."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
lazy from scipy.interpolate import BSpline  # slow to import, and few formulas need it

from rlike.core.types import Floats


@dataclass(frozen=True)
class Polynomials:
    """Polynomials that are orthonormal on some points, by their three-term recurrence."""

    centre: float
    shifts: tuple[float, ...]
    norms: tuple[float, ...]

    @classmethod
    def orthogonal_on(cls, x: Floats, degree: int) -> Polynomials:
        centre, shifts, norms = float(x.mean()), [], [float(np.sqrt(len(x)))]
        x = x - centre
        previous, current = np.zeros(len(x)), np.full(len(x), 1 / norms[0])
        for _ in range(degree):
            shifts.append(float(np.einsum("i,i,i", x, current, current)))
            following = (x - shifts[-1]) * current - norms[-1] * previous
            norms.append(float(np.sqrt(np.einsum("i,i", following, following))))
            previous, current = current, following / norms[-1]
        return cls(centre, tuple(shifts), tuple(norms))

    def __call__(self, x: Floats) -> Floats:
        """One column for each degree from 1."""
        x = x - self.centre
        columns = np.zeros((len(self.shifts) + 2, len(x)))
        columns[1] = 1 / self.norms[0]
        for k, shift in enumerate(self.shifts):
            columns[k + 2] = ((x - shift) * columns[k + 1] - self.norms[k] * columns[k]) / self.norms[k + 1]
        return columns[2:].T


@dataclass(frozen=True)
class Spline:
    """A B-spline basis. A natural one is cubic between its boundary knots and linear beyond them."""

    inner_knots: tuple[float, ...]
    boundary: tuple[float, float]
    degree: int
    has_intercept: bool
    is_natural: bool

    @cached_property
    def _basis(self) -> Any:
        knots = np.sort([*self.inner_knots, *self.boundary * (self.degree + 1)])
        mix = np.eye(len(knots) - self.degree - 1)[:, 0 if self.has_intercept else 1 :]
        if not self.is_natural:
            return BSpline(knots, mix, self.degree)
        curvature = BSpline(knots, mix, 3)(self.boundary, nu=2)
        straight_at_ends = np.linalg.qr(curvature.T + 0.0, mode="complete").Q[:, 2:]
        return BSpline(knots, mix @ straight_at_ends, 3)

    def __call__(self, x: Floats) -> Floats:
        if not self.is_natural:
            return self._basis(x)
        inside = x.clip(*self.boundary)
        values, beyond = self._basis(inside), np.flatnonzero(inside != x)
        if len(beyond):
            values[beyond] += (x - inside)[beyond, None] * self._basis(inside[beyond], nu=1)
        return values
