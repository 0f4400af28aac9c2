"""The variables on the two sides of a formula, in the types that they have in the data."""

from typing import Any, NamedTuple

from rlike.base.arguments import is_data_frame
from rlike.core.caller import caller_scope
from rlike.core.conditions import listed
from rlike.core.naming import python_name
from rlike.core.types import Flags, Ints
from rlike.formulas.algebra import expand
from rlike.formulas.evaluation import evaluate, evaluate_code
from rlike.formulas.parsed import Formula, to_formula
from rlike.formulas.rows import chosen_rows, na_rule
from rlike.formulas.scope import Scope, as_data
from rlike.formulas.variables import public_value
from rlike.language.deparse import label
from rlike.language.syntax import DOT, FormulaError, Node, variable_names
from rlike.tabular.frames import as_data_frame
from rlike.tabular.gaps import incomplete_rows, na_fail
from rlike.tabular.rows import row_count, rows_at
from rlike.values.labels import from_one
from rlike.values.lists import RList

Columns = list[tuple[str, Any]]


class Variables(NamedTuple):
    """What to summarise, and what to group it by. A model frame would hold both as floats or codes."""

    values: Columns
    groups: Columns

    @property
    def vectors(self) -> list[Any]:
        return [x for _, x in self.values + self.groups]

    def on_rows(self, places: Ints) -> Variables:
        return Variables(*([(name, rows_at(x, places)) for name, x in side] for side in self))

    def left_out(self, na_action: Any) -> Flags | None:
        """The rows that an action drops, if there are any."""
        if (rule := na_rule(na_action, may_pass=True)) == "na.pass":
            return None
        if rule == "na.fail":
            na_fail(RList(self.values + self.groups))
        return gaps if (gaps := incomplete_rows(*self.vectors)).any() else None


def variables_of(formula: Any, data: Any, subset: Any) -> Variables:
    """A `.` on either side stands for the columns that the other side does not use."""
    formula, data = to_formula(formula), as_data(data)
    scope, has_dot = Scope(data, caller_scope()), formula.response == DOT
    terms = expand(Formula(None, formula.predictors) if has_dot else formula, data)
    used = {name for term in terms.terms for name in term}
    groups = [
        pair for name, node in terms.variables.items() if name in used for pair in _columns(node, scope)
    ]
    if not has_dot:
        values = [] if formula.response is None else _columns(formula.response, scope)
    elif data is None:
        raise FormulaError("'.' in formula and no 'data' argument")
    else:
        taken = set(map(python_name, variable_names(formula.predictors)))
        values = [(str(name), x) for name, x in data.items() if python_name(str(name)) not in taken]
    found = Variables(values, groups)
    if len(lengths := set(map(row_count, found.vectors))) > 1:
        sizes = listed(f"{name} has {row_count(x)}" for name, x in values + groups)
        raise ValueError(f"variable lengths differ: {sizes}")
    if subset is None or not lengths:
        return found
    wanted = evaluate_code(subset, data) if isinstance(subset, str) else subset
    places, unknown = chosen_rows(wanted, data.index if is_data_frame(data) else from_one(lengths.pop()))
    return found.on_rows(places if unknown is None else places[~unknown])


def _columns(node: Node, scope: Scope) -> Columns:
    value = public_value(evaluate(node, scope).value)
    return list(as_data_frame(value).items()) if getattr(value, "ndim", 1) == 2 else [(label(node), value)]
