"""Points, lines and filled shapes on a panel, from bare arrays. Later marks cover earlier ones."""

from typing import Any

import numpy as np

from rlike.core.types import Array, Flags, Floats, Ints
from rlike.graphics.colours import TRANSPARENT, rgba
from rlike.graphics.elements import MANY, Line, Pattern, Pen, Shapes, Symbols
from rlike.graphics.panels import Panel
from rlike.graphics.style import Dashes, Style
from rlike.graphics.symbols import RADIUS, fill_and_edge, outline
from rlike.graphics.thinning import visible_marks

LINE_WIDTH = 0.75  # of lwd=1, in points
_TYPES = ("p", "l", "b", "c", "o", "h", "s", "S", "n")


def plot_type(type: object) -> str:
    """R's `type`, checked. As in R, its first letter decides."""
    if not isinstance(type, str) or type[:1] not in _TYPES:
        raise ValueError(f"invalid plot type '{type}'; type takes one of {', '.join(_TYPES)}")
    return type[0]


def draw_series(panel: Panel, x: Floats, y: Floats, type: str, style: Style) -> None:
    """Draw as `plot` does for a `type`: points, lines, both, needles or steps."""
    if type in "lo":
        draw_line(panel, x, y, style)
    elif type in "sS":
        x2, y2 = np.repeat(x, 2), np.repeat(y, 2)
        draw_line(panel, *((x2[1:], y2[:-1]) if type == "s" else (x2[:-1], y2[1:])), style)
    elif type in "bc":
        _draw_links(panel, x, y, style.of_mark(0))
    elif type == "h":
        _draw_needles(panel, x, y, style)
    if type in "pbo":
        draw_points(panel, x, y, style)


def _placeable(panel: Panel, x: Floats, y: Floats) -> Flags:
    usable = np.isfinite(x) & np.isfinite(y)
    for axis in panel.log:
        usable &= (x if axis == "x" else y) > 0
    return usable


def draw_points(panel: Panel, x: Floats, y: Floats, style: Style) -> None:
    """A symbol at each point. Of a huge number, those that others would hide are left out."""
    shown: Ints = np.flatnonzero(_placeable(panel, x, y))
    if len(shown) > MANY and len(style.cex) == 1 and _is_opaque(style.col) and _is_opaque(style.bg):
        shown = _thinned(panel, x, y, shown, style.pch)
    if len(shown) == 0:
        return
    pch, col, bg, cex, lwd = (_at(v, shown) for v in (style.pch, style.col, style.bg, style.cex, style.lwd))
    fill, edge = fill_and_edge(pch, col, bg)
    outlines, sizes = [outline(code) for code in pch.tolist()], RADIUS * panel.font_size * cex
    places = np.column_stack([x[shown], y[shown]])
    panel.add(Symbols(places, outlines, sizes, fill, edge, LINE_WIDTH * lwd, not style.xpd))


def draw_stamps(panel: Panel, x: Floats, y: Floats, outlines: list[Any], kinds: Ints, style: Style) -> None:
    """At each point, the one of the filled `outlines` that its kind picks."""
    shown: Ints = np.flatnonzero(_placeable(panel, x, y))
    if len(shown) > MANY:
        shown = _thinned(panel, x, y, shown, kinds)
    if len(shown):
        places, stamps = np.column_stack([x[shown], y[shown]]), [outlines[i] for i in kinds[shown].tolist()]
        fill = _at(style.col, shown)
        panel.add(Symbols(places, stamps, np.ones(1), fill, fill, np.zeros(1), not style.xpd))


def _is_opaque(colours: Floats) -> bool:
    """Whether drawing a mark twice looks the same as drawing it once."""
    return bool(((colours[:, 3] == 1) | (colours[:, 3] == 0)).all())


def _thinned(panel: Panel, x: Floats, y: Floats, shown: Ints, pch: Ints) -> Ints:
    shapes = _at(pch, shown)
    groups = [shown] if len(shapes) == 1 else [shown[shapes == code] for code in np.unique(shapes)]
    if len(groups[0]) == len(x):
        return visible_marks(panel, x, y)
    return np.sort(np.concatenate([rows[visible_marks(panel, x[rows], y[rows])] for rows in groups]))


def _at(values: Array, marks: Ints) -> Array:
    """The recycled values of some marks. A single value stays single, which matplotlib draws faster."""
    return values if len(values) == 1 else values[marks % len(values)]


def _pattern(dashes: Dashes, style: Style) -> Pattern:
    # A round or square cap adds half a width to each end of a dash.
    cap = style.lend != "butt"
    stretch = 1 / (min(style.lwd[0], 1) or 1)  # the dashes of a thin line are no shorter than usual
    return tuple(max(stretch * x + (cap if i % 2 else -cap), 0.5) for i, x in enumerate(dashes or ()))


def pen_of(style: Style) -> Pen:
    """The first colour, width and line type of `style`."""
    pattern = None if style.lty[0] is None else _pattern(style.lty[0], style)
    return Pen(tuple(style.col[0].tolist()), LINE_WIDTH * style.lwd[0], pattern, style.lend)


def draw_line(panel: Panel, x: Floats, y: Floats, style: Style) -> None:
    """A line through the points in their order, broken where one is missing."""
    places = np.where(_placeable(panel, x, y)[:, None], np.column_stack([x, y]), np.nan)
    # The rasteriser gives up on one long path that crosses itself often.
    for start in range(0, len(x), MANY):
        panel.add(Line(places[start : start + MANY + 1], pen_of(style), not style.xpd))


def draw_segments(panel: Panel, x0: Any, y0: Any, x1: Any, y1: Any, style: Style) -> None:
    """A stroke between each pair of points. The coordinates are broadcast."""
    x0, y0, x1, y1 = np.broadcast_arrays(*map(np.atleast_1d, (x0, y0, x1, y1)))
    shown = np.flatnonzero(_placeable(panel, x0, y0) & _placeable(panel, x1, y1))
    if len(shown):
        ends = np.column_stack([x0, y0, x1, y1])[shown].reshape(-1, 2, 2)
        panel.add(Shapes(ends, None, *_strokes(style, style.col, shown), style.lend, not style.xpd))


def _strokes(style: Style, colours: Floats, marks: Ints) -> tuple[Floats, Floats, list[Pattern]]:
    """The colours, widths and patterns of some strokes."""
    is_uniform = len(style.lty) == len(style.lwd) == 1
    places = [0] if is_uniform else marks.tolist()
    types = [style.lty[place % len(style.lty)] for place in places]
    widths = style.lwd[np.array(places) % len(style.lwd)]
    is_blank = np.array([dashes is None for dashes in types]) | (widths == 0)
    colours = np.where(is_blank[:, None], TRANSPARENT, _at(colours, marks))
    return colours, LINE_WIDTH * np.where(is_blank, 1, widths), [_pattern(dashes, style) for dashes in types]


def _draw_needles(panel: Panel, x: Floats, y: Floats, style: Style) -> None:
    style = style.of_mark(0)._replace(col=style.col)
    if len(x) > MANY and len(style.col) == 1:
        usable = _placeable(panel, x, y)
        x, y = x[usable], y[usable]
        kept = visible_marks(panel, x, y) if len(x) else np.arange(0)
        x, y = x[kept], y[kept]
    draw_segments(panel, x, min(panel.limits("y")) if "y" in panel.log else 0.0, x, y, style)


def _draw_links(panel: Panel, x: Floats, y: Floats, style: Style) -> None:
    """Strokes from point to point that stop short of the symbols."""
    places = panel.to_points(np.where(_placeable(panel, x, y), x, np.nan), y)
    steps = np.diff(places, axis=0)
    share = 0.5 * panel.line / np.hypot(*steps.T)
    gaps = steps * np.where(share < 0.5, share, np.nan)[:, None]
    (x0, y0), (x1, y1) = panel.to_data(places[:-1] + gaps).T, panel.to_data(places[1:] - gaps).T
    draw_segments(panel, x0, y0, x1, y1, style)


def border_colours(border: Any, style: Style) -> Floats:
    """R's `border`: colours, `NA` or False for none, and by default the foreground."""
    return style.fg if border is None or border is True else rgba(border)


def draw_polygons(panel: Panel, corners: Any, fill: Floats, border: Floats, style: Style) -> None:
    """Filled shapes. `corners` holds, for each, an array with a row of x and y for each corner."""
    if len(corners):
        marks = np.arange(len(corners))
        panel.add(Shapes(corners, _at(fill, marks), *_strokes(style, border, marks), "butt", not style.xpd))


def draw_rectangles(
    panel: Panel, left: Any, bottom: Any, right: Any, top: Any, fill: Floats, border: Floats, style: Style
) -> None:
    """Filled rectangles. The coordinates are broadcast."""
    corners, shown = rectangles(panel, left, bottom, right, top)
    draw_polygons(panel, corners, _at(fill, shown), _at(border, shown), style)


def rectangles(panel: Panel, *sides: Any) -> tuple[Floats, Ints]:
    """The corners of those that can be drawn, and which these are."""
    left, bottom, right, top = np.broadcast_arrays(*map(np.atleast_1d, sides))
    shown = np.flatnonzero(_placeable(panel, left, bottom) & _placeable(panel, right, top))
    corners = np.column_stack([left, bottom, right, bottom, right, top, left, top]).reshape(-1, 4, 2)
    return corners[shown], shown


def draw_rules(panel: Panel, axis: str, places: Any, style: Style, first: int = 0) -> None:
    """Lines across the panel at values of "x" or "y". They take the styles of the marks from `first` on."""
    across = panel.limits("y" if axis == "x" else "x")
    for mark, place in enumerate(np.atleast_1d(places), first):
        ends = np.array([[place, place], across], float)
        x, y = ends if axis == "x" else ends[::-1]
        draw_line(panel, x, y, style.of_mark(mark))


def draw_slope(panel: Panel, intercept: float, slope: float, style: Style) -> None:
    """A straight line across the panel. On a logarithmic axis it relates the logarithms to base 10."""
    x = np.array(panel.limits("x"))
    y = intercept + slope * (np.log10(x) if "x" in panel.log else x)
    draw_line(panel, x, 10**y if "y" in panel.log else y, style)
