"""What R prints for vectors, factors, matrices, tables, frames and lists.

Each printer formats only the elements that `max.print` lets through.
"""

import datetime
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.naming import backticked
from rlike.core.records import printout
from rlike.core.settings import settings
from rlike.core.types import Array
from rlike.printing.coefficients import layout_anova
from rlike.printing.layout import layout_matrix, layout_named, layout_vector, omission, position_labels
from rlike.printing.text import aligned, counted, escaped, widest, width_of
from rlike.values.atoms import SCALARS, bare, categorical_of, kind_of, levels_of, numbers
from rlike.values.attributes import attributes_of
from rlike.values.cells import cells_of, labels_of
from rlike.values.frames import AnovaTable, Matrix, Table, dimnames_of
from rlike.values.labels import title_of
from rlike.values.lists import EmptyNamedList, RList, pairs_of
from rlike.values.series import OneWayTable, names_of

_GLANCE = 1000
_EMPTY = {"double": "numeric", "date": "Date"}


@printout.register(type(None))
def _null(_: None, /, digits: int | None = None) -> list[str]:
    return ["NULL"]


@printout.register(int)
def _int(x: int, /, digits: int | None = None) -> list[str]:
    return vector_lines(x if abs(x) < 2**31 else float(x), digits)


@printout.register(float)
@printout.register(str)
@printout.register(range)
@printout.register(np.generic)
@printout.register(datetime.date)
@printout.register(type(pd.NA))
@printout.register(pd.Index)
@printout.register(pd.Series)
@printout.register(pd.api.extensions.ExtensionArray)
def vector_lines(
    x: Any,
    /,
    digits: int | None = None,
    quote: bool | None = None,
    na_print: str | None = None,
    max_levels: int | None = None,
) -> list[str]:
    kind, names = kind_of(x), names_of(x)
    if (factor := categorical_of(x)) is not None:
        return _factor_lines(factor, names, bool(quote), max_levels)
    length = 1 if isinstance(x, SCALARS) else len(x)
    if length == 0:
        return [f"{'' if names is None else 'named '}{_EMPTY.get(kind, kind)}(0)"]
    shown = length if length <= settings.max_print + 1 else settings.max_print
    part = x if shown == length else x.iloc[:shown] if isinstance(x, pd.Series) else x[:shown]
    cells = cells_of(part, digits, quote=quote is not False, kind=kind, na=na_print)
    return _run(cells, names, length, right=kind not in ("character", "date")) + _attribute_lines(x, digits)


def _run(cells: list[str], names: pd.Index | None, length: int, *, right: bool) -> list[str]:
    shown = len(cells)
    lines = (
        layout_vector(cells, right=right) if names is None else layout_named(cells, labels_of(names[:shown]))
    )
    return lines + [omission(f"{length - shown} entries")] * (shown < length)


def _factor_lines(
    x: pd.Categorical, names: pd.Index | None, quote: bool, max_levels: int | None
) -> list[str]:
    if len(x):
        lines = _run(cells_of(x[: settings.max_print], quote=quote), names, len(x), right=False)
        lines += _attribute_lines(x, None)
    else:
        lines = ["ordered()" if x.ordered else "factor()"]
    if max_levels == 0:
        return lines
    levels = cells_of(np.array(levels_of(x), object), quote=quote)
    joiner = " < " if x.ordered else " "
    too_wide = (
        np.cumsum([width_of(level) + len(joiner) for level in levels[: settings.width]]) > settings.width - 16
    )
    fitting = max_levels or max(1, len(too_wide) - int(too_wide.sum()))
    if fitting >= len(levels):
        return [*lines, "Levels: " + joiner.join(levels)]
    kept = [*levels[: max(1, fitting - 1)], "...", *levels[-1:] * (fitting > 1)]
    return [*lines, f"{len(levels)} Levels: " + joiner.join(kept)]


@printout.register(OneWayTable)
def _one_way(x: OneWayTable, /, digits: int | None = None) -> list[str]:
    if len(x) == 0:
        return ["< table of extent 0 >"]
    return [title_of(x.index) or "", *vector_lines(x, digits, na_print="")]


@printout.register(np.ndarray)
def _array(
    x: Any, /, digits: int | None = None, quote: bool = True, right: bool = False, na_print: str | None = None
) -> list[str]:
    if x.ndim <= 1:
        return vector_lines(x if x.ndim else x.reshape(1), digits, quote, na_print)
    if x.ndim == 2:
        return matrix_lines(x, digits, quote, right, na_print)
    lines = []
    for place in np.ndindex(x.shape[:1:-1]):
        heading = ", , " + ", ".join(str(i + 1) for i in reversed(place))
        lines += [heading, "", *matrix_lines(x[..., *reversed(place)], digits, quote, right, na_print), ""]
    return lines


@printout.register(Matrix)
def matrix_lines(
    x: Any,
    /,
    digits: int | None = None,
    quote: bool = True,
    right: bool = False,
    na_print: str | None = None,
    zero_print: str = "0",
) -> list[str]:
    n_rows, n_columns = x.shape
    if n_rows == n_columns == 0:
        return ["<0 x 0 matrix>"]
    wide = min(n_columns, settings.max_print)
    long = min(n_rows, max(1, settings.max_print // max(n_columns, 1)))
    values = _shown_and_deciding((x.to_numpy() if isinstance(x, pd.DataFrame) else x)[:, :wide], long)
    kind = kind_of(values if isinstance(x, pd.DataFrame) else x)
    right = right or kind != "character"
    if isinstance(x, Table):
        cells = cells_of(values, digits, kind=kind, na=na_print or "")
        cells = aligned([zero_print if cell == "0" else cell for cell in cells])
        columns = [cells[j * len(values) : (j + 1) * len(values)] for j in range(wide)]
    else:
        columns = [cells_of(values[:, j], digits, quote=quote, kind=kind, na=na_print) for j in range(wide)]
    rows, names = dimnames_of(x)
    labels = position_labels(long, n_rows) if rows is None else labels_of(rows[: long + _GLANCE])
    if rows is not None and long < n_rows:
        labels += labels_of(rows[-1:])  # the widest, if they count upward
    titles = [None if axis is None else title_of(axis) for axis in (rows, names)]
    lines = layout_matrix(
        columns if long == len(values) else [aligned(cells, right=right)[:long] for cells in columns],
        labels[:long],
        [f"[,{j + 1}]" for j in range(wide)] if names is None else labels_of(names[:wide]),
        right=right,
        margin=widest(labels) if n_rows else len("[1,]"),
        titles=None if titles == [None, None] else (titles[0] or "", titles[1] or ""),
    )
    cut = [counted(n, noun) for n, noun in ((n_rows - long, "row"), (n_columns - wide, "column")) if n]
    return lines + [omission(" and ".join(cut))] * bool(cut) + _attribute_lines(x, digits)


def _shown_and_deciding(cells: Array, long: int) -> Array:
    """The first `long` rows, and then those of the others that are likely to decide the notation.

    In R all have a say. Here the next thousand do, and each column's extremes and smallest sizes.
    """
    first, rest = bare(cells[: long + _GLANCE]), cells[long + _GLANCE :]
    if not rest.size or rest.dtype.kind not in "fi":
        return first
    picks = []
    for values in bare(rest).T:
        is_finite = np.isfinite(values)
        finite = values if is_finite.all() else np.where(is_finite, values, 0)
        sizes = np.abs(finite, dtype=np.float64)
        sizes[sizes == 0] = np.inf
        smallest = np.flatnonzero(sizes / 100 < sizes.min())[:50]
        places = [is_finite.argmin(), finite.argmin(), finite.argmax(), sizes.argmin(), *smallest]
        picks.append(values.take(np.resize(places, 50)))
    return np.vstack([first, np.column_stack(picks)])


def _attribute_lines(x: Any, digits: int | None) -> list[str]:
    lines = []
    for name, value in attributes_of(x).items():
        tag = f'attr(,"{name}")'
        shown = list_lines(value, digits, tag) if type(value) is RList else printout(value, digits)
        lines += [tag, *shown]
    return lines


@printout.register(pd.DataFrame)
def frame_lines(
    x: pd.DataFrame,
    /,
    digits: int | None = None,
    row_names: bool = True,
    right: bool = True,
    quote: bool = False,
    na_print: str | None = None,
) -> list[str]:
    n_rows, n_columns = x.shape
    if n_columns == 0:
        return [f"data frame with 0 columns and {counted(n_rows, 'row')}"]
    names = labels_of(x.columns)
    if n_rows == 0:
        return [*layout_vector(names, right=False), "<0 rows> (or 0-length row.names)"]
    long = min(n_rows, settings.max_print // n_columns)
    part = x.iloc[:long] if long < n_rows else x
    columns = [_column_cells(values, digits, quote, na_print) for _, values in part.items()]
    lines = layout_matrix(columns, labels_of(part.index) if row_names else [""] * long, names, right=right)
    return lines + [omission(counted(n_rows - long, "row"))] * (long < n_rows)


def _column_cells(values: pd.Series, digits: int | None, quote: bool, na_print: str | None) -> list[str]:
    try:
        kind = kind_of(values)
        cells = cells_of(values, digits, kind=kind, na=na_print if kind in ("character", "factor") else None)
        return [f'"{cell}"' for cell in aligned(cells)] if quote else cells
    except TypeError:  # pandas lets a column hold any object, and a frame must still show
        return [escaped(str(item)) for item in values]


@printout.register(AnovaTable)
def anova_lines(x: AnovaTable, /, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
    names = labels_of(x.columns)
    if not names or any(dtype.kind not in "fi" for dtype in x.dtypes):
        return frame_lines(x, digits)
    table = layout_anova(numbers(x), labels_of(x.index), names, digits, signif_stars)
    return [*x.attrs.get("heading", []), *table]


@printout.register(list)
@printout.register(tuple)
def _sequence(x: list[Any] | tuple[Any, ...], /, digits: int | None = None) -> list[str]:
    is_vector = len(x) > 0 and all(isinstance(item, SCALARS) for item in x)
    return vector_lines(x, digits) if is_vector else list_lines(x, digits)


@printout.register(RList)
@printout.register(Mapping)
def list_lines(x: Any, /, digits: int | None = None, prefix: str = "") -> list[str]:
    lines = []
    for place, (name, value) in enumerate(pairs_of(x), 1):
        tag = prefix + ("$<NA>" if name != name else f"${backticked(name)}" if name else f"[[{place}]]")
        is_list = type(value) is RList or isinstance(value, Mapping)
        lines += [tag, *(list_lines(value, digits, tag) if is_list else printout(value, digits)), ""]
    return lines or ["named list()" if isinstance(x, EmptyNamedList) else "list()"]
