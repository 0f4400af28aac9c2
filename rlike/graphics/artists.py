"""Turns a panel into matplotlib's `Axes` and artists, for those who zoom it or change it by hand."""

from typing import Any, cast

import numpy as np
lazy import matplotlib.collections as mcollections
lazy import matplotlib.lines as mlines
lazy import matplotlib.ticker as mticker
lazy import matplotlib.transforms as mtransforms

from rlike.graphics.elements import MANY, Element, Frame, Label, Lettering, Line, Ruler, Shapes, Symbols
from rlike.graphics.fonts import properties_of
lazy from rlike.graphics.panels import Panel

_SIDES = {1: "bottom", 2: "left", 3: "top", 4: "right"}
_LAYER = 2  # with one z-order for all, matplotlib draws in the order of the calls


def bare_axes(figure: Any, panel: Panel) -> Any:
    axes = figure.add_axes(panel.region, facecolor="none")
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        if name in panel.log:
            axes.set(**{f"{name}scale": "log"})
        axis.set_major_locator(mticker.NullLocator())
        axis.set_minor_locator(mticker.NullLocator())
    axes.set_xlim(panel.limits("x"))
    axes.set_ylim(panel.limits("y"))
    axes.spines[:].set_visible(False)
    return axes


def read_back(panel: Panel) -> None:
    """Take over what the user has done to the panel's axes."""
    axes = panel.axes
    panel.ranges = {"x": axes.get_xlim(), "y": axes.get_ylim()}
    panel.log = "x" * (axes.get_xscale() == "log") + "y" * (axes.get_yscale() == "log")
    panel.region = np.array(axes.get_position().bounds)


def add_artist(panel: Panel, element: Element) -> None:
    axes = panel.axes
    match element:
        case Line():
            axes.add_line(_line(axes, element))
        case Label():
            _add_label(axes, element)
        case Ruler():
            _set_ruler(_free_axes(panel, element.side), element)
        case _:
            collection = _symbols(axes, element) if isinstance(element, Symbols) else _shapes(element)
            collection.set(zorder=_LAYER, clip_on=element.clipped, rasterized=len(element[0]) > MANY)
            axes.add_collection(collection, autolim=False)


def _transform(axes: Any, frame: Frame) -> Any:
    if frame in "xy":
        return axes.get_xaxis_transform() if frame == "x" else axes.get_yaxis_transform()
    return {"data": axes.transData, "panel": axes.transAxes, "page": axes.figure.transFigure}[frame]


def _line_style(pattern: Any) -> Any:
    return "none" if pattern is None else (0, pattern) if pattern else "solid"


def _line(axes: Any, line: Line) -> Any:
    colour, width, pattern, cap = cast(Any, line.pen)
    return mlines.Line2D(
        *line.places.T,
        color=colour,
        linewidth=width,
        linestyle=_line_style(pattern if width else None),
        solid_capstyle=cap,
        dash_capstyle=cap,
        zorder=_LAYER,
        clip_on=line.clipped,
        transform=_transform(axes, line.frame),
    )


def _symbols(axes: Any, symbols: Symbols) -> Any:
    return mcollections.PathCollection(
        symbols.outlines,
        sizes=symbols.sizes**2,
        offsets=symbols.places,
        offset_transform=axes.transData,
        transform=mtransforms.IdentityTransform(),
        facecolors=symbols.fill,
        edgecolors=symbols.edge,
        linewidths=symbols.widths,
        snap=symbols.snap,
        joinstyle="round",
    )


def _shapes(shapes: Shapes) -> Any:
    strokes: dict[str, Any] = {
        "edgecolors": shapes.edge,
        "linewidths": shapes.widths,
        "linestyles": [_line_style(pattern) for pattern in shapes.patterns],
        "capstyle": shapes.cap,
        "joinstyle": "round",
    }
    if shapes.fill is None:
        return mcollections.LineCollection(shapes.corners, **strokes)
    return mcollections.PolyCollection(shapes.corners, facecolors=shapes.fill, **strokes)


def _text_properties(lettering: Lettering) -> dict[str, Any]:
    font, colour, ha, va, rotation = lettering
    as_written = {"parse_math": False, "usetex": False}
    placing = {"ha": ha, "va": va, "rotation": rotation, "rotation_mode": "anchor"}
    return {"fontproperties": properties_of(font), "color": colour} | as_written | placing


def _add_label(axes: Any, label: Label) -> None:
    properties = _text_properties(label.lettering)
    transform = mtransforms.offset_copy(_transform(axes, label.frame), axes.figure, *label.shift, "points")
    if label.role == "main":
        axes.set_title(label.text, loc="center", pad=label.shift[1], x=label.place[0], y=1, **properties)
    elif label.role:
        axis = axes.xaxis if label.role == "xlab" else axes.yaxis
        axis.set_label_text(label.text, **properties)
        axis.set_label_coords(*label.place, transform)
    else:
        text = axes.text(*label.place, label.text, transform=transform, zorder=_LAYER, **properties)
        text.set_clip_on(label.clipped)


def _free_axes(panel: Panel, side: int) -> Any:
    """matplotlib's axes have one ruler for x and one for y, so a further one needs secondary axes."""
    axis = "x" if side % 2 else "y"
    if axis in panel.ruled:
        return getattr(panel.axes, f"secondary_{axis}axis")(_SIDES[side])
    panel.ruled.add(axis)
    return panel.axes


def _set_ruler(axes: Any, ruler: Ruler) -> None:
    near, far = _SIDES[ruler.side], _SIDES[(ruler.side + 1) % 4 + 1]
    colour, width, pattern, _ = ruler.pen
    spine = axes.spines[near]
    spine.set(visible=ruler.marked, color=colour, linewidth=width, linestyle=_line_style(pattern))
    spine.set_bounds(*ruler.ends)
    if ruler.shift:
        spine.set_position(("outward", ruler.shift))
    axis = axes.xaxis if ruler.side % 2 else axes.yaxis
    axis.set_minor_locator(mticker.NullLocator())
    axis.set_tick_params(
        direction="out" if ruler.inward < 0 else "in",
        length=abs(ruler.inward),
        width=width,
        color=colour,
        pad=ruler.gap + min(ruler.inward, 0),  # matplotlib measures from the end of the tick
        gridOn=False,
        **{near: ruler.marked, f"label{near}": True, far: False, f"label{far}": False},
    )
    axis.set_ticks(ruler.at, ruler.labels, **_text_properties(ruler.lettering))
