"""Factors: codes and levels, with the levels as text in R's order."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

import numpy as np
import pandas as pd

from rlike.core.types import Array, Ints
from rlike.values.arithmetic import ROperators, ShownAsInR
from rlike.values.atoms import SCALARS, bare, categorical_of, in_days, kind_of, levels_of, written
from rlike.values.collation import dictionary_order
from rlike.values.distinct import code_order, code_type, coded_objects, few_distinct, sorted_codes, tally
from rlike.values.series import named
from rlike.values.vectors import Vector, checked_key

_OPERANDS = (*SCALARS, np.ndarray, list, tuple, pd.Categorical)


class Factor(ROperators, ShownAsInR, pd.Categorical):
    """A pandas Categorical that prints and compares as an R factor does."""

    # R's names. pandas drops them from any factor that it derives from this one.
    element_names: pd.Index | None = None

    def _takes(self, other: Any) -> bool:
        return isinstance(other, _OPERANDS)

    def _holding(self, values: Array, other: Any = None) -> Any:
        names = self.element_names
        return values.view(Vector) if names is None or len(names) != len(values) else named(values, names)

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(checked_key(key))

    def __round__(self, ndigits: int | None = None) -> NoReturn:
        raise TypeError("'round' not meaningful for factors")


class Coded(NamedTuple):
    """A factor without pandas around it. A code of -1 is a missing value."""

    codes: Ints
    levels: tuple[str, ...]
    ordered: bool = False

    def as_factor(self, names: pd.Index | None = None) -> Factor:
        make_dtype = _dtype_of if len(self.levels) < 100 else _dtype_of.__wrapped__
        dtype = make_dtype(tuple(self.levels), self.ordered)
        codes = self.codes if self.codes.flags.writeable else self.codes.copy()  # another factor's are not
        result = Factor.from_codes(codes, dtype=dtype, validate=False)
        result.element_names = names
        return result

    def counts(self) -> Ints:
        """How many elements each level has."""
        return tally(self.codes, len(self.levels))

    def members(self) -> list[Ints]:
        """For each level, the places of its elements from 0, in their order."""
        if len(self.levels) <= 4:
            return [(self.codes == code).nonzero()[0] for code in range(len(self.levels))]
        order, sizes = code_order(self.codes), self.counts()
        ends = len(order) - sizes.sum() + sizes.cumsum()  # missing values sort first
        return [order[end - size : end] for size, end in zip(sizes.tolist(), ends.tolist(), strict=True)]

    def with_levels(self, levels: Sequence[str]) -> Coded:
        """The same labels under other levels; a label that is not among them becomes missing."""
        if tuple(levels) == self.levels:
            return self
        places = {level: place for place, level in enumerate(levels)}
        codes = _recoded(self.codes, [places.get(x, -1) for x in self.levels])
        return Coded(codes, tuple(levels), self.ordered)

    def without_unused(self) -> Coded:
        if len(self.codes) > 10_000 and self._replace(codes=self.codes[::101]).counts().all():
            return self
        used = self.counts().tolist()
        return self.with_levels([level for level, count in zip(self.levels, used, strict=True) if count])


@lru_cache(maxsize=64)
def _dtype_of(levels: tuple[str, ...], ordered: bool) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(pd.Index(levels, dtype="str"), ordered)


def coded(x: Any) -> Coded:
    """Any vector as a factor. Numbers sort by value, text in dictionary order; a factor keeps its levels."""
    if (factor := categorical_of(x)) is not None:
        levels = levels_of(factor)
        if not isinstance(factor.categories.dtype, pd.StringDtype):
            return _merged(factor.codes, levels, range(len(levels)), bool(factor.ordered))
        return Coded(factor.codes, levels, bool(factor.ordered))
    kind = kind_of(x)
    if kind == "character":
        return _coded_text(x)
    values = bare(x).ravel("F")
    codes, distinct = sorted_codes(values.astype(np.float64) if values.dtype.kind == "O" else values)
    labels = written(distinct.astype(bool) if kind == "logical" else in_days(distinct), kind)
    if len(set(labels)) < len(labels):
        return _merged(codes, labels, range(len(labels)))
    return Coded(codes, tuple(labels))


def _coded_text(x: Any) -> Coded:
    if isinstance(x, pd.Series) and isinstance(x.dtype, pd.StringDtype):
        return _in_dictionary_order(*x.array.factorize())
    items = (x.view(np.ndarray) if type(x) is Vector else bare(x)).ravel("F")
    if few_distinct(items) and (found := coded_objects(items)) is not None:
        few = _in_dictionary_order(*pd.factorize(found[1]))
        return few._replace(codes=few.codes.take(found[0]))
    return _in_dictionary_order(*pd.factorize(bare(items)))


def _in_dictionary_order(codes: Ints, distinct: Any) -> Coded:
    words = distinct.__array__().tolist()
    return _merged(codes, words, dictionary_order(words))


def _merged(codes: Ints, labels: Sequence[str], order: Sequence[int], ordered: bool = False) -> Coded:
    """Put labels in order. Numbers that differ only past 15 digits share a label, and so a level."""
    levels = tuple(dict.fromkeys(map(labels.__getitem__, order)))
    places = dict(zip(levels, range(len(levels)), strict=True))
    return Coded(_recoded(codes, list(map(places.__getitem__, labels))), levels, ordered)


def _recoded(codes: Ints, places: list[int]) -> Ints:
    return np.array([*places, -1], code_type(max(places, default=0) + 1)).take(codes)
