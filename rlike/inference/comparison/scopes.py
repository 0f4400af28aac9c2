"""Which terms may leave or enter a model, so that no interaction is ever without its margins."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from rlike.core.conditions import listed
from rlike.formulas.algebra import Terms, expand, updated
from rlike.formulas.parsed import Formula, is_formula, to_formula
from rlike.language.parser import parse
from rlike.language.syntax import Node, joined
from rlike.models.fits import Fit
from rlike.values.atoms import kind_of, texts

# A term is known by its variables, in whatever order they are written.
type Key = frozenset[str]


class Candidate(NamedTuple):
    label: str
    node: Node


type Candidates = dict[Key, Candidate]


def candidates_of(terms: Terms) -> Candidates:
    return {
        frozenset(term): Candidate(":".join(term), joined([(":", terms.variables[x]) for x in term]))
        for term in terms.terms
        if term != (terms.response,)
    }


def is_model(scope: Any) -> bool:
    return is_formula(scope) or isinstance(scope, Fit)


def scope_terms(fit: Fit, scope: Any) -> Candidates:
    """The terms of a formula, in which `.` stands for the fit's own; or those of another fit."""
    formula = scope.frame.terms.formula if isinstance(scope, Fit) else to_formula(scope)
    return candidates_of(expand(updated(fit.frame.terms.formula, formula)))


def named_terms(labels: Any) -> Candidates:
    if np.ndim(labels) > 1 or kind_of(labels) != "character":
        raise TypeError("'scope' must be a formula, such as \"~ . + x\", a fit, or the labels of terms")
    terms: Candidates = {}
    for label in texts(labels):
        found = candidates_of(expand(Formula(None, parse(label))))
        if len(found) != 1:
            raise ValueError(f'"{label}" in \'scope\' is not one term; for a formula, write "~ {label}"')
        terms |= found
    return terms


def droppable(present: Candidates, lower: Candidates) -> Candidates:
    """The terms outside `lower` that are margins of no other such term."""
    _require_within(lower, present, "lower", "start from a model that has all of the lower scope")
    free = _without(present, lower)
    interactions = [key for key in free if len(key) > 1]
    return {key: term for key, term in free.items() if not any(key < other for other in interactions)}


def addable(present: Candidates, upper: Candidates) -> Candidates:
    """The absent terms of `upper` none of whose margins is absent too."""
    _require_within(present, upper, "upper", 'the upper scope must hold the whole model, as "~ . + x" does')
    absent = _without(upper, present)
    return {key: x for key, x in absent.items() if len(key) == 1 or not any(y < key for y in absent)}


def _without(terms: Candidates, others: Candidates) -> Candidates:
    return {key: term for key, term in terms.items() if key not in others}


def _require_within(inner: Candidates, outer: Candidates, side: str, remedy: str) -> None:
    if strays := [f"'{term.label}'" for term in _without(inner, outer).values()]:
        noun = "term" if len(strays) == 1 else "terms"
        raise ValueError(f"{side} scope has {noun} {listed(strays)} not included in model: {remedy}")


def changed_formula(fit: Fit, sign: str, terms: Iterable[Candidate]) -> Formula:
    """The fit's formula with some terms added ("+") or removed ("-")."""
    formula = fit.frame.terms.formula
    predictors = joined([("", formula.predictors), *((sign, term.node) for term in terms)])
    return expand(Formula(formula.response, predictors)).simplified()
