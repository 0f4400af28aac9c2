"""Numbers and other values as text of a chosen look: `format`, `formatC` and `sprintf`."""

import math
import re
from typing import Any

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
from rlike.base.combining import length, unlist
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.settings import settings, temporarily
from rlike.core.types import Array
from rlike.printing.numbers import EPSILON, format_numbers, format_p_values
from rlike.printing.text import pad_left, pad_right, widest, width_of
from rlike.values.atoms import as_text, bare, kind_of, number, texts
from rlike.values.cells import cells_of, words_of
from rlike.values.frames import frame
from rlike.values.shapes import like
from rlike.values.vectors import simplified

_CONVERSION = re.compile(r"%(?:(\d+)\$)?([-+ #0]*)(\*|\d*)(\.\d*)?(.?)", re.DOTALL)


def _like(x: Any, cells: list[str]) -> Any:
    return like(x, np.array(cells, object).reshape(bare(x).shape, order="F"))


def _marked(text: str, big_mark: str, decimal_mark: str = ".") -> str:
    """A written number with a mark between its thousands."""
    whole, point, rest = text.partition(".")
    if big_mark and "e" not in whole:
        whole = big_mark.join(re.split(r"(?<=\d)(?=(?:\d{3})+\s*$)", whole))
    return whole + (point and decimal_mark) + rest


def _justified(text: str, width: int, justify: str) -> str:
    if justify == "centre":
        text = " " * ((width - width_of(text)) // 2) + text
    return text if justify == "none" else (pad_left if justify == "right" else pad_right)(text, width)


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
    if not isinstance(trim, bool | int):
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
        room = max(widest(cells), count(width, "width"))
        return _like(x, [_justified(text, room, justify) for text in cells])
    cells = _written(x, digits, nsmall, scientific) if kind == "double" else cells_of(x)
    if big_mark or decimal_mark != ".":
        cells = [_marked(text, big_mark, decimal_mark) for text in cells]
    room = max(0 if trim else widest(cells), count(width, "width"))
    cells = [pad_left(text, room) for text in cells]
    if drop0trailing:
        point = re.escape(decimal_mark)
        cells = [re.sub(rf"(?:{point}0+|({point}\d*?)0+)(?=e|$)", r"\1", text) for text in cells]
    return _like(x, cells)


def _written(x: Any, digits: int | None, nsmall: int, scientific: bool | int | None) -> list[str]:
    if (nsmall := count(nsmall, "nsmall")) > 20:
        raise ValueError(f"invalid 'nsmall' argument: {nsmall} is over 20")
    bias = settings.scipen if scientific is None else scientific
    with temporarily(scipen=-400 if bias is True else 400 if bias is False else bias):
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


def _converted(value: Any, flags: str, width: int, precision: str, letter: str) -> str:
    """One value under one of C's conversions, with R's words for what is not a finite number."""
    if letter == "s":
        text = as_text(value) if value == value else "NA"
        text = text[: int(precision[1:] or 0)] if precision else text
    elif math.isfinite(value):
        return f"%{flags}{width or ''}{precision}{letter}" % (int(value) if letter in "dioxX" else value)
    else:
        sign = "-" if value < 0 else "+" if "+" in flags and value > 0 else " " if " " in flags else ""
        text = sign + ("NA" if value != value else "Inf")
    return text.ljust(width) if "-" in flags else text.rjust(width)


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
    values = flat(x) if is_text else sample_of(x)
    cells = []
    for value in (np.rint(values) if letter == "d" else values).tolist():
        if letter == "fg":
            text = _converted(value, flag, width, f".{_decimals_for(value, digits, '#' in flag)}", "f")
        else:
            text = _converted(value, flag, width, precision, letter)
        cells.append(_marked(text.strip(), big_mark).rjust(width) if big_mark and not is_text else text)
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
    sizes = [length(x) for x in (fmt, *values)]
    size = max(sizes) if min(sizes) else 0
    if size and any(size % each for each in sizes):
        raise ValueError(f"arguments cannot be recycled to the same length: their lengths are {sizes}")
    patterns, filled = recycled(flat(fmt), size), np.empty(size, object)
    for pattern in dict.fromkeys(patterns.tolist()):
        rows = np.flatnonzero(patterns == pattern)
        filled[rows] = _filled(pattern, values, rows)
    return simplified(filled)


def _filled(pattern: str, values: tuple[Any, ...], rows: Array) -> list[str]:
    """The texts that one pattern gives for some elements of the values."""
    pieces, used, unnumbered = [], set(), iter(range(len(pattern)))

    def argument(place: int, letter: str) -> list[Any]:
        if not 0 <= place < len(values):
            raise TypeError(
                f"too few arguments: {pattern!r} has more conversions than the {len(values)} given"
            )
        used.add(place)
        return _fit_for(values[place], letter).take(rows, mode="wrap").tolist()

    for text, (position, flags, width, precision, letter) in _parts(pattern):
        pieces.append([text + "%" * (letter == "%")] * len(rows))
        if letter in ("", "%"):
            continue
        widths = argument(next(unnumbered), "d") if width == "*" else [width or 0] * len(rows)
        items = argument(int(position) - 1 if position else next(unnumbered), letter)
        pieces.append(
            [_converted(x, flags, int(w), precision, letter) for x, w in zip(items, widths, strict=True)]
        )
    if unused := len(values) - len(used):
        warn(f"{'one argument' if unused == 1 else 'arguments'} not used by format '{pattern}'")
    return list(map("".join, zip(*pieces, strict=True)))


def _parts(pattern: str) -> list[tuple[str, tuple[str, ...]]]:
    """Each conversion of a pattern, after the plain text that leads up to it."""
    parts, start = [], 0
    for found in _CONVERSION.finditer(pattern):
        if not found[5] or found[5] not in "dioxXfeEgGs%":
            raise ValueError(f"unrecognised format specification '{found[0]}'; write %% for a percent sign")
        parts.append((pattern[start : found.start()], found.groups("")))
        start = found.end()
    return [*parts, (pattern[start:], ("",) * 5)]


def _fit_for(x: Any, letter: str) -> Array:
    """The values of an argument, if the conversion can show them."""
    if letter == "s":
        return texts(unlist(x)).ravel("F")
    if kind_of(x) == "character":
        raise TypeError(f"invalid format '%{letter}'; use format %s for character objects")
    values = sample_of(without_levels(x))
    if letter in "dioxX" and (values % 1 > 0).any():
        raise TypeError(f"invalid format '%{letter}'; use format %f, %e, %g or %a for numeric objects")
    return values
