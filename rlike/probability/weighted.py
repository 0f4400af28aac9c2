"""Indices from 0, drawn with unequal probabilities as R's `sample` draws them."""

from typing import Any

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.probability.samplers.running import run
from rlike.probability.samplers.sources import Source
from rlike.probability.stream import stream

_MOST_WITHOUT_ALIASES = 200


def weighted_indices(weights: Floats, size: int, replace: bool) -> Ints:
    """`size` indices, for finite weights of which enough are positive and none is negative."""
    if weights.sum() == np.inf:
        weights = weights / weights.max()
    # A running sum, since the last bit of each probability decides how aliases are paired.
    chances = weights / weights.cumsum()[-1]
    if replace and np.count_nonzero(len(chances) * chances > 0.1) > _MOST_WITHOUT_ALIASES:
        return _by_aliases(chances, size)
    order = _descending(chances)
    if replace:
        return order[chances[order].cumsum()[:-1].searchsorted(stream.uniforms(size))]
    return order[_one_after_another(chances[order], size)]


def _descending(chances: Floats) -> Ints:
    """The order from the largest down. R leaves ties as a heapsort does, so ties need one."""
    order = np.argsort(-chances)
    ordered = chances[order]
    if not ((ordered[1:] == ordered[:-1]) & (ordered[1:] > 0)).any():
        return order
    keys, heap = chances.tolist(), list(range(len(chances)))
    for top in reversed(range(len(heap) // 2)):
        _sift(heap, keys, top, len(heap))
    for end in reversed(range(1, len(heap))):
        heap[0], heap[end] = heap[end], heap[0]
        _sift(heap, keys, 0, end)
    return np.array(heap)


def _sift(heap: list[int], keys: list[float], place: int, end: int) -> None:
    item = heap[place]
    while (child := 2 * place + 1) < end:
        if child + 1 < end and keys[heap[child + 1]] < keys[heap[child]]:
            child += 1
        if keys[item] <= keys[heap[child]]:
            break
        heap[place], place = heap[child], child
    heap[place] = item


def _one_after_another(chances: Floats, size: int) -> Ints:
    """Invert the distribution of what is left, which a binary tree of sums keeps."""
    leaves = 1 << (len(chances) - 1).bit_length()
    levels = [np.concatenate([chances, np.zeros(leaves - len(chances))])]
    while len(levels[-1]) > 1:
        levels.append(levels[-1][::2] + levels[-1][1::2])
    sums = np.concatenate([[0.0], *reversed(levels)]).tolist()
    total, chosen = 1.0, []
    for u in stream.uniforms(size).tolist():
        target, node = total * u, 1
        while node < leaves:
            node *= 2
            if sums[node] == 0 or (target > sums[node] and sums[node + 1] > 0):
                target -= sums[node]
                node += 1
        chosen.append(node - leaves)
        total -= sums[node]
        sums[node] = 0.0
        while node := node // 2:
            sums[node] = sums[2 * node] + sums[2 * node + 1]
    return np.array(chosen, np.int64)


def _by_aliases(chances: Floats, size: int) -> Ints:
    """Walker's method: draw a cell, then its own index or its alias."""
    count = len(chances)
    shares, aliases = _alias_table(chances)
    if stream.rounding:
        points = count * stream.uniforms(size)
    else:
        points = run(lambda source: _cell(source, count) + source.uniform(), size)
    cells = points.astype(np.int64)
    return np.where(points - cells < shares[cells], cells, aliases[cells])


def _cell(source: Source, count: int) -> Any:
    bits, value = (count - 1).bit_length(), 0.0
    for _ in range(bits // 16 + 1):
        value = value * 65536 + source.floor(source.uniform() * 65536)
    value %= 2**bits
    return source.unless(value < count, value, _cell, count)


def _alias_table(chances: Floats) -> tuple[Floats, Ints]:
    """Each cell's own share and its alias, as in Ripley (1987), Stochastic Simulation, algorithm 3.13."""
    scaled = chances * len(chances)
    poor, rich = np.flatnonzero(scaled < 1), np.flatnonzero(scaled >= 1)
    queue, donor = np.concatenate([poor, rich[::-1]]).tolist(), len(poor)
    shares, aliases = scaled.tolist(), list(range(len(queue)))
    for place, cell in enumerate(queue):
        if place >= donor or donor == len(queue):
            break
        aliases[cell] = alias = queue[donor]
        shares[alias] += shares[cell] - 1
        donor += shares[alias] < 1
    return np.array(shares), np.array(aliases)
