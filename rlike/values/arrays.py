"""Tables and arrays of any number of ways, seen alike: bare values, and labels for each axis."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.records import printout
from rlike.core.settings import settings
from rlike.core.types import Array
from rlike.printing.layout import layout_matrix, omission, position_labels
from rlike.printing.text import aligned, counted
from rlike.values.atoms import bare, scalar
from rlike.values.cells import cells_of, labels_of
from rlike.values.frames import Matrix, Table, dimnames_of, is_table, matrix_of
from rlike.values.labels import UNNAMED, from_one, title_of
from rlike.values.series import OneWayTable, Series, named, names_of
from rlike.values.vectors import Vector


class NamedArray(Vector):
    """An array of three or more ways. `dimnames` has the labels of each axis, under its variable's name."""

    # None on an array that NumPy has derived from this one, and that may have its axes in another order.
    dimnames: tuple[pd.Index, ...] | None = None

    def _holding(self, values: Array, other: Any = None) -> Any:
        if self.dimnames is None or values.shape != self.shape:
            return values.view(Vector)
        return labelled(values, self.dimnames, isinstance(self, MultiwayTable))

    def __getitem__(self, key: Any) -> Any:
        keys = key if isinstance(key, tuple) else (key,)
        if self.dimnames is None or not all(type(k) in (int, slice, str) for k in keys):
            return self.view(Vector)[key]
        keys += (slice(None),) * (self.ndim - len(keys))
        keys = tuple(
            axis.get_loc(k) if type(k) is str else k for k, axis in zip(keys, self.dimnames, strict=True)
        )
        axes = [axis[k] for k, axis in zip(keys, self.dimnames, strict=True) if type(k) is slice]
        return labelled(np.array(self.view(np.ndarray)[keys]), axes, isinstance(self, MultiwayTable))

    def copy(self, order: Any = "C") -> Any:
        return self._holding(self.view(np.ndarray).copy(order))

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def __reduce_ex__(self, protocol: Any) -> Any:
        axes = self.dimnames or [None] * self.ndim
        return labelled, (self.view(np.ndarray), axes, isinstance(self, MultiwayTable))


class MultiwayTable(NamedArray):
    """A table of three or more ways."""


def is_any_table(x: object) -> bool:
    return is_table(x) or isinstance(x, MultiwayTable)


def axes_of(x: Any) -> list[Any]:
    """The labels of each axis of a vector, matrix, frame or array; None for an axis without."""
    if isinstance(x, pd.DataFrame):
        return list(dimnames_of(x))
    if isinstance(x, NamedArray) and x.dimnames is not None:
        return [None if axis.name == UNNAMED else axis for axis in x.dimnames]
    return [names_of(x)] if isinstance(x, pd.Series | pd.Categorical) else [None] * bare(x).ndim


def labelled(values: Array, axes: Sequence[Any], as_table: bool = False) -> Any:
    """The value that holds an array under these labels. It takes over `values` without a copy."""
    if values.ndim == 0:
        return scalar(values[()])
    if all(axis is None for axis in axes):
        return values.view(Vector)
    if values.ndim == 1:
        return named(values, axes[0], OneWayTable if as_table else Series)
    if values.ndim == 2:
        return matrix_of(values, axes[0], axes[1], Table if as_table else Matrix)
    result = values.view(MultiwayTable if as_table else NamedArray)
    result.dimnames = tuple(
        from_one(n, UNNAMED) if x is None else x for x, n in zip(axes, values.shape, strict=True)
    )
    return result


@printout.register(NamedArray)
def _slices(x: NamedArray, /, digits: int | None = None) -> list[str]:
    if x.dimnames is None or x.size == 0:
        return printout(x.view(Vector), digits)
    rows, columns, *outer = x.dimnames
    area, total = len(rows) * len(columns), x.size // (len(rows) * len(columns))
    shown = min(total, max(1, settings.max_print // area))
    cells = cells_of(bare(x).ravel("F")[: shown * area], digits)
    cells = aligned(["" if cell == "NA" and isinstance(x, MultiwayTable) else cell for cell in cells])
    titles = None if title_of(rows) is None else (title_of(rows) or "", title_of(columns) or "")
    headings = [
        [x if titles is None else f"{title_of(axis)} = {x}" for x in labels_of(axis)] for axis in outer
    ]
    row_labels = position_labels(len(rows)) if rows.name == UNNAMED else labels_of(rows)
    column_labels = [f"[,{j}]" for j in columns] if columns.name == UNNAMED else labels_of(columns)
    lines = []
    for k in range(shown):
        place = np.unravel_index(k, x.shape[2:], order="F")
        grid = [cells[start : start + len(rows)] for start in range(k * area, (k + 1) * area, len(rows))]
        lines += [", , " + ", ".join(names[i] for names, i in zip(headings, place, strict=True)), ""]
        lines += [*layout_matrix(grid, row_labels, column_labels, titles=titles), ""]
    return lines + [omission(counted(total - shown, "slice"))] * (shown < total)
