"""The families of `glm`. The fitting loop never branches on their names."""

import math
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

import numpy as np
from scipy import special

from rlike.core.conditions import warn
from rlike.core.records import Record, printout
from rlike.core.types import Floats
from rlike.formulas.variables import Variable
from rlike.models.links import Link
from rlike.numerics.blocks import by_blocks
from rlike.printing.numbers import format_number
from rlike.values.atoms import numbers
from rlike.values.factors import Coded
from rlike.values.shapes import like

_TINY = float(np.finfo(float).tiny)


class Response(NamedTuple):
    """A response as its family reads it. None stands for weights and trials that are all one."""

    y: Floats
    weights: Floats | None
    start: Floats  # the means that the iterations start from
    trials: Floats | None = None

    def total(self, values: Floats) -> float:
        return float(values.sum() if self.weights is None else values @ self.weights)

    @property
    def total_weight(self) -> float:
        return len(self.y) if self.weights is None else float(self.weights.sum())


@dataclass(frozen=True, repr=False)
class Family(Record):
    """A distribution with its link."""

    R_CLASS = ("family",)
    FIELDS = ("family", "link", "linkfun", "linkinv", "variance", "mu.eta")
    NAME: ClassVar[str]
    HAS_DISPERSION: ClassVar[bool] = True
    EXTRA_PARAMETERS: ClassVar[int] = 1  # of the likelihood, beside the coefficients
    MEAN_RANGE: ClassVar[tuple[float, float]] = (0, math.inf)
    # What R warns of when fitted means reach an end of their range.
    AT_BOUNDARY: ClassVar[str] = ""

    linking: Link
    is_quasi: bool = False

    @property
    def family(self) -> str:
        return "quasi" * self.is_quasi + self.NAME

    @property
    def link(self) -> str:
        return self.linking.name

    @property
    def estimates_dispersion(self) -> bool:
        return self.HAS_DISPERSION or self.is_quasi

    def linkfun(self, mu: Any) -> Any:
        return like(mu, self.linking.to_eta(numbers(mu, "mu")))

    def linkinv(self, eta: Any) -> Any:
        return like(eta, self.mean_at(numbers(eta, "eta")).copy())

    def mu_eta(self, eta: Any) -> Any:
        return like(eta, self.mean_and_slope(numbers(eta, "eta"))[1])

    def mean_and_slope(self, eta: Floats) -> tuple[Floats, Floats]:
        return self.linking.mean_and_slope(eta)

    def mean_at(self, eta: Floats) -> Floats:
        return self.linking.mean_and_slope(eta)[0]

    def allows(self, eta: Floats, mean: Floats) -> bool:
        """Whether the means of a finite deviance are valid."""
        low, high = self.MEAN_RANGE
        if self.linking.mean_range == (low, high) and not self.linking.needs_positive_eta:
            return True
        return bool(
            low < mean.min() and mean.max() < high and (not self.linking.needs_positive_eta or eta.min() > 0)
        )

    def suited_to(self, response: Response) -> Family:
        """The same family, with any short cut that this response allows."""
        return self

    def response(self, variable: Variable, weights: Floats | None, label: str) -> Response:
        raise NotImplementedError

    def variance(self, mean: Floats) -> Floats:
        raise NotImplementedError

    def unit_deviances(self, y: Floats, mean: Floats) -> Floats:
        raise NotImplementedError

    def log_likelihood(self, response: Response, mean: Floats, deviance: float) -> float:
        raise NotImplementedError


@printout.register(Family)
def _family_lines(family: Family, /, digits: int | None = None) -> list[str]:
    return ["", f"Family: {family.family}", f"Link function: {family.link}", ""]


def numeric_response(variable: Variable, label: str) -> Floats:
    if variable.kind in ("factor", "character"):
        raise TypeError(
            f"NA/NaN/Inf in 'y': the response {label} is "
            f"{'a factor' if variable.kind == 'factor' else 'text'}; "
            'for two classes use glm(..., family="binomial"), and for more use lda()'
        )
    if variable.width != 1:
        raise TypeError(
            f"the response {label} has {variable.width} columns; fit one at a time, "
            'or use family="binomial" for counts of successes and failures'
        )
    return variable.as_numbers().ravel()


def _require(is_valid: Any, y: Floats, problem: str, label: str) -> None:
    if np.count_nonzero(is_valid) < is_valid.size:
        raise ValueError(f"{problem}: {label} has the value {format_number(y.flat[np.argmin(is_valid)])}")


def _y_log_ratio(y: Floats, mean: Floats) -> Floats:
    return y * np.log(np.maximum(y / mean, _TINY))


class Gaussian(Family):
    NAME, MEAN_RANGE = "gaussian", (-math.inf, math.inf)

    def response(self, variable: Variable, weights: Floats | None, label: str) -> Response:
        y = numeric_response(variable, label)
        return Response(y, weights, y)

    def variance(self, mean: Floats) -> Floats:
        return np.ones_like(mean)

    def unit_deviances(self, y: Floats, mean: Floats) -> Floats:
        return (y - mean) ** 2

    def log_likelihood(self, response: Response, mean: Floats, deviance: float) -> float:
        return normal_log_likelihood(deviance, len(mean), response.weights)


def normal_log_likelihood(rss: float, n_rows: int, weights: Floats | None) -> float:
    precision = 0 if weights is None else np.log(weights).sum()
    return float(precision - n_rows * (np.log(2 * math.pi * rss / n_rows) + 1)) / 2


class Binomial(Family):
    NAME, HAS_DISPERSION, EXTRA_PARAMETERS, MEAN_RANGE = "binomial", False, 0, (0, 1)
    AT_BOUNDARY = "fitted probabilities numerically 0 or 1 occurred"

    def response(self, variable: Variable, weights: Floats | None, label: str) -> Response:
        if variable.width > 1:
            return self._from_counts(variable.as_numbers(), weights, label)
        if isinstance(variable.values, Coded):
            y = (variable.values.codes > 0).astype(np.float64)
        else:
            y = variable.values.ravel()
        if weights is not None:
            y = np.where(weights == 0, 0, y)
        _require((y >= 0) & (y <= 1), y, "y values must be 0 <= y <= 1", label)
        successes, size = (y, 1.0) if weights is None else (y * weights, weights)
        self._expect_whole(successes, "#successes")
        return Response(y, weights, (successes + 0.5) / (size + 1))

    def _from_counts(self, counts: Floats, weights: Floats | None, label: str) -> Response:
        if counts.shape[1] != 2:
            raise ValueError(
                f"for the '{self.family}' family, y must be a vector of 0 and 1's or a 2 column matrix where "
                f"col 1 is no. successes and col 2 is no. failures; {label} has {counts.shape[1]} columns"
            )
        _require(counts >= 0, counts, "counts of successes and failures cannot be negative", label)
        self._expect_whole(counts, "counts")
        trials = counts.sum(axis=1)
        y = np.where(trials == 0, 0, counts[:, 0] / trials)
        start = (trials * y + 0.5) / (trials + 1)
        return Response(y, trials if weights is None else trials * weights, start, trials)

    def _expect_whole(self, counts: Floats, what: str) -> None:
        if not self.is_quasi and np.abs(counts - np.rint(counts)).max() > 1e-3:
            warn(f"non-integer {what} in a binomial glm!")

    def suited_to(self, response: Response) -> Family:
        return Bernoulli(self.linking, self.is_quasi) if (response.y == np.rint(response.y)).all() else self

    def variance(self, mean: Floats) -> Floats:
        return mean * (1 - mean)

    def unit_deviances(self, y: Floats, mean: Floats) -> Floats:
        return 2 * (_y_log_ratio(y, mean) + _y_log_ratio(1 - y, 1 - mean))

    def log_likelihood(self, response: Response, mean: Floats, deviance: float) -> float:
        weights = np.ones_like(mean) if response.weights is None else response.weights
        sizes = response.trials if response.trials is not None and response.trials.max() > 1 else weights
        n, k = np.rint(sizes), np.rint(sizes * response.y)
        ways = special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1)
        log_chances = ways + k * np.log(mean) + (n - k) * np.log1p(-mean)
        return float(np.where(sizes > 0, weights / sizes, 0) @ log_chances)


class Bernoulli(Binomial):
    """The binomial family for a response of zeros and ones, which needs one logarithm a row."""

    def unit_deviances(self, y: Floats, mean: Floats) -> Floats:
        return -2 * np.log(np.abs(1 - y - mean))

    def log_likelihood(self, response: Response, mean: Floats, deviance: float) -> float:
        return -deviance / 2 if response.weights is None else super().log_likelihood(response, mean, deviance)


class Poisson(Family):
    NAME, HAS_DISPERSION, EXTRA_PARAMETERS = "poisson", False, 0
    AT_BOUNDARY = "fitted rates numerically 0 occurred"

    def response(self, variable: Variable, weights: Floats | None, label: str) -> Response:
        y, title = numeric_response(variable, label), "quasi" * self.is_quasi + "Poisson"
        _require(y >= 0, y, f"negative values not allowed for the '{title}' family", label)
        return Response(y, weights, y + 0.1)

    def variance(self, mean: Floats) -> Floats:
        return mean

    def unit_deviances(self, y: Floats, mean: Floats) -> Floats:
        return 2 * (_y_log_ratio(y, mean) - (y - mean))

    def log_likelihood(self, response: Response, mean: Floats, deviance: float) -> float:
        y = response.y
        if (fractions := y[np.abs(y - np.rint(y)) > 1e-7 * np.maximum(y, 1)]).size:
            for value in dict.fromkeys(fractions[:50].tolist()):
                warn(f"non-integer x = {value:f}")
            return -math.inf
        return response.total(
            by_blocks(lambda y, mean: y * np.log(mean) - mean - special.gammaln(y + 1), y, mean)
        )


class GammaFamily(Family):
    NAME = "Gamma"

    def response(self, variable: Variable, weights: Floats | None, label: str) -> Response:
        y = numeric_response(variable, label)
        _require(y > 0, y, "non-positive values not allowed for the 'Gamma' family", label)
        return Response(y, weights, y)

    def variance(self, mean: Floats) -> Floats:
        return mean * mean

    def unit_deviances(self, y: Floats, mean: Floats) -> Floats:
        return 2 * ((y - mean) / mean - np.log(y / mean))

    def log_likelihood(self, response: Response, mean: Floats, deviance: float) -> float:
        shape = response.total_weight / np.float64(deviance)
        scaled = shape * response.y / mean
        return response.total(shape * np.log(scaled) - scaled - np.log(response.y) - special.gammaln(shape))


class InverseGaussian(Family):
    NAME = "inverse.gaussian"

    def response(self, variable: Variable, weights: Floats | None, label: str) -> Response:
        y = numeric_response(variable, label)
        _require(y > 0, y, "positive values only are allowed for the 'inverse.gaussian' family", label)
        return Response(y, weights, y)

    def variance(self, mean: Floats) -> Floats:
        return mean * mean * mean

    def unit_deviances(self, y: Floats, mean: Floats) -> Floats:
        return (y - mean) ** 2 / (y * mean * mean)

    def log_likelihood(self, response: Response, mean: Floats, deviance: float) -> float:
        n = response.total_weight
        log_sizes = response.total(np.log(response.y))
        return float(n * (1 + np.log(2 * math.pi * deviance / n)) + 3 * log_sizes) / -2


@dataclass(frozen=True, repr=False)
class NegativeBinomial(Family):
    HAS_DISPERSION = False

    theta: float = 1.0

    @property
    def family(self) -> str:
        return f"Negative Binomial({format_number(round(self.theta, 4))})"

    def with_theta(self, theta: float) -> NegativeBinomial:
        return replace(self, theta=theta)

    def response(self, variable: Variable, weights: Floats | None, label: str) -> Response:
        y = numeric_response(variable, label)
        _require(y >= 0, y, "negative values not allowed for the negative binomial family", label)
        return Response(y, weights, y + (y == 0) / 6)

    def variance(self, mean: Floats) -> Floats:
        return mean + mean * mean / self.theta

    def unit_deviances(self, y: Floats, mean: Floats) -> Floats:
        return 2 * (_y_log_ratio(y, mean) - (y + self.theta) * np.log1p((y - mean) / (mean + self.theta)))

    def log_likelihood(self, response: Response, mean: Floats, deviance: float) -> float:
        y, theta = response.y, self.theta
        ways = special.gammaln(theta + y) - special.gammaln(theta) - special.gammaln(y + 1)
        return response.total(ways + y * np.log(mean / (theta + mean)) - theta * np.log1p(mean / theta))
