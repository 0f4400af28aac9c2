"""Points, lines and filled shapes on a panel, from bare arrays. Later marks cover earlier ones."""

from dataclasses import replace
from typing import Any

import numpy as np

from rlike.core.types import Array, Flags, Floats, Ints
from rlike.graphics.backend import mpl
from rlike.graphics.colours import TRANSPARENT, rgba
from rlike.graphics.panels import Panel
from rlike.graphics.style import Dashes, Style
from rlike.graphics.symbols import RADIUS, fill_and_edge, outline
from rlike.graphics.thinning import visible_marks

LINE_WIDTH = 0.75  # of lwd=1, in points
LAYER = 2  # with one z-order for all, matplotlib draws in the order of the calls
_MANY = 10_000  # more marks than this are thinned, and go into a PDF as an image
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
    if len(shown) > _MANY and len(style.cex) == 1 and _is_opaque(style.col) and _is_opaque(style.bg):
        shown = _thinned(panel, x, y, shown, style.pch)
    if len(shown) == 0:
        return
    pch, col, bg, cex, lwd = (_at(v, shown) for v in (style.pch, style.col, style.bg, style.cex, style.lwd))
    fill, edge = fill_and_edge(pch, col, bg)
    symbols = mpl.collections.PathCollection(
        [outline(code) for code in pch.tolist()],
        sizes=(RADIUS * panel.font_size * cex) ** 2,
        offsets=np.column_stack([x[shown], y[shown]]),
        offset_transform=panel.axes.transData,
        transform=mpl.transforms.IdentityTransform(),
        facecolors=fill,
        edgecolors=edge,
        linewidths=LINE_WIDTH * lwd,
        joinstyle="round",
    )
    _add(panel, symbols, style, len(shown))


def draw_stamps(panel: Panel, x: Floats, y: Floats, outlines: list[Any], kinds: Ints, style: Style) -> None:
    """At each point, the one of the filled `outlines` that its kind picks."""
    shown: Ints = np.flatnonzero(_placeable(panel, x, y))
    if len(shown) > _MANY:
        shown = _thinned(panel, x, y, shown, kinds)
    stamps = mpl.collections.PathCollection(
        [outlines[kind] for kind in kinds[shown].tolist()],
        sizes=[1],
        offsets=np.column_stack([x[shown], y[shown]]),
        offset_transform=panel.axes.transData,
        transform=mpl.transforms.IdentityTransform(),
        facecolors=_at(style.col, shown),
        linewidths=0,
    )
    _add(panel, stamps, style, len(shown))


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


def _add(panel: Panel, collection: Any, style: Style, count: int) -> None:
    collection.set(zorder=LAYER, clip_on=not style.xpd, rasterized=count > _MANY)
    panel.axes.add_collection(collection, autolim=False)


def dash_pattern(dashes: Dashes, style: Style) -> Any:
    """A line type as matplotlib spells it."""
    if not dashes:
        return "solid"
    # A round or square cap adds half a width to each end of a dash.
    cap = style.lend != "butt"
    stretch = 1 / (min(style.lwd[0], 1) or 1)  # the dashes of a thin line are no shorter than usual
    return 0, [max(stretch * x + (cap if place % 2 else -cap), 0.5) for place, x in enumerate(dashes)]


def line_of(x: Any, y: Any, style: Style, **properties: Any) -> Any:
    """A matplotlib line with the first colour, type and width of `style`."""
    is_blank = style.lty[0] is None or style.lwd[0] == 0
    return mpl.lines.Line2D(
        x,
        y,
        color=tuple(style.col[0]),
        linewidth=LINE_WIDTH * style.lwd[0],
        linestyle="none" if is_blank else dash_pattern(style.lty[0], style),
        solid_capstyle=style.lend,
        dash_capstyle=style.lend,
        zorder=LAYER,
        clip_on=not style.xpd,
        **properties,
    )


def draw_line(panel: Panel, x: Floats, y: Floats, style: Style) -> None:
    """A line through the points in their order, broken where one is missing."""
    usable = _placeable(panel, x, y)
    x, y = np.where(usable, x, np.nan), np.where(usable, y, np.nan)
    # The rasteriser gives up on one long path that crosses itself often.
    for start in range(0, len(x), _MANY):
        part = slice(start, start + _MANY + 1)
        panel.axes.add_line(line_of(x[part], y[part], style))


def draw_segments(panel: Panel, x0: Any, y0: Any, x1: Any, y1: Any, style: Style) -> None:
    """A stroke between each pair of points. The coordinates are broadcast."""
    x0, y0, x1, y1 = np.broadcast_arrays(*map(np.atleast_1d, (x0, y0, x1, y1)))
    shown = np.flatnonzero(_placeable(panel, x0, y0) & _placeable(panel, x1, y1))
    if len(shown):
        ends = np.column_stack([x0, y0, x1, y1])[shown].reshape(-1, 2, 2)
        colours, strokes = _strokes(style, style.col, shown)
        lines = mpl.collections.LineCollection(ends, colors=colours, capstyle=style.lend, **strokes)
        _add(panel, lines, style, len(shown))


def _strokes(style: Style, colours: Floats, marks: Ints) -> tuple[Floats, dict[str, Any]]:
    """The colours of some strokes, and their widths and types as a matplotlib collection takes them."""
    is_uniform = len(style.lty) == len(style.lwd) == 1
    places = [0] if is_uniform else marks.tolist()
    types = [style.lty[place % len(style.lty)] for place in places]
    widths = style.lwd[np.array(places) % len(style.lwd)]
    is_blank = np.array([dashes is None for dashes in types]) | (widths == 0)
    strokes = {
        "linewidths": LINE_WIDTH * np.where(is_blank, 1, widths),
        "linestyles": [dash_pattern(dashes, style) for dashes in types],
    }
    return np.where(is_blank[:, None], TRANSPARENT, _at(colours, marks)), strokes


def _draw_needles(panel: Panel, x: Floats, y: Floats, style: Style) -> None:
    style = replace(style.of_mark(0), col=style.col)
    if len(x) > _MANY and len(style.col) == 1:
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
        edges, strokes = _strokes(style, border, marks)
        shapes = mpl.collections.PolyCollection(
            corners, facecolors=_at(fill, marks), edgecolors=edges, joinstyle="round", **strokes
        )
        _add(panel, shapes, style, len(corners))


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
