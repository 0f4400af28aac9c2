"""The rows of each resample, counted from 0, drawn in the order in which R's boot draws them."""

import numpy as np

from rlike.core.types import Array, Floats, Ints
from rlike.probability.indices import with_replacement, without_replacement

_MOST_CELLS = 10**9
_CELLS_AT_ONCE = 2**16  # more would leave the cache


def resamples(sim: str, strata: list[Ints], count: int) -> Array:
    """A row for each resample. The strata partition the data's rows, and each keeps its places."""
    n_rows = sum(map(len, strata))
    if n_rows * count > _MOST_CELLS:
        raise ValueError(
            f"{count:,} resamples of {n_rows:,} rows need more than {_MOST_CELLS:,} indices at once; "
            "simple=True draws them one resample at a time"
        )
    drawn = np.empty((n_rows, count), np.min_scalar_type(n_rows))
    for rows in strata:
        if len(rows) == 1:
            drawn[rows] = rows[0]
        elif sim == "ordinary":
            step = max(1, _CELLS_AT_ONCE // count)
            for places in np.split(rows, range(step, len(rows), step)):
                drawn[places] = rows[with_replacement(len(rows), len(places) * count)].reshape(-1, count)
        elif sim == "balanced":
            shuffled = without_replacement(len(rows) * count, len(rows) * count) % len(rows)
            drawn[rows] = rows[shuffled].reshape(count, -1).T
        else:
            for resample in drawn.T:
                resample[rows] = rows[without_replacement(len(rows), len(rows))]
    return drawn.T


def stratum_sizes(strata: list[Ints]) -> Floats:
    """For each row, the size of its stratum."""
    sizes = np.empty(sum(map(len, strata)))
    for rows in strata:
        sizes[rows] = len(rows)
    return sizes
