"""The greedy search behind `step` and `stepAIC`, and its trace."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rlike.core.progress import progress
from rlike.core.records import as_text
from rlike.core.rounding import round_decimals
from rlike.core.types import Floats
from rlike.inference.comparison.scopes import (
    Candidates,
    addable,
    candidates_of,
    droppable,
)
from rlike.inference.comparison.significance import chi_squared_tail
from rlike.inference.comparison.single_terms import NO_CHANGE, Rating, additions, deletions, union_of
from rlike.inference.comparison.submodels import Submodels, keys_of
from rlike.inference.selection.moves import Move, call_after, narrowed, refitted
from rlike.models.linear import LinearFit
from rlike.models.negative_binomial import NegativeBinomialFit
from rlike.models.regression import Regression
from rlike.printing.coefficients import layout_anova
from rlike.printing.numbers import format_number

_LEAST_RISE = 1e-7
_TIE = 1e-10  # criteria that are closer than this differ by rounding alone

type Columns = dict[str, Floats]


class Stage(NamedTuple):
    change: str
    df_residual: int
    deviance: float
    criterion: float


@dataclass
class Search:
    lower: Candidates | None  # None if no term may leave
    upper: Candidates | None  # None if no term may enter
    rating: Rating
    most_steps: int
    traces: bool
    union: Submodels | None = None  # of the last terms that could enter

    def run(self, fit: Regression) -> tuple[Regression, list[Stage]]:
        if not math.isfinite(start := self.rating.criterion(fit)):
            raise ValueError(_without_criterion(start))
        stages, shortcut = [self._stage("Start", "", fit)], None
        for _ in progress(range(self.most_steps), "step"):
            if (move := self._best_move(fit)) is None:
                break
            call = call_after(fit, move)
            shortcut = narrowed(fit, call) if move.sign == "-" else None
            fit = refitted(fit, call) if shortcut is None else shortcut
            stage = self._stage("\nStep", str(move), fit)
            if stage.criterion >= stages[-1].criterion + _LEAST_RISE:
                break
            stages.append(stage)
        return fit if shortcut is None else refitted(fit, fit.call), stages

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
        if sign == "-":
            return deletions(fit, terms, self.rating)
        # With an intercept and no interactions, the order of the terms has no say in their coding.
        keys = {*keys_of(fit.design), *terms}
        is_plain = fit.design.has_intercept and max(map(len, keys)) == 1
        if self.union is None or not is_plain or keys != self.union.term_columns.keys():
            self.union = union_of(fit, terms)
        return additions(fit, terms, self.rating, self.union.beside(fit))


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
        calls = [call_after(fit, Move(sign, term)) for term in terms.values()]
        fits = [fit, *(refitted(fit, call) for call in progress(calls, "stepAIC"))]
        ranks, criteria = np.array([(x.rank, self.rating.criterion(x)) for x in fits]).T
        columns = {"Df": np.append(np.nan, np.abs(ranks[1:] - ranks[0])), "AIC": criteria}
        if self.rating.test != "none":
            losses = criteria - self.rating.k * ranks
            columns["LRT"] = np.append(np.nan, np.abs(losses[1:] - losses[0]))
            columns["Pr(Chi)"] = chi_squared_tail(columns["LRT"], columns["Df"])
        return columns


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
