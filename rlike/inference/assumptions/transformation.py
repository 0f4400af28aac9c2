"""The profile likelihood of the power of the response, after Box and Cox (1964)."""

from typing import Any

import numpy as np

from rlike.core.conditions import Caution, warn
from rlike.core.dispatch import GENERICS, public
from rlike.core.types import Floats
from rlike.language.echo import Echo
from rlike.models.regression import Regression
from rlike.numerics.interpolation import interpolated
from rlike.values.atoms import number, numbers
from rlike.values.lists import RList
from rlike.values.vectors import vector
lazy from rlike.inference.assumptions.basis import Basis
lazy from rlike.inference.assumptions.subjects import fit_of

_SMOOTH_POINTS = 100


class BoxCoxProfile(RList):
    """The list of `x`, the powers, and `y`, their log-likelihoods. It has a method of `plot`."""


@public
def boxcox(
    object: Any,
    lambda_: Any = None,
    plotit: bool = True,
    interp: bool | None = None,
    eps: float = 1 / 50,
    xlab: str | None = None,
    ylab: str | None = None,
    *,
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
) -> BoxCoxProfile:
    """Draw the log-likelihood of each power of the response, and give it as the list of `x` and `y`.

    Parameters
    ----------
    object
        A fit, or a formula to fit by `lm`. The response must be positive.
    lambda_
        The powers, where 0 is the logarithm. By default from -2 to 2 by 0.1.
    plotit : bool
        Whether to draw.
    interp : bool
        Whether to give 100 points of a spline through the values. By default, when drawing fewer.
    eps : float
        A power within this of 0 is computed from a series.
    xlab, ylab : str
        The titles of the axes.
    data, subset, weights, na_action
        As in `lm`. With a fit, they change it as in `update`.

    Examples
    --------
    >>> profile = boxcox(lm("dist ~ speed", data=data("cars")))
    >>> round(at(profile.x)[which_max(profile.y)], 3)
    0.424
    """
    given = {"data": data, "subset": subset, "weights": weights, "na_action": na_action}
    given = {name: value for name, value in given.items() if value is not None}
    fit = fit_of(object, "boxcox", **given)
    if given and fit is object:
        fit = fit.call.changed(**given).run()
    powers = -2 + np.arange(41) * 0.1 if lambda_ is None else numbers(lambda_, "lambda_").flatten()
    if not (len(powers) and np.isfinite(powers).all()):
        raise ValueError("'lambda_' must hold finite powers, such as seq(-2, 2, by=0.1)")
    heights = _log_likelihoods(fit, powers, number(eps, "eps"))
    interp = (plotit and len(powers) < _SMOOTH_POINTS) if interp is None else interp
    if interp:
        knots, places = np.unique(powers, return_index=True)
        powers = np.linspace(knots[0], knots[-1], _SMOOTH_POINTS)
        heights = interpolated(knots, heights[places], powers)
    profile = BoxCoxProfile({"x": vector(powers), "y": vector(heights)})
    if not plotit:
        return profile
    titles = {name: title for name, title in (("xlab", xlab), ("ylab", ylab)) if title is not None}
    GENERICS["plot"](profile, **titles)
    return Echo(boxcox).invisible(profile)


def _log_likelihoods(fit: Regression, powers: Floats, eps: float) -> Floats:
    if (least := fit.y_array.min()) <= 0:
        raise ValueError(
            f"response variable must be positive: {fit.frame.terms.response} goes down to {least:g}; "
            "add a constant to it"
        )
    if not fit.df_residual:
        raise ValueError("the fit has no residual degrees of freedom, so every power fits it perfectly")
    logs = np.log(fit.y_array)
    basis = Basis(fit.matrix, fit.solution)
    roots = _root_weights(fit)
    logs -= logs.mean()  # in units of its geometric mean, the response needs no Jacobian

    def parts(block: slice) -> tuple[Floats, Floats]:
        rows = basis.rows(block)
        return _powered(logs[block], powers, eps), rows if roots is None else rows * roots[block, None]

    def squares(block: slice) -> Floats:
        responses, rows = parts(block)
        responses -= effects @ rows.T
        return np.einsum("ij,ij->i", responses, responses)

    effects = basis.total(lambda block: np.matmul(*parts(block)), len(powers))
    return -len(logs) / 2 * np.log(basis.total(squares, len(powers)))


def _root_weights(fit: Regression) -> Floats | None:
    if fit.n_observations < len(fit.y_array):
        raise ValueError("'qr' and 'y' must have the same number of rows: leave out the rows of weight zero")
    if fit.weight_array is not None and np.ptp(fit.weight_array):
        warn(
            "as in R, boxcox() weights the columns but not the response; prefer a fit without weights",
            Caution,
        )
    return None if fit.working_weight_array is None else np.sqrt(fit.working_weight_array)


def _powered(logs: Floats, powers: Floats, eps: float) -> Floats:
    """(y^power - 1) / power, with a row for each power."""
    values = np.multiply.outer(powers, logs)
    is_small = np.abs(powers) <= max(eps, 0)
    small = values[is_small]
    np.exp(values, out=values)
    values -= 1
    values /= powers[:, None]
    values[is_small] = logs * (1 + small / 2 * (1 + small / 3 * (1 + small / 4)))
    return values
