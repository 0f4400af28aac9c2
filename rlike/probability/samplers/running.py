"""Runs a sampler for a number of draws, in the quickest way that keeps R's order.

Each parameter is a float, or an array with an entry for each draw. `uses` is about how many uniform
numbers a draw takes.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.numerics.blocks import row_blocks
from rlike.probability.laws.pieces import part, vary
from rlike.probability.samplers.sources import Block, Lanes, OneByOne, Source, Step, column
from rlike.probability.stream import BLOCK, stream

# Takes a block, a list and a column for each parameter. It adds draws to the list until the columns or the
# block run out, and tells how many numbers they used.
type Walk = Callable[..., int]

_FEW = 120  # fewer draws are quicker without arrays
_FEW_TO_WALK = 2000
_LANES = 4 * BLOCK  # enough to outweigh the many small steps of the few lanes that keep rejecting
_SPARE = 24
_DOUBLINGS = 4


def run(sampler: Step, count: int, *parameters: Any, uses: float) -> Floats:
    """Draws from any sampler."""
    if count < _FEW or vary(*parameters):
        return _one_by_one(sampler, count, parameters, uses)
    draws, done = np.empty(count), 0
    while done < count:
        size = min(_LANES, int(uses * (count - done)) + _FEW)
        lanes = Lanes(Block(size), np.arange(size))
        values = sampler(lanes, *parameters)
        if lanes.at[0] == 0:  # a draw that uses no numbers is a constant, and the chain would never advance
            return np.full(count, np.ravel(values)[0], np.float64)
        starts = _chain(lanes.at)[: count - done]
        draws[done : done + len(starts)] = values.take(starts)
        stream.skip(int(lanes.at[starts[-1]]))
        done += len(starts)
    return draws


def run_in_step(sampler: Step, count: int, *parameters: Any) -> Floats:
    """As `run`, for a sampler that nearly always uses one uniform number for each draw."""
    if count < _FEW // 10:
        return _one_by_one(sampler, count, parameters, 1)
    draws = np.empty(count)
    for chosen in row_blocks(count, BLOCK):
        size, own = chosen.stop - chosen.start, [part(x, chosen) for x in parameters]
        lanes = Lanes(Block(size + _SPARE), np.arange(size))
        draws[chosen] = sampler(lanes, *own)
        if np.count_nonzero(lanes.at != np.arange(1, size + 1)):
            draws[chosen] = _one_by_one(sampler, size, own, 1)
        else:
            stream.skip(size)
    return draws


def run_attempts(attempt: Step, count: int, *parameters: Any) -> Floats:
    """As `run`, for attempts that use two uniform numbers and give NaN if they fail."""
    if count < _FEW // 4 or vary(*parameters):
        return _one_by_one(partial(retried, attempt), count, parameters, 3)
    draws, done = np.empty(count), 0
    while done < count:
        size = 2 * min(BLOCK // 2, 3 * (count - done) // 2 + _SPARE)
        values = attempt(Lanes(Block(size), np.arange(0, size, 2)), *parameters)
        kept = (values == values).nonzero()[0][: count - done]
        draws[done : done + len(kept)] = values.take(kept)
        done += len(kept)
        stream.skip(size if done < count else 2 * int(kept[-1]) + 2)
    return draws


def retried(attempt: Step, source: Source, *parameters: float) -> float:
    """One draw: the first attempt that does not fail."""
    while (value := attempt(source, *parameters)) != value:
        pass
    return value


def is_worth_a_walk(count: int, *parameters: Any) -> bool:
    """Whether a walk beats both ways of `run`."""
    return count >= _FEW // 10 and (count < _FEW_TO_WALK or vary(*parameters))


def run_walk(walk: Walk, count: int, *parameters: Any) -> Floats:
    """Draws from a loop that takes a sampler's common case by itself, and leaves the rest to a scout."""
    draws, done, uses = np.empty(count), 0, 3.0
    while done < count:
        most, made = min(count - done, BLOCK // 4), list[float]()
        columns = [column(part(x, slice(done, done + most)), most) for x in parameters]
        used = walk(Block(int(uses * most) + _SPARE), made, *columns)
        stream.skip(used)
        draws[done : done + len(made)] = made
        done, uses = done + len(made), used / len(made) if made else 2 * uses
    return draws


def _one_by_one(sampler: Step, count: int, parameters: Sequence[Any], uses: float) -> Floats:
    columns, source = map(column, parameters, repeat(count)), OneByOne(int(uses * count) + 8)
    try:
        return np.fromiter(map(sampler, repeat(source), *columns), np.float64, count)
    finally:
        source.close()


def _chain(ends: Ints) -> Ints:
    """Where the draws begin that follow one another from place 0 and end inside the block."""
    size = len(ends)
    # Python walks in long jumps, and arrays fill in the places between.
    jumps = [np.append(np.minimum(ends, size), ends.dtype.type(size))]
    for _ in range(_DOUBLINGS if size > 1000 else 0):
        jumps.append(jumps[-1].take(jumps[-1]))
    longest, place, places = jumps.pop().data, 0, []
    while place < size:
        places.append(place)
        place = longest[place]
    starts = np.array(places)
    for jump in reversed(jumps):
        starts = np.column_stack([starts, jump.take(starts)]).ravel()
    starts = starts[: starts.searchsorted(size)]
    return starts if ends[starts[-1]] <= size else starts[:-1]
