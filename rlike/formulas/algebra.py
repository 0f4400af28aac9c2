"""R's algebra of terms: `a * (b + c) - a:c` becomes a, b, c and a:b."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_

from rlike.core.conditions import Caution, warn
from rlike.core.naming import python_name
from rlike.formulas.parsed import Formula, to_formula
from rlike.language.deparse import constant, deparse
from rlike.language.syntax import DOT, Call, Constant, FormulaError, Name, Node, chain, joined, variable_names

MAX_TERMS = 10_000
_MAX_PAIRS = 200 * MAX_TERMS
_OPERATORS = frozenset(["+", "-", "*", ":", "/", "^", "%in%", "("])

# The labels of a term's variables, in the order in which the formula first names them.
Term = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Terms:
    """A formula multiplied out. Terms are in R's order: by degree, then as written."""

    formula: Formula  # with any `.` written out
    variables: dict[str, Node]  # by label; the response comes first
    response: str | None
    terms: tuple[Term, ...]
    has_intercept: bool
    offsets: tuple[str, ...]

    @property
    def labels(self) -> list[str]:
        return [":".join(term) for term in self.terms]

    def simplified(self) -> Formula:
        """The formula as a plain sum of these terms, which is how `update` writes it."""
        products = [joined([(":", self.variables[label]) for label in term]) for term in self.terms]
        summands = products + [self.variables[label] for label in self.offsets] or [constant(1)]
        links = [("+", node) for node in summands] + [("-", constant(1))] * (not self.has_intercept)
        return Formula(self.formula.response, joined(links))

    def __repr__(self) -> str:
        return repr(self.formula)


def expand(formula: Formula, columns: Iterable[object] | None = None) -> Terms:
    """The terms of a formula. `columns` are those of the data, for which a `.` stands."""
    return _cautioned(*_expanded(formula, columns))


def _expanded(formula: Formula, columns: Iterable[object] | None) -> tuple[Terms, list[str]]:
    predictors = formula.predictors
    if columns is not None and "." in variable_names(predictors):
        predictors = _dot_written_out(formula, [str(column) for column in columns])
    algebra = _Algebra()
    response = None if formula.response is None else algebra.label_of(formula.response)
    found = sorted(algebra.terms_of(predictors, True), key=int.bit_count)
    labels = list(algebra.nodes)
    offsets = [x for x, node in algebra.nodes.items() if isinstance(node, Call) and node.function == "offset"]
    offset_bits = sum(algebra.bits[label] for label in offsets)
    terms = tuple(_members(term, labels) for term in found if not term & offset_bits)
    written_out = Formula(formula.response, predictors)
    expanded = Terms(written_out, algebra.nodes, response, terms, algebra.has_intercept, tuple(offsets))
    return expanded, algebra.cautions


def terms_in(formula: object, columns: Iterable[object] | None) -> Terms:
    """As `expand`, for a formula or its text. A simulation fits the same text again and again."""
    if not isinstance(formula, str):
        return expand(to_formula(formula), columns)
    names = tuple(map(str, columns)) if columns is not None and _has_dot(formula) else None
    return _cautioned(*_expanded_text(formula, names))


@lru_cache(maxsize=64)
def _has_dot(text: str) -> bool:
    return "." in variable_names(to_formula(text).predictors)


@lru_cache(maxsize=64)
def _expanded_text(text: str, columns: tuple[str, ...] | None) -> tuple[Terms, list[str]]:
    return _expanded(to_formula(text), columns)


def _cautioned(terms: Terms, cautions: list[str]) -> Terms:
    for text in cautions:
        warn(text, Caution)
    return terms


def updated(old: Formula, new: Formula) -> Formula:
    """`new` with each `.` standing for the same side of `old`, simplified."""
    response = old.response
    if new.response is not None:
        response = new.response if response is None else _with_dot(new.response, response)
    return expand(Formula(response, _with_dot(new.predictors, old.predictors))).simplified()


def _dot_written_out(formula: Formula, columns: list[str]) -> Node:
    taken = set() if formula.response is None else set(variable_names(formula.response))
    others = [
        x for x in columns if x not in taken and (python_name(x) not in taken or python_name(x) in columns)
    ]
    if len(set(others)) < len(others):
        repeated = next(name for name in others if others.count(name) > 1)
        raise FormulaError(f"duplicated name '{repeated}' in data frame using '.'")
    if len(others) > MAX_TERMS:
        raise _too_many()
    total = joined([("+", Name(name)) for name in others]) if others else constant(None)
    if formula.predictors == DOT:
        return total if others else constant(1)
    return _with_dot(formula.predictors, Call("(", (total,)) if len(others) > 1 else total, in_calls=False)


def _with_dot(node: Node, value: Node, in_calls: bool = True) -> Node:
    if not isinstance(node, Call):
        return value if node == DOT else node
    is_bracketed = isinstance(value, Call) and value.function == "("
    if is_bracketed and node.function == "(" and node.arguments == (DOT,):
        return value
    if len(links := chain(node, ("+", "-"))) > 1:
        filled = [(operator, _with_dot(operand, value, in_calls)) for operator, operand in links]
        if isinstance(value, Call) and is_bracketed and links[0][1] == DOT and links[1][0] == "+":
            filled[0] = ("", value.arguments[0])  # the one place where R writes no brackets
        return joined(filled)
    if in_calls or node.function in _OPERATORS:
        return node._replace(arguments=tuple(_with_dot(x, value, in_calls) for x in node.arguments))
    return node


def _members(term: int, labels: Sequence[str]) -> Term:
    members = []
    while term:
        lowest = term & -term
        members.append(labels[lowest.bit_length() - 1])
        term ^= lowest
    return tuple(members)


def _too_many() -> FormulaError:
    return FormulaError(f"the formula expands to more than {MAX_TERMS:,} terms, which is the limit")


def _distinct(terms: Iterable[int]) -> list[int]:
    found = list(dict.fromkeys(terms))
    if len(found) > MAX_TERMS:
        raise _too_many()
    return found


def _crossed(left: list[int], right: list[int]) -> list[int]:
    if len(left) * len(right) > _MAX_PAIRS:
        raise _too_many()
    return _distinct(a | b for a in left for b in right)


class _Algebra:
    """Works on lists of terms, each term being a set of variables held as the bits of an int."""

    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}
        self.bits: dict[str, int] = {}
        self.has_intercept = True
        self.cautions: list[str] = []

    def label_of(self, variable: Node) -> str:
        label = deparse(variable)
        if label not in self.nodes:
            if len(self.nodes) > MAX_TERMS:
                raise _too_many()
            self.bits[label], self.nodes[label] = 1 << len(self.nodes), variable
        return label

    def terms_of(self, node: Node, adding: bool) -> list[int]:
        """`adding` is false under a minus sign, where 0 and 1 swap their meanings."""
        if isinstance(node, Constant):
            if node.value in (0, 1):
                self.has_intercept = bool(node.value) == adding
            elif node.value is not None:
                raise FormulaError(
                    f"invalid model formula: {node.text} is not a term; put arithmetic inside I(), "
                    "and an odd name in `backticks`"
                )
            return []
        if node == DOT:
            raise FormulaError("'.' in formula and no 'data' argument")
        if isinstance(node, Name) or node.function not in _OPERATORS:
            return [self.bits[self.label_of(node)]]
        if len(node.arguments) == 2:
            return self.sum(node, adding) if node.function in "+-" else self.product(node, adding)
        if len(node.arguments) != 1 or node.function not in "+-(":
            raise FormulaError(f"invalid model formula: {deparse(node)}")
        terms = self.terms_of(node.arguments[0], adding != (node.function == "-"))
        return [] if node.function == "-" else terms

    def sum(self, node: Call, adding: bool) -> list[int]:
        total: dict[int, None] = {}
        for operator, operand in chain(node, ("+", "-")):
            for term in self.terms_of(operand, adding != (operator == "-")):
                if operator == "-":
                    total.pop(term, None)
                else:
                    total[term] = None
            if len(total) > MAX_TERMS:
                raise _too_many()
        return list(total)

    def product(self, node: Call, adding: bool) -> list[int]:
        left = self.terms_of(node.arguments[0], adding)
        if node.function == "^":
            return _power(left, node, self.cautions)
        right = self.terms_of(node.arguments[1], adding)
        if not left:
            return []
        match node.function:
            case ":":
                return _crossed(left, right)
            case "*":
                return _distinct(left + right + _crossed(left, right))
            case "/":
                return _distinct(left + _crossed([reduce(or_, left)], right))
        return _crossed(left, [reduce(or_, right, 0)])


def _power(base: list[int], node: Call, cautions: list[str]) -> list[int]:
    exponent = node.arguments[1]
    if not (
        isinstance(exponent, Constant) and isinstance(exponent.value, float) and 2 <= exponent.value < 2**31
    ):
        raise FormulaError(f"invalid power in formula: for arithmetic write I({deparse(node)})")
    if len(base) == 1 and base[0].bit_count() == 1:
        text = deparse(node)
        cautions.append(
            f"{text} in a formula is just {deparse(node.arguments[0])}; for the power write I({text})"
        )
    terms = base
    for _ in range(min(int(exponent.value), len(base) + 1) - 1):
        terms = _crossed(base, terms)
    return terms
