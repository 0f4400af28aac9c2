"""`predict` and `residuals` for `lm` and `glm`."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rlike.core.conditions import warn
from rlike.core.naming import match_choice
from rlike.core.types import Flags, Floats
from rlike.formulas.evaluation import evaluate_code
from rlike.formulas.frames import ModelFrame
from rlike.models.distributions import Family
from rlike.models.fits import picked_by_name, tail_areas
from rlike.models.generalized import GeneralizedFit
from rlike.models.generics import predict, resid, residuals
from rlike.models.linear import NORMAL, LinearFit
from rlike.models.regression import Regression, quantile_of_t
from rlike.numerics.matrices import DesignMatrix
from rlike.numerics.triangles import column_lengths, row_lengths
from rlike.values.atoms import number, numbers
from rlike.values.attributes import with_attributes
from rlike.values.lists import RList
from rlike.values.series import named
from rlike.values.vectors import simplified

INTERVALS = ("none", "confidence", "prediction")
_RESIDUALS = ("deviance", "pearson", "working", "response", "partial")
_BOUNDS = ["fit", "lwr", "upr"]


class Forecast(NamedTuple):
    """A fit on some rows: its own, or new ones."""

    fit: Regression
    frame: ModelFrame
    matrix: DesignMatrix

    @property
    def is_new(self) -> bool:
        return self.frame is not self.fit.frame

    def eta(self) -> Floats:
        if not self.is_new:
            return self.fit.eta_array
        eta, offset = self.matrix.times(self.fit.beta), self.frame.offset
        return eta if offset is None else eta + offset

    def errors(self, scale: float) -> Floats:
        solution = self.fit.solution
        return scale * self.matrix.map_products(solution.spread(solution.inverse, 0), row_lengths)

    def shown_errors(self, errors: Floats, may_have_names: bool = True) -> Any:
        """R loses their names with one row, and with one coefficient."""
        rows = self.frame.rows
        if may_have_names and len(rows.chosen_labels) > 1 and self.fit.rank > 1:
            return rows.padded(errors)
        return simplified(rows.spread(errors) if rows.pads else errors)

    def flagged(self, result: Any) -> Any:
        """Warn of new rows that break the dependence which made a column aliased."""
        if (
            not self.is_new
            or self.fit.rank == self.matrix.n_columns
            or not (doubtful := self._doubtful()).any()
        ):
            return result
        warn('prediction from rank-deficient fit; attr(*, "non-estim") has doubtful cases')
        rows = self.frame.rows
        places = np.flatnonzero(rows.spread(doubtful, False))
        note = {"non-estim": named(places + 1, rows.source[places])} if result.ndim == 1 else {}
        return with_attributes(result, note)

    def _doubtful(self) -> Flags:
        solution = self.fit.solution
        columns = solution.full_triangle[:, :-1]
        aliased = np.delete(np.arange(columns.shape[1]), solution.kept)
        dependence = np.linalg.lstsq(columns[:, solution.kept], columns[:, aliased])[0].astype(float)
        null_space = solution.spread(-dependence, 0)
        null_space[aliased, np.arange(len(aliased))] = 1
        typical = column_lengths(columns) / math.sqrt(len(self.fit.frame))
        sizes = np.maximum(np.abs(self.matrix.whole()), typical) @ np.abs(null_space)
        return (np.abs(self.matrix.map_products(null_space, np.asarray)) > 1e-6 * sizes).any(axis=1)

    def by_term(self, wanted: Any) -> TermShares:
        fit, design = self.fit, self.fit.design
        fitted_columns = fit.matrix.whole()
        centres = fitted_columns.mean(axis=0) if design.has_intercept else np.zeros(len(fit.beta))
        columns = (self.matrix.whole() if self.is_new else fitted_columns) - centres
        picked = picked_by_name(wanted, design.term_labels, "terms")
        names = [design.term_labels[term] for term in picked]
        return TermShares(
            fit, names, columns, design.assign == picked[:, None] + 1, float(centres @ fit.beta)
        )


class TermShares(NamedTuple):
    """The linear predictor, as a share for each term and the constant that is left."""

    fit: Regression
    names: list[str]
    centred_columns: Floats
    owns: Flags  # for each term, which columns are its own
    constant: float

    def shares(self) -> Floats:
        return self._each(lambda columns, own: np.einsum("ij,j->i", columns, self.fit.beta[own]))

    def unscaled_errors(self) -> Floats:
        inverse = self.fit.solution.spread(self.fit.solution.inverse, 0)
        return self._each(lambda columns, own: row_lengths(columns @ inverse[own]))

    def _each(self, function: Callable[[Floats, Flags], Floats]) -> Floats:
        results = np.empty((len(self.owns), len(self.centred_columns)))
        for term, own in enumerate(self.owns):
            results[term] = function(self.centred_columns[:, own], own)
        return results.T


@predict.register(LinearFit)
def _predict_linear(
    object: LinearFit,
    newdata: Any = None,
    se_fit: bool = False,
    scale: float | None = None,
    df: float = math.inf,
    interval: str = "none",
    level: float = 0.95,
    type: str = "response",
    terms: Any = None,
    pred_var: Any = None,
    weights: Any = None,
    *,
    na_action: Any = None,
) -> Any:
    forecast = Forecast(object, *object.rows_for(newdata, na_action))
    interval = match_choice(interval, INTERVALS, "interval")
    if scale is None:
        scale, df = math.sqrt(object.dispersion), object.df_residual
    else:
        scale = number(scale, "scale")
    extras = {"df": df, "residual.scale": scale}
    if match_choice(type, ("response", "terms"), "type") == "terms":
        return _terms(
            forecast, terms, scale, extras, se_fit, interval, quantile_of_t(tail_areas(level)[1], df)
        )
    rows, fit = forecast.frame.rows, forecast.eta()
    if interval == "none" and not se_fit:
        return forecast.flagged(rows.padded(fit))
    errors = spreads = forecast.errors(scale)
    if interval == "prediction":
        spreads = np.sqrt(errors**2 + _new_variances(forecast, newdata, scale**2, pred_var, weights))
    if interval == "none":
        result = rows.padded(fit)
    else:
        result = rows.padded(_with_bounds(fit, quantile_of_t(tail_areas(level)[1], df) * spreads), _BOUNDS)
    if not se_fit:
        return forecast.flagged(result)
    shown = forecast.shown_errors(errors, forecast.is_new or object.weight_array is not None)
    return RList({"fit": forecast.flagged(result), "se.fit": shown, **extras})


def _with_bounds(fit: Floats, reach: Floats) -> Floats:
    return np.array([fit, fit - reach, fit + reach]).T


def _new_variances(forecast: Forecast, newdata: Any, variance: float, pred_var: Any, weights: Any) -> Any:
    """The variance of a new response on each row."""
    fitted_weights = forecast.fit.weight_array
    if not forecast.is_new:
        warn("predictions on current data refer to _future_ responses")
    if pred_var is None and weights is None:
        if fitted_weights is not None and not forecast.is_new:
            warn("assuming prediction variance inversely proportional to weights used for fitting")
            return variance / fitted_weights
        if fitted_weights is not None:
            warn("Assuming constant prediction variance even though model fit is weighted")
        return variance
    if isinstance(weights, str):
        weights = evaluate_code(
            weights.strip().removeprefix("~"), newdata if forecast.is_new else forecast.fit.model
        )
    variances = variance / numbers(weights, "weights") if pred_var is None else numbers(pred_var, "pred_var")
    rows = forecast.frame.rows
    if len(variances) == len(rows.chosen_labels) and rows.complete is not None:
        variances = variances[rows.complete]
    if len(variances) not in (1, len(rows)) or (variances < 0).any():
        raise ValueError(
            f"'weights' and 'pred_var' take one positive value, or one for each of {len(rows)} rows"
        )
    return variances


def _terms(
    forecast: Forecast,
    wanted: Any,
    scale: float,
    extras: dict[str, float],
    se_fit: bool,
    interval: str,
    quantile: float,
) -> Any:
    terms = forecast.by_term(wanted)
    names, shares = terms.names, terms.shares()

    def table(values: Floats) -> Any:
        return with_attributes(forecast.frame.rows.padded(values, names), {"constant": terms.constant})

    fit = forecast.flagged(table(shares))
    if interval == "none" and not se_fit:
        return fit
    errors = terms.unscaled_errors()
    fields = {"fit": fit, "se.fit": forecast.frame.rows.padded(scale * errors, names)}
    if interval != "none":
        reach = quantile * scale * np.sqrt(errors**2 + (interval == "prediction"))
        fields |= {"lwr": table(shares - reach), "upr": table(shares + reach)}
    return RList(fields | extras)


@predict.register(GeneralizedFit)
def _predict_generalized(
    object: GeneralizedFit,
    newdata: Any = None,
    type: str = "link",
    se_fit: bool = False,
    dispersion: float | None = None,
    terms: Any = None,
    interval: str = "none",
    level: float = 0.95,
    *,
    na_action: Any = None,
) -> Any:
    type = match_choice(type, ("link", "response", "terms"), "type")
    interval = match_choice(interval, INTERVALS, "interval")
    family = object.distribution
    if interval == "prediction" and family != NORMAL:
        raise ValueError(
            f"a prediction interval needs normal errors, but this is a {family.family} model with the "
            f'{family.link} link; interval="confidence" gives an interval for its mean'
        )
    forecast = Forecast(object, *object.rows_for(newdata, na_action))
    rows, eta = forecast.frame.rows, forecast.eta()
    if type != "terms" and interval == "none" and not se_fit:
        return forecast.flagged(rows.padded(eta if type == "link" else family.mean_at(eta)))
    scale = math.sqrt(object.dispersion if dispersion is None else number(dispersion, "dispersion"))
    quantile = quantile_of_t(tail_areas(level)[1], object.test_df if dispersion is None else math.inf)
    if type == "terms":
        return _terms(forecast, terms, scale, {"residual.scale": scale}, se_fit, interval, quantile)
    errors = spreads = forecast.errors(scale)
    if interval == "prediction":
        spreads = np.sqrt(errors**2 + _new_variances(forecast, newdata, scale**2, None, None))
    fit = eta if interval == "none" else _with_bounds(eta, quantile * spreads)
    if type == "response":
        mean, slope = family.mean_and_slope(eta)
        fit = mean if interval == "none" else _as_means(fit, family)
        errors = errors * np.abs(slope)
    result = forecast.flagged(rows.padded(fit, _BOUNDS))
    if not se_fit:
        return result
    shown = rows.padded(errors) if type == "response" else forecast.shown_errors(errors)
    return RList({"fit": result, "se.fit": shown, "residual.scale": scale})


def _as_means(etas: Floats, family: Family) -> Floats:
    """Map an interval to the response's scale, once it is clipped to where the link is valid."""
    etas = etas.copy()
    if family.linking.needs_positive_eta or family.link == "inverse":
        side = np.where(etas[:, :1] < 0, -1.0, 1.0) if family.link == "inverse" else 1.0
        etas[:, 1:] = side * np.maximum(side * etas[:, 1:], 0)
    means = family.mean_at(etas)
    means[:, 1:] = np.sort(np.clip(means[:, 1:], *family.MEAN_RANGE), axis=1)
    return means


@resid.register(Regression)
@residuals.register(Regression)
def _residuals(object: Regression, type: str | None = None) -> Any:
    default = "deviance" if isinstance(object, GeneralizedFit) else "working"
    type, rows = match_choice(type or default, _RESIDUALS, "type"), object.frame.rows
    if type != "partial":
        return rows.padded(object.residual_array(type))
    terms = Forecast(object, object.frame, object.matrix).by_term(None)
    partial = terms.shares() + object.residual_array("working")[:, None]
    return with_attributes(rows.padded(partial, terms.names), {"constant": terms.constant})
