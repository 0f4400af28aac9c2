"""Comparison, selection, diagnostics and resampling of fitted models."""

from rlike.inference.assumptions.autocorrelation import dwtest
from rlike.inference.assumptions.coefficients import coefci, coeftest
from rlike.inference.assumptions.collinearity import vif
from rlike.inference.assumptions.sandwiches import vcovHC
from rlike.inference.assumptions.transformation import boxcox
from rlike.inference.assumptions.variance import bptest
from rlike.inference.comparison.sequential import anova
from rlike.inference.comparison.tukey import TukeyHSD
from rlike.inference.comparison.variance import aov, summary_aov, summary_lm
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
    "TukeyHSD",
    "anova",
    "aov",
    "boxcox",
    "bptest",
    "coefci",
    "coeftest",
    "cooks_distance",
    "covratio",
    "dfbeta",
    "dfbetas",
    "dffits",
    "dwtest",
    "hatvalues",
    "influence_measures",
    "lm_influence",
    "outlierTest",
    "rstandard",
    "rstudent",
    "summary_aov",
    "summary_lm",
    "vcovHC",
    "vif",
]
