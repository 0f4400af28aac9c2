"""The matrix of scatter plots."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.formulas.parsed import is_formula
from rlike.graphics.additions import points
from rlike.graphics.style import Style
from rlike.values.atoms import kind_of, number
from rlike.values.vectors import vector
lazy from rlike.graphics.coordinates import columns_of, places_of, points_of
lazy from rlike.graphics.framing import draw_axis, draw_box, frame_style
lazy from rlike.graphics.lettering import Titles, draw_text, draw_titles, labels_from, text_width
lazy from rlike.graphics.marks import draw_line, draw_points
lazy from rlike.graphics.panels import Panel, current_panel, new_panel, own_page, span, styled
lazy from rlike.graphics.smoother import lowess_curve
lazy from rlike.graphics.variables import variables_of

PanelFunction = Callable[..., Any]

_MOST_COLUMNS = 30
_AS_PANEL: Any = "panel"  # the default of lower_panel and upper_panel, since None leaves them empty


@public
def pairs(
    x: Any,
    data: Any = None,
    *,
    labels: Any = None,
    panel: PanelFunction = points,
    lower_panel: PanelFunction | None = _AS_PANEL,
    upper_panel: PanelFunction | None = _AS_PANEL,
    diag_panel: PanelFunction | None = None,
    main: Any = None,
    gap: float = 1,
    cex_labels: float | None = None,
    **pars: Any,
) -> None:
    """Plot each column against each other one.

    Parameters
    ----------
    x, data
        A frame or matrix; or a formula such as "~ a + b + c", with `data` and `subset`.
    labels, cex_labels
        The names on the diagonal, and their size.
    panel, lower_panel, upper_panel, diag_panel
        Functions of `x`, `y` and `**pars` that draw into a panel, such as `panel_smooth`. None leaves a
        triangle empty. `diag_panel` takes only `x`.
    main, gap
        The title, and the space between panels in lines.
    **pars
        Graphical parameters such as `col` and `pch`.

    Examples
    --------
    >>> pairs(data("trees"), pch=19, lower_panel=panel_smooth)
    """
    names, columns = _variables(x, data, pars)
    names = names if labels is None else labels_from(labels)
    if len(names) != len(columns):
        raise ValueError(f"'labels' must have one value for each of {len(columns)} columns, not {len(names)}")
    style, titles = styled(pairs, pars), Titles().but(main)
    limits = [span(column, None, "x") for column in columns]
    lower, upper = (panel if given is _AS_PANEL else given for given in (lower_panel, upper_panel))
    count, margin = len(columns), number(gap, "gap") / 2
    with own_page(count, count, mar=(margin,) * 4, oma=(4, 4, 6 if titles.main else 4, 4), pty="m"):
        for row, column in np.ndindex(count, count):
            cell = new_panel(style, limits[column], limits[row])
            draw = diag_panel if row == column else lower if row > column else upper
            if draw is not None:
                draw(*(vector(columns[i].copy()) for i in dict.fromkeys((column, row))), **pars)
            if row == column:
                _draw_name(cell, names, row, style, cex_labels, raised=draw is not None)
            if draw is not None or row == column:
                draw_box(cell, frame_style(style))
                for side in _ruled_sides(row, column, count, alternate=None not in (lower, upper)):
                    draw_axis(cell, side, frame_style(style))
        draw_titles(cell, titles, style.but(cex_main=style.cex_main / cell.layout.cex), line=3, outer=True)


def _variables(x: Any, data: Any, pars: dict[str, Any]) -> tuple[list[str], list[Floats]]:
    if is_formula(x):
        variables = variables_of(x, data, pars, by_row=True)
        response = [] if variables.response is None else [(variables.response_label, variables.response)]
        named = [*response, *variables.predictors.items()]
    elif data is not None:
        raise TypeError("pairs() takes one frame or matrix; join vectors with data_frame() or cbind()")
    else:
        named = columns_of(x, "var {}") if np.ndim(x) == 2 else []
    if len(named) < 2:
        raise ValueError("only one column in the argument to 'pairs': give a frame or matrix of two or more")
    if len(named) > _MOST_COLUMNS:
        raise ValueError(f"figure margins too large for {len(named)} columns; choose at most {_MOST_COLUMNS}")
    for name, column in named:
        if kind_of(column) == "character":
            raise TypeError(f"non-numeric argument to 'pairs': {name} is text; drop it, or make it a factor")
        if not np.isfinite(places_of(column, name)).any():
            raise ValueError(f"need finite 'xlim' values: {name} has no finite values to plot")
    return [name for name, _ in named], [places_of(column, name) for name, column in named]


def _ruled_sides(row: int, column: int, count: int, alternate: bool) -> list[int]:
    """The sides of a panel that get an axis. Around a full matrix, neighbours take turns."""
    at_edge = {1: row == count - 1, 2: column == 0, 3: row == 0, 4: column == count - 1}
    has_turn = {1: column % 2 == 0, 2: row % 2 == 1, 3: column % 2 == 1, 4: row % 2 == 0}
    return [side for side in at_edge if at_edge[side] and (has_turn[side] or not alternate)]


def _draw_name(
    panel: Panel, names: list[str], which: int, style: Style, cex: float | None, raised: bool
) -> None:
    plain = frame_style(style).but(cex=1, xpd=True)
    if cex is None:
        widest = max(text_width(panel, name, plain) for name in names)
        cex = float(np.clip(0.9 * panel.size[0] / max(widest, 1), 0.5, 2))
    x, y = panel.to_data(panel.corners[:1] + panel.size * (0.5, 0.85 if raised else 0.5)).T
    draw_text(panel, x, y, [names[which]], plain.but(cex=cex))


@public
def panel_smooth(x: Any, y: Any, col_smooth: Any = 2, span: float = 2 / 3, **pars: Any) -> None:
    """Add points and their `lowess` line to the current plot: a `panel` for `pairs`.

    Parameters
    ----------
    x, y, **pars
        As in `points`.
    col_smooth, span
        The colour of the line, and `f` of `lowess`.

    Examples
    --------
    >>> pairs(data("cars"), panel=panel_smooth)
    """
    across, up, *_ = points_of(x, y)
    style = styled(panel_smooth, pars)
    panel = current_panel()
    line, known = style.but(col=col_smooth), np.isfinite(across) & np.isfinite(up)
    draw_points(panel, across, up, style)
    draw_line(panel, *lowess_curve(across[known], up[known], number(span, "span")), line)
