"""Vectors as sets of values, and data frames as sets of rows."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.combining import concatenated
from rlike.core.conditions import listed
from rlike.core.dispatch import public
from rlike.core.types import Array, Flags, Ints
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
    firsts = _firsts(ids[:n_first])
    return _at(both, firsts[~_are_among(ids[firsts], ids[n_first:])])


@public
def intersect(x: Any, y: Any) -> Any:
    """The distinct values that are in both `x` and `y`. For two data frames, their rows.

    Examples
    --------
    >>> intersect(c(1, 2, 2, 5), c(5, 2))
    [1] 2 5
    """
    both, ids, n_first = _pooled(x, y)
    firsts = _firsts(ids[:n_first])
    return _at(both, firsts[_are_among(ids[firsts], ids[n_first:])])


@public
def union(x: Any, y: Any) -> Any:
    """The distinct values that are in `x` or `y`. For two data frames, their rows.

    Examples
    --------
    >>> union(c(1, 2, 2), c(5, 2))
    [1] 1 2 5
    """
    both, ids, _ = _pooled(x, y)
    return _at(both, _firsts(ids))


def _pooled(x: Any, y: Any) -> tuple[Any, Any, int]:
    """`x` followed by `y`, a small number that equal elements share, and how many elements came from `x`."""
    x, y = as_frame(x), as_frame(y)
    if isinstance(x, Frame) or isinstance(y, Frame):
        return *_pooled_rows(x, y), len(x)
    both = concatenated(part if categorical_of(part) is None else texts(part) for part in (x, y))
    ids = _ids_of(both)
    if categorical_of(x) is not None and categorical_of(y) is not None:
        levels = tuple(dict.fromkeys(coded(x).levels + coded(y).levels))
        return coded(both).with_levels(levels).as_factor(), ids, bare(x).size
    # Rows left out of a sample are positions too.
    stay_positions = isinstance(x, Whole) and both.dtype.kind == "f" and np.array_equal(both, np.rint(both))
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


def _ids_of(values: Array) -> Ints:
    """Whole numbers that lie close together can number themselves."""
    if values.dtype.kind in "fi" and len(values):
        low, high = values.min().item(), values.max().item()
        if (
            high - low < 4 * len(values)
            and abs(low) < 2**53
            and ((whole := values.astype(np.intp)) == values).all()
        ):
            whole -= int(low)
            return whole
    return pd.factorize(values)[0] + 1


def _firsts(ids: Ints) -> Ints:
    """The positions at which a number shows for the first time."""
    places = np.arange(len(ids), dtype=np.min_scalar_type(len(ids)))
    firsts = np.full(ids.max(initial=0) + 1, len(ids), places.dtype)
    np.minimum.at(firsts, ids, places)
    return (firsts.take(ids) == places).nonzero()[0]


def _are_among(ids: Ints, others: Ints) -> Flags:
    is_other = np.zeros(max(ids.max(initial=0), others.max(initial=0)) + 1, bool)
    is_other[others] = True
    return is_other.take(ids)


def _at(both: Any, places: Ints) -> Any:
    result = rows_at(both, places)
    if isinstance(result, Frame) and result.index.dtype.kind in "iu":
        result.index = from_one(len(result))
    return result
