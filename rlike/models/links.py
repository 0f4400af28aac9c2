"""Link functions. As in R, a mean stays at least the machine's epsilon away from its bounds."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from rlike.core.types import Floats
from rlike.printing.numbers import EPSILON

_LOGIT_REACH = 30
_PROBIT_REACH = 8.125890664701906
_CAUCHIT_REACH = 1 / math.tan(math.pi * EPSILON)


@dataclass(frozen=True)
class Link:
    name: str
    to_eta: Callable[[Floats], Floats]
    mean_and_slope: Callable[[Floats], tuple[Floats, Floats]]  # the slope is d(mean) / d(eta)
    needs_positive_eta: bool = False
    mean_range: tuple[float, float] = (-math.inf, math.inf)  # means never reach its ends

    def __reduce__(self) -> tuple[Any, ...]:
        return link_named, (self.name,)


def _logistic(eta: Floats) -> tuple[Floats, Floats]:
    odds = np.exp(eta)
    if np.count_nonzero(far := np.abs(eta) > _LOGIT_REACH):
        odds = np.where(far, np.where(eta < 0, EPSILON, 1 / EPSILON), odds)
    total = 1 + odds
    mean = odds / total
    return mean, mean / total


def _normal(eta: Floats) -> tuple[Floats, Floats]:
    density = np.exp(eta * eta / -2) / math.sqrt(2 * math.pi)
    return special.ndtr(np.clip(eta, -_PROBIT_REACH, _PROBIT_REACH)), np.maximum(density, EPSILON)


def _cauchy(eta: Floats) -> tuple[Floats, Floats]:
    mean = np.arctan2(1, -np.clip(eta, -_CAUCHIT_REACH, _CAUCHIT_REACH)) / math.pi
    return mean, np.maximum(1 / (math.pi * (1 + eta * eta)), EPSILON)


def _extreme_value(eta: Floats) -> tuple[Floats, Floats]:
    rate = np.exp(np.minimum(eta, 700))
    return np.clip(-np.expm1(-rate), EPSILON, 1 - EPSILON), np.maximum(rate * np.exp(-rate), EPSILON)


def _exponential(eta: Floats) -> tuple[Floats, Floats]:
    mean = np.maximum(np.exp(eta), EPSILON)
    return mean, mean


_LINKS = (
    Link("logit", lambda mean: np.log(mean / (1 - mean)), _logistic, mean_range=(0, 1)),
    Link("probit", lambda mean: special.ndtri(mean), _normal, mean_range=(0, 1)),
    Link("cauchit", lambda mean: np.tan(math.pi * (mean - 0.5)), _cauchy),
    Link("cloglog", lambda mean: np.log(-np.log1p(-mean)), _extreme_value, mean_range=(0, 1)),
    Link("identity", np.positive, lambda eta: (eta, np.ones_like(eta))),
    Link("log", np.log, _exponential, mean_range=(0, math.inf)),
    Link("sqrt", np.sqrt, lambda eta: (eta * eta, 2 * eta), needs_positive_eta=True),
    Link("inverse", np.reciprocal, lambda eta: (1 / eta, -1 / (eta * eta))),
    Link("1/mu^2", lambda mean: mean**-2.0, lambda eta: (eta**-0.5, eta**-1.5 / -2), needs_positive_eta=True),
)


def link_named(name: Any) -> Link:
    """The link that text names. A function stands for its name, as in R's `link = log`."""
    name = getattr(name, "__name__", name)
    for link in _LINKS:
        if isinstance(name, str) and link.name == name:
            return link
    raise ValueError(
        f"'{name!s:.40}' link not recognised; the links are {', '.join(link.name for link in _LINKS)}"
    )
