"""Putting elements in order."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import flat, is_data_frame, is_list, without_levels
from rlike.base.combining import length
from rlike.base.selection import elements, holding
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.types import Array, Ints
from rlike.values.atoms import NA, kind_of, missing, numbers
from rlike.values.factors import coded
from rlike.values.series import names_of
from rlike.values.vectors import Positions, positions

_SHORT = 1000  # up to this length, NumPy's stable sort is as quick as its vectorised one


def _sort_key(x: Any) -> Array:
    """Numbers that sort as the elements of `x` do, with NaN for a missing one."""
    if is_data_frame(x) or is_list(x):
        raise TypeError("cannot xtfrm data frames or lists; to sort rows write at(d)[order(d.x), :]")
    if kind_of(x) in ("character", "factor"):
        codes = coded(x).codes
        return np.where(codes < 0, NA, codes) if codes.min(initial=0) < 0 else codes
    values = flat(x)
    return values if values.dtype.kind in "if" else numbers(values)


def stable_order(key: Array) -> Ints:
    """The places that sort a key, with ties as they came and NaN last."""
    if len(key) <= _SHORT or key.itemsize <= 2:
        return key.argsort(kind="stable")
    # NumPy sorts values far more quickly than it orders them. So sort whole numbers that rise with the key
    # and carry the place in their last bits; a stable sort of what is then all but in order costs little.
    bits = np.fmin(key + 0.0, np.inf).view(np.int64)
    bits ^= (bits >> 63) & (2**63 - 1)
    mask = (1 << len(key).bit_length()) - 1
    bits &= ~mask
    bits |= np.arange(len(key))
    bits.sort()
    bits &= mask
    ordered = key.take(bits)
    return bits if (ordered[1:] >= ordered[:-1]).all() else bits.take(ordered.argsort(kind="stable"))


def sorting_places(vectors: tuple[Any, ...], decreasing: Any = False, na_last: Any = True) -> Ints:
    """R's `order`, counted from 0."""
    keys = [_sort_key(x) for x in vectors]
    if len({len(key) for key in keys}) > 1:
        raise ValueError("argument lengths differ: order() takes vectors of one length")
    places = None
    for key, is_falling in zip(keys[::-1], np.resize(flat(decreasing), len(keys))[::-1], strict=True):
        key = -key if is_falling else key
        key = key if places is None else key.take(places)
        step = stable_order(key)
        if not na_last:
            step = np.roll(step, np.count_nonzero(missing(key)))
        places = step if places is None else places.take(step)
    if places is None:
        return np.empty(0, np.intp)
    return places[~np.any([missing(key) for key in keys], axis=0)[places]] if na_last != na_last else places


@public
def order(*vectors: Any, na_last: Any = True, decreasing: Any = False) -> Positions:
    """The positions, from 1, that put a vector in order. Ties stay as they came.

    Parameters
    ----------
    *vectors
        What to sort by. Each later one breaks the ties of those before it.
    na_last : bool or NA
        Whether missing values go last or first; `NA` drops them.
    decreasing : bool
        Whether the greatest comes first; or one flag for each vector.

    Examples
    --------
    >>> order(c(30, 10, 20))
    [1] 2 3 1
    """
    return positions(sorting_places(vectors, decreasing, na_last) + 1.0)


@public
def sort(x: Any, decreasing: Any = False, na_last: Any = NA) -> Any:
    """A vector in order, with its names. Text is in dictionary order.

    Parameters
    ----------
    x
        A vector, factor or one-way table.
    decreasing : bool
        Whether the greatest comes first.
    na_last : bool or NA
        Whether missing values go last or first; by default they are dropped.

    Examples
    --------
    >>> sort(c(b=2, a=NA, c=1))
    c b
    1 2
    """
    if x is None:
        return None
    if not isinstance(decreasing, bool | np.bool_):
        raise TypeError(
            "'decreasing' must be a length-1 logical vector; sort() takes one vector: sort(c(2, 1))"
        )
    is_bare = isinstance(x, np.ndarray | pd.Series) and x.dtype.kind in "if" and names_of(x) is None
    if is_bare and na_last != na_last:
        values = np.sort(flat(x))
        values = values[: values.searchsorted(NA)] if values.dtype.kind == "f" else values
        return holding(x, values[::-1].copy() if decreasing else values, None)
    return elements(x, sorting_places((x,), decreasing, na_last))


@public
def rev(x: Any) -> Any:
    """A vector or list backwards; a data frame with its columns backwards.

    Parameters
    ----------
    x
        What to reverse.

    Examples
    --------
    >>> rev(seq(1, 3))
    [1] 3 2 1
    """
    if x is None:
        return None
    return x.iloc[:, ::-1] if is_data_frame(x) else elements(x, np.arange(length(x))[::-1])


@public
def rank(x: Any, na_last: Any = True, ties_method: str = "average") -> Any:
    """The rank of each element, from 1.

    Parameters
    ----------
    x
        A vector or factor.
    na_last : bool, NA or "keep"
        Whether missing values rank last or first, are dropped, or stay missing.
    ties_method : {"average", "first", "last", "max", "min"}
        The rank that equal elements get.

    Examples
    --------
    >>> rank(c(30, 10, 30))
    [1] 2.5 1.0 2.5
    """
    method = match_choice(ties_method, ("average", "first", "last", "max", "min"), "ties_method")
    key, names = _sort_key(without_levels(x)), names_of(x)
    gaps = missing(key)
    ranks = np.full(len(key), NA)
    ranks[~gaps] = ranks_of(key[~gaps], method)
    if na_last != na_last:
        return holding(None, ranks[~gaps], None if names is None else names[~gaps])
    if na_last != "keep":
        n_gaps = np.count_nonzero(gaps)
        ranks += 0 if na_last else n_gaps
        ranks[gaps] = np.arange(1, n_gaps + 1) + (len(key) - n_gaps if na_last else 0)
    return holding(None, ranks, names)


def ranks_of(values: Array, method: str = "average") -> Array:
    """The ranks of bare numbers. Missing ones come last."""
    places = stable_order(values)
    ordered, running = values[places], np.arange(1.0, len(values) + 1)
    starts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))
    if len(starts) < len(values) and method != "first":
        sizes = np.diff(starts, append=len(values))
        low, high = (starts + 1.0).repeat(sizes), (starts + sizes).repeat(sizes)
        running = {"average": (low + high) / 2, "min": low, "max": high, "last": low + high - running}[method]
    ranks = np.empty(len(values))
    ranks[places] = running
    return ranks
