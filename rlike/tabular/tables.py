"""Counting the combinations of factors."""

import math
import string
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.types import Array
from rlike.tabular.arguments import dots, has_parts, named_parts
from rlike.tabular.crossing import cell_codes
from rlike.tabular.factors import NA_LEVEL, renamed, with_missing_level, without_levels
from rlike.values.arrays import axes_of, labelled
from rlike.values.atoms import NA, bare, missing, texts
from rlike.values.distinct import tally
from rlike.values.factors import Coded, coded
from rlike.values.labels import index_of, title_of

_MOST_CELLS = 2**31 - 1


@public
def table(*args: Any, exclude: Any = NA, useNA: str | None = None, dnn: Any = None, **kwargs: Any) -> Any:
    """Count each combination of values.

    Parameters
    ----------
    *args, **kwargs
        Vectors of one length, or one data frame or list of them. Keywords and the names of plain
        variables title the axes.
    exclude
        Values to leave out. Unless `NA` is among them, it is counted.
    useNA : {"no", "ifany", "always"}
        Whether to count missing values.
    dnn
        Titles for the axes.

    Examples
    --------
    >>> table(sex=c("f", "m", "f"), smokes=c(True, True, False))
       smokes
    sex FALSE TRUE
      f     1    1
      m     0    1
    """
    if useNA is None:
        useNA = "no" if exclude is NA or missing(bare(exclude)).any() else "ifany"
    useNA = match_choice(useNA, ("no", "ifany", "always"), "useNA")
    variables = [(argument.symbol, argument.value) for argument in dots(table, args, kwargs)]
    if len(variables) == 1 and has_parts(variables[0][1]):
        variables = named_parts(variables[0][1])
    if not variables:
        raise TypeError("nothing to tabulate")
    titles = [name for name, _ in variables] if dnn is None else texts(dnn).tolist()
    if len(titles) > len(variables):
        raise ValueError(f"'dnn' has {len(titles)} names, but the table has only {len(variables)} ways")
    parts = [coded(values) for _, values in variables]
    if useNA != "no":
        parts = [with_missing_level(part, always=useNA == "always") for part in parts]
    if exclude is not NA and exclude is not None:
        parts = [without_levels(part, exclude) for part in parts]
    return labelled(cell_totals(parts), table_axes(parts, titles + [""] * (len(parts) - len(titles))), True)


def table_shape(parts: Sequence[Coded]) -> list[int]:
    shape = [len(part.levels) for part in parts]
    if math.prod(shape) > _MOST_CELLS:
        raise ValueError(
            "attempt to make a table with >= 2^31 elements: the variables have "
            f"{' x '.join(map(str, shape))} distinct values; cut() groups a continuous one"
        )
    return shape


def cell_totals(parts: Sequence[Coded], weights: Array | None = None) -> Array:
    """How many elements each cell has, or the sum of their weights."""
    shape, codes = table_shape(parts), cell_codes(parts)
    count = math.prod(shape)
    if weights is None:
        return tally(codes, count).reshape(shape, order="F")
    return np.bincount(np.add(codes, 1, dtype=np.intp), weights, count + 1)[1:].reshape(shape, order="F")


def table_axes(parts: Sequence[Coded], titles: Sequence[str | None]) -> list[pd.Index]:
    return [_axis(part.levels, title) for part, title in zip(parts, titles, strict=True)]


def _axis(levels: tuple[str, ...], title: str | None) -> pd.Index:
    axis = index_of([NA if x == NA_LEVEL else x for x in levels] if NA_LEVEL in levels else levels)
    axis.name = title
    return axis


@public
def as_table(x: Any) -> Any:
    """The vector or matrix `x` as a table. An axis without labels gets A, B, C.

    Examples
    --------
    >>> as_table(matrix(c(12, 5, 7, 9), nrow=2))
       A  B
    A 12  7
    B  5  9
    """
    values = np.array(bare(x))
    return labelled(values, lettered_axes(x), as_table=True)


def lettered_axes(x: Any) -> list[pd.Index]:
    """The labels of each axis, with letters where there are none."""
    pairs = zip(axes_of(x), bare(x).shape, strict=True)
    return [_letters(length) if axis is None else axis for axis, length in pairs]


def _letters(length: int) -> pd.Index:
    return index_of([string.ascii_uppercase[i % 26] + str(i // 26 or "") for i in range(length)])


def long_form(x: Any, response: str = "Freq") -> list[tuple[str, Any]]:
    """A table as columns: a factor for each axis, and the cells' values."""
    values = bare(x)
    places = np.indices(values.shape).reshape(values.ndim, values.size, order="F")
    columns: list[tuple[str, Any]] = []
    for k, axis in enumerate(lettered_axes(x)):
        labels = texts(axis).tolist()
        columns.append((title_of(axis) or f"Var{k + 1}", renamed(Coded(places[k], ()), labels).as_factor()))
    return [*columns, (response, values.ravel("F"))]
