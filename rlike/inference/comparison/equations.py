"""Linear equations in a model's coefficients, read from text and written as text."""

import re
from collections.abc import Sequence

import numpy as np

from rlike.core.conditions import listed
from rlike.core.types import Floats
from rlike.printing.numbers import number_as_text

_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


def read_equation(text: str, names: Sequence[str]) -> tuple[Floats, float]:
    """`2 a - b = 1` as the multiplier of each name, and the right-hand side."""
    # Names such as `I(x - 1)` or `age(20,30]` are no R code, so they are matched whole, the longest first.
    places = {"".join(name.split()): place for place, name in enumerate(names)}
    any_name = "|".join(map(re.escape, sorted(places, key=len, reverse=True)))
    summand = re.compile(rf"(=?)([-+]?)(?:(?:({_NUMBER})\*?)??({any_name})|({_NUMBER}))(?=[-+=]|$)")
    row, target, side = np.zeros(len(names)), 0.0, 1
    packed, position = "".join(text.split()), 0
    while position < len(packed) or not position:
        found = summand.match(packed, position)
        if found is None or (found[1] and (side < 0 or not position)):
            raise ValueError(
                f'The hypothesis "{text}" is not well formed: contains bad coefficient/variable names. '
                f'Write one equation, such as "2 * a - b = 1", in the coefficients {listed(names, 30)}'
            )
        equals, sign, multiplier, name, constant = found.groups()
        side, position = -1 if equals else side, found.end()
        size = side * float(sign + (multiplier or constant or "1"))
        if name:
            row[places[name]] += size
        else:
            target -= size
    return row, target


def equation_text(row: Floats, target: float, names: Sequence[str]) -> str:
    """In the spacing of the car package."""
    text = ""
    for multiplier, name in zip(row.tolist(), names, strict=True):
        if multiplier:
            size = "" if abs(multiplier) == 1 else f"{number_as_text(abs(multiplier))} "
            text += f"{' -' if multiplier < 0 else '  +'} {size}{name}"
    return f"{text.lstrip(' +')} = {'- ' * (target < 0)}{number_as_text(abs(target))}"
