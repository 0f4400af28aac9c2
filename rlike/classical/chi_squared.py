"""Pearson's and McNemar's chi-squared tests on counts."""

from functools import partial
from typing import Any

import numpy as np

from rlike.base.arguments import sample_of
from rlike.classical.results import HypothesisTest
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.types import Array, Floats
from rlike.language.echo import Echo
from rlike.printing.numbers import EPSILON
from rlike.values.arrays import labelled
from rlike.values.atoms import NA
lazy from rlike.classical.counts import Counts, shape_of, table_of, two_way_table_of
lazy from rlike.classical.hypotheses import chi_squared_fields
lazy from rlike.classical.patefield import random_tables
lazy from rlike.classical.simulation import random_counts, simulated_p_value, with_simulation


@public
def chisq_test(
    x: Any,
    y: Any = None,
    correct: bool = True,
    p: Any = None,
    rescale_p: bool = False,
    simulate_p_value: bool = False,
    B: int = 2000,
) -> HypothesisTest:
    """Pearson's test of independence in a table, or of the fit of counts to probabilities.

    The result also has the fields `observed`, `expected`, `residuals` and `stdres`.

    Parameters
    ----------
    x, y
        A two-way table, two vectors to cross, or one vector of counts.
    correct
        Whether a 2 by 2 table gets Yates' continuity correction.
    p, rescale_p
        The probabilities for a vector of counts, equal by default; and whether to divide them by their sum.
    simulate_p_value, B
        Whether to take the p-value from `B` random tables.

    Examples
    --------
    >>> chisq_test(c(20, 15, 25), p=c(0.25, 0.25, 0.5)).expected
    [1] 15 15 30
    """
    counts = _tested_counts(table_of(Echo(chisq_test), x, y))
    observed, total = counts.cells, counts.cells.sum()
    if observed.ndim == 1:
        shares = _probabilities(p, len(observed), rescale_p)
        expected, free_share, df = total * shares, 1 - shares, len(observed) - 1.0
        method = "Chi-squared test for given probabilities"
        draw = partial(random_counts, total, shares)
    else:
        if p is not None:
            raise TypeError("'p' goes with a vector of counts; a table is tested for independence")
        rows, columns = observed.sum(axis=1, keepdims=True, dtype=float), observed.sum(axis=0)
        expected, free_share = rows * columns / total, (1 - rows / total) * (1 - columns / total)
        df = (len(rows) - 1) * (len(columns) - 1)
        method, draw = "Pearson's Chi-squared test", partial(random_tables, observed)
    if simulate_p_value and observed.ndim == 2 and not expected.all():
        simulate_p_value = False
        warn("cannot compute simulated p-value with zero marginals")
    gaps = observed - expected
    yates = (
        min(0.5, np.abs(gaps).min()) if correct and observed.shape == (2, 2) and not simulate_p_value else 0
    )
    statistic = ((np.abs(gaps) - yates) ** 2 / expected).sum()
    fields = chi_squared_fields("X-squared", statistic, NA if simulate_p_value else df)
    if simulate_p_value:
        fields["p_value"] = simulated_p_value(observed, partial(_distances, expected), draw, B)
        method = with_simulation(method, B)
    else:
        warn_if_sparse(expected)
    return HypothesisTest(
        **fields,
        method=f"{method} with Yates' continuity correction" if yates else method,
        data_name=counts.name,
        observed=partial(labelled, observed, counts.axes, counts.is_table),
        expected=partial(labelled, expected, counts.axes),
        residuals=partial(labelled, gaps / np.sqrt(expected), counts.axes, counts.is_table),
        stdres=partial(labelled, gaps / np.sqrt(expected * free_share), counts.axes, counts.is_table),
    )


def _distances(expected: Floats, tables: Array) -> Floats:
    return ((tables - expected) ** 2 / expected).reshape(len(tables), -1).sum(axis=1)


def _tested_counts(counts: Counts) -> Counts:
    cells = counts.cells
    if cells.ndim > 2:
        raise ValueError(f"invalid 'x': the table has {cells.ndim} ways, and the test takes one or two")
    if not cells.any():
        raise ValueError("at least one entry of 'x' must be positive")
    if cells.size < 2:
        raise ValueError("'x' must at least have 2 elements: give the count of each category")
    is_line = cells.ndim == 2 and 1 in cells.shape
    return counts._replace(cells=cells.ravel(), axes=[None]) if is_line else counts


def _probabilities(p: Any, length: int, rescale: bool) -> Floats:
    if p is None:
        return np.full(length, 1 / length)
    shares = sample_of(p, name="p")
    if len(shares) != length:
        raise ValueError(f"'x' and 'p' must have the same number of elements, not {length} and {len(shares)}")
    if not (shares >= 0).all():
        raise ValueError("probabilities must be non-negative. 'p' has a negative or missing one")
    if not rescale and abs(shares.sum() - 1) > EPSILON**0.5:
        raise ValueError(
            f"probabilities must sum to 1. These sum to {shares.sum():g}; rescale_p=True scales them"
        )
    return shares / shares.sum() if rescale else shares


def warn_if_sparse(expected: Floats) -> None:
    if expected.min() < 5:
        warn("Chi-squared approximation may be incorrect")


@public
def mcnemar_test(x: Any, y: Any = None, correct: bool = True) -> HypothesisTest:
    """McNemar's test that a square table of paired outcomes is symmetric.

    Parameters
    ----------
    x, y
        A square table, or two factors to cross.
    correct
        Whether a 2 by 2 table gets a continuity correction.

    Examples
    --------
    >>> mcnemar_test(matrix(c(794, 86, 150, 570), nrow=2)).statistic
    McNemar's chi-squared
                  16.8178
    """
    counts = two_way_table_of(Echo(mcnemar_test), x, y, keep_unused=True)
    if not 2 <= len(counts.cells) == counts.cells.shape[1]:
        complaint = (
            "'x' must be square with at least two rows and columns"
            if y is None
            else "'x' and 'y' must have the same number of levels (minimum 2)"
        )
        raise ValueError(f"{complaint}, but the table is {shape_of(counts.cells)}")
    return HypothesisTest(**asymmetry(counts.cells, correct), data_name=counts.name)


def asymmetry(counts: Floats, correct: bool = True) -> dict[str, Any]:
    """The fields of McNemar's test."""
    upper = ~np.tri(len(counts), dtype=bool)
    gaps, totals = np.abs(counts - counts.T)[upper], (counts + counts.T)[upper]
    corrected = bool(correct and len(counts) == 2 and gaps.any())
    return {
        **chi_squared_fields(
            "McNemar's chi-squared", ((gaps - corrected) ** 2 / totals).sum(), float(len(gaps))
        ),
        "method": "McNemar's Chi-squared test" + " with continuity correction" * corrected,
    }
