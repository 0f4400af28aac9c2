"""Tables of counts or totals from a formula."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.core.dispatch import public
from rlike.core.types import Array
from rlike.formulas.parsed import to_formula
from rlike.grouping.variables import variables_of
from rlike.language.deparse import deparse
from rlike.language.echo import Echo
from rlike.language.syntax import Call
from rlike.tabular.factors import with_missing_level
from rlike.tabular.frames import as_data_frame
from rlike.tabular.tables import cell_totals, table_axes
from rlike.values.arrays import is_any_table, labelled
from rlike.values.atoms import kind_of, numbers
from rlike.values.factors import Coded, coded


@public
def xtabs(
    formula: Any = "~ .",
    data: Any = None,
    subset: Any = None,
    *,
    na_action: Any = None,
    na_rm: bool = False,
    addNA: bool = False,
    drop_unused_levels: bool = False,
) -> Any:
    """A table with an axis for each variable on the right of a formula.

    Parameters
    ----------
    formula : str
        `"~ a + b"` counts rows; `"n ~ a + b"` adds up `n`. `cbind(y, n)` on the left gives another axis.
    data
        A data frame, or a table.
    subset
        The rows to use: R code in a string, or a vector.
    na_action
        `na_omit` drops incomplete rows and `na_fail` refuses them. By default they stay, as with `na_pass`.
    na_rm : bool
        Leave missing values out of the totals.
    addNA : bool
        Give missing groups a level of their own.
    drop_unused_levels : bool
        Leave out the levels that do not occur.

    Examples
    --------
    >>> xtabs("breaks ~ wool + tension", data=data("warpbreaks"))
        tension
    wool   L   M   H
       A 401 216 221
       B 254 259 169
    """
    variables = variables_of(formula, as_data_frame(data) if is_any_table(data) else data, subset)
    gaps = variables.left_out(na_action or "na.pass")
    values, groups = variables if gaps is None else variables.on_rows(np.flatnonzero(~gaps))
    if not groups:
        raise ValueError('xtabs() needs a variable on the right of the formula, as in "~ group"')
    parts = [coded(x) for _, x in groups]
    parts = [part.without_unused() for part in parts] if drop_unused_levels else parts
    parts = [with_missing_level(part) for part in parts] if addNA else parts
    axes = table_axes(parts, [name for name, _ in groups])
    layers = [_totals(parts, x, name, na_rm) for name, x in values] or [cell_totals(parts)]
    if len(layers) > 1:
        axes.append(pd.Index([name for name, _ in values], dtype=object, name=""))
    result = labelled(np.stack(layers, -1) if len(layers) > 1 else layers[0], axes, as_table=True)
    vars(result)["r_call"] = _call_text(Echo(xtabs), formula)  # for `summary`
    return result


def _totals(parts: list[Coded], x: Any, name: str, na_rm: bool) -> Array:
    weights = numbers(x, name)
    totals = cell_totals(parts, np.where(np.isnan(weights), 0, weights) if na_rm else weights)
    return totals.astype(np.int64) if kind_of(x) != "double" and not np.isnan(totals).any() else totals


def _call_text(echo: Echo, formula: Any) -> str:
    given = {"formula": echo.node("formula", 0) or to_formula(formula).node}
    given |= {
        name: echo.shown(name, k) for k, name in enumerate(("data", "subset"), 1) if echo.is_given(name, k)
    }
    if echo.is_given("na_action", None):
        given["na.action"] = echo.shown("na_action")
    return deparse(Call("xtabs", tuple(given.values()), tuple(given)))
