"""The model frame: a formula's variables on the rows that a model uses."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.conditions import listed, warn
from rlike.core.types import Flags, Floats, Ints
from rlike.formulas.algebra import Terms
from rlike.formulas.evaluation import Evaluated, Recipe, evaluate, replay
from rlike.formulas.rows import Rows, chosen_rows, na_rule
from rlike.formulas.scope import Borrowed, Scope, as_new_data
from rlike.formulas.variables import Variable, in_place, public_value
from rlike.language.deparse import label as plain_label
from rlike.language.parser import parse
from rlike.language.syntax import FormulaError
from rlike.numerics.blocks import HEAVY_CELLS, each
from rlike.values.factors import Coded
from rlike.values.labels import COUNTED, from_one
from rlike.values.series import names_of

WEIGHTS, OFFSET = "(weights)", "(offset)"
_MANY_ROWS = 50_000


@dataclass(frozen=True, eq=False)
class ModelFrame:
    terms: Terms
    stored: dict[str, Variable]  # by label, then WEIGHTS and OFFSET if given; numbers are of any type
    rows: Rows
    recipes: dict[str, Recipe | None]  # None for a vector that was passed in
    borrowed: Borrowed
    suspects: tuple[str, ...] = ()  # the variables that may hold an infinite value
    # If given, the stored numbers still have all the data's rows, and these are the ones used. A large
    # fit reads them in place, where a copy would take as much memory as the data.
    pending: Ints | None = None

    def __len__(self) -> int:
        return len(self.rows)

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickle must not carry off the rows that the model leaves out.
        used = {label: self.variable(label) for label in self.stored}
        return ModelFrame, (self.terms, used, self.rows, self.recipes, self.borrowed, self.suspects)

    @cached_property
    def variables(self) -> dict[str, Variable]:
        return {label: self.variable(label) for label in self.stored}

    def variable(self, label: str, places: Ints | None = None) -> Variable:
        """One variable on the frame's rows, or on some of them."""
        stored = self.stored[label]
        if self.pending is not None and not isinstance(stored.values, Coded):
            places = self.pending if places is None else self.pending[places]
        return (stored if places is None else stored.taken(places)).in_floats()

    @property
    def response(self) -> Variable:
        if self.terms.response is None:
            raise FormulaError(
                f'the formula has no response: write it before the ~, as in "y {self.terms.formula}"'
            )
        return self.variable(self.terms.response)

    @property
    def weights(self) -> Floats | None:
        return self._numbers(WEIGHTS) if WEIGHTS in self.stored else None

    @property
    def offset(self) -> Floats | None:
        """The sum of the formula's offsets and the argument."""
        parts = [self._numbers(label) for label in self._offset_labels()]
        return sum(parts[1:], parts[0]) if parts else None

    def name_of(self, label: str) -> str:
        """A variable's label as a heading, where a plain name needs no backticks."""
        return plain_label(self.terms.variables[label]) if label in self.terms.variables else label

    def require_usable(self) -> None:
        """Refuse a frame that no model can be fitted to."""
        if not len(self):
            cause = "the data have no rows" if not len(self.rows.source) else "the subset holds no rows"
            if self.rows.n_dropped:
                cause = f"every row misses a value of {listed(self.suspects) or 'the subset'}"
            raise ValueError(f"0 (non-NA) cases: {cause}")
        if not self.suspects:
            return
        used = {self.terms.response, WEIGHTS, *self._offset_labels()}.union(*self.terms.terms)
        for label in self.suspects:
            values = self.variable(label).values
            if label in used and not isinstance(values, Coded) and (infinite := np.isinf(values)).any():
                side = "y" if label == self.terms.response else "x"
                row = self.rows.labels[np.nonzero(infinite)[0][0]]
                raise ValueError(
                    f"NA/NaN/Inf in '{side}': {label} is infinite in row {row}; drop such rows, or "
                    "recode them"
                )

    def taken(self, places: Any) -> ModelFrame:
        """The frame on some of its rows, counted from 0, with all its levels."""
        variables = {label: self.variable(label, places) for label in self.stored}
        return replace(self, stored=variables, rows=Rows(self.rows.labels, places), pending=None)

    def on_new_data(self, newdata: Any, labels: pd.Index | None = None, rule: str = "na.pass") -> ModelFrame:
        """The predictors and offsets for other rows, with what was learned from these."""
        data = as_new_data(newdata)
        scope = Scope(data, None)
        used = dict.fromkeys([label for term in self.terms.terms for label in term] + self._offset_labels())
        variables = {label: self._replayed(label, scope) for label in used}
        if isinstance(data, pd.DataFrame):
            labels = data.index
        elif labels is None:
            lengths = [variable.length for variable in variables.values()] or map(np.size, data.values())
            labels = from_one(max(lengths, default=1), COUNTED)
            variables = {label: _recycled(variable, len(labels)) for label, variable in variables.items()}
        _require_length(variables, len(labels))
        gaps = _gaps(variables, _not_all_finite(variables, len(labels)))
        rows = Rows(labels, None, None if gaps is None else ~gaps, pads=rule == "na.pass")
        _refuse_gaps(rule, rows, variables)
        return ModelFrame(self.terms, _on_rows(variables, rows), rows, {}, scope.borrowed)

    def _replayed(self, label: str, scope: Scope) -> Variable:
        if (recipe := self.recipes[label]) is None:
            raise ValueError(
                "the fit's offset was given as a vector, so it has no values for newdata; "
                'give it as code, as in offset="log(n)", or in the formula'
            )
        try:
            new = in_place(replay(recipe, scope), label)
        except TypeError as error:
            raise FormulaError(f"{error} (in {label}, on newdata)") from error
        return _conformed(new, self.stored[label], self.name_of(label))

    def _offset_labels(self) -> list[str]:
        return [*self.terms.offsets, *[OFFSET] * (OFFSET in self.stored)]

    def _numbers(self, label: str) -> Floats:
        variable = self.variable(label)
        if variable.kind not in ("numeric", "logical") or variable.width != 1:
            raise TypeError(f"'{label.strip('()')}' must be a numeric vector")
        return variable.as_numbers().ravel()


def build_frame(
    terms: Terms,
    scope: Scope,
    *,
    subset: Any = None,
    weights: Any = None,
    offset: Any = None,
    na_action: Any = None,
    keep_missing: bool = False,
    keep_levels: bool = False,
    keep_response_levels: bool = False,
    labels: pd.Index | None = None,
) -> ModelFrame:
    """Evaluate on all rows, as R does, then take the subset and drop incomplete rows and unused levels."""
    rule = na_rule(na_action)
    found = {label: evaluate(node, scope) for label, node in terms.variables.items()}
    extras = {label: x for label, x in ((WEIGHTS, weights), (OFFSET, offset)) if x is not None}
    found |= {label: _argument(given, scope) for label, given in extras.items()}
    labels = _row_labels(scope, found) if labels is None else labels
    is_heavy = len(labels) > _MANY_ROWS and sum(_is_text(x.value) for x in found.values()) > 1
    converted = each(lambda x: in_place(found[x].value, x), list(found), is_heavy=is_heavy)
    variables = dict(zip(found, converted, strict=True))
    _require_length(variables, len(labels))
    chosen, unknown = (None, None) if subset is None else chosen_rows(_subset(subset, scope), labels)
    suspects = _not_all_finite(variables, len(labels))
    gaps = None if keep_missing else _gaps(variables, suspects)
    if chosen is not None and gaps is not None:
        gaps = gaps[chosen]
    if unknown is not None:
        gaps = unknown if gaps is None else gaps | unknown
    rows = Rows(labels, chosen, ~gaps if gaps is not None and gaps.any() else None, rule == "na.exclude")
    _refuse_gaps(rule, rows, variables)
    pending = rows.places if len(rows) > max(_MANY_ROWS, len(labels) // 2) else None
    cut_now = {key: x for key, x in variables.items() if pending is None or isinstance(x.values, Coded)}
    variables |= _on_rows(cut_now, rows)
    if not keep_levels:
        variables = {
            label: x if keep_response_levels and label == terms.response else _without_unused(x)
            for label, x in variables.items()
        }
    recipes = {
        label: x.recipe(len(labels)) if isinstance(extras.get(label, ""), str) else None
        for label, x in found.items()
    }
    return ModelFrame(terms, variables, rows, recipes, scope.borrowed, tuple(suspects), pending)


def _refuse_gaps(rule: str, rows: Rows, variables: Mapping[str, Variable]) -> None:
    if rows.n_dropped and rule == "na.fail":
        raise ValueError(
            f"missing values in object: {listed(x for x in variables if variables[x].gaps().any())}"
        )


def _argument(given: Any, scope: Scope) -> Evaluated:
    return evaluate(parse(given), scope) if isinstance(given, str) else Evaluated(scope.protected(given))


def _subset(given: Any, scope: Scope) -> Any:
    return public_value(evaluate(parse(given), scope).value) if isinstance(given, str) else given


def _row_labels(scope: Scope, found: Mapping[str, Evaluated]) -> pd.Index:
    """The data frame's labels, or else the names of the response, or else 1, 2, 3."""
    first = next(iter(found.values()), None)
    if first is None:
        return scope.data.index if isinstance(scope.data, pd.DataFrame) else from_one(0)
    length = first.length if first.length >= 0 else 1
    if isinstance(scope.data, pd.DataFrame) and len(scope.data) == length:
        return scope.data.index
    names = names_of(first.value)
    return from_one(length, COUNTED) if names is None else names


def _is_text(value: Any) -> bool:
    return isinstance(getattr(value, "dtype", None), pd.StringDtype)


def _require_length(variables: Mapping[str, Variable], n_rows: int) -> None:
    for label, variable in variables.items():
        if variable.length != n_rows:
            raise ValueError(
                f"variable lengths differ (found for '{label}'): it has {variable.length} values, not "
                f"{n_rows}"
            )


def _not_all_finite(variables: Mapping[str, Variable], n_rows: int) -> list[str]:
    looks = each(Variable.is_finite, list(variables.values()), is_heavy=n_rows * len(variables) > HEAVY_CELLS)
    return [label for label, is_finite in zip(variables, looks, strict=True) if not is_finite]


def _gaps(variables: Mapping[str, Variable], suspects: list[str]) -> Flags | None:
    """The rows that miss a value; None if there are none."""
    gaps = [variables[label].gaps() for label in suspects]
    return any_gap if gaps and (any_gap := np.logical_or.reduce(gaps)).any() else None


def _on_rows(variables: dict[str, Variable], rows: Rows) -> dict[str, Variable]:
    if (places := rows.places) is None:
        return variables
    is_heavy = len(places) * len(variables) > HEAVY_CELLS // 4
    taken = each(lambda x: x.taken(places), list(variables.values()), is_heavy=is_heavy)
    return dict(zip(variables, taken, strict=True))


def _without_unused(variable: Variable) -> Variable:
    if isinstance(variable.values, Coded) and variable.kind != "logical":
        return variable._replace(values=variable.values.without_unused())
    return variable


def _recycled(variable: Variable, n_rows: int) -> Variable:
    return variable.taken(np.zeros(n_rows, np.intp)) if variable.length == 1 != n_rows else variable


def _conformed(new: Variable, old: Variable, name: str) -> Variable:
    """A variable of new data, with the type and levels that it had in the fit."""
    if new.width == 1 and new.gaps().all():
        absent = np.full((new.length, old.width), np.nan) if old.width > 1 else np.full(new.length, np.nan)
        codes = np.full(new.length, -1)
        return old._replace(
            values=old.values._replace(codes=codes) if isinstance(old.values, Coded) else absent
        )
    was, now = _type_of(old), _type_of(new)
    if was != now and not {was, now} <= {"factor", "ordered", "character"}:
        if old.kind in ("factor", "character"):
            warn(f"variable '{name}' is not a factor")
        advice = f'; give its levels as text, such as "{old.levels[0]}"' if old.kind == "factor" else ""
        raise TypeError(
            f'variable \'{name}\' was fitted with type "{was}" but type "{now}" was supplied{advice}'
        )
    if not (isinstance(new.values, Coded) and isinstance(old.values, Coded)):
        return new
    if foreign := set(new.values.levels).difference(old.values.levels):
        unknown = [level for level in new.values.without_unused().levels if level in foreign]
        if unknown:
            raise ValueError(
                f"factor {name} has new level{'s' * (len(unknown) > 1)} {listed(unknown)}; "
                f"the model knows {listed(old.values.levels)}"
            )
    return old._replace(values=new.values.with_levels(old.values.levels))


def _type_of(variable: Variable) -> str:
    if isinstance(variable.values, Coded):
        return "ordered" if variable.values.ordered else variable.kind
    return "numeric" if variable.width == 1 else f"nmatrix.{variable.width}"
