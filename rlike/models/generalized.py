"""`glm`: generalised linear models by iteratively reweighted least squares."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.types import Floats
from rlike.formulas.columns import design_matrix
from rlike.formulas.design import Design, design_of
from rlike.formulas.frames import ModelFrame
from rlike.formulas.parsed import Formula
from rlike.models.calls import ModelCall, ModelFunction, recorded
from rlike.models.distributions import Family, Response
from rlike.models.families import gaussian, is_family, to_family
from rlike.models.generics import weights
from rlike.models.regression import Regression, checked_weights, require_full_rank
from rlike.models.troubles import report_troubles
from rlike.numerics.blocks import by_blocks
from rlike.numerics.irls import Control, Iterations, Problem, irls
from rlike.numerics.matrices import DesignMatrix
from rlike.values.atoms import number, numbers
from rlike.values.frames import matrix_of
from rlike.values.lists import RList, pairs_of
from rlike.values.series import Series


@dataclass(frozen=True, repr=False, eq=False)
class GeneralizedFit(Regression):
    """A fit from `glm`."""

    R_CLASS: ClassVar[tuple[str, ...]] = ("glm", "lm")
    FIELDS: ClassVar[tuple[str, ...]] = (
        "coefficients", "residuals", "fitted.values", "effects", "R", "rank", "qr", "family",
        "linear.predictors", "deviance", "aic", "null.deviance", "iter", "weights", "prior.weights",
        "df.residual", "df.null", "y", "converged", "boundary", "model", "call", "formula", "terms", "data",
        "offset", "control", "method", "contrasts", "xlevels",
    )  # fmt: skip
    method = "glm.fit"

    iterations: Iterations
    stopping: Control
    null_deviance: float
    aic: float

    def field_names(self) -> tuple[str, ...]:
        return self.FIELDS + ("anova",) * ("anova" in vars(self))  # `step` leaves it there

    @property
    def problem(self) -> Problem:
        """With any columns and `irls`, it gives another fit of the same response."""
        return Problem(self.y_array, self.distribution, self.weight_array, self.frame.offset)

    @property
    def beta(self) -> Floats:
        return self.iterations.coefficients

    @property
    def total_deviance(self) -> float:
        return self.iterations.deviance

    @cached_property
    def dispersion(self) -> float:
        if not self.distribution.estimates_dispersion:
            return 1.0
        squares = float(self.working_weight_array @ self.residual_array("working") ** 2)
        return squares / self.df_residual if self.df_residual else math.nan

    @cached_property
    def working_weight_array(self) -> Floats:
        mean, slope = self.distribution.mean_and_slope(self.iterations.previous_eta)
        precisions = slope * slope / self.distribution.variance(mean)
        return precisions if self.weight_array is None else precisions * self.weight_array

    def log_likelihood(self) -> tuple[float, int, int]:
        n_parameters = self.rank + (self.distribution.EXTRA_PARAMETERS or self.distribution.is_quasi)
        return n_parameters - self.aic / 2, n_parameters, len(self.y_array)

    # R's fields.

    @property
    def family(self) -> Family:
        return self.distribution

    @property
    def formula(self) -> Formula:
        return self.frame.terms.formula

    @property
    def data(self) -> Any:
        return self.call["data"]

    @property
    def linear_predictors(self) -> Series:
        return self.frame.rows.labelled(self.eta_array)

    @property
    def deviance(self) -> float:
        return self.total_deviance

    @property
    def df_null(self) -> int:
        return self.n_observations - self.design.has_intercept

    @property
    def iter(self) -> int:
        return self.iterations.count

    @property
    def converged(self) -> bool:
        return self.iterations.converged

    @property
    def boundary(self) -> bool:
        return self.iterations.at_boundary

    @property
    def weights(self) -> Series:
        return self.frame.rows.labelled(self.working_weight_array)

    @property
    def prior_weights(self) -> Series:
        return self.frame.rows.labelled(
            np.ones(len(self.frame)) if self.weight_array is None else self.weight_array
        )

    @property
    def control(self) -> RList:
        return RList(self.stopping._asdict())

    @property
    def R(self) -> Any:
        names = self.design.index[self.solution.kept]
        return matrix_of(self.solution.triangle[:-1, :-1].copy(), names, names)


@public
def glm(
    formula: Any,
    *data_and_family: Any,
    data: Any = None,
    family: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = None,
    start: Any = None,
    offset: Any = None,
    control: Any = None,
    contrasts: Any = None,
    singular_ok: bool = True,
    model: bool = True,
    x: bool = False,
    y: bool = True,
    epsilon: float | None = None,
    maxit: int | None = None,
    trace: bool | None = None,
) -> GeneralizedFit:
    """Fit a generalised linear model.

    Parameters
    ----------
    formula : str
        R's formula. A binomial response may be 0 and 1, flags, a factor or text (whose first level
        is failure), `cbind(successes, failures)`, or proportions with `weights`.
    data, family
        By name, or by position in either order. `family` is `"binomial"`, `binomial` or
        `binomial(link="probit")`, and likewise `poisson`, `Gamma`, `inverse_gaussian`,
        `quasibinomial`, `quasipoisson` and the default, `gaussian`.
    start
        The coefficients to start from.
    control, epsilon, maxit, trace
        When to stop: see `glm_control`.
    weights, subset, na_action, offset, contrasts, singular_ok, model, x, y
        As in `lm`.

    Examples
    --------
    >>> coef(glm("am ~ wt", data("mtcars"), family="binomial"))
    (Intercept)          wt
       12.04037    -4.02397
    """
    arguments = dict(locals())
    positions = ["formula"]
    for value in arguments.pop("data_and_family"):
        name = "family" if is_family(value) else "data"
        if arguments[name] is not None:
            raise TypeError(f"glm() got {name} twice; after the data and the family, give arguments by name")
        arguments[name] = value
        positions.append(name)
    return recorded(glm, _GLM, arguments, positions).run()


@public
def glm_control(epsilon: float = 1e-8, maxit: int = 25, trace: bool = False) -> RList:
    """When the iterations of `glm` stop.

    Parameters
    ----------
    epsilon : float
        The relative change in the deviance that counts as convergence.
    maxit : int
        The most iterations.
    trace : bool
        Print the deviance after each.

    Examples
    --------
    >>> glm_control(maxit=50).maxit
    50
    """
    if not number(epsilon, "epsilon") > 0:
        raise ValueError("value of 'epsilon' must be > 0")
    if not 1 <= number(maxit, "maxit") < math.inf:
        raise ValueError("maximum number of iterations must be > 0")
    return RList({"epsilon": float(epsilon), "maxit": int(maxit), "trace": bool(trace)})


@dataclass(frozen=True, eq=False)
class Setting:
    """A call, read as far as the iterations."""

    call: ModelCall
    frame: ModelFrame
    design: Design
    matrix: DesignMatrix
    response: Response
    control: Control

    @classmethod
    def of(cls, call: ModelCall, family: Family) -> Setting:
        frame = call.frame()
        prior = checked_weights(frame.weights, "negative weights not allowed")
        response = family.response(frame.response, prior, str(frame.terms.response))
        design = design_of(frame, call["contrasts"])
        return cls(call, frame, design, design_matrix(design, frame), response, _control(call))

    def iterate(
        self, family: Family, eta: Floats | None = None, matrix: DesignMatrix | None = None
    ) -> Iterations:
        """Fit from `eta`, or else from the call's `start`, or else from the family's own."""
        problem = Problem(self.response.y, family, self.response.weights, self.frame.offset)
        if eta is None and self.call["start"] is not None:
            return irls(self.matrix, problem, self.control, start=self._start())
        eta = by_blocks(family.linking.to_eta, self.response.start) if eta is None else eta
        return irls(matrix or self.matrix, problem, self.control, eta=eta)

    def _start(self) -> Floats:
        start, names = numbers(self.call["start"], "start").ravel(), self.design.names
        if len(start) != len(names):
            raise ValueError(
                f"length of 'start' should equal {len(names)} and correspond to initial coefs for "
                f"{', '.join(names)}"
            )
        return start

    def null_deviance(self, family: Family, eta: Floats) -> float:
        response, offset = self.response, self.frame.offset
        if self.design.has_intercept and offset is not None:
            return self.iterate(family, eta, self.matrix.select([0])).deviance
        if self.design.has_intercept:
            mean = np.array([response.total(response.y) / response.total_weight])
        else:
            mean = family.mean_at(np.zeros(1) if offset is None else offset)
        deviances = family.unit_deviances(response.y, mean)
        return response.total(
            np.where(response.y == mean, 0, deviances) if np.isnan(deviances[0]) else deviances
        )

    def fit(self, family: Family, iterations: Iterations, cls: type = GeneralizedFit, **fields: Any) -> Any:
        response, solution = self.response, iterations.solution
        mean = by_blocks(family.mean_at, iterations.eta)
        report_troubles(iterations, family, mean, self.matrix, self.design)
        likelihood = (
            math.nan if family.is_quasi else family.log_likelihood(response, mean, iterations.deviance)
        )
        aic = 2 * (solution.rank + family.EXTRA_PARAMETERS - likelihood)
        fit = cls(
            self.call, self.frame, self.design, self.matrix, solution, family, response.y, response.weights,
            iterations, self.control, self.null_deviance(family, iterations.eta), aic, **fields,
        )  # fmt: skip
        require_full_rank(fit)
        return fit


def _control(call: ModelCall) -> Control:
    given = {name: call[name] for name in Control._fields if call[name] is not None}
    if call["control"] is not None:
        given |= dict(pairs_of(call["control"]))
    return Control(*glm_control(**given)) if given else Control()


def fit_generalized(call: ModelCall) -> GeneralizedFit:
    family = gaussian() if call["family"] is None else to_family(call["family"])
    setting = Setting.of(call, family)
    family = family.suited_to(setting.response)
    return setting.fit(family, setting.iterate(family))


_ORDER = "formula family data weights subset na_action start offset control model x y singular_ok contrasts"
_GLM = ModelFunction("glm", fit_generalized, tuple(_ORDER.split()))


@weights.register(GeneralizedFit)
def _weights(object: GeneralizedFit, type: str = "prior") -> Series:
    is_prior = match_choice(type, ("prior", "working"), "type") == "prior"
    return object.frame.rows.padded((object.prior_weights if is_prior else object.weights).to_numpy())
