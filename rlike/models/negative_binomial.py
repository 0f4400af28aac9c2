"""`glm_nb`: counts whose variance is mu + mu^2 / theta, with theta by maximum likelihood.

The coefficients and theta are fitted in turn (Venables and Ripley 2002, section 7.4).
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import special

from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.language.deparse import constant
from rlike.language.syntax import Name
from rlike.models.calls import ModelCall, ModelFunction, recorded
from rlike.models.distributions import NegativeBinomial, Poisson, Response
from rlike.models.generalized import GeneralizedFit, Setting
from rlike.models.links import link_named
from rlike.printing.numbers import EPSILON
from rlike.values.atoms import number


@dataclass(frozen=True, repr=False, eq=False)
class NegativeBinomialFit(GeneralizedFit):
    """A fit from `glm_nb`."""

    R_CLASS = ("negbin", "glm", "lm")
    FIELDS = (*GeneralizedFit.FIELDS, "theta", "SE.theta", "twologlik")

    theta: float
    SE_theta: float
    th_warn: str | None

    @property
    def twologlik(self) -> float:
        return 2 * self.log_likelihood()[0]


@public
def glm_nb(
    formula: Any,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = None,
    *,
    start: Any = None,
    control: Any = None,
    contrasts: Any = None,
    offset: Any = None,
    maxit: int | None = None,
    init_theta: float | None = None,
    link: str = "log",
) -> NegativeBinomialFit:
    """Fit a negative binomial model for counts.

    Parameters
    ----------
    init_theta : float
        Where theta starts; by default from a Poisson fit.
    link : {"log", "sqrt", "identity"}
    formula, data, weights, subset, na_action, start, control, contrasts, offset, maxit
        As in `glm`.

    Examples
    --------
    >>> round(glm_nb("Days ~ Eth", data=data("quine")).theta, 3)
    1.157
    """
    return recorded(glm_nb, _GLM_NB, locals()).run()


def fit_negative_binomial(call: ModelCall) -> NegativeBinomialFit:
    family = NegativeBinomial(link_named(call["link"]))
    setting = Setting.of(call, family)
    response, (epsilon, most, _) = setting.response, setting.control
    if call["init_theta"] is None:
        as_poisson = replace(setting, response=response._replace(start=response.y + 0.1))
        iterations = as_poisson.iterate(Poisson(family.linking))
    else:
        iterations = setting.iterate(family.with_theta(number(call["init_theta"], "init_theta")))
    mean = family.mean_at(iterations.eta)
    theta, error, trouble = _best_theta(response, mean, most)
    likelihood = family.with_theta(theta).log_likelihood(response, mean, 0)
    scale = math.sqrt(2 * max(1, len(mean) - iterations.solution.rank))
    for _ in range(most):
        family = family.with_theta(theta)
        iterations = setting.iterate(family, iterations.eta)
        theta, error, trouble = _best_theta(response, mean, most)
        mean = family.mean_at(iterations.eta)
        previous = likelihood
        likelihood = family.with_theta(theta).log_likelihood(response, mean, 0)
        if abs(likelihood - previous) / scale + abs(theta - family.theta) <= epsilon:
            break
    else:
        warn(trouble := "alternation limit reached")
    written = dict(call.written)
    written["init_theta"], written["link"] = constant(float(f"{theta:.10g}")), Name(family.link)
    setting = replace(
        setting, call=replace(call, arguments=call.arguments | {"init_theta": theta}, written=written)
    )
    return setting.fit(family, iterations, NegativeBinomialFit, theta=theta, SE_theta=error, th_warn=trouble)


def _best_theta(response: Response, mean: Floats, most: int) -> tuple[float, float, str | None]:
    """Newton's method from the moment estimate. Gives theta, its standard error, and any warning."""
    y = response.y
    counts, places = np.unique(y, return_inverse=True)  # the gamma functions are slow, and counts repeat
    theta = response.total_weight / np.float64(response.total((y / mean - 1) ** 2))
    if not np.isfinite(theta):
        raise ValueError("theta cannot be estimated: the model fits every count exactly")
    information = math.nan
    for _ in range(most - 1):
        theta = abs(theta)
        digamma = (special.digamma(theta + counts) - special.digamma(theta))[places]
        trigamma = (special.zeta(2, theta) - special.zeta(2, theta + counts))[places]
        score = response.total(digamma - np.log1p(mean / theta) + (mean - y) / (mean + theta))
        information = response.total(
            trigamma - 1 / theta + 2 / (mean + theta) - (y + theta) / (mean + theta) ** 2
        )
        theta += (step := score / np.float64(information))
        if not abs(step) > EPSILON**0.25:
            return abs(float(theta)), float(np.sqrt(1 / np.float64(information))), None
    warn(trouble := "iteration limit reached")
    return abs(float(theta)), float(np.sqrt(1 / np.float64(information))), trouble


_ORDER = "formula data weights subset na_action start control contrasts offset maxit init_theta link"
_GLM_NB = ModelFunction("glm.nb", fit_negative_binomial, tuple(_ORDER.split()))
