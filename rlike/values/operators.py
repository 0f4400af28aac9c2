"""R's operators on the values of vectors, whatever holds them."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.types import Array
from rlike.values.atoms import bare, categorical_of, kind_of, missing, numbers, texts, with_missing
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


def operate(symbol: str, left: Any, right: Any) -> Array:
    """Apply a binary operator, pairing by position. Missing values spread."""
    if symbol in COMPARISONS:
        return _compare(symbol, left, right)
    with np.errstate(all="ignore"):
        if symbol in ARITHMETIC:
            return _arithmetic(symbol, left, right)
        return _logic(symbol, *paired(_truth(left), _truth(right)))


def negate(x: Any) -> Array:
    """R's `!`."""
    values = _truth(x)
    return ~values if values.dtype == bool else with_missing(values == 0, missing(values))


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


def _arithmetic(symbol: str, left: Any, right: Any) -> Array:
    if categorical_of(left) is not None or categorical_of(right) is not None:
        raise TypeError(
            f"'{symbol}' not meaningful for factors; as_numeric(as_character(f)) gives the labels' numbers"
        )
    a, b = paired(bare(left), bare(right))
    kinds = a.dtype.kind + b.dtype.kind
    if "M" in kinds or "m" in kinds:
        return ARITHMETIC[symbol](a, b)
    if "O" in kinds and "character" in (kind_of(a), kind_of(b)):
        if symbol == "+" and kind_of(a) == kind_of(b):
            gaps = missing(a) | missing(b)
            return np.where(gaps, np.nan, np.where(gaps, "", a) + np.where(gaps, "", b))
        raise TypeError(
            f"non-numeric argument to binary operator '{symbol}'; as_numeric() turns text into numbers"
        )
    # Products and powers of integers would overflow without a word.
    stays_whole = set(kinds) <= {"i", "b"} and (symbol in "+-" or (symbol[0] == "%" and b.all()))
    dtype = np.int64 if stays_whole else np.float64
    a, b = a.astype(dtype, copy=False), b.astype(dtype, copy=False)
    # NumPy has quick ways for a scalar exponent.
    return ARITHMETIC[symbol](a, b[0] if b.shape == (1,) else b)


def _compare(symbol: str, left: Any, right: Any) -> Array:
    if (factor := categorical_of(left)) is not None:
        return _compare_factor(symbol, factor, right)
    if (factor := categorical_of(right)) is not None:
        return _compare_factor(_MIRRORED.get(symbol, symbol), factor, left)
    a, b = paired(bare(left), bare(right))
    kinds = a.dtype.kind + b.dtype.kind
    gaps = missing(a) | missing(b)
    if "M" in kinds:
        a, b = a.astype("datetime64[us]"), b.astype("datetime64[us]")
    elif "O" in kinds and "character" in (types := {kind_of(a), kind_of(b)}):
        if len(types) > 1 and symbol in _MIRRORED:
            raise TypeError(f"'{symbol}' between text and numbers; as_numeric() turns text into numbers")
        a, b = texts(a), texts(b)
        if symbol in _MIRRORED:
            a, b = _dictionary_ranks(a, b)
    elif "O" in kinds:
        a, b = a.astype(float), b.astype(float)
    return with_missing(COMPARISONS[symbol](a, b), gaps)


def _dictionary_ranks(a: Array, b: Array) -> tuple[Array, Array]:
    codes, words = pd.factorize(np.append(a, b))
    ranks = np.append(np.argsort(dictionary_order(words.tolist())), -1)[codes]
    return ranks[: a.size].reshape(a.shape), ranks[a.size :].reshape(b.shape)


def _compare_factor(symbol: str, factor: pd.Categorical, other: Any) -> Array:
    """Compare by label, so that level 1 equals both `1` and `"1"`."""
    if symbol in _MIRRORED and not factor.ordered:
        raise TypeError(f"'{symbol}' not meaningful for factors; ordered() gives the levels an order")
    if (second := categorical_of(other)) is not None:
        picks, labels = second.codes, texts(second.categories)
    else:
        picks, labels = pd.factorize((given := texts(other)).ravel())
        picks = picks.reshape(given.shape)
    place_of = {level: place for place, level in enumerate(texts(factor.categories).tolist())}
    codes, picks = paired(factor.codes, picks)
    places = np.array([*(place_of.get(label, -1) for label in labels.tolist()), -1])[picks]
    gaps = (codes < 0) | ((places if symbol in _MIRRORED else picks) < 0)
    return with_missing(COMPARISONS[symbol](codes, places), gaps)


def _truth(x: Any) -> Array:
    values = bare(x)
    return values if values.dtype == bool else numbers(x, "an operand of &, | or !")


def _logic(symbol: str, a: Array, b: Array) -> Array:
    """`FALSE & NA` is `FALSE` and `TRUE | NA` is `TRUE`; any other gap stays."""
    is_and = symbol[0] == "&"
    if a.dtype == bool and b.dtype == bool:
        return a & b if is_and else a | b
    settled = (a == 0) | (b == 0) if is_and else (np.abs(a) > 0) | (np.abs(b) > 0)
    return with_missing(settled != is_and, (missing(a) | missing(b)) & ~settled)
