"""Shading with parallel lines: R's `density` and `angle`."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.graphics.style import Style, recycled
from rlike.values.atoms import numbers
lazy from rlike.graphics.colours import TRANSPARENT
lazy from rlike.graphics.marks import border_colours, draw_polygons, draw_segments, rectangles
lazy from rlike.graphics.panels import Panel

_DENSEST = 500  # lines to the inch; more only run together


@dataclass(frozen=True, eq=False)
class Shading:
    """Lines to the inch, and their slopes in degrees, recycled over the shapes. NA is a solid fill."""

    density: Floats
    angle: Floats

    @classmethod
    def of(cls, density: Any, angle: Any) -> Shading:
        if isinstance(density, bool | np.bool_):
            raise TypeError(
                "'density' is the number of shading lines to the inch, not a flag; "
                "for a histogram of densities write freq=False"
            )
        densities = numbers(np.nan if density is None else density, "density").ravel()
        angles = numbers(angle, "angle").ravel()
        if not (len(densities) and len(angles) and np.isfinite(angles).all()):
            raise ValueError("'density' and 'angle' take one or more numbers, and an angle must be finite")
        return cls(np.where(densities < 0, np.nan, densities.clip(max=_DENSEST)), angles)

    def at(self, marks: Ints) -> Shading:
        return Shading(self.density[marks % len(self.density)], self.angle[marks % len(self.angle)])

    @property
    def is_solid(self) -> bool:
        return bool(np.isnan(self.density).all())

    def borders(self, border: Any, style: Style) -> Floats:
        """As `border_colours`; but by default a shaded shape is outlined in the colour of its lines."""
        if self.is_solid or not (border is None or border is True):
            return border_colours(border, style)
        return _inks(style.col, style)


SOLID = Shading.of(None, 45)


def _inks(colours: Floats, style: Style) -> Floats:
    return np.where(colours[:, 3:] == 0, style.fg[0], colours)


def draw_shaded(
    panel: Panel, shapes: Any, fill: Floats, border: Floats, style: Style, shading: Shading
) -> None:
    """As `draw_polygons`. In a shape that is shaded, `fill` is the colour of the lines."""
    if not shading.is_solid and len(shapes):
        shading, fill = shading.at(np.arange(len(shapes))), recycled(fill, len(shapes))
        inks = _inks(fill, style)
        for mark in np.flatnonzero(shading.density > 0).tolist():
            x0, y0, x1, y1 = _lines_across(panel, shapes[mark], shading.density[mark], shading.angle[mark]).T
            draw_segments(panel, x0, y0, x1, y1, style.of_mark(mark)._replace(col=inks[[mark]]))
        fill = np.where(np.isnan(shading.density)[:, None], fill, TRANSPARENT)
    draw_polygons(panel, shapes, fill, border, style)


def draw_shaded_rectangles(
    panel: Panel, sides: tuple[Any, ...], fill: Floats, border: Floats, style: Style, shading: Shading
) -> None:
    """As `draw_rectangles`, whose left, bottom, right and top are `sides`."""
    corners, shown = rectangles(panel, *sides)
    fill, border = (colours[shown % len(colours)] for colours in (fill, border))
    draw_shaded(panel, corners, fill, border, style, shading.at(shown))


def _lines_across(panel: Panel, corners: Floats, density: float, angle: float) -> Floats:
    """A row of x0, y0, x1 and y1 for each stretch of a line that lies inside the shape."""
    cosine, sine = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    turn, gap = np.array([[cosine, -sine], [sine, cosine]]), 72 / density
    along, across = (panel.to_points(*corners.T) @ turn).T  # now the lines are level
    reach = 72 * np.hypot(*panel.page.inches)  # a shape may run far off the page
    low, high = np.clip([np.nanmin(across), np.nanmax(across)], -reach, reach)
    stretches = [np.empty((0, 2))]
    next_along, next_across = np.roll(along, -1), np.roll(across, -1)
    for level in gap * np.arange(np.ceil(low / gap), np.floor(high / gap) + 1):
        cut = (across <= level) != (next_across <= level)
        share = (level - across[cut]) / (next_across[cut] - across[cut])
        crossings = np.sort(along[cut] + share * (next_along[cut] - along[cut]))
        stretches.append(np.column_stack([crossings, np.full(len(crossings), level)]))
    return panel.to_data(np.vstack(stretches) @ turn.T).reshape(-1, 4)
