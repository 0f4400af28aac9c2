"""`cv_glm`: the prediction error of a model, by cross-validation (Davison and Hinkley 1997, section 6.4)."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.progress import progress
from rlike.core.types import Floats, Ints
from rlike.formulas.scope import as_data
from rlike.inference.calls import matched_call
from rlike.models.generalized import GeneralizedFit
from rlike.values.atoms import number
from rlike.values.frames import frame
from rlike.values.lists import RList
from rlike.values.vectors import vector
lazy from rlike.inference.resampling.refits import Refits
lazy from rlike.probability.indices import without_replacement


@public
def cv_glm(data: Any, glmfit: Any, cost: Callable[[Any, Any], Any] | None = None, K: Any = None) -> RList:
    """Estimate the prediction error of a `glm` by cross-validation.

    Parameters
    ----------
    data
        The frame that the model was fitted to.
    glmfit
        A fit from `glm`.
    cost
        A function of the observed and the predicted responses that gives one number. By default, the
        mean squared error.
    K : int
        How many folds. By default one for each row.

    Returns
    -------
    list
        `call`, `K`, and `delta`: the estimate, and the estimate adjusted for the folds' smaller size.

    Examples
    --------
    >>> cars = data("cars")
    >>> cv_glm(cars, glm("dist ~ speed", data=cars)).delta
    [1] 246.4054 246.2067
    """
    call = matched_call(cv_glm, locals())
    if not isinstance(glmfit, GeneralizedFit):
        raise TypeError(
            f"'glmfit' must be a fit from glm(), not a {type(glmfit).__name__}; the call is "
            "cv_glm(data, fit), and glm() without a family fits the model of lm()"
        )
    if cost is not None and not callable(cost):
        raise TypeError("'cost' must be a function of the observed and predicted responses; give K by name")
    refits = Refits(glmfit, _as_rows(data))
    n_rows = len(glmfit.y_array)
    n_folds = _fold_count(n_rows if K is None else number(K, "K"), n_rows)
    folds = without_replacement(n_folds * math.ceil(n_rows / n_folds), n_rows) % n_folds
    errors = refits.squared_errors_without_each() if cost is None and n_folds == n_rows else None
    measure = _mean_square if cost is None else _checked(cost)
    held_out, overall = errors or _costs(refits, folds, measure)
    adjusted = held_out + measure(glmfit.y_array, glmfit.mean_array) - overall
    return RList({"call": call, "K": n_folds, "delta": vector(np.array([held_out, adjusted]))})


def _as_rows(data: Any) -> pd.DataFrame:
    if (rows := as_data(data)) is None:
        raise TypeError("'data' must be the data frame that the model was fitted to")
    return rows if isinstance(rows, pd.DataFrame) else frame(rows)


def _fold_count(wanted: float, n_rows: int) -> int:
    """The nearest count that makes folds of about one size."""
    if not 1 < wanted <= n_rows:
        raise ValueError(f"'K' outside allowable range: it is {wanted:g}, and must be from 2 to {n_rows}")
    even = np.rint(n_rows / np.arange(1, n_rows // 2 + 1))
    count = int(even[np.abs(even - round(wanted)).argmin()])
    if count != wanted:
        warn(f"'K' has been set to {count:f}")
    return count


def _mean_square(observed: Floats, predicted: Floats) -> float:
    return float(np.mean((observed - predicted) ** 2))


def _checked(cost: Callable[[Any, Any], Any]) -> Callable[[Floats, Floats], float]:
    return lambda observed, predicted: number(cost(vector(observed.copy()), vector(predicted.copy())), "cost")


def _costs(refits: Refits, folds: Ints, measure: Callable[[Floats, Floats], float]) -> tuple[float, float]:
    """The average cost of the fits without each fold: on that fold, and on all rows."""
    y, held_out, overall = refits.fit.y_array, 0.0, 0.0
    for fold in progress(np.unique(folds), "Cross-validation"):
        is_out = folds == fold
        predicted = refits.predictions(np.flatnonzero(~is_out))
        share = float(is_out.mean())
        held_out += share * measure(y[is_out], predicted[is_out])
        overall += share * measure(y, predicted)
    return held_out, overall
