"""A variable of a model, as bare numbers or as factor codes."""

import math
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.core.types import Flags, Floats, Ints
from rlike.language.syntax import FormulaError
from rlike.values.atoms import bare, categorical_of, kind_of, missing, numbers, texts, with_missing
from rlike.values.factors import Coded, coded
from rlike.values.frames import Matrix, dimnames_of, matrix_of
from rlike.values.vectors import Vector

_FLAG_LEVELS = ("FALSE", "TRUE")


class Variable(NamedTuple):
    """A vector or matrix of floats, or the codes of a factor, of text or of flags.

    Only `in_place` gives numbers of other types.
    """

    values: Floats | Coded
    kind: str = "numeric"  # or "factor", "character", "logical"
    column_names: tuple[str, ...] | None = None
    contrast: Any = None  # as C() asked for it

    @property
    def length(self) -> int:
        return len(self.values.codes if isinstance(self.values, Coded) else self.values)

    @property
    def width(self) -> int:
        return 1 if isinstance(self.values, Coded) or self.values.ndim == 1 else self.values.shape[1]

    @property
    def levels(self) -> tuple[str, ...]:
        return self.values.levels if isinstance(self.values, Coded) else ()

    def taken(self, places: Ints) -> Variable:
        if isinstance(self.values, Coded):
            return self._replace(values=self.values._replace(codes=self.values.codes.take(places)))
        return Variable(self.values.take(places, axis=0), *self[1:])

    def in_floats(self) -> Variable:
        if isinstance(self.values, Coded) or self.values.dtype == np.float64:
            return self
        return Variable(self.values.astype(np.float64), *self[1:])

    def is_finite(self) -> bool:
        """A quick look: a false answer means that the values need a closer one."""
        if isinstance(self.values, Coded):
            return not self.length or int(self.values.codes.min()) >= 0
        return self.values.dtype.kind != "f" or math.isfinite(np.add.reduce(self.values, None))

    def gaps(self) -> Flags:
        if isinstance(self.values, Coded):
            return self.values.codes < 0
        gaps = np.isnan(self.values)
        return gaps if gaps.ndim == 1 else np.logical_or.reduce(gaps, axis=1)

    def as_numbers(self) -> Floats:
        """Flags count as 0 and 1, and a factor's levels from 0."""
        return self.values.codes.astype(np.float64) if isinstance(self.values, Coded) else self.values

    def as_r(self) -> Any:
        """The variable as one of rlike's public values, which may share its memory."""
        if not isinstance(self.values, Coded):
            is_vector = self.values.ndim == 1
            return self.values.view(Vector) if is_vector else matrix_of(self.values, None, self.column_names)
        if self.kind == "logical":
            return with_missing(self.values.codes == 1, self.gaps()).view(Vector)
        factor = self.values.as_factor()
        return factor if self.kind == "factor" else texts(factor).view(Vector)


def to_variable(value: Any, label: str) -> Variable:
    return in_place(value, label).in_floats()


def in_place(value: Any, label: str) -> Variable:
    """As `to_variable`, but a vector of numbers keeps its type, and so its memory."""
    if isinstance(value, Variable):
        return value
    if (factor := categorical_of(value)) is not None:
        return Variable(coded(factor), "factor")
    if isinstance(value, (pd.Series, np.ndarray)) and value.dtype.kind in "fiu" and value.ndim == 1:
        values = value.__array__() if isinstance(value, pd.Series) else bare(value)
        if values.dtype.kind in "fiu":
            return Variable(values)
    if value is None or (isinstance(value, pd.DataFrame) and _holds_categories(value)):
        kind = "NULL" if value is None else "list"
        raise FormulaError(f"invalid type ({kind}) for variable '{label}'; name columns one by one")
    try:
        kind = kind_of(value)
    except (TypeError, ValueError) as error:
        raise FormulaError(f"invalid type for variable '{label}': {error}") from None
    if np.ndim(value) > 1:
        return _matrix_variable(value, label)
    if kind == "character":
        return Variable(coded(value), kind)
    if kind == "logical":
        flags = bare(value)
        codes = np.where(missing(flags), np.int8(-1), flags == 1)
        return Variable(Coded(codes, _FLAG_LEVELS), kind)
    return Variable(numbers(value, label))


def _holds_categories(frame: pd.DataFrame) -> bool:
    return not isinstance(frame, Matrix) and any(dtype.kind not in "fiub" for dtype in frame.dtypes)


def _matrix_variable(value: Any, label: str) -> Variable:
    values, names = numbers(value, label), dimnames_of(value)[1]
    if values.ndim > 2:
        raise FormulaError(
            f"variable '{label}' has {values.ndim} dimensions; it must be a vector or a matrix"
        )
    if values.shape[1] == 1:
        return Variable(values[:, 0])
    return Variable(values, column_names=None if names is None else tuple(map(str, names)))


def public_value(value: Any) -> Any:
    return value.as_r() if isinstance(value, Variable) else value
