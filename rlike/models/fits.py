"""What all fits share: the call, the frame and the design."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.core.conditions import did_you_mean
from rlike.core.records import Record
from rlike.core.types import Ints
from rlike.formulas.algebra import Terms, updated
from rlike.formulas.columns import design_matrix
from rlike.formulas.design import Design
from rlike.formulas.frames import ModelFrame
from rlike.formulas.inspection import (
    described,
    formula,
    frame_table,
    matrix_table,
    model_frame,
    model_matrix,
    terms,
)
from rlike.formulas.parsed import Formula, to_formula
from rlike.formulas.rows import na_rule
from rlike.language.echo import Echo
from rlike.models.calls import ModelCall
from rlike.models.generics import update
from rlike.numerics.matrices import DesignMatrix
from rlike.values.atoms import kind_of, number, numbers, texts
from rlike.values.factors import Coded
from rlike.values.frames import Frame
from rlike.values.lists import EmptyNamedList, RList
from rlike.values.vectors import vector


@dataclass(frozen=True, repr=False, eq=False)
class Fit(Record):
    call: ModelCall
    frame: ModelFrame
    design: Design
    matrix: DesignMatrix

    @property
    def terms(self) -> Terms:
        return described(self.frame.terms)

    @property
    def model(self) -> Frame:
        return frame_table(self.frame)

    @property
    def xlevels(self) -> RList | None:
        levels = RList(
            (self.frame.name_of(label), vector(np.array(x.values.levels, object)))
            for label, x in self.frame.stored.items()
            if isinstance(x.values, Coded) and x.kind != "logical" and label != self.frame.terms.response
        )
        return levels or (EmptyNamedList() if self.frame.terms.terms else None)

    @property
    def contrasts(self) -> RList | None:
        return RList(self.design.contrasts) if self.design.contrasts else None

    @property
    def na_action(self) -> Any:
        """The positions of the rows that were dropped for a missing value."""
        return self.frame.rows.dropped()

    def rows_for(self, newdata: Any, na_action: Any = None) -> tuple[ModelFrame, DesignMatrix]:
        """The fit's own frame and matrix, or those of new data."""
        rule = "na.pass" if na_action is None else na_rule(na_action, may_pass=True)
        if newdata is None:
            return self.frame, self.matrix
        frame = self.frame.on_new_data(newdata, rule=rule)
        return frame, design_matrix(self.design, frame)


@update.register(Fit)
def _update_fit(object: Fit, formula_: Any = None, **changes: Any) -> Any:
    if "formula" in changes and formula_ is not None:
        raise TypeError("update() got its formula twice; give it once")
    if (new := changes.pop("formula", formula_)) is not None:
        changes["formula"] = updated(object.frame.terms.formula, to_formula(new))
    return object.call.changed(Echo(update), **changes).run()


@update.register(str, Formula)
def _update_formula(object: Any, new: Any) -> Formula:
    return updated(to_formula(object), to_formula(new))


@formula.register(Fit)
def _formula(x: Fit) -> Formula:
    return x.frame.terms.formula


@terms.register(Fit)
def _terms(x: Fit) -> Terms:
    return x.terms


@model_frame.register(Fit)
def _model_frame(formula: Fit) -> Frame:
    return formula.model


@model_matrix.register(Fit)
def _model_matrix(object: Fit, data: Any = None) -> Any:
    return matrix_table(object.design, object.frame if data is None else object.frame.on_new_data(data))


def picked_by_name(wanted: Any, names: list[str], argument: str = "parm") -> Ints:
    """The positions from 0 of some names, given as such or by R's positions; all of them for None."""
    everything = np.arange(len(names))
    if wanted is None:
        return everything
    if kind_of(wanted) == "character":
        for name in texts(wanted).ravel():
            if name not in names:
                raise ValueError(
                    f"'{argument}' names {name}, which the model lacks{did_you_mean(name, names)}"
                )
        return np.array([names.index(name) for name in texts(wanted)])
    places = np.trunc(numbers(wanted, argument))
    if not (((places >= 1).all() or (places <= -1).all()) and (np.abs(places) <= len(names)).all()):
        raise ValueError(f"'{argument}' must hold names, or positions from 1 to {len(names)}")
    named = np.abs(places).astype(np.intp) - 1
    return named if (places > 0).all() else np.delete(everything, named)


def tail_areas(level: Any) -> tuple[float, float]:
    """The probabilities at the two ends of an interval."""
    if not 0 < (share := number(level, "level")) < 1:
        raise ValueError(f"'level' must lie between 0 and 1, such as 0.95, but it is {share:g}")
    return (1 - share) / 2, 1 - (1 - share) / 2
