"""`at`: R's square brackets for any value."""

import ast
import sys
from collections.abc import Mapping
from types import FrameType
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from rlike.base.arguments import is_data_frame, is_list
from rlike.base.combining import c
from rlike.base.extraction import extract, extract_one, rank_of
from rlike.base.replacement import replaced
from rlike.base.shortcuts import quickly_read, quickly_written
from rlike.core.dispatch import public
from rlike.core.records import Record
from rlike.language.bytecode import call_site
from rlike.values.atoms import SCALARS, in_pandas
from rlike.values.guards import refuse_lost_assignment
from rlike.values.lists import RList, pairs_of


def at(x: Any, drop: bool = True) -> Indexer:
    """Index a value as R does, also in an assignment: `at(d)[-train, :]`, `at(x)[x < 0] = 0`.

    Positions count from 1, `a:b` includes both ends, and a negative position is left out. Flags,
    names and matrices are subscripts too. `:` is R's empty subscript, and `at(x)[[k]]` its `x[[k]]`.

    Parameters
    ----------
    x
        A vector, factor, matrix, table, data frame or list.
    drop : bool
        Whether a single row or column of a matrix, or a single column of a frame, becomes a vector.

    Examples
    --------
    >>> x = c(a=5, b=6, c=7)
    >>> at(x)["b"] = 0
    >>> at(x)[-1]
    b c
    0 7
    """
    return Indexer(x, drop, sys._getframe(1).f_lasti)


class Indexer:
    """A value that waits for its subscripts."""

    __slots__ = ("drop", "instruction", "x")

    def __init__(self, x: Any, drop: bool, instruction: int) -> None:
        """`instruction` is where the caller's code calls `at`, which tells the name of the variable."""
        self.x, self.drop, self.instruction = x, drop, instruction

    def __repr__(self) -> str:
        return "<at(x) needs subscripts: at(x)[i] or at(x)[i, j]>"

    def __iter__(self) -> NoReturn:
        raise TypeError(repr(self)[1:-1])

    def __getitem__(self, key: Any) -> Any:
        x = self.x
        if self.drop and (part := quickly_read(x, key)) is not None:
            return part
        if isinstance(x, Record) and not isinstance(x, RList):
            return _fields(x, key)
        return None if x is None else _get(_as_r_value(x), key, self.drop)

    def __setitem__(self, key: Any, value: Any) -> None:
        x = self.x
        refuse_lost_assignment(x)
        if not quickly_written(x, key, value) and (result := _set(_as_r_value(x), key, value)) is not x:
            _rebind(sys._getframe(1), self.instruction, x, result)


def _rebind(frame: FrameType, instruction: int, old: Any, new: Any) -> None:
    """Give the variable in `at(variable)` its new value, as R does. Python allows that only for a global."""
    site = call_site(frame, instruction) if frame.f_locals is frame.f_globals else None
    match site and site.call.args:
        case [ast.Name(name), *_] if frame.f_globals.get(name, ...) is old:
            frame.f_globals[name] = new
        case _:
            raise ValueError(
                "this assignment changes the length or the type of the vector, which can be done only to a "
                "global variable: start from one that fits, such as numeric(n) or character(n), "
                "or write x = c(x, value)"
            )


def _fields(x: Record, key: Any) -> Any:
    """Parts of a fit or test. Only those are computed."""
    chosen = _get(RList((name, name) for name in x.field_names()), key, True)
    if isinstance(chosen, RList):
        return RList((name, field and x[field]) for name, field in pairs_of(chosen))
    return chosen and x[chosen]


def _as_r_value(x: Any) -> Any:
    """Python's own containers as the vector or list that R would have."""
    if isinstance(x, (np.ndarray, pd.Series, pd.DataFrame, pd.Categorical, RList, Mapping)):
        return x
    if isinstance(x, Record):
        raise TypeError(f"a {type(x).__name__} cannot be changed; update() refits a model")
    if isinstance(x, list | tuple) and not all(isinstance(item, SCALARS) for item in x):
        return RList(pairs_of(x))
    return in_pandas(x) if hasattr(x, "to_pandas") else c(x)


def _is_double_bracket(key: Any) -> bool:
    return type(key) is list and len(key) == 1 and isinstance(key[0], (str, int, float))


def _subscripts(x: Any, key: Any) -> tuple[Any, ...]:
    if not isinstance(key, tuple):
        return (key,)
    keys = (*key, slice(None)) if len(key) < rank_of(x) else key  # R's d[rows, ]
    if len(keys) != rank_of(x) or len(keys) == 1:
        raise IndexError(
            f"incorrect number of dimensions: this value takes {rank_of(x)}; c() joins several positions"
        )
    return keys


@public
def _get(x: Any, key: Any, drop: bool) -> Any:
    return extract_one(x, key[0]) if _is_double_bracket(key) else extract(x, _subscripts(x, key), drop)


@public
def _set(x: Any, key: Any, value: Any) -> Any:
    keys = _subscripts(x, key)
    if any(type(k) is int and k == 0 for k in keys):
        raise IndexError("there is no position 0 to assign to: at() counts from 1, so loop over seq(1, n)")
    is_whole_element = _is_double_bracket(key) and (is_list(x) or is_data_frame(x)) and value is not None
    return replaced(x, keys, RList([("", value)]) if is_whole_element else value)
