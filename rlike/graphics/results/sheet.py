"""What the six diagnostic panels have in common: the caption, the smooth and the named rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.graphics.framing import ROUND_NUMBERS, Ticks, frame_style
from rlike.graphics.lettering import Titles, draw_caption, labels_from
from rlike.graphics.marks import draw_line, draw_points, draw_rules
from rlike.graphics.panels import Panel
from rlike.graphics.plans import Plan
from rlike.graphics.results.cases import Cases, largest
from rlike.graphics.results.tags import draw_tags
from rlike.graphics.smoother import sorted_lowess
from rlike.graphics.style import Style


@dataclass(frozen=True)
class Sheet:
    """One call of `plot` on a regression, with its arguments checked."""

    cases: Cases
    plan: Plan
    caption_style: Style
    id_n: int
    labels: Any  # one for each case
    label_style: Style
    label_sides: Floats
    smoothing: int | None  # the robustness iterations; None for no smooth
    qqline: bool
    cook_levels: Floats
    cook_style: Style

    @property
    def guide_style(self) -> Style:
        return frame_style(self.plan.style).but(col="gray", lty=3)

    @contextmanager
    def panel(
        self, caption: str, xlab: str, ylab: str, x: Any, y: Any, xticks: Ticks = ROUND_NUMBERS
    ) -> Iterator[Panel]:
        given = {name: label for name, label in vars(self.plan.titles).items() if label}
        plan = replace(self.plan, titles=replace(Titles(xlab=xlab, ylab=ylab), **given))
        with plan.panel(x, y, xticks=xticks) as panel:
            yield panel
            draw_caption(panel, caption, self.caption_style)

    def scatter(self, panel: Panel, x: Floats, y: Floats, order: Ints | None = None) -> None:
        """The points and their smooth. `order` sorts `x`."""
        draw_points(panel, x, y, self.plan.style)
        if self.smoothing is not None:
            order = np.argsort(x) if order is None else order
            if not (known := np.isfinite(x + y)).all():
                order = order[known[order]]
            curve = sorted_lowess(x[order], y[order], 2 / 3, self.smoothing, None)
            draw_line(panel, *curve, self.plan.style.but(col=2))

    def zero_line(self, panel: Panel, axis: str = "y") -> None:
        draw_rules(panel, axis, 0, self.guide_style)

    def name_rows(self, panel: Panel, x: Floats, y: Floats, extremity: Floats, above: bool = False) -> None:
        """Label the `id_n` rows of greatest `extremity` that lie within the limits."""
        rows = largest(extremity, self.id_n)
        for axis, values in (("x", x), ("y", y)):
            low, high = sorted(panel.limits(axis))
            rows = rows[(low <= values[rows]) & (values[rows] <= high)]
        if len(rows):
            sides = np.full(2, 3) if above else self.label_sides
            draw_tags(panel, x, y, rows, labels_from(self.labels[rows]), sides, self.label_style)

    def with_room(self, values: Floats) -> Floats:
        """The range of the values, widened for the names of rows."""
        ends = np.array([np.nanmin(values), np.nanmax(values)])
        return ends + np.array([-0.08, 0.08]) * np.ptp(ends) * (self.id_n > 0)
