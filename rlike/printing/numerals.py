"""Writes many numbers at once, digit by digit. Any whose rounding is in doubt is written by itself."""

from collections.abc import Callable

import numpy as np

from rlike.core.settings import settings
from rlike.core.types import Array, Flags, Floats, Ints

_SHORT = 400  # up to this length, Python writes each number sooner than NumPy writes all
_POWERS = 10 ** np.arange(19)
_BLANK, _MINUS, _POINT, _ZERO = np.frombuffer(b" -.0", np.uint8)


def with_decimals(values: Floats, decimals: int) -> list[str]:
    """Each number as C's `%.2f` writes it, for 2 decimals."""
    write = f"%.{decimals}f".__mod__
    if len(values) <= _SHORT or decimals >= len(_POWERS):
        return list(map(write, values.tolist()))
    with np.errstate(all="ignore"):
        digits, is_sure = _rounded(np.abs(values) * _POWERS[decimals])
    texts = _spelled(np.signbit(values), digits, np.array(decimals), keep_zeros=True)
    return _mended(texts, values, is_sure, write)


def with_digits(values: Floats, digits: int, write: Callable[[float], str]) -> list[str]:
    """Each number as `write` gives it, which must be R's way to show one to `digits` significant digits."""
    if len(values) <= _SHORT // 4 or digits > 15 or settings.scipen < 0:
        return list(map(write, values.tolist()))
    sizes = np.abs(values)
    is_sure = (sizes >= 1e-3) & (sizes < _POWERS[digits])
    sizes[~is_sure] = 1
    decimals = np.maximum(digits - 1 - np.floor(np.log10(sizes)).astype(np.intp), 0)
    scale = _POWERS.take(decimals)
    figures, is_clear = _rounded(scaled := sizes * scale)
    is_sure &= is_clear & (scaled >= _POWERS[digits - 1]) & (figures < _POWERS[digits])
    is_sure &= figures // scale % 100_000 + (sizes < 1) > 0  # five zeros may be shorter as a power of ten
    texts = _spelled(values < 0, figures, decimals, keep_zeros=False)
    return _mended(texts, values, is_sure, write)


def _rounded(scaled: Array) -> tuple[Ints, Flags]:
    """The nearest whole numbers, and where the error of one product cannot have led to the wrong one."""
    nearest = np.rint(scaled)
    is_sure = np.abs(scaled - nearest) + scaled * 2.0**-53 < 0.5
    return np.where(is_sure, nearest, 0).astype(np.int64), is_sure


def _mended(texts: list[str], values: Floats, is_sure: Flags, write: Callable[[float], str]) -> list[str]:
    places = np.flatnonzero(~is_sure)
    for place, value in zip(places.tolist(), values[places].tolist(), strict=True):
        texts[place] = write(value)
    return texts


def _spelled(is_negative: Flags, figures: Ints, decimals: Array, *, keep_zeros: bool) -> list[str]:
    """Whole numbers with a point before their last `decimals` digits. Each row holds one place of all."""
    scale, most = _POWERS[decimals], int(decimals.max())
    wholes = figures // scale
    fractions = (figures - wholes * scale) * _POWERS[most - decimals]
    point = len(str(wholes.max())) + 2  # after a blank, which parts the numbers, and a sign
    rows = np.full((point + 1 + most, len(figures)), _BLANK)

    shows = np.full(len(figures), keep_zeros and most > 0)
    for row in rows[:point:-1]:
        fractions, digit = _last_digit(fractions)
        shows |= digit > 0
        row += (digit + (_ZERO - _BLANK)) * shows
    rows[point] += (_POINT - _BLANK) * shows

    shows = np.ones(len(figures), bool)
    for row in rows[point - 1 : 0 : -1]:
        wholes, digit = _last_digit(wholes)
        row += (digit + (_ZERO - _BLANK)) * shows + (_MINUS - _BLANK) * (is_negative & ~shows)
        is_negative, shows = is_negative & shows, wholes > 0
    return rows.T.tobytes().decode("ascii").split()


def _last_digit(numbers: Array) -> tuple[Array, Array]:
    rest = numbers // 10
    return rest, (numbers - 10 * rest).astype(np.uint8)
