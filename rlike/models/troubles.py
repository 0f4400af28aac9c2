"""Warnings about iterations that ended badly: R's own, and a caution where R is silent."""

import numpy as np

from rlike.core.conditions import Caution, listed, warn
from rlike.core.types import Floats
from rlike.formulas.design import INTERCEPT, Design
from rlike.models.distributions import Family
from rlike.numerics.irls import Iterations
from rlike.numerics.matrices import DesignMatrix
from rlike.printing.numbers import EPSILON

# On the way to infinity, each iteration moves a linear predictor by 0.05 to 1. At a maximum, by far less.
_DRIFT = 0.02


def r_warnings(iterations: Iterations, family: Family, mean: Floats) -> list[str]:
    """What R says after these iterations, which ended at `mean`."""
    found = list(iterations.warnings)
    if not iterations.converged:
        found.append("glm.fit: algorithm did not converge")
    if iterations.at_boundary:
        found.append("glm.fit: algorithm stopped at boundary value")
    low, high = family.MEAN_RANGE
    if (
        family.AT_BOUNDARY
        and not family.is_quasi
        and (mean.min() < low + 10 * EPSILON or mean.max() > high - 10 * EPSILON)
    ):
        found.append(f"glm.fit: {family.AT_BOUNDARY}")
    return found


def report_troubles(
    iterations: Iterations, family: Family, mean: Floats, matrix: DesignMatrix, design: Design
) -> None:
    said = r_warnings(iterations, family, mean)
    for text in said:
        warn(text)
    if (
        iterations.converged
        and not family.HAS_DISPERSION
        and (terms := _diverging(iterations, family, mean, matrix, design))
    ):
        warn(
            f"separation: some responses are predicted perfectly by {listed(terms)}, so the estimates "
            "there are really infinite, and their standard errors and p-values mean nothing",
            Caution,
        )


def _diverging(
    iterations: Iterations, family: Family, mean: Floats, matrix: DesignMatrix, design: Design
) -> list[str]:
    """The terms whose coefficients still moved when the deviance no longer did."""
    if iterations.previous_coefficients is None:
        return []
    drift = np.abs(iterations.eta - iterations.previous_eta)
    row = int(drift.argmax())
    if drift[row] < _DRIFT or min(abs(mean[row] - end) for end in family.MEAN_RANGE) > 0.01:
        return []
    sizes = np.max([np.abs(matrix.rows(block)).max(axis=0) for block in matrix.blocks()], axis=0)
    moved = np.abs(iterations.coefficients - iterations.previous_coefficients) * sizes > _DRIFT / 2
    labels = [INTERCEPT, *design.term_labels]
    terms = [labels[term] for term in np.unique(design.assign[moved])]
    return [term for term in terms if term != INTERCEPT] or terms
