"""The `...` of R's functions: values with the names that the user gave them or wrote for them."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from rlike.base.arguments import is_data_frame, is_list
from rlike.core.naming import is_syntactic
from rlike.language.deparse import label
from rlike.language.echo import Echo
from rlike.language.syntax import Name, Node
from rlike.tabular.rows import as_frame
from rlike.values.atoms import SCALARS, bare
from rlike.values.lists import pairs_of

MOST_LEVELS = 10_000_000  # of a factor whose labels are made up, at about 60 bytes each


class Argument(NamedTuple):
    """One value of `...`. `keyword` is "" for a positional one, which may have its source in `written`."""

    value: Any
    keyword: str = ""
    written: Node | None = None

    @property
    def symbol(self) -> str:
        """The keyword, or else the name of the variable; "" for any other expression."""
        name = self.written.name if isinstance(self.written, Name) else ""
        return self.keyword or (name if is_syntactic(name) else "")  # `NA` and `Inf` are no variables

    @property
    def text(self) -> str:
        """The keyword, or else the expression; "" if it cannot be read."""
        return self.keyword or ("" if self.written is None else label(self.written))


def dots(function: Callable[..., Any], args: tuple[Any, ...], kwargs: Mapping[str, Any]) -> list[Argument]:
    """The arguments of the user's call of `function`. A dict stands for keywords, and None for nothing."""
    echo = Echo(function) if args else None
    found = []
    for position, value in enumerate(args):
        if isinstance(value, Mapping):
            found += [Argument(item, str(name)) for name, item in value.items()]
        else:
            found.append(Argument(as_frame(value), "", echo.node("...", position) if echo else None))
    found += [Argument(as_frame(value), name) for name, value in kwargs.items()]
    return [argument for argument in found if argument.value is not None]


def checked_size(extents: Sequence[float], what: str = "elements", most: int = 2**31 - 1) -> int:
    """The product of the extents. One that is too large is refused before any memory is taken."""
    if (size := math.prod(extents)) > most:
        asked = " x ".join(f"{extent:.0f}" for extent in extents)
        raise ValueError(f"too many {what} specified: {asked}, and the limit is {most:,}")
    return int(size)


def has_parts(x: object) -> bool:
    """Whether `x` is a list or a data frame. A Python list of single values stands for a vector."""
    if isinstance(x, list | tuple):
        return not all(isinstance(item, SCALARS) or item is None for item in x)
    return is_list(x) or is_data_frame(x)


def named_parts(x: Any) -> list[tuple[str, Any]]:
    """The parts of a list or data frame, with their names; a vector is its own only part."""
    if not has_parts(x := as_frame(x)):
        return [("", x)]
    return [(str(name), part) for name, part in x.items()] if is_data_frame(x) else pairs_of(x)


def as_written_in_r(value: Any) -> Any:
    """Python's `3` and `[1, 2]` as floats, which is what R makes of `3` and `c(1, 2)`."""
    if type(value) not in (int, list, tuple) or has_parts(value):
        return value
    values = bare(value)
    return values.astype(np.float64) if values.dtype.kind == "i" else values
