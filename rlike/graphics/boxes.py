"""Box plots and strip charts: a sample for each of several groups."""

from dataclasses import replace
from inspect import signature
from typing import Any, NamedTuple

import numpy as np

from rlike.base.quantiles import fivenum
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.types import Flags, Floats
from rlike.graphics.style import Style, recycled
from rlike.language.echo import Echo
from rlike.probability import runif
from rlike.values.atoms import number, numbers
from rlike.values.lists import RList
from rlike.values.series import named, names_of
from rlike.values.vectors import vector
lazy from rlike.graphics.framing import Ticks
lazy from rlike.graphics.groups import Groups, groups_of
lazy from rlike.graphics.marks import border_colours, draw_points, draw_polygons, draw_segments
lazy from rlike.graphics.panels import Panel
lazy from rlike.graphics.plans import planned, turned

_NOTCH = 1.58  # times the spread of the hinges over root n: about a 95% interval for comparing medians


class _Box(NamedTuple):
    stats: Floats  # the ends of the whiskers, the hinges and the median, in order
    n: int
    conf: Floats
    is_out: Flags


def _box_of(values: Floats, reach: float) -> _Box:
    if not 0 <= reach < np.inf:
        raise ValueError(f"'coef' must not be negative: the whiskers' range is {reach:g}")
    stats, n = numbers(fivenum(values)), int(np.count_nonzero(~np.isnan(values)))
    spread = stats[3] - stats[1]
    is_out = (
        (values < stats[1] - reach * spread) | (values > stats[3] + reach * spread)
        if reach
        else values < -np.inf
    )
    if is_out.any():
        inside = values[~is_out]
        stats[[0, 4]] = np.fmin.reduce(inside), np.fmax.reduce(inside)
    return _Box(stats, n, stats[2] + _NOTCH * spread / np.sqrt(n) * np.array([-1, 1]), is_out)


def _outliers(samples: list[Any], boxes: list[_Box]) -> Any:
    values = np.concatenate(
        [numbers(x).ravel("F")[box.is_out] for x, box in zip(samples, boxes, strict=True)]
    )
    names = [names_of(x) for x in samples]
    if len(values) == 0 or any(x is None for x in names):
        return vector(values)
    return named(
        values, np.concatenate([np.array(x)[box.is_out] for x, box in zip(names, boxes, strict=True)])
    )


@public
def boxplot_stats(x: Any, coef: float = 1.5) -> RList:
    """The numbers of one box: `stats`, `n`, the notch `conf`, and the outliers `out`.

    Parameters
    ----------
    x
        Numbers.
    coef : float
        As `range` in `boxplot`.

    Examples
    --------
    >>> boxplot_stats(c(1, 2, 3, 4, 50)).out
    [1] 50
    """
    box = _box_of(numbers(x).ravel("F"), number(coef, "coef"))
    return RList(
        {"stats": vector(box.stats), "n": box.n, "conf": vector(box.conf), "out": _outliers([x], [box])}
    )


@public
def boxplot(
    x: Any, *more: Any, range: float = 1.5, names: Any = None, plot: bool = True, **options: Any
) -> RList:
    """Draw a box for each group, and return `stats`, `n`, `conf`, `out`, `group` and `names` invisibly.

    Parameters
    ----------
    x, *more
        Vectors; a list, frame or matrix of them; or a formula such as "y ~ g", with `data`, `subset`
        and `na_action`.
    range : float
        How many box lengths a whisker may reach; 0 for no limit.
    names
        The labels of the groups.
    plot : bool
        False only computes.
    horizontal, notch, varwidth, outline : bool
        Lay the boxes down; notch them at the median; make widths grow as root n; draw outliers.
    at, boxwex, border, outcol, outpch
        The places of the boxes, their width, the colour of their lines, and the look of outliers.
    **options
        Those of `plot`; `col` fills the boxes.

    Examples
    --------
    >>> boxplot(c(1, 2, 3, 4, 50), c(2, 4, 6), col="wheat").out
    [1] 50
    """
    groups = groups_of(x, more, options).renamed(names)
    boxes = [_box_of(values, number(range, "range")) for values in groups.values()]
    result = RList(
        {
            "stats": vector(np.column_stack([box.stats for box in boxes])),
            "n": vector([float(box.n) for box in boxes]),
            "conf": vector(np.column_stack([box.conf for box in boxes])),
            "out": _outliers(groups.samples, boxes),
            "group": vector(np.repeat(np.arange(1.0, len(boxes) + 1), [box.is_out.sum() for box in boxes])),
            "names": vector(groups.names),
        }
    )
    if not plot:
        return result
    _draw_boxplot(groups, result, **options)
    return Echo(boxplot).invisible(result)


def _draw_boxplot(
    groups: Groups,
    boxes: RList,
    *,
    horizontal: bool = False,
    notch: bool = False,
    varwidth: bool = False,
    outline: bool = True,
    at: Any = None,
    boxwex: Any = None,
    border: Any = None,
    outcol: Any = None,
    outpch: Any = None,
    **options: Any,
) -> None:
    plan = planned(
        boxplot, options, groups.titles_for(horizontal), signature(_draw_boxplot).parameters, col="lightgray"
    )
    if horizontal:  # in R, a box plot's ylim stays with the values
        plan = replace(plan, xlim=plan.ylim, ylim=plan.xlim)
    stats, conf, places = numbers(boxes.stats), numbers(boxes.conf), groups.places(at)
    halves = _widths(places, numbers(boxes.n), boxwex, varwidth) / 2
    lines = plan.style._replace(col=border_colours(border, plan.style), bg=plan.style.col)
    out = numbers(boxes.out)[: None if outline else 0]
    owners = numbers(boxes.group).astype(int) - 1
    owners = owners[: len(out)]
    symbols = plan.style._replace(col=recycled(lines.col, len(places))[owners]).but(col=outcol, pch=outpch)
    if notch and ((conf[0] < stats[1]) | (conf[1] > stats[3])).any():
        warn("some notches went outside hinges ('box'): maybe set notch=FALSE")
    values = np.concatenate([stats.ravel(), out, conf.ravel() if notch else []])
    ticks = Ticks(places, groups.names) if len(places) > 1 or groups.names != ["1"] else None
    with plan.grouped_panel([places.min() - 0.5, places.max() + 0.5], values, ticks, horizontal) as panel:
        _draw_whiskers(panel, places, halves, stats, lines.but(lty=options.get("lty", "dashed")), horizontal)
        _draw_boxes(panel, places, halves, stats, conf if notch else None, lines, horizontal)
        draw_points(panel, *turned(places[owners], out, horizontal), symbols)


def _widths(places: Floats, counts: Floats, boxwex: Any, varwidth: bool) -> Floats:
    gaps = np.diff(np.sort(places))
    usual = 0.8 * (np.quantile(gaps, 0.1) if len(gaps) else 1)
    widths = recycled(numbers(usual if boxwex is None else boxwex, "boxwex").ravel(), len(places))
    return widths * (np.sqrt(counts / counts.max()) if varwidth else 0.5 if len(places) == 1 else 1)


def _draw_strokes(panel: Panel, start: Any, end: Any, style: Style, horizontal: bool) -> None:
    """Strokes between pairs of a place and a value."""
    draw_segments(panel, *turned(start[0], start[1], horizontal), *turned(end[0], end[1], horizontal), style)


def _draw_whiskers(
    panel: Panel, at: Floats, halves: Floats, stats: Floats, style: Style, horizontal: bool
) -> None:
    for tip, hinge in (stats[[0, 1]], stats[[4, 3]]):
        _draw_strokes(panel, (at, tip), (at, hinge), style, horizontal)
        _draw_strokes(panel, (at - halves / 2, tip), (at + halves / 2, tip), style.but(lty=1), horizontal)


def _draw_boxes(
    panel: Panel,
    at: Floats,
    halves: Floats,
    stats: Floats,
    notches: Floats | None,
    style: Style,
    horizontal: bool,
) -> None:
    """Boxes filled with `bg`, and their medians."""
    low, high = stats[[2, 2]] if notches is None else notches
    waist = halves if notches is None else halves / 2
    heights = np.array([stats[1], low, stats[2], high, stats[3]])
    reach = np.array([halves, halves, waist, halves, halves])
    sides = np.concatenate([at + reach, (at - reach)[::-1]]), np.concatenate([heights, heights[::-1]])
    draw_polygons(panel, np.transpose(turned(*sides, horizontal)), style.bg, style.col, style)
    bold = style.but(lwd=3 * style.lwd, lty=1, lend="butt")
    _draw_strokes(panel, (at - waist, stats[2]), (at + waist, stats[2]), bold, horizontal)


@public
def stripchart(
    x: Any,
    *more: Any,
    method: str = "overplot",
    jitter: float = 0.1,
    vertical: bool = False,
    group_names: Any = None,
    at: Any = None,
    **options: Any,
) -> None:
    """Draw the values of each group along a line.

    Parameters
    ----------
    x, *more, at
        As in `boxplot`.
    method, jitter
        What to do with equal values: "overplot", "stack", or "jitter" them by up to `jitter`.
    vertical, group_names
        Whether the values run upwards, and the labels of the groups.
    **options
        Those of `plot`. `col` and `pch` take a value for each group; `add=True` draws over a box plot.

    Examples
    --------
    >>> stripchart(c(1, 2, 2, 3), method="stack", pch=19)
    """
    method = match_choice(method, ("overplot", "jitter", "stack"), "method")
    spread = number(jitter, "jitter")
    groups = groups_of(x, more, options).renamed(group_names)
    titles = replace(groups.titles, xlab="")
    plan = planned(stripchart, options, replace(groups, titles=titles).titles_for(not vertical), pch=0)
    places = groups.places(at)
    samples = [values[np.isfinite(values)] for values in groups.values()]
    room = 0.4 if len(places) == 1 else 2 * spread * (method == "jitter")
    extent = [places.min() - room, places.max() + room + 0.5 * (method == "stack")]
    ticks = Ticks(places, groups.names) if groups.names != ["1"] else None
    with plan.grouped_panel(extent, np.concatenate(samples), ticks, not vertical) as panel:
        step = plan.style.cex[0] * panel.line / 3 * np.ptp(extent) / panel.size[int(not vertical)]
        for group, (place, values) in enumerate(zip(places, samples, strict=True)):
            shifts = np.zeros(len(values))
            if method == "jitter":
                shifts = numbers(runif(len(values), -spread, spread))
            elif method == "stack":
                values = np.sort(values)
                shifts = step * (np.arange(len(values)) - values.searchsorted(values))
            draw_points(panel, *turned(place + shifts, values, not vertical), plan.style.of_mark(group))
