"""Runs a sampler for a number of draws, in the quickest way that keeps R's order."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import repeat
from typing import Any, TypeAlias

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.numerics.blocks import row_blocks
from rlike.probability.laws.pieces import part
from rlike.probability.samplers.sources import Lanes, OneByOne, Step
from rlike.probability.stream import BLOCK, stream

Forecast: TypeAlias = Callable[..., Iterator[int]]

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
    for chosen in row_blocks(count, BLOCK):
        size, own = chosen.stop - chosen.start, [part(x, chosen) for x in parameters]
        draws[chosen] = _ending_at(np.arange(1, size + 1), sampler, own)
    return draws


def run_foreseen(sampler: Step, forecast: Forecast, count: int, *parameters: Any) -> Floats:
    """As `run`. Where parameters differ from draw to draw, `forecast` tells where in a block each ends."""
    if count < 4 * _FEW or not any(isinstance(x, np.ndarray) for x in parameters):
        return run(sampler, count, *parameters)
    columns, draws, done = [np.full(count, x, np.float64) for x in parameters], np.empty(count), 0
    while done < count:
        block, ends = stream.peek(min(2 * BLOCK, 3 * (count - done)) + _FEW), array("q")
        with suppress(IndexError):  # the block has run out
            ends.extend(forecast(block, *[x[done : done + BLOCK] for x in columns]))
        chosen = slice(done, done + len(ends))
        draws[chosen] = _ending_at(np.asarray(ends), sampler, [x[chosen] for x in columns])
        done = chosen.stop
    return draws


def _ending_at(ends: Ints, sampler: Step, parameters: Sequence[Any]) -> Floats:
    """Draws that should end at these places in the stream. If they do not, they are made one by one."""
    lanes = Lanes(stream.peek(int(ends[-1]) + _FEW), np.append(0, ends[:-1]))
    draws = sampler(lanes, *parameters)
    if not np.array_equal(lanes.at, ends):
        return _one_by_one(sampler, len(ends), parameters)
    stream.skip(int(ends[-1]))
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
