"""Fits of one response on some of a design's columns, without going back to the data."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rlike.core.conditions import warn
from rlike.core.types import Floats, Ints
from rlike.formulas.columns import design_matrix
from rlike.formulas.design import Design, design_of
from rlike.formulas.frames import ModelFrame
from rlike.models.distributions import Family, Response
from rlike.models.generalized import GeneralizedFit
from rlike.models.regression import Regression
from rlike.models.troubles import r_warnings
from rlike.numerics.irls import Control, Iterations, Problem, irls
from rlike.numerics.least_squares import ALIASING_TOLERANCE, Solution, least_squares, solved
from rlike.numerics.matrices import DesignMatrix
from rlike.numerics.triangles import column_lengths, row_lengths, solve, triangle_of


class Submodel(NamedTuple):
    rank: int
    deviance: float
    iterations: Iterations | None = None  # for glm


@dataclass(frozen=True, eq=False)
class Submodels(ABC):
    frame: ModelFrame
    design: Design

    @abstractmethod
    def fit(self, columns: Ints) -> Submodel: ...

    def dropping(self, columns: Ints, groups: Sequence[Ints]) -> list[Submodel]:
        """The fit on `columns`, and then the fits without each group of them."""
        return [
            self.fit(columns),
            *(self.fit(np.delete(columns, columns.searchsorted(group))) for group in groups),
        ]

    def adding(self, columns: Ints, groups: Sequence[Ints]) -> list[Submodel]:
        """The fit on `columns`, and then the fits with each group of others."""
        return [self.fit(columns), *(self.fit(merged(columns, group)) for group in groups)]

    def beside(self, fit: Regression) -> Submodels:
        """The same columns, to compare with another fit of the same response."""
        return self

    @property
    def all_columns(self) -> Ints:
        return np.arange(len(self.design.names))

    @cached_property
    def term_columns(self) -> dict[frozenset[str], Ints]:
        """The columns of each term, by the set of its variables. The intercept's set is empty."""
        first = not self.design.has_intercept
        ends = self.design.assign.searchsorted(np.arange(len(self.design.blocks) + 1) + first).tolist()
        return {key: np.arange(ends[i], ends[i + 1]) for i, key in enumerate(keys_of(self.design))}

    def columns_of(self, terms: Iterable[frozenset[str]]) -> Ints:
        return np.sort(np.concatenate([np.empty(0, np.intp), *(self.term_columns[term] for term in terms)]))


@dataclass(frozen=True, eq=False)
class LinearSubmodels(Submodels):
    """The factor of all columns stands in for the rows, so no cost depends on their number."""

    triangle: Floats

    def solution(self, columns: Ints) -> Solution:
        return solved(triangle_of(self.triangle[:, np.append(columns, -1)]))

    def fit(self, columns: Ints) -> Submodel:
        solution = self.solution(columns)
        return Submodel(solution.rank, solution.rss)

    def dropping(self, columns: Ints, groups: Sequence[Ints]) -> list[Submodel]:
        whole = self.solution(columns)
        if whole.rank < len(columns):
            return super().dropping(columns, groups)
        singles = (whole.coefficients / row_lengths(whole.inverse)) ** 2

        def loss(places: Ints) -> float:
            if len(places) == 1:
                return float(singles[places[0]])
            return wald_squares(whole.inverse[places], whole.coefficients[places])

        return [
            Submodel(whole.rank, whole.rss),
            *(Submodel(whole.rank - len(x), whole.rss + loss(columns.searchsorted(x))) for x in groups),
        ]

    def adding(self, columns: Ints, groups: Sequence[Ints]) -> list[Submodel]:
        base = self.solution(columns)
        others = np.concatenate([*groups, [-1]])
        left = triangle_of(self.triangle[:, np.append(columns[base.kept], others)])[base.rank :, base.rank :]
        least = ALIASING_TOLERANCE * column_lengths(self.triangle[:, others])
        fits, start = [Submodel(base.rank, base.rss)], 0
        for group in groups:
            places = np.arange(start, start := start + len(group))
            sizes = np.abs(triangle_of(left[:, np.append(places, -1)]).diagonal())
            is_new = (sizes[:-1] > least[places]).all()
            fits.append(
                Submodel(base.rank + len(group), sizes[-1] ** 2)
                if is_new
                else self.fit(merged(columns, group))
            )
        return fits


@dataclass(frozen=True, eq=False)
class GeneralizedSubmodels(Submodels):
    matrix: DesignMatrix
    family: Family
    control: Control
    parent: GeneralizedFit | None  # if it is on the same rows

    def beside(self, fit: Regression) -> Submodels:
        assert isinstance(fit, GeneralizedFit)
        return replace(self, family=fit.family, parent=fit if len(fit.frame) == len(self.frame) else None)

    @cached_property
    def response(self) -> Response:
        return self.family.response(self.frame.response, self.frame.weights, str(self.frame.terms.response))

    @cached_property
    def problem(self) -> Problem:
        return Problem(self.response.y, self.family, self.response.weights, self.frame.offset)

    @cached_property
    def _start(self) -> Floats:
        if self.parent is not None and self.parent.call["start"] is not None:
            return self.parent.eta_array  # the family's own start may be why the user gave one
        return self.family.linking.to_eta(self.response.start)

    def fit(self, columns: Ints) -> Submodel:
        parent, names = self.parent, sorted(self.design.names[j] for j in columns)
        if parent is not None and names == sorted(parent.design.names):
            return Submodel(parent.rank, parent.deviance, parent.iterations)
        iterations = irls(self.matrix.select(columns), self.problem, self.control, eta=self._start)
        for text in r_warnings(iterations, self.family, self.family.mean_at(iterations.eta)):
            warn(text)
        return Submodel(iterations.solution.rank, iterations.deviance, iterations)

    def score(self, smaller: Submodel, columns: Ints) -> float:
        assert smaller.iterations is not None
        matrix = self.matrix.select(columns)
        return rao_score(self.problem, smaller.iterations, matrix, self.design.has_intercept)


def merged(columns: Ints, others: Ints) -> Ints:
    return np.array(sorted({*columns.tolist(), *others.tolist()}), np.intp)


def keys_of(design: Design) -> list[frozenset[str]]:
    """Each term as the set of its variables."""
    return [frozenset(part.label for part in block) for block in design.blocks]


def submodels_of(fit: Regression, frame: ModelFrame | None = None) -> Submodels:
    """The submodels of a fit, or of the wider model that `frame` describes."""
    design, matrix = fit.design, fit.matrix
    if frame is None:
        frame = fit.frame
    else:
        design = design_of(frame, fit.call["contrasts"])
        matrix = design_matrix(design, frame)
    if isinstance(fit, GeneralizedFit):
        parent = fit if len(frame) == len(fit.frame) else None
        return GeneralizedSubmodels(
            frame, design, matrix, fit.family, fit.stopping._replace(trace=False), parent
        )
    if frame is fit.frame:
        return LinearSubmodels(frame, design, fit.solution.full_triangle)
    y, offset = frame.response.as_numbers().ravel(), frame.offset
    solution = least_squares(matrix, y if offset is None else y - offset, frame.weights)
    return LinearSubmodels(frame, design, solution.full_triangle)


def wald_squares(root: Floats, estimates: Floats) -> float:
    """b' V^-1 b, where V is `root` times its transpose."""
    whitened = solve(triangle_of(root.T.copy()), estimates, transposed=True)
    return float(whitened @ whitened)


def rao_score(problem: Problem, smaller: Iterations, larger: DesignMatrix, has_intercept: bool) -> float:
    """How much of a fit's working residuals the columns of a larger model explain."""
    residuals = problem.working(slice(None), smaller.eta).response
    roots = problem.working(slice(None), smaller.previous_eta).root_weights
    assert roots is not None
    effects = least_squares(larger, residuals, roots**2).effects[int(has_intercept) :]
    return float(effects @ effects)
