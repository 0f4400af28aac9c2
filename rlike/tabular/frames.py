"""Making data frames and lists."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.base.arguments import recycled
from rlike.core.conditions import listed, warn
from rlike.core.dispatch import public
from rlike.core.naming import make_names
from rlike.language.echo import Echo
from rlike.tabular.arguments import Argument, as_written_in_r, checked_size, dots, has_parts, named_parts
from rlike.tabular.rows import as_frame, is_automatic
from rlike.tabular.tables import long_form
from rlike.values.arrays import is_any_table
from rlike.values.atoms import Whole, bare, kind_of, missing, texts
from rlike.values.factors import Coded, coded
from rlike.values.frames import Frame, Matrix, dimnames_of, frame_of
from rlike.values.labels import column_names, from_one, nameless
from rlike.values.lists import RList, argument_pairs
from rlike.values.series import for_pandas, names_of

_WORTH_SHARING = 20_000  # rows


class _Block(NamedTuple):
    """The columns that one argument adds, and the row labels that it offers."""

    columns: list[tuple[str, Any]]
    length: int
    rows: pd.Index | None = None


@public
def data_frame(
    *args: Any, row_names: Any = True, check_names: bool = True, stringsAsFactors: bool = False, **kwargs: Any
) -> Frame:
    """A data frame from vectors, matrices, lists and other frames, paired by position.

    Parameters
    ----------
    *args, **kwargs
        The columns. One without a keyword is named by its expression; a dict gives names that
        Python does not allow as keywords. A short column is repeated a whole number of times.
    row_names
        The row labels, or the name or number of the column that holds them. By default, the first
        names that a column has. `None` numbers the rows.
    check_names : bool
        Make the column names syntactic and distinct.
    stringsAsFactors : bool
        Turn text into factors.

    Examples
    --------
    >>> data_frame(dose=c(0.5, 1), supp="OJ")
      dose supp
    1  0.5   OJ
    2  1.0   OJ
    """
    return side_by_side(dots(data_frame, args, kwargs), row_names, check_names, stringsAsFactors)


def side_by_side(
    arguments: list[Argument], row_names: Any = True, check_names: bool = True, text_as_factors: bool = False
) -> Frame:
    """The work of `data_frame`, for arguments that have been named."""
    return _frame_from([_block(argument) for argument in arguments], row_names, check_names, text_as_factors)


def _frame_from(blocks: list[_Block], row_names: Any, check_names: bool, text_as_factors: bool) -> Frame:
    whole = _joined(blocks, wants_rows=row_names is True)
    columns, rows = whole.columns, whole.rows
    if row_names is not True and row_names is not None and row_names is not False:
        columns, rows = _given_rows(columns, whole.length, row_names)
    if text_as_factors:
        columns = [(name, coded(x).as_factor() if kind_of(x) == "character" else x) for name, x in columns]
    names = [name for name, _ in columns]
    return _framed(
        make_names(names) if check_names else names,
        [values for _, values in columns],
        from_one(whole.length) if rows is None else rows,
    )


def _framed(names: list[str], columns: list[Any], rows: pd.Index) -> Frame:
    """Long columns of other frames are shared: pandas copies them before it writes."""
    if len(rows) < _WORTH_SHARING or not any(isinstance(x, pd.Series) for x in columns):
        return frame_of(names, [for_pandas(x) if isinstance(x, pd.Series) else x for x in columns], rows)
    shared = [x.set_axis(rows) if isinstance(x, pd.Series) else x.copy() for x in columns]
    result = Frame(dict(enumerate(shared)), index=rows, copy=False)
    result.columns = column_names(names)
    return result


def _block(argument: Argument) -> _Block:
    value = as_frame(argument.value)
    if isinstance(value, list | tuple) and has_parts(value):
        raise TypeError(
            "cannot tell whether a list of lists holds rows or columns: "
            "write data_frame(rbind(*rows)), or name each column: data_frame(x=x, y=y)"
        )
    if is_any_table(value):
        inner = _Block([(name, for_pandas(x)) for name, x in long_form(value)], value.size)
    elif isinstance(value, pd.DataFrame) or (isinstance(value, np.ndarray) and value.ndim == 2):
        inner = _grid_block(value)
    elif has_parts(value):
        parts = enumerate(named_parts(value), 1)
        inner = _joined(
            [_block(Argument(part, name or f"V{k}")) for k, (name, part) in parts if part is not None]
        )
    else:
        values, rows = for_pandas(as_written_in_r(value)), names_of(value)
        inner = _Block([("", values)], len(values), rows if rows is not None and rows.is_unique else None)
    if len(inner.columns) == 1:
        name, only = inner.columns[0]
        return inner._replace(columns=[(name or _name_of(argument), only)])
    prefix = argument.keyword + "." if argument.keyword else ""
    return inner._replace(
        columns=[(prefix + (name or str(k)), x) for k, (name, x) in enumerate(inner.columns, 1)]
    )


def _name_of(argument: Argument) -> str:
    if not argument.text:
        raise TypeError("cannot tell the name of a column from this call; give names: data_frame(x=x, y=y)")
    return argument.text


def _grid_block(x: Any) -> _Block:
    rows, names = dimnames_of(x)
    if isinstance(x, pd.DataFrame):
        columns = [values if isinstance(x, Frame) else values.array for _, values in x.items()]
    else:
        cells: Any = x if isinstance(x, Whole) else bare(x)
        columns = [for_pandas(values) for values in cells.T]
    labels = (
        [""] * len(columns) if names is None else [str(n) or f"V{k}" for k, n in enumerate(names.tolist(), 1)]
    )
    are_counted = isinstance(rows, pd.RangeIndex) and is_automatic(rows)
    if rows is not None and (are_counted or (isinstance(x, Matrix) and not rows.is_unique)):
        rows = None
    return _Block(list(zip(labels, columns, strict=True)), len(x), rows)


def _joined(blocks: list[_Block], wants_rows: bool = True) -> _Block:
    length = max((block.length for block in blocks), default=0)
    columns, rows = [], None
    for block in blocks:
        if block.length == length:
            columns += block.columns
            rows = block.rows if rows is None else rows
            continue
        if block.length == 0 or length % block.length:
            lengths = listed(dict.fromkeys(block.length for block in blocks))
            raise ValueError(f"arguments imply differing number of rows: {lengths}")
        again = np.arange(length) % block.length
        columns += [(name, for_pandas(values).take(again)) for name, values in block.columns]
        if wants_rows and rows is None and block.rows is not None:
            warn("row names were found from a short variable and have been discarded")
    return _Block(columns, length, nameless(rows) if wants_rows and rows is not None else None)


def _given_rows(
    columns: list[tuple[str, Any]], length: int, row_names: Any
) -> tuple[list[tuple[str, Any]], pd.Index]:
    labels = bare(row_names)
    if len(labels) == 1 != length and columns:
        names = [name for name, _ in columns]
        by_name = isinstance(labels[0], str)
        place = (names.index(labels[0]) if labels[0] in names else -1) if by_name else int(labels[0]) - 1
        if not 0 <= place < len(columns):
            raise ValueError(f"'row.names' should specify one of the variables: {listed(names)}")
        labels, columns = bare(columns[place][1]), columns[:place] + columns[place + 1 :]
    if columns and len(labels) != length:
        raise ValueError(f"row names supplied are of the wrong length: {len(labels)} for {length} rows")
    if missing(labels).any():
        raise ValueError("row names contain missing values")
    is_whole = labels.dtype.kind in "if" and not (labels % 1).any()
    rows = pd.Index(labels.astype(np.int64) if is_whole else texts(labels))
    if not rows.is_unique:
        raise ValueError(f"duplicate row.names: {listed(rows[rows.duplicated()].unique())}")
    return columns, rows


@public
def as_data_frame(
    x: Any, row_names: Any = None, *, responseName: str = "Freq", stringsAsFactors: bool | None = None
) -> Frame:
    """Turn a matrix, list, table or vector into a data frame.

    Parameters
    ----------
    x
        The value. A table gives a row for each cell.
    row_names
        Row labels, in place of those of `x`.
    responseName : str
        For a table: the name of the column of counts.
    stringsAsFactors : bool
        Turn text into factors. By default only a table's labels become factors.

    Examples
    --------
    >>> as_data_frame(table(coin=c("H", "T", "H")))
      coin Freq
    1    H    2
    2    T    1
    """
    x = as_frame(x)
    if is_any_table(x):
        as_text = stringsAsFactors is not None and not stringsAsFactors
        arguments = [Argument(bare(v) if as_text else v, name) for name, v in long_form(x, responseName)]
    elif has_parts(x) or dimnames_of(x)[1] is not None:
        arguments = [Argument(x)]
    elif bare(x).ndim == 2:
        block = _grid_block(x)
        block = block._replace(columns=[(f"V{k}", values) for k, (_, values) in enumerate(block.columns, 1)])
        return _frame_from([block], True if row_names is None else row_names, False, bool(stringsAsFactors))
    else:
        arguments = [Argument(x, Echo(as_data_frame).text("x", 0))]
    check_names = is_any_table(x) or (has_parts(x) and not isinstance(x, pd.DataFrame))
    return side_by_side(
        arguments, True if row_names is None else row_names, check_names, bool(stringsAsFactors)
    )


@public
def expand_grid(*args: Any, stringsAsFactors: bool = True, **kwargs: Any) -> Frame:
    """A data frame with a row for each combination of values. The first column varies fastest.

    Parameters
    ----------
    *args, **kwargs
        The vectors, or one list of them.
    stringsAsFactors : bool
        Turn text into factors, with the levels in the order given.

    Examples
    --------
    >>> expand_grid(dose=c(0.5, 1), supp=c("OJ", "VC"))
      dose supp
    1  0.5   OJ
    2  1.0   OJ
    3  0.5   VC
    4  1.0   VC
    """
    variables = [(argument.keyword, argument.value) for argument in dots(expand_grid, args, kwargs)]
    if len(variables) == 1 and has_parts(variables[0][1]):
        variables = named_parts(variables[0][1])
    vectors = [for_pandas(as_written_in_r(values)) for _, values in variables]
    length = checked_size([len(values) for values in vectors], "rows") if vectors else 0
    columns, run = [], 1
    for values in vectors:
        if stringsAsFactors and kind_of(values) == "character":
            codes, labels = pd.factorize(bare(values))
            values = Coded(codes, tuple(labels)).as_factor()
        columns.append(values.take(recycled(np.arange(len(values)).repeat(run if length else 0), length)))
        run *= len(values)
    names = [name or f"Var{k}" for k, (name, _) in enumerate(variables, 1)]
    return frame_of(names, columns, from_one(length), copy=False)


@public
def list_(*args: Any, **kwargs: Any) -> RList:
    """R's list of the values in `args` and `kwargs`. A dict gives names that cannot be keywords.

    Examples
    --------
    >>> list_(n=3, unit="cm")
    $n
    [1] 3
    <BLANKLINE>
    $unit
    [1] "cm"
    """
    return RList(argument_pairs(args, kwargs))
