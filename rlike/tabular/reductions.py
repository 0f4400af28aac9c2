"""`mean`, `sd` and their kin for all the groups of a vector, or all the rows of a matrix, at once."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np

from rlike import base
from rlike.core.types import Array, Flags, Floats, Ints
from rlike.numerics.blocks import CACHED_ROWS, row_blocks
from rlike.tabular.crossing import in_no_cell
from rlike.values.atoms import NA, kind_of
from rlike.values.distinct import code_order, tally

LONG = 5000  # beside the work on a part of so many values, a call for it costs little
_FEW_TERMS = 100  # a plain sum of so many positive numbers keeps its digits
_HUGE = 1e307
Terms = Callable[..., Sequence[Floats]]


@dataclass(frozen=True)
class Cells:
    """Parts of a vector, by the part's number of each element. One more part, the last, is numbered -1."""

    codes: Ints
    count: int

    @cached_property
    def sizes(self) -> Ints:
        sizes = tally(self.codes, self.count)
        return np.concatenate([sizes, [len(self.codes) - sizes.sum()]])

    def fold(self, operation: np.ufunc, values: Floats, start: float) -> Floats:
        results = np.full(self.count + 1, start)
        operation.at(results, self.codes, values)
        return results

    def totals(self, terms: Terms, values: Floats, *given: Array) -> Sequence[Floats]:
        """Each part's sum of each of the `terms` of its values and of what is `given` for the part."""
        sums: dict[int, Floats] = defaultdict(lambda: np.zeros(self.count + 1))
        for block in row_blocks(len(values), CACHED_ROWS):
            places = self.codes[block].astype(np.intp)
            for k, term in enumerate(terms(values[block], *(x.take(places) for x in given))):
                np.add.at(sums[k], places, term)
        return list(sums.values())

    def sorted(self, values: Floats) -> tuple[Floats, Ints]:
        """The values, sorted within each part, and where each part starts."""
        values = values.take(code_order(self.codes))
        bounds = np.append(0, self.sizes[:-1]).cumsum() + self.sizes[-1]
        for start, end in pairwise(bounds.tolist()):
            values[start:end].sort()
        return values, bounds

    def without(self, gaps: Flags) -> Cells:
        return Cells(in_no_cell(self.codes, gaps), self.count)


@dataclass(frozen=True)
class Rows:
    """The rows of a matrix as parts, with the methods of `Cells`."""

    count: int
    width: int

    @property
    def sizes(self) -> Ints:
        return np.full(self.count, self.width)

    def fold(self, operation: np.ufunc, values: Floats, start: float) -> Floats:
        return operation.reduce(values, 1, initial=start)

    def totals(self, terms: Terms, values: Floats, *given: Array) -> Sequence[Floats]:
        return [np.add.reduce(term, 1) for term in terms(values, *(x[:, None] for x in given))]

    def sorted(self, values: Floats) -> tuple[Floats, Ints]:
        return np.sort(values, 1).ravel(), np.arange(self.count) * self.width

    def without(self, gaps: Flags) -> Cells:
        return Cells(np.where(gaps, -1, np.arange(self.count)[:, None]).ravel(), self.count)


Parts = Cells | Rows


def _split(x: Floats, shift: Floats) -> tuple[Floats, Floats]:
    """Numbers rounded to the last place of a far larger one, which add without error; and what is left."""
    leading = x + shift
    leading -= shift
    return leading, x - leading


def _far_above(sizes: Floats) -> Floats:
    """The shifts for `_split`. They are infinite where adding a number to them might overflow."""
    return np.where(sizes > _HUGE, np.inf, 4 * sizes)


def _shifts(values: Floats, parts: Parts) -> Floats:
    return _far_above(parts.totals(lambda x: [np.abs(x)], values)[0])


def _sums(values: Floats, parts: Parts) -> Floats:
    shifts = _shifts(values, parts)
    sums = np.add(*parts.totals(_split, values, shifts))
    if (huge := shifts == np.inf).any():
        return np.where(huge, parts.fold(np.add, values, 0.0), sums)
    return sums


def _means(values: Floats, parts: Parts) -> Floats:
    shifts, sizes = _shifts(values, parts), parts.sizes
    leading, rest = parts.totals(_split, values, shifts)
    rough = leading / sizes + shifts - shifts  # short enough for an exact remainder
    means = rough + (leading - rough * sizes + rest) / sizes
    if (huge := shifts == np.inf).any():
        return np.where(huge, parts.totals(lambda x, n: [x / n], values, sizes)[0], means)
    return means


def _variances(values: Floats, parts: Parts) -> Floats:
    sizes = parts.sizes
    means = parts.totals(lambda x: [x], values)[0] / sizes
    drift, squares = parts.totals(lambda x, mean: [(gap := x - mean), gap * gap], values, means)
    if sizes[: parts.count].max() > _FEW_TERMS:
        shifts = _far_above(squares)
        halves = parts.totals(lambda x, mean, shift: _split((x - mean) ** 2, shift), values, means, shifts)
        squares = np.where(shifts < np.inf, np.add(*halves), squares)
    step = means + drift / sizes - means  # to the correctly rounded means
    squares = np.where(squares == np.inf, squares, squares - step * (2 * drift - sizes * step))
    return np.where(sizes > 1, np.maximum(squares, 0) / (sizes - 1), NA)


def _medians(values: Floats, parts: Parts) -> Floats:
    (ranked, starts), sizes = parts.sorted(values), parts.sizes
    low, high, last = ranked.take(starts + np.array([(sizes - 1) // 2, sizes // 2, sizes - 1]), mode="clip")
    return np.where(np.isnan(last) | (sizes == 0), NA, np.where(sizes % 2, low, low / 2 + high / 2))


_SUMMARIES: dict[Any, Callable[[Floats, Parts], Array]] = {
    base.length: lambda values, parts: parts.sizes,
    base.max_: lambda values, parts: parts.fold(np.maximum, values, -np.inf),
    base.mean: _means,
    base.median: _medians,
    base.min_: lambda values, parts: parts.fold(np.minimum, values, np.inf),
    base.sd: lambda values, parts: np.sqrt(_variances(values, parts)),
    base.sum_: _sums,
    base.var: _variances,
}


@dataclass(frozen=True)
class Reduction:
    """One of R's summaries. Its methods give None where only a call for each part gives the result."""

    function: Callable[..., Any]
    na_rm: bool = False
    of_whole_numbers: bool = False

    def of_cells(self, values: Floats, cells: Cells) -> Array | None:
        """A result for each cell that has any element."""
        return self._typed(self._computed(values, cells)[cells.sizes[:-1] > 0], values)

    def of_rows(self, values: Floats) -> Array | None:
        height, width = values.shape
        # NumPy is quickest along the longer side.
        order: Any = "F" if width * width < min(values.size, CACHED_ROWS) else "C"
        blocks = (np.asarray(values[x], order=order) for x in row_blocks(height, CACHED_ROWS // width + 1))
        return self._typed(np.concatenate([self._computed(x, Rows(*x.shape)) for x in blocks]), values)

    def _computed(self, values: Floats, parts: Parts) -> Array:
        if self.na_rm and (gaps := np.isnan(values)).any():
            values, parts = values.ravel(), parts.without(gaps)
        return _SUMMARIES[self.function](values, parts)[: parts.count]

    def _typed(self, results: Array, values: Floats) -> Array | None:
        is_extreme = self.function in (base.min_, base.max_)
        if is_extreme and self.na_rm and np.isinf(results).any():
            return None  # a part may be empty, which calls for a warning
        if not (self.of_whole_numbers and (is_extreme or self.function is base.sum_)):
            return results
        if any((np.abs(x) >= 2**53).any() for x in (values, results)):
            return None
        return results if np.isnan(results).any() else results.astype(np.int64)


def is_reduction(function: Callable[..., Any]) -> bool:
    """Whether the function is one of the summaries, with no argument set but `na_rm`."""
    if type(function) is not partial:
        return any(function is known for known in _SUMMARIES)
    sets_na_rm = not function.args and list(function.keywords) == ["na_rm"]
    takes_it = function.func is not base.length and type(function.keywords.get("na_rm")) is bool
    return sets_na_rm and takes_it and is_reduction(function.func)


def reduction_for(function: Callable[..., Any], x: Any) -> Reduction | None:
    """The way to get `function` of all parts of the vector or matrix `x` at once, if there is one."""
    if not (is_reduction(function) and hasattr(x, "dtype") and x.dtype.kind in "fiub" and x.size):
        return None
    summary, options = (function.func, function.keywords) if type(function) is partial else (function, {})
    return Reduction(summary, of_whole_numbers=kind_of(x) != "double", **options)
