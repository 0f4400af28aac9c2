"""What a triangular factor tells of the subsets of its columns.

The columns have length 1, and the response comes last. Each function takes one factor or a stack of them.
"""

import numpy as np

from rlike.core.types import Array, Flags, Floats, Ints
from rlike.numerics.triangles import inverse_of, triangle_of

TOLERANCE = 5e-10  # a column with less than this left of it depends on those before
_ROUNDING = 1e-12  # of the length of the residuals, which is all that an exact fit has


def factored(columns: Floats) -> Floats:
    if columns.ndim == 2:
        return triangle_of(columns.copy("F"))
    width = columns.shape[-1]
    return (np.linalg.qr(columns, mode="raw")[0][:, :, :width] * np.tri(width)).swapaxes(1, 2)


def reordered(factor: Floats, order: Ints) -> Floats:
    """The factor with the predictors in another order."""
    if factor.ndim == 2:
        return factored(factor[:, [*order, -1]])
    with_response = np.column_stack([order, np.full(len(order), -1)])
    return factored(factor[np.arange(len(order))[:, None], :, with_response].swapaxes(1, 2))


def leading_rss(factor: Floats) -> Floats:
    """The residual sum of squares of the first column, the first two, and so on; Inf if one is aliased."""
    rss = (factor[..., :0:-1, -1] ** 2).cumsum(axis=-1)[..., ::-1]
    is_aliased = np.abs(factor.diagonal(axis1=-2, axis2=-1)[..., :-1]) < TOLERANCE
    return np.where(np.logical_or.accumulate(is_aliased, axis=-1), np.inf, rss)


def single_rss(factor: Floats) -> Floats:
    """The residual sum of squares of each column by itself."""
    columns, response = factor[..., :-1], factor[..., -1:]
    squares, products = _squares(factor), (response.swapaxes(-1, -2) @ columns)[..., 0, :]
    squares, total = squares[..., :-1], squares[..., -1:]
    slopes, is_aliased = products / squares, squares < TOLERANCE**2
    rss = np.where(is_aliased, np.inf, total - slopes * products)
    if np.count_nonzero(rss < total / 100):  # the difference would lose digits
        return np.where(is_aliased, np.inf, _squares(response - columns * slopes[..., None, :]))
    return rss


def _squares(columns: Floats) -> Floats:
    return np.einsum("...ij,...ij->...j", columns, columns)


def drop_costs(factor: Floats) -> Floats:
    """How much the residual sum of squares of all columns grows without each."""
    triangle = factor[..., :-1, :-1]
    inverse = inverse_of(triangle) if factor.ndim == 2 else np.array(list(map(inverse_of, triangle)))
    slopes = (inverse @ factor[..., :-1, -1:])[..., 0]
    return slopes**2 / np.einsum("...ij,...ij->...i", inverse, inverse)


class Leaders:
    """The best subsets of each size that a search has met so far."""

    def __init__(self, largest: int, nbest: int, is_aliased: Flags) -> None:
        self.largest, self.nbest, self._is_aliased = largest, nbest, is_aliased
        self._found: list[dict[bytes, float]] = [{} for _ in range(largest + 1)]
        # What a subset of each size must beat. None can at a size that is not wanted.
        self.bars = np.full(len(is_aliased) + 2, -np.inf)
        self.bars[1 : largest + 1] = np.inf

    def offer(self, members: Flags, rss: Floats) -> None:
        """Consider subsets: a row of flags and a residual sum of squares for each."""
        # Of subsets that span one space, that without the aliased columns is to win.
        scores = rss * (1 + 1e-11 * (members & self._is_aliased).sum(axis=1))
        order = scores.argsort(kind="stable")
        sizes = members.sum(axis=1)[order]
        for i, score, size in zip(order.tolist(), scores[order].tolist(), sizes.tolist(), strict=True):
            if score < self.bars[size]:
                found = self._found[size]
                found.setdefault(members[i].tobytes(), score)
                if len(found) > self.nbest:
                    del found[max(found, key=found.__getitem__)]
                if len(found) == self.nbest:
                    self.bars[size] = max(found.values())

    def offer_leading(self, inside: Flags, order: Ints, rss: Floats) -> None:
        """Consider each row of `inside` with the first column in `order`, the first two, and so on."""
        steps = np.arange(order.shape[1])
        rows, lasts = np.nonzero(rss < self.bars[inside.sum(axis=1)[:, None] + steps + 1])
        members = inside[rows]
        members[np.arange(len(rows))[:, None], order[rows]] = steps <= lasts[:, None]
        self.offer(members, rss[rows, lasts])

    def offer_singles(self, inside: Flags, order: Ints, rss: Floats) -> None:
        """Consider each row of `inside` with each one of its columns in `order`."""
        rows, places = np.nonzero(rss < self.bars[inside.sum(axis=1)[:, None] + 1])
        members = inside[rows]
        members[np.arange(len(rows)), order[rows, places]] = True
        self.offer(members, rss[rows, places])

    def sizes_ahead_of(self, other: Leaders) -> list[int]:
        """The sizes at which the best subset here beats the best of `other`."""
        best = np.sqrt([min(found.values(), default=np.inf) for found in self._found])
        return np.flatnonzero((best + _ROUNDING) ** 2 < other.bars[: len(best)] * (1 - 1e-9)).tolist()

    def ranked(self) -> tuple[Array, Floats]:
        """The flags and the residual sums of squares of the leaders, by size and then by merit."""
        pairs = [pair for found in self._found for pair in sorted(found.items(), key=lambda x: x[1])]
        flags = np.frombuffer(b"".join(key for key, _ in pairs), bool).reshape(-1, len(self._is_aliased))
        return flags, np.array([rss for _, rss in pairs])
