"""Joining vectors, matrices and frames by columns or by rows."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.base.arguments import flat, recycled, without_levels
from rlike.base.combining import concatenated
from rlike.core.conditions import listed, warn
from rlike.core.dispatch import public
from rlike.core.naming import make_unique
from rlike.core.types import Array
from rlike.tabular.arguments import Argument, as_written_in_r, dots, has_parts, named_parts
from rlike.tabular.frames import side_by_side
from rlike.tabular.rows import column_array, is_automatic
from rlike.values.atoms import Kind, bare, kind_of, texts
from rlike.values.factors import Coded, Factor, coded
from rlike.values.frames import Frame, dimnames_of, frame_of, matrix_of
from rlike.values.labels import from_one, nameless, untitled
from rlike.values.series import for_pandas, names_of


class _Strip(NamedTuple):
    """One argument, turned so that it adds columns."""

    values: Array
    shared: pd.Index | None  # the labels of the axis that all arguments share
    own: list[Any] | None  # the labels of its columns


@public
def cbind(*args: Any, **kwargs: Any) -> Any:
    """Join values side by side: into a data frame if any of them is one, or else into a matrix.

    Parameters
    ----------
    *args, **kwargs
        Vectors, matrices and frames. A keyword, a dict's key or a plain variable names its column.

    Examples
    --------
    >>> cbind(x=c(1, 2), y=c(0.5, 10))
         x    y
    [1,] 1  0.5
    [2,] 2 10.0
    """
    arguments = dots(cbind, args, kwargs)
    if any(isinstance(argument.value, Frame) for argument in arguments):
        return side_by_side(arguments, check_names=False)
    return _bound(arguments, by_rows=False)


@public
def rbind(*args: Any, **kwargs: Any) -> Any:
    """Join values one under another: into a data frame if any of them is one, or else into a matrix.

    Parameters
    ----------
    *args, **kwargs
        Vectors, matrices and frames. Frames are matched by their column names. A keyword, a dict's
        key or a plain variable names its row.

    Examples
    --------
    >>> rbind(a=c(1, 2), b=c(3, 4))
      [,1] [,2]
    a    1    2
    b    3    4
    """
    arguments = dots(rbind, args, kwargs)
    if any(isinstance(argument.value, Frame) for argument in arguments):
        return stacked_frames(arguments)
    return _bound(arguments, by_rows=True)


def _bound(arguments: list[Argument], by_rows: bool) -> Any:
    if not arguments:
        return None
    strips = [_strip(argument, by_rows) for argument in arguments]
    length = _shared_length(strips, "columns" if by_rows else "rows")
    strips = [strip for strip in strips if len(strip.values) or length == 0]
    blocks = [x.values if x.values.ndim == 2 else recycled(x.values, length) for x in strips]
    offered = [strip.shared for strip in sorted(strips, key=lambda strip: -strip.values.ndim)]
    shared = untitled(next((axis for axis in offered if axis is not None and len(axis) == length), None))
    own = _own_names(strips)
    if {block.dtype for block in blocks} == {np.dtype(float)}:  # in one copy, whatever their layout
        values = np.concatenate([np.atleast_2d(block.T) for block in blocks])
    else:
        values = concatenated(blocks).reshape(sum(map(_width, strips)), length)
    return matrix_of(values, own, shared) if by_rows else matrix_of(values.T, shared, own)


def _strip(argument: Argument, by_rows: bool) -> _Strip:
    x = argument.value
    values = bare(without_levels(as_written_in_r(x)))
    if values.ndim != 2:
        return _Strip(flat(values), names_of(x), [argument.symbol] if argument.symbol else None)
    shared, own = dimnames_of(x)[:: -1 if by_rows else 1]
    values = values.T if by_rows else values
    return _Strip(values, shared, None if own is None else own.tolist())


def _width(strip: _Strip) -> int:
    return strip.values.shape[1] if strip.values.ndim == 2 else 1


def _own_names(strips: list[_Strip]) -> list[Any] | None:
    if not any(name != "" for strip in strips for name in strip.own or ()):
        return None
    return [name for strip in strips for name in strip.own or [""] * _width(strip)]


def _shared_length(strips: list[_Strip], unit: str) -> int:
    of_matrices = [len(strip.values) for strip in strips if strip.values.ndim == 2]
    length = of_matrices[0] if of_matrices else max(len(strip.values) for strip in strips)
    for place, strip in enumerate(strips, 1):
        size = len(strip.values)
        if strip.values.ndim == 2 and size != length:
            raise ValueError(
                f"number of {unit} of matrices must match (see arg {place}): {length} and {size}"
            )
        if size and (length % size or size > length > 0):
            warn(f"number of {unit} of result is not a multiple of vector length (arg {place})")
    return length


def stacked_frames(arguments: list[Argument]) -> Frame:
    """The work of `rbind` where an argument is a data frame."""
    frames = [argument.value for argument in arguments if isinstance(argument.value, Frame)]
    first = next((x for x in frames if x.size), next((x for x in frames if x.shape[1]), None))
    arguments = [x for x in arguments if not isinstance(x.value, Frame) or x.value.size]
    if not arguments:
        return frames[0].copy() if first is None else first.copy()
    names = _column_names(arguments[0].value) if first is None else list(map(str, first.columns.tolist()))
    pieces = [_columns_under(names, argument.value) for argument in arguments]
    columns = [_stacked_column([piece[j] for piece in pieces]) for j in range(len(names))]
    rows = _stacked_labels(arguments, [len(piece[0]) for piece in pieces])
    return frame_of(names, columns, rows, copy=False)


def _column_names(x: Any) -> list[str]:
    if has_parts(x):
        return [name or f"V{k}" for k, (name, _) in enumerate(named_parts(x), 1)]
    names = dimnames_of(x)[1] if bare(x).ndim == 2 else names_of(x)
    return [f"V{k + 1}" for k in range(bare(x).shape[-1])] if names is None else texts(names).tolist()


def _columns_under(names: list[str], x: Any) -> list[Any]:
    """The values that `x` adds to each column. Frames and lists go by name, vectors by position."""
    if isinstance(x, pd.DataFrame) and dimnames_of(x)[1] is not None:
        pairs = [(str(name), values) for name, values in x.items()]
    elif has_parts(x):
        pairs = named_parts(x)
    else:
        values = bare(x) if bare(x).size != 1 else np.repeat(bare(x), len(names))
        pairs = [("", column) for column in np.atleast_2d(values).T]
    given = [name for name, _ in pairs]
    if len(pairs) != len(names):
        raise ValueError(f"numbers of columns of arguments do not match: {len(names)} and {len(pairs)}")
    if any(given) and given != names:
        if strangers := set(given) ^ set(names):
            raise ValueError(f"names do not match previous names: {listed(sorted(strangers))}")
        pairs = [pairs[given.index(name)] for name in names]
    return [column_array(values) for _, values in pairs]


def _stacked_column(parts: list[Any]) -> Any:
    if all(type(part) is np.ndarray and part.dtype == parts[0].dtype for part in parts):
        return np.concatenate(parts)
    kinds = [kind_of(part) for part in parts]
    if kinds[0] == "factor":
        return _stacked_factor(parts, kinds)
    if "factor" not in kinds and all(type(x) is type(parts[0]) and x.dtype == parts[0].dtype for x in parts):
        return parts[0]._concat_same_type(parts)  # a documented method of pandas' arrays
    values = concatenated(parts)
    return pd.array(values, dtype="Int64") if set(kinds) == {"integer"} else for_pandas(values)


def _stacked_factor(parts: list[Any], kinds: list[Kind]) -> Factor:
    """The levels of the first part, and then the others' new ones. Those of text come as they occur."""
    factors = [coded(part) for part in parts]
    first = factors[0]
    if isinstance(parts[0].categories.dtype, pd.StringDtype) and all(
        x.levels == first.levels for x in factors
    ):
        codes = np.concatenate([part.codes for part in factors])
        return Factor.from_codes(codes, dtype=parts[0].dtype, validate=False)
    offered = [
        part.levels if kind == "factor" else pd.unique(texts(x))
        for part, kind, x in zip(factors, kinds, parts, strict=True)
    ]
    levels = tuple(dict.fromkeys(x for some in offered for x in some if isinstance(x, str)))
    codes = np.concatenate([part.with_levels(levels).codes for part in factors])
    return Coded(codes, levels, first.ordered).as_factor()


def _only_count(rows: pd.Index) -> bool:
    """Whether the labels count from 1, or from 0 as pandas' own do."""
    return is_automatic(rows) or (rows.dtype.kind in "iuf" and rows.equals(pd.RangeIndex(len(rows))))


def _stacked_labels(arguments: list[Argument], lengths: list[int]) -> pd.Index:
    """Rows count on until one has a label of its own; a label that is taken gets a number added."""
    pieces, above, only_counted = [], 0, True
    for (x, keyword, _), length in zip(arguments, lengths, strict=True):
        rows = dimnames_of(x)[0]
        if keyword and (has_parts(x) or not only_counted):
            own = from_one(length) if rows is None else rows
            rows = pd.Index([keyword] if length == 1 else [f"{keyword}.{label}" for label in own])
        if rows is None or (only_counted and _only_count(rows)):
            rows = pd.RangeIndex.from_range(range(above + 1, above + length + 1))
        else:
            only_counted = False
        pieces.append(rows)
        above += length
    labels = nameless(pieces[0].append(pieces[1:]))
    if labels.dtype.kind in "iu" and labels.is_unique:
        return labels
    names = list(map(str, (texts(labels) if labels.nlevels > 1 else labels).tolist()))
    return pd.Index(make_unique(names, sep=""))
