"""R's operators on the values of vectors, whatever holds them."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.types import Array, Flags
from rlike.values.atoms import (
    bare,
    categorical_of,
    kind_of,
    levels_of,
    missing,
    texts,
    truth_of,
    with_missing,
)
from rlike.values.collation import dictionary_order

ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "^": operator.pow, "%%": operator.mod, "%/%": operator.floordiv,
}  # fmt: skip
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_OPERAND = "an operand of &, | or !"
_WHOLE_PAIRS = frozenset({"ii", "ib", "bi", "bb"})

# Joins flags and their gaps, which have one shape, into a logical vector.
type Marker = Callable[[Flags, Flags], Any]


def operate(symbol: str, left: Any, right: Any, marked: Marker = with_missing) -> Array:
    """Apply a binary operator, pairing by position. Missing values spread."""
    if symbol in ARITHMETIC:
        return _arithmetic(symbol, left, right)
    return _logical(marked, *(_compare if symbol in COMPARISONS else _logic)(symbol, left, right))


def negate(x: Any, marked: Marker = with_missing) -> Array:
    """R's `!`."""
    flags, gaps = truth_of(x, _OPERAND)
    return _logical(marked, ~flags, [gaps])


def _logical(marked: Marker, flags: Flags, gaps: list[Flags]) -> Array:
    """`flags`, but missing at each of the gaps, which may be single values."""
    found = [each for each in gaps if np.count_nonzero(each)]
    return marked(flags, reduce(operator.or_, found, np.zeros_like(flags))) if found else flags


def paired(left: Array, right: Array) -> tuple[Array, Array]:
    """Two arrays shaped so that NumPy pairs them as R does: a vector runs down a matrix's columns."""
    if left.shape == right.shape or left.size == 1 or right.size == 1:
        return left, right
    if left.ndim == 1 and right.ndim == 1:
        raise ValueError(
            f"the vectors have different lengths, {len(left)} and {len(right)}; "
            "only a single value is recycled, so use rep() to recycle more"
        )
    if right.ndim == 1:
        return left, _down_columns(right, left.shape)
    if left.ndim == 1:
        return _down_columns(left, right.shape), right
    shapes = left.shape, right.shape
    clash = any(a != b and 1 not in (a, b) for a, b in zip(*shapes, strict=False))
    if clash or np.broadcast_shapes(*shapes) not in shapes:
        raise ValueError(f"non-conformable arrays: their shapes are {left.shape} and {right.shape}")
    return left, right


def _down_columns(vector: Array, shape: tuple[int, ...]) -> Array:
    if len(vector) == shape[0]:
        return vector.reshape(-1, *[1] * (len(shape) - 1))
    if len(vector) == np.prod(shape):
        return vector.reshape(shape, order="F")
    raise ValueError(
        f"a vector runs down the columns of a matrix, so it needs {shape[0]} values, not {len(vector)}; "
        "for one value to each column use t(t(m) - v), or np.asarray(m) for NumPy's broadcasting"
    )


@np.errstate(all="ignore")
def quietly(symbol: str, a: Any, b: Any) -> Array:
    """NumPy's own arithmetic, without its warnings."""
    return ARITHMETIC[symbol](a, b)


def _arithmetic(symbol: str, left: Any, right: Any) -> Array:
    a, b = bare(left), bare(right)
    kinds = a.dtype.kind + b.dtype.kind
    if "O" in kinds and (categorical_of(left) is not None or categorical_of(right) is not None):
        raise TypeError(
            f"'{symbol}' not meaningful for factors; as_numeric(as_character(f)) gives the labels' numbers"
        )
    a, b = paired(a, b)
    if "M" in kinds or "m" in kinds:
        return quietly(symbol, a, b)
    if "O" in kinds and "character" in (kind_of(a), kind_of(b)):
        if symbol == "+" and kind_of(a) == kind_of(b):
            gaps = missing(a) | missing(b)
            return np.where(gaps, np.nan, np.where(gaps, "", a) + np.where(gaps, "", b))
        raise TypeError(
            f"non-numeric argument to binary operator '{symbol}'; as_numeric() turns text into numbers"
        )
    if kinds != "ff":
        # Products and powers of integers would overflow without a word.
        stays_whole = kinds in _WHOLE_PAIRS and (symbol in "+-" or (symbol[0] == "%" and b.all()))
        dtype = np.int64 if stays_whole else np.float64
        a, b = a.astype(dtype, copy=False), b.astype(dtype, copy=False)
    # NumPy has quick ways for a scalar exponent.
    return quietly(symbol, a, b[0] if b.shape == (1,) else b)


def _compare(symbol: str, left: Any, right: Any) -> tuple[Flags, list[Flags]]:
    if (factor := categorical_of(left)) is not None:
        return _compare_factor(symbol, factor, right)
    if (factor := categorical_of(right)) is not None:
        return _compare_factor(_MIRRORED.get(symbol, symbol), factor, left)
    if type(right) is str and symbol not in _MIRRORED and _is_text_column(left):
        # pandas compares its text where it lies, without making a Python string of each element.
        return COMPARISONS[symbol](left.array, right), [left.array.isna()]
    a, b = paired(bare(left), bare(right))
    kinds = a.dtype.kind + b.dtype.kind
    gaps = [missing(a), missing(b)]
    if "M" in kinds:
        a, b = a.astype("datetime64[us]"), b.astype("datetime64[us]")
    elif "O" in kinds and "character" in (types := {kind_of(a), kind_of(b)}):
        if len(types) > 1 and symbol in _MIRRORED:
            raise TypeError(f"'{symbol}' between text and numbers; as_numeric() turns text into numbers")
        a, b = (x if kind_of(x) == "character" else texts(x) for x in (a, b))
        if symbol in _MIRRORED:
            a, b = _dictionary_ranks(a, b)
    elif "O" in kinds:
        a, b = a.astype(float), b.astype(float)
    return COMPARISONS[symbol](a, b), gaps


def _is_text_column(x: Any) -> bool:
    return isinstance(x, pd.Series) and isinstance(x.dtype, pd.StringDtype) and x.dtype.na_value is not pd.NA


def _dictionary_ranks(a: Array, b: Array) -> tuple[Array, Array]:
    codes, words = pd.factorize(np.append(a, b))
    ranks = np.append(np.argsort(dictionary_order(words.tolist())), -1)[codes]
    return ranks[: a.size].reshape(a.shape), ranks[a.size :].reshape(b.shape)


def _compare_factor(symbol: str, factor: pd.Categorical, other: Any) -> tuple[Flags, list[Flags]]:
    """Compare by label, so that level 1 equals both `1` and `"1"`."""
    if symbol in _MIRRORED and not factor.ordered:
        raise TypeError(f"'{symbol}' not meaningful for factors; ordered() gives the levels an order")
    if (second := categorical_of(other)) is not None:
        picks, labels = second.codes, levels_of(second)
    elif type(other) is str:
        picks, labels = np.zeros(1, np.intp), (other,)
    else:
        picks, distinct = pd.factorize((given := texts(other)).ravel())
        picks, labels = picks.reshape(given.shape), tuple(distinct)
    place_of = {level: place for place, level in enumerate(levels_of(factor))}
    codes, picks = paired(factor.codes, picks)
    places = np.array([*(place_of.get(label, -1) for label in labels), -1], codes.dtype).take(picks)
    return COMPARISONS[symbol](codes, places), [codes < 0, (places if symbol in _MIRRORED else picks) < 0]


def _logic(symbol: str, left: Any, right: Any) -> tuple[Flags, list[Flags]]:
    """`FALSE & NA` is `FALSE` and `TRUE | NA` is `TRUE`; any other gap stays."""
    (a, a_gaps), (b, b_gaps) = truth_of(left, _OPERAND), truth_of(right, _OPERAND)
    a, b = paired(a, b)
    is_and = symbol[0] == "&"
    flags = a & b if is_and else a | b
    if not (np.count_nonzero(a_gaps) or np.count_nonzero(b_gaps)):
        return flags, []
    a_gaps, b_gaps = paired(a_gaps, b_gaps)
    settled = (~a_gaps & (a != is_and)) | (~b_gaps & (b != is_and))
    return flags, [(a_gaps | b_gaps) & ~settled]
