"""What `lda` and `qda` print, and their summaries, which R lacks."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import special

from rlike.core.generics import summary
from rlike.core.records import Record, printout
from rlike.core.rounding import round_decimals
from rlike.core.types import Floats, Ints
from rlike.models.calls import call_lines
from rlike.models.discriminants.fits import DiscriminantFit, likeliest
from rlike.models.discriminants.linear import LinearDiscriminants
from rlike.models.discriminants.quadratic import QuadraticDiscriminants
from rlike.printing.layout import layout_named
from rlike.printing.numbers import format_numbers, format_p_values, format_signif, summary_digits
from rlike.values.frames import Table, matrix_of
from rlike.values.series import Series, named


@dataclass(frozen=True, repr=False, eq=False)
class DiscriminantSummary(Record):
    """What `summary` gives for a fit from `lda` or `qda`. Its accuracy is on the training rows."""

    fit: DiscriminantFit
    tally: Ints  # actual groups down, predicted ones across
    wilks: Series | None

    def field_names(self) -> tuple[str, ...]:
        linear = () if self.wilks is None else ("scaling", "svd", "wilks")
        return ("call", "prior", "counts", "means", *linear, "confusion", "accuracy")

    def __getattr__(self, name: str) -> Any:
        is_shared = name in ("call", "prior", "counts", "means", "scaling", "svd")
        return getattr(self.fit, name) if is_shared else super().__getattr__(name)

    @property
    def confusion(self) -> Table:
        names = self.fit.groups.names
        return matrix_of(self.tally.copy(), names.rename("actual"), names.rename("predicted"), Table)

    @property
    def accuracy(self) -> float:
        return float(self.tally.trace() / self.fit.N)


@summary.register(LinearDiscriminants)
def _summarise_linear(object: LinearDiscriminants) -> DiscriminantSummary:
    origin = object.centre
    scores = object.projected(object.matrix, origin, object.axes, np.asarray)
    return DiscriminantSummary(
        object, _tally(object, object.log_densities_at(scores, origin)), _wilks_test(object)
    )


@summary.register(QuadraticDiscriminants)
def _summarise_quadratic(object: QuadraticDiscriminants) -> DiscriminantSummary:
    return DiscriminantSummary(object, _tally(object, object.log_densities(object.matrix)), None)


def _tally(fit: DiscriminantFit, log_densities: Floats) -> Ints:
    size, predicted = len(fit.mean_array), likeliest(log_densities + np.log(fit.prior_array))
    cells = np.multiply(fit.groups.factor.codes, size, dtype=np.intp) + predicted
    return np.bincount(cells, minlength=size * size).reshape(size, size)


def _wilks_test(fit: LinearDiscriminants) -> Series:
    """That all groups have the same means, by Rao's F. They weigh by their sizes, whatever the priors."""
    counts = fit.groups.counts
    gaps = (fit.mean_array - counts @ fit.mean_array / fit.N) @ fit.sphering
    roots = np.linalg.svd(gaps * np.sqrt(counts / fit.divisor)[:, None], compute_uv=False) ** 2
    p, q, log_lambda = fit.sphering.shape[1], len(counts) - 1, -np.log1p(roots).sum()
    s = math.sqrt((p * p * q * q - 4) / (p * p + q * q - 5)) if p * p + q * q > 5 else 1
    numdf, dendf = p * q, s * (fit.df_within - (p - q + 1) / 2) - (p * q - 2) / 2
    f_value = np.expm1(-log_lambda / s) * dendf / numdf
    values = [np.exp(log_lambda), f_value, numdf, dendf, special.fdtrc(numdf, dendf, f_value)]
    return named(np.array(values), ["lambda", "F", "numdf", "dendf", "p.value"])


@printout.register(DiscriminantFit)
def _fit_lines(fit: DiscriminantFit, /, digits: int | None = None) -> list[str]:
    call = replace(fit.call, keywords=fit.call.keywords | {"formula": ""})
    lines = ["Call:", *call_lines(call), ""]
    priors = layout_named(format_numbers(fit.prior_array, digits), fit.groups.factor.levels)
    lines += ["Prior probabilities of groups:", *priors, "", "Group means:", *printout(fit.means, digits)]
    if not isinstance(fit, LinearDiscriminants):
        return lines
    lines += ["", "Coefficients of linear discriminants:", *printout(fit.scaling, digits)]
    if len(squares := fit.singular_values**2) > 1:
        shares = format_numbers(round_decimals(squares / squares.sum(), 4), digits)
        lines += ["", "Proportion of trace:", *layout_named(shares, fit.axis_names)]
    return lines


@printout.register(DiscriminantSummary)
def _summary_lines(x: DiscriminantSummary, /, digits: int | None = None) -> list[str]:
    lines, digits = printout(x.fit, digits), summary_digits(digits)
    if x.wilks is not None:
        wilks, f_value, numdf, dendf = (format_signif(value, digits) for value in x.wilks.iloc[:4])
        if float(dendf) >= 10**digits:
            dendf = f"{x.wilks['dendf']:.0f}"
        p_value = format_p_values([x.wilks["p.value"]], digits)[0]
        lines += [
            "",
            f"Wilks' lambda: {wilks}",
            f"Rao's F: {f_value} on {numdf} and {dendf} DF,  p-value: {p_value}",
        ]
    return [
        *lines,
        *["", "Confusion table, on the training rows:", *printout(x.confusion)],
        *["", f"Accuracy on the training rows: {format_signif(x.accuracy, digits)}"],
        *x.fit.frame.rows.deletion_note(),
    ]
