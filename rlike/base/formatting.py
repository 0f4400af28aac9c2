"""Numbers and other values as text of a chosen look: `format`, `formatC` and `sprintf`."""

import math
import re
from collections.abc import Iterable
from contextlib import nullcontext
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from rlike.base.arguments import (
    count,
    digits_of,
    flat,
    is_data_frame,
    is_list,
    recycled,
    sample_of,
    without_levels,
)
from rlike.base.combining import length_of, unlist
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.settings import temporarily
from rlike.core.types import Array, Ints
from rlike.printing.numbers import EPSILON, format_numbers, format_p_values
from rlike.printing.numerals import with_decimals
from rlike.printing.text import aligned, pad_left, widest, width_of
from rlike.values.atoms import SCALARS, bare, kind_of, missing, number, texts
from rlike.values.cells import words_of
from rlike.values.frames import frame
from rlike.values.shapes import like
from rlike.values.vectors import Vector, simplified

_CONVERSION = re.compile(r"%(?:(\d+)\$)?([-+ #0]*)(\*|\d*)(\.\d*)?(.?)", re.DOTALL)


def _like(x: Any, cells: list[str]) -> Any:
    return like(x, np.fromiter(cells, object, len(cells)).reshape(bare(x).shape, order="F"))


def _marked(text: str, big_mark: str, decimal_mark: str = ".") -> str:
    """A written number with a mark between its thousands."""
    whole, point, rest = text.partition(".")
    if big_mark and "e" not in whole:
        whole = big_mark.join(re.split(r"(?<=\d)(?=(?:\d{3})+\s*$)", whole))
    return whole + (point and decimal_mark) + rest


def _justified(cells: list[str], width: int, justify: str) -> list[str]:
    if justify == "centre":
        width = max(widest(cells), width)
        cells = [" " * ((width - width_of(text)) // 2) + text for text in cells]
    return cells if justify == "none" else aligned(cells, right=justify == "right", width=width)


@public
def format_(
    x: Any,
    trim: Any = False,
    digits: int | None = None,
    nsmall: int = 0,
    justify: str = "left",
    width: int = 0,
    scientific: bool | int | None = None,
    big_mark: str = "",
    decimal_mark: str = ".",
    drop0trailing: bool = False,
) -> Any:
    """Values as text of one width, with numbers as they would print together.

    Parameters
    ----------
    x
        A value, vector, matrix or data frame. The result has its names and shape.
    trim : bool
        Whether to leave numbers unpadded.
    digits, nsmall : int
        The least number of significant digits, and of decimals.
    justify : {"left", "right", "centre", "none"}
        Where text stands in its width.
    width : int
        The least width.
    scientific : bool or int
        Whether to use scientific notation, or the `scipen` of `options`.
    big_mark, decimal_mark : str
        What stands between thousands, and for the point.
    drop0trailing : bool
        Whether to drop zeros at the end of the decimals.

    Examples
    --------
    >>> format_(c(1234.5, 2), nsmall=2, big_mark=",")
    [1] "1,234.50" "    2.00"
    """
    if not isinstance(trim, int):
        raise TypeError(
            "invalid 'trim' argument: for a pattern such as '.2f' use sprintf() or Python's format()"
        )
    if is_data_frame(x):
        look = (trim, digits, nsmall, justify, width, scientific, big_mark, decimal_mark, drop0trailing)
        return frame({name: format_(values, *look) for name, values in x.items()}, x.index)
    if is_list(x):
        x = unlist(x)
    elif type(x) is int and (nsmall or scientific):
        x = float(x)
    if (kind := kind_of(x)) in ("character", "factor", "date"):
        cells = words_of(x)
        justify = match_choice(justify, ("left", "right", "centre", "none"), "justify")
        return _like(x, _justified(cells, count(width, "width"), justify))
    cells = _written(x, digits, nsmall, scientific) if kind == "double" else words_of(x)
    if big_mark or decimal_mark != ".":
        cells = [_marked(text, big_mark, decimal_mark) for text in cells]
    width = count(width, "width")
    cells = [pad_left(text, width) for text in cells] if trim else aligned(cells, width=width)
    if drop0trailing:
        point = re.escape(decimal_mark)
        cells = [re.sub(rf"(?:{point}0+|({point}\d*?)0+)(?=e|$)", r"\1", text) for text in cells]
    return _like(x, cells)


def _written(x: Any, digits: int | None, nsmall: int, scientific: bool | int | None) -> list[str]:
    if (nsmall := count(nsmall, "nsmall")) > 20:
        raise ValueError(f"invalid 'nsmall' argument: {nsmall} is over 20")
    bias = -400 if scientific is True else 400 if scientific is False else scientific
    with nullcontext() if bias is None else temporarily(scipen=bias):
        return format_numbers(flat(x), digits_of(digits), nsmall=nsmall)


@public
def format_pval(pv: Any, digits: int | None = None, eps: float = EPSILON) -> Any:
    """P-values as text, with a bound in place of those that are too small to trust.

    Parameters
    ----------
    pv
        P-values.
    digits : int
        Significant digits.
    eps : float
        The bound.

    Examples
    --------
    >>> format_pval(c(0.012, 0.00001), eps=0.001)
    [1] "0.012"  "<0.001"
    """
    return simplified(np.array(format_p_values(sample_of(pv, name="pv"), digits_of(digits), eps=eps), object))


class _Conversion(NamedTuple):
    """One of C's conversions, such as `%-8.2f`, in parts."""

    flags: str
    width: str
    precision: str
    letter: str

    def one(self, value: Any) -> str:
        """A word or a number under it, with R's words for what is not a finite number."""
        flags, width, precision, letter = self
        if letter == "s" or math.isfinite(value):
            return f"%{flags}{width}{precision}{letter}" % (int(value) if letter in "oxX" else value)
        sign = "-" if value < 0 else "+" if "+" in flags and value > 0 else " " if " " in flags else ""
        return f"%{flags}{width}s" % (sign + ("NA" if value != value else "Inf"))

    def each(self, values: Array) -> list[str]:
        """`one` of each value."""
        flags, width, precision, letter = self
        if len(values) == 1 or letter in "oxX":
            return list(map(self.one, values.tolist()))
        if letter == "s":
            words = values.tolist()
            return list(map(self.one, words)) if width or precision else words
        gaps = np.flatnonzero(~np.isfinite(values))
        finite = np.nan_to_num(values, posinf=0, neginf=0) if len(gaps) else values
        if not flags and (letter == "f" or (letter in "di" and not precision)):
            decimals = 0 if letter != "f" else int(precision[1:] or 0) if precision else 6
            cells = with_decimals(finite if letter == "f" else finite + 0.0, decimals)
            cells = list(map(str.rjust, cells, repeat(int(width)))) if width else cells
        else:
            is_whole = letter in "di" and np.abs(finite).max(initial=0) < 2**63
            items = finite.astype(np.int64) if is_whole else finite
            cells = list(map(f"%{flags}{width}{precision}{letter}".__mod__, items.tolist()))
        for place in gaps.tolist():
            cells[place] = self.one(values[place])
        return cells


@public
def formatC(
    x: Any,
    width: int = 0,
    digits: int | None = None,
    format: str | None = None,
    flag: str = "",
    big_mark: str = "",
) -> Any:
    """Each value on its own as text, in one of C's formats.

    Parameters
    ----------
    x
        A value, vector or matrix. The result has its names and shape.
    width, digits : int
        The least width, and the decimals or, for "g" and "fg", significant digits.
    format : {"d", "f", "e", "E", "g", "G", "fg", "s"}
        Whole, fixed, scientific, the shorter of these, fixed with significant digits, or text.
    flag : str
        C's flags: "0" pads with zeros, "-" on the right, and "+" shows every sign.
    big_mark : str
        What stands between thousands.

    Examples
    --------
    >>> formatC(c(3.14159, 20), digits=2, format="f")
    [1] "3.14"  "20.00"
    """
    is_text = (kind := kind_of(x)) in ("character", "factor", "logical")
    letter = "s" if is_text else format or ("d" if kind == "integer" else "g")
    if letter not in ("d", "f", "e", "E", "g", "G", "fg", "s") or not set(flag) <= set("-+ #0"):
        raise ValueError(
            '\'format\' must be one of ("f", "e", "E", "g", "G", "fg", "s"), and \'flag\' of "-+ #0"'
        )
    least = 0 if digits is None or is_text else count(digits, "digits") + 1
    signed = number(width, "width")
    flag, width = flag + "-" * (signed < 0), count(abs(signed), "width") or least
    digits = 4 if digits is None else int(digits)
    precision = "" if letter in "sd" else f".{digits}"
    values = _words(x) if is_text else np.rint(sample_of(x)) if letter == "d" else sample_of(x)
    least_width = str(width or "")
    if letter == "fg":
        cells = [
            _Conversion(flag, least_width, f".{_decimals_for(value, digits, '#' in flag)}", "f").one(value)
            for value in values.tolist()
        ]
    else:
        cells = _Conversion(flag, least_width, precision, letter).each(values)
    if big_mark and not is_text:
        cells = [_marked(text.strip(), big_mark).rjust(width) for text in cells]
    return _like(x, cells)


def _decimals_for(value: float, digits: int, keep_zeros: bool) -> int:
    """The decimals that show `digits` significant digits of a number."""
    if not math.isfinite(value):
        return 0
    mantissa, _, power = f"{abs(value):.{max(digits, 1) - 1}e}".partition("e")
    return max(0, len((mantissa if keep_zeros else mantissa.rstrip("0")).partition(".")[2]) - int(power))


@public
def sprintf(fmt: Any, *values: Any) -> Any:
    """Fill C's conversions in a text with values, element by element.

    Parameters
    ----------
    fmt : str
        Text with conversions such as `%d`, `%5.2f`, `%e`, `%g`, `%s` and `%%`.
    *values
        One value or vector for each conversion. Shorter vectors are recycled.

    Examples
    --------
    >>> sprintf("%s: %.1f%%", c("a", "b"), c(12.34, 5))
    [1] "a: 12.3%" "b: 5.0%"
    """
    if kind_of(fmt) != "character":
        raise TypeError("'fmt' is not a character vector")
    sizes = [length_of(x) for x in (fmt, *values)]
    size = max(sizes) if min(sizes) else 0
    if size > 1 and any(size % each for each in sizes):
        raise ValueError(f"arguments cannot be recycled to the same length: their lengths are {sizes}")
    if isinstance(fmt, str) and size:
        cells = _filled(fmt, values, size)
        return cells[0] if size == 1 else np.fromiter(cells, object, size).view(Vector)
    patterns, filled = recycled(flat(fmt), size), np.empty(size, object)
    for pattern in dict.fromkeys(patterns.tolist()):
        rows = np.flatnonzero(patterns == pattern)
        filled[rows] = _filled(pattern, values, len(rows), rows)
    return simplified(filled)


def _filled(pattern: str, values: tuple[Any, ...], size: int, rows: Ints | None = None) -> list[str]:
    """The `size` texts that one pattern gives for the elements of the values, or for those in `rows`."""
    pieces, used = list[Iterable[str]](), set()

    def argument(place: int, letter: str) -> Array:
        if not 0 <= place < len(values):
            raise TypeError(
                f"too few arguments: {pattern!r} has more conversions than the {len(values)} given"
            )
        used.add(place)
        items = _fit_for(values[place], letter)
        return recycled(items, size) if rows is None else items.take(rows, mode="wrap")

    for part in _parts(pattern):
        if isinstance(part, str):
            pieces.append(repeat(part, size))
            continue
        conversion, place, width_place = part
        if width_place is None:
            pieces.append(conversion.each(argument(place, conversion.letter)))
        else:
            pairs = zip(
                argument(width_place, "d").tolist(), argument(place, conversion.letter).tolist(), strict=True
            )
            pieces.append([conversion._replace(width=str(int(width) or "")).one(x) for width, x in pairs])
    if unused := len(values) - len(used):
        warn(f"{'one argument' if unused == 1 else 'arguments'} not used by format '{pattern}'")
    return list(pieces[0] if len(pieces) == 1 else map("".join, zip(*pieces, strict=True)))


@lru_cache(maxsize=256)
def _parts(pattern: str) -> tuple[str | tuple[_Conversion, int, int | None], ...]:
    """Plain text, and conversions with the places of the arguments for their value and for a width of `*`."""
    parts, start, unnumbered = list[Any](), 0, iter(range(len(pattern)))
    for found in _CONVERSION.finditer(pattern):
        position, flags, width, precision, letter = found.groups("")
        if not letter or letter not in "dioxXfeEgGs%":
            raise ValueError(f"unrecognised format specification '{found[0]}'; write %% for a percent sign")
        parts.append(pattern[start : found.start()] + "%" * (letter == "%"))
        start = found.end()
        if letter != "%":
            width_place = next(unnumbered) if width == "*" else None
            place = int(position) - 1 if position else next(unnumbered)
            parts.append((_Conversion(flags, width, precision, letter), place, width_place))
    return tuple(filter(None, [*parts, pattern[start:]])) or ("",)


def _fit_for(x: Any, letter: str) -> Array:
    """The values of an argument, if the conversion can show them."""
    if letter == "s":
        return _words(x if isinstance(x, SCALARS) else unlist(x))
    if kind_of(x) == "character":
        raise TypeError(f"invalid format '%{letter}'; use format %s for character objects")
    values = sample_of(without_levels(x))
    if letter in "dioxX" and not isinstance(x, int) and np.count_nonzero(values > np.floor(values)):
        raise TypeError(f"invalid format '%{letter}'; use format %f, %e, %g or %a for numeric objects")
    return values


def _words(x: Any) -> Array:
    words = texts(x).ravel("F")
    return np.where(gaps, "NA", words) if np.count_nonzero(gaps := missing(words)) else words
