"""`plot` of a fit from `lm`, `aov` or `glm`: its arguments, and the page of panels."""

from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import numpy as np

from rlike.core.conditions import Caution, listed, message, warn
from rlike.core.types import Array
from rlike.graphics.plotting import plot
from rlike.graphics.results import leverage, residuals
from rlike.graphics.style import finite_numbers
from rlike.models.regression import Regression
from rlike.values.atoms import number, numbers, texts
lazy from rlike.graphics.devices import current_device
lazy from rlike.graphics.framing import frame_style
lazy from rlike.graphics.lettering import Titles, draw_page_caption, labels_from
lazy from rlike.graphics.panels import current_panel, grid_for, shared_page
lazy from rlike.graphics.plans import planned
lazy from rlike.graphics.results.cases import Cases
lazy from rlike.graphics.results.sheet import Sheet

_PANELS = {
    1: (residuals.against_fitted, "Residuals vs Fitted"),
    2: (residuals.against_quantiles, "Q-Q Residuals"),
    3: (residuals.scale_location, "Scale-Location"),
    4: (leverage.cook_by_row, "Cook's distance"),
    5: (leverage.against_leverage, "Residuals vs Leverage"),
    6: (leverage.cook_against_leverage, "Cook's dist vs Leverage* hᵢᵢ/(1 \N{MINUS SIGN} hᵢᵢ)"),
}
_CONSTANT_LEVERAGE = "Constant Leverage:\nResiduals vs Factor Levels"
_LONGEST_CALL = 75
_MOST_LABELS = 1000


@plot.register(Regression)
def plot_regression(
    x: Regression,
    which: Any = (1, 2, 3, 5),
    caption: Any = None,
    *,
    sub_caption: Any = None,
    ask: bool = False,
    id_n: int | None = 3,
    labels_id: Any = None,
    cex_id: float = 0.75,
    label_pos: Any = (4, 2),
    qqline: bool = True,
    cook_levels: Any = (0.5, 1),
    cook_col: Any = 8,
    cook_lty: Any = 2,
    add_smooth: bool = True,
    iter_smooth: int | None = None,
    cex_caption: float = 1,
    **options: Any,
) -> None:
    if ask:
        raise ValueError("ask=True is not implemented: the panels share one page; pick one with which=")
    cases = Cases(x)
    plan = planned(plot_regression, options, Titles())
    plain = frame_style(plan.style)
    iterations = (
        (0 if cases.is_generalized else 3) if iter_smooth is None else number(iter_smooth, "iter_smooth")
    )
    sheet = Sheet(
        cases,
        plan,
        id_n=_label_count(id_n, x.n_observations),
        labels=_row_labels(cases, labels_id),
        label_style=plain.but(cex=cex_id),
        label_sides=_label_sides(label_pos),
        caption_style=plain.but(cex=cex_caption),
        smoothing=int(max(iterations, 0)) if add_smooth else None,
        qqline=qqline,
        cook_levels=numbers(cook_levels, "cook_levels").ravel(),
        cook_style=plain.but(col=cook_col, lty=cook_lty),
    )
    heading = _short_call(x) if sub_caption is None else "\n".join(labels_from(sub_caption))
    _draw_page(sheet, _drawable(cases, _chosen(which)), _captions(cases, caption), heading)


def _chosen(which: Any) -> list[int]:
    wanted = numbers(which, "which").ravel().tolist()
    if not wanted or not set(wanted) <= set(_PANELS):
        raise ValueError(f"'which' must be in 1:6, but it is {listed(texts(which).ravel()) or 'empty'}")
    return [panel for panel in _PANELS if panel in wanted]


def _label_count(id_n: Any, rows: int) -> int:
    count = 0 if id_n is None else number(id_n, "id_n")
    if not 0 <= count <= rows:
        raise ValueError(f"'id.n' must be in {{1,..,{rows}}}, or 0 for no labels; got id_n={count:g}")
    if count > _MOST_LABELS:
        raise ValueError(f"id_n={count:.0f} is too many labels to read; give at most {_MOST_LABELS:,}")
    return int(count)


def _row_labels(cases: Cases, given: Any) -> Array:
    labels = cases.fit.frame.rows.labels
    if given is not None and len(names := texts(given).ravel()) != len(labels):
        raise ValueError(f"'labels_id' has {len(names)} labels, but the fit used {len(labels)} rows")
    return cases.of_cases(labels if given is None else names)


def _label_sides(label_pos: Any) -> Array:
    sides = np.resize(finite_numbers(1, 2)(label_pos, "label_pos"), 2)
    if not set(sides) <= {1, 2, 3, 4}:
        raise ValueError("invalid 'pos' value: label_pos takes 1 (below), 2 (left), 3 (above) or 4 (right)")
    return sides


def _captions(cases: Cases, given: Any) -> dict[int, str]:
    if given is not None:
        return dict.fromkeys(_PANELS, "") | dict(enumerate(labels_from(given), 1))
    captions = {panel: caption for panel, (_, caption) in _PANELS.items()}
    return captions | {5: _CONSTANT_LEVERAGE} if cases.has_constant_leverage else captions


def _short_call(fit: Regression) -> str:
    call = f"{fit.call.function.name}({fit.frame.terms.formula!r})"
    call = " ".join(call.split())
    return call if len(call) <= _LONGEST_CALL else call[:_LONGEST_CALL].rstrip() + " ..."


def _drawable(cases: Cases, chosen: list[int]) -> list[int]:
    """The chosen panels that the fit has numbers for, with a word on what is left out."""
    if chosen != [1] and not np.isfinite(cases.scaled).any():
        cause = "the fit passes through every row, so it has no standardized residuals"
        if 1 not in chosen:
            raise ValueError(f"need finite 'ylim' values: {cause}; only which=1 can be drawn")
        warn(f"only panel 1 is drawn: {cause}", Caution)
        return [1]
    if not cases.fit.rank and {4, 6} & set(chosen):
        raise ValueError("need finite 'ylim' values: a fit without coefficients has no Cook's distances")
    if set(chosen) - {1, 4} and (pinned := cases.hat == 1).any():
        rows = cases.of_cases(cases.fit.frame.rows.labels)[pinned]
        warn(f"not plotting observations with leverage one:\n  {listed(rows, 50)}")
    if 5 in chosen and cases.has_constant_leverage and not cases.factors:
        message(
            f"hat values (leverages) are all = {cases.hat.mean():.7g}\n"
            " and there are no factor predictors; no plot no. 5"
        )
        return [panel for panel in chosen if panel != 5]
    return chosen


def _draw_page(sheet: Sheet, chosen: list[int], captions: dict[int, str], heading: str) -> None:
    """A lone panel has the heading under it; a page of them has it on top, if there is a margin."""
    layout, titles = current_device().layout, sheet.plan.titles
    if layout.rows * layout.columns * len(chosen) == 1:
        sheet = replace(sheet, plan=replace(sheet.plan, titles=titles.but(sub=titles.sub or heading)))
    mar, oma = (4.3, 4.3, 4.6 if titles.main else 2.9, 1.8), (0, 0, 2.2 * bool(heading), 0)
    with shared_page(*grid_for(len(chosen)), mar=mar, oma=oma) if len(chosen) > 1 else nullcontext():
        for panel in chosen:
            _PANELS[panel][0](sheet, captions[panel])
        if chosen and not sheet.plan.titles.sub and (last := current_panel()).layout.oma[2] >= 1:
            draw_page_caption(last, heading, sheet.caption_style.but(cex=1.25))
