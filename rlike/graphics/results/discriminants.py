"""`plot` of a fit from `lda`, which shows the scores, and of one from `qda`, which shows the posteriors."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import special

from rlike.core.naming import match_choice
from rlike.core.types import Floats
from rlike.graphics.densities import density
from rlike.graphics.histograms import breaks_for, cell_counts
from rlike.graphics.matrices import pairs
from rlike.graphics.plotting import plot
from rlike.graphics.style import Style
from rlike.models.discriminants.linear import LinearDiscriminants
from rlike.models.discriminants.quadratic import QuadraticDiscriminants
from rlike.values.atoms import number, numbers
from rlike.values.factors import Coded
from rlike.values.frames import matrix_of
lazy from rlike.graphics.framing import frame_style
lazy from rlike.graphics.lettering import Titles, draw_titles, stamp_outline
lazy from rlike.graphics.marks import draw_line, draw_rectangles, draw_stamps
lazy from rlike.graphics.panels import Panel, current_panel, own_page, styled
lazy from rlike.graphics.plans import Plan, planned
lazy from rlike.inference.influence.abbreviation import abbreviated

_MOST_STACKED = 6


@plot.register(LinearDiscriminants)
def plot_lda(
    x: LinearDiscriminants, *, dimen: int | None = None, abbrev: Any = False, **options: Any
) -> None:
    count = x.axis_count(dimen)
    # As in R, zero lies amid the group means, whatever the prior.
    scores = x.projected(x.matrix, x.mean_array.mean(axis=0), x.axes[:, :count], np.asarray)
    groups = x.groups.factor
    if count == 1:
        _draw_by_group(scores[:, 0], groups, **options)
        return
    length = 4 if abbrev is True else int(number(abbrev, "abbrev"))
    names = abbreviated(groups.levels, length) if length > 0 else list(groups.levels)
    options = {"cex": 0.7, "col": groups.codes + 1, **options}

    def draw_names(panel: Panel, across: Floats, up: Floats, style: Style) -> None:
        draw_stamps(
            panel, across, up, [stamp_outline(panel, name, style) for name in names], groups.codes, style
        )

    def draw_cell(across: Any, up: Any, **pars: Any) -> None:
        draw_names(current_panel(), numbers(across), numbers(up), styled(plot_lda, pars))

    if count > 2:
        pairs(matrix_of(scores, None, x.axis_names[:count]), panel=draw_cell, **options)
        return
    plan = planned(plot_lda, options, Titles(xlab="LD1", ylab="LD2"), asp=1)
    across = scores[:, 0]
    room = np.array([-0.04, 0.04]) * np.ptp(across)  # for the names at either end
    with plan.panel(room + np.array([across.min(), across.max()]), scores[:, 1]) as panel:
        draw_names(panel, across, scores[:, 1], plan.style)


@plot.register(QuadraticDiscriminants)
def plot_qda(x: QuadraticDiscriminants, *, breaks: Any = None, **options: Any) -> None:
    """Of two groups, the posterior of the second; of more, each row's posterior for its own group."""
    groups = x.groups.factor
    posterior = special.softmax(x.log_densities(x.matrix) + np.log(x.prior_array), axis=1)
    is_pair = len(groups.levels) == 2
    values = posterior[np.arange(len(posterior)), 1 if is_pair else groups.codes]
    main = f"Posterior probability of {groups.levels[1] if is_pair else 'the true group'}"
    edges = np.linspace(0, 1, 21) if breaks is None else breaks
    _draw_by_group(values, groups, breaks=edges, main=options.pop("main", main), **options)


def _draw_by_group(
    values: Floats,
    groups: Coded,
    /,
    type: str = "histogram",
    nbins: int = 25,
    breaks: Any = None,
    ymax: float = 0,
    sep: bool | None = None,
    **options: Any,
) -> None:
    """A histogram or a density for each group, all on the same scales."""
    type = match_choice(type, ("histogram", "density", "both"), "type")
    plan = planned(plot, options, Titles(), ("dimen", "type", "nbins", "breaks", "ymax", "sep"), col=5)
    samples = [np.sort(values[groups.codes == code]) for code in range(len(groups.levels))]
    edges = breaks_for(np.array([values.min(), values.max()]), nbins if breaks is None else breaks)
    bars = [cell_counts(x, edges) / (len(x) * np.diff(edges)) if type != "density" else None for x in samples]
    curves = [density(x) if type != "histogram" and len(x) > 1 else None for x in samples]
    tops = [*(x.max() for x in bars if x is not None), *(numbers(x.y).max() for x in curves if x is not None)]
    ylim, plain = (0, max([number(ymax, "ymax"), *tops])), frame_style(plan.style)

    def draw_group(panel: Panel, code: int) -> None:
        if (heights := bars[code]) is not None:
            draw_rectangles(panel, edges[:-1], 0, edges[1:], heights, plan.style.col, plain.fg, plain)
        if (curve := curves[code]) is not None:
            draw_line(panel, numbers(curve.x), numbers(curve.y), plain)

    share_panel = type == "density" if sep is None else not sep
    if share_panel:
        titles = plan.titles.but(xlab=plan.titles.xlab or "LD1")
        with replace(plan, titles=titles).panel(edges, ylim, box=False) as panel:
            for code in range(len(samples)):
                draw_group(panel, code)
    else:
        _stack(plan, groups.levels, edges, ylim, draw_group)


def _stack(plan: Plan, names: Sequence[str], x: Any, y: Any, draw: Callable[[Panel, int], None]) -> None:
    """A page with a panel for each group, under one title."""
    rows = math.ceil(len(names) / (columns := math.ceil(len(names) / _MOST_STACKED)))
    main, titles = plan.titles.main, replace(plan.titles, main="")
    with own_page(rows, columns, mar=(4.6, 4.1, 1.1, 2.1), oma=(0, 0, 3 if main else 1, 0), pty="m"):
        for code, name in enumerate(names):
            own = replace(plan, titles=titles.but(xlab=titles.xlab or f"group {name}"))
            with own.panel(x, y, box=False) as panel:
                draw(panel, code)
        style = plan.style.but(cex_main=plan.style.cex_main / panel.layout.cex)
        draw_titles(panel, Titles(main), style, outer=True)
