"""Runs a sampler for a number of draws, in the quickest way that keeps R's order."""

from collections.abc import Sequence
from contextlib import closing
from itertools import repeat
from typing import Any

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.probability.laws.pieces import part
from rlike.probability.samplers.sources import Lanes, OneByOne, Step
from rlike.probability.stream import BLOCK, stream

_FEW = 200  # fewer draws are quicker without arrays
_LANES = 4 * BLOCK  # enough to outweigh the many small steps of the few lanes that keep rejecting
_DOUBLINGS = 3


def run(sampler: Step, count: int, *parameters: Any) -> Floats:
    """Draws from a sampler. Each parameter is a float, or an array with an entry for each draw."""
    if count < _FEW or any(isinstance(x, np.ndarray) for x in parameters):
        return _one_by_one(sampler, count, parameters)
    draws, done = np.empty(count), 0
    while done < count:
        block = stream.peek(min(_LANES, 3 * (count - done) + _FEW))
        lanes = Lanes(block, np.arange(len(block)))
        values = sampler(lanes, *parameters)
        if lanes.at[0] == 0:  # a draw that uses no numbers is a constant, and the chain would never advance
            return np.full(count, np.ravel(values)[0], np.float64)
        starts = _chain(lanes.at)[: count - done]
        draws[done : done + len(starts)] = values[starts]
        stream.skip(int(lanes.at[starts[-1]]))
        done += len(starts)
    return draws


def run_in_step(sampler: Step, count: int, *parameters: Any) -> Floats:
    """As `run`, for a sampler that nearly always uses one uniform number for each draw."""
    if count < _FEW // 8:
        return _one_by_one(sampler, count, parameters)
    draws = np.empty(count)
    for start in range(0, count, BLOCK):
        size, chosen = min(BLOCK, count - start), slice(start, start + BLOCK)
        own = [part(x, chosen) for x in parameters]
        lanes = Lanes(stream.peek(size), np.arange(size))
        draws[chosen] = sampler(lanes, *own)
        if lanes.at.sum() == size * (size + 1) // 2:
            stream.skip(size)
        else:
            draws[chosen] = _one_by_one(sampler, size, own)
    return draws


def _one_by_one(sampler: Step, count: int, parameters: Sequence[Any]) -> Floats:
    columns = [x.tolist() if isinstance(x, np.ndarray) else repeat(float(x)) for x in parameters]
    with closing(OneByOne(3 * count + 4)) as source:
        return np.fromiter(map(sampler, repeat(source), *columns), np.float64, count)


def _chain(ends: Ints) -> Ints:
    """Where the draws begin that follow one another from place 0 and end inside the block."""
    size = len(ends)
    # Python walks in long jumps, and arrays fill in the places between.
    jumps = [np.append(np.minimum(ends, size), size)]
    for _ in range(_DOUBLINGS):
        jumps.append(jumps[-1].take(jumps[-1]))
    longest, place, places = jumps.pop().data, 0, []
    while place < size:
        places.append(place)
        place = longest[place]
    starts = np.array(places)
    for jump in reversed(jumps):
        starts = np.column_stack([starts, jump[starts]]).ravel()
    starts = starts[starts < size]
    return starts[ends[starts] <= size]
