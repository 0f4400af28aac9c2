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
from rlike.inference.resampling.bootstrap import boot
from rlike.inference.resampling.intervals import boot_ci
from rlike.inference.resampling.validation import cv_glm
from rlike.inference.subsets.selection import regsubsets

__all__ = [
    "TukeyHSD",
    "anova",
    "aov",
    "boot",
    "boot_ci",
    "boxcox",
    "bptest",
    "coefci",
    "coeftest",
    "cooks_distance",
    "covratio",
    "cv_glm",
    "dfbeta",
    "dfbetas",
    "dffits",
    "dwtest",
    "hatvalues",
    "influence_measures",
    "lm_influence",
    "outlierTest",
    "regsubsets",
    "rstandard",
    "rstudent",
    "summary_aov",
    "summary_lm",
    "vcovHC",
    "vif",
]
