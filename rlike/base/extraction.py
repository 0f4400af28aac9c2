"""R's `x[i]`, `x[i, j]` and `x[[i]]`. Every result is a copy."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import flat, is_data_frame, is_list
from rlike.base.combining import length
from rlike.base.selection import alone, elements, holding, picked, picked_labels
from rlike.base.subscripts import (
    cell_places,
    is_by_name,
    is_everything,
    least,
    most,
    places_of,
    places_within,
)
from rlike.core.naming import make_unique
from rlike.core.types import Ints
from rlike.values.arrays import axes_of, is_any_table, labelled
from rlike.values.atoms import bare, texts
from rlike.values.frames import Frame, Labelled, column_at, frame_of
from rlike.values.labels import explicit, index_of, told_apart
from rlike.values.lists import RList, pairs_of
from rlike.values.series import names_of


def element_names(x: Any) -> pd.Index | None:
    """The names that one subscript is looked up in."""
    if is_list(x):
        return index_of([name for name, _ in pairs_of(x)])
    return x.columns if is_data_frame(x) else names_of(x)


def rank_of(x: Any) -> int:
    """How many subscripts `x` takes."""
    return x.ndim if isinstance(x, (np.ndarray, pd.DataFrame)) else 1


def only_place(x: Any, key: Any) -> int:
    """The place that `x[[key]]` means."""
    places = places_within(key, length(x), element_names(x) if is_by_name(key) else None, "element")
    if len(places) != 1 or places[0] < 0:
        raise IndexError(f"attempt to select {'more' if len(places) > 1 else 'less'} than one element")
    return int(places[0])


def extract_one(x: Any, key: Any) -> Any:
    """`x[[key]]`: one element of a list or column of a frame, or one value without its name."""
    if is_list(x):
        if isinstance(key, str):
            return next((value for name, value in pairs_of(x) if name == key), None)
        return (x if isinstance(x, RList) else list(x.values()))[only_place(x, key)]
    if is_data_frame(x):
        return column_at(_as_ours(x), only_place(x, key))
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
        extent, places = x.size, cell_places(keys[0], x.shape, axes_of(x))
    else:
        extent, names = length(x), element_names(x) if not is_list(x) or is_by_name(keys[0]) else None
        places = places_of(keys[0], extent, names)
    return alone(elements(x, _missing_past(places, extent)))


def _missing_past(places: Ints, extent: int) -> Ints:
    return np.where(places < extent, places, -1) if most(places) >= extent else places


def axis_places(x: Any, keys: tuple[Any, ...]) -> dict[int, Ints]:
    """For each axis of an array whose subscript is not `:`, the places that it picks."""
    return {
        axis: places_within(key, extent, names, ("row", "column", "slice")[min(axis, 2)])
        for axis, (key, extent, names) in enumerate(zip(keys, x.shape, axes_of(x), strict=True))
        if not is_everything(key)
    }


def _array_part(x: Any, keys: tuple[Any, ...], drop: bool) -> Any:
    axes, chosen = axes_of(x), axis_places(x, keys)
    values = bare(x) if chosen else np.array(bare(x))
    # The axis that shrinks most goes first, so that one row costs only that row.
    for axis in sorted(chosen, key=lambda k: len(chosen[k]) / max(values.shape[k], 1)):
        values = picked(values, chosen[axis], axis)

    def labels(k: int) -> pd.Index | None:
        return axes[k] if axes[k] is None or k not in chosen else picked_labels(axes[k], chosen[k])

    kept = [k for k, extent in enumerate(values.shape) if extent != 1 or not drop]
    if len(kept) > 1:
        return labelled(values.squeeze() if drop else values, list(map(labels, kept)), is_any_table(x))
    # One cell keeps a name only if just one axis has names.
    with_names = [k for k in kept or range(len(axes)) if axes[k] is not None]
    return alone(holding(x, values.reshape(-1), labels(with_names[0]) if len(with_names) == 1 else None))


def _as_ours(x: pd.DataFrame) -> Any:
    return x if isinstance(x, Labelled) else Frame(x)


def _frame_part(x: pd.DataFrame, rows: Any, columns: Any, drop: bool) -> Any:
    x = _as_ours(x)
    places = None if is_everything(rows) else _missing_past(row_places(x, rows), len(x))
    if is_everything(columns) and not (drop and x.shape[1] == 1):
        return x.copy(deep=False) if places is None else rows_of(x, places)
    chosen = places_within(columns, x.shape[1], x.columns, "column", "undefined columns selected")
    if least(chosen) < 0:
        raise IndexError("undefined columns selected: the subscript holds NA")
    if drop and len(chosen) == 1:
        values = column_at(x, chosen[0])
        return values if places is None else alone(elements(values, places))
    part = x.take(chosen, axis=1)
    part.attrs.pop("heading", None)  # as in R, only whole rows of a table of tests keep it
    if not part.columns.is_unique:
        part.columns = make_unique(texts(part.columns).tolist())
    return part if places is None else rows_of(part, places)


def row_places(x: pd.DataFrame, rows: Any) -> Ints:
    """The rows of a frame that a subscript picks. As in R, the start of a row name is enough."""
    places = places_of(rows, len(x), x.index)
    if most(places) >= len(x) and is_by_name(rows):
        for i in np.flatnonzero(places >= len(x)):
            begun = np.flatnonzero(x.index.astype(str).str.startswith(str(flat(rows)[i])))
            places[i] = begun[0] if len(begun) == 1 else places[i]
    return places


def rows_of(x: pd.DataFrame, places: Ints) -> Frame:
    """The rows at places counted from 0, under labels that do not repeat; -1 gives a row of `NA`."""
    x = _as_ours(x)
    if least(places) < 0:
        columns = [picked_column(values, places) for _, values in x.items()]
        return frame_of(x.columns, columns, _labels_with_gaps(x.index, places), copy=False)
    part = x.take(places)
    if _has_repeats(places):
        part.index = told_apart(part.index)
    elif isinstance(part.index, pd.RangeIndex):
        part.index = explicit(part.index)
    return part


def _has_repeats(places: Ints) -> bool:
    if not np.count_nonzero(places[1:] <= places[:-1]):
        return False
    ordered = np.sort(places)
    return bool(np.count_nonzero(ordered[1:] == ordered[:-1]))


def _labels_with_gaps(labels: pd.Index, places: Ints) -> pd.Index:
    gaps = places < 0
    names, found = np.full(len(places), "NA", object), labels.take(places[~gaps])
    if labels.dtype.kind != "i":
        names[~gaps] = texts(found)
        return pd.Index(make_unique(names.tolist()), dtype=object)
    names[~gaps] = told_apart(found)
    names[gaps.nonzero()[0][1:]] = [f"NA.{repeat}" for repeat in range(1, np.count_nonzero(gaps))]
    return pd.Index(names, dtype=object, copy=False)


def picked_column(values: pd.Series, places: Ints) -> Any:
    """A column's values at places counted from 0, in a type that can hold `NA` for each -1."""
    held = values.array
    if isinstance(values.dtype, np.dtype) and values.dtype.kind in "iub":
        nullable = pd.arrays.BooleanArray if values.dtype.kind == "b" else pd.arrays.IntegerArray
        held = nullable(values.to_numpy(), np.zeros(len(values), bool))
    return held.take(places, allow_fill=True)
