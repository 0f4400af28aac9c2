"""Regular sequences, repeats, and vectors to fill in."""

import math
from typing import Any

import numpy as np

from rlike.base.arguments import count, flat, is_list, recycled, tiled
from rlike.base.combining import as_floats, length_of
from rlike.base.selection import elements
from rlike.core.dispatch import public
from rlike.core.types import Array, Floats
from rlike.values.atoms import categorical_of, kind_of, number, numbers
from rlike.values.series import names_of
from rlike.values.vectors import Integers, Positions, Vector, positions

_FUZZ = 1e-10  # so that seq(0, 0.3, by=0.1) reaches its end


@public
def seq(
    from_: Any = None, to: Any = None, by: Any = None, length_out: Any = None, along_with: Any = None
) -> Vector:
    """A regular sequence that includes both ends. R's `a:b` is `seq(a, b)`.

    Whole numbers in steps of 1 are positions: `at` takes them, and `[]` refuses them.

    Parameters
    ----------
    from_, to : float
        The first value and the limit. Alone, `from_` is the end of a sequence from 1.
    by : float
        The step.
    length_out : int
        The number of values.
    along_with
        A vector whose length gives `length_out`.

    Examples
    --------
    >>> seq(1, 5)
    [1] 1 2 3 4 5
    >>> seq(0, 1, length_out=3)
    [1] 0.0 0.5 1.0
    """
    if along_with is not None:
        length_out = length_of(along_with)
    if from_ is not None and to is None and by is None and length_out is None:
        if length_of(from_) != 1 or is_list(from_) or kind_of(from_) == "character":
            return seq_along(from_)
        from_, to = 1, from_
    start, end, step = _finite(from_, "from"), _finite(to, "to"), _finite(by, "by")
    if length_out is None:
        start, end = 1.0 if start is None else start, 1.0 if end is None else end
        step = math.copysign(1, end - start) if step is None else step
        values = _by_steps(start, end, step)
    else:
        size = count(np.ceil(number(length_out, "length.out")), "length.out")
        values, step = _of_length(start, end, step, size)
    are_positions = abs(step) == 1 and (
        values.size == 0 or ((first := values.item(0)).is_integer() and abs(first) < 2**31)
    )
    return values.view(Positions if are_positions else Vector)


def _finite(x: Any, name: str) -> float | None:
    if x is None:
        return None
    if not isinstance(x, (float, int)) and kind_of(x) == "date":
        raise TypeError("seq() takes numbers; pandas.date_range() makes a sequence of dates")
    if not math.isfinite(value := number(x, name)):
        raise ValueError(f"'{name}' must be a finite number")
    return value


def _by_steps(start: float, end: float, step: float) -> Floats:
    if start == end:
        return np.array([start])
    if step == 0:
        raise ValueError("invalid '(to - from)/by' in seq(.): by is 0")
    steps = (end - start) / step
    if steps < 0:
        raise ValueError("wrong sign in 'by' argument")
    if steps >= 2**31:
        raise ValueError(f"'by' argument is much too small: the sequence would have {steps:.3g} values")
    values = _stepped(start, step, int(steps + _FUZZ) + 1)
    if abs(step) != 1:
        values[-1] = min(values[-1], end) if step > 0 else max(values[-1], end)
    return values


def _stepped(start: float, step: float, size: int) -> Floats:
    if abs(step) == 1 and start.is_integer() and abs(start) < 2**31:
        return np.arange(start, start + step * size, step)
    values = np.arange(size, dtype=float)
    values *= step
    values += start
    return values


def _of_length(start: float | None, end: float | None, step: float | None, size: int) -> tuple[Floats, float]:
    if start is not None and end is not None:
        if step is not None:
            raise TypeError("too many arguments: give three of from_, to, by and length_out")
        return np.linspace(start, end, size), (end - start) / max(size - 1, 1)
    step = 1.0 if step is None else step
    if end is not None:
        return _stepped(end, -step, size)[::-1].copy(), step
    return _stepped(1.0 if start is None else start, step, size), step


@public
def seq_len(length_out: Any) -> Positions:
    """The positions from 1 to `length_out`; none for 0.

    Parameters
    ----------
    length_out : int
        How many.

    Examples
    --------
    >>> seq_len(3)
    [1] 1 2 3
    """
    return positions(np.arange(1.0, count(length_out, "length.out") + 1))


@public
def seq_along(along_with: Any) -> Positions:
    """The positions of a vector's elements.

    Parameters
    ----------
    along_with
        A vector or a list.

    Examples
    --------
    >>> seq_along(c("a", "b"))
    [1] 1 2
    """
    return positions(np.arange(1.0, length_of(along_with) + 1))


@public
def rep(x: Any, times: Any = 1, length_out: Any = None, each: Any = 1) -> Any:
    """Repeat a vector or its elements. Numbers become floats.

    Parameters
    ----------
    x
        A value, a vector, a factor or a list.
    times
        How often to repeat the whole, or one count for each element.
    length_out : int
        The length to repeat up to, in place of `times`.
    each : int
        How often to repeat each element first.

    Examples
    --------
    >>> rep(c("a", "b"), times=c(1, 2))
    [1] "a" "b" "b"
    """
    if x is None:
        return None
    if is_list(x) or categorical_of(x) is not None or names_of(x) is not None:
        return elements(x, _repeated(np.arange(length_of(x)), times, length_out, each))
    values = as_floats(flat(x), [x])
    repeated = _repeated(values.view(np.ndarray), times, length_out, each)
    return repeated.view(
        Positions if isinstance(x, Positions) else Integers if isinstance(values, Integers) else Vector
    )


def _repeated(values: Array, times: Any, length_out: Any, each: Any) -> Array:
    values = values.repeat(count(each, "each"))
    if length_out is not None:
        return recycled(values, count(length_out, "length.out"))
    if length_of(times) == 1:
        return tiled(values, count(times, "times"))
    counts = numbers(times, "times").ravel("F")
    if len(counts) != len(values) or not ((counts >= 0) & (counts < 2**40)).all():
        raise ValueError(
            f"invalid 'times' argument: give one count, or one for each of {len(values)} elements"
        )
    return values.repeat(counts.astype(np.intp))


@public
def numeric(length: Any = 0) -> Vector:
    """A vector of zeros, to fill in.

    Parameters
    ----------
    length : int
        How many.

    Examples
    --------
    >>> numeric(3)
    [1] 0 0 0
    """
    return np.zeros(count(length, "length")).view(Vector)


@public
def character(length: Any = 0) -> Vector:
    """A vector of empty texts, to fill in.

    Parameters
    ----------
    length : int
        How many.

    Examples
    --------
    >>> character(2)
    [1] "" ""
    """
    return np.array([""], object).repeat(count(length, "length")).view(Vector)


@public
def logical(length: Any = 0) -> Vector:
    """A vector of `FALSE`, to fill in.

    Parameters
    ----------
    length : int
        How many.

    Examples
    --------
    >>> logical(2)
    [1] FALSE FALSE
    """
    return np.zeros(count(length, "length"), bool).view(Vector)
