"""Writes an expression as R does, with R's spacing and R's places for a line break."""

import sys

import numpy as np

from rlike.core.naming import backticked
from rlike.language.syntax import (
    POSTFIX,
    UNARY,
    Call,
    Constant,
    Name,
    Node,
    binary_precedence,
    chain,
    precedence,
)
from rlike.printing.numbers import number_as_text
from rlike.printing.text import quoted

_TIGHT = frozenset(["/", "^", ":", "$", "%%", "%/%"])


def constant(value: object) -> Constant:
    """The literal for a number, string, flag or None."""
    if isinstance(value, bool | np.bool_):
        return Constant(bool(value), "TRUE" if value else "FALSE")
    if isinstance(value, int | float | np.number):
        return Constant(float(value), number_as_text(float(value)))
    return Constant(value, "NULL" if value is None else quoted(str(value)))


def deparse(node: Node) -> str:
    """An expression on one line."""
    return backticked(node.name) if isinstance(node, Name) else deparse_lines(node, sys.maxsize)[0]


def label(node: Node) -> str:
    """As `deparse`, but a lone name stands without backticks, as in a heading or on an axis."""
    return node.name if isinstance(node, Name) else deparse(node)


def deparse_lines(node: Node, cutoff: int = 60) -> list[str]:
    """An expression, broken at the first comma or operator past `cutoff` bytes of each line."""
    writer = _Writer(cutoff)
    writer.node(node)
    return [*writer.lines, writer.line]


class _Writer:
    def __init__(self, cutoff: int) -> None:
        self.cutoff, self.indent = cutoff, 0
        self.lines: list[str] = []
        self.line = ""

    def node(self, node: Node, at_least: int = 0) -> None:
        if isinstance(node, Name):
            self.line += backticked(node.name)
        elif at_least and precedence(node) < at_least:
            self.call(Call("(", (node,)))
        elif isinstance(node, Constant):
            self.line += node.text
        else:
            self.call(node)

    def call(self, call: Call) -> None:
        function, arguments = call.function, call.arguments
        level = binary_precedence(function)
        if level and len(arguments) == 2:
            self.operation(call, level)
        elif function in UNARY and len(arguments) == 1:
            self.line += function
            self.node(arguments[0], UNARY[function])
        elif function in ("[", "[[") and arguments:
            self.node(arguments[0], POSTFIX)
            self.arguments(function, list(call.items())[1:], "]" * len(function))
        else:
            name = "" if function == "(" else function if "::" in function else backticked(function)
            self.arguments(name + "(", list(call.items()), ")")

    def operation(self, call: Call, level: int) -> None:
        is_power = call.function == "^"
        left, right = call.arguments
        links = chain(call, ("+", "-")) if call.function in "+-" else [("", left), (call.function, right)]
        self.node(links[0][1], level + is_power)
        for operator, operand in links[1:]:
            indent = self.indent
            if operator in _TIGHT:
                self.line += operator
            else:
                self.line += f" {operator} "
                self.break_if_long(indent)
            is_prefixed = isinstance(operand, Call) and len(operand.arguments) == 1
            self.node(operand, 0 if is_prefixed else level + (not is_power))
            self.indent = indent

    def arguments(self, opener: str, items: list[tuple[str, Node]], closer: str) -> None:
        indent = self.indent
        self.line += opener
        for position, (keyword, argument) in enumerate(items):
            if position:
                self.line += ", "
                self.break_if_long(indent)
            if keyword:
                self.line += f"{backticked(keyword)} = "
            self.node(argument)
        self.indent = indent
        self.line += closer

    def break_if_long(self, outer_indent: int) -> None:
        line = self.line
        if (len(line) if line.isascii() else len(line.encode(errors="replace"))) > self.cutoff:
            self.indent = outer_indent + 1
            self.lines.append(line)
            self.line = "    " * min(self.indent, 4) + "  " * max(self.indent - 4, 0)
