"""Random tables from R's stream, for p-values by simulation."""

import math
from collections.abc import Iterator

import numpy as np

from rlike.base.arguments import count
from rlike.core.progress import progress
from rlike.core.types import Array, Floats, Ints
from rlike.printing.numbers import EPSILON, format_number
from rlike.probability import sample
from rlike.probability.stream import stream
from rlike.values.atoms import bare


def with_simulation(method: str, replicates: int) -> str:
    return f"{method} with simulated p-value (based on {format_number(replicates)} replicates)"


def simulated_p_value(simulated: Floats, statistic: float) -> float:
    """The share of tables as extreme as the observed one, which counts among them (Hope, 1968)."""
    return (1 + np.count_nonzero(simulated >= statistic * (1 - 64 * EPSILON))) / (len(simulated) + 1)


def _rounds(replicates: int) -> Iterator[int]:
    if (rounds := count(replicates, "B")) < 1:
        raise ValueError("'B' must be at least 1")
    return progress(range(rounds), "simulating")


def random_counts(total: float, shares: Floats, replicates: int) -> Ints:
    """Multinomial counts, one set in each row."""
    kinds, size = len(shares), round(total)
    draws = (bare(sample(kinds, size, replace=True, prob=shares)) for _ in _rounds(replicates))
    return np.array([np.bincount(drawn.astype(np.intp) - 1, minlength=kinds) for drawn in draws])


def random_tables(observed: Array, replicates: int) -> Ints:
    """Tables with the observed margins, filled row by row as Patefield (1981) does."""
    rows, columns = (np.rint(observed.sum(axis=axis)).astype(int).tolist() for axis in (1, 0))
    return np.array([_random_table(rows, columns) for _ in _rounds(replicates)])


def _random_table(rows: list[int], columns: list[int]) -> list[list[int]]:
    table, left = [], columns.copy()
    for wanted in rows[:-1]:
        row, population = [], sum(left)
        for marked in left[:-1]:
            row.append(_hypergeometric(wanted, marked, population) if population else 0)
            wanted, population = wanted - row[-1], population - marked
        table.append([*row, wanted])
        left = [total - cell for total, cell in zip(left, table[-1], strict=True)]
    return [*table, left]


def _hypergeometric(drawn: int, marked: int, population: int) -> int:
    """Invert one uniform number, adding up the chances from the mean outwards on alternate sides."""
    rest = population - drawn - marked
    high = low = int(drawn * (marked / population) + 0.5)
    above = below = math.exp(
        _log_choose(marked, low)
        + _log_choose(population - marked, drawn - low)
        - _log_choose(population, drawn)
    )
    needed = stream.uniforms(1).item() - above
    while needed > 0 and (above or below):
        above *= (marked - high) * (drawn - high) / ((high + 1) * (rest + high + 1))
        high += above > 0
        if (needed := needed - above) <= 0:
            return high
        below *= low * (rest + low) / ((marked - low + 1) * (drawn - low + 1))
        low -= below > 0
        needed -= below
    return low


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
