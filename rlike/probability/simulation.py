"""Repeating a random experiment, and adding noise to numbers."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.arguments import count
from rlike.core.dispatch import public
from rlike.core.progress import progress
from rlike.core.rounding import round_decimals
from rlike.core.types import Floats
from rlike.probability.variates import runif
from rlike.tabular.applying import sapply
from rlike.values.arrays import axes_of, labelled
from rlike.values.atoms import bare, number, numbers
from rlike.values.frames import Matrix
from rlike.values.lists import RList
from rlike.values.shapes import like
from rlike.values.vectors import is_function


@public
def replicate(n: Any, expr: Callable[[], Any], simplify: bool | str = "array") -> Any:
    """Call a function again and again, and gather its results.

    Parameters
    ----------
    n
        How many times.
    expr
        A function without arguments, where R takes an expression.
    simplify
        Single values make a vector, vectors the columns of a matrix, and matrices an array; with True,
        matrices make columns too. With False, or results of unequal length, they make a list.

    Examples
    --------
    >>> set_seed(1)
    >>> replicate(3, lambda: mean(rnorm(10)))
    [1]  0.1322028  0.2488450 -0.1336732
    """
    if not is_function(expr):
        raise TypeError("'expr' must be a function, so that it can run again: replicate(n, lambda: ...)")
    results = [expr() for _ in progress(range(count(n, "length")), "replicate")]
    if simplify == "array" and _are_like_arrays(results):
        return labelled(np.stack([bare(x) for x in results], axis=-1), [*axes_of(results[0]), None])
    return sapply(RList(("", x) for x in results), lambda x: x, simplify=bool(simplify))


def _are_like_arrays(results: list[Any]) -> bool:
    if not all(isinstance(x, np.ndarray | Matrix) and x.ndim > 1 and x.size > 1 for x in results):
        return False
    return len({x.shape for x in results}) == 1


@public
def jitter(x: Any, factor: Any = 1, amount: Any = None) -> Any:
    """Add a little uniform noise to numbers, to break ties.

    Parameters
    ----------
    x
        The numbers.
    factor
        Scales the noise, which reaches a fifth of the smallest gap between distinct values.
    amount
        How far the noise reaches instead; 0 stands for `factor` fiftieths of the range.

    Examples
    --------
    >>> set_seed(1)
    >>> jitter(c(1, 2, 4))
    [1] 0.9062035 1.9488496 4.0291413
    """
    values = numbers(x)
    if values.size == 0:
        return like(x, values)
    reach = None if amount is None else number(amount, "amount")
    if not reach:
        reach = number(factor, "factor") * _natural_reach(values[np.isfinite(values)], by_range=reach == 0)
    return like(x, values + bare(runif(values.size, -reach, reach)).reshape(values.shape, order="F"))


def _natural_reach(finite: Floats, by_range: bool) -> float:
    if finite.size == 0:
        raise ValueError("'x' has no finite values to jitter")
    span = np.ptp(finite) or abs(finite[0]) or 1.0
    if by_range:
        return span / 50
    distinct = np.unique(round_decimals(finite, 3 - int(np.floor(np.log10(span)))))
    gap = np.diff(distinct).min() if len(distinct) > 1 else (abs(distinct[0]) or span) / 10
    return gap / 5
