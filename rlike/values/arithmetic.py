"""Python's operators with R's meaning, for the classes that hold rlike's values."""

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from rlike.core.records import as_text, printout
from rlike.core.rounding import round_decimals
from rlike.core.types import Array
from rlike.values.atoms import bare, kind_of, missing, numbers
from rlike.values.attributes import attributes_of, with_attributes
from rlike.values.guards import refuse_numbers_as_flags
from rlike.values.operators import ARITHMETIC, negate, operate


class ShownAsInR:
    """`repr` and `str` are R's printout, also in a notebook."""

    def __repr__(self) -> str:
        return as_text(printout(self))

    def __str__(self) -> str:
        return repr(self)

    def _repr_html_(self) -> None:
        return None


class ActsAsItsElement:
    """A vector or matrix of one element stands for that element, as in R."""

    def __float__(self) -> float:
        return float(bare(self).item())

    def __int__(self) -> int:
        return int(bare(self).item())

    def __bool__(self) -> bool:
        values = bare(self)
        if values.size != 1:
            raise ValueError(
                f"the condition has length {values.size}; use any_() or all_(), "
                "and & or | between comparisons in brackets"
            )
        if missing(values).any():
            raise ValueError("missing value where TRUE/FALSE needed")
        if isinstance(values.item(), str):
            raise ValueError(
                "argument is not interpretable as logical; isTRUE() tests the result of all_equal()"
            )
        return bool(values.item())

    def __format__(self, spec: str) -> str:
        return format(bare(self).item(), spec) if spec and bare(self).size == 1 else format(str(self), spec)


def _operator(symbol: str, reflected: bool = False) -> Callable[[Any, Any], Any]:
    def apply(self: "ROperators", other: Any) -> Any:
        return self._operated(symbol, other, reflected)

    return apply


class ROperators:
    """Operators that pair by position and spread missing values."""

    def _takes(self, other: Any) -> bool:
        """Whether this class, not `other`'s, holds the result. Raises if they cannot be paired."""
        raise NotImplementedError

    def _holding(self, values: Array, other: Any = None) -> Any:
        """A result with the labels of this value, or else of the other operand."""
        raise NotImplementedError

    def _operated(self, symbol: str, other: Any, reflected: bool) -> Any:
        if not self._takes(other):
            return NotImplemented
        if symbol in ("&", "|"):
            refuse_numbers_as_flags(symbol, self, other)
        result = self._holding(operate(symbol, *((other, self) if reflected else (self, other))), other)
        return with_attributes(result, attributes_of(self)) if symbol in ARITHMETIC else result

    __add__, __radd__ = _operator("+"), _operator("+", True)
    __sub__, __rsub__ = _operator("-"), _operator("-", True)
    __mul__, __rmul__ = _operator("*"), _operator("*", True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", True)
    __pow__, __rpow__ = _operator("^"), _operator("^", True)
    __mod__, __rmod__ = _operator("%%"), _operator("%%", True)
    __floordiv__, __rfloordiv__ = _operator("%/%"), _operator("%/%", True)
    __and__, __rand__ = _operator("&"), _operator("&", True)
    __or__, __ror__ = _operator("|"), _operator("|", True)
    __lt__, __le__, __gt__, __ge__ = _operator("<"), _operator("<="), _operator(">"), _operator(">=")
    __eq__, __ne__ = _operator("=="), _operator("!=")

    def __invert__(self) -> Any:
        refuse_numbers_as_flags("~", self)
        return self._holding(negate(self))

    def __neg__(self) -> Any:
        return self._operated("-", 0, True)

    def __round__(self, ndigits: int | None = None) -> Any:
        if kind_of(self) == "integer" and (ndigits or 0) >= 0:
            return self._holding(np.array(bare(self)))
        rounded = self._holding(round_decimals(numbers(self), int(ndigits or 0)))
        return with_attributes(rounded, attributes_of(self))

    def __xor__(self, other: object) -> NoReturn:
        raise TypeError("^ is not a power in Python: write x**2 (and a != b for the exclusive or of flags)")

    __rxor__ = __xor__

    def __matmul__(self, other: Any) -> Any:
        from rlike.values.products import matrix_product  # it needs the classes that this one is a base of

        return matrix_product(self, other)

    def __rmatmul__(self, other: Any) -> Any:
        from rlike.values.products import matrix_product

        return matrix_product(other, self)
