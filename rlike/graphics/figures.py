"""The matplotlib figure of a page. Importing this module imports most of matplotlib."""

from typing import TYPE_CHECKING, Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure

if TYPE_CHECKING:
    from rlike.graphics.pages import Page


class Painting(Artist):
    """All the panels of a page, as one artist."""

    def __init__(self, page: "Page") -> None:
        super().__init__()
        self.page = page

    def draw(self, renderer: Any) -> None:
        self.page.refresh()
        self.page.paint(renderer)

    def get_window_extent(self, renderer: Any = None) -> Any:
        return self.page.figure.bbox


class PageFigure(Figure):
    def gca(self) -> Any:
        """pyplot's functions come through here, so `plt.title` finds the panel that rlike drew last."""
        for painting in self.findobj(Painting):
            painting.page.make_axes()
        return super().gca()
