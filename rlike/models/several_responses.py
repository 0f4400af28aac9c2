"""`lm` with a matrix as its response: one fit for each column, on the same rows and design."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rlike.core.generics import coef, summary
from rlike.core.naming import match_choice
from rlike.core.records import printout
from rlike.language.deparse import label
from rlike.language.syntax import Call, Name
from rlike.models.fits import Fit
from rlike.models.generics import deviance, df_residual, fitted, nobs, predict, resid, residuals, sigma
from rlike.models.regression import Regression
from rlike.values.frames import matrix_of
from rlike.values.lists import RList, pairs_of
from rlike.values.series import named
from rlike.values.vectors import vector


@dataclass(frozen=True, repr=False, eq=False)
class MultipleFit(Fit):
    """A fit from `lm` of several responses."""

    R_CLASS = ("mlm", "lm")
    FIELDS = (
        "coefficients", "residuals", "rank", "fitted.values", "df.residual", "xlevels", "call", "terms",
        "model",
    )  # fmt: skip

    fits: tuple[Regression, ...]
    response_names: tuple[str, ...] | None

    def side_by_side(self, part: Callable[[Regression], Any]) -> Any:
        """A matrix with a named vector from each fit as a column."""
        columns = [part(fit) for fit in self.fits]
        return matrix_of(np.column_stack(columns), columns[0].index, self.response_names)

    def one_each(self, part: Callable[[Regression], float]) -> Any:
        values = np.array([part(fit) for fit in self.fits])
        return vector(values) if self.response_names is None else named(values, self.response_names)

    def response_labels(self) -> list[str]:
        """The columns' names; or the arguments of `cbind`, if none has a name; or Y1, Y2 and so on."""
        written, names = self.frame.terms.formula.response, self.response_names
        bound = written.arguments if isinstance(written, Call) and written.function == "cbind" else ()
        if names is None and len(bound) == len(self.fits):
            return list(map(label, bound))
        return [name or f"Y{place}" for place, name in enumerate(names or [""] * len(self.fits), 1)]

    # R's fields.

    @property
    def coefficients(self) -> Any:
        return self.side_by_side(coef)

    @property
    def residuals(self) -> Any:
        return self.side_by_side(lambda fit: fit.residuals)

    @property
    def fitted_values(self) -> Any:
        return self.side_by_side(lambda fit: fit.fitted_values)

    @property
    def rank(self) -> int:
        return self.fits[0].rank

    @property
    def df_residual(self) -> int:
        return self.fits[0].df_residual


class ByResponse(RList):
    """A list with a result for each response."""

    R_CLASS = ("listof",)


@printout.register(ByResponse)
def _lines(x: ByResponse, /, digits: int | None = None) -> list[str]:
    return [line for name, part in pairs_of(x) for line in (f"{name} :", *printout(part, digits), "")]


@summary.register(MultipleFit)
def _summary(object: MultipleFit, correlation: bool = False) -> ByResponse:
    summaries = []
    for name, fit in zip(object.response_labels(), object.fits, strict=True):
        formula = replace(object.frame.terms.formula, response=Name(name))
        call = replace(fit.call, written=fit.call.written | {"formula": formula.node})
        summaries.append((f"Response {name}", summary(replace(fit, call=call), correlation)))
    return ByResponse(summaries)


@coef.register(ByResponse)
def _tables(object: ByResponse) -> ByResponse:
    return ByResponse((name, coef(part)) for name, part in pairs_of(object))


@coef.register(MultipleFit)
def _coef(object: MultipleFit) -> Any:
    return object.coefficients


@fitted.register(MultipleFit)
def _fitted(object: MultipleFit) -> Any:
    return object.side_by_side(fitted)


@resid.register(MultipleFit)
@residuals.register(MultipleFit)
def _residuals(object: MultipleFit, type: str = "working") -> Any:
    type = match_choice(type, ("working", "response", "deviance", "pearson"), "type")
    return object.side_by_side(lambda fit: residuals(fit, type))


@predict.register(MultipleFit)
def _predict(object: MultipleFit, newdata: Any = None, *, na_action: Any = None) -> Any:
    if newdata is None:
        return object.fitted_values
    return object.side_by_side(lambda fit: predict(fit, newdata, na_action=na_action))


@sigma.register(MultipleFit)
def _sigma(object: MultipleFit) -> Any:
    return object.one_each(sigma)


@deviance.register(MultipleFit)
def _deviance(object: MultipleFit) -> Any:
    return object.one_each(deviance)


@df_residual.register(MultipleFit)
def _df_residual(object: MultipleFit) -> int:
    return object.df_residual


@nobs.register(MultipleFit)
def _nobs(object: MultipleFit) -> int:
    return object.fits[0].n_observations
