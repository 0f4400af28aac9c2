"""Lets one formula serve NumPy's scalars, where array calls are slow, and bare arrays alike."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray


def every(flags: Any) -> bool:
    return bool(np.count_nonzero(flags) == flags.size if type(flags) is ndarray else flags)


def some(flags: Any) -> bool:
    return bool(np.count_nonzero(flags) if type(flags) is ndarray else flags)


def all_of(*conditions: Any) -> Any:
    """Their conjunction, which may be one flag for all entries. `&` is slow between unlike operands."""
    result: Any = True
    for condition in conditions:
        if type(condition) is ndarray:
            result = condition if result is True else result & condition
        elif not condition:
            return False
    return result


def vary(*parameters: Any) -> bool:
    """Whether any is an array, with a value for each entry."""
    return ndarray in map(type, parameters)


def smaller(a: Any, b: Any) -> Any:
    return where(b < a, b, a)


def larger(a: Any, b: Any) -> Any:
    return where(b > a, b, a)


def where(condition: Any, yes: Any, no: Any) -> Any:
    if type(condition) is ndarray:
        return np.where(condition, yes, no)
    return yes if condition else no


def part(value: Any, chosen: Any) -> Any:
    """The chosen entries of an array, or of each parameter of a law. A scalar stands for all entries."""
    if type(value) is ndarray:
        return value[chosen]
    return value.part(chosen) if hasattr(value, "part") else value


def patched(values: Any, wrong: Any, formula: Callable[..., Any], *arguments: Any) -> Any:
    """`values`, with another formula's where they are wrong. It is computed for those entries only."""
    if type(wrong) is not ndarray:
        return formula(*arguments) if wrong else values
    if np.count_nonzero(wrong):
        values = np.full(wrong.shape, values, np.float64)
        values[wrong] = formula(*[part(argument, wrong) for argument in arguments])
    return values


def either(condition: Any, yes: Callable[..., Any], no: Callable[..., Any], *arguments: Any) -> Any:
    """One formula's values where the condition holds, and another's elsewhere."""
    return yes(*arguments) if every(condition) else patched(no(*arguments), condition, yes, *arguments)
