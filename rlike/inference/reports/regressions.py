"""`tidy` and `glance` for fits and their tables of coefficients."""

import math
from typing import Any

import numpy as np
from scipy import special

from rlike.core.generics import summary
from rlike.core.types import Floats
from rlike.inference.assumptions.coefficients import CoefficientTests
from rlike.inference.comparison.variance import VarianceFit
from rlike.inference.reports.generics import glance, tidy
from rlike.models.generalized import GeneralizedFit
from rlike.models.generics import AIC, BIC, confint, logLik
from rlike.models.linear import LinearFit
from rlike.models.profiles import profile_intervals
from rlike.models.regression import Regression
from rlike.models.summaries import LinearSummary, summarise_linear
from rlike.values.atoms import numbers
from rlike.values.frames import Frame, frame
lazy from rlike.inference.reports.layout import one_row, text_column

_COLUMNS = ("estimate", "std.error", "statistic", "p.value", "conf.low", "conf.high")
_ON_THE_SCALE = [0, 4, 5]  # the columns in the units of the coefficients


def _coefficient_frame(terms: Any, table: Floats) -> Frame:
    return frame({"term": text_column(terms), **dict(zip(_COLUMNS, table.T, strict=False))})


@tidy.register(LinearFit, GeneralizedFit)
def _tidy_fit(
    x: Regression, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> Frame:
    table = x.solution.spread(summary(x).table)
    if conf_int:
        intervals: Any = profile_intervals if isinstance(x, GeneralizedFit) else confint  # without a message
        table = np.hstack([table, numbers(intervals(x, None, conf_level)).reshape(-1, 2)])
    if exponentiate:
        scaled = _ON_THE_SCALE if conf_int else _ON_THE_SCALE[:1]
        table[:, scaled] = np.exp(table[:, scaled])
    return _coefficient_frame(x.design.names, table)


@tidy.register(LinearSummary)
def _tidy_summary(x: LinearSummary, conf_int: bool = False, conf_level: float = 0.95) -> Frame:
    kept, table = x.fit.solution.kept, x.table
    if conf_int:
        table = np.hstack([table, numbers(confint(x.fit, level=conf_level))[kept]])
    return _coefficient_frame(x.fit.design.index[kept], table)


@tidy.register(CoefficientTests)
def _tidy_tests(x: CoefficientTests, conf_int: bool = False, conf_level: float = 0.95) -> Frame:
    intervals = [numbers(confint(x, level=conf_level))] if conf_int else []
    return _coefficient_frame(x.index, np.hstack([numbers(x), *intervals]))


def _explanation(x: LinearSummary) -> dict[str, Any]:
    """How much the model explains, and its F test against the intercept alone."""
    statistic, df = (x.f_value, x.model_df) if x.model_df else (math.nan, math.nan)
    return {
        "r.squared": x.r_squared,
        "adj.r.squared": x.adj_r_squared,
        "sigma": x.sigma,
        "statistic": statistic,
        "p.value": special.fdtrc(df, x.fit.df_residual, statistic),
        "df": df,
    }


def _criteria(fit: Regression) -> dict[str, Any]:
    likelihood = logLik(fit)
    return {
        "logLik": float(likelihood),
        "AIC": AIC(likelihood),
        "BIC": BIC(likelihood),
        "deviance": fit.total_deviance,
    }


def _sizes(fit: Regression) -> dict[str, Any]:
    return {"df.residual": fit.df_residual, "nobs": fit.n_observations}


@glance.register(LinearFit)
def _glance_linear(x: LinearFit) -> Frame:
    return one_row(_explanation(summarise_linear(x)) | _criteria(x) | _sizes(x))


@glance.register(LinearSummary)
def _glance_summary(x: LinearSummary) -> Frame:
    return one_row(_explanation(x) | _sizes(x.fit))


@glance.register(VarianceFit)
def _glance_variance(x: VarianceFit) -> Frame:
    return one_row(_criteria(x) | {"nobs": x.n_observations, "r.squared": summarise_linear(x).r_squared})


@glance.register(GeneralizedFit)
def _glance_generalized(x: GeneralizedFit) -> Frame:
    return one_row({"null.deviance": x.null_deviance, "df.null": x.df_null} | _criteria(x) | _sizes(x))
