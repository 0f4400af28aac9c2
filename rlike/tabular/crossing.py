"""Which cell of a cross-classification each element falls in."""

import math
from collections.abc import Sequence

import numpy as np

from rlike.core.conditions import listed
from rlike.core.types import Ints
from rlike.values.factors import Coded


def cell_codes(parts: Sequence[Coded]) -> Ints:
    """The cell of each element, with the first factor varying fastest; -1 where any factor is missing."""
    if len({len(part.codes) for part in parts}) > 1:
        lengths = listed(len(part.codes) for part in parts)
        raise ValueError(f"all arguments must have the same length, but their lengths are {lengths}")
    if (cells := math.prod(max(len(part.levels), 1) for part in parts)) >= 2**63:
        raise ValueError("the factors have too many combinations of levels to be numbered; use fewer")
    codes = parts[-1].codes.astype(np.min_scalar_type(-cells - 1))
    for part in parts[-2::-1]:
        codes *= len(part.levels)
        codes += part.codes
    for part in parts:
        if part.codes.min(initial=0) < 0:
            codes[part.codes < 0] = -1
    return codes


def combined_labels(parts: Sequence[Coded], places: Sequence[Ints], sep: str) -> list[str]:
    """The labels of cells, given the place of each among the levels of each factor."""
    labels = [np.array(part.levels, object)[at].tolist() for part, at in zip(parts, places, strict=True)]
    return [sep.join(cell) for cell in zip(*labels, strict=True)]
