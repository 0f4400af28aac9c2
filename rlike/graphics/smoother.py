"""Cleveland's LOWESS on bare arrays: robust local lines at anchors `delta` apart, joined by straight lines.

The tricube weight is a polynomial in x between a few cuts. So a long run of points between two
cuts can be replaced by 12 weighted nodes that give the same sums, and the cost of a large sample
does not grow with the number of anchors.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.polynomial import chebyshev

from rlike.base.quantiles import median_of
from rlike.core.types import Floats, Ints

_NODES = 12  # the tricube has degree 9, and a local line needs its sums times x squared
_NEAR, _FAR = 0.001, 0.999  # weights are 1 within the first share of their reach, and 0 past the second
_BATCH = 2**15  # the most weights to compute at once
_KEPT = 2**20  # the most weights to keep from one iteration to the next


def lowess_curve(
    x: Floats, y: Floats, span: float = 2 / 3, iterations: int = 3, delta: float | None = None
) -> tuple[Floats, Floats]:
    """The corners of the smooth of finite `x` and `y`: all that a plot needs to draw it."""
    order = np.argsort(x)
    return sorted_lowess(x[order], y[order], span, iterations, delta)


@np.errstate(all="ignore")
def sorted_lowess(
    x: Floats, y: Floats, span: float, iterations: int, delta: float | None
) -> tuple[Floats, Floats]:
    """As `lowess_curve`, for `x` in ascending order."""
    if len(x) < 2:
        return x, y
    anchors = _anchors(x, 0.01 * (x[-1] - x[0]) if delta is None else delta)
    centres = x[anchors]
    reach = _reach(x, centres, max(2, min(len(x), int(span * len(x) + 1e-7))))
    sample = _Runs(x, centres, reach) if len(x) > 100 * len(anchors) else _Points(x)
    kernels = partial(_kernels, sample.nodes, centres, reach)
    kept = list(kernels()) if len(sample.nodes) * len(centres) <= _KEPT else None
    weights = np.ones(len(x))
    for remaining in range(iterations, -1, -1):
        fit = _local_lines(kept or kernels(), sample.masses(weights, y), x[-1] - x[0])
        fit = np.where(np.isnan(fit), y[anchors], fit)
        if remaining == 0:
            break
        misses = np.abs(y - np.interp(x, centres, fit))
        cutoff = 6 * median_of(misses)
        if cutoff < 1e-7 * misses.sum() / len(x) or cutoff == 0:
            break
        weights = _tapered(misses, cutoff, 2)
    return centres, fit


def _anchors(x: Floats, delta: float) -> Ints:
    """From each anchor, the furthest point within `delta`, or else the next that differs."""
    anchors, values = [0], x.data  # a memoryview gives single elements faster than an array
    while (here := values[anchors[-1]]) < values[-1]:
        furthest = bisect_right(values, here + delta, anchors[-1]) - 1
        anchors.append(furthest if values[furthest] > here else furthest + 1)
    return np.array(anchors)


def _reach(x: Floats, centres: Floats, count: int) -> Floats:
    """The distance from each centre to the furthest of its `count` nearest points."""
    first = (x[: len(x) - count] + x[count:]).searchsorted(2 * centres)
    return np.maximum(centres - x[first], x[first + count - 1] - centres)


def _tapered(distances: Floats, reach: Floats | float, power: int) -> Floats:
    """Tukey's biweight for a power of 2, and the tricube for 3."""
    ratio = distances / reach
    base = ratio * ratio
    if power == 3:
        base *= ratio
    np.subtract(1, base, out=base)
    weights = np.multiply(base, base, out=ratio)
    if power == 3:
        weights *= base
    weights[distances > _FAR * reach] = 0
    weights[distances <= _NEAR * reach] = 1
    return weights


def _kernels(nodes: Floats, centres: Floats, reach: Floats) -> Iterator[tuple[slice, Floats]]:
    """For batches of centres: the nodes in reach, and their weights times their offsets to the 0, 1 and 2."""
    step = max(1, _BATCH // len(nodes))
    for start in range(0, len(centres), step):
        middles, spans = centres[start : start + step, None], reach[start : start + step, None]
        near = slice(
            nodes.searchsorted((middles - spans).min()), nodes.searchsorted((middles + spans).max(), "right")
        )
        offsets = nodes[near] - middles
        powers = np.empty((3, *offsets.shape))
        powers[0] = _tapered(np.abs(offsets), spans, 3)
        np.multiply(powers[0], offsets, out=powers[1])
        np.multiply(powers[1], offsets, out=powers[2])
        yield near, powers


def _local_lines(kernels: Iterable[tuple[slice, Floats]], masses: Floats, extent: float) -> Floats:
    """The weighted line's value at each centre; NaN where nothing has weight."""
    weights, weighted_y = masses
    batches = [
        np.concatenate([powers @ weights[near], powers[:2] @ weighted_y[near]]) for near, powers in kernels
    ]
    sums = np.concatenate(batches, axis=1)
    mean, square, level, product = sums[1:] / sums[0]
    variance = square - mean**2
    has_slope = variance > (_NEAR * extent) ** 2
    return level - np.where(has_slope, mean * (product - mean * level) / variance, 0)


class _Points:
    """A sample as it is."""

    def __init__(self, x: Floats) -> None:
        self.nodes = x

    def masses(self, weights: Floats, y: Floats) -> Floats:
        """Two rows: each node's weight, and its weight times y."""
        return np.array([weights, weights * y])


class _Runs:
    """A sample cut into runs, each replaced by Chebyshev nodes that integrate polynomials as it does."""

    def __init__(self, x: Floats, centres: Floats, reach: Floats) -> None:
        below = x.searchsorted(centres - np.outer((_NEAR, _FAR), reach), "left")
        above = x.searchsorted(centres + np.outer((_NEAR, _FAR), reach), "right")
        cuts = np.unique(np.concatenate([below.ravel(), above.ravel(), [0, len(x)]]))
        low, high = x[cuts[:-1]], x[cuts[1:] - 1]
        middle, half = (low + high) / 2, (high - low) / 2
        points = chebyshev.chebpts1(_NODES)
        self.nodes = (middle[:, None] + half[:, None] * points).ravel()
        self._to_nodes = np.linalg.inv(chebyshev.chebvander(points, _NODES - 1))
        self._runs = [slice(start, stop) for start, stop in pairwise(cuts.tolist())]
        self._bases = [
            chebyshev.chebvander((x[run] - centre) / (scale or 1), _NODES - 1)
            for run, centre, scale in zip(self._runs, middle, half, strict=True)
        ]

    def masses(self, weights: Floats, y: Floats) -> Floats:
        both = np.stack([weights, weights * y])
        moments = np.array([both[:, run] @ basis for run, basis in zip(self._runs, self._bases, strict=True)])
        return (moments @ self._to_nodes).transpose(1, 0, 2).reshape(2, -1)
