"""What R prints for the fits and summaries of `lm` and `glm`."""

import math

import numpy as np
from scipy import special

from rlike.base.quantiles import quantiles_of
from rlike.core.records import printout
from rlike.core.rounding import round_decimals, zap_small
from rlike.core.types import Floats
from rlike.models.calls import call_lines
from rlike.models.generalized import GeneralizedFit
from rlike.models.linear import LinearFit
from rlike.models.negative_binomial import NegativeBinomialFit
from rlike.models.regression import Regression
from rlike.models.several_responses import MultipleFit
from rlike.models.summaries import GeneralizedSummary, LinearSummary, RegressionSummary
from rlike.printing.coefficients import layout_coefficients
from rlike.printing.layout import layout_matrix, layout_named
from rlike.printing.numbers import (
    format_g,
    format_number,
    format_numbers,
    format_p_values,
    format_signif,
    summary_digits,
)
from rlike.printing.text import aligned

_QUARTILES = np.linspace(0, 1, 5)


def _estimates(fit: Regression, digits: int) -> list[str]:
    if not fit.design.names:
        return ["No coefficients"]
    cells = format_numbers(fit.solution.spread(fit.beta[fit.solution.kept]), digits)
    return ["Coefficients:", *layout_named(cells, fit.design.names, gap=2)]


@printout.register(LinearFit)
def linear_lines(fit: LinearFit, /, digits: int | None = None) -> list[str]:
    return ["", "Call:", *call_lines(fit.call), "", *_estimates(fit, summary_digits(digits)), ""]


@printout.register(MultipleFit)
def _multiple_lines(fit: MultipleFit, /, digits: int | None = None) -> list[str]:
    names, table = fit.design.names, ["No coefficients"]
    if names:
        cells = aligned(format_numbers(np.ravel(fit.coefficients, "F"), summary_digits(digits)))
        columns = np.reshape([f" {cell}" for cell in cells], (len(fit.fits), -1)).tolist()
        headings = fit.response_names or [f"[,{j + 1}]" for j in range(len(columns))]
        table = ["Coefficients:", *layout_matrix(columns, names, [f" {x}" for x in headings], right=False)]
    return ["", "Call:", *call_lines(fit.call), "", *table, ""]


@printout.register(GeneralizedFit)
def _generalized_lines(fit: GeneralizedFit, /, digits: int | None = None) -> list[str]:
    digits, call = summary_digits(digits), call_lines(fit.call)
    null, residual, aic = (format_signif(x, digits) for x in (fit.null_deviance, fit.deviance, fit.aic))
    return [
        "",
        f"Call:  {call[0]}",
        *call[1:],
        "",
        *_estimates(fit, digits),
        *[""] * (1 if fit.design.names else 2),
        f"Degrees of Freedom: {fit.df_null} Total (i.e. Null);  {fit.df_residual} Residual",
        *fit.frame.rows.deletion_note(),
        f"Null Deviance:\t    {null}",
        f"Residual Deviance: {residual} \tAIC: {aic}",
    ]


@printout.register(LinearSummary)
def _linear_summary_lines(
    x: LinearSummary, /, digits: int | None = None, signif_stars: bool | None = None
) -> list[str]:
    fit, digits = x.fit, summary_digits(digits)
    lines = [
        "",
        "Call:",
        *call_lines(fit.call),
        "",
        *_residuals(x, digits),
        "",
        *_coefficients(x, digits, signif_stars),
        "",
    ]
    sigma = format_signif(x.sigma, digits, na="NaN")
    lines += [
        f"Residual standard error: {sigma} on {fit.df_residual} degrees of freedom",
        *fit.frame.rows.deletion_note(),
    ]
    if x.model_df:
        r_squared, adjusted, f_value = (
            format_g(v, digits, na="NaN") for v in (x.r_squared, x.adj_r_squared, x.f_value)
        )
        p_value = format_p_values([float(special.fdtrc(x.model_df, fit.df_residual, x.f_value))], digits)[0]
        lines += [
            f"Multiple R-squared:  {r_squared},\tAdjusted R-squared:  {adjusted}",
            f"F-statistic: {f_value} on {x.model_df} and {fit.df_residual} DF,  p-value: {p_value}",
        ]
    return [*lines, *_correlations(x), ""]


def _residuals(x: LinearSummary, digits: int) -> list[str]:
    fit, weights = x.fit, x.fit.weight_array
    title = "Weighted Residuals:" if weights is not None and weights.min() != weights.max() else "Residuals:"
    if not fit.df_residual:
        return [title, f"ALL {fit.rank} residuals are 0: no residual degrees of freedom!"]
    if fit.df_residual <= 5:
        return [title, *printout(x.residuals, digits)]
    quartiles = zap_small(quantiles_of(fit.residual_array("pearson"), _QUARTILES), digits + 1)
    return [title, *layout_named(format_numbers(quartiles, digits), ["Min", "1Q", "Median", "3Q", "Max"])]


def _coefficients(x: RegressionSummary, digits: int, stars: bool | None) -> list[str]:
    names, solution = x.fit.design.names, x.fit.solution
    if not names:
        return ["No Coefficients"]
    n_aliased = len(names) - solution.rank
    title = (
        f"Coefficients: ({n_aliased} not defined because of singularities)" if n_aliased else "Coefficients:"
    )
    absent = np.isnan(solution.spread(np.zeros(x.table.shape)))
    return [
        title,
        *layout_coefficients(
            solution.spread(x.table), names, x.headings, digits=digits, absent=absent, stars=stars
        ),
    ]


def _correlations(x: RegressionSummary) -> list[str]:
    if not x.shows_correlation or x.fit.rank < 2:
        return []
    names, size = [x.fit.design.names[j] for j in x.fit.solution.kept], x.fit.rank
    cells = aligned(format_numbers(round_decimals(np.asarray(x.correlation), 2).ravel(), nsmall=2))
    columns = [[cells[i * size + j] if i > j else "" for i in range(1, size)] for j in range(size - 1)]
    return ["", "Correlation of Coefficients:", *layout_matrix(columns, names[1:], names[:-1], right=False)]


@printout.register(GeneralizedSummary)
def _generalized_summary_lines(
    x: GeneralizedSummary, /, digits: int | None = None, signif_stars: bool | None = None
) -> list[str]:
    fit, digits = x.fit, summary_digits(digits)
    null, residual = aligned(format_numbers([fit.null_deviance, fit.deviance], max(5, digits + 1), na="NaN"))
    null_df, residual_df = aligned([str(fit.df_null), str(fit.df_residual)])
    dispersion = format_number(x.dispersion, na="NaN")
    return [
        *["", "Call:", *call_lines(fit.call), ""],
        *_coefficients(x, digits, signif_stars),
        *["", f"(Dispersion parameter for {fit.family.family} family taken to be {dispersion})", ""],
        f"    Null deviance: {null}  on {null_df}  degrees of freedom",
        f"Residual deviance: {residual}  on {residual_df}  degrees of freedom",
        *fit.frame.rows.deletion_note(),
        f"AIC: {format_number(fit.aic, max(4, digits + 1))}",
        *["", f"Number of Fisher Scoring iterations: {fit.iter}"],
        *_correlations(x),
        "",
        *(_theta(fit) if isinstance(fit, NegativeBinomialFit) else []),
    ]


def _theta(fit: NegativeBinomialFit) -> list[str]:
    decimals = max(2 - math.floor(math.log10(fit.SE_theta)), 0) if 0 < fit.SE_theta < math.inf else 0

    def written(value: float, places: int) -> str:
        rounded: Floats = round_decimals(np.array([value]), places)
        return format_numbers(rounded, nsmall=decimals, na="NaN")[0]

    return [
        "",
        f"              Theta:  {written(fit.theta, decimals)}",
        f"          Std. Err.:  {written(fit.SE_theta, decimals)}",
        *[f"Warning while fitting theta: {fit.th_warn}"] * bool(fit.th_warn),
        "",
        f" 2 x log-likelihood:  {written(fit.twologlik, 3)}",
    ]
