"""`plot`, which picks the picture that suits its data."""

from typing import Any

from rlike.core.dispatch import generic
from rlike.graphics.coordinates import Points, argument_labels, points_of
from rlike.graphics.marks import draw_series, plot_type
from rlike.graphics.plans import planned
from rlike.language.echo import Echo


@generic
def plot(x: Any, y: Any = None, type: str = "p", **options: Any) -> Any:
    """Draw a plot.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3), type="b", col="red")
    """
    scatter(points_of(x, y, *argument_labels(Echo(plot))), type, options)


def scatter(points: Points, type: str, options: dict[str, Any]) -> None:
    type, plan = plot_type(type), planned(plot, options, points.titles)
    with plan.panel(points.x, points.y, dates=points.dates) as panel:
        draw_series(panel, points.x, points.y, type, plan.style)
