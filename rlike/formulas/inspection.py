"""The stages between a formula and a fit, as users see them."""

from typing import Any

import numpy as np

from rlike.core.dispatch import generic, public
from rlike.formulas.algebra import Terms, expand
from rlike.formulas.columns import design_matrix
from rlike.formulas.design import Design, design_of
from rlike.formulas.frames import ModelFrame
from rlike.formulas.parsed import Formula, to_formula
from rlike.formulas.scope import as_data
from rlike.formulas.sides import frame_for
from rlike.language.syntax import variable_names
from rlike.values.atoms import texts
from rlike.values.attributes import with_attributes
from rlike.values.frames import Frame, frame, matrix_of
from rlike.values.lists import RList
from rlike.values.vectors import vector


@generic
def formula(x: Any) -> Formula:
    """The formula of the fit `x`, with any `.` written out; or the text `x` as a formula.

    Examples
    --------
    >>> formula(lm("dist ~ .", data=data("cars")))
    dist ~ speed
    """
    return x.formula if isinstance(x, Terms) else to_formula(x)


@public
def as_formula(object: Any) -> Formula:
    """The text `object` as a formula. Models take the text itself, too.

    Examples
    --------
    >>> as_formula(paste("y ~", paste(c("a", "b"), collapse="+")))
    y ~ a + b
    """
    return formula(object)


@public
def reformulate(termlabels: Any, response: str | None = None, intercept: bool = True) -> Formula:
    """A formula from its parts.

    Parameters
    ----------
    termlabels
        The terms, as text.
    response : str
        The left side.
    intercept : bool
        False adds `- 1`.

    Examples
    --------
    >>> reformulate(c("a", "log(b)"), "y")
    y ~ a + log(b)
    """
    return to_formula(f"{response or ''} ~ {' + '.join(texts(termlabels)) or 1}{'' if intercept else ' - 1'}")


@public
def all_vars(expr: Any) -> Any:
    """The names of the variables in the formula `expr`.

    Examples
    --------
    >>> all_vars("log(y) ~ a * b")
    [1] "y" "a" "b"
    """
    return vector(np.array(variable_names(formula(expr).node), object))


@generic
def terms(x: Any, data: Any = None) -> Terms:
    """The terms of the fit or formula `x`, multiplied out. `data` gives the meaning of a `.`.

    Examples
    --------
    >>> attr(terms("y ~ a * b"), "term.labels")
    [1] "a"   "b"   "a:b"
    """
    return described(expand(to_formula(x), as_data(data)))


def described(found: Terms) -> Terms:
    """The terms with the attributes that `attr` reads."""
    attributes = {
        "term.labels": vector(np.array(found.labels, object)),
        "order": vector(np.array([len(term) for term in found.terms])),
        "intercept": int(found.has_intercept),
        "response": int(found.response is not None),
    }
    return with_attributes(found, attributes)


@generic
def model_frame(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
    drop_unused_levels: bool = False,
) -> Frame:
    """The variables of a fit or a formula, on the rows that a model uses.

    Parameters
    ----------
    formula
        A fit, or a formula.
    data, subset, na_action
        With a formula: as in `lm`.
    drop_unused_levels : bool
        With a formula: drop levels as a fit does.

    Examples
    --------
    >>> head(model_frame("log(dist) ~ speed", data("cars")), 2)
      log(dist) speed
    1 0.6931472     4
    2 2.3025851     4
    """
    return frame_table(
        frame_for(formula, data, subset=subset, na_action=na_action, keep_levels=not drop_unused_levels)
    )


@generic
def model_matrix(object: Any, data: Any = None, contrasts_arg: Any = None) -> Any:
    """The design matrix of a fit or a formula.

    Parameters
    ----------
    object
        A fit, or a formula.
    data
        The data. With a fit: other rows, to be coded as the fit's were.
    contrasts_arg : dict
        With a formula: as `contrasts` in `lm`.

    Examples
    --------
    >>> head(model_matrix("~ wool", data("warpbreaks")), 2)
      (Intercept) woolB
    1           1     0
    2           1     0
    """
    variables = frame_for(formula(object), data, keep_levels=True)
    return matrix_table(design_of(variables, contrasts_arg), variables)


def frame_table(variables: ModelFrame) -> Frame:
    """A matrix among the variables becomes one column for each of its own."""
    columns = {}
    for label, variable in variables.variables.items():
        name = variables.name_of(label)
        if variable.width == 1:
            columns[name] = variable.as_numbers().ravel() if variable.kind == "numeric" else variable.as_r()
        else:
            for j, suffix in enumerate(variable.column_names or [""] * variable.width):
                columns[f"{name}.{suffix or j + 1}"] = variable.as_numbers()[:, j]
    return frame(columns, variables.rows.labels)


def matrix_table(design: Design, variables: ModelFrame) -> Any:
    attributes: dict[str, Any] = {"assign": vector(design.assign.copy())}
    if design.contrasts:
        attributes["contrasts"] = RList(design.contrasts)
    names = design.index if design.names else None
    matrix = matrix_of(design_matrix(design, variables).whole(), variables.rows.labels, names)
    return with_attributes(matrix, attributes)
