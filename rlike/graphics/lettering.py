"""Text in a panel and in its margins. It is always drawn as it is written, never as mathematics."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.graphics.backend import mpl
from rlike.graphics.marks import LAYER
from rlike.graphics.panels import Panel
from rlike.graphics.style import Style, is_across, recycled
from rlike.values.cells import words_of

# R's fonts and their look-alikes. The last of each comes with matplotlib.
_FAMILIES = {
    "sans": ("Arial", "Liberation Sans", "DejaVu Sans"),
    "serif": ("Times New Roman", "Liberation Serif", "DejaVu Serif"),
    "mono": ("Courier New", "Liberation Mono", "DejaVu Sans Mono"),
}
# For each `pos`: the direction from the point, and the alignment.
_BESIDE = {1: (0, -1, 0.5, 1), 2: (-1, 0, 1, 0.5), 3: (0, 1, 0.5, 0), 4: (1, 0, 0, 0.5)}
OUTWARD = {1: (0, -1), 2: (-1, 0), 3: (0, 1), 4: (1, 0)}
_SMALLEST_TITLE = 0.6  # how far a title shrinks to fit


@dataclass(frozen=True)
class Titles:
    main: str = ""
    sub: str = ""
    xlab: str = ""
    ylab: str = ""

    def but(self, main: Any = None, sub: Any = None, xlab: Any = None, ylab: Any = None) -> "Titles":
        """These titles, except where the user has given one. A vector gives a line for each element."""
        given = {"main": main, "sub": sub, "xlab": xlab, "ylab": ylab}
        return Titles(
            **vars(self) | {name: "\n".join(labels_from(x)) for name, x in given.items() if x is not None}
        )


def labels_from(values: Any) -> list[str]:
    """Any vector as labels; a missing value has none."""
    return words_of(values, na="")


@cache
def _installed(family: str) -> list[str]:
    known = set(mpl.font_manager.fontManager.get_font_names())
    return [name for name in _FAMILIES[family or "sans"] if name in known]


@lru_cache(maxsize=256)
def _font(family: str, face: int, size: float) -> Any:
    names = _installed(family)
    return mpl.font_manager.FontProperties(
        family=names,
        size=max(size * (0.9 if len(names) == 1 else 1), 1),  # DejaVu runs a tenth wider than R's font
        weight="bold" if face in (2, 4) else "normal",
        style="italic" if face in (3, 4) else "normal",
    )


def text_properties(panel: Panel, style: Style, shrink: float = 1) -> dict[str, Any]:
    """What matplotlib needs to draw text in the first size and colour of `style`."""
    font = _font(style.family, style.font, panel.font_size * style.cex[0] * shrink)
    return {"fontproperties": font, "color": tuple(style.col[0]), "parse_math": False, "usetex": False}


def text_width(panel: Panel, label: str, style: Style) -> float:
    """The width of text, in points."""
    return _measured(label, style.family, style.font, panel.font_size * style.cex[0])


@lru_cache(maxsize=1024)
def _measured(label: str, family: str, face: int, size: float) -> float:
    font = _font(family, face, size)
    measure = mpl.textpath.text_to_path.get_text_width_height_descent
    return max(measure(line, font, ismath=False)[0] if line else 0 for line in label.split("\n"))


def _aligned(along: float, up: float | None) -> dict[str, str]:
    vertical = "baseline" if up is None or up < 0.25 else "center_baseline" if up <= 0.75 else "top"
    horizontal = "left" if along < 0.25 else "center" if along <= 0.75 else "right"
    return {"ha": horizontal, "va": vertical, "rotation_mode": "anchor"}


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
    for mark in np.flatnonzero(np.isfinite(x) & np.isfinite(y)).tolist():
        label, own = labels[mark % len(labels)], style.of_mark(mark)
        if (side := sides[mark]) is None:
            along, up = style.adj[0], style.adj[1] if len(style.adj) > 1 else 0.5
            right, above = _overhang(panel, label, own, along, up)
        else:
            across, upward, along, up = _BESIDE[side]
            right, above = offset * panel.line * across, offset * panel.line * upward
        transform = panel.shifted(panel.axes.transData, right, above)
        properties = text_properties(panel, own) | _aligned(along, up)
        properties |= {"transform": transform, "rotation": style.srt, "zorder": LAYER}
        panel.axes.text(x[mark], y[mark], label, **properties).set_clip_on(not style.xpd)


def stamp_outline(panel: Panel, label: str, style: Style) -> Any:
    """Text as a shape, centred and in points, which draws at many places far faster than text does."""
    font = text_properties(panel, style)["fontproperties"]
    shaper = mpl.textpath.text_to_path
    corners, codes = shaper.get_text_path(font, label.replace("\n", " ").strip() or " ", ismath=False)
    middle = text_width(panel, label, style) / 2, 0.3 * font.get_size()
    return mpl.path.Path(np.reshape(corners, (-1, 2)) * (font.get_size() / shaper.FONT_SCALE) - middle, codes)


def _overhang(panel: Panel, label: str, style: Style, along: float, up: float) -> tuple[float, float]:
    """The shift for an `adj` other than 0, 0.5 and 1, which are all that matplotlib aligns to."""
    rest = [min((0, 0.5, 1), key=lambda anchor: abs(anchor - x)) - x for x in (along, up)]
    width = text_width(panel, label, style) if rest[0] else 0
    shift = complex(rest[0] * width, rest[1] * 0.72 * panel.font_size * style.cex[0])
    shift *= np.exp(1j * np.radians(style.srt))
    return shift.real, shift.imag


def _in_margin(panel: Panel, side: int, line: float, base: Any) -> Any:
    """The transform that moves a point on the edge of `base` to the baseline of a margin line."""
    distance = panel.line * (line + (0.8 if side in (1, 4) else 0.2))
    return panel.shifted(base, *(distance * direction for direction in OUTWARD[side]))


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
    axes, along = panel.axes, style.adj[0]
    if outer:
        base = _inside_outer_margins(panel)
    elif at is None:
        base = axes.transAxes
    else:
        base = axes.get_xaxis_transform() if side % 2 else axes.get_yaxis_transform()
    if is_across(side, style.las):
        transform = panel.shifted(base, *(panel.line * line * direction for direction in OUTWARD[side]))
        alignment, rotation = _aligned(float(side <= 2), 0.5), 90 * (side % 2)
    else:
        transform = _in_margin(panel, side, line, base)
        alignment, rotation = _aligned(along, None), 90 * (1 - side % 2)
    place = _edge(side, along if at is None else at)
    axes.text(
        *place, label, transform=transform, rotation=rotation, **text_properties(panel, style), **alignment
    )


def _inside_outer_margins(panel: Panel) -> Any:
    figure = panel.axes.figure
    bottom, left, top, right = (
        panel.line / 72 * np.array(panel.layout.oma) / np.tile(figure.get_size_inches()[::-1], 2)
    )
    box = mpl.transforms.Bbox([[left, bottom], [1 - right, 1 - top]])
    return mpl.transforms.BboxTransformTo(box) + figure.transFigure


def draw_titles(
    panel: Panel, titles: Titles, style: Style, line: float | None = None, outer: bool = False
) -> None:
    """The titles that are not empty, on their usual lines or else on `line`."""
    base = _inside_outer_margins(panel) if outer else panel.axes.transAxes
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
        _draw_main(panel, titles.main, style.for_part("main"), line, base, outer)


def draw_caption(panel: Panel, label: str, style: Style) -> None:
    """Plain text just above a panel. Like R's `mtext`, it does not shrink with the grid, if it fits."""
    properties = _fitted(panel, label, 3, style.but(cex=style.cex / panel.layout.cex)) | _aligned(0.5, None)
    panel.axes.text(0.5, 1, label, transform=_in_margin(panel, 3, 0.25, panel.axes.transAxes), **properties)


def draw_page_caption(panel: Panel, label: str, style: Style) -> None:
    """Plain text in the outer margin at the top of the page, shrunk to its width."""
    style = style.but(cex=style.cex / panel.layout.cex, las=0)
    room = 70 * panel.axes.figure.get_figwidth()
    shrink = room / max(text_width(panel, label, style), room)
    draw_margin_text(panel, label, 3, 0, style.but(cex=style.cex * shrink), outer=True)


def _draw_axis_title(panel: Panel, label: str, side: int, line: float, style: Style) -> None:
    axis = panel.axes.xaxis if side == 1 else panel.axes.yaxis
    axis.set_label_text(label, **_fitted(panel, label, side, style), **_aligned(style.adj[0], None))
    axis.set_label_coords(*_edge(side, style.adj[0]), _in_margin(panel, side, line, panel.axes.transAxes))


def _draw_main(panel: Panel, label: str, style: Style, line: float | None, base: Any, outer: bool) -> None:
    properties = text_properties(panel, style) if outer else _fitted(panel, label, 3, style)
    if line is None:
        # In the middle of the margin: the baseline of the last line lies half the text's height lower.
        height = panel.font_size * style.cex[0] * (0.7 + 1.2 * label.count("\n"))
        rise = (panel.line * (panel.layout.oma if outer else panel.layout.mar)[2] - height) / 2
    else:
        rise = panel.line * line
    properties |= _aligned(style.adj[0], None)
    if outer:
        panel.axes.figure.text(style.adj[0], 1, label, transform=panel.shifted(base, 0, rise), **properties)
    else:
        panel.axes.set_title(label, loc="center", pad=rise, y=1, x=style.adj[0], **properties)


def _fitted(panel: Panel, label: str, side: int, style: Style) -> dict[str, Any]:
    """Text properties that keep a title out of the neighbouring panels, where R would cut it off."""
    beside = panel.layout.mar[1::2] if side % 2 else panel.layout.mar[::2]
    room = panel.size[1 - side % 2] + 2 * panel.line * min(beside) - 4
    could_overflow = len(label) * panel.font_size * style.cex[0] > room
    shrink = room / max(text_width(panel, label, style), room) if could_overflow else 1
    return text_properties(panel, style, max(shrink, _SMALLEST_TITLE))
