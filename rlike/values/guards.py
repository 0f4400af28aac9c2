"""Refusals of the Python idioms that look like R's and would be silently wrong.

The guards on positions are with `FromOne`, and those on row labels in `labels`.
"""

import ast
import builtins
import sys
from typing import Any

import numpy as np
import pandas as pd

from rlike.language.bytecode import call_site
from rlike.values.atoms import bare, kind_of, missing
from rlike.values.operators import operate

_TOTALS = frozenset({"sum", "min", "max", "any", "all"})


class _Probe:
    """Measures the references to a value that only its own assignment holds, which vary with Python."""

    references = 0

    def __setitem__(self, key: None, value: None) -> None:
        _Probe.references = _references(self)


def _references(x: object) -> int:
    return sys.getrefcount(x)


_Probe()[None] = None


def refuse_lost_assignment(x: Any) -> None:
    """Raise if nothing holds `x` but the method that is about to change it, and that calls this."""
    # A local variable may hold a value without being counted.
    if sys.getrefcount(x) > _Probe.references or id(x) in map(id, sys._getframe(2).f_locals.values()):
        return
    if isinstance(x, pd.DataFrame | pd.Series):
        name = x.name if isinstance(x, pd.Series) and isinstance(x.name, str) else "x"
        raise TypeError(
            f'this would change only a copy of a part of the data: write at(df)[i, "{name}"] = value'
        )
    # A part of a vector writes through to it.
    if isinstance(x, np.ndarray) and not isinstance(x.base, type(x)):
        raise TypeError(
            "this would change only the result of a call, as Python has no replacement functions: assign it "
            'to a variable first, then put it back, as in n = names(d); at(n)[1] = "id"; d.columns = n'
        )


def refuse_builtin_total(x: Any) -> None:
    """Raise if Python's `sum`, `max`, `any` or their kin is asking `x` for items that would mislead it."""
    frame = sys._getframe(2)
    site = None if _TOTALS.isdisjoint(frame.f_code.co_names) else call_site(frame)
    match site and site.call:
        case ast.Call(ast.Name(name), [_], []) if name in _TOTALS:
            if frame.f_globals.get(name, getattr(builtins, name)) is not getattr(builtins, name):
                return
            if x.ndim > 1:
                raise TypeError(
                    f"Python's {name}() does not go over the cells of a matrix or table: write {name}_()"
                )
            if name != "sum" and missing(bare(x)).any():
                raise TypeError(
                    f"Python's {name}() does not know NA: write {name}_(x), or {name}_(x, na_rm=True)"
                )


def refuse_numbers_as_flags(symbol: str, *operands: Any) -> None:
    """Python applies `&`, `|` and `~` before a comparison, so a number here means missing brackets."""
    for x in operands:
        if kind_of(x) != "logical" and not missing(bare(x)).all():
            raise TypeError(
                f"'{symbol}' takes flags, and in Python it binds more tightly than a comparison: "
                "put each comparison in brackets, as in (x > 1) & ~(y == 2)"
            )


def has_element(x: Any, item: Any) -> bool:
    """`item in x` by value, as R's `%in%` is. pandas would search the row labels of a column."""
    if np.ndim(item) > 0:
        raise TypeError("Python's `in` gives one answer; for R's x %in% y write is_element(x, y)")
    return bool((operate("==", x, item) == 1).any())
