"""Panels: the plotting regions of a page, with R's margins and R's limits."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from inspect import signature
from typing import Any

import numpy as np

from rlike.core.conditions import warn
from rlike.core.dispatch import unused_argument
from rlike.core.types import Floats
from rlike.graphics.artists import add_artist, read_back
from rlike.graphics.devices import Device, Layout, current_device
from rlike.graphics.elements import Element, Label
from rlike.graphics.pages import Page
from rlike.graphics.style import PARAMETERS, Style, is_across
from rlike.printing.text import counted
from rlike.values.atoms import numbers

LINE_SPACING = 1.2  # a line of margin, in font sizes
_PADDING = 0.04
_FAR_BELOW = -1000  # stands for the logarithm of what is not positive
_LETTER = 0.56  # the usual width of a character, in font sizes


@dataclass(eq=False)
class Panel:
    """One plotting region. Lengths are in points, and the sides are numbered 1 to 4 as in R."""

    page: Page
    region: Floats  # left, bottom, width and height, as shares of the page
    ranges: dict[str, tuple[float, float]]  # the limits of "x" and "y"
    font_size: float
    layout: Layout
    log: str
    xlim: tuple[float, float]  # as it was asked for, without padding
    dates: str = ""  # the axes, of "xy", whose numbers are days since 1970
    elements: dict[str | int, Element] = field(default_factory=dict)  # by role, or else numbered
    axes: Any = None  # matplotlib's, if the page has them; they then take the elements
    ruled: set[str] = field(default_factory=set)  # those of its rulers, of "xy", that are in use

    @property
    def line(self) -> float:
        """The height of a line of margin."""
        return LINE_SPACING * self.font_size

    @property
    def size(self) -> Floats:
        """The width and the height."""
        return self.region[2:] * self.page.inches * 72

    @property
    def corners(self) -> Floats:
        """Where the bottom left and the top right corner lie on the page."""
        return self.region.reshape(2, 2).cumsum(axis=0) * self.page.inches * 72

    def limits(self, axis: str) -> tuple[float, float]:
        return self.ranges[axis]

    def add(self, element: Element) -> None:
        if self.axes is not None:
            add_artist(self, element)
        else:
            role = element.role if isinstance(element, Label) else ""
            self.elements[role or len(self.elements)] = element

    def refresh(self) -> None:
        """Follow a zoom, or another change to matplotlib's objects."""
        self.page.refresh()
        if self.axes is not None:
            read_back(self)

    def _scale(self, axis: str) -> tuple[float, float, float]:
        """The lower limit or its logarithm, its place on the page, and the points to a unit."""
        side = "xy".index(axis)
        low, high = map(math.log10, self.ranges[axis]) if axis in self.log else self.ranges[axis]
        page = 72 * self.page.inches[side]
        return low, page * self.region[side], page * self.region[side + 2] / (high - low)

    def along(self, axis: str, values: Floats) -> Floats:
        """Where values of "x" or "y" lie on the page."""
        low, start, unit = self._scale(axis)
        if axis in self.log:
            values = np.where(values <= 0, _FAR_BELOW, np.log10(values))
        return (values - low) * unit + start

    def to_points(self, x: Floats, y: Floats) -> Floats:
        """Where data lie on the page: one row for each."""
        points = np.empty((len(x), 2))
        points[:, 0], points[:, 1] = self.along("x", x), self.along("y", y)
        return points

    def to_data(self, places: Floats) -> Floats:
        """The inverse of `to_points`, for an array whose last axis holds x and y."""
        data = np.empty(places.shape)
        for side, axis in enumerate("xy"):
            low, start, unit = self._scale(axis)
            values = (places[..., side] - start) / unit + low
            data[..., side] = 10**values if axis in self.log else values
        return data

    def make_room(self, axis: str, length: float) -> None:
        """Raise the upper limit of "x" or "y" to leave `length` free, or half the panel at most."""
        side = "xy".index(axis)
        corners = self.corners
        corners[1] = corners[0] + self.size / max(1 - length / self.size[side], 0.5)
        self.ranges[axis] = tuple(self.to_data(corners)[:, side])
        if self.axes is not None:
            self.axes.set(**{f"{axis}lim": self.ranges[axis]})


def styled(function: Any, pars: Mapping[str, Any], also: Iterable[str] = (), **defaults: Any) -> Style:
    """The style of a call of `function`: par()'s values, under `defaults`, under the user's `pars`."""
    for name in pars:
        if name not in PARAMETERS:
            own = [x.name for x in signature(function).parameters.values() if x.kind != x.VAR_KEYWORD]
            # A method of plot, such as plot_roc, is known to the user as plot.
            called = "plot" if function.__name__.startswith("plot_") else function.__name__
            raise unused_argument(called, name, [*own, *also, *PARAMETERS])
    given = {name: value for name, value in pars.items() if value is not None}
    return current_device().style.but(**(defaults | given))


def current_panel() -> Panel:
    """The panel that later calls add to."""
    device = current_device()
    if device.panel is not None:
        device.touch()
    if device.panel is None:
        raise RuntimeError("plot.new has not been called yet: there is no plot to add to; call plot() first")
    device.panel.refresh()
    return device.panel


def span(values: Any, given: Any, axis: str, log: str = "") -> tuple[float, float]:
    """The limits that the user has `given` for the axis "x" or "y", or else the range of `values`."""
    if given is not None:
        ends = numbers(given, f"{axis}lim").ravel()
        if len(ends) != 2:
            raise ValueError(f"invalid '{axis}lim' value: it takes two numbers, not {len(ends)}")
        if not np.isfinite(ends).all():
            raise ValueError(f"need finite '{axis}lim' values, but got {ends[0]:g} and {ends[1]:g}")
        if axis in log and ends.min() <= 0:
            raise ValueError(f"Logarithmic axis must have positive limits, but {axis}lim has {ends.min():g}")
        return ends[0], ends[1]
    values = np.asarray(values, float).ravel()
    usable = np.isfinite(values)
    if axis in log and (count := int(np.count_nonzero(values <= 0))):
        warn(f"{counted(count, f'{axis} value')} <= 0 omitted from logarithmic plot")
        usable &= values > 0
    if not usable.any():
        raise ValueError(f"need finite '{axis}lim' values: {axis} has no finite values to plot")
    values = values if usable.all() else values[usable]
    return values.min(), values.max()


def new_panel(
    style: Style,
    xlim: tuple[float, float],
    ylim: tuple[float, float],
    log: str = "",
    asp: float | None = None,
) -> Panel:
    """The next panel of the layout, on a new page if need be. It has no axes or box yet."""
    device = current_device()
    place = _next_place(device)
    font_size = device.pointsize * device.layout.cex
    inches = device.page_size()
    region = _region(device.layout, place or 0, 72 * inches, LINE_SPACING * font_size)
    if asp is not None and asp > 0 and not log:
        xlim, ylim = _with_aspect(xlim, ylim, region[2:] * inches, asp)
    ranges = {"x": _padded(xlim, style.xaxs, "x" in log), "y": _padded(ylim, style.yaxs, "y" in log)}
    if place is None:
        device.new_page()
    device.touch()
    assert device.page is not None
    device.next_place, device.overlay = (place or 0) + 1, False
    device.panel = Panel(device.page, region, ranges, font_size, device.layout, log, xlim)
    device.page.add(device.panel)
    return device.panel


def _next_place(device: Device) -> int | None:
    """Where on the page the next panel goes; None for a new page."""
    if not device.takes_more_panels():
        return None
    if device.overlay:
        return (device.next_place or 1) - 1
    is_full = device.next_place == device.layout.rows * device.layout.columns
    return None if is_full else device.next_place


def _region(layout: Layout, place: int, page: Floats, line: float) -> Floats:
    """Left, bottom, width and height of a panel inside its margins, as fractions of the page."""
    row, column = divmod(place, layout.rows)[::-1] if layout.by_column else divmod(place, layout.columns)
    outer, inner = line * np.array(layout.oma), line * np.array(layout.mar)
    cell = (page - outer[[1, 0]] - outer[[3, 2]]) / (layout.columns, layout.rows)
    corner = outer[[1, 0]] + cell * (column, layout.rows - 1 - row) + inner[[1, 0]]
    size = cell - inner[[1, 0]] - inner[[3, 2]]
    if size.min() <= 0:
        raise ValueError(
            f"figure margins too large for {layout.rows} by {layout.columns} panels; "
            "use fewer panels, smaller margins with par(mar=), or a larger page with png() or pdf()"
        )
    if layout.pty == "s":
        corner, size = corner + (size - size.min()) / 2, np.full(2, size.min())
    return np.concatenate([corner / page, size / page])


def _with_aspect(xlim: Any, ylim: Any, size: Floats, asp: float) -> tuple[Any, Any]:
    """Limits widened until a unit of y is `asp` times as long as a unit of x."""
    ends, lengths = np.array([xlim, ylim], float), size / (1, asp)
    widths = ends[:, 1] - ends[:, 0]
    halves = np.copysign((np.abs(widths) / lengths).max() * lengths / 2, widths)
    return tuple(ends.mean(axis=1)[:, None] + halves[:, None] * (-1, 1))


def _padded(limits: tuple[float, float], axis_style: str, is_log: bool) -> tuple[float, float]:
    low, high = np.log10(limits) if is_log else limits
    if abs(high - low) <= 1e-14 * (size := max(abs(low), abs(high))):
        half = (0.4 if low == high else 0.01) * size or 1
        low, high = low - half, high + half
    room = _PADDING * (high - low) * (axis_style == "r")
    ends = np.array([low - room, high + room])
    ends = 10**ends if is_log else ends
    if not np.isfinite(ends[1] - ends[0]):
        raise ValueError("infinite axis extents: the values are too large to plot; rescale them")
    return float(ends[0]), float(ends[1])


def grid_for(count: int) -> tuple[int, int]:
    """The rows and columns of a page for `count` panels."""
    columns = min(math.ceil(count**0.5), 4)
    return min(math.ceil(count / columns), 4), columns


def grid_layout(layout: Layout, rows: int, columns: int, by_column: bool = False) -> Layout:
    """`layout` with another grid. As in R, text shrinks when there are many panels."""
    cex = 0.66 if max(rows, columns) > 2 else 0.83 if rows == columns == 2 else 1.0
    return replace(layout, rows=rows, columns=columns, by_column=by_column, cex=cex)


@contextmanager
def own_page(rows: int, columns: int, **changes: Any) -> Iterator[None]:
    """Draw on a page with its own grid, and with other fields of `Layout`, then restore the user's."""
    device = current_device()
    before = device.layout
    device.layout, device.next_place = replace(grid_layout(before, rows, columns), **changes), None
    try:
        yield
    finally:
        device.layout, device.next_place = before, None


def shared_page(rows: int, columns: int, **changes: Any) -> AbstractContextManager[None]:
    """As `own_page` if the user has set no grid; otherwise the panels go into the user's."""
    layout = current_device().layout
    return own_page(rows, columns, **changes) if layout.rows * layout.columns == 1 else nullcontext()


@contextmanager
def margins(mar: tuple[float, ...]) -> Iterator[None]:
    """Give other margins to the panels that are made inside the block."""
    device = current_device()
    before = device.layout
    device.layout = replace(before, mar=mar)
    try:
        yield
    finally:
        device.layout = before


def room_for_names(side: int, names: list[str], style: Style) -> AbstractContextManager[None]:
    """As `margins`, with the margin on `side` widened, within reason, for names written across it."""
    device = current_device()
    mar, cells = list(device.layout.mar), (device.layout.columns, device.layout.rows)
    if is_across(side, style.las):
        page = 72 * device.inches[side % 2] / (LINE_SPACING * device.pointsize * device.layout.cex)
        needed = 2 + _LETTER * style.cex_axis * max(map(len, names)) / LINE_SPACING
        mar[side - 1] = max(mar[side - 1], min(needed, 0.45 * page / cells[side % 2]))
    return margins(tuple(mar))
