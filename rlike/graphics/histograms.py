"""Histograms, with R's breaks and counts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.base.arguments import is_data_frame
from rlike.base.quantiles import quantiles_of
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.records import Record, printout
from rlike.core.rounding import round_decimals, round_significant
from rlike.core.types import Floats, Ints
from rlike.graphics.shading import Shading, draw_shaded_rectangles
from rlike.language.echo import Echo
from rlike.values.atoms import kind_of, numbers
from rlike.values.display import list_lines
from rlike.values.vectors import Vector, is_function, vector
lazy from rlike.graphics.framing import Ticks
lazy from rlike.graphics.lettering import Titles, draw_text, labels_from
lazy from rlike.graphics.plans import planned
lazy from rlike.graphics.ticks import pretty_breaks

_MOST_CELLS = 10**6
_FUZZ = 1e-7  # of a cell: a value this near a break counts as lying on it


@dataclass(frozen=True, repr=False, eq=False)
class Histogram(Record):
    """The cells of a histogram."""

    FIELDS = ("breaks", "counts", "density", "mids", "xname", "equidist")

    breaks: Vector
    counts: Vector
    density: Vector
    mids: Vector
    xname: str
    equidist: bool


@printout.register(Histogram)
def _histogram_lines(x: Histogram, /, digits: int | None = None) -> list[str]:
    return [*list_lines({name: x[name] for name in x.FIELDS}, digits), 'attr(,"class")', '[1] "histogram"']


@public
def hist(
    x: Any,
    breaks: Any = "Sturges",
    freq: bool | None = None,
    probability: bool | None = None,
    include_lowest: bool = True,
    right: bool = True,
    *,
    plot: bool = True,
    nclass: int | None = None,
    **options: Any,
) -> Histogram:
    """Draw a histogram, and return its `breaks`, `counts`, `density` and `mids` invisibly.

    Parameters
    ----------
    x
        Numbers. Missing and infinite ones are left out.
    breaks, nclass
        The breaks; about how many cells; "Sturges", "Scott" or "FD"; or a function that gives one of these.
    freq, probability : bool
        Whether to show counts, or else densities. By default counts if the cells are equally wide.
    include_lowest, right : bool
        Whether the outermost break belongs to its cell, and whether cells are closed on the right.
    plot : bool
        False only computes, and shows the result.
    **options
        `border`, `labels` (True writes each height over its bar), `density` and `angle` as in `polygon`,
        and those of `plot`.

    Examples
    --------
    >>> h = hist(c(1, 2, 2, 3, 5, 8), col="wheat")
    >>> h.counts
    [1] 3 1 1 1
    """
    if probability is not None and freq == probability:
        raise ValueError("'probability' is an alias for '!freq', however they differ: give only one")
    echo, values = Echo(hist), finite_sample(x)
    edges = breaks_for(values, breaks if nclass is None else nclass)
    counts, widths = cell_counts(values, edges, right, include_lowest), np.diff(edges)
    result = Histogram(
        breaks=vector(edges),
        counts=vector(counts),
        density=vector(counts / (len(values) * widths)),
        mids=vector((edges[1:] + edges[:-1]) / 2),
        xname=echo.text("x", 0),
        equidist=bool(np.ptp(widths) < _FUZZ * np.ptp(edges)),
    )
    if not plot:
        if options:
            warn(f"argument '{next(iter(options))}' is not made use of, since plot=False")
        return result
    draw_histogram(result, freq if probability is None else not probability, **options)
    return echo.invisible(result)


def finite_sample(x: Any) -> Floats:
    """The finite values, sorted."""
    if is_data_frame(x) and x.shape[1] > 1:
        raise TypeError("'x' must be numeric, but it is a data frame; choose one of its columns")
    if kind_of(x) == "date" or (kind_of(x) == "logical" and not np.isnan(numbers(x)).all()):
        raise TypeError(
            "'x' must be numeric; convert flags or dates with as_numeric(), or use barplot(table(x))"
        )
    values = np.sort(numbers(x), axis=None)
    values = values[values.searchsorted(-np.inf, "right") : values.searchsorted(np.inf)]
    if len(values) == 0:
        raise ValueError("invalid number of 'breaks': x has no finite values")
    if values[-1] - values[0] == np.inf:
        raise ValueError("the values of 'x' are too far apart to count; rescale them")
    return values


def _sturges(values: Floats) -> float:
    return np.ceil(np.log2(len(values)) + 1)


def _cells_of_width(values: Floats, width: float) -> float:
    return max(1, np.ceil(np.ptp(values) / (width * len(values) ** (-1 / 3)))) if width > 0 else 1


def _scott(values: Floats) -> float:
    return _cells_of_width(values, 3.5 * values.std(ddof=1)) if len(values) > 1 else 1


def _freedman_diaconis(values: Floats) -> float:
    """From the spread of the middle half; if that is nil, of ever more of the sample."""
    rounded = round_significant(values, 5)
    for tail in 0.5 ** np.arange(2, 10):
        if spread := np.ptp(quantiles_of(rounded, np.array([tail, 1 - tail]))):
            return _cells_of_width(values, spread / (1 - 2 * tail))
    return _scott(values)


_RULES: dict[str, Callable[[Floats], float]] = {
    "sturges": _sturges, "freedman-diaconis": _freedman_diaconis, "fd": _freedman_diaconis, "scott": _scott,
}  # fmt: skip


def breaks_for(values: Floats, breaks: Any) -> Floats:
    """The breaks that R's argument `breaks` stands for, for sorted values."""
    if isinstance(breaks, str):
        breaks = _RULES[match_choice(breaks.lower(), list(_RULES), "breaks")](values)
    elif is_function(breaks):
        breaks = breaks(vector(values.copy()))
    given = np.sort(numbers(breaks, "breaks"), axis=None)
    if len(given) > 1:
        if not (np.diff(given) > 0).all():
            raise ValueError("'breaks' are not strictly increasing: one is repeated or missing")
        return given
    if len(given) == 0 or not 1 <= given[0] <= _MOST_CELLS:
        raise ValueError(f"invalid number of 'breaks': give from 1 to {_MOST_CELLS:,} cells, or the breaks")
    return pretty_breaks(values[0], values[-1], int(given[0]), min_n=1)


def cell_counts(values: Floats, edges: Floats, right: bool = True, include_lowest: bool = True) -> Ints:
    """How many of the sorted values each cell holds."""
    widths = np.diff(edges)
    cell = np.median(widths) if len(edges) > 5 else np.ptp(values) if len(edges) <= 3 else widths.min()
    shifts = np.full(len(edges), _FUZZ * cell * (1 if right else -1))
    below = values.searchsorted(edges + shifts, "right" if right else "left")
    if include_lowest:
        end = 0 if right else -1
        below[end] = values.searchsorted(edges[end] - shifts[end], "left" if right else "right")
    if below[-1] - below[0] < len(values):
        raise ValueError(
            "some 'x' not counted; maybe 'breaks' do not span range of 'x': "
            f"x runs from {values[0]:g} to {values[-1]:g}, and the breaks from {edges[0]:g} to {edges[-1]:g}"
        )
    return np.diff(below)


def draw_histogram(
    x: Histogram,
    freq: bool | None = None,
    border: Any = None,
    labels: Any = False,
    density: Any = None,
    angle: Any = 45,
    **options: Any,
) -> None:
    freq = x.equidist if freq is None else freq
    titles = Titles(f"Histogram of {x.xname}", xlab=x.xname, ylab="Frequency" if freq else "Density")
    plan = planned(hist, options, titles, ("border", "labels", "density", "angle"), col="lightgray")
    edges, heights = numbers(x.breaks), numbers(x.counts if freq else x.density)
    shading = Shading.of(density, angle)
    outline = shading.borders(border, plan.style)
    words = [] if labels is False else labels_from(round_decimals(heights, 3) if labels is True else labels)
    if freq and not x.equidist:
        warn("the AREAS in the plot are wrong -- rather use 'freq = FALSE'")
    floor = 0.5 * heights[heights > 0].min() if "y" in plan.log else 0
    with plan.panel(edges, [floor, heights.max()], box=False, yticks=Ticks(whole=freq)) as panel:
        sides = edges[:-1], floor, edges[1:], heights
        draw_shaded_rectangles(panel, sides, plan.style.col, outline, plan.style, shading)
        if words:
            style = plan.style.but(col="black", adj=(0.5, -0.5), xpd=True)
            draw_text(panel, numbers(x.mids), heights, words, style)
