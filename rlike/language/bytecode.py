"""Recovers the call that a frame is making from its bytecode, since the plain REPL keeps no source.

The instructions are replayed on a stack of syntax trees. Whatever is not understood becomes
`UNKNOWN`, and a jump empties the stack, so a tree may be incomplete but is never wrong.
"""

import ast
import dis
from bisect import bisect_right
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Literal
from weakref import WeakKeyDictionary

UNKNOWN = ast.Constant(...)

_SILENT = {"PUSH_NULL", "RESUME", "NOP", "EXTENDED_ARG", "TO_BOOL", "CACHE"}
_OPAQUE = {"BUILD_STRING", "FORMAT_SIMPLE", "FORMAT_WITH_SPEC", "CONVERT_VALUE", "BUILD_SET"}
_OPAQUE |= {"MAKE_FUNCTION", "SET_FUNCTION_ATTRIBUTE", "CONTAINS_OP", "IS_OP"}
_NAMES = ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FAST", "LOAD_DEREF")
_UNARY = {"UNARY_NEGATIVE": ast.USub, "UNARY_INVERT": ast.Invert, "UNARY_NOT": ast.Not}
_BINARY = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div, "**": ast.Pow, "%": ast.Mod}
_BINARY |= {"//": ast.FloorDiv, "@": ast.MatMult, "&": ast.BitAnd, "|": ast.BitOr}
_COMPARISONS = {"==": ast.Eq, "!=": ast.NotEq, "<": ast.Lt, "<=": ast.LtE, ">": ast.Gt, ">=": ast.GtE}


@dataclass(frozen=True)
class CallSite:
    call: ast.Call
    fate: Literal["shown", "discarded", "used"]


_sites: WeakKeyDictionary[CodeType, tuple[list[int], list[CallSite | None]]] = WeakKeyDictionary()


def call_site(frame: FrameType, instruction: int | None = None) -> CallSite | None:
    """The call that `frame` is waiting on, or made at an earlier instruction, and its result's fate."""
    code = frame.f_code
    if (found := _sites.get(code)) is None:
        found = _sites[code] = _Replay().run(code)
    offsets, sites = found
    return sites[bisect_right(offsets, frame.f_lasti if instruction is None else instruction) - 1]


class _Replay:
    def __init__(self) -> None:
        self.stack: list[ast.expr] = []

    def run(self, code: CodeType) -> tuple[list[int], list[CallSite | None]]:
        steps = list(dis.get_instructions(code))
        sites: list[CallSite | None] = [None] * len(steps)
        for i, step in enumerate(steps):
            if step.is_jump_target:
                self.stack.clear()
            if step.opname in ("CALL", "CALL_KW"):
                self.stack.append(call := self.call(step))
                sites[i] = CallSite(call, _fate(steps[i + 1]))
            elif step.opname not in _SILENT:
                self.step(step)
        return [step.offset for step in steps], sites

    def pop(self, count: int) -> list[ast.expr]:
        taken = [self.stack.pop() if self.stack else UNKNOWN for _ in range(count)]
        return taken[::-1]

    def call(self, step: dis.Instruction) -> ast.Call:
        names = getattr(self.pop(1)[0], "value", ()) if step.opname == "CALL_KW" else ()
        function, *arguments = self.pop((step.arg or 0) + 1)
        split = len(arguments) - len(names)
        keywords = [ast.keyword(name, value) for name, value in zip(names, arguments[split:], strict=True)]
        return ast.Call(function, arguments[:split], keywords)

    def step(self, step: dis.Instruction) -> None:
        if step.opname == "STORE_FAST_LOAD_FAST":
            self.stack[:] = [_name(step.argval[1])]
        elif step.opname.startswith(_NAMES) and step.opname != "LOAD_FAST_AND_CLEAR":
            self.stack += map(_name, step.argval if isinstance(step.argval, tuple) else [step.argval])
        elif (node := self.operation(step) or self.container(step)) is not None:
            self.stack.append(node)
        elif step.opname in _OPAQUE:
            self.pop(1 - dis.stack_effect(step.opcode, step.arg))
            self.stack.append(UNKNOWN)
        else:
            self.stack.clear()

    def operation(self, step: dis.Instruction) -> ast.expr | None:
        match step.opname:
            case "LOAD_CONST" | "LOAD_SMALL_INT":
                return UNKNOWN if isinstance(step.argval, CodeType) else ast.Constant(step.argval)
            case "LOAD_COMMON_CONSTANT":  # a literal such as True, or else a builtin
                return ast.Constant(step.argval) if step.argrepr == repr(step.argval) else UNKNOWN
            case "LOAD_ATTR":
                return ast.Attribute(self.pop(1)[0], step.argval)
            case name if name in _UNARY:
                return ast.UnaryOp(_UNARY[name](), self.pop(1)[0])
            case "BINARY_OP" | "COMPARE_OP":
                left, right = self.pop(2)
                if step.opname == "COMPARE_OP":
                    return ast.Compare(left, [_COMPARISONS[step.argval]()], [right])
                if step.argrepr in _BINARY:
                    return ast.BinOp(left, _BINARY[step.argrepr](), right)
                return ast.Subscript(left, right) if step.argrepr == "[]" else UNKNOWN
            case "BINARY_SLICE":
                owner, start, stop = self.pop(3)
                return ast.Subscript(owner, ast.Slice(start, stop))
        return None

    def container(self, step: dis.Instruction) -> ast.expr | None:
        count = step.arg or 0
        match step.opname:
            case "BUILD_LIST":
                return ast.List(self.pop(count))
            case "BUILD_TUPLE":
                return ast.Tuple(self.pop(count))
            case "BUILD_SLICE":
                return ast.Slice(*self.pop(count))
            case "BUILD_MAP":
                items = self.pop(2 * count)
                return ast.Dict(list(items[::2]), items[1::2])
            case "LIST_EXTEND":
                start, rest = self.pop(2)
                is_display = isinstance(start, ast.List) and not start.elts and _unfolded(rest)
                return ast.List(_unfolded(rest)) if is_display else UNKNOWN
        return None


def _unfolded(node: ast.expr) -> list[ast.expr]:
    """The items of a constant tuple."""
    items = getattr(node, "value", None)
    return [ast.Constant(item) for item in items] if isinstance(items, tuple) else []


def _name(name: str) -> ast.expr:
    # Tools that rewrite code, such as pytest, keep values under names that no user could type.
    return ast.Name(name) if name.isidentifier() else UNKNOWN


def _fate(following: dis.Instruction) -> Literal["shown", "discarded", "used"]:
    if following.argrepr == "INTRINSIC_PRINT":
        return "shown"
    return "discarded" if following.opname == "POP_TOP" else "used"
