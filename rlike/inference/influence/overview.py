"""`influence_measures`: all the diagnostics in one table, with the rows that stand out marked."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from rlike.core.dispatch import generic, no_method
from rlike.core.generics import summary
from rlike.core.naming import make_names, make_unique
from rlike.core.records import Record, as_text, printout
from rlike.core.rounding import round_decimals
from rlike.core.settings import settings
from rlike.core.types import Flags, Floats
from rlike.formulas.design import INTERCEPT
from rlike.inference.influence.measures import REGRESSIONS
from rlike.language.echo import Echo
from rlike.models.calls import ModelCall, call_lines
from rlike.models.regression import Regression
from rlike.printing.layout import layout_matrix, omission
from rlike.printing.numbers import format_numbers
from rlike.printing.text import aligned, counted
from rlike.values.atoms import bare
from rlike.values.cells import labels_of
from rlike.values.frames import Matrix, matrix_of
from rlike.values.vectors import vector
lazy from rlike.inference.influence.abbreviation import abbreviated
lazy from rlike.inference.influence.deletion import Deletion

# The last columns of the table, with what they hold for a row that `na_exclude` kept out of the fit.
_MEASURES = {"dffit": np.nan, "cov.r": 1.0, "cook.d": np.nan, "hat": 0.0}


@dataclass(frozen=True, repr=False, eq=False)
class InfluenceMeasures(Record):
    FIELDS = ("infmat", "is.inf", "call")

    infmat: Matrix
    is_inf: Matrix
    call: ModelCall

    @property
    def stands_out(self) -> Flags:
        return np.logical_or.reduce(bare(self.is_inf), axis=1)

    def heading(self, subject: str) -> list[str]:
        return [f"{subject} of", f"\t {' '.join(call_lines(self.call))} :"]


@generic
def influence_measures(model: Any, *args: Any, **kwargs: Any) -> Any:
    """Tabulate `dfbetas`, `dffits`, `covratio`, `cooks_distance` and `hatvalues`, and star large ones.

    `infmat` has the numbers and `is_inf` the flags. Its `summary` shows only the starred rows.

    Parameters
    ----------
    model
        A fit from `lm`, `aov` or `glm`.

    Examples
    --------
    >>> summary(influence_measures(lm("weight ~ height", data=data("women"))))
    Potentially influential observations of
         lm(formula = weight ~ height, data = data("women")) :
    <BLANKLINE>
       dfb.1_  dfb.hght dffit   cov.r   cook.d  hat
    1   1.01_* -0.97     1.14    0.86    0.53    0.24
    15 -1.37_*  1.43_*   1.68_*  0.51_*  0.88_*  0.24
    """
    raise no_method("influence_measures", model, REGRESSIONS)


@influence_measures.register(Regression)
def _influence_measures(model: Regression) -> InfluenceMeasures:
    deletion, rank = Deletion(model), model.rank
    if (n_cases := int(np.count_nonzero(deletion.hat))) <= rank:
        raise ValueError(
            f"too few cases i with h_ii > 0), n < k: {rank} coefficients need more than {n_cases} rows"
        )
    measures = [deletion.dffits, deletion.covratio, deletion.cook, deletion.hat]
    values = np.empty((len(deletion.hat), rank + len(measures)), order="F")
    values[:, :rank], values.T[rank:] = deletion.coefficient_changes(scaled=True), measures
    names = ["1_" if name == INTERCEPT else name for name in deletion.coefficient_names]
    columns = [*(f"dfb.{name}" for name in abbreviated(names)), *_MEASURES]
    table = deletion.labelled(values, [0] * rank + list(_MEASURES.values()), columns)
    return InfluenceMeasures(
        table, deletion.labelled(_is_large(values, n_cases, rank), False, columns), model.call
    )


def _is_large(values: Floats, n: int, k: int) -> Flags:
    """By the limits of Belsley, Kuh and Welsch, and for Cook's distance the median of its F law."""
    limits = [*[1] * k, 3 * np.sqrt(k / (n - k)), 3 * k / (n - k), special.fdtri(k, n - k, 0.5), 3 * k / n]
    centres = np.arange(len(limits)) == k + 1  # a covariance ratio is compared with 1
    return (values > centres + np.array(limits)) | (values < centres - np.array(limits))


@printout.register(InfluenceMeasures)
def _lines(x: InfluenceMeasures, /, digits: int | None = None) -> list[str]:
    names = [*make_unique(make_names(list(x.infmat.columns))), "inf"]
    total = len(x.infmat)
    shown = min(total, settings.max_print // len(names))
    values, digits = bare(x.infmat)[:shown], digits or max(3, settings.digits - 4)
    cells = np.array([format_numbers(column, digits, na="NaN") for column in values.T], object)
    cells[np.isnan(values.T) & (values[:, -1] == 0)] = "NA"  # without leverage, a row was not in the fit
    stars = ["*" if is_starred else "" for is_starred in x.stands_out[:shown]]
    lines = layout_matrix([*cells.tolist(), stars], labels_of(x.infmat.index[:shown]), names)
    omitted = [omission(counted(total - shown, "row"))] if shown < total else []
    return [*x.heading("Influence measures"), "", *lines, *omitted]


@summary.register(InfluenceMeasures)
def _summary(object: InfluenceMeasures, digits: int | None = None) -> Any:
    heading = object.heading("Potentially influential observations")
    starred = object.stands_out
    if not starred.any():
        print(as_text([*heading, "NONE"]))
        return vector(np.empty(0))
    values = bare(object.infmat)[starred]
    rows = object.infmat.index[starred]
    columns = object.infmat.columns
    rounded = round_decimals(values, max(2, settings.digits - 5) if digits is None else digits)
    numbers = np.array(aligned(format_numbers(rounded.ravel(), na="NaN"))).reshape(rounded.shape)
    cells = np.strings.add(numbers, np.where(bare(object.is_inf)[starred], "_*", "")).T.tolist()
    print(as_text([*heading, "", *layout_matrix(cells, labels_of(rows), list(columns), right=False)]))
    return Echo(summary).invisible(matrix_of(values, rows, columns))
