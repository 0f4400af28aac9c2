"""Rounding to decimal places and to significant digits, as R's `?Round` describes it."""

import numpy as np

from rlike.core.types import Floats

_EXACT_DIGITS = 15


def round_decimals(x: Floats, digits: int) -> Floats:
    """The nearer of the two neighbours with `digits` decimals; of two as near, the even one."""
    if digits == 0:
        return np.rint(x)
    with np.errstate(all="ignore"):
        scale = np.float64(10.0) ** digits
        scaled = x * scale
        whole = np.rint(scaled)
        if (
            np.count_nonzero(abs(scaled - whole) + abs(scaled) * 10.0**-_EXACT_DIGITS < 0.4999999)
            == whole.size
        ):
            return whole / scale  # nothing is near a tie
        below = np.floor(scaled)
        down, up = below / scale, np.ceil(scaled) / scale
        gap_down, gap_up = x - down, up - x
        nearest = np.where(
            (gap_down < gap_up) | ((gap_down == gap_up) & (np.rint(below / 2) * 2 == below)), down, up
        )
        return np.where(np.abs(scaled) < 10.0**_EXACT_DIGITS, nearest, x)


def round_significant(x: Floats, digits: int) -> Floats:
    """Round to `digits` significant digits."""
    with np.errstate(all="ignore"):
        decimals = max(digits, 1) - 1 - np.floor(np.log10(np.abs(x)))
        scale = 10.0 ** np.abs(decimals)
        rounded = np.where(decimals >= 0, np.rint(x * scale) / scale, np.rint(x / scale) * scale)
        return np.where(np.isfinite(rounded), rounded, x)


def zap_small(x: Floats, digits: int) -> Floats:
    """Round so that what is tiny beside the largest value becomes zero."""
    largest = np.abs(x[np.isfinite(x)]).max(initial=0)
    decimals = max(0, int(np.floor(digits - np.log10(largest) + 0.5))) if largest > 0 else digits
    return round_decimals(x, decimals)
