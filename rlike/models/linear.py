"""`lm`: linear models by least squares."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.formulas.columns import design_matrix
from rlike.formulas.design import design_of
from rlike.models.calls import ModelCall, ModelFunction, recorded
from rlike.models.distributions import Gaussian, normal_log_likelihood, numeric_response
from rlike.models.generics import confint, weights
from rlike.models.links import link_named
from rlike.models.regression import Regression, checked_weights, refuse_trace, require_full_rank
from rlike.models.several_responses import MultipleFit
from rlike.numerics.least_squares import least_squares
from rlike.values.vectors import Vector, vector

NORMAL = Gaussian(link_named("identity"))
_FIELDS = (
    "coefficients", "residuals", "effects", "rank", "fitted.values", "assign", "qr", "df.residual", "weights",
    "na.action", "offset", "contrasts", "xlevels", "call", "terms", "model", "x", "y", "anova",
)  # fmt: skip


@dataclass(frozen=True, repr=False, eq=False)
class LinearFit(Regression):
    """A fit from `lm`."""

    R_CLASS: ClassVar[tuple[str, ...]] = ("lm",)

    def field_names(self) -> tuple[str, ...]:
        optional = {
            "weights": self.weight_array is not None,
            "na.action": self.frame.rows.n_dropped,
            "offset": self.frame.offset is not None,
            "contrasts": self.design.contrasts,
            "x": self.call["x"],
            "y": self.call["y"],
            "anova": "anova" in vars(self),  # `step` leaves it there
        }
        return tuple(name for name in _FIELDS if optional.get(name, True))

    @property
    def total_deviance(self) -> float:
        return self.solution.rss if self.df_residual else 0.0

    @property
    def dispersion(self) -> float:
        return self.solution.rss / self.df_residual if self.df_residual else math.nan

    @property
    def mean_array(self) -> Floats:
        return self.eta_array if self.df_residual or self.weight_array is not None else self.y_array

    def residual_array(self, type: str) -> Floats:
        plain = self.y_array - self.mean_array
        if self.weight_array is None or type in ("response", "working"):
            return plain
        return plain * self.weight_array**0.5

    def log_likelihood(self) -> tuple[float, int, int]:
        used = None if self.weight_array is None else self.weight_array[self.weight_array > 0]
        return (
            normal_log_likelihood(self.total_deviance, self.n_observations, used),
            self.rank + 1,
            self.n_observations,
        )

    @property
    def weights(self) -> Vector | None:
        return None if self.weight_array is None else vector(self.weight_array.copy())


@public
def lm(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    *,
    method: str = "qr",
    contrasts: Any = None,
    offset: Any = None,
    singular_ok: bool = True,
    model: bool = True,
    x: bool = False,
    y: bool = False,
    qr: bool = True,
) -> LinearFit:
    """Fit a linear model.

    Parameters
    ----------
    formula : str
        R's formula, such as `"y ~ x + factor(g)"`. With `cbind(a, b)` on the left each column is fitted,
        and `coef`, `fitted`, `residuals`, `predict`, `sigma` and `summary` give a result for each.
    data
        A pandas frame, a dict of columns, or a polars or Arrow table. Names that it lacks are
        looked up among the caller's variables, and then in attached frames.
    subset, weights, offset
        A vector, or R code such as `"year < 2005"`. Row numbers in `subset` count from 1.
    na_action
        `na_omit` drops incomplete rows, `na_exclude` also gives them `NA` in results, `na_fail` refuses them.
    method : {"qr"}
        As in R, there is one way to fit.
    contrasts : dict
        For some factors, a coding by name, a function or a matrix: `{"g": "contr.sum"}`.
    singular_ok : bool
        False refuses aliased columns, which otherwise get `NA`.
    model, x, y, qr : bool
        As in R, ask for these fields. A fit always has them.

    Examples
    --------
    >>> cars = data("cars")
    >>> lm("dist ~ speed", data=cars)
    Call:
    lm(formula = dist ~ speed, data = cars)
    <BLANKLINE>
    Coefficients:
    (Intercept)        speed
        -17.579        3.932
    """
    if method != "qr":
        raise ValueError(f'method = {method!r} is not supported: lm() fits by "qr"; see also model_frame()')
    return recorded(lm, _LM, locals()).run()


def fit_linear(call: ModelCall, cls: type[LinearFit] = LinearFit) -> LinearFit | MultipleFit:
    frame = call.frame()
    response, offset = frame.response, frame.offset
    is_multiple = response.width > 1 and cls is LinearFit
    columns = (
        response.as_numbers().T if is_multiple else [numeric_response(response, str(frame.terms.response))]
    )
    prior = checked_weights(frame.weights, "missing or negative weights not allowed")
    design = design_of(frame, call["contrasts"])
    matrix, fits = design_matrix(design, frame), []
    for y in columns:
        solution = least_squares(matrix, y if offset is None else y - offset, prior)
        fits.append(cls(call, frame, design, matrix, solution, NORMAL, y, prior))
    require_full_rank(fits[0])
    if is_multiple:
        return MultipleFit(call, frame, design, matrix, tuple(fits), response.column_names)
    return fits[0]


_ORDER = "formula data subset weights na_action method model x y qr singular_ok contrasts offset"
_LM = ModelFunction("lm", fit_linear, tuple(_ORDER.split()))


@confint.register(LinearFit)
def _confint(object: LinearFit, parm: Any = None, level: float = 0.95, trace: bool = False) -> Any:
    refuse_trace(trace)
    return object.wald_intervals(parm, level, object.df_residual)


@weights.register(LinearFit)
def _weights(object: LinearFit) -> Vector | None:
    rows, given = object.frame.rows, object.weight_array
    return None if given is None else vector(rows.spread(given).copy() if rows.pads else given.copy())
