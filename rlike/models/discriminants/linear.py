"""`lda`: groups that share one covariance matrix (Ripley 1996, sections 2.2 and 3.1)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.core.conditions import listed, warn
from rlike.core.dispatch import public
from rlike.core.generics import coef
from rlike.core.types import Floats
from rlike.formulas.columns import design_matrix
from rlike.models.calls import ModelCall, ModelFunction
from rlike.models.discriminants.fits import DiscriminantFit, df_per_mean, recorded_either_way
from rlike.models.discriminants.groups import constant_columns, pooled_moments, read_call
from rlike.numerics.matrices import DesignMatrix
from rlike.numerics.triangles import column_lengths, principal_axes
from rlike.values.atoms import number
from rlike.values.frames import dimnames_of, matrix_of
from rlike.values.vectors import Vector, vector


@dataclass(frozen=True, repr=False, eq=False)
class LinearDiscriminants(DiscriminantFit):
    """A fit from `lda`."""

    R_CLASS = ("lda",)
    FIELDS = ("prior", "counts", "means", "scaling", "lev", "svd", "N", "call", "terms", "xlevels")

    spreads: Floats  # the pooled standard deviations
    sphering: Floats  # axes on which the pooled covariance is the identity
    axes: Floats  # the discriminants
    singular_values: Floats

    @property
    def df_within(self) -> int:
        return self.N - len(self.mean_array)

    @property
    def divisor(self) -> int:
        """That of the pooled covariance."""
        return self.N - len(self.mean_array) * self.df_per_mean

    @property
    def axis_names(self) -> list[str]:
        return [f"LD{axis + 1}" for axis in range(self.axes.shape[1])]

    def axis_count(self, dimen: Any) -> int:
        """How many discriminants R's argument `dimen` asks for; all by default."""
        rank = self.axes.shape[1]
        if dimen is None:
            return rank
        if not (wanted := number(dimen, "dimen")) >= 1:
            raise ValueError(f"'dimen' must be at least 1, but it is {dimen}")
        return int(min(wanted, rank))

    def log_densities_at(self, scores: Floats, origin: Floats) -> Floats:
        """From the rows' scores on the first few discriminants."""
        targets = (self.mean_array - origin) @ self.axes[:, : scores.shape[1]]
        return (targets @ scores.T).T - (targets**2).sum(axis=1) / 2  # stored by column, which sums faster

    def squared_distances(self, matrix: DesignMatrix) -> tuple[Floats, Floats]:
        """Mahalanobis distances from the rows to the group means, and between the means."""
        targets = (self.mean_array - self.centre) @ self.sphering

        def to_targets(points: Floats) -> Floats:
            return np.array([((points - target) ** 2).sum(axis=1) for target in targets]).T

        return self.projected(matrix, self.centre, self.sphering, to_targets), to_targets(targets)

    def log_odds_variances(self, matrix: DesignMatrix, contrasts: Callable[[int], Floats]) -> Floats:
        distances, between = self.squared_distances(matrix)
        variances = np.empty_like(distances)
        for group in range(len(between)):
            a = contrasts(group)
            # With u_j the sphered gap to mean j, this is the sum of a_j a_l (u_j . u_l)^2 over j and l.
            squares = np.zeros(len(distances))
            for j in range(len(between)):
                products = (distances[:, [j]] + distances - between[j]) / 2
                squares += a[:, j] * (a * products**2).sum(axis=1)
            from_means = (a * a * distances) @ (1 / self.groups.counts)
            variances[:, group] = from_means + squares / (2 * self.df_within)
        return variances

    def mean_errors(self) -> tuple[Floats, Floats]:
        errors = self.spreads / np.sqrt(self.groups.counts)[:, None]
        return errors, np.full(len(self.mean_array), self.df_within)

    @property
    def scaling(self) -> Any:
        is_bare = self.call["grouping"] is not None and dimnames_of(self.call["formula"])[1] is None
        return matrix_of(self.axes.copy(), None if is_bare else self.variable_names, self.axis_names)

    @property
    def svd(self) -> Vector:
        return vector(self.singular_values.copy())


@public
def lda(
    formula: Any = None,
    data: Any = None,
    prior: Any = None,
    *,
    tol: float = 1e-4,
    method: str = "moment",
    CV: bool = False,
    subset: Any = None,
    na_action: Any = None,
    contrasts: Any = None,
    x: Any = None,
    grouping: Any = None,
) -> Any:
    """Linear discriminant analysis: `lda(formula, data)`, or `lda(x, grouping)`.

    Parameters
    ----------
    formula : str
        The groups, and the variables that tell them apart: `"g ~ a + b"`.
    x, grouping
        In place of a formula: a matrix or frame of numbers, and the group of each row.
    prior
        The probability of each group, in the order of the levels or by name.
        By default, their shares of the rows.
    tol : float
        A combination of the scaled variables whose spread within groups is under this is left out.
    method : {"moment", "mle"}
        Whether covariances are unbiased, or of maximum likelihood. R's robust methods are not implemented.
    CV : bool
        Give the leave-one-out `class_` and `posterior` in place of a fit.
    data, subset, na_action, contrasts
        As in `lm`.

    Examples
    --------
    >>> lda("am ~ wt + hp", data=data("mtcars")).scaling
               LD1
    wt -1.90446213
    hp  0.01087454
    """
    return recorded_either_way(lda, _LDA, locals()).run()


def fit_linear_discriminants(call: ModelCall) -> Any:
    frame, design, groups = read_call(call)
    prior, tolerance = groups.prior_from(call["prior"]), number(call["tol"], "tol")
    matrix = design_matrix(design, frame)
    means, within = pooled_moments(matrix, design, frame, groups)
    if len(constant := constant_columns(means, within, groups.counts)):
        numbers = " ".join(str(j + 1) for j in constant)
        names = listed(design.names[j + 1] for j in constant)
        subject = f"variable {numbers} appears" if len(constant) == 1 else f"variables {numbers} appear"
        raise ValueError(f"{subject} to be constant within groups; leave out {names}")
    n_rows, n_groups, lost = len(frame), len(means), df_per_mean(call)
    spreads = column_lengths(within) / np.sqrt(n_rows - n_groups)
    lengths, directions = principal_axes(within / (spreads * np.sqrt(n_rows - n_groups * lost)))
    if not (kept := lengths > tolerance).all():
        warn("variables are collinear")
    sphering = directions[kept].T / lengths[kept] / spreads[:, None]
    between = np.sqrt(n_rows * prior / (n_groups - lost))[:, None] * ((means - prior @ means) @ sphering)
    separations, directions = principal_axes(between)
    if not separations[:1].sum() > 1e-12:
        raise ValueError("group means are numerically identical, so no discriminant separates them")
    rank = min(np.count_nonzero(separations > tolerance * separations[0]), n_groups - 1)
    axes = _signed(sphering @ directions[:rank].T, means)
    fit = LinearDiscriminants(
        call, frame, design, matrix, groups, prior, means, spreads, sphering, axes, separations[:rank]
    )
    return fit.left_out(_left_out_densities(fit)) if call["CV"] else fit


def _signed(axes: Floats, means: Floats) -> Floats:
    """A lone variable gets a positive coefficient. Otherwise the last group scores above the first."""
    return axes * np.where((axes[0] if len(axes) == 1 else (means[-1] - means[0]) @ axes) < 0, -1, 1)


def _left_out_densities(fit: LinearDiscriminants) -> Floats:
    """Without a row, its group's mean moves, and the pooled covariance loses a matrix of rank one."""
    distances, between = fit.squared_distances(fit.matrix)
    codes, rows = fit.groups.factor.codes, np.arange(fit.N)
    own, sizes = distances[rows, codes][:, None], fit.groups.counts[codes][:, None]
    stretch = sizes / (sizes - 1)
    share = np.where(sizes > 1, stretch / fit.divisor, 0)
    distances += share * ((distances + own - between[codes]) / 2) ** 2 / (1 - share * own)
    distances[rows, codes] = np.where(sizes > 1, distances[rows, codes][:, None] * stretch**2, np.inf).ravel()
    return distances * (fit.divisor - 1) / fit.divisor / -2


_LDA = ModelFunction(
    "lda",
    fit_linear_discriminants,
    ("formula", "data", "grouping", "prior", "tol", "method", "CV", "contrasts"),
)


@coef.register(LinearDiscriminants)
def _coef(object: LinearDiscriminants) -> Any:
    return object.scaling
