"""Seeded draws, and the normal and t distributions."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.core.dispatch import public
from rlike.probability.indices import with_replacement, without_replacement
from rlike.probability.stream import stream
from rlike.values.atoms import bare, number
from rlike.values.labels import from_one
from rlike.values.vectors import Position, Positions, positions, simplified


@public
def set_seed(seed: Any) -> None:
    """Start the random stream where R's starts for this seed."""
    stream.restart(int(number(seed, "seed")))


@public
def sample(x: Any, size: Any = None, replace: bool = False) -> Any:
    """Draw from a vector, or from 1 to a count."""
    if isinstance(x, int | float):
        x = positions(np.arange(1, int(x) + 1))
    chosen = (with_replacement if replace else without_replacement)(len(x), int(size or len(x)))
    if isinstance(x, Positions):
        return Position(bare(x)[chosen[0]]) if size == 1 else positions(bare(x)[chosen])
    return x.take(chosen) if isinstance(x, pd.Series | pd.Categorical) else simplified(bare(x)[chosen])


@public
def sample_n(tbl: Any, size: Any, replace: bool = False) -> Any:
    """Draw rows of a data frame."""
    rows = tbl.take((with_replacement if replace else without_replacement)(len(tbl), int(size)))
    return rows.set_axis(from_one(len(rows))) if tbl.index.dtype.kind in "iu" else rows


@public
def sample_frac(tbl: Any, size: Any = 1, replace: bool = False) -> Any:
    """Draw a share of the rows of a data frame."""
    return sample_n(tbl, round(size * len(tbl)), replace)
