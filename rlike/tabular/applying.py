"""Calling a function on each element, row or column, and putting the results together."""

import math
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rlike import base
from rlike.base.arguments import flat, is_data_frame
from rlike.base.combining import concatenated, length, setNames, unlist
from rlike.base.selection import alone
from rlike.core.caller import caller_scope, value_in
from rlike.core.dispatch import public
from rlike.core.naming import python_name
from rlike.core.progress import progress
from rlike.core.records import Record
from rlike.core.types import Array
from rlike.tabular.arguments import as_written_in_r, checked_size, has_parts, named_parts
from rlike.tabular.margins import chosen_axes
from rlike.tabular.matrices import as_matrix, holds_plain_numbers
from rlike.tabular.reductions import LONG, is_reduction, reduction_for
from rlike.tabular.rows import as_frame
from rlike.values.arrays import axes_of, is_any_table, labelled
from rlike.values.atoms import bare, categorical_of, kind_of, missing, numbers, texts
from rlike.values.factors import coded
from rlike.values.frames import matrix_of
from rlike.values.labels import untitled
from rlike.values.lists import RList
from rlike.values.operators import ARITHMETIC, COMPARISONS, operate
from rlike.values.series import Series, named, names_of
from rlike.values.shapes import like
from rlike.values.vectors import Vector, is_function, positions, vector

# What a function gave for each part. An array has one number for each.
Results = list[Any] | np.ndarray[Any, Any]
_PLAIN = frozenset({float, int, bool, str, np.float64})
_OUTER = {"*": np.multiply, "+": np.add, "-": np.subtract, "/": np.divide}
_FINDERS = {id(base.which_max): np.argmax, id(base.which_min): np.argmin}
# Whoever passes `max` means R's. Python's own can step over a missing value, and takes no `na_rm`.
_AS_IN_R = {
    id(sum): base.sum_, id(min): base.min_, id(max): base.max_, id(range): base.range_,
    id(round): base.round_, id(any): base.any_, id(all): base.all_, id(abs): base.abs_,
}  # fmt: skip


def function_of(FUN: Any, *args: Any, **kwargs: Any) -> Callable[..., Any]:
    """The function that `FUN` is or names, with further arguments to follow those of each call."""
    function = _named_function(FUN) if isinstance(FUN, str) else FUN
    if not is_function(function):
        given = repr(FUN) if isinstance(FUN, str) else f"a {type(FUN).__name__}"
        raise TypeError(
            f"'FUN' is not a function, character or symbol: got {given}; write FUN=mean, or a lambda"
        )
    function = _AS_IN_R.get(id(function), function)
    if args:
        return lambda *first: function(*first, *args, **kwargs)
    return partial(function, **kwargs) if kwargs else function


def _named_function(name: str) -> Any:
    if name in ARITHMETIC or name in COMPARISONS:
        return partial(operate, name)
    spellings = python_name(name), name + "_"
    found = (value_in(place, spelling) for place in (caller_scope(), vars(base)) for spelling in spellings)
    return next(filter(is_function, found), None)


def _are_plain(results: Results) -> bool:
    return isinstance(results, np.ndarray) or _PLAIN.issuperset(map(type, results))


def common_length(results: Results) -> int:
    """The length that all results share; 0 if they differ, or if one is no vector."""
    if len(results) and _are_plain(results):
        return 1
    if {Vector, Series}.issuperset(map(type, results)):
        lengths = {x.size for x in results}
    elif any(isinstance(x, Record) or has_parts(x) or is_function(x) for x in results):
        return 0
    else:
        lengths = set(map(length, results))
    return lengths.pop() if len(lengths) == 1 else 0


def joined(results: Results) -> Any:
    """Results of one element each as a vector without names. Counts stay whole numbers."""
    if isinstance(results, np.ndarray):
        return results if isinstance(results, Vector) else vector(results)
    if (types := set(map(type, results))) <= _PLAIN:
        return vector(
            np.fromiter(results, float, len(results)) if types <= {float, np.float64} else results
        )  # even if all are NA
    return unlist(RList(("", x) for x in results), use_names=False)


def _parts_of(X: Any) -> tuple[list[str] | None, Collection[Any]]:
    """The names, if there are any, and the elements or columns."""
    if has_parts(X):
        pairs = named_parts(X)
        return [name for name, _ in pairs], [x for _, x in pairs]
    items: Collection[Any]
    if categorical_of(X) is not None:
        factor = coded(X)
        items = [factor._replace(codes=code).as_factor() for code in factor.codes[:, None].copy()]
    else:
        items = X if isinstance(X, Vector) and X.ndim == 1 else vector(flat(X))
    return None if (names := names_of(X)) is None else list(map(str, texts(names))), items


def _as_list(names: list[str] | None, results: list[Any]) -> RList:
    return RList(zip(names or [""] * len(results), results, strict=True))


@public
def lapply(X: Any, FUN: Any, *args: Any, **kwargs: Any) -> RList:
    """A list of `FUN(x, *args, **kwargs)` for each element `x` of the vector or list `X`, or each column.

    Examples
    --------
    >>> lapply(data("cars"), range_).speed
    [1]  4 25
    """
    function, (names, items) = function_of(FUN, *args, **kwargs), _parts_of(as_frame(X))
    return _as_list(names, [function(x) for x in progress(items, "apply")])


@public
def sapply(X: Any, FUN: Any, *args: Any, simplify: bool = True, USE_NAMES: bool = True, **kwargs: Any) -> Any:
    """Call a function on each element or column, and join the results into a vector or matrix.

    Parameters
    ----------
    X
        A vector, list or data frame.
    FUN : callable
        It also gets `args` and `kwargs`.
    simplify : bool
        Whether to join the results. Those of unequal lengths stay a list.
    USE_NAMES : bool
        Whether text in `X` names the results.

    Examples
    --------
    >>> sapply(data("cars"), range_)
         speed dist
    [1,]     4    2
    [2,]    25  120
    """
    function, X = function_of(FUN, *args, **kwargs), as_frame(X)
    if simplify and (summaries := _of_all_columns(function, X)) is not None:
        return named(summaries, list(map(str, X.columns.tolist())))
    names, items = _parts_of(X)
    results = [function(x) for x in progress(items, "apply")]
    if USE_NAMES and names is None and kind_of(X) == "character":
        names = list(map(str, flat(X)))
    names = names if names and any(names) else None
    if simplify and results and _are_plain(results):
        return alone(joined(results)) if names is None else named(joined(results), names)
    size = common_length(results) if simplify else 0
    if size == 1:
        has_names = names or any(names_of(x) is not None for x in results)
        return unlist(_as_list(names, results)) if has_names else alone(joined(results))
    if size:
        values = concatenated(results).reshape(size, -1, order="F")
        return matrix_of(values, untitled(names_of(results[0])), names)
    return _as_list(names, results)


@public
def apply(X: Any, MARGIN: Any, FUN: Any, *args: Any, **kwargs: Any) -> Any:
    """Call a function on each row or column of a matrix. Results of several values become columns.

    Parameters
    ----------
    X
        A matrix, table, array or data frame.
    MARGIN
        1 for rows, 2 for columns; or several axes, or their titles.
    FUN : callable
        It also gets `args` and `kwargs`.

    Examples
    --------
    >>> apply(matrix(c(1, 2, 3, 4), 2), 1, sum_)
    [1] 4 6
    """
    X = as_matrix(X) if has_parts(as_frame(X)) else X
    values, axes, function = bare(X), axes_of(X), function_of(FUN, *args, **kwargs)
    if values.ndim < 2 and not is_any_table(X):
        raise ValueError("dim(X) must have a positive length: X is a vector, which sapply() goes through")
    kept = chosen_axes(MARGIN, axes, "MARGIN")
    shape, outer_axes = [values.shape[k] for k in kept], [axes[k] for k in kept]
    inner_axes = [axis for k, axis in enumerate(axes) if k not in kept]
    slice_axes = [untitled(inner_axes[0])] if len(inner_axes) == 1 else inner_axes
    # The first kept axis runs fastest.
    slices = values.transpose(*kept[::-1], *(k for k in range(values.ndim) if k not in kept))
    slices = slices.reshape(math.prod(shape), *slices.shape[len(kept) :])
    results = _of_slices(slices, slice_axes, function)
    return _arranged(results, shape, outer_axes, inner_axes[0] if len(inner_axes) == 1 else None)


def _at_once(function: Callable[[Any], Any], rows: Array) -> Array | None:
    """The function's value on each of many short rows, if it is a summary that needs no call for each."""
    reduction = reduction_for(function, rows) if rows.ndim == 2 and rows.shape[1] < LONG else None
    return None if reduction is None else reduction.of_rows(numbers(rows))


def _of_all_columns(function: Callable[[Any], Any], X: Any) -> Array | None:
    if is_data_frame(X) and len(X) < LONG and is_reduction(function) and holds_plain_numbers(X):
        return _at_once(function, X.to_numpy().T)
    return None


def _of_slices(slices: Array, axes: list[pd.Index | None], function: Callable[[Any], Any]) -> Results:
    if (results := _at_once(function, slices)) is not None:
        return results
    find = _FINDERS.get(id(function))
    if find and slices.ndim == 2 and slices.size and slices.dtype != object and not missing(slices).any():
        return positions(find(slices, 1) + 1)
    copies = np.array(slices, order="C")
    if axes and all(axis is None for axis in axes):
        return [function(part.view(Vector)) for part in progress(copies, "apply")]
    return [function(labelled(np.asarray(part), axes)) for part in progress(copies, "apply")]


def _arranged(results: Results, shape: list[int], axes: list[pd.Index | None], inner: pd.Index | None) -> Any:
    size = common_length(results)
    if size > 1:
        names = untitled(names_of(results[0]))
        if names is not None and inner is not None and len(inner) == size:
            names = names.rename(inner.name)
        return labelled(concatenated(results).reshape([size, *shape], order="F"), [names, *axes])
    if size == 1 and len(shape) > 1:
        return labelled(bare(joined(results)).reshape(shape, order="F"), axes)
    whole = joined(results) if size or not len(results) else RList(("", x) for x in results)
    if len(shape) > 1:
        return whole
    return whole if axes[0] is None else setNames(whole, axes[0])


@public
def outer(X: Any, Y: Any, FUN: Any = "*", *args: Any, **kwargs: Any) -> Any:
    """A matrix of a function's value for each pair of elements.

    Parameters
    ----------
    X, Y
        The vectors for the rows and for the columns.
    FUN : callable or str
        An operator, or a function that takes two vectors of one length, and `args` and `kwargs`.

    Examples
    --------
    >>> outer(c(1, 2), c(10, 20), "+")
         [,1] [,2]
    [1,]   11   21
    [2,]   12   22
    """
    a, b = bare(as_written_in_r(X)), bare(as_written_in_r(Y))
    checked_size([a.size, b.size])
    if isinstance(FUN, str) and FUN in _OUTER and a.dtype == b.dtype == float and not (args or kwargs):
        values = _OUTER[FUN](a.ravel("F"), b.ravel("F")[:, None]).ravel()
    else:
        pairs = vector(np.tile(flat(a), b.size)), vector(np.repeat(flat(b), a.size))
        values = bare(function_of(FUN, *args, **kwargs)(*pairs))
    if values.size != a.size * b.size:
        raise ValueError(
            f"dims [product {a.size * b.size}] do not match the length of object [{values.size}]: "
            "FUN is called once, and must give a value for each pair in its two vectors"
        )
    return labelled(values.reshape(a.shape + b.shape, order="F"), axes_of(X) + axes_of(Y))


@public
def sweep(x: Any, MARGIN: Any, STATS: Any, FUN: Any = "-") -> Any:
    """Combine each row or column of a matrix with its own value, such as its mean.

    Parameters
    ----------
    x
        A matrix, table or data frame.
    MARGIN
        1 for rows, 2 for columns.
    STATS
        A value for each.
    FUN : callable or str
        How to combine them.

    Examples
    --------
    >>> sweep(matrix(c(1, 2, 30, 40), 2), 2, c(1, 10), "/")
         [,1] [,2]
    [1,]    1    3
    [2,]    2    4
    """
    values, stats = bare(x), flat(STATS)
    kept = chosen_axes(MARGIN, axes_of(x), "MARGIN")
    shape = [values.shape[k] for k in kept]
    if stats.size != math.prod(shape):
        raise ValueError(f"STATS must have one value for each of {math.prod(shape)} slices, not {stats.size}")
    spread = stats.reshape(shape, order="F").transpose(sorted(range(len(kept)), key=kept.__getitem__))
    spread = spread.reshape([n if k in kept else 1 for k, n in enumerate(values.shape)])
    spread = np.broadcast_to(spread, values.shape)
    return like(as_frame(x), bare(function_of(FUN)(vector(values), vector(spread))))
