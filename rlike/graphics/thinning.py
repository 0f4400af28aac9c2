"""Leaves out of a huge scatter the marks that others would hide."""

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.graphics.panels import Panel

_CELL = 0.7  # in points: about a pixel, and an eighth of the width of a symbol
_SPARSE = 2  # a cell with no more marks than this keeps them all


def visible_marks(panel: Panel, x: Floats, y: Floats) -> Ints:
    """The positions, in order, of the finite points to draw if all have one opaque shape.

    The panel is cut into cells, and a crowded cell keeps only the mark on top. Lone points stay,
    as do the least and the greatest on each axis.
    """
    width, height = np.ceil(panel.size / _CELL).astype(int)
    cells = _cells(panel, "x", x, width) * (height + 2) + _cells(panel, "y", y, height)
    counts = np.bincount(cells)
    on_top = np.zeros(len(counts), np.intp)
    on_top[cells] = np.arange(len(cells))
    kept = (counts <= _SPARSE)[cells]
    kept[on_top[counts > 0]] = True
    kept[[x.argmin(), x.argmax(), y.argmin(), y.argmax()]] = True
    return np.flatnonzero(kept)


def _cells(panel: Panel, axis: str, values: Floats, count: int) -> Ints:
    """From 1 to `count` inside the panel; what lies beyond shares the cells 0 and `count + 1`."""
    low, high = panel.limits(axis)
    if axis in panel.log:
        values, low, high = np.log(values), np.log(low), np.log(high)
    places = (values - low) * (count / (high - low)) + 1
    return np.clip(places, 0, count + 1, out=places).astype(np.intp)
