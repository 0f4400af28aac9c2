"""The matplotlib figure of a page. Importing this module imports most of matplotlib."""

from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

lazy from rlike.graphics.pages import Page


class Painting(Artist):
    """All the panels of a page, as one artist."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page

    def draw(self, renderer: Any) -> None:
        self.page.refresh()
        figure = self.page.figure
        self.page.paint(renderer, figure.transFigure.transform((0, 0)) * 72 / figure.dpi)

    def get_window_extent(self, renderer: Any = None) -> Any:
        self.page.refresh()
        return Bbox(self.page.extent() * self.page.figure.dpi / 72)


class PageFigure(Figure):
    """Whoever asks for `Axes`, as pyplot's functions do, or adds some, finds the panels there first."""

    def gca(self) -> Any:
        self._make_panels_axes()
        return super().gca()

    def get_axes(self) -> Any:
        self._make_panels_axes()
        return self.axes

    def add_axes(self, *args: Any, **kwargs: Any) -> Any:
        self._make_panels_axes()
        return super().add_axes(*args, **kwargs)

    def add_subplot(self, *args: Any, **kwargs: Any) -> Any:
        self._make_panels_axes()
        return super().add_subplot(*args, **kwargs)

    def _make_panels_axes(self) -> None:
        for painting in [artist for artist in self.artists if isinstance(artist, Painting)]:
            painting.page.make_axes()
