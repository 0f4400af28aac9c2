"""Text, titles, axes and the box, added to the current panel."""

from typing import Any

import numpy as np

from rlike.core.dispatch import public
from rlike.formulas.parsed import is_formula
from rlike.graphics.style import one_of
from rlike.language.echo import Echo
from rlike.values.atoms import kind_of, number, numbers
from rlike.values.vectors import vector
lazy from rlike.graphics.coordinates import in_step, places_of
lazy from rlike.graphics.framing import Ticks, draw_axis, draw_box, even_ticks, tick_places
lazy from rlike.graphics.lettering import Titles, draw_margin_text, draw_text, draw_titles, labels_from
lazy from rlike.graphics.panels import current_panel, styled
lazy from rlike.graphics.variables import given_points

_SIDE = one_of(1, 2, 3, 4)


@public
def text(
    x: Any,
    y: Any = None,
    labels: Any = None,
    adj: Any = None,
    pos: Any = None,
    offset: float = 0.5,
    **pars: Any,
) -> None:
    """Write labels at points of the current plot.

    Parameters
    ----------
    x, y
        The points, as in `points`.
    labels
        What to write; by default the number of each point.
    adj
        Where the point lies in the label, from 0 to 1: across, or across and up.
    pos, offset
        Put labels below (1), left of (2), above (3) or right of (4) the points, `offset` lines away.
    **pars
        Graphical parameters such as `col`, `cex`, `font` and `srt`.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3))
    >>> text(c(1, 2), c(2, 4), c("low", "high"), pos=4)
    """
    if labels is None and np.ndim(y) < 2 and kind_of(y) == "character":
        y, labels = None, y
    pars["labels"] = labels
    across, up = given_points(x, y, pars)[:2] if y is None or is_formula(x) else in_step(x=x, y=y)
    labels = pars.pop("labels")
    words = labels_from(np.arange(1, len(across) + 1) if labels is None else labels)
    if not words:
        raise ValueError("zero-length 'labels' specified: there is nothing to write")
    if 0 < len(across) < len(words):
        across, up = np.resize(across, len(words)), np.resize(up, len(words))
    sides: Any = None if pos is None else numbers(pos, "pos").ravel()
    if sides is not None and not (len(sides) and np.isin(sides, (1, 2, 3, 4)).all()):
        raise ValueError("invalid 'pos' value: it takes 1 (below), 2 (left), 3 (above) or 4 (right)")
    style = styled(text, pars | {"adj": adj})
    draw_text(current_panel(), across, up, words, style, sides, number(offset, "offset"))


@public
def mtext(text: Any, side: int = 3, line: Any = 0, outer: bool = False, at: Any = None, **pars: Any) -> None:
    """Write text in a margin of the current plot.

    Parameters
    ----------
    text
        One label or several.
    side, line
        The margin (1 bottom, 2 left, 3 top, 4 right), and the line in it, counted outwards from 0.
    outer : bool
        Whether to use the margin of the page, which `par(oma=)` sets.
    at
        The value of the axis to write at; by default `adj` places the text.
    **pars
        Graphical parameters such as `col`, `cex`, `font`, `adj` and `las`.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3))
    >>> mtext("three points", side=3, line=0.5)
    """
    words, style, side = labels_from(text), styled(mtext, pars), _SIDE(side, "side")
    marks, rows, places = in_step(text=np.arange(len(words)), line=line, at=np.nan if at is None else at)
    panel = current_panel()
    style = style.but(cex=style.cex / panel.layout.cex)  # in R, this text does not shrink with the grid
    for mark, (word, row, place) in enumerate(zip(marks.astype(int), rows, places, strict=True)):
        where = None if np.isnan(place) else place
        draw_margin_text(panel, words[word], side, row, style.of_mark(mark), where, outer)


@public
def title(
    main: Any = None,
    sub: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    line: float | None = None,
    outer: bool = False,
    **pars: Any,
) -> None:
    """Add titles to the current plot.

    Parameters
    ----------
    main, sub, xlab, ylab
        The title, the subtitle, and the labels of the axes.
    line, outer
        As in `mtext`.
    **pars
        Graphical parameters such as `cex_main`, `col_lab` and `adj`.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3))
    >>> title("Three points")
    """
    titles = Titles().but(main, sub, xlab, ylab)
    row = None if line is None else number(line, "line")
    draw_titles(current_panel(), titles, styled(title, pars), row, outer)


@public
def axis(
    side: int,
    at: Any = None,
    labels: Any = True,
    tick: bool = True,
    line: float = 0,
    *,
    xaxp: Any = None,
    yaxp: Any = None,
    **pars: Any,
) -> Any:
    """Add an axis to the current plot, and return the places of its ticks invisibly.

    Parameters
    ----------
    side : int
        1 for the bottom, 2 left, 3 top and 4 right.
    at, labels
        The places of the ticks, by default round numbers, and their labels, or False for none.
    tick : bool
        Whether to draw the line and the ticks.
    line : float
        How many lines into the margin to move the axis.
    xaxp, yaxp
        In place of `at`: the first tick, the last, and the number of intervals.
    **pars
        Graphical parameters such as `las`, `cex_axis`, `col` and `col_axis`.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3), xaxt="n")
    >>> axis(1, at=c(1, 2, 3), labels=c("low", "middle", "high"))
    """
    side, panel = _SIDE(side, "side"), current_panel()
    style = styled(axis, pars, lty=1, lwd=1)
    name, spacing, stray = ("x", xaxp, yaxp) if side % 2 else ("y", yaxp, xaxp)
    if stray is not None or (spacing is not None and at is not None):
        raise ValueError(f"the ticks on side {side} are placed by either 'at' or '{name}axp'")
    if spacing is not None:
        places = even_ticks(spacing, name, panel.log)
    else:
        places = tick_places(panel, name) if at is None else places_of(at, "at")
    if isinstance(labels, bool):
        words = None if labels else [""] * len(places)
    elif at is None:
        raise ValueError("'labels' is supplied and not 'at': say where the labels go")
    elif len(words := labels_from(labels)) != len(places):
        raise ValueError(f"'at' and 'labels' lengths differ, {len(places)} != {len(words)}")
    draw_axis(panel, side, style, Ticks(places, words, tick), number(line, "line"))
    return Echo(axis).invisible(vector(np.sort(places)))


@public
def box(**pars: Any) -> None:
    """Draw a box around the current plot.

    Parameters
    ----------
    **pars
        `bty`, `col`, `lty` and `lwd`.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3), axes=False)
    >>> box(bty="l")
    """
    draw_box(current_panel(), styled(box, pars, lty=1))
