"""`simulate`: new responses, drawn from a fit as R draws them."""

from contextlib import nullcontext
from typing import Any

import numpy as np

from rlike.base.arguments import count
from rlike.core.conditions import warn
from rlike.core.dispatch import generic, no_method
from rlike.core.types import Array
from rlike.models.regression import Regression
from rlike.probability import rbinom, rnorm, rpois, set_seed
from rlike.values.atoms import numbers
from rlike.values.factors import Coded
from rlike.values.frames import Frame, frame_of
lazy from rlike.probability.stream import stream

Columns = list[tuple[str, Any]]  # those of one simulation, each with the end of its name


@generic
def simulate(object: Any, *args: Any, **kwargs: Any) -> Any:
    """Draw new responses from a fit: a data frame with a column for each simulation.

    Parameters
    ----------
    object
        A fit from `lm`, or from `glm` with the gaussian, binomial or poisson family. A response of
        successes and failures gives two columns for each simulation.
    nsim : int
        How many simulations; by default 1.
    seed : int
        A seed for this call alone: the random stream then goes on as if it had not been made.

    Examples
    --------
    >>> head(simulate(lm("dist ~ speed", data=data("cars")), nsim=2, seed=1), 2)
            sim_1      sim_2
    1 -11.4840606   4.273244
    2   0.9748986 -11.262173
    """
    raise no_method("simulate", object, "a fit from lm or glm")


@simulate.register(Regression)
def _simulate(object: Regression, nsim: int = 1, seed: int | None = None) -> Frame:
    family, rows = object.distribution.family, object.frame.rows
    if family not in _DRAWS:
        raise NotImplementedError(f"family '{family}' not implemented; simulate() takes {', '.join(_DRAWS)}")
    if (nsim := count(nsim, "nsim")) < 1:
        raise ValueError("invalid 'nsim' argument: ask for at least one simulation")
    with nullcontext() if seed is None else stream.set_aside():
        if seed is not None:
            set_seed(seed)
        simulations = _DRAWS[family](object, nsim)
    names = [f"sim_{k}{suffix}" for k, columns in enumerate(simulations, 1) for suffix, _ in columns]
    values = [x for columns in simulations for _, x in columns]
    return frame_of(names, values, rows.chosen_labels if rows.pads else rows.labels)


def _padded(fit: Regression, values: Array, fill: float = np.nan) -> Array:
    return fit.frame.rows.spread(values, fill) if fit.frame.rows.pads else values


def _normal(fit: Regression, nsim: int) -> list[Columns]:
    weights = np.ones(len(fit.y_array)) if fit.weight_array is None else fit.weight_array
    # As in R, a row that na_exclude keeps a place for uses up a draw too.
    spreads = _padded(fit, np.sqrt(fit.total_deviance / weights / fit.df_residual), 1)
    errors = numbers(rnorm(nsim * len(spreads), sd=spreads)).reshape(nsim, -1)
    return [[("", x)] for x in _padded(fit, fit.mean_array) + errors]


def _counts(fit: Regression, nsim: int) -> list[Columns]:
    if fit.weight_array is not None and (fit.weight_array != 1).any():
        warn("ignoring prior weights")
    draws = np.reshape(rpois(nsim * len(fit.y_array), fit.mean_array), (nsim, -1))
    return [[("", _padded(fit, np.asarray(x)))] for x in draws]


def _successes(fit: Regression, nsim: int) -> list[Columns]:
    """In the form of the fit's own response: a factor, successes and failures, or proportions."""
    response = fit.frame.response
    sizes = np.ones(len(fit.y_array)) if fit.weight_array is None else fit.weight_array
    if (sizes % 1).any():
        raise ValueError("cannot simulate from non-integer prior.weights: they count the trials in each row")
    is_factor = response.kind in ("factor", "character")
    if is_factor and len(response.levels) != 2:
        raise ValueError(f"simulate() needs a response with 2 levels, but it has {len(response.levels)}")
    draws = numbers(rbinom(nsim * len(sizes), 1 if is_factor else sizes, fit.mean_array)).reshape(nsim, -1)
    if is_factor:
        return [[("", Coded(_padded(fit, x.astype(int), -1), response.levels).as_factor())] for x in draws]
    if response.width == 1:
        return [[("", _padded(fit, x / sizes))] for x in draws]
    won, lost = (f".{name or k}" for k, name in enumerate(response.column_names or ("", ""), 1))
    return [[(won, _padded(fit, x)), (lost, _padded(fit, sizes - x))] for x in draws]


_DRAWS = {"gaussian": _normal, "binomial": _successes, "poisson": _counts}
