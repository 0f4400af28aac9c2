"""X'W(y - Xb) with about twenty more bits than doubles have, using only double arithmetic.

Each factor is split into a leading part on a coarse grid and a small rest. Sums of products of
leading parts are exact, even in BLAS (Ozaki, Ogita, Oishi and Rump 2012).
"""

import math

import numpy as np

from rlike.core.types import Floats
from rlike.numerics.blocks import each, row_blocks
from rlike.numerics.matrices import DesignMatrix

_BITS = 20
_MOST_SUMMANDS = 2 ** (52 - 2 * _BITS)


def exact_gradient(
    matrix: DesignMatrix, response: Floats, weights: Floats | None, coefficients: Floats
) -> tuple[Floats, float]:
    """The gradient above, and the weighted sum of squared residuals."""

    def parts(block: slice) -> tuple[Floats, Floats, float]:
        rows = matrix.rows(block)
        scales = _power_above(np.maximum(rows.max(axis=0), -rows.min(axis=0)))
        rows = rows / scales
        leading, rest = _split(rows, 1.0)
        scaled = coefficients * scales
        first, second = _split(scaled, _power_above(np.abs(scaled).max()))
        residuals = (response[block] - leading @ first) - (leading @ second + rest @ scaled)
        pulls = residuals if weights is None else residuals * weights[block]
        first, second = _split(pulls, _power_above(np.abs(pulls).max()))
        return (
            scales * (first @ leading),
            scales * (second @ leading + pulls @ rest),
            float(pulls @ residuals),
        )

    blocks = row_blocks(matrix.n_rows, min(_MOST_SUMMANDS, matrix.blocks()[0].stop))
    exact, small, squares = zip(*each(parts, blocks, is_heavy=len(blocks) > 4), strict=True)
    summands = np.array(exact + small).T
    if not np.isfinite(summands).all():
        return np.full(len(summands), np.nan), np.nan
    return np.array([math.fsum(column) for column in summands.tolist()]), sum(squares)


def _power_above(sizes: Floats | float) -> Floats:
    return np.ldexp(1.0, np.frexp(sizes)[1])


def _split(values: Floats, bound: Floats | float) -> tuple[Floats, Floats]:
    shift = bound * (1.5 * 2.0 ** (52 - _BITS))
    leading = (values + shift) - shift
    return leading, values - leading
