"""Turns a design and a frame into a matrix: whole, through patsy, or as columns and codes if it is large."""

import itertools
import math
from collections import OrderedDict
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import patsy

from rlike.core.types import Floats
from rlike.formulas.design import Block, Design, Part, width_of
from rlike.formulas.frames import ModelFrame
from rlike.numerics.matrices import DenseMatrix, DesignMatrix
from rlike.values.factors import Coded

if TYPE_CHECKING:
    from rlike.numerics.coded import Slot

_MOST_DENSE_CELLS = 150_000
_NOTHING_IS_MISSING = patsy.NAAction(NA_types=[])


def design_matrix(design: Design, frame: ModelFrame) -> DesignMatrix:
    """The form of the matrix that is quickest to fit with."""
    n_rows, n_columns = len(frame), len(design.names)
    if n_rows * (n_columns + 8) < _MOST_DENSE_CELLS or n_rows < 2 * n_columns or not n_columns:
        return DenseMatrix(whole_matrix(design, frame))
    # Interactions of many factors have far more cells than columns.
    if sum(map(_cell_count, design.blocks)) > 2 * n_columns + 1000:
        return DenseMatrix(whole_matrix(design, frame))
    return coded_matrix(design, frame)


@dataclass(frozen=True)
class _Column:
    """patsy's factor protocol, for a variable that has been evaluated already."""

    label: str
    origin = None

    def name(self) -> str:
        return self.label

    def eval(self, state: object, data: dict[str, Any]) -> Any:
        return data[self.label]


def whole_matrix(design: Design, frame: ModelFrame) -> Floats:
    if not len(frame) or not any(design.blocks):
        return np.ones((len(frame), len(design.names)))
    data, factors, codings = {}, {}, OrderedDict()
    for block in design.blocks:
        columns = [_Column(part.label) for part in block]
        for column, part in zip(columns, block, strict=True):
            if column not in factors:
                data[part.label], factors[column] = _for_patsy(column, part, frame)
        contrasts = {
            column: patsy.ContrastMatrix(part.coding.matrix, list(part.suffixes))
            for column, part in zip(columns, block, strict=True)
            if part.coding is not None
        }
        codings[patsy.Term(columns)] = [patsy.SubtermInfo(columns, contrasts, width_of(block))]
    # R lets two columns share a name, and patsy does not.
    info = patsy.DesignInfo(list(map(str, range(len(design.names)))), factors, codings)
    return np.asarray(patsy.build_design_matrices([info], data, NA_action=_NOTHING_IS_MISSING)[0])


def _for_patsy(column: _Column, part: Part, frame: ModelFrame) -> tuple[Any, Any]:
    values = frame.variables[part.label].values
    if not isinstance(values, Coded):
        return values, patsy.FactorInfo(column, "numerical", {}, num_columns=len(part.suffixes))
    factor = pd.Categorical.from_codes(values.codes, dtype=_numbered(len(values.levels)), validate=False)
    return factor, patsy.FactorInfo(column, "categorical", {}, categories=range(len(values.levels)))


@lru_cache(maxsize=64)
def _numbered(count: int) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(pd.RangeIndex(count))


def coded_matrix(design: Design, frame: ModelFrame) -> DesignMatrix:
    from rlike.numerics.coded import CodedMatrix  # loads scipy.sparse, which small fits do without

    slots, start = [], 0
    for block in design.blocks:
        slots += _slots(block, frame, start)
        start += width_of(block)
    return CodedMatrix(slots, len(frame), start)


def _cell_count(block: Block) -> int:
    return math.prod(len(part.suffixes if part.coding is None else part.coding.matrix) for part in block)


def _slots(block: Block, frame: ModelFrame, start: int) -> list["Slot"]:
    """One slot for each product of the term's numeric columns. They share the cells of its factors."""
    from scipy import sparse

    from rlike.numerics.coded import Slot

    codes: Any = None
    coding: Any = None
    numeric = []
    for axis, part in enumerate(block):
        values = frame.variables[part.label].values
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
        slots.append(Slot(tuple(pick[2] for pick in product), codes, shared, columns.ravel("F")))
    return slots
