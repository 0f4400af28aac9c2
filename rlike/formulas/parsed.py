"""A formula as a value: parsed from text, printed as in R."""

from dataclasses import dataclass

from rlike.core.records import as_text, printout
from rlike.language.deparse import deparse, deparse_lines
from rlike.language.parser import parse
from rlike.language.syntax import Call, FormulaError, Node


@dataclass(frozen=True, repr=False, eq=False)
class Formula:
    """`response ~ predictors`. It goes wherever formula text does, and `str` gives the text."""

    R_CLASS = ("formula",)

    response: Node | None
    predictors: Node

    @property
    def node(self) -> Call:
        return Call("~", (self.predictors,) if self.response is None else (self.response, self.predictors))

    def __repr__(self) -> str:
        return as_text(printout(self))

    def __str__(self) -> str:
        return deparse(self.node)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula | str) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


@printout.register(Formula)
def _formula_lines(formula: Formula, /, digits: int | None = None) -> list[str]:
    return deparse_lines(formula.node)


def is_formula(x: object) -> bool:
    return isinstance(x, Formula) or (isinstance(x, str) and "~" in x)


def to_formula(x: object) -> Formula:
    if isinstance(x, Formula):
        return x
    if not isinstance(x, str):
        raise TypeError(f'invalid formula: give it as text, such as "y ~ x", not as a {type(x).__name__}')
    node = parse(x)
    if not (isinstance(node, Call) and node.function == "~" and node.arguments):
        raise FormulaError(f'invalid formula "{x[:80]}": it needs a ~, as in "y ~ x"')
    if any(isinstance(side, Call) and side.function == "~" for side in node.arguments):
        raise FormulaError(f'invalid formula "{x[:80]}": it has more than one ~')
    return Formula(node.arguments[0] if len(node.arguments) == 2 else None, node.arguments[-1])
