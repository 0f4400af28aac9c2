"""car's Bonferroni test of the largest Studentized residuals."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from rlike.core.dispatch import generic, no_method
from rlike.core.records import Record, printout
from rlike.core.rounding import round_significant
from rlike.inference.influence.measures import REGRESSIONS
from rlike.models.negative_binomial import NegativeBinomialFit
from rlike.models.regression import Regression
from rlike.printing.numbers import number_as_text
from rlike.values.atoms import bare, number, texts
from rlike.values.frames import frame
from rlike.values.labels import index_of
from rlike.values.series import Series, named
lazy from rlike.inference.influence.deletion import Deletion


@dataclass(frozen=True, repr=False, eq=False)
class OutlierTest(Record):
    FIELDS = ("rstudent", "p", "bonf.p", "signif", "cutoff")

    rstudent: Series
    p: Series
    bonf_p: Series
    signif: bool
    cutoff: float


@generic
def outlierTest(model: Any, *args: Any, **kwargs: Any) -> Any:
    """Test whether the rows with the largest Studentized residuals are outliers.

    Parameters
    ----------
    model
        A fit from `lm`, `aov` or `glm`.
    cutoff : float
        Report the rows whose Bonferroni p-value is at most this, or else the most extreme row.
    n_max : int
        The most rows to report.
    order : bool
        Put the most extreme first.
    labels
        A name for each row, in place of the data's.

    Examples
    --------
    >>> outlierTest(lm("time ~ dist + climb", data=data("hills")))
               rstudent unadjusted p-value Bonferroni p
    Knock Hill 7.610845         1.3973e-08   4.8905e-07
    """
    raise no_method("outlierTest", model, REGRESSIONS)


@outlierTest.register(Regression)
def _outlier_test(
    model: Regression, cutoff: float = 0.05, n_max: float = 10, order: bool = True, labels: Any = None
) -> OutlierTest:
    deletion = Deletion(model)
    cutoff = number(cutoff, "cutoff")
    n_max = number(n_max, "n_max")
    if not n_max >= 1:
        raise ValueError(f"'n_max' must be at least 1, not {n_max:g}")
    residuals, names = deletion.padded(deletion.studentized), deletion.labels
    if labels is not None:
        if len(labels := texts(labels)) != len(residuals):
            raise ValueError(f"'labels' has {len(labels)} names, but the fit has {len(residuals)} residuals")
        names = index_of(labels)
    sizes = np.abs(residuals)
    if not (n_tests := int(np.count_nonzero(~np.isnan(sizes)))):
        raise ValueError("no Studentized residuals to test: the fit needs two residual degrees of freedom")
    is_normal = deletion.is_generalized and not isinstance(model, NegativeBinomialFit)  # as in car
    df = math.inf if is_normal else model.df_residual - 1
    least = -special.stdtrit(df, min(cutoff / n_tests, 1) / 2)
    picked = np.flatnonzero(sizes >= least)
    if not (any_found := len(picked) > 0):
        picked = np.flatnonzero(sizes == np.fmax.reduce(sizes))[:1]
    if order:
        picked = picked[np.argsort(-sizes[picked], kind="stable")]
    picked = picked[: int(min(n_max, n_tests))]
    p, rows = 2 * special.stdtr(df, -sizes[picked]), names.take(picked)
    return OutlierTest(
        named(residuals[picked], rows), named(p, rows), named(n_tests * p, rows), any_found, cutoff
    )


@printout.register(OutlierTest)
def _lines(x: OutlierTest, /, digits: int | None = None) -> list[str]:
    p, adjusted = (round_significant(bare(values), digits or 5) for values in (x.p, x.bonf_p))
    columns = {
        "rstudent": bare(x.rstudent),
        "unadjusted p-value": p,
        "Bonferroni p": np.where(adjusted > 1, np.nan, adjusted),
    }
    none = [f"No Studentized residuals with Bonferroni p < {number_as_text(x.cutoff)}", "Largest |rstudent|:"]
    return ([] if x.signif else none) + printout(frame(columns, x.rstudent.index))
