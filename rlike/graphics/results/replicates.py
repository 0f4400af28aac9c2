"""`plot` of `boot`: a histogram and a quantile plot of the replicates, side by side."""

import math
from typing import Any

import numpy as np
from scipy import special

from rlike.base.output import print_
from rlike.core.naming import match_choice
from rlike.core.types import Floats
from rlike.graphics.histograms import breaks_for, cell_counts
from rlike.graphics.plotting import plot
from rlike.inference.resampling.bootstrap import Bootstrap
from rlike.language.echo import Echo
from rlike.values.atoms import number, numbers
lazy from rlike.graphics.colours import rgba
lazy from rlike.graphics.framing import frame_style
lazy from rlike.graphics.lettering import Titles
lazy from rlike.graphics.marks import draw_points, draw_rectangles, draw_rules, draw_slope
lazy from rlike.graphics.panels import shared_page
lazy from rlike.graphics.plans import planned

_MOST_CELLS = 10_000


@plot.register(Bootstrap)
def plot_replicates(
    x: Bootstrap,
    index: int = 1,
    t0: float | None = None,
    t: Any = None,
    *,
    qdist: str = "norm",
    nclass: int | None = None,
    df: float | None = None,
    **options: Any,
) -> Bootstrap:
    values, observed = _replicates(x, index, t0, t)
    if values[-1] - values[0] <= 1e-12 * np.abs(values).max():
        print_(f"All values of t* are equal to  {values.mean():.15g}")
        return Echo(plot).invisible(x)
    expected, xlab, line = _reference(values, qdist, df)
    bars = planned(plot_replicates, options, Titles("Histogram of t", xlab="t*", ylab="Density"))
    dots = planned(plot_replicates, options, Titles(xlab=xlab, ylab="t*"))
    edges, plain = _breaks(values, observed, nclass), frame_style(bars.style)
    heights = cell_counts(values, edges) / (len(values) * np.diff(edges))
    with shared_page(1, 2):
        with bars.panel(edges, (0, heights.max()), box=False) as panel:
            draw_rectangles(panel, edges[:-1], 0, edges[1:], heights, rgba("lightgray"), plain.fg, plain)
            draw_rules(panel, "x", observed, plain.but(lty=2))
        with dots.panel(expected, values) as panel:
            draw_points(panel, expected, values, dots.style)
            draw_slope(panel, *line, plain.but(lty=2))
    return Echo(plot).invisible(x)


def _replicates(x: Bootstrap, index: Any, t0: Any, t: Any) -> tuple[Floats, Floats]:
    """The finite replicates in order, and the observed value, if there is one."""
    if t is None:
        table = numbers(x.t)
        if (column := number(index, "index")) not in range(1, table.shape[1] + 1):
            raise IndexError(
                f"subscript out of bounds: 'index' runs from 1 to {table.shape[1]}, not {column:g}"
            )
        t = table[:, int(column) - 1]
        t0 = numbers(x.t0).ravel("F")[int(column) - 1] if t0 is None else t0
    values = np.sort(numbers(t, "t"), axis=None)
    observed = np.array([np.nan if t0 is None else number(t0, "t0")])
    if not np.isfinite(values).any():
        raise ValueError("need finite 'xlim' values: no replicate of the statistic is finite")
    return values[np.isfinite(values)], observed[np.isfinite(observed)]


def _breaks(values: Floats, observed: Floats, nclass: Any) -> Floats:
    """Equal cells, with a break at the observed value."""
    count = min(max(math.ceil(len(values) / 25), 10), 100) if nclass is None else number(nclass, "nclass")
    if not 3 <= count <= _MOST_CELLS:
        raise ValueError(f"invalid number of 'breaks': nclass takes 3 to {_MOST_CELLS:,}, not {count:g}")
    if len(observed) == 0:
        return breaks_for(values, count)
    low, high = min(values[0] - observed[0], 0), max(values[-1] - observed[0], 0)
    spare, width = 0.05 * (high - low), 1.1 * (high - low) / (count - 2)
    first, last = math.floor((low - spare) / width), math.ceil((high + spare) / width)
    return observed + width * np.arange(first, last + 1)


def _reference(values: Floats, qdist: str, df: Any) -> tuple[Floats, str, tuple[float, float]]:
    """The expected quantiles, their label, and the intercept and slope of the line to follow."""
    areas = np.arange(1, len(values) + 1) / (len(values) + 1)
    if match_choice(qdist, ("norm", "chisq"), "qdist") == "norm":
        return special.ndtri(areas), "Quantiles of Standard Normal", (values.mean(), values.std(ddof=1))
    if df is None or not number(df, "df") > 0:
        raise ValueError('argument "df" is missing, with no default: qdist="chisq" needs a positive df')
    return special.chdtri(df, 1 - areas), f"Quantiles of Chi-squared({df:g})", (0, 1)
