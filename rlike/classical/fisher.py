"""Fisher's exact test of independence."""

import bisect
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from rlike.classical.results import HypothesisTest, interval
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.types import Array, Floats, Ints
from rlike.language.echo import Echo
from rlike.printing.numbers import EPSILON, format_number
from rlike.values.atoms import number
lazy from rlike.classical.counts import shape_of, two_way_table_of
lazy from rlike.classical.factorials import log_choose, log_factorials_to
lazy from rlike.classical.hypotheses import SAME_CHANCE, level_of, misses, side_of
lazy from rlike.classical.network import chance_of_rarer_table
lazy from rlike.classical.patefield import random_tables
lazy from rlike.classical.roots import find_zero
lazy from rlike.classical.simulation import simulated_p_value, with_simulation

_METHOD = "Fisher's Exact Test for Count Data"
_LARGEST_MARGIN = 1e7


@public
def fisher_test(
    x: Any,
    y: Any = None,
    workspace: float = 200_000,
    *,
    or_: float = 1,
    alternative: str = "two.sided",
    conf_int: bool = True,
    conf_level: float = 0.95,
    simulate_p_value: bool = False,
    B: int = 2000,
) -> HypothesisTest:
    """Fisher's exact test of independence in a table of counts.

    Parameters
    ----------
    x, y
        A two-way table, or two vectors to cross.
    workspace
        For a table beyond 2 by 2: raise it to let the search take more time and memory.
    or_, alternative, conf_int, conf_level
        For a 2 by 2 table: the odds ratio under the null hypothesis, the side to test, and its interval.
    simulate_p_value, B
        For a larger table: whether to take the p-value from `B` random tables.

    Examples
    --------
    >>> fisher_test(matrix(c(3, 1, 1, 3), nrow=2)).estimate
    odds ratio
      6.408309
    """
    alternative, counts = side_of(alternative), two_way_table_of(Echo(fisher_test), x, y)
    if min(counts.cells.shape) < 2:
        raise ValueError(f"'x' must have at least 2 rows and columns, but it is {shape_of(counts.cells)}")
    cells, method = _whole(counts.cells), _METHOD
    if cells.shape == (2, 2):
        fields = _two_by_two(
            cells, number(or_, "or"), alternative, level_of(conf_level) if conf_int else None
        )
    else:
        if alternative != "two.sided":
            raise ValueError(f"a {shape_of(cells)} table has no one-sided test: leave out 'alternative'")
        cells = cells[cells.any(axis=1)][:, cells.any(axis=0)]
        if simulate_p_value:
            if min(cells.shape) < 2:
                raise ValueError("need 2 or more non-zero row marginals and column marginals to simulate")
            fields = {"p_value": simulated_p_value(cells, _rarity, partial(random_tables, cells), B)}
            method = with_simulation(method, B)
        else:
            fields = {"p_value": chance_of_rarer_table(cells, number(workspace, "workspace"))}
    return HypothesisTest(**fields, alternative=alternative, method=method, data_name=counts.name)


def _rarity(tables: Ints) -> Floats:
    return log_factorials_to(int(tables.max()))(tables).sum(axis=(1, 2))


def _whole(cells: Array) -> Ints:
    rounded = np.rint(cells)
    if rounded.max() > 2**31:
        raise ValueError("'x' has entries too large to be integer; chisq_test() suits such counts")
    if (errors := np.abs(cells - rounded)).max() > EPSILON**0.5:
        difference = format_number(errors.sum() / cells[errors > 0].sum())
        warn(f"'x' has been rounded to integer: Mean relative difference: {difference}")
    return rounded.astype(np.int64)


class _FirstCell:
    """The distribution of a 2 by 2 table's first cell, given its margins and an odds ratio."""

    def __init__(self, cells: Ints) -> None:
        (a, b), (c, d) = cells.tolist()
        if min(a, d) + min(b, c) > _LARGEST_MARGIN:
            raise ValueError("the counts are too large for the exact test; chisq_test() suits them")
        self.excess = np.arange(-min(a, d), min(b, c) + 1.0)
        self.log_ways = log_choose(a + c, a + self.excess) + log_choose(b + d, b - self.excess)
        self.reach = 20 * math.isqrt(len(self.excess))  # by Hoeffding's bound, farther chances underflow

    def chances(self, ratio: float) -> tuple[Floats, Floats]:
        """The excesses over the observed cell that have any chance, and those chances."""
        if not 0 < ratio < math.inf:
            return self.excess[[-1 if ratio else 0]], np.ones(1)
        excess, log_ways, slope = self.excess, self.log_ways, math.log(ratio)
        if len(excess) > 2 * self.reach:
            mode = bisect.bisect(range(len(excess) - 1), slope, key=lambda k: log_ways[k] - log_ways[k + 1])
            near = slice(max(mode - self.reach, 0), mode + self.reach)
            excess, log_ways = excess[near], log_ways[near]
        weights = log_ways + slope * excess
        weights = np.exp(weights - weights.max())
        return excess, weights / weights.sum()

    def at_most(self, ratio: float) -> float:
        excess, chances = self.chances(ratio)
        return float(chances[: excess.searchsorted(0.5)].sum())

    def at_least(self, ratio: float) -> float:
        excess, chances = self.chances(ratio)
        return float(chances[excess.searchsorted(-0.5) :].sum())

    def mean_excess(self, ratio: float) -> float:
        return float(np.einsum("i,i->", *self.chances(ratio)))

    def as_rare(self, ratio: float) -> float:
        excess, chances = self.chances(ratio)
        return float(chances[chances <= chances[excess == 0].sum() * SAME_CHANCE].sum())


def _two_by_two(cells: Ints, ratio: float, alternative: str, conf_level: float | None) -> dict[str, Any]:
    if not ratio >= 0:
        raise ValueError(f"'or' must be a single number between 0 and Inf; got {ratio:g}")
    cell = _FirstCell(cells)
    tail = {"two.sided": cell.as_rare, "less": cell.at_most, "greater": cell.at_least}[alternative]
    fields: dict[str, Any] = {"p_value": min(tail(ratio), 1.0)}
    is_least, is_most = cell.excess[0] == 0, cell.excess[-1] == 0
    if conf_level is not None:
        below, above = misses(conf_level, alternative)
        lower = 0 if is_least or not below else _ratio_where(lambda r: cell.at_least(r) - below)
        upper = math.inf if is_most or not above else _ratio_where(lambda r: above - cell.at_most(r))
        fields["conf_int"] = interval(lower, upper, conf_level)
    # The conditional maximum-likelihood estimate makes the observed cell the expected one.
    estimate = 0.0 if is_least else math.inf if is_most else _ratio_where(cell.mean_excess)
    return fields | {"estimate": {"odds ratio": estimate}, "null_value": {"odds ratio": ratio}}


def _ratio_where(rising: Callable[[float], float]) -> float:
    """The odds ratio at which a rising function is zero. Above 1, the search is for its reciprocal."""
    if rising(1) > 0:
        return find_zero(rising, 0, 1)
    return 1 / find_zero(lambda reciprocal: rising(1 / reciprocal), EPSILON, 1)
