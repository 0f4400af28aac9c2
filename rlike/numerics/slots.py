"""The pieces of a coded matrix: a number for each row, and the cell that it goes to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np
from scipy import sparse

from rlike.core.types import Array, Floats, Ints

_MOST_JOINT_CELLS = 1024
_MOST_DENSE_CELLS = 9


@dataclass(frozen=True)
class Slot:
    """One number for each row, the product of `values`, which goes to the cell that `codes` names."""

    values: tuple[Array, ...]  # numbers of any type
    codes: Ints | None
    coding: Any  # sparse, with a row for each cell and a column for each of `columns`; None without codes
    columns: Ints
    places: Ints | None = None  # the rows of `values` that are used, if not all

    def __reduce__(self) -> tuple[Any, ...]:
        used = self.values if self.places is None else tuple(x[self.places] for x in self.values)
        return Slot, (used, self.codes, self.coding, self.columns)

    @property
    def n_cells(self) -> int:
        return 1 if self.coding is None else int(self.coding.shape[0])

    @property
    def is_constant(self) -> bool:
        return not self.values and self.codes is None

    @property
    def is_wide(self) -> bool:
        """Whether adding to one cell a row is quicker than multiplying by the zeros of all the others."""
        return self.n_cells > _MOST_DENSE_CELLS

    @cached_property
    def levels_across(self) -> Floats:
        """The coding, dense and transposed."""
        return self.coding.T.toarray(order="C")

    def number(self, block: slice) -> Any:
        rows = block if self.places is None else self.places[block]
        parts = [np.asarray(values[rows], np.float64) for values in self.values]
        return reduce(np.multiply, parts) if parts else 1.0


def with_factors_joined(slots: Sequence[Slot], n_rows: int) -> list[Slot]:
    """The same columns, with as many plain factors as pay crossed into one slot."""
    room = min(math.isqrt(n_rows), _MOST_JOINT_CELLS)
    joined: list[Slot] = []
    others = []
    for slot in slots:
        if slot.codes is not None and not slot.values and slot.n_cells <= room:
            joined.append(slot)
            room //= slot.n_cells
        else:
            others.append(slot)
    if math.prod(slot.n_cells for slot in joined) <= _MOST_DENSE_CELLS:
        return list(slots)
    return [*others, reduce(_crossed, joined)]


def _crossed(first: Slot, second: Slot) -> Slot:
    assert first.codes is not None and second.codes is not None
    slow, fast = np.divmod(np.arange(first.n_cells * second.n_cells), second.n_cells)
    coding = np.vstack([first.levels_across[:, slow], second.levels_across[:, fast]])
    codes = np.multiply(first.codes, second.n_cells, dtype=np.int16) + second.codes.astype(np.int16)
    return Slot((), codes, sparse.csc_array(coding.T), np.append(first.columns, second.columns))
