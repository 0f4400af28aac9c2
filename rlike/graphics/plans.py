"""The arguments that all whole plots share, and the order in which a plot is made.

A plot first checks its data and makes its `planned(...)`, so that an error leaves the page as it
was. Then it draws its marks inside `with plan.panel(x, y) as panel:`, which adds the frame.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any

from rlike.graphics.coordinates import Points
from rlike.graphics.framing import ROUND_NUMBERS, Ticks, draw_frame, even_ticks
from rlike.graphics.lettering import Titles
from rlike.graphics.marks import draw_series, plot_type
from rlike.graphics.panels import Panel, current_panel, new_panel, span, styled
from rlike.graphics.style import Style
from rlike.values.atoms import number

_TITLES = ("main", "sub", "xlab", "ylab")
_WINDOW = ("xlim", "ylim", "xaxp", "yaxp", "log", "asp", "axes", "frame_plot", "add")


@dataclass(frozen=True)
class Plan:
    style: Style
    titles: Titles
    xlim: Any = None
    ylim: Any = None
    xaxp: Any = None
    yaxp: Any = None
    log: str = ""
    asp: Any = None
    axes: bool = True
    frame_plot: bool | None = None
    add: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.log, str) or self.log not in ("", "x", "y", "xy", "yx"):
            raise ValueError(f'invalid "log={self.log}" specification; log takes "x", "y" or "xy"')

    @contextmanager
    def panel(
        self,
        x: Any,
        y: Any,
        *,
        box: bool = True,
        xticks: Ticks | None = ROUND_NUMBERS,
        yticks: Ticks | None = ROUND_NUMBERS,
        dates: str = "",
    ) -> Iterator[Panel]:
        """A new panel that spans the values `x` and `y` unless the user gave limits, or asked to `add`."""
        if self.add:
            yield current_panel()
            return
        xticks, yticks = self._ticks(xticks, self.xaxp, "x"), self._ticks(yticks, self.yaxp, "y")
        limits = span(x, self.xlim, "x", self.log), span(y, self.ylim, "y", self.log)
        panel = new_panel(
            self.style, *limits, self.log, None if self.asp is None else number(self.asp, "asp")
        )
        panel.dates = dates
        yield panel
        has_box = box and self.axes if self.frame_plot is None else self.frame_plot
        draw_frame(panel, self.style, self.titles, axes=self.axes, box=has_box, x=xticks, y=yticks)

    def _ticks(self, own: Ticks | None, given: Any, axis: str) -> Ticks | None:
        if given is None:
            return own
        if own is None or own.at is not None:
            raise ValueError(
                f"{axis}axp places the ticks of an axis of numbers, which this plot's {axis} is not"
            )
        return Ticks(even_ticks(given, axis, self.log))

    def grouped_panel(
        self, places: Any, values: Any, ticks: Ticks | None, horizontal: bool, box: bool = True
    ) -> AbstractContextManager[Panel]:
        """As `panel`, for groups at `places` along the bottom, or along the left if `horizontal`."""
        xticks, yticks = turned(ticks, ROUND_NUMBERS, horizontal)
        return self.panel(*turned(places, values, horizontal), box=box, xticks=xticks, yticks=yticks)


def turned(x: Any, y: Any, horizontal: bool) -> tuple[Any, Any]:
    return (y, x) if horizontal else (x, y)


def planned(
    function: Any, options: Mapping[str, Any], titles: Titles, also: Iterable[str] = (), **defaults: Any
) -> Plan:
    """The plan for a call of `function`: the user's `options` over its own `titles` and `defaults`.

    `also` names arguments that it takes beyond its signature, for the hint after a misspelt one.
    """
    given = defaults | {name: value for name, value in options.items() if value is not None}
    titles = titles.but(**{name: given.pop(name, None) for name in _TITLES})
    window = {name: given.pop(name) for name in _WINDOW if name in given}
    return Plan(styled(function, given, (*also, *_TITLES, *_WINDOW)), titles, **window)


def draw_scatter(function: Any, points: Points, /, type: str = "p", **options: Any) -> None:
    """The whole plot of some points, for a call of `function`."""
    type, plan = plot_type(type), planned(function, options, points.titles)
    with plan.panel(points.x, points.y, dates=points.dates) as panel:
        draw_series(panel, points.x, points.y, type, plan.style)
