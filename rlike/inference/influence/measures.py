"""The diagnostics that give a number, or a row of numbers, for each row of a fit.

Rows of weight zero are left out of them all, as in R.
"""

from typing import Any

from rlike.core.dispatch import generic, no_method
from rlike.core.naming import match_choice
from rlike.models.regression import Regression
from rlike.values.lists import RList
from rlike.values.series import Series
lazy from rlike.inference.influence.deletion import Deletion

REGRESSIONS = "a fit from lm(), aov() or glm()"


@generic
def hatvalues(model: Any, *args: Any, **kwargs: Any) -> Any:
    """The leverage of each row: the diagonal of the hat matrix.

    Parameters
    ----------
    model
        A fit from `lm`, `aov` or `glm`.

    Examples
    --------
    >>> head(hatvalues(lm("dist ~ speed", data=data("cars"))), 2)
            1         2
    0.1148613 0.1148613
    """
    raise no_method("hatvalues", model, REGRESSIONS)


@hatvalues.register(Regression)
def _hatvalues(model: Regression) -> Series:
    deletion = Deletion(model)
    return deletion.labelled(deletion.hat, 0)


@generic
def rstandard(model: Any, *args: Any, **kwargs: Any) -> Any:
    """Residuals in units of their own standard deviation.

    Parameters
    ----------
    model
        A fit from `lm`, `aov` or `glm`.
    type : str
        For `lm`, "sd.1", or "predictive" for the errors of leave-one-out prediction.
        For `glm`, "deviance" or "pearson".

    Examples
    --------
    >>> head(rstandard(lm("dist ~ speed", data=data("cars"))), 2)
            1         2
    0.2660415 0.8189327
    """
    raise no_method("rstandard", model, REGRESSIONS)


@rstandard.register(Regression)
def _rstandard(model: Regression, *, type: str | None = None) -> Series:
    deletion = Deletion(model)
    types = ("deviance", "pearson") if deletion.is_generalized else ("sd.1", "predictive")
    type = match_choice(types[0] if type is None else type, types, "type")
    if type == "predictive":
        return deletion.labelled(deletion.predictive)
    residuals = deletion.pearson if type == "pearson" else deletion.residuals
    return deletion.labelled(deletion.standardized(residuals))


@generic
def rstudent(model: Any, *args: Any, **kwargs: Any) -> Any:
    """Residuals in units of the standard deviation that the fit has without their row.

    Parameters
    ----------
    model
        A fit from `lm`, `aov` or `glm`.

    Examples
    --------
    >>> head(rstudent(lm("dist ~ speed", data=data("cars"))), 2)
            1         2
    0.2634500 0.8160784
    """
    raise no_method("rstudent", model, REGRESSIONS)


@rstudent.register(Regression)
def _rstudent(model: Regression) -> Series:
    deletion = Deletion(model)
    return deletion.labelled(deletion.studentized)


@generic
def cooks_distance(model: Any, *args: Any, **kwargs: Any) -> Any:
    """How far leaving out each row moves the fitted values, all taken together.

    Parameters
    ----------
    model
        A fit from `lm`, `aov` or `glm`.

    Examples
    --------
    >>> head(cooks_distance(lm("dist ~ speed", data=data("cars"))), 2)
              1           2
    0.004592312 0.043513991
    """
    raise no_method("cooks_distance", model, REGRESSIONS)


@cooks_distance.register(Regression)
def _cooks_distance(model: Regression) -> Series:
    deletion = Deletion(model)
    return deletion.labelled(deletion.cook)


@generic
def dffits(model: Any, *args: Any, **kwargs: Any) -> Any:
    """How far leaving out each row moves its own fitted value, in standard errors.

    Parameters
    ----------
    model
        A fit from `lm`, `aov` or `glm`.

    Examples
    --------
    >>> head(dffits(lm("dist ~ speed", data=data("cars"))), 2)
             1          2
    0.09490289 0.29397684
    """
    raise no_method("dffits", model, REGRESSIONS)


@dffits.register(Regression)
def _dffits(model: Regression) -> Series:
    deletion = Deletion(model)
    return deletion.labelled(deletion.dffits)


@generic
def covratio(model: Any, *args: Any, **kwargs: Any) -> Any:
    """The determinant of the coefficients' covariance without each row, over that with it.

    Parameters
    ----------
    model
        A fit from `lm`, `aov` or `glm`.

    Examples
    --------
    >>> head(covratio(lm("dist ~ speed", data=data("cars"))), 2)
           1        2
    1.174881 1.145655
    """
    raise no_method("covratio", model, REGRESSIONS)


@covratio.register(Regression)
def _covratio(model: Regression) -> Series:
    deletion = Deletion(model)
    return deletion.labelled(deletion.covratio)


@generic
def dfbeta(model: Any, *args: Any, **kwargs: Any) -> Any:
    """What each row adds to each coefficient: the estimate with the row, less that without.

    Parameters
    ----------
    model
        A fit from `lm`, `aov` or `glm`.

    Examples
    --------
    >>> head(dfbeta(lm("dist ~ speed", data=data("cars"))), 2)
      (Intercept)       speed
    1   0.6442855 -0.03618868
    2   1.9832484 -0.11139649
    """
    raise no_method("dfbeta", model, REGRESSIONS)


@dfbeta.register(Regression)
def _dfbeta(model: Regression) -> Any:
    return Deletion(model).labelled_changes(scaled=False)


@generic
def dfbetas(model: Any, *args: Any, **kwargs: Any) -> Any:
    """What each row adds to each coefficient, in standard errors.

    Parameters
    ----------
    model
        A fit from `lm`, `aov` or `glm`.

    Examples
    --------
    >>> head(dfbetas(lm("dist ~ speed", data=data("cars"))), 2)
      (Intercept)       speed
    1  0.09440188 -0.08624563
    2  0.29242487 -0.26715961
    """
    raise no_method("dfbetas", model, REGRESSIONS)


@dfbetas.register(Regression)
def _dfbetas(model: Regression) -> Any:
    return Deletion(model).labelled_changes(scaled=True)


@generic
def lm_influence(model: Any, *args: Any, **kwargs: Any) -> Any:
    """The list of `hat`, `coefficients` (as `dfbeta`), `sigma` without each row, and `wt_res`.

    Parameters
    ----------
    model
        A fit from `lm`, `aov` or `glm`.
    do_coef : bool
        False leaves out `coefficients`.

    Examples
    --------
    >>> head(lm_influence(lm("dist ~ speed", data=data("cars"))).sigma, 2)
           1        2
    15.53088 15.43338
    """
    raise no_method("lm_influence", model, REGRESSIONS)


@lm_influence.register(Regression)
def _lm_influence(model: Regression, do_coef: bool = True) -> RList:
    deletion = Deletion(model)
    sigma = deletion.labelled(deletion.sigma, deletion.overall_sigma)
    residuals = deletion.residuals
    changes = {"coefficients": deletion.labelled_changes(scaled=False)} if do_coef else {}
    hat = deletion.labelled(deletion.hat, 0)
    return RList({"hat": hat, **changes, "sigma": sigma, "wt.res": deletion.labelled(residuals)})
