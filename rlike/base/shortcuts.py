"""Short cuts for what `at` does in the loop of a simulation. Each declines all but the plainest case."""

from typing import Any

import numpy as np

from rlike.base.replacement import put_cell
from rlike.base.subscripts import is_everything, least, most, single_place
from rlike.core.types import Array, Floats
from rlike.values.atoms import FLOAT
from rlike.values.frames import Frame, Matrix, column_at
from rlike.values.lists import RList
from rlike.values.series import Series
from rlike.values.vectors import NUMBER_TYPES, Integers, Positions, Vector

_NUMBERS = NUMBER_TYPES | {bool}


def quickly_read(x: Any, key: Any) -> Any:
    """One element, or a row, a column or a resample of plain numbers. Else None."""
    cls = type(x)
    if cls is Vector or cls is Integers:
        values = x.view(np.ndarray)
    elif cls is Series and x.is_column and x.dtype is FLOAT:
        values = x.__array__()
    else:
        cell = _float_cell(x, key) if cls is Frame else None
        return cell and cell[0]
    is_plain = values.dtype is FLOAT and cls is not Integers
    if type(key) is Positions:
        return _resampled(values, key.view(np.ndarray)) if is_plain else None
    if (index := _numpy_index(values.shape, key)) is None:
        return None
    part = values[index]
    if type(part) is np.ndarray:
        return part.copy().view(Vector) if is_plain and len(part) > 1 else None
    return float(part) if type(part) is np.float64 else part if type(part) is str else None


def quickly_written(x: Any, key: Any, value: Any) -> bool:
    """Whether the value went into one element, or into a row or column of plain numbers."""
    cls = type(x)
    if (cls is Vector or cls is Integers) and x.flags.writeable:
        cells, index = x.view(np.ndarray), _numpy_index(x.shape, key)
        if index is None or not _goes_in(cells, index, value):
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


def _goes_in(cells: Array, index: Any, value: Any) -> bool:
    if cells.dtype is not FLOAT:
        return (type(cells[index]), type(value)) in ((str, str), (np.bool_, bool), (np.bool_, np.bool_))
    is_row = type(value) is Vector and value.dtype is FLOAT and value.shape == cells[index].shape
    return is_row or type(value) in _NUMBERS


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
    are_several = values.ndim == positions.ndim == 1 and len(positions) > 1
    if are_several and 1 <= least(positions) <= most(positions) <= len(values):
        return values[positions.astype(np.intp) - 1].view(Vector)
    return None


def _float_cell(x: Frame | Matrix, key: Any) -> tuple[float, int, int] | None:
    """The value and the place of one cell in a column of floats."""
    if type(key) is not tuple or len(key) != 2:
        return None
    rows, columns = x.index, x.columns
    i, j = single_place(key[0], len(rows), rows), single_place(key[1], len(columns), columns)
    if i is None or j is None or (column := column_at(x, j)).dtype is not FLOAT:
        return None
    return column.__array__().item(i), i, j
