"""Text in a panel and in its margins. It is always drawn as it is written, never as mathematics."""

from dataclasses import dataclass
from typing import Any

import numpy as np
lazy import matplotlib.path as mpath

from rlike.core.types import Floats, Ints
from rlike.graphics.elements import OUTWARD, Frame, Label, Lettering
from rlike.graphics.fonts import Font, font_of, outline_of, width_of
from rlike.graphics.panels import Panel
from rlike.graphics.style import Style, is_across, recycled
from rlike.values.cells import words_of

# For each `pos`: the direction from the point, and the alignment.
_BESIDE = {1: (0, -1, 0.5, 1), 2: (-1, 0, 1, 0.5), 3: (0, 1, 0.5, 0), 4: (1, 0, 0, 0.5)}
_SMALLEST_TITLE = 0.6  # how far a title shrinks to fit


@dataclass(frozen=True)
class Titles:
    main: str = ""
    sub: str = ""
    xlab: str = ""
    ylab: str = ""

    def but(self, main: Any = None, sub: Any = None, xlab: Any = None, ylab: Any = None) -> Titles:
        """These titles, except where the user has given one. A vector gives a line for each element."""
        given = {"main": main, "sub": sub, "xlab": xlab, "ylab": ylab}
        return Titles(
            **vars(self) | {name: "\n".join(labels_from(x)) for name, x in given.items() if x is not None}
        )


def labels_from(values: Any) -> list[str]:
    """Any vector as labels; a missing value has none."""
    return words_of(values, na="")


def _font(panel: Panel, style: Style, shrink: float = 1) -> Font:
    return font_of(style.family, style.font, panel.font_size * style.cex[0] * shrink)


def lettering_of(panel: Panel, style: Style, shrink: float = 1) -> Lettering:
    """Level, centred text in the first size and colour of `style`."""
    return Lettering(_font(panel, style, shrink), tuple(style.col[0].tolist()))


def text_width(panel: Panel, label: str, style: Style) -> float:
    """The width of text, in points."""
    font = _font(panel, style)
    return max(width_of(line, font) for line in label.split("\n"))


def _aligned(lettering: Lettering, along: float, up: float = 0, rotation: float = 0) -> Lettering:
    vertical = "baseline" if up < 0.25 else "center_baseline" if up <= 0.75 else "top"
    horizontal = "left" if along < 0.25 else "center" if along <= 0.75 else "right"
    return Lettering(lettering.font, lettering.colour, horizontal, vertical, rotation)


def draw_text(
    panel: Panel,
    x: Floats,
    y: Floats,
    labels: list[str],
    style: Style,
    pos: Ints | None = None,
    offset: float = 0.5,
) -> None:
    """A label at each point, or beside it: `pos` is 1 for below, 2 left, 3 above and 4 right."""
    sides = [None] * len(x) if pos is None else recycled(np.atleast_1d(pos), len(x)).tolist()
    is_uniform = len(style.col) == len(style.cex) == 1
    for mark in np.flatnonzero(np.isfinite(x) & np.isfinite(y)).tolist():
        label, own = labels[mark % len(labels)], style if is_uniform else style.of_mark(mark)
        if (side := sides[mark]) is None:
            along, up = style.adj[0], style.adj[1] if len(style.adj) > 1 else 0.5
            right, above = _overhang(panel, label, own, along, up)
        else:
            across, upward, along, up = _BESIDE[side]
            right, above = offset * panel.line * across, offset * panel.line * upward
        lettering = _aligned(lettering_of(panel, own), along, up, style.srt)
        panel.add(Label(label, (x[mark], y[mark]), "data", (right, above), lettering, not style.xpd))


def stamp_outline(panel: Panel, label: str, style: Style) -> Any:
    """Text as a shape, centred and in points, which draws at many places far faster than text does."""
    font, line = _font(panel, style), label.replace("\n", " ").strip()
    letters = outline_of(line, font)
    return mpath.Path(letters.vertices - (width_of(line, font) / 2, 0.3 * font.size), letters.codes)


def _overhang(panel: Panel, label: str, style: Style, along: float, up: float) -> tuple[float, float]:
    """The shift for an `adj` other than 0, 0.5 and 1, which are all that matplotlib aligns to."""
    if along in (0, 0.5, 1) and up in (0, 0.5, 1):
        return 0, 0
    rest = [min((0, 0.5, 1), key=lambda anchor: abs(anchor - x)) - x for x in (along, up)]
    width = text_width(panel, label, style) if rest[0] else 0
    shift = complex(rest[0] * width, rest[1] * 0.72 * panel.font_size * style.cex[0])
    shift *= np.exp(1j * np.radians(style.srt))
    return shift.real, shift.imag


def _outward(side: int, distance: float) -> tuple[float, float]:
    return distance * OUTWARD[side][0], distance * OUTWARD[side][1]


def _to_baseline(panel: Panel, side: int, line: float) -> tuple[float, float]:
    """The shift from an edge to the baseline of a line of its margin."""
    return _outward(side, panel.line * (line + (0.8 if side in (1, 4) else 0.2)))


def _edge(side: int, along: float) -> tuple[float, float]:
    return (along, float(side == 3)) if side % 2 else (float(side == 4), along)


def draw_margin_text(
    panel: Panel,
    label: str,
    side: int,
    line: float,
    style: Style,
    at: float | None = None,
    outer: bool = False,
) -> None:
    """Text on a `line` of a margin, at a value of the axis or else placed by `adj`."""
    along, lettering = style.adj[0], lettering_of(panel, style)
    place = _edge(side, along if at is None else at)
    frame: Frame = "page" if outer else "panel" if at is None else "x" if side % 2 else "y"
    if is_across(side, style.las):
        shift = _outward(side, panel.line * line)
        lettering = _aligned(lettering, float(side <= 2), 0.5, 90 * (side % 2))
    else:
        shift = _to_baseline(panel, side, line)
        lettering = _aligned(lettering, along, 0, 90 * (1 - side % 2))
    panel.add(Label(label, _on_page(panel, place) if outer else place, frame, shift, lettering))


def _on_page(panel: Panel, place: tuple[float, float]) -> tuple[float, float]:
    """Shares of what lies inside the outer margins, as shares of the page."""
    bottom, left, top, right = panel.line / 72 * np.array(panel.layout.oma) / panel.page.inches[[1, 0, 1, 0]]
    return left + place[0] * (1 - left - right), bottom + place[1] * (1 - bottom - top)


def draw_titles(
    panel: Panel, titles: Titles, style: Style, line: float | None = None, outer: bool = False
) -> None:
    """The titles that are not empty, on their usual lines or else on `line`."""
    usual = style.mgp[0] if line is None else line
    for side, label in ((1, titles.xlab), (2, titles.ylab)):
        if label and outer:
            draw_margin_text(panel, label, side, usual, style.for_part("lab").but(las=0), outer=True)
        elif label:
            _draw_axis_title(panel, label, side, usual, style.for_part("lab"))
    if titles.sub:
        below = usual + (line is None)
        draw_margin_text(panel, titles.sub, 1, below, style.for_part("sub").but(las=0), outer=outer)
    if titles.main:
        _draw_main(panel, titles.main, style.for_part("main"), line, outer)


def draw_caption(panel: Panel, label: str, style: Style) -> None:
    """Plain text just above a panel. Like R's `mtext`, it does not shrink with the grid, if it fits."""
    lettering = _fitted(panel, label, 3, style.but(cex=style.cex / panel.layout.cex))
    panel.add(Label(label, (0.5, 1), "panel", _to_baseline(panel, 3, 0.25), lettering))


def draw_page_caption(panel: Panel, label: str, style: Style) -> None:
    """Plain text in the outer margin at the top of the page, shrunk to its width."""
    style = style.but(cex=style.cex / panel.layout.cex, las=0)
    room = 70 * panel.page.inches[0]
    shrink = room / max(text_width(panel, label, style), room)
    draw_margin_text(panel, label, 3, 0, style.but(cex=style.cex * shrink), outer=True)


def _draw_axis_title(panel: Panel, label: str, side: int, line: float, style: Style) -> None:
    lettering = _aligned(_fitted(panel, label, side, style), style.adj[0], 0, 90 * (side - 1))
    place, shift = _edge(side, style.adj[0]), _to_baseline(panel, side, line)
    panel.add(Label(label, place, "panel", shift, lettering, role="xlab" if side == 1 else "ylab"))


def _draw_main(panel: Panel, label: str, style: Style, line: float | None, outer: bool) -> None:
    lettering = lettering_of(panel, style) if outer else _fitted(panel, label, 3, style)
    if line is None:
        # In the middle of the margin: the baseline of the last line lies half the text's height lower.
        height = panel.font_size * style.cex[0] * (0.7 + 1.2 * label.count("\n"))
        rise = (panel.line * (panel.layout.oma if outer else panel.layout.mar)[2] - height) / 2
    else:
        rise = panel.line * line
    place, lettering = (style.adj[0], 1), _aligned(lettering, style.adj[0])
    if outer:
        panel.add(Label(label, _on_page(panel, place), "page", (0, rise), lettering))
    else:
        panel.add(Label(label, place, "panel", (0, rise), lettering, role="main"))


def _fitted(panel: Panel, label: str, side: int, style: Style) -> Lettering:
    """Lettering that keeps a title out of the neighbouring panels, where R would cut it off."""
    beside = panel.layout.mar[1::2] if side % 2 else panel.layout.mar[::2]
    room = panel.size[1 - side % 2] + 2 * panel.line * min(beside) - 4
    could_overflow = len(label) * panel.font_size * style.cex[0] > room
    shrink = room / max(text_width(panel, label, style), room) if could_overflow else 1
    return lettering_of(panel, style, max(shrink, _SMALLEST_TITLE))
