"""Totals, means and shares along the axes of a matrix or table."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import is_data_frame
from rlike.base.totals import mean
from rlike.core.conditions import listed
from rlike.core.dispatch import public
from rlike.core.records import as_text
from rlike.core.types import Array, Floats
from rlike.language.echo import Echo
from rlike.numerics.blocks import CACHED_ROWS
from rlike.tabular.reductions import LONG, Reduction
from rlike.tabular.rows import as_frame
from rlike.values.arrays import axes_of, is_any_table, labelled
from rlike.values.atoms import BARE_TYPES, bare, kind_of, number, numbers
from rlike.values.frames import Frame
from rlike.values.labels import has_automatic_labels, index_of, title_of, untitled
from rlike.values.vectors import vector


@public
def colSums(x: Any, na_rm: bool = False) -> Any:
    """The sum of each column of the matrix or frame `x`. `na_rm` leaves out missing values.

    Examples
    --------
    >>> colSums(data("cars"))
    speed  dist
      770  2149
    """
    return _totals(x, 0, na_rm, as_mean=False)


@public
def colMeans(x: Any, na_rm: bool = False) -> Any:
    """The mean of each column of the matrix or frame `x`. `na_rm` leaves out missing values.

    Examples
    --------
    >>> colMeans(data("cars"))
    speed  dist
    15.40 42.98
    """
    return _totals(x, 0, na_rm, as_mean=True)


@public
def rowSums(x: Any, na_rm: bool = False) -> Any:
    """The sum of each row of the matrix or frame `x`. `na_rm` leaves out missing values.

    Examples
    --------
    >>> rowSums(cbind(c(1, 2), c(10, 20)))
    [1] 11 22
    """
    return _totals(x, 1, na_rm, as_mean=False)


@public
def rowMeans(x: Any, na_rm: bool = False) -> Any:
    """The mean of each row of the matrix or frame `x`. `na_rm` leaves out missing values.

    Examples
    --------
    >>> rowMeans(cbind(c(1, 2), c(10, 20)))
    [1]  5.5 11.0
    """
    return _totals(x, 1, na_rm, as_mean=True)


def numeric_cells(x: Any, name: str = "x") -> Array:
    """The cells of a matrix or frame as floats. The error names a column that holds no numbers."""
    if isinstance(x, Frame):
        dtypes = x.dtypes.tolist()
        if all(isinstance(dtype, np.dtype) and dtype in BARE_TYPES for dtype in dtypes):
            return x.to_numpy(np.float64)
        for label, dtype in zip(x.columns, dtypes, strict=True):
            if dtype.kind not in "fiub" and (kind := kind_of(x[label])) in ("character", "factor", "date"):
                raise TypeError(
                    f"'{name}' must be numeric or complex, but its column {label} is of type {kind}"
                )
    return numbers(x, name)


def _totals(x: Any, along: int, na_rm: bool, as_mean: bool) -> Any:
    x = as_frame(x)
    values, axes = numeric_cells(x), axes_of(x)
    if values.ndim < 2:
        raise ValueError("'x' must be an array of at least two dimensions; a vector has sum_() and mean()")
    if is_data_frame(x) and has_automatic_labels(x):
        axes[0] = None
    over = (0,) if along == 0 else tuple(range(1, values.ndim))
    totals = (_means if as_mean else _sums)(values, over, na_rm)
    kept = [axis for k, axis in enumerate(axes) if k not in over]
    return labelled(totals, [untitled(kept[0])] if len(kept) == 1 else kept)


def _sums(values: Floats, over: tuple[int, ...], na_rm: bool) -> Floats:
    if na_rm and (gaps := np.isnan(values)).any():
        values = np.where(gaps, 0, values)
    if values.ndim == 2 and values.size > CACHED_ROWS and values.strides[1] < values.strides[0]:
        return np.einsum("ij->j" if over == (0,) else "ij->i", values)  # `sum` is slow on short rows
    return values.sum(over)


def _means(values: Floats, over: tuple[int, ...], na_rm: bool) -> Floats:
    """With more than a float's precision, so that a mean which ends in 5 prints as R's does."""
    if values.ndim == 2 and values.size > LONG:
        rows = values.T if over == (0,) else values
        if rows.shape[1] >= LONG:
            return np.array([mean(np.ascontiguousarray(row), na_rm=na_rm) for row in rows])
        return Reduction(mean, na_rm).of_rows(rows)  # type: ignore[return-value]
    present = ~np.isnan(values) if na_rm else True
    totals = values.sum(over, where=present, dtype=np.longdouble)
    totals /= np.sum(present, over) if na_rm else math.prod(values.shape[k] for k in over)
    return totals.astype(np.float64)


def chosen_axes(margin: Any, axes: list[Any], name: str = "margin") -> tuple[int, ...]:
    """Axes given by their numbers from 1 or by their titles, as numbers from 0."""
    if type(margin) is int and 1 <= margin <= len(axes):
        return (margin - 1,)
    titles = [None if axis is None else title_of(axis) for axis in axes]
    wanted = bare(margin).tolist()
    places = [titles.index(x) + 1 if isinstance(x, str) and x in titles else x for x in wanted]
    if not all(place in range(1, len(axes) + 1) for place in places) or len(set(places)) < len(places):
        known = listed([*range(1, len(axes) + 1), *filter(None, titles)])
        raise ValueError(f"'{name}' does not match dim(X): got {listed(wanted)}, and the axes are {known}")
    return tuple(int(place) - 1 for place in places)


def _sums_within(values: Array, kept: tuple[int, ...]) -> Array:
    return values.sum(tuple(k for k in range(values.ndim) if k not in kept), keepdims=True)


def _counts_or_numbers(x: Any) -> Array:
    return bare(x) if not isinstance(x, Frame) and bare(x).dtype.kind == "i" else numeric_cells(x)


@public
def prop_table(x: Any, margin: Any = None) -> Any:
    """Each cell as a share of the total. `proportions` is the same function.

    Parameters
    ----------
    x
        A table, matrix or vector.
    margin
        1 for shares of each row, 2 for shares of each column; or several axes, or their titles.

    Examples
    --------
    >>> prop_table(table(coin=c("H", "T", "H", "H")))
    coin
       H    T
    0.75 0.25
    """
    values, axes = numeric_cells(x), axes_of(x)
    shares = values / _sums_within(values, () if margin is None else chosen_axes(margin, axes))
    if isinstance(x, Frame):
        return Frame(shares, index=x.index, columns=x.columns)
    return labelled(shares, axes, is_any_table(x))


proportions = prop_table


@public
def margin_table(x: Any, margin: Any = None) -> Any:
    """The totals of a table over all axes but the given ones.

    Parameters
    ----------
    x
        A table or matrix.
    margin
        The axes to keep, by number or title. With none, the grand total.

    Examples
    --------
    >>> margin_table(table(a=c(1, 1, 2), b=c(1, 2, 2)), 2)
    b
    1 2
    1 2
    """
    values, axes = _counts_or_numbers(x), axes_of(x)
    kept = () if margin is None else chosen_axes(margin, axes)
    totals = np.moveaxis(_sums_within(values, kept), kept, range(len(kept)))
    return labelled(totals.reshape(totals.shape[: len(kept)]), [axes[k] for k in kept], is_any_table(x))


@public
def addmargins(
    A: Any, margin: Any = None, FUN: Callable[[Any], Any] | None = None, quiet: bool = False
) -> Any:
    """A table with its totals added.

    Parameters
    ----------
    A
        A table or matrix.
    margin
        The axes to extend: 1 adds a row, 2 a column. By default all.
    FUN : callable
        What to compute in place of the sum.
    quiet : bool
        Do not print the order in which `FUN` goes over several axes.

    Examples
    --------
    >>> addmargins(table(coin=c("H", "T", "H")))
    coin
      H   T Sum
      2   1   3
    """
    values, axes = numeric_cells(A, "A"), axes_of(A)
    if values.ndim < 2 and not is_any_table(A):
        raise TypeError("'A' must be an array or table; table() makes one")
    label = "Sum" if FUN is None else Echo(addmargins).text("FUN", 2)
    extended = range(values.ndim) if margin is None else chosen_axes(margin, axes)
    if FUN is not None and len(extended) > 1 and not quiet:
        titles = [
            f"{i}: {'' if axes[k] is None else title_of(axes[k]) or ''}" for i, k in enumerate(extended, 1)
        ]
        print(as_text(["Margins computed over dimensions", "in the following order:", *titles]))
    for k in extended:
        if FUN is None:
            added = values.sum(k)
        else:
            added = np.apply_along_axis(lambda cells: number(FUN(vector(cells)), "FUN's result"), k, values)
        old = pd.Index([""] * values.shape[k]) if axes[k] is None else axes[k]
        axes[k] = index_of([*old.tolist(), label]).rename(old.name)
        values = np.concatenate([values, np.expand_dims(added, k)], k)
    return labelled(values, axes, is_any_table(A))
