"""The exhaustive search: branch and bound on the tree of Gatu and Kontoghiorghes (2006).

A node has some columns inside and some undecided, which it ranks by how much each would be missed. Its
child j takes the first j inside and rules out the next. No subset under that child fits better than all
of the node's columns but that one, so few children need a visit. Nodes with equally many undecided
columns are visited together, as a stack of factors.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rlike.core.progress import progress
from rlike.core.types import Array, Flags, Floats, Ints
from rlike.inference.subsets.factors import (
    Leaders,
    drop_costs,
    factored,
    leading_rss,
    reordered,
    single_rss,
)
from rlike.inference.subsets.sweeps import sweep_subsets

_LITTLE_WORK = 2e6  # too little to be worth an estimate
_MOST_WORK = 2e10  # a quarter of an hour or so
_CELLS_AT_ONCE = 200_000
_PROBES = 12
_STAGES = 100
_SAFETY = 0.999  # a bound that rounding has raised must not cut off the best subset


class _Nodes(NamedTuple):
    columns: Floats  # what the columns inside leave of the undecided ones and of the response
    undecided: Ints
    inside: Flags
    weights: Floats  # how many nodes each stands for, in a sample of the tree

    @property
    def width(self) -> int:
        return self.undecided.shape[1]

    @property
    def work(self) -> float:
        return float(self.weights.sum()) * (self.width + 10) ** 2 * (1 + self.width / 100)

    def taken(self, places: slice | Array) -> _Nodes:
        return _Nodes._make(part[places] for part in self)


def exhaustive(factor: Floats, leaders: Leaders) -> None:
    """Find the best subsets of every size."""
    if sweep_subsets(factor, leaders):
        return
    width = len(factor) - 1
    columns = np.vstack([factor, np.zeros(width + 1)])
    root = _Nodes(columns[None], np.arange(width)[None], np.zeros((1, width), bool), np.ones(1))
    visits, done = _visits(root, leaders), 0.0
    for spent in visits:
        if (done := done + spent) > _LITTLE_WORK:
            break
    else:
        return
    expected = _expected_work(root, leaders)
    for stage in progress(range(1, _STAGES + 1), "Best subsets"):
        while stage == _STAGES or done < expected * stage / _STAGES:
            if (work := next(visits, None)) is None:
                return
            done += work


def _visits(root: _Nodes, leaders: Leaders) -> Iterator[float]:
    """Visit the tree, and give the work of each step. The widest nodes go first, while memory allows."""
    waiting, cells = {root.width: [root]}, np.zeros(root.width + 1)
    while waiting:
        crowded = np.flatnonzero(cells > _CELLS_AT_ONCE)
        width = int(crowded[0]) if len(crowded) else max(waiting)
        nodes = _joined(waiting.pop(width))
        most = max(1, _CELLS_AT_ONCE // (width + 1) ** 2)
        cells[width] = 0
        rest = [nodes.taken(slice(most, None))] * (len(nodes.weights) > most)
        nodes = nodes.taken(slice(most))
        for child in [*rest, *_children(nodes, leaders)]:
            waiting.setdefault(child.width, []).append(child)
            cells[child.width] += child.columns.size
        yield nodes.work


def _expected_work(root: _Nodes, leaders: Leaders) -> float:
    """Estimate the work from a few nodes of each width (Chen 1992), and refuse too much of it."""
    waiting, work, generator = {root.width: [root]}, 0.0, np.random.default_rng(0)
    while waiting:
        nodes = _joined(waiting.pop(max(waiting)))
        work += nodes.work
        if len(nodes.weights) > _PROBES:
            total = nodes.weights.sum()
            picked = generator.choice(len(nodes.weights), _PROBES, p=nodes.weights / total)
            nodes = nodes.taken(picked)._replace(weights=np.full(_PROBES, total / _PROBES))
        for child in _children(nodes, leaders):
            waiting.setdefault(child.width, []).append(child)
        if work + sum(child.work for group in waiting.values() for child in group) > _MOST_WORK:
            raise ValueError(
                f"Exhaustive search will be S L O W: subsets of up to {leaders.largest} of {root.width} "
                'columns are too many to finish; lower nvmax, or use method="forward"'
            )
    return work


def _joined(groups: list[_Nodes]) -> _Nodes:
    return _Nodes(*map(np.concatenate, zip(*groups, strict=True)))


def _children(nodes: _Nodes, leaders: Leaders) -> Iterator[_Nodes]:
    """Offer the subsets that the nodes show, and give those children that may hold better ones."""
    factor = factored(nodes.columns)
    costs = drop_costs(factor)
    ranking, each = np.argsort(-costs, axis=1, kind="stable"), np.arange(len(costs))[:, None]
    factor = reordered(factor, ranking)
    order = nodes.undecided[each, ranking]
    rss = leading_rss(factor)
    leaders.offer_leading(nodes.inside, order, rss)
    leaders.offer_singles(nodes.inside, order, single_rss(factor))
    bounds = factor[:, -1, -1:] ** 2 + _SAFETY * costs[each, ranking[:, :-1]]
    is_open = bounds < _highest_bars(nodes, leaders)
    is_open[:, 1:] &= np.isfinite(rss[:, :-2])
    for j in np.flatnonzero(is_open.any(axis=0)).tolist():
        rows = np.flatnonzero(is_open[:, j])
        inside = nodes.inside[rows]
        inside[each[: len(rows)], order[rows, :j]] = True
        child = _Nodes(factor[rows, j:, j + 1 :], order[rows, j + 1 :], inside, nodes.weights[rows])
        if (is_leaf := inside.sum(axis=1) == leaders.largest - 1).any():
            leaves, child = child.taken(is_leaf), child.taken(~is_leaf)
            leaders.offer_singles(leaves.inside, leaves.undecided, single_rss(leaves.columns))
        if len(child.weights):
            yield child


def _highest_bars(nodes: _Nodes, leaders: Leaders) -> Floats:
    """For each child, the highest bar among the sizes that it can reach and its parent has not settled."""
    bars = leaders.bars[nodes.inside.sum(axis=1)[:, None] + np.arange(1, nodes.width)]
    bars[:, :1] = -np.inf
    return np.maximum.accumulate(bars[:, ::-1], axis=1)[:, ::-1]
