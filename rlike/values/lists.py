"""R's list: values of any kind, in order, some with names."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rlike.core.conditions import did_you_mean
from rlike.core.naming import python_name
from rlike.core.records import Record


class RList(Record):
    """A list whose elements answer to `x.name`, `x["name"]` and, from 0, `x[i]`."""

    _names: list[str]
    _values: list[Any]

    def __init__(self, items: Mapping[str, Any] | Iterable[tuple[str, Any]] = ()) -> None:
        """`items` pairs each value with its name in R's spelling, or with "" for none."""
        pairs = list(items.items() if isinstance(items, Mapping) else items)
        vars(self).update(_names=[name for name, _ in pairs], _values=[value for _, value in pairs])

    def field_names(self) -> tuple[str, ...]:
        return tuple(self._names)

    def _place(self, name: str) -> int | None:
        spellings = self._names if name in self._names else [python_name(known) for known in self._names]
        return spellings.index(name) if name and name in spellings else None

    def __getattr__(self, name: str) -> Any:
        place = None if name.startswith("_") else self._place(name)
        return super().__getattr__(name) if place is None else self._values[place]

    def __getitem__(self, key: Any) -> Any:
        if callable(key):
            key()  # positions that count from 1 explain themselves
        if not isinstance(key, str):
            return RList(pairs_of(self)[key]) if isinstance(key, slice) else self._values[key]
        if (place := self._place(key)) is None:
            raise KeyError(f"the list has no element '{key}'{did_you_mean(key, self._names)}")
        return self._values[place]

    def __setitem__(self, key: str | int, value: Any) -> None:
        place = self._place(key) if isinstance(key, str) else key
        if place is None:
            self._names.append(str(key))
            self._values.append(value)
        else:
            self._values[place] = value

    __setattr__ = __setitem__

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *map(python_name, filter(None, self._names))})

    def __copy__(self) -> RList:
        return type(self)(pairs_of(self))


class EmptyNamedList(RList):
    """R tells a list of no named elements from one of no elements, if only in print."""


def pairs_of(x: RList | Mapping[Any, Any] | list[Any] | tuple[Any, ...]) -> list[tuple[str, Any]]:
    """The names and values of anything that stands for an R list."""
    if isinstance(x, Mapping):
        return [(str(name), value) for name, value in x.items()]
    return list(zip(x.field_names() if isinstance(x, RList) else [""] * len(x), x, strict=True))


def argument_pairs(args: Iterable[Any], kwargs: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """The names and values of a call's arguments, where a dict stands for keywords."""
    pairs = [pair for x in args for pair in (pairs_of(x) if isinstance(x, Mapping) else [("", x)])]
    return [*pairs, *kwargs.items()]
