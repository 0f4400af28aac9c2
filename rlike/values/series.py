"""Named vectors, the columns of frames, and one-way tables."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.conditions import did_you_mean
from rlike.core.types import Array
from rlike.values.arithmetic import ActsAsItsElement, ROperators, ShownAsInR, for_users
from rlike.values.atoms import SCALARS, bare, kind_of, missing
from rlike.values.guards import has_element, refuse_builtin_total, refuse_lost_assignment
from rlike.values.labels import UNNAMED, index_of, placement, refuse_reordering
from rlike.values.operators import ARITHMETIC
from rlike.values.vectors import FromOne, Position, Vector, checked_key, positions


class Series(ROperators, ActsAsItsElement, ShownAsInR, pd.Series):
    """A pandas Series that prints and pairs as an R vector does.

    It is a named vector, unless it came out of a data frame: then its index holds row labels, which
    R does not show.
    """

    _metadata = [*pd.Series._metadata, "is_column"]  # noqa: RUF012
    __pandas_priority__ = pd.Series.__pandas_priority__ + 1
    is_column = False

    @property
    def _constructor(self) -> type:
        return type(self)

    def __finalize__(self, other: Any, method: str | None = None, **kwargs: Any) -> "Series":
        super().__finalize__(other, method, **kwargs)
        if isinstance(other, pd.DataFrame):
            is_column = getattr(type(other), "HAS_COLUMNS", False) and self.index.is_(other.index)
            object.__setattr__(self, "is_column", is_column)
        elif self.is_column and isinstance(other, pd.Series):
            # Group means and quantiles of a column have labels of their own, which must show.
            same_rows = self.index.name == other.index.name and self.index.dtype == other.index.dtype
            object.__setattr__(self, "is_column", same_rows)
        return self

    def _takes(self, other: Any) -> bool:
        if isinstance(other, pd.Series):
            refuse_reordering(self.index, other.index)
        vectors = (np.ndarray, list, tuple, range, pd.Series, pd.Index, pd.api.extensions.ExtensionArray)
        return isinstance(other, (*SCALARS, *vectors, pd.Timedelta))

    def _operated(self, symbol: str, other: Any, reflected: bool) -> Any:
        if self.is_column and type(other) is int and symbol in ARITHMETIC:
            other = float(other)  # R's 70 is no integer, and so neither is year - 70
        result = super()._operated(symbol, other, reflected)
        if result is NotImplemented and symbol in ("==", "!=") and not isinstance(other, pd.DataFrame):
            compare = pd.Series.__eq__ if symbol == "==" else pd.Series.__ne__
            return compare(self, other)  # df.dtypes == object
        return result

    def _holding(self, values: Array, other: Any = None) -> Any:
        if values.ndim > 1:
            return values.view(Vector)
        fitting = [x for x in (self, other) if isinstance(x, pd.Series) and len(x) == len(values)]
        source = next((x for x in fitting if names_of(x) is not None), fitting[0] if fitting else None)
        return values.view(Vector) if source is None else relabelled(source, values)

    def reindex(self, index: Any = None, **kwargs: Any) -> Any:
        """As pandas', but when a frame takes this as a column, each value finds its own row or it fails."""
        if kwargs or not isinstance(index, pd.Index) or self.index.equals(index):
            return super().reindex(index, **kwargs)
        values = pd.api.extensions.take(self.array, placement(self.index, index), allow_fill=True)
        return self._constructor(values, index=index, name=self.name)

    def __getitem__(self, key: Any) -> Any:
        try:
            return super().__getitem__(checked_key(key))
        except KeyError:
            if isinstance(key, str):
                raise KeyError(f"no element is named '{key}'{did_you_mean(key, self.index[:1000])}") from None
            if np.asarray(key).dtype.kind in "if":
                raise KeyError(
                    f"no element is labelled {key}: at(x)[k] counts from 1, x.iloc[k] from 0"
                ) from None
            raise

    def __iter__(self) -> Iterator[Any]:
        refuse_builtin_total(self)
        return super().__iter__()

    __contains__ = for_users(
        "contains", lambda self, item: has_element(self, item) if self.is_column else item in self.index
    )

    def __setitem__(self, key: Any, value: Any) -> None:
        refuse_lost_assignment(self)
        super().__setitem__(key, value)


class OneWayTable(Series):
    """Counts by level. The name of the index prints above them."""


class NamedPositions(FromOne, Series):
    """Positions counted from 1, under the names of the elements that they point to."""

    @property
    def _constructor(self) -> Any:
        return _positions_or_series

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        return Position(part) if isinstance(part, float) and part.is_integer() else part

    def __iter__(self) -> Iterator[Any]:
        return iter(positions(self.to_numpy()))

    def __neg__(self) -> "NamedPositions":
        return named_positions(-self.to_numpy(), self.index)

    def __add__(self, other: Any) -> Any:
        return named(positions(self.to_numpy()), self.index) + other

    def __sub__(self, other: Any) -> Any:
        return named(positions(self.to_numpy()), self.index) - other


def _positions_or_series(*args: Any, **kwargs: Any) -> Series:
    """What pandas derives from positions is positions, unless it has another type."""
    result = Series(*args, **kwargs)
    return NamedPositions(result, copy=False) if result.dtype == np.float64 else result


def named_positions(from_one: Any, names: pd.Index) -> NamedPositions:
    return NamedPositions(np.asarray(from_one, dtype=np.float64), index=names, copy=False)


def names_of(x: Any) -> pd.Index | None:
    """R's names of a vector. A column has none, whatever its row labels."""
    if isinstance(x, Series):
        return None if x.is_column or x.index.name == UNNAMED else x.index
    if isinstance(x, pd.Series):
        return x.index if x.name is None and x.index.dtype.kind not in "iu" else None
    return getattr(x, "element_names", None) if isinstance(x, pd.Categorical) else None


def for_pandas(values: Any) -> Any:
    """Values as a pandas column should hold them: flags and integers with gaps become nullable."""
    if type(values) is np.ndarray and values.dtype == np.float64 and values.ndim:
        return values
    if isinstance(values, pd.Series | pd.Index) and not isinstance(values, FromOne):
        return values.array
    if isinstance(values, pd.api.extensions.ExtensionArray):
        return values
    array, kind = bare(values), kind_of(values)
    if kind == "logical" and array.dtype == object:
        return pd.arrays.BooleanArray(array == 1, missing(array))
    if kind == "integer" and array.dtype.kind == "f":
        return pd.array(array, dtype="Int64") if missing(array).any() else array.astype(np.int64)
    return array


def named(values: Any, names: Any, cls: type[Series] = Series) -> Series:
    """A named vector. It takes over `values` without a copy."""
    return cls(for_pandas(values), index=index_of(names), copy=False)


def column(values: Any, rows: pd.Index, name: Any = None) -> Series:
    """A vector that carries row labels but has no names."""
    result = Series(for_pandas(values), index=rows, name=name, copy=False)
    object.__setattr__(result, "is_column", True)
    return result


def relabelled(source: pd.Series, values: Any) -> Series:
    """New values under the labels of `source`."""
    if names_of(source) is None:
        return column(values, source.index, source.name)
    return named(values, source.index, type(source) if isinstance(source, OneWayTable) else Series)
