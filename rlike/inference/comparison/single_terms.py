"""`drop1` and `add1`: what each term is worth when it alone leaves or enters a model."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rlike.core.conditions import did_you_mean, warn
from rlike.core.dispatch import generic, no_method
from rlike.core.naming import match_choice
from rlike.core.records import printout
from rlike.core.types import Floats
from rlike.inference.comparison.sequential import is_perfect, known_scale
from rlike.models.generalized import GeneralizedFit
from rlike.models.generics import extractAIC
from rlike.models.linear import LinearFit
from rlike.models.regression import Regression
from rlike.printing.numbers import format_number
from rlike.values.atoms import number
from rlike.values.frames import AnovaTable, anova_table
lazy from rlike.inference.comparison.scopes import (
    Candidates,
    addable,
    candidates_of,
    changed_formula,
    droppable,
    is_model,
    named_terms,
    scope_terms,
)
lazy from rlike.inference.comparison.significance import chi_squared_tail, f_test
lazy from rlike.inference.comparison.submodels import (
    GeneralizedSubmodels,
    Submodels,
    keys_of,
    merged,
    submodels_of,
)

NO_CHANGE = "<none>"
FITS = "a fit from lm, aov, glm or glm_nb"


@dataclass(frozen=True)
class Rating:
    """How changes are judged: the options that `drop1`, `add1` and `step` share."""

    test: str
    scale: float
    k: float

    @classmethod
    def of(cls, fit: Regression, test: Any, scale: Any, k: Any) -> Rating:
        tests = (
            ("none", "Rao", "LRT", "Chisq", "F")
            if isinstance(fit, GeneralizedFit)
            else ("none", "Chisq", "F")
        )
        if not np.isfinite(penalty := number(k, "k")):
            raise ValueError(f"'k' is the penalty for each coefficient, so it cannot be {penalty:g}")
        if isinstance(fit, LinearFit) and is_perfect(fit):
            warn("attempting model selection on an essentially perfect fit is nonsense")
        return cls(match_choice(test, tests, "test"), known_scale(scale), penalty)

    def criterion(self, fit: Regression) -> float:
        return float(np.asarray(extractAIC(fit, self.scale, self.k))[1])


@generic
def drop1(object: Any, *args: Any, **kwargs: Any) -> Any:
    """Compare a fit with each model that has one term less.

    Parameters
    ----------
    object
        A fit from `lm`, `aov`, `glm` or `glm_nb`.
    scope
        The terms to try, as a formula or as labels. By default, all that are in no interaction.
    scale : float
        A known error variance or dispersion. For `lm` it gives Mallows' Cp in place of AIC.
    test : {"none", "F", "Chisq"}
        For `glm` also "LRT", which is "Chisq", and "Rao".
    k : float
        The penalty for each coefficient; by default 2.
    trace : bool
        As in R, these fits have no progress to report, so the result is the same either way.

    Examples
    --------
    >>> drop1(lm("mpg ~ wt + hp", data=data("mtcars")))
    Single term deletions
    <BLANKLINE>
    Model:
    mpg ~ wt + hp
           Df Sum of Sq    RSS    AIC
    <none>              195.05 63.840
    wt      1   252.627 447.67 88.427
    hp      1    83.274 278.32 73.217
    """
    raise no_method("drop1", object, FITS)


@generic
def add1(object: Any, *args: Any, **kwargs: Any) -> Any:
    """Compare a fit with each model that has one term more.

    Parameters
    ----------
    object
        A fit from `lm`, `aov`, `glm` or `glm_nb`.
    scope
        A larger model, as a formula or a fit, of which each term is tried once its margins are in;
        or the labels of terms.
    scale, test, k, trace
        As in `drop1`.

    Examples
    --------
    >>> add1(lm("mpg ~ wt", data=data("mtcars")), "~ . + hp + qsec")
    Single term additions
    <BLANKLINE>
    Model:
    mpg ~ wt
           Df Sum of Sq    RSS    AIC
    <none>              278.32 73.217
    hp      1    83.274 195.05 63.840
    qsec    1    82.858 195.46 63.908
    """
    raise no_method("add1", object, FITS)


@drop1.register(Regression)
def _drop1(
    object: Regression,
    scope: Any = None,
    scale: float = 0,
    *,
    test: str = "none",
    k: float = 2,
    trace: bool = False,
) -> AnovaTable:
    rating, present = Rating.of(object, test, scale, k), candidates_of(object.frame.terms)
    if scope is None:
        terms = droppable(present, {})
    else:
        terms = scope_terms(object, scope) if is_model(scope) else named_terms(scope)
    for key, term in terms.items():
        if key not in present:
            hint = did_you_mean(term.label, object.design.term_labels)
            raise ValueError(f"scope is not a subset of term labels: the model lacks {term.label}{hint}")
    return _table("deletions", object, terms, deletions(object, terms, rating), rating)


@add1.register(Regression)
def _add1(
    object: Regression,
    scope: Any = None,
    scale: float = 0,
    test: str = "none",
    *,
    k: float = 2,
    trace: bool = False,
) -> AnovaTable:
    rating = Rating.of(object, test, scale, k)
    if scope is None:
        raise TypeError('no terms in scope: give the terms to try, as in add1(fit, "~ . + x")')
    present = candidates_of(object.frame.terms)
    terms = addable(present, scope_terms(object, scope)) if is_model(scope) else named_terms(scope)
    if not terms:
        raise ValueError("no terms in scope for adding to object: the model has them all already")
    columns = additions(object, terms, rating, union_of(object, terms))
    return _table("additions", object, terms, columns, rating)


def _table(
    kind: str, fit: Regression, terms: Candidates, columns: dict[str, Floats], rating: Rating
) -> AnovaTable:
    heading = [f"Single term {kind}", "", "Model:", *printout(fit.frame.terms.formula)]
    if rating.scale:
        heading += ["", f"scale:  {format_number(rating.scale)}", ""]
    return anova_table(columns, [NO_CHANGE, *(term.label for term in terms.values())], heading)


def deletions(fit: Regression, terms: Candidates, rating: Rating) -> dict[str, Floats]:
    """The columns of `drop1`."""
    models = submodels_of(fit)
    fits = models.dropping(models.all_columns, [models.term_columns[key] for key in terms])
    scores = None
    if rating.test == "Rao" and isinstance(models, GeneralizedSubmodels):
        scores = np.array([np.nan, *(models.score(smaller, models.all_columns) for smaller in fits[1:])])
    ranks, deviances = np.array([x[:2] for x in fits]).T
    return _Changes(fit, rating, False, len(fit.frame), ranks, deviances, scores).columns()


def union_of(fit: Regression, terms: Candidates) -> Submodels:
    """As in R, the models that add one of the terms all use the rows and the coding of their union."""
    return submodels_of(fit, fit.call.changed(formula=changed_formula(fit, "+", terms.values())).frame())


def additions(fit: Regression, terms: Candidates, rating: Rating, models: Submodels) -> dict[str, Floats]:
    """The columns of `add1`, from the submodels of the union."""
    if len(models.frame) < len(fit.frame):
        warn(f"using the {len(models.frame)}/{len(fit.frame)} rows from a combined fit")
    columns = models.columns_of(keys_of(fit.design))
    groups = [models.term_columns[key] for key in terms]
    fits, scores = models.adding(columns, groups), None
    if rating.test == "Rao" and isinstance(models, GeneralizedSubmodels):
        scores = np.array([np.nan, *(models.score(fits[0], merged(columns, x)) for x in groups)])
    ranks, deviances = np.array([x[:2] for x in fits]).T
    return _Changes(fit, rating, True, len(models.frame), ranks, deviances, scores).columns()


@dataclass(frozen=True, eq=False)
class _Changes:
    """A model, and then each of those that differ from it by one term."""

    fit: Regression
    rating: Rating
    is_adding: bool
    n_rows: int
    ranks: Floats
    deviances: Floats
    scores: Floats | None

    def gains(self, values: Floats) -> Floats:
        """By how much the larger model of each pair has less of something."""
        gains = np.maximum(values[0] - values if self.is_adding else values - values[0], 0)
        gains[self.ranks == self.ranks[0]], gains[0] = 0, np.nan
        return gains

    @cached_property
    def df(self) -> Floats:
        return self.gains(-self.ranks)

    def columns(self) -> dict[str, Floats]:
        return self._generalized() if isinstance(self.fit, GeneralizedFit) else self._linear()

    def _normal_losses(self) -> Floats:
        """Minus twice the log-likelihood of normal errors, but for a constant."""
        n, scale = self.n_rows, self.rating.scale
        return self.deviances / scale - n if scale else n * np.log(self.deviances / n)

    def _linear(self) -> dict[str, Floats]:
        losses, rating = self._normal_losses(), self.rating
        columns = {"Df": self.df, "Sum of Sq": self.gains(self.deviances), "RSS": self.deviances}
        columns["Cp" if rating.scale else "AIC"] = losses + rating.k * self.ranks
        if rating.test == "Chisq":
            columns["Pr(>Chi)"] = chi_squared_tail(self.gains(losses), self.df)
        return columns | self._f_columns() if rating.test == "F" else columns

    def _generalized(self) -> dict[str, Floats]:
        rating, name = self.rating, self.fit.distribution.family
        dispersion = rating.scale or self.fit.dispersion
        losses = self._normal_losses() if name == "gaussian" else self.deviances / dispersion
        columns = {"Df": self.df, "Deviance": self.deviances}
        if not np.isnan(own := rating.criterion(self.fit)):
            columns["AIC"] = own + (losses - losses[0]) + rating.k * (self.ranks - self.ranks[0])
        if rating.test == "F":
            if name in ("binomial", "poisson"):
                quote = "" if self.is_adding else "'"
                warn(f"F test assumes {quote}quasi{name}{quote} family")
            return columns | self._f_columns()
        if rating.test == "none":
            return columns
        if self.scores is None:
            label = "LRT" if dispersion == 1 else "scaled dev."
            statistics = self.gains(losses)
        else:
            label = "Rao score" if dispersion == 1 else "scaled Rao sc."
            statistics = self.scores / dispersion
        return columns | {label: statistics, "Pr(>Chi)": chi_squared_tail(statistics, self.df)}

    def _f_columns(self) -> dict[str, Floats]:
        """The larger model of each pair gives the error."""
        error_df = self.fit.df_residual - self.df * self.is_adding
        variance = (self.deviances if self.is_adding else self.deviances[0]) / error_df
        statistics, p_values = f_test(self.gains(self.deviances), self.df, variance, error_df)
        return {"F value": statistics, "Pr(>F)": p_values}
