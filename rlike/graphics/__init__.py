"""R's base plots and diagnostic panels, drawn with matplotlib."""

from rlike.graphics import results as results
from rlike.graphics.additions import abline, arrows, grid, lines, points, polygon, rect, rug, segments
from rlike.graphics.bars import barplot
from rlike.graphics.boxes import boxplot, boxplot_stats, stripchart
from rlike.graphics.curves import curve, matlines, matplot
from rlike.graphics.densities import density, lowess
from rlike.graphics.exports import current_axes, dev_off, pdf, png, svg
from rlike.graphics.histograms import hist
from rlike.graphics.interactions import interaction_plot
from rlike.graphics.labelling import axis, box, mtext, text, title
from rlike.graphics.legends import legend
from rlike.graphics.matrices import pairs, panel_smooth
from rlike.graphics.palettes import adjustcolor, gray, palette, rainbow, rgb
from rlike.graphics.parameters import par
from rlike.graphics.plotting import plot
from rlike.graphics.quantile_plots import qqline, qqnorm, qqplot

__all__ = [
    "abline", "adjustcolor", "arrows", "axis", "barplot", "box", "boxplot", "boxplot_stats", "current_axes",
    "curve", "density", "dev_off", "gray", "grid", "hist", "interaction_plot", "legend", "lines", "lowess",
    "matlines", "matplot", "mtext", "pairs", "palette", "panel_smooth", "par", "pdf", "plot", "png", "points",
    "polygon", "qqline", "qqnorm", "qqplot", "rainbow", "rect", "rgb", "rug", "segments", "stripchart", "svg",
    "text", "title",
]  # fmt: skip
