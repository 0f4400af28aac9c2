"""`predict` and `confint` for `lda` and `qda`, with intervals that R lacks."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from rlike.core.naming import match_choice
from rlike.core.types import Flags, Floats
from rlike.formulas.rows import Rows
from rlike.models.discriminants.fits import DiscriminantFit, normalised
from rlike.models.discriminants.linear import LinearDiscriminants
from rlike.models.discriminants.quadratic import QuadraticDiscriminants
from rlike.models.fits import picked_by_name, tail_areas
from rlike.models.generics import confint, nobs, predict
from rlike.models.prediction import INTERVALS
from rlike.numerics.matrices import DesignMatrix
from rlike.printing.numbers import format_percents
from rlike.values.atoms import with_missing
from rlike.values.frames import Frame, frame, matrix_of
from rlike.values.lists import RList


@predict.register(LinearDiscriminants)
def _predict_linear(
    object: LinearDiscriminants,
    newdata: Any = None,
    prior: Any = None,
    dimen: int | None = None,
    interval: str = "none",
    level: float = 0.95,
) -> RList:
    count = object.axis_count(dimen)
    if count < object.axes.shape[1] and match_choice(interval, INTERVALS, "interval") == "confidence":
        raise ValueError("a confidence interval is for the posterior from all discriminants; leave out dimen")
    new, matrix = object.rows_for(newdata)
    origin = _prior(object, prior) @ object.mean_array
    scores = object.projected(matrix, origin, object.axes[:, :count], np.asarray)
    fields = _classified(
        object, new.rows, matrix, object.log_densities_at(scores, origin), prior, interval, level
    )
    return RList([*fields[:2], ("x", new.rows.padded(scores, object.axis_names[:count])), *fields[2:]])


@predict.register(QuadraticDiscriminants)
def _predict_quadratic(
    object: QuadraticDiscriminants,
    newdata: Any = None,
    prior: Any = None,
    interval: str = "none",
    level: float = 0.95,
) -> RList:
    new, matrix = object.rows_for(newdata)
    return RList(_classified(object, new.rows, matrix, object.log_densities(matrix), prior, interval, level))


def _prior(fit: DiscriminantFit, given: Any) -> Floats:
    return fit.prior_array if given is None else fit.groups.prior_from(given)


def _classified(
    fit: DiscriminantFit,
    rows: Rows,
    matrix: DesignMatrix,
    densities: Floats,
    prior: Any,
    interval: str,
    level: float,
) -> list[tuple[str, Any]]:
    interval, names = match_choice(interval, INTERVALS, "interval"), fit.groups.names
    log_scores = densities + np.log(_prior(fit, prior))
    posterior = normalised(log_scores)
    fields = [("class", fit.classes(rows, posterior)), ("posterior", rows.padded(posterior, names))]
    if interval == "confidence":
        is_estimated = prior is None and fit.call["prior"] is None
        bounds = _posterior_bounds(fit, matrix, log_scores, is_estimated, tail_areas(level)[1])
        fields += [
            (name, rows.padded(bound, names)) for name, bound in zip(("lwr", "upr"), bounds, strict=True)
        ]
    if interval == "prediction":
        low, high = tail_areas(level)
        fields.append(("set_", _flag_frame(_covering(posterior, high - low), rows, names)))
    return fields


def _posterior_bounds(
    fit: DiscriminantFit, matrix: DesignMatrix, log_scores: Floats, estimates_prior: bool, area: float
) -> tuple[Floats, Floats]:
    """The delta method on each group's log-odds against the rest."""
    groups = np.arange(log_scores.shape[1])

    def rest(group: int) -> Floats:
        return np.where(groups == group, -np.inf, log_scores)

    def gradient(group: int) -> Floats:
        return (groups == group) - np.nan_to_num(normalised(rest(group)))

    log_odds = log_scores - np.column_stack([special.logsumexp(rest(group), axis=1) for group in groups])
    variances = fit.log_odds_variances(matrix, gradient)
    if estimates_prior:
        variances += np.column_stack([gradient(group) ** 2 @ (1 / fit.groups.counts) for group in groups])
    reach = special.ndtri(area) * np.sqrt(np.maximum(variances, 0))
    return special.expit(log_odds - reach), special.expit(log_odds + reach)


def _covering(posterior: Floats, level: float) -> Flags:
    """Groups by falling posterior, until their sum reaches `level`."""
    order = np.argsort(-posterior, axis=1, kind="stable")
    falling = np.take_along_axis(posterior, order, axis=1)
    is_in = np.empty(posterior.shape, bool)
    np.put_along_axis(is_in, order, falling.cumsum(axis=1) - falling < level, axis=1)
    return is_in


def _flag_frame(flags: Flags, rows: Rows, names: pd.Index) -> Frame:
    if not rows.pads or rows.complete is None:
        return frame(dict(zip(names, flags.T, strict=True)), rows.labels)
    columns = [with_missing(column, ~rows.complete) for column in rows.spread(flags, False).T]
    return frame(dict(zip(names, columns, strict=True)), rows.chosen_labels)


@confint.register(DiscriminantFit)
def _mean_intervals(object: DiscriminantFit, parm: Any = None, level: float = 0.95) -> Any:
    names = [f"{group}:{variable}" for group in object.groups.names for variable in object.variable_names]
    areas = tail_areas(level)
    picked = picked_by_name(parm, names)
    errors, dfs = object.mean_errors()
    reach = (errors * special.stdtrit(dfs, areas[1])[:, None]).ravel()
    bounds = object.mean_array.reshape(-1, 1) + np.outer(reach, [-1, 1])
    return matrix_of(bounds[picked], [names[row] for row in picked], format_percents(areas))


@nobs.register(DiscriminantFit)
def _nobs(object: DiscriminantFit) -> int:
    return object.N
