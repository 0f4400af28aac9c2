"""The user's code that called into rlike, and the variables that it can see."""

import sys
from collections import ChainMap
from collections.abc import Mapping
from types import FrameType, LazyImportType
from typing import Any


def is_ours(module: object) -> bool:
    """Whether a module name lies inside this package."""
    return isinstance(module, str) and (module.startswith("rlike.") or module == "rlike")


def caller_frame() -> FrameType:
    """The innermost frame that is not rlike's own."""
    frame = sys._getframe(1)
    while frame.f_back and is_ours(frame.f_globals.get("__package__")) and not is_doctest(frame):
        frame = frame.f_back
    return frame


def is_doctest(frame: FrameType) -> bool:
    # The examples in rlike's docstrings run with the globals of their module.
    return frame.f_code.co_filename.startswith("<doctest")


def caller_scope() -> Mapping[str, Any]:
    """The caller's locals, those of the running functions that enclose it, and its globals."""
    frame = inner = caller_frame()
    if frame.f_locals is frame.f_globals:
        return frame.f_globals
    layers = [frame.f_locals]
    # A name used only inside a formula string is not captured by a lambda or a comprehension.
    outer = frame.f_back if "<locals>" in frame.f_code.co_qualname else None
    while outer is not None:
        if any(constant is inner.f_code for constant in outer.f_code.co_consts):
            layers.append(outer.f_locals)
            inner = outer
        outer = outer.f_back
    return ChainMap(*layers, frame.f_globals)


def value_in(scope: Mapping[str, Any] | None, name: str, default: Any = None) -> Any:
    """A variable's value. A lazy import that only a string mentions has not been carried out yet."""
    value = default if scope is None else scope.get(name, default)
    return value.resolve() if isinstance(value, LazyImportType) else value
