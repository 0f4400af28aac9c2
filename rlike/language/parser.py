"""Reads the R expressions that users give as strings: formulas, subsets, weights."""

import math
import re
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from rlike.language.deparse import constant
from rlike.language.syntax import (
    EMPTY,
    UNARY,
    Call,
    Constant,
    FormulaError,
    Name,
    Node,
    binary_precedence,
)

MAX_LENGTH = 200_000
MAX_NESTING = 50

_TOKEN = re.compile(
    r"""\s*(?:\#[^\n]*\s*)*(?:
      (?P<number>0[xX][0-9a-fA-F]{1,200}|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?L?)
    | (?P<name>(?:[^\W\d]|\.)[\w.\u0300-\u036f\u0900-\u0dff]*(?:::[^\W\d][\w.]*)?)
    | (?P<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')
    | (?P<backticks>`(?:[^`\\]|\\.)+`)
    | (?P<symbol>%[^%\s]*%|\*\*|\[\[|[=!<>]=|&&|\|\||[-+*/^:~()\[\],=<>!&|$])
    | (?P<end>\Z)
    | (?P<stray>.))""",
    re.VERBOSE | re.DOTALL,
)
_WORDS: dict[str, Any] = {"TRUE": True, "FALSE": False, "True": True, "False": False, "NULL": None}
_WORDS |= {"NA": math.nan, "NaN": math.nan, "Inf": math.inf}
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


class _Token(NamedTuple):
    kind: str
    text: str
    start: int


@lru_cache(maxsize=256)
def parse(text: str) -> Node:
    """The tree of one R expression. A fault is reported with a mark under its place."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"the formula has {len(text):,} characters; the limit is {MAX_LENGTH:,}")
    return _Parser(text).whole()


class _Parser:
    """Precedence climbing over R's operators."""

    def __init__(self, text: str) -> None:
        self.text, self.depth = text, 0
        self.tokens = [
            _Token(kind := found.lastgroup or "", found[kind], found.start(kind))
            for found in _TOKEN.finditer(text)
        ]
        self.tokens.reverse()

    def whole(self) -> Node:
        node = self.expression(0)
        if self.tokens[-1].kind != "end":
            self.fail()
        return node

    def expression(self, tighter_than: int) -> Node:
        self.descend()
        depth, left = self.depth, self.operand()
        while (token := self.tokens[-1]).kind == "symbol":
            operator = "^" if token.text == "**" else token.text
            level = binary_precedence(operator)
            if level is None or level <= tighter_than:
                break
            self.tokens.pop()
            if operator not in "+-":
                self.descend()  # each link of a chain deepens the tree; only sums are walked in a loop
            right = self.expression(UNARY["-"] if operator == "^" else level)
            left = Call(operator, (left, right))
            if operator in "+-":
                self.depth = depth
        self.depth = depth - 1
        return left

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.fail(f"the formula is nested more than {MAX_NESTING} deep, which is the limit")

    def operand(self) -> Node:
        token = self.tokens[-1]
        if token.kind == "symbol" and token.text in UNARY:
            self.tokens.pop()
            return Call(token.text, (self.expression(UNARY[token.text]),))
        node = self.atom()
        while (token := self.tokens[-1]).kind == "symbol" and token.text in ("(", "[", "[[", "$"):
            self.descend()
            if token.text == "(" and not isinstance(node, Name):
                self.fail("only a name can be called; is a * missing?")
            if node == Name("function"):
                self.fail("a string cannot define a function; define it in Python and use its name")
            self.tokens.pop()
            if isinstance(node, Name) and token.text == "(":
                node = self.arguments(node.name, [], ")")
            elif token.text == "$":
                node = Call("$", (node, self.field()))
            else:
                node = self.arguments(token.text, [node], "]")
                if token.text == "[[":
                    self.expect("]")
        return node

    def atom(self) -> Node:
        kind, text, _ = self.tokens[-1]
        if self.accept("("):
            inner = self.expression(0)
            self.expect(")")
            return Call("(", (inner,))
        if kind in ("symbol", "end", "stray"):
            self.fail()
        self.tokens.pop()
        if kind == "number":
            return _number(text)
        if kind == "name":
            return constant(_WORDS[text]) if text in _WORDS else Name(text)
        unquoted = re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text[1:-1])
        return Name(unquoted) if kind == "backticks" else constant(unquoted)

    def field(self) -> Name:
        if self.tokens[-1].kind not in ("name", "backticks", "string"):
            self.fail()
        node = self.atom()
        return node if isinstance(node, Name) else Name(str(node[0]))

    def arguments(self, function: str, arguments: list[Node], closer: str) -> Call:
        keywords = [""] * len(arguments)
        more = closer == "]" or self.tokens[-1].text != closer
        while more:
            named = len(self.tokens) > 1 and self.tokens[-2][:2] == ("symbol", "=")
            keywords.append(self.field().name if named else "")
            if named:
                self.expect("=")
            gap = closer == "]" and self.tokens[-1].text in (",", "]")
            arguments.append(EMPTY if gap else self.expression(0))
            more = self.accept(",")
        self.expect(closer)
        return Call(function, tuple(arguments), tuple(keywords) if any(keywords) else ())

    def accept(self, symbol: str) -> bool:
        if found := self.tokens[-1][:2] == ("symbol", symbol):
            self.tokens.pop()
        return found

    def expect(self, symbol: str) -> None:
        if not self.accept(symbol):
            self.fail(f"{self.surprise()}: a '{symbol}' is missing")

    def surprise(self) -> str:
        kind, text, _ = self.tokens[-1]
        if kind == "end":
            return "unexpected end of input"
        if kind == "stray" and text in "\"'`":
            return f"the quote {text} is never closed"
        if kind in ("name", "backticks"):
            return f"unexpected symbol '{text}' (join terms with +; put a name with spaces in `backticks`)"
        return f"unexpected '{text}'" + (" (write ~ in a formula, and == to compare)" if text == "=" else "")

    def fail(self, cause: str = "") -> NoReturn:
        place = self.tokens[-1].start
        start = max(0, place - 60)
        excerpt = re.sub(r"\s", " ", self.text[start : place + 20])
        raise FormulaError(f"{cause or self.surprise()}\n    {excerpt}\n    {' ' * (place - start)}^")


def _number(text: str) -> Constant:
    value = float(int(text, 16)) if text[1:2] in ("x", "X") else float(text.removesuffix("L"))
    return Constant(value, text) if text.endswith("L") else constant(value)
