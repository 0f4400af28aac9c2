"""Taking rows or elements from any value, and the labels that go with them."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.combining import length
from rlike.base.selection import elements
from rlike.core.types import Ints
from rlike.values.atoms import in_pandas
from rlike.values.frames import Frame, Labelled, frame
from rlike.values.labels import explicit, from_one
from rlike.values.series import column, for_pandas, names_of
from rlike.values.vectors import Vector, vector


def as_frame(x: Any) -> Any:
    """A table of pandas, polars or Arrow as rlike's own; any other value as it is."""
    if isinstance(x, pd.DataFrame):
        return x if isinstance(x, Labelled) else Frame(x)
    if isinstance(x, np.ndarray | pd.Series):
        return x
    is_foreign = hasattr(type(x), "to_pandas") and hasattr(type(x), "columns")
    return frame(dict(in_pandas(x).items())) if is_foreign else x


def row_count(x: Any) -> int:
    """The rows of a frame or matrix, or the elements of a vector or list."""
    return len(x) if getattr(x, "ndim", 1) > 1 else length(x)


def rows_at(x: Any, places: Ints | slice) -> Any:
    """A copy of the rows or elements at a slice, or at places from 0, with their labels."""
    if isinstance(x, pd.DataFrame):
        part = as_frame(x).iloc[places] if isinstance(places, slice) else as_frame(x).take(places)
        if isinstance(part.index, pd.RangeIndex):
            part.index = explicit(part.index)
        return part
    if getattr(x, "ndim", 1) > 1:
        return (x if isinstance(x, Vector) else vector(x))[places].copy()
    if isinstance(x, pd.Series) and names_of(x) is None:
        values = x.array[places].copy() if isinstance(places, slice) else x.array.take(places)
        return column(values, x.index[places], x.name)
    return elements(x, np.arange(*places.indices(length(x))) if isinstance(places, slice) else places)


def column_array(x: Any) -> Any:
    """As `for_pandas`, but what NumPy can hold comes in its own array."""
    values = for_pandas(x)
    return values.__array__() if type(values) is pd.arrays.NumpyExtensionArray else values


def is_automatic(rows: pd.Index) -> bool:
    """Whether row labels only count from 1, which R takes for having none."""
    if isinstance(rows, pd.RangeIndex):
        return range(rows.start, rows.stop, rows.step) == range(1, len(rows) + 1)
    return rows.dtype.kind in "iu" and rows.equals(from_one(len(rows)))
