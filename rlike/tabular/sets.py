"""Vectors as sets of values, and data frames as sets of rows."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.combining import concatenated
from rlike.core.conditions import listed
from rlike.core.dispatch import public
from rlike.tabular.arguments import Argument
from rlike.tabular.binding import stacked_frames
from rlike.tabular.rows import as_frame, rows_at
from rlike.values.atoms import Whole, bare, categorical_of, texts
from rlike.values.factors import coded
from rlike.values.frames import Frame
from rlike.values.labels import from_one
from rlike.values.vectors import positions, vector


@public
def setdiff(x: Any, y: Any) -> Any:
    """The distinct values of `x` that are not in `y`. For two data frames, their rows, as in dplyr.

    Examples
    --------
    >>> setdiff(c(1, 2, 2, 5), c(5, 7))
    [1] 1 2
    """
    both, ids, n_first = _pooled(x, y)
    return _first_of_each(both, ids, np.flatnonzero(~np.isin(ids[:n_first], ids[n_first:])))


@public
def intersect(x: Any, y: Any) -> Any:
    """The distinct values that are in both `x` and `y`. For two data frames, their rows.

    Examples
    --------
    >>> intersect(c(1, 2, 2, 5), c(5, 2))
    [1] 2 5
    """
    both, ids, n_first = _pooled(x, y)
    return _first_of_each(both, ids, np.flatnonzero(np.isin(ids[:n_first], ids[n_first:])))


@public
def union(x: Any, y: Any) -> Any:
    """The distinct values that are in `x` or `y`. For two data frames, their rows.

    Examples
    --------
    >>> union(c(1, 2, 2), c(5, 2))
    [1] 1 2 5
    """
    both, ids, _ = _pooled(x, y)
    return _first_of_each(both, ids, np.arange(len(ids)))


def _pooled(x: Any, y: Any) -> tuple[Any, Any, int]:
    """`x` followed by `y`, a number that equal elements share, and how many elements came from `x`."""
    x, y = as_frame(x), as_frame(y)
    if isinstance(x, Frame) or isinstance(y, Frame):
        return *_pooled_rows(x, y), len(x)
    both = concatenated(part if categorical_of(part) is None else texts(part) for part in (x, y))
    ids = pd.factorize(both)[0]
    if categorical_of(x) is not None and categorical_of(y) is not None:
        levels = tuple(dict.fromkeys(coded(x).levels + coded(y).levels))
        return coded(both).with_levels(levels).as_factor(), ids, bare(x).size
    # Rows left out of a sample are positions too.
    stay_positions = isinstance(x, Whole) and both.dtype.kind == "f" and not (both % 1).any()
    return positions(both) if stay_positions else vector(both), ids, bare(x).size


def _pooled_rows(x: Any, y: Any) -> tuple[Frame, Any]:
    if not (isinstance(x, Frame) and isinstance(y, Frame)):
        raise TypeError("`x` and `y` are not compatible: give two data frames, or two vectors")
    if strangers := set(x.columns) ^ set(y.columns):
        raise ValueError(
            f"`x` and `y` are not compatible: only one has {listed(sorted(map(str, strangers)))}"
        )
    both = stacked_frames([Argument(part.set_axis(from_one(len(part)))) for part in (x, y)])
    ids = np.zeros(len(both), np.intp)
    for _, values in both.items():
        codes, distinct = pd.factorize(values.array, use_na_sentinel=False)
        ids = pd.factorize(ids * len(distinct) + codes)[0]
    if x.index.dtype.kind not in "iu":
        both.index = x.index.append(y.index)
    return both, ids


def _first_of_each(both: Any, ids: Any, places: Any) -> Any:
    result = rows_at(both, places[~pd.Index(ids[places]).duplicated()])
    if isinstance(result, Frame) and result.index.dtype.kind in "iu":
        result.index = from_one(len(result))
    return result
