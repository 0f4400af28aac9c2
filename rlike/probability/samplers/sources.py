"""Two ways to run a sampler that is written once: for one draw, or for many at a time.

A sampler that rejects uses a varying count of uniform numbers, so where a draw begins in the stream is
known only when the one before it has ended. `OneByOne` simply goes in order. `Lanes` begins a draw at
every place in a block of the stream and notes where each ends; the true draws are then a chain through
these. A sampler takes its numbers, its functions and its branches from the source that it is given.
"""

import math
from collections.abc import Callable, Iterator
from itertools import chain
from operator import length_hint
from statistics import NormalDist
from typing import Any, TypeAlias

import numpy as np
import scipy

from rlike.core.types import Floats, Ints
from rlike.probability.laws.pieces import where
from rlike.probability.stream import NORMAL_STEPS, normal_from, stream

Function: TypeAlias = Callable[..., Any]
Step: TypeAlias = Function  # takes a source, then numbers or arrays with one entry for each lane

_normal_quantile = NormalDist().inv_cdf
_MOST_COUNTED = 110  # with a mean under 30, no uniform number reaches a higher count


class Source:
    """What a sampler may use. Each function takes and gives floats, or arrays with an entry for each lane."""

    uniform: Function
    normal: Function
    unless: Function
    either: Function
    count: Function
    where: Function
    minimum: Function
    copysign: Function
    floor: Function
    frexp: Function
    sqrt: Function
    exp: Function
    expm1: Function
    log: Function
    lgamma: Function


class _Scalars(Source):
    """Python floats, for one draw at a time."""

    log, exp, expm1, sqrt, floor, frexp = math.log, math.exp, math.expm1, math.sqrt, math.floor, math.frexp
    lgamma, copysign, minimum = math.lgamma, math.copysign, min

    def normal(self) -> float:
        return _normal_quantile((self.uniform() * NORMAL_STEPS // 1 + self.uniform()) / NORMAL_STEPS)

    @staticmethod
    def where(condition: bool, yes: float, no: float) -> float:
        return yes if condition else no

    def unless(self, done: bool, value: Any, step: Step, *arguments: Any) -> Any:
        """`value` if `done`; otherwise what `step` makes of the arguments."""
        return value if done else step(self, *arguments)

    def either(self, condition: bool, yes: Step, no: Step, *arguments: Any) -> Any:
        """What one step or the other makes of the arguments."""
        return (yes if condition else no)(self, *arguments)

    def count(self, mass: float, a: float, b: float) -> float:
        """Invert the distribution with `mass` at 0, where each mass is `a + b / k` times the one before.

        The count is infinite if rounding leaves the masses short of the uniform number.
        """
        u = self.uniform()
        for k in range(1, _MOST_COUNTED + 1):
            if u < mass:
                return k - 1
            u -= mass
            mass *= a + b / k
        return math.inf


class OneByOne(_Scalars):
    """Reads the stream in order. `close` takes what was read out of it."""

    def __init__(self, expected: int) -> None:
        self._size = min(expected, 4096)
        self._shown = 0
        self._block: Iterator[float] = iter(())
        self.uniform = chain.from_iterable(self._blocks()).__next__

    def _blocks(self) -> Iterator[Iterator[float]]:
        while True:
            stream.skip(self._shown)
            self._block, self._shown = iter(stream.peek(self._size).tolist()), self._size
            yield self._block

    def close(self) -> None:
        stream.skip(self._shown - length_hint(self._block))
        del self.uniform  # it refers back to this source


class Scout(_Scalars):
    """Tries single draws anywhere in a block. Past the block's end it raises IndexError."""

    def __init__(self, block: Floats) -> None:
        self._block, self._at = block.data, 0

    def uniform(self) -> float:
        self._at = (at := self._at) + 1
        return self._block[at]

    def end_of(self, step: Step, start: int, *arguments: float) -> int:
        """How far a step reads if it begins at `start`."""
        self._at = start
        step(self, *arguments)
        return self._at


class Lanes(Source):
    """Arrays with one entry for each of many draws. `at` is how far each has read in `block`."""

    log, exp, expm1, sqrt, floor, frexp = np.log, np.exp, np.expm1, np.sqrt, np.floor, np.frexp
    copysign, minimum, where = np.copysign, np.minimum, staticmethod(where)

    def __init__(self, block: Floats, at: Ints) -> None:
        self.block, self.at = block, at

    @staticmethod
    def lgamma(x: Floats) -> Floats:
        return scipy.special.gammaln(x)

    def uniform(self) -> Floats:
        # A lane that runs off the block must still end. Its draw is not used.
        numbers = self.block.take(self.at, mode="wrap")
        self.at += 1
        return numbers

    def normal(self) -> Floats:
        return normal_from(self.uniform(), self.uniform())

    def unless(self, done: Any, value: Any, step: Step, *arguments: Any) -> Any:
        if not isinstance(done, np.ndarray):
            return value if done else step(self, *arguments)
        values = np.full(len(done), value)
        if len(rest := (~done).nonzero()[0]):
            part = Lanes(self.block, self.at[rest])
            values[rest] = step(part, *[x[rest] if isinstance(x, np.ndarray) else x for x in arguments])
            self.at[rest] = part.at
        return values

    def either(self, condition: Any, yes: Step, no: Step, *arguments: Any) -> Any:
        if not isinstance(condition, np.ndarray):
            return (yes if condition else no)(self, *arguments)
        return self.unless(condition, self.unless(~condition, 0.0, yes, *arguments), no, *arguments)

    def count(self, mass: Any, a: Any, b: Any) -> Floats:
        u, counts = self.uniform(), np.zeros(len(self.at), np.uint8)
        for k in range(1, _MOST_COUNTED + 1):
            u -= mass
            if not (beyond := u >= 0).any():
                return counts.astype(np.float64)
            counts += beyond
            mass = mass * (a + b / k)
        return np.where(beyond, math.inf, counts)
