"""Indices from 0, drawn with equal probability as R's `sample` draws them."""

import numpy as np

from rlike.core.types import Ints
from rlike.probability.stream import stream


def with_replacement(population: int, size: int) -> Ints:
    """`size` independent indices below `population`."""
    return np.array([_index(population) for _ in range(size)], np.int64)


def without_replacement(population: int, size: int) -> Ints:
    """`size` distinct indices below `population`."""
    moved: dict[int, int] = {}
    chosen = []
    for left in range(population, population - size, -1):
        slot = _index(left)
        chosen.append(moved.get(slot, slot))
        moved[slot] = moved.get(left - 1, left - 1)
    return np.array(chosen, np.int64)


def _index(limit: int) -> int:
    if stream.rounding:
        return int(limit * stream.uniform())
    bits = (limit - 1).bit_length()
    while True:
        value = 0
        for _ in range(bits // 16 + 1):
            value = value << 16 | int(stream.uniform() * 65536)
        if (value := value % 2**bits) < limit:
            return value
