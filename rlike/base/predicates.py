"""Questions about a value: its type, its missing elements, and whether it equals another."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import is_data_frame, is_list, is_plain, of_one_argument, row_names_of
from rlike.base.combining import length, names, setNames
from rlike.core.dispatch import public
from rlike.core.records import Record
from rlike.values.arrays import is_any_table
from rlike.values.atoms import bare, categorical_of, kind_of, missing, numbers
from rlike.values.attributes import attributes_of
from rlike.values.frames import AnovaTable, matrix_of
from rlike.values.lists import pairs_of
from rlike.values.shapes import like
from rlike.values.vectors import simplified


@public
def is_na(x: Any) -> Any:
    """Which elements are missing. A data frame gives a matrix.

    Parameters
    ----------
    x
        Any vector, matrix, list or data frame.

    Examples
    --------
    >>> is_na(c(1, NA))
    [1] FALSE  TRUE
    """
    if is_data_frame(x):
        return matrix_of(x.isna().to_numpy(copy=True), row_names_of(x), x.columns)
    if is_list(x):
        return setNames([length(item) == 1 and bool(is_na(item)) for _, item in pairs_of(x)], names(x))
    is_pandas = isinstance(x, (pd.Series, pd.Categorical)) and not is_plain(x)
    return like(x, np.array(getattr(x, "array", x).isna()) if is_pandas else missing(bare(x)))


@public
def anyNA(x: Any) -> bool:
    """Whether any element is missing.

    Parameters
    ----------
    x
        Any vector, matrix, list or data frame.

    Examples
    --------
    >>> anyNA(c(1, NA))
    True
    """
    return bool(np.count_nonzero(missing(bare(x)) if isinstance(x, np.ndarray) else bare(is_na(x))))


@public
def is_finite(x: Any) -> Any:
    """Which elements are numbers that are neither missing nor infinite.

    Parameters
    ----------
    x
        A number, or a vector or matrix of numbers.

    Examples
    --------
    >>> is_finite(c(1, NA, Inf))
    [1]  TRUE FALSE FALSE
    """
    return like(x, np.isfinite(numbers(x)))


@public
def is_infinite(x: Any) -> Any:
    """Which elements are `Inf` or `-Inf`.

    Parameters
    ----------
    x
        A number, or a vector or matrix of numbers.

    Examples
    --------
    >>> is_infinite(c(1, NA, Inf))
    [1] FALSE FALSE  TRUE
    """
    return like(x, np.isinf(numbers(x)))


def is_atomic(x: Any) -> bool:
    """Whether `x` is a vector, factor or matrix, rather than a list, a frame or anything else."""
    if is_plain(x):
        return True
    if x is None or isinstance(x, Record) or is_list(x) or is_data_frame(x):
        return False
    try:
        kind_of(x)
    except TypeError, ValueError:
        return False
    return True


def _type_test(name: str, kinds: set[str], what: str, example: str) -> Callable[[Any], bool]:
    def test(x: Any) -> bool:
        return is_atomic(x) and kind_of(x) in kinds

    meaning = f"Whether a value is a vector or matrix of {what}"
    return of_one_argument(test, name, meaning, "Any value.", f"c({example})", "True")


is_numeric = _type_test("is_numeric", {"integer", "double"}, "numbers", "1, 2")
is_character = _type_test("is_character", {"character"}, "text", '"a", "b"')
is_logical = _type_test("is_logical", {"logical"}, "flags", "True, NA")


@public
def is_null(x: Any) -> bool:
    """Whether a value is R's `NULL`, which is None.

    Parameters
    ----------
    x
        Any value.

    Examples
    --------
    >>> is_null(names(c(1, 2)))
    True
    """
    return x is None


@public
def attr(x: Any, which: str) -> Any:
    """What a result carries beside its values, such as the centres that `scale` used; else None.

    Parameters
    ----------
    x
        Any value.
    which : str
        The attribute's name in R.

    Examples
    --------
    >>> attr(scale(c(1, 3, 5)), "scaled:center")
    [1] 3
    """
    return names(x) if which == "names" else attributes_of(x).get(which)


@public
def class_(x: Any) -> Any:
    """R's name for the kind of a value.

    Parameters
    ----------
    x
        Any value. A result that does not know R's name gives that of its Python class.

    Examples
    --------
    >>> class_(c(1, 2))
    'numeric'
    """
    return simplified(np.array(_classes(x), object))


def _classes(x: Any) -> tuple[str, ...]:
    if hasattr(type(x), "R_CLASS"):
        return x.R_CLASS
    if is_data_frame(x):
        return ("anova", "data.frame") if isinstance(x, AnovaTable) else ("data.frame",)
    if x is None:
        return ("NULL",)
    if not is_atomic(x):
        if is_list(x) or isinstance(x, list | tuple):
            return ("list",)
        return ("function" if callable(x) else type(x).__name__,)
    if is_any_table(x):
        return ("table",)
    if (factor := categorical_of(x)) is not None:
        return ("ordered", "factor") if factor.ordered else ("factor",)
    if bare(x).ndim > 1:
        return ("matrix", "array") if bare(x).ndim == 2 else ("array",)
    kind = "double" if type(x) is int else kind_of(x)  # Python's 3 is R's 3, not its 3L
    return ({"double": "numeric", "date": "Date"}.get(kind, kind),)
