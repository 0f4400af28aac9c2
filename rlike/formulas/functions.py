"""The functions that R code in a string can call: R's operators, rlike's functions, and the caller's."""

import inspect
from collections.abc import Callable
from functools import cache, partial
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from rlike import base, probability, tabular
from rlike.core.caller import value_in
from rlike.core.conditions import did_you_mean
from rlike.core.naming import python_name
from rlike.formulas.scope import Scope
from rlike.formulas.variables import Variable, to_variable
from rlike.language.syntax import FormulaError
from rlike.values.atoms import bare, kind_of, numbers
from rlike.values.operators import ARITHMETIC, COMPARISONS, negate, operate
from rlike.values.series import relabelled
from rlike.values.vectors import Vector

# A function of these packages gives way to R's function of the same name, wherever it was imported.
_LIBRARIES = {"rlike", "builtins", "math", "numpy", "pandas", "patsy", "scipy", "sklearn", "statistics"}
# Beside the ufuncs. NumPy also has functions that read and write files.
_NUMPY = {"clip", "max", "mean", "median", "min", "nanmean", "nanstd", "round", "std", "sum", "var", "where"}


def _operation(symbol: str, left: Any, right: Any) -> Vector:
    if symbol == "+" and kind_of(left) == "character":
        raise TypeError("non-numeric argument to binary operator '+'; paste0() joins text")
    return operate(symbol, left, right).view(Vector)


def _sign(symbol: str, *operands: Any) -> Vector:
    return _operation(symbol, *operands) if len(operands) == 2 else _operation(symbol, 0, *operands)


def signed_sum(signs: tuple[str, ...], total: Any, *operands: Any) -> Any:
    for sign, operand in zip(signs, operands, strict=True):
        total = _operation(sign, total, operand)
    return total


def _not(x: Any) -> Vector:
    return negate(x).view(Vector)


def _part(x: Any, *axes: Any) -> Any:
    return base.at(x)[axes if len(axes) > 1 else axes[0]]


def _element(x: Any, key: Any) -> Any:
    return _part(x, slice(None), key) if isinstance(x, pd.DataFrame) else _part(x, key)


def _product(left: Any, right: Any) -> Vector:
    return (numbers(left) @ numbers(right)).view(Vector)


def bound_columns(names: tuple[str, ...], *values: Any) -> Variable:
    """`cbind`, where a plain name or a keyword names its column."""
    parts = [to_variable(value, "cbind") for value in values]
    if any(part.kind == "character" for part in parts):
        raise TypeError("cbind() in a formula takes numbers, not text")
    columns = [part.as_numbers() + 1 if part.kind == "factor" else part.as_numbers() for part in parts]
    if len(lengths := {len(column) for column in columns} - {1}) > 1:
        raise ValueError(f"the columns in cbind() differ in length: {sorted(lengths)}")
    length = max(map(len, columns), default=0)
    labels = [
        x for name, part in zip(names, parts, strict=True) for x in part.column_names or [name] * part.width
    ]
    matrix = np.column_stack([x if len(x) == length else x.repeat(length, axis=0) for x in columns])
    return Variable(matrix, column_names=tuple(labels) if any(labels) else None)


_OPERATORS: dict[str, Callable[..., Any]] = {
    **{symbol: partial(_operation, symbol) for symbol in (*ARITHMETIC, *COMPARISONS, "&", "&&", "|", "||")},
    "+": partial(_sign, "+"),
    "-": partial(_sign, "-"),
    "!": _not,
    "[": _part,
    "[[": _element,
    "%*%": _product,
}
_ALIASES = {":": "seq", "%in%": "is_element"}


@cache
def _r_functions() -> dict[str, Callable[..., Any]]:
    found = {
        name: getattr(package, name) for package in (base, tabular, probability) for name in package.__all__
    }
    return {name.removesuffix("_"): value for name, value in found.items() if callable(value)}


def r_function(name: str) -> Callable[..., Any] | None:
    return _OPERATORS.get(name) or _r_functions().get(_ALIASES.get(name) or plain_name(name))


def plain_name(name: str) -> str:
    """`splines::ns` as `ns`, and both `as.factor` and `as_factor` as the latter."""
    return name.rpartition("::")[2].replace(".", "_").removesuffix("_")


def own_function(name: str, scope: Scope) -> Callable[..., Any] | None:
    """A function that the user wrote, which goes before R's of the same name."""
    found = scope.function(name)
    return None if str(getattr(found, "__module__", "numpy")).partition(".")[0] in _LIBRARIES else found


def library_function(name: str, scope: Scope) -> Callable[..., Any]:
    """A function that R lacks: one that the caller imported, or one of NumPy's."""
    owner, _, attribute = name.partition(".")
    module = np if owner in ("np", "numpy") else value_in(scope.outer, owner)
    if attribute and isinstance(module, ModuleType):
        if module.__name__ == "math" and (same := r_function(attribute)):
            return same
        found = vars(module).get(attribute)
        if isinstance(found, np.ufunc) or (module is np and attribute in _NUMPY):
            return getattr(module, attribute)
    if (found := scope.function(name)) is not None:
        return found
    smooth = "; rlike has no additive models, but a spline such as ns(x, df=4) fits a smooth curve"
    hint = smooth if name in ("s", "lo") else did_you_mean(name, _r_functions())
    raise FormulaError(f'could not find function "{name}"{hint}')


def call_foreign(function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """Call a function that is not rlike's, with columns in a type whose arithmetic cannot overflow."""
    return function(*map(_widened, arguments), **{name: _widened(x) for name, x in options.items()})


def _widened(x: Any) -> Any:
    if isinstance(x, float) and x.is_integer() and abs(x) < 2**31:
        return int(x)  # R's literals are all floats, and Python's functions often want a count
    if not isinstance(x, pd.Series | np.ndarray) or x.dtype.kind not in "iuf" or x.dtype == np.float64:
        return x
    values = bare(x).astype(np.float64)
    return relabelled(x, values) if isinstance(x, pd.Series) else values


def full_keyword(function: Callable[..., Any], keyword: str) -> str:
    """R code may shorten the name of an argument."""
    known, name = _parameters(function), python_name(keyword)
    if name in known or not name:
        return name
    begun = [parameter for parameter in known if parameter.startswith(name)]
    return begun[0] if len(begun) == 1 else name if known else keyword


@cache
def _parameters(function: Callable[..., Any]) -> tuple[str, ...]:
    parameters = inspect.signature(function).parameters.values()
    return tuple(x.name for x in parameters if x.kind in (x.POSITIONAL_OR_KEYWORD, x.KEYWORD_ONLY))
