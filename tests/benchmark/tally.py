"""Counts the surveyed calls by how they stand against their fastest peer."""

HEADERS = [
    *("Area", "Calls", "Small: 2 times or more", "1 to 2", "Behind", "Behind, and over 1 ms"),
    *("Large: 2 times or more", "1 to 2", "Behind"),
]


def standing(time, *ratios):
    """A size's time, and its least ratio, from its cells."""
    numbers = [float(cell.replace(",", "")) for cell in (time, *ratios) if cell not in ("", "failed")]
    return [(numbers[0], min(numbers[1:]))] if numbers else []


def by_standing(timings):
    ratios = [ratio for _, ratio in timings]
    return [sum(x >= 2 for x in ratios), sum(1 <= x < 2 for x in ratios), sum(x < 1 for x in ratios)]


def row(title, surveyed):
    small = [timing for cells in surveyed for timing in standing(*cells[1:4])]
    large = [timing for cells in surveyed for timing in standing(*cells[6:9])]
    waits = sum(microseconds > 1000 and ratio < 1 for microseconds, ratio in small)
    return [title, *map(str, [len(surveyed), *by_standing(small), waits, *by_standing(large)])]


def rows(surveys):
    found = {title: surveyed for title, surveyed in surveys.items() if surveyed}
    if len(found) > 1:
        found["All"] = [cells for surveyed in found.values() for cells in surveyed]
    return [row(*area) for area in found.items()]
