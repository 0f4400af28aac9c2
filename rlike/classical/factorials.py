"""Logarithms of factorials, of which the chances of counts are made."""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from rlike.core.types import Floats, Ints

_LONGEST_TABLE = 1_000_000


def log_factorial(n: Any) -> Any:
    return scipy.special.gammaln(n + 1.0)


def log_choose(n: Any, k: Any) -> Any:
    return log_factorial(n) - log_factorial(k) - log_factorial(n - k)


def log_factorials_to(most: int) -> Callable[[Ints], Floats]:
    """`log_factorial` for many whole numbers up to `most`."""
    return log_factorial(np.arange(most + 1)).take if most < _LONGEST_TABLE else log_factorial
