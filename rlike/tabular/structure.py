"""R's `str`: a line for each part of a value, with its type and its first elements."""

import inspect
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import count, is_data_frame
from rlike.core.dispatch import public
from rlike.core.records import Record, as_text
from rlike.core.rounding import round_significant
from rlike.core.settings import settings
from rlike.core.types import Array, Floats
from rlike.printing.numbers import format_numbers
from rlike.printing.text import aligned, counted, quoted, width_of
from rlike.tabular.arguments import as_written_in_r, has_parts, named_parts
from rlike.tabular.classes import stated_class
from rlike.tabular.extents import dimnames
from rlike.tabular.rows import as_frame
from rlike.values.arrays import axes_of, is_any_table
from rlike.values.atoms import Kind, bare, categorical_of, kind_of, numbers, texts
from rlike.values.attributes import attributes_of
from rlike.values.cells import cells_of
from rlike.values.lists import EmptyNamedList
from rlike.values.series import OneWayTable, names_of
from rlike.values.vectors import is_function

_TYPES = {"logical": "logi", "integer": "int", "double": "num", "character": "chr"}
# How many elements of each type show, as a multiple of `vec_len`.
_SHARES = {"logical": 1.5, "integer": 2.5, "double": 1.25, "character": 1}
_LONGEST_TEXT, _TRUNCATED = 128, '"| __truncated__'
_ROOM_FOR_LEVELS = 13


@public
def str_(
    object: Any,
    max_level: int | None = None,
    vec_len: int | None = None,
    digits_d: int = 3,
    *,
    give_attr: bool = True,
    list_len: int = 99,
) -> None:
    """Print the structure of a value: the type, size and first elements of each part.

    Parameters
    ----------
    object
        Any value.
    max_level : int
        How deep to go into nested lists.
    vec_len : int
        Scales how many elements show; by default 4.
    digits_d : int
        Significant digits.
    give_attr : bool
        Whether to show names and other attributes.
    list_len : int
        The most parts of a list or frame to show.

    Examples
    --------
    >>> str_(data("PlantGrowth"))
    'data.frame':   30 obs. of  2 variables:
     $ weight: num  4.17 5.58 5.18 6.11 4.5 4.61 5.17 4.53 5.33 5.14 ...
     $ group : Factor w/ 3 levels "ctrl","trt1",..: 1 1 1 1 1 1 1 1 1 1 ...
    """
    outline = _Outline(
        max_level=None if max_level is None else count(max_level, "max_level"),
        vec_len=4 if vec_len is None else count(vec_len, "vec_len"),
        fills_line=vec_len is None,
        digits=max(1, count(digits_d, "digits_d")),
        give_attr=give_attr,
        list_len=count(list_len, "list_len"),
    )
    print(as_text(outline.lines(object, 0)))


@dataclass(frozen=True)
class _Outline:
    max_level: int | None
    vec_len: int
    fills_line: bool  # whether text at the top level takes the whole line
    digits: int
    give_attr: bool
    list_len: int

    def lines(self, x: Any, depth: int, sized: bool = True) -> list[str]:
        """The description of `x`, whose first line follows its name. `sized` shows its length."""
        x = as_frame(x)
        if x is None:
            return [" NULL"]
        if is_function(x):
            return [f"function ({', '.join(_parameters(x))})"]
        if has_parts(x) or isinstance(x, Record):
            lines = self._list_lines(x, depth, sized)
        else:
            try:
                lines = [self._vector_line(as_written_in_r(x), depth, sized)]
            except TypeError:  # a list or a column can hold any Python object
                return [f" Python {type(x).__name__}"]
        for name, value in _attributes(x).items() if self.give_attr else ():
            lines += self._entry(f'- attr(*, "{name}")=', value, depth)
        return lines

    def _entry(self, tag: str, value: Any, depth: int, sized: bool = True) -> list[str]:
        first, *rest = self.lines(value, depth + 1, sized)
        return [" " + " .." * depth + tag + first, *rest]

    def _list_lines(self, x: Any, depth: int, sized: bool) -> list[str]:
        parts = named_parts(x) if has_parts(x) else [(name, x[name]) for name in x.field_names()]
        if is_data_frame(x):
            columns = counted(len(parts), "variable") + ":" * bool(parts)
            lines, sized = [f"'data.frame':\t{len(x)} obs. of  {columns}"], depth > 0
        else:
            lines = [
                f"List of {len(parts)}" if parts else " Named" * isinstance(x, EmptyNamedList) + " list()"
            ]
        if self.max_level is not None and depth >= self.max_level:
            return lines
        tags = aligned([name for name, _ in parts], right=False)
        for tag, (_, value) in zip(tags[: self.list_len], parts, strict=False):
            lines += self._entry(f"$ {tag}:", value, depth, sized)
        return lines + [" " + " .." * depth + " [list output truncated]"] * (len(parts) > self.list_len)

    def _vector_line(self, x: Any, depth: int, sized: bool) -> str:
        x = x if hasattr(x, "shape") and x.shape else bare(x)
        kind = kind_of(x)
        if (factor := categorical_of(x)) is not None:
            codes = factor.codes[: round(self.vec_len * _SHARES["integer"])].tolist()
            return _followed(_levels(factor), [str(k + 1) if k >= 0 else "NA" for k in codes], len(factor))
        if kind == "date":
            heading = f" {stated_class(x)}{f'[1:{x.size}]' * sized}, format:"
            room = settings.width - len(heading) + 16 if depth == 0 else 0
            dates = cells_of(_first(x, settings.width), quote=True)
            return _followed(heading, dates[: _fitting(dates, room) if room else 2], x.size)
        stated = stated_class(x) if is_any_table(x) else attributes_of(x).get("class")
        named = not _is_array(x) and names_of(x) is not None
        heading = f" '{stated}'" * bool(stated) + " Named" * named + f" {_TYPES[kind]}" + _extent(x, sized)
        if kind == "character" and depth == 0 and self.fills_line:
            cells = [_shortened(cell) for cell in cells_of(_first(x, settings.width), quote=True)]
            return _followed(heading, cells[: _fitting(cells, settings.width - 4 - len(heading))], x.size)
        return _followed(heading, self._cells(x, kind), x.size)

    def _cells(self, x: Any, kind: Kind) -> list[str]:
        values = _first(x, round(self.vec_len * _SHARES["integer"]))
        values = numbers(values) if kind == "double" else values  # a span of time counts in days
        if kind != "double" or not _are_short(values, self.digits):
            values = values[: round(self.vec_len * _SHARES[kind])]
        if kind == "double":
            return [_without_trailing_zeros(cell) for cell in format_numbers(values, self.digits)]
        return [_shortened(cell) for cell in cells_of(values, quote=True, kind=kind)]


def _first(x: Any, n: int) -> Array:
    """The first elements, column by column, without converting the rest."""
    return bare(x.iloc[:n] if isinstance(x, pd.Series) else x[:n]).ravel("F")[:n]


def _is_array(x: Any) -> bool:
    return getattr(x, "ndim", 1) > 1 or type(x) is OneWayTable


def _extent(x: Any, sized: bool) -> str:
    if _is_array(x):
        spans = ", ".join(f"1:{n}" if n > 1 else f"{n}" + " " * (n == 0) for n in x.shape)
        return f" [{spans}{'(1d)' * (x.ndim == 1)}]"
    if x.size == 1:
        return ""
    return " " if not sized else f" [1:{x.size}]" if x.size else "(0)"


def _followed(heading: str, cells: list[str], total: int) -> str:
    return " ".join([heading, *cells, *["..."] * (len(cells) < total)])


def _fitting(cells: list[str], room: int) -> int:
    return max(1, sum(end < room for end in accumulate(width_of(cell) + 1 for cell in cells)))


def _levels(factor: pd.Categorical) -> str:
    total = len(factor.categories)
    labels = [quoted(level) for level in texts(factor.categories[:_ROOM_FOR_LEVELS])]
    ends = accumulate(width_of(label) + 1 for label in labels)
    shown = labels[: 1 + sum(end <= _ROOM_FOR_LEVELS for end in ends)]
    listing = ("<" if factor.ordered else ",").join([*map(_shortened, shown), *[".."] * (len(shown) < total)])
    kind = "Ord.factor" if factor.ordered else "Factor"
    return f" {kind} w/ {counted(total, 'level')} {listing}".rstrip() + ":"


def _are_short(values: Floats, digits: int) -> bool:
    """Whether the numbers need neither more digits nor an exponent, so that more of them can show."""
    sizes = np.abs(values[(values == values) & (values != 0)])
    is_round = np.abs(sizes - round_significant(sizes, digits)) <= 9e-16 * sizes
    return bool((is_round & (sizes > 1e-10) & (sizes < 1e10)).all())


def _without_trailing_zeros(number: str) -> str:
    if "." not in number:
        return number
    return number.removesuffix("e+00") if "e" in number else number.rstrip("0").rstrip(".")


def _shortened(cell: str) -> str:
    return cell if len(cell) <= _LONGEST_TEXT else cell[: _LONGEST_TEXT - len(_TRUNCATED)] + _TRUNCATED


def _attributes(x: Any) -> dict[str, Any]:
    found = {name: value for name, value in attributes_of(x).items() if name != "class"}
    if isinstance(x, Record) and hasattr(type(x), "R_CLASS"):
        return found | {"class": texts(x.R_CLASS)}
    if has_parts(x):
        return found
    if _is_array(x):
        return {"dimnames": dimnames(x)} | found if any(axis is not None for axis in axes_of(x)) else found
    return found if (names := names_of(x)) is None else {"names": texts(names)} | found


def _parameters(function: Any) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:  # some of Python's builtins do not tell
        return ["..."]
