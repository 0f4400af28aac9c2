"""R's stream of uniform numbers: the Mersenne Twister, seeded as R seeds it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
import scipy

from rlike.core import session
from rlike.core.types import Array, Floats
from rlike.numerics.blocks import row_blocks

BLOCK = 2**15  # so many numbers, and the arrays made from them, fit the processor's cache
NORMAL_STEPS = 2.0**27

_WORDS = 624
_WARM_UP = 51
_READ_AHEAD = 2048
_UNIT = 2.0**-32
_SMALLEST = 0.5 / (2**32 - 1)  # stands in for a word of zero, so that no number is 0


class Stream:
    """Uniform numbers that a sampler may look at before it knows how many it needs."""

    def __init__(self) -> None:
        self.rounding = False  # whether indices are drawn as before R 3.6
        self.restart(None)

    def restart(self, seed: int | None) -> None:
        """Start again from R's state for `seed`; with None, from the system's entropy."""
        self.seed = seed
        self._ahead, self._used = np.empty(0), 0
        if seed is not None and "_generator" in vars(self):
            _seed(self._generator, seed)  # which is quicker than making another
        else:
            vars(self).pop("_generator", None)

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """Lend a fresh stream to the block, and then go on where this one was."""
        before = dict(vars(self))
        self.restart(None)
        try:
            yield
        finally:
            self.restart(None)
            vars(self).update(before)

    @cached_property
    def _generator(self) -> np.random.MT19937:
        bits = np.random.MT19937()
        if self.seed is not None:
            _seed(bits, self.seed)
        return bits

    def peek(self, count: int) -> Floats:
        """The next numbers, which stay in the stream. They must not be changed."""
        short = self._used + count - len(self._ahead)
        if short > 0:
            fresh = self._generator.random_raw(short + _READ_AHEAD).view(np.int64)
            kept = self._ahead[self._used :]
            ahead = np.empty(len(kept) + len(fresh))
            ahead[: len(kept)], ahead[len(kept) :] = kept, fresh
            ahead[len(kept) :] *= _UNIT
            if fresh.min() == 0:
                ahead[ahead == 0] = _SMALLEST
            self._ahead, self._used = ahead, 0
        return self._ahead[self._used : self._used + count]

    def skip(self, count: int) -> None:
        """Use up numbers that `peek` has shown."""
        self._used += count
        if self._used > 4 * BLOCK and len(self._ahead) - self._used <= _READ_AHEAD:
            self._ahead, self._used = self._ahead[self._used :].copy(), 0  # frees a large block

    def uniforms(self, count: int) -> Floats:
        """The next numbers, each strictly between 0 and 1."""
        numbers = self.peek(count)
        self.skip(count)
        return numbers

    def normals(self, count: int) -> Floats:
        """Standard normal draws."""
        if count > BLOCK // 2:
            draws = np.empty(count)
            for block in row_blocks(count, BLOCK // 2):
                draws[block] = self.normals(block.stop - block.start)
            return draws
        pairs = self.uniforms(2 * count)
        return normal_from(pairs[::2], pairs[1::2])


def normal_from(coarse: Floats, fine: Floats) -> Floats:
    """Invert the normal distribution at a number made of two, since one has too few bits for the tails."""
    chances = np.floor(coarse * NORMAL_STEPS)
    chances += fine
    chances *= 1 / NORMAL_STEPS
    return scipy.special.ndtri(chances, out=chances)


def _seed(bits: np.random.MT19937, seed: int) -> None:
    state: Any = {"bit_generator": "MT19937", "state": {"key": _key(seed).tolist(), "pos": _WORDS}}
    bits.state = state


def _key(seed: int) -> Array:
    """Terms of the sequence x -> 69069 x + 1 modulo 2^32, in closed form."""
    powers = np.full(_WARM_UP + _WORDS, 69069, np.uint32).cumprod(dtype=np.uint32)
    sums = powers.cumsum(dtype=np.uint32) - powers + np.uint32(1)
    return (powers * np.uint32(seed % 2**32) + sums)[_WARM_UP:]


stream = Stream()


@session.on_reset
def _forget_seed() -> None:
    stream.rounding = False
    stream.restart(None)


def _part_from_parent() -> None:
    """Forked workers without a seed must not all make the same draws."""
    if stream.seed is None:
        stream.restart(None)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_part_from_parent)
