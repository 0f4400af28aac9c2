"""What `lda` and `qda` share before they fit: the groups, their priors, and moments within them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.totals import exact_mean
from rlike.core.conditions import listed, warn
from rlike.core.types import Floats, Ints
from rlike.formulas.algebra import terms_in
from rlike.formulas.coding import MAX_COLUMNS, coding_of
from rlike.formulas.columns import design_matrix
from rlike.formulas.design import Design, Part, design_of
from rlike.formulas.frames import ModelFrame, build_frame
from rlike.formulas.scope import Scope
from rlike.formulas.variables import Variable
from rlike.models.calls import ModelCall
from rlike.numerics.blocks import one_blas_thread
from rlike.numerics.matrices import DenseMatrix, DesignMatrix, Working
from rlike.numerics.triangles import column_lengths, solve, triangle_of
from rlike.values.atoms import numbers, texts
from rlike.values.factors import Coded, coded
from rlike.values.frames import dimnames_of
from rlike.values.labels import UNNAMED, from_one, has_automatic_labels, index_of
from rlike.values.series import names_of

PREDICTORS = "x"  # the one variable of a fit that was given a matrix
_GROUPS = "(groups)"


@dataclass(frozen=True, eq=False)
class Groups:
    """The groups that have rows. `all_levels` also has the empty ones, which predictions keep as levels."""

    factor: Coded
    counts: Ints
    all_levels: tuple[str, ...]

    @cached_property
    def names(self) -> pd.Index:
        return index_of(self.factor.levels)

    def prior_from(self, given: Any) -> Floats:
        if given is None:
            return self.counts / self.counts.sum()
        given = pd.Series(given) if isinstance(given, dict) else given
        prior, names = numbers(given, "prior").ravel(), names_of(given)
        if not ((prior >= 0).all() and abs(prior.sum() - 1) < 5e-6):
            raise ValueError(
                f"invalid 'prior': probabilities must add up to 1, and these add up to {prior.sum():g}"
            )
        levels = self.all_levels if len(prior) == len(self.all_levels) else self.factor.levels
        if len(prior) != len(levels):
            raise ValueError(
                f"'prior' is of incorrect length: it needs a value for each of {listed(self.all_levels)}"
            )
        labels = list(levels) if names is None else texts(names).tolist()
        if sorted(labels) != sorted(levels):
            raise ValueError(f"'prior' is named {listed(labels)}, but the groups are {listed(levels)}")
        return prior[[labels.index(level) for level in self.factor.levels]]


def read_call(call: ModelCall) -> tuple[ModelFrame, Design, Groups]:
    """The design always has an intercept, which is not one of the variables."""
    frame = call.frame(keep_response_levels=True) if call["grouping"] is None else _matrix_frame(call)
    design = design_of(frame, call["contrasts"])
    blocks = [block for block in design.blocks if block]
    if not blocks:
        raise ValueError("the formula has no predictors")
    if call["grouping"] is not None:
        names = dimnames_of(call["formula"])[1]
        count = len(blocks[0][0].suffixes)
        blocks = [
            (Part(PREDICTORS, tuple(map(str, range(1, count + 1) if names is None else names)), prefix=""),)
        ]
    return frame, replace(design, blocks=((), *blocks)), _groups(frame)


def _matrix_frame(call: ModelCall) -> ModelFrame:
    x = call["formula"]
    data = {PREDICTORS: numbers(x).reshape(len(x), -1), "grouping": call["grouping"]}
    if np.size(data["grouping"]) != len(x):
        raise ValueError(
            f"nrow(x) and length(grouping) are different: {len(x)} and {np.size(data['grouping'])}"
        )
    terms = terms_in(f"grouping ~ {PREDICTORS}", None)
    frame = build_frame(
        terms, Scope(data, {}), subset=call["subset"], na_action=call["na_action"] or "na.fail",
        keep_response_levels=True, labels=matrix_labels(x),
    )  # fmt: skip
    frame.require_usable()
    return frame


def matrix_labels(x: Any) -> pd.Index:
    """The row names that `x` has as a matrix."""
    rows = dimnames_of(x)[0]
    return from_one(len(x), UNNAMED) if rows is None or has_automatic_labels(x) else rows


def _groups(frame: ModelFrame) -> Groups:
    response, label = frame.response, frame.name_of(str(frame.terms.response))
    if response.width != 1:
        raise TypeError(f"the grouping {label} must be one vector, not {response.width} columns")
    factor = response.values if isinstance(response.values, Coded) else coded(response.values)
    factor = factor if response.kind == "factor" else factor.without_unused()
    counts = factor.counts()
    used = [level for level, count in zip(factor.levels, counts.tolist(), strict=True) if count]
    if len(used) < 2:
        raise ValueError(
            f"at least two groups are needed, but {label} has only {factor.levels[counts.argmax()]}"
        )
    if len(used) >= len(frame) or len(factor.levels) > MAX_COLUMNS:
        raise ValueError(
            f"{label} has {len(factor.levels):,} groups in {len(frame):,} rows; for a numeric "
            "response use lm()"
        )
    if len(used) == len(counts):
        return Groups(factor, counts, factor.levels)
    empty = [level for level, count in zip(factor.levels, counts, strict=True) if not count]
    warn(f"group {empty[0]} is empty" if len(empty) == 1 else f"groups {' '.join(empty)} are empty")
    return Groups(factor.with_levels(used), counts[counts > 0], factor.levels)


def pooled_moments(
    matrix: DesignMatrix, design: Design, frame: ModelFrame, groups: Groups
) -> tuple[Floats, Floats]:
    """The group means, and the triangular factor of the deviations from them."""
    if not isinstance(matrix, DenseMatrix):
        return _swept_moments(design, frame, groups.factor)
    means = np.array([_exact_means(matrix.values[rows, 1:]) for rows in groups.factor.members()])
    return means, triangle_of(matrix.values[:, 1:] - means[groups.factor.codes])


def own_moments(matrix: DesignMatrix, design: Design, frame: ModelFrame, rows: Ints) -> tuple[Floats, Floats]:
    """As `pooled_moments`, for one group."""
    if not isinstance(matrix, DenseMatrix):
        return _swept_moments(design, frame.taken(rows), Coded(np.zeros(len(rows), np.int8), ("",)))
    values = matrix.values[rows, 1:]
    means = np.array([_exact_means(values)])
    return means, triangle_of(values - means)


def _exact_means(values: Floats) -> list[float]:
    # On few rows a mean often ends in a 5 just past its printed digits, so it must be exact.
    return [exact_mean(column) for column in values.T]


def _swept_moments(design: Design, frame: ModelFrame, groups: Coded) -> tuple[Floats, Floats]:
    """With the groups' own columns in front, one factorisation gives both the means and the factor."""
    n_groups = len(groups.levels)
    coding = coding_of(groups.levels, "contr.treatment", _GROUPS)
    leading = [(Part(_GROUPS, coding.suffixes, coding),)] * (n_groups > 1)
    widened = replace(design, blocks=((), *leading, *design.blocks[1:]))
    matrix = design_matrix(
        widened, replace(frame, stored=frame.stored | {_GROUPS: Variable(groups, "factor")})
    )
    nothing = np.broadcast_to(0.0, len(frame))
    triangle = matrix.sweep(lambda block, _: Working(nothing[block])).triangle[:-1, :-1]
    with one_blas_thread():
        means = solve(triangle[:n_groups, :n_groups], triangle[:n_groups, n_groups:])
    means[1:] += means[0]
    means[np.abs(means) < 1e-13 * column_lengths(triangle[:, n_groups:]) / np.sqrt(len(frame))] = 0
    return means, triangle[n_groups:, n_groups:]


def constant_columns(means: Floats, within: Floats, counts: Ints) -> Ints:
    """Those whose spread within groups is lost in the rounding of their values, whatever their scale."""
    sizes = column_lengths(means * np.sqrt(counts)[:, None])
    return np.flatnonzero(column_lengths(within) <= 1e-13 * np.sqrt(counts.sum()) * sizes)
