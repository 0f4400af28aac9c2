"""Comparison, selection, diagnostics and resampling of fitted models."""

from rlike.inference.comparison.sequential import anova
from rlike.inference.influence.measures import (
    cooks_distance,
    covratio,
    dfbeta,
    dfbetas,
    dffits,
    hatvalues,
    lm_influence,
    rstandard,
    rstudent,
)
from rlike.inference.influence.outliers import outlierTest
from rlike.inference.influence.overview import influence_measures

__all__ = [
    "anova",
    "cooks_distance",
    "covratio",
    "dfbeta",
    "dfbetas",
    "dffits",
    "hatvalues",
    "influence_measures",
    "lm_influence",
    "outlierTest",
    "rstandard",
    "rstudent",
]
