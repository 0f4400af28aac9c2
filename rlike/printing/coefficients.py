"""R's table of estimates, statistics and p-values, with its stars: what `printCoefmat` prints."""

import math
import re
from collections.abc import Sequence

import numpy as np

from rlike.core.rounding import round_decimals, zap_small
from rlike.core.settings import settings
from rlike.core.types import Flags, Floats
from rlike.printing.layout import layout_matrix
from rlike.printing.numbers import EPSILON, format_numbers, format_p_values
from rlike.printing.text import aligned

_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))
_LEGEND = "0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"


def layout_coefficients(
    table: Floats,
    row_labels: Sequence[str],
    column_labels: Sequence[str],
    *,
    digits: int,
    estimates: Sequence[int] = (0, 1),
    statistics: Sequence[int] = (2,),
    zapped: Sequence[int] = (),
    has_p_values: bool = True,
    absent: Flags | None = None,
    na: str = "NA",
    stars: bool | None = None,
    legend: bool = True,
    eps: float = EPSILON,
) -> list[str]:
    """Lay out a table whose last column may hold p-values.

    The `estimates` columns share their decimals, as do the coarser `statistics`, and
    `zapped` columns lose what is tiny beside their largest value. Cells marked `absent` show as
    `na`, and any other missing cell as NaN; by default all missing cells are absent.
    """
    test_digits = max(1, min(5, digits - 1))
    n_rows, n_numeric = len(table), table.shape[1] - has_p_values
    numbers = table[:, :n_numeric].T.copy()
    for j in zapped:
        numbers[j] = zap_small(numbers[j], digits)
    shared = dict(zip(estimates, _format_estimates(numbers[list(estimates)], digits), strict=True))
    numbers[list(statistics)] = round_decimals(numbers[list(statistics)], test_digits)
    shared |= zip(statistics, _format_alike(numbers[list(statistics)], digits), strict=True)
    columns = [shared.get(j) or format_numbers(numbers[j], digits, na="NaN") for j in range(n_numeric)]
    _rescue_zeros(columns, numbers.tolist(), digits)
    p_values = table[:, -1].tolist() if has_p_values else []
    if has_p_values:
        columns.append(format_p_values(p_values, test_digits, eps=eps, na="NaN"))
    for i, j in zip(*np.nonzero(np.isnan(table) if absent is None else absent), strict=True):
        columns[j][i] = na
    starred = (settings.show_signif_stars if stars is None else stars) and any(p < 0.1 for p in p_values)
    if not (starred and n_rows):
        return layout_matrix(columns, row_labels, column_labels)
    marks = aligned([_stars(p) for p in p_values], right=False)
    lines = layout_matrix([*columns, marks], row_labels, [*column_labels, ""])
    return lines + _legend() if legend else lines


def layout_anova(
    table: Floats,
    row_labels: Sequence[str],
    column_labels: Sequence[str],
    digits: int | None = None,
    stars: bool | None = None,
) -> list[str]:
    """Lay out a table of tests, whose headings tell what each column holds."""
    has_p_values = bool(re.match(r"Pr?\(", column_labels[-1]))
    names = dict(enumerate(column_labels[: len(column_labels) - has_p_values]))
    statistics = [j for j, name in names.items() if re.fullmatch(r". value.*|F|Cp|Chisq", name)]
    return layout_coefficients(
        table,
        row_labels,
        column_labels,
        digits=digits or max(settings.digits - 2, 3),
        estimates=(),
        statistics=statistics,
        zapped=[j for j, name in names.items() if j not in statistics and not name.endswith("Df")],
        has_p_values=has_p_values,
        na="",
        stars=stars,
    )


def _format_estimates(numbers: Floats, digits: int) -> list[list[str]]:
    sizes = [abs(x) for x in numbers.ravel().tolist() if x and math.isfinite(x)]
    whole_digits = 1 + math.floor(math.log10(min(sizes))) if sizes else 1
    return _format_alike(round_decimals(numbers, max(1, digits - whole_digits)), digits)


def _format_alike(numbers: Floats, digits: int) -> list[list[str]]:
    cells = aligned(format_numbers(numbers.ravel(), digits, na="NaN"))
    n_rows = numbers.shape[1]
    return [cells[j * n_rows : (j + 1) * n_rows] for j in range(len(numbers))]


def _rescue_zeros(columns: list[list[str]], numbers: list[list[float]], digits: int) -> None:
    """Write again, with digits of their own, the cells that rounding turned into zero."""
    lost = [
        (j, i)
        for j, cells in enumerate(columns)
        for i, cell in enumerate(cells)
        if numbers[j][i] and not cell.strip(" -0.e+")
    ]
    if lost:
        cells = aligned(format_numbers([numbers[j][i] for j, i in lost], max(1, digits - 1)))
        for (j, i), cell in zip(lost, cells, strict=True):
            columns[j][i] = cell


def _stars(p_value: float) -> str:
    for limit, marks in _STARS:
        if p_value <= limit:
            return marks
    return " "


def _legend() -> list[str]:
    one_line = f"Signif. codes:  {_LEGEND}"
    return ["---", one_line] if len(one_line) + 4 <= settings.width else ["---", "Signif. codes:", _LEGEND]
