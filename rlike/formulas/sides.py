"""The two sides of a formula as plain vectors, for tests, tables and plots."""

from typing import Any, NamedTuple

import pandas as pd

from rlike.core.caller import caller_scope
from rlike.formulas.algebra import terms_in
from rlike.formulas.frames import ModelFrame, build_frame
from rlike.formulas.rows import na_rule
from rlike.formulas.scope import Scope, as_data
from rlike.values.factors import Coded
from rlike.values.vectors import vector


class Sides(NamedTuple):
    """Columns by name. Text has become a factor, and `cbind(a, b)` a response for each column."""

    response: dict[str, Any]
    predictors: dict[str, Any]
    response_label: str
    rows: pd.Index


def frame_for(formula: Any, data: Any, **options: Any) -> ModelFrame:
    """The model frame of a formula, with names from `data` and then from the caller."""
    data = as_data(data)
    return build_frame(terms_in(formula, data), Scope(data, caller_scope()), **options)


def formula_sides(
    formula: Any, data: Any = None, subset: Any = None, drop_missing: bool = True, na_action: Any = None
) -> Sides:
    """Of the actions, only `na_fail` makes a difference: the callers have no use for an incomplete row."""
    fails = na_action is not None and na_rule(na_action, may_pass=True) == "na.fail"
    frame = frame_for(
        formula,
        data,
        subset=subset,
        na_action="na.fail" if fails else "na.omit",
        keep_missing=not drop_missing,
        keep_levels=True,
    )
    response = frame.terms.response
    used = {label for term in frame.terms.terms for label in term}
    predictors = {
        name: x for label in frame.variables if label in used for name, x in _columns(frame, label).items()
    }
    if response is None:
        return Sides({}, predictors, "", frame.rows.labels)
    return Sides(_columns(frame, response), predictors, frame.name_of(response), frame.rows.labels)


def _columns(frame: ModelFrame, label: str) -> dict[str, Any]:
    variable = frame.variables[label]
    if variable.kind == "character" and isinstance(variable.values, Coded):
        variable = variable._replace(values=variable.values.without_unused(), kind="factor")
    if variable.width == 1:
        value = variable.as_r()
        return {frame.name_of(label): value if variable.kind == "factor" else vector(value).reshape(-1)}
    names = variable.column_names or [""] * variable.width
    return {name or f"V{j + 1}": vector(variable.as_numbers()[:, j]) for j, name in enumerate(names)}
