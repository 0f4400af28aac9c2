"""Sums, means and extremes of a whole vector."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import (
    BLOCK,
    common_kind,
    flat,
    has_gaps,
    is_data_frame,
    is_list,
    is_plain,
    sample_of,
)
from rlike.base.combining import concatenated
from rlike.base.ordering import partitioned
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.types import Array, Floats
from rlike.values.atoms import NA, categorical_of, kind_of, missing, number, scalar
from rlike.values.collation import collation_key
from rlike.values.factors import Coded, coded
from rlike.values.vectors import Vector

_SHORT = 64  # up to this length, Python's exact sum is quicker than NumPy's calls
_ONES = np.ones(BLOCK)  # a product with ones is NumPy's quickest sum


def _sum_in_two_parts(values: Floats) -> tuple[float, float]:
    """The sum, and what rounding it to a float lost."""
    parts = values.tolist() if len(values) <= _SHORT else _partial_sums(values)
    try:
        total = math.fsum(parts)
        return total, math.fsum([*parts, -total]) if math.isfinite(total) else 0.0
    except OverflowError, ValueError:
        return float(values.sum()), 0.0


def _partial_sums(values: Floats) -> list[float]:
    """Split each number at one binary place, so that the leading parts add up without any error."""
    parts = []
    for start in range(0, len(values), BLOCK):
        block = values[start : start + BLOCK]
        shift = 4 * math.sqrt(len(block) * float(block.dot(block)))  # above any sum of the numbers
        if math.isnan(shift):
            return [NA]
        if not 1e-140 < shift < math.inf:  # the squares are out of range
            parts += block[block != 0].tolist()
            continue
        leading, ones = block + shift, _ONES[: len(block)]
        leading -= shift
        parts += leading.dot(ones), (block - leading).dot(ones)
    return parts


def exact_mean(values: Floats) -> float:
    """The correctly rounded mean of bare numbers in one dimension."""
    if len(values) == 0:
        return NA
    total, lost = _sum_in_two_parts(values)
    if not math.isfinite(total):
        return float((values / len(values)).sum())
    return _quotient(total, lost, len(values))


def _quotient(total: float, lost: float, count: int) -> float:
    (a, b), (c, d) = total.as_integer_ratio(), lost.as_integer_ratio()
    return (a * d + c * b) / (b * d * count)  # Python rounds a quotient of integers correctly


def _unmasked(x: Any, na_rm: bool) -> Array | None:
    """A column of flags or whole numbers that may have gaps, as `_pooled` gives it; None for any other."""
    if not (isinstance(x, pd.Series) and isinstance(x.dtype, (pd.BooleanDtype, pd.Int64Dtype))):
        return None
    values, gaps = x.array.to_numpy(x.dtype.numpy_dtype, na_value=x.dtype.type(0)), x.array.isna()
    if not np.count_nonzero(gaps):
        return values
    return values.compress(~gaps) if na_rm else np.where(gaps, NA, values)


def _pooled(name: str, vectors: tuple[Any, ...], na_rm: bool, *, takes_text: bool = False) -> Array:
    """All the values of the arguments of `sum` and its kin, as one bare array."""
    if len(vectors) == 1 and is_plain(vectors[0]):
        values = flat(vectors[0])
        return sample_of(values, na_rm) if na_rm and values.dtype.kind == "f" else values
    if len(vectors) == 1 and (whole := _unmasked(vectors[0], na_rm)) is not None:
        return whole
    parts = [part for x in vectors for part in ([v for _, v in x.items()] if is_data_frame(x) else [x])]
    for x in parts:
        if categorical_of(x) is not None:
            raise TypeError(f"'{name}' not meaningful for factors; table() counts the levels")
        if is_list(x):
            raise TypeError(f"invalid 'type' (list) of argument to {name}(); unlist() makes it a vector")
    kind = common_kind(parts)
    if kind in ("character", "date") and not takes_text:
        raise TypeError(f"invalid 'type' ({kind}) of argument to {name}(); as_numeric() gives numbers")
    values = flat(parts[0]) if len(parts) == 1 else concatenated(parts) if parts else np.empty(0, np.int64)
    values = values.astype(float) if kind == "logical" and values.dtype == object else values
    if na_rm and values.dtype.kind not in "ib":
        values = values[~missing(values)]
    is_whole = kind in ("integer", "logical") and values.dtype.kind == "f" and not missing(values).any()
    return values.astype(np.int64) if is_whole else values


@public
def sum_(*values: Any, na_rm: bool = False) -> Any:
    """The sum of all the values. Flags count as 0 and 1.

    Parameters
    ----------
    *values
        Numbers, vectors, matrices, tables or data frames.
    na_rm : bool
        Whether to leave out missing values; otherwise one makes the result `NA`.

    Examples
    --------
    >>> sum_(c(1, 2, NA), na_rm=True)
    3.0
    """
    pooled = _pooled("sum", values, na_rm)
    match pooled.dtype.kind:
        case "f":
            return _sum_in_two_parts(pooled)[0]
        case "b":
            return int(np.count_nonzero(pooled))
        case "i":
            rough = pooled.sum(dtype=float)
            return int(pooled.sum()) if abs(rough) < 2**62 else float(rough)
    return pooled.sum()


@public
def prod(*values: Any, na_rm: bool = False) -> float:
    """The product of all the values.

    Parameters
    ----------
    *values
        Numbers or vectors.
    na_rm : bool
        Whether to leave out missing values.

    Examples
    --------
    >>> prod(seq(1, 5))
    120.0
    """
    return float(_pooled("prod", values, na_rm).prod(dtype=np.longdouble))


def _extreme(name: str, vectors: tuple[Any, ...], na_rm: bool) -> Any:
    if (factor := _ordered_factor(vectors)) is not None:
        codes = factor.codes[factor.codes >= 0] if na_rm else factor.codes
        code = getattr(codes, name)() if len(codes) and codes.min() >= 0 else -1
        return factor._replace(codes=np.array([code])).as_factor()
    return _extreme_of(name, _contenders(name, vectors, na_rm))


def _contenders(name: str, vectors: tuple[Any, ...], na_rm: bool) -> Array:
    """Values among which are the least and the greatest. To skip gaps is quicker than to take them out."""
    if na_rm and len(vectors) == 1 and is_plain(x := vectors[0]) and x.dtype.kind == "f" and x.size > BLOCK:
        vectors = (np.array([np.fmin.reduce(flat(x)), np.fmax.reduce(flat(x))]),)
    return _pooled(name, vectors, na_rm, takes_text=True)


def _extreme_of(name: str, values: Array) -> Any:
    if len(values) == 0:
        warn(f"no non-missing arguments to {name}; returning {'Inf' if name == 'min' else '-Inf'}")
        return math.inf if name == "min" else -math.inf
    if values.dtype == object:
        pick = min if name == "min" else max
        return NA if missing(values).any() else pick(set(values), key=collation_key)
    found = scalar(values[values.argmin() if name == "min" else values.argmax()])
    return int(found) if isinstance(found, bool) else found


def _ordered_factor(vectors: tuple[Any, ...]) -> Coded | None:
    factor = categorical_of(vectors[0]) if len(vectors) == 1 else None
    return coded(factor) if factor is not None and factor.ordered else None


@public
def min_(*values: Any, na_rm: bool = False) -> Any:
    """The least of all the values.

    Parameters
    ----------
    *values
        Numbers, text, dates, vectors of them, or one ordered factor.
    na_rm : bool
        Whether to leave out missing values.

    Examples
    --------
    >>> min_(c(4, 2), 3)
    2.0
    """
    return _extreme("min", values, na_rm)


@public
def max_(*values: Any, na_rm: bool = False) -> Any:
    """The greatest of all the values.

    Parameters
    ----------
    *values
        Numbers, text, dates, vectors of them, or one ordered factor.
    na_rm : bool
        Whether to leave out missing values.

    Examples
    --------
    >>> max_(c(4, 2), 3)
    4.0
    """
    return _extreme("max", values, na_rm)


@public
def range_(*values: Any, na_rm: bool = False, finite: bool = False) -> Any:
    """The least and the greatest of all the values.

    Parameters
    ----------
    *values
        Numbers, text, dates, vectors of them, or one ordered factor.
    na_rm, finite : bool
        Whether to leave out missing values, and whether infinite ones too.

    Examples
    --------
    >>> range_(c(3, 9, -2))
    [1] -2  9
    """
    if (factor := _ordered_factor(values)) is not None:
        codes = [_extreme(name, values, na_rm).codes for name in ("min", "max")]
        return factor._replace(codes=np.concatenate(codes)).as_factor()
    pooled = (
        _pooled("range", values, True, takes_text=True) if finite else _contenders("range", values, na_rm)
    )
    pooled = pooled[np.isfinite(pooled)] if finite and pooled.dtype.kind == "f" else pooled
    ends = _extreme_of("min", pooled), _extreme_of("max", pooled)
    return (np.array(ends) if pooled.dtype.kind in "fib" else concatenated(ends)).view(Vector)


@public
def mean(x: Any, trim: float = 0, na_rm: bool = False) -> Any:
    """The mean, correctly rounded. The mean of flags is the share that are true.

    Parameters
    ----------
    x
        A vector or matrix of numbers, flags or dates.
    trim : float
        The share of the values to drop at each end, up to 0.5.
    na_rm : bool
        Whether to leave out missing values; otherwise one makes the result `NA`.

    Examples
    --------
    >>> mean(c(1, 2, 6))
    3.0
    """
    if is_data_frame(x) or is_list(x) or (kind := kind_of(x)) in ("character", "factor"):
        way_out = (
            "colMeans() gives the mean of each column"
            if is_data_frame(x)
            else "mean() takes numbers or flags"
        )
        warn(f"argument is not numeric or logical: returning NA; {way_out}")
        return NA
    if not 0 <= (share := number(trim, "trim")) <= 0.5 or isinstance(trim, bool):
        raise ValueError(
            f"'trim' must be a share from 0 to 0.5, not {trim}; mean() takes one vector: mean(c(1, 2))"
        )
    if (
        kind == "logical"
        and not share
        and (flags := _pooled("mean", (x,), na_rm)).dtype == bool
        and len(flags)
    ):
        return int(np.count_nonzero(flags)) / len(flags)
    values = sample_of(x, na_rm)
    if share and len(values) and not has_gaps(values):
        cut = min(int(len(values) * share), (len(values) - 1) // 2)
        values = partitioned(values, np.array([cut, len(values) - 1 - cut]))[cut : len(values) - cut]
    return as_date(exact_mean(values), x) if kind == "date" else exact_mean(values)


def as_date(days: float, source: Any) -> np.datetime64:
    """A count of days since 1970 as a date; a whole one if the dates in `source` are whole."""
    if math.isnan(days):
        return np.datetime64("NaT", "s")
    has_times = np.nansum(sample_of(source) % 1) > 0
    return np.datetime64(round(days * 86400) if has_times else math.floor(days) * 86400, "s")


@public
def weighted_mean(x: Any, w: Any = None, na_rm: bool = False) -> float:
    """The mean with a weight for each value.

    Parameters
    ----------
    x, w
        The values and their weights.
    na_rm : bool
        Whether to leave out missing values of `x`.

    Examples
    --------
    >>> weighted_mean(c(1, 4), c(2, 1))
    2.0
    """
    values = sample_of(x)
    weights = np.ones(len(values)) if w is None else sample_of(w, name="w")
    if len(weights) != len(values):
        raise ValueError(f"'x' and 'w' must have the same length, not {len(values)} and {len(weights)}")
    products = values * weights
    if has_gaps(products):
        kept = (weights != 0) & ~(np.isnan(values) & na_rm)
        products, weights = products.compress(kept), weights.compress(kept)
    return float(np.divide(_sum_in_two_parts(products)[0], _sum_in_two_parts(weights)[0]))


@public
def any_(*values: Any, na_rm: bool = False) -> Any:
    """Whether any flag is true; `NA` if none is but some are missing.

    Parameters
    ----------
    *values
        Flags, or vectors, matrices or data frames of them.
    na_rm : bool
        Whether to leave out missing values.

    Examples
    --------
    >>> any_(c(1, 5) > 4)
    True
    """
    flags = _pooled("any", values, na_rm)
    n_gaps = np.count_nonzero(missing(flags))  # NumPy counts them as true
    return True if np.count_nonzero(flags) > n_gaps else NA if n_gaps else False


@public
def all_(*values: Any, na_rm: bool = False) -> Any:
    """Whether every flag is true; `NA` if none is false but some are missing.

    Parameters
    ----------
    *values
        Flags, or vectors, matrices or data frames of them.
    na_rm : bool
        Whether to leave out missing values.

    Examples
    --------
    >>> all_(c(1, 5) > 4)
    False
    """
    flags = _pooled("all", values, na_rm)
    return False if np.count_nonzero(flags) < len(flags) else NA if np.count_nonzero(missing(flags)) else True
