"""`qda`: groups that each have their own covariance matrix (Ripley 1996, sections 2.2 and 3.1)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.formulas.columns import design_matrix
from rlike.models.calls import ModelCall, ModelFunction
from rlike.models.discriminants.fits import DiscriminantFit, df_per_mean, recorded_either_way
from rlike.models.discriminants.groups import constant_columns, own_moments, read_call
from rlike.numerics.least_squares import ALIASING_TOLERANCE
from rlike.numerics.matrices import DesignMatrix
from rlike.numerics.triangles import column_lengths, inverse_of
from rlike.values.vectors import Vector, vector


@dataclass(frozen=True, repr=False, eq=False)
class QuadraticDiscriminants(DiscriminantFit):
    """A fit from `qda`."""

    R_CLASS = ("qda",)
    FIELDS = ("prior", "counts", "means", "scaling", "ldet", "lev", "N", "call", "terms", "xlevels")

    factors: Floats  # for each group, the triangular factor of its covariance

    @property
    def log_determinants(self) -> Floats:
        return 2 * np.log(np.abs(self.factors.diagonal(axis1=1, axis2=2))).sum(axis=1)

    def squared_distances(self, matrix: DesignMatrix) -> Floats:
        groups = zip(self.mean_array, map(inverse_of, self.factors), strict=True)
        sphering = np.hstack([np.vstack([-mean @ inverse, inverse]) for mean, inverse in groups])

        def summed_by_group(points: Floats) -> Floats:
            by_group = points.T.reshape(*self.mean_array.shape, -1)
            return np.einsum("gji,gji->gi", by_group, by_group).T

        return matrix.map_products(sphering, summed_by_group)

    def log_densities(self, matrix: DesignMatrix) -> Floats:
        return (self.squared_distances(matrix) + self.log_determinants) / -2

    def log_odds_variances(self, matrix: DesignMatrix, contrasts: Callable[[int], Floats]) -> Floats:
        d, sizes = self.squared_distances(matrix), self.groups.counts
        each = d / sizes + (d * d - 2 * d + self.mean_array.shape[1]) / (2 * (sizes - 1))
        return np.column_stack([(contrasts(group) ** 2 * each).sum(axis=1) for group in range(len(sizes))])

    def mean_errors(self) -> tuple[Floats, Floats]:
        spreads = np.array([column_lengths(factor) for factor in self.factors])
        sizes = self.groups.counts.astype(float)
        return spreads * np.sqrt((sizes - self.df_per_mean) / (sizes - 1) / sizes)[:, None], sizes - 1

    @property
    def scaling(self) -> Vector:
        return vector(np.dstack([inverse_of(factor) for factor in self.factors]))

    @property
    def ldet(self) -> Vector:
        return vector(self.log_determinants)


@public
def qda(
    formula: Any = None,
    data: Any = None,
    prior: Any = None,
    *,
    method: str = "moment",
    CV: bool = False,
    subset: Any = None,
    na_action: Any = None,
    contrasts: Any = None,
    x: Any = None,
    grouping: Any = None,
) -> Any:
    """Quadratic discriminant analysis: `qda(formula, data)`, or `qda(x, grouping)`.

    Parameters
    ----------
    formula, data, x, grouping, prior, method, CV, subset, na_action, contrasts
        As in `lda`.

    Examples
    --------
    >>> qda("am ~ wt", data=data("mtcars")).means
            wt
    0 3.768895
    1 2.411000
    """
    return recorded_either_way(qda, _QDA, locals()).run()


def fit_quadratic_discriminants(call: ModelCall) -> Any:
    frame, design, groups = read_call(call)
    prior, n_variables = groups.prior_from(call["prior"]), len(design.names) - 1
    matrix, means, factors = design_matrix(design, frame), [], []
    for name, rows in zip(groups.factor.levels, groups.factor.members(), strict=True):
        if (size := len(rows)) <= n_variables + bool(call["CV"]):
            raise ValueError(
                f"some group is too small for 'qda': {name} has {size} rows for {n_variables} variables"
            )
        mean, within = own_moments(matrix, design, frame, rows)
        dependent = np.flatnonzero(np.abs(within.diagonal()) <= ALIASING_TOLERANCE * column_lengths(within))
        if faulty := [*dependent, *constant_columns(mean, within, np.array([size]))]:
            raise ValueError(
                f"rank deficiency in group {name}: there, {design.names[min(faulty) + 1]} is constant "
                "or follows from the others"
            )
        means.append(mean[0])
        factors.append(within / np.sqrt(size - df_per_mean(call)))
    fit = QuadraticDiscriminants(
        call, frame, design, matrix, groups, prior, np.array(means), np.array(factors)
    )
    return fit.left_out(_left_out_densities(fit)) if call["CV"] else fit


def _left_out_densities(fit: QuadraticDiscriminants) -> Floats:
    """Without a row, only its own group changes."""
    distances = fit.squared_distances(fit.matrix)
    codes = fit.groups.factor.codes
    rows = np.arange(fit.N)
    own, n = distances[rows, codes], fit.groups.counts[codes].astype(float)
    stretch, divisor = n / (n - 1), n - fit.df_per_mean
    shrinkage = np.maximum(1 - stretch / divisor * own, 1e-10)
    change = np.log(shrinkage) + fit.mean_array.shape[1] * np.log(divisor / (divisor - 1))
    distances[rows, codes] = own * stretch**2 * (divisor - 1) / divisor / shrinkage + change
    return (distances + fit.log_determinants) / -2


_QDA = ModelFunction(
    "qda", fit_quadratic_discriminants, ("formula", "data", "grouping", "prior", "method", "CV", "contrasts")
)
