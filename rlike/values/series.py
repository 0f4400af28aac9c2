"""Named vectors, the columns of frames, and one-way tables."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.conditions import did_you_mean
from rlike.core.types import Array, Flags
from rlike.values.adoption import constructor_of
from rlike.values.arithmetic import ActsAsItsElement, ROperators, ShownAsInR, for_users
from rlike.values.atoms import BARE_TYPES, SCALARS, bare, kind_of, missing, with_missing
from rlike.values.guards import has_element, refuse_builtin_total, refuse_lost_assignment
from rlike.values.labels import UNNAMED, index_of, placement, refuse_reordering
from rlike.values.operators import ARITHMETIC
from rlike.values.vectors import FromOne, Position, checked_key, positions, vector

_HELD_BY_PANDAS = (pd.Series, pd.Index, pd.api.extensions.ExtensionArray)
_OPERANDS = (*SCALARS, *_HELD_BY_PANDAS, np.ndarray, list, tuple, range, pd.Timedelta)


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
        return constructor_of(type(self), pd.Series)

    def __setattr__(self, name: str, value: Any) -> None:
        # Every new Series is given a name, which pandas would first look for among the labels.
        (object if name == "name" else pd.Series).__setattr__(self, name, value)

    def __finalize__(self, other: Any, method: str | None = None, **kwargs: Any) -> Series:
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
        return isinstance(other, _OPERANDS)

    def _operated(self, symbol: str, other: Any, reflected: bool) -> Any:
        if self.is_column and type(other) is int and symbol in ARITHMETIC:
            other = float(other)  # R's 70 is no integer, and so neither is year - 70
        result = super()._operated(symbol, other, reflected)
        if result is NotImplemented and symbol in ("==", "!=") and not isinstance(other, pd.DataFrame):
            compare = pd.Series.__eq__ if symbol == "==" else pd.Series.__ne__
            return compare(self, other)  # df.dtypes == object
        return result

    def _holding(self, values: Array, other: Any = None) -> Any:
        fits = values.shape == self.shape
        other_fits = isinstance(other, pd.Series) and values.shape == other.shape
        if other_fits and (not fits or (names_of(self) is None and names_of(other) is not None)):
            return relabelled(other, values)
        return relabelled(self, values) if fits else vector(values)

    def _marked(self, flags: Flags, gaps: Flags) -> Any:
        return pd.arrays.BooleanArray(flags & ~gaps, gaps) if flags.ndim == 1 else with_missing(flags, gaps)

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

    def __neg__(self) -> NamedPositions:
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
    return NamedPositions(np.asarray(from_one, dtype=np.float64), index=names.view(), copy=False)


def names_of(x: Any) -> pd.Index | None:
    """R's names of a vector. A column has none, whatever its row labels."""
    if isinstance(x, Series):
        return None if x.is_column or x.index.name == UNNAMED else x.index
    if isinstance(x, pd.Series):
        return x.index if x.name is None and x.index.dtype.kind not in "iu" else None
    return getattr(x, "element_names", None) if isinstance(x, pd.Categorical) else None


def for_pandas(values: Any) -> Any:
    """Values as a pandas column should hold them: flags and integers with gaps become nullable."""
    if type(values) is np.ndarray and values.dtype in BARE_TYPES and values.ndim:
        return values
    if isinstance(values, _HELD_BY_PANDAS) and not isinstance(values, FromOne):
        return getattr(values, "array", values)
    array = bare(values)
    kind = kind_of(values)
    if kind == "logical" and array.dtype == object:
        flags = array.astype(np.float64)
        return pd.arrays.BooleanArray(flags == 1, missing(flags))
    if kind == "integer" and array.dtype.kind == "f":
        return pd.array(array, dtype="Int64") if missing(array).any() else array.astype(np.int64)
    return array


def named(values: Any, names: Any, cls: type[Series] = Series) -> Series:
    """A named vector. It takes over `values` without a copy."""
    return cls(for_pandas(values), index=index_of(names), copy=False)


def column(values: Any, rows: pd.Index, name: Any = None) -> Series:
    """A vector that carries row labels but has no names."""
    result = Series(for_pandas(values), index=rows.view(), name=name, copy=False)
    object.__setattr__(result, "is_column", True)
    return result


def relabelled(source: pd.Series, values: Any) -> Series:
    """New values under the labels of `source`."""
    if names_of(source) is None:
        return column(values, source.index, source.name)
    return named(values, source.index, type(source) if isinstance(source, OneWayTable) else Series)
