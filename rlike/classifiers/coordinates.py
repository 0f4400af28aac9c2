"""pROC's `coords`: points of a ROC curve, and the scores of the classifier at each."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import sample_of
from rlike.classifiers.curves import Roc
from rlike.core.conditions import warn
from rlike.core.dispatch import no_method, public
from rlike.core.naming import match_choice
from rlike.core.types import Array, Floats
from rlike.values.atoms import bare, texts
from rlike.values.frames import frame, matrix_of
from rlike.values.series import named

_AXES = ("threshold", "specificity", "sensitivity")
_METHODS = ("youden", "closest.topleft")
_SYNONYMS = {"t": "threshold", "npe": "1-npv", "ppe": "1-ppv", "topleft": "closest.topleft"}
_Points = tuple[Floats, Floats, Floats]  # the three axes


@public
def coords(
    roc: Roc,
    x: Any = "all",
    input: str = "threshold",
    ret: Any = _AXES,
    *,
    best_method: str = "youden",
    best_weights: Any = (1, 0.5),
    transpose: bool = False,
) -> Any:
    """Points of a ROC curve, as a data frame.

    Parameters
    ----------
    roc
        A result of `roc`.
    x : numbers, "all", "best" or "local maximas"
        Which points. Several may be equally good.
    input : {"threshold", "specificity", "sensitivity"}
        What the numbers in `x` are. A rate between two points is interpolated, and has no threshold.
    ret : names, or "all"
        The columns: the three above, "accuracy", "tn", "tp", "fn", "fp", "ppv", "npv" and pROC's others.
    best_method : {"youden", "closest.topleft"}
        The best point has the largest sum of the two rates, or lies nearest the perfect corner.
    best_weights : two numbers
        The cost of a false negative beside a false positive, and the prevalence.
    transpose : bool
        Give the points in columns, and one point as a named vector.

    Examples
    --------
    >>> coords(roc(c(0, 0, 1, 0, 1, 1, 1), c(1, 2, 3, 4, 5, 6, 7), quiet=True), "best")
      threshold specificity sensitivity
    1       4.5           1        0.75
    """
    if not isinstance(roc, Roc):
        raise no_method("coords", roc, "a result of roc()")
    weight = _weight(best_weights)
    points = bare(roc.thresholds), bare(roc.specificities), bare(roc.sensitivities)
    method = match_choice(_SYNONYMS.get(best_method, best_method), _METHODS, "best_method")
    if isinstance(x, str):
        x = match_choice(x, ("all", "local maximas", "best"), "x")
        chosen = _chosen(points, x, method, weight, roc.whole)
        points = points[0][chosen], points[1][chosen], points[2][chosen]
    else:
        points = _located(
            roc, points, sample_of(x), match_choice(_SYNONYMS.get(input, input), _AXES, "input")
        )
    scores, wanted = _scores(roc, points, weight), texts(ret).tolist()
    if wanted != ["all"]:
        names = [match_choice(_SYNONYMS.get(name, name), list(scores), "ret") for name in wanted]
        scores = {name: scores[name] for name in names}
    is_single, is_best = len(points[0]) == 1, isinstance(x, str) and x == "best"
    if transpose:
        warn("'transpose=TRUE' is deprecated. Only 'transpose=FALSE' will be allowed in a future version.")
        rows = np.array(list(scores.values()))
        return named(rows[:, 0], list(scores)) if is_single else matrix_of(rows, scores)
    is_labelled = is_single and not set(scores) <= {*_AXES, method if is_best else ""}  # as pROC has it
    return frame(scores, pd.Index(["threshold"], object) if is_labelled else None)


def _weight(best_weights: Any) -> float:
    """What specificity is worth beside sensitivity (Perkins and Schisterman, 2006)."""
    match sample_of(best_weights, name="best_weights").tolist():
        case [cost, prevalence] if cost > 0 and 0 < prevalence < 1:
            return (1 - prevalence) / (cost * prevalence)
    raise ValueError("'best.weights' must be a positive cost and a prevalence between 0 and 1")


def _criteria(points: _Points, weight: float, whole: float) -> dict[str, Floats]:
    _, specificity, sensitivity = points
    return {
        "youden": sensitivity + weight * specificity,
        "closest.topleft": ((whole - sensitivity) ** 2 + weight * (whole - specificity) ** 2) / whole,
    }


def _chosen(points: _Points, which: str, method: str, weight: float, whole: float) -> Array:
    if which == "all":
        return np.arange(len(points[0]))
    if which == "local maximas":
        return np.append(True, np.diff(points[1]) > 0) & np.append(np.diff(points[2]) < 0, True)
    criteria = _criteria(points, weight, whole)
    merit = criteria[method] if method == "youden" else -criteria[method]
    return merit == merit.max()


def _located(curve: Roc, points: _Points, x: Floats, axis: str) -> _Points:
    if np.isnan(x).any():
        raise ValueError("'x' has a missing value; give the points to look for")
    if axis == "threshold":
        sign = 1 if curve.direction == "<" else -1
        cleared, missed = (
            np.sort(sign * bare(y)).searchsorted(sign * x) for y in (curve.controls, curve.cases)
        )
        n_controls, n_cases = len(curve.controls), len(curve.cases)
        return x, cleared / n_controls * curve.whole, (n_cases - missed) / n_cases * curve.whole
    if (outside := x[(x < 0) | (x > curve.whole)]).size:
        raise ValueError(f"Input {axis} ({outside[0]:g}) not in range (0-{curve.whole:g})")
    # In rising order of the given rate, the first of equal points is the best in the other rate.
    thresholds, given, other = points if axis == "specificity" else (points[i][::-1] for i in (0, 2, 1))
    after = given.searchsorted(x)
    is_point, before = given[after] == x, after - 1
    slope = (other[after] - other[before]) / (given[after] - given[before])
    found = np.where(is_point, other[after], other[before] + slope * (x - given[before]))
    thresholds = np.where(is_point, thresholds[after], np.nan)
    return (thresholds, x, found) if axis == "specificity" else (thresholds, found, x)


def _scores(curve: Roc, points: _Points, weight: float) -> dict[str, Floats]:
    (threshold, specificity, sensitivity), whole = points, curve.whole
    tn, tp = specificity * len(curve.controls) / whole, sensitivity * len(curve.cases) / whole
    fn, fp = len(curve.cases) - tp, len(curve.controls) - tn
    rates = {
        "specificity": specificity,
        "sensitivity": sensitivity,
        "accuracy": whole * (tp + tn) / (len(curve.cases) + len(curve.controls)),
    }
    values = {"npv": whole * tn / (tn + fn), "ppv": whole * tp / (tp + fp)}
    fpr, fnr = whole - specificity, whole - sensitivity
    return (
        {"threshold": threshold, **rates, "tn": tn, "tp": tp, "fn": fn, "fp": fp, **values}
        | {"fdr": whole - values["ppv"], "fpr": fpr, "tpr": sensitivity, "tnr": specificity, "fnr": fnr}
        | {f"1-{name}": whole - rate for name, rate in (rates | values).items()}
        | {"precision": values["ppv"], "recall": sensitivity, "lr_pos": sensitivity / fpr}
        | {"lr_neg": fnr / specificity, **_criteria(points, weight, whole)}
    )
