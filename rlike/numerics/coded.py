"""A large design matrix that is never built: it stays as columns and factor codes.

The matrix is Z T. Z has one column for each plain number and one for each level of a factor, and
the small matrix T applies the contrasts. Z'Z comes from blocks that fit the cache, with only one
entry a row for a factor of many levels.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from rlike.core.types import Floats, Ints
from rlike.numerics.blocks import CACHED_ROWS, HEAVY_CELLS, each, in_shares, row_blocks
from rlike.numerics.matrices import DesignMatrix, Sweep, Work, weighted
from rlike.numerics.slots import Slot
from rlike.numerics.triangles import inverse_of, row_lengths, solve, with_rows

_BLOCK_CELLS = 800_000
# Cross-products square the condition number. Past this, fewer than ten digits would be left.
_MOST_MAGNIFICATION = 1e6
_ONE = sparse.coo_array(np.ones((1, 1)))


class CodedMatrix(DesignMatrix):
    def __init__(self, slots: Sequence[Slot], n_rows: int, n_columns: int) -> None:
        self.n_rows, self.n_columns = n_rows, n_columns
        self.narrow = [slot for slot in slots if not slot.is_wide]
        self.wide = [slot for slot in slots if slot.is_wide]
        self.slots = self.narrow + self.wide
        self.starts = np.cumsum([0, *(slot.n_cells for slot in self.slots)]).tolist()
        self.n_narrow = self.starts[len(self.narrow)]
        self.is_centred = bool(self.slots and self.slots[0].is_constant and self.slots[0].columns[0] == 0)

    @cached_property
    def coding(self) -> Any:
        """T."""
        parts = [_ONE if slot.coding is None else slot.coding.tocoo() for slot in self.slots]
        cells = [part.row + start for part, start in zip(parts, self.starts, strict=False)]
        columns = [slot.columns[part.col] for part, slot in zip(parts, self.slots, strict=True)]
        values = np.concatenate([[], *(part.data for part in parts)])
        places = tuple(np.concatenate([[], *x]).astype(np.intp) for x in (cells, columns))
        return sparse.csr_array((values, places), shape=(self.starts[-1], self.n_columns))

    @cached_property
    def centres(self) -> Floats:
        """Roughly the mean of each plain column of Z. Any value near it keeps the sums accurate."""
        centres, sample = np.zeros(self.starts[-1]), slice(None, None, max(1, self.n_rows // 256))
        for slot, start in zip(self.slots, self.starts, strict=False):
            if self.is_centred and slot.values and slot.codes is None:
                centres[start] = slot.number(sample).mean()
        return centres

    def blocks(self, width: int | None = None) -> list[slice]:
        return row_blocks(
            self.n_rows, max(1024, min(_BLOCK_CELLS // ((width or self.n_columns) + 1), CACHED_ROWS))
        )

    def rows(self, block: slice) -> Floats:
        columns = np.empty((self.n_columns, block.stop - block.start))
        for slot in self.slots:
            if slot.codes is None:
                columns[slot.columns] = slot.number(block)
            else:
                coded = slot.levels_across.take(slot.codes[block], axis=1)
                columns[slot.columns] = coded * slot.number(block) if slot.values else coded
        return columns.T

    def select(self, columns: Sequence[int] | Ints) -> CodedMatrix:
        places = np.full(self.n_columns, -1)
        places[np.asarray(columns, np.intp)] = np.arange(len(columns))
        slots = []
        for slot in self.slots:
            if len(kept := np.flatnonzero(places[slot.columns] >= 0)):
                coding = slot.coding if len(kept) == len(slot.columns) else slot.coding.tocsc()[:, kept]
                slots.append(replace(slot, coding=coding, columns=places[slot.columns[kept]]))
        return CodedMatrix(slots, self.n_rows, len(columns))

    def times(self, coefficients: Floats) -> Floats:
        effects, total = self.coding @ coefficients, np.zeros(self.n_rows)

        def add_up(block: slice) -> None:
            part, term = total[block], np.empty(block.stop - block.start)
            for slot, start in zip(self.slots, self.starts, strict=False):
                effect = effects[start] if slot.codes is None else effects[start:].take(slot.codes[block])
                part += np.multiply(effect, slot.number(block), out=term) if slot.values else effect

        is_heavy = self.n_rows * len(self.slots) > HEAVY_CELLS
        list(each(add_up, row_blocks(self.n_rows, CACHED_ROWS), is_heavy=is_heavy))
        return total

    def map_products(self, right: Floats, function: Callable[[Floats], Floats]) -> Floats:
        effects = self._centred_effects(right)

        def share(blocks: Sequence[slice]) -> list[Floats]:
            return [function(self._product(x[:-1], wide, effects)) for _, x, wide in self._filled(blocks)]

        shares = in_shares(share, self.blocks(max(self.n_narrow, right.shape[1])))
        return np.concatenate([part for parts in shares for part in parts])

    def loss(self, work: Work, coefficients: Floats) -> float:
        eta = self.times(coefficients)
        return sum(each(lambda block: work(block, eta[block]).loss, self.blocks(1), is_heavy=True))

    def sweep(self, work: Work, coefficients: Floats | None = None) -> Sweep:
        effects = None if coefficients is None else self._centred_effects(coefficients)
        shares = in_shares(
            lambda blocks: self._cross_products(blocks, work, effects), self.blocks(self.n_narrow)
        )
        products, loss = reduce(np.add, [share[0] for share in shares]), sum(share[1] for share in shares)
        if not np.isfinite(loss):
            return Sweep(np.zeros((self.n_columns + 1,) * 2), loss)
        return self._from_cross_products(products, loss) or self._by_qr(work, coefficients)

    def _fill(self, cells: Floats, block: slice) -> None:
        """Write a block of Z's narrow part, transposed, with the centres taken off."""
        length = cells.shape[1]
        order = np.arange(length)
        for slot, start, stop in zip(self.narrow, self.starts, self.starts[1:], strict=False):
            if slot.codes is None:
                np.subtract(slot.number(block), self.centres[start], out=cells[start])
            else:
                (levels := cells[start:stop]).fill(0)
                levels.reshape(-1)[np.multiply(slot.codes[block], length, dtype=np.intp) + order] = (
                    slot.number(block)
                )

    def _filled(self, blocks: Sequence[slice]) -> Iterator[tuple[slice, Floats, Any]]:
        """Each block with its narrow part, which has a spare last row, and its sparse wide part."""
        room = np.empty((self.n_narrow + 1) * (blocks[0].stop - blocks[0].start))
        for block in blocks:
            length = block.stop - block.start
            narrow = room[: (self.n_narrow + 1) * length].reshape(-1, length)
            self._fill(narrow, block)
            yield block, narrow, self._wide_part(block) if self.wide else None

    def _wide_part(self, block: slice) -> Any:
        shape = (block.stop - block.start, len(self.wide))
        values, cells = np.empty(shape), np.empty(shape, np.int32)
        for j, slot in enumerate(self.wide):
            assert slot.codes is not None
            values[:, j], cells[:, j] = slot.number(block), slot.codes[block]
        cells += np.array(self.starts[len(self.narrow) : -1], np.int32) - self.n_narrow
        ends = np.arange(0, values.size + 1, shape[1], dtype=np.int32)
        return sparse.csr_array(
            (values.ravel(), cells.ravel(), ends), (shape[0], self.starts[-1] - self.n_narrow)
        )

    def _centred_effects(self, coefficients: Floats) -> Floats:
        effects = self.coding @ coefficients
        effects[:1] += self.centres @ effects
        return effects

    def _product(self, narrow: Floats, wide: Any, effects: Floats) -> Floats:
        product = (effects[: self.n_narrow].T @ narrow).T
        return product if wide is None else product + wide @ effects[self.n_narrow :]

    def _cross_products(
        self, blocks: Sequence[slice], work: Work, effects: Floats | None
    ) -> tuple[Floats, float]:
        """Z'WZ over some blocks, in the order: narrow cells, response, wide cells."""
        split = self.n_narrow + 1
        products, loss = np.zeros((self.starts[-1] + 1,) * 2), 0.0
        for block, narrow, wide in self._filled(blocks):
            working = work(block, None if effects is None else self._product(narrow[:-1], wide, effects))
            narrow[-1] = working.response
            loss += working.loss
            if working.root_weights is not None:
                narrow *= working.root_weights
            products[:split, :split] += narrow @ narrow.T
            if wide is not None:
                if working.root_weights is not None:
                    wide.data *= working.root_weights.repeat(len(self.wide))
                products[split:, :split] += wide.T @ narrow.T
                self._add_pairs(products, wide)
        products[:, split:] += np.tril(products, -1)[split:].T
        return products, loss

    def _add_pairs(self, products: Floats, wide: Any) -> None:
        """Add the products of the wide cells with each other, on and below the diagonal."""
        values, cells = (x.reshape(-1, len(self.wide)).T for x in (wide.data, wide.indices))
        cells = cells + np.intp(self.n_narrow + 1)
        for i in range(len(cells)):
            for j in range(i + 1):
                np.add.at(products.reshape(-1), cells[i] * len(products) + cells[j], values[i] * values[j])

    def _from_cross_products(self, products: Floats, loss: float) -> Sweep | None:
        """The factor by Cholesky's method, unless the columns are too nearly dependent for it."""
        cells = np.delete(np.arange(len(products)), self.n_narrow)
        gram = self.coding.T @ (self.coding.T @ products[np.ix_(cells, cells)]).T
        factor, failed = lapack.dpotrf(gram) if self.n_columns else (gram, 0)
        if failed or not np.isfinite(products).all():
            return None
        magnification = float(np.max(row_lengths(inverse_of(factor)) ** 2 * gram.diagonal(), initial=1))
        if not magnification < _MOST_MAGNIFICATION:
            return None
        triangle = np.zeros((self.n_columns + 1,) * 2)
        effects = solve(factor, self.coding.T @ products[cells, self.n_narrow], transposed=True)
        triangle[:-1, :-1], triangle[:-1, -1] = factor, effects
        triangle[-1, -1] = np.sqrt(max(products[self.n_narrow, self.n_narrow] - effects @ effects, 0))
        triangle[0, :-1] += triangle[0, 0] * (self.coding.T @ self.centres)
        return Sweep(triangle, loss, magnification)

    def _by_qr(self, work: Work, coefficients: Floats | None) -> Sweep:
        def share(blocks: Sequence[slice]) -> Sweep:
            triangle, loss = np.zeros((self.n_columns + 1,) * 2, order="F"), 0.0
            for block in blocks:
                rows = self.rows(block)
                working = work(block, None if coefficients is None else rows @ coefficients)
                triangle, loss = with_rows(triangle, weighted(rows, working)), loss + working.loss
            return Sweep(triangle, loss)

        shares = in_shares(share, self.blocks())
        return Sweep(reduce(with_rows, [x.triangle for x in shares]), sum(x.loss for x in shares))
