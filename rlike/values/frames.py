"""Data frames, matrices with names, and two-way tables."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray
from pandas.api.internals import create_dataframe_from_blocks

from rlike.core.conditions import did_you_mean
from rlike.core.naming import python_name
from rlike.core.types import Array
from rlike.values.adoption import adopted, constructor_of
from rlike.values.arithmetic import ActsAsItsElement, ROperators, ShownAsInR
from rlike.values.atoms import BARE_TYPES, SCALARS, bare
from rlike.values.attributes import KeepsAttributes
from rlike.values.guards import refuse_builtin_total, refuse_lost_assignment
from rlike.values.labels import (
    COLUMN_NAMES,
    UNNAMED,
    column_names,
    from_one,
    index_of,
    is_reordering,
    refuse_reordering,
)
from rlike.values.operators import paired
from rlike.values.series import OneWayTable, Series, for_pandas, names_of
from rlike.values.vectors import Vector, checked_key

_OPERANDS = (*SCALARS, np.ndarray, list, tuple, pd.Series, pd.DataFrame)


class Labelled(ShownAsInR, pd.DataFrame):
    """What frames and matrices share: R's look, and dotted columns that answer to an underscore."""

    @property
    def _constructor(self) -> type:
        return constructor_of(type(self), pd.DataFrame)

    _constructor_sliced = constructor_of(Series, pd.Series)

    def __getitem__(self, key: Any) -> Any:
        if type(key) is tuple and self.columns.nlevels == 1:
            raise IndexError("pandas' [] takes columns or a mask; for R's d[i, j] write at(d)[i, j]")
        try:
            return super().__getitem__(checked_key(key))
        except KeyError:
            if np.asarray(key).dtype.kind not in "if":
                raise
            raise KeyError(
                "pandas' [] takes the names of columns; for R's d[j] or d[, j] write at(d)[j] or at(d)[:, j]"
            ) from None

    def __iter__(self) -> Iterator[Any]:
        refuse_builtin_total(self)
        return super().__iter__()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            return super().__getattr__(name)
        if (found := find_column(self, name)) is not None:
            return self[found]
        raise AttributeError(f"there is no column or attribute '{name}'{did_you_mean(name, self.columns)}")


class Frame(ROperators, Labelled):
    """A pandas DataFrame that prints and computes as an R data frame, and takes new columns as R does."""

    HAS_COLUMNS = True
    columns: pd.Index
    __pandas_priority__ = pd.DataFrame.__pandas_priority__ + 1

    def __setitem__(self, key: Any, value: Any) -> None:
        refuse_lost_assignment(self)
        if isinstance(key, str) and value is None and key in self.columns:
            del self[key]
        else:
            before = self.columns
            super().__setitem__(key, self._as_column(value) if isinstance(key, str) else value)
            if self.columns is not before and before.dtype == COLUMN_NAMES != self.columns.dtype:
                self.columns = column_names(self.columns.tolist()).rename(before.name)

    def __setattr__(self, name: str, value: Any) -> None:
        """R's `d$x <- value`, also for a new column, which pandas would keep beside the frame."""
        if name.startswith("_") or name in ("index", "columns", "attrs", *self._metadata):
            super().__setattr__(name, value)
            return
        refuse_lost_assignment(self)
        if hasattr(type(self), name):
            raise AttributeError(f'pandas owns the name .{name}: write df["{name}"] = value')
        self[find_column(self, name) or name] = value

    def _operated(self, symbol: str, other: Any, reflected: bool) -> Any:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        shape = getattr(other, "shape", ())
        if len(shape) == 2 and shape not in (self.shape, (len(self), 1)):
            raise ValueError(
                f"'{symbol}' only defined for equally-sized data frames, not {self.shape} and {shape}"
            )
        if isinstance(other, pd.DataFrame):
            refuse_reordering(self.index, other.index)
            refuse_reordering(self.columns, other.columns)
        pairs = zip(self.items(), self._per_column(other), strict=True)
        return self._of_columns([values._operated(symbol, part, reflected) for (_, values), part in pairs])

    def _per_column(self, other: Any) -> list[Any]:
        """What each column is paired with."""
        if isinstance(other, pd.Series) and other.index.equals(self.columns):
            return list(other)  # pandas' own df - df.mean()
        if isinstance(other, pd.DataFrame) and other.shape == self.shape:
            return [values.array for _, values in other.items()]
        if isinstance(other, SCALARS) or np.shape(other) == (len(self),):
            return [other] * self.shape[1]
        return list(np.broadcast_to(paired(np.empty(self.shape, bool), bare(other))[1], self.shape).T)

    def _of_columns(self, columns: list[pd.Series]) -> Frame:
        """A frame with these labels. It takes over the columns, which must be new."""
        return frame_of(self.columns, [values.array for values in columns], self.index, copy=False)

    def _negated(self) -> Frame:
        return self._of_columns([~values for _, values in self.items()])

    def __round__(self, ndigits: int | None = None) -> Frame:
        rounded = [
            round(values, ndigits) if values.dtype.kind in "fi" else values.copy()
            for _, values in self.items()
        ]
        return type(self)(self._of_columns(rounded)).__finalize__(self)

    def _as_column(self, value: Any) -> Any:
        if isinstance(value, Vector | pd.DataFrame) and value.shape in ((len(self), 1), (len(self),), (1,)):
            value = value.iloc[:, 0] if isinstance(value, pd.DataFrame) else for_pandas(value.reshape(-1))
            return value[0] if len(value) == 1 != len(self) else value
        if not isinstance(value, pd.Series) or value.index.equals(self.index):
            return value
        if len(value) == 1 and names_of(value) is not None and value.index.dtype.kind not in "iu":
            return value.item()
        if is_reordering(value.index, self.index):
            if names_of(value) is None:
                raise ValueError(
                    "the column has this frame's row labels in another order: assign x.to_numpy() to go "
                    "by position as R does, or x.reindex(frame.index) to go by label"
                )
        elif len(value) == len(self):
            return value.array
        return value


class Matrix(ROperators, ActsAsItsElement, KeepsAttributes, Labelled):
    """A matrix with names on one axis or both."""

    IS_MATRIX = True
    __pandas_priority__ = Frame.__pandas_priority__ + 1

    def _takes(self, other: Any) -> bool:
        return isinstance(other, _OPERANDS)

    def _holding(self, values: Array, other: Any = None) -> Any:
        if values.shape != self.shape:
            return other._holding(values) if isinstance(other, Matrix) else values.view(Vector)
        cls = type(self) if values.dtype.kind in "fi" else Matrix  # a comparison of counts is no table
        return cls(values, index=self.index.view(), columns=self.columns.view(), copy=False)


class Table(Matrix):
    """A two-way table. The names of its axes print with it; an unnamed one is ""."""


class AnovaTable(Frame):
    """A table of tests under a heading. `attrs["heading"]` holds the heading's lines."""


# A column by its name. It shares the frame's memory, and while it lives pandas copies before it writes.
column_of: Callable[[pd.DataFrame, Any], Any] = pd.DataFrame.__getitem__


def column_at(frame: pd.DataFrame, place: int) -> pd.Series:
    """The column at a place counted from 0."""
    names = frame.columns
    is_plain = names.is_unique and names.inferred_type == "string"  # `iloc` takes twice as long
    return column_of(frame, names[place]) if is_plain else frame.iloc[:, place]


def refill(target: pd.DataFrame, contents: pd.DataFrame) -> None:
    """Give a frame or matrix the cells and labels of another, in place."""
    attrs = target.attrs
    pd.DataFrame.__init__(target, contents)
    target.attrs = attrs


def find_column(frame: pd.DataFrame, name: str) -> Any:
    """The column called `name`, or the dotted one that `name` spells with underscores; else None."""
    if name in frame.columns:
        return name
    return next((x for x in frame.columns.tolist() if isinstance(x, str) and python_name(x) == name), None)


def frame(columns: Mapping[str, Any], rows: pd.Index | None = None, cls: type[Frame] = Frame) -> Frame:
    """A data frame from columns of one length, paired by position and labelled from 1."""
    arrays = [for_pandas(values) for values in columns.values()]
    rows = from_one(len(arrays[0]) if arrays else 0) if rows is None else rows
    return frame_of(list(columns), arrays, rows, cls=cls)


def frame_of(
    names: Sequence[str] | pd.Index, columns: list[Any], rows: pd.Index, copy: bool = True, cls: type = Frame
) -> Any:
    """A frame whose column names may repeat. Without `copy` it takes over the columns."""
    arrays = [_stored(values, rows) for values in columns]
    blocks, alike = [], defaultdict(list)
    for j, values in enumerate(arrays):
        if not isinstance(values, np.ndarray):
            blocks.append((values.copy() if copy else values, np.array([j])))
        elif copy:
            alike[values.dtype].append(j)
        else:
            blocks.append((values[None], np.array([j])))
    # pandas is quickest with all the columns of one type in one block.
    blocks += [(np.array([arrays[j] for j in places]), np.array(places)) for places in alike.values()]
    labels = names.view() if isinstance(names, pd.Index) else column_names(names)
    return adopted(create_dataframe_from_blocks(blocks, rows.view(), labels), cls)


def _stored(values: Any, rows: pd.Index) -> Any:
    """A column as the array of NumPy or of pandas that a frame keeps."""
    if type(values) is pd.arrays.NumpyExtensionArray:
        values = values.__array__()
    is_ready = (
        values.dtype in BARE_TYPES if type(values) is np.ndarray else isinstance(values, ExtensionArray)
    )
    if is_ready and values.shape == (len(rows),):
        return values
    held = pd.Series(values, index=rows, copy=isinstance(values, pd.Series)).array
    return held.__array__() if type(held) is pd.arrays.NumpyExtensionArray else held


def matrix_of(values: Array, rows: Any = None, columns: Any = None, cls: type[Matrix] = Matrix) -> Any:
    """A matrix with the names given; with none, a plain one. It takes over `values` unless they are lent."""
    values = values if values.flags.writeable else values.copy("K")  # pandas lends its memory read-only
    if rows is None and columns is None:
        return values.view(Vector)
    height, width = values.shape
    held = values.dtype if values.dtype.kind == "O" else None  # pandas would make a text array of each column
    return cls(values, index=_axis(rows, height), columns=_axis(columns, width), dtype=held, copy=False)


def _axis(names: Any, length: int) -> pd.Index:
    if names is None:
        return from_one(length, UNNAMED)
    return index_of(names)


def dimnames_of(x: Any) -> tuple[pd.Index | None, pd.Index | None]:
    """The row and column names of a matrix or frame; None for an axis that has none."""
    if not isinstance(x, pd.DataFrame):
        return None, None
    return (None if x.index.name == UNNAMED else x.index), (None if x.columns.name == UNNAMED else x.columns)


def anova_table(
    columns: Mapping[str, Any],
    rows: Sequence[str],
    heading: Sequence[str],
    cls: type[AnovaTable] = AnovaTable,
) -> AnovaTable:
    """A table of tests. Its cells are NaN where R leaves them blank."""
    table = frame_of(list(columns), [bare(values) for values in columns.values()], index_of(rows), cls=cls)
    table.attrs["heading"] = list(heading)
    return table


def is_table(x: object) -> bool:
    return isinstance(x, Table | OneWayTable)
