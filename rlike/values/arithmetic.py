"""Python's operators with R's meaning, for the classes that hold rlike's values."""

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from rlike.core.records import as_text, printout
from rlike.core.rounding import round_decimals
from rlike.core.types import Array
from rlike.values.atoms import bare, kind_of, numbers
from rlike.values.operators import negate, operate


class ShownAsInR:
    """`repr` and `str` are R's printout, also in a notebook."""

    def __repr__(self) -> str:
        return as_text(printout(self))

    def __str__(self) -> str:
        return repr(self)

    def _repr_html_(self) -> None:
        return None


def _operator(symbol: str, reflected: bool = False) -> Callable[[Any, Any], Any]:
    def apply(self: "ROperators", other: Any) -> Any:
        if not self._takes(other):
            return NotImplemented
        return self._holding(
            operate(symbol, other, self) if reflected else operate(symbol, self, other), other
        )

    return apply


class ROperators:
    """Operators that pair by position and spread missing values."""

    def _takes(self, other: Any) -> bool:
        """Whether this class, not `other`'s, holds the result. Raises if they cannot be paired."""
        raise NotImplementedError

    def _holding(self, values: Array, other: Any = None) -> Any:
        """A result with the labels of this value, or else of the other operand."""
        raise NotImplementedError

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
        return self._holding(negate(self))

    def __neg__(self) -> Any:
        return self._holding(operate("-", 0, self))

    def __round__(self, ndigits: int | None = None) -> Any:
        if kind_of(self) == "integer" and (ndigits or 0) >= 0:
            return self._holding(np.array(bare(self)))
        return self._holding(round_decimals(numbers(self), int(ndigits or 0)))

    def __xor__(self, other: object) -> NoReturn:
        raise TypeError("^ is not a power in Python: write x**2 (and a != b for the exclusive or of flags)")

    __rxor__ = __xor__

    def __matmul__(self, other: Any) -> Any:
        from rlike.values.products import matrix_product  # it needs the classes that this one is a base of

        return matrix_product(self, other)

    def __rmatmul__(self, other: Any) -> Any:
        from rlike.values.products import matrix_product

        return matrix_product(other, self)
