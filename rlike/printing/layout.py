"""How R lays out cells that are already text: in a run, under names, and in a grid."""

from collections.abc import Iterator, Sequence

from rlike.core.settings import settings
from rlike.printing.text import aligned, widest, width_of


def layout_vector(cells: Sequence[str], *, right: bool = True) -> list[str]:
    """Cells in wrapped lines, each led by the position of its first cell: `[1]`."""
    padded, label_width = aligned(cells, right=right), len(str(len(cells))) + 2
    per_line = max(1, (settings.width - label_width) // (widest(padded[:1]) + 1))
    return [
        " ".join([f"[{start + 1}]".rjust(label_width), *padded[start : start + per_line]])
        for start in range(0, len(cells), per_line)
    ]


def layout_named(cells: Sequence[str], names: Sequence[str], *, gap: int = 1) -> list[str]:
    """Cells under their names, all in one width."""
    padded, space = aligned([*names, *cells]), " " * gap
    names, cells = padded[: len(names)], padded[len(names) :]
    per_line = max(1, settings.width // (widest(padded[:1]) + gap))
    return [
        space.join(texts[start : start + per_line])
        for start in range(0, len(cells), per_line)
        for texts in (names, cells)
    ]


def layout_matrix(
    columns: Sequence[Sequence[str]],
    row_labels: Sequence[str],
    column_labels: Sequence[str],
    *,
    right: bool = True,
    titles: tuple[str, str] | None = None,
    gap: int = 1,
    margin: int = 0,
) -> list[str]:
    """A grid whose columns wrap in bands. `titles` name the rows and the columns, as in a table."""
    corner = titles[0] if titles else ""
    if corner:
        # The labels stand at least two columns in from the title of the rows.
        indent = max(2, width_of(corner) - widest(row_labels))
        row_labels = [" " * indent + label for label in row_labels]
    elif titles:
        row_labels = ["  " + label for label in row_labels]
    margin = max(widest(row_labels), width_of(corner), margin)
    padded = [aligned([corner, *row_labels], right=False, width=margin)]
    padded += [
        aligned([label, *cells], right=right) for label, cells in zip(column_labels, columns, strict=True)
    ]
    widths = [width_of(cells[0]) for cells in padded[1:]]
    lines = []
    for start, stop in _bands(widths, settings.width - margin, gap):
        if titles:
            lines.append(" " * margin + titles[1])
        lines += map((" " * gap).join, zip(padded[0], *padded[start + 1 : stop + 1], strict=True))
    return lines


def _bands(widths: list[int], room: int, gap: int) -> Iterator[tuple[int, int]]:
    start = used = 0
    for column, width in enumerate(widths):
        used += width + gap
        if used >= room and column > start:
            yield start, column
            start, used = column, width + gap
    yield start, len(widths)


def position_labels(count: int, total: int | None = None) -> list[str]:
    """The row labels of a matrix without names: `[1,]`."""
    width = len(str(total or count)) + 3
    return [f"[{row},]".rjust(width) for row in range(1, count + 1)]


def omission(what: str) -> str:
    """The line that ends a printout which `max.print` cut short."""
    return f" [ reached 'max' / getOption(\"max.print\") -- omitted {what} ]"
