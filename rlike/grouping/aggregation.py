"""A data frame with a summary of each group."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.combining import concatenated
from rlike.base.selection import elements
from rlike.core.dispatch import public
from rlike.core.records import printout
from rlike.core.types import Flags, Ints
from rlike.formulas.parsed import is_formula
from rlike.grouping.variables import Columns, Variables, variables_of
from rlike.printing.text import aligned
from rlike.tabular.applying import Results, common_length, function_of, joined
from rlike.tabular.arguments import has_parts, named_parts
from rlike.tabular.frames import as_data_frame
from rlike.tabular.groups import factors_for, groups_of
from rlike.tabular.rows import as_frame, row_count
from rlike.values.atoms import numbers, texts
from rlike.values.cells import cells_of
from rlike.values.display import frame_lines
from rlike.values.factors import Coded
from rlike.values.frames import Frame, frame_of
from rlike.values.labels import from_one
from rlike.values.lists import RList
from rlike.values.series import for_pandas, names_of
from rlike.values.vectors import is_function


class Aggregated(Frame):
    """A frame with columns that R holds as one matrix, and so writes with the same decimals.

    `attrs["matrices"]` has the names of each such set of columns.
    """


@public
def aggregate(
    x: Any,
    by: Any = None,
    FUN: Any = None,
    *args: Any,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
    **kwargs: Any,
) -> Frame:
    """Summarise each variable in each group.

    Parameters
    ----------
    x
        A formula such as `"y ~ a + b"`, `"cbind(y, z) ~ a"` or `". ~ a"`; or a data frame or vector.
    by
        After a formula, the data. Otherwise a list of the vectors to group by, or a formula.
    FUN : callable
        The summary. It also gets `args` and `kwargs`. Several values give several columns.
    data, subset
        For a formula: the data frame, and the rows to use.
    na_action
        For a formula: rows with a missing value are dropped, unless this is `na_pass` or `na_fail`.

    Examples
    --------
    >>> aggregate("len ~ supp", data=data("ToothGrowth"), FUN=mean)
      supp      len
    1   OJ 20.66333
    2   VC 16.96333
    """
    if is_formula(by) and not is_formula(x):
        x, by = by, x
    if FUN is None and is_function(by):  # aggregate("y ~ g", mean, data=d)
        by, FUN = None, by
    if FUN is None:
        raise TypeError('argument "FUN" is missing, with no default; write FUN=mean')
    if is_formula(x):
        if by is not None and data is not None:
            raise TypeError("aggregate() got its data twice; after a formula, give only data=")
        variables = variables_of(x, by if data is None else data, subset)
        if not variables.values:
            raise ValueError("formula 'x' must have both left and right hand sides, as in \"y ~ group\"")
        left_out = variables.left_out(na_action)
    elif data is not None or subset is not None or na_action is not None:
        raise TypeError('data, subset and na_action go with a formula, as in aggregate("y ~ g", data=d, ...)')
    else:
        variables, left_out = _given(as_frame(x), by), None
    return _summarised(variables, left_out, function_of(FUN, *args, **kwargs))


def _given(x: Any, by: Any) -> Variables:
    if not has_parts(by):
        raise TypeError("'by' must be a list: write by=list_(group=g)")
    values = named_parts(as_data_frame(x)) if has_parts(x) or np.ndim(x) == 2 else [("x", x)]
    return Variables(values, [(name or f"Group.{k}", g) for k, (name, g) in enumerate(named_parts(by), 1)])


def _summarised(variables: Variables, left_out: Flags | None, function: Callable[[Any], Any]) -> Frame:
    n_rows = row_count(first := variables.values[0][1]) if variables.values else 0
    if n_rows == 0 or (left_out is not None and left_out.all()):
        raise ValueError("no rows to aggregate")
    by = RList(variables.groups)
    parts = factors_for(first, by) if len(by) else [Coded(np.zeros(n_rows, np.int8), ("",))]
    groups = groups_of(parts, left_out)
    leaders = groups.leaders()
    columns = [(name, _labels_at(x, leaders)) for name, x in variables.groups]
    summaries = [_as_columns(name, groups.results(x, function)) for name, x in variables.values]
    columns += [pair for some in summaries for pair in some]
    result = frame_of(
        [name for name, _ in columns], [for_pandas(x) for _, x in columns], from_one(len(groups))
    )
    if matrices := [[name for name, _ in some] for some in summaries if len(some) > 1]:
        result = Aggregated(result)
        result.attrs["matrices"] = matrices
    return result


def _labels_at(x: Any, places: Ints) -> Any:
    if isinstance(x, pd.Series) and isinstance(x.dtype, pd.StringDtype):
        return x.array.take(places)  # the rest of the column need not become Python's strings
    return elements(x, places, keep_names=False)


def _as_columns(name: str, results: Results) -> Columns:
    size = common_length(results) if len(results) else 1
    if size == 1:
        return [(name, joined(results))]
    if size == 0:
        raise ValueError(
            f"FUN must give the same number of values for each group of '{name}'; "
            "tapply() and by() can hold results of any kind"
        )
    names = names_of(results[0])
    suffixes = range(1, size + 1) if names is None else texts(names)
    rows = concatenated(results).reshape(-1, size)
    return [(f"{name}.{suffix}", rows[:, j]) for j, suffix in enumerate(suffixes)]


@printout.register(Aggregated)
def _lines(x: Aggregated, /, digits: int | None = None, **options: Any) -> list[str]:
    shown = Frame(x)
    for names in x.attrs.get("matrices", ()):
        if x.columns.is_unique and all(name in x and x[name].dtype == float for name in names):
            shown[names] = (
                np.array(aligned(cells_of(numbers(x[names]), digits)), object).reshape(len(names), -1).T
            )
    return frame_lines(shown, digits, **options)
