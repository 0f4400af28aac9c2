"""McNemar's test that a square table is symmetric."""

import numpy as np
from scipy import special

from rlike.core.types import Floats


def asymmetry(counts: Floats, correct: bool = True) -> tuple[float, int, float, bool]:
    """McNemar's statistic, its degrees of freedom, its p-value, and whether it was corrected."""
    upper = np.triu_indices(len(counts), 1)
    gaps, totals = np.abs(counts - counts.T)[upper], (counts + counts.T)[upper]
    corrected = bool(correct and len(counts) == 2 and gaps.any())
    statistic = float(((gaps - corrected) ** 2 / totals).sum())
    return statistic, len(gaps), float(special.chdtrc(len(gaps), statistic)), corrected
