"""R's graphical parameters, checked and converted before anything is drawn."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from rlike.core.conditions import listed
from rlike.core.types import Array, Floats, Ints
from rlike.values.atoms import bare, number, numbers
lazy from rlike.graphics.colours import TRANSPARENT, converted_once, rgba

# The lengths of dashes and gaps in line widths. A solid line has none, and a blank one is None.
type Dashes = tuple[int, ...] | None

NO_SYMBOL = -1
_LINE_TYPES: dict[str, Dashes] = {
    "blank": None, "solid": (), "dashed": (4, 4), "dotted": (1, 3),
    "dotdash": (1, 3, 4, 3), "longdash": (7, 3), "twodash": (2, 2, 6, 2),
}  # fmt: skip


class Style(NamedTuple):
    """How marks look. The first six fields are vectors, recycled over the marks."""

    col: Floats
    bg: Floats
    pch: Ints  # 0 to 25, or the code of a character
    lty: list[Dashes]
    lwd: Floats
    cex: Floats
    fg: Floats
    font: int
    family: str
    adj: Floats
    srt: float
    xpd: bool
    lend: str
    las: int
    bty: str
    ann: bool
    xaxt: str
    yaxt: str
    xaxs: str
    yaxs: str
    mgp: Floats
    tcl: float
    tck: float  # if it is not NA, it takes the place of tcl
    cex_axis: float
    cex_lab: float
    cex_main: float
    cex_sub: float
    col_axis: Floats
    col_lab: Floats
    col_main: Floats
    col_sub: Floats
    font_axis: int
    font_lab: int
    font_main: int
    font_sub: int

    def but(self, **given: Any) -> Style:
        """This style with other values, spelt as in R. None leaves a value as it is."""
        return self._replace(**_converted(given))

    def for_part(self, part: str) -> Style:
        """The style of the text of "axis", "lab", "main" or "sub"."""
        cex, col, font = (getattr(self, f"{name}_{part}") for name in ("cex", "col", "font"))
        return self._replace(cex=np.array([cex]), col=col, font=font, srt=0)

    def of_mark(self, place: int) -> Style:
        """The style of one among several lines, boxes or entries of a legend."""
        vectors = {name: getattr(self, name) for name in ("col", "bg", "pch", "lty", "lwd", "cex")}
        own = {name: x[place % len(x) :][:1] for name, x in vectors.items() if len(x) > 1}
        return self._replace(**own) if own else self


def recycled(values: Array, length: int) -> Array:
    """One row for each of `length` marks. Unlike a vector's elements, a colour has a row of channels."""
    return values if len(values) == length else values[np.arange(length) % len(values)]


def is_across(side: int, las: int) -> bool:
    """Whether `las` turns text at a right angle to a side."""
    return las == 2 or las == (3 if side % 2 else 1)


def invalid(name: str, value: object, wanted: str) -> ValueError:
    shown = listed(bare(value).ravel(), 4)
    return ValueError(f'invalid value specified for graphical parameter "{name}": {shown}; it takes {wanted}')


def _colours(value: Any, name: str) -> Floats:
    return colours if len(colours := rgba(value)) else np.array([TRANSPARENT])


def _symbol(item: Any) -> int:
    if item is None or item == "":
        return NO_SYMBOL
    if isinstance(item, str):
        return ord(item[0])
    if not (0 <= item < 26 or 32 <= item < 128):
        raise ValueError(f"unimplemented pch value '{item:g}'; pch takes 0 to 25 or a character")
    return int(item)


def _symbols(value: Any, name: str) -> Ints:
    symbols, codes = converted_once(value, _symbol)
    return np.array(symbols)[codes]


def _line_type(item: Any) -> Dashes:
    if item is None or item == "NA":
        return None
    if not isinstance(item, str) and 0 <= item < np.inf:
        return list(_LINE_TYPES.values())[(int(item) - 1) % 6 + 1 if item >= 1 else 0]
    if item in _LINE_TYPES:
        return _LINE_TYPES[item]
    if item in list("0123456"):
        return _line_type(int(item))
    if re.fullmatch(r"(?:[1-9a-fA-F]{2}){1,4}", str(item)):
        return tuple(int(digit, 16) for digit in item)
    raise ValueError(f"invalid line type: '{item}'; lty takes 0 to 6, {listed(_LINE_TYPES)} or hex digits")


def _line_types(value: Any, name: str) -> list[Dashes]:
    types, codes = converted_once(value, _line_type)
    return [types[code] for code in codes.tolist()]


def _sizes(value: Any, name: str) -> Floats:
    sizes = numbers(value, name).ravel("F")
    sizes = np.where(np.isnan(sizes), 0, sizes)
    if not 0 <= sizes.min(initial=0) <= sizes.max(initial=0) < np.inf:
        raise invalid(name, value, "finite numbers that are not negative")
    return sizes


def _size(value: Any, name: str) -> float:
    return number(_sizes(value, name), name)


def finite_numbers(*lengths: int) -> Callable[[Any, str], Floats]:
    def convert(value: Any, name: str) -> Floats:
        values = numbers(value, name).ravel()
        if len(values) not in lengths or not np.isfinite(values).all():
            raise invalid(name, value, f"{' or '.join(map(str, lengths))} finite numbers")
        return values.copy()

    return convert


def one_of(*choices: Any) -> Callable[[Any, str], Any]:
    def convert(value: Any, name: str) -> Any:
        items = bare(value).ravel().tolist()
        if len(items) != 1 or items[0] not in choices:
            raise invalid(name, value, listed(choices, 20))
        return choices[choices.index(items[0])]

    return convert


def _line_end(value: Any, name: str) -> str:
    choice = one_of(0, 1, 2, "round", "butt", "square")(value, name)
    return {0: "round", 1: "butt", 2: "projecting", "square": "projecting"}.get(choice, choice)


_FONT = one_of(1, 2, 3, 4)
# For each parameter, R's default and its converter.
PARAMETERS: dict[str, tuple[Any, Callable[[Any, str], Any]]] = {
    "col": ("black", _colours),
    "bg": ("transparent", _colours),
    "fg": ("black", _colours),
    "pch": (1, _symbols),
    "lty": ("solid", _line_types),
    "lwd": (1.0, _sizes),
    "cex": (1.0, _sizes),
    "font": (1, _FONT),
    "family": ("", one_of("", "sans", "serif", "mono")),
    "adj": (0.5, finite_numbers(1, 2)),
    "srt": (0.0, number),
    "xpd": (False, lambda value, name: number(value, name) != 0),
    "lend": ("round", _line_end),
    "las": (0, one_of(0, 1, 2, 3)),
    "bty": ("o", lambda value, name: one_of(*"olL7cC[]uUnO")(value, name).lower()),
    "ann": (True, one_of(False, True)),
    **dict.fromkeys(("xaxt", "yaxt"), ("s", one_of("s", "n"))),
    **dict.fromkeys(("xaxs", "yaxs"), ("r", one_of("r", "i"))),
    "mgp": ((3.0, 1.0, 0.0), finite_numbers(3)),
    "tcl": (-0.5, number),
    "tck": (np.nan, number),
    **dict.fromkeys(("cex_axis", "cex_lab", "cex_sub"), (1.0, _size)),
    "cex_main": (1.2, _size),
    **dict.fromkeys(("col_axis", "col_lab", "col_main", "col_sub"), ("black", _colours)),
    **dict.fromkeys(("font_axis", "font_lab", "font_sub"), (1, _FONT)),
    "font_main": (2, _FONT),
}


def _converted(given: Mapping[str, Any]) -> dict[str, Any]:
    values = {name: PARAMETERS[name][1](x, name) for name, x in given.items() if x is not None}
    for name, value in values.items():
        if isinstance(value, list | np.ndarray) and len(value) == 0:
            raise ValueError(f'graphical parameter "{name}" has the wrong length: it is empty')
    return {"tck": np.nan} | values if "tcl" in values else values


@cache
def default_style() -> Style:
    return Style(**_converted({name: PARAMETERS[name][0] for name in Style._fields}))
