"""The exact test of a table beyond 2 by 2, on the network of Mehta and Patel (1983).

A table is a path: each step fills one column, and each node is the row totals that are still to be
filled, in any order. A path is followed only while some of the ways to finish it are rarer than the
observed table and others are not.
"""

import math
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy

from rlike.classical.hypotheses import SAME_CHANCE
from rlike.core.types import Array, Floats, Ints

_LEAST_ROOM = 5_000_000  # steps held at once, which take about 500 MB


class _Steps(NamedTuple):
    """All the ways to fill one column, ordered by the node that they leave."""

    source: Ints
    target: Ints
    log_chance: Floats

    def starts(self) -> Ints:
        return self.source.searchsorted(np.arange(self.source[-1] + 2))

    def order_by(self, values: Floats) -> Ints:
        """The order that sorts each node's steps. Narrow integers sort fastest."""
        order = values.argsort()
        return order[self.source.astype(np.min_scalar_type(self.source[-1]))[order].argsort(kind="stable")]


def log_choose(n: Any, k: Any) -> Any:
    return scipy.special.gammaln(n + 1) - scipy.special.gammaln(k + 1) - scipy.special.gammaln(n - k + 1)


def chance_of_rarer_table(cells: Ints, workspace: float) -> float:
    """The chance, given the margins, of a table that is no more likely than this one."""
    if min(cells.shape) < 2:
        return 1.0
    cells = cells.T if len(cells) > cells.shape[1] else cells
    room = max(_LEAST_ROOM, workspace / 4)
    cells = cells[:, cells.sum(axis=0).argsort()]  # the largest column is the one that the others fix
    unfilled = cells[:, ::-1].cumsum(axis=1)[:, ::-1]
    observed = log_choose(unfilled, cells).sum() - log_choose(unfilled.sum(axis=0), cells.sum(axis=0)).sum()
    nodes, stages = np.sort(cells.sum(axis=1))[None], []
    for total in cells.sum(axis=0)[:-1].tolist():
        steps, nodes = _fill(nodes, total, room)
        stages.append(steps)
    return min(_walk(stages, len(nodes), observed + math.log(SAME_CHANCE), room), 1.0)


def _ranges(starts: Ints, stops: Ints, room: float) -> tuple[Ints, Ints]:
    """Every number in each range, and the range that it belongs to."""
    lengths = stops - starts
    if lengths.sum() > room:
        raise ValueError(
            "FEXACT error: the table is too large for the exact test. "
            "Use simulate_p_value=True, or a workspace above 2e7"
        )
    owners = np.arange(len(lengths)).repeat(lengths)
    return np.arange(len(owners)) + (stops - lengths.cumsum())[owners], owners


def _fill(nodes: Ints, total: int, room: float) -> tuple[_Steps, Ints]:
    """The steps that take a column of `total` from these nodes, and the nodes that they reach."""
    source, left = np.arange(len(nodes)), np.full(len(nodes), total)
    log_chance = np.full(len(nodes), -log_choose(nodes[0].sum(), total))
    rest: list[Array] = []
    log_factorial = scipy.special.gammaln(np.arange(nodes.max() + 1) + 1)
    for row in range(nodes.shape[1]):
        here, later = nodes[:, row][source], nodes[:, row + 1 :].sum(axis=1)[source]
        if row == nodes.shape[1] - 1:  # the last row takes what is left
            taken = left
        else:
            taken, k = _ranges(np.maximum(left - later, 0), np.minimum(left, here) + 1, room)
            source, left, here, log_chance = source[k], left[k] - taken, here[k], log_chance[k]
            rest = [totals[k] for totals in rest]
        log_chance = log_chance + log_factorial[here] - log_factorial[taken] - log_factorial[here - taken]
        rest = _inserted((here - taken).astype(np.int32), rest)
    target, firsts = _distinct(*rest[:-1])
    return _Steps(source, target, log_chance), np.column_stack([totals[firsts] for totals in rest])


def _inserted(new: Array, columns: list[Array]) -> list[Array]:
    """One more column among these, such that each row still ascends."""
    ordered = []
    for column in columns:
        ordered.append(np.minimum(column, new))
        new = np.maximum(column, new)
    return [*ordered, new]


def _distinct(*columns: Ints) -> tuple[Ints, Ints]:
    """A number for each distinct row, and one place where each occurs."""
    codes = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        codes = pd.factorize(codes * (int(column.max()) + 1) + column)[0]
    places = np.empty(codes.max() + 1, np.intp)
    places[codes] = np.arange(len(codes))
    return codes, places


def _walk(stages: list[_Steps], n_ends: int, limit: float, room: float) -> float:
    """The chance of the paths whose log chance is at most `limit`."""
    likeliest, rarest = [np.zeros(n_ends)], [np.zeros(n_ends)]  # of the ways on from each node
    for steps in stages[:0:-1]:
        for bounds, pick in ((likeliest, np.maximum), (rarest, np.minimum)):
            bounds.insert(0, pick.reduceat(steps.log_chance + bounds[0][steps.target], steps.starts()[:-1]))
    node: Ints = np.zeros(1, np.intp)  # where each bundle of open paths has got to
    mass: Array = np.ones(1)  # the chance of the bundle, whose paths each have the log chance `past`
    past, total = np.zeros(1), 0.0
    for steps, high, low in zip(stages, likeliest, rarest, strict=True):
        # Complex numbers sort by their real part first, so one search serves the steps of every node.
        best = steps.log_chance + high[steps.target]
        order, starts = steps.order_by(best), steps.starts()
        settled = (steps.source + 1j * best[order]).searchsorted(node + 1j * (limit - past), side="right")
        running = pd.Series(np.exp(steps.log_chance[order])).groupby(steps.source).cumsum().to_numpy()
        total += (mass * running[settled - 1])[settled > starts[node]].sum()
        if steps is stages[-1]:
            break
        places, path = _ranges(settled, starts[node + 1], room)
        node, step = steps.target[order[places]], steps.log_chance[order[places]]
        if not (is_open := past[path] + step + low[node] <= limit).any():
            break
        node, step, path = node[is_open], step[is_open], path[is_open]
        past = past[path] + step
        same, firsts = _distinct(node, pd.factorize(np.rint(past * 1e9))[0])
        node = node[firsts]
        past = past[firsts]
        mass = np.bincount(same, mass[path] * np.exp(step))
    return float(total)
