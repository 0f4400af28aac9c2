"""Finding elements: by a condition, by their size, or by their value."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import common_kind, flat, row_names_of, sample_of, without_levels
from rlike.base.combining import converted, unlist
from rlike.base.extraction import extract, rank_of
from rlike.base.selection import alone, elements, holding
from rlike.core.dispatch import public
from rlike.core.types import Array, Flags, Ints
from rlike.values.atoms import NA, SCALARS, bare, categorical_of, kind_of
from rlike.values.frames import matrix_of
from rlike.values.labels import nameless
from rlike.values.series import named_positions, names_of
from rlike.values.vectors import Vector, positions


def _positions_in(x: Any, places: Ints) -> Any:
    names = names_of(x)
    return positions(places + 1.0) if names is None else named_positions(places + 1, nameless(names[places]))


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
    flags = flat(x)
    if flags.size and kind_of(flags) != "logical":
        raise TypeError("argument to 'which' is not logical; compare first, as in which(x > 0)")
    places = np.flatnonzero(flags if flags.dtype == bool else flags == 1)
    if not arr_ind or rank_of(x) == 1:
        return _positions_in(x, places)
    cells = np.unravel_index(places, x.shape, order="F")
    rows = row_names_of(x)
    headings = ["row", "col"] if x.ndim == 2 else [f"dim{k + 1}" for k in range(x.ndim)]
    return matrix_of(np.column_stack(cells) + 1, None if rows is None else nameless(rows[cells[0]]), headings)


def _which_extreme(x: Any, find: Callable[[Array], Any]) -> Any:
    x = unlist(x)
    values = sample_of(without_levels(x))
    places = np.array([find(values)] if len(values) else [], np.intp)
    if np.isnan(values[places]).any():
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
    if categorical_of(x) is None and not fromLast:
        return holding(x, pd.unique(flat(x)), None)
    return elements(x, np.flatnonzero(~_repeats(x, fromLast)), keep_names=False)


def _places_in(x: Any, table: Any) -> Ints:
    """Where each element of `x` first comes in `table`, counted from 0; -1 if it does not."""
    if (factor := categorical_of(x)) is not None:
        return _places_in(np.append(bare(factor.categories.astype(str)), NA), table)[factor.codes]
    table = flat(table) if categorical_of(table) is not None else table
    kind = common_kind([x, table])
    wanted, known = (converted(values, kind).ravel("F") for values in (x, table))
    dtype = np.result_type(wanted, known)
    entries = pd.Index(known, dtype=dtype)
    first = np.flatnonzero(~entries.duplicated())
    return np.append(first, -1).take(entries[first].get_indexer(pd.Index(wanted, dtype=dtype, copy=False)))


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
    places = _places_in(x, table)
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
    found = (_places_in(el, table) >= 0).view(Vector)
    return alone(found) if isinstance(el, SCALARS) else found
