"""Fonts, and the widths and outlines of text."""

from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
lazy import matplotlib.path as mpath
lazy from matplotlib import font_manager, ft2font, textpath

from rlike.core.types import Array, Floats

# R's fonts and their look-alikes. The last of each comes with matplotlib.
_FAMILIES = {
    "sans": ("Arial", "Liberation Sans", "DejaVu Sans"),
    "serif": ("Times New Roman", "Liberation Serif", "DejaVu Serif"),
    "mono": ("Courier New", "Liberation Mono", "DejaVu Sans Mono"),
}
_EM = 100  # the size at which matplotlib takes outlines


class Font(NamedTuple):
    family: str
    face: int  # R's: 1 plain, 2 bold, 3 italic, 4 both
    size: float


class _Piece(NamedTuple):
    """The outline of a letter or a word at the size `_EM`."""

    corners: Floats
    codes: Array
    width: float


def font_of(family: str, face: int, size: float) -> Font:
    family = family or "sans"
    narrowing = 0.9 if len(_installed(family)) == 1 else 1  # DejaVu runs a tenth wider than R's font
    return Font(family, face, max(float(size) * narrowing, 1))


@cache
def _installed(family: str) -> list[str]:
    known = set(font_manager.fontManager.get_font_names())
    return [name for name in _FAMILIES[family] if name in known]


@lru_cache(maxsize=256)
def properties_of(font: Font) -> Any:
    return font_manager.FontProperties(
        family=_installed(font.family),
        size=font.size,
        weight="bold" if font.face in (2, 4) else "normal",
        style="italic" if font.face in (3, 4) else "normal",
    )


def width_of(line: str, font: Font) -> float:
    """The width of a line of text, in points."""
    return _set_out(line, font)[1][-1] * font.size / _EM


def outline_of(line: str, font: Font) -> Any:
    """A line of text as a matplotlib path, in points from the start of its baseline."""
    pieces, starts = _set_out(line or " ", font)
    corners = np.concatenate([piece.corners for piece in pieces])
    corners[:, 0] += np.array(starts[:-1]).repeat([len(piece.codes) for piece in pieces])
    return mpath.Path(corners * (font.size / _EM), np.concatenate([piece.codes for piece in pieces]))


def _set_out(line: str, font: Font) -> tuple[list[_Piece], list[float]]:
    """The pieces of a line, and where each starts and the last ends."""
    family, face, _ = font
    if not (line.isascii() and line.isprintable()):  # letters may join, run leftwards or need another font
        whole = _shaped(line, family, face)
        return [whole], [0, whole.width]
    letters = [_letter(letter, family, face) for letter in line]
    steps = [_step(first, second, family, face) for first, second in pairwise(line + " ")]
    return letters, [0, *accumulate(steps)]


@lru_cache(maxsize=256)
def _shaped(line: str, family: str, face: int) -> _Piece:
    shaper, properties = textpath.text_to_path, properties_of(Font(family, face, _EM))
    corners, codes = shaper.get_text_path(properties, line, ismath=False)
    width = shaper.get_text_width_height_descent(line, properties, ismath=False)[0]
    return _Piece(np.reshape(corners, (-1, 2)), np.array(codes, np.uint8), width)


@cache
def _typeface(family: str, face: int) -> Any:
    path = font_manager.findfont(properties_of(Font(family, face, _EM)))
    typeface = ft2font.FT2Font(path)  # not matplotlib's shared one, whose size others change
    typeface.set_size(_EM, 72)
    return typeface


@cache
def _letter(letter: str, family: str, face: int) -> _Piece:
    typeface = _typeface(family, face)
    glyph = typeface.load_char(ord(letter), flags=ft2font.LoadFlags.NO_HINTING)
    corners, codes = typeface.get_path()
    return _Piece(corners, codes, glyph.linearHoriAdvance / 2**16)


@cache
def _step(letter: str, following: str, family: str, face: int) -> float:
    """From the start of a letter to that of the next."""
    typeface = _typeface(family, face)
    pair = (typeface.get_char_index(ord(x)) for x in (letter, following))
    kerning = typeface.get_kerning(*pair, ft2font.Kerning.UNFITTED) / 64
    return _letter(letter, family, face).width + kerning
