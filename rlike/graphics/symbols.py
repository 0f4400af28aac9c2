"""The outlines of R's plotting symbols, in units of the radius of `pch=1`."""

from functools import cache
from typing import Any

import numpy as np
lazy import matplotlib.path as mpath
lazy from matplotlib import textpath

from rlike.core.types import Floats, Ints
from rlike.graphics.colours import TRANSPARENT
from rlike.graphics.style import NO_SYMBOL

RADIUS = 0.225  # of the size of the font

_ROOT_2 = 2**0.5
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float)
_DIAMOND = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)], float)
_TRIANGLE = np.array([(0, 1.555), (-1.347, -0.778), (1.347, -0.778)])  # with the circle's area
_STAR_HALF = np.array([(0, 1.555), (-1.347, -1.166), (1.347, -1.166)])
_PLUS = [_DIAMOND[::2], _DIAMOND[1::2]]
_CROSS = [_SQUARE[::2], _SQUARE[1::2]]
_WIDE_PLUS = [_ROOT_2 * stroke for stroke in _PLUS]

# A part is the radius of a circle, the two ends of a stroke, or the corners of a polygon.
_PARTS: list[list[Any]] = [
    [_SQUARE], [1.0], [_TRIANGLE], _WIDE_PLUS, _CROSS, [_ROOT_2 * _DIAMOND], [-_TRIANGLE],
    [_SQUARE, *_CROSS], [*_WIDE_PLUS, *_CROSS], [_ROOT_2 * _DIAMOND, *_WIDE_PLUS], [1.0, *_PLUS],
    [_STAR_HALF, -_STAR_HALF], [_SQUARE, *_PLUS], [1.0, *_CROSS],
    [_SQUARE, np.array([(0, 1), (-1, -1), (1, -1)], float)],
    [_SQUARE], [1.0], [_TRIANGLE], [_DIAMOND], [1.0], [2 / 3],
    [1.0], [0.886 * _SQUARE], [1.253 * _DIAMOND], [_TRIANGLE], [-_TRIANGLE],
]  # fmt: skip
# For 0 to 25, then any character, then no symbol: whether `col` fills it, whether `bg` does, and its edge.
_CODES = np.array([*range(27), NO_SYMBOL])
_LOOKS = np.array(
    [
        np.isin(_CODES, [*range(15, 21), 26]),
        np.isin(_CODES, range(21, 26)),
        ~np.isin(_CODES, [*range(15, 19), 26, NO_SYMBOL]),
    ]
)


@cache
def outline(pch: int) -> Any:
    """The matplotlib path of a symbol or a character."""
    if pch == NO_SYMBOL or (pch > 25 and chr(pch).isspace()):
        return mpath.Path(np.zeros((1, 2)))
    if pch == ord("."):
        return _part(0.2 * _SQUARE)
    if pch > 25:
        glyph = textpath.TextPath((0, 0), chr(pch), size=0.9 / RADIUS)
        return mpath.Path(glyph.vertices - glyph.get_extents().get_points().mean(axis=0), glyph.codes)
    return mpath.Path.make_compound_path(*map(_part, _PARTS[pch]))


def _part(part: Any) -> Any:
    if isinstance(part, float):
        return mpath.Path.circle(radius=part)
    return mpath.Path(part) if len(part) == 2 else mpath.Path([*part, part[0]], closed=True)


def fill_and_edge(pch: Ints, col: Floats, bg: Floats) -> tuple[Floats, Floats]:
    """The colours inside and around symbols. Each argument has one row, or one for each symbol."""
    is_solid, is_bordered, has_edge = _LOOKS[:, np.minimum(pch, 26), None]
    fill = np.where(is_solid, col, np.where(is_bordered, bg, TRANSPARENT))
    return fill, np.where(has_edge, col, TRANSPARENT)
