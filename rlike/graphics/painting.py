"""Draws the elements of a page straight onto a matplotlib renderer, without the cost of its `Axes`."""

import cmath
import math
from functools import cache
from typing import Any

import numpy as np
lazy import matplotlib.path as mpath
lazy import matplotlib.transforms as mtransforms
lazy from matplotlib.backends import backend_agg

from rlike.core.types import Floats
from rlike.graphics.elements import (
    MANY,
    OUTWARD,
    Element,
    Frame,
    Label,
    Lettering,
    Line,
    Pen,
    Ruler,
    Shapes,
    Symbols,
)
from rlike.graphics.fonts import outline_of, properties_of, width_of
lazy from rlike.graphics.panels import Panel

# In font sizes: above the baseline, below it, and from one baseline to the next.
_ASCENT, _DESCENT, _LEADING = 0.76, 0.24, 1.2
_MOST_SNAPPED = 1000  # matplotlib moves no longer path onto whole pixels
_SHARE_LEFT = {"left": 0, "center": 0.5, "right": 1}
_SHARE_BELOW = {"baseline": 0, "bottom": 0, "center_baseline": 0.5, "top": 1}


class Painter:
    """Paints one panel. The bottom left corner of the page lies at `origin`, in points."""

    def __init__(self, renderer: Any, panel: Panel, origin: Floats) -> None:
        self.renderer, self.panel, self.origin = renderer, panel, origin
        self.has_pixels = isinstance(renderer, backend_agg.RendererAgg)
        self._outline_of, self._width_of = cache(outline_of), cache(width_of)  # labels repeat
        self._measure()

    def _measure(self) -> None:
        self.scale = self.renderer.points_to_pixels(1)
        self.magnified = mtransforms.Affine2D().scale(self.scale)
        self.box = mtransforms.Bbox((self.panel.corners + self.origin) * self.scale)

    def paint(self, element: Element) -> None:
        match element:
            case Line(places, pen, clipped, frame):
                self._stroke(mpath.Path(self._on_page(places, frame)), pen, clipped)
            case Label(text, place, frame, shift, lettering, clipped):
                self._write(text, self._on_page(np.array([place]), frame)[0] + shift, lettering, clipped)
            case Ruler():
                self._ruler(element)
            case Symbols() | Shapes() if len(element[0]) > MANY:
                self.renderer.start_rasterizing()
                self._measure()
                self._collection(element)
                self.renderer.stop_rasterizing()
                self._measure()
            case _:
                self._collection(element)

    def _on_page(self, places: Floats, frame: Frame = "data") -> Floats:
        """In points."""
        panel = self.panel
        if frame == "data":
            return panel.to_points(*places.T) + self.origin
        if frame == "page":
            return places * 72 * panel.page.inches + self.origin
        points = panel.corners[0] + places * panel.size
        if frame != "panel":
            column = "xy".index(frame)
            points[:, column] = panel.along(frame, places[:, column])
        return points + self.origin

    def _context(self, clipped: bool, cap: str = "butt") -> Any:
        context = self.renderer.new_gc()
        context.set_joinstyle("round")
        context.set_capstyle(cap)
        if clipped:
            context.set_clip_rectangle(self.box)
        return context

    def _stroke(self, path: Any, pen: Pen, clipped: bool = False) -> None:
        if pen.pattern is not None and pen.width:
            context = self._context(clipped, pen.cap)
            context.set_foreground(pen.colour, isRGBA=True)
            context.set_linewidth(pen.width)
            context.set_dashes(0, [pen.width * x for x in pen.pattern] or None)
            self.renderer.draw_path(context, path, self.magnified)
            context.restore()

    def _strokes(self, ends: Floats, pen: Pen, clipped: bool = False) -> None:
        """A stroke for each two rows of `ends`."""
        codes = np.array([mpath.Path.MOVETO, mpath.Path.LINETO] * (min(len(ends), _MOST_SNAPPED) // 2))
        for start in range(0, len(ends), _MOST_SNAPPED):
            some = ends[start : start + _MOST_SNAPPED]
            path = mpath.Path(some, codes[: len(some)])
            path.should_simplify = False
            self._stroke(path, pen, clipped)

    def _collection(self, element: Symbols | Shapes) -> None:
        if isinstance(element, Symbols):
            self._symbols(element)
        else:
            self._shapes(element)

    def _symbols(self, symbols: Symbols) -> None:
        places, outlines, sizes, fill, edge, widths, clipped = symbols
        context, places = self._context(clipped), self._on_page(places)
        context.set_snap(symbols.snap)
        is_uniform = len(outlines) == len(sizes) == len(fill) == len(edge) == len(widths) == 1
        if is_uniform and sizes[0] < self.panel.size.min():  # drawn once, and stamped
            context.set_foreground(tuple(edge[0]), isRGBA=True)
            context.set_linewidth(widths[0])
            size = mtransforms.Affine2D().scale(sizes[0] * self.scale)
            spots = mpath.Path(places)
            self.renderer.draw_markers(context, outlines[0], size, spots, self.magnified, tuple(fill[0]))
        else:
            scalings = np.tile(np.eye(3), (len(sizes), 1, 1))
            scalings[:, 0, 0] = scalings[:, 1, 1] = sizes * self.scale
            self._paths(context, outlines, scalings, places, fill, edge, widths, [(0, None)])
        context.restore()

    def _shapes(self, shapes: Shapes) -> None:
        corners, fill, edge, widths, patterns, cap, clipped = shapes
        if fill is None and len(edge) == len(widths) == 1 and edge[0, 3] == 1:  # overlaps do not show
            self._strokes(
                self._on_page(corners.reshape(-1, 2)),
                Pen(tuple(edge[0]), widths[0], patterns[0], cap),
                clipped,
            )
            return
        ends = np.cumsum([len(shape) for shape in corners]).tolist()
        points = self._on_page(np.concatenate(corners))
        outlines = [points[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        if fill is None:
            paths, fill = [mpath.Path(outline) for outline in outlines], np.empty((0, 4))
        else:
            paths = [mpath.Path(np.concatenate([x, x[:1]]), closed=True) for x in outlines]
        dashes = [(0, [w * x for x in pattern] or None) for pattern, w in zip(patterns, widths, strict=True)]
        context, scaling = self._context(clipped, cap), self.magnified.get_matrix()[None]
        self._paths(context, paths, scaling, np.zeros((1, 2)), fill, edge, widths, dashes)
        context.restore()

    def _paths(self, context: Any, paths: list[Any], scalings: Floats, places: Floats, *looks: Any) -> None:
        """`looks` are the fills, the edges, the widths and the dashes."""
        unmoved = mtransforms.IdentityTransform()
        self.renderer.draw_path_collection(
            context, unmoved, paths, scalings, places, self.magnified, *looks, [True], [None], "screen",
            hatchcolors=np.empty((0, 4)),
        )  # fmt: skip

    def _ruler(self, ruler: Ruler) -> None:
        axis: Frame = "x" if ruler.side % 2 else "y"
        outward = np.array(OUTWARD[ruler.side])
        places = np.full((len(ruler.at) + 2, 2), float(ruler.side > 2))
        places[:, "xy".index(axis)] = [*ruler.ends, *ruler.at]
        points = self._on_page(places, axis) + ruler.shift * outward
        ends, feet = points[:2], points[2:]
        if ruler.marked:
            self._stroke(mpath.Path(ends), ruler.pen._replace(cap="projecting"))
            ticks = np.hstack([feet, feet - ruler.inward * outward]).reshape(-1, 2)
            self._strokes(ticks, ruler.pen._replace(pattern=(), cap="butt"))
        for text, anchor in zip(ruler.labels, (feet + ruler.gap * outward).tolist(), strict=True):
            self._write(text, anchor, ruler.lettering)

    def _write(self, text: str, anchor: Any, lettering: Lettering, clipped: bool = False) -> None:
        font, colour, ha, va, rotation = lettering
        lines, turn = text.split("\n"), cmath.rect(1, math.radians(rotation))
        above_last = _LEADING * (len(lines) - 1)
        rise = above_last - _SHARE_BELOW[va] * (above_last + _ASCENT) + _DESCENT * (va == "bottom")
        for row, line in enumerate(lines):
            offset = complex(
                -_SHARE_LEFT[ha] * self._width_of(line, font), (rise - _LEADING * row) * font.size
            )
            start = (complex(*anchor) + offset * turn) * self.scale
            if line.strip() and cmath.isfinite(start):
                context = self._context(clipped)
                context.set_foreground(colour, isRGBA=True)
                if self.has_pixels:
                    self._fill_letters(context, self._outline_of(line, font), start, turn, colour)
                else:  # text that can be searched and copied
                    y = start.imag
                    y = self.renderer.get_canvas_width_height()[1] - y if self.renderer.flipy() else y
                    self.renderer.draw_text(context, start.real, y, line, properties_of(font), rotation)
                context.restore()

    def _fill_letters(self, context: Any, outline: Any, start: complex, turn: complex, colour: Any) -> None:
        context.set_linewidth(0)
        context.set_snap(False)
        cos, sin = self.scale * turn.real, self.scale * turn.imag
        x, y = round(start.real), round(start.imag)  # a baseline between two pixels is blurred
        placing = mtransforms.Affine2D(np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]]))
        self.renderer.draw_path(context, outline, placing, colour)
