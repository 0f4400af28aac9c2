"""The variables of a plot's formula, and the arguments that go row by row with them."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.formulas.evaluation import evaluate_code
from rlike.formulas.parsed import is_formula
from rlike.formulas.rows import chosen_rows
from rlike.formulas.sides import formula_sides
from rlike.graphics.colours import is_colour
from rlike.graphics.coordinates import Points, paired, points_of
from rlike.values.atoms import bare, categorical_of


class Variables(NamedTuple):
    response: Any  # None if the formula has none
    response_label: str
    predictors: dict[str, Any]


def variables_of(formula: Any, data: Any, options: dict[str, Any], by_row: bool = False) -> Variables:
    """The variables on the chosen rows, with their gaps. It takes `data` and `subset` out of `options`.

    With `by_row`, the options that have a value for each row are evaluated on the data and chosen alike.
    """
    data, subset = options.pop("data", data), options.pop("subset", None)
    sides = formula_sides(formula, data, drop_missing=False)
    if len(sides.response) > 1:
        raise ValueError(f"{sides.response_label} has several columns; plot one at a time, or use matplot()")
    rows: Any = slice(None)
    if subset is not None:
        rows, unknown = chosen_rows(
            evaluate_code(subset, data) if isinstance(subset, str) else subset, sides.rows
        )
        rows = rows if unknown is None else rows[~unknown]
    for name in options.keys() & {"col", "bg", "pch", "cex", "lwd", "labels"} if by_row else ():
        value = evaluate_code(options[name], data) if _is_code(name, options[name], data) else options[name]
        options[name] = _taken(value, rows) if np.shape(value) == (len(sides.rows),) else value
    response = next((_taken(x, rows) for x in sides.response.values()), None)
    return Variables(
        response, sides.response_label, {name: _taken(x, rows) for name, x in sides.predictors.items()}
    )


def _is_code(name: str, value: Any, data: Any) -> bool:
    """Whether text is R code, and not a colour, a symbol or a label."""
    if not isinstance(value, str):
        return False
    is_column = isinstance(data, pd.DataFrame | dict) and value in data
    if name in ("col", "bg"):
        return not is_colour(value) and (is_column or any(mark in value for mark in "([$+*"))
    return is_column if name == "labels" else len(value) > 1


def _taken(values: Any, rows: Any) -> Any:
    factor = categorical_of(values)
    return (bare(values) if factor is None else factor)[rows]


def given_points(x: Any, y: Any, options: dict[str, Any]) -> Points:
    """The points that `points`, `lines` and `text` are given, by a formula or otherwise."""
    if not is_formula(x):
        return points_of(x, y)
    response, label, predictors = variables_of(x, y, options, by_row=True)
    if response is None or len(predictors) != 1:
        raise ValueError(
            "cannot handle more than one 'x' coordinate: give one variable a side, as in \"y ~ x\""
        )
    [(name, values)] = predictors.items()
    return paired(values, response, name, label)
