"""Picks elements of any vector, keeping its type and its names."""

from typing import Any

import pandas as pd

from rlike.base.arguments import flat, is_list
from rlike.core.types import Array, Ints
from rlike.values.atoms import categorical_of, kind_of
from rlike.values.factors import coded
from rlike.values.labels import untitled
from rlike.values.lists import RList, pairs_of
from rlike.values.series import OneWayTable, named, named_positions, names_of
from rlike.values.vectors import FromOne, Integers, Vector, positions


def picked(values: Array, places: Ints, axis: int = 0) -> Array:
    """The values at places counted from 0; -1 gives `NA`."""
    if not places.size or places.min() >= 0:
        return values.take(places, axis)
    if values.dtype.kind in "ib":
        values = values.astype(float if values.dtype.kind == "i" else object)
    return pd.api.extensions.take(values, places, axis=axis, allow_fill=True)


def picked_labels(labels: pd.Index, places: Ints) -> pd.Index:
    if not places.size or places.min() >= 0:
        return labels.take(places)
    return pd.Index(picked(labels.to_numpy(object), places), dtype=object, name=labels.name)


def elements(x: Any, places: Ints, *, keep_names: bool = True) -> Any:
    """A new vector of the elements of `x` at places counted from 0; -1 gives `NA`."""
    if is_list(x):
        pairs = [*pairs_of(x), ("", None)]
        return RList((pairs[i][0] if keep_names else "", pairs[i][1]) for i in places.tolist())
    names = names_of(x) if keep_names else None
    names = None if names is None else picked_labels(names, places)
    if categorical_of(x) is not None:
        factor = coded(x)
        codes = pd.api.extensions.take(factor.codes, places, allow_fill=True, fill_value=-1)
        return factor._replace(codes=codes).as_factor(names)
    return holding(x, picked(flat(x), places), names)


def holding(source: Any, values: Array, names: pd.Index | None) -> Any:
    """Values that came from `source` as a vector of its class."""
    if isinstance(source, FromOne):
        return positions(values) if names is None else named_positions(values, names)
    is_whole = isinstance(values, Integers) or (
        values.dtype.kind == "f" and source is not None and kind_of(source) == "integer"
    )
    values = values.view(Integers if is_whole else Vector)
    if names is None:
        return values
    is_table = isinstance(source, OneWayTable) and len(values) > 1
    return named(values, names, OneWayTable) if is_table else named(values, untitled(names))


def alone(x: Any) -> Any:
    """An unnamed vector of one element as Python's own number, text or flag."""
    if isinstance(x, Vector) and x.shape == (1,):
        return next(iter(x))
    return x
