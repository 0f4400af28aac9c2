"""`at`: R's square brackets for any value."""

from collections.abc import Mapping
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from rlike.base.arguments import is_data_frame, is_list
from rlike.base.combining import c
from rlike.base.extraction import extract, extract_one, rank_of
from rlike.base.replacement import replaced
from rlike.core.caller import caller_frame
from rlike.core.dispatch import public
from rlike.core.records import Record
from rlike.language.echo import Echo
from rlike.language.syntax import Name
from rlike.values.atoms import SCALARS
from rlike.values.guards import refuse_lost_assignment
from rlike.values.lists import RList, pairs_of
from rlike.values.vectors import Position, Vector


def at(x: Any, drop: bool = True) -> "Indexer":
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
    return Indexer(x, drop, Echo(at))


class Indexer:
    """A value that waits for its subscripts."""

    __slots__ = ("drop", "echo", "x")

    def __init__(self, x: Any, drop: bool, echo: Echo) -> None:
        self.x, self.drop, self.echo = x, drop, echo

    def __repr__(self) -> str:
        return "<at(x) needs subscripts: at(x)[i] or at(x)[i, j]>"

    def __iter__(self) -> NoReturn:
        raise TypeError(repr(self)[1:-1])

    def __getitem__(self, key: Any) -> Any:
        if _is_one_of_doubles(self.x, key):
            return self.x.item(int(key) - 1)
        return None if self.x is None else _get(_as_r_value(self.x), key, self.drop)

    def __setitem__(self, key: Any, value: Any) -> None:
        x = self.x
        refuse_lost_assignment(x)
        if _is_one_of_doubles(x, key) and isinstance(value, float):
            x.put(int(key) - 1, value)
            return
        result = _set(_as_r_value(x), key, value)
        if result is x:
            return
        source = self.echo.node("x", 0)
        frame = caller_frame()
        if not isinstance(source, Name) or not _is_global(source.name, self.x, frame):
            raise ValueError(
                "this assignment changes the length or the type of the vector, which can be done only to a "
                "global variable: start from one that fits, such as numeric(n) or character(n), "
                "or write x = c(x, value)"
            )
        frame.f_globals[source.name] = result


def _is_global(name: str, value: Any, frame: Any) -> bool:
    """Whether a variable is one that the running code could assign itself, and that rlike can too."""
    return frame.f_locals is frame.f_globals and frame.f_globals.get(name, ...) is value


def _is_one_of_doubles(x: Any, key: Any) -> bool:
    """The subscript of a simulation's loop, which is worth a short cut."""
    return (
        type(x) is Vector
        and type(key) in (int, Position)
        and x.ndim == 1
        and x.dtype == float
        and 1 <= key <= len(x)
    )


def _as_r_value(x: Any) -> Any:
    """Python's own containers and fits as the vector or list that R would have."""
    if isinstance(x, np.ndarray | pd.Series | pd.DataFrame | pd.Categorical | RList | Mapping):
        return x
    if isinstance(x, Record):
        return RList((name, x[name]) for name in x.field_names())
    if isinstance(x, list | tuple) and not all(isinstance(item, SCALARS) for item in x):
        return RList(pairs_of(x))
    return x.to_pandas() if hasattr(x, "to_pandas") else c(x)


def _is_double_bracket(key: Any) -> bool:
    return type(key) is list and len(key) == 1 and isinstance(key[0], str | int | float)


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
