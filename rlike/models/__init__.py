"""The models: `lm`, `glm`, `lda` and `qda`, each as a fit, a summary and a printer."""

from rlike.core.generics import coef
from rlike.models import likelihood, prediction, printers, profiles  # noqa: F401  (they register methods)
from rlike.models.discriminants import lda, qda
from rlike.models.families import (
    Gamma,
    binomial,
    gaussian,
    inverse_gaussian,
    poisson,
    quasibinomial,
    quasipoisson,
)
from rlike.models.generalized import glm, glm_control
from rlike.models.generics import (
    AIC,
    BIC,
    coefficients,
    confint,
    confint_default,
    deviance,
    df_residual,
    extractAIC,
    family,
    fitted,
    logLik,
    nobs,
    predict,
    resid,
    residuals,
    sigma,
    update,
    vcov,
    weights,
)
from rlike.models.linear import lm
from rlike.models.negative_binomial import glm_nb
from rlike.models.simulation import simulate

__all__ = [
    "AIC",
    "BIC",
    "Gamma",
    "binomial",
    "coef",
    "coefficients",
    "confint",
    "confint_default",
    "deviance",
    "df_residual",
    "extractAIC",
    "family",
    "fitted",
    "gaussian",
    "glm",
    "glm_control",
    "glm_nb",
    "inverse_gaussian",
    "lda",
    "lm",
    "logLik",
    "nobs",
    "poisson",
    "predict",
    "qda",
    "quasibinomial",
    "quasipoisson",
    "resid",
    "residuals",
    "sigma",
    "simulate",
    "update",
    "vcov",
    "weights",
]
