"""Running totals, differences, and extremes taken element by element."""

from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import BLOCK, count, is_data_frame, of_one_argument, without_levels
from rlike.base.elementwise import operand
from rlike.base.extraction import extract
from rlike.base.selection import holding
from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.values.atoms import SCALARS, bare, kind_of, number
from rlike.values.operators import operate, paired
from rlike.values.series import names_of
from rlike.values.shapes import like
from rlike.values.vectors import simplified


def _extended(step: np.ufunc, values: Floats) -> Floats:
    """Running totals in extended precision, by blocks that stay in the cache."""
    totals, so_far = np.empty(len(values)), None
    for start in range(0, len(values), BLOCK):
        block = values[start : start + BLOCK].astype(np.longdouble)
        if start:
            block[0] = step(so_far, block[0])
        totals[start : start + BLOCK] = step.accumulate(block, out=block)
        so_far = block[-1]
    return totals


def _running(name: str, step: np.ufunc, meaning: str, shown: str) -> Any:
    def accumulate(x: Any) -> Any:
        values = operand(x, name)
        if is_data_frame(x):
            return like(x, step.accumulate(values))
        is_whole = step is not np.multiply and kind_of(x) in ("integer", "logical")
        # R adds and multiplies in extended precision, so that shares add up to exactly 1.
        is_extended = step in (np.add, np.multiply) and not is_whole
        totals = _extended(step, values.ravel("F")) if is_extended else step.accumulate(values.ravel("F"))
        is_whole = is_whole and float(np.abs(totals).max(initial=0)) < 2**53
        return holding(None, totals.astype(np.int64) if is_whole else totals, names_of(x))

    takes = "Numbers or flags. From a missing one on, the result is `NA`."
    return of_one_argument(accumulate, name, meaning, takes, "c(2, 1, 4)", f"[1] {shown}")


cumsum = _running("cumsum", np.add, "The running sum", "2 3 7")
cumprod = _running("cumprod", np.multiply, "The running product", "2 2 8")
cummax = _running("cummax", np.maximum, "The greatest value so far", "2 2 4")
cummin = _running("cummin", np.minimum, "The least value so far", "2 1 1")


@public
def diff(x: Any, lag: int = 1, differences: int = 1) -> Any:
    """Each element, or row of a matrix, less the one before it.

    Parameters
    ----------
    x
        A vector or matrix of numbers or dates.
    lag : int
        How far back the earlier element lies.
    differences : int
        How often to repeat this.

    Examples
    --------
    >>> diff(c(1, 4, 9))
    [1] 3 5
    """
    if min(number(lag, "lag"), number(differences, "differences")) < 1:
        raise ValueError("'lag' and 'differences' must be integers >= 1")
    x = without_levels(x)
    lag = count(lag, "lag")
    differences = count(differences, "differences")
    values = bare(x)
    if lag * differences >= len(values):
        lag, differences = max(len(values), 1), 1  # nothing is left either way
    for _ in range(differences):
        values = operate("-", values[lag:], values[:-lag])
    if not isinstance(x, (pd.Series, pd.DataFrame)):
        return simplified(values)
    later = np.arange(len(x) - len(values), len(x)) + 1
    return like(extract(x, (later, *[slice(None)] * (x.ndim - 1)), drop=False), values)


def _parallel(name: str, step: np.ufunc, vectors: tuple[Any, ...]) -> Any:
    if not vectors:
        raise TypeError(f"no arguments: {name}() takes vectors of numbers")
    values = reduce(lambda a, b: step(*paired(a, b)), [operand(x, name) for x in vectors])
    fits = all(isinstance(x, SCALARS) for x in vectors) or getattr(vectors[0], "shape", ()) == values.shape
    return like(vectors[0] if fits else None, values.copy() if len(vectors) == 1 else values)


@public
def pmin(*vectors: Any, na_rm: bool = False) -> Any:
    """The least of several vectors at each position.

    Parameters
    ----------
    *vectors
        Numbers, or vectors or matrices of one size. The result has the names and shape of the first.
    na_rm : bool
        Whether to skip missing values.

    Examples
    --------
    >>> pmin(c(1, 5), 3)
    [1] 1 3
    """
    return _parallel("pmin", np.fmin if na_rm else np.minimum, vectors)


@public
def pmax(*vectors: Any, na_rm: bool = False) -> Any:
    """The greatest of several vectors at each position.

    Parameters
    ----------
    *vectors, na_rm
        As in `pmin`.

    Examples
    --------
    >>> pmax(c(1, 5), 3)
    [1] 3 5
    """
    return _parallel("pmax", np.fmax if na_rm else np.maximum, vectors)
