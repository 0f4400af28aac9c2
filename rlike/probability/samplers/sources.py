"""Two ways to run a sampler that is written once: for one draw, or for many at a time.

A sampler that rejects uses a varying count of uniform numbers, so where a draw begins in the stream is
known only when the one before it has ended. `OneByOne` simply goes in order. `Lanes` begins a draw at
every place in a block of the stream and notes where each ends; the true draws are then a chain through
these. A sampler takes its numbers, its functions and its branches from the source that it is given.
"""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, repeat
from operator import length_hint
from statistics import NormalDist
from typing import Any

import numpy as np
import scipy

from rlike.core.types import Floats, Ints
from rlike.probability.laws.pieces import part, where
from rlike.probability.samplers.inversion import count_for, counts_for
from rlike.probability.stream import NORMAL_STEPS, normal_from, stream

type Function = Callable[..., Any]
type Step = Function  # takes a source, then numbers or arrays with one entry for each lane

_normal_quantile = NormalDist().inv_cdf
_FEW_LANES = 20  # so few are quicker without arrays


class Source:
    """What a sampler may use. Each function takes and gives floats, or arrays with an entry for each lane."""

    uniform: Function
    normal: Function
    unless: Function
    either: Function
    inverted: Function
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


class Block:
    """A stretch of the stream."""

    def __init__(self, size: int) -> None:
        self.uniforms = stream.peek(size)

    def views(self) -> tuple[Any, Any]:
        """The uniform numbers and the normal draws, for reading one at a time."""
        return self.uniforms.data, self.normals.data

    @cached_property
    def normals(self) -> Floats:
        """The normal draw that begins at each place."""
        return normal_from(self.uniforms[:-1], self.uniforms[1:])


class Scalars(Source):
    """Python floats, for one draw at a time."""

    log, exp, expm1, sqrt, floor, frexp = math.log, math.exp, math.expm1, math.sqrt, math.floor, math.frexp
    lgamma, copysign, inverted = math.lgamma, math.copysign, staticmethod(count_for)

    def normal(self) -> float:
        return _normal_quantile((math.floor(self.uniform() * NORMAL_STEPS) + self.uniform()) / NORMAL_STEPS)

    def minimum(self, a: float, b: float) -> float:
        return b if b < a else a

    def where(self, condition: bool, yes: float, no: float) -> float:
        return yes if condition else no

    def unless(self, done: bool, value: Any, step: Step, *arguments: Any) -> Any:
        """`value` if `done`; otherwise what `step` makes of the arguments."""
        return value if done else step(self, *arguments)

    def either(self, condition: bool, yes: Step, no: Step, *arguments: Any) -> Any:
        """What one step or the other makes of the arguments."""
        return (yes if condition else no)(self, *arguments)


class OneByOne(Scalars):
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


class Scout(Scalars):
    """Takes single steps from any place in a block, and reads on in the stream if one needs more."""

    def __init__(self, block: Block) -> None:
        self._uniforms, self._at = block.uniforms.data, 0

    def uniform(self) -> float:
        self._at = (at := self._at) + 1
        try:
            return self._uniforms[at]
        except IndexError:
            return float(stream.peek(at + 1)[at])

    def step_from(self, start: int, step: Step, *arguments: float) -> tuple[float, int]:
        """The value of a step that begins at `start`, and where it ends."""
        self._at = start
        return step(self, *arguments), self._at


class Lanes(Source):
    """Arrays with one entry for each of many draws. `at` is how far each has read in `block`.

    A lane that runs off the block must still end, so it reads round it. Its draw is not used.
    """

    log, exp, expm1, sqrt, floor, frexp = np.log, np.exp, np.expm1, np.sqrt, np.floor, np.frexp
    copysign, minimum = np.copysign, np.minimum
    where, inverted = staticmethod(where), staticmethod(counts_for)

    def __init__(self, block: Block, at: Ints) -> None:
        self.block, self.at = block, at

    @staticmethod
    def lgamma(x: Floats) -> Floats:
        return scipy.special.gammaln(x)

    def uniform(self) -> Floats:
        return self._read(self.block.uniforms, 1)

    def normal(self) -> Floats:
        return self._read(self.block.normals, 2)

    def _read(self, numbers: Floats, width: int) -> Floats:
        values = numbers.take(self.at, mode="wrap")
        self.at += width
        return values

    def unless(self, done: Any, value: Any, step: Step, *arguments: Any) -> Any:
        if not isinstance(done, np.ndarray):
            return value if done else step(self, *arguments)
        values = np.empty(len(done))
        values[:] = value
        self._fill(values, (~done).nonzero()[0], step, arguments)
        return values

    def either(self, condition: Any, yes: Step, no: Step, *arguments: Any) -> Any:
        if not isinstance(condition, np.ndarray):
            return (yes if condition else no)(self, *arguments)
        values = np.empty(len(condition))
        self._fill(values, condition.nonzero()[0], yes, arguments)
        self._fill(values, (~condition).nonzero()[0], no, arguments)
        return values

    def _fill(self, values: Floats, chosen: Ints, step: Step, arguments: tuple[Any, ...]) -> None:
        """Take a step in the chosen lanes alone."""
        if len(chosen) > _FEW_LANES:
            lanes = Lanes(self.block, self.at.take(chosen))
            values[chosen] = step(
                lanes, *[x.take(chosen) if isinstance(x, np.ndarray) else x for x in arguments]
            )
            self.at[chosen] = lanes.at
        elif len(chosen):
            columns = [column(part(x, chosen), len(chosen)) for x in arguments]
            steps = map(Scout(self.block).step_from, self.at[chosen].tolist(), repeat(step), *columns)
            values[chosen], self.at[chosen] = zip(*steps, strict=True)


def column(value: Any, count: int) -> Any:
    """Python's own numbers, one for each draw."""
    if isinstance(value, np.ndarray):
        return value.data  # which makes each only when it is needed
    return repeat(float(value) if isinstance(value, float) else value, count)
