"""Indices from 0, drawn with unequal probabilities as R's `sample` draws them."""

from typing import Any

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.probability.samplers.inversion import passed
from rlike.probability.samplers.running import run
from rlike.probability.samplers.sources import Source
from rlike.probability.stream import stream

_MOST_WITHOUT_ALIASES = 200


def weighted_indices(weights: Floats, size: int, replace: bool) -> Ints:
    """`size` indices, for finite weights of which enough are positive and none is negative."""
    # A running sum, since the last bit of each probability decides how aliases are paired.
    if (total := weights.cumsum()[-1]) == np.inf:
        return weighted_indices(weights / weights.max(), size, replace)
    chances, count = weights / total, len(weights)
    has_many = replace and count > _MOST_WITHOUT_ALIASES
    if has_many and np.count_nonzero(count * chances > 0.1) > _MOST_WITHOUT_ALIASES:
        return _by_aliases(chances, size)
    order: Ints = (-chances).argsort()
    ordered = chances.take(order)
    if replace:
        ranks = passed(np.nextafter(ordered[:-1].cumsum(), 2), stream.uniforms(size))
    else:
        ranks = _one_after_another(ordered, size)
    # R leaves ties as a heapsort does, which matters only if one of them is drawn.
    if np.count_nonzero(ties := ordered[1:] == ordered[:-1]):
        is_tied = np.append(ties, False)
        is_tied[1:] |= ties
        if np.count_nonzero(is_tied.take(ranks)):
            order = _heapsorted(chances, int(ranks.min()))
    return order.take(ranks)


def _heapsorted(chances: Floats, first: int) -> Ints:
    """The order from the largest down, which is right from the rank `first` on."""
    keys, heap = chances.tolist(), list(range(len(chances)))
    for top in reversed(range(len(heap) // 2)):
        _sift(heap, keys, top, len(heap) - 1)
    for end in reversed(range(max(first, 1), len(heap))):
        heap[0], heap[end], keys[0] = heap[end], heap[0], keys[end]
        _sift(heap, keys, 0, end - 1)
    return np.array(heap)


def _sift(heap: list[int], keys: list[float], place: int, last: int) -> None:
    item, key = heap[place], keys[place]
    while (child := place + place + 1) <= last:
        least = keys[child]
        if child < last and keys[child + 1] < least:
            least = keys[child := child + 1]
        if key <= least:
            break
        heap[place], keys[place], place = heap[child], least, child
    heap[place], keys[place] = item, key


def _one_after_another(chances: Floats, size: int) -> Ints:
    """Invert the distribution of what is left, which a binary tree of sums keeps."""
    leaves = 1 << (len(chances) - 1).bit_length()
    levels = [np.concatenate([chances, np.zeros(leaves - len(chances))])]
    while len(levels[-1]) > 1:
        levels.append(levels[-1][::2] + levels[-1][1::2])
    sums: Any = np.concatenate([[0.0], *reversed(levels)]).data
    total, chosen = 1.0, []
    for u in stream.uniforms(size).tolist():
        target, node = total * u, 1
        while node < leaves:
            node *= 2
            if (left := sums[node]) == 0.0 or (target > left and sums[node + 1] > 0.0):
                target -= left
                node += 1
        chosen.append(node - leaves)
        total -= sums[node]
        sums[node] = below = 0.0
        while node > 1:
            below += sums[node ^ 1]
            sums[node := node >> 1] = below
    return np.array(chosen, np.int64)


def _by_aliases(chances: Floats, size: int) -> Ints:
    """Walker's method: draw a cell, then its own index or its alias."""
    count = len(chances)
    shares, aliases = _alias_table(chances)
    if stream.rounding:
        points = count * stream.uniforms(size)
    else:
        points = run(lambda source: _cell(source, count) + source.uniform(), size, uses=3)
    cells = points.astype(np.int64)
    return np.where(points - cells < shares[cells], cells, aliases[cells])


def _cell(source: Source, count: int) -> Any:
    bits, value = (count - 1).bit_length(), 0.0
    for _ in range(bits // 16 + 1):
        value = value * 65536 + source.floor(source.uniform() * 65536)
    value -= source.floor(value / 2**bits) * 2**bits
    return source.unless(value < count, value, _cell, count)


def _alias_table(chances: Floats) -> tuple[Floats, Ints]:
    """Each cell's own share and its alias, as in Ripley (1987), Stochastic Simulation, algorithm 3.13."""
    scaled = chances * len(chances)
    poor, rich = np.flatnonzero(scaled < 1), np.flatnonzero(scaled >= 1)
    queue, shares, donors = poor.tolist(), scaled.data, iter(rich[::-1].tolist())
    aliases, served = np.arange(len(scaled)), []
    if (donor := next(donors, None)) is None:
        return scaled, aliases
    share: Any = shares[donor]
    for cell in queue:  # which grows as donors become poor
        served.append(donor)
        if (share := share + (shares[cell] - 1.0)) < 1.0:
            shares[donor] = share
            queue.append(donor)
            if (donor := next(donors, None)) is None:
                break
            share = shares[donor]
    aliases[queue[: len(served)]] = served
    return scaled, aliases
