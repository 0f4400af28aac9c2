"""Mathematical functions of each element. They keep names, labels and shape."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import special

from rlike.base.arguments import has_gaps, is_data_frame, is_plain, numeric_values, of_one_argument
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.rounding import round_decimals, round_significant, zap_small
from rlike.core.settings import settings
from rlike.core.types import Floats
from rlike.numerics.blocks import by_blocks
from rlike.values.atoms import SCALARS, bare, categorical_of, kind_of, number, numbers
from rlike.values.attributes import attributes_of, with_attributes
from rlike.values.operators import paired
from rlike.values.shapes import like
from rlike.values.vectors import NUMBER_TYPES

_COSTLY = (np.sin, np.cos, special.gamma, special.gammaln)  # NumPy's others are over before threads start
_LOGARITHMS = {math.e: np.log, 10: np.log10, 2: np.log2}


def operand(x: Any, name: str) -> Floats:
    """The numbers that the mathematical function `name` works on."""
    if is_plain(x) or type(x) in NUMBER_TYPES:
        return numbers(x)
    if categorical_of(x) is not None:
        raise TypeError(
            f"'{name}' not meaningful for factors; as_numeric(as_character(f)) gives the labels' numbers"
        )
    if is_data_frame(x):
        return numeric_values(x, "non-numeric-alike variable(s) in data frame")
    if not isinstance(x, pd.DataFrame) and kind_of(x) == "character":
        raise TypeError(
            f"non-numeric argument to mathematical function {name}(); as_numeric() reads numbers in text"
        )
    return numbers(x)


def _apply(function: Callable[..., Floats], name: str, *operands: Any) -> Any:
    """Compute on bare numbers, warn as R does if that made a NaN, and put the labels back."""
    if NUMBER_TYPES.issuperset(map(type, operands)):
        value = float(function(*map(np.float64, operands)))
        if value == value:
            return value
    arrays = [operand(x, name) for x in operands]
    source = operands[0]
    if len(operands) == 1:
        result = _of_each(function, arrays[0])
    else:
        first, second = arrays = list(paired(*arrays))
        is_fixed = second.shape == (1,)
        result = _of_each(lambda part: function(part, second), first) if is_fixed else function(first, second)
        fitting = [x for x in operands if not isinstance(x, SCALARS) and np.shape(x) == result.shape]
        source = fitting[0] if fitting else source if result.size == 1 else None
    if has_gaps(result) and (np.isnan(result) & ~np.isnan(sum(arrays[1:], arrays[0]))).any():
        warn("NaNs produced")
    return _labelled(source, result)


def _labelled(source: Any, result: Floats) -> Any:
    # A number with attributes, such as a log-likelihood, is of a class that can hold them.
    attributes = attributes_of(source)
    if attributes and isinstance(source, float):
        return with_attributes(type(source)(result.item()), attributes)
    return with_attributes(like(source, result), attributes)


def _of_each(function: Callable[[Floats], Floats], values: Floats) -> Floats:
    """A function of each number by itself. Much work is shared among the cores."""
    if isinstance(function, np.ufunc) and function not in _COSTLY:
        return function(values)
    if values.ndim == 1:
        return by_blocks(function, values)
    order: Literal["F", "C"] = "F" if values.flags.f_contiguous else "C"
    return by_blocks(function, values.ravel(order)).reshape(values.shape, order=order)


def _of_one(name: str, function: Callable[[Floats], Floats], meaning: str, example: str, shown: str) -> Any:
    def apply(x: Any) -> Any:
        return _apply(function, name, x)

    takes = "A number, or a vector, matrix or data frame of numbers."
    return of_one_argument(apply, name, meaning, takes, f"c({example})", f"[1] {shown}")


exp = _of_one("exp", np.exp, "The exponential function", "0, 1", "1.000000 2.718282")
expm1 = _of_one("expm1", np.expm1, "`exp(x) - 1`, accurate near zero", "1e-20", "1e-20")
log2 = _of_one("log2", np.log2, "The logarithm to base 2", "1, 8", "0 3")
log10 = _of_one("log10", np.log10, "The logarithm to base 10", "1, 100", "0 2")
log1p = _of_one("log1p", np.log1p, "`log(1 + x)`, accurate near zero", "1e-20", "1e-20")
sqrt = _of_one("sqrt", np.sqrt, "The square root", "4, 9", "2 3")
sin = _of_one("sin", np.sin, "The sine of an angle in radians", "0, pi / 2", "0 1")
cos = _of_one("cos", np.cos, "The cosine of an angle in radians", "0, pi", " 1 -1")
tan = _of_one("tan", np.tan, "The tangent of an angle in radians", "0, pi / 4", "0 1")
asin = _of_one("asin", np.arcsin, "The arc sine, in radians", "1", "1.570796")
acos = _of_one("acos", np.arccos, "The arc cosine, in radians", "-1", "3.141593")
atan = _of_one("atan", np.arctan, "The arc tangent, in radians", "1", "0.7853982")
tanh = _of_one("tanh", np.tanh, "The hyperbolic tangent", "0.5", "0.4621172")
atanh = _of_one("atanh", np.arctanh, "The inverse hyperbolic tangent: Fisher's z", "0.5", "0.5493061")
floor = _of_one("floor", np.floor, "The whole number at or below", "-1.5, 1.5", "-2  1")
ceiling = _of_one("ceiling", np.ceil, "The whole number at or above", "-1.5, 1.5", "-1  2")
trunc = _of_one("trunc", np.trunc, "The whole part", "-1.5, 1.5", "-1  1")
sign = _of_one("sign", np.sign, "-1, 0 or 1, by the sign", "-2, 0, 3", "-1  0  1")
abs_ = _of_one("abs_", np.abs, "The absolute value, as Python's `abs` gives it too", "-2, 3", "2 3")
gamma = _of_one("gamma", special.gamma, "The gamma function", "4, 5", " 6 24")
lgamma = _of_one("lgamma", special.gammaln, "The logarithm of the gamma function", "3", "0.6931472")
factorial = _of_one("factorial", lambda x: special.gamma(x + 1), "The factorial", "3, 4", " 6 24")


@public
def log(x: Any, base: Any = math.e) -> Any:
    """The logarithm.

    Parameters
    ----------
    x
        A number, or a vector, matrix or data frame of numbers.
    base : float
        By default e.

    Examples
    --------
    >>> log(c(1, 8), base=2)
    [1] 0 3
    """
    exact = _LOGARITHMS.get(base) if isinstance(base, (float, int)) else None
    return _apply(exact, "log", x) if exact else _apply(lambda a, b: np.log(a) / np.log(b), "log", x, base)


@public
def choose(n: Any, k: Any) -> Any:
    """The number of ways to choose `k` things from `n`.

    Parameters
    ----------
    n, k
        Numbers or vectors.

    Examples
    --------
    >>> choose(4, seq(0, 4))
    [1] 1 4 6 4 1
    """
    return _apply(_binomial_coefficient, "choose", n, k)


def _binomial_coefficient(n: Floats, k: Floats) -> Floats:
    k = np.rint(k)
    if np.count_nonzero(n < 0):  # the coefficient is then that of k - n - 1, with an alternating sign
        ways = special.binom(np.where(n < 0, k - n - 1, n), k) * np.where(n < 0, (-1.0) ** k, 1)
    else:
        ways = special.binom(n, k)
    return np.where(k < 0, 0, np.where(n == np.rint(n), np.rint(ways), ways))


@public
def round_(x: Any, digits: Any = 0) -> Any:
    """Round to a number of decimals. A half goes to the even neighbour.

    Parameters
    ----------
    x
        A number, or a vector, matrix or data frame of numbers.
    digits : int
        The decimals to keep; a negative number rounds to tens, hundreds and so on.

    Examples
    --------
    >>> round_(c(0.5, 1.5, 2.567), 1)
    [1] 0.5 1.5 2.6
    """
    return _rounded(round_decimals, "round", x, digits)


@public
def signif(x: Any, digits: Any = 6) -> Any:
    """Round to a number of significant digits.

    Parameters
    ----------
    x
        A number, or a vector, matrix or data frame of numbers.
    digits : int
        The digits to keep.

    Examples
    --------
    >>> signif(c(1234, 5678), 2)
    [1] 1200 5700
    """
    return _rounded(round_significant, "signif", x, digits)


@public
def zapsmall(x: Any, digits: Any = None) -> Any:
    """Round so that what is tiny beside the largest value becomes zero.

    Parameters
    ----------
    x
        A vector or matrix of numbers.
    digits : int
        The precision; by default that of `options`.

    Examples
    --------
    >>> zapsmall(c(1, 1e-20))
    [1] 1 0
    """
    return _rounded(zap_small, "zapsmall", x, settings.digits if digits is None else digits)


def _each_to_its_digits(rule: Callable[[Floats, int], Floats], values: Floats, digits: Floats) -> Floats:
    values, digits = np.broadcast_arrays(values, digits)
    result = np.full(values.shape, np.nan)
    for places in np.unique(digits[digits == digits]).tolist():
        chosen = digits == places
        result[chosen] = rule(values[chosen], _places(places))
    return result


def _places(digits: float) -> int:
    return math.floor(min(max(digits, -308), 308) + 0.5)


def _rounded(rule: Callable[[Floats, int], Floats], name: str, x: Any, digits: Any) -> Any:
    if not isinstance(digits, (float, int)) and bare(digits).size > 1:
        return _apply(partial(_each_to_its_digits, rule), name, x, digits)
    if math.isnan(wanted := number(digits, "digits")):
        raise ValueError(f"invalid 'digits' argument: {name}() needs a number of digits, not NA")
    places = _places(wanted)
    if rule is round_decimals and places >= 0 and not is_data_frame(x) and kind_of(x) == "integer":
        return x if isinstance(x, SCALARS) else like(x, bare(x).copy())
    if rule is zap_small:  # which looks at all the numbers together
        return _labelled(x, rule(operand(x, name), places))
    return _apply(lambda values: rule(values, places), name, x)
