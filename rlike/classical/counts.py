"""Counts as the tests take them: from a table, or by crossing two vectors."""

from typing import Any, NamedTuple

import numpy as np

from rlike.classical.samples import both_names, require_same_length
from rlike.core.types import Array, Floats
from rlike.language.echo import Echo
from rlike.tabular.tables import cell_totals, table_axes
from rlike.values.arrays import axes_of, is_any_table
from rlike.values.atoms import bare, numbers
from rlike.values.factors import coded

_LONGEST_TITLE = 30


class Counts(NamedTuple):
    """The cells of a table or a vector, its labels, and its name on the `data:` line."""

    cells: Array
    axes: list[Any]
    is_table: bool
    name: str


def counts_of(x: Any, name: str = "x") -> Floats:
    """The cells of a table or a vector of counts."""
    counts = numbers(x, name)
    wrong = ~(np.isfinite(counts) & (counts >= 0))
    if wrong.any():
        found = "a negative count" if counts[wrong][0] < 0 else "a missing or infinite count"
        raise ValueError(f"all entries of '{name}' must be nonnegative and finite, but it has {found}")
    return counts


def table_of(echo: Echo, x: Any, y: Any, *, keep_unused: bool = False) -> Counts:
    """The counts of a call whose first two arguments are `x` and `y`."""
    if y is None:
        return Counts(counts_of(x).copy(), axes_of(x), is_any_table(x), echo.text("x", 0, x))
    if np.ndim(x) > 1 and min(bare(x).shape) > 1:
        raise TypeError("'x' is already a table, so 'y' has no use; give any other argument by its name")
    parts = [coded(x), coded(y)]
    require_same_length(parts[0].codes, parts[1].codes)
    titles = [echo.text("x", 0, x), echo.text("y", 1, y)]
    cells = cell_totals(parts)
    axes = table_axes(parts, [x if len(x) <= _LONGEST_TITLE else "" for x in titles])
    if not keep_unused:
        rows, columns = cells.any(axis=1), cells.any(axis=0)
        cells, axes = cells[rows][:, columns], [axes[0][rows], axes[1][columns]]
        if min(cells.shape) < 2:
            raise ValueError(
                f"'x' and 'y' must have at least 2 levels, but they have {shape_of(cells, 'and')}"
            )
    return Counts(cells, axes, True, both_names(echo, x, y))


def two_way_table_of(echo: Echo, x: Any, y: Any, *, keep_unused: bool = False) -> Counts:
    if y is None and np.ndim(x) != 2:
        raise TypeError("if 'x' is not a matrix, 'y' must be given: the test needs a two-way table")
    return table_of(echo, x, y, keep_unused=keep_unused)


def shape_of(cells: Array, joiner: str = "by") -> str:
    return f" {joiner} ".join(map(str, cells.shape))
