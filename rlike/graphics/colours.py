"""R's ways to name a colour, as rows of red, green, blue and opacity."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd

from rlike.core import session
from rlike.core.conditions import did_you_mean
from rlike.core.types import Floats, Ints
from rlike.values.atoms import bare, categorical_of

DEFAULT_PALETTE = ("black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "gray62")
TRANSPARENT = (1.0, 1.0, 1.0, 0.0)
_HEX = re.compile(r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")

current_palette = list(DEFAULT_PALETTE)


@session.on_reset
def _restore_palette() -> None:
    current_palette[:] = DEFAULT_PALETTE


@cache
def named_colours() -> dict[str, str]:
    lines = files("rlike.graphics").joinpath("colour_names.txt").read_text("ascii").splitlines()
    return dict(line.split() for line in lines[1:])


def converted_once(values: Any, convert: Callable[[Any], Any]) -> tuple[list[Any], Ints]:
    """The distinct elements converted, and which of them each element is. `convert` gets None for `NA`."""
    if isinstance(values, str | int):
        return [convert(values)], np.zeros(1, np.intp)
    if (factor := categorical_of(values)) is not None:
        codes, distinct = factor.codes, range(1, len(factor.categories) + 1)
    else:
        codes, distinct = pd.factorize(bare(values).ravel("F"))
    return [*map(convert, distinct), convert(None)], codes


def rgba(colours: Any) -> Floats:
    """One row for each name, hex code, palette number or element of a factor. `NA` is transparent."""
    channels, codes = converted_once(colours, _channels)
    return np.array(channels)[codes]


def is_colour(text: str) -> bool:
    key = _key(text)
    return (
        key in named_colours() or key in ("transparent", "na") or key.isdecimal() or bool(_HEX.fullmatch(key))
    )


def _key(text: str) -> str:
    return text.replace(" ", "").lower()


def _channels(colour: Any) -> tuple[float, ...]:
    if colour is None:
        return TRANSPARENT
    if not isinstance(colour, str):
        return _from_palette(float(colour))
    if not is_colour(colour):
        hint = did_you_mean(colour, named_colours()) or "; to colour by group, pass a factor: col=factor(g)"
        if colour.startswith("#"):
            raise ValueError(f"invalid RGB specification '{colour}'; write #RRGGBB or #RRGGBBAA")
        raise ValueError(f"invalid color name '{colour}'{hint}")
    key = _key(colour)
    if key.isdecimal():
        return _from_palette(int(key))
    if key in ("transparent", "na"):
        return TRANSPARENT
    digits = named_colours().get(key, key)[1:]
    if len(digits) <= 4:
        digits = "".join(2 * digit for digit in digits)
    return tuple(byte / 255 for byte in bytes.fromhex(digits.ljust(8, "f")))


def _from_palette(place: float) -> tuple[float, ...]:
    if not 0 <= place < np.inf:
        raise ValueError(f"numerical color values must be >= 0, found {place:g}")
    return _channels(current_palette[(int(place) - 1) % len(current_palette)]) if place >= 1 else TRANSPARENT


def hex_codes(channels: Floats) -> list[str]:
    """Rows of three or four channels from 0 to 1, as `#RRGGBB` or `#RRGGBBAA`."""
    digits = (255 * channels + 0.5).astype(np.uint8).tobytes().hex("#", channels.shape[1]).upper()
    return ("#" + digits).replace("#", " #").split() if digits else []


def grey_ramp(count: int, start: float = 0.3, end: float = 0.9) -> list[str]:
    """The greys that R fills stacked bars with: evenly spaced after a gamma of 2.2."""
    levels = np.linspace(start**2.2, end**2.2, count) ** (1 / 2.2)
    return hex_codes(np.repeat(levels[:, None], 3, axis=1))
