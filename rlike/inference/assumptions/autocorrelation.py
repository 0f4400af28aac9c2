"""The test of Durbin and Watson (1950, 1971) for errors that depend on the one before."""

from typing import Any

import numpy as np
from scipy import special

from rlike.base.ordering import order
from rlike.classical.results import HypothesisTest
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.types import Floats, Ints
from rlike.formulas.columns import design_matrix
from rlike.formulas.design import design_of
from rlike.formulas.parsed import Formula
from rlike.language.echo import Echo
from rlike.models.regression import Regression
from rlike.numerics.blocks import one_blas_thread
from rlike.values.atoms import bare, number
from rlike.values.labels import COUNTED, from_one
lazy from rlike.classical.hypotheses import p_value_of
lazy from rlike.inference.assumptions.basis import Basis
lazy from rlike.inference.assumptions.subjects import fit_of, on_rows_of, places_of, plain_least_squares

_RELATIONS = {"greater": "greater than", "two.sided": "not", "less": "less than"}
_MOST_EXACT_ROWS = 3000
_MOST_ITERATIONS = 10_000


@public
def dwtest(
    formula: Any,
    order_by: Any = None,
    alternative: str = "greater",
    iterations: int = 15,
    exact: bool | None = None,
    tol: float = 1e-10,
    data: Any = None,
) -> HypothesisTest:
    """Test whether each error is correlated with the one before it.

    Parameters
    ----------
    formula
        A fit without weights, or a formula to fit by `lm`.
    order_by
        A vector, or a formula such as `"~ year"`, that puts the rows in order.
    alternative : str
        Whether the correlation may be "greater" than 0, "less", or either ("two.sided").
    exact : bool
        Whether to use the exact law, for at most 3,000 rows, or a normal one. By default, under 100 rows.
    iterations, tol
        For the exact law: the points in each integral, and the least eigenvalue that counts.
    data
        Where the variables of the two formulas are.

    Examples
    --------
    >>> dwtest("dist ~ speed", data=data("cars"))
        Durbin-Watson test
    <BLANKLINE>
    data:  dist ~ speed
    DW = 1.6762, p-value = 0.09522
    alternative hypothesis: true autocorrelation is greater than 0
    """
    fit = fit_of(formula, "dwtest", data=data)
    side = match_choice(alternative, list(_RELATIONS), "alternative")
    if fit.weight_array is not None and (fit.weight_array != 1).any():
        raise ValueError("weighted regressions are not supported: fit without weights")
    if not 1 <= number(iterations, "iterations") <= _MOST_ITERATIONS:
        raise ValueError(f"'iterations' must be from 1 to {_MOST_ITERATIONS:,}")
    (solution, residuals), matrix = plain_least_squares(fit), fit.matrix
    if order_by is not None:
        places = _order(fit, order_by, data)
        residuals = residuals[places]
        matrix = design_matrix(fit.design, fit.frame.taken(places))
    steps, basis = np.diff(residuals), Basis(matrix, solution)
    statistic = float(steps @ steps / (residuals @ residuals))
    exact = len(residuals) < 100 if exact is None else exact
    if exact:
        tails = _exact_tails(statistic, basis, int(iterations), number(tol, "tol"))
    else:
        tails = _normal_tails(statistic, basis)
    return HypothesisTest(
        statistic={"DW": statistic},
        method="Durbin-Watson test",
        alternative=f"true autocorrelation is {_RELATIONS[side]} 0",
        p_value=p_value_of(tails[1], tails[0], side),  # a positive correlation makes the statistic small
        data_name=Echo(dwtest).text("formula", 0, formula),
    )


def _order(fit: Regression, order_by: Any, data: Any) -> Ints:
    if isinstance(order_by, str | Formula):
        frame = on_rows_of(fit, order_by, data, "order_by")
        return np.argsort(design_matrix(design_of(frame), frame).whole()[:, -1], kind="stable")
    ranks = np.argsort(bare(order(order_by)))
    return np.argsort(ranks[places_of(fit, from_one(len(ranks), COUNTED), "order_by")])


def _normal_tails(statistic: float, basis: Basis) -> tuple[float, float]:
    """The chances of a statistic as low and as high, by the normal law with its mean and variance."""
    n, df = basis.matrix.n_rows, basis.matrix.n_rows - basis.rank
    if n < 5 or df < 2:
        warn("not enough observations for computing an approximate p value, set to 1")
        return 1, 1

    def differences(block: slice) -> Floats:
        """The products of the first differences of the columns; in a last corner, those of the second."""
        rows = basis.rows(slice(max(block.start - 1, 0), min(block.stop + 1, n)))
        steps = np.zeros((block.stop - block.start + 1, basis.rank))  # there is none beyond either end
        np.subtract(rows[1:], rows[:-1], out=steps[int(not block.start) :][: len(rows) - 1])
        bends = (steps[1:] - steps[:-1]).ravel()
        return np.append(steps[1:].T @ steps[1:], bends @ bends)

    totals = basis.total(differences, 2 * basis.rank)
    products, bends = totals[:-1], totals[-1]
    mean = (2 * (n - 1) - products[:: basis.rank + 1].sum()) / df
    squares = 2 * (3 * n - 4) - 2 * bends + products @ products
    z = (statistic - mean) / np.sqrt(2 * (squares / df - mean**2) / (df + 2))
    return special.ndtr(z), special.ndtr(-z)


def _exact_tails(statistic: float, basis: Basis, n_points: int, tol: float) -> tuple[float, float]:
    n = basis.matrix.n_rows
    if n > _MOST_EXACT_ROWS:
        raise ValueError(
            f"the exact p-value is limited to {_MOST_EXACT_ROWS:,} rows, and the fit has {n:,}; "
            "with so many, exact=False is as good"
        )
    if n < 3 or n == basis.rank:
        warn("not enough observations for computing a p value, set to 1")
    if n < 3 or n - basis.rank < 2:
        return 1, 1
    steps = np.diff(basis.rows(slice(0, n)), axis=0)
    covariance = 2 * np.eye(n - 1) - np.eye(n - 1, k=-1) - steps @ steps.T  # of the residuals' differences
    with one_blas_thread():
        roots = np.linalg.eigvalsh(covariance, "L")[basis.rank - n :]
    weights = roots[roots > tol] - statistic
    if np.count_nonzero(weights < 0) < np.count_nonzero(weights > 0):
        low = _chance_positive(-weights, n_points)
    else:
        low = 1 - _chance_positive(weights[::-1], n_points)
    if 0 <= low <= 1:
        return low, 1 - low
    warn("exact p value cannot be computed (not in [0,1]), approximate p value will be used")
    return _normal_tails(statistic, basis)


def _chance_positive(weights: Floats, n_points: int) -> float:
    """That a sum of chi-squares with these falling weights is positive, by the method of Pan (1968).

    It is an alternating sum of integrals between pairs of positive weights, each by Chebyshev's rule.
    With 100 rows they reach a thousand million, so they need more digits than a double has.
    """
    ends = np.append(weights[weights > 0], np.longdouble(0))
    others = np.append(ends, weights[weights < 0])
    cosines = np.cos((np.arange(n_points) + 0.5) * np.arccos(np.longdouble(-1)) / n_points)
    integrals = []
    for j in range(0, len(ends) - 1, 2):
        upper, lower = ends[j : j + 2]
        points = (upper + lower + (upper - lower) * cosines) / 2
        factors = (others - points[:, None]) / points[:, None]
        factors[:, j : j + 2] = 1  # those of the two ends are the rule's own weight
        integrals.append((1 / np.sqrt(np.abs(factors.prod(axis=1)))).sum())
    return float(sum(integrals[::2]) - sum(integrals[1::2])) / n_points
