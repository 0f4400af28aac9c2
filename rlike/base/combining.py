"""Joining values into a vector, and the names of a vector."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import common_kind, count, flat, is_data_frame, is_list, is_plain, without_levels
from rlike.base.selection import elements, holding
from rlike.core.dispatch import public
from rlike.core.records import Record
from rlike.core.types import Array
from rlike.values.atoms import NA, SCALARS, Kind, bare, categorical_of, in_days, kind_of, texts
from rlike.values.factors import Coded, coded
from rlike.values.frames import Matrix
from rlike.values.labels import index_of
from rlike.values.lists import RList, argument_pairs, pairs_of
from rlike.values.series import names_of
from rlike.values.vectors import FromOne, Integers, Position, Vector, is_function

Pairs = list[tuple[str, Any]]
_NUMBERS = frozenset({float, int, np.float64})
_UNNAMED = _NUMBERS | {str, bool, Vector, Position}
_ATOMIC = (*SCALARS, np.ndarray, pd.Series)


@public
def c(*values: Any, **named_values: Any) -> Any:
    """Join values into a vector. Numbers become floats; text turns the rest into text.

    Parameters
    ----------
    *values
        Numbers, flags, text or vectors. A dict gives names that Python allows no keyword for.
    **named_values
        Values with their names.

    Examples
    --------
    >>> c(1, c(2.5, NA))
    [1] 1.0 2.5  NA
    >>> c(low=1, high=30)
     low high
       1   30
    """
    is_unnamed = not named_values and _UNNAMED.issuperset(map(type, values))
    if is_unnamed and (joined := _of_one_type(values)) is not None:
        return joined.view(Vector)
    pairs = argument_pairs(values, named_values)
    others = [x for _, x in pairs if not isinstance(x, _ATOMIC)]
    if any(isinstance(x, Record) or is_data_frame(x) or is_function(x) for x in others):
        return RList(pair for name, x in pairs for pair in _as_list_items(name, x))
    return _joined(list(_leaves(pairs)))


def _of_one_type(parts: Sequence[Any]) -> Array | None:
    """The values of single words, of single flags, or of floats; None if they need more care."""
    types = set(map(type, parts))
    if (others := types - {Position}) and others <= _NUMBERS:  # positions by themselves stay positions
        return np.array(parts, float)
    if types in ({str}, {bool}):
        return np.array(parts, object if str in types else bool)
    if types and all(type(x) in _NUMBERS or (is_plain(x) and x.dtype.kind == "f") for x in parts):
        return np.concatenate([np.array([x], float) if type(x) in _NUMBERS else flat(x) for x in parts])
    return None


def _items_of(x: Any) -> Pairs | None:
    """The parts of a list, a frame or a Python sequence of vectors; None for a vector."""
    if isinstance(x, _ATOMIC):
        return None
    if is_data_frame(x):
        return [(str(name), column) for name, column in x.items()]
    is_nested = isinstance(x, list | tuple) and not all(isinstance(item, SCALARS) for item in x)
    return pairs_of(x) if is_nested or is_list(x) else None


def _as_list_items(name: str, x: Any) -> Pairs:
    if (items := _items_of(x)) is not None:
        inner = [item_name for item_name, _ in items]
        return list(zip(_prefixed(name, inner), [item for _, item in items], strict=True))
    if isinstance(x, Record) or is_function(x):
        return [(name, x)]
    return list(zip(_element_names(name, x), flat(x).tolist(), strict=True))


def _leaves(pairs: Pairs) -> Iterator[tuple[str, Any]]:
    for name, x in pairs:
        if (items := _items_of(x)) is not None:
            x = _joined(list(_leaves(items)))
        if x is not None:
            yield name, x


def _prefixed(outer: str, inner: list[str]) -> list[str]:
    """R's names for the elements of a named argument: `a`, or `a1`, `a2`, or `a.x`."""
    if not outer or inner == [""]:
        return [outer] if outer else inner
    return [f"{outer}.{name}" if name else f"{outer}{i}" for i, name in enumerate(inner, 1)]


def _element_names(outer: str, x: Any) -> list[str]:
    if isinstance(x, SCALARS):
        return [outer]
    if (inner := names_of(x)) is None:
        return _prefixed(outer, [""] * length_of(x))
    is_text = inner.dtype.kind == "O" and {str}.issuperset(map(type, words := inner.tolist()))
    return _prefixed(outer, words if is_text else list(map(str, texts(inner).tolist())))


def _joined(pairs: Pairs) -> Any:
    if not pairs:
        return None
    parts, labels = [x for _, x in pairs], None
    if any(name or names_of(x) is not None for name, x in pairs):
        labels = index_of([label for pair in pairs for label in _element_names(*pair)])
    if (values := _of_one_type(parts)) is not None:
        return holding(None, values, labels)
    if all(categorical_of(x) is not None for x in parts):
        return _joined_factors([coded(x) for x in parts]).as_factor(labels)
    values = concatenated([without_levels(x) for x in parts])
    if all(isinstance(x, FromOne) for x in parts):
        return holding(parts[0], values, labels)
    return holding(None, as_floats(values, parts), labels)


def as_floats(values: Array, sources: list[Any]) -> Array:
    """Numbers in floats, so that any number can be assigned later. Those of integer vectors stay whole."""
    if values.dtype.kind not in "if":
        return values
    is_whole = all(hasattr(x, "dtype") and kind_of(x) == "integer" for x in sources)
    return values.astype(float, copy=False).view(Integers if is_whole else Vector)


def _joined_factors(factors: list[Coded]) -> Coded:
    levels = tuple(dict.fromkeys(level for factor in factors for level in factor.levels))
    codes = np.concatenate([factor.with_levels(levels).codes for factor in factors])
    return Coded(codes, levels, all(factor.ordered and factor.levels == levels for factor in factors))


def concatenated(parts: Iterable[Any]) -> Array:
    """The bare values of several vectors in one array, of the type that holds them all."""
    parts = list(parts)
    kind = common_kind(parts)
    arrays = [converted(x, kind).ravel("F") for x in parts]
    return np.concatenate(arrays if all(x.dtype.kind == "m" for x in arrays) else list(map(in_days, arrays)))


def converted(x: Any, kind: Kind) -> Array:
    """The bare values of `x`, ready to stand among others of `kind`."""
    if isinstance(x, float) and x != x and kind in ("logical", "character", "date"):
        return np.array(["NaT"], "M8[s]") if kind == "date" else np.array([NA], object)
    if kind == "character":
        return texts(x)
    values = bare(x)
    return values.astype(float) if kind != "logical" and values.dtype == object else values


@public
def unlist(x: Any, use_names: bool = True) -> Any:
    """Flatten a list or a data frame into a vector.

    Parameters
    ----------
    x
        A list, a dict or a data frame. A vector is returned as it is.
    use_names : bool
        Whether to name the elements after the parts that they came from.

    Examples
    --------
    >>> unlist({"a": 1, "b": c(2, 3)})
     a b1 b2
     1  2  3
    """
    if (items := _items_of(x)) is None:
        return c(x) if isinstance(x, list | tuple) else x
    if not use_names:
        items = [("", _nameless(unlist(item, False))) for _, item in items]
    return _joined(list(_leaves(items)))


def _nameless(x: Any) -> Any:
    return x if names_of(x) is None else unname(x)


@public
def append(x: Any, values: Any, after: int | None = None) -> Any:
    """A vector with more values put into it.

    Parameters
    ----------
    x, values
        The vector, and what to add.
    after : int
        How many elements of `x` come first; by default all.

    Examples
    --------
    >>> append(c(1, 2, 3), 9, after=1)
    [1] 1 9 2 3
    """
    if after is None or (cut := count(after, "after")) >= length_of(x):
        return c(x, values)
    return c(elements(x, np.arange(cut)), values, elements(x, np.arange(cut, length_of(x))))


@public
def length(x: Any) -> int:
    """The number of elements of a vector, matrix or list, or of columns of a data frame.

    Parameters
    ----------
    x
        Any value.

    Examples
    --------
    >>> length(c(4, 5, 6))
    3
    """
    return length_of(x)


def length_of(x: Any) -> int:
    """`length` without the checks of a public function."""
    if isinstance(x, SCALARS):
        return 1
    if isinstance(x, (np.ndarray, Matrix)):
        return int(x.size)
    if isinstance(x, pd.DataFrame):
        return x.shape[1]
    if isinstance(x, Record):
        return len(x.field_names())
    return 0 if x is None else len(x) if hasattr(x, "__len__") else 1


@public
def names(x: Any) -> Any:
    """The names of a vector's elements, a frame's columns or a result's fields; None if it has none.

    Parameters
    ----------
    x
        Any value.

    Examples
    --------
    >>> names(c(a=1, b=2))
    [1] "a" "b"
    """
    found: Any
    if isinstance(x, Record) or is_list(x):
        found = x.field_names() if isinstance(x, Record) else list(x)
        found = found if any(name != "" for name in found) else None
    else:
        found = x.columns if is_data_frame(x) else names_of(x)
    return None if found is None else texts(found).astype(object).view(Vector)


@public
def setNames(object: Any, nm: Any) -> Any:
    """A copy of a vector, list or data frame under new names.

    Parameters
    ----------
    object
        What to name.
    nm
        One name for each element or column; None removes the names.

    Examples
    --------
    >>> setNames(c(1, 2), c("a", "b"))
    a b
    1 2
    """
    if nm is None:
        return unname(object)
    labels, size = texts(nm).ravel("F").tolist(), length_of(object)
    if len(labels) > size:
        raise ValueError(f"'names' attribute [{len(labels)}] must be the same length as the vector [{size}]")
    index = index_of(labels + [NA] * (size - len(labels)))
    if is_data_frame(object):
        return object.set_axis(index, axis=1)
    if is_list(object):
        return RList(zip(map(str, index), [x for _, x in pairs_of(object)], strict=True))
    if categorical_of(object) is not None:
        return coded(object.copy()).as_factor(index)
    return holding(object if isinstance(object, FromOne) else None, flat(object).copy(), index)


@public
def unname(obj: Any) -> Any:
    """A copy of a vector, matrix or list without its names.

    Parameters
    ----------
    obj
        What to take the names from.

    Examples
    --------
    >>> unname(c(a=1, b=2))
    [1] 1 2
    """
    if isinstance(obj, SCALARS) or obj is None:
        return obj
    if getattr(obj, "ndim", 1) > 1:
        return bare(obj).copy().view(Vector)
    return elements(obj, np.arange(length_of(obj)), keep_names=False)
