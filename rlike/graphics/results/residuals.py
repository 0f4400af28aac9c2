"""The diagnostic panels 1 to 3, which show the size and the shape of the residuals."""

import numpy as np
from scipy import special

from rlike.base.ordering import stable_order
from rlike.base.quantiles import quantiles_of
from rlike.graphics.quantile_plots import plotting_positions
lazy from rlike.graphics.marks import draw_points, draw_slope
lazy from rlike.graphics.results.sheet import Sheet

_QUARTILES = np.array([0.25, 0.75])


def _fitted_label(sheet: Sheet) -> str:
    return "Predicted values" if sheet.cases.is_generalized else "Fitted values"


def scaled_label(sheet: Sheet) -> str:
    return "Std. Pearson resid." if sheet.cases.is_generalized else "Standardized residuals"


def against_fitted(sheet: Sheet, caption: str) -> None:
    cases = sheet.cases
    x = cases.predicted
    y = cases.plain
    ylab = "Pearson Residuals" if cases.is_generalized else "Residuals"
    with sheet.panel(caption, _fitted_label(sheet), ylab, x, sheet.with_room(y)) as panel:
        sheet.zero_line(panel)
        sheet.scatter(panel, x, y, cases.predicted_order)
        sheet.name_rows(panel, x, y, np.abs(y))


def against_quantiles(sheet: Sheet, caption: str) -> None:
    """Against the normal; for a `glm`, absolute deviance residuals against the half-normal."""
    cases, folded = sheet.cases, sheet.cases.is_generalized
    y = np.abs(cases.standardized(cases.residuals)) if folded else cases.scaled
    order = stable_order(y)[: np.count_nonzero(~np.isnan(y))]
    areas = np.append(plotting_positions(len(order)), _QUARTILES)
    expected = special.ndtri((1 + areas) / 2 if folded else areas)
    x = np.full(len(y), np.nan)
    x[order], seen = expected[:-2], y[order]
    low = 0 if folded else seen[0]
    ylim = low, seen[-1] + 0.075 * (seen[-1] - low)
    ylab = "|Std. Deviance resid.|" if folded else scaled_label(sheet)
    with sheet.panel(caption, "Theoretical Quantiles", ylab, expected[:-2], ylim) as panel:
        draw_points(panel, x, y, sheet.plan.style)
        if sheet.qqline:
            lower, upper = quantiles_of(seen, _QUARTILES)
            slope = (upper - lower) / (expected[-1] - expected[-2])
            draw_slope(panel, lower - slope * expected[-2], slope, sheet.guide_style.but(col="gray50"))
        sheet.name_rows(panel, x, y, np.abs(y))


def scale_location(sheet: Sheet, caption: str) -> None:
    x, y = sheet.cases.predicted, np.sqrt(np.abs(sheet.cases.scaled))
    ylab = f"√|{scaled_label(sheet)}|"
    with sheet.panel(caption, _fitted_label(sheet), ylab, x, (0, np.nanmax(y))) as panel:
        sheet.scatter(panel, x, y, sheet.cases.predicted_order)
        sheet.name_rows(panel, x, y, y)
