"""Vectors and matrices without names, and positions that count from 1."""

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from rlike.core.types import Array
from rlike.values.arithmetic import ActsAsItsElement, ROperators, ShownAsInR, for_users
from rlike.values.atoms import FLOAT, SCALARS, Whole, bare, kind_of, missing, scalar, truth_of
from rlike.values.attributes import KeepsAttributes
from rlike.values.guards import has_element, refuse_builtin_total, refuse_lost_assignment
from rlike.values.operators import ARITHMETIC, quietly

_OPERANDS = (*SCALARS, np.ndarray, list, tuple, range, pd.Categorical)


class Vector(ROperators, ActsAsItsElement, KeepsAttributes, ShownAsInR, np.ndarray):  # type: ignore[misc]
    """A NumPy array that prints, compares and pairs as an R vector or matrix does."""

    def _takes(self, other: Any) -> bool:
        return isinstance(other, _OPERANDS)

    def _holding(self, values: Array, other: Any = None) -> Any:
        return values.view(Vector)

    def _operated(self, symbol: str, other: Any, reflected: bool) -> Any:
        """Arithmetic on plain numbers, which fills the loop of a simulation, needs none of R's checks."""
        if symbol in ARITHMETIC and _is_plain(self):
            is_single = type(other) is float or type(other) is int
            if is_single or (_is_plain(other) and other.shape == self.shape):
                a, b = self.view(np.ndarray), float(other) if is_single else other.view(np.ndarray)
                return (quietly(symbol, b, a) if reflected else quietly(symbol, a, b)).view(Vector)
        return super()._operated(symbol, other, reflected)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if array.ndim == 0 else array.view(Vector)

    def __array_function__(self, function: Callable[..., Any], types: Any, args: Any, kwargs: Any) -> Any:
        if function is np.where and args[0] is self and self.dtype == object:
            raise ValueError("np.where() would read NA as true; ifelse() keeps it missing")
        # NumPy's own code expects NumPy's operators.
        result = np.ndarray.__array_function__(
            self.view(np.ndarray), function, (np.ndarray,), _stripped(args), kwargs
        )
        return result.view(Vector) if type(result) is np.ndarray else result

    def __getitem__(self, key: Any) -> Any:
        key = checked_key(key)
        try:
            return super().__getitem__(key)
        except IndexError as error:
            raise IndexError(f"{error}; Python's [] counts from 0, and at(x)[k] indexes as R does") from None

    def __setitem__(self, key: Any, value: Any) -> None:
        if self.dtype == object:
            refuse_lost_assignment(self)  # names(d)[1] = "id"
        if self.dtype.kind in "iub" and not _fits(value, self.dtype):
            raise TypeError(
                f"this vector holds {'flags' if self.dtype == bool else 'whole numbers'} and would "
                "truncate the value; convert it first: x = as_numeric(x)"
            )
        super().__setitem__(checked_key(key), value)

    def __iter__(self) -> Iterator[Any]:
        refuse_builtin_total(self)
        return iter(self.tolist()) if self.ndim == 1 and self.dtype.kind != "M" else super().__iter__()

    __contains__ = for_users("contains", has_element)


def _is_plain(x: Any) -> bool:
    """Whether `x` is floats without attributes."""
    return type(x) is Vector and x.dtype is FLOAT and x.ndim > 0 and not vars(x)


def _stripped(argument: Any) -> Any:
    if isinstance(argument, Vector):
        return argument.view(np.ndarray)
    return type(argument)(map(_stripped, argument)) if type(argument) in (list, tuple) else argument


def _fits(value: Any, dtype: np.dtype[Any]) -> bool:
    values = bare(value)
    return (
        values.dtype != object and not missing(values).any() and bool((values.astype(dtype) == values).all())
    )


def checked_key(key: Any) -> Any:
    """A key for Python's own `[]`, which refuses R's positions."""
    if isinstance(key, tuple):
        return tuple(map(checked_key, key))
    if isinstance(key, FromOne):
        key()
    has_gaps = isinstance(key, (np.ndarray, pd.Series)) and key.dtype.kind in "Ob" and key.dtype != bool
    if has_gaps and kind_of(key) == "logical":
        flags, gaps = truth_of(key, "the index")
        return flags & ~gaps  # as in pandas, a missing flag selects nothing
    return key


class Integers(Whole, Vector):  # type: ignore[misc]
    """Whole numbers, held in floats so that they can be missing or take a fraction."""


class FromOne(Whole):
    """Positions as R counts them. NumPy refuses them as floats, and pandas calls a callable key."""

    def __call__(self, *_: object) -> NoReturn:
        raise IndexError(
            "these positions count from 1, as in R, and [], .loc and .iloc do not: "
            "write at(x)[k], or subtract 1 for Python's own indexing"
        )


class Position(FromOne, float):
    """One position, counted from 1. `k - 1` is an ordinary int."""

    def __repr__(self) -> str:
        return str(int(self))

    def __format__(self, spec: str) -> str:
        return format(int(self), spec)

    def __neg__(self) -> Position:
        return Position(-float(self))

    def __add__(self, other: Any) -> Any:
        return int(self) + (int(other) if isinstance(other, Position) else other)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return int(self) - (int(other) if isinstance(other, Position) else other)

    def __rsub__(self, other: Any) -> Any:
        return other - int(self)


NUMBER_TYPES = frozenset({float, int, Position, np.float64, np.int64})


class Positions(FromOne, Vector):  # type: ignore[misc]
    """Positions counted from 1, as `which`, `order`, `sample` and `seq` give them."""

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        return Position(part) if isinstance(part, float) and part.is_integer() else part

    def __iter__(self) -> Iterator[Any]:
        if self.ndim != 1 or self.dtype.kind not in "fi":
            return super().__iter__()
        items = np.asarray(self, np.float64).tolist()
        if all(map(float.is_integer, items)):
            return map(Position, items)
        return (Position(x) if x.is_integer() else x for x in items)

    def __neg__(self) -> Positions:
        return positions(-bare(self))

    def _operated(self, symbol: str, other: Any, reflected: bool) -> Any:
        """`k - 1` and `k + 1` are ordinary whole numbers."""
        values = bare(self)
        is_shift = symbol in "+-" and (values == np.rint(values)).all()
        plain = values.astype(np.int64) if is_shift else values
        return plain.view(Vector)._operated(symbol, other, reflected)


def vector(values: Any) -> Vector:
    """Values as a vector or matrix without names. It shares the memory of a bare array."""
    return bare(values).view(Vector)


def simplified(values: Array) -> Any:
    """A bare array as R shows a result without names: a scalar if it has one element."""
    return scalar(values[0]) if values.shape == (1,) else values.view(Vector)


def positions(from_one: Any) -> Positions:
    return np.asarray(from_one, dtype=np.float64).view(Positions)


def is_function(x: object) -> bool:
    """Positions are callable too, but only so that pandas refuses them."""
    return callable(x) and not isinstance(x, FromOne)
