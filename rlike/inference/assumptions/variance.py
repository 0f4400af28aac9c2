"""The test of Breusch and Pagan (1979) for unequal variances, and its form by Koenker (1981)."""

from typing import Any

import numpy as np

from rlike.classical.results import HypothesisTest
from rlike.core.dispatch import public
from rlike.formulas.columns import design_matrix
from rlike.formulas.design import design_of
from rlike.language.echo import Echo
from rlike.numerics.least_squares import least_squares
lazy from rlike.classical.hypotheses import chi_squared_fields
lazy from rlike.inference.assumptions.subjects import fit_of, on_rows_of, plain_least_squares


@public
def bptest(
    formula: Any, varformula: Any = None, studentize: bool = True, data: Any = None, weights: Any = None
) -> HypothesisTest:
    """Test whether the variance of the errors depends on the predictors.

    Parameters
    ----------
    formula
        A fit, or a formula to fit by `lm`.
    varformula : str
        What the variance may depend on, such as `"~ x + I(x^2)"`; by default the model's own terms.
    studentize : bool
        False gives the original statistic, which assumes normal errors.
    data
        Where the variables of the two formulas are.
    weights
        For a formula, as in `lm`. A fit has its own.

    Examples
    --------
    >>> fit = lm("dist ~ speed", data=data("cars"))
    >>> bptest(fit)
        studentized Breusch-Pagan test
    <BLANKLINE>
    data:  fit
    BP = 3.2149, df = 1, p-value = 0.07297
    """
    fit = fit_of(formula, "bptest", data=data, weights=weights)
    if weights is not None and fit is formula:
        raise TypeError("'weights' goes with a formula; a fit is tested with the weights that it has")
    matrix, prior, n = fit.matrix, fit.weight_array, fit.n_observations
    if varformula is not None:
        frame = on_rows_of(fit, varformula, data, "varformula")
        matrix = design_matrix(design_of(frame), frame)
    squares = plain_least_squares(fit)[1] ** 2
    excess = squares * (n / (squares.sum() if prior is None else prior @ squares)) - 1
    if not np.isfinite(excess).all():
        raise ValueError("the residuals are all zero, so there is no variance to test")
    auxiliary = least_squares(matrix, excess, prior)
    if auxiliary.rank < 2:
        raise ValueError("the auxiliary variance regression requires at least an intercept and a regressor")
    statistic = (auxiliary.effects @ auxiliary.effects) / (excess @ excess / n if studentize else 2)
    fields = chi_squared_fields("BP", float(statistic), auxiliary.rank - 1)
    return HypothesisTest(
        statistic=fields["statistic"],
        parameter={"df": auxiliary.rank - 1.0},
        method=("studentized " if studentize else "") + "Breusch-Pagan test",
        p_value={"BP": fields["p_value"]},
        data_name=Echo(bptest).text("formula", 0, formula),
    )
