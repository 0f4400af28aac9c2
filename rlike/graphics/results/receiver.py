"""`plot` and `lines` of a ROC curve, in pROC's coordinates: specificity falls from left to right."""

from typing import Any

import numpy as np

from rlike.classifiers.coordinates import coords
from rlike.classifiers.curves import Roc, area_under
from rlike.core.types import Floats
from rlike.graphics.additions import lines
from rlike.graphics.plotting import plot
from rlike.graphics.style import Style, finite_numbers
from rlike.language.echo import Echo
from rlike.printing.numbers import format_numbers
from rlike.values.atoms import kind_of, number, numbers
lazy from rlike.graphics.colours import rgba
lazy from rlike.graphics.framing import ROUND_NUMBERS, Ticks, frame_style
lazy from rlike.graphics.lettering import Titles, draw_text
lazy from rlike.graphics.marks import (
    draw_points,
    draw_polygons,
    draw_rules,
    draw_series,
    draw_slope,
    plot_type,
)
lazy from rlike.graphics.panels import Panel, margins, span
lazy from rlike.graphics.plans import planned
lazy from rlike.graphics.ticks import linear_ticks

_MOST_THRESHOLDS = 1000


@plot.register(Roc)
def plot_roc(
    x: Roc,
    add: bool = False,
    *,
    type: str = "l",
    legacy_axes: bool = False,
    mar: Any = (4.1, 4.1, 2.1, 2.1),
    identity: bool | None = None,
    identity_col: Any = "darkgrey",
    identity_lty: Any = 1,
    identity_lwd: Any = 1,
    print_thres: Any = False,
    print_thres_col: Any = "black",
    print_thres_cex: Any = 1,
    print_thres_best_method: str = "youden",
    print_auc: bool = False,
    print_auc_x: float | None = None,
    print_auc_y: float | None = None,
    print_auc_col: Any = None,
    print_auc_cex: Any = 1,
    grid: Any = False,
    grid_col: Any = "#DDDDDD",
    auc_polygon: bool = False,
    auc_polygon_col: Any = "gainsboro",
    max_auc_polygon: bool = False,
    max_auc_polygon_col: Any = "#EEEEEE",
    **options: Any,
) -> Roc:
    whole, type = x.whole, plot_type(type)
    plan = planned(
        plot_roc, options, _titles(x, legacy_axes), add=add, xlim=(whole, 0), asp=1, lwd=2, mgp=(2.5, 1, 0)
    )
    plain, rules = frame_style(plan.style), _grid_rules(grid, whole)
    diagonal = plain.but(col=identity_col, lty=identity_lty, lwd=identity_lwd)
    mesh = plain.but(col=grid_col, lty=3)
    cuts = _thresholds(x, print_thres, print_thres_best_method)
    cut_style = plain.but(col=print_thres_col, cex=print_thres_cex)
    area_style = plan.style.but(col=print_auc_col, cex=print_auc_cex, adj=(0, 1))
    place = np.array(
        [[whole / 2 if at is None else number(at, "print_auc_x and _y")] for at in (print_auc_x, print_auc_y)]
    )
    shades = [(_square(whole), rgba(max_auc_polygon_col))] if max_auc_polygon else []
    shades += [(_region_under(x), rgba(auc_polygon_col))] if auc_polygon else []
    ticks = _reversed_ticks(span(None, plan.xlim, "x"), whole) if legacy_axes else ROUND_NUMBERS
    with (
        margins(tuple(finite_numbers(4)(mar, "mar"))),
        plan.panel(None, (0, whole), xticks=ticks) as panel,
    ):
        for corners, fill in shades:
            draw_polygons(panel, [corners], fill, plain.fg, plain)
        for axis, places in zip("xy", rules, strict=True):
            draw_rules(panel, axis, places, mesh)
        if identity or (identity is None and not add):
            draw_slope(panel, whole, -1, diagonal)
        draw_series(panel, numbers(x.specificities), numbers(x.sensitivities), type, plan.style)
        _draw_thresholds(panel, cuts, x.percent, cut_style)
        if print_auc:
            draw_text(panel, place[0], place[1], [_area_label(x)], area_style)
    return Echo(plot).invisible(x)


@lines.register(Roc)
def _add_curve(x: Roc, lwd: Any = 2, **pars: Any) -> None:
    lines(x.specificities, x.sensitivities, lwd=lwd, **pars)


def _titles(curve: Roc, legacy_axes: bool) -> Titles:
    unit, start = " (%)" * curve.percent, f"{curve.whole:g} - " if legacy_axes else ""
    return Titles(xlab=f"{start}Specificity{unit}", ylab=f"Sensitivity{unit}")


def _reversed_ticks(limits: tuple[float, float], whole: float) -> Ticks:
    at = linear_ticks(min(limits), max(limits))
    return Ticks(at, format_numbers((whole - at).round(12), 7))


def _grid_rules(grid: Any, whole: float) -> list[Floats]:
    """The places of the vertical and the horizontal lines, from flags or from the steps between them."""
    unit = whole / 10 if kind_of(grid) == "logical" else 1
    steps = unit * np.resize(finite_numbers(1, 2)(grid, "grid"), 2)
    if ((steps != 0) & (steps < whole / 1000)).any():
        raise ValueError(f"'grid' takes True, or the step between lines: {whole / 1000:g} or more")
    return [np.arange(0, whole + step / 1e6, step) if step else np.empty(0) for step in steps]


def _square(whole: float) -> Floats:
    return whole * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


def _region_under(curve: Roc) -> Floats:
    return np.vstack([np.column_stack([curve.specificities, curve.sensitivities]), [0, 0]])


def _thresholds(curve: Roc, which: Any, best_method: str) -> Floats:
    """A row of threshold, specificity and sensitivity for each point to mark."""
    if which is None or which is False or (isinstance(which, str) and which == "no"):
        return np.empty((0, 3))
    cuts = np.asarray(coords(curve, "best" if which is True else which, best_method=best_method), float)
    if len(cuts) > _MOST_THRESHOLDS:
        raise ValueError(f'print_thres names {len(cuts):,} thresholds, too many to read; use "best" or a few')
    return cuts


def _draw_thresholds(panel: Panel, cuts: Floats, percent: bool, style: Style) -> None:
    pattern = "{:.1f} ({:.1f}%, {:.1f}%)" if percent else "{:.3f} ({:.3f}, {:.3f})"
    labels = [pattern.format(*cut).replace("inf", "Inf") for cut in cuts]
    draw_points(panel, cuts[:, 1], cuts[:, 2], style.but(pch=20))
    draw_text(panel, cuts[:, 1], cuts[:, 2], labels, style.but(adj=(-0.05, 1.25)))


def _area_label(curve: Roc) -> str:
    show = ("{:.1f}%" if curve.percent else "{:.3f}").format
    label = f"AUC: {show(float(area_under(curve)))}"
    if curve.ci is None:
        return label
    low, _, high = numbers(curve.ci)
    return f"{label} ({show(low)}\N{EN DASH}{show(high)})"
