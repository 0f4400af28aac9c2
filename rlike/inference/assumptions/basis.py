"""Sums over a fit's rows, in columns that the fit's weights make orthonormal."""

from collections.abc import Callable
from typing import Any

from rlike.core.types import Floats
from rlike.numerics.blocks import in_shares, row_blocks
from rlike.numerics.least_squares import Solution
from rlike.numerics.matrices import DesignMatrix

_BLOCK_CELLS = 200_000


class Basis:
    """X times the inverse of its factor, a block of rows at a time."""

    def __init__(self, matrix: DesignMatrix, solution: Solution) -> None:
        self.matrix, self.rank, self._whitening = matrix, solution.rank, solution.spread(solution.inverse, 0)

    def rows(self, block: slice) -> Floats:
        return self.matrix.rows(block) @ self._whitening

    def total(self, task: Callable[[slice], Any], other_columns: int = 0) -> Any:
        """The sum of `task` over blocks that fit the cache along with `other_columns` of its own."""
        size = max(64, _BLOCK_CELLS // (self.matrix.n_columns + other_columns + 1))
        blocks = row_blocks(self.matrix.n_rows, size)
        return sum(in_shares(lambda share: sum(map(task, share)), blocks))
