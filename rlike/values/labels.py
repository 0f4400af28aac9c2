"""Row labels and names, and how a labelled value finds its place among other rows."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.naming import make_unique
from rlike.core.types import Array, Ints
from rlike.printing.numerals import with_decimals
from rlike.values.distinct import code_order

# Two names that an index can carry. As index names they survive slicing, sorting and transposing.
UNNAMED = "[unnamed]"  # a matrix axis without names: it prints as [1,]
COUNTED = "[counted]"  # rows numbered from 1 because their source had no labels
# pandas' text type, kept in Python: with names in Arrow, taking a column is half as slow again.
COLUMN_NAMES = pd.StringDtype("python", na_value=np.nan)
_USUAL_REPEATS = 8  # a resample seldom holds one row more often
_OBJECT = np.dtype(object)


def from_one(length: int, name: str | None = None) -> pd.Index:
    return pd.RangeIndex.from_range(range(1, length + 1), name)


def index_of(names: Any) -> pd.Index:
    """Names as an index. A few words, such as headings, recur, and pandas is slow to make an index."""
    if isinstance(names, pd.Index):
        return names.view()  # whose name can be set by itself
    if isinstance(names, (list, tuple)) and _are_words(names):
        return _words(names, _OBJECT)
    return pd.Index(names if isinstance(names, np.ndarray) else list(names), dtype=_OBJECT)


def column_names(names: Sequence[Any]) -> pd.Index:
    """The names of a frame's columns as an index."""
    return _words(names, COLUMN_NAMES) if _are_words(names) else pd.Index(names)


def _are_words(names: Sequence[Any]) -> bool:
    return {str}.issuperset(map(type, names))


def _words(names: Sequence[str], dtype: Any) -> pd.Index:
    return _few_words(tuple(names), dtype).view() if len(names) < 50 else pd.Index(names, dtype=dtype)


@lru_cache(maxsize=256)
def _few_words(names: tuple[str, ...], dtype: Any) -> pd.Index:
    return pd.Index(names, dtype=dtype)


def has_automatic_labels(frame: pd.DataFrame) -> bool:
    """Whether the rows are merely numbered, so that a matrix made from them has no row names."""
    return isinstance(frame.index, pd.RangeIndex) and frame.index.step == 1 and frame.index.start in (0, 1)


def explicit(labels: pd.Index) -> pd.Index:
    """The labels of a part of a frame. R keeps them as row names even if they count from 1."""
    return pd.Index(labels.to_numpy(), name=labels.name) if isinstance(labels, pd.RangeIndex) else labels


def told_apart(labels: pd.Index) -> pd.Index:
    """`7`, `7.1`, `7.2`. A bootstrap needs this at every draw, and numbered rows allow a quick way."""
    rows = labels.__array__()
    if rows.dtype.kind != "i" or not (len(rows) and rows.min() >= 0 and (last := int(rows.max())) < 2**31):
        return pd.Index(make_unique(list(map(str, labels.tolist()))), dtype=_OBJECT)
    order = code_order(rows)
    ordered, ranks, repeats = rows.take(order), np.arange(len(rows)), np.empty(len(rows), np.intp)
    firsts = ranks.copy()
    firsts[1:] *= ordered[1:] != ordered[:-1]
    repeats[order] = ranks - np.maximum.accumulate(firsts)
    if last < min(2**13, 4 * len(rows) + 100) and repeats.max() < _USUAL_REPEATS:
        names = _usual_row_names(last.bit_length())[repeats, rows]
    else:
        names = _row_names(rows, repeats)
    return pd.Index(names, dtype=_OBJECT, copy=False)


def _row_names(rows: Ints, repeats: Ints) -> Array:
    names, later = np.array(with_decimals(rows.astype(np.float64), 0), object), repeats.nonzero()[0]
    suffixes = np.array([f".{repeat}" for repeat in range(repeats.max() + 1)], object)
    names[later] += suffixes.take(repeats.take(later))
    return names


@cache
def _usual_row_names(bits: int) -> Array:
    """The names of the first repeats of every row number of so many bits."""
    repeats, rows = np.indices((_USUAL_REPEATS, 2**bits))
    return _row_names(rows.ravel(), repeats.ravel()).reshape(rows.shape)


def title_of(axis: pd.Index) -> str | None:
    """The name that a table prints over an axis; None if there is none."""
    return None if axis.name in (None, UNNAMED, COUNTED) else str(axis.name)


def nameless(axis: pd.Index) -> pd.Index:
    """The labels without the name of the index, or of its levels."""
    return axis.set_names([None] * axis.nlevels)


def untitled(axis: pd.Index | None) -> Any:
    """The labels of a table's axis without the name of its variable."""
    return axis if axis is None or title_of(axis) is None else axis.rename(None)


def is_reordering(first: pd.Index, second: pd.Index) -> bool:
    """Whether two indexes hold the same labels in another order."""
    return (
        len(first) == len(second)
        and not first.equals(second)
        and {first.name, second.name}.isdisjoint({COUNTED, UNNAMED})
        and bool(first.isin(second).all() and second.isin(first).all())
    )


def refuse_reordering(first: pd.Index, second: pd.Index) -> None:
    """R would pair two such operands by position and pandas by label, so neither is safe to assume."""
    if is_reordering(first, second):
        raise ValueError(
            "the two operands have the same labels in another order: use .sub(), .add() and their kin "
            "to pair by label, or .to_numpy() on one of them to pair by position"
        )


def placement(labels: pd.Index, target: pd.Index) -> Ints:
    """For each target row, the position of its value among `labels`, or -1 if it has none.

    Raises where labels cannot tell, so that no value lands on another row.
    """
    if labels.name in (COUNTED, UNNAMED):
        if len(labels) == len(target):
            return np.arange(len(target))
    elif labels.is_unique and target.is_unique:
        places = labels.get_indexer(target)
        found = np.count_nonzero(places >= 0)
        if found == min(len(labels), len(target)) or (found and labels.dtype.kind not in "iu"):
            return places
    raise IndexError(
        f"cannot tell which of the {len(target)} rows these {len(labels)} values belong to: the row labels "
        "differ or repeat. Fit with na_action=na_exclude to get a value for every row, and assign "
        "values.to_numpy() to go by position"
    )
