"""Random tables with given margins, filled row by row as Patefield (1981) does.

A table takes a uniform number for each free cell, so many can be filled side by side. But one whose
last columns run out early takes fewer, and moves the start of all that follow it. Where that is
common, the tables are filled one by one.
"""

import math
from collections.abc import Callable
from contextlib import closing
from functools import lru_cache

import numpy as np

from rlike.classical.factorials import log_factorials_to
from rlike.core.types import Array, Floats, Ints
from rlike.printing.numbers import EPSILON
from rlike.probability.samplers.sources import OneByOne
from rlike.probability.stream import stream

_FEW = 100  # fewer tables are quicker without arrays
_STRIDE = 4  # steps from the mean between two looks at which draws are done


def random_tables(observed: Array, n_tables: int) -> Ints:
    """Tables with the observed margins, along the first axis. R drops the fraction of a margin."""
    rows, columns = (observed.sum(axis, np.longdouble).astype(float).astype(int).tolist() for axis in (1, 0))
    if sum(rows) != sum(columns):
        raise ValueError("cannot compute simulated p-value: the counts must be whole numbers")
    parts: list[Ints] = []
    # If the last two columns can run out at all, a first few tables tell how often they do.
    ahead = n_tables if sum(columns[-2:]) > sum(rows[:-2]) else 4 * _FEW
    while n_tables:
        if n_tables < _FEW or sum(map(len, parts)) < _FEW * len(parts):
            parts.append(_one_by_one(rows, columns, n_tables))
        else:
            parts.append(_side_by_side(rows, columns, min(ahead, n_tables)))
        n_tables, ahead = n_tables - len(parts[-1]), 4 * max(len(parts[-1]), _FEW)
    return np.concatenate(parts)


def _one_by_one(rows: list[int], columns: list[int], n_tables: int) -> Ints:
    cells: list[int] = []
    with closing(OneByOne(n_tables * len(rows) * len(columns))) as source:
        uniform = source.uniform
        for _ in range(n_tables):
            left = columns.copy()
            for wanted in rows[:-1]:
                population = sum(left)
                for j, marked in enumerate(left[:-1]):
                    number = uniform() if population else 0
                    cells.append(cell := wanted and marked and _cell(number, wanted, marked, population))
                    left[j], wanted, population = marked - cell, wanted - cell, population - marked
                cells.append(wanted)
                left[-1] -= wanted
            cells += left
    return np.array(cells).reshape(n_tables, len(rows), len(columns))


def _cell(uniform: float, drawn: int, marked: int, population: int) -> int:
    """Invert the hypergeometric law, adding up the chances from the mean outwards on alternate sides."""
    high, above = low, below = _middle(drawn, marked, population)
    needed, rest = uniform - above, population - drawn - marked
    while needed > 0 and (above or below):
        above *= (marked - high) * (drawn - high) / ((high + 1) * (rest + high + 1))
        high += above > 0
        if (needed := needed - above) <= 0:
            return high
        below *= low * (rest + low) / ((marked - low + 1) * (drawn - low + 1))
        low -= below > 0
        needed -= below
    return low


@lru_cache(maxsize=8192)
def _middle(drawn: int, marked: int, population: int) -> tuple[int, float]:
    """The count nearest to the mean, and its chance."""
    middle = int(drawn * (marked / population) + 0.5)
    ways = _log_choose(marked, middle) + _log_choose(population - marked, drawn - middle)
    return middle, math.exp(ways - _log_choose(population, drawn))


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


def _side_by_side(rows: list[int], columns: list[int], most: int) -> Ints:
    """Up to `most` tables: the first that takes fewer numbers is the last."""
    free, log_factorial = (len(rows) - 1) * (len(columns) - 1), log_factorials_to(sum(rows))
    uniforms, starts = stream.peek(free * most), free * np.arange(most)
    tables, places = np.empty((len(rows), len(columns), most), np.int64), starts.copy()
    tables[-1].T[:] = columns  # the last row and the last column hold what is left
    for row, total in zip(tables[:-1], rows, strict=False):
        row[-1], population = total, tables[-1].sum(axis=0)
        for cell, marked in zip(row[:-1], tables[-1], strict=False):
            cell[:] = _cells(uniforms[places], row[-1], marked, population, log_factorial)
            places += population > 0
            row[-1] -= cell
            population -= marked
        tables[-1] -= row
    last = np.append(places[:-1] < starts[1:], True).argmax()
    stream.skip(int(places[last]))
    return tables.transpose(2, 0, 1)[: last + 1]


def _cells(
    uniforms: Floats, drawn: Ints, marked: Ints, population: Ints, log_factorial: Callable[[Ints], Floats]
) -> Ints:
    """`_cell`, of arrays."""
    middle = (drawn * (marked / np.maximum(population, 1)) + 0.5).astype(np.int64)
    passed_over, unmarked = population - drawn, population - marked
    cells = np.array([marked - middle, middle, drawn - middle, unmarked - drawn + middle])
    margins = log_factorial(np.array([drawn, marked, passed_over, unmarked])).sum(axis=0)
    chance = np.exp(margins - log_factorial(population) - log_factorial(cells).sum(axis=0))
    # A step up takes one from two cells of this 2 by 2 table and gives it to the others. A step down is
    # the reverse. Each pair of rows holds a value for the way up and one for the way down.
    giving = cells.astype(float)
    taking = giving[[1, 0, 3, 2]] + 1
    needed, chances = uniforms - chance, np.array([chance, chance])
    lanes, turns = np.arange(len(middle)), np.zeros(len(middle), np.int64)
    while len(going := ((needed > 0) & (chances[0] + chances[1] > EPSILON**2)).nonzero()[0]):
        lanes, needed, chances, giving, taking = (
            x.take(going, axis=-1) for x in (lanes, needed, chances, giving, taking)
        )
        short = np.empty((_STRIDE, 2, len(lanes)), bool)
        for step in short:
            chances *= giving[:2] * giving[2:] / (taking[:2] * taking[2:])
            giving -= 1
            taking += 1
            for side in (0, 1):
                np.greater(needed, 0, out=step[side])
                needed -= chances[side]
        turns[lanes] += short.sum(axis=(0, 1), dtype=np.int8)
    found = middle + np.where(turns & 1, turns + 1, -turns) // 2
    # Rounding may leave all the chances short of a number.
    return np.minimum(np.maximum(found, drawn - unmarked).clip(0), np.minimum(drawn, marked))
