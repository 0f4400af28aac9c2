"""Picks elements of any vector, keeping its type and its names."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import is_list
from rlike.base.subscripts import least
from rlike.core.types import Array, Ints
from rlike.values.atoms import NA, bare, categorical_of, kind_of, texts
from rlike.values.factors import Coded, coded
from rlike.values.labels import untitled
from rlike.values.lists import RList, pairs_of
from rlike.values.series import OneWayTable, named, named_positions, names_of
from rlike.values.vectors import FromOne, Integers, Vector, positions


def picked(values: Array, places: Ints, axis: int = 0) -> Array:
    """The values at places counted from 0; -1 gives `NA`."""
    if least(places) < 0:
        if values.dtype.kind in "ib":
            values = values.astype(float if values.dtype.kind == "i" else object)
        if values.dtype.kind in "Mm" or not values.size:
            return pd.api.extensions.take(values, places, axis=axis, allow_fill=True)
        part = values.take(places, axis)
        part.swapaxes(0, axis)[places < 0] = NA
        return part
    # `take` first copies whatever does not lie row by row.
    if values.flags.c_contiguous:
        return values.take(places, axis)
    if values.flags.f_contiguous:
        return values.T.take(places, values.ndim - 1 - axis).T
    return values[(slice(None),) * axis + (places,)]


def picked_labels(labels: pd.Index, places: Ints) -> pd.Index:
    if least(places) < 0:
        return pd.Index(picked(labels.to_numpy(object), places), dtype=object, name=labels.name)
    return labels[places[0] : places[0] + 1] if len(places) == 1 else labels.take(places)


def elements(x: Any, places: Ints, *, keep_names: bool = True) -> Any:
    """A new vector of the elements of `x` at places counted from 0; -1 gives `NA`."""
    if is_list(x):
        pairs = [*pairs_of(x), ("", None)]
        return RList((pairs[i][0] if keep_names else "", pairs[i][1]) for i in places.tolist())
    names = names_of(x) if keep_names else None
    names = None if names is None else picked_labels(names, places)
    if categorical_of(x) is None:
        return holding(x, _picked_values(x, places), names)
    codes, levels, ordered = coded(x)
    codes = picked(codes, places) if least(places) >= 0 else np.append(codes, np.int8(-1)).take(places)
    return Coded(codes, levels, ordered).as_factor(names)


def _picked_values(x: Any, places: Ints) -> Array:
    """Text and nullable columns are slow to read, so a small part is picked first."""
    if isinstance(x, pd.Series) and not isinstance(x.dtype, np.dtype):
        is_small = len(places) < len(x) if isinstance(x.dtype, pd.StringDtype) else len(places) == 1
        return bare(x.array.take(places, allow_fill=True)) if is_small else picked(bare(x), places)
    if type(x) is Vector and x.dtype.kind == "O" and len(places) < x.size and type(x.item(0)) is str:
        return texts(picked(x.view(np.ndarray).ravel("F"), places))
    values = bare(x)
    return picked(values if values.ndim == 1 else values.ravel("F"), places)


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
        return x.item() if type(x) is Vector and x.dtype.kind != "M" else next(iter(x))
    return x
