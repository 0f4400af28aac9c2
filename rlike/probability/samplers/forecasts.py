"""Foresees where draws end in the stream, when each has its own parameters.

Only this search has to go in order, so it does as little as it can: one comparison settles most draws,
and the sampler is asked about the doubtful ones. Arrays then make the draws and check the forecast,
so a wrong one costs time but changes no number.
"""

from collections.abc import Iterator
from math import floor

import numpy as np

from rlike.core.types import Floats
from rlike.probability.samplers import binomial, gamma, poisson
from rlike.probability.samplers.sources import Lanes, Scout
from rlike.probability.stream import normal_from


def gamma_ends(block: Floats, shapes: Floats) -> Iterator[int]:
    """A positive normal number is taken at once, and most others after one more uniform number."""
    scout, t = Scout(block), normal_from(block[:-2], block[1:-1])
    strain, at = (t * t * t / block[2:]).data, 0
    bounds = gamma.squeeze_bound(np.sqrt(np.maximum(shapes, 1) - 0.5))
    for shape, bound in zip(shapes.data, bounds.data, strict=True):
        if shape < 1 or (here := strain[at]) < bound:
            at = scout.end_of(gamma.gamma, at, shape)
        else:
            at += 2 if here >= 0 else 3
        yield at


def poisson_ends(block: Floats, means: Floats) -> Iterator[int]:
    """A count that is not low is taken at once, and most others after one more uniform number."""
    scout, uniforms, normals, at = Scout(block), block.data, normal_from(block[:-1], block[1:]).data, 0
    sds, is_inverted = np.sqrt(means), means < poisson.INVERTED_BELOW
    cuts = np.where(is_inverted, np.inf, (np.floor(means - poisson.LOW_BY) - means) / sds)
    for mean, sd, cut in zip(means.data, sds.data, cuts.data, strict=True):
        if normals[at] >= cut:
            at += 2
        elif mean < poisson.INVERTED_BELOW:
            at += 1
        elif (k := floor(mean + sd * normals[at])) < 0:
            at = scout.end_of(poisson.poisson, at, mean)
        elif poisson.is_squeezed(k, uniforms[at + 2], mean):
            at += 3
        else:
            at = scout.end_of(poisson.quotient_test, at + 3, k, uniforms[at + 2], mean)
        yield at


def binomial_ends(block: Floats, sizes: Floats, probs: Floats) -> Iterator[int]:
    """Inversion takes one number. An attempt under the hat takes two, and in the triangle it cannot fail."""
    scout, uniforms, at = Scout(block), block.data, 0
    p = np.minimum(probs, 1 - probs)
    has_hat = sizes * p >= binomial.INVERTED_BELOW
    hat = binomial.hat_of(Lanes(block, np.arange(0)), sizes[has_hat], p[has_hat])
    hats = zip(*(column.data for column in hat), strict=True)
    for is_attempted in has_hat.tolist():
        if is_attempted:
            _, _, _, p1, p2, p4, _, _, _ = own = next(hats)
            while (u := uniforms[at] * p4) > p1:
                step = binomial.in_body if u <= p2 else binomial.in_tail
                if step(scout, u, uniforms[at + 1], *own) >= 0:
                    break
                at += 2
            at += 1
        at += 1
        yield at
