"""Points, lines and shapes that are added to the current panel, and leave its limits alone."""

from typing import Any

import numpy as np

from rlike.core.conditions import warn
from rlike.core.dispatch import generic, public
from rlike.core.generics import coef
from rlike.core.records import Record
from rlike.core.types import Floats
from rlike.formulas.design import INTERCEPT
from rlike.graphics.shading import Shading, draw_shaded, draw_shaded_rectangles
from rlike.graphics.style import Style, one_of
from rlike.values.atoms import NA, number, numbers
from rlike.values.series import names_of
lazy from rlike.graphics.coordinates import in_step, places_of, points_of
lazy from rlike.graphics.framing import tick_places
lazy from rlike.graphics.marks import (
    draw_rules,
    draw_segments,
    draw_series,
    draw_slope,
    plot_type,
)
lazy from rlike.graphics.panels import Panel, current_panel, styled
lazy from rlike.graphics.variables import given_points


@public
def points(x: Any, y: Any = None, type: str = "p", **pars: Any) -> None:
    """Add points to the current plot.

    Parameters
    ----------
    x, y
        Two vectors; a formula, with `data` and `subset`; two columns; or a list with `x` and `y`.
    type : str
        As in `plot`.
    **pars
        Graphical parameters such as `col`, `bg`, `pch` and `cex`.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3))
    >>> points(2, 3, pch=19, col="red")
    """
    _add_series(points, x, y, type, pars)


@generic
def lines(x: Any, y: Any = None, type: str = "l", **pars: Any) -> None:
    """Add a line through points, in their order, to the current plot.

    Parameters
    ----------
    x, y
        As in `points`, or the result of `density`, `lowess` or `roc`. A missing value breaks the line.
    type : str
        As in `plot`.
    **pars
        Graphical parameters such as `col`, `lty` and `lwd`.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3))
    >>> lines(c(1, 3), c(2, 3), lty="dashed")
    """
    _add_series(lines, x, y, type, pars)


def _add_series(function: Any, x: Any, y: Any, type: str, pars: dict[str, Any]) -> None:
    at = given_points(x, y, pars)
    draw_series(current_panel(), at.x, at.y, plot_type(type), styled(function, pars))


@public
def abline(
    a: Any = None, b: Any = None, h: Any = None, v: Any = None, reg: Any = None, coef: Any = None, **pars: Any
) -> None:
    """Add straight lines across the current plot.

    Parameters
    ----------
    a, b
        The intercept and the slope. `a` alone may be a fit, or a vector of both.
    h, v
        The heights of horizontal lines, and the places of vertical ones.
    reg, coef
        A fit, or a vector of intercept and slope.
    **pars
        `col`, `lty` and `lwd`, recycled over the lines.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3))
    >>> abline(2, 0.5, col="blue")
    >>> abline(h=3, lty=2)
    """
    style, panel = styled(abline, pars), current_panel()
    line = _intercept_and_slope(next((x for x in (reg, coef, a) if x is not None), None), b)
    heights, places = places_of(h, "h"), places_of(v, "v")
    if line is not None:
        draw_slope(panel, *line, style)
    draw_rules(panel, "y", heights, style, first=int(line is not None))
    draw_rules(panel, "x", places, style, first=int(line is not None) + len(heights))


def _intercept_and_slope(a: Any, b: Any) -> tuple[float, float] | None:
    if a is None and b is None:
        return None
    if isinstance(a, Record):
        both = _line_of_fit(a)
    else:
        both = numbers(a, "a").ravel() if b is None else np.array([number(a, "a"), number(b, "b")])
    if len(both) < 2:
        raise ValueError("invalid a=, b= specification: give an intercept and a slope, a fit, h= or v=")
    if len(both) > 2:
        warn(f"only using the first two of {len(both)} regression coefficients")
    if not np.isfinite(both[:2]).all():
        raise ValueError(f"'a' and 'b' must be finite, but they are {both[0]:g} and {both[1]:g}")
    return both[0], both[1]


def _line_of_fit(fit: Record) -> Floats:
    """The coefficients. A fit with only one is a level line, or else goes through the origin."""
    coefficients = coef(fit)
    values, names = numbers(coefficients).ravel(), names_of(coefficients)
    if len(values) != 1:
        return values
    return np.append(values, 0) if names is not None and names[0] == INTERCEPT else np.append(0, values)


def _ends(x0: Any, y0: Any, x1: Any, y1: Any) -> list[Floats]:
    if x1 is None and y1 is None:
        raise ValueError("one of 'x1' and 'y1' must be given")
    return in_step(x0=x0, y0=y0, x1=x0 if x1 is None else x1, y1=y0 if y1 is None else y1)


@public
def segments(x0: Any, y0: Any, x1: Any = None, y1: Any = None, **pars: Any) -> None:
    """Add a stroke from each (`x0`, `y0`) to (`x1`, `y1`).

    Parameters
    ----------
    x0, y0, x1, y1
        The ends. `x1` defaults to `x0`, and `y1` to `y0`.
    **pars
        `col`, `lty` and `lwd`, recycled over the strokes.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3))
    >>> segments(c(1, 2), c(2, 4), y1=3, col="grey")
    """
    left, bottom, right, top = _ends(x0, y0, x1, y1)
    draw_segments(current_panel(), left, bottom, right, top, styled(segments, pars))


@public
def arrows(
    x0: Any,
    y0: Any,
    x1: Any = None,
    y1: Any = None,
    length: float = 0.25,
    angle: float = 30,
    code: int = 2,
    **pars: Any,
) -> None:
    """Add an arrow from each (`x0`, `y0`) to (`x1`, `y1`).

    Parameters
    ----------
    x0, y0, x1, y1, **pars
        As in `segments`.
    length, angle : float
        The length of the head's edges in inches, and their angle to the shaft in degrees.
    code : int
        1 for a head at the start, 2 at the end, 3 at both and 0 at neither.

    Examples
    --------
    >>> plot(c(1, 2), c(2, 3), ylim=c(0, 5))
    >>> arrows(c(1, 2), c(1, 2), y1=c(3, 4), angle=90, code=3, length=0.05)
    """
    left, bottom, right, top = _ends(x0, y0, x1, y1)
    style = styled(arrows, pars)
    code = one_of(0, 1, 2, 3)(code, "code")
    panel = current_panel()
    edge = 72 * number(length, "length") * np.exp(1j * np.radians(number(angle, "angle")))
    draw_segments(panel, left, bottom, right, top, style)
    starts, ends = panel.to_points(left, bottom), panel.to_points(right, top)
    if code in (1, 3):
        _draw_heads(panel, starts, ends, edge, style)
    if code in (2, 3):
        _draw_heads(panel, ends, starts, edge, style)


def _draw_heads(panel: Panel, tips: Floats, tails: Floats, edge: complex, style: Style) -> None:
    """`edge` is one edge of a head whose shaft lies along the real axis."""
    shafts = (tails - tips) @ np.array([1, 1j])
    for turn in (edge, edge.conjugate()):
        barbs = turn * shafts / np.abs(shafts)
        corners = tips + np.column_stack([barbs.real, barbs.imag])
        (x0, y0), (x1, y1) = panel.to_data(tips).T, panel.to_data(corners).T
        draw_segments(panel, x0, y0, x1, y1, style)


@public
def polygon(
    x: Any,
    y: Any = None,
    density: Any = None,
    angle: Any = 45,
    border: Any = None,
    col: Any = NA,
    **pars: Any,
) -> None:
    """Add a closed shape to the current plot.

    Parameters
    ----------
    x, y
        The corners, as in `points`. A missing value starts another shape.
    density, angle
        Shade with this many lines to the inch, in `col`, at this slope in degrees. `NA` fills as usual.
    border, col
        The colours of the outline and of the inside; `NA` for none.
    **pars
        `lty` and `lwd`.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3))
    >>> polygon(c(1, 2, 3), c(2, 4, 3), col="wheat", border=NA)
    """
    at, style = points_of(x, y), styled(polygon, pars | {"col": col}, col=NA)
    corners = np.column_stack([at.x, at.y])
    runs = np.split(corners, np.flatnonzero(~np.isfinite(corners).all(axis=1)))
    shapes = [shape for shape in (runs[0], *(run[1:] for run in runs[1:])) if len(shape)]
    shading = Shading.of(density, angle)
    draw_shaded(current_panel(), shapes, style.col, shading.borders(border, style), style, shading)


@public
def rect(
    xleft: Any,
    ybottom: Any,
    xright: Any,
    ytop: Any,
    density: Any = None,
    angle: Any = 45,
    col: Any = NA,
    border: Any = None,
    **pars: Any,
) -> None:
    """Add rectangles to the current plot.

    Parameters
    ----------
    xleft, ybottom, xright, ytop
        The sides.
    density, angle, col, border, **pars
        As in `polygon`.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3))
    >>> rect(1, 2, 2, 3, col="wheat")
    """
    sides = tuple(in_step(xleft=xleft, ybottom=ybottom, xright=xright, ytop=ytop))
    style, shading = styled(rect, pars | {"col": col}, col=NA), Shading.of(density, angle)
    draw_shaded_rectangles(current_panel(), sides, style.col, shading.borders(border, style), style, shading)


@public
def rug(x: Any, ticksize: float = 0.03, side: int = 1, **pars: Any) -> None:
    """Mark each value with a small tick along a side of the current plot.

    Parameters
    ----------
    x
        The values.
    ticksize : float
        The length of a tick, as a share of the panel.
    side : int
        1 for the bottom, 2 left, 3 top and 4 right.
    **pars
        `col` and `lwd`.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3))
    >>> rug(c(1.2, 1.3, 2.5))
    """
    values, style, panel = places_of(x, "x"), styled(rug, pars, lwd=0.5), current_panel()
    side = one_of(1, 2, 3, 4)(side, "side")
    low, high = sorted(panel.limits("x" if side % 2 else "y"))
    if ((values < low) | (values > high)).any():
        warn("some values will be clipped: they lie outside the plot")
    corner = panel.corners[int(side > 2)]
    inward = number(ticksize, "ticksize") * panel.size.min() * (1 if side <= 2 else -1)
    edge, tip = panel.to_data(np.array([corner, corner + inward]))[:, side % 2]
    if side % 2:
        draw_segments(panel, values, edge, values, tip, style)
    else:
        draw_segments(panel, edge, values, tip, values, style)


@public
def grid(nx: Any = None, ny: Any = "nx", **pars: Any) -> None:
    """Add a grid to the current plot.

    Parameters
    ----------
    nx, ny
        The numbers of cells across and up. None puts lines at the ticks, and `NA` draws none.
    **pars
        `col`, `lty` and `lwd`; by default light grey and dotted.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3))
    >>> grid()
    """
    style, panel = styled(grid, pars, col="lightgray", lty="dotted"), current_panel()
    counts = {"x": nx, "y": nx if isinstance(ny, str) else ny}
    for axis, places in [(axis, _grid_lines(panel, axis, count)) for axis, count in counts.items()]:
        draw_rules(panel, axis, places, style)


def _grid_lines(panel: Panel, axis: str, count: Any) -> Floats:
    if count is None:
        return tick_places(panel, axis)
    cells = np.nan_to_num(number(count, f"n{axis}"))
    if not 0 <= cells <= 1000:
        raise ValueError(f"'n{axis}' must be None, NA or a number of cells up to 1000, not {cells:g}")
    spaced: Any = np.geomspace if axis in panel.log else np.linspace
    return spaced(*panel.limits(axis), int(cells) + 1)[1:-1]
