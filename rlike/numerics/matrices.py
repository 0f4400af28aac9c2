"""A design matrix as the fitting code sees it, and the plain form that ordinary fits use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.numerics.triangles import triangle_of


class Working(NamedTuple):
    """What a fit regresses on one block of rows, and that block's share of the loss."""

    response: Floats
    root_weights: Floats | None = None
    loss: float = 0.0


# From a block's rows and, given coefficients, its linear predictor.
type Work = Callable[[slice, Floats | None], Working]


class Sweep(NamedTuple):
    """The factor of the weighted columns with the response last, and the total loss."""

    triangle: Floats
    loss: float
    # How many times cross-products may have magnified the rounding errors; 0 after a QR.
    magnification: float = 0.0


class DesignMatrix(ABC):
    """Every operation is a pass over blocks of rows, so the matrix need not exist as a whole."""

    n_rows: int
    n_columns: int
    # Whether the first column is an intercept, for which sweeps take the centres off the others.
    is_centred = False

    @abstractmethod
    def blocks(self) -> list[slice]: ...

    @abstractmethod
    def rows(self, block: slice) -> Floats:
        """One block, written out. It must not be changed."""

    @abstractmethod
    def select(self, columns: Sequence[int] | Ints) -> DesignMatrix: ...

    @abstractmethod
    def times(self, coefficients: Floats) -> Floats:
        """The linear predictor. Equal rows give bit-equal values, so ties stay ties."""

    @abstractmethod
    def map_products(self, right: Floats, function: Callable[[Floats], Floats]) -> Floats:
        """`function(X @ right)`, for a function that treats each row by itself."""

    @abstractmethod
    def sweep(self, work: Work, coefficients: Floats | None = None) -> Sweep:
        """Factor the weighted least-squares problem that `work` sets."""

    @abstractmethod
    def loss(self, work: Work, coefficients: Floats) -> float:
        """As `sweep`, without the factor."""

    def whole(self) -> Floats:
        return self.rows(slice(0, self.n_rows))


class DenseMatrix(DesignMatrix):
    """A matrix that is small enough to be one block."""

    def __init__(self, values: Floats) -> None:
        self.values = np.ascontiguousarray(values)
        self.n_rows, self.n_columns = values.shape

    def blocks(self) -> list[slice]:
        return [slice(0, self.n_rows)]

    def rows(self, block: slice) -> Floats:
        return self.values[block]

    def select(self, columns: Sequence[int] | Ints) -> DenseMatrix:
        return DenseMatrix(self.values[:, np.asarray(columns, np.intp)])

    def times(self, coefficients: Floats) -> Floats:
        return (self.values * coefficients).sum(axis=1)  # BLAS treats the last rows differently

    def map_products(self, right: Floats, function: Callable[[Floats], Floats]) -> Floats:
        return function(self.values @ right)

    def sweep(self, work: Work, coefficients: Floats | None = None) -> Sweep:
        working = work(slice(None), None if coefficients is None else self.values.dot(coefficients))
        return Sweep(triangle_of(weighted(self.values, working)), working.loss)

    def loss(self, work: Work, coefficients: Floats) -> float:
        return work(slice(None), self.values.dot(coefficients)).loss


def weighted(rows: Floats, working: Working) -> Floats:
    """The rows with the response beside them, weighted, in the order that LAPACK wants."""
    both = np.empty((rows.shape[1] + 1, len(rows)))
    both[:-1], both[-1] = rows.T, working.response
    if working.root_weights is not None:
        both *= working.root_weights
    return both.T
