"""What all distributions share: the ends of their range, logarithms of tails, the search for quantiles."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import scipy

from rlike.core.conditions import warn
from rlike.numerics.blocks import each, row_blocks
from rlike.probability.laws.pieces import all_of, every, larger, part, patched, smaller, some, vary, where
from rlike.probability.samplers.inversion import passed

_NEAR_UNDERFLOW = 1e-250
_TOO_FAR_TO_INVERT = -200  # the logarithm of a probability below which scipy's inverses can fail
_MOST_WARNINGS = 50
_BLOCK = 2**15
_SHARED_FROM = 8 * _BLOCK  # so many values pay for threads with any formula
_FEW = 50  # no table pays for so few values
_TABLE_REACH = 10  # in standard deviations
_LARGEST = sys.float_info.max
_MAGNITUDE = np.int64(2**63 - 1)


@dataclass
class Law:
    """A distribution. Its fields are its parameters: NumPy scalars, or arrays of one length.

    A subclass gives the formulas for valid parameters inside the support. `d`, `p` and `q` do the rest.
    """

    takes_infinity: ClassVar[bool] = False  # as a parameter of its draws
    has_slow_tails: ClassVar[bool] = True  # so slow that threads pay as soon as there are blocks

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
        return all_of(self.is_valid(), self.takes_infinity or abs(sum(vars(self).values())) < math.inf)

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
        inside = all_of(valid, low < high, larger(low, -_LARGEST) <= x, x <= smaller(high, _LARGEST))
        if every(inside):
            return self._in_blocks(formula, x)
        edge = where((low == x) & (x == high), self._peak(), 0.0)
        edge = where(valid, np.log(edge) if log else edge, math.nan)
        return patched(edge, inside, Law._in_blocks, self, formula, x)

    def p(self, x: Any, lower: bool, log: bool) -> Any:
        low, high = self.support()
        valid, formula = self.is_valid(), Law.log_tail if log else type(self).tail
        inside = all_of(valid, larger(low, -_LARGEST) <= x, x < high)
        if every(inside):
            return self._in_blocks(formula, x, lower)
        edge = where((x >= high) == lower, 1.0, 0.0)
        edge = where(valid, np.log(edge) if log else edge, math.nan)
        return patched(edge, inside, Law._in_blocks, self, formula, x, lower)

    def q(self, p: Any, lower: bool, log: bool) -> Any:
        low, high = self.support()
        never, surely = (-math.inf, 0) if log else (0, 1)
        valid, formula = self.is_valid(), type(self)._of_logarithm if log else type(self)._of_probability
        inside = all_of(valid, low < high, never < p, p < surely)
        if every(inside):
            return self._in_blocks(formula, p, lower)
        edge = where(valid & (never <= p) & (p <= surely), where((p == surely) == lower, high, low), math.nan)
        return patched(edge, inside, Law._in_blocks, self, formula, p, lower)

    def _in_blocks(self, formula: Callable[..., Any], x: Any, *options: bool) -> Any:
        """Blocks keep a formula's intermediate values in the cache, and the cores can share them."""
        size = 1
        for value in (x, *vars(self).values()):
            if type(value) is np.ndarray:
                size = len(value)
        if size <= _BLOCK:
            return formula(self, x, *options)
        results = np.empty(size)

        def fill(block: slice) -> None:
            results[block] = formula(self.part(block), part(x, block), *options)

        is_slow = self.has_slow_tails and formula not in (type(self).density, type(self).log_density)
        n_blocks = 2 * math.ceil(size / (2 * _BLOCK))  # even, so that two cores get equal shares
        blocks = row_blocks(size, math.ceil(size / n_blocks))
        list(each(fill, blocks, is_heavy=is_slow or size >= _SHARED_FROM))
        return results

    def _varies(self) -> bool:
        return vary(*vars(self).values())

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
        if not some(is_far):
            return self.quantile(p, lower)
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
        if some((whole := np.rint(x)) != x):
            fractional = is_fractional(x) & self.is_valid()
            warn_of_fractions("x", x, fractional)
            whole = where(fractional, -1.0, whole)
        return self._by_table(super().d, whole, log)

    def p(self, x: Any, lower: bool, log: bool) -> Any:
        return self._by_table(super().p, where(x < 0, -1.0, np.floor(x + 1e-7)), lower, log)

    def _by_table(self, function: Callable[..., Any], counts: Any, *options: bool) -> Any:
        """Many counts lie in a short range, where each need be worked out only once."""
        if isinstance(counts, np.ndarray) and len(counts) > _FEW and not self._varies():
            first, last = counts.min(), counts.max()
            if last - first < len(counts) / 2:
                table = function(first + np.arange(last - first + 1), *options)
                return part(table, (counts - first).astype(np.intp))
        return function(counts, *options)

    def _peak(self) -> float:
        return 1.0

    def _of_probability(self, p: Any, lower: bool) -> Any:
        return self._first_count(p, lower, log=False)

    def _of_logarithm(self, log_p: Any, lower: bool) -> Any:
        return self._first_count(log_p, lower, log=True)

    def _first_count(self, p: Any, lower: bool, log: bool) -> Any:
        """The least count whose tail reaches p. Many are looked up among the tails around the mean."""
        sign = 1 if lower else -1
        target = sign * p - smaller(self.fuzz * abs(p), abs(1 - p) / 2)
        if isinstance(p, np.ndarray) and not self._varies():
            (low, high), (mean, variance) = self.support(), self.moments()
            reach = _TABLE_REACH * np.sqrt(variance + 1)
            first, last = max(low, np.floor(mean - reach)) - 1, min(high, np.ceil(mean + reach))
            if last - first < 4 * (len(p) + _FEW) and last < 2**53:
                counts = np.arange(first, last + 1)
                places = passed(np.nextafter(sign * self.p(counts, lower, log), math.inf), target)
                is_beyond = (places == 0) | (places == len(counts))
                return patched(first + places, is_beyond, self._searched, p, target, lower, log)
        return self._searched(p, target, lower, log)

    def _searched(self, p: Any, target: Any, lower: bool, log: bool) -> Any:
        """Step away from the normal approximation in growing strides, then bisect."""
        low, above = self.support()
        mean, variance = self.moments()
        sign, z = 1 if lower else -1, (scipy.special.ndtri_exp if log else scipy.special.ndtri)(p)
        below, stride = low - 1, 1.0
        guess = np.rint(mean + sign * z * np.sqrt(smaller(variance, 1e300)))
        trial = smaller(larger(guess, low), above)
        while True:
            reached = sign * self.p(trial, lower, log) >= target
            below, above = where(reached, below, trial), where(reached, trial, above)
            middle = np.floor(below / 2 + above / 2)
            if not some(where(above == math.inf, below < above, all_of(below < middle, middle < above))):
                return above
            trial = where(reached, larger(above - stride, middle), smaller(below + stride, middle))
            stride *= 2


def warn_of_fractions(name: str, values: Any, fractional: Any) -> None:
    if some(fractional):
        for value in np.extract(*np.broadcast_arrays(fractional, values))[:_MOST_WARNINGS]:
            warn(f"non-integer {name} = {value:f}")


def is_fractional(x: Any) -> Any:
    """Whether a count is further from a whole number than rounding errors explain."""
    gap = abs(x - np.rint(x))
    return (gap > 1e-9) & (gap > 1e-9 * abs(x))
