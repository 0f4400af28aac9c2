"""Reads one of R's subscripts as places counted from 0, with -1 for `NA`."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import flat, recycled, without_levels
from rlike.core.conditions import did_you_mean
from rlike.core.types import Array, Ints
from rlike.values.atoms import kind_of, missing, number, texts, truth_of
from rlike.values.vectors import NUMBER_TYPES


def least(values: Array) -> Any:
    """The smallest element; NaN if there is one, and 0 if there is none. `min` is slow to start."""
    return values.item(values.argmin()) if values.size else 0


def most(values: Array) -> Any:
    """The largest element; NaN if there is one, and -1 if there is none."""
    return values.item(values.argmax()) if values.size else -1


def is_everything(key: Any) -> bool:
    """Whether the subscript is `:`, which stands for the gap in R's `d[, 1]`."""
    return type(key) is slice and key.start is None and key.stop is None and key.step is None


def is_by_name(key: Any) -> bool:
    return not isinstance(key, (slice, int, float)) and kind_of(key) == "character"


def single_place(key: Any, extent: int, names: pd.Index | None = None) -> int | None:
    """The place that a lone number or name picks, if it plainly is among `extent`; else None."""
    if type(key) in NUMBER_TYPES:
        return int(key) - 1 if 1 <= key <= extent else None
    if type(key) is str and key and names is not None and names.inferred_type == "string" and key in names:
        place = names.get_loc(key)
        return place if type(place) is int else None
    return None


def places_of(key: Any, extent: int, names: pd.Index | None = None) -> Ints:
    """The places that a subscript picks among `extent`. They may lie past the end, as unknown names do."""
    if type(key) is slice:
        return _numbered(_span(key, extent), extent)
    if (place := single_place(key, extent, names)) is not None:
        return np.array([place])
    if isinstance(key, (np.ndarray, pd.Series)) and key.dtype.kind in "bO" and kind_of(key) == "logical":
        return _flagged(key, extent)
    values = flat(without_levels(key))
    if values.dtype.kind in "fi":
        return _numbered(values, extent)
    if values.dtype.kind in "Mm":
        raise TypeError("invalid subscript type: dates are not positions; compare them, as in x[dates > day]")
    return _flagged(values, extent) if kind_of(values) == "logical" else _named(values, extent, names)


def _span(key: slice, extent: int) -> Array:
    if key.step is not None or isinstance(key.start, str) or isinstance(key.stop, str):
        raise IndexError("in at(), a:b is R's range of positions; for steps or names use seq() or c()")
    first = 1 if key.start is None else int(number(key.start, "the start of a:b"))
    if key.stop is None and first >= 0:
        return np.arange(first, extent + 1)
    last = extent if key.stop is None else int(number(key.stop, "the end of a:b"))
    if abs(last - first) >= 2**31:
        raise IndexError(f"subscript out of bounds: {first}:{last} is too long a range")
    return np.arange(first, last + 1) if first <= last else np.arange(first, last - 1, -1)


def _flagged(key: Any, extent: int) -> Ints:
    flags, gaps = truth_of(key, "the subscript")
    flags, gaps = flags.ravel("F"), gaps.ravel("F")
    if 0 < len(flags) < extent:
        flags, gaps = recycled(flags, extent), recycled(gaps, extent)
    if not np.count_nonzero(gaps):
        return flags.nonzero()[0]
    places = (flags | gaps).nonzero()[0]
    return np.where(gaps.take(places), -1, places)


def _named(wanted: Array, extent: int, names: pd.Index | None) -> Ints:
    """The first element with each name. Names that none has get places of their own past the end."""
    if len(wanted) <= 30:
        found = [single_place(name, extent, names) for name in wanted.tolist()]
        if None not in found:
            return np.array(found, np.intp)
    codes, distinct = pd.factorize(wanted, use_na_sentinel=False)
    places = np.full(len(distinct), -1) if names is None else _first_places(distinct, names)
    is_unknown = (places < 0) | (distinct == "") | missing(distinct)
    places[is_unknown] = extent + np.arange(np.count_nonzero(is_unknown))
    return places.take(codes)


def _first_places(wanted: Array, names: pd.Index) -> Ints:
    if names.inferred_type != "string":
        names = pd.Index(texts(names), dtype=object)
    target = pd.Index(wanted, dtype=names.dtype)
    if names.is_unique:
        return names.get_indexer(target)
    firsts = np.flatnonzero(~names.duplicated())
    return np.append(firsts, -1).take(names.take(firsts).get_indexer(target))


def _numbered(values: Array, extent: int) -> Ints:
    low, high = least(values), most(values)
    if values.size == 0 or 1 <= low <= high < 2**53:
        places = values.astype(np.intp)
        places -= 1
        return places
    if -extent <= low <= high <= 0:
        return _all_but(values.astype(np.intp), extent) if low <= -1 else np.empty(0, np.intp)
    gaps = missing(values) | (np.abs(values) >= 2**53)
    whole = np.where(gaps, 0, values).astype(np.intp)
    if whole.min() >= 0:
        return whole[(whole > 0) | gaps] - 1
    if whole.max() > 0 or gaps.any():
        raise IndexError(
            "only 0's may be mixed with negative subscripts: "
            "in at(), -k leaves out position k, and tail() gives the last elements"
        )
    return _all_but(whole[whole >= -extent], extent)


def _all_but(negatives: Ints, extent: int) -> Ints:
    # Counted from the end of this array, -k is position k and 0 is a spare element.
    left_out = np.zeros(extent + 1, bool)
    left_out[negatives] = True
    return (~left_out[:0:-1]).nonzero()[0]


def places_within(key: Any, extent: int, names: pd.Index | None, noun: str, problem: str = "") -> Ints:
    """As `places_of`, along an axis that cannot be exceeded. `noun` is what the axis counts."""
    places = places_of(key, extent, names)
    if most(places) >= extent:
        first = int(np.argmax(places >= extent))
        if is_by_name(key):
            name = flat(key)[first]
            cause = (
                f"there is no {noun} '{name}'{did_you_mean(str(name), [] if names is None else names[:999])}"
            )
        else:
            cause = f"there is no {noun} {places[first] + 1}, only {extent}"
        raise IndexError(f"{problem or 'subscript out of bounds'}: {cause}")
    return places


def cell_places(key: Any, shape: tuple[int, ...], axes: list[pd.Index | None]) -> Ints:
    """The cells of an array that one subscript picks, counted column by column.

    A matrix with one column for each axis names one cell in each of its rows.
    """
    if getattr(key, "shape", ())[1:] != (len(shape),) or kind_of(key) == "logical":
        return places_of(key, math.prod(shape))
    columns = flat(key).reshape(len(shape), -1)
    if columns.dtype != object and (columns < 1).any():
        raise IndexError("negative values are not allowed in a matrix subscript, nor is 0")
    along = [places_within(*each, "position") for each in zip(columns, shape, axes, strict=True)]
    cells = np.ravel_multi_index(along, shape, mode="clip", order="F")
    return np.where(np.min(along, axis=0) < 0, -1, cells)
