"""The one result that every hypothesis test gives, and its printer."""

import math
import textwrap
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from rlike.core.naming import python_name, r_name
from rlike.core.records import Record, printout
from rlike.core.settings import settings
from rlike.core.types import Array
from rlike.printing.layout import layout_named
from rlike.printing.numbers import format_number, format_numbers, format_p_values
from rlike.printing.text import aligned
from rlike.values.attributes import attributes_of, with_attributes
from rlike.values.series import named
from rlike.values.vectors import Vector

_NULL_IF_ABSENT = ("statistic", "parameter", "conf_int", "estimate", "null_value", "alternative")
_RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}


class HypothesisTest(Record):
    """R's `htest`. Give it R's fields, in R's order, under their Python names.

    Every test has `p_value`, `method` and `data_name`. `statistic`, `parameter`, `estimate` and
    `null_value` are dicts here and named vectors when read; `conf_int` comes from `interval`.
    An `int` among them stands for R's integer. `p_value` is a dict too where R leaves a name on it.
    A field given as a `functools.partial` is computed when it is read.
    """

    R_CLASS = ("htest",)

    def __init__(self, **fields: Any) -> None:
        # Building a pandas Series takes longer than most tests do, so it waits until a field is read.
        vars(self)["_fields"] = fields

    def field_names(self) -> tuple[str, ...]:
        return tuple(map(r_name, self._fields))

    def bare_field(self, name: str) -> dict[str, float]:
        """One of the four named vectors as its dict, which is empty if the test has none."""
        return dict(self._fields.get(name) or {})

    @property
    def bare_p_value(self) -> float:
        value = self._fields["p_value"]
        return next(iter(value.values())) if isinstance(value, dict) else value

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not (name in self._fields or name in _NULL_IF_ABSENT):
            return super().__getattr__(name)
        value = self._fields.get(name)
        if isinstance(value, dict):
            return named(np.array(list(value.values())), list(value))
        return value() if isinstance(value, partial) else value

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"cannot assign to field '{name}': the result of a test does not change")

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *map(python_name, self.field_names())})


class Interval(Vector):
    """A confidence interval, which keeps its level through rounding and arithmetic."""

    def _holding(self, values: Array, other: Any = None) -> Any:
        if values.shape != self.shape or values.dtype != float:
            return values.view(Vector)
        return with_attributes(values.view(Interval), attributes_of(self))


def interval(lower: float, upper: float, conf_level: float) -> Interval:
    return with_attributes(np.array([lower, upper], float).view(Interval), {"conf.level": conf_level})


@printout.register(HypothesisTest)
def _test_lines(x: HypothesisTest, /, digits: int | None = None) -> list[str]:
    fields, digits = x._fields, digits or settings.digits
    # What stands on a missing estimate is missing too. Any other gap came of dividing zero by zero.
    na = "NA" if any(map(math.isnan, (fields.get("estimate") or {}).values())) else "NaN"
    lines = [
        "",
        *["\t" + line for line in _wrapped(fields["method"])],
        "",
        f"data:  {fields['data_name']}",
        *_wrapped(_outcome(fields, x.bare_p_value, digits, na)),
    ]
    if fields.get("alternative"):
        lines += _hypothesis(fields["alternative"], fields.get("null_value"), digits)
    if (bounds := fields.get("conf_int")) is not None:
        lines.append(
            f"{format_number(100 * attributes_of(bounds)['conf.level'])} percent confidence interval:"
        )
        lines.append(" " + " ".join(aligned(format_numbers(bounds, digits, na=na))))
    if fields.get("estimate"):
        lines += ["sample estimates:", *_under_names(fields["estimate"], digits)]
    return [*lines, ""]


def _wrapped(text: str) -> list[str]:
    """Text in lines as R's `strwrap` breaks it."""
    width = math.ceil(0.9 * settings.width) - 1
    if len(text) <= width:
        return [text]
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


def _outcome(fields: Mapping[str, Any], p: float, digits: int, na: str) -> str:
    parts = []
    for values, gap in ((fields.get("statistic") or {}, na), (fields.get("parameter") or {}, "NA")):
        numbers = list(values.values())
        # R holds these as integers, which it never writes with an exponent.
        is_whole = all(type(x) is int for x in numbers)
        cells = map(str, numbers) if is_whole else format_numbers(numbers, max(1, digits - 2), na=gap)
        parts += [f"{name} = {cell}" for name, cell in zip(values, cells, strict=True)]
    (p_value,) = format_p_values([p], max(1, digits - 3))
    return ", ".join([*parts, f"p-value {p_value}" if p_value.startswith("<") else f"p-value = {p_value}"])


def _hypothesis(alternative: str, null_value: dict[str, float] | None, digits: int) -> list[str]:
    if not null_value:
        return [f"alternative hypothesis: {alternative}"]
    if len(null_value) > 1:
        return [f"alternative hypothesis: {alternative}", "null values:", *_under_names(null_value, digits)]
    ((name, value),) = null_value.items()
    return [f"alternative hypothesis: true {name} is {_RELATIONS[alternative]} {format_number(value)}"]


def _under_names(values: dict[str, float], digits: int) -> list[str]:
    return layout_named(format_numbers(list(values.values()), digits), list(values))
