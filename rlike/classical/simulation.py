"""P-values by simulation, from R's stream."""

from collections.abc import Callable

import numpy as np

from rlike.base.arguments import count
from rlike.core.progress import progress
from rlike.core.types import Array, Floats, Ints
from rlike.numerics.blocks import row_blocks
from rlike.printing.numbers import EPSILON, format_number
from rlike.probability.weighted import weighted_indices

# So many of each are held at once.
_MOST_TABLES = 8192
_MOST_CELLS = 2**21
_MOST_DRAWS = 2**16


def with_simulation(method: str, replicates: int) -> str:
    return f"{method} with simulated p-value (based on {format_number(replicates)} replicates)"


def simulated_p_value(
    observed: Array, statistic: Callable[[Array], Floats], draw: Callable[[int], Ints], replicates: int
) -> float:
    """The share of tables as extreme as the observed one, which counts among them (Hope, 1968).

    `draw` gives so many tables along its first axis, and `statistic` a number for each.
    """
    if (rounds := count(replicates, "B")) < 1:
        raise ValueError("'B' must be at least 1")
    least, extreme = statistic(observed[None])[0] * (1 - 64 * EPSILON), 1
    blocks = row_blocks(rounds, min(_MOST_TABLES, _MOST_CELLS // observed.size + 1))
    for block in progress(blocks, "simulating"):
        extreme += int(np.count_nonzero(statistic(draw(block.stop - block.start)) >= least))
    return extreme / (rounds + 1)


def random_counts(total: float, shares: Floats, n_sets: int) -> Ints:
    """Multinomial counts, one set in each row."""
    kinds, size, counts = len(shares), round(total), []
    for block in row_blocks(n_sets, _MOST_DRAWS // max(size, 1) + 1):
        sets = block.stop - block.start
        drawn = weighted_indices(shares, sets * size, replace=True).reshape(sets, size)
        drawn += kinds * np.arange(sets)[:, None]
        counts.append(np.bincount(drawn.ravel(), minlength=sets * kinds))
    return np.concatenate(counts).reshape(n_sets, kinds)
