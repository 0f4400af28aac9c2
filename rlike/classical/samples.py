"""Samples as the tests take them, from vectors or from a formula, with the text of the `data:` line."""

from typing import Any, NamedTuple

import numpy as np

from rlike.base.arguments import sample_of, without_levels
from rlike.base.combining import length
from rlike.core.conditions import listed, warn
from rlike.core.types import Floats
from rlike.formulas.parsed import is_formula
from rlike.formulas.sides import Sides, formula_sides
from rlike.language.echo import Echo
from rlike.tabular.arguments import has_parts, named_parts
from rlike.values.atoms import numbers
from rlike.values.factors import Coded, coded


class Samples(NamedTuple):
    """One sample or two, without missing values. Of pairs, `x` holds the differences."""

    x: Floats
    y: Floats | None
    name: str
    paired: bool = False
    groups: tuple[str, ...] = ()


def sides_of(x: Any, y: Any, formula: Any, data: Any, subset: Any, na_action: Any = None) -> Sides | None:
    """The variables of a call's formula, if it has one. Its data may stand in the place of `y`."""
    if formula is None and not is_formula(x):
        if data is not None or subset is not None or na_action is not None:
            raise TypeError("'data', 'subset' and 'na_action' go with a formula, such as \"y ~ group\"")
        if x is None:
            raise TypeError('argument "x" is missing, with no default')
        return None
    formula, *frames = (value for value in (formula, x, y, data) if value is not None)
    if len(frames) > 1:
        raise TypeError("a formula takes one data frame; give any other argument by its name")
    return formula_sides(formula, next(iter(frames), None), subset, na_action=na_action)


def both_names(echo: Echo, x: Any, y: Any, second: str = "y") -> str:
    return f"{echo.text('x', 0, x)} and {echo.text(second, 1, y)}"


def samples_of(echo: Echo, x: Any, y: Any, sides: Sides | None, paired: bool = False) -> Samples:
    """The samples of a call whose first two arguments are `x` and `y`."""
    if sides is not None:
        if paired:
            raise ValueError(
                "cannot use 'paired' in formula method: write \"Pair(a, b) ~ 1\", or give a and b"
            )
        return _from_formula(sides)
    if y is None:
        if paired:
            raise ValueError("'y' is missing for paired test: give both samples")
        return Samples(sample_of(x, True), None, echo.text("x", 0, x))
    if not paired:
        return Samples(sample_of(x, True), sample_of(y, True, "y"), both_names(echo, x, y))
    x, y = sample_of(x), sample_of(y, name="y")
    require_same_length(x, y, "not all arguments have the same length: 'x' and 'y' must have the same length")
    return Samples(sample_of(x - y, True), None, both_names(echo, x, y), paired=True)


def _from_formula(sides: Sides) -> Samples:
    columns = [numbers(column, sides.response_label) for column in sides.response.values()]
    if sides.response_label.startswith("Pair(") and len(columns) == 2 and not sides.predictors:
        return Samples(columns[0] - columns[1], None, sides.response_label, paired=True)
    if len(columns) != 1 or len(sides.predictors) > 1:
        raise ValueError('\'formula\' missing or incorrect: write "y ~ group", or "y ~ 1" for one sample')
    if not sides.predictors:
        return Samples(columns[0], None, sides.response_label)
    ((label, group),) = sides.predictors.items()
    samples = split(columns[0], coded(group))
    if len(samples) != 2:
        raise ValueError(
            f"grouping factor must have exactly 2 levels, but {label} has {len(samples)}: {listed(samples)}"
        )
    first, second = samples.values()
    return Samples(first, second, f"{sides.response_label} by {label}", groups=tuple(samples))


def groups_of(
    echo: Echo, x: Any, g: Any, sides: Sides | None, *, ranked: bool = False
) -> tuple[list[Floats], str]:
    """Two or more samples, and their name, from a call whose first two arguments are `x` and `g`."""
    if sides is not None:
        if len(sides.response) != 1 or len(sides.predictors) != 1:
            raise ValueError(
                "'formula' should be of the form response ~ group; interaction(a, b) crosses two factors"
            )
        (x,), ((label, g),) = sides.response.values(), sides.predictors.items()
        name = f"{sides.response_label} by {label}"
    elif has_parts(x):
        return _from_list(x, g), echo.text("x", 0)
    elif g is None:
        raise TypeError('argument "g" is missing, with no default: give the groups, a list or a formula')
    else:
        name = both_names(echo, x, g, "g")
    samples = split(sample_of(without_levels(x) if ranked else x), coded(g))
    if len(samples) < 2:
        raise ValueError("all observations are in the same group, and the test compares two or more")
    return list(samples.values()), name


def _from_list(x: Any, g: Any) -> list[Floats]:
    samples = [sample_of(part, True, name or "x") for name, part in named_parts(x)]
    if len(samples) < 2:
        raise ValueError(f"'x' must be a list with at least 2 elements, but it has {len(samples)}")
    if g is not None:
        warn("'x' is a list, so ignoring argument 'g'")
    if not all(map(len, samples)):
        raise ValueError("all groups must contain data, but one has no value that is not missing")
    return samples


def split(values: Floats, groups: Coded, *, keep_missing: bool = False) -> dict[str, Floats]:
    """The values in each group that has any, in their order."""
    require_same_length(values, groups.codes, "'x' and 'g' must have the same length")
    if not keep_missing and (gaps := np.isnan(values)).any():
        groups = groups._replace(codes=np.where(gaps, -1, groups.codes))
    by_level = zip(groups.levels, groups.members(), strict=True)
    return {level: values.take(places) for level, places in by_level if len(places)}


def require_same_length(x: Any, y: Any, complaint: str = "'x' and 'y' must have the same length") -> None:
    if (first := length(x)) != (second := length(y)):
        raise ValueError(f"{complaint}, but they have {first} and {second} values")


def require_size(size: int, least: int, what: str) -> None:
    if size < least:
        raise ValueError(
            f"not enough {what}: the test needs {least} or more that are not missing, and has {size}"
        )
