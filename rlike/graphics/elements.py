"""What a panel holds, as plain values: `painting` draws them, and `artists` hands them to matplotlib.

Places are data, in rows of x and y, and lengths are points. Vectors are recycled over the shapes.
"""

from typing import Any, Literal, NamedTuple

from rlike.core.types import Floats
from rlike.graphics.fonts import Font

type Colour = tuple[float, ...]
type Pattern = tuple[float, ...]  # dashes and gaps, in line widths; a solid line has none
# What the x and y of a place are: data, shares of the panel or of the page, or data along one axis only.
type Frame = Literal["data", "panel", "page", "x", "y"]

MANY = 10_000  # more marks than this are thinned, and go into a PDF as an image
_SMALL = 2.5  # at this size the symbol "." is a point wide


class Pen(NamedTuple):
    colour: Colour
    width: float
    pattern: Pattern | None  # None draws nothing
    cap: str


class Line(NamedTuple):
    places: Floats
    pen: Pen
    clipped: bool
    frame: Frame = "data"


class Symbols(NamedTuple):
    """At each place a matplotlib path, magnified by its size."""

    places: Floats
    outlines: list[Any]
    sizes: Floats
    fill: Floats
    edge: Floats
    widths: Floats
    clipped: bool

    @property
    def snap(self) -> bool | None:
        """matplotlib's setting. Moved onto whole pixels, a small square without an edge would vanish."""
        return False if self.sizes.min() < _SMALL and not self.edge[:, 3].all() else None


class Shapes(NamedTuple):
    """Polygons, each from an array of corners. Without a `fill`, strokes from end to end."""

    corners: Any
    fill: Floats | None
    edge: Floats
    widths: Floats
    patterns: list[Pattern]
    cap: str
    clipped: bool


class Lettering(NamedTuple):
    """How text looks, and which point of it is at its place, in matplotlib's words."""

    font: Font
    colour: Colour
    ha: str = "center"
    va: str = "baseline"
    rotation: float = 0


class Label(NamedTuple):
    """A panel has one label of each `role`, "main", "xlab" and "ylab", and any number without one."""

    text: str
    place: tuple[float, float]
    frame: Frame
    shift: tuple[float, float]
    lettering: Lettering
    clipped: bool = False
    role: str = ""


class Ruler(NamedTuple):
    """An axis. It lies `shift` outside its side of the panel, and its labels a `gap` beyond."""

    side: int
    ends: tuple[float, float]
    at: Floats
    labels: list[str]
    lettering: Lettering
    pen: Pen
    marked: bool  # False leaves only the labels
    inward: float  # the length of the ticks
    shift: float
    gap: float


type Element = Line | Symbols | Shapes | Label | Ruler

OUTWARD = {1: (0, -1), 2: (-1, 0), 3: (0, 1), 4: (1, 0)}
