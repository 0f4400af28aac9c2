"""Finding and dropping the rows that have missing values."""

from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.conditions import listed
from rlike.core.dispatch import public
from rlike.core.types import Flags, Ints
from rlike.tabular.arguments import named_parts
from rlike.tabular.rows import as_frame, rows_at
from rlike.values.arrays import axes_of
from rlike.values.atoms import bare, categorical_of, missing
from rlike.values.attributes import with_attributes
from rlike.values.series import named_positions
from rlike.values.vectors import positions, vector


def incomplete_rows(*values: Any) -> Flags:
    """Which rows have a missing value in any of the vectors, matrices, frames or lists."""
    gaps = [_gaps(part) for x in values for _, part in named_parts(x)]
    if not gaps:
        return np.zeros(len(values[0]) if values else 0, bool)
    if len({len(part) for part in gaps}) > 1:
        raise ValueError(f"not all arguments have the same length: {listed(dict.fromkeys(map(len, gaps)))}")
    return reduce(np.logical_or, gaps)


def _gaps(x: Any) -> Flags:
    is_pandas_own = isinstance(x, pd.Series | pd.Categorical) and not isinstance(x.dtype, np.dtype)
    gaps = np.asarray(getattr(x, "array", x).isna()) if is_pandas_own else missing(bare(x))
    return np.asarray(gaps.any(axis=tuple(range(1, gaps.ndim)))) if gaps.ndim > 1 else gaps


@public
def complete_cases(*args: Any) -> Any:
    """Which rows have no missing value in any of the frames, matrices or vectors in `args`.

    Examples
    --------
    >>> complete_cases(data_frame(x=c(1, NA, 3), g=c("a", "b", NA)))
    [1]  TRUE FALSE FALSE
    """
    return vector(~incomplete_rows(*args))


@public
def na_omit(object: Any) -> Any:
    """The frame, matrix or vector `object` without its incomplete rows. Also a model's `na_action`.

    Examples
    --------
    >>> na_omit(data_frame(x=c(1, NA, 3)))
      x
    1 1
    3 3
    """
    return _without_gaps(object, "omit")


@public
def na_exclude(object: Any) -> Any:
    """As `na_omit(object)`. As a model's `na_action`, it leaves `NA` in residuals for the dropped rows.

    Examples
    --------
    >>> nrow(na_exclude(data("airquality")))
    111
    """
    return _without_gaps(object, "exclude")


def _without_gaps(x: Any, action: str) -> Any:
    x = as_frame(x)
    gaps = incomplete_rows(x)
    kept, dropped = rows_at(x, np.flatnonzero(~gaps)), np.flatnonzero(gaps)
    if not dropped.size or categorical_of(x) is not None:
        return kept
    labels = axes_of(x)[0]
    return noting_dropped(kept, dropped + 1, None if labels is None else labels[dropped], action)


def noting_dropped(kept: Any, from_one: Ints, labels: pd.Index | None, action: str = "omit") -> Any:
    """`kept`, with the attribute in which R lists the rows that were dropped from it."""
    note = positions(from_one) if labels is None else named_positions(from_one, labels)
    return with_attributes(kept, {"na.action": with_attributes(note, {"class": action})})


@public
def na_fail(object: Any) -> Any:
    """Give back `object` if it has no missing value, and fail otherwise. Also a model's `na_action`.

    Examples
    --------
    >>> na_fail(c(1, 2))
    [1] 1 2
    """
    if (gaps := np.flatnonzero(incomplete_rows(object))).size:
        raise ValueError(f"missing values in object, at row {listed(gaps + 1)}; na_omit() drops such rows")
    return object


@public
def na_pass(object: Any) -> Any:
    """Give back `object` as it is. As the `na_action` of `aggregate`, it keeps incomplete rows.

    Examples
    --------
    >>> na_pass(c(1, NA))
    [1]  1 NA
    """
    return object
