"""The generics that more than one package gives methods to."""

from typing import Any

from rlike.core.dispatch import generic, no_method


@generic
def summary(object: Any, *args: Any, **kwargs: Any) -> Any:
    """Summarise a fit, a data frame, a vector or a factor.

    Parameters
    ----------
    object
        What to summarise.
    correlation : bool
        For `lm` and `glm`: also give the correlations of the coefficients.
    dispersion : float
        For `glm`: the dispersion to use in place of the family's or the estimate.
    maxsum, digits, quantile_type : int
        For data: the most levels to count, the significant digits, and the `type` of `quantile`.
    intercept : bool
        For `aov`: whether the intercept has a row.
    all_best, matrix, matrix_logical, df
        For `regsubsets`: whether to keep every model or the best of each size; whether to make the table
        of stars, and to make it of flags; the total degrees of freedom, in place of the data's.

    Examples
    --------
    >>> summary(c(1, 2, 4, 9))
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.
       1.00    1.75    3.00    4.00    5.25    9.00
    """
    raise no_method("summary", object, "a fit, a data frame, a vector or a factor")


@generic
def coef(object: Any, *args: Any, **kwargs: Any) -> Any:
    """The coefficients of a fit, or the coefficient table of its summary.

    Parameters
    ----------
    object
        A fit, or its summary.
    complete : bool
        False leaves out the aliased coefficients.
    id, vcov
        For `regsubsets`: which models, counted from 1, and whether to attach each one's covariance.

    Examples
    --------
    >>> coef(lm("dist ~ speed", data=data("cars")))
    (Intercept)       speed
     -17.579095    3.932409
    """
    raise no_method("coef", object)
