"""Weighted least squares, with R's rule for aliased columns."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.numerics.matrices import DesignMatrix, Working
from rlike.numerics.refinement import exact_gradient
from rlike.numerics.triangles import column_lengths, inverse_of, row_lengths, solve, without_aliased

ALIASING_TOLERANCE = 1e-7
_EPSILON = float(np.finfo(float).eps)
_WANTED_ERROR = 3e-12  # as a bound, which overstates the error about tenfold
_HARMLESS_MAGNIFICATION = 2000
_MOST_REFINEMENTS = 4


@dataclass(frozen=True, eq=False)
class Solution:
    """A solved least-squares problem."""

    coefficients: Floats  # one for each column, and zero for an aliased one
    kept: Ints  # the columns that are not aliased
    triangle: Floats  # the factor of the kept columns, with the response last
    full_triangle: Floats  # the factor of all columns and the response, from which any subset can be fitted

    @property
    def rank(self) -> int:
        return len(self.kept)

    @property
    def rss(self) -> float:
        return float(self.triangle[-1, -1] ** 2)

    @property
    def effects(self) -> Floats:
        """Their squares are the sequential sums of squares of the kept columns."""
        return self.triangle[:-1, -1]

    @cached_property
    def inverse(self) -> Floats:
        """The inverse of the kept columns' factor. Times its transpose, it is (X'WX)^-1."""
        return inverse_of(self.triangle[:-1, :-1])

    def spread(self, values: Floats, fill: float = np.nan) -> Floats:
        """A row of `values` for each kept column, as a row for every column."""
        if len(self.kept) == len(self.coefficients):
            return values.astype(float)
        result = np.full((len(self.coefficients), *values.shape[1:]), fill, float)
        result[self.kept] = values
        return result


def solved(full_triangle: Floats, tolerance: float = ALIASING_TOLERANCE) -> Solution:
    """The solution that a factor holds."""
    triangle, kept = without_aliased(full_triangle, tolerance)
    coefficients = estimates = solve(triangle[:-1, :-1], triangle[:-1, -1])
    if triangle is not full_triangle:
        coefficients = np.zeros(len(full_triangle) - 1)
        coefficients[kept] = estimates
    return Solution(coefficients, kept, triangle, full_triangle)


def least_squares(matrix: DesignMatrix, response: Floats, weights: Floats | None = None) -> Solution:
    """Solve, and refine the answer where rounding may have cost it digits."""
    roots = None if weights is None else np.sqrt(weights)
    level = float(response[:: max(1, len(response) // 256)].mean()) if matrix.is_centred else 0.0

    def remainder(block: slice, fitted: Floats | None) -> Working:
        left = response[block] - level
        return Working(left if fitted is None else left - fitted, None if roots is None else roots[block])

    sweep = matrix.sweep(remainder)
    solution = solved(sweep.triangle)
    if sweep.magnification:
        total = float(column_lengths(sweep.triangle[:, -1])) ** 2
        closeness = total / (solution.rss or _EPSILON * total or 1)
        if max(sweep.magnification, closeness) > _HARMLESS_MAGNIFICATION:
            # What is left of the response is small, and so are the errors of fitting it.
            correction = solved(matrix.sweep(remainder, solution.coefficients).triangle)
            solution = _corrected(solution, correction.coefficients, correction.rss)
    if level:
        solution = _raised(solution, level)
    return solution if sweep.magnification else _refined(solution, matrix, response, weights)


def _raised(solution: Solution, level: float) -> Solution:
    """The solution once a constant is added to the response. The first column is the intercept."""
    coefficients, triangles = (
        solution.coefficients.copy(),
        [solution.triangle.copy(), solution.full_triangle.copy()],
    )
    coefficients[0] += level
    for triangle in triangles:
        triangle[0, -1] += level * triangle[0, 0]
    return Solution(coefficients, solution.kept, *triangles)


def _refined(solution: Solution, matrix: DesignMatrix, response: Floats, weights: Floats | None) -> Solution:
    spreads = row_lengths(solution.inverse)
    error = _likely_errors(solution, spreads)
    # A coefficient that is smaller than its standard error is measured against that.
    least = spreads * (abs(solution.triangle[-1, -1]) / matrix.n_rows**0.5)
    for _ in range(_MOST_REFINEMENTS):
        sizes = np.maximum(np.abs(solution.coefficients[solution.kept]), least)
        if not np.count_nonzero(error > _WANTED_ERROR * sizes):
            break
        gradient, rss = exact_gradient(matrix, response, weights, solution.coefficients)
        half_step = solution.inverse.T @ gradient[solution.kept]
        if not np.isfinite(half_step).all():
            break
        step = solution.inverse @ half_step
        solution = _corrected(solution, solution.spread(step, 0), max(rss - float(half_step @ half_step), 0))
        error = np.abs(step) * min(1, _EPSILON * matrix.n_columns * condition_of(solution))
    return solution


def _corrected(solution: Solution, step: Floats, rss: float) -> Solution:
    triangle = solution.triangle.copy()
    triangle[-1, -1] = np.sqrt(rss)
    coefficients = solution.coefficients + step
    triangle[:-1, -1] = triangle[:-1, :-1] @ coefficients[solution.kept]
    full = triangle if solution.full_triangle is solution.triangle else solution.full_triangle
    return replace(solution, coefficients=coefficients, triangle=triangle, full_triangle=full)


def condition_of(solution: Solution) -> float:
    """The condition number of the columns scaled to one length, within a small factor."""
    return float((row_lengths(solution.inverse) * column_lengths(solution.triangle)[:-1]).max(initial=1))


def _likely_errors(solution: Solution, spreads: Floats) -> Floats:
    """First-order bounds on what rounding in a QR does to each coefficient (Higham 2002, chapter 20)."""
    lengths = column_lengths(solution.triangle)
    sizes = lengths[-1] + lengths[:-1].dot(np.abs(solution.coefficients[solution.kept]))
    return spreads * (_EPSILON * (sizes + spreads.dot(lengths[:-1]) * abs(solution.triangle[-1, -1])))
