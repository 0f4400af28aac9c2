"""The call that made a fit: how it prints, and how it runs again with other arguments."""

from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from inspect import signature
from typing import Any

from rlike.core.caller import caller_frame, caller_scope
from rlike.core.dispatch import unused_argument
from rlike.core.naming import python_name, r_name
from rlike.core.records import as_text, printout
from rlike.formulas.algebra import terms_in
from rlike.formulas.frames import ModelFrame, build_frame
from rlike.formulas.parsed import Formula, to_formula
from rlike.formulas.scope import Scope, as_data
from rlike.language.deparse import deparse_lines
from rlike.language.echo import Echo
from rlike.language.parser import parse
from rlike.language.syntax import Call, FormulaError, Name, Node

_CODE = ("subset", "weights", "offset")


@dataclass(frozen=True)
class ModelFunction:
    """What differs between the functions that fit models."""

    name: str  # in R's spelling
    fit: Callable[[ModelCall], Any]
    order: tuple[str, ...]  # that in which R prints the arguments; any others follow


class Origin:
    """The variables that were in sight of a call. They stay behind when a fit is pickled."""

    def __init__(self, scope: Mapping[str, Any] | None = None) -> None:
        self.scope, self.frame = {} if scope is None else scope, _current_frame()
        if isinstance(scope, ChainMap):
            # A comprehension goes on to reuse its variables.
            self.scope = ChainMap(*map(dict, scope.maps[:-1]), scope.maps[-1])

    def __reduce__(self) -> tuple[Any, ...]:
        return Origin, ()

    def as_it_is_now(self) -> Mapping[str, Any]:
        now = caller_scope()
        layers: list[Any] = [now, self.scope] if self.frame == _current_frame() else [self.scope, now]
        return ChainMap(*layers)


def _current_frame() -> tuple[int, object]:
    frame = caller_frame()
    return id(frame), frame.f_code


class _LeftBehind:
    """Stands for data that a pickled fit knows only by name."""


@dataclass(frozen=True, repr=False, eq=False)
class ModelCall:
    function: ModelFunction
    arguments: dict[str, Any]  # all of them, defaults too
    written: dict[str, Node]  # those that were given, as they print
    origin: Origin
    variables: dict[str, str]  # the arguments that were given as a plain variable, with its name
    keywords: dict[str, str] = field(default_factory=dict)  # those that print otherwise, or not at all
    scope: Mapping[str, Any] | None = None  # in place of the origin's, to run again

    def __getitem__(self, name: str) -> Any:
        return self.arguments.get(name)

    def __repr__(self) -> str:
        return as_text(printout(self))

    def __getstate__(self) -> dict[str, Any]:
        # The columns that the model does not use are nobody else's business.
        without_data = {"data": _LeftBehind()} if self["data"] is not None else {}
        return vars(self) | {"arguments": self.arguments | without_data, "scope": None}

    @property
    def node(self) -> Call:
        order = self.function.order
        names = sorted(self.written, key=lambda name: order.index(name) if name in order else len(order))
        keywords = tuple(self.keywords.get(name, r_name(name)) for name in names)
        return Call(self.function.name, tuple(self.written[name] for name in names), keywords)

    def run(self) -> Any:
        return self.function.fit(self)

    def frame(self, **options: Any) -> ModelFrame:
        """The model frame that the arguments describe."""
        if isinstance(self["data"], _LeftBehind):
            raise FormulaError(
                f"object '{self.variables.get('data', 'data')}' not found: "
                "a pickled fit keeps only the model's variables, so pass data= again"
            )
        data = as_data(self["data"])
        scope = Scope(data, self.origin.scope if self.scope is None else self.scope)
        given = {name: self[name] for name in (*_CODE, "na_action")}
        frame = build_frame(terms_in(self["formula"], data), scope, **given, **options)
        frame.require_usable()
        return frame

    def changed(self, echo: Echo | None = None, /, **changes: Any) -> ModelCall:
        """The call with other arguments, where None removes one, and with its variables as they are now."""
        for name in changes:
            if name not in self.arguments:
                raise unused_argument(python_name(self.function.name), name, list(self.arguments))
        scope = self.origin.as_it_is_now()
        variables = {name: variable for name, variable in self.variables.items() if name not in changes}
        current = {name: scope[variable] for name, variable in variables.items() if variable in scope}
        written = {name: node for name, node in self.written.items() if changes.get(name, True) is not None}
        for name, value in changes.items():
            if value is not None and (echo is not None or name == "formula"):
                written[name] = _written(None if name == "formula" else echo, name, None, value)
        variables |= _plain_variables({x: written[x] for x in changes if x in written}, changes, scope)
        return replace(
            self,
            arguments=self.arguments | current | changes,
            written=written,
            variables=variables,
            scope=scope,
        )


@printout.register(ModelCall)
def call_lines(call: ModelCall, /, digits: int | None = None) -> list[str]:
    return deparse_lines(call.node)


def recorded(
    public: Callable[..., Any],
    function: ModelFunction,
    arguments: dict[str, Any],
    positions: Sequence[str] = (),
) -> ModelCall:
    """The user's call of `public`. `positions` names its positional arguments, if its signature does not."""
    echo, defaults, origin = Echo(public), _defaults(public), Origin(caller_scope())
    places = {name: place for place, name in enumerate(positions or defaults)}
    written = {
        name: _written(echo, name, places.get(name), value)
        for name, value in arguments.items()
        if value is not None and (value is not defaults.get(name) or echo.is_given(name, places.get(name)))
    }
    return ModelCall(
        function, dict(arguments), written, origin, _plain_variables(written, arguments, origin.scope)
    )


@cache
def _defaults(public: Callable[..., Any]) -> dict[str, Any]:
    return {name: parameter.default for name, parameter in signature(public).parameters.items()}


def _written(echo: Echo | None, name: str, position: int | None, value: Any) -> Node:
    if name in _CODE and isinstance(value, str):
        return parse(value)
    if echo is not None and (node := echo.node(name, position)) is not None:
        return node
    if isinstance(value, Formula) or (name == "formula" and isinstance(value, str)):
        return to_formula(value).node
    assert echo is not None
    return Name(r_name(value.__name__)) if hasattr(value, "__code__") else echo.shown(name, position, value)


def _plain_variables(
    written: Mapping[str, Node], values: Mapping[str, Any], scope: Mapping[str, Any]
) -> dict[str, str]:
    names = {name: python_name(node.name) for name, node in written.items() if isinstance(node, Name)}
    return {
        name: variable
        for name, variable in names.items()
        if name != "formula" and scope.get(variable) is values[name]
    }
