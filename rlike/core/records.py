"""The base of fits, summaries and tests: fields by R's names, generics as methods, R's printout."""

from collections.abc import Iterator
from functools import singledispatch
from typing import Any, ClassVar, NoReturn

from rlike.core.conditions import did_you_mean, listed
from rlike.core.dispatch import GENERICS, Generic
from rlike.core.naming import python_name


@singledispatch
def printout(value: object, /, digits: int | None = None) -> list[str]:
    """The lines that R prints for a value. Each kind of value registers its own printer."""
    return object.__repr__(value).splitlines() if isinstance(value, Record) else repr(value).splitlines()


def as_text(lines: list[str]) -> str:
    """Lines joined so that they paste into a doctest: no trailing spaces, no blank line at an end."""
    return "\n".join([line.rstrip() for line in lines]).strip("\n")


class Record:
    """A result with R's fields. Subclasses are frozen dataclasses with `repr=False, eq=False`."""

    # What R's names() gives, in R's spelling. Each is an attribute by the naming rule.
    FIELDS: ClassVar[tuple[str, ...]] = ()

    def __repr__(self) -> str:
        return as_text(printout(self))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or hasattr(type(self), name):
            # The second case is a property that raised AttributeError: let its own error through.
            return object.__getattribute__(self, name)
        if name in GENERICS and GENERICS[name].handles(type(self)):
            return Method(GENERICS[name], self)
        fields = [python_name(field) for field in self.field_names()]
        near = _nearest_field(name, fields) or did_you_mean(name, dir(self))
        hint = near or f"; it has {listed(fields, 40)}"
        raise AttributeError(f"{type(self).__name__} has no field '{name}'{hint}")

    def __getitem__(self, name: str) -> Any:
        if not isinstance(name, str):
            raise TypeError(f"a {type(self).__name__} is indexed by name: {listed(self.field_names(), 40)}")
        return getattr(self, python_name(name))

    def __iter__(self) -> Iterator[Any]:
        raise TypeError(
            f"a {type(self).__name__} is not a vector; its fields are {listed(self.field_names())}"
        )

    def __dir__(self) -> list[str]:
        methods = [name for name, function in GENERICS.items() if function.handles(type(self))]
        return sorted({*super().__dir__(), *methods})

    def field_names(self) -> tuple[str, ...]:
        """The names of the fields, in R's spelling."""
        return self.FIELDS


def _nearest_field(name: str, fields: list[str]) -> str:
    begun = [field for field in fields if field.startswith(name)]
    return f"; did you mean '{begun[0]}'?" if begun else ""


class Method:
    """A generic bound to a record. Used as if it were a field, it names the field."""

    def __init__(self, function: Generic, owner: Record) -> None:
        self.function, self.owner, self.__doc__ = function, owner, function.__doc__

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(self.owner, *args, **kwargs)

    def __repr__(self) -> str:
        return f"<{self.advice()}>"

    def advice(self) -> str:
        name = self.function.__name__
        fields = [python_name(field) for field in self.owner.field_names() if field.startswith(name)]
        return f".{name} is a method: call .{name}()" + (f", or use the field .{fields[0]}" if fields else "")

    def refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(self.advice())

    __getitem__ = __iter__ = __len__ = __array__ = __float__ = __round__ = __neg__ = __abs__ = refuse
    __add__ = __sub__ = __mul__ = __truediv__ = __pow__ = __matmul__ = refuse
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rpow__ = __rmatmul__ = refuse
    __lt__ = __le__ = __gt__ = __ge__ = refuse

    def __bool__(self) -> bool:
        return True
