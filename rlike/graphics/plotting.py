"""`plot`, which picks the picture that suits its data."""

from contextlib import nullcontext
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.dispatch import generic
from rlike.core.records import Record
from rlike.formulas.parsed import is_formula
from rlike.graphics.bars import barplot
from rlike.graphics.boxes import boxplot, stripchart
from rlike.graphics.curves import draw_function
from rlike.graphics.densities import Density
from rlike.graphics.histograms import Histogram, draw_histogram
from rlike.graphics.matrices import pairs
from rlike.language.echo import Echo
from rlike.values.atoms import numbers
from rlike.values.factors import coded
from rlike.values.frames import Matrix, Table, frame
from rlike.values.series import OneWayTable, named
lazy from rlike.graphics.coordinates import argument_labels, columns_of, is_grouping, points_of
lazy from rlike.graphics.groups import split
lazy from rlike.graphics.lettering import Titles
lazy from rlike.graphics.marks import draw_rules, draw_series, plot_type
lazy from rlike.graphics.mosaics import draw_counts, draw_mosaic, draw_spines
lazy from rlike.graphics.panels import grid_for, shared_page
lazy from rlike.graphics.plans import draw_scatter, planned
lazy from rlike.graphics.variables import variables_of


@generic
def plot(x: Any, y: Any = None, type: str | None = None, **options: Any) -> Any:
    """Draw the picture that suits the data.

    Numbers give a scatter plot; numbers by a factor, box plots; a factor, bars; a factor by anything, a
    spine plot; a frame, `pairs`; a table, needles or a mosaic; a function or a `density`, its curve; and a
    fit, its diagnostic panels. The results of `lda`, `qda`, `roc`, `confusionMatrix`, `TukeyHSD`,
    `regsubsets`, `boxcox` and `boot` have pictures of their own, with R's arguments.

    Parameters
    ----------
    x, y
        The data. A formula such as "y ~ x" takes `data` and `subset`, and then `col`, `pch`, `bg` and
        `cex` may be R code on the data.
    type : str
        "p" points, "l" lines, "b" both, "o" overplotted, "c" links, "h" needles, "s" steps, "n" nothing.
    main, sub, xlab, ylab
        The titles. By default the axes are labelled with what the call says.
    xlim, ylim, log, asp
        The limits; "x", "y" or "xy" for logarithmic axes; the length of a unit of y over one of x.
    axes, frame_plot, add : bool
        Whether to draw the axes and the box, and whether to draw on the current plot instead.
    which, id_n
        For a fit: the panels, of 1 to 6 (by default 1, 2, 3 and 5), and how many extreme rows to name (3).
    caption, sub_caption, cex_caption, labels_id, cex_id, label_pos
        For a fit: the panels' titles and the page's; the names of the rows, their size and their side.
    add_smooth, iter_smooth, qqline, cook_levels, cook_col, cook_lty, ask
        For a fit: the smooth, the line of the quantile plot, and Cook's contours. `ask` must be False.
    from_, to, n
        For a function: the range, and the number of points.
    freq, border, labels, density, angle, zero_line
        For a `hist`, as there; for a `density`, whether to draw the line at 0.
    dimen, abbrev, breaks
        For `lda`: how many discriminants, and whether to shorten the groups' names. For histograms of
        `lda` and `qda`: the cells.
    legacy_axes, mar, grid, grid_col, identity, identity_col, identity_lty, identity_lwd
        For `roc`: whether the axis is 1 - specificity; the margins, the grid and the diagonal.
    print_auc, print_auc_x, print_auc_y, print_auc_col, print_auc_cex
        For `roc`: whether to write the area, where and how.
    print_thres, print_thres_best_method, print_thres_col, print_thres_cex
        For `roc`: the thresholds to mark, and how.
    auc_polygon, auc_polygon_col, max_auc_polygon, max_auc_polygon_col
        For `roc`: shade the area under the curve, and the largest possible area.
    scale : str
        For `regsubsets`: rank the models by "bic", "Cp", "adjr2" or "r2". `labels` names the columns.
    index, t0, t, nclass, qdist, df
        For `boot`: which statistic, or its value and replicates; the number of cells; and "norm", or
        "chisq" with its degrees of freedom, for the quantile plot.
    **options
        Graphical parameters such as `col`, `pch`, `lty`, `lwd`, `cex` and `las`: see `par`.

    Examples
    --------
    >>> cars = data("cars")
    >>> plot(cars.speed, cars.dist, pch=19, col="grey40")
    >>> plot("dist ~ speed", data=cars, log="xy", main="Stopping distance")
    """
    options |= {} if type is None else {"type": type}
    if is_formula(x):
        return _plot_formula(x, y, options)
    echo = Echo(plot)
    return echo.invisible(_plot_vectors(x, y, *argument_labels(echo), options))


def _plot_vectors(x: Any, y: Any, xlab: str, ylab: str, options: dict[str, Any]) -> Any:
    if isinstance(x, str):
        raise TypeError(f'cannot plot the text {x!r}; a formula has a tilde: plot("y ~ x", data=d)')
    if isinstance(x, Record) or np.ndim(x) != 1 or not is_grouping(x):
        return draw_scatter(plot, points_of(x, y, xlab, ylab), **options)
    if y is None:
        groups = coded(x)
        return barplot(named(groups.counts(), groups.levels), **options)
    options.pop("type", None)  # as in R, a plot by groups has no types
    if is_grouping(y):
        return draw_spines(plot, x, y, Titles(xlab=xlab, ylab=ylab), **options)
    return boxplot(split(y, {xlab: x}, ylab), **options)


def _plot_formula(formula: Any, data: Any, options: dict[str, Any]) -> None:
    """The response against each predictor in turn; without one, the predictors against each other."""
    variables = variables_of(formula, data, options, by_row=True)
    response, label, predictors = variables.response, variables.response_label, variables.predictors
    if response is None:
        _plot_frame(frame(predictors), **options)
        return
    if not predictors:
        _plot_vectors(response, None, label, "", options)
        return
    with shared_page(*grid_for(len(predictors))) if len(predictors) > 1 else nullcontext():
        for name, x in predictors.items():
            if is_grouping(response):
                draw_spines(plot, x, response, Titles(xlab=name, ylab=label), **options)
            else:
                _plot_vectors(x, response, name, label, dict(options))


@plot.register(pd.DataFrame)
def _plot_frame(x: pd.DataFrame, y: Any = None, **options: Any) -> None:
    if is_formula(y):
        return _plot_formula(y, x, options)
    columns = columns_of(x)
    if y is not None and len(columns) != 1:
        raise TypeError(f"x has {len(columns)} columns, so it takes no y; give two vectors, or a formula")
    if len(columns) == 2:
        _plot_vectors(columns[0][1], columns[1][1], columns[0][0], columns[1][0], options)
    elif len(columns) != 1:
        pairs(frame({name: coded(v).as_factor() if is_grouping(v) else v for name, v in columns}), **options)
    elif y is not None or is_grouping(columns[0][1]):
        _plot_vectors(columns[0][1], y, columns[0][0], Echo(plot).text("y", 1), options)
    else:
        stripchart(columns[0][1], xlab=options.pop("xlab", columns[0][0]), **options)
    return None


@plot.register(Matrix)
def _plot_matrix(x: Matrix, y: Any = None, type: str = "p", **options: Any) -> None:
    draw_scatter(plot, points_of(x, y, *argument_labels(Echo(plot))), type, **options)


@plot.register(OneWayTable)
def _plot_counts(x: OneWayTable, type: str = "h", **options: Any) -> None:
    draw_counts(plot, x, Echo(plot).text("x", 0), type, options)


@plot.register(Table)
def _plot_table(x: Table, **options: Any) -> None:
    draw_mosaic(plot, x, Echo(plot).text("x", 0), **options)


@plot.register(FunctionType, BuiltinFunctionType, MethodType, np.ufunc, partial)
def _plot_function(
    x: Any, from_: Any = None, to: Any = None, n: int = 101, type: str = "l", **options: Any
) -> Any:
    echo = Echo(plot)
    if from_ is None and to is None and options.get("xlim") is None and not options.get("add"):
        from_, to = 0, 1
    name = "f(x)" if echo.node("x", 0) is None else echo.text("x", 0)
    return echo.invisible(draw_function(plot, x, name, from_, to, n, type, options))


@plot.register(Density)
def _plot_density(x: Density, type: str = "l", zero_line: bool = True, **options: Any) -> None:
    xlab = f"N = {x.n}   Bandwidth = {x.bw:.4g}"
    titles = Titles(x.call.replace("density.default", "density", 1), xlab=xlab, ylab="Density")
    type, plan = plot_type(type), planned(plot, options, titles)
    with plan.panel(x.x, x.y) as panel:
        if zero_line:
            draw_rules(panel, "y", 0, plan.style.but(col="gray", lty=1, lwd=0.5))
        draw_series(panel, numbers(x.x), numbers(x.y), type, plan.style)


plot.register(Histogram)(draw_histogram)
