"""R's base plots and diagnostic panels, drawn with matplotlib."""

from rlike.graphics.additions import abline, arrows, grid, lines, points, polygon, rect, rug, segments
from rlike.graphics.curves import curve, matlines, matplot
from rlike.graphics.exports import current_axes, dev_off, pdf, png, svg
from rlike.graphics.labelling import axis, box, mtext, text, title
from rlike.graphics.legends import legend
from rlike.graphics.parameters import par
from rlike.graphics.plotting import plot

__all__ = [
    "abline", "arrows", "axis", "box", "current_axes", "curve", "dev_off", "grid", "legend", "lines",
    "matlines", "matplot", "mtext", "par", "pdf", "plot", "png", "points", "polygon", "rect", "rug",
    "segments", "svg", "text", "title",
]  # fmt: skip
