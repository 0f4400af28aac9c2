"""Plots of counts: needles for a one-way table, a mosaic for a two-way one, and spine plots."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.core.types import Floats
from rlike.graphics.colours import grey_ramp
from rlike.graphics.coordinates import check_lengths, is_grouping
from rlike.graphics.framing import Ticks, draw_axis, frame_style
from rlike.graphics.histograms import breaks_for, finite_sample
from rlike.graphics.lettering import Titles, labels_from
from rlike.graphics.marks import draw_rectangles, draw_series, plot_type
from rlike.graphics.panels import Panel
from rlike.graphics.plans import Plan, planned
from rlike.graphics.style import Style, recycled
from rlike.values.atoms import numbers
from rlike.values.factors import coded
from rlike.values.labels import title_of

_GAP = 0.02  # between tiles, as a share of the panel


def draw_counts(caller: Any, table: pd.Series, name: str, type: str, options: dict[str, Any]) -> None:
    """A needle for each level, at its value if all levels are numbers."""
    levels = labels_from(table.index)
    values = np.asarray(pd.to_numeric(levels, errors="coerce"), float)
    is_numeric = bool(np.isfinite(values).all())
    x, counts = values if is_numeric else np.arange(1.0, len(levels) + 1), numbers(table)
    type = plot_type(type)
    plan = planned(caller, options, Titles("", "", title_of(table.index) or "", name), lwd=2)
    with plan.panel(x, np.append(counts, 0), box=is_numeric, xticks=Ticks(x, levels)) as panel:
        draw_series(panel, x, counts, type, plan.style)


def _stacked(counts: Floats, gap: float) -> tuple[Floats, Floats]:
    """The starts and ends of parts of the unit interval, in proportion to the counts along the last axis."""
    parts = counts.shape[-1]
    gap = min(gap, 0.5 / parts)
    lengths = np.nan_to_num(counts / counts.sum(axis=-1, keepdims=True)) * (1 - gap * (parts - 1))
    ends = lengths.cumsum(axis=-1) + gap * np.arange(parts)
    return ends - lengths, ends


def _draw_tiles(
    panel: Panel, counts: Floats, gaps: tuple[float, float], style: Style
) -> tuple[Floats, Floats]:
    """A column for each row of `counts`, cut from the top down. Gives where to label the rows and columns."""
    (left, right), (top, bottom) = _stacked(counts.sum(axis=1), gaps[0]), _stacked(counts, gaps[1])
    fills = np.tile(recycled(style.col, counts.shape[1]), (len(counts), 1))
    left_sides, right_sides = np.repeat([left, right], counts.shape[1], axis=1)
    draw_rectangles(
        panel, left_sides, 1 - bottom.ravel(), right_sides, 1 - top.ravel(), fills, style.fg, style
    )
    if not counts[0].all():  # labels beside the first column would fall on each other
        top, bottom = _stacked(np.ones_like(counts), 0)
    return (left + right) / 2, 1 - (top[0] + bottom[0]) / 2


def _unit_plan(caller: Any, counts: Floats, options: dict[str, Any], titles: Titles, col: Any) -> Plan:
    if not (np.isfinite(counts) & (counts >= 0)).all() or not counts.any():
        raise ValueError("the table must hold counts that are not missing or negative, and not all zero")
    return planned(caller, options, titles, col=col, xaxs="i", yaxs="i", xpd=True)


def draw_mosaic(caller: Any, table: pd.DataFrame, name: str, color: Any = None, **options: Any) -> None:
    counts = numbers(table)
    titles = Titles(name, xlab=title_of(table.index) or "", ylab=title_of(table.columns) or "")
    fill = (
        grey_ramp(counts.shape[1]) if color is True else "grey" if color is None or color is False else color
    )
    plan = _unit_plan(caller, counts, {"mgp": (1.5, 0.4, 0), "cex_axis": 0.8} | options, titles, fill)
    with plan.panel([0, 1], [0, 1], box=False, xticks=None, yticks=None) as panel:
        across, up = _draw_tiles(panel, counts, (_GAP, _GAP), plan.style)
        for side, places, names in ((3, across, table.index), (2, up, table.columns)):
            draw_axis(panel, side, frame_style(plan.style), Ticks(places, labels_from(names), marked=False))


def draw_spines(caller: Any, x: Any, y: Any, titles: Titles, breaks: Any = "Sturges", **options: Any) -> None:
    """The shares of the levels of `y`, for each level of `x` or each cell of its histogram."""
    check_lengths(x, y)
    outcome = coded(y)
    if is_grouping(x):
        cells, names, _ = coded(x)
    else:
        edges, values = breaks_for(finite_sample(x), breaks), numbers(x)
        cells = np.where(
            values == edges[0], 0, np.where(values <= edges[-1], edges.searchsorted(values) - 1, -1)
        )
        names = tuple(labels_from(edges))
    counts = np.zeros((len(names) - (not is_grouping(x)), len(outcome.levels)))
    known = (cells >= 0) & (outcome.codes >= 0)
    np.add.at(counts, (cells[known], outcome.codes[known]), 1)
    plan = _unit_plan(caller, counts, options, titles, grey_ramp(counts.shape[1]))
    style = plan.style._replace(col=recycled(plan.style.col, counts.shape[1])[::-1])  # from the bottom up
    with plan.panel([0, 1], [0, 1], box=False, xticks=None, yticks=None) as panel:
        across, up = _draw_tiles(panel, counts, (_GAP * is_grouping(x), 0), style)
        if not is_grouping(x):
            across = np.append(0, _stacked(counts.sum(axis=1), 0)[1])
        draw_axis(panel, 1, frame_style(style), Ticks(across, list(names), marked=not is_grouping(x)))
        draw_axis(panel, 2, frame_style(style), Ticks(up, list(outcome.levels), marked=False))
        draw_axis(panel, 4, frame_style(style).but(mgp=(3, 0.7, 0)))
