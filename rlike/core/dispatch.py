"""The two decorators that public functions wear: `public` and `generic`."""

import math
from collections.abc import Callable
from functools import singledispatch, wraps
from inspect import CO_VARKEYWORDS
from numbers import Real
from typing import Any, Protocol, cast

import numpy as np

from rlike.core.conditions import did_you_mean, listed


class Generic(Protocol):
    """A function that hands its work to the method registered for its first argument's class."""

    __name__: str

    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...
    def register[F: Callable[..., Any]](self, *classes: type) -> Callable[[F], F]: ...
    def handles(self, cls: type) -> bool: ...


GENERICS: dict[str, Generic] = {}


def public[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Name the right keyword for a wrong one, check the flags, and keep NumPy's warnings from the user."""
    return _guarded(function, function.__name__)


def _guarded[**P, T](function: Callable[P, T], name: str) -> Callable[P, T]:
    code = function.__code__
    keywords = code.co_varnames[code.co_posonlyargcount : code.co_argcount + code.co_kwonlyargcount]
    accepted = None if code.co_flags & CO_VARKEYWORDS else frozenset(keywords)
    flags = {key for key, kind in function.__annotations__.items() if kind in (bool, bool | None)}
    flag_places = [(i, key) for i, key in enumerate(code.co_varnames[: code.co_argcount]) if key in flags]

    @wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        if accepted is not None and not accepted.issuperset(kwargs):
            raise unused_argument(name, next(key for key in kwargs if key not in accepted), keywords)
        for key in kwargs:
            if key in flags:
                _check_flag(kwargs[key], key, name)
        for place, key in flag_places:
            if place < len(args):
                _check_flag(args[place], key, name)
        with np.errstate(all="ignore"):
            try:
                return function(*args, **kwargs)
            except MemoryError as error:
                if shape := getattr(error, "shape", None):
                    raise _too_large(name, shape) from None
                raise

    return guarded


def _check_flag(value: Any, argument: str, function: str) -> None:
    """Python would read "FALSE" and NA as true. As in R, a number will do for a flag."""
    if value is True or value is False or value is None:
        return
    values = np.asarray(value, object).ravel()
    if len(values) != 1 or not isinstance(values[0], Real | np.bool_) or math.isnan(values[0]):
        given = repr(value) if isinstance(value, str | float) else f"a {type(value).__name__}"
        raise ValueError(
            f"invalid '{argument}' argument in {function}(): it must be True or False, not {given}"
        )


def _too_large(function: str, shape: tuple[int, ...]) -> MemoryError:
    return MemoryError(
        f"cannot allocate vector of size {math.prod(shape) * 8 / 2**30:.1f} Gb: {function}() needs "
        f"{' x '.join(f'{extent:,}' for extent in shape)} numbers; check the sizes that it was given"
    )


def unused_argument(function: str, given: str, keywords: tuple[str, ...] | list[str]) -> TypeError:
    """The error for a keyword that `function` does not take."""
    begun = [keyword for keyword in keywords if keyword.startswith(given)]  # R would take the short form
    choices = f"; it takes {listed(keywords, 30)}" if keywords else ""
    hint = did_you_mean(given, begun or keywords) or choices
    return TypeError(f"unused argument ({given}) in {function}(){hint}")


def generic(default: Callable[..., Any]) -> Generic:
    """Make a generic, with `default` for the classes that register no method.

    A generic is also a method of every `Record` that it handles: `fit.summary()`.
    """
    name, first = default.__name__, default.__code__.co_varnames[0]
    methods = singledispatch(_guarded(default, name))

    @wraps(default)
    def dispatch(*args: Any, **kwargs: Any) -> Any:
        if not args and first in kwargs:
            args = (kwargs.pop(first),)
        return methods.dispatch(type(args[0]) if args else object)(*args, **kwargs)

    def register[F: Callable[..., Any]](*classes: type) -> Callable[[F], F]:
        def add(method: F) -> F:
            for cls in classes:
                methods.register(cls, _guarded(method, name))
            return method

        return add

    def handles(cls: type) -> bool:
        return methods.dispatch(cls) is not methods.dispatch(object)

    vars(dispatch).update(register=register, handles=handles)
    GENERICS[name] = cast(Generic, dispatch)
    return GENERICS[name]


def no_method(name: str, value: object, wanted: str = "a fitted model") -> TypeError:
    """The error of a generic that has no method for `value`."""
    kind = getattr(type(value), "R_CLASS", [type(value).__name__])[0]
    return TypeError(
        f"no applicable method for '{name}' applied to an object of class \"{kind}\"; {name}() takes {wanted}"
    )
