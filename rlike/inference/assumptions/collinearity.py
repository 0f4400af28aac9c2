"""Variance inflation factors, generalised to terms of several columns as in Fox and Monette (1992)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.conditions import listed, message, warn
from rlike.core.dispatch import generic, no_method
from rlike.core.naming import match_choice
from rlike.core.types import Flags, Floats
from rlike.inference.influence.measures import REGRESSIONS
from rlike.language.deparse import label
from rlike.language.syntax import Call, Name, Node
from rlike.models.linear import LinearFit
from rlike.models.regression import Regression
from rlike.numerics.triangles import triangle_of
from rlike.values.frames import frame, matrix_of
from rlike.values.series import named
from rlike.values.vectors import vector

_COLUMNS = ("GVIF", "Df", "GVIF^(1/(2*Df))")
_NONE = "--  "


@generic
def vif(mod: Any, *args: Any, **kwargs: Any) -> Any:
    """How many times collinearity multiplies the variance of each term's coefficients.

    If a term has several columns the result is a table of generalised factors, whose last column
    is comparable across terms.

    Parameters
    ----------
    mod
        A fit from `lm`, `aov` or `glm`.
    type : str
        "terms", or "predictor" to take each predictor together with those it interacts with.

    Examples
    --------
    >>> vif(lm("mpg ~ wt + hp + disp", data=data("mtcars")))
          wt       hp     disp
    4.844618 2.736633 7.324517
    """
    raise no_method("vif", mod, REGRESSIONS)


@vif.register(Regression)
def _vif(mod: Regression, type: str = "terms") -> Any:
    by_predictor = match_choice(type, ("terms", "predictor"), "type") == "predictor"
    design = mod.design
    if by_predictor and not (isinstance(mod, LinearFit) and mod.weight_array is None):
        warn(
            "type = 'predictor' is available only for unweighted linear models;\n"
            "  type = 'terms' will be used"
        )
    elif by_predictor:
        return _by_predictor(mod)
    elif any(len(block) > 1 for block in design.blocks):
        message(
            "there are higher-order terms (interactions) in this model\n"
            "consider setting type = 'predictor'; see ?vif"
        )
    table = _inflations(mod, [design.assign == j + 1 for j in range(len(design.term_labels))])
    if (table[:, 1] == 1).all():
        return named(table[:, 0], design.term_labels)
    return matrix_of(table, design.term_labels, _COLUMNS)


def _inflations(fit: Regression, groups: Sequence[Flags]) -> Floats:
    """A row of `_COLUMNS` for each group of the design's columns."""
    design, solution = fit.design, fit.solution
    if fit.rank < len(design.names):
        aliased = listed(np.delete(design.names, solution.kept))
        raise ValueError(
            f"there are aliased coefficients in the model: the other columns determine {aliased}"
        )
    if not design.has_intercept:
        warn("No intercept: vifs may not be sensible.")
    if len(design.term_labels) < 2:
        raise ValueError("model contains fewer than 2 terms, so there is no collinearity to measure")
    # A group's covariance with the other columns in the model, over what it would be without them.
    centred = solution.triangle[int(design.has_intercept) : -1, :-1]
    logs = [_log_volume(solution.inverse[group].T) + _log_volume(centred[:, group]) for group in groups]
    df = np.count_nonzero(groups, axis=1)
    return np.array([np.exp(2 * np.array(logs)), df, np.exp(logs / df)]).T


def _log_volume(columns: Floats) -> float:
    return float(np.log(np.abs(triangle_of(columns).diagonal())).sum())


def _by_predictor(fit: Regression) -> Any:
    variables = fit.frame.terms.variables
    terms = [
        [x for part in block for x in _names_in(variables[part.label])]
        for block in fit.design.blocks
        if block
    ]
    predictors = list(dict.fromkeys(name for term in terms for name in term))
    circles = [{name for term in terms if focus in term for name in term} for focus in predictors]
    numbers = [[j + 1 for j, term in enumerate(terms) if circle.issuperset(term)] for circle in circles]
    table = _inflations(fit, [np.isin(fit.design.assign, own) for own in numbers])
    if (table[:, 1] == 1).all():
        message("VIFs computed for predictors")
        return vector(table[:, 0])
    message("GVIFs computed for predictors")

    def joined(names: set[str]) -> str:
        return ", ".join(name for name in predictors if name in names) or _NONE

    columns = dict(zip(_COLUMNS, table.T, strict=True)) | {
        "Interacts With": [joined(circle - {x}) for x, circle in zip(predictors, circles, strict=True)],
        "Other Predictors": [joined(set(predictors) - circle) for circle in circles],
    }
    return frame(columns, pd.Index(predictors, dtype=object))


def _names_in(node: Node) -> list[str]:
    if isinstance(node, Call) and node.function not in ("$", "[", "[["):
        return [name for argument in node.arguments for name in _names_in(argument)]
    return [label(node)] if isinstance(node, Name | Call) else []
