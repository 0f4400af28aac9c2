"""The exact test of a table beyond 2 by 2, on the network of Mehta and Patel (1983).

A table is a path: each step fills one column, and each node is the row totals that are still to be
filled, in any order. The network holds only the steps that may be part of a table likelier than the
observed one. A path through it is followed only while some of the ways to finish it are rarer than
the observed table and others are not.
"""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from rlike.classical.factorials import log_factorial
from rlike.classical.hypotheses import SAME_CHANCE
from rlike.core.types import Array, Floats, Ints

_LEAST_ROOM = 5_000_000  # steps held at once, which take about 500 MB
_MARGIN = 0.01  # keeps the rounding of a bound from deciding anything


class _Steps(NamedTuple):
    """The ways to fill one column, ordered by the node that they leave."""

    source: Ints
    target: Ints
    log_chance: Floats
    left_out: Floats  # for each node, the chance of its other steps, which lead only to rare tables


def chance_of_rarer_table(cells: Ints, workspace: float) -> float:
    """The chance, given the margins, of a table that is no more likely than this one."""
    if min(cells.shape) < 2:
        return 1.0
    cells = cells.T if len(cells) > cells.shape[1] else cells
    rows, columns = np.sort(cells.sum(axis=1)), np.sort(cells.sum(axis=0))  # the others fix the largest
    margins = log_factorial(np.concatenate([rows, columns])).sum() - log_factorial(rows.sum())
    limit = margins - log_factorial(cells).sum() + math.log(SAME_CHANCE)
    room = max(_LEAST_ROOM, workspace / 4)
    _require_room(rows.sum() / 4, room)
    return min(_walk(_Network(rows, columns, room).stages(limit), limit, room), 1.0)


class _Network:
    """Builds the steps, and bounds the chance of the likeliest way on from each.

    The bound lets each row spread over the remaining columns as it would if their totals were free,
    with those totals as weights. It is a sum over the rows, so it can rule out a half-filled column.
    """

    def __init__(self, rows: Ints, columns: Ints, room: float) -> None:
        self.rows, self.columns, self.room = rows, columns.tolist(), room
        self.narrow = np.min_scalar_type(-rows.max() - 1)  # holds any row total
        self.log_factorial = log_factorial(np.arange(rows.sum() + 1))
        # For the columns from each on: the greatest sum of log(weight^cell / cell!), by the row's total.
        self.best_spread: list[Floats] = []
        gains = np.empty(0)
        for total in self.columns[::-1]:
            gains = np.sort(np.concatenate([gains, np.log(total / np.arange(1, total + 1))]))
            self.best_spread.insert(0, np.concatenate([[0], gains[::-1].cumsum()]))

    def stages(self, limit: float) -> list[_Steps]:
        nodes, best_past, stages = self.rows[None], np.zeros(1), []
        for column in range(len(self.columns) - 1):
            steps, nodes = self._fill(column, nodes, best_past + self._bound(column, nodes) - limit + _MARGIN)
            stages.append(steps)
            if not len(steps.source):
                break
            best_past = _greatest(best_past[steps.source] + steps.log_chance, steps.target, len(nodes))
        return stages

    def _bound(self, column: int, nodes: Ints) -> Floats:
        totals = self.columns[column:]
        shared = sum(math.lgamma(n + 1) - n * math.log(n) for n in totals) - math.lgamma(sum(totals) + 1)
        return (self.log_factorial[nodes] + self.best_spread[column][nodes]).sum(axis=1) + shared

    def _fill(self, column: int, nodes: Ints, slack: Floats) -> tuple[_Steps, Ints]:
        """The steps that lower each node's bound by less than its slack, and the nodes that they reach."""
        total, log_factorial = self.columns[column], self.log_factorial
        before, after = self.best_spread[column : column + 2]
        gain = np.arange(total + 1) * math.log(total) - log_factorial[: total + 1]

        def log_choose(n: Ints, k: Ints) -> Floats:
            return log_factorial[n] - log_factorial[k] - log_factorial[n - k]

        source, left, left_out = np.arange(len(nodes)), np.full(len(nodes), total), np.zeros(len(nodes))
        later = nodes.sum(axis=1)
        log_ways = -log_choose(later, left)
        rest: list[Array] = []
        for row, totals in enumerate(nodes.T[:-1], 2):
            here = totals[source]
            later = later - here
            taken, k = _ranges(np.maximum(left - later, 0), np.minimum(left, here) + 1, self.room)
            slack = (slack - before[here])[k] + gain[taken]
            source, left, here, later = source[k], left[k] - taken, here[k], later[k]
            log_ways = log_ways[k] + log_choose(here, taken)
            log_chance = log_ways + log_choose(later, left)
            here -= taken
            slack += after[here]
            if row == nodes.shape[1]:  # the last row takes what is left
                slack += gain[left] + after[later - left] - before[later]
            left_out += np.bincount(source, np.exp(log_chance) * (slack <= 0), len(nodes))
            kept = (slack > 0).nonzero()[0]
            source, left, later, log_ways, slack = (x[kept] for x in (source, left, later, log_ways, slack))
            k = k[kept]
            rest = [*(x[k] for x in rest), here[kept].astype(self.narrow)]
        if column == len(self.columns) - 2 or not len(kept):  # every path ends here
            return _Steps(source, np.zeros_like(source), log_chance[kept], left_out), nodes[:1]
        rest = _sorted_across([*rest, (later - left).astype(self.narrow)])
        target, places = _distinct(*rest[:-1])
        reached = np.array([x[places] for x in rest], np.intp).T
        return _Steps(source, target, log_chance[kept], left_out), reached


def _require_room(size: float, room: float) -> None:
    if size > room:
        raise ValueError(
            "FEXACT error: the table is too large for the exact test. "
            "Use simulate_p_value=True, or a workspace above 2e7"
        )


def _ranges(starts: Ints, stops: Ints, room: float) -> tuple[Ints, Ints]:
    """Every number in each range, and the range that it belongs to."""
    lengths = stops - starts
    _require_room(int(lengths.sum()), room)
    owners = np.arange(len(lengths)).repeat(lengths)
    return np.arange(len(owners)) + (stops - lengths.cumsum())[owners], owners


def _sorted_across(columns: list[Array]) -> list[Array]:
    """The same numbers in each row, ascending."""
    for end in range(len(columns) - 1, 0, -1):
        for j in range(end):
            columns[j : j + 2] = np.minimum(*columns[j : j + 2]), np.maximum(*columns[j : j + 2])
    return columns


def _distinct(first: Ints, *others: Ints) -> tuple[Ints, Ints]:
    """A number for each distinct row, and one place where each occurs."""
    keys = first.astype(np.int64)
    for column in others:
        span = int(column.max()) + 1
        keys = (keys if int(keys.max()) * span < 2**62 else pd.factorize(keys)[0]) * span + column
    codes, distinct = pd.factorize(keys)
    places = np.empty(len(distinct), np.intp)
    places[codes] = np.arange(len(codes))
    return codes, places


def _greatest(values: Floats, groups: Ints, n_groups: int) -> Floats:
    greatest = np.full(n_groups, -np.inf)
    np.maximum.at(greatest, groups, values)
    return greatest


def _walk(stages: list[_Steps], limit: float, room: float) -> float:
    """The chance of the paths whose log chance is at most `limit`."""
    likeliest, rarest = [np.zeros(1)], [np.zeros(1)]  # of the ways on from each node
    for source, target, log_chance, left_out in stages[:0:-1]:
        likeliest.insert(0, _greatest(log_chance + likeliest[0][target], source, len(left_out)))
        rarest.insert(0, -_greatest(-log_chance - rarest[0][target], source, len(left_out)))
        rarest[0][left_out > 0] = -np.inf
    node: Ints = np.zeros(1, np.intp)  # where each bundle of open paths has got to
    mass: Array = np.ones(1)  # the chance of the bundle, whose paths each have the log chance `past`
    past, total = np.zeros(1), 0.0
    for steps, high, low in zip(stages, likeliest, rarest, strict=True):
        best = steps.log_chance + high[steps.target]
        order = _order_within(steps.source, best)
        starts = steps.source.searchsorted(np.arange(len(steps.left_out) + 1))
        # Complex numbers sort by their real part first, so one search serves the steps of every node.
        settled = _pairs(steps.source, best[order]).searchsorted(_pairs(node, limit - past), side="right")
        total += (mass * _running_chances(steps, order, starts)[node, settled - starts[node]]).sum()
        if steps is stages[-1]:
            break
        places, path = _ranges(settled, starts[node + 1], room)
        node, step = steps.target[order[places]], steps.log_chance[order[places]]
        past = past[path] + step
        if not len(is_open := (past + low[node] <= limit).nonzero()[0]):
            break
        node, past, mass = node[is_open], past[is_open], (mass[path] * np.exp(step))[is_open]
        same, firsts = _distinct(node, (past * -1e9).astype(np.int64))
        node, past, mass = node[firsts], past[firsts], np.bincount(same, mass)
    return float(total)


def _order_within(groups: Ints, values: Floats) -> Ints:
    """The order that sorts the values of each of some ascending groups. Narrow integers sort fastest."""
    order = values.argsort()
    return order[groups.astype(np.min_scalar_type(groups.max(initial=0)))[order].argsort(kind="stable")]


def _pairs(first: Array, second: Floats) -> Array:
    pairs = first.astype(complex)
    pairs.imag = second
    return pairs


def _running_chances(steps: _Steps, order: Ints, starts: Ints) -> Floats:
    """A row for each node: the chance of the steps left out, and then with each further step."""
    sizes = starts[1:] - starts[:-1]
    chances = np.zeros((len(sizes), sizes.max() + 1))
    chances[:, 0] = steps.left_out
    chances[:, 1:][np.arange(sizes.max()) < sizes[:, None]] = np.exp(steps.log_chance[order])
    return chances.cumsum(axis=1, out=chances)
