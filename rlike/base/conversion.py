"""Converting between R's types, and choosing between values."""

import re
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import common_kind, flat, is_data_frame, is_list, recycled, without_levels
from rlike.base.combining import converted, length, unlist
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.types import Array, Floats
from rlike.values.atoms import NA, SCALARS, bare, kind_of, missing, numbers, scalar, texts, with_missing
from rlike.values.shapes import like
from rlike.values.vectors import Integers, Vector

_DECIMAL = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?|nan)", re.ASCII | re.IGNORECASE)
_HEXADECIMAL = re.compile(r"[+-]?0x[0-9a-f]+", re.IGNORECASE)
FLAG_WORDS = {"T": 1.0, "TRUE": 1.0, "true": 1.0, "True": 1.0}
FLAG_WORDS |= {"F": 0.0, "FALSE": 0.0, "false": 0.0, "False": 0.0}


def _atomic(x: Any, type: str) -> Any:
    """A list or a one-row frame as a vector, which R allows if each part is a single value."""
    if not (is_list(x) or is_data_frame(x)):
        return x
    if length(joined := unlist(x)) != length(x):
        raise TypeError(f"'list' object cannot be coerced to type '{type}'; take one column, or unlist() it")
    return joined


def _plain(source: Any, values: Array) -> Any:
    """A result without names or dimensions, which shares no memory with its source."""
    if isinstance(source, SCALARS):
        return scalar(values.flat[0])
    return values.flatten("F").view(Vector)


def _read_number(text: str) -> float | None:
    text = text.strip()
    if _DECIMAL.fullmatch(text):
        return float(text)
    return float.fromhex(text) if _HEXADECIMAL.fullmatch(text) else NA if text in ("", "NA") else None


def _as_floats(x: Any) -> Floats:
    if kind_of(x) != "character":
        return numbers(without_levels(x))
    codes, distinct = pd.factorize(flat(x))
    read = [_read_number(text) for text in distinct]
    if None in read:
        warn(f"NAs introduced by coercion: {distinct[read.index(None)]!r} is not a number")
    return np.array([*read, NA], float)[codes]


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
    values = np.trunc(_as_floats(_atomic(x, "integer")))
    if (too_large := np.abs(values) >= 2**31).any():
        warn("NAs introduced by coercion to integer range")
        values[too_large] = NA
    if np.isnan(values).any() and not isinstance(x, SCALARS):
        return _plain(x, values).view(Integers)
    return _plain(x, values if np.isnan(values).any() else values.astype(np.int64))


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


def _as_truth(x: Any) -> Array:
    """Flags; or, where some may be missing, numbers."""
    if kind_of(x) in ("character", "factor"):
        labels = bare(x)
        return np.array([FLAG_WORDS.get(text, NA) for text in labels.flat]).reshape(labels.shape)
    values = bare(x)
    return values if values.dtype == bool else numbers(values)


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
    values = _as_truth(_atomic(x, "logical"))
    return _plain(x, with_missing(values != 0, missing(values)))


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
    truth = _as_truth(test)
    gaps = missing(truth)
    is_yes = truth if truth.dtype == bool else (truth != 0) & ~gaps
    yes, no = without_levels(yes), without_levels(no)
    # As in R, a branch that is never taken has no say in the type.
    yes, no = yes if is_yes.any() else NA, no if not (is_yes | gaps).all() else NA
    kind = common_kind([yes, no])
    branches = [_shaped(converted(x, kind), truth.shape) for x in (yes, no)]
    if branches[0].size == branches[1].size == 1:
        values = np.concatenate([branch.ravel() for branch in branches[::-1]]).take(is_yes.view(np.uint8))
    else:
        values = np.where(is_yes, *branches)
    values = values.astype(float) if values.dtype.kind == "i" else values
    if gaps.any():
        values = np.where(gaps, converted(NA, kind), values)
    return like(test, bare(values) if kind == "logical" else values)


def _shaped(values: Array, shape: tuple[int, ...]) -> Array:
    if values.shape == shape or values.shape == (1,):
        return values
    return recycled(values.ravel("F"), int(np.prod(shape))).reshape(shape, order="F")
