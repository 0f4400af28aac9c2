"""The empirical influence of each row on a statistic (Davison and Hinkley 1997, section 2.7)."""

import numpy as np

from rlike.core.progress import progress
from rlike.core.types import Floats
from rlike.inference.resampling.bootstrap import Bootstrap
from rlike.inference.resampling.resamples import stratum_sizes
from rlike.numerics.least_squares import least_squares
from rlike.numerics.matrices import DenseMatrix
from rlike.values.atoms import numbers
from rlike.values.vectors import vector

_SHIFT = 1e-3


def influence_values(result: Bootstrap, t: Floats, column: int | None) -> Floats:
    """For statistic `column` with the replicates `t`, by the method that boot's `empinf` would choose."""
    if result.stype == "w" and column is not None:
        return _by_differences(result, column)
    if result.drawn is not None and len(result.data) <= result.R:
        return _by_regression(result, t)
    if column is None:
        raise ValueError("the BCa interval of a given 't' needs 'L', or more resamples than rows")
    return _by_jackknife(result, column)


def _by_regression(result: Bootstrap, t: Floats) -> Floats:
    """Regress the replicates on the frequencies of the rows. The first of each stratum is the baseline."""
    assert result.drawn is not None
    sizes, is_finite = stratum_sizes(result.groups), np.isfinite(t)
    others = np.concatenate([rows[1:] for rows in result.groups])
    shares = np.ones((is_finite.sum(), len(others) + 1))
    for row, drawn in zip(shares, result.drawn[is_finite], strict=True):
        row[1:] = (np.bincount(drawn, minlength=len(sizes)) / sizes)[others]
    solution = least_squares(DenseMatrix(shares), t[is_finite])
    influence = np.zeros(len(sizes))
    influence[others] = solution.spread(solution.coefficients[solution.kept])[1:]
    for rows in result.groups:
        influence[rows] -= influence[rows].mean()
    return influence


def _by_jackknife(result: Bootstrap, column: int) -> Floats:
    rows = np.arange(len(result.data))
    without = [
        numbers(result.on_rows(np.delete(rows, i))).ravel("F")[column] for i in progress(rows, "Jackknife")
    ]
    return (stratum_sizes(result.groups) - 1) * (numbers(result.t0).ravel("F")[column] - np.array(without))


def _by_differences(result: Bootstrap, column: int) -> Floats:
    """The infinitesimal jackknife: shift a little of a stratum's weight to one of its rows."""
    even, step = 1 / stratum_sizes(result.groups), _SHIFT / len(result.data)
    shifted = np.empty(len(even))
    for rows in result.groups:
        for row in progress(rows, "Jackknife"):
            weights = even.copy()
            weights[rows] *= 1 - step
            weights[row] += step
            shifted[row] = numbers(result.on_data(vector(weights))).ravel("F")[column]
    return (shifted - numbers(result.t0).ravel("F")[column]) / step
