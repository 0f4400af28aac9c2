"""R code in a string, run on the columns of a data frame."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import flat, is_data_frame
from rlike.base.combining import c
from rlike.base.extraction import extract
from rlike.core.caller import caller_scope, is_ours
from rlike.core.dispatch import public
from rlike.core.naming import is_syntactic, python_name
from rlike.core.records import Record
from rlike.core.types import Flags
from rlike.formulas.evaluation import evaluate, evaluate_code
from rlike.formulas.functions import full_keyword, own_function, r_function
from rlike.formulas.scope import Scope, as_data
from rlike.formulas.variables import public_value
from rlike.language.deparse import deparse
from rlike.language.echo import Echo, relayed
from rlike.language.parser import parse
from rlike.language.syntax import Call, FormulaError, Name, Node, variable_names
from rlike.tabular.binding import cbind, rbind
from rlike.tabular.frames import as_data_frame, data_frame, list_
from rlike.tabular.rows import as_frame, column_array, row_count, rows_at
from rlike.tabular.tables import table
from rlike.values.arrays import is_any_table
from rlike.values.atoms import kind_of
from rlike.values.frames import Frame, find_column

_JOIN_COLUMNS = (c, cbind, data_frame, list_, rbind, table)


@public
def with_(data: Any, expr: str) -> Any:
    """The value of R code in which the columns of a data frame are variables.

    Parameters
    ----------
    data
        A data frame, a list, or a result with fields, such as a fit.
    expr : str
        One R expression. It can also use the caller's variables and functions.

    Examples
    --------
    >>> with_(data("ToothGrowth"), "tapply(len, supp, mean)")
          OJ       VC
    20.66333 16.96333
    """
    if not isinstance(expr, str):
        raise TypeError('with_() takes R code in a string, as in with_(d, "mean(x)")')
    node = parse(expr)
    if isinstance(data, Record):
        wanted = set(map(python_name, variable_names(node)))
        data = {name: data[name] for name in data.field_names() if python_name(name) in wanted}
    return _value_of(node, Scope(as_data(as_frame(data)), caller_scope()), Echo(with_))


def _value_of(node: Node, scope: Scope, echo: Echo | None = None) -> Any:
    """As a formula evaluates it, but functions can be arguments, and rlike's can echo their calls."""
    if isinstance(node, Call) and node.function == "~":
        return deparse(node)
    if isinstance(node, Call) and (function := _our_function(node.function, scope)):
        return _called(function, node, scope, echo)
    try:
        return public_value(evaluate(node, scope).value)
    except FormulaError:
        if isinstance(node, Name) and (function := scope.function(node.name) or r_function(node.name)):
            return function
        raise


def _our_function(name: str, scope: Scope) -> Callable[..., Any] | None:
    if not is_syntactic(name) or own_function(name, scope):
        return None
    found = r_function(name) or scope.function(name)
    return found if is_ours(getattr(found, "__module__", None)) else None


def _called(function: Callable[..., Any], call: Call, scope: Scope, echo: Echo | None) -> Any:
    call = call._replace(keywords=tuple(full_keyword(function, key) for key in call.keywords))
    args, kwargs, keywords = [], {}, []
    for key, node in call.items():
        # Python puts keywords last, so a named column keeps its place in a dict.
        is_column = function in _JOIN_COLUMNS and key not in inspect.signature(function).parameters
        keywords.append("" if is_column else key)
        if keywords[-1]:
            kwargs[key] = _value_of(node, scope)
        else:
            args.append({key: _value_of(node, scope)} if key else _value_of(node, scope))
    has_formula = any(isinstance(node, Call) and node.function == "~" for node in call.arguments)
    if has_formula and len(args) == 1:
        kwargs.setdefault("data", scope.data)
    with relayed(function, call._replace(keywords=tuple(keywords)), echo):
        return function(*args, **kwargs)


def chosen_flags(condition: Any, data: Any, n_rows: int) -> Flags:
    """Where a condition, given as flags or as R code, is true. `NA` counts as false."""
    flags = evaluate_code(condition, data) if isinstance(condition, str) else condition
    if kind_of(flags) != "logical":
        raise TypeError("'subset' must be logical: give a condition; at(x)[rows, :] takes row numbers")
    flags = _are_true(flags)
    if len(flags) not in (1, n_rows):
        raise ValueError(f"'subset' has {len(flags)} flags, but there are {n_rows} rows")
    return flags if len(flags) == n_rows else flags.repeat(n_rows)


def _are_true(flags: Any) -> Flags:
    if isinstance(getattr(flags, "dtype", None), pd.BooleanDtype):
        return flags.to_numpy(bool, na_value=False)
    return values if (values := flat(flags)).dtype == bool else values == 1


@public
def subset(x: Any, subset: Any = None, select: Any = None, drop: bool = False) -> Any:
    """The rows that meet a condition, and the chosen columns.

    Parameters
    ----------
    x
        A data frame, matrix or vector.
    subset
        The condition: R code in a string, or a vector of flags. `NA` counts as false.
    select
        The columns: names, numbers, or R code in a string, such as `"-c(id, year)"` or `"a:d"`.
    drop : bool
        Give a single column as a vector.

    Examples
    --------
    >>> subset(data("mtcars"), "mpg > 32", select="mpg:disp")
                    mpg cyl disp
    Fiat 128       32.4   4 78.7
    Toyota Corolla 33.9   4 71.1
    """
    x = as_frame(x)
    if subset is None:
        places = np.arange(row_count(x))
    else:
        places = np.flatnonzero(chosen_flags(subset, x if is_data_frame(x) else None, row_count(x)))
    if select is not None or drop:
        if getattr(x, "ndim", 1) != 2:
            raise TypeError("'select' and 'drop' are for the columns of a data frame or matrix")
        x = extract(x, (slice(None), slice(None) if select is None else _selection(x, select)), drop)
    return rows_at(x, places)


def _selection(x: Any, select: Any) -> Any:
    """In R code for `select`, the name of a column stands for its number."""
    names = list(getattr(x, "columns", ()))
    if not isinstance(select, str) or select in names or is_syntactic(select):
        return select
    return evaluate_code(select, {str(name): float(k) for k, name in enumerate(names, 1)})


@public
def transform(_data: Any, **columns: Any) -> Frame:
    """A copy of a data frame with columns added, replaced or removed.

    Parameters
    ----------
    _data
        The data frame.
    **columns
        Vectors, or R code in strings, which sees the columns as they were. `None` removes a column.

    Examples
    --------
    >>> head(transform(data("cars"), ratio="dist / speed", dist=None), 2)
      speed ratio
    1     4   0.5
    2     4   2.5
    """
    source = _data if type(_data) is Frame else as_data_frame(_data)
    result, scope = source.copy(deep=False), Scope(source, caller_scope())
    for keyword, given in columns.items():
        name = find_column(source, keyword) or keyword
        if given is None:
            result = result.drop(columns=name, errors="ignore")
        else:
            value = _value_of(parse(given), scope) if isinstance(given, str) else given
            result[name] = _as_column(value, source, name)
    return result


def _as_column(value: Any, source: Frame, name: str) -> Any:
    if (
        isinstance(value, pd.Series | np.ndarray)
        and value.shape == (len(source),)
        and not is_any_table(value)
    ):
        return column_array(value)
    added = data_frame(source.iloc[:, :0], value=value, row_names=None)
    if added.shape != (len(source), 1):
        raise ValueError(
            f"arguments imply differing number of rows: '{name}' must be one column of {len(source)} values, "
            f"but it is {added.shape[0]} x {added.shape[1]}"
        )
    return added.iloc[:, 0].array
