"""The diagnostic panels 4 to 6, which show leverage and Cook's distance."""

import numpy as np

from rlike.core.types import Floats
from rlike.graphics.results.residuals import scaled_label
from rlike.graphics.style import Style
lazy from rlike.graphics.framing import Ticks, frame_style
lazy from rlike.graphics.lettering import draw_margin_text, draw_text, labels_from, text_width
lazy from rlike.graphics.marks import draw_line, draw_rules, draw_series, draw_slope
lazy from rlike.graphics.panels import Panel
lazy from rlike.graphics.results.sheet import Sheet
lazy from rlike.graphics.ticks import pretty_breaks

_MOST_DIVIDERS = 200


def cook_by_row(sheet: Sheet, caption: str) -> None:
    y = sheet.cases.distances
    x = np.arange(1.0, len(y) + 1)
    with sheet.panel(caption, "Obs. number", "Cook's distance", x, (0, 1.075 * np.nanmax(y))) as panel:
        draw_series(panel, x, y, "h", sheet.plan.style)
        sheet.name_rows(panel, x, y, y, above=True)


def _leverages(sheet: Sheet) -> Floats:
    return np.where(sheet.cases.hat < 1, sheet.cases.hat, np.nan)


def against_leverage(sheet: Sheet, caption: str) -> None:
    if sheet.cases.has_constant_leverage:
        _against_levels(sheet, caption)
        return
    x, y = _leverages(sheet), sheet.cases.scaled
    xlim, ylim = (0, np.nanmax(x)), sheet.with_room(y)
    with sheet.panel(caption, "Leverage", scaled_label(sheet), xlim, ylim) as panel:
        sheet.zero_line(panel, "x")
        sheet.zero_line(panel, "y")
        if len(sheet.cook_levels):
            _draw_cook_contours(sheet, panel)
            _draw_cook_key(panel, x, y, sheet.cook_style)
        sheet.scatter(panel, x, y)
        sheet.name_rows(panel, x, y, sheet.cases.distances)


def _draw_cook_contours(sheet: Sheet, panel: Panel) -> None:
    style, (low, high) = sheet.cook_style, sorted(panel.limits("y"))
    hat = min(max(panel.limits("x")), 1) * np.linspace(0.01, 1, 101) ** 2
    levels = np.concatenate([sheet.cook_levels, -sheet.cook_levels])
    edge: list[float] = []
    for level, label in zip(levels, labels_from(np.abs(levels)), strict=True):
        heights = np.sign(level) * np.sqrt(abs(level) * sheet.cases.fit.rank * (1 - hat) / hat)
        if ((low < heights) & (heights < high)).any():
            draw_line(panel, hat, heights, style)
            _label_right_edge(panel, heights[-1], label, style.but(cex=0.75), edge)


def _draw_cook_key(panel: Panel, x: Floats, y: Floats, style: Style) -> None:
    """At the bottom left as in R, unless it would hide fewer points at the bottom right."""
    label, style = "Cook's distance", style.but(cex=0.9, adj=(0, 0.5))
    (left, bottom), (right, _) = panel.corners
    stroke, pad = 1.5 * panel.font_size, 0.4 * panel.font_size
    width = stroke + pad + text_width(panel, label, style)
    starts = np.array([left + pad, right - pad - width])
    low = y < panel.to_data(np.array([left, bottom + 4 * pad]))[1]
    across = panel.to_points(x[low], y[low])[:, :1]
    start = starts[(np.abs(across - starts - width / 2) < width / 2 + pad).sum(axis=0).argmin()]
    places = np.array([[start + step, bottom + 1.6 * pad] for step in (0, stroke, stroke + pad)])
    x, y = panel.to_data(places).T
    draw_line(panel, x[:2], y[:2], style)
    draw_text(panel, x[2:], y[2:], [label], style)


def _label_right_edge(panel: Panel, height: float, label: str, style: Style, taken: list[float]) -> None:
    """Label a line where it leaves the panel, unless that is too near one of the `taken` heights."""
    low, high = sorted(panel.limits("y"))
    gap = (high - low) * panel.font_size * style.cex[0] / panel.size[1]
    if low <= height <= high and all(abs(height - other) > gap for other in taken):
        draw_margin_text(panel, label, 4, 0.25, style.but(las=1), at=height)
        taken.append(height)


def _against_levels(sheet: Sheet, caption: str) -> None:
    """With constant leverage, each combination of levels gets a place. The first factor varies slowest."""
    cases, y = sheet.cases, sheet.cases.scaled
    (name, first), *others = cases.factors.items()
    x, width = cases.of_cases(first.codes).astype(float), 1.0
    for _, factor in others:
        x, width = x * len(factor.levels) + cases.of_cases(factor.codes), width * len(factor.levels)
    edges = width * np.arange(len(first.levels) + 1) - 0.5
    ticks = Ticks(edges[1:] - width / 2, list(first.levels))
    xlab = "Factor Level Combinations"
    with sheet.panel(caption, xlab, scaled_label(sheet), edges, sheet.with_room(y), ticks) as panel:
        sheet.zero_line(panel)
        if len(edges) <= _MOST_DIVIDERS:
            draw_rules(panel, "x", edges, sheet.guide_style.but(lty="F4"))
        sheet.scatter(panel, x, y)
        sheet.name_rows(panel, x, y, np.abs(y))
        plain = frame_style(sheet.plan.style).but(cex=1, adj=1, las=0)
        draw_margin_text(panel, f"{name} :", 1, 1, plain, at=edges[0])


def cook_against_leverage(sheet: Sheet, caption: str) -> None:
    hat, y = _leverages(sheet), sheet.cases.distances
    x, marked = hat / (1 - hat), pretty_breaks(0, np.nanmax(hat))
    marked = marked[marked < 1]
    ticks = Ticks(marked / (1 - marked), labels_from(marked))
    limits = ((0, np.nanmax(x)), (0, 1.025 * np.nanmax(y)))
    with sheet.panel(caption, "Leverage  hᵢᵢ", "Cook's distance", *limits, ticks) as panel:
        _draw_residual_contours(sheet, panel)
        sheet.scatter(panel, x, y)
        sheet.name_rows(panel, x, y, y)


def _draw_residual_contours(sheet: Sheet, panel: Panel) -> None:
    """Rays on which the standardized residual has one size, labelled where they leave the panel."""
    sizes = np.abs(sheet.cases.scaled)
    style = frame_style(sheet.plan.style).but(lty=2, cex=0.75, xpd=False)
    levels = pretty_breaks(np.nanmin(sizes), np.nanmax(sizes))
    right = panel.limits("x")[1]
    top = panel.limits("y")[1]
    edge: list[float] = []
    previous, gap = np.inf, 1.3 * panel.font_size * right / panel.size[0]
    for slope, label in zip(levels**2 / sheet.cases.fit.rank, labels_from(levels), strict=True):
        if slope * right <= top:
            draw_slope(panel, 0, slope, style)
            _label_right_edge(panel, slope * right, label, style, edge)
            continue
        y = top * (1 - np.array([1.1, 0.55]) * panel.font_size / panel.size[1])
        draw_line(panel, np.array([0, y[0] / slope]), np.array([0, y[0]]), style)
        if previous - (x := y[1:] / slope)[0] > gap:
            draw_text(panel, x, y[1:], [label], style)
            previous = x[0]
