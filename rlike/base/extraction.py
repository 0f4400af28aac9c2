"""R's `x[i]`, `x[i, j]` and `x[[i]]`. Every result is a copy."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import flat, is_data_frame, is_list
from rlike.base.combining import length
from rlike.base.selection import alone, elements, holding, picked, picked_labels
from rlike.base.subscripts import cell_places, is_by_name, is_everything, places_of, places_within
from rlike.core.naming import make_unique
from rlike.core.types import Ints
from rlike.values.arrays import axes_of, is_any_table, labelled
from rlike.values.atoms import bare, texts
from rlike.values.frames import Frame, Labelled, frame
from rlike.values.labels import explicit, told_apart
from rlike.values.lists import pairs_of
from rlike.values.series import names_of


def element_names(x: Any) -> pd.Index | None:
    """The names that one subscript is looked up in."""
    if is_list(x):
        return pd.Index([name for name, _ in pairs_of(x)], dtype=object)
    return x.columns if is_data_frame(x) else names_of(x)


def rank_of(x: Any) -> int:
    """How many subscripts `x` takes."""
    return x.ndim if isinstance(x, np.ndarray | pd.DataFrame) else 1


def only_place(x: Any, key: Any) -> int:
    """The place that `x[[key]]` means."""
    places = places_within(key, length(x), element_names(x), "element")
    if len(places) != 1 or places[0] < 0:
        raise IndexError(f"attempt to select {'more' if len(places) > 1 else 'less'} than one element")
    return int(places[0])


def extract_one(x: Any, key: Any) -> Any:
    """`x[[key]]`: one element of a list or column of a frame, or one value without its name."""
    if is_list(x):
        if isinstance(key, str):
            return next((value for name, value in pairs_of(x) if name == key), None)
        return pairs_of(x)[only_place(x, key)][1]
    if is_data_frame(x):
        return _as_ours(x).iloc[:, only_place(x, key)]
    return alone(elements(x, np.array([only_place(x, key)]), keep_names=False))


def extract(x: Any, keys: tuple[Any, ...], drop: bool = True) -> Any:
    """`x[keys]`, with one subscript or one for each axis."""
    if is_data_frame(x):
        if len(keys) == 1 and rank_of(keys[0]) == 1:
            return _frame_part(x, slice(None), keys[0], drop=False)
        if len(keys) == 2:
            return _frame_part(x, *keys, drop=drop)
    if len(keys) > 1:
        return _array_part(x, keys, drop)
    if rank_of(x) > 1:
        places = cell_places(keys[0], x.shape, axes_of(x))
    else:
        places = places_of(keys[0], length(x), element_names(x) if is_by_name(keys[0]) else None)
    return alone(elements(x, _missing_past(places, x.size if rank_of(x) > 1 else length(x))))


def _missing_past(places: Ints, extent: int) -> Ints:
    return np.where(places < extent, places, -1) if places.size and places.max() >= extent else places


def axis_places(x: Any, keys: tuple[Any, ...]) -> list[Ints]:
    """For each axis of an array, the places that its subscript picks."""
    nouns = ["row", "column", *["slice"] * (len(keys) - 2)]
    return [places_within(*each) for each in zip(keys, x.shape, axes_of(x), nouns, strict=True)]


def _array_part(x: Any, keys: tuple[Any, ...], drop: bool) -> Any:
    values, axes, chosen = bare(x), axes_of(x), axis_places(x, keys)
    # The axis that shrinks most goes first, so that one row costs only that row.
    for axis in sorted(range(len(keys)), key=lambda k: len(chosen[k]) / max(values.shape[k], 1)):
        values = picked(values, chosen[axis], axis)
    axes = [None if axis is None else picked_labels(axis, k) for axis, k in zip(axes, chosen, strict=True)]
    kept = [axis for axis, extent in zip(axes, values.shape, strict=True) if extent != 1 or not drop]
    if len(kept) > 1:
        return labelled(values.squeeze() if drop else values, kept, is_any_table(x))
    # One cell keeps a name only if just one axis has names.
    with_names = [axis for axis in kept or axes if axis is not None]
    names = with_names[0] if len(with_names) == 1 else None
    return alone(holding(x, values.reshape(-1), names))


def _as_ours(x: pd.DataFrame) -> Any:
    return x if isinstance(x, Labelled) else Frame(x)


def _frame_part(x: pd.DataFrame, rows: Any, columns: Any, drop: bool) -> Any:
    x = _as_ours(x)
    places = None if is_everything(rows) else _missing_past(row_places(x, rows), len(x))
    if is_everything(columns) and not (drop and x.shape[1] == 1):
        return x.copy(deep=False) if places is None else rows_of(x, places)
    chosen = places_within(columns, x.shape[1], x.columns, "column", "undefined columns selected")
    if chosen.size and chosen.min() < 0:
        raise IndexError("undefined columns selected: the subscript holds NA")
    if drop and len(chosen) == 1:
        values = x.iloc[:, chosen[0]]
        return values if places is None else alone(elements(values, places))
    part = x.take(chosen, axis=1)
    part.attrs.pop("heading", None)  # as in R, only whole rows of a table of tests keep it
    if not part.columns.is_unique:
        part.columns = make_unique(texts(part.columns).tolist())
    return part if places is None else rows_of(part, places)


def row_places(x: pd.DataFrame, rows: Any) -> Ints:
    """The rows of a frame that a subscript picks. As in R, the start of a row name is enough."""
    places = places_of(rows, len(x), x.index)
    if is_by_name(rows):
        for i in np.flatnonzero(places >= len(x)):
            begun = np.flatnonzero(x.index.astype(str).str.startswith(str(flat(rows)[i])))
            places[i] = begun[0] if len(begun) == 1 else places[i]
    return places


def rows_of(x: pd.DataFrame, places: Ints) -> Frame:
    """The rows at places counted from 0, under labels that do not repeat; -1 gives a row of `NA`."""
    x = _as_ours(x)
    if places.size and places.min() < 0:
        labels = np.where(places < 0, "NA", picked(texts(x.index), places)).tolist()
        columns = {name: picked_column(values, places) for name, values in x.items()}
        return frame(columns, pd.Index(make_unique(labels), dtype=object))
    part = x.take(places)
    if not (places[1:] > places[:-1]).all() and np.bincount(places).max() > 1:
        part.index = told_apart(part.index)
    elif isinstance(part.index, pd.RangeIndex):
        part.index = explicit(part.index)
    return part


def picked_column(values: pd.Series, places: Ints) -> Any:
    """A column's values at places counted from 0, in a type that can hold `NA` for each -1."""
    held = values.convert_dtypes() if values.dtype.kind in "iub" else values
    return held.array.take(places, allow_fill=True)
