"""Comparison, selection, diagnostics and resampling of fitted models."""

from rlike.inference.assumptions.autocorrelation import dwtest
from rlike.inference.assumptions.coefficients import coefci, coeftest
from rlike.inference.assumptions.collinearity import vif
from rlike.inference.assumptions.sandwiches import vcovHC
from rlike.inference.assumptions.transformation import boxcox
from rlike.inference.assumptions.variance import bptest
from rlike.inference.comparison.marginal import Anova
from rlike.inference.comparison.restrictions import linearHypothesis
from rlike.inference.comparison.sequential import anova
from rlike.inference.comparison.single_terms import add1, drop1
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
from rlike.inference.reports.generics import augment, glance, tidy
from rlike.inference.resampling.bootstrap import boot
from rlike.inference.resampling.intervals import boot_ci
from rlike.inference.resampling.validation import cv_glm
from rlike.inference.selection.stepwise import step, stepAIC
from rlike.inference.subsets.selection import regsubsets

__all__ = [
    "Anova",
    "TukeyHSD",
    "add1",
    "anova",
    "aov",
    "augment",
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
    "drop1",
    "dwtest",
    "glance",
    "hatvalues",
    "influence_measures",
    "linearHypothesis",
    "lm_influence",
    "outlierTest",
    "regsubsets",
    "rstandard",
    "rstudent",
    "step",
    "stepAIC",
    "summary_aov",
    "summary_lm",
    "tidy",
    "vcovHC",
    "vif",
]
