"""What surrounds the marks: axes with their ticks, the box, and the titles."""

from dataclasses import dataclass
from typing import Any

import numpy as np
lazy import matplotlib.dates as mdates

from rlike.core.types import Floats
from rlike.graphics.elements import OUTWARD, Line, Ruler
from rlike.graphics.lettering import Titles, draw_titles, lettering_of, text_width
from rlike.graphics.marks import pen_of
from rlike.graphics.panels import Panel
from rlike.graphics.style import Style, finite_numbers, invalid, is_across
from rlike.graphics.ticks import evenly, linear_ticks, log_ticks
from rlike.printing.numbers import format_numbers

_MOST_TICKS = 1000  # more run together, and are slow to draw
_SMALLEST_NAME = 0.7  # how far the names of groups shrink before some are left out
# The corners that each `bty` joins, as x and as y.
_BOXES = {
    "o": ((0, 1, 1, 0, 0), (0, 0, 1, 1, 0)),
    "l": ((0, 0, 1), (1, 0, 0)),
    "7": ((0, 1, 1), (1, 1, 0)),
    "c": ((1, 0, 0, 1), (1, 1, 0, 0)),
    "[": ((1, 0, 0, 1), (1, 1, 0, 0)),
    "]": ((0, 1, 1, 0), (1, 1, 0, 0)),
    "u": ((0, 0, 1, 1), (1, 0, 0, 1)),
}


@dataclass(frozen=True)
class Ticks:
    """Where an axis has ticks and what they say. By default, R's round numbers."""

    at: Any = None
    labels: list[str] | None = None
    marked: bool = True  # False leaves only the labels
    cex: float | None = None  # in place of cex_axis
    whole: bool = False  # for counts


ROUND_NUMBERS = Ticks()


def draw_frame(
    panel: Panel,
    style: Style,
    titles: Titles,
    *,
    axes: bool = True,
    box: bool = True,
    x: Ticks | None = ROUND_NUMBERS,
    y: Ticks | None = ROUND_NUMBERS,
) -> None:
    """Finish a plot with its two axes, its box and its titles. The marks' own style does not apply."""
    plain = frame_style(style)
    for side, ticks in ((1, x), (2, y)):
        if axes and ticks is not None:
            draw_axis(panel, side, plain, ticks)
    if box:
        draw_box(panel, plain)
    if style.ann:
        draw_titles(panel, titles, style)


def frame_style(style: Style) -> Style:
    """Thin solid lines in the foreground colour."""
    return style._replace(col=style.fg, lty=[()], lwd=np.ones(1))


def draw_box(panel: Panel, style: Style) -> None:
    if style.bty != "n":
        panel.add(Line(np.array(_BOXES[style.bty], float).T, pen_of(style), clipped=False, frame="panel"))


def tick_places(panel: Panel, axis: str) -> Floats:
    """Where R puts the ticks of the axis "x" or "y"."""
    low, high = sorted(panel.limits(axis))
    if axis in panel.dates:
        ends = mdates.num2date([low, high])
        return np.asarray(mdates.AutoDateLocator(minticks=3, maxticks=7).tick_values(*ends), float)
    return log_ticks(low, high) if axis in panel.log else linear_ticks(low, high)


def even_ticks(given: Any, axis: str, log: str) -> Floats:
    """The ticks that `xaxp` or `yaxp` stands for: the first, the last, and the number of intervals."""
    first, last, count = finite_numbers(3)(given, f"{axis}axp")
    if axis in log:
        raise ValueError(f"{axis}axp is not implemented on a logarithmic axis; give `at` to axis() instead")
    if not 1 <= count <= _MOST_TICKS:
        raise invalid(f"{axis}axp", given, f"the first tick, the last, and 1 to {_MOST_TICKS} intervals")
    return evenly(first, last, int(count))


def _tick_labels(panel: Panel, axis: str, at: Floats) -> list[str]:
    if axis in panel.dates:
        dates = mdates.ConciseDateFormatter(mdates.AutoDateLocator(), usetex=False)
        return dates.format_ticks(at)
    for digits in (7, 10, 15):
        if len(set(labels := format_numbers(at, digits))) == len(set(at.tolist())):
            break
    return labels


def draw_axis(panel: Panel, side: int, style: Style, ticks: Ticks = ROUND_NUMBERS, line: float = 0) -> Floats:
    """An axis from its first tick to its last, `line` lines out. Gives the places of the ticks."""
    axis, style = "x" if side % 2 else "y", style.but(cex_axis=ticks.cex)
    at = tick_places(panel, axis) if ticks.at is None else np.asarray(ticks.at, float)
    at = at[at == np.rint(at)] if ticks.whole else at
    low, high = sorted(panel.limits(axis))
    inside = np.flatnonzero(np.abs(at - (low + high) / 2) <= (high - low) * (0.5 + 1e-9))
    if getattr(style, f"{axis}axt") == "n" or len(inside) == 0:
        return at
    inside = inside[np.argsort(at[inside])][:: len(inside) // _MOST_TICKS + 1]
    labels = ticks.labels or _tick_labels(panel, axis, np.where(np.isfinite(at), at, 0))
    shown, shrink = _legible(panel, side, at[inside], [labels[i] for i in inside], style, bool(ticks.labels))
    gap = style.mgp[1] - style.mgp[2] + (0 if is_across(side, style.las) else 0.2 if side == 1 else 0.05)
    ruler = Ruler(
        side,
        ends=(max(float(np.fmin.reduce(at)), low), min(float(np.fmax.reduce(at)), high)),
        at=at[inside].clip(low, high),
        labels=shown,
        lettering=lettering_of(panel, style.for_part("axis"), shrink)._replace(**_alignment(side, style.las)),
        pen=pen_of(style)._replace(pattern=pen_of(style).pattern or ()),
        marked=ticks.marked,
        inward=_tick_length(panel, side, style),
        shift=panel.line * (line + style.mgp[2]),
        gap=panel.line * (gap - 0.15),
    )
    panel.add(ruler)
    return at


def _tick_length(panel: Panel, side: int, style: Style) -> float:
    """In points, into the panel. From 0.5 up `tck` is a share of the way across: 1 makes a grid."""
    if np.isnan(style.tck):
        return style.tcl * panel.line
    return style.tck * (panel.size[side % 2] if style.tck >= 0.5 else panel.size.min())


def _alignment(side: int, las: int) -> dict[str, Any]:
    if is_across(side, las):
        ha = "right" if side <= 2 else "left"
        va = "center_baseline"
        rotation = 90 * (side % 2)
    else:
        ha = "center"
        va = "top" if side in (1, 4) else "bottom"
        rotation = 90 * abs(OUTWARD[side][0])
    return {"ha": ha, "va": va, "rotation": rotation}


def _legible(
    panel: Panel, side: int, at: Floats, labels: list[str], style: Style, may_shrink: bool
) -> tuple[list[str], float]:
    """The labels, with those that would touch their neighbour left blank, and how far to shrink them."""
    style = style.for_part("axis")
    size = panel.font_size * style.cex[0]
    places = panel.along("x" if side % 2 else "y", at)
    steps = np.abs(np.diff(places))
    if len(at) < 2 or steps.min() > size * (1 + max(map(len, labels))):
        return labels, 1
    across, gap = is_across(side, style.las), size * (0.5 if may_shrink else 0.8)
    widths = np.array([0.9 * size if across else text_width(panel, x, style) + gap for x in labels])
    shrink = (2 * steps / (widths[1:] + widths[:-1])).min() * 0.999 if may_shrink else 1
    shrink = shrink if _SMALLEST_NAME <= shrink < 1 else 1
    shown, reached = [], -np.inf
    for label, place, half in zip(labels, np.append(0, steps.cumsum()), shrink * widths / 2, strict=True):
        fits = bool(label) and place - half >= reached
        shown.append(label if fits else "")
        reached = place + half if fits else reached
    return shown, shrink
