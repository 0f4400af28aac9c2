"""The many ways to give samples by group, as a list of samples and their names."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from rlike.base.arguments import without_levels
from rlike.core.types import Floats
from rlike.formulas.parsed import is_formula
from rlike.formulas.rows import na_rule
from rlike.graphics.coordinates import check_lengths, columns_of, places_of
from rlike.graphics.lettering import Titles, labels_from
from rlike.graphics.variables import variables_of
from rlike.tabular import interaction, na_fail
from rlike.values.atoms import SCALARS, numbers
from rlike.values.factors import coded
from rlike.values.lists import RList, pairs_of

MOST_GROUPS = 5000


@dataclass(frozen=True)
class Groups:
    samples: list[Any]
    names: list[str]
    titles: Titles = field(default_factory=Titles)  # with the groups along x

    def __post_init__(self) -> None:
        if not self.samples:
            raise ValueError("invalid first argument: there are no groups to draw")

    def values(self) -> list[Floats]:
        labels = [self.titles.ylab or ("x" if name.isdecimal() else name) for name in self.names]
        return [numbers(x, label).ravel("F") for x, label in zip(self.samples, labels, strict=True)]

    def renamed(self, names: Any) -> Groups:
        return self if names is None else replace(self, names=self._one_each(labels_from(names), "names"))

    def places(self, at: Any) -> Floats:
        return (
            np.arange(1.0, len(self.names) + 1) if at is None else self._one_each(places_of(at, "at"), "at")
        )

    def titles_for(self, horizontal: bool) -> Titles:
        return Titles(xlab=self.titles.ylab, ylab=self.titles.xlab) if horizontal else self.titles

    def _one_each(self, values: Any, name: str) -> Any:
        if len(values) != len(self.names):
            raise ValueError(
                f"'{name}' must have one value for each of {len(self.names)} groups, not {len(values)}"
            )
        return values


def groups_of(x: Any, more: tuple[Any, ...], options: dict[str, Any]) -> Groups:
    """Groups from vectors, a list, columns or a formula. It takes a formula's arguments out of `options`."""
    if isinstance(x, Groups):
        return x
    if is_formula(x):
        if len(more) > 1:
            raise TypeError("after a formula only the data may come without a name")
        variables = variables_of(x, more[0] if more else None, options)
        na_action = options.pop("na_action", None) or "na.pass"
        if na_rule(na_action, may_pass=True) == "na.fail":  # incomplete rows are not drawn in any case
            na_fail(RList({variables.response_label: variables.response, **variables.predictors}))
        return split(variables.response, variables.predictors, variables.response_label)
    if more:
        pairs = pairs_of([x, *more])
    elif isinstance(x, RList | Mapping) or (
        isinstance(x, list | tuple) and x and not isinstance(x[0], SCALARS)
    ):
        pairs = pairs_of(x)
    else:
        pairs = [(name, without_levels(v)) for name, v in columns_of(x)] if np.ndim(x) == 2 else [("", x)]
    return Groups([x for _, x in pairs], [name or str(i) for i, (name, _) in enumerate(pairs, 1)])


def split(response: Any, factors: Mapping[str, Any], label: str) -> Groups:
    """The response for each combination of the factors' levels, the first varying fastest."""
    values = numbers(response, label).ravel()
    if not factors:
        return Groups([values], ["1"], Titles(ylab=label))
    check_lengths(next(iter(factors.values())), values)
    if (count := np.prod([float(len(coded(x).levels)) for x in factors.values()])) > MOST_GROUPS:
        raise ValueError(
            f"{' and '.join(factors)} make {count:.0f} groups; at most {MOST_GROUPS} can be drawn"
        )
    cells = coded(interaction(*factors.values()))
    samples = [values[places] for places in cells.members()]
    return Groups(samples, list(cells.levels), Titles(xlab=" : ".join(factors), ylab=label))
