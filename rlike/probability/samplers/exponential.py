"""Algorithm SA of Ahrens and Dieter (1972), Communications of the ACM 15, 873-882."""

import math
from typing import Any

from rlike.probability.samplers.sources import Source

_LN2 = math.log(2)
# The chance that at most k uniform numbers are compared: the sum of ln(2)^i / i! for i from 1 to k.
_AT_MOST = [1 - sum(_LN2**i / math.factorial(i) for i in range(k + 1, 24)) for k in range(17)]
_BELOW_ONE = 1 - 2.0**-53


def exponential(source: Source) -> Any:
    """A draw with rate 1: ln(2) for each leading zero bit of a uniform number, and a remainder."""
    # A power of two counts as the top of the range below it.
    fraction, exponent = source.frexp(source.uniform() * _BELOW_ONE)
    u = 2.0 * fraction / _BELOW_ONE - 1.0
    return source.unless(u <= _LN2, u, _remainder, u) - exponent * _LN2


def _remainder(source: Source, u: Any) -> Any:
    return _LN2 * _least(source, u, source.uniform(), 2)


def _least(source: Source, u: Any, so_far: Any, compared: int) -> Any:
    least = source.minimum(so_far, source.uniform())
    return source.unless(u <= _AT_MOST[compared], least, _least, u, least, compared + 1)
