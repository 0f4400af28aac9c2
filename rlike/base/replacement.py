"""R's `x[i] <- value`. It changes `x` in place where NumPy and pandas can, and else makes a new value."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import common_kind, flat, is_data_frame, is_list, recycled, without_levels
from rlike.base.combining import converted, length
from rlike.base.extraction import axis_places, element_names, picked_column, rank_of
from rlike.base.selection import elements, holding, picked
from rlike.base.subscripts import cell_places, is_by_name, is_everything, places_of
from rlike.core.conditions import listed, warn
from rlike.core.types import Array, Ints
from rlike.values.arrays import axes_of
from rlike.values.atoms import NA, bare, categorical_of, kind_of, missing, texts
from rlike.values.factors import coded
from rlike.values.lists import RList, pairs_of
from rlike.values.series import for_pandas, names_of
from rlike.values.shapes import like

_MOST_GROWTH = 2**31


def replaced(x: Any, keys: tuple[Any, ...], value: Any) -> Any:
    """`x` after `x[keys] <- value`: the same object, unless its length or type had to change."""
    if is_data_frame(x):
        _replace_in_frame(x, keys, value)
        return x
    if is_list(x):
        return _replaced_in_list(x, keys[0], value)
    if len(keys) > 1:
        along = axis_places(x, keys)
        cells = np.ravel_multi_index(np.ix_(*along), x.shape, mode="clip", order="F")
        for axis, places in enumerate(along):
            cells.swapaxes(0, axis)[places < 0] = -1
        return _replaced_in_array(x, cells.ravel("F"), value)
    if rank_of(x) > 1:
        return _replaced_in_array(x, cell_places(keys[0], x.shape, axes_of(x)), value)
    places = places_of(keys[0], length(x), names_of(x))
    if _extent(places) > length(x):
        x = _lengthened(x, keys[0], places, value)
    return _replaced_in_vector(x, places, value)


def _extent(places: Ints) -> int:
    if (extent := int(places.max(initial=-1)) + 1) > _MOST_GROWTH:
        raise IndexError(f"subscript out of bounds: position {extent} is too far past the end")
    return extent


def _spread(values: Array, places: Ints) -> tuple[Array, Ints]:
    """One value for each place that is not `NA`."""
    if places.size and places.min() < 0:
        if len(values) != 1:
            raise ValueError("NAs are not allowed in subscripted assignments; which() leaves them out")
        places = places[places >= 0]
    if places.size and len(values) == 0:
        raise ValueError("replacement has length zero")
    if places.size and len(places) % len(values):
        raise ValueError(
            "number of items to replace is not a multiple of replacement length: "
            f"{len(values)} values for {len(places)} places"
        )
    return (values if len(values) == 1 and places.size else recycled(values, len(places))), places


def _in_one_type(x: Any, value: Any) -> tuple[Array, Array]:
    """The values of `x` and the new ones. Those of `x` are converted only if the new ones would not fit."""
    if is_list(value) or is_data_frame(value):
        raise TypeError("a vector or matrix cannot hold a list or a data frame; unlist() makes it a vector")
    value = without_levels(value)
    old = bare(x)
    if old.dtype.kind == "M":
        return old, pd.to_datetime(flat(value)).to_numpy()
    kind = common_kind([x, value] if kind_of(x) == "character" or old.size else [value])
    old, new = converted(x, kind), converted(value, kind).ravel("F")
    if old.dtype.kind == "i" and new.dtype.kind == "f" and (new == new.astype(np.int64)).all():
        return old, new
    return old.astype(np.result_type(old, new), copy=False), new


def _replaced_in_vector(x: Any, places: Ints, value: Any) -> Any:
    if (factor := categorical_of(x)) is not None:
        labels, places = _spread(texts(value).ravel("F"), places)
        codes = pd.Index(texts(factor.categories), dtype=object).get_indexer(labels)
        if (strangers := (codes < 0) & ~missing(labels)).any():
            warn(
                f"invalid factor level, NA generated: {listed(dict.fromkeys(labels[strangers]))} is not "
                f"among the levels {listed(factor.categories)}; as_character() gives plain text"
            )
        new = pd.Categorical.from_codes(recycled(codes, len(places)), dtype=factor.dtype)
        (x.iloc if isinstance(x, pd.Series) else x)[places] = new
        return x
    old, new = _in_one_type(x, value)
    new, places = _spread(new, places)
    if isinstance(x, np.ndarray) and x.flags.writeable and np.may_share_memory(old, x):
        old[places] = new
        return x
    result = old.copy()
    result[places] = new
    if isinstance(x, pd.Series) and result.dtype == x.dtype:
        x.iloc[places] = result[places]
        return x
    if isinstance(x, pd.Series):
        return like(x, holding(x, result, None))
    return holding(x, result, None)


def _added_names(known: list[Any], key: Any, places: Ints) -> list[Any]:
    """`known`, followed by a name for each place past its end."""
    added = dict(zip(places.tolist(), flat(key).tolist(), strict=True)) if is_by_name(key) else {}
    return known + [added.get(place, "") for place in range(len(known), _extent(places))]


def _lengthened(x: Any, key: Any, places: Ints, value: Any) -> Any:
    """`x` with `NA`s up to the last place."""
    size, names = length(x), names_of(x)
    padded = np.append(np.arange(size), np.full(_extent(places) - size, -1))
    if names is not None or is_by_name(key):
        known = [""] * size if names is None else texts(names).tolist()
        names = pd.Index(_added_names(known, key, places), dtype=object)
    if categorical_of(x) is not None:
        return coded(elements(x, padded)).as_factor(names)
    return holding(x, picked(_in_one_type(x, value)[0], padded), names)


def _replaced_in_array(x: Any, cells: Ints, value: Any) -> Any:
    if _extent(cells) > x.size:
        raise IndexError(f"subscript out of bounds: there is no cell {_extent(cells)}, only {x.size}")
    old, new = _in_one_type(x, bare(value) if is_data_frame(value) else value)
    new, cells = _spread(new, cells)
    where = np.unravel_index(cells, x.shape, order="F")
    if isinstance(x, np.ndarray):
        if not (x.flags.writeable and np.may_share_memory(old, x)):
            x = like(x, old := old.copy())
        old[where] = new
        return x
    (result := old.copy())[where] = new
    changed = np.unique(where[1]) if set(x.dtypes) == {result.dtype} else range(x.shape[1])
    for j in changed:
        x.isetitem(int(j), result[:, j])
    return x


def _items(value: Any) -> list[Any] | None:
    """The parts of a list or the columns of a frame; None for a vector."""
    if is_data_frame(value):
        return [values for _, values in value.items()]
    is_mixed = isinstance(value, list | tuple) and len({isinstance(item, str) for item in value}) > 1
    return [item for _, item in pairs_of(value)] if is_list(value) or is_mixed else None


def _replaced_in_list(x: Any, key: Any, value: Any) -> Any:
    pairs = pairs_of(x)
    places = places_of(key, len(pairs), element_names(x))
    if value is None:
        pairs = [pair for place, pair in enumerate(pairs) if place not in places]
    else:
        items = _items(value) or flat(value).tolist()
        names = _added_names([name for name, _ in pairs], key, places)
        held = [item for _, item in pairs] + [None] * (len(names) - len(pairs))
        order, places = _spread(np.arange(len(items)), places)
        for place, which in zip(places, recycled(order, len(places)), strict=True):
            held[place] = items[which]
        pairs = list(zip(names, held, strict=True))
    if isinstance(x, RList):
        RList.__init__(x, pairs)
    else:
        x.clear()
        x.update(pairs)
    return x


def _replace_in_frame(x: pd.DataFrame, keys: tuple[Any, ...], value: Any) -> None:
    """Work out every new column first, so that an error leaves the frame as it was."""
    if len(keys) == 1 and rank_of(keys[0]) > 1:
        for j, values in _with_cells(x, keys[0], value).items():
            x.isetitem(j, values)
        return
    row_key, column_key = keys if len(keys) == 2 else (slice(None), keys[0])
    columns = places_of(column_key, x.shape[1], x.columns)
    if value is None and is_everything(row_key):
        for name in x.columns[columns[columns < x.shape[1]]]:
            del x[name]
        return
    rows = places_of(row_key, len(x), x.index)
    _check_frame_places(rows, columns, x.shape[1])
    extent = max(len(x), _extent(rows))
    parts = _column_parts(value, len(rows), len(columns))
    new = {j: _padded(x.iloc[:, j], extent).array for j in range(x.shape[1]) if extent > len(x)}
    for j, part in zip(columns.tolist(), parts, strict=True):
        old = None if is_everything(row_key) else _padded(x.iloc[:, j] if j < x.shape[1] else None, extent)
        new[j] = _whole_column(part, extent) if old is None else _column_with(old, rows, part)
    for label in _added_names([None] * len(x), row_key, rows)[len(x) :]:
        _add_row(x, label)
    names = _added_names(list(x.columns), column_key, columns)
    for j in sorted(new):
        if j < x.shape[1]:
            x.isetitem(j, new[j])
        else:
            x[names[j] or f"V{j + 1}"] = new[j]


def _check_frame_places(rows: Ints, columns: Ints, n_columns: int) -> None:
    if min(rows.min(initial=0), columns.min(initial=0)) < 0:
        raise ValueError(
            "missing values are not allowed in subscripted assignments of data frames; "
            "which() leaves them out: at(d)[which(d.x > 0), ...]"
        )
    if len(np.unique(columns)) < len(columns):
        raise IndexError("duplicate subscripts for columns")
    if np.count_nonzero(columns >= n_columns) < _extent(columns) - n_columns:
        raise IndexError(f"new columns would leave holes after existing columns: there are {n_columns}")


def _add_row(x: pd.DataFrame, label: Any) -> None:
    if label == "":
        label = len(x) + 1 if x.index.dtype.kind in "iu" else str(len(x) + 1)
        label = f"{label}.1" if label in x.index else label
    for j in range(x.shape[1]):
        x.isetitem(j, np.zeros(len(x)))  # each column is about to be replaced, and floats take any new row
    x.loc[label] = NA


def _with_cells(x: pd.DataFrame, key: Any, value: Any) -> dict[int, Any]:
    """The columns that change when a matrix subscript picks cells."""
    cells = cell_places(key, x.shape, axes_of(x))
    if _extent(cells) > x.size:
        raise IndexError(f"subscript out of bounds: the subscript is larger than the frame's {x.shape}")
    new, cells = _spread(flat(value), cells)
    rows, columns = np.unravel_index(cells, x.shape, order="F")
    new = recycled(new, len(cells))
    return {
        j: _column_with(_padded(x.iloc[:, j], len(x)), rows[columns == j], new[columns == j])
        for j in np.unique(columns).tolist()
    }


def _column_parts(value: Any, n_rows: int, n_columns: int) -> list[Any]:
    """What each chosen column receives."""
    if (items := _items(value)) is not None:
        if not items or n_columns % len(items):
            raise ValueError(f"provided {len(items)} variables to replace {n_columns} variables")
        return items * (n_columns // len(items))
    size = length(value)
    if n_rows * n_columns and (size == 0 or n_rows * n_columns % size):
        raise ValueError(
            f"replacement has {size} rows, data has {n_rows}"
            if n_columns == 1
            else f"replacement has {size} items, need {n_rows * n_columns}"
        )
    if n_columns == 1 or size == 1:
        return [value] * n_columns
    return list(recycled(flat(value), n_rows * n_columns).reshape(n_columns, n_rows))


def _padded(values: pd.Series | None, extent: int) -> pd.Series:
    """A column of its own with `extent` rows; for None, one that holds only `NA`."""
    if values is None:
        return pd.Series(pd.NA, range(extent), "boolean")
    if extent == len(values):
        return values.copy()
    places = np.append(np.arange(len(values)), np.full(extent - len(values), -1))
    return pd.Series(picked_column(values, places))


def _whole_column(value: Any, extent: int) -> Any:
    order, _ = _spread(np.arange(length(value)), np.arange(extent))
    values = for_pandas(float(value) if type(value) is int else value)
    return (values.ravel("F") if values.ndim > 1 else values).take(recycled(order, extent))


def _column_with(old: pd.Series, rows: Ints, value: Any) -> Any:
    if categorical_of(value) is not None and kind_of(old) == "character":
        value = texts(value)
    return _replaced_in_vector(old, rows, value).array
