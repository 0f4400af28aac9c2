"""The description of a design matrix: its columns, and how each term's variables are coded."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.core.conditions import warn
from rlike.core.types import Ints
from rlike.formulas.algebra import Term
from rlike.formulas.coding import MAX_COLUMNS, Coding, coding_of, default_contrast, dummies, require_codable
from rlike.formulas.frames import ModelFrame
from rlike.formulas.variables import Variable
from rlike.values.factors import Coded
from rlike.values.labels import index_of
from rlike.values.lists import RList, pairs_of

INTERCEPT = "(Intercept)"


class Part(NamedTuple):
    """One variable in a term. A factor has a coding."""

    label: str
    suffixes: tuple[str, ...]
    coding: Coding | None = None
    prefix: str | None = None  # what starts the names of its columns, if not the label


# The columns of a term are all products of one column from each part, the first varying fastest.
Block = tuple[Part, ...]


@dataclass(frozen=True, eq=False)
class Design:
    blocks: tuple[Block, ...]  # the intercept is the block without parts
    contrasts: dict[str, Any]  # as asked for, by the name of the factor

    @property
    def has_intercept(self) -> bool:
        return bool(self.blocks) and not self.blocks[0]

    @cached_property
    def term_labels(self) -> list[str]:
        return [":".join(part.label for part in block) for block in self.blocks if block]

    @cached_property
    def names(self) -> list[str]:
        return [name for block in self.blocks for name in _column_names(block)]

    @cached_property
    def index(self) -> pd.Index:
        return index_of(self.names)

    @cached_property
    def assign(self) -> Ints:
        """For each column, the number of its term from 1; 0 for the intercept."""
        terms = np.arange(len(self.blocks)) + (not self.has_intercept)
        return np.repeat(terms, list(map(width_of, self.blocks)))

    @property
    def block_places(self) -> Ints:
        """For each column, the place of its block from 0."""
        return self.assign - (not self.has_intercept)


def width_of(block: Block) -> int:
    return math.prod(len(part.suffixes) for part in block)


def design_of(frame: ModelFrame, contrasts: Any = None) -> Design:
    """Code each factor by R's rule: by contrasts if the term without it is in the model, else by dummies."""
    terms = _without_response(frame)
    factors = {
        label: x.values
        for term in terms
        for label in term
        if isinstance((x := frame.stored[label]).values, Coded)
    }
    for label, factor in factors.items():
        require_codable(factor.levels, frame.name_of(label))
    asked = _contrasts_asked(frame, factors, contrasts)
    in_full = _coded_in_full(terms, factors, frame.terms.has_intercept)
    _require_narrow(frame, terms, in_full)
    by_contrasts = {
        label: _factor_part(label, coding_of(factor.levels, asked[label], frame.name_of(label)))
        for label, factor in factors.items()
    }

    def part(term: Term, label: str) -> Part:
        if label not in factors:
            return Part(label, _suffixes(frame.stored[label]))
        if (term, label) in in_full:
            return _factor_part(label, dummies(factors[label].levels))
        return by_contrasts[label]

    blocks = [()] * frame.terms.has_intercept + [tuple(part(term, label) for label in term) for term in terms]
    return Design(tuple(blocks), {frame.name_of(label): contrast for label, contrast in asked.items()})


def _without_response(frame: ModelFrame) -> tuple[Term, ...]:
    terms, alone = frame.terms.terms, (frame.terms.response,)
    if alone not in terms:
        return terms
    warn("the response appeared on the right-hand side and was dropped")
    warn(f"problem with term {terms.index(alone) + 1} in model.matrix: no columns are assigned")
    return tuple(term for term in terms if term != alone)


def _contrasts_asked(frame: ModelFrame, factors: Mapping[str, Coded], given: Any) -> dict[str, Any]:
    asked = {
        label: default_contrast(factor) if (own := frame.stored[label].contrast) is None else own
        for label, factor in factors.items()
    }
    if given is None:
        return asked
    if not isinstance(given, Mapping | RList):
        raise TypeError('\'contrasts\' must name each factor, as in contrasts={"g": "contr.sum"}')
    labels = {}
    for label in frame.stored:
        name = frame.name_of(label)
        labels[name.replace(".", "_")] = labels[name] = label
    for name, contrast in pairs_of(given):
        if name not in labels:
            warn(f"variable '{name}' is absent, its contrast will be ignored")
        elif not isinstance(frame.stored[labels[name]].values, Coded):
            raise TypeError(f"contrasts apply only to factors, and {name} is numeric")
        elif labels[name] in asked:
            asked[labels[name]] = contrast
    return asked


def _coded_in_full(
    terms: tuple[Term, ...], factors: Mapping[str, Coded], has_intercept: bool
) -> set[tuple[Term, str]]:
    """The places where a factor needs a column for every level."""
    in_full = set()
    earlier: dict[str, set[int]] = {}  # the terms so far that hold each variable
    for place, term in enumerate(terms):
        for label in term:
            others = [earlier.get(other, set()) for other in term if other != label]
            if label in factors and others and not set.intersection(*others):
                in_full.add((term, label))
        for label in term:
            earlier.setdefault(label, set()).add(place)
    if not has_intercept:
        in_full.update(itertools.islice(((term, x) for term in terms for x in term if x in factors), 1))
    return in_full


def _require_narrow(frame: ModelFrame, terms: tuple[Term, ...], in_full: set[tuple[Term, str]]) -> None:
    def width(term: Term, label: str) -> int:
        variable = frame.stored[label]
        return len(variable.levels) - ((term, label) not in in_full) if variable.levels else variable.width

    widths = [math.prod(width(term, label) for label in term) for term in terms]
    if (total := sum(widths) + frame.terms.has_intercept) > MAX_COLUMNS:
        raise ValueError(
            f"the design would have {total:,} columns, and the limit is {MAX_COLUMNS:,}; "
            f"its widest term is {':'.join(terms[widths.index(max(widths))])}, with {max(widths):,}"
        )


def _factor_part(label: str, coding: Coding) -> Part:
    return Part(label, coding.suffixes, coding)


def _suffixes(variable: Variable) -> tuple[str, ...]:
    if variable.width == 1:
        return ("",)
    return variable.column_names or tuple(map(str, range(1, variable.width + 1)))


def _column_names(block: Block) -> list[str]:
    if not block:
        return [INTERCEPT]
    start = block[0].label if block[0].prefix is None else block[0].prefix
    names = [start + suffix for suffix in block[0].suffixes]
    for part in block[1:]:
        names = [f"{name}:{part.label}{suffix}" for suffix in part.suffixes for name in names]
    return names
