"""Algorithms BB and BC of Cheng (1978), Communications of the ACM 21, 317-322.

Both propose log-logistic odds and share one test. The paper's pretests matter only where odds overflow.
"""

import math
import sys
from typing import Any

from rlike.probability.samplers.sources import Source

_LOG_4 = 1.3862944  # to the paper's digits
_LARGEST_EXPONENT = math.log(sys.float_info.max)


def beta(source: Source, shape1: Any, shape2: Any) -> Any:
    """A draw for finite shapes that are both positive or both 0."""
    return source.either(shape1 + shape2 == 0, _either_end, _by_rejection, shape1, shape2)


def _either_end(source: Source, *_: Any) -> Any:
    return source.floor(2 * source.uniform())


def _by_rejection(source: Source, shape1: Any, shape2: Any) -> Any:
    smaller, total = source.minimum(shape1, shape2), shape1 + shape2
    spread = source.unless(smaller <= 1, 1 / smaller, _spread, shape1, shape2)
    # BB draws the odds of the smaller shape, BC those of the larger.
    swapped = source.where(smaller <= 1, shape1 <= shape2, shape1 > shape2)
    a, b = source.where(swapped, shape2, shape1), source.where(swapped, shape1, shape2)
    w = _weight(source, a, b, total, spread)
    return source.where(swapped, b, w) / (b + w)


def _spread(source: Source, a: Any, b: Any) -> Any:
    return source.sqrt((a + b - 2) / (2 * a * b - a - b))


def _weight(source: Source, a: Any, b: Any, total: Any, spread: Any) -> Any:
    u1, u2 = source.uniform(), source.uniform()
    v = spread * source.log(u1 / (1 - u1))
    exponent = source.where(v > _LARGEST_EXPONENT, v, source.log(a) + v)
    w = source.exp(source.minimum(exponent, _LARGEST_EXPONENT))
    bound = total * (source.log(total) - source.log(b + w)) + (a + 1 / spread) * v - _LOG_4
    z = u1 * u1 * u2
    pretested = (exponent < _LARGEST_EXPONENT) | (z < 0.25 + (0.5 + 0.25 / (1 + abs(a - b))) * b)
    accepted = pretested & (bound >= source.log(z)) | (exponent >= _LARGEST_EXPONENT) & (z <= 0.25)
    return source.unless(accepted, w, _weight, a, b, total, spread)
