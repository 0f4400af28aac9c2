"""Takes a distribution's arguments as R does: recycled, with names kept, and NaN outside the domain."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from rlike.core.conditions import warn
from rlike.core.types import Floats
from rlike.probability.laws.law import CountLaw, Law
from rlike.probability.laws.pieces import all_of, every, patched, some, where
from rlike.values.atoms import SCALARS, bare, number, numbers
from rlike.values.shapes import like
from rlike.values.vectors import simplified, vector

type Family = Callable[..., Law]  # makes a law from its parameters, in R's order

MOST_DRAWS = 2**31 - 1


def density(family: Family, x: Any, log: bool, **parameters: Any) -> Any:
    return _computed("d", family, {"x": x, **parameters}, bool(log))


def probability(family: Family, q: Any, lower_tail: bool, log_p: bool, **parameters: Any) -> Any:
    return _computed("p", family, {"q": q, **parameters}, bool(lower_tail), bool(log_p))


def quantile(family: Family, p: Any, lower_tail: bool, log_p: bool, **parameters: Any) -> Any:
    return _computed("q", family, {"p": p, **parameters}, bool(lower_tail), bool(log_p))


def _computed(method: str, family: Family, arguments: dict[str, Any], *options: bool) -> Any:
    given = list(map(_numeric, arguments.values(), arguments, strict=True))
    if np.ndarray not in map(type, given):
        result = float(getattr(family(*given[1:]), method)(given[0], *options))
        return _with_gaps(result, given, arguments) if math.isnan(sum(given, result)) else result
    sizes = [value.size if type(value) is np.ndarray else -1 for value in given]
    if 0 in sizes:
        return vector(np.empty(0))
    longest = sizes.index(length := max(sizes))
    source, shape = list(arguments.values())[longest], given[longest].shape
    given = [_recycled(value, length) for value in given]
    results = _with_gaps(getattr(family(*given[1:]), method)(given[0], *options), given, arguments)
    if not isinstance(results, np.ndarray):
        results = np.full(length, results)
    return like(source, results.reshape(shape, order="F"))


def _numeric(value: Any, name: str) -> Any:
    """A NumPy scalar, which divides by zero without raising, or an array."""
    if isinstance(value, (float, int)):
        return np.float64(value)
    if value is None:
        raise TypeError(f'argument "{name}" is missing, with no default')
    try:
        values = numbers(value, name)
    except TypeError as error:
        raise TypeError(f"Non-numeric argument to mathematical function: {error}") from None
    return values[0] if isinstance(value, SCALARS) else values


def _recycled(value: Any, length: int) -> Any:
    if not isinstance(value, np.ndarray):
        return value
    flat = value.ravel("F")
    return flat[0] if len(flat) == 1 else flat if len(flat) == length else np.resize(flat, length)


def _with_gaps(results: Any, given: list[Any], arguments: dict[str, Any]) -> Any:
    """Missing arguments give missing results. Any other NaN gets R's warning."""
    if not any(map(_has_nan, (results, *given))):
        return results
    gaps = reduce(np.logical_or, [value != value for value in given])
    if not every(fine := gaps | (results == results)):
        warn(f"NaNs produced{_culprit(fine, given, arguments)}")
    return results if every(~gaps) else where(gaps, math.nan, results)


def _has_nan(value: Any) -> bool:
    return some(np.isnan(value)) if type(value) is np.ndarray else math.isnan(value)


def _culprit(fine: Any, given: list[Any], arguments: dict[str, Any]) -> str:
    place = np.argmin(fine)
    values = [value[place] if isinstance(value, np.ndarray) else value for value in given]
    return ": there is no value for " + ", ".join(map("{} = {:g}".format, arguments, values, strict=True))


def draws(family: Family, n: Any, **parameters: Any) -> Any:
    """`n` draws. As in R, invalid parameters and those that leave no choice take nothing from the stream."""
    count = _draw_count(n)
    given = list(map(_numeric, parameters.values(), parameters, strict=True))
    if count == 0:
        return _typed(np.empty(0), family(*[np.float64(1)] * len(given)))
    if np.ndarray in map(type, given):
        given = [_recycled(value, count) if value.size else np.float64(math.nan) for value in given]
    law = family(*given)
    valid = law.can_draw()
    if every(random := all_of(valid, law.is_random())):
        return _typed(law.draw(count), law)
    values = np.full(count, where(valid, law.support()[0], math.nan))
    random = np.broadcast_to(random, count)
    values = patched(values, random, type(law).draw, law, int(random.sum()))
    if not every(valid):
        warn(f"NAs produced{_culprit(valid, given, parameters)}")
    return _typed(values, law)


def _draw_count(n: Any) -> int:
    if type(n) is int and 0 <= n <= MOST_DRAWS:
        return n
    if not isinstance(n, float | int) and (length := bare(n).size) != 1:
        return length
    if not 0 <= (count := number(n, "n")) <= MOST_DRAWS:
        raise ValueError(f"invalid arguments: n must be a count from 0 to {MOST_DRAWS}, but it is {count:g}")
    return int(count)


def _typed(values: Floats, law: Law) -> Any:
    is_integer = isinstance(law, CountLaw) and every(values < 2.0**31)
    return simplified(values.astype(np.int64) if is_integer else values)
