"""Any vector-like input as a bare array, with its R type and its missing values.

A bare array is float64 with NaN for `NA`, int64, bool, datetime64, or object. An object array
holds text, or flags of which some are missing, and marks what is missing with NaN too.
"""

import datetime
import math
import weakref
from contextlib import suppress
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray
from pandas.api.types import infer_dtype, is_list_like

from rlike.core.types import Array, Flags, Floats
from rlike.printing.numbers import number_as_text
from rlike.printing.numerals import with_digits

NA = math.nan
type Kind = Literal["logical", "integer", "double", "character", "factor", "date"]
SCALARS = (float, int, str, np.generic, datetime.date, type(pd.NA))

_KINDS: dict[str, Kind] = {"b": "logical", "i": "integer", "u": "integer", "f": "double", "M": "date"}
_SCALAR_KINDS: dict[type, Kind] = {float: "double", str: "character", bool: "logical"}
_OBJECT_KINDS: dict[str, Kind] = {"string": "character", "boolean": "logical"}
_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "integer-na"}
BARE_TYPES = frozenset([np.dtype(np.float64), np.dtype(np.int64), np.dtype(bool)])
FLOAT = np.dtype(np.float64)
_OBJECT = np.dtype(object)
_LABELLED = (pd.Series, pd.Index)
# Arrow makes a new string at each reading, so the levels of a living index, which cannot change, are kept.
_LEVELS: dict[int, tuple[str, ...]] = {}
_LOGICALS = np.array([False, True, NA], object)


class Whole:
    """Marks a value that is held in floats but that R would call integer."""


def categorical_of(x: object) -> pd.Categorical | None:
    """The factor that `x` is or holds, if any."""
    if isinstance(x, _LABELLED):
        return x.array if type(x.dtype) is pd.CategoricalDtype else None
    return x if isinstance(x, pd.Categorical) else None


def levels_of(factor: pd.Categorical) -> tuple[str, ...]:
    """The levels of a factor as text."""
    categories = factor.categories
    if (levels := _LEVELS.get(id(categories))) is not None:
        return levels
    levels = tuple(texts(categories).tolist())
    if isinstance(categories.dtype, pd.StringDtype):
        _LEVELS[id(categories)] = levels
        weakref.finalize(categories, _LEVELS.pop, id(categories), None)
    return levels


def bare(x: Any) -> Array:
    """The values of `x` in at least one dimension. A factor gives its labels. It may be a view."""
    if isinstance(x, np.ndarray):
        if type(x) is not np.ndarray:
            x = _unmasked(x) if isinstance(x, np.ma.MaskedArray) else x.view(np.ndarray)
    elif isinstance(x, (float, int)) and abs(x) < 2**63:
        return np.array([x])
    elif isinstance(x, _LABELLED) and not isinstance(x, pd.MultiIndex):
        if not isinstance(x.dtype, np.dtype):
            return _from_extension(x.array)
        x = x.__array__()  # a read-only view, at a quarter of the cost of np.asarray
    elif isinstance(x, ExtensionArray):
        return _from_extension(x)
    else:
        x = _from_other(x)
    if x.ndim == 0:
        x = x.reshape(1)
    if x.dtype in BARE_TYPES:
        return x
    match x.dtype.kind:
        case "f":
            return x.astype(np.float64, copy=False)
        case "i" | "u":
            return x.astype(np.float64 if x.dtype == np.uint64 else np.int64, copy=False)
        case "M" | "m":
            return x
        case "c":
            raise TypeError("complex numbers are not supported")
    return _from_objects(x.astype(object, copy=False))


def _unmasked(x: np.ma.MaskedArray[Any, Any]) -> Array:
    return np.where(np.ma.getmaskarray(x), NA, x.data.astype(object))


def _from_other(x: Any) -> Array:
    if type(x) is str:
        return np.array([x], object)
    if isinstance(x, pd.MultiIndex):
        levels = [texts(x.get_level_values(i)).tolist() for i in range(x.nlevels)]
        joined = (
            ".".join(p if p == p else "<NA>" for p in parts if p != "") for parts in zip(*levels, strict=True)
        )
        return np.array(list(joined), object)
    if isinstance(x, pd.DataFrame):
        return _from_frame(x)
    if x is None:
        return np.empty(0, bool)
    if isinstance(x, (list, tuple, range, *SCALARS)):
        return _from_items(x)
    if hasattr(x, "to_pandas"):
        return bare(in_pandas(x))
    if hasattr(x, "__array__"):
        return np.asarray(x)
    if isinstance(getattr(x, "__self__", None), pd.DataFrame):
        raise TypeError(f'.{x.__name__} is a method of pandas: for a column write df["{x.__name__}"]')
    raise TypeError(f"expected a vector, got {'a function' if callable(x) else type(x).__name__}")


def in_pandas(x: Any) -> Any:
    """A table or column of polars or Arrow as that of pandas."""
    try:
        return x.to_pandas()
    except ImportError:
        raise ImportError("polars needs pyarrow to hand its data over: pip install pyarrow") from None


def _from_items(items: Any) -> Array:
    try:
        values = np.array(items)
    except ValueError:
        raise ValueError("the items have different lengths; join vectors with c()") from None
    # NumPy would turn the NA in ["a", NA] into "nan", and the flags in [True, NA] into numbers.
    mixed = values.dtype.kind == "U" or (values.dtype.kind == "f" and np.isnan(values).any())
    return np.array(items, object) if mixed else values


def _from_frame(frame: pd.DataFrame) -> Array:
    # A matrix has one type throughout, and pandas is slow to list the types of the columns.
    if getattr(type(frame), "IS_MATRIX", False) or all(
        isinstance(dtype, np.dtype) and dtype.kind in "fiub" for dtype in frame.dtypes.tolist()
    ):
        return frame.to_numpy()
    return np.column_stack([in_days(bare(column)) for _, column in frame.items()])


def in_days(values: Array) -> Array:
    """Durations as numbers of days, so that they can stand among numbers; other values as they are."""
    return values / np.timedelta64(1, "D") if values.dtype.kind == "m" else values


def _from_extension(x: ExtensionArray) -> Array:
    if isinstance(x, pd.Categorical):
        return np.array([*levels_of(x), NA], object).take(x.codes)
    if type(x) is pd.arrays.NumpyExtensionArray and x.dtype.numpy_dtype in BARE_TYPES:
        return np.asarray(x)
    kind = x.dtype.kind
    if kind in "iub" and not x.isna().any():
        return x.to_numpy(dtype=bool if kind == "b" else np.int64)
    if kind == "b":
        return with_missing(x.to_numpy(dtype=bool, na_value=False), x.isna())
    if kind in "fiu":
        return x.to_numpy(dtype=np.float64, na_value=NA)
    if kind == "M":
        return pd.DatetimeIndex(x).tz_localize(None).to_numpy()
    if not isinstance(x.dtype, pd.StringDtype):
        return _from_objects(x.to_numpy(dtype=object, na_value=NA))
    if len(x) > 10_000 and x.dtype.storage == "pyarrow" and len(x[:: len(x) // 500].unique()) < 400:
        codes, words = x.factorize()  # Arrow would make a new string for each repeat
        return np.array([*words, NA], object).take(codes)
    return x.to_numpy(dtype=object, na_value=NA)


def _is_all_text(x: Array) -> bool:
    return infer_dtype(x.ravel("K"), skipna=False) == "string"


def _kind_of_objects(x: Array) -> Kind | None:
    """The type of an object array that holds only text or only flags, apart from its gaps."""
    return _OBJECT_KINDS.get(infer_dtype(x.ravel("K"), skipna=True))


def _from_objects(x: Array) -> Array:
    if _is_all_text(x):
        return x
    flat, gaps = x.ravel(), pd.isna(x)
    if _kind_of_objects(x) and infer_dtype(x[gaps], skipna=False) == "floating":
        return x
    found = infer_dtype(x[~gaps], skipna=False)
    filled = np.where(gaps, NA, x)
    if found == "boolean" and not gaps.any():
        return x.astype(bool)
    if found in ("string", "boolean", "empty"):
        return filled
    if found in _NUMBERS or all(isinstance(item, int | float | np.number | np.bool_) for item in filled.flat):
        is_int = found == "integer" and not gaps.any() and max(map(abs, flat)) < 2**63
        return filled.astype(np.int64 if is_int else np.float64)
    if found in ("date", "datetime", "datetime64"):
        return pd.to_datetime(flat).to_numpy().reshape(x.shape)
    if any(map(is_list_like, filled.flat)):
        raise TypeError(
            "expected a vector of numbers, flags or text, but its elements are themselves vectors"
        )
    return np.array([as_text(item) for item in filled.flat], object).reshape(x.shape)


def kind_of(x: Any) -> Kind:
    """R's type for the values of `x`."""
    if (known := _SCALAR_KINDS.get(type(x))) is not None:
        return known
    if isinstance(x, Whole):
        values = bare(x)  # an assignment may have put a fraction among them
        if values.dtype.kind == "f" and not np.count_nonzero(np.abs(values - np.rint(values)) > 0):
            return "integer"
    dtype = None if isinstance(x, pd.DataFrame) else getattr(x, "dtype", None)
    if (kind := _KINDS.get(getattr(dtype, "kind", ""))) is not None:
        return kind
    if isinstance(dtype, pd.CategoricalDtype):
        return "factor"
    if isinstance(dtype, pd.StringDtype):
        return "character"
    if dtype is _OBJECT and isinstance(x, np.ndarray) and x.size:
        kind = "character" if type(x.flat[0]) is str else _kind_of_objects(x)
        if kind is not None:
            return kind
    values = bare(x)
    if values.dtype != object:
        return _KINDS.get(values.dtype.kind, "double")
    return "character" if values.size == 0 or isinstance(_first_known(values), str) else "logical"


def _first_known(values: Array) -> Any:
    return next((item for item in values.flat if item == item), NA)


def missing(values: Array) -> Flags:
    """Where a bare array is `NA`."""
    kind = values.dtype.kind
    is_complete = kind in "ib" or (kind == "O" and _is_all_text(values))
    return np.zeros(values.shape, bool) if is_complete else values != values


def numbers(x: Any, name: str = "x") -> Floats:
    """The values of `x` as floats, with flags as 0 and 1. Text and factors are refused."""
    values = bare(x)
    match values.dtype.kind:
        case "f":
            return values
        case "M":
            return in_days(values - np.datetime64(0, "D"))
        case "O" if categorical_of(x) is not None:
            raise TypeError(f"'{name}' must be numeric, but it is a factor; as_numeric() gives its codes")
        case "O" if isinstance(first := _first_known(values), str):
            raise TypeError(f"'{name}' must be numeric, but it holds text such as {first!r}")
    return in_days(values).astype(np.float64, copy=False)


def number(x: Any, name: str) -> float:
    """One number, given as such or as a vector of length one."""
    if isinstance(x, (float, int)):
        return float(x)
    values = numbers(x, name)
    if values.size != 1:
        raise ValueError(f"'{name}' must be a single number, but it has length {values.size}")
    return float(values.flat[0])


def as_text(item: object) -> Any:
    """One value as `as.character` writes it; `NA` stays missing."""
    if isinstance(item, str):
        return str(item)
    if isinstance(item, bool | np.bool_):
        return "TRUE" if item else "FALSE"
    if pd.isna(item):
        return NA
    if isinstance(item, float | np.floating):
        return str(int(item)) if isinstance(item, Whole) else number_as_text(float(item))
    return str(item)


def texts(x: Any) -> Array:
    """The values of `x` as an object array of text, with `NA` where they are missing."""
    values, kind = in_days(bare(x)), kind_of(x)
    if kind in ("character", "factor"):
        return values
    items = values.ravel()
    if (len(items) < 30 or isinstance(x, pd.Index)) and not np.count_nonzero(missing(items)):
        return np.array(written(items, kind), object).reshape(values.shape)
    codes, distinct = pd.factorize(items)
    return np.array([*written(distinct, kind), NA], object).take(codes).reshape(values.shape)


def written(values: Array, kind: Kind) -> list[str]:
    """Numbers, flags or dates of which none is missing, as `as.character` writes them."""
    if kind == "date":
        return list(pd.DatetimeIndex(values).astype(str))
    if kind == "integer":
        return list(map(str, map(int, values.tolist()) if values.dtype.kind == "f" else values.tolist()))
    if kind == "double":
        return with_digits(values, 15, number_as_text)
    return list(map(as_text, values.tolist()))


def truth_of(x: Any, name: str) -> tuple[Flags, Flags]:
    """Where `x` is true, and where it is missing. At a gap the first may hold anything."""
    dtype = x.dtype if isinstance(x, (np.ndarray, pd.Series)) else None
    if isinstance(dtype, pd.BooleanDtype):
        return x.array.to_numpy(bool, na_value=False), x.array.isna()
    values: Any = None
    if dtype is _OBJECT and isinstance(x, np.ndarray) and _kind_of_objects(x) == "logical":
        with suppress(TypeError):  # pandas' own NA is no number
            values = np.asarray(x, np.float64)
    if values is None and (values := bare(x)).dtype.kind != "b":
        values = numbers(x, name)
    return values.astype(bool, copy=False), missing(values)


def with_missing(flags: Flags, gaps: Flags) -> Array:
    """A logical array that is `NA` at the gaps."""
    return _LOGICALS.take(np.maximum(flags, gaps * np.int8(2))) if np.count_nonzero(gaps) else flags


def scalar(item: Any) -> Any:
    """One element as Python's own float, int, str or bool."""
    return item.item() if isinstance(item, (np.number, np.bool_, np.str_)) else item
