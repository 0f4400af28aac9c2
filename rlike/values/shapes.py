"""Gives a computed array the labels of the value that it came from."""

from typing import Any

import pandas as pd

from rlike.core.types import Array
from rlike.values.atoms import SCALARS, scalar
from rlike.values.frames import AnovaTable, Frame, Matrix
from rlike.values.series import named, names_of, relabelled
from rlike.values.vectors import Vector


def like(source: Any, values: Array) -> Any:
    """`values`, which has one element for each of `source`'s, with its names, labels and shape."""
    if isinstance(source, SCALARS):
        return scalar(values.flat[0])
    if isinstance(source, pd.Series):
        return relabelled(source, values)
    if isinstance(source, pd.DataFrame):
        cls = type(source) if isinstance(source, Matrix | AnovaTable) else Frame
        result = cls(values, index=source.index.view(), columns=source.columns.view(), copy=False)
        return result.__finalize__(source) if cls is not Frame and source.attrs else result
    if (names := names_of(source)) is not None:
        return named(values, names)
    return source._holding(values) if isinstance(source, Vector) else values.view(Vector)
