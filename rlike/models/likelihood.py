"""The log-likelihood of a fit, and the criteria made from it."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.conditions import warn
from rlike.core.records import as_text, printout
from rlike.language.echo import Echo
from rlike.models.distributions import normal_log_likelihood
from rlike.models.generalized import GeneralizedFit
from rlike.models.generics import AIC, BIC, extractAIC, logLik
from rlike.models.linear import LinearFit
from rlike.models.negative_binomial import NegativeBinomialFit
from rlike.models.regression import Regression
from rlike.printing.numbers import format_number
from rlike.values.atoms import number
from rlike.values.attributes import attributes_of, with_attributes
from rlike.values.frames import frame
from rlike.values.vectors import Vector, vector


def _keeping_attributes(operation: Callable[..., Any]) -> Callable[..., Any]:
    def operate(self: LogLikelihood, *other: Any) -> Any:
        result = operation(self, *other)
        return (
            with_attributes(LogLikelihood(result), attributes_of(self)) if type(result) is float else result
        )

    return operate


class LogLikelihood(float):
    """A float that shows its number of parameters. As in R, it keeps them through arithmetic."""

    __add__, __radd__ = _keeping_attributes(float.__add__), _keeping_attributes(float.__radd__)
    __sub__, __rsub__ = _keeping_attributes(float.__sub__), _keeping_attributes(float.__rsub__)
    __mul__, __rmul__ = _keeping_attributes(float.__mul__), _keeping_attributes(float.__rmul__)
    __truediv__ = _keeping_attributes(float.__truediv__)
    __rtruediv__ = _keeping_attributes(float.__rtruediv__)
    __neg__ = _keeping_attributes(float.__neg__)
    __str__ = float.__repr__

    def __repr__(self) -> str:
        return as_text(printout(self))


@printout.register(LogLikelihood)
def _lines(x: LogLikelihood, /, digits: int | None = None) -> list[str]:
    return [f"'log Lik.' {format_number(x, digits)} (df={attributes_of(x)['df']})"]


@logLik.register(Regression)
def _log_likelihood(object: Regression) -> LogLikelihood:
    value, df, n_rows = object.log_likelihood()
    return with_attributes(LogLikelihood(value), {"df": df, "nobs": n_rows})


@logLik.register(LinearFit)
def _linear_log_likelihood(object: LinearFit, REML: bool = False) -> LogLikelihood:
    if not REML:
        return _log_likelihood(object)
    weights, n_rows = object.weight_array, object.df_residual
    value = normal_log_likelihood(
        object.total_deviance, n_rows, None if weights is None else weights[weights > 0]
    )
    value -= np.log(np.abs(object.solution.triangle.diagonal()[:-1])).sum()
    return with_attributes(LogLikelihood(value), {"df": object.rank + 1, "nobs": n_rows})


@logLik.register(LogLikelihood)
def _itself(object: LogLikelihood) -> LogLikelihood:
    return object


@AIC.register(Regression, LogLikelihood)
def _aic(object: Any, *others: Any, k: float = 2) -> Any:
    return _criteria(AIC, [object, *others], lambda _: k)


@BIC.register(Regression, LogLikelihood)
def _bic(object: Any, *others: Any) -> Any:
    return _criteria(BIC, [object, *others], math.log)


def _criteria(criterion: Any, fits: Sequence[Any], penalty: Callable[[int], float]) -> Any:
    likelihoods = [logLik(fit) for fit in fits]
    dfs, sizes = ([attributes_of(x)[name] for x in likelihoods] for name in ("df", "nobs"))
    values = [penalty(n) * df - 2 * float(x) for x, df, n in zip(likelihoods, dfs, sizes, strict=True)]
    if len(fits) == 1:
        return values[0]
    if len(set(sizes)) > 1:
        warn("models are not all fitted to the same number of observations")
    echo = Echo(criterion)
    names = [echo.text(f"model {place + 1}", place) for place in range(len(fits))]
    return frame({"df": dfs, criterion.__name__: values}, pd.Index(names, dtype=object))


@extractAIC.register(Regression)
def _extract(fit: Regression, scale: float = 0, k: float = 2) -> Vector:
    n_rows, scale, k = len(fit.frame), number(scale, "scale"), number(k, "k")
    edf = n_rows - fit.df_residual
    if isinstance(fit, NegativeBinomialFit):
        return vector([edf, k * edf - fit.twologlik])  # theta is not counted
    if isinstance(fit, GeneralizedFit):
        return vector([edf, fit.aic + (k - 2) * edf])
    rss = fit.total_deviance
    return vector([edf, (rss / scale - n_rows if scale > 0 else n_rows * np.log(rss / n_rows)) + k * edf])
