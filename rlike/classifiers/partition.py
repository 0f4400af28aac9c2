"""Splitting rows into a training set and the rest, evenly within each class."""

import math
from typing import Any

import numpy as np

from rlike.base.arguments import count, sample_of
from rlike.base.quantiles import quantiles_of
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.types import Floats, Ints
from rlike.values.atoms import bare, kind_of, number
from rlike.values.factors import Coded, coded
from rlike.values.frames import Matrix, matrix_of
from rlike.values.lists import RList
from rlike.values.vectors import FromOne, positions
lazy from rlike.probability.indices import without_replacement


class PositionMatrix(FromOne, Matrix):
    """Columns of positions, counted from 1."""

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        return positions(part) if part.ndim == 1 else part

    def __neg__(self) -> Any:
        return -positions(bare(self).ravel("F"))


@public
def createDataPartition(y: Any, times: int = 1, p: float = 0.5, list: bool = True, groups: int = 5) -> Any:
    """Draw the rows of a training set, with the same share of each class.

    The positions count from 1: `at(d)[rows, :]` is the training set, and `at(d)[-rows, :]` the rest.

    Parameters
    ----------
    y : vector
        The outcome. Numbers are classed by their quantiles.
    times : int
        How many sets to draw.
    p : float
        The share of each class to take, rounded up.
    list : bool
        Give a list of the sets, or else a matrix with a column for each.
    groups : int
        How many quantiles, the least and the greatest among them, bound the classes of a numeric outcome.

    Examples
    --------
    >>> set_seed(1)
    >>> createDataPartition(c("a", "a", "b", "b", "c", "c")).Resample1
    [1] 1 4 5
    """
    share, times = number(p, "p"), count(times, "times")
    if not 0 <= share <= 1:
        raise ValueError(
            f"cannot take a sample larger than the population when 'replace = FALSE': "
            f"'p' is a share from 0 to 1, but it is {share:g}"
        )
    if times < 1:
        raise ValueError("'times' must be at least 1")
    classes = _classes(y, count(groups, "groups"))
    names = [f"Resample{i:0{len(str(times))}}" for i in range(1, times + 1)]
    sets = {name: np.sort(np.concatenate([_drawn(x, share) for x in classes])) for name in names}
    if list:
        return RList({name: positions(rows + 1) for name, rows in sets.items()})
    return matrix_of(np.column_stack([*sets.values()]) + 1.0, None, sets, PositionMatrix)


def _drawn(rows: Ints, share: float) -> Ints:
    return rows if len(rows) == 1 else rows[without_replacement(len(rows), math.ceil(len(rows) * share))]


def _classes(y: Any, groups: int) -> list[Ints]:
    """The rows of each class, with those of no class last."""
    if np.ndim(y) > 1 and np.shape(y)[1] > 1:
        raise TypeError(f"'y' must be the outcome alone, but it has {np.shape(y)[1]} columns")
    if np.size(y) < 2:
        raise ValueError(f"y must have at least 2 data points, but it has {np.size(y)}")
    is_numeric = kind_of(y) in ("double", "integer")
    codes = _quantile_classes(sample_of(y), groups) if is_numeric else _checked(coded(y))
    sizes = np.bincount(codes)
    return [rows for rows in np.split(codes.argsort(kind="stable"), sizes.cumsum()) if len(rows)]


def _quantile_classes(y: Floats, groups: int) -> Ints:
    if np.isnan(y).any():
        raise ValueError(
            "missing values and NaN's not allowed if 'na.rm' is FALSE: drop the rows that lack 'y'"
        )
    bounds = np.unique(quantiles_of(y, np.linspace(0, 1, max(min(groups, len(y)), 2))))
    if len(bounds) < 2:
        raise ValueError("invalid number of intervals: 'y' is constant")
    return bounds[1:].searchsorted(y).astype(np.min_scalar_type(len(bounds)))


def _checked(y: Coded) -> Ints:
    sizes = y.counts().tolist()
    for size, have, fate in ((0, "no records", "ignored"), (1, "a single record", "selected for the sample")):
        if rare := [level for level, found in zip(y.levels, sizes, strict=True) if found == size]:
            warn(f"Some classes have {have} ( {', '.join(rare)} ) and these will be {fate}")
    return np.where(y.codes < 0, len(y.levels), y.codes)
