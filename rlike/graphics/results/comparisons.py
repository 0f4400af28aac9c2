"""`plot` of Tukey's honest significant differences: a panel of intervals for each term."""

from typing import Any

import numpy as np

from rlike.graphics.plotting import plot
from rlike.inference.comparison.tukey import HonestDifferences
from rlike.values.atoms import numbers
lazy from rlike.graphics.framing import Ticks, frame_style
lazy from rlike.graphics.lettering import Titles, labels_from
lazy from rlike.graphics.marks import draw_rules, draw_segments
lazy from rlike.graphics.panels import room_for_names
lazy from rlike.graphics.plans import Plan, planned

_SERIF = 0.1  # half the height of the strokes across an interval, in rows


@plot.register(HonestDifferences)
def plot_differences(x: HonestDifferences, **options: Any) -> None:
    main = f"{100 * x.conf_level:.4g}% family-wise confidence level"
    for term in x.field_names():
        titles = Titles(main, xlab=f"Differences in mean levels of {term}")
        _draw_intervals(planned(plot_differences, options, titles, las=1), x[term])


def _draw_intervals(plan: Plan, table: Any) -> None:
    ends, names = numbers(table)[:, :3], labels_from(table.index.to_numpy())
    rows, plain = np.arange(len(names), 0.0, -1), frame_style(plan.style)
    with (
        room_for_names(2, names, plan.style),
        plan.panel(np.append(ends, 0), (0.6, len(rows) + 0.4), yticks=Ticks(rows, names)) as panel,
    ):
        left, right = panel.limits("x")
        draw_segments(panel, left, rows, right, rows, plain.but(col="lightgray", lwd=0.5))
        draw_rules(panel, "x", 0, plan.style.but(lty=2, lwd=0.5))
        draw_segments(panel, ends[:, 1], rows, ends[:, 2], rows, plan.style)
        for places in ends.T:
            draw_segments(panel, places, rows - _SERIF, places, rows + _SERIF, plan.style)
