"""Making colours: from channels, from other colours, and in runs."""

from typing import Any

import numpy as np

from rlike.base.arguments import count
from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.language.echo import Echo
from rlike.values.atoms import number
from rlike.values.vectors import simplified, vector
lazy from rlike.graphics.colours import DEFAULT_PALETTE, current_palette, hex_codes, rgba
lazy from rlike.graphics.coordinates import in_step
lazy from rlike.graphics.lettering import labels_from


def _written(channels: Floats) -> Any:
    return simplified(np.array(hex_codes(channels), object))


@public
def rgb(red: Any, green: Any, blue: Any, alpha: Any = None, *, maxColorValue: float = 1) -> Any:
    """Colours from their channels, as hex codes.

    Parameters
    ----------
    red, green, blue, alpha
        The intensities and the opacity, from 0 to `maxColorValue`.

    Examples
    --------
    >>> rgb(0, 0, 1, 0.25)
    '#0000FF40'
    """
    given = {"red": red, "green": green, "blue": blue} | ({} if alpha is None else {"alpha": alpha})
    channels = np.column_stack(in_step(**given))
    most = number(maxColorValue, "maxColorValue")
    if len(wrong := channels[~((channels >= 0) & (channels <= most))]):
        raise ValueError(
            f"color intensity {wrong[0]:g}, not in [0,{most:g}]; for 0 to 255 give maxColorValue=255"
        )
    return _written((np.floor(channels) if most == 255 else channels) / most)


@public
def gray(level: Any, alpha: Any = None) -> Any:
    """Greys, as hex codes.

    Parameters
    ----------
    level, alpha
        From 0 for black to 1 for white, and the opacity.

    Examples
    --------
    >>> gray(c(0, 0.5))
    [1] "#000000" "#808080"
    """
    return rgb(level, level, level, alpha)


@public
def adjustcolor(col: Any, alpha_f: float = 1) -> Any:
    """Make colours see-through.

    Parameters
    ----------
    col, alpha_f
        Colours, and the factor for their opacity.

    Examples
    --------
    >>> adjustcolor("red", alpha_f=0.4)
    '#FF000066'
    """
    return _written((rgba(col) * (1, 1, 1, number(alpha_f, "alpha_f"))).clip(0, 1))


@public
def rainbow(
    n: int,
    s: float = 1,
    v: float = 1,
    start: float = 0,
    end: float | None = None,
    alpha: Any = None,
    rev: bool = False,
) -> Any:
    """Colours evenly spaced around the colour wheel, from red.

    Parameters
    ----------
    n, alpha
        How many, and their opacity.
    s, v : float
        Their saturation and brightness, from 0 to 1.
    start, end : float
        The first and last hue: 0 is red, 1/3 green and 2/3 blue. By default they go once round.
    rev : bool
        Whether to reverse the order.

    Examples
    --------
    >>> rainbow(3)
    [1] "#FF0000" "#00FF00" "#0000FF"
    """
    n, s, v, start = count(n, "n"), number(s, "s"), number(v, "v"), number(start, "start")
    end = max(1, n - 1) / max(n, 1) if end is None else number(end, "end")
    if start == end or not (0 <= start <= 1 and 0 <= end <= 1):
        raise ValueError(f"'start' and 'end' must be distinct and in [0, 1]. They are {start:g} and {end:g}")
    if not (0 <= s <= 1 and 0 <= v <= 1):
        raise ValueError(f"invalid hsv color: s and v must lie from 0 to 1, but they are {s:g} and {v:g}")
    hues = np.linspace(start, end + (start > end), n)[:: -1 if rev else 1] % 1
    sector, past = np.divmod(hues * 6, 1)
    full, least = np.full(n, v), np.full(n, v * (1 - s))
    falling, rising = v * (1 - s * past), v * (1 - s * (1 - past))
    reds = np.array([full, falling, least, least, rising, full])  # in each sixth of the circle
    red, green, blue = (reds[(sector.astype(int) - lag) % 6, np.arange(n)] for lag in (0, 2, 4))
    return rgb(red, green, blue, alpha)


@public
def palette(value: Any = None) -> Any:
    """The colours that the numbers 1, 2, ... and the levels of a factor stand for.

    Parameters
    ----------
    value
        New colours, or "default". The former ones are then returned invisibly.

    Examples
    --------
    >>> palette(c("navy", "orange"))
    >>> palette()
    [1] "navy"   "orange"
    """
    former = vector(current_palette)
    if value is None:
        return former
    names = list(DEFAULT_PALETTE) if labels_from(value) == ["default"] else labels_from(value)
    if len(names) < 2:
        raise ValueError('unknown palette (need >= 2 colors): give colours, or "default"')
    codes = hex_codes(rgba(names))
    current_palette[:] = [
        code if name.strip().isdecimal() else name for name, code in zip(names, codes, strict=True)
    ]
    return Echo(palette).invisible(former)
