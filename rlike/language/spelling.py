"""Spells a Python expression in R: the naming rule, read backwards."""

import ast
import builtins
from types import FrameType, ModuleType
from typing import Any

import pandas as pd

from rlike.core.caller import is_ours
from rlike.core.naming import r_name
from rlike.core.records import Record
from rlike.language.deparse import constant, deparse
from rlike.language.parser import parse
from rlike.language.syntax import EMPTY, Call, FormulaError, Name, Node, verbatim

_OPERATORS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.Mod: "%%", ast.FloorDiv: "%/%",
    ast.MatMult: "%*%", ast.BitAnd: "&", ast.BitOr: "|", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<",
    ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.USub: "-", ast.Invert: "!", ast.Not: "!",
}  # fmt: skip
_OWN_SPELLING = {"sample_frac", "sample_n", "read_excel"}  # R has an underscore too
_RENAMED = {"len": "length", "Pima_tr": "Pima.tr", "Pima_te": "Pima.te"}
_KEYWORDS_ARE_LABELS = {"c", "data.frame", "list", "cbind", "rbind", "table", "expand.grid"}
_CODE_KEYWORDS = {"subset", "weights", "offset"}
UNRESOLVED = object()


class Unreadable(Exception):
    """Part of the expression could not be recovered."""


class Speller:
    """Spells expressions of one frame, whose values tell rlike's names from the user's."""

    def __init__(self, frame: FrameType) -> None:
        self.frame = frame

    def resolve(self, node: ast.expr) -> Any:
        """The value of a name, or of an attribute of a module, without running anything."""
        if isinstance(node, ast.Name):
            for scope in (self.frame.f_locals, self.frame.f_globals, vars(builtins)):
                if node.id in scope:
                    return scope[node.id]
        elif isinstance(node, ast.Attribute) and isinstance(owner := self.resolve(node.value), ModuleType):
            return vars(owner).get(node.attr, UNRESOLVED)
        return UNRESOLVED

    def spell(self, node: ast.expr) -> Node:
        match node:
            case ast.Name("NA" | "Inf" as name):
                return verbatim(name)
            case ast.Name(name):
                return Name(self.name(name, node))
            case ast.Constant(value):
                return self.constant(value)
            case ast.Attribute(owner, name):
                return self.attribute(node, owner, name)
            case ast.Call():
                return self.call(node)
            case ast.Subscript(owner, index):
                return self.subscript(node, owner, index)
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
                return Call(_OPERATORS[type(op)], (self.spell(left), self.spell(right)))
            case ast.UnaryOp(op, operand):
                return Call(_OPERATORS[type(op)], (self.spell(operand),))
            case ast.List(items) | ast.Tuple(items):
                return Call("c", tuple(map(self.spell, items)))
            case ast.Dict(keys, values) if all(isinstance(key, ast.Constant) for key in keys):
                names = tuple(str(key.value) for key in keys if isinstance(key, ast.Constant))
                return Call("list", tuple(map(self.spell, values)), names)
        raise Unreadable

    def name(self, name: str, node: ast.expr) -> str:
        if "_" in name:
            value = self.resolve(node)
            if callable(value) and is_ours(getattr(value, "__module__", None)):
                return name if name in _OWN_SPELLING else r_name(name)
        return _RENAMED.get(name, name)

    def constant(self, value: object) -> Node:
        if isinstance(value, tuple):
            return Call("c", tuple(map(self.constant, value)))
        if isinstance(value, str) and "~" in value:
            return _as_code(value)
        if value is None or isinstance(value, str | int | float):
            return constant(value)
        raise Unreadable

    def attribute(self, node: ast.expr, owner: ast.expr, name: str) -> Node:
        holder = self.resolve(owner)
        if isinstance(holder, ModuleType):
            return Name(self.name(name, node))
        if isinstance(holder, pd.DataFrame):
            name = name if name in holder.columns or r_name(name) not in holder.columns else r_name(name)
        elif isinstance(holder, Record) and name not in holder.field_names():
            name = r_name(name)
        return Call("$", (self.spell(owner), Name(name)))

    def call(self, node: ast.Call) -> Node:
        arguments = list(node.args)
        if isinstance(node.func, ast.Attribute) and not isinstance(self.resolve(node.func.value), ModuleType):
            function, is_users = r_name(node.func.attr), False
            arguments.insert(0, node.func.value)
        elif isinstance(callee := self.spell(node.func), Name):
            function = callee.name
            is_users = not is_ours(getattr(self.resolve(node.func), "__module__", None))
        else:
            raise Unreadable
        as_given = is_users or function in _KEYWORDS_ARE_LABELS
        keywords = [""] * len(arguments)
        keywords += [str(x.arg) if as_given else r_name(str(x.arg)) for x in node.keywords]
        arguments += [x.value for x in node.keywords]
        spelt = []
        for position, (keyword, argument) in enumerate(zip(keywords, arguments, strict=True)):
            takes_code = keyword in _CODE_KEYWORDS or (position == 1 and function in ("subset", "with"))
            if takes_code and isinstance(argument, ast.Constant) and isinstance(argument.value, str):
                spelt.append(_as_code(argument.value))
            else:
                spelt.append(self.spell(argument))
        return Call(function, tuple(spelt), tuple(keywords) if node.keywords else ())

    def subscript(self, node: ast.expr, owner: ast.expr, index: ast.expr) -> Node:
        match owner, index:
            case ast.Call(ast.Name("at") | ast.Attribute(attr="at"), [value]), _:
                axes = [self.axis(axis) for axis in _axes(index)]
                return Call("[", (self.spell(value), *axes))
            case ast.Attribute(attr="loc" | "iloc"), _:
                return self.as_python(node)
            case _, ast.Constant(str() as key):
                return Call("$", (self.spell(owner), Name(key)))
            case _, ast.Constant() | ast.Slice() | ast.Tuple():
                return self.as_python(node)  # these count from 0, so R's spelling would mislead
        takes_rows = isinstance(self.resolve(owner), pd.DataFrame) and not (
            isinstance(index, ast.List) or isinstance(self.resolve(index), str | list)
        )
        return Call("[", (self.spell(owner), self.spell(index), *[EMPTY] * takes_rows))

    def axis(self, node: ast.expr) -> Node:
        match node:
            case ast.Slice(ast.Constant(None), ast.Constant(None), None):
                return EMPTY
            case ast.Slice(ast.expr() as start, ast.expr() as stop, None):
                return Call(":", (self.spell(start), self.spell(stop)))
        return self.spell(node)

    def as_python(self, node: ast.expr) -> Node:
        if any(isinstance(part, ast.Constant) and part.value is ... for part in ast.walk(node)):
            raise Unreadable
        assert isinstance(node, ast.Subscript)
        axes = ", ".join(ast.unparse(axis).replace("None", "") for axis in _axes(node.slice))
        return verbatim(f"{deparse(self.spell(node.value)).replace('$', '.')}[{axes}]")


def _axes(index: ast.expr) -> list[ast.expr]:
    """The parts of a subscript, also where the compiler has folded them into one constant."""
    match index:
        case ast.Tuple([axis]):
            return [axis, ast.Slice(ast.Constant(None), ast.Constant(None))]  # at(d)[rows, ]
        case ast.Tuple(axes):
            return [part for axis in axes for part in _axes(axis)]
        case ast.Constant(tuple() as values):
            return _axes(ast.Tuple([ast.Constant(value) for value in values]))
        case ast.Constant(slice() as span):
            step = span.step and ast.Constant(span.step)
            return [ast.Slice(ast.Constant(span.start), ast.Constant(span.stop), step)]
    return [index]


def _as_code(text: str) -> Node:
    try:
        return parse(text)
    except FormulaError:
        return constant(text)
