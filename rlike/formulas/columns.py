"""Turns a design and a frame into a matrix: whole, through patsy, or as columns and codes if it is large."""

import itertools
import math
from collections import OrderedDict
from functools import lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import patsy
lazy from scipy import sparse

from rlike.core.types import Floats
from rlike.formulas.design import Block, Design, Part, width_of
from rlike.formulas.frames import ModelFrame
from rlike.numerics.matrices import DenseMatrix, DesignMatrix
from rlike.values.factors import Coded
lazy from rlike.numerics.coded import CodedMatrix  # loads scipy.sparse, which small fits do without
lazy from rlike.numerics.slots import Slot, with_factors_joined

_MOST_DENSE_CELLS = 150_000


class _NothingIsMissing(patsy.NAAction):
    """The frame has dropped its incomplete rows, so patsy need not look for them."""

    def is_numerical_NA(self, arr: Floats) -> None:
        return None

    def handle_NA(self, values: list[Any], is_NAs: object, origins: object) -> list[Any]:
        return values


_NOTHING_IS_MISSING = _NothingIsMissing(NA_types=[])


def design_matrix(design: Design, frame: ModelFrame) -> DesignMatrix:
    """The form of the matrix that is quickest to fit with."""
    n_rows, n_columns = len(frame), len(design.names)
    if n_rows * (n_columns + 8) < _MOST_DENSE_CELLS or n_rows < 2 * n_columns or not n_columns:
        return DenseMatrix(whole_matrix(design, frame))
    # Interactions of many factors have far more cells than columns.
    if sum(map(_cell_count, design.blocks)) > 2 * n_columns + 1000:
        return DenseMatrix(whole_matrix(design, frame))
    return coded_matrix(design, frame)


class _Column(NamedTuple):
    """patsy's factor protocol, for a variable that has been evaluated already."""

    place: int
    origin: None = None

    def name(self) -> str:
        return f"x{self.place}"

    def eval(self, state: object, data: dict[int, Any]) -> Any:
        return data[self.place]


# A variable as patsy must know it: its number of columns, and the bytes of its contrasts if it is a factor.
_Shape = tuple[int, bytes | None]


def whole_matrix(design: Design, frame: ModelFrame) -> Floats:
    if not len(frame) or not any(design.blocks):
        return np.ones((len(frame), len(design.names)))
    data: list[Any] = []
    terms: list[tuple[_Shape, ...]] = []
    for is_plain, blocks in itertools.groupby(design.blocks, _is_plain):
        if is_plain:  # patsy's cost is by the term, so a run of plain numbers goes in as one
            data.append(np.concatenate([_plain_values(block, frame) for block in blocks], axis=1))
            terms.append(((data[-1].shape[1], None),))
            continue
        for block in blocks:
            data += [_for_patsy(frame.variables[part.label].values) for part in block]
            terms.append(tuple(map(_shape_of, block)))
    describe = _described if len(design.names) < 100 else _described.__wrapped__
    built = patsy.build_design_matrices([describe(*terms)], dict(enumerate(data)), _NOTHING_IS_MISSING)
    return np.asarray(built[0])


@lru_cache(maxsize=64)
def _described(*terms: tuple[_Shape, ...]) -> Any:
    """patsy's description of a design, without names: R lets two columns share one, and patsy does not."""
    factors: dict[_Column, Any] = {}
    codings = OrderedDict()
    for term in terms:
        columns, contrasts = [_Column(len(factors) + i) for i in range(len(term))], {}
        for column, (width, coding) in zip(columns, term, strict=True):
            if coding is None:
                factors[column] = patsy.FactorInfo(column, "numerical", {}, num_columns=width)
            else:
                matrix = np.frombuffer(coding).reshape(-1, width)
                factors[column] = patsy.FactorInfo(column, "categorical", {}, categories=range(len(matrix)))
                contrasts[column] = patsy.ContrastMatrix(matrix, [""] * width)
        codings[patsy.Term(columns)] = [patsy.SubtermInfo(columns, contrasts, math.prod(x[0] for x in term))]
    n_columns = sum(subterms[0].num_columns for subterms in codings.values())
    return patsy.DesignInfo(list(map(str, range(n_columns))), factors, codings)


def _is_plain(block: Block) -> bool:
    return not block or (len(block) == 1 and block[0].coding is None)


def _plain_values(block: Block, frame: ModelFrame) -> Any:
    values: Any = frame.variables[block[0].label].values if block else np.ones(len(frame))
    return values.reshape(len(values), -1)


def _shape_of(part: Part) -> _Shape:
    return len(part.suffixes), None if part.coding is None else part.coding.matrix.astype(float).tobytes()


def _for_patsy(values: Floats | Coded) -> Any:
    if not isinstance(values, Coded):
        return values
    return pd.Categorical.from_codes(values.codes, dtype=_numbered(len(values.levels)), validate=False)


@lru_cache(maxsize=64)
def _numbered(count: int) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(pd.RangeIndex(count))


def coded_matrix(design: Design, frame: ModelFrame) -> DesignMatrix:
    slots, start = [], 0
    for block in design.blocks:
        slots += _slots(block, frame, start)
        start += width_of(block)
    return CodedMatrix(with_factors_joined(slots, len(frame)), len(frame), start)


def _cell_count(block: Block) -> int:
    return math.prod(len(part.suffixes if part.coding is None else part.coding.matrix) for part in block)


def _slots(block: Block, frame: ModelFrame, start: int) -> list[Slot]:
    """One slot for each product of the term's numeric columns. They share the cells of its factors."""
    codes: Any = None
    coding: Any = None
    numeric = []
    for axis, part in enumerate(block):
        values = frame.stored[part.label].values
        if not isinstance(values, Coded):
            numeric.append([(axis, j, x) for j, x in enumerate(values.reshape(len(values), -1).T)])
        elif part.coding is not None and codes is None:
            codes, coding = values.codes, part.coding.matrix
        elif part.coding is not None:
            codes = codes + np.multiply(values.codes, len(coding), dtype=np.int32)
            coding = np.kron(part.coding.matrix, coding)
    places = start + np.arange(width_of(block)).reshape([len(part.suffixes) for part in block], order="F")
    shared = None if coding is None else sparse.csc_array(coding)
    slots = []
    for product in itertools.product(*numeric):
        columns = reduce(lambda x, pick: x.take([pick[1]], axis=pick[0]), product, places)
        slots.append(
            Slot(tuple(pick[2] for pick in product), codes, shared, columns.ravel("F"), frame.pending)
        )
    return slots
