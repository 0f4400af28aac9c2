"""The base of the fits of `lda` and `qda`: distances to the groups, and what follows from them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import is_data_frame
from rlike.core.conditions import listed, warn
from rlike.core.naming import match_choice
from rlike.core.types import Floats, Ints
from rlike.formulas.columns import design_matrix
from rlike.formulas.frames import ModelFrame
from rlike.formulas.parsed import is_formula
from rlike.formulas.rows import Rows
from rlike.formulas.scope import as_new_data
from rlike.language.echo import Echo
from rlike.models.calls import ModelCall, ModelFunction, recorded
from rlike.models.discriminants.groups import PREDICTORS, Groups, matrix_labels
from rlike.models.fits import Fit
from rlike.numerics.matrices import DesignMatrix
from rlike.values.atoms import numbers
from rlike.values.factors import Coded, Factor
from rlike.values.frames import dimnames_of, find_column, matrix_of
from rlike.values.lists import RList
from rlike.values.series import Series, named
from rlike.values.vectors import Vector, vector


@dataclass(frozen=True, repr=False, eq=False)
class DiscriminantFit(Fit):
    groups: Groups
    prior_array: Floats
    mean_array: Floats  # a row for each group

    @property
    def variable_names(self) -> pd.Index:
        return self.design.index[1:]

    @property
    def df_per_mean(self) -> int:
        return df_per_mean(self.call)

    @property
    def centre(self) -> Floats:
        return self.prior_array @ self.mean_array

    def projected(
        self, matrix: DesignMatrix, origin: Floats, axes: Floats, function: Callable[[Floats], Floats]
    ) -> Floats:
        """`function` of the rows' coordinates on some axes."""
        return matrix.map_products(np.vstack([-origin @ axes, axes]), function)

    def log_odds_variances(self, matrix: DesignMatrix, contrasts: Callable[[int], Floats]) -> Floats:
        """For each group, the variance of `contrasts(group)` times the log densities, row by row."""
        raise NotImplementedError

    def mean_errors(self) -> tuple[Floats, Floats]:
        """The standard errors of the group means, and the degrees of freedom for each group."""
        raise NotImplementedError

    def rows_for(self, newdata: Any, na_action: Any = None) -> tuple[ModelFrame, DesignMatrix]:
        if newdata is None or self.call["grouping"] is None:
            return super().rows_for(newdata, na_action)
        values = self._matching_columns(newdata)
        labels = matrix_labels(newdata if np.ndim(newdata) == 2 else values)
        frame = self.frame.on_new_data({PREDICTORS: values}, labels)
        return frame, design_matrix(self.design, frame)

    def _matching_columns(self, newdata: Any) -> Floats:
        """The fit's columns, by name where both sides have names, and otherwise by position."""
        names = list(self.variable_names)
        had_names = dimnames_of(self.call["formula"])[1] is not None
        if isinstance(newdata, dict | RList):
            newdata = pd.DataFrame({name: np.atleast_1d(x) for name, x in as_new_data(newdata).items()})
        if had_names and dimnames_of(newdata)[1] is not None:
            found = [find_column(newdata, name) for name in names]
            if None not in found:
                return numbers(newdata[found], "newdata")
            if newdata.shape[1] == len(names):
                warn(f"variable names in 'newdata' do not match those in 'object': {listed(names)}")
        values = numbers(newdata, "newdata")
        values = values.reshape(-1, 1) if len(names) == 1 and values.ndim == 1 else np.atleast_2d(values)
        if values.shape[1] != len(names):
            raise ValueError(
                f"wrong number of variables: newdata needs the {len(names)} columns {listed(names)}"
            )
        return values

    def classes(self, rows: Rows, posterior: Floats) -> Factor:
        codes = rows.spread(likeliest(posterior), -1) if rows.pads else likeliest(posterior)
        return Coded(codes, self.groups.factor.levels).with_levels(self.groups.all_levels).as_factor()

    def left_out(self, log_densities: Floats) -> RList:
        """What `CV=True` gives."""
        posterior = normalised(log_densities + np.log(self.prior_array))
        rows = self.frame.rows
        fields = {
            "class": self.classes(rows, posterior),
            "posterior": rows.padded(posterior, self.groups.names),
        }
        return RList(fields | {"terms": self.terms, "call": self.call, "xlevels": self.xlevels})

    # R's fields.

    @property
    def prior(self) -> Series:
        return named(self.prior_array.copy(), self.groups.names)

    @property
    def counts(self) -> Series:
        return named(self.groups.counts.copy(), self.groups.names)

    @property
    def means(self) -> Any:
        return matrix_of(self.mean_array.copy(), self.groups.names, self.variable_names)

    @property
    def lev(self) -> Vector:
        return vector(np.array(self.groups.all_levels, object))

    @property
    def N(self) -> int:
        return len(self.frame)


def df_per_mean(call: ModelCall) -> int:
    """What a covariance's divisor loses for each mean: one by moments, none by maximum likelihood."""
    return int(match_choice(call["method"] or "moment", ("moment", "mle"), "method") == "moment")


def normalised(log_scores: Floats) -> Floats:
    """Probabilities in proportion to the exponentials of each row."""
    scores = log_scores - log_scores.max(axis=1, keepdims=True)
    np.exp(scores, out=scores)
    scores /= scores.sum(axis=1, keepdims=True)
    return scores


def likeliest(scores: Floats) -> Ints:
    """The best group of each row; of two as good, the first. On short rows `argmax` is far slower."""
    last = scores.shape[1] - 1
    is_best = ~(scores < scores.max(axis=1, keepdims=True))
    return last - (is_best * np.arange(last, -1, -1, dtype=np.int16)).max(axis=1)


def recorded_either_way(
    public: Callable[..., Any], function: ModelFunction, given: dict[str, Any]
) -> ModelCall:
    """The call of `lda(formula, data)` or of `lda(x, grouping)`. The matrix takes the formula's place."""
    arguments = dict(given)
    # After the data, R prints most arguments in the order in which they were written.
    keywords = Echo(public).keywords
    written = [name for name in function.order[3:4] if name not in keywords]  # a prior by position
    written += [name for name in keywords if name in function.order[3:]]
    function = replace(function, order=(*function.order[:3], *written, *function.order[3:]))
    x, positions = arguments.pop("x"), ["formula", "data", "prior"]
    if x is not None:
        arguments["formula"] = x
    if arguments["formula"] is None:
        raise TypeError(f"{function.name}() needs a formula and data, or a matrix x and its grouping")
    if is_formula(arguments["formula"]) or isinstance(arguments["formula"], str):
        if arguments["grouping"] is not None:
            raise TypeError("'grouping' goes with a matrix; a formula has the groups before its ~")
        return recorded(public, function, arguments, positions)
    is_positional = arguments["grouping"] is None
    if is_positional:
        arguments["grouping"], arguments["data"], positions[1] = arguments["data"], None, "grouping"
    if arguments["grouping"] is None:
        raise TypeError('argument "grouping" is missing: give the group of each row of x')
    call = recorded(public, function, arguments, positions)
    if x is not None:
        call.written["formula"] = Echo(public).shown("x")
    is_frame = is_data_frame(arguments["formula"])
    return replace(call, keywords={"formula": "x"} | ({"grouping": ""} if is_frame and is_positional else {}))
