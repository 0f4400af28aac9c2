"""Wilcoxon's two statistics, seen alike."""

import math
from typing import NamedTuple

import numpy as np

from rlike.base.ordering import ranks_of
from rlike.classical.ranks import rank_sum_distribution, signed_rank_distribution, tie_term, ties_in
from rlike.core.rounding import round_significant
from rlike.core.types import Floats


class RankStatistic(NamedTuple):
    """The signed rank statistic of `x`, or the rank sum statistic of `x` against `y`."""

    x: Floats
    y: Floats | None
    digits: float
    value: float
    mean: float
    variance: float
    obstacles: list[str]  # to an exact p-value

    def is_small(self) -> bool:
        return len(self.x) < 50 and (self.y is None or len(self.y) < 50)

    def distribution(self) -> Floats:
        if self.y is None:
            return signed_rank_distribution(len(self.x))
        return rank_sum_distribution(len(self.x), len(self.y))

    def z(self, side: str | None) -> float:
        """The standardised statistic, with a continuity correction towards `side` if there is one."""
        excess = self.value - self.mean
        steps = {None: 0, "two.sided": np.sign(excess), "greater": 1, "less": -1}[side]
        return float((excess - steps / 2) / np.sqrt(self.variance))

    def at(self, shift: float) -> RankStatistic:
        """The statistic under another null hypothesis."""
        if self.y is None:
            return signed_rank(self.x, shift, self.digits)
        return rank_sum(self.x, self.y, shift, self.digits)


def signed_rank(x: Floats, mu: float, digits: float) -> RankStatistic:
    gaps = x[x != mu] - mu
    n, sizes = len(gaps), _as_ranked(np.abs(gaps), digits)
    value, ties = float(np.einsum("i,i->", ranks_of(sizes), gaps > 0)), ties_in(sizes)
    variance = n * (n + 1) * (2 * n + 1) / 24 - tie_term(ties) / 48
    obstacles = ["ties"] * bool(ties.size) + ["zeroes"] * (n < len(x))
    return RankStatistic(gaps + mu, None, digits, value, n * (n + 1) / 4, variance, obstacles)


def rank_sum(x: Floats, y: Floats, mu: float, digits: float) -> RankStatistic:
    m, n, pooled = len(x), len(y), _as_ranked(np.concatenate([x - mu, y]), digits)
    value, ties = float(ranks_of(pooled)[:m].sum()) - m * (m + 1) / 2, ties_in(pooled)
    variance = m * n / 12 * (m + n + 1 - tie_term(ties) / ((m + n) * (m + n - 1)))
    return RankStatistic(x, y, digits, value, m * n / 2, variance, ["ties"] * bool(ties.size))


def _as_ranked(values: Floats, digits: float) -> Floats:
    return round_significant(values, int(digits)) if math.isfinite(digits) else values
