"""The generics that take a fit. Each is also a method: `fit.confint()`."""

from typing import Any

from rlike.core.dispatch import generic, no_method
from rlike.core.generics import coef


@generic
def predict(object: Any, *args: Any, **kwargs: Any) -> Any:
    """Predict from a fit, for its own rows or for new ones.

    Parameters
    ----------
    object
        A fit from `lm`, `glm`, `lda` or `qda`.
    newdata
        A data frame or dict with every predictor. A row that misses one gets `NA`.
    interval : {"none", "confidence", "prediction"}
        For the mean, or for a new response. With `lda` and `qda`: bounds on each posterior
        (`lwr`, `upr`), or the classes that hold `level` of it (`set_`).
    level : float
        That of the interval.
    se_fit : bool
        For `lm` and `glm`: give a list with the standard errors too.
    type : str
        For `lm`, "response" or "terms"; for `glm`, "link", "response" or "terms".
    terms
        With `type="terms"`: the terms to give.
    weights, pred_var
        For the prediction interval of `lm`: the new rows' weights, as a vector or as code,
        or else their variances.
    scale, df, dispersion : float
        A residual scale and its degrees of freedom (`lm`), or a dispersion (`glm`), in place of the fit's.
    na_action
        For `lm` and `glm`: `na_omit` and `na_exclude` leave out incomplete new rows, `na_fail` refuses them.
    prior, dimen
        For `lda` and `qda`: other priors. For `lda`: how many discriminants to use.

    Examples
    --------
    >>> fit = lm("dist ~ speed", data=data("cars"))
    >>> predict(fit, data_frame(speed=21), interval="prediction")
           fit      lwr     upr
    1 65.00149 33.42257 96.5804
    """
    raise no_method("predict", object)


@generic
def confint(object: Any, *args: Any, **kwargs: Any) -> Any:
    """Confidence intervals for coefficients, by t (`lm`) or profile likelihood (`glm`), or for group means.

    Parameters
    ----------
    object
        A fit from `lm`, `glm`, `lda` or `qda`.
    parm
        Which to give, by name or by position from 1; by default all.
    level : float
        By default 0.95.
    trace : bool
        For `lm` and `glm`; only False is implemented.

    Examples
    --------
    >>> confint(lm("dist ~ speed", data=data("cars")), "speed")
             2.5 %   97.5 %
    speed 3.096964 4.767853
    """
    raise no_method("confint", object)


@generic
def confint_default(object: Any, *args: Any, **kwargs: Any) -> Any:
    """Wald intervals for the coefficients, from the normal distribution.

    Parameters
    ----------
    object, parm, level
        As in `confint`.

    Examples
    --------
    >>> confint_default(glm("am ~ wt", data("mtcars"), binomial), "wt")
           2.5 %    97.5 %
    wt -6.839293 -1.208647
    """
    raise no_method("confint_default", object)


@generic
def fitted(object: Any) -> Any:
    """The fitted means of the fit `object`.

    Examples
    --------
    >>> fitted(lm("y ~ 1", {"y": [1, 3]}))
    1 2
    2 2
    """
    raise no_method("fitted", object)


@generic
def residuals(object: Any, *args: Any, **kwargs: Any) -> Any:
    """The residuals of a fit.

    Parameters
    ----------
    object
        A fit from `lm` or `glm`.
    type : {"deviance", "pearson", "working", "response", "partial"}
        By default "working" for `lm`, and "deviance" for `glm`.

    Examples
    --------
    >>> residuals(lm("y ~ 1", {"y": [1, 3]}))
     1  2
    -1  1
    """
    raise no_method("residuals", object)


@generic
def resid(object: Any, *args: Any, **kwargs: Any) -> Any:
    """The same as `residuals`.

    Parameters
    ----------
    object, type
        As in `residuals`.

    Examples
    --------
    >>> resid(lm("y ~ 1", {"y": [1, 3]}))
     1  2
    -1  1
    """
    return residuals(object, *args, **kwargs)


@generic
def coefficients(object: Any, *args: Any, **kwargs: Any) -> Any:
    """The same as `coef`, with the same arguments.

    Parameters
    ----------
    object
        A fit, or its summary.

    Examples
    --------
    >>> coefficients(lm("y ~ 1", {"y": [1, 3]}))
    (Intercept)
              2
    """
    return coef(object, *args, **kwargs)


@generic
def vcov(object: Any, *args: Any, **kwargs: Any) -> Any:
    """The covariance matrix of the coefficients of `object`. `complete=False` leaves out aliased ones.

    Parameters
    ----------
    id
        For `regsubsets`: which model, counted from 1.

    Examples
    --------
    >>> vcov(lm("y ~ 1", {"y": [1, 3]}))
                (Intercept)
    (Intercept)           1
    """
    raise no_method("vcov", object)


@generic
def deviance(object: Any) -> Any:
    """The deviance of the fit `object`; for `lm`, the weighted sum of squared residuals.

    Examples
    --------
    >>> print_(deviance(lm("dist ~ speed", data("cars"))))
    [1] 11353.52
    """
    raise no_method("deviance", object)


@generic
def df_residual(object: Any) -> Any:
    """The residual degrees of freedom of the fit `object`.

    Examples
    --------
    >>> df_residual(lm("dist ~ speed", data("cars")))
    48
    """
    raise no_method("df_residual", object)


@generic
def nobs(object: Any) -> Any:
    """How many rows the fit `object` used, not counting those of weight zero.

    Examples
    --------
    >>> nobs(lm("Ozone ~ Wind", data("airquality")))
    116
    """
    raise no_method("nobs", object)


@generic
def sigma(object: Any) -> Any:
    """The residual standard deviation of the fit `object`: the root of its dispersion.

    Examples
    --------
    >>> print_(sigma(lm("dist ~ speed", data("cars"))))
    [1] 15.37959
    """
    raise no_method("sigma", object)


@generic
def weights(object: Any, *args: Any, **kwargs: Any) -> Any:
    """The prior weights of the fit `object`; with `type="working"`, those of the last iteration of `glm`.

    Examples
    --------
    >>> weights(lm("y ~ 1", {"y": [1, 3]}, weights=[2, 5]))
    [1] 2 5
    """
    raise no_method("weights", object)


@generic
def family(object: Any) -> Any:
    """The family of the fit `object`.

    Examples
    --------
    >>> family(lm("dist ~ speed", data("cars")))
    Family: gaussian
    Link function: identity
    """
    raise no_method("family", object)


@generic
def logLik(object: Any, **kwargs: Any) -> Any:
    """The log-likelihood of the fit `object`: a float that also shows its number of parameters.

    For `lm`, `REML=True` gives the restricted log-likelihood.

    Examples
    --------
    >>> logLik(lm("dist ~ speed", data("cars")))
    'log Lik.' -206.5784 (df=3)
    """
    raise no_method("logLik", object)


@generic
def AIC(object: Any, *others: Any, k: float = 2) -> Any:
    """Akaike's criterion for the fit `object`, or a table for it and `others`, with the penalty `k`.

    Examples
    --------
    >>> print_(AIC(lm("dist ~ speed", data("cars"))))
    [1] 419.1569
    """
    raise no_method("AIC", object)


@generic
def BIC(object: Any, *others: Any) -> Any:
    """Schwarz's criterion for the fit `object`, or a table for it and `others`.

    Examples
    --------
    >>> print_(BIC(lm("dist ~ speed", data("cars"))))
    [1] 424.8929
    """
    raise no_method("BIC", object)


@generic
def extractAIC(fit: Any, scale: float = 0, k: float = 2) -> Any:
    """The number of coefficients of `fit`, and the criterion that `step` compares.

    Parameters
    ----------
    scale : float
        For `lm`: a known error variance, which gives Mallows' Cp.
    k : float
        The penalty for each coefficient.

    Examples
    --------
    >>> extractAIC(lm("dist ~ speed", data("cars")))
    [1]   2.000 275.263
    """
    raise no_method("extractAIC", fit)


@generic
def update(object: Any, *args: Any, **kwargs: Any) -> Any:
    """Fit a model again with a changed formula or other arguments, on its data as they are now.

    Parameters
    ----------
    object
        A fit; or a formula, to get the changed formula alone.
    formula_
        Or `formula`. A `.` stands for what was on that side. To update a formula, this is called `new`.
    **changes
        Other arguments of the model. None removes one.

    Examples
    --------
    >>> formula(update(lm("mpg ~ wt + hp", data("mtcars")), ". ~ . - hp + qsec"))
    mpg ~ wt + qsec
    """
    raise no_method("update", object, "a fit or a formula")
