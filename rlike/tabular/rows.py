"""Taking rows or elements from any value, and the labels that go with them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rlike.values.atoms import Whole, bare, categorical_of
from rlike.values.factors import coded
from rlike.values.frames import Frame, Labelled, frame
from rlike.values.labels import from_one, title_of
from rlike.values.lists import RList, pairs_of
from rlike.values.series import Series, names_of, relabelled
from rlike.values.vectors import Vector, vector


def is_foreign_frame(x: object) -> bool:
    """Whether `x` is a table of polars or Arrow."""
    return not isinstance(x, pd.DataFrame | pd.Series) and hasattr(x, "to_pandas") and hasattr(x, "columns")


def as_frame(x: Any) -> Any:
    """A table of pandas, polars or Arrow as rlike's own; any other value as it is."""
    if isinstance(x, pd.DataFrame):
        return x if isinstance(x, Labelled) else Frame(x)
    return frame(dict(x.to_pandas().items())) if is_foreign_frame(x) else x


def row_count(x: Any) -> int:
    """The rows of a frame or matrix, or the elements of a vector or list."""
    return len(x) if hasattr(x, "__len__") and not isinstance(x, str) else len(bare(x))


def rows_at(x: Any, places: Any) -> Any:
    """A copy of the rows or elements at a slice, or at positions from 0, with their labels."""
    if isinstance(x, pd.DataFrame):
        return as_frame(x).iloc[places]
    if isinstance(x, pd.Series):
        return (x if isinstance(x, Series) else relabelled(x, x)).iloc[places].copy()
    if categorical_of(x) is not None:
        whole, names = coded(x), names_of(x)
        return whole._replace(codes=whole.codes[places].copy()).as_factor(
            None if names is None else names[places]
        )
    if isinstance(x, RList | Mapping):
        pairs = pairs_of(x)
        return RList(pairs[i] for i in np.arange(len(pairs))[places])
    return (x if isinstance(x, Vector) and isinstance(x, Whole) else vector(x))[places].copy()


def is_automatic(rows: pd.Index) -> bool:
    """Whether row labels only count from 1, which R takes for having none."""
    return rows.dtype.kind in "iu" and rows.equals(from_one(len(rows)))


def untitled(axis: pd.Index | None) -> Any:
    """The labels of a table's axis without the name of its variable."""
    return axis if axis is None or title_of(axis) is None else axis.rename(None)
