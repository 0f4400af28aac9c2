"""Indices from 0, drawn with equal probability as R's `sample` draws them.

A candidate is made of the top 16 bits of as many uniform numbers as it needs, and is rejected if it is
too large. Before R 3.6 an index was a uniform number, scaled and rounded down.
"""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from math import floor

import numpy as np
import pandas as pd

from rlike.core.types import Array, Floats, Ints
from rlike.probability.samplers.sources import OneByOne
from rlike.probability.stream import BLOCK, stream

_LARGE_POPULATION = 10**7
_FEW = 400  # fewer distinct indices are quicker without arrays


def with_replacement(population: int, size: int) -> Ints:
    """`size` independent indices below `population`."""
    if stream.rounding:
        return _rounded(population, size)
    bits, indices, done = (population - 1).bit_length(), np.empty(size, np.int64), 0
    while done < size:
        drawn = _accepted(bits, size - done, lambda candidates: candidates < population)
        indices[done : done + len(drawn)] = drawn
        done += len(drawn)
    return indices


def without_replacement(population: int, size: int) -> Ints:
    """`size` distinct indices below `population`.

    Each draw takes a slot from a row that holds the population, and the row's last item fills the gap.
    """
    if population > _LARGE_POPULATION and size <= population / 2:
        return _first_distinct(population, size)
    slots = _slots(population, size)
    if size >= _FEW or population > 8 * _FEW:
        return _contents(slots, population)
    row = list(range(population))
    chosen = []
    for slot in slots.tolist():
        chosen.append(row[slot])
        row[slot] = row[-1]
        row.pop()
    return np.array(chosen, np.int64)


def _next_index(uniform: Callable[[], float], limit: int) -> int:
    """One index below `limit`, from a source of uniform numbers."""
    bits = (limit - 1).bit_length()
    while True:
        value, held = floor(uniform() * 65536.0), 16
        while held <= bits:
            value, held = value << 16 | floor(uniform() * 65536.0), held + 16
        if (value := value & ((1 << bits) - 1)) < limit:
            return value


def _candidates(uniforms: Floats, bits: int) -> Ints:
    """A candidate of `bits` bits from each row of uniform numbers."""
    pieces = (uniforms * 65536).astype(np.int64)
    values = pieces[:, 0]
    for piece in pieces.T[1:]:
        values = values << 16 | piece
    return values & ((1 << bits) - 1)


def _rounded(limits: int | Array, size: int) -> Ints:
    if isinstance(limits, int) and limits >= 2**31:
        pairs = stream.uniforms(2 * size)
        return (limits * ((np.floor(pairs[::2] * 2**25) + pairs[1::2]) / 2**25)).astype(np.int64)
    return (limits * stream.uniforms(size)).astype(np.int64)


def _accepted(bits: int, most: int, test: Callable[[Ints], Array]) -> Ints:
    """The next candidates that pass a test: up to `most` of them."""
    width, count = bits // 16 + 1, min(BLOCK // 2, 2 * most + 16)
    candidates = _candidates(stream.peek(count * width).reshape(count, width), bits)
    places = test(candidates).nonzero()[0][:most]
    stream.skip(width * (int(places[-1]) + 1 if len(places) == most else count))
    return candidates[places]


def _first_distinct(population: int, size: int) -> Ints:
    chosen = np.empty(0, np.int64)
    while len(chosen) < size:
        chosen = pd.unique(np.concatenate([chosen, with_replacement(population, size - len(chosen))]))
    return chosen


def _slots(population: int, size: int) -> Ints:
    """An index below `population`, then one below `population - 1`, and so on."""
    left, end = population, population - size
    if stream.rounding:
        return _rounded(np.arange(left, end, -1), size)
    parts = []
    while left - end > _FEW // 8:
        bits = (left - 1).bit_length()
        most = left - max(end, 2 ** (bits - 1))
        parts.append(_accepted(bits, most, partial(_under_falling_limit, limit=left)))
        left -= len(parts[-1])
    with closing(OneByOne(2 * (left - end) + 4)) as source:
        rest = [_next_index(source.uniform, limit) for limit in range(left, end, -1)]
    return np.concatenate([*parts, np.array(rest, np.int64)])


def _under_falling_limit(candidates: Ints, limit: int) -> Array:
    """Which candidates pass, if each that does lowers the limit by 1. A guess is refined until it holds."""
    room = limit - candidates
    passed = room > 0
    while True:
        refined = room > passed.cumsum() - passed
        if refined.tobytes() == passed.tobytes():
            return passed
        passed = refined


def _contents(slots: Ints, population: int) -> Ints:
    """What each draw finds in its slot, without making the moves one by one."""
    size = len(slots)
    shift = size.bit_length()
    keys = np.sort(slots << shift | np.arange(size))
    slot, draw = keys >> shift, keys & ((1 << shift) - 1)
    again = slot[1:] == slot[:-1]
    # Draw i moves the item in slot population - 1 - i, which the last draw of that slot may have put there.
    refills = np.flatnonzero(np.append(~again, True) & (slot >= population - size))
    origin = np.arange(size)
    origin[population - 1 - slot[refills]] = draw[refills]
    while not np.array_equal(earlier := origin[origin], origin):
        origin = earlier
    repeats, contents = np.flatnonzero(again), slots.copy()
    contents[draw[repeats + 1]] = population - 1 - origin[draw[repeats]]
    return contents
