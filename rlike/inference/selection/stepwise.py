"""`step` and `stepAIC`: add or drop one term at a time, for as long as the criterion falls."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rlike.core.conditions import Caution, warn
from rlike.core.dispatch import no_method, public
from rlike.core.naming import match_choice
from rlike.core.records import printout
from rlike.inference.comparison.single_terms import FITS, Rating
from rlike.language.echo import Echo
from rlike.models.fits import Fit
from rlike.models.linear import LinearFit
from rlike.models.regression import Regression
from rlike.values.atoms import number
from rlike.values.frames import Frame, anova_table, frame
from rlike.values.lists import RList, pairs_of
lazy from rlike.inference.comparison.nested import PlainTable, numbered
lazy from rlike.inference.comparison.scopes import Candidates, candidates_of, is_model, scope_terms
lazy from rlike.inference.selection.search import MassSearch, Search, Stage


@public
def step(
    object: Any,
    scope: Any = None,
    scale: float = 0,
    direction: str | None = None,
    trace: int = 1,
    *,
    steps: int = 1000,
    k: float = 2,
    test: str = "none",
) -> Any:
    """Choose a model by AIC, one term at a time. An interaction never stays without its margins.

    Parameters
    ----------
    object
        The model to start from: a fit from `lm`, `aov`, `glm` or `glm_nb`.
    scope
        The largest model, as a formula; or `list_(lower=, upper=)` or a dict, of formulas or fits.
        A `.` stands for the starting model, which is also the default.
    scale : float
        A known error variance, with which `lm` fits are chosen by Mallows' Cp.
    direction : {"both", "backward", "forward"}
        By default "both", or "backward" if there is no `scope`.
    trace : int or bool
        Whether to print each step.
    steps : int
        The most steps to take.
    k : float
        The penalty for each coefficient: `log(n)` gives BIC.
    test
        As in `drop1`: a test to show in the trace. It has no say in the choice.

    Returns
    -------
    fit
        The last one. Its field `anova` lists the steps.

    Examples
    --------
    >>> step(lm("mpg ~ wt + drat + hp", data=data("mtcars")), trace=0).anova
        Step Df Deviance Resid. Df Resid. Dev      AIC
    1        NA       NA        28   183.6819 63.91902
    2 - drat  1 11.36587        29   195.0478 63.84027
    """
    fit, columns = _searched(Search, step, locals())
    return _with_path(fit, frame(columns))


@public
def stepAIC(
    object: Any,
    scope: Any = None,
    scale: float = 0,
    direction: str | None = None,
    trace: int = 1,
    *,
    steps: int = 1000,
    k: float = 2,
    test: str = "none",
) -> Any:
    """The `step` of the MASS package. For a fit from `glm_nb`, it gives each candidate its own theta.

    Parameters
    ----------
    object, scope, scale, direction, trace, steps, k, test
        As in `step`.

    Examples
    --------
    >>> formula(stepAIC(glm_nb("Days ~ Eth + Sex + Lrn", data=data("quine")), trace=False))
    Days ~ Eth
    """
    fit, columns = _searched(MassSearch, stepAIC, locals())
    columns["Df"] = np.abs(columns["Df"])
    heading = ["Stepwise Model Path", "Analysis of Deviance Table", ""]
    heading += ["Initial Model:", *printout(object.frame.terms.formula), ""]
    heading += ["Final Model:", *printout(fit.frame.terms.formula), "", ""]
    return _with_path(fit, numbered(anova_table(columns, [""] * len(columns["Df"]), heading, PlainTable)))


def _searched(
    cls: type[Search], function: Any, given: Mapping[str, Any]
) -> tuple[Regression, dict[str, Any]]:
    """The last fit, and the columns that list the steps to it."""
    fit, scope, echo = given["object"], given["scope"], Echo(function)
    if not isinstance(fit, Regression):
        raise no_method(function.__name__, fit, FITS)
    default = "backward" if scope is None else "both"
    direction = match_choice(given["direction"] or default, ("both", "backward", "forward"), "direction")
    if not (steps := number(given["steps"], "steps")) >= 0:
        raise ValueError(f"'steps' is the most steps to take, so it cannot be {steps:g}")
    lower, upper = _bounds(fit, scope)
    search = cls(
        None if direction == "forward" else lower,
        None if direction == "backward" else upper,
        Rating.of(fit, given["test"], given["scale"], given["k"]),
        int(min(steps, 1e9)),
        number(given["trace"], "trace") > 0,
    )
    fit, stages = search.run(_start(fit))
    if search.traces and echo.is_shown and not printout(fit)[0]:
        print()  # a repr lacks the blank line that starts R's printout
    return fit, _path(stages, "Cp" if search.rating.scale and isinstance(fit, LinearFit) else "AIC")


def _bounds(fit: Regression, scope: Any) -> tuple[Candidates, Candidates | None]:
    """The terms that must stay, and all that may be in; None if none may enter."""
    if scope is None:
        return {}, candidates_of(fit.frame.terms)
    if isinstance(scope, Fit):
        warn("as in R, a fit given as 'scope' lets no term enter; write scope=formula(fit)", Caution)
        return {}, None
    if is_model(scope):
        return {}, scope_terms(fit, scope)
    if not isinstance(scope, Mapping | RList) or any(x not in ("lower", "upper") for x, _ in pairs_of(scope)):
        raise TypeError('\'scope\' must be a formula, or name its ends: list_(lower="~ 1", upper="~ a + b")')
    ends = {name: scope_terms(fit, end) for name, end in pairs_of(scope) if end is not None}
    return ends.get("lower", {}), ends.get("upper")


def _start(fit: Regression) -> Regression:
    """A copy whose call has any `.` written out."""
    formula, call = fit.frame.terms.formula, fit.call
    written, arguments = call.written | {"formula": formula.node}, call.arguments | {"formula": formula}
    return replace(fit, call=replace(call, written=written, arguments=arguments))


def _path(stages: list[Stage], criterion: str) -> dict[str, Any]:
    changes, df, deviances, criteria = zip(*stages, strict=True)
    changes_of_df = np.diff(df, prepend=np.nan)
    return {
        "Step": np.array(changes, object),
        "Df": changes_of_df,
        "Deviance": np.abs(np.diff(deviances, prepend=np.nan)) * (changes_of_df != 0),
        "Resid. Df": np.array(df),
        "Resid. Dev": np.array(deviances),
        criterion: np.array(criteria),
    }


def _with_path(fit: Regression, path: Frame) -> Regression:
    vars(fit)["anova"] = path  # as in R, this field takes the name from the method
    return fit
