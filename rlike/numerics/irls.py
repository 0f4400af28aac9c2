"""Iteratively reweighted least squares, with the starting values and stopping rule that R documents."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from rlike.core.progress import progress
from rlike.core.types import Floats
from rlike.numerics.least_squares import Solution, solved
from rlike.numerics.matrices import DesignMatrix, Sweep, Working

_NO_VALID_START = "no valid set of coefficients has been found: please supply starting values"


class Distribution(Protocol):
    """What the iterations need of a family and its link."""

    def mean_and_slope(self, eta: Floats) -> tuple[Floats, Floats]: ...
    def variance(self, mean: Floats) -> Floats: ...
    def unit_deviances(self, y: Floats, mean: Floats) -> Floats: ...
    def allows(self, eta: Floats, mean: Floats) -> bool: ...


class Control(NamedTuple):
    """When the iterations stop."""

    epsilon: float = 1e-8
    maxit: int = 25
    trace: bool = False


@dataclass(frozen=True, eq=False)
class Problem:
    """A response with its family, prior weights and offset; None stands for ones and for zeros."""

    y: Floats
    family: Distribution
    weights: Floats | None = None
    offset: Floats | None = None

    def working(self, block: slice, eta: Floats) -> Working:
        """The working residuals and weights at `eta`, which includes the offset."""
        y, (mean, slope) = self.y[block], self.family.mean_and_slope(eta)
        variances, deviances = self.family.variance(mean), self.family.unit_deviances(y, mean)
        if self.weights is None:
            roots, deviance = slope / np.sqrt(variances), float(np.add.reduce(deviances))
        else:
            weights = self.weights[block]
            roots, deviance = slope * np.sqrt(weights / variances), float(deviances.dot(weights))
        if math.isfinite(deviance) and not self.family.allows(eta, mean):
            deviance = -math.inf
        return Working((y - mean) / slope, roots, deviance)

    def deviance(self, mean: Floats) -> float:
        deviances = self.family.unit_deviances(self.y, mean)
        return float(deviances.sum() if self.weights is None else deviances @ self.weights)


@dataclass(frozen=True, eq=False)
class Iterations:
    """Where the iterations ended. As in R, the solution is that of the last weights used."""

    solution: Solution
    coefficients: Floats
    previous_coefficients: Floats | None
    eta: Floats
    previous_eta: Floats  # which gave the last weights
    deviance: float
    count: int
    converged: bool
    at_boundary: bool
    warnings: list[str] = field(default_factory=list)


class _Point(NamedTuple):
    coefficients: Floats | None
    eta: Floats
    deviance: float
    sweep: Callable[[], Sweep]


def irls(
    matrix: DesignMatrix,
    problem: Problem,
    control: Control,
    *,
    eta: Floats | None = None,
    start: Floats | None = None,
) -> Iterations:
    """Fit from a starting linear predictor or from starting coefficients."""
    if not matrix.n_columns:
        start = np.empty(0)
    point = _visit(matrix, problem, start, eta)
    if not math.isfinite(point.deviance):
        raise ValueError("cannot find valid starting values: please specify some, with start=")
    warnings: list[str] = []
    for count in progress(range(1, control.maxit + 1), "Fisher scoring"):
        previous, solution = point, solved(point.sweep().triangle, min(1e-7, control.epsilon / 1000))
        if np.count_nonzero(np.isfinite(solution.triangle)) < solution.triangle.size:
            raise ValueError(
                f"NA/NaN/Inf in the weights at iteration {count}; try starting values, with start="
            )
        enough = control.epsilon * (abs(previous.deviance) + 0.1)
        is_last = count == control.maxit or _expected_gain(solution, previous) < enough
        point = _visit(matrix, problem, solution.coefficients, likely_last=is_last)
        if not math.isfinite(point.deviance):
            point = _halved(matrix, problem, point, previous, control.maxit, warnings)
        if control.trace:
            print(f"Deviance = {point.deviance:.7g} Iterations - {count}")
        if converged := abs(point.deviance - previous.deviance) < control.epsilon * (
            abs(point.deviance) + 0.1
        ):
            break
    assert point.coefficients is not None
    return Iterations(
        solution, point.coefficients, previous.coefficients, point.eta, previous.eta, point.deviance,
        count if matrix.n_columns else 0, converged, bool(warnings), warnings,
    )  # fmt: skip


def _visit(
    matrix: DesignMatrix,
    problem: Problem,
    coefficients: Floats | None,
    eta: Floats | None = None,
    likely_last: bool = False,
) -> _Point:
    """One pass gives the deviance here and the factor for the next step, unless none is likely to follow."""
    path = np.empty(matrix.n_rows) if eta is None or coefficients is not None else eta

    def work(block: slice, fitted: Floats | None) -> Working:
        offset = 0.0 if problem.offset is None else problem.offset[block]
        if fitted is not None:
            return problem.working(block, np.add(fitted, offset, out=path[block]))
        working = problem.working(block, path[block])
        return working._replace(response=working.response + (path[block] - offset))

    def swept() -> Sweep:
        # The residuals are small, and so are the rounding errors of regressing them.
        sweep = matrix.sweep(work, coefficients)
        if coefficients is not None:
            sweep.triangle[:, -1] += sweep.triangle[:, :-1].dot(coefficients)
        return sweep

    if likely_last and coefficients is not None:
        return _Point(coefficients, path, matrix.loss(work, coefficients), swept)
    sweep = swept()
    return _Point(coefficients, path, sweep.loss, lambda: sweep)


def _expected_gain(solution: Solution, previous: _Point) -> float:
    if previous.coefficients is None:
        return math.inf
    change = solution.full_triangle[:, :-1].dot(solution.coefficients - previous.coefficients)
    return float(change.dot(change))


def _halved(
    matrix: DesignMatrix, problem: Problem, point: _Point, previous: _Point, tries: int, warnings: list[str]
) -> _Point:
    """Step back towards the last valid coefficients until the fit is valid again."""
    if previous.coefficients is None:
        raise ValueError(f"{_NO_VALID_START}, with start=")
    for _ in range(tries):
        cause = ": out of bounds" if point.deviance == -math.inf else " due to divergence"
        if (warning := f"step size truncated{cause}") not in warnings:
            warnings.append(warning)
        assert point.coefficients is not None
        point = _visit(matrix, problem, (point.coefficients + previous.coefficients) / 2, likely_last=True)
        if math.isfinite(point.deviance):
            return point
    raise ValueError("inner loop 1; cannot correct step size: try other starting values or another link")
