"""The picture that `boxcox` draws: the log-likelihood of each power, with a 95% interval for the best."""

from typing import Any

import numpy as np
from scipy import special

from rlike.core.types import Floats
from rlike.graphics.plotting import plot
from rlike.inference.assumptions.transformation import BoxCoxProfile
from rlike.values.atoms import numbers
lazy from rlike.graphics.framing import frame_style
lazy from rlike.graphics.lettering import Titles, draw_text
lazy from rlike.graphics.marks import draw_rules, draw_segments, draw_series, plot_type
lazy from rlike.graphics.plans import planned


@plot.register(BoxCoxProfile)
def plot_profile(x: BoxCoxProfile, type: str = "l", **options: Any) -> None:
    type = plot_type(type)
    plan = planned(plot_profile, options, Titles(xlab="λ", ylab="log-Likelihood"))
    order = np.argsort(numbers(x.x))
    powers, heights = numbers(x.x)[order], numbers(x.y)[order]
    best = int(np.nan_to_num(heights, nan=-np.inf).argmax())
    cutoff = heights[best] - special.chdtri(1, 0.05) / 2
    ends = _crossings(powers, heights - cutoff)
    with plan.panel(powers, np.append(heights, cutoff)) as panel:
        dotted, floor = frame_style(plan.style).but(lty=3), min(panel.limits("y"))
        draw_series(panel, powers, heights, type, plan.style)
        draw_rules(panel, "y", cutoff, dotted)
        draw_segments(panel, ends, floor, ends, cutoff, dotted)
        if 0 < best < len(powers) - 1:
            draw_segments(panel, powers[best], floor, powers[best], heights[best], dotted)
        # Above its line as in R, unless the box is in the way.
        anchor = panel.to_points(powers[:1], np.array([cutoff]))
        has_room = panel.corners[1, 1] - anchor[0, 1] > panel.line
        across, up = panel.to_data(anchor + np.array([0, 0.6 if has_room else -0.6]) * panel.font_size).T
        draw_text(panel, across, up, ["95%"], dotted.but(cex=1, adj=(0, 0.5)))


def _crossings(x: Floats, y: Floats) -> Floats:
    """Where the line through the points passes through zero."""
    before = np.flatnonzero((y[:-1] < 0) != (y[1:] < 0))
    return x[before] - y[before] * np.diff(x)[before] / np.diff(y)[before]
