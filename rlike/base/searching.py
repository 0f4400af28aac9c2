"""Finding elements: by a condition, by their size, or by their value."""

from collections.abc import Callable
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import (
    common_kind,
    flat,
    has_gaps,
    is_plain,
    is_text_column,
    row_names_of,
    sample_of,
    without_levels,
)
from rlike.base.combining import converted, length_of, unlist
from rlike.base.extraction import extract, rank_of
from rlike.base.selection import alone, elements, holding
from rlike.base.words import by_word, repeated_words
from rlike.core.dispatch import public
from rlike.core.types import Array, Flags, Ints
from rlike.values.atoms import NA, SCALARS, categorical_of, kind_of, missing, texts, truth_of
from rlike.values.distinct import few_distinct, sorted_codes
from rlike.values.frames import matrix_of
from rlike.values.labels import nameless
from rlike.values.series import named_positions, names_of
from rlike.values.vectors import Vector, positions

_SHORT = 1000  # up to this length, a dict is quicker than pandas' tables
_FEW = 8  # to compare with each of so many numbers is quicker than to look them up


def _positions_in(x: Any, places: Ints) -> Any:
    names = names_of(x)
    return (
        positions(places + 1.0)
        if names is None
        else named_positions(places + 1, nameless(names.take(places)))
    )


@public
def which(x: Any, arr_ind: bool = False) -> Any:
    """The positions, from 1, of the flags that are true. A missing flag is not.

    Parameters
    ----------
    x
        Flags. Their names go to the positions.
    arr_ind : bool
        For a matrix: whether to give a row and a column for each.

    Examples
    --------
    >>> which(c(5, NA, 9) > 4)
    [1] 1 3
    """
    if kind_of(x) != "logical" and (values := flat(x)).size and kind_of(values) != "logical":
        raise TypeError("argument to 'which' is not logical; compare first, as in which(x > 0)")
    flags, gaps = truth_of(x, "x")
    places = (flags & ~gaps).ravel("F").nonzero()[0]
    if not arr_ind or rank_of(x) == 1:
        return _positions_in(x, places)
    cells = np.unravel_index(places, x.shape, order="F")
    rows = row_names_of(x)
    headings = ["row", "col"] if x.ndim == 2 else [f"dim{k + 1}" for k in range(x.ndim)]
    return matrix_of(np.column_stack(cells) + 1, None if rows is None else nameless(rows[cells[0]]), headings)


def _which_extreme(x: Any, find: Callable[[Array], Any]) -> Any:
    x = x if is_plain(x) else unlist(x)
    values = sample_of(without_levels(x))
    places = np.array([find(values)] if len(values) else [], np.intp)
    if has_gaps(values[places]):
        known = np.flatnonzero(~np.isnan(values))
        places = known[[find(values[known])]] if len(known) else known
    return alone(_positions_in(x, places))


@public
def which_max(x: Any) -> Any:
    """The position, from 1, of the first greatest element. Missing values are skipped.

    Parameters
    ----------
    x
        Numbers or flags. A name goes to the position.

    Examples
    --------
    >>> which_max(c(a=3, b=9, c=9))
    b
    2
    """
    return _which_extreme(x, np.ndarray.argmax)


@public
def which_min(x: Any) -> Any:
    """The position, from 1, of the first least element. Missing values are skipped.

    Parameters
    ----------
    x
        Numbers or flags. A name goes to the position.

    Examples
    --------
    >>> which_min(c(3, 1, 2))
    2
    """
    return _which_extreme(x, np.ndarray.argmin)


def _repeats(x: Any, from_last: bool) -> Flags:
    keep = "last" if from_last else "first"
    if rank_of(x) == 2:
        return pd.DataFrame(x).duplicated(keep=keep).to_numpy(copy=True)
    if is_text_column(x):
        return x.array.duplicated(keep)
    factor = categorical_of(x)
    values = flat(x) if factor is None else factor.codes
    return pd.Index(values, dtype=values.dtype, copy=False).duplicated(keep)


@public
def duplicated(x: Any, fromLast: bool = False) -> Vector:
    """Which elements, or rows of a frame or matrix, repeat an earlier one.

    Parameters
    ----------
    x
        A vector, factor, matrix or data frame.
    fromLast : bool
        Whether to read from the end.

    Examples
    --------
    >>> duplicated(c(1, 2, 1))
    [1] FALSE FALSE  TRUE
    """
    return _repeats(x, fromLast).view(Vector)


@public
def unique(x: Any, fromLast: bool = False) -> Any:
    """The distinct elements, or rows of a frame or matrix, in the order in which they first come.

    Parameters
    ----------
    x, fromLast
        As in `duplicated`.

    Examples
    --------
    >>> unique(c(3, 1, 3))
    [1] 3 1
    """
    if x is None:
        return None
    if rank_of(x) == 2:
        return extract(x, (~_repeats(x, fromLast), slice(None)), drop=False)
    if is_text_column(x) and not fromLast:
        return holding(x, flat(x.array.unique()), None)
    if categorical_of(x) is None and not fromLast:
        found = repeated_words(x)
        return holding(x, pd.unique(flat(x) if found is None else found[1]), None)
    return elements(x, np.flatnonzero(~_repeats(x, fromLast)), keep_names=False)


def _search(find: Callable[[Array, Array], Array], x: Any, table: Any) -> Array:
    """`find` on the bare values of `x` and of `table`, in one type."""
    table = flat(table) if categorical_of(table) is not None else table
    kind = "character" if categorical_of(x) is not None else common_kind([x, table])
    known = converted(table, kind).ravel("F")
    if kind_of(x) in ("character", "factor"):
        return by_word(lambda words: find(words, known), x)
    return find(converted(x, kind).ravel("F"), known)


def _places_in(wanted: Array, known: Array) -> Ints:
    """Where each wanted value first comes among those known, counted from 0; -1 if it does not."""
    kind = np.result_type(wanted, known).kind
    if len(known) <= _SHORT and (kind == "O" or (kind in "fib" and len(wanted) <= _SHORT)):
        return _by_dict(wanted, known)
    if wanted.dtype.kind in "fi" and few_distinct(wanted):
        codes, distinct = sorted_codes(wanted)
        return np.append(_by_hashing(distinct, known), _place_of_gap(known)).take(codes)
    return _by_hashing(wanted, known)


def _by_dict(wanted: Array, known: Array) -> Ints:
    first = dict(zip(known[::-1].tolist(), range(len(known) - 1, -1, -1), strict=True))
    places = np.fromiter(map(first.get, wanted.tolist(), repeat(-1)), np.intp, len(wanted))
    if (gap := _place_of_gap(known)) >= 0:  # to a dict, one NaN is not another
        places[missing(wanted)] = gap
    return places


def _by_hashing(wanted: Array, known: Array) -> Ints:
    codes, distinct = pd.factorize(np.concatenate([known, wanted]))
    first = np.full(len(distinct) + 1, -1)
    first[codes[: len(known)][::-1]] = np.arange(len(known))[::-1]  # the last assignment holds
    return first.take(codes[len(known) :])


def _place_of_gap(values: Array) -> int:
    return int(gaps.argmax()) if np.count_nonzero(gaps := missing(values)) else -1


def _is_among(wanted: Array, known: Array) -> Flags:
    if len(known) <= _FEW and known.dtype.kind in "fi" and wanted.dtype.kind in "fi" and not has_gaps(known):
        return (wanted == known[:, None]).any(axis=0)
    return _places_in(wanted, known) >= 0


@public
def match(x: Any, table: Any, nomatch: Any = NA) -> Any:
    """The position, from 1, at which each element first comes in `table`.

    Parameters
    ----------
    x, table
        Vectors or factors.
    nomatch : int
        What an element that is not there gets.

    Examples
    --------
    >>> match(c("b", "z"), c("a", "b"))
    [1]  2 NA
    """
    places = _search(_places_in, x, table)
    found = positions(np.where(places < 0, nomatch, places + 1))
    return alone(found) if isinstance(x, SCALARS) else found


@public
def is_element(el: Any, table: Any) -> Any:
    """Which elements are among others: R's `el %in% table`. It is never `NA`.

    Parameters
    ----------
    el, table
        Vectors or factors.

    Examples
    --------
    >>> is_element(c(1, 2, NA), c(2, 3))
    [1] FALSE  TRUE FALSE
    """
    if is_text_column(el) and len(el) > _SHORT and length_of(table) <= _FEW:
        return el.array.isin(flat(texts(table))).view(Vector)
    found = _search(_is_among, el, table).view(Vector)
    return alone(found) if isinstance(el, SCALARS) else found
