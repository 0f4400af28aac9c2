"""The confusion matrix of predicted and true classes, with caret's statistics."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rlike.classical.chi_squared import asymmetry
from rlike.classical.proportions import at_least, clopper_pearson
from rlike.core.conditions import listed, warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.records import Record
from rlike.core.types import Floats
from rlike.tabular.tables import cell_totals, lettered_axes, table_axes
from rlike.values.atoms import bare, categorical_of, numbers, texts
from rlike.values.factors import Coded, coded
from rlike.values.frames import Table, matrix_of
from rlike.values.series import Series, named, names_of
lazy from rlike.classical.counts import counts_of

MODES = ("sens_spec", "prec_recall", "everything")


@dataclass(frozen=True, repr=False, eq=False)
class ConfusionMatrix(Record):
    """`table` has the predictions in its rows. `byClass` is a vector for two classes, else a matrix."""

    FIELDS = ("positive", "table", "overall", "byClass", "mode")

    positive: str | None
    table: Table
    overall: Series
    byClass: Any
    mode: str


@public
def confusionMatrix(
    data: Any,
    reference: Any = None,
    positive: str | None = None,
    dnn: Any = ("Prediction", "Reference"),
    prevalence: Any = None,
    mode: str = "sens_spec",
) -> ConfusionMatrix:
    """Cross predicted with true classes, and score the agreement.

    Parameters
    ----------
    data : factor or table
        The predicted classes, or a square table with the predictions in its rows.
    reference : factor
        The true classes.
    positive : str
        Of two classes, the one that counts as an event. The default is the first level.
    dnn : two strings
        The titles of the rows and the columns, when `data` is a factor.
    prevalence : float or named vector
        The share of the positive class, or of each of three or more, in place of the sample's.
    mode : {"sens_spec", "prec_recall", "everything"}
        Which statistics are printed.

    Examples
    --------
    >>> guess, truth = factor(c("a", "a", "b", "b", "a")), factor(c("a", "b", "b", "b", "a"))
    >>> scores = confusionMatrix(guess, truth, positive="b")
    >>> scores.table
              Reference
    Prediction a b
             a 2 1
             b 0 2
    >>> print_(scores.byClass["Sensitivity"])
    [1] 0.6666667
    """
    mode = match_choice(mode, MODES, "mode")
    if isinstance(reference, str) and positive is None:  # after a table, R's second argument is `positive`
        reference, positive = None, reference
    table = _as_table(data) if reference is None else _tabulated(data, reference, dnn)
    counts, classes = numbers(table), texts(table.columns).tolist()
    if not counts.any():
        raise ValueError("the table is empty: no case has both a predicted and a true class")
    _check_positive(positive, classes)
    scores = _scores_by_class(counts, _prevalences(prevalence, classes))
    by_class = np.column_stack(list(scores.values()))
    if len(classes) > 2:
        rows = [f"Class: {name}" for name in classes]
        return ConfusionMatrix(positive, table, _overall(counts), matrix_of(by_class, rows, scores), mode)
    positive = classes[0] if positive is None else positive
    chosen = named(by_class[classes.index(positive)], list(scores))
    return ConfusionMatrix(positive, table, _overall(counts), chosen, mode)


def _tabulated(data: Any, reference: Any, dnn: Any) -> Table:
    for name, values in (("data", data), ("reference", reference)):
        if categorical_of(values) is None:
            raise TypeError(
                "`data` and `reference` should be factors with the same levels. "
                f"`{name}` is not a factor: wrap it in factor()"
            )
    if len(data) != len(reference):
        raise ValueError(
            f"all arguments must have the same length: data has {len(data)}, reference {len(reference)}"
        )
    titles, truth = texts(dnn).tolist(), coded(reference)
    if len(titles) != 2:
        raise ValueError(f"'dnn' must hold two titles, but it has {len(titles)}")
    parts = [_with_levels_of(truth, coded(data)), truth]
    rows, columns = table_axes(parts, titles)
    return matrix_of(cell_totals(parts), rows, columns, Table)


def _with_levels_of(truth: Coded, guess: Coded) -> Coded:
    both = f"data has {listed(guess.levels)}; reference has {listed(truth.levels)}"
    foreign = set(guess.levels) - set(truth.levels)
    if len(guess.levels) > len(truth.levels):
        raise ValueError(f"the data cannot have more levels than the reference: {both}")
    if len(foreign) == len(guess.levels):
        raise ValueError(f"The data must contain some levels that overlap the reference. Here {both}")
    if foreign & set(guess.without_unused().levels if foreign else ()):
        raise ValueError(f"The data contain levels not found in the data. Here {both}")
    if len(truth.levels) < 2:
        raise ValueError(f"there must be at least 2 factors levels in the data: {both}")
    if foreign:
        warn("The data contains levels not found in the data, but they are empty and will be dropped.")
    if guess.levels != truth.levels:
        warn("Levels are not in the same order for reference and data. Refactoring data to match.")
    return guess.with_levels(truth.levels)


def _as_table(data: Any) -> Table:
    if bare(data).ndim != 2:
        raise TypeError('argument "reference" is missing, with no default; give the true classes, or a table')
    height, width = counts_of(data, "data").shape
    if height != width:
        raise ValueError(
            f"the table must have nrow = ncol, but it is {height} by {width}: "
            "give both factors the same levels"
        )
    if height < 2:
        raise ValueError("there must be at least 2 factors levels in the data; the table has one")
    rows, columns = lettered_axes(data)
    if texts(rows).tolist() != texts(columns).tolist():
        raise ValueError(
            "the table must the same classes in the same order: "
            f"its rows are {listed(rows)}; its columns are {listed(columns)}"
        )
    return matrix_of(bare(data).copy(), rows, columns, cls=Table)


def _check_positive(positive: object, classes: list[str]) -> None:
    if positive is not None and not isinstance(positive, str):
        raise TypeError(f'positive argument must be character: write positive="{positive}"')
    if positive is not None and positive not in classes:
        raise ValueError(f"subscript out of bounds: positive is '{positive}', not one of {listed(classes)}")


def _prevalences(prevalence: Any, classes: list[str]) -> Floats | None:
    if prevalence is None:
        return None
    if isinstance(prevalence, dict):
        prevalence = named(list(prevalence.values()), list(prevalence))
    shares, names = numbers(prevalence, "prevalence"), names_of(prevalence)
    if not ((shares >= 0) & (shares <= 1)).all():
        raise ValueError(f"'prevalence' must lie between 0 and 1; got {listed(shares)}")
    if len(classes) == 2:
        if len(shares) != 1:
            raise ValueError("with two levels, one prevalence probability must be specified")
        return shares.repeat(2)
    if len(shares) != len(classes):
        raise ValueError("the number of prevalence probability must be the same as the number of levels")
    if names is None or set(texts(names)) != set(classes):
        raise ValueError(f"with >2 classes, the prevalence vector must have names: {listed(classes)}")
    return shares[pd.Index(texts(names)).get_indexer(classes)]


def _overall(counts: Floats) -> Series:
    total, right = counts.sum(), np.sum(counts.diagonal())
    accuracy, commonest = right / total, counts.sum(axis=0).max() / total
    by_chance = (counts.sum(axis=0) / total * (counts.sum(axis=1) / total)).sum()
    lower, upper = clopper_pearson(right, total, 0.025, 0.025)
    scores = {
        "Accuracy": accuracy,
        "Kappa": (accuracy - by_chance) / (1 - by_chance),
        "AccuracyLower": lower,
        "AccuracyUpper": upper,
        "AccuracyNull": commonest,
        "AccuracyPValue": at_least(right, total, commonest),
        "McnemarPValue": asymmetry(counts)["p_value"],
    }
    return named(np.array(list(scores.values())), list(scores))


def _scores_by_class(counts: Floats, prevalence: Floats | None) -> dict[str, Floats]:
    """Each class against all the others."""
    total = counts.sum()
    hits = np.diag(counts)
    predicted = counts.sum(axis=1)
    actual = counts.sum(axis=0)
    prevalence = actual / total if prevalence is None else prevalence
    sensitivity, precision = hits / actual, hits / predicted
    specificity = (total - actual - predicted + hits) / (total - actual)
    found, cleared = sensitivity * prevalence, specificity * (1 - prevalence)
    return {
        "Sensitivity": sensitivity,
        "Specificity": specificity,
        "Pos Pred Value": found / (found + (1 - specificity) * (1 - prevalence)),
        "Neg Pred Value": cleared / ((1 - sensitivity) * prevalence + cleared),
        "Precision": precision,
        "Recall": sensitivity,
        "F1": 2 * precision * sensitivity / (precision + sensitivity),
        "Prevalence": prevalence,
        "Detection Rate": hits / total,
        "Detection Prevalence": predicted / total,
        "Balanced Accuracy": (sensitivity + specificity) / 2,
    }
