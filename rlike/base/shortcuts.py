"""Short cuts for what `at` does in the loop of a simulation. Each declines all but the plainest case."""

from typing import Any

import numpy as np

from rlike.base.replacement import put_cell
from rlike.base.subscripts import is_everything, least, most, single_place
from rlike.core.types import Floats
from rlike.values.frames import Frame, Matrix, column_at
from rlike.values.lists import RList
from rlike.values.series import Series
from rlike.values.vectors import Integers, Position, Positions, Vector

_FLOAT = np.dtype(np.float64)
_NUMBERS = frozenset({float, int, bool, Position, np.float64})


def quickly_read(x: Any, key: Any) -> Any:
    """A cell, a row, a column or a resample of plain numbers. Else None."""
    cls = type(x)
    if cls is Frame:
        cell = _float_cell(x, key)
        return cell and cell[0]
    if cls is Series and x.is_column and x.dtype is _FLOAT:
        values = x.__array__()
    elif (cls is Vector or cls is Integers) and x.dtype is _FLOAT:
        values = x.view(np.ndarray)
    else:
        return None
    if type(key) is Positions:
        return None if cls is Integers else _resampled(values, key.view(np.ndarray))
    if (index := _numpy_index(values.shape, key)) is None:
        return None
    part = values[index]
    return float(part) if type(part) is np.float64 else _row(part, cls)


def _row(values: Floats, cls: type) -> Any:
    return values.copy().view(Vector) if cls is Vector and len(values) > 1 else None


def quickly_written(x: Any, key: Any, value: Any) -> bool:
    """Whether the value went into a cell, row or column of plain numbers, or into a list's element."""
    cls = type(x)
    if (cls is Vector or cls is Integers) and x.dtype is _FLOAT and x.flags.writeable:
        cells, index = x.view(np.ndarray), _numpy_index(x.shape, key)
        if index is None or not (type(value) in _NUMBERS or _is_row_for(cells[index], value)):
            return False
        cells[index] = value
    elif (cls is Frame or cls is Matrix) and type(value) in _NUMBERS and (cell := _float_cell(x, key)):
        put_cell(x, cell[1], cell[2], float(value))
    elif cls is RList and type(key) is list and len(key) == 1 and value is not None:
        if (place := single_place(key[0], len(x))) is None:
            return False
        x[place] = value
    else:
        return False
    return True


def _is_row_for(cells: Floats, value: Any) -> bool:
    return type(value) is Vector and value.dtype is _FLOAT and value.shape == cells.shape


def _numpy_index(shape: tuple[int, ...], key: Any) -> Any:
    if len(shape) == 1:
        return single_place(key, shape[0])
    if len(shape) != 2 or type(key) is not tuple or len(key) != 2:
        return None
    i, j = single_place(key[0], shape[0]), single_place(key[1], shape[1])
    if i is None:
        return (key[0], j) if j is not None and is_everything(key[0]) else None
    return (i, j) if j is not None else i if is_everything(key[1]) else None


def _resampled(values: Floats, positions: Floats) -> Vector | None:
    if values.ndim == positions.ndim == 1 < len(positions) and 1 <= least(positions) <= most(
        positions
    ) <= len(values):
        return values[positions.astype(np.intp) - 1].view(Vector)
    return None


def _float_cell(x: Frame | Matrix, key: Any) -> tuple[float, int, int] | None:
    """The value and the place of one cell in a column of floats."""
    if type(key) is not tuple or len(key) != 2:
        return None
    rows, columns = x.index, x.columns
    i, j = single_place(key[0], len(rows), rows), single_place(key[1], len(columns), columns)
    if i is None or j is None or (column := column_at(x, j)).dtype is not _FLOAT:
        return None
    return column.__array__().item(i), i, j
