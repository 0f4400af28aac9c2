"""Putting elements in order."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import flat, has_gaps, is_data_frame, is_list, recycled, without_levels
from rlike.base.combining import length
from rlike.base.selection import elements, holding
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.types import Array, Floats, Ints
from rlike.values.atoms import NA, kind_of, missing, numbers
from rlike.values.factors import coded
from rlike.values.series import names_of
from rlike.values.vectors import Positions, positions

_SHORT = 1000  # up to this length, NumPy's stable sort is as quick as its vectorised one
_FEW_PLACES = 16  # to select more than these takes as long as to sort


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
    # and carry the place in their last bits.
    mask = (1 << len(key).bit_length()) - 1
    tagged, is_exact = _rising_integers(key, mask)
    tagged |= np.arange(len(key))
    tagged.sort()
    if is_exact:
        return np.bitwise_and(tagged, mask, out=tagged)
    # Neighbours that differ only in the bits that gave way are put in order by the key itself.
    is_close = np.zeros(len(key), bool)
    np.less_equal((tagged[1:] ^ tagged[:-1]).view(np.uint64), mask, out=is_close[1:])
    is_close[:-1] |= is_close[1:]
    places = np.bitwise_and(tagged, mask, out=tagged)
    unsure = places[is_close]
    keys = key.take(unsure)
    if (keys[1:] < keys[:-1]).any():
        places[is_close] = unsure.take(keys.argsort(kind="stable"))
    return places


def _rising_integers(key: Array, mask: int) -> tuple[Ints, bool]:
    """Integers in the key's order, without the bits of `mask`; and whether they keep its values apart."""
    numbers = key + 0.0  # -0.0 becomes 0.0
    if has_gaps(numbers):
        numbers[np.isnan(numbers)] = abs(NA)  # the bits of a positive NaN are above those of Inf
    bits = numbers.view(np.int64)
    is_exact = not np.bitwise_or.reduce(bits) & mask and (
        key.dtype.kind == "f" or np.abs(numbers).max() < 2**53
    )
    signs = bits >> 63
    signs &= 2**63 - 1
    bits ^= signs
    bits &= ~mask
    return bits, bool(is_exact)


def partitioned(values: Floats, places: Ints) -> Floats:
    """A copy of numbers, none missing, that is in order as far as it takes to settle those at `places`."""
    wanted = [] if len(values) <= 10 * _SHORT else np.unique(places.clip(0, len(values) - 1)).tolist()
    if not 0 < len(wanted) <= _FEW_PLACES:
        return np.sort(values)
    result = values.copy()
    _select(result, wanted)
    return result


def _select(values: Floats, places: list[int]) -> None:
    """NumPy is quick to select one place, and slow to select several."""
    if not places:
        return
    middle = min(places, key=lambda place: abs(2 * place - len(values)))
    if middle in (0, len(values) - 1):
        extreme = int(values.argmax() if middle else values.argmin())
        values[[middle, extreme]] = values[[extreme, middle]]
    else:
        values.partition(middle)
    _select(values[:middle], [place for place in places if place < middle])
    _select(values[middle + 1 :], [place - middle - 1 for place in places if place > middle])


def sorting_places(vectors: tuple[Any, ...], decreasing: Any = False, na_last: Any = True) -> Ints:
    """R's `order`, counted from 0."""
    keys = [_sort_key(x) for x in vectors]
    if len({len(key) for key in keys}) > 1:
        raise ValueError("argument lengths differ: order() takes vectors of one length")
    places = None
    for key, is_falling in zip(keys[::-1], recycled(flat(decreasing), len(keys)).tolist()[::-1], strict=True):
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
    if isinstance(x, np.ndarray):
        return holding(x, flat(x)[::-1].copy(), None)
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
    if not np.count_nonzero(gaps := missing(key)):
        return holding(None, ranks_of(key, method), names)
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
    ordered, running = values.take(places), np.arange(1.0, len(values) + 1)
    is_edge = np.ones(len(values) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_edge[1:-1])
    if method != "first" and np.count_nonzero(is_edge) < len(is_edge):
        edges = is_edge.nonzero()[0]
        low, high = edges[:-1] + 1, edges[1:]
        shared = low if method == "min" else high if method == "max" else (low + high) / 2
        shared = shared.repeat(high - edges[:-1])
        running = 2 * shared - running if method == "last" else shared
    ranks = np.empty(len(values))
    ranks[places] = running
    return ranks
