"""The many ways to give points, as two bare arrays of one length and the labels of their axes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.base.arguments import without_levels
from rlike.core.records import Record
from rlike.core.types import Floats
from rlike.graphics.lettering import Titles
from rlike.language.echo import Echo
from rlike.tabular.rows import row_count
from rlike.values.atoms import bare, kind_of, numbers
from rlike.values.frames import dimnames_of


class Points(NamedTuple):
    x: Floats
    y: Floats
    titles: Titles = Titles()
    dates: str = ""  # the axes, of "xy", that hold dates


def is_grouping(values: Any) -> bool:
    """Whether values name groups: a factor, or text."""
    return kind_of(values) in ("factor", "character")


def places_of(values: Any, name: str) -> Floats:
    """Where values lie on an axis. A factor lies at its codes."""
    return numbers(without_levels(values), name).ravel("F")


def check_lengths(x: Any, y: Any) -> None:
    if (first := row_count(x)) != (second := row_count(y)):
        raise ValueError(f"'x' and 'y' lengths differ: x has {first} values and y has {second}")


def paired(x: Any, y: Any, xlab: str = "x", ylab: str = "y") -> Points:
    across, up = places_of(x, xlab), places_of(y, ylab)
    check_lengths(across, up)
    dates = "x" * (kind_of(x) == "date") + "y" * (kind_of(y) == "date")
    return Points(across, up, Titles(xlab=xlab, ylab=ylab), dates)


def points_of(x: Any, y: Any = None, xlab: str = "x", ylab: str = "y") -> Points:
    """Two vectors; or one list with `x` and `y`, two columns, or one vector against its index."""
    if y is not None:
        return paired(x, y, xlab, ylab)
    if isinstance(x, Record | Mapping):
        names = x.field_names() if isinstance(x, Record) else x
        if "x" not in names or "y" not in names:
            raise TypeError(
                f"'x' is a list, but does not have components 'x' and 'y': it is a {type(x).__name__}"
            )
        return paired(x["x"], x["y"], f"{xlab}$x", f"{xlab}$y")
    if np.ndim(x) == 2 and np.shape(x)[1] > 1:
        (first, across), (second, up), *_ = columns_of(x, xlab + "[,{}]")
        return paired(across, up, first, second)
    return paired(np.arange(1, len(places_of(x, xlab)) + 1), x, "Index", xlab)


def columns_of(x: Any, unnamed: str = "{}") -> list[tuple[str, Any]]:
    """The columns of a frame or matrix with their names, or else their numbers put into `unnamed`."""
    columns = [column for _, column in x.items()] if isinstance(x, pd.DataFrame) else list(bare(x).T)
    names = dimnames_of(x)[1]
    numbered = [unnamed.replace("{}", str(place + 1)) for place in range(len(columns))]
    return list(zip(numbered if names is None else map(str, names), columns, strict=True))


def argument_labels(echo: Echo) -> tuple[str, str]:
    """What the user wrote for `x` and `y`."""
    return echo.text("x", 0), echo.text("y", 1)


def in_step(**coordinates: Any) -> list[Floats]:
    """Vectors of coordinates, recycled to the length of the longest."""
    vectors = [places_of(values, name) for name, values in coordinates.items()]
    length = max(map(len, vectors))
    if any(
        len(vector) not in (1, length) and (not len(vector) or length % len(vector)) for vector in vectors
    ):
        lengths = ", ".join(f"{name} has {len(x)}" for name, x in zip(coordinates, vectors, strict=True))
        raise ValueError(f"the lengths of the coordinates differ: {lengths}")
    return [np.resize(vector, length) for vector in vectors]
