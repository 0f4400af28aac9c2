"""Python's operators with R's meaning, for the classes that hold rlike's values."""

import sys
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from rlike.core.records import as_text, printout
from rlike.core.rounding import round_decimals
from rlike.core.types import Array, Flags
from rlike.values.atoms import bare, kind_of, missing, numbers, with_missing
from rlike.values.attributes import attributes_of, with_attributes
from rlike.values.guards import refuse_numbers_as_flags
from rlike.values.operators import ARITHMETIC, negate, operate
lazy from rlike.values.products import matrix_product  # it needs the classes that ROperators is a base of

_LIBRARIES = {
    "numpy",
    "pandas",
    "scipy",
    "matplotlib",
    "sklearn",
    "statsmodels",
    "seaborn",
    "plotnine",
    "patsy",
}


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
        if missing(values).item():
            raise ValueError("missing value where TRUE/FALSE needed")
        if isinstance(values.item(), str):
            raise ValueError(
                "argument is not interpretable as logical; isTRUE() tests the result of all_equal()"
            )
        return bool(values.item())

    def __format__(self, spec: str) -> str:
        return format(bare(self).item(), spec) if spec and bare(self).size == 1 else format(str(self), spec)


def for_users(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
    """The operator `__name__`, with R's meaning for users. Libraries keep the one they were written for."""

    def apply(self: Any, *operands: Any) -> Any:
        if sys._getframe(1).f_globals.get("__name__", "").partition(".")[0] not in _LIBRARIES:
            return method(self, *operands)
        inherited = getattr(super(ROperators, self), f"__{name}__", None)
        return NotImplemented if inherited is None else inherited(*operands)

    return apply


def _binary(name: str, symbol: str, reflected: bool = False) -> Callable[[Any, Any], Any]:
    return for_users(name, lambda self, other: self._operated(symbol, other, reflected))


def _family(name: str, symbol: str) -> list[Callable[[Any, Any], Any]]:
    """An operator, its reflection, and its `+=` form, which as in R makes a new value."""
    return [_binary(name, symbol), _binary("r" + name, symbol, True), _binary("i" + name, symbol)]


def _refuse_power(*_: object) -> NoReturn:
    raise TypeError("^ is not a power in Python: write x**2 (and a != b for the exclusive or of flags)")


class ROperators:
    """Operators that pair by position and spread missing values."""

    def _takes(self, other: Any) -> bool:
        """Whether this class, not `other`'s, holds the result. Raises if they cannot be paired."""
        raise NotImplementedError

    def _holding(self, values: Array, other: Any = None) -> Any:
        """A result with the labels of this value, or else of the other operand."""
        raise NotImplementedError

    def _marked(self, flags: Flags, gaps: Flags) -> Any:
        """Flags of which some are missing, in the form that `_holding` keeps them."""
        return with_missing(flags, gaps)

    def _operated(self, symbol: str, other: Any, reflected: bool) -> Any:
        if not self._takes(other):
            return NotImplemented
        if symbol in ("&", "|"):
            refuse_numbers_as_flags(symbol, self, other)
        left, right = (other, self) if reflected else (self, other)
        result = self._holding(operate(symbol, left, right, self._marked), other)
        return with_attributes(result, attributes_of(self)) if symbol in ARITHMETIC else result

    def _negated(self) -> Any:
        refuse_numbers_as_flags("~", self)
        return self._holding(negate(self, self._marked))

    __add__, __radd__, __iadd__ = _family("add", "+")
    __sub__, __rsub__, __isub__ = _family("sub", "-")
    __mul__, __rmul__, __imul__ = _family("mul", "*")
    __truediv__, __rtruediv__, __itruediv__ = _family("truediv", "/")
    __pow__, __rpow__, __ipow__ = _family("pow", "^")
    __mod__, __rmod__, __imod__ = _family("mod", "%%")
    __floordiv__, __rfloordiv__, __ifloordiv__ = _family("floordiv", "%/%")
    __and__, __rand__, __iand__ = _family("and", "&")
    __or__, __ror__, __ior__ = _family("or", "|")
    __lt__, __le__, __eq__ = _binary("lt", "<"), _binary("le", "<="), _binary("eq", "==")
    __gt__, __ge__, __ne__ = _binary("gt", ">"), _binary("ge", ">="), _binary("ne", "!=")
    __xor__, __rxor__, __ixor__ = (for_users(name, _refuse_power) for name in ("xor", "rxor", "ixor"))
    __matmul__ = for_users("matmul", lambda self, other: matrix_product(self, other))
    __rmatmul__ = for_users("rmatmul", lambda self, other: matrix_product(other, self))
    __neg__ = for_users("neg", lambda self: self._operated("-", 0, True))
    __invert__ = for_users("invert", lambda self: self._negated())

    def __round__(self, ndigits: int | None = None) -> Any:
        if kind_of(self) == "integer" and (ndigits or 0) >= 0:
            return self._holding(np.array(bare(self)))
        rounded = self._holding(round_decimals(numbers(self), int(ndigits or 0)))
        return with_attributes(rounded, attributes_of(self))
