"""Making and reshaping matrices."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import count, flat, is_data_frame, recycled, row_names_of
from rlike.base.combining import concatenated
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.types import Array
from rlike.printing.text import aligned
from rlike.tabular.arguments import as_written_in_r, checked_size, has_parts, named_parts
from rlike.tabular.rows import as_frame
from rlike.values.arrays import axes_of, is_any_table, labelled
from rlike.values.atoms import NA, bare, kind_of, missing, numbers, texts
from rlike.values.cells import cells_of
from rlike.values.frames import matrix_of
from rlike.values.labels import untitled
from rlike.values.series import named, names_of
from rlike.values.vectors import simplified, vector

_PLAIN_NUMBERS = frozenset([np.dtype(np.float64), np.dtype(np.int64)])


@public
def matrix(
    data: Any = NA,
    nrow: int | None = None,
    ncol: int | None = None,
    byrow: bool = False,
    dimnames: Any = None,
) -> Any:
    """A matrix, filled column by column.

    Parameters
    ----------
    data
        The values, repeated as needed.
    nrow, ncol : int
        The size. One that is left out follows from the length of `data`.
    byrow : bool
        Fill row by row.
    dimnames
        A list of the row names and the column names; either may be `None`.

    Examples
    --------
    >>> matrix(c(1, 2, 3, 4), nrow=2, dimnames=list_(c("a", "b"), None))
      [,1] [,2]
    a    1    3
    b    2    4
    """
    values = _contents(data)
    rows = None if nrow is None else count(nrow, "nrow")
    columns = count(ncol, "ncol") if ncol is not None else 1 if rows is None else _enough(values, rows)
    rows = _enough(values, columns) if rows is None else rows
    _check_fit(len(values), rows, columns)
    return _shaped(values, (rows, columns), dimnames, "C" if byrow else "F")


@public
def array(data: Any = NA, dim: Any = None, dimnames: Any = None) -> Any:
    """An array of any number of ways, whose first index runs fastest.

    Parameters
    ----------
    data
        The values, repeated as needed.
    dim
        The length of each axis.
    dimnames
        A list with the labels of each axis.

    Examples
    --------
    >>> dim(array(0, c(2, 3, 4)))
    [1] 2 3 4
    """
    values = _contents(data)
    shape = (len(values),) if dim is None else tuple(count(n, "dim") for n in numbers(dim, "dim"))
    return _shaped(values, shape, dimnames, "F")


def _contents(data: Any) -> Array:
    if has_parts(data):
        raise TypeError("'data' must be a vector: as_matrix() converts a data frame, and rbind() joins rows")
    return flat(as_written_in_r(data))


def _enough(values: Array, other_side: int) -> int:
    if other_side == 0 and len(values):
        raise ValueError("data is too long for a matrix with no rows or no columns")
    return math.ceil(len(values) / max(other_side, 1))


def _check_fit(n: int, rows: int, columns: int) -> None:
    if n <= 1 or rows * columns % n == 0:
        return None
    for side, unit in ((rows, "rows"), (columns, "columns")):
        if max(n, side) % min(n, side):
            return warn(
                f"data length [{n}] is not a sub-multiple or multiple of the number of {unit} [{side}]"
            )
    return warn(f"data length differs from size of matrix: [{n} != {rows} x {columns}]")


def _shaped(values: Array, shape: tuple[int, ...], dimnames: Any, order: Any) -> Any:
    filled = recycled(values if len(values) else np.array([NA]), checked_size(shape))
    filled = filled.copy() if np.may_share_memory(filled, values) else filled
    return labelled(filled.reshape(shape, order=order), _given_axes(dimnames, shape))


def _given_axes(dimnames: Any, shape: tuple[int, ...]) -> list[pd.Index | None]:
    if dimnames is not None and not has_parts(dimnames):
        raise TypeError("'dimnames' must be a list: write dimnames=list_(row_names, column_names)")
    pairs = [] if dimnames is None else named_parts(dimnames)
    if len(pairs) > len(shape):
        raise ValueError(f"length of 'dimnames' [{len(pairs)}] must match that of 'dims' [{len(shape)}]")
    has_titles = any(title for title, _ in pairs)
    axes: list[pd.Index | None] = [None] * len(shape)
    for k, (title, labels) in enumerate(pairs):
        if labels is not None:
            axes[k] = axis = pd.Index(texts(labels), dtype=object, name=title if has_titles else None)
            if len(axis) != shape[k]:
                raise ValueError(
                    f"length of 'dimnames' [{k + 1}] not equal to array extent: "
                    f"{len(axis)} names for {shape[k]}"
                )
    return axes


@public
def as_matrix(x: Any) -> Any:
    """The data frame or vector `x` as a matrix. One column of text turns all the others into text.

    Examples
    --------
    >>> as_matrix(data_frame(x=c(1, 2), y=c(0.5, 10)))
         x    y
    [1,] 1  0.5
    [2,] 2 10.0
    """
    x = as_frame(x)
    if is_data_frame(x):
        return matrix_of(_frame_cells(x), row_names_of(x), x.columns)
    values = np.array(bare(x))
    if values.ndim == 2:
        return labelled(values, axes_of(x), is_any_table(x))
    return matrix_of(values.reshape(-1, 1, order="F"), untitled(names_of(x)))


def holds_plain_numbers(frame: pd.DataFrame) -> bool:
    """Whether pandas would make the same matrix of the frame as R."""
    return all(isinstance(x, np.dtype) and x in _PLAIN_NUMBERS for x in frame.dtypes.tolist())


def _frame_cells(frame: pd.DataFrame) -> Array:
    if frame.size and holds_plain_numbers(frame):
        return frame.to_numpy(copy=True)
    columns = [values for _, values in frame.items()]
    if any(kind_of(values) in ("character", "factor", "date") for values in columns):
        columns = [_formatted(values) for values in columns]
    return (concatenated(columns) if columns else np.empty(0)).reshape(frame.shape, order="F")


def _formatted(column: pd.Series) -> Array:
    if kind_of(column) not in ("integer", "double"):
        return texts(column)
    return np.where(missing(bare(column)), NA, np.array(aligned(cells_of(column)), object))


@public
def t(x: Any) -> Any:
    """The transpose of the matrix, table or data frame `x`. A vector becomes one row.

    Examples
    --------
    >>> t(c(a=1, b=2))
         a b
    [1,] 1 2
    """
    if (ways := getattr(x, "ndim", 1)) > 2:
        raise ValueError(f"argument is not a matrix: it has {ways} ways")
    x = as_matrix(x) if has_parts(as_frame(x)) else x
    values = np.array(np.atleast_2d(bare(x))) if ways == 1 and bare(x).ndim == 1 else np.array(bare(x).T)
    return labelled(values, [None, *axes_of(x)[::-1]][-2:], is_any_table(x))


@public
def diag(x: Any = 1, nrow: int | None = None, ncol: int | None = None, names: bool = True) -> Any:
    """The diagonal of a matrix, or a matrix with a given diagonal.

    Parameters
    ----------
    x
        A matrix; a vector to put on the diagonal; or one number, the size of an identity matrix.
    nrow, ncol : int
        The size of the matrix to make.
    names : bool
        Whether a diagonal keeps the names that the rows and columns share.

    Examples
    --------
    >>> diag(2)
         [,1] [,2]
    [1,]    1    0
    [2,]    0    1
    """
    values = bare(x)
    if values.ndim == 2:
        if nrow is not None or ncol is not None:
            raise ValueError("'nrow' or 'ncol' cannot be specified when 'x' is a matrix")
        return _diagonal_of(values, axes_of(x) if names else [None, None])
    if values.size == 1 and nrow is None and ncol is None:
        return diag(1, count(x, "nrow"))
    rows = values.size if nrow is None else count(nrow, "nrow")
    shape = rows, rows if ncol is None else count(ncol, "ncol")
    result = np.zeros(checked_size(shape)).reshape(shape)
    np.fill_diagonal(result, numbers(x))
    return vector(result)


def _diagonal_of(values: Array, axes: list[Any]) -> Any:
    diagonal = values.diagonal().copy()
    rows, columns = (None if axis is None else texts(axis[: len(diagonal)]).tolist() for axis in axes)
    return named(diagonal, rows) if rows is not None and rows == columns else simplified(diagonal)


@public
def upper_tri(x: Any, diag: bool = False) -> Any:
    """Which cells of the matrix `x` lie above its diagonal, or with `diag` also on it.

    Examples
    --------
    >>> upper_tri(diag(2))
          [,1]  [,2]
    [1,] FALSE  TRUE
    [2,] FALSE FALSE
    """
    return vector(~lower_tri(x, not diag))


@public
def lower_tri(x: Any, diag: bool = False) -> Any:
    """Which cells of the matrix `x` lie below its diagonal, or with `diag` also on it.

    Examples
    --------
    >>> sum_(lower_tri(diag(3)))
    3
    """
    n_rows, n_columns = (*np.shape(x), 1)[:2]  # a vector is one column
    return vector(np.tri(n_rows, n_columns, 0 if diag else -1, dtype=bool))
