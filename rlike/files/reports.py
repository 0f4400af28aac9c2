"""Tables for reports, in Markdown, LaTeX and HTML."""

import html
import re
from itertools import cycle
from typing import Any

lazy from tabulate import tabulate

from rlike.base.arguments import is_list
from rlike.base.formatting import format_
from rlike.core.dispatch import public
from rlike.core.naming import match_choice, python_name
from rlike.core.records import printout
from rlike.core.rounding import round_decimals
from rlike.core.settings import settings
from rlike.files.writing import as_sheet
from rlike.printing.text import aligned, pad_left, widest, width_of
from rlike.tabular.rows import is_automatic
from rlike.values.atoms import kind_of, numbers, texts
from rlike.values.cells import words_of
from rlike.values.lists import pairs_of

_ALIGNMENTS = {"l": "left", "c": "center", "r": "right"}
_IN_LATEX = str.maketrans(
    {mark: "\\" + mark for mark in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    # LaTeX's default font prints these three as other signs.
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)
_PLAIN = re.compile(r"[-+.,:A-Za-z0-9 ]*")  # no markup gives these a meaning
# Each starts with the sign that makes it markup: emphasis, mathematics, a link, an entity, an escape.
_MARKDOWN = [
    re.compile(pattern)
    for pattern in (
        r"\*[^\s*][^*]*(?<!\s)\*",
        r"(?<!\w)_+[^\s_][^_]*(?<!\s)_+(?!\w)",
        r"~~[^\s~][^~]*~~",
        r"\$[^$]+\$",
        r"\]\(",
        r"&#?\w+;",
        r"\\[^\w\s]",
    )
]


class Kable(str):
    """The text of a table. It shows without quotes, and a notebook renders it."""

    markup = "pipe"

    def __repr__(self) -> str:
        return str(self)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        kind = {"pipe": "markdown", "html": "html"}.get(self.markup, "plain")
        return {f"text/{kind}": str(self)}


@printout.register(Kable)
def _lines(x: Kable, /, digits: int | None = None) -> list[str]:
    return x.splitlines()


@public
def kable(
    x: Any,
    format: str = "pipe",
    digits: Any = None,
    row_names: bool | None = None,
    col_names: Any = None,
    align: Any = None,
    caption: str | None = None,
    *,
    format_args: Any = None,
    escape: bool = True,
    booktabs: bool = False,
) -> Kable:
    """Write a data frame, matrix or model table as text for a report.

    Parameters
    ----------
    x
        The table, such as `coef(summary(fit))` or `anova(fit)`.
    format : {"pipe", "markdown", "latex", "html"}
        The markup. The first two are the same.
    digits : int or vector of int
        The decimals to round to, for all columns or for each.
    row_names : bool
        Whether to show the row names. By default they show unless they only count the rows.
    col_names : vector of str
        Other headings for the columns.
    align : str
        "l", "c" or "r" for all columns, or a letter for each. By default numbers go right and text left.
    caption : str
        The table's title.
    format_args : list or dict
        Arguments of `format_` for the numbers, such as `nsmall`, `big_mark` and `scientific`.
    escape : bool
        False lets markup in the cells through.
    booktabs : bool
        In LaTeX, use the rules of the booktabs package.

    Examples
    --------
    >>> kable(data_frame(plot=c("A", "B"), gain=c(2.54, 13)), digits=1)
    |plot | gain|
    |:----|----:|
    |A    |  2.5|
    |B    | 13.0|
    """
    markup = match_choice(format, ("pipe", "markdown", "latex", "html"), "format").replace("markdown", "pipe")
    if not (format_args is None or is_list(format_args)):
        raise TypeError("'format_args' must be a list, such as list_(big_mark=\",\")")
    look = {python_name(name): value for name, value in pairs_of(format_args or {})}
    columns, sides = _columns(x, digits, look, row_names, col_names, align)

    def written(text: str) -> str:
        line = " ".join(text.splitlines())
        return _ESCAPES[markup](line) if escape else line

    columns = [cells if _PLAIN.fullmatch("".join(cells)) else list(map(written, cells)) for cells in columns]
    rows = list(map(list, zip(*columns, strict=True)))
    title = None if caption is None else written(caption)
    if markup == "pipe":
        result = Kable(_markdown(rows, sides, title))
    else:
        result = Kable(
            _html(rows, sides, title) if markup == "html" else _latex(rows, sides, title, booktabs)
        )
    result.markup = markup
    return result


def _columns(
    x: Any, digits: Any, look: dict[str, Any], row_names: bool | None, col_names: Any, align: Any
) -> tuple[Any, list[str]]:
    """Each column's heading and cells, and the side that it leans to."""
    table = as_sheet(x, unnamed="")
    if table.shape[1] == 0:
        raise ValueError("the table has no columns")
    values = [column for _, column in table.items()]
    is_numeric = [kind_of(column) in ("integer", "double") for column in values]
    decimals = cycle(numbers(settings.digits if digits is None else digits, "digits").astype(int).tolist())
    cells = [
        words_of(format_(round_decimals(numbers(column), places), **look) if numeric else column)
        for column, numeric, places in zip(values, is_numeric, decimals, strict=False)
    ]
    letters = "".join(texts(align)) if align is not None else "".join("lr"[flag] for flag in is_numeric)
    if not letters or not set(letters) <= set(_ALIGNMENTS):
        raise ValueError("'align' must be a character vector of possible values 'l', 'r', and 'c'")
    sides = [_ALIGNMENTS[letter] for letter, _ in zip(cycle(letters), cells)]
    names = words_of(table.columns if col_names is None else col_names)
    shows_row_names = not is_automatic(table.index) if row_names is None else row_names
    if shows_row_names:
        cells, sides = [words_of(table.index), *cells], ["left", *sides]
        names = names if len(names) == len(cells) else ["", *names]
    if len(names) != len(cells):
        raise ValueError(f"'col.names' has the wrong length: the table has {len(values)} columns")
    return [[name, *map(str.strip, column)] for name, column in zip(names, cells, strict=True)], sides


def _laid_out(rows: list[list[str]], sides: list[str], style: str) -> str:
    return tabulate(rows, "firstrow", style, colalign=sides, disable_numparse=True, preserve_whitespace=True)


def _markdown(rows: list[list[str]], sides: list[str], title: str | None) -> str:
    """knitr's layout, which is tighter than tabulate's own for Markdown."""
    columns = []
    for (name, *cells), side in zip(zip(*rows, strict=True), sides, strict=True):
        width = max(widest([name, *cells]) + 1 + (side == "center"), 3 + (side == "center"))
        rule = "-:"[side != "right"] + "-" * (width - 2) + "-:"[side != "left"]
        if side == "center":
            cells = [pad_left(cell, (width + width_of(cell)) // 2) for cell in [name, *cells]]
        else:
            cells = [name, *cells]
        name, *cells = aligned(cells, right=side == "right", width=width)
        columns.append([name, rule, *cells])
    lines = [f"|{'|'.join(row)}|" for row in zip(*columns, strict=True)]
    return "\n".join(lines if title is None else [f"Table: {title}", "", *lines])


def _latex(rows: list[list[str]], sides: list[str], title: str | None, booktabs: bool) -> str:
    text = _laid_out(rows, sides, "latex_raw")
    if booktabs:
        for rule in (r"\toprule", r"\midrule", r"\bottomrule"):
            text = text.replace("\n\\hline\n", f"\n{rule}\n", 1)
    if title is None:
        return text
    return "\n".join([r"\begin{table}", rf"\caption{{{title}}}", r"\centering", text, r"\end{table}"])


def _html(rows: list[list[str]], sides: list[str], title: str | None) -> str:
    text = _laid_out(rows, sides, "unsafehtml")
    return text if title is None else text.replace("<table>", f"<table>\n<caption>{title}</caption>", 1)


def _in_markdown(text: str) -> str:
    """A bar would end the cell, and a tag would be taken for HTML. A lone sign stays, as in knitr."""
    signs = {found[0][0] for pattern in _MARKDOWN if (found := pattern.search(text))}
    text = text.translate({ord(sign): f"&#{ord(sign)};" for sign in signs})
    return re.sub(r"<(?=[A-Za-z/!?])", "&lt;", text).replace("|", "&#124;")


def _in_latex(text: str) -> str:
    # After the \\ that ends a row, a bracket or a star would be read as part of that command.
    return "{}" * text.startswith(("[", "*")) + text.translate(_IN_LATEX)


_ESCAPES = {"pipe": _in_markdown, "latex": _in_latex, "html": lambda text: html.escape(text, quote=False)}
