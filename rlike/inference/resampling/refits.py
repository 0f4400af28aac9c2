"""A `glm` fitted again to part of its rows: on the columns that it has, where that equals a new fit."""

from dataclasses import replace

import numpy as np
import pandas as pd

from rlike.core.types import Floats, Ints
from rlike.formulas.columns import design_matrix
from rlike.formulas.frames import ModelFrame
from rlike.language.parser import parse
from rlike.language.syntax import Call, Name, Node, variable_names, walk
from rlike.models.generalized import GeneralizedFit, Setting
from rlike.models.generics import predict
from rlike.models.linear import NORMAL
from rlike.models.troubles import report_troubles
from rlike.numerics.irls import Problem, irls
from rlike.numerics.least_squares import least_squares
from rlike.values.atoms import numbers

# What these give for a row does not depend on the other rows.
_ROW_WISE = frozenset(
    {"(", "+", "-", "*", "/", "^", "<", "<=", ">", ">=", "==", "!=", "&", "|", "!", "I", "ifelse"}
    | {"abs", "sqrt", "exp", "log", "log2", "log10", "log1p", "sin", "cos", "cbind", "offset"}
)
_FACTORS = ("factor", "as.factor")
# With an intercept, the columns of these span the same space whichever rows they learn from.
_SAME_SPAN = ("poly", "scale")
_HIGHEST_LEVERAGE = 1 - 1e-6


class Refits:
    """The fit's call on some rows of `data`, with its predictions for all of them."""

    def __init__(self, fit: GeneralizedFit, data: pd.DataFrame) -> None:
        _require_same_count(fit, len(data))
        self.fit, self._data = fit, data
        self._call = replace(fit.call, arguments=fit.call.arguments | {"data": data})
        self._whole = Setting.of(self._call, fit.distribution)
        if not np.array_equal(self._whole.response.y, fit.y_array):
            raise ValueError("'data' is not what the model was fitted to: the responses differ")
        self._keeps_columns = (
            type(fit) is GeneralizedFit
            and fit.rank == fit.matrix.n_columns > 0
            and fit.call["start"] is None
            and fit.call["subset"] is None
            and _is_learned_alike(self._whole.frame, data)
            and all(_is_row_wise_argument(fit.call[name], data) for name in ("weights", "offset"))
        )

    def predictions(self, rows: Ints) -> Floats:
        """The means that a fit to these rows gives for every row."""
        if self._keeps_columns and (means := self._from_columns(rows)) is not None:
            return means
        call = replace(self._call, arguments=self._call.arguments | {"data": self._data.take(rows)})
        return numbers(predict(call.run(), self._data, type="response"))

    def _from_columns(self, rows: Ints) -> Floats | None:
        """None if the rows leave a column undetermined, as when they lack a level."""
        whole, family = self._whole, self.fit.distribution
        frame, response = whole.frame.taken(rows), whole.response
        matrix = design_matrix(whole.design, frame)
        weights = None if response.weights is None else response.weights[rows]
        problem = Problem(response.y[rows], family, weights, frame.offset)
        iterations = irls(matrix, problem, whole.control, eta=family.linking.to_eta(response.start[rows]))
        if iterations.solution.rank < matrix.n_columns:
            return None
        report_troubles(iterations, family, family.mean_at(iterations.eta), matrix, whole.design)
        eta, offset = whole.matrix.times(iterations.coefficients), whole.frame.offset
        return family.mean_at(eta if offset is None else eta + offset)

    def squared_errors_without_each(self) -> tuple[float, float] | None:
        """The mean squared error of the fits without each row: on that row, and on all rows.

        For a linear model both follow from the leverages. None if they do not.
        """
        if not self._keeps_columns or self.fit.distribution != NORMAL:
            return None
        matrix, response, offset = self._whole.matrix, self._whole.response, self._whole.frame.offset
        y = response.y if offset is None else response.y - offset
        solution = least_squares(matrix, y, response.weights)
        whitened = matrix.map_products(solution.spread(solution.inverse, 0), np.asarray)
        weights = 1.0 if response.weights is None else response.weights
        hat = weights * np.einsum("ij,ij->i", whitened, whitened)
        if solution.rank < matrix.n_columns or hat.max() > _HIGHEST_LEVERAGE:
            return None
        residuals = y - matrix.times(solution.coefficients)
        predictive = residuals / (1 - hat)
        # Without row i, the residuals grow by whitened @ moves[i].
        moves = whitened * (weights * predictive)[:, None]
        cross_terms = 2 * (residuals @ whitened) @ moves.sum(axis=0)
        growth = cross_terms + np.vdot(whitened.T @ whitened, moves.T @ moves)
        return float(np.mean(predictive**2)), float(np.mean(residuals**2) + growth / len(y) ** 2)


def _require_same_count(fit: GeneralizedFit, n_rows: int) -> None:
    if len(fit.y_array) != n_rows:
        way_out = (
            "drop those with missing values first, by na_omit()"
            if fit.frame.rows.n_dropped
            else "pass the rows that it was fitted to"
        )
        raise ValueError(f"'data' has {n_rows} rows, but the model used {len(fit.y_array)}: {way_out}")


def _is_learned_alike(frame: ModelFrame, data: pd.DataFrame) -> bool:
    """Whether the formula gives the same model on any rows."""
    terms = frame.terms
    in_interactions = {label for term in terms.terms if len(term) > 1 for label in term}
    for label, node in terms.variables.items():
        is_main_effect = terms.has_intercept and label != terms.response and label not in in_interactions
        wrappers = _FACTORS + _SAME_SPAN * is_main_effect
        if isinstance(node, Call) and node.function in wrappers:
            node, *settings = node.arguments
            if any(name in data.columns for x in settings for name in variable_names(x)):
                return False
        if not _is_row_wise(node, data):
            return False
    return True


def _is_row_wise_argument(given: object, data: pd.DataFrame) -> bool:
    return given is None or (isinstance(given, str) and _is_row_wise(parse(given), data))


def _is_row_wise(node: Node, data: pd.DataFrame) -> bool:
    return all(
        part.function in _ROW_WISE
        if isinstance(part, Call)
        else not isinstance(part, Name) or part.name in data.columns
        for part in walk(node)
    )
