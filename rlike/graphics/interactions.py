"""The plot of cell means that shows whether two factors interact."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import without_levels
from rlike.base.totals import mean
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.types import Floats, Ints
from rlike.graphics.curves import COLUMN_SYMBOLS, draw_columns
from rlike.graphics.legends import legend as add_legend
from rlike.graphics.legends import legend_size
from rlike.graphics.style import recycled
from rlike.language.echo import Echo
from rlike.values.atoms import NA, bare, number
from rlike.values.factors import coded
from rlike.values.vectors import vector
lazy from rlike.graphics.coordinates import check_lengths
lazy from rlike.graphics.framing import Ticks
lazy from rlike.graphics.groups import split
lazy from rlike.graphics.lettering import Titles, labels_from
lazy from rlike.graphics.plans import planned


@public
def interaction_plot(
    x_factor: Any,
    trace_factor: Any,
    response: Any,
    fun: Callable[[Any], Any] = mean,
    type: str = "l",
    legend: bool = True,
    trace_label: Any = None,
    fixed: bool = False,
    *,
    leg_bty: str = "n",
    xtick: bool = False,
    **options: Any,
) -> None:
    """Plot the mean response against one factor, with a line for each level of another.

    Parameters
    ----------
    x_factor, trace_factor, response
        Three vectors of one length.
    fun
        The summary of each cell.
    type : str
        "l", "p", "b", "o" or "c", as in `plot`.
    legend, trace_label, fixed, leg_bty
        Whether to draw a legend; its title; whether it keeps the order of the levels; "o" for a box.
    xtick, **options
        Whether the levels get ticks, and the options of `plot`. `col`, `lty` and `pch` go by line.

    Examples
    --------
    >>> looms = data("warpbreaks")
    >>> interaction_plot(looms.tension, looms.wool, looms.breaks, type="b")
    """
    echo, type = Echo(interaction_plot), match_choice(type, "lpboc", "type")
    check_lengths(trace_factor, response)
    levels, traces = coded(x_factor), list(coded(trace_factor).levels)
    cells = split(response, {"x_factor": x_factor, "trace_factor": trace_factor}, "response").samples
    y = np.reshape([number(fun(vector(x)), "fun") if len(x) else NA for x in cells], (len(traces), -1)).T
    x = _places(levels.levels, levels.ordered)
    summary = echo.text("fun", 3) if echo.is_given("fun", 3) else "mean"
    titles = Titles(xlab=echo.text("x_factor", 0), ylab=f"{summary} of {echo.text('response', 2)}")
    looks: dict[str, Any] = {"lty": range(len(traces), 0, -1), "col": 1, "pch": COLUMN_SYMBOLS}
    looks |= {name: options[name] for name in (*looks, "lwd") if options.get(name) is not None}
    plan = planned(interaction_plot, options, titles, **looks)
    heading = echo.text("trace_factor", 1) if trace_label is None else "\n".join(labels_from(trace_label))
    room = 0.06 * np.ptp(x)
    ticks = Ticks(x, list(levels.levels), xtick)
    with plan.panel([x.min() - room, x.max() + room], y, xticks=ticks) as panel:
        if legend and plan.xlim is None:
            panel.make_room("x", legend_size(panel, traces, plan.style, heading)[0])
        draw_columns(panel, np.broadcast_to(x[:, None], y.shape), y, [type], plan.style)
        if legend:
            order = np.arange(len(traces)) if fixed else np.argsort(-y[-1], kind="stable")
            unused = {"l": ["pch"], "c": ["pch"], "p": ["lty", "lwd"]}.get(type, [])
            keys = {name: _in_order(look, order) for name, look in looks.items() if name not in unused}
            add_legend("topright", [traces[i] for i in order], title=heading, bty=leg_bty, inset=0.02, **keys)


def _places(levels: tuple[str, ...], ordered: bool) -> Floats:
    """Ordered levels that are numbers lie at their values."""
    values = np.asarray(pd.to_numeric(list(levels), errors="coerce"), float)
    return values if ordered and np.isfinite(values).all() else np.arange(1.0, len(levels) + 1)


def _in_order(look: Any, order: Ints) -> Any:
    return recycled(bare(without_levels(look)).ravel(), len(order))[order]
