"""Names beside a few points, each on R's side of its point unless something is in the way."""

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.graphics.lettering import draw_text, text_width
from rlike.graphics.panels import Panel
from rlike.graphics.style import Style

_BELOW, _ABOVE = (0, -1), (0, 1)
_DIRECTIONS = {1: _BELOW, 2: (-1, 0), 3: _ABOVE, 4: (1, 0)}  # for each of R's `pos`
_MOST_AVOIDED = 1000  # among more points than this, names avoid only the named ones
_OVERHANG = 1.5  # how many lines a name may reach into the margin


def draw_tags(
    panel: Panel, x: Floats, y: Floats, rows: Ints, labels: list[str], sides: Floats, style: Style
) -> None:
    """Name some `rows` of the points. `sides` holds R's `pos` for the left half and for the right half."""
    corners, height = panel.corners, panel.font_size * style.cex[0]
    room = corners + np.array([[0, 0], [_OVERHANG * panel.line, 0]])
    avoided = rows if len(x) > _MOST_AVOIDED else np.flatnonzero(np.isfinite(x + y))
    symbols = _boxes(panel.to_points(x[avoided], y[avoided]), height / 4)
    taken = np.empty((0, 2, 2))
    for point, label in zip(panel.to_points(x[rows], y[rows]), labels, strict=True):
        half = np.array([text_width(panel, label, style) + 1, height]) / 2
        side = int(sides[int(point[0] > corners[:, 0].mean())])
        boxes = _boxes(point + _steps(_DIRECTIONS[side]) * (half + 0.3 * panel.line), half)
        # Worst is to hide a name or to leave the margin, then to hide a symbol, then to cross the box.
        cost = 4 * (_overlaps(boxes, taken) - _overlaps(boxes, room[None]))
        cost += _overlaps(boxes, symbols) - 0.1 * _overlaps(boxes, corners[None])
        taken = np.concatenate([taken, boxes[(cost - cost.min() < 0.01).argmax(), None]])
    across, up = panel.to_data(taken.mean(axis=1)).T
    draw_text(panel, across, up, labels, style.but(adj=(0.5, 0.5), xpd=True))


def _boxes(middles: Floats, half: Floats | float) -> Floats:
    return np.stack([middles - half, middles + half], axis=1)


def _steps(wanted: tuple[int, int]) -> Floats:
    """Where a name may go, the best place first."""
    inward = wanted[0] or -1
    slanted = [(way, rise) for way in (inward, -inward) for rise in (0.6, -0.6, 1.2, -1.2)]
    return np.array([wanted, (-inward, 0), (inward, 0), _ABOVE, _BELOW, *slanted])


def _overlaps(boxes: Floats, others: Floats) -> Floats:
    """The area that each box shares with the others. A box is its bottom left and top right corner."""
    (left, bottom), (right, top) = boxes.transpose(1, 2, 0)[..., None]
    widths = np.minimum(right, others[:, 1, 0]) - np.maximum(left, others[:, 0, 0])
    heights = np.minimum(top, others[:, 1, 1]) - np.maximum(bottom, others[:, 0, 1])
    return np.vecdot(np.maximum(widths, 0), np.maximum(heights, 0))
