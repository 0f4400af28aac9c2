"""Ties, and the exact distributions of the statistics that are made of ranks."""

import math
from functools import lru_cache

import numpy as np
import scipy

from rlike.core.types import Floats

_MOST_STEPS = 1e8  # a few seconds


def ties_in(values: Floats) -> Floats:
    """The size of each run of two or more equal values."""
    ordered = np.sort(values)
    is_new = ordered[1:] != ordered[:-1]
    if is_new.all():
        return np.empty(0)
    sizes = np.diff(is_new.nonzero()[0], prepend=-1, append=len(is_new))
    return sizes[sizes > 1].astype(float)


def tie_term(ties: Floats) -> float:
    """What ties take from n^3 - n, which is 12 times the ranks' sum of squares."""
    return float((ties * ties * ties - ties).sum()) if len(ties) else 0.0


def tails(cumulative: Floats, statistic: float) -> tuple[float, float]:
    """The chances of at most and at least `statistic`, in a symmetric distribution on 0, 1, 2, ..."""
    from_ends = round(statistic), len(cumulative) - 1 - round(statistic)
    place = min(from_ends)
    near, far = cumulative[place], 1 - cumulative[place - 1] if place else 1.0
    return (near, far) if place == from_ends[0] else (far, near)


def require_feasible(steps: float) -> None:
    if steps > _MOST_STEPS:
        raise ValueError(
            "the samples are too large for an exact p-value; exact=False approximates it closely"
        )


@lru_cache(maxsize=32)
def signed_rank_distribution(n: int) -> Floats:
    """The cumulative chances of the sum of a random subset of 1 to n."""
    require_feasible(n**3 / 40)
    chances, reach = np.zeros(n * (n + 1) // 2 + 1), 1
    chances[0] = 1
    for rank in range(1, n + 1):
        chances[:reach] /= 2
        chances[rank : rank + reach] += chances[:reach]
        reach += rank
    if n < 50:  # R's 2^-n is off in its last bit, which decides whether 0.15625 prints as 0.1563
        chances *= math.ldexp(math.exp(-n * math.log(2)), n)
    return chances.cumsum()


@lru_cache(maxsize=32)
def rank_sum_distribution(m: int, n: int) -> Floats:
    """The cumulative chances of Mann and Whitney's count, from the Gaussian binomial coefficient."""
    m, n = sorted((m, n))
    require_feasible(6 * m * m * n)
    counts = np.ones(1, object)  # Python's integers: in floats the differences below lose every digit
    for i in range(1, m + 1):
        # Multiply by (1 - q^(n + i)), then divide by (1 - q^i).
        product = np.zeros((n + 2) * i, object)
        product[: len(counts)] = counts
        product[n + i : n + i + len(counts)] -= counts
        counts = product.reshape(-1, i).cumsum(axis=0).ravel()[: n * i + 1]
    return (counts.cumsum() / math.comb(m + n, m)).astype(float)


@lru_cache(maxsize=32)
def concordance_distribution(n: int) -> Floats:
    """The cumulative chances of the number of pairs that a random permutation keeps in order."""
    require_feasible(n**4 / 100)
    chances = np.ones(1)
    for size in range(2, n + 1):
        chances = np.convolve(chances, np.full(size, 1 / size))
    return chances.cumsum()


def spearman_tails(statistic: float, n: int) -> tuple[float, float]:
    """The chances of at most and at least this sum of squared differences in rank.

    They are exact below 10 pairs, and from then on the Edgeworth series of Best and Roberts (1975).
    """
    if n < 10:
        return tails(_squared_shift_distribution(n), statistic)
    middle = (n**3 - n) / 6
    return _edgeworth_tail(2 * middle - round(statistic), n), _edgeworth_tail(round(statistic), n)


@lru_cache
def _squared_shift_distribution(n: int) -> Floats:
    length = (n**3 - n) // 3 + 1
    counts = np.zeros((2**n, length))  # by the set of ranks that the first places have taken
    counts[0, 0] = 1
    for taken in range(2**n - 1):
        for rank in range(n):
            if not taken >> rank & 1:
                shift = (rank - taken.bit_count()) ** 2
                counts[taken | 1 << rank, shift:] += counts[taken, : length - shift]
    return counts[-1].cumsum() / math.factorial(n)


def _edgeworth_tail(statistic: float, n: int) -> float:
    x, b = (6 * (statistic - 1) / (n**3 - n) - 1) * math.sqrt(n - 1), 1 / n
    by_power = (
        0.2274 + b * (0.2531 + 0.1745 * b),
        -0.0758 + b * (0.1033 + 0.3932 * b),
        -b * (0.0879 + 0.0151 * b),
        b * (0.0072 - 0.0831 * b),
        b * b * 0.0131,
        -b * b * 0.00046,
    )
    series = x * b * sum(weight * x ** (2 * power) for power, weight in enumerate(by_power))
    return min(max(series * math.exp(-x * x / 2) + scipy.special.ndtr(-x), 0), 1)
