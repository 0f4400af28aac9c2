"""The tree of an R expression. As in R, an operator is a call: `a + b` is `+`(a, b)."""

from collections.abc import Iterator
from typing import Any, NamedTuple


class FormulaError(ValueError):
    """A formula or other R expression that cannot be read or evaluated."""


class Name(NamedTuple):
    """A variable."""

    name: str


class Constant(NamedTuple):
    """A literal. `text` is how it is written, which also tells `1` from `TRUE` in comparisons."""

    value: Any
    text: str


class Call(NamedTuple):
    """A function or operator with its arguments. `keywords` has "" for a positional argument."""

    function: str
    arguments: tuple[Node, ...]
    keywords: tuple[str, ...] = ()

    def items(self) -> Iterator[tuple[str, Node]]:
        return zip(self.keywords or [""] * len(self.arguments), self.arguments, strict=True)

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle recurses, and a sum of thousands of terms is too deep for it.
        links = chain(self, ("+", "-"))
        return (joined, (links,)) if len(links) > 1 else (Call, tuple(self))


type Node = Name | Constant | Call

DOT = Name(".")
# The gap in `d[, 1]`.
EMPTY = Constant(slice(None), "")

# How tightly each operator binds, as in R's ?Syntax.
BINARY = {"~": 1, "||": 2, "|": 2, "&&": 3, "&": 3, "+": 6, "-": 6, "*": 7, "/": 7, ":": 9, "^": 11, "$": 12}
BINARY |= dict.fromkeys(["==", "!=", "<", "<=", ">", ">="], 5)
UNARY = {"~": 1, "!": 4, "+": 10, "-": 10}
SPECIAL, POSTFIX, ATOM = 8, 12, 13


def binary_precedence(operator: str) -> int | None:
    return SPECIAL if operator.startswith("%") else BINARY.get(operator)


def precedence(node: Node) -> int:
    """How tightly a node holds together when it stands beside an operator."""
    if isinstance(node, Constant) and node.text.startswith("-"):
        return UNARY["-"]
    if not isinstance(node, Call):
        return ATOM
    if len(node.arguments) == 1:
        return UNARY.get(node.function, ATOM)
    return (len(node.arguments) == 2 and binary_precedence(node.function)) or ATOM


def verbatim(text: str) -> Constant:
    """A stand-in that is written as given and has no value."""
    return Constant(None, text)


def chain(node: Node, operators: tuple[str, ...]) -> list[tuple[str, Node]]:
    """`a + b - c` as its operands, each with the operator before it ("" for the first).

    A long sum is a deep tree, so code that walks one loops over this in place of recursing.
    """
    links = []
    while isinstance(node, Call) and node.function in operators and len(node.arguments) == 2:
        links.append((node.function, node.arguments[1]))
        node = node.arguments[0]
    return [("", node), *reversed(links)]


def joined(links: list[tuple[str, Node]]) -> Node:
    """The expression that `chain` took apart."""
    node = links[0][1]
    for operator, operand in links[1:]:
        node = Call(operator, (node, operand))
    return node


def walk(node: Node) -> Iterator[Node]:
    """Every node of a tree, parents first and from left to right."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, Call):
            pending += reversed(node.arguments[:1] if node.function == "$" else node.arguments)


def variable_names(node: Node) -> list[str]:
    """The names that an expression looks up, each once."""
    return list(dict.fromkeys(part.name for part in walk(node) if isinstance(part, Name)))
