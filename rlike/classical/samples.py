"""Samples as the tests take them, from vectors or from a formula, with the text of the `data:` line."""

from typing import Any, NamedTuple

import numpy as np

from rlike.core.types import Floats
from rlike.language.echo import Echo
from rlike.values.atoms import numbers


class Samples(NamedTuple):
    """One sample or two, without missing values. Of pairs, `x` holds the differences."""

    x: Floats
    y: Floats | None
    name: str
    paired: bool = False
    groups: tuple[str, ...] = ()


def samples_of(
    echo: Echo, x: Any, y: Any, formula: Any, data: Any, subset: Any, paired: bool = False
) -> Samples:
    """The samples of a call whose first two arguments are `x` and `y`."""
    if formula is not None or data is not None or subset is not None:
        raise NotImplementedError("the tests do not take a formula yet")
    if y is None:
        if paired:
            raise ValueError("'y' is missing for paired test: give both samples")
        return Samples(observed(x, "x"), None, echo.text("x", 0, x))
    name = f"{echo.text('x', 0, x)} and {echo.text('y', 1, y)}"
    if not paired:
        return Samples(observed(x, "x"), observed(y, "y"), name)
    x, y = numbers(x, "x").ravel("F"), numbers(y, "y").ravel("F")
    if len(x) != len(y):
        raise ValueError(f"not all arguments have the same length: 'x' has {len(x)} values, 'y' {len(y)}")
    return Samples(observed(x - y, "x"), None, name, paired=True)


def observed(x: Any, name: str) -> Floats:
    """The numbers in `x` that are not missing."""
    values = numbers(x, name).ravel("F")
    gaps = np.isnan(values)
    return values[~gaps] if gaps.any() else values
