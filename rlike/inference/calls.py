"""The `call` field of a result that is never fitted again."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from inspect import Parameter, signature
from typing import Any

from rlike.core.naming import r_name
from rlike.core.records import as_text, printout
from rlike.language.deparse import deparse_lines
from rlike.language.echo import Echo
from rlike.language.syntax import Call


@dataclass(frozen=True, repr=False)
class WrittenCall:
    node: Call

    def __repr__(self) -> str:
        return as_text(printout(self))


@printout.register(WrittenCall)
def _call_lines(call: WrittenCall, /, digits: int | None = None) -> list[str]:
    return deparse_lines(call.node)


@cache
def parameters_of(function: Callable[..., Any]) -> Mapping[str, Parameter]:
    return signature(function).parameters


def matched_call(function: Callable[..., Any], arguments: Mapping[str, Any]) -> WrittenCall:
    """The user's call with every argument named, in the order of `arguments`: R's `match.call`."""
    echo, parameters = Echo(function), parameters_of(function)
    places = {name: place for place, (name, x) in enumerate(parameters.items()) if x.kind < x.VAR_POSITIONAL}
    given = {
        r_name(name) if name in parameters else name: echo.shown(name, places.get(name), value)
        for name, value in arguments.items()
        if name not in parameters
        or value is not parameters[name].default
        or echo.is_given(name, places.get(name))
    }
    return WrittenCall(Call(r_name(function.__name__), tuple(given.values()), tuple(given)))
