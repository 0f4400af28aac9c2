"""`plot` of `regsubsets`: a row of shaded cells for each model, the best and darkest on top."""

from typing import Any

import numpy as np

from rlike.core.generics import summary
from rlike.core.naming import match_choice
from rlike.core.rounding import round_significant
from rlike.graphics.palettes import gray
from rlike.graphics.plotting import plot
from rlike.inference.subsets.results import Subsets
from rlike.values.atoms import numbers
lazy from rlike.graphics.framing import Ticks, frame_style
lazy from rlike.graphics.lettering import Titles, labels_from
lazy from rlike.graphics.marks import draw_rectangles
lazy from rlike.graphics.panels import margins, room_for_names
lazy from rlike.graphics.plans import planned

# For each scale, its field in the summary and the sign that makes less better.
_SCALES = {"bic": ("bic", 1), "Cp": ("cp", 1), "adjr2": ("adjr2", -1), "r2": ("rsq", -1)}


@plot.register(Subsets)
def plot_subsets(
    x: Subsets, labels: Any = None, main: Any = None, scale: str = "bic", **options: Any
) -> None:
    scale = match_choice(scale, list(_SCALES), "scale")
    (field, sign), found = _SCALES[scale], summary(x)
    members, scores = np.asarray(found.which, bool), numbers(found[field])
    names = labels_from(found.which.columns.to_numpy() if labels is None else labels)
    if len(names) != members.shape[1]:
        raise ValueError(
            f"'at' and 'labels' lengths differ, {members.shape[1]} != {len(names)}: "
            "give a label for each column, the intercept too"
        )
    if not np.isfinite(scores).all():
        raise ValueError(f'cannot rank by {scale}, which is not finite for a perfect fit; use scale="r2"')
    greys = gray(np.linspace(0, 0.9, 10))
    plan = planned(
        plot_subsets,
        options,
        Titles(ylab=scale).but(main),
        col=greys,
        las=2,
        xaxs="i",
        yaxs="i",
        mgp=(3.5, 1, 0),
    )
    order, shades = np.argsort(-sign * scores, kind="stable"), plan.style.col
    behind = sign * scores[order] - (sign * scores).min()
    steps = np.minimum(len(shades) * behind / (behind.max() or 1), len(shades) - 1).astype(int)
    rows, columns = np.nonzero(members[order])
    xticks = Ticks(np.arange(len(names)) + 1, names)
    yticks = Ticks(np.arange(len(order)) + 1, labels_from(round_significant(scores[order], 2)))
    edges = (0.5, len(names) + 0.5), (0.5, len(order) + 0.5)
    with (
        margins((2.1, 5.1, 4.1 if plan.titles.main else 2.1, 2.1)),
        room_for_names(1, names, plan.style),
        plan.panel(*edges, xticks=xticks, yticks=yticks) as panel,
    ):
        fill, cell = shades[steps[rows]], (columns + 0.5, rows + 0.5, columns + 1.5, rows + 1.5)
        draw_rectangles(panel, *cell, fill, fill, frame_style(plan.style))
