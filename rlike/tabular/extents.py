"""The size of a value, the labels of its axes, and its two ends."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.core.dispatch import public
from rlike.printing.layout import position_labels
from rlike.tabular.rows import as_frame, row_count, rows_at
from rlike.values.arrays import axes_of
from rlike.values.atoms import bare, numbers, texts
from rlike.values.frames import Matrix, dimnames_of, matrix_of
from rlike.values.labels import title_of
from rlike.values.lists import RList
from rlike.values.series import OneWayTable
from rlike.values.vectors import simplified, vector


def _shape_of(x: Any) -> tuple[int, ...]:
    shape = getattr(x, "shape", ())
    return shape if len(shape) > 1 or isinstance(x, OneWayTable) else ()


@public
def dim(x: Any) -> Any:
    """The numbers of rows and columns of `x`; None for a vector.

    Examples
    --------
    >>> dim(data("iris"))
    [1] 150   5
    """
    shape = _shape_of(x)
    return simplified(np.array(shape)) if shape else None


@public
def nrow(x: Any) -> int | None:
    """The number of rows of `x`; None for a vector, which has a `length`.

    Examples
    --------
    >>> nrow(data("iris"))
    150
    """
    shape = _shape_of(x)
    return shape[0] if shape else None


@public
def ncol(x: Any) -> int | None:
    """The number of columns of `x`; None for a vector.

    Examples
    --------
    >>> ncol(data("iris"))
    5
    """
    shape = _shape_of(x)
    return shape[1] if len(shape) > 1 else None


def _labels(x: Any, axis: int) -> Any:
    labels = axes_of(as_frame(x))[axis] if axis < len(_shape_of(x)) else None
    return None if labels is None else vector(texts(labels).copy())


@public
def rownames(x: Any) -> Any:
    """The row labels of the frame, matrix or table `x` as text; None if it has none.

    Examples
    --------
    >>> rownames(rbind(a=1, b=2))
    [1] "a" "b"
    """
    return _labels(x, 0)


@public
def colnames(x: Any) -> Any:
    """The column names of the frame, matrix or table `x`; None if it has none.

    Examples
    --------
    >>> colnames(data("cars"))
    [1] "speed" "dist"
    """
    return _labels(x, 1)


@public
def dimnames(x: Any) -> RList | None:
    """A list with the labels of each axis of `x`; None if no axis has any.

    Examples
    --------
    >>> dimnames(table(coin=c("H", "T")))
    $coin
    [1] "H" "T"
    """
    axes = axes_of(as_frame(x)) if _shape_of(x) else []
    if all(axis is None for axis in axes):
        return None
    return RList(("" if axis is None else title_of(axis) or "", _labels(x, k)) for k, axis in enumerate(axes))


@public
def head(x: Any, n: Any = 6) -> Any:
    """The first rows or elements.

    Parameters
    ----------
    x
        A frame, matrix, vector or list.
    n : int
        How many; if negative, how many to leave off the end. A second number does the same for columns.

    Examples
    --------
    >>> head(data("cars"), 2)
      speed dist
    1     4    2
    2     4   10
    """
    x = as_frame(x)
    return _part(x, [slice(count) for count in _counts(x, n)])


@public
def tail(x: Any, n: Any = 6) -> Any:
    """The last rows or elements.

    Parameters
    ----------
    x
        A frame, matrix, vector or list. The rows of a matrix without names keep their numbers.
    n : int
        How many; if negative, how many to leave off the start. A second number does the same for columns.

    Examples
    --------
    >>> tail(data("cars"), 2)
       speed dist
    49    24  120
    50    25   85
    """
    x = as_frame(x)
    part = _part(x, [slice(-count, None) if count else slice(0) for count in _counts(x, n)])
    rows, columns = dimnames_of(part)
    if isinstance(part, Matrix | np.ndarray) and part.ndim == 2 and rows is None:
        return matrix_of(bare(part), position_labels(len(x))[len(x) - len(part) :], columns)
    return part


def _counts(x: Any, n: Any) -> list[int]:
    counts, sizes = numbers(n, "n"), _shape_of(x) or (row_count(x),)
    if np.isnan(counts).any() or not 1 <= len(counts) <= min(2, len(sizes)):
        raise ValueError(
            "invalid 'n' - give one number, or two for the rows and columns of a matrix or frame"
        )
    return [int(min(max(count, -size), size)) for count, size in zip(counts.tolist(), sizes, strict=False)]


def _part(x: Any, spans: list[slice]) -> Any:
    part = None if x is None else rows_at(x, spans[0])
    if part is None or len(spans) == 1:
        return part
    return part.iloc[:, spans[1]] if isinstance(part, pd.DataFrame) else part[:, spans[1]]
