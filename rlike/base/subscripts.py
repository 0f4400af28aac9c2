"""Reads one of R's subscripts as places counted from 0, with -1 for `NA`."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import flat, recycled, without_levels
from rlike.core.conditions import did_you_mean
from rlike.core.types import Array, Ints
from rlike.values.atoms import kind_of, missing, number, texts


def is_everything(key: Any) -> bool:
    """Whether the subscript is `:`, which stands for the gap in R's `d[, 1]`."""
    return isinstance(key, slice) and key.start is None and key.stop is None and key.step is None


def is_by_name(key: Any) -> bool:
    return not isinstance(key, slice | int | float) and kind_of(key) == "character"


def places_of(key: Any, extent: int, names: pd.Index | None = None) -> Ints:
    """The places that a subscript picks among `extent`. They may lie past the end, as unknown names do."""
    if isinstance(key, slice):
        key = _span(key, extent)
    elif type(key) is int and key > 0:
        return np.array([key - 1])
    values = flat(without_levels(key))
    if values.dtype == bool or (values.dtype == object and kind_of(values) == "logical"):
        return _flagged(values, extent)
    if values.dtype == object:
        return _named(values, extent, names)
    if values.dtype.kind in "Mm":
        raise TypeError("invalid subscript type: dates are not positions; compare them, as in x[dates > day]")
    return _numbered(values, extent)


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


def _flagged(flags: Array, extent: int) -> Ints:
    if 0 < len(flags) < extent:
        flags = recycled(flags, extent)
    if flags.dtype == bool:
        return np.flatnonzero(flags)
    flags = flags.astype(float)
    places = np.flatnonzero(flags)
    return np.where(np.isnan(flags[places]), -1, places)


def _named(wanted: Array, extent: int, names: pd.Index | None) -> Ints:
    """The first element with each name. Names that none has get places of their own past the end."""
    known = [] if names is None else texts(names).tolist()
    found = dict(zip(reversed(known), range(len(known) - 1, -1, -1), strict=True))
    found.pop("", None)
    unknown = dict.fromkeys(name for name in wanted.tolist() if name not in found)
    found.update(zip(unknown, range(extent, extent + len(unknown)), strict=True))
    return np.array([found[name] for name in wanted.tolist()], np.intp)


def _numbered(values: Array, extent: int) -> Ints:
    if values.size == 0 or (values.min() >= 1 and values.max() < 2**53):
        return values.astype(np.intp) - 1
    gaps = missing(values) | (np.abs(values) >= 2**53)
    whole = np.where(gaps, 0, values).astype(np.intp)
    if whole.min() >= 0:
        return whole[(whole > 0) | gaps] - 1
    if whole.max() > 0 or gaps.any():
        raise IndexError(
            "only 0's may be mixed with negative subscripts: "
            "in at(), -k leaves out position k, and tail() gives the last elements"
        )
    kept = np.ones(extent + 2, bool)
    kept[np.minimum(-whole, extent + 1)] = False
    return np.flatnonzero(kept[1:-1])


def places_within(key: Any, extent: int, names: pd.Index | None, noun: str, problem: str = "") -> Ints:
    """As `places_of`, along an axis that cannot be exceeded. `noun` is what the axis counts."""
    places = places_of(key, extent, names)
    if places.size and places.max() >= extent:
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
        return places_of(key, int(np.prod(shape)))
    columns = flat(key).reshape(len(shape), -1)
    if columns.dtype != object and (columns < 1).any():
        raise IndexError("negative values are not allowed in a matrix subscript, nor is 0")
    along = [places_within(*each, "position") for each in zip(columns, shape, axes, strict=True)]
    cells = np.ravel_multi_index(along, shape, mode="clip", order="F")
    return np.where(np.min(along, axis=0) < 0, -1, cells)
