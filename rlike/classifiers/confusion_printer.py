"""What caret prints for a confusion matrix."""

import math

import numpy as np

from rlike.classifiers.confusion import MODES, ConfusionMatrix
from rlike.core.naming import match_choice
from rlike.core.records import printout
from rlike.core.rounding import round_decimals
from rlike.core.types import Floats
from rlike.printing.layout import layout_matrix
from rlike.printing.numbers import format_numbers, format_p_values, number_as_text, summary_digits
from rlike.printing.text import aligned
from rlike.values.atoms import numbers
from rlike.values.cells import labels_of

_LEFT_OUT = {
    "sens_spec": ("Precision", "Recall", "F1"),
    "prec_recall": ("Sensitivity", "Specificity", "Pos Pred Value", "Neg Pred Value"),
    "everything": (),
}
# A score that divides zero by zero prints as NaN, unless it stands on a score that is itself missing.
_DERIVED = {
    "Pos Pred Value": ("Sensitivity", "Specificity"),
    "Neg Pred Value": ("Sensitivity", "Specificity"),
    "F1": ("Precision", "Recall"),
}


@printout.register(ConfusionMatrix)
def confusion_lines(x: ConfusionMatrix, /, digits: int | None = None, mode: str | None = None) -> list[str]:
    digits = summary_digits(digits)
    left_out = _LEFT_OUT[match_choice(mode or x.mode, MODES, "mode")]
    names = x.byClass.axes[-1].tolist()
    shown = [name for name in names if name not in left_out]
    columns = [
        _cells(dict(zip(names, scores.tolist(), strict=True)), shown, digits)
        for scores in np.atleast_2d(numbers(x.byClass))
    ]
    head = ["Confusion Matrix and Statistics", "", *printout(x.table), ""]
    overall = _overall_rows(numbers(x.overall), digits)
    if len(columns) == 1:
        by_class = zip(shown, aligned(columns[0]), strict=True)
        rows = [*overall, ("", ""), *by_class, ("", ""), ("'Positive' Class", str(x.positive))]
        return head + _listing(rows)
    by_classes = layout_matrix(columns, shown, labels_of(x.byClass.index))
    return [*head, "Overall Statistics", "", *_listing(overall), "", "Statistics by Class:", "", *by_classes]


def _cells(scores: dict[str, float], shown: list[str], digits: int) -> list[str]:
    cells = format_numbers([scores[name] for name in shown], digits)
    return [
        "NaN" if cell == "NA" and name in _DERIVED and _are_known(scores, _DERIVED[name]) else cell
        for name, cell in zip(shown, cells, strict=True)
    ]


def _are_known(scores: dict[str, float], names: tuple[str, ...]) -> bool:
    return not any(math.isnan(scores[name]) for name in names)


def _overall_rows(overall: Floats, digits: int) -> list[tuple[str, str]]:
    accuracy, kappa, lower, upper, commonest = map(number_as_text, round_decimals(overall[:5], digits))
    better, symmetric = format_p_values(overall[5:], digits)
    return [
        ("Accuracy", accuracy),
        ("95% CI", f"({lower}, {upper})"),
        ("No Information Rate", commonest),
        ("P-Value [Acc > NIR]", better),
        ("", ""),
        ("Kappa", kappa.replace("NA", "NaN")),
        ("", ""),
        ("Mcnemar's Test P-Value", symmetric),
    ]


def _listing(rows: list[tuple[str, str]]) -> list[str]:
    labels = aligned([label for label, _ in rows])
    return [f" {label} : {cell}" if cell else "" for label, (_, cell) in zip(labels, rows, strict=True)]
