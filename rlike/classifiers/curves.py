"""A ROC curve, its area and the area's interval: the results, their numbers and their printouts."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from rlike.core.conditions import warn
from rlike.core.records import Record, as_text, printout
from rlike.core.types import Floats
from rlike.printing.numbers import format_number, format_signif, summary_digits
from rlike.values.atoms import bare
from rlike.values.vectors import Vector


@dataclass(frozen=True, repr=False, eq=False)
class Roc(Record):
    """The points run from full sensitivity to full specificity."""

    FIELDS = (
        *("percent", "sensitivities", "specificities", "thresholds", "direction", "cases", "controls"),
        *("auc", "call", "predictor", "response", "levels", "ci"),
    )

    percent: bool
    sensitivities: Vector
    specificities: Vector
    thresholds: Vector
    direction: str
    cases: Vector
    controls: Vector
    call: str
    predictor: Vector
    response: Any
    levels: Vector
    labels: tuple[str, str] | None  # how the user wrote the response and the predictor
    auc: Auc | None = None
    ci: AucInterval | None = None

    @property
    def whole(self) -> float:
        """What a perfect sensitivity is on this curve's scale."""
        return 100.0 if self.percent else 1.0


class Auc(float):
    """The area under a curve: a number that prints with its title."""

    curve: Roc
    title: str

    def __repr__(self) -> str:
        return as_text(printout(self))

    def __format__(self, spec: str) -> str:
        return format(float(self), spec)


class AucInterval(Vector):
    """The lower bound, the area and the upper bound. What is computed from it is a plain vector."""

    conf_level: float | None = None
    percent = False

    def __reduce__(self) -> tuple[Any, ...]:
        return _interval, (bare(self), self.conf_level, self.percent)


def _interval(bounds: Floats, conf_level: float | None, percent: bool) -> AucInterval:
    interval = bounds.view(AucInterval)
    interval.conf_level, interval.percent = conf_level, percent
    return interval


def trace(controls: Floats, cases: Floats, direction: str) -> tuple[Floats, Floats, Floats]:
    """Thresholds, sensitivities and specificities, from sorted scores."""
    if direction == ">":
        thresholds, sensitivities, specificities = trace(-controls[::-1], -cases[::-1], "<")
        return 0 - thresholds, sensitivities, specificities
    scores = np.concatenate([controls, cases])
    order = scores.argsort(kind="stable")  # a stable sort merges two sorted runs in one pass
    scores = scores[order]
    ends = np.flatnonzero(np.append(scores[1:] != scores[:-1], True))
    cases_below = np.append(0, np.cumsum(order >= len(controls))[ends])
    controls_below = np.append(0, ends + 1) - cases_below
    distinct = scores[ends]
    middles = distinct[:-1] / 2 + distinct[1:] / 2
    # Between neighbouring floats the middle may round down, and would then not part them.
    middles = np.where(middles > distinct[:-1], middles, distinct[1:])
    thresholds = np.concatenate([[-np.inf], middles, [np.inf]])
    return thresholds, (len(cases) - cases_below) / len(cases), controls_below / len(controls)


def area_under(
    curve: Roc, span: tuple[float, float] | None = None, focus: str = "specificity", correct: bool = False
) -> Auc:
    """The trapezoids under the whole curve, or under a span of the `focus` from high to low."""
    x, y = bare(curve.specificities) / curve.whole, bare(curve.sensitivities) / curve.whole
    if focus == "sensitivity":
        x, y = y[::-1], x[::-1]
    if span is None:
        size, title = _trapezoids(x, y), "Area under the curve"
    else:
        high, low = span[0] / curve.whole, span[1] / curve.whole
        size = _partial_area(x, y, low, high)
        if correct:
            size = _standardised(size, low, high)
        bounds = "-".join(format_number(bound) + "%" * curve.percent for bound in span)
        title = f"{'Corrected partial' if correct else 'Partial'} area under the curve ({focus} {bounds})"
    area = Auc(size * curve.whole)
    area.curve, area.title = curve, title
    return area


def _trapezoids(x: Floats, y: Floats) -> float:
    return float((np.diff(x) * ((y[1:] + y[:-1]) / 2)).sum(dtype=np.longdouble))


def _partial_area(x: Floats, y: Floats, low: float, high: float) -> float:
    sloping = np.flatnonzero(np.diff(x))
    start, slope = x[sloping], np.diff(y)[sloping] / np.diff(x)[sloping]
    left, right = start.clip(low, high), x[sloping + 1].clip(low, high)
    return float(((right - left) * (y[sloping] + slope * ((left + right) / 2 - start))).sum())


def _standardised(size: float, low: float, high: float) -> float:
    """McClish's (1989) scale, on which the diagonal has 0.5 and a perfect curve 1."""
    diagonal, most = (high - low) * (1 - (high + low) / 2), high - low
    if size < diagonal:
        warn("Partial AUC correction not defined for ROC curves below the diagonal.")
        return np.nan
    return (1 + (size - diagonal) / (most - diagonal)) / 2


def delong_interval(curve: Roc, conf_level: float) -> AucInterval:
    """The interval of DeLong, DeLong and Clarke-Pearson (1988), from the steps of the curve."""
    x, y = bare(curve.specificities) / curve.whole, bare(curve.sensitivities) / curve.whole
    area = _trapezoids(x, y)
    if area == 1:
        warn("ci.auc() of a ROC curve with AUC == 1 is always 1-1 and can be misleading.")
    # The controls on one step share a placement among the cases: its middle height. Likewise the cases.
    of_controls = (np.diff(x) * ((y[1:] + y[:-1]) / 2 - area) ** 2).sum()
    of_cases = (-np.diff(y) * ((x[1:] + x[:-1]) / 2 - area) ** 2).sum()
    fewest = min(len(curve.controls), len(curve.cases))
    variance = of_controls / (len(curve.controls) - 1) + of_cases / (len(curve.cases) - 1)
    margin = scipy.special.ndtri((1 + conf_level) / 2) * np.sqrt(variance) if fewest > 1 else np.nan
    bounds = (area + margin * np.array([-1, 0, 1])).clip(0, 1)
    return _interval(bounds * curve.whole, conf_level, curve.percent)


def _rounded(value: float, digits: int | None, percent: bool) -> str:
    return format_signif(value, summary_digits(digits)) + "%" * percent


@printout.register(Auc)
def _auc_lines(x: Auc, /, digits: int | None = None) -> list[str]:
    return [f"{x.title}: {_rounded(x, digits, x.curve.percent)}"]


@printout.register(AucInterval)
def _interval_lines(x: AucInterval, /, digits: int | None = None) -> list[str]:
    if x.conf_level is None:
        return printout(x.view(Vector), digits)
    lower, _, upper = (_rounded(bound, digits, x.percent) for bound in x)
    return [f"{format_number(100 * x.conf_level)}% CI: {lower}-{upper} (DeLong)"]


@printout.register(Roc)
def _roc_lines(x: Roc, /, digits: int | None = None) -> list[str]:
    controls, cases = f"{len(x.controls)} controls", f"{len(x.cases)} cases"
    if x.labels:
        response, predictor = x.labels
        controls = f"{predictor} in {controls} ({response} {x.levels[0]})"
        cases = f"{cases} ({response} {x.levels[1]})"
    area = ["Area under the curve not computed."] if x.auc is None else printout(x.auc, digits)
    interval = [] if x.ci is None else printout(x.ci, digits)
    return ["", "Call:", x.call, "", f"Data: {controls} {x.direction} {cases}.", *area, *interval]
