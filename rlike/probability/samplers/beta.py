"""Algorithms BB and BC of Cheng (1978), Communications of the ACM 21, 317-322.

Both propose log-logistic odds and share one test. The paper's pretests matter only where odds overflow.
"""

import math
import sys
from typing import Any

import numpy as np

from rlike.core.types import Floats
from rlike.probability.laws.pieces import smaller, some, where
from rlike.probability.samplers.running import retried, run, run_attempts
from rlike.probability.samplers.sources import Source

_LOG_4 = 1.3862944  # to the paper's digits
_LARGEST_EXPONENT = math.log(sys.float_info.max)


def beta_draws(count: int, shape1: Any, shape2: Any) -> Floats:
    """For finite shapes that are both positive or both 0."""
    least, total = smaller(shape1, shape2), shape1 + shape2
    spread = where(least <= 1, 1 / least, np.sqrt((total - 2) / (2 * shape1 * shape2 - shape1 - shape2)))
    # BB draws the odds of the smaller shape, BC those of the larger.
    swapped = where(least <= 1, shape1 <= shape2, shape1 > shape2)
    a, b = where(swapped, shape2, shape1), where(swapped, shape1, shape2)
    constants = a, b, spread, np.log(a), np.log(total)
    if some(total == 0):
        w = run(_weight_or_end, count, np.full(count, total), *constants, uses=3)
    else:
        w = run_attempts(_weight, count, *constants)
    return where(total == 0, w, where(swapped, b, w) / (b + w))


def _weight_or_end(source: Source, total: float, *constants: float) -> float:
    return retried(_weight, source, *constants) if total else source.floor(2 * source.uniform())


def _weight(source: Source, a: Any, b: Any, spread: Any, log_a: Any, log_total: Any) -> Any:
    u1, u2 = source.uniform(), source.uniform()
    v = spread * source.log(u1 / (1.0 - u1))
    exponent = source.where(v > _LARGEST_EXPONENT, v, log_a + v)
    w, z = source.exp(source.minimum(exponent, _LARGEST_EXPONENT)), u1 * u1 * u2
    bound = (a + b) * (log_total - source.log(b + w)) + (a + 1.0 / spread) * v - _LOG_4
    tested = source.where(bound >= source.log(z), w, math.nan)
    return source.unless(exponent < _LARGEST_EXPONENT, tested, _pretested, tested, w, z, a, b)


def _pretested(source: Source, tested: Any, w: Any, z: Any, a: Any, b: Any) -> Any:
    is_open = z < 0.25 + (0.5 + 0.25 / (1 + abs(a - b))) * b
    return source.where(z <= 0.25, w, source.where(is_open, tested, math.nan))
