"""Names beside a few points, each on R's side of its point unless another name is in the way."""

import numpy as np

from rlike.core.types import Floats
from rlike.graphics.lettering import draw_text, text_width
from rlike.graphics.panels import Panel
from rlike.graphics.style import Style

_BELOW, _ABOVE = (0, -1), (0, 1)
_DIRECTIONS = {1: _BELOW, 2: (-1, 0), 3: _ABOVE, 4: (1, 0)}  # for each of R's `pos`
_OVERHANG = 1.5  # how many lines a name may reach into the margin


def draw_tags(panel: Panel, x: Floats, y: Floats, labels: list[str], sides: Floats, style: Style) -> None:
    """`sides` holds R's `pos` for the left half of the panel and for the right half."""
    points, corners, height = panel.to_points(x, y), panel.corners, panel.font_size * style.cex[0]
    room = corners + np.array([[0, 0], [_OVERHANG * panel.line, 0]])
    taken = np.stack([points - height / 4, points + height / 4], axis=1)
    middles = np.empty_like(points)
    for mark, (point, label) in enumerate(zip(points, labels, strict=True)):
        half = np.array([text_width(panel, label, style) + 1, 0.9 * height]) / 2
        side = int(sides[int(point[0] > corners[:, 0].mean())])
        options = point + _steps(_DIRECTIONS[side]) * (half + 0.3 * panel.line)
        boxes = np.stack([options - half, options + half], axis=1)
        outside = 4 * half.prod() - _overlaps(boxes, room[None])
        best = (outside + _overlaps(boxes, taken)).round(3).argmin()
        middles[mark], taken = options[best], np.concatenate([taken, boxes[best, None]])
    across, up = panel.to_data(middles).T
    draw_text(panel, across, up, labels, style.but(adj=(0.5, 0.5), xpd=True))


def _steps(wanted: tuple[int, int]) -> Floats:
    """Where a name may go, the best place first."""
    inward = wanted[0] or -1
    slanted = [(way, rise) for way in (inward, -inward) for rise in (0.6, -0.6, 1.2, -1.2)]
    return np.array([wanted, (-inward, 0), (inward, 0), _ABOVE, _BELOW, *slanted])


def _overlaps(boxes: Floats, others: Floats) -> Floats:
    """The area that each box shares with the others. A box is its bottom left and top right corner."""
    low, high = np.maximum(boxes[:, None, 0], others[:, 0]), np.minimum(boxes[:, None, 1], others[:, 1])
    return (high - low).clip(0).prod(axis=2).sum(axis=1)
