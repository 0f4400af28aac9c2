"""R's `x[i] <- value`. It changes `x` in place where NumPy and pandas can, and else makes a new value."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import common_kind, flat, is_data_frame, is_list, recycled, without_levels
from rlike.base.combining import converted, length
from rlike.base.extraction import axis_places, element_names, picked_column, rank_of
from rlike.base.selection import elements, holding, picked
from rlike.base.subscripts import cell_places, is_by_name, is_everything, least, most, places_of
from rlike.core.conditions import listed, warn
from rlike.core.types import Array, Ints
from rlike.values.arrays import axes_of
from rlike.values.atoms import BARE_TYPES, bare, categorical_of, kind_of, levels_of, texts
from rlike.values.factors import coded
from rlike.values.frames import column_at, frame_of, matrix_of, refill
from rlike.values.lists import RList, pairs_of
from rlike.values.series import for_pandas, names_of
from rlike.values.shapes import like
from rlike.values.vectors import vector

_MOST_GROWTH = 2**31
_COPIES_PER_CELL = 10_000  # pandas writes one cell in the time that NumPy copies so many


def replaced(x: Any, keys: tuple[Any, ...], value: Any) -> Any:
    """`x` after `x[keys] <- value`: the same object, unless its length or type had to change."""
    if is_data_frame(x):
        _replace_in_frame(x, keys, value)
        return x
    if is_list(x):
        return _replaced_in_list(x, keys[0], value)
    if rank_of(x) > 1:
        return _replaced_in_array(x, keys, bare(value) if is_data_frame(value) else value)
    places = places_of(keys[0], length(x), names_of(x))
    if _extent(places) > length(x):
        x = _lengthened(x, keys[0], places, value)
    return _replaced_in_vector(x, places, value)


def _extent(places: Ints) -> int:
    if (extent := most(places) + 1) > _MOST_GROWTH:
        raise IndexError(f"subscript out of bounds: position {extent} is too far past the end")
    return extent


def _known(places: Ints, n_values: int) -> Ints:
    """The places that are not `NA`."""
    if least(places) >= 0:
        return places
    if n_values != 1:
        raise ValueError("NAs are not allowed in subscripted assignments; which() leaves them out")
    return places[places >= 0]


def _filling(values: Array, count: int) -> Array:
    """One value for each of `count` places, or a single one for all."""
    if count and len(values) == 0:
        raise ValueError("replacement has length zero")
    if count and count % len(values):
        raise ValueError(
            "number of items to replace is not a multiple of replacement length: "
            f"{len(values)} values for {count} places"
        )
    return values if len(values) == 1 and count else recycled(values, count)


def _spread(values: Array, places: Ints) -> tuple[Array, Ints]:
    places = _known(places, len(values))
    return _filling(values, len(places)), places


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


def _held(matrix: Any) -> Array:
    return matrix.to_numpy() if isinstance(matrix, pd.DataFrame) else matrix.view(np.ndarray)


def _fitted(x: Any, value: Any) -> Array | None:
    """The new values in the type of `x`, if that is plain or text and need not change. `x` is not read."""
    if isinstance(x, np.ma.MaskedArray):  # a value written under its mask would stay hidden
        return None
    dtype = (_held(x) if x.ndim > 1 else x).dtype
    if x.size and isinstance(dtype, np.dtype) and dtype in BARE_TYPES:
        stand_in = np.zeros(1, dtype)
    elif x.size and dtype.kind == "O" and kind_of(x) == "character":
        stand_in = np.array([""], object)
    else:
        return None
    old, new = _in_one_type(stand_in, value)
    is_same = old.dtype == stand_in.dtype and kind_of(old) == kind_of(stand_in)
    return new.astype(old.dtype, copy=False) if is_same else None


def _codes_for(factor: pd.Categorical, value: Any) -> Ints:
    given = coded(value)
    codes = given.with_levels(levels_of(factor)).codes
    if np.count_nonzero(strangers := codes < np.minimum(given.codes, 0)):
        labels = dict.fromkeys(texts(value).ravel("F")[strangers])
        warn(
            f"invalid factor level, NA generated: {listed(labels)} is not "
            f"among the levels {listed(factor.categories)}; as_character() gives plain text"
        )
    return codes


def _in_place(x: Any, places: Ints, value: Any) -> tuple[Ints, Any] | None:
    """Where to write and what, if a vector can take the values as it is. A single one comes as a scalar."""
    if (factor := categorical_of(x)) is not None:
        codes, places = _spread(_codes_for(factor, value), places)
        new = pd.Categorical.from_codes(codes, dtype=factor.dtype, validate=False)
    elif (new := _fitted(x, value)) is None or (isinstance(x, np.ndarray) and not x.flags.writeable):
        return None
    else:
        new, places = _spread(new, places)
        if len(new) > 1 and isinstance(x.dtype, pd.StringDtype):
            # At a repeated place R keeps the last value, and Arrow's text the first.
            places, last = np.unique(places[::-1], return_index=True)
            new = new[::-1].take(last)
    return places, new[0] if len(new) == 1 else new


def _replaced_in_vector(x: Any, places: Ints, value: Any) -> Any:
    if (change := _in_place(x, places, value)) is not None:
        places, new = change
        if isinstance(x, np.ndarray):
            x.view(np.ndarray)[places] = new
        elif isinstance(x, pd.Series) and len(places) == 1:
            x.iat[places[0]] = new
        elif len(places):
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
    if _extent(places) <= len(known):
        return known
    added = dict(zip(places.tolist(), flat(key).tolist(), strict=True)) if is_by_name(key) else {}
    return known + [added.get(place, "") for place in range(len(known), _extent(places))]


def _lengthened(x: Any, key: Any, places: Ints, value: Any) -> Any:
    """`x` with `NA`s up to the last place."""
    size, names = length(x), names_of(x)
    padded = _padding(size, _extent(places))
    if names is not None or is_by_name(key):
        known = [""] * size if names is None else texts(names).tolist()
        names = pd.Index(_added_names(known, key, places), dtype=object)
    if categorical_of(x) is not None:
        return coded(elements(x, padded)).as_factor(names)
    return holding(x, picked(_in_one_type(x, value)[0], padded), names)


def _replaced_in_array(x: Any, keys: tuple[Any, ...], value: Any) -> Any:
    new = _fitted(x, value)
    is_fitted = new is not None
    old, new = _in_one_type(x, value) if new is None else (_held(x), new)
    where, new = _cells(x, keys, new)
    if isinstance(x, np.ndarray):
        if not (x.flags.writeable and np.may_share_memory(old, x)):
            x = like(x, old := old.copy())
        old[where] = new
        return x
    is_one_block = not old.flags.writeable  # pandas gave a view
    if is_fitted and is_one_block and (cells := np.broadcast(*where, new)).size * _COPIES_PER_CELL < x.size:
        for i, j, item in cells:
            put_cell(x, i, j, item)
    else:
        (result := old.copy("K"))[where] = new
        refill(x, matrix_of(result, x.index, x.columns))
    return x


def _cells(x: Any, keys: tuple[Any, ...], new: Array) -> tuple[tuple[Ints, ...], Array]:
    """NumPy's index for the cells that the subscripts pick, and the new values shaped to match."""
    if len(keys) == 1:
        cells = cell_places(keys[0], x.shape, axes_of(x))
        if _extent(cells) > x.size:
            raise IndexError(f"subscript out of bounds: there is no cell {_extent(cells)}, only {x.size}")
        new, cells = _spread(new, cells)
        return np.unravel_index(cells, x.shape, order="F"), new
    chosen = axis_places(x, keys)
    along = [_known(chosen[k], len(new)) if k in chosen else np.arange(n) for k, n in enumerate(x.shape)]
    shape = tuple(map(len, along))
    new = _filling(new, math.prod(shape))
    return np.ix_(*along), new if len(new) == 1 else new.reshape(shape, order="F")


def put_cell(x: pd.DataFrame, i: int, j: int, item: Any) -> None:
    """Write a value of the column's own type. pandas first copies a column that something else shares."""
    try:
        x.iat[i, j] = item
    except ValueError:  # the memory is lent to the frame only for reading
        x.isetitem(j, column_at(x, j).copy())
        x.iat[i, j] = item


def _items(value: Any) -> list[Any] | None:
    """The parts of a list or the columns of a frame; None for a vector."""
    if is_data_frame(value):
        return [values for _, values in value.items()]
    is_mixed = isinstance(value, list | tuple) and len({isinstance(item, str) for item in value}) > 1
    return [item for _, item in pairs_of(value)] if is_list(value) or is_mixed else None


def _replaced_in_list(x: Any, key: Any, value: Any) -> Any:
    pairs = pairs_of(x)
    places = places_of(key, len(pairs), element_names(x) if is_by_name(key) else None)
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
    parts = dict(zip(columns.tolist(), _column_parts(value, len(rows), len(columns)), strict=True))
    new, cells = {}, {}
    for j, part in parts.items():
        if is_everything(row_key):
            new[j] = _whole_column(part, extent)
        elif len(rows) == 1 and extent == len(x) and (change := _cell_change(x, rows, j, part)):
            cells[j] = change[1]
        else:
            new[j] = _column_with(_own_column(x, j, extent), rows, part)
    if extent > len(x):
        _add_rows(x, _added_names([None] * len(x), row_key, rows)[len(x) :], new)
    for j, item in cells.items():
        put_cell(x, rows[0], j, item)
    names = _added_names([None] * x.shape[1], column_key, columns)
    for j in sorted(new):
        if j < x.shape[1]:
            x.isetitem(j, new[j])
        else:
            x[names[j] or f"V{j + 1}"] = new[j]


def _cell_change(x: pd.DataFrame, row: Ints, j: int, value: Any) -> tuple[Ints, Any] | None:
    if j >= x.shape[1]:
        return None
    old = column_at(x, j)
    return _in_place(old, row, _for_column(old, value))


def _check_frame_places(rows: Ints, columns: Ints, n_columns: int) -> None:
    if least(rows) < 0 or least(columns) < 0:
        raise ValueError(
            "missing values are not allowed in subscripted assignments of data frames; "
            "which() leaves them out: at(d)[which(d.x > 0), ...]"
        )
    if len(set(columns.tolist())) < len(columns):
        raise IndexError("duplicate subscripts for columns")
    if np.count_nonzero(columns >= n_columns) < _extent(columns) - n_columns:
        raise IndexError(f"new columns would leave holes after existing columns: there are {n_columns}")


def _add_rows(x: pd.DataFrame, labels: list[Any], new: dict[int, Any]) -> None:
    """Lengthen a frame. Its columns are taken out of `new`, or else padded with `NA`."""
    for place, label in enumerate(labels):
        if label == "":
            label = len(x) + place + 1 if x.index.dtype.kind in "iu" else str(len(x) + place + 1)
            labels[place] = f"{label}.1" if label in x.index else label
    rows = x.index.append(pd.Index(labels, name=x.index.name))
    places = _padding(len(x), len(rows))
    columns = [new.pop(j) if j in new else picked_column(column_at(x, j), places) for j in range(x.shape[1])]
    refill(x, frame_of(x.columns, columns, rows))


def _with_cells(x: pd.DataFrame, key: Any, value: Any) -> dict[int, Any]:
    """The columns that change when a matrix subscript picks cells."""
    cells = cell_places(key, x.shape, axes_of(x))
    if _extent(cells) > x.size:
        raise IndexError(f"subscript out of bounds: the subscript is larger than the frame's {x.shape}")
    new, cells = _spread(flat(value), cells)
    rows, columns = np.unravel_index(cells, x.shape, order="F")
    new = recycled(new, len(cells))
    return {
        j: _column_with(_own_column(x, j, len(x)), rows[columns == j], new[columns == j])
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


def _padding(size: int, extent: int) -> Ints:
    """The places that lengthen a vector with `NA`s."""
    places = np.arange(extent)
    places[size:] = -1
    return places


def _own_column(x: pd.DataFrame, j: int, extent: int) -> Any:
    """A copy of a column with `extent` rows. One past the last holds only `NA`."""
    if j >= x.shape[1]:
        return pd.Series(pd.NA, range(extent), "boolean")
    values = column_at(x, j)
    is_plain = isinstance(values.dtype, np.dtype) and values.dtype in BARE_TYPES
    if extent == len(values):
        return vector(values).copy() if is_plain else values.copy()
    places = _padding(len(values), extent)
    return (
        elements(values, places, keep_names=False) if is_plain else pd.Series(picked_column(values, places))
    )


def _whole_column(value: Any, extent: int) -> Any:
    values = for_pandas(float(value) if type(value) is int else value)
    values = values.ravel("F") if values.ndim > 1 else values
    if len(values) == extent:
        return values
    return values.take(recycled(_filling(np.arange(len(values)), extent), extent))


def _for_column(old: Any, value: Any) -> Any:
    """Among text, a factor stands for its labels."""
    return texts(value) if categorical_of(value) is not None and kind_of(old) == "character" else value


def _column_with(old: Any, rows: Ints, value: Any) -> Any:
    return for_pandas(_replaced_in_vector(old, rows, _for_column(old, value)))
