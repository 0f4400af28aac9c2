"""What all distributions share: the ends of their range, logarithms of tails, the search for quantiles."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import scipy

from rlike.core.conditions import warn
from rlike.probability.laws.pieces import every, part, patched, where

_NEAR_UNDERFLOW = 1e-250
_TOO_FAR_TO_INVERT = -200  # the logarithm of a probability below which scipy's inverses can fail
_MOST_WARNINGS = 50
_MAGNITUDE = np.int64(2**63 - 1)


@dataclass
class Law:
    """A distribution. Its fields are its parameters: NumPy scalars, or arrays of one length.

    A subclass gives the formulas for valid parameters inside the support. `d`, `p` and `q` do the rest.
    """

    takes_infinity: ClassVar[bool] = False  # as a parameter of its draws

    def is_valid(self) -> Any:
        raise NotImplementedError

    def support(self) -> tuple[Any, Any]:
        """The least and the greatest value. They are equal where all the mass is at one point."""
        return -math.inf, math.inf

    def log_density(self, x: Any) -> Any:
        raise NotImplementedError

    def density(self, x: Any) -> Any:
        return np.exp(self.log_density(x))

    def tail(self, x: Any, lower: bool) -> Any:
        raise NotImplementedError

    def far_tail(self, x: Any, lower: bool) -> Any:
        """The logarithm of a tail that is close to underflow."""
        return np.log(self.tail(x, lower))

    def quantile(self, p: Any, lower: bool) -> Any:
        return self.search(np.log(p), lower)

    def can_draw(self) -> Any:
        """Whether the parameters are valid for draws. For most laws they must be finite too."""
        return self.is_valid() & (self.takes_infinity | (abs(sum(vars(self).values())) < math.inf))

    def is_random(self) -> Any:
        """Whether a draw takes numbers from the stream."""
        low, high = self.support()
        return low < high

    def draw(self, count: int) -> Any:
        raise NotImplementedError

    def part(self, chosen: Any) -> Self:
        return type(self)(*[part(parameter, chosen) for parameter in vars(self).values()])

    def d(self, x: Any, log: bool) -> Any:
        low, high = self.support()
        valid = self.is_valid()
        formula = type(self).log_density if log else type(self).density
        inside = valid & (low <= x) & (x <= high) & (low < high) & (abs(x) < math.inf)
        if every(inside):
            return formula(self, x)
        edge = where((low == x) & (x == high), self._peak(), 0.0)
        return patched(where(valid, np.log(edge) if log else edge, math.nan), inside, formula, self, x)

    def p(self, x: Any, lower: bool, log: bool) -> Any:
        low, high = self.support()
        valid, formula = self.is_valid(), Law.log_tail if log else type(self).tail
        inside = valid & (low <= x) & (x < high) & (x > -math.inf)
        if every(inside):
            return formula(self, x, lower)
        edge = where((x >= high) == lower, 1.0, 0.0)
        return patched(where(valid, np.log(edge) if log else edge, math.nan), inside, formula, self, x, lower)

    def q(self, p: Any, lower: bool, log: bool) -> Any:
        low, high = self.support()
        never, surely = (-math.inf, 0) if log else (0, 1)
        valid = self.is_valid() & (never <= p) & (p <= surely)
        formula = type(self)._of_logarithm if log else type(self)._of_probability
        inside = valid & (never < p) & (p < surely) & (low < high)
        if every(inside):
            return formula(self, p, lower)
        edge = where((p == surely) == lower, high, low)
        return patched(where(valid, edge, math.nan), inside, formula, self, p, lower)

    def log_tail(self, x: Any, lower: bool) -> Any:
        p = self.tail(x, lower)
        logarithm = patched(np.log(p), p > 0.99, lambda law, x: np.log1p(-law.tail(x, not lower)), self, x)
        return patched(logarithm, p < _NEAR_UNDERFLOW, type(self).far_tail, self, x, lower)

    def search(self, log_p: Any, lower: bool) -> Any:
        """The quantile, by bisection over all the floats in the support."""
        below, above = (_in_order(np.float64(end).view(np.int64)) for end in self.support())
        for _ in range(64):
            middle = (below >> 1) + (above >> 1) + ((below | above) & 1)
            log_tail = self.p(_in_order(middle).view(np.float64), lower, log=True)
            reached = log_tail >= log_p if lower else log_tail <= log_p
            below, above = where(reached, below, middle), where(reached, middle, above)
        return _in_order(above).view(np.float64)

    def _peak(self) -> float:
        return math.inf

    def _of_probability(self, p: Any, lower: bool) -> Any:
        is_far = p < math.exp(_TOO_FAR_TO_INVERT)
        near = self.quantile(where(is_far, 0.5, p), lower)
        return patched(near, is_far, lambda law, p: law.search(np.log(p), lower), self, p)

    def _of_logarithm(self, log_p: Any, lower: bool) -> Any:
        near = self.quantile(np.exp(np.maximum(log_p, _TOO_FAR_TO_INVERT)), lower)
        near = patched(near, log_p > -0.1, type(self)._of_probability, self, -np.expm1(log_p), not lower)
        return patched(near, log_p < _TOO_FAR_TO_INVERT, type(self).search, self, log_p, lower)


def _in_order(bits: Any) -> Any:
    """Turn the bits of floats into integers that sort as the floats do, or back."""
    return bits ^ ((bits >> 63) & _MAGNITUDE)


class CountLaw(Law):
    """A distribution on whole numbers."""

    fuzz: ClassVar[float] = 8 * 2.0**-52  # a tail that misses p by this share is taken to reach it

    def moments(self) -> tuple[Any, Any]:
        """The mean and the variance."""
        raise NotImplementedError

    def d(self, x: Any, log: bool) -> Any:
        fractional = is_fractional(x) & self.is_valid()
        warn_of_fractions("x", x, fractional)
        return super().d(where(fractional, -1.0, np.rint(x)), log)

    def p(self, x: Any, lower: bool, log: bool) -> Any:
        return super().p(where(x < 0, x, np.floor(x + 1e-7)), lower, log)

    def _peak(self) -> float:
        return 1.0

    def _of_probability(self, p: Any, lower: bool) -> Any:
        return self._first_count(p, scipy.special.ndtri(p), lower, log=False)

    def _of_logarithm(self, log_p: Any, lower: bool) -> Any:
        return self._first_count(log_p, scipy.special.ndtri_exp(log_p), lower, log=True)

    def _first_count(self, p: Any, z: Any, lower: bool, log: bool) -> Any:
        """Step away from the normal approximation in growing strides, then bisect."""
        low, above = self.support()
        mean, variance = self.moments()
        sign = 1 if lower else -1
        target = sign * p - np.minimum(self.fuzz * abs(p), abs(1 - p) / 2)
        below, stride = low - 1, 1.0
        guess = np.rint(mean + sign * z * np.sqrt(np.minimum(variance, 1e300)))
        trial = np.minimum(np.maximum(guess, low), above)
        while True:
            reached = sign * self.p(trial, lower, log) >= target
            below, above = where(reached, below, trial), where(reached, trial, above)
            middle = np.floor(below / 2 + above / 2)
            if every(~((below < middle) & (middle < above) | (above == math.inf) & (below < above))):
                return above
            trial = where(reached, np.maximum(above - stride, middle), np.minimum(below + stride, middle))
            stride *= 2


def warn_of_fractions(name: str, values: Any, fractional: Any) -> None:
    if not every(~fractional):
        for value in np.extract(*np.broadcast_arrays(fractional, values))[:_MOST_WARNINGS]:
            warn(f"non-integer {name} = {value:f}")


def is_fractional(x: Any) -> Any:
    """Whether a count is further from a whole number than rounding errors explain."""
    return abs(x - np.rint(x)) > 1e-9 * np.maximum(1, abs(x))
