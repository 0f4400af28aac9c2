"""Counts as the tests take them: from a table, or by crossing two vectors."""

from typing import Any

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.values.atoms import numbers
from rlike.values.factors import Coded


def crossed(rows: Coded, columns: Coded) -> Ints:
    """How often each pair of levels occurs. Pairs with a missing value are left out."""
    height, width = len(rows.levels) + 1, len(columns.levels) + 1
    cells = (rows.codes.astype(np.intp) + 1) * width + columns.codes + 1
    return np.bincount(cells, minlength=height * width).reshape(height, width)[1:, 1:]


def counts_of(x: Any, name: str = "x") -> Floats:
    """The cells of a table or a vector of counts."""
    counts = numbers(x, name)
    wrong = ~(np.isfinite(counts) & (counts >= 0))
    if wrong.any():
        found = "a negative count" if counts[wrong][0] < 0 else "a missing or infinite count"
        raise ValueError(f"all entries of '{name}' must be nonnegative and finite, but it has {found}")
    return counts
