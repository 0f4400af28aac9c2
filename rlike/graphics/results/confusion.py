"""`plot` of a confusion matrix: a heat map with its counts, laid out as the table prints."""

from typing import Any

import numpy as np

from rlike.classifiers.confusion import ConfusionMatrix
from rlike.graphics.plotting import plot
from rlike.values.atoms import numbers
lazy from rlike.graphics.framing import Ticks, frame_style
lazy from rlike.graphics.lettering import Titles, draw_text, labels_from
lazy from rlike.graphics.marks import draw_rectangles
lazy from rlike.graphics.plans import planned

_LUMINANCE = (0.299, 0.587, 0.114)
_SMALLEST_COUNT = 0.4  # as cex: counts that would have to be smaller are left out


@plot.register(ConfusionMatrix)
def plot_confusion(x: ConfusionMatrix, **options: Any) -> None:
    counts, names = numbers(x.table), labels_from(x.table.index.to_numpy())
    titles = Titles(
        "Confusion Matrix", xlab=x.table.columns.name or "Reference", ylab=x.table.index.name or "Prediction"
    )
    plan = planned(plot_confusion, options, titles, col="#08519C", xaxs="i", yaxs="i")
    size, places = len(names), np.arange(1.0, len(names) + 1)
    across, up = np.tile(places, size), np.repeat(places[::-1], size)
    shares = counts.ravel() / (counts.max() or 1)
    fill = 1 - (0.04 + 0.96 * shares[:, None]) * (1 - plan.style.col[0])
    edges, plain = (0.5, size + 0.5), frame_style(plan.style)
    with plan.panel(edges, edges, xticks=Ticks(places, names), yticks=Ticks(places[::-1], names)) as panel:
        draw_rectangles(panel, across - 0.5, up - 0.5, across + 0.5, up + 0.5, fill, np.ones((1, 4)), plain)
        labels = [f"{count:.10g}" for count in counts.ravel()]
        cell = panel.size / size / panel.font_size
        cex = min(1.5 * plan.style.cex[0], 1.4 * cell[0] / max(map(len, labels)), 0.7 * cell[1])
        if cex >= _SMALLEST_COUNT:
            ink = np.where(fill[:, :3] @ _LUMINANCE < 0.55, "white", "black")
            draw_text(panel, across, up, labels, plain.but(col=ink, cex=cex))
