"""Lets one formula serve NumPy's scalars, where array calls are slow, and arrays alike."""

from collections.abc import Callable
from typing import Any

import numpy as np


def every(flags: Any) -> bool:
    return bool(flags.all() if isinstance(flags, np.ndarray) else flags)


def where(condition: Any, yes: Any, no: Any) -> Any:
    if isinstance(condition, np.ndarray):
        return np.where(condition, yes, no)
    return yes if condition else no


def part(value: Any, chosen: Any) -> Any:
    """The chosen entries of an array, or of each parameter of a law. A scalar stands for all entries."""
    if isinstance(value, np.ndarray):
        return value[chosen]
    return value.part(chosen) if hasattr(value, "part") else value


def patched(values: Any, wrong: Any, formula: Callable[..., Any], *arguments: Any) -> Any:
    """`values`, with another formula's where they are wrong. It is computed for those entries only."""
    if not isinstance(wrong, np.ndarray):
        return formula(*arguments) if wrong else values
    if wrong.any():
        values = np.full(wrong.shape, values, np.float64)
        values[wrong] = formula(*[part(argument, wrong) for argument in arguments])
    return values
