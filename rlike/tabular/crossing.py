"""Which cell of a cross-classification each element falls in."""

import math
from collections.abc import Sequence

import numpy as np

from rlike.core.conditions import listed
from rlike.core.types import Flags, Ints
from rlike.values.distinct import tally
from rlike.values.factors import Coded


def cell_codes(parts: Sequence[Coded]) -> Ints:
    """The cell of each element, with the first factor varying fastest; -1 where any factor is missing."""
    if len(parts) == 1:
        return parts[0].codes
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
            codes = in_no_cell(codes, part.codes < 0)
    return codes


def in_no_cell(codes: Ints, which: Flags) -> Ints:
    """The codes, with -1 for the flagged elements."""
    return codes | -which.view(np.int8)  # -1 has every bit set


def is_sparse(count: int, n_elements: int) -> bool:
    """Whether so many cells are too many to go through."""
    return count > 4 * n_elements + 1000


def used_cells(codes: Ints, count: int) -> tuple[Ints, Ints]:
    """The cells that have any element, and each element's place among those; -1 stays."""
    if is_sparse(count, len(codes)):
        cells, places = np.unique(np.append(codes, np.intp(-1)), return_inverse=True)
        return cells[1:], places[:-1] - 1
    is_used = tally(codes, count) > 0
    return is_used.nonzero()[0], np.append(is_used.cumsum() - 1, -1).astype(codes.dtype).take(codes)


def combined_labels(parts: Sequence[Coded], places: Sequence[Ints], sep: str) -> list[str]:
    """The labels of cells, given the place of each among the levels of each factor."""
    labels = [np.array(part.levels, object)[at].tolist() for part, at in zip(parts, places, strict=True)]
    return list(map(sep.join, zip(*labels, strict=True)))
