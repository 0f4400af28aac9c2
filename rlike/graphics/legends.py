"""Legends, with R's proportions."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.types import Floats
from rlike.graphics.shading import SOLID, Shading, draw_shaded_rectangles
from rlike.graphics.style import Style, finite_numbers, one_of
from rlike.values.atoms import number
lazy from rlike.graphics.coordinates import points_of
lazy from rlike.graphics.lettering import draw_text, labels_from
lazy from rlike.graphics.lettering import text_width as width_of_text
lazy from rlike.graphics.marks import draw_points, draw_segments
lazy from rlike.graphics.panels import Panel, current_panel, styled

# How far across and up the panel each keyword puts a legend.
_CORNERS = {
    "bottomright": (1, 0), "bottom": (0.5, 0), "bottomleft": (0, 0), "left": (0, 0.5), "topleft": (0, 1),
    "top": (0.5, 1), "topright": (1, 1), "right": (1, 0.5), "center": (0.5, 0.5),
}  # fmt: skip
_CHARACTER = np.array([0.9, 1.2])  # the width and height of R's character, in font sizes
_SWATCH = np.array([0.8, 0.5])  # in characters
_LEAD = 0.7  # how many characters a line starts ahead of where a lone symbol would be


@dataclass(frozen=True)
class _Entries:
    """What a legend shows. A part that it lacks is None."""

    labels: list[str]
    words: Style
    heading: str
    heading_style: Style
    swatches: Style | None  # filled with `bg` and outlined with `col`
    strokes: Style | None
    symbols: Style | None
    shading: Shading = SOLID


@dataclass(frozen=True)
class _Spacing:
    """Lengths are in characters."""

    columns: int
    gap: float
    row: float
    stroke: float
    text: float | None = None  # in points; by default that of the widest entry


@public
def legend(
    x: Any,
    y: Any = None,
    legend: Any = None,
    fill: Any = None,
    *,
    border: Any = "black",
    density: Any = None,
    angle: Any = 45,
    bty: str = "o",
    bg: Any = "white",
    box_col: Any = None,
    box_lty: Any = 1,
    box_lwd: Any = 1,
    pt_bg: Any = None,
    pt_cex: Any = None,
    pt_lwd: Any = None,
    text_col: Any = None,
    text_font: Any = None,
    title: Any = None,
    title_col: Any = None,
    title_adj: float = 0.5,
    text_width: float | None = None,
    ncol: int = 1,
    horiz: bool = False,
    inset: Any = 0,
    xjust: float = 0,
    yjust: float = 1,
    x_intersp: float = 1,
    y_intersp: float = 1,
    seg_len: float = 2,
    **pars: Any,
) -> None:
    """Add a legend to the current plot.

    Parameters
    ----------
    x, y
        A keyword such as "topleft", "bottom" or "center", or the place of the top left corner.
    legend
        The text of the entries.
    fill, border
        The colours of a swatch for each entry, and of its outline.
    density, angle
        Shading for the swatches, as in `polygon`.
    **pars
        `pch` gives the entries symbols, and `lty` or `lwd` lines, in `col`. `cex` sizes the whole.
    bty, bg, box_col, box_lty, box_lwd
        "n" for no box; the colour inside the box, and the look of its outline.
    pt_bg, pt_cex, pt_lwd, text_col, text_font, title, title_col
        The look of the symbols and of the text, and a heading.
    title_adj, text_width
        Where the heading stands, from 0 for left to 1 for right; the room for the text, in units of x.
    ncol, horiz
        The number of columns, or True for one row.
    inset, xjust, yjust
        The distance from the edges, as a share of the panel; where (`x`, `y`) lies in the box, 0 to 1.
    x_intersp, y_intersp, seg_len
        The gap before the text, the spacing of the rows, and the length of the lines, in characters.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3), type="b")
    >>> legend("topleft", legend=c("seen", "fitted"), pch=c(1, NA), lty=c(1, 2), bty="n")
    """
    if legend is None:
        y, legend = None, y
    if not (labels := labels_from(legend)):
        raise ValueError('argument "legend" is missing, with no default: give the text of the entries')
    style, panel = _styled(pars), current_panel()
    words = style.but(col="black" if text_col is None else text_col, font=text_font, adj=0, srt=0)
    entries = _Entries(
        labels,
        words,
        "\n".join(labels_from(title)),
        words.of_mark(0).but(col=title_col, adj=number(title_adj, "title_adj")),
        swatches=None
        if fill is None and density is None
        else style.but(bg="black" if fill is None else fill, col=border, lty=1, lwd=1),
        strokes=None if pars.get("lty") is None and pars.get("lwd") is None else style,
        symbols=None if pars.get("pch") is None else style.but(bg=pt_bg, cex=pt_cex, lwd=pt_lwd),
        shading=Shading.of(density, angle),
    )
    frame = style.but(bg=bg, col="black" if box_col is None else box_col, lty=box_lty, lwd=box_lwd)
    columns = len(labels) if horiz else int(np.clip(number(ncol, "ncol"), 1, len(labels)))
    gap, row, stroke = finite_numbers(3)([x_intersp, y_intersp, seg_len], "x_intersp, y_intersp, seg_len")
    spacing = _Spacing(
        columns, gap, row, stroke, None if text_width is None else _in_points(panel, text_width)
    )
    size, keys = _arranged(panel, entries, spacing)
    corner = _corner(panel, x, y, size, inset, (number(xjust, "xjust"), number(yjust, "yjust")))
    if one_of("o", "n")(bty, "bty") == "o":
        _draw_boxes(panel, corner[None], size, frame)
    _draw_entries(panel, entries, spacing, corner + keys)
    if entries.heading:
        _draw_heading(panel, entries, corner, size)


def legend_size(
    panel: Panel, labels: list[str], style: Style, heading: str = "", filled: bool = False
) -> Floats:
    """The width and height, in points, of a legend whose keys are lines, or swatches if `filled`."""
    swatches, strokes = (style, None) if filled else (None, style)
    entries = _Entries(labels, style, heading, style, swatches, strokes, None)
    return _arranged(panel, entries, _Spacing(columns=1, gap=1, row=1, stroke=2))[0]


def _styled(pars: dict[str, Any]) -> Style:
    return styled(legend, pars)  # inside `legend`, its own name is an argument's


def _in_points(panel: Panel, text_width: Any) -> float:
    if not 0 <= (width := number(text_width, "text_width")) < np.inf:
        raise ValueError(f"'text.width' must be numeric, >= 0, but it is {width:g}")
    limits = panel.limits("x")
    return width * panel.size[0] / np.ptp(np.log10(limits) if "x" in panel.log else limits)


def _character(panel: Panel, style: Style) -> Floats:
    return _CHARACTER * panel.font_size * style.cex[0]


def _key_width(entries: _Entries, spacing: _Spacing) -> float:
    """From the first symbol's centre to the end of the key, in characters."""
    swatch = 0 if entries.swatches is None else _SWATCH[0]
    stroke = 0 if entries.strokes is None else spacing.stroke - _LEAD
    return swatch + stroke


def _arranged(panel: Panel, entries: _Entries, spacing: _Spacing) -> tuple[Floats, Floats]:
    """The size of the box, and where each entry starts from its bottom left corner, in points."""
    across, up = _character(panel, entries.words)
    widest = max(width_of_text(panel, label, entries.words) for label in entries.labels)
    column = (widest if spacing.text is None else spacing.text) + (
        1 + _key_width(entries, spacing) + spacing.gap
    ) * across
    row = up * (spacing.row + max(label.count("\n") for label in entries.labels))
    rows = -(-len(entries.labels) // spacing.columns)
    width = spacing.columns * column + 0.5 * across
    spare = max(width_of_text(panel, entries.heading, entries.heading_style) + 0.5 * across - width, 0)
    heading = up * (entries.heading.count("\n") + 1) if entries.heading else 0
    in_column, in_row = np.divmod(np.arange(len(entries.labels)), rows)
    keys = np.column_stack([spare / 2 + across + column * in_column, up / 2 + row * (rows - 0.5 - in_row)])
    return np.array([width + spare, rows * row + up + heading]), keys


def _corner(panel: Panel, x: Any, y: Any, size: Floats, inset: Any, justified: tuple[float, float]) -> Floats:
    """The bottom left corner of the box, in points."""
    if not isinstance(x, str):
        at = points_of(x, y)
        if len(at.x) not in (1, 2) or not np.isfinite(np.array([at.x, at.y])).all():
            raise ValueError(
                'invalid coordinate lengths: give one finite x and y, or a keyword such as "top"'
            )
        return panel.to_points(at.x.min(keepdims=True), at.y.max(keepdims=True))[0] - size * justified
    share = np.array(_CORNERS[match_choice(x, list(_CORNERS), "x")])
    inward = (1 - 2 * share) * panel.size * finite_numbers(1, 2)(inset, "inset")
    return panel.corners[0] + share * (panel.size - size) + inward


def _draw_boxes(panel: Panel, corners: Floats, size: Floats, style: Style, shading: Shading = SOLID) -> None:
    (left, bottom), (right, top) = panel.to_data(corners).T, panel.to_data(corners + size).T
    draw_shaded_rectangles(panel, (left, bottom, right, top), style.bg, style.col, style, shading)


def _draw_heading(panel: Panel, entries: _Entries, corner: Floats, size: Floats) -> None:
    anchor = corner + size * (entries.heading_style.adj[0], 1) - _character(panel, entries.words) * (0, 1)
    across, up = panel.to_data(anchor[None]).T
    draw_text(panel, across, up, [entries.heading], entries.heading_style)


def _draw_entries(panel: Panel, entries: _Entries, spacing: _Spacing, starts: Floats) -> None:
    character = _character(panel, entries.words)

    def along(characters: float) -> tuple[Floats, Floats]:
        x, y = panel.to_data(starts + character * (characters, 0)).T
        return x, y

    end = middle = _key_width(entries, spacing)
    if entries.swatches is not None:
        corners = starts - character * (0, _SWATCH[1] / 2)
        _draw_boxes(panel, corners, character * _SWATCH, entries.swatches, entries.shading)
        middle = _SWATCH[0] / 2
    if entries.strokes is not None:
        draw_segments(panel, *along(end - spacing.stroke), *along(end), entries.strokes)
        middle = end - spacing.stroke / 2
    if entries.symbols is not None:
        draw_points(panel, *along(middle), entries.symbols)
    draw_text(panel, *along(end + spacing.gap), entries.labels, entries.words)
