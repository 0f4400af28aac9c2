"""The greedy search behind `step` and `stepAIC`, and its trace."""

import math
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from rlike.core.progress import progress
from rlike.core.records import as_text
from rlike.core.rounding import round_decimals
from rlike.core.types import Floats
from rlike.inference.comparison.scopes import (
    Candidate,
    Candidates,
    addable,
    candidates_of,
    changed_formula,
    droppable,
)
from rlike.inference.comparison.significance import chi_squared_tail
from rlike.inference.comparison.single_terms import NO_CHANGE, Rating, additions, deletions
from rlike.models.linear import LinearFit
from rlike.models.negative_binomial import NegativeBinomialFit
from rlike.models.regression import Regression
from rlike.printing.coefficients import layout_anova
from rlike.printing.numbers import format_number

_LEAST_RISE = 1e-7
_TIE = 1e-10  # criteria that are closer than this differ by rounding alone

Columns: TypeAlias = dict[str, Floats]


class Move(NamedTuple):
    sign: str
    term: Candidate

    def __str__(self) -> str:
        return f"{self.sign} {self.term.label}"


class Stage(NamedTuple):
    change: str
    df_residual: int
    deviance: float
    criterion: float


@dataclass(frozen=True)
class Search:
    lower: Candidates | None  # None if no term may leave
    upper: Candidates | None  # None if no term may enter
    rating: Rating
    most_steps: int
    traces: bool

    def run(self, fit: Regression) -> tuple[Regression, list[Stage]]:
        if not math.isfinite(start := self.rating.criterion(fit)):
            raise ValueError(_without_criterion(start))
        stages = [self._stage("Start", "", fit)]
        for _ in progress(range(self.most_steps), "step"):
            if (move := self._best_move(fit)) is None:
                break
            fit = refitted(fit, move)
            stage = self._stage("\nStep", str(move), fit)
            if stage.criterion >= stages[-1].criterion + _LEAST_RISE:
                break
            stages.append(stage)
        return fit, stages

    def _stage(self, title: str, change: str, fit: Regression) -> Stage:
        criterion = self.rating.criterion(fit)
        if self.traces:
            shown = format_number(float(round_decimals(np.array([criterion]), 2)[0]))
            print(f"{title}:  AIC={shown}\n{fit.frame.terms.formula!r}\n")
        return Stage(change, fit.df_residual, fit.total_deviance, criterion)

    def _best_move(self, fit: Regression) -> Move | None:
        present = candidates_of(fit.frame.terms)
        leaving = droppable(present, self.lower) if self.lower is not None else {}
        entering = addable(present, self.upper) if self.upper is not None else {}
        moves = [None, *(Move("-", term) for term in leaving.values())]
        columns = self.rated(fit, "-", leaving) if leaving else {}
        if leaving and len(idle := np.flatnonzero(columns["Df"] == 0)):
            return moves[idle[-1]]  # the others determine this term, so it goes without a comparison
        if entering:
            more = self.rated(fit, "+", entering)
            columns = {name: np.append(x, more[name][1:]) for name, x in columns.items()} or more
            moves += [Move("+", term) for term in entering.values()]
        if not columns:
            return None
        order = _best_first(columns["Cp" if "Cp" in columns else "AIC"])
        order = [place for place in order if columns["Df"][place] != 0]
        if self.traces:
            labels = [str(moves[place] or NO_CHANGE) for place in order]
            table = np.column_stack(list(columns.values()))[order]
            print(as_text(layout_anova(table, labels, list(columns))))
        return moves[order[0]]

    def rated(self, fit: Regression, sign: str, terms: Candidates) -> Columns:
        return (additions if sign == "+" else deletions)(fit, terms, self.rating)


class MassSearch(Search):
    """MASS names its tests otherwise, and estimates theta anew for each candidate."""

    def rated(self, fit: Regression, sign: str, terms: Candidates) -> Columns:
        if isinstance(fit, NegativeBinomialFit):
            return self._by_refitting(fit, sign, terms)
        names = {"Pr(>F)": "Pr(F)", "Pr(>Chi)": "Pr(Chi)"}
        if isinstance(fit, LinearFit):
            names["F value"] = "F Value"
        return {names.get(name, name): x for name, x in super().rated(fit, sign, terms).items()}

    def _by_refitting(self, fit: Regression, sign: str, terms: Candidates) -> Columns:
        if self.rating.test not in ("none", "Chisq", "LRT"):
            raise ValueError(
                '\'arg\' should be one of "none", "Chisq": stepAIC() has no other test for glm_nb'
            )
        fits = [fit, *(refitted(fit, Move(sign, term)) for term in progress(terms.values(), "stepAIC"))]
        ranks, criteria = np.array([(x.rank, self.rating.criterion(x)) for x in fits]).T
        columns = {"Df": np.append(np.nan, np.abs(ranks[1:] - ranks[0])), "AIC": criteria}
        if self.rating.test != "none":
            losses = criteria - self.rating.k * ranks
            columns["LRT"] = np.append(np.nan, np.abs(losses[1:] - losses[0]))
            columns["Pr(Chi)"] = chi_squared_tail(columns["LRT"], columns["Df"])
        return columns


def refitted(fit: Regression, move: Move) -> Regression:
    """A fit from the formula, since a move can change how the other terms are coded."""
    after: Regression = fit.call.changed(formula=changed_formula(fit, move.sign, [move.term])).run()
    if after.n_observations != fit.n_observations:
        raise ValueError(
            f"number of rows in use has changed: remove missing values? The step {move} goes from "
            f"{fit.n_observations} rows to {after.n_observations}; fit the first model to na_omit(data)"
        )
    if not np.array_equal(after.y_array, fit.y_array):
        raise ValueError("the data have changed since the model was fitted: fit it again before the search")
    return after


def _best_first(criteria: Floats) -> list[int]:
    """Ties keep their order, so that staying wins over moving."""
    order = np.argsort(criteria, kind="stable")
    runs = np.cumsum(~(np.diff(criteria[order], prepend=-np.inf) < _TIE))
    return order[np.lexsort((order, runs))].tolist()


def _without_criterion(value: float) -> str:
    if value == -math.inf:
        return "AIC is -infinity for this model, so 'step' cannot proceed: it fits every row exactly"
    return (
        "AIC is not defined for this model, so 'step' cannot proceed: it has no likelihood; "
        'compare terms with drop1(fit, test="F")'
    )
