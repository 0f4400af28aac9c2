"""One term in or out, and the fit that follows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rlike.formulas.algebra import expand
from rlike.formulas.design import Design, design_of
from rlike.inference.comparison.scopes import Candidate, changed_formula
from rlike.inference.comparison.submodels import LinearSubmodels
from rlike.models.calls import ModelCall
from rlike.models.linear import LinearFit
from rlike.models.regression import Regression


class Move(NamedTuple):
    sign: str
    term: Candidate

    def __str__(self) -> str:
        return f"{self.sign} {self.term.label}"


def call_after(fit: Regression, move: Move) -> ModelCall:
    return fit.call.changed(formula=changed_formula(fit, move.sign, [move.term]))


def refitted(fit: Regression, call: ModelCall) -> Regression:
    """The fit that `call` makes, which must explain the same numbers as `fit`."""
    after: Regression = call.run()
    if after.n_observations != fit.n_observations:
        raise ValueError(
            f"number of rows in use has changed: remove missing values? There were {fit.n_observations}, "
            f"and {call['formula']} has {after.n_observations}; fit the first model to na_omit(data)"
        )
    if not np.array_equal(after.y_array, fit.y_array):
        raise ValueError("the data have changed since the model was fitted: fit it again before the search")
    return after


def narrowed(fit: Regression, call: ModelCall) -> LinearFit | None:
    """A smaller linear fit from the factor of this one; None if its rows or coding could differ.

    It still holds the variables that left, so it serves the search but not the user.
    """
    if not isinstance(fit, LinearFit) or fit.frame.rows.n_dropped or fit.call["contrasts"] is not None:
        return None
    frame = replace(fit.frame, terms=expand(call["formula"]))
    design = design_of(frame)
    known = {layout: place for place, layout in enumerate(_layouts(fit.design))}
    places = [known.get(layout, -1) for layout in _layouts(design)]
    if -1 in places or places != sorted(places):
        return None
    columns = np.flatnonzero(np.bincount(places, minlength=len(fit.design.blocks))[fit.design.block_places])
    solution = LinearSubmodels(fit.frame, fit.design, fit.solution.full_triangle).solution(columns)
    matrix = fit.matrix.select(columns)
    return replace(fit, call=call, frame=frame, design=design, matrix=matrix, solution=solution)


def _layouts(design: Design) -> list[tuple[tuple[str, tuple[str, ...]], ...]]:
    return [tuple((part.label, part.suffixes) for part in block) for block in design.blocks]
