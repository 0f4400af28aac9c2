"""Setting the seed, and drawing from vectors and data frames."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import is_data_frame, is_list
from rlike.base.combining import length
from rlike.base.selection import alone, elements
from rlike.core.conditions import did_you_mean, warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.types import Floats, Ints
from rlike.tabular.rows import as_frame
from rlike.values.atoms import bare, kind_of, number, numbers
from rlike.values.labels import from_one
from rlike.values.vectors import positions
lazy from rlike.probability.indices import with_replacement, without_replacement
lazy from rlike.probability.laws.pieces import every, some
lazy from rlike.probability.recycling import MOST_DRAWS
lazy from rlike.probability.stream import stream
lazy from rlike.probability.weighted import weighted_indices

_LARGEST_POPULATION = 4.5e15


@public
def set_seed(
    seed: Any, kind: str | None = None, normal_kind: str | None = None, sample_kind: str | None = None
) -> None:
    """Start the random stream where R's starts for this seed.

    Parameters
    ----------
    seed
        A whole number; None starts from the system's entropy.
    kind, normal_kind
        Only R's defaults exist: "Mersenne-Twister" and "Inversion".
    sample_kind
        "Rounding" makes `sample` draw as before R 3.6, until "Rejection" is chosen again.

    Examples
    --------
    >>> set_seed(123)
    >>> runif(3)
    [1] 0.2875775 0.7883051 0.4089769
    """
    start = None if seed is None else _seed(seed)
    for name, given, only in (("kind", kind, "Mersenne-Twister"), ("normal_kind", normal_kind, "Inversion")):
        if given not in (None, "default") and not only.lower().startswith(str(given).lower()):
            raise NotImplementedError(f"{name}={given!r} is not implemented; rlike has R's default, {only!r}")
    if sample_kind is not None:
        choice = match_choice(sample_kind, ("Rejection", "Rounding", "default"), "sample_kind")
        stream.rounding = choice == "Rounding"
        if stream.rounding:
            warn("non-uniform 'Rounding' sampler used")
    stream.restart(start)


def _seed(seed: Any) -> int:
    try:
        start = int(seed if isinstance(seed, int | str) else number(seed, "seed"))
    except TypeError, ValueError, OverflowError:
        start = None
    if start is None or abs(start) >= 2**31:
        raise ValueError("supplied seed is not a valid integer: give one whole number within ±2147483647")
    return start


@public
def sample(x: Any, size: Any = None, replace: bool = False, prob: Any = None) -> Any:
    """Draw elements of a vector, or positions from 1 to a count.

    Parameters
    ----------
    x
        A vector or list; one number of at least 1 stands for `seq(1, x)`. As in R, a data frame gives
        columns: `sample_n` draws rows.
    size
        How many to draw. By default all, in a random order.
    replace
        Whether an element may be drawn again.
    prob
        A weight for each element.

    Examples
    --------
    >>> set_seed(1)
    >>> sample(10, 4)
    [1] 9 4 7 1
    >>> sample(c("H", "T"), 5, replace=True, prob=c(0.7, 0.3))
    [1] "H" "T" "T" "H" "H"
    """
    if (count := _as_count(x)) is not None:
        return alone(positions(_places(count, size, replace, prob) + 1.0))
    if is_data_frame(x):
        return as_frame(x).iloc[:, _places(x.shape[1], size, replace, prob)]
    return alone(elements(x, _places(length(x), size, replace, prob)))


def _as_count(x: Any) -> int | None:
    """The number that stands for the positions up to it, if `x` is one."""
    if type(x) is int:
        return x if x >= 1 else None
    if length(x) != 1 or is_data_frame(x) or is_list(x) or kind_of(x) not in ("integer", "double"):
        return None
    return int(count) if 1 <= (count := number(x, "x")) < np.inf else None


def _places(population: int, size: Any, replace: Any, prob: Any) -> Ints:
    """Places from 0 for the arguments of `sample`."""
    size, replace = _size(population if size is None else size), bool(replace)
    if population > _LARGEST_POPULATION or (size > 0 and population == 0):
        raise ValueError(f"invalid first argument: cannot draw from a population of {population:g}")
    if size > population and not replace:
        raise ValueError(
            "cannot take a sample larger than the population when 'replace = FALSE': "
            f"{size} of {population} needs replace=True"
        )
    if prob is not None:
        return weighted_indices(_weights(prob, population, 1 if replace else max(size, 1)), size, replace)
    return (with_replacement if replace else without_replacement)(population, size)


def _size(size: Any) -> int:
    is_number = isinstance(size, (int, float)) or (bare(size).size == 1 and bare(size).dtype != object)
    if not is_number or not 0 <= (count := number(size, "size")) <= MOST_DRAWS:
        raise ValueError(f"invalid 'size' argument: it must be one count from 0 to {MOST_DRAWS}")
    return int(count)


def _weights(prob: Any, population: int, needed: int) -> Floats:
    weights = numbers(prob, "prob").ravel("F")
    if len(weights) != population:
        raise ValueError(f"incorrect number of probabilities: {len(weights)} for {population} elements")
    if not every(np.isfinite(weights)):
        raise ValueError("NA in probability vector: every weight must be finite")
    if some(weights < 0):
        raise ValueError(f"negative probability: the least weight is {weights.min():g}")
    if (positive := np.count_nonzero(weights)) < needed:
        raise ValueError(f"too few positive probabilities: {positive}, where {needed} are needed")
    return weights


@public
def sample_n(tbl: Any, size: Any, replace: bool = False, weight: Any = None) -> Any:
    """Draw rows of a data frame, as dplyr does. Row names stay; row numbers start again from 1.

    Parameters
    ----------
    tbl, size
        The frame, and how many rows to draw.
    replace
        Whether a row may be drawn again.
    weight
        A weight for each row, or the name of the column that holds them.

    Examples
    --------
    >>> set_seed(1)
    >>> sample_n(data("cars"), 2)
      speed dist
    1     7   22
    2    20   32
    """
    tbl = _frame(tbl)
    if _size(size) > len(tbl) and not replace:
        raise ValueError(f"`size` must be less than or equal to {len(tbl)} (size of data); or replace=True")
    if isinstance(weight, str):
        if weight not in tbl.columns:
            raise KeyError(f"object '{weight}' not found{did_you_mean(weight, tbl.columns)}")
        weight = tbl[weight]
    rows = tbl.take(_places(len(tbl), size, replace, weight))
    if rows.index.dtype.kind in "iu":
        rows.index = from_one(len(rows))
    elif not rows.index.is_unique:
        pairs = enumerate(zip(rows.index, rows.index.duplicated(keep=False), strict=True), 1)
        rows.index = [f"{name}...{place}" if repeats else name for place, (name, repeats) in pairs]
    return rows


@public
def sample_frac(tbl: Any, size: Any = 1, replace: bool = False, weight: Any = None) -> Any:
    """Draw the share `size` of a data frame's rows.

    Parameters
    ----------
    tbl, replace, weight
        As in `sample_n`.

    Examples
    --------
    >>> len(sample_frac(data("cars"), 0.7))
    35
    """
    tbl, share = _frame(tbl), number(size, "size")
    if share > 1 and not replace:
        raise ValueError("`size` of sampled fraction must be less or equal to one; or set replace=True")
    return sample_n(tbl, np.rint(share * len(tbl)), replace, weight)


def _frame(tbl: Any) -> pd.DataFrame:
    if not is_data_frame(rows := as_frame(tbl)):
        raise TypeError(f"`tbl` must be a data frame, not {type(tbl).__name__}; sample() draws from a vector")
    return rows
