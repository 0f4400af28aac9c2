"""The three verbs: a row for each term, a row for the model, and a row for each observation."""

from typing import Any

from rlike.core.dispatch import generic, no_method


@generic
def tidy(x: Any, *args: Any, **kwargs: Any) -> Any:
    """A data frame with a row for each coefficient, term, comparison or test.

    It takes a fit, the summary of `lm`, a table from `anova` and its kin, a classical test, or the
    result of `coeftest`, `TukeyHSD` or `pairwise_t_test`.

    Parameters
    ----------
    x
        The fit or other result.
    conf_int, conf_level
        For coefficients: whether to add the intervals of `confint`, and their level.
    exponentiate : bool
        For `lm` and `glm`: give the estimates and intervals as ratios. The other columns stay.
    intercept : bool
        For `aov`: whether the intercept has a row.

    Examples
    --------
    >>> tidy(lm("dist ~ speed", data=data("cars")))
             term   estimate std.error statistic      p.value
    1 (Intercept) -17.579095 6.7584402 -2.601058 1.231882e-02
    2       speed   3.932409 0.4155128  9.463990 1.489836e-12
    """
    raise no_method("tidy", x, "a fit from lm(), aov() or glm(), a table of tests, or a test")


@generic
def glance(x: Any, *args: Any, **kwargs: Any) -> Any:
    """A data frame of one row that measures a whole fit, a comparison of fits, or a test.

    Parameters
    ----------
    x
        The fit or other result.

    Examples
    --------
    >>> glance(glm("am ~ wt", data=data("mtcars"), family="binomial"))
      null.deviance df.null    logLik      AIC      BIC deviance df.residual nobs
    1      43.22973      31 -9.588042 23.17608 26.10756 19.17608          30   32
    """
    raise no_method("glance", x, "a fit from lm(), aov() or glm(), a comparison of fits, or a test")


@generic
def augment(x: Any, *args: Any, **kwargs: Any) -> Any:
    """A fit's data with its fitted values, residuals and diagnostics; or the cells of a `chisq_test`.

    The new columns start with a dot, so read them as `result[".fitted"]`.

    Parameters
    ----------
    x
        The fit or other result.
    data
        The rows that were fitted, to keep more columns than the model's own.
    newdata
        Other rows. They get predictions and, for `lm` with the response among them, residuals.
    se_fit : bool
        Add the standard errors of the fitted values.
    interval, conf_level
        For `lm`: add a "confidence" or "prediction" interval, at this level.
    type_predict, type_residuals : str
        For `glm`: "link" or "response", and "deviance" or "pearson".

    Examples
    --------
    >>> head(augment(lm("dist ~ speed", data=data("cars"))), 2)
      dist speed  .fitted   .resid      .hat   .sigma     .cooksd .std.resid
    1    2     4 -1.84946  3.84946 0.1148613 15.53088 0.004592312  0.2660415
    2   10     4 -1.84946 11.84946 0.1148613 15.43338 0.043513991  0.8189327
    """
    raise no_method("augment", x, "a fit from lm(), aov() or glm(), or a chi-squared test")
