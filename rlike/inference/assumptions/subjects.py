"""What a check is run on: a fit or a formula, and other variables for the same rows."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.core.conditions import Caution, listed, warn
from rlike.core.dispatch import no_method
from rlike.core.types import Floats, Ints
from rlike.formulas.frames import ModelFrame
from rlike.formulas.parsed import Formula
from rlike.formulas.sides import frame_for
from rlike.inference.influence.measures import REGRESSIONS
from rlike.models.linear import LinearFit, lm
from rlike.models.regression import Regression
from rlike.numerics.least_squares import Solution, least_squares
from rlike.values.labels import COUNTED


def fit_of(subject: Any, function: str, **arguments: Any) -> Regression:
    """A fit as it is, or a formula fitted by `lm` with the arguments."""
    if isinstance(subject, str | Formula):
        subject = lm(subject, **arguments)
        if isinstance(subject, Regression):
            return subject
    if not isinstance(subject, Regression):
        raise no_method(function, subject, f"a formula or {REGRESSIONS}")
    if subject.frame.offset is not None or not _is_linear(subject):
        ignored = "offset" if _is_linear(subject) else "family and link"
        warn(f"as in R, {function}() works on a least-squares fit, without the model's {ignored}", Caution)
    return subject


def _is_linear(fit: Regression) -> bool:
    return (fit.distribution.family, fit.distribution.link) == ("gaussian", "identity")


def plain_least_squares(fit: Regression) -> tuple[Solution, Floats]:
    """The solution and residuals of the response on the columns, which is what lmtest tests."""
    if isinstance(fit, LinearFit) and fit.frame.offset is None:
        return fit.solution, fit.residual_array("response")
    solution = least_squares(fit.matrix, fit.y_array, fit.weight_array)
    return solution, fit.y_array - fit.matrix.times(solution.coefficients)


def on_rows_of(fit: Regression, formula: Any, data: Any, argument: str) -> ModelFrame:
    """The variables of a one-sided formula, on the rows that the fit used."""
    frame = frame_for(formula, data, keep_missing=True)
    if not frame.terms.terms:
        raise ValueError(f"'{argument}' must name a variable, as in \"~ x\"")
    frame = frame.taken(places_of(fit, frame.rows.labels, argument))
    if gappy := [label for label in frame.suspects if not frame.variables[label].is_finite()]:
        raise ValueError(
            f"incompatible dimensions: {listed(gappy)} in '{argument}' is missing or infinite in rows that "
            "the fit used; drop those rows and fit again"
        )
    return frame


def places_of(fit: Regression, labels: pd.Index, argument: str) -> Ints:
    """Where the fit's rows are among other rows: by label if there are labels, or else by position."""
    rows = fit.frame.rows
    if labels.name != COUNTED and not labels.equals(rows.source) and labels.is_unique:
        places = labels.get_indexer(rows.labels)
        if (places >= 0).all():
            return places
    if len(labels) == len(rows.source) and rows.places is not None:
        return rows.places
    if len(labels) != len(rows):
        raise ValueError(f"incompatible dimensions: '{argument}' has {len(labels)} rows, the fit {len(rows)}")
    return np.arange(len(rows))
