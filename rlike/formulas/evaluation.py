"""Evaluates the tree of an R expression, and keeps a recipe that repeats it on new data.

The recipe holds whatever did not have one value for each row: `I(x - mean(x))` keeps the mean that
the fit saw, and `poly(x, 2)` its polynomials.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from rlike.core.caller import caller_scope
from rlike.formulas import functions
from rlike.formulas.coding import CONTRAST_WORDS, reference_coding
from rlike.formulas.learners import FACTOR_LEARNERS, LEARNERS, same_levels
from rlike.formulas.scope import Scope, as_data, field_of
from rlike.formulas.variables import Variable, public_value
from rlike.language.deparse import deparse
from rlike.language.parser import parse
from rlike.language.syntax import Call, Constant, FormulaError, Name, Node, chain, variable_names
from rlike.values.atoms import categorical_of
from rlike.values.factors import Coded, coded


class Fixed(NamedTuple):
    value: Any


class Applied(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Recipe, ...]
    keywords: tuple[str, ...] = ()


type Recipe = Name | Fixed | Applied


class Evaluated(NamedTuple):
    """A value, with the name that it was found under or the call that made it."""

    value: Any
    source: Name | Callable[..., Any] | None = None
    arguments: tuple[Evaluated, ...] = ()
    keywords: tuple[str, ...] = ()

    @property
    def length(self) -> int:
        """How many rows the value has; -1 if it is not a vector, a matrix or a frame."""
        if isinstance(self.value, Variable):
            return self.value.length
        has_rows = getattr(self.value, "shape", ()) or isinstance(self.value, list | tuple | range)
        return len(self.value) if has_rows else -1

    def recipe(self, n_rows: int, is_nested: bool = False) -> Recipe:
        if self.source is None or self.length != n_rows:
            return Fixed(self.value)
        if isinstance(self.source, Name):
            if is_nested and categorical_of(self.value) is not None:
                return Applied(same_levels(coded(self.value)), (self.source,))  # as.numeric() reads the codes
            return self.source
        arguments = tuple(argument.recipe(n_rows, True) for argument in self.arguments)
        return Applied(self.source, arguments, self.keywords)


def evaluate_code(text: str, data: Any = None) -> Any:
    """The value of R code, with names from `data` and then from the caller."""
    return public_value(evaluate(parse(text), Scope(as_data(data), caller_scope())).value)


def evaluate(node: Node, scope: Scope) -> Evaluated:
    try:
        return _evaluate(node, scope)
    except FormulaError:
        raise
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
        raise FormulaError(f"{error} (in {deparse(node)[:200]})") from error


def replay(recipe: Recipe, scope: Scope) -> Any:
    if isinstance(recipe, Fixed):
        return recipe.value
    if isinstance(recipe, Name):
        return scope.variable(recipe.name)
    return _call(recipe.function, [replay(argument, scope) for argument in recipe.arguments], recipe.keywords)


def _evaluate(node: Node, scope: Scope) -> Evaluated:
    if isinstance(node, Name):
        return Evaluated(scope.variable(node.name), node)
    if isinstance(node, Constant):
        return Evaluated(node.value)
    if (own := functions.own_function(node.function, scope)) is not None:
        return _applied(partial(functions.call_foreign, own), node, scope)
    name = functions.plain_name(node.function)
    if name in _SPECIAL_FORMS:
        return _SPECIAL_FORMS[name](node, scope)
    if name in LEARNERS:
        return _learned(name, node, scope)
    if len(links := chain(node, ("+", "-"))) > 2:
        signs, operands = zip(*links, strict=True)
        return _applied(partial(functions.signed_sum, signs[1:]), Call("+", operands), scope)
    if (function := functions.r_function(node.function)) is not None:
        return _applied(function, _with_full_keywords(function, node), scope)
    foreign = functions.library_function(node.function, scope)
    return _applied(partial(functions.call_foreign, foreign), node, scope)


def _applied(function: Callable[..., Any], call: Call, scope: Scope) -> Evaluated:
    arguments = tuple(_evaluate(argument, scope) for argument in call.arguments)
    value = _call(function, [x.value for x in arguments], call.keywords)
    return Evaluated(value, function, arguments, call.keywords)


def _call(function: Callable[..., Any], values: list[Any], keywords: tuple[str, ...]) -> Any:
    if not keywords:
        return function(*map(public_value, values))
    pairs = [(keyword, public_value(value)) for keyword, value in zip(keywords, values, strict=True)]
    return function(
        *[value for key, value in pairs if not key], **{key: value for key, value in pairs if key}
    )


def _with_full_keywords(function: Callable[..., Any], call: Call) -> Call:
    return call._replace(keywords=tuple(functions.full_keyword(function, key) for key in call.keywords))


def _learned(name: str, call: Call, scope: Scope) -> Evaluated:
    learner = LEARNERS[name]
    call = _with_full_keywords(functions.r_function(name) or learner, call)
    items = sorted(call.items(), key=lambda item: item[0] != "x")
    if not items or items[0][0] not in ("", "x"):
        raise TypeError('argument "x" is missing, with no default')
    keywords = ("", *(keyword for keyword, _ in items[1:]))
    arguments = [_evaluate(items[0][1], scope)]
    arguments += [_contrast(node, scope) if name == "C" else _evaluate(node, scope) for _, node in items[1:]]
    values = [argument.value for argument in arguments]
    if name in FACTOR_LEARNERS:
        values[0] = _as_codes(values[0])
    function = _call(learner, values, keywords)
    given = [i for i, keyword in enumerate(keywords) if not keyword] if name == "poly" else [0]
    value = _call(function, [values[i] for i in given], ())
    return Evaluated(value, function, tuple(arguments[i] for i in given))


def _as_codes(x: Any) -> Coded:
    return x.values if isinstance(x, Variable) and isinstance(x.values, Coded) else coded(public_value(x))


def _contrast(node: Node, scope: Scope) -> Evaluated:
    """An argument of `C`, where a coding goes by its name: R's `sum`, or patsy's `Treatment("b")`."""
    if isinstance(node, Name) and node.name in CONTRAST_WORDS:
        return Evaluated(CONTRAST_WORDS[node.name])
    if isinstance(node, Call) and node.function in CONTRAST_WORDS:
        coding = CONTRAST_WORDS[node.function]
        if not node.arguments:
            return Evaluated(coding)
        return _applied(reference_coding if node.function == "Treatment" else coding, node, scope)
    return _evaluate(node, scope)


def _only_argument(call: Call, scope: Scope) -> Evaluated:
    if len(call.arguments) != 1:
        raise TypeError(f"{call.function}() takes one argument")
    return _evaluate(call.arguments[0], scope)


def _quoted_name(call: Call, scope: Scope) -> Evaluated:
    return _evaluate(Name(str(_only_argument(call, scope).value)), scope)


def _field(call: Call, scope: Scope) -> Evaluated:
    owner, field = call.arguments
    assert isinstance(field, Name)
    value = scope.protected(field_of(public_value(_evaluate(owner, scope).value), field.name))
    return Evaluated(value, partial(_refuse_new_data, deparse(call), variable_names(call)))


def _refuse_new_data(text: str, names: list[str]) -> None:
    raise FormulaError(
        f"the formula takes {text} from {names[0] if names else 'elsewhere'}, so newdata cannot replace it; "
        'name the columns alone and pass the frame, as in lm("y ~ x", data=d)'
    )


def _bound(call: Call, scope: Scope) -> Evaluated:
    names = tuple(key or (node.name if isinstance(node, Name) else "") for key, node in call.items())
    return _applied(partial(functions.bound_columns, names), Call("cbind", call.arguments), scope)


_SPECIAL_FORMS: dict[str, Callable[[Call, Scope], Evaluated]] = {
    **dict.fromkeys(["(", "I", "offset"], _only_argument),
    "Q": _quoted_name,
    "$": _field,
    **dict.fromkeys(["cbind", "Pair"], _bound),
}
