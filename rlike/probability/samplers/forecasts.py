"""Foresees where draws end in the stream, when each has its own parameters.

Only this search has to go in order, so it does as little as it can: one comparison settles most draws,
and the sampler is asked about the doubtful ones. Arrays then make the draws and check the forecast,
so a wrong one costs time but changes no number.
"""

from collections.abc import Iterator
from math import inf, lgamma, log, sqrt

import numpy as np

from rlike.core.types import Floats
from rlike.probability.samplers import binomial, gamma, poisson
from rlike.probability.samplers.binomial import body_point, tail_point
from rlike.probability.samplers.sources import Lanes, Scout
from rlike.probability.stream import normal_from

# Further than _NEAR from the mode, the sampler's log ratio of masses at k may stray by _STRAY / k.
_NEAR, _STRAY = 20.0, 0.5


def gamma_ends(block: Floats, shapes: Floats) -> Iterator[int]:
    """A positive normal number is taken at once, and most others after one more uniform number."""
    scout, t, u, at = Scout(block), normal_from(block[:-2], block[1:-1]), block[2:], 0
    normals, uniforms, strains = t.data, u.data, (t * t * t / u).data
    bounds = gamma.squeeze_bound(np.sqrt(np.maximum(shapes, 1) - 0.5))
    for shape, bound in zip(shapes.data, bounds.data, strict=True):
        if shape < 1.0:
            at = scout.end_of(gamma.small_shape, at, shape)
        elif (strain := strains[at]) >= bound:
            at += 2 if strain >= 0.0 else 3
        else:
            at = scout.end_of(
                gamma.quotient_test, at + 3, normals[at], uniforms[at], sqrt(shape - 0.5), shape
            )
        yield at


def poisson_ends(block: Floats, means: Floats) -> Iterator[int]:
    """A count that is not low is taken at once, and most others after one more uniform number."""
    scout, z, u, at = Scout(block), normal_from(block[:-2], block[1:-1]), block[2:], 0
    # Rounding down moves a count by under a third of its sd, so any sd above the strain passes the squeeze.
    gaps = 1 / 3 - z
    normals, uniforms, strains = z.data, u.data, (gaps * gaps * gaps / (6 * u)).data
    sds, is_inverted = np.sqrt(means), means < poisson.INVERTED_BELOW
    cuts = np.where(is_inverted, np.inf, (np.floor(means - poisson.LOW_BY) - means) / sds)
    for mean, cut in zip(means.data, cuts.data, strict=True):
        if normals[at] >= cut:
            at += 2
        elif cut == inf:
            at += 1
        elif (sd := sqrt(mean)) > strains[at]:
            at += 3
        elif (k := (mean + sd * normals[at]) // 1.0) < 0.0:
            at = scout.end_of(poisson.poisson, at, mean)
        elif poisson.is_squeezed(k, uniforms[at], mean):
            at += 3
        else:
            at = scout.end_of(poisson.quotient_test, at + 3, k, uniforms[at], mean)
        yield at


def binomial_ends(block: Floats, sizes: Floats, probs: Floats) -> Iterator[int]:
    """Inversion takes one number. An attempt under the hat takes two, and in the triangle it cannot fail."""
    scout, uniforms, at = Scout(block), block.data, 0
    rarer = np.minimum(probs, 1 - probs)
    has_hat = sizes * rarer >= binomial.INVERTED_BELOW
    hats = _hats(Lanes(block, np.arange(0)), sizes[has_hat], rarer[has_hat])
    for is_attempted in has_hat.tolist():
        if not is_attempted:
            yield (at := at + 1)
            continue
        n, p, middle, p1, p2, p4, c, left_rate, right_rate, log_odds, peak = next(hats)
        while (u := uniforms[at] * p4) > p1:
            v = uniforms[at + 1]
            if u <= p2:
                x, height = body_point(u, v, middle, p1, c)
            else:
                x, height = tail_point(scout, u, v, middle, p1, p2, c, left_rate, right_rate)
            if height <= 1.0 and (k := x // 1.0) >= 0.0 and k <= n:
                room = k * log_odds - lgamma(k + 1.0) - lgamma(n - k + 1.0) - peak - log(height)
                if abs(k - middle) > _NEAR and abs(room) * k < _STRAY:
                    at = scout.end_of(binomial.binomial, at, n, p) - 2
                    break
                if room >= 0.0:
                    break
            at += 2
        yield (at := at + 2)


def _hats(lanes: Lanes, n: Floats, p: Floats) -> Iterator[tuple[float, ...]]:
    """For each draw: its hat, its log odds, and the log mass at its mode, less what all its masses share."""
    _, _, middle, *_ = hat = binomial.hat_of(lanes, n, p)
    mode, log_odds = middle - 0.5, np.log(p / (1 - p))
    peak = mode * log_odds - lanes.lgamma(mode + 1) - lanes.lgamma(n - mode + 1)
    return zip(*(column.data for column in (*hat, log_odds, peak)), strict=True)
