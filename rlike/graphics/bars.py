"""Bar plots."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.core.dispatch import public
from rlike.core.naming import python_name
from rlike.core.types import Floats
from rlike.formulas.parsed import is_formula
from rlike.graphics.legends import legend, legend_size
from rlike.graphics.shading import Shading, draw_shaded_rectangles
from rlike.graphics.style import recycled
from rlike.language.echo import Echo
from rlike.values.atoms import NA, kind_of, number, numbers
from rlike.values.factors import coded
from rlike.values.frames import dimnames_of, matrix_of
from rlike.values.lists import pairs_of
from rlike.values.series import Series, named, names_of
from rlike.values.vectors import vector
lazy from rlike.graphics.colours import grey_ramp, hex_codes
lazy from rlike.graphics.framing import Ticks
lazy from rlike.graphics.lettering import Titles, labels_from
lazy from rlike.graphics.marks import border_colours
lazy from rlike.graphics.panels import Panel
lazy from rlike.graphics.plans import Plan, planned, turned
lazy from rlike.graphics.variables import variables_of

_LEGEND_GAP = 7.2  # in points, from the corner of the panel


class _Bars(NamedTuple):
    """The sides of the bars. Each has a row for each series and a column for each group."""

    left: Floats
    right: Floats
    base: Floats
    top: Floats


@public
def barplot(
    height: Any,
    width: Any = 1,
    space: Any = None,
    names_arg: Any = None,
    legend_text: Any = None,
    beside: bool = False,
    horiz: bool = False,
    density: Any = None,
    angle: Any = 45,
    *,
    border: Any = None,
    axisnames: bool = True,
    cex_names: float | None = None,
    args_legend: Any = None,
    **options: Any,
) -> Any:
    """Draw bars, and return the places of their middles invisibly.

    Parameters
    ----------
    height
        A vector or one-way table; a matrix or two-way table, with a stack or group for each column; or
        a formula such as "y ~ g", with `data` and `subset`.
    width, space
        The widths of the bars, and the space before each in widths; for groups, within and between.
    names_arg, axisnames, cex_names
        The labels of the bars or groups, whether to draw them, and their size.
    legend_text, args_legend
        The entries of a legend, or True for the row names; and a dict of arguments for `legend`.
    beside, horiz : bool
        Whether rows go side by side instead of in a stack, and whether the bars lie down.
    density, angle
        Shading for each series, as in `polygon`.
    border, **options
        The colour of the outlines, and the options of `plot`.

    Examples
    --------
    >>> barplot(c(a=3, b=5), col="steelblue")
    """
    titles = Titles()
    if is_formula(height):
        data, width = (width, 1) if np.ndim(width) == 2 else (None, width)
        height, titles = _heights_by_formula(height, data, options, horiz)
    values, series, groups = _heights(height)
    is_vector = np.ndim(height) < 2
    sides: dict[str, Any] = {f"{'x' if horiz else 'y'}axs": "i", "xpd": True}
    plan = planned(barplot, options, titles, col="grey" if is_vector else grey_ramp(len(values)), **sides)
    is_log = ("x" if horiz else "y") in plan.log
    bars = _laid_out(values, width, space, beside or is_vector, is_vector, is_log)
    middles = (bars.left + bars.right) / 2 if beside or is_vector else (bars.left + bars.right)[0] / 2
    ticks = _name_ticks(middles, groups if names_arg is None else labels_from(names_arg), cex_names)
    entries = labels_from(series if legend_text is True else None if legend_text is False else legend_text)
    _draw_bars(
        plan,
        bars,
        border,
        Shading.of(density, angle),
        ticks if axisnames else None,
        horiz,
        entries,
        args_legend,
    )
    return Echo(barplot).invisible(vector(middles))


def _heights_by_formula(formula: Any, data: Any, options: dict[str, Any], horiz: bool) -> tuple[Any, Titles]:
    variables = variables_of(formula, data, options)
    factors = [coded(x) for x in variables.predictors.values()]
    if len(factors) not in (1, 2):
        raise ValueError("formula must specify one or two categorical variables")
    codes = tuple(factor.codes for factor in factors)
    if np.unique(codes, axis=1).shape[1] < len(codes[0]):
        raise ValueError(
            "duplicated categorical values - use another formula or subset, or aggregate() first"
        )
    values = np.full([len(factor.levels) for factor in factors], NA)
    values[codes] = numbers(variables.response, variables.response_label)
    rows, columns = factors[0].levels, factors[-1].levels
    xlab, ylab = turned(list(variables.predictors)[-1], variables.response_label, horiz)
    heights = named(values, rows) if len(factors) == 1 else matrix_of(values, rows, columns)
    return heights, Titles(xlab=xlab, ylab=ylab)


def _heights(height: Any) -> tuple[Floats, Any, list[str]]:
    """The heights as a matrix, the names of its rows, and the labels of its bars or columns."""
    if kind_of(height) in ("factor", "character") or np.ndim(height) > 2:
        raise TypeError(
            "'height' must be a vector or a matrix of numbers; to count groups, use barplot(table(g))"
        )
    values = numbers(height, "height")
    if not np.isfinite(values).any():
        raise ValueError("need finite 'ylim' values: height has no finite values to plot")
    if values.ndim == 2:
        rows, columns = dimnames_of(height)
        return values, rows, labels_from(columns)
    names = (
        names_of(height) if isinstance(height, Series) or not isinstance(height, pd.Series) else height.index
    )
    return values[:, None], names, labels_from(names)


def _laid_out(values: Floats, width: Any, space: Any, beside: bool, is_vector: bool, is_log: bool) -> _Bars:
    is_grouped = beside and not is_vector
    widths = numbers(width, "width").ravel()
    spaces = numbers(((0, 1) if is_grouped else 0.2) if space is None else space, "space").ravel()
    if not (len(widths) and len(spaces) and np.isfinite(widths).all() and np.isfinite(spaces).all()):
        raise ValueError("'width' and 'space' must be finite numbers")
    if is_log and (values <= 0).any():
        raise ValueError("log scale error: at least one 'height + offset' value <= 0")
    if is_grouped and len(spaces) == 2:
        spaces = np.where(np.arange(len(values)) == 0, spaces[1], spaces[0])
    count, gaps = values.size if beside else values.shape[1], spaces * widths.mean()
    widths = recycled(widths, count)
    right = np.cumsum(recycled(gaps, count) + widths)
    left, right = (
        np.broadcast_to(x.reshape(values.shape[1], -1).T, values.shape) for x in (right - widths, right)
    )
    top = values if beside else values.cumsum(axis=0)
    base = np.full(values.shape, 0.9 * np.nanmin(values) if is_log else 0.0)
    return _Bars(left, right, base if beside else np.vstack([base[:1], top[:-1]]), top)


def _name_ticks(middles: Floats, names: list[str], cex: float | None) -> Ticks | None:
    if not names:
        return None
    places = middles.ravel("F") if len(names) == middles.size else np.atleast_2d(middles).mean(axis=0)
    if len(names) != len(places):
        raise ValueError(f"incorrect number of names: {len(names)} for {middles.size} bars")
    return Ticks(places, names, marked=False, cex=None if cex is None else number(cex, "cex_names"))


def _draw_bars(
    plan: Plan,
    bars: _Bars,
    border: Any,
    shading: Shading,
    ticks: Ticks | None,
    horiz: bool,
    entries: list[str],
    args_legend: Any,
) -> None:
    style, outline = plan.style, border_colours(border, plan.style)
    is_stacked = bool((bars.left == bars.left[0]).all())
    marks = np.arange(bars.top.size) % (len(bars.top) if is_stacked else bars.top.size)
    fills = style.col[marks % len(style.col)]
    left, right, base, top = (side.ravel("F") for side in bars)
    floor = base[:1] if plan.log else -0.01 * top  # R leaves a sliver between the bars and their names
    with plan.grouped_panel([left, right], np.append(floor, top), ticks, horiz, box=False) as panel:
        given: dict[str, Any] = {}
        if entries:
            # As the series lie on the page.
            order = np.arange(len(entries))[:: 1 if is_stacked == horiz else -1]
            keys = shading.at(order)
            given = {
                "legend": [entries[i] for i in order],
                "fill": hex_codes(style.col[order % len(style.col)]),
            }
            given |= {"density": keys.density, "angle": keys.angle}
            given |= {python_name(name): value for name, value in pairs_of(args_legend or {})}
            if "x" not in given:
                _clear_corner(panel, plan, turned(right, top, horiz), entries, horiz)
                given = {"x": "topright", "inset": _LEGEND_GAP / panel.size} | given
        sides = *turned(left, base, horiz), *turned(right, top, horiz)
        draw_shaded_rectangles(panel, sides, fills, outline, style, shading.at(marks))
        if entries:
            legend(**given)


def _clear_corner(
    panel: Panel, plan: Plan, corners: tuple[Floats, Floats], entries: list[str], horiz: bool
) -> None:
    """Lengthen the axis of the values if the legend would hide a bar, unless the user has set it."""
    size = legend_size(panel, entries, plan.style, filled=True) + 2 * _LEGEND_GAP
    side = int(not horiz)
    far = panel.corners[1]
    clearance = far - panel.to_points(*corners)
    hidden = clearance[(clearance < size).all(axis=1), side]
    if len(hidden) and not plan.add and (plan.xlim, plan.ylim)[side] is None:
        length = panel.size[side]
        panel.make_room("xy"[side], length * (size[side] - hidden.min()) / (length - hidden.min()))
