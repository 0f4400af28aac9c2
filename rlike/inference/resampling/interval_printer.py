"""The result of `boot_ci`, and its printout."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from rlike.core.records import Record, printout
from rlike.core.rounding import round_decimals
from rlike.inference.calls import WrittenCall
from rlike.printing.numbers import format_numbers, number_as_text
from rlike.printing.text import aligned

_HEADINGS = {
    "normal": "      Normal        ",
    "basic": "      Basic         ",
    "student": "    Studentized     ",
    "percent": "     Percentile     ",
    "bca": "       BCa          ",
}
_FEW_BEYOND = 10  # an end with no more replicates beyond it is unstable


@dataclass(frozen=True, repr=False, eq=False)
class BootstrapIntervals(Record):
    """Each interval is a field: a matrix with a row for each level, whose last two columns are the ends."""

    R_CLASS: ClassVar[tuple[str, ...]] = ("bootci",)

    R: int
    t0: Any
    call: WrittenCall
    intervals: dict[str, Any]
    is_transformed: bool
    is_transformed_back: bool

    def field_names(self) -> tuple[str, ...]:
        return ("R", "t0", "call", *self.intervals)

    def __getattr__(self, name: str) -> Any:
        intervals = vars(self).get("intervals", {})
        return intervals[name] if name in intervals else super().__getattr__(name)


@printout.register(BootstrapIntervals)
def _interval_lines(x: BootstrapIntervals, /, digits: int | None = None) -> list[str]:
    return [
        "BOOTSTRAP CONFIDENCE INTERVAL CALCULATIONS",
        f"Based on {x.R} bootstrap replicates",
        "",
        "CALL :",
        *printout(x.call),
        "",
        "Intervals :",
        *_table(x),
        _scale_line(x),
        *_doubts(x),
    ]


def _scale_line(x: BootstrapIntervals) -> str:
    if x.is_transformed_back:
        return "Calculations on Transformed Scale;  Intervals on Original Scale"
    return f"Calculations and Intervals on {' Transformed' if x.is_transformed else 'Original'} Scale"


def _table(x: BootstrapIntervals) -> list[str]:
    fields = list(x.intervals)
    tables = [np.asarray(table) for table in x.intervals.values()]
    levels, ends = 100 * tables[0][:, 0], np.array([table[:, -2:] for table in tables])
    largest = np.abs(ends[np.isfinite(ends)]).max(initial=1)
    decimals = max(0, 4 - math.ceil(math.log10(largest)))
    # The levels have a say in the width of the ends.
    shown = round_decimals(np.append(ends, levels), decimals)
    cells = np.reshape(aligned(format_numbers(shown, na="NaN"))[: ends.size], ends.shape)
    split = len(fields) if len(fields) < 4 else len(fields) - 2
    lines = []
    for band in filter(None, (range(split), range(split, len(fields)))):
        lines += ["", "Level" + "".join(_HEADINGS[fields[i]] for i in band)]
        for row, level in enumerate(levels):
            pairs = [f"({cells[i, row, 0]}, {cells[i, row, 1]} )" for i in band]
            lines.append("   ".join([f"{number_as_text(level)}%", *pairs]))
    return lines[1:]


def _doubts(x: BootstrapIntervals) -> list[str]:
    lines = []
    for field, table in x.intervals.items():
        if field == "normal":
            continue
        ranks, name = np.asarray(table)[:, 1:3], _HEADINGS[field].strip()
        if ranks.min() <= 1 or ranks.max() >= x.R:
            lines.append(f"Warning : {name} Intervals used Extreme Quantiles")
        if ranks.min() <= _FEW_BEYOND or ranks.max() >= x.R + 1 - _FEW_BEYOND:
            lines.append(f"Some {name if field == 'bca' else name.lower()} intervals may be unstable")
    return lines
