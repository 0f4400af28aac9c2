"""Converting between R's types, and choosing between values."""

import re
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import common_kind, is_data_frame, is_list, recycled, without_levels
from rlike.base.combining import converted, length_of, unlist
from rlike.base.words import by_word
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.types import Array, Flags, Floats
from rlike.values.atoms import (
    NA,
    SCALARS,
    bare,
    kind_of,
    numbers,
    scalar,
    texts,
    truth_of,
    with_missing,
)
from rlike.values.shapes import like
from rlike.values.vectors import Integers, Vector

_HEXADECIMAL = re.compile(r"[+-]?0x[0-9a-f]+", re.IGNORECASE)
FLAG_WORDS = {"T": 1.0, "TRUE": 1.0, "true": 1.0, "True": 1.0}
FLAG_WORDS |= {"F": 0.0, "FALSE": 0.0, "false": 0.0, "False": 0.0}


def _atomic(x: Any, type: str) -> Any:
    """A list or a one-row frame as a vector, which R allows if each part is a single value."""
    if not (is_list(x) or is_data_frame(x)):
        return x
    if length_of(joined := unlist(x)) != length_of(x):
        raise TypeError(f"'list' object cannot be coerced to type '{type}'; take one column, or unlist() it")
    return joined


def _plain(source: Any, values: Array, *, is_new: bool = False) -> Any:
    """A result without names or dimensions, which shares no memory with its source."""
    if isinstance(source, SCALARS):
        return scalar(values.flat[0])
    return (values.ravel("F") if is_new else values.flatten("F")).view(Vector)


def _suits_python(text: str) -> bool:
    """Whether Python can be left to read the text. Unlike R, it would take `1_000` and foreign digits."""
    return text.isascii() and "_" not in text


def _read_number(text: str) -> float | None:
    text = text.strip()
    try:
        return float(text) if _suits_python(text) else None
    except ValueError:
        return float.fromhex(text) if _HEXADECIMAL.fullmatch(text) else NA if text in ("", "NA") else None


def _read_numbers(words: Array) -> Floats:
    with suppress(TypeError, ValueError):  # some are missing, or are not plain numbers
        if _suits_python("".join(words.tolist())):
            return words.astype(float)
    codes, distinct = pd.factorize(words)
    read = [_read_number(text) for text in distinct]
    if None in read:
        warn(f"NAs introduced by coercion: {distinct[read.index(None)]!r} is not a number")
    return np.array([*read, NA], float)[codes]


def _as_floats(x: Any) -> Floats:
    return by_word(_read_numbers, x) if kind_of(x) == "character" else numbers(without_levels(x))


@public
def as_numeric(x: Any) -> Any:
    """Values as floats, without names. A factor gives its codes, from 1.

    Parameters
    ----------
    x
        Numbers, flags, text or a factor. Text that is no number becomes `NA`, with a warning.

    Examples
    --------
    >>> as_numeric(c("1.5", "2"))
    [1] 1.5 2.0
    """
    return _plain(x, _as_floats(_atomic(x, "double")))


@public
def as_integer(x: Any) -> Any:
    """Values as whole numbers, with any fraction cut off. A factor gives its codes, from 1.

    Parameters
    ----------
    x
        Numbers, flags, text or a factor.

    Examples
    --------
    >>> as_integer(c(1.9, -1.9))
    [1]  1 -1
    """
    values = _as_floats(_atomic(x, "integer"))
    if values.min(initial=0) > -(2**31) and values.max(initial=0) < 2**31:  # and so none is missing
        return _plain(x, values.astype(np.int64), is_new=True)
    values = np.trunc(values)
    if (too_large := np.abs(values) >= 2**31).any():
        warn("NAs introduced by coercion to integer range")
        values[too_large] = NA
    return NA if isinstance(x, SCALARS) else _plain(x, values, is_new=True).view(Integers)


@public
def as_character(x: Any) -> Any:
    """Values as text, with up to 15 digits for a number. A factor gives its labels.

    Parameters
    ----------
    x
        Any vector.

    Examples
    --------
    >>> as_character(c(1.5, 2, NA))
    [1] "1.5" "2"   NA
    """
    return _plain(x, texts(_atomic(x, "character")))


def _truth(x: Any) -> tuple[Flags, Flags]:
    """As `truth_of`, which also reads R's words for flags."""
    if kind_of(x) in ("character", "factor"):
        read = by_word(
            lambda words: np.array([FLAG_WORDS.get(text, NA) for text in words.tolist()], float), x
        )
        x = read.reshape(x.shape, order="F") if getattr(x, "ndim", 1) > 1 else read
    return truth_of(x, "x")


@public
def as_logical(x: Any) -> Any:
    """Values as flags: any number but 0 is true, and so are "T", "TRUE", "true" and "True".

    Parameters
    ----------
    x
        Any vector.

    Examples
    --------
    >>> as_logical(c(0, 2, NA))
    [1] FALSE  TRUE    NA
    """
    return _plain(x, with_missing(*_truth(_atomic(x, "logical"))))


@public
def as_vector(x: Any) -> Any:
    """Values without names, levels or dimensions. A matrix is read column by column.

    Parameters
    ----------
    x
        A vector, factor, matrix or table. A list or a data frame is returned as it is.

    Examples
    --------
    >>> as_vector(c(a=1, b=2))
    [1] 1 2
    """
    return x if x is None or is_list(x) or is_data_frame(x) else _plain(x, bare(x))


@public
def ifelse(test: Any, yes: Any, no: Any) -> Any:
    """Choose element by element. Where the test is missing, so is the result.

    Parameters
    ----------
    test
        Flags. The result has their names and shape.
    yes, no
        The values for true and for false: one, or one for each flag.

    Examples
    --------
    >>> ifelse(c(1, -1, NA) > 0, "up", "down")
    [1] "up"   "down" NA
    """
    truth, gaps = _truth(test)
    is_yes = truth & ~gaps if (n_gaps := np.count_nonzero(gaps)) else truth
    n_yes = np.count_nonzero(is_yes)
    yes, no = without_levels(yes), without_levels(no)
    # As in R, a branch that is never taken has no say in the type.
    yes, no = yes if n_yes else NA, no if n_yes + n_gaps < truth.size else NA
    kind = common_kind([yes, no])
    branches = [_shaped(converted(x, kind), truth.shape) for x in (yes, no)]
    if all(x.dtype.kind != "m" for x in branches):  # NumPy joins only whole numbers with durations
        branches = [x.astype(float) if x.dtype.kind == "i" else x for x in branches]
    if branches[0].size == branches[1].size == 1:
        gap = [converted(NA, kind)] if n_gaps else []
        choices = np.concatenate([branches[1].ravel(), branches[0].ravel(), *gap])
        if kind == "character" and isinstance(test, pd.Series):
            choices = pd.array(choices, "str")  # or pandas would convert each repeat
        values = choices.take(is_yes + gaps * np.uint8(2) if n_gaps else is_yes.view(np.uint8))
    else:
        values = np.where(is_yes, *branches)
        values = np.where(gaps, converted(NA, kind), values) if n_gaps else values
    return like(test, bare(values) if kind == "logical" else values)


def _shaped(values: Array, shape: tuple[int, ...]) -> Array:
    if values.shape == shape or values.shape == (1,):
        return values
    return recycled(values.ravel("F"), int(np.prod(shape))).reshape(shape, order="F")
