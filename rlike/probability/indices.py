"""Indices from 0, drawn with equal probability as R's `sample` draws them.

A candidate is made of the top 16 bits of as many uniform numbers as it needs, and is rejected if it is
too large. Before R 3.6 an index was a uniform number, scaled and rounded down.
"""

from operator import length_hint

import numpy as np
import pandas as pd

from rlike.core.types import Array, Ints
from rlike.probability.stream import BLOCK, stream

_LARGE_POPULATION = 10**7
_FEW = 400  # fewer distinct indices are quicker without arrays


def with_replacement(population: int, size: int) -> Ints:
    """`size` independent indices below `population`."""
    if stream.rounding:
        return _rounded(population, size)
    bits, parts = (population - 1).bit_length(), []
    while size:
        candidates = _candidates(bits, size)
        parts.append(_taken(candidates, (candidates < population).nonzero()[0], size, bits))
        size -= len(parts[-1])
    return _joined(parts)


def without_replacement(population: int, size: int) -> Ints:
    """`size` distinct indices below `population`.

    Each draw takes a slot from a row that holds the population, and the row's last item fills the gap.
    """
    if population > _LARGE_POPULATION and size <= population / 2:
        return _first_distinct(population, size)
    if stream.rounding:
        return _contents(_rounded(np.arange(population, population - size, -1), size), population)
    if size > _FEW:
        return _contents(_slots(population, size), population)
    row = list(range(population)) if population <= 8 * size else _SparseRow()
    chosen = []
    for slot in _few_slots(population, size):
        population -= 1
        chosen.append(row[slot])
        row[slot] = row[population]
    return np.fromiter(chosen, np.int64, size)


class _SparseRow(dict[int, int]):
    def __missing__(self, slot: int) -> int:
        return slot


def _width(bits: int) -> int:
    """How many uniform numbers make a candidate."""
    return bits // 16 + 1


def _candidates(bits: int, wanted: int) -> Ints:
    """The next candidates of `bits` bits, enough for `wanted` indices. They stay in the stream."""
    width = _width(bits)
    pieces = (stream.peek(width * min(BLOCK // 2, 2 * wanted + 16)) * 65536.0).astype(np.int64)
    values = pieces[::width]
    for place in range(1, width):
        values = values << 16 | pieces[place::width]
    return values & ((1 << bits) - 1)


def _taken(candidates: Ints, passing: Ints, most: int, bits: int) -> Ints:
    """Up to `most` of the candidates at the places that pass. The stream moves past them."""
    used = int(passing[most - 1]) + 1 if len(passing) >= most else len(candidates)
    stream.skip(used * _width(bits))
    return candidates.take(passing[:most])


def _joined(parts: list[Ints]) -> Ints:
    return parts[0] if len(parts) == 1 else np.concatenate([*parts, np.empty(0, np.int64)])


def _rounded(limits: int | Array, size: int) -> Ints:
    if isinstance(limits, int) and limits >= 2**31:
        pairs = stream.uniforms(2 * size)
        return (limits * ((np.floor(pairs[::2] * 2**25) + pairs[1::2]) / 2**25)).astype(np.int64)
    return (limits * stream.uniforms(size)).astype(np.int64)


def _first_distinct(population: int, size: int) -> Ints:
    chosen = np.empty(0, np.int64)
    while len(chosen) < size:
        chosen = pd.unique(np.concatenate([chosen, with_replacement(population, size - len(chosen))]))
    return chosen


def _slots(population: int, size: int) -> Ints:
    """An index below `population`, then one below `population - 1`, and so on."""
    left, end, parts = population, population - size, []
    while left - end > _FEW:
        bits = (left - 1).bit_length()
        most = left - max(end, 2 ** (bits - 1))
        candidates = _candidates(bits, most)
        parts.append(_taken(candidates, _under_falling_limit(candidates, left), most, bits))
        left -= len(parts[-1])
    return _joined([*parts, np.array(_few_slots(left, left - end), np.int64)])


def _few_slots(population: int, size: int) -> list[int]:
    """As `_slots`, one by one."""
    left, end, slots = population, population - size, []
    while left > end:
        bits = (left - 1).bit_length()
        # The same candidates serve for fewer bits, until they need fewer uniform numbers.
        last = max(end, 1 << bits // 16 * 16 >> 1)
        shown, mask = _candidates(bits, left - last).tolist(), (1 << bits) - 1
        halved_at = max(last, 1 << bits >> 1)
        for candidate in (unused := iter(shown)):
            if (slot := candidate & mask) < left:
                slots.append(slot)
                if (left := left - 1) == halved_at:
                    if left == last:
                        break
                    mask, halved_at = left - 1, max(last, left >> 1)
        stream.skip(_width(bits) * (len(shown) - length_hint(unused)))
    return slots


def _under_falling_limit(candidates: Ints, limit: int) -> Ints:
    """The places of the candidates that pass, if each that does lowers the limit by 1."""
    places = (candidates < limit).nonzero()[0]
    excess = candidates.take(places) + np.arange(-limit, len(places) - limit)  # if all before it passed
    doubtful = (excess >= 0).nonzero()[0]
    excess, failed = excess.take(doubtful), np.ones(len(doubtful), np.int64)
    # Each failure spares the limit. A guess at the failures is refined until it holds.
    while np.count_nonzero((refined := excess >= failed.cumsum() - failed) != failed):
        failed = refined.astype(np.int64)
    return np.delete(places, doubtful[refined])


def _contents(slots: Ints, population: int) -> Ints:
    """What each draw finds in its slot, without making the moves one by one."""
    size = len(slots)
    shift = size.bit_length()
    keys = slots << shift
    keys |= (origin := np.arange(size))
    keys.sort()
    slot = keys >> shift
    draw = np.bitwise_and(keys, (1 << shift) - 1, out=keys)
    is_last = np.append(slot[1:] != slot[:-1], True)[:size]
    # Draw i moves the item in slot population - 1 - i, which the last draw of that slot may have put there.
    first = slot.searchsorted(population - size)
    refills = first + is_last[first:].nonzero()[0]
    pending, earlier = population - 1 - slot.take(refills), draw.take(refills)
    origin[pending] = earlier
    while len(pending):
        further = origin.take(earlier)
        moved = (further != earlier).nonzero()[0]
        pending, earlier = pending.take(moved), further.take(moved)
        origin[pending] = earlier
    repeats = (~is_last).nonzero()[0]
    slots[draw[1:].take(repeats)] = population - 1 - origin.take(draw.take(repeats))
    return slots
