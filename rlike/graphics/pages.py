"""A page of panels. It is painted directly, unless someone has asked for its matplotlib `Axes`."""

import struct
import zlib
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
lazy import matplotlib as mpl
lazy import matplotlib.colors as mcolors
lazy import matplotlib.pyplot as plt
lazy from matplotlib.backends import backend_agg

from rlike.core.types import Floats
from rlike.graphics.artists import add_artist, bare_axes
from rlike.graphics.painting import Painter
lazy from rlike.graphics.figures import PageFigure, Painting
lazy from rlike.graphics.panels import Panel

_ROUGH_DPI = 36  # enough to tell where the ink lies
_INDEXED, _RGBA = 3, 6  # two of the colour types of a PNG


class Page:
    def __init__(self, inches: Any, paper: Any, dpi: float | None = None) -> None:
        self.inches, self.paper, self.dpi = np.array(inches, float), paper, dpi
        self.panels: list[Panel] = []
        self.figure: Any = None
        self.has_axes = False
        self._painting: Any = None

    def add(self, panel: Panel) -> None:
        self.panels.append(panel)
        if self.has_axes:
            panel.axes = bare_axes(self.figure, panel)

    def refresh(self) -> None:
        if self.figure is not None:
            # While a figure is cropped for saving, only this transform knows its size.
            self.inches = np.diag(self.figure.transFigure.get_matrix())[:2] / self.figure.dpi

    def as_figure(self, in_pyplot: bool = False) -> Any:
        if self.figure is None:
            make: Any = partial(plt.figure, FigureClass=PageFigure) if in_pyplot else PageFigure
            self.figure = make(figsize=self.inches, dpi=self.dpi, facecolor=self.paper, layout="none")
            self._painting = self.figure.add_artist(Painting(self))
        return self.figure

    def make_axes(self) -> None:
        """From here on the panels are matplotlib's `Axes`, and their elements its artists."""
        if self.has_axes:
            return
        figure, self.has_axes = self.as_figure(), True
        if self._painting in figure.artists:
            self._painting.remove()
        for panel in self.panels:
            panel.axes = bare_axes(figure, panel)
            for element in panel.elements.values():
                add_artist(panel, element)
            panel.elements.clear()

    @np.errstate(all="ignore")
    def paint(self, renderer: Any, origin: Any = (0, 0), only_unclipped: bool = False) -> None:
        for panel in self.panels:
            painter = Painter(renderer, panel, origin)
            for element in panel.elements.values():
                if not (only_unclipped and getattr(element, "clipped", False)):
                    painter.paint(element)

    def extent(self) -> Floats:
        """The corners, in points, of the panels and of all ink up to half a page beyond the page."""
        origin, corners = 36 * self.inches, [panel.corners for panel in self.panels] or [np.zeros((2, 2))]
        width, height = (2 * _ROUGH_DPI * self.inches).astype(int) + 1
        renderer = backend_agg.RendererAgg(width, height, _ROUGH_DPI)
        self.paint(renderer, origin, only_unclipped=True)
        ink = np.asarray(renderer.buffer_rgba())[::-1, :, 3]
        columns, rows = np.flatnonzero(ink.any(axis=0)), np.flatnonzero(ink.any(axis=1))
        if len(rows):
            corners.append(
                np.array([[columns[0], rows[0]], [columns[-1] + 1, rows[-1] + 1]]) * 72 / _ROUGH_DPI - origin
            )
        return np.array([np.min(corners, axis=(0, 1)), np.max(corners, axis=(0, 1))])

    def save(self, target: Any, kind: str, dpi: float) -> None:
        if kind == "png" and self.figure is None:
            _write_png(target, self._painted(dpi).buffer_rgba(), dpi)
            return
        # The user's own settings for saving must not crop the page or change its colour.
        settings: Any = {"savefig.bbox": None, "savefig.transparent": False, "savefig.facecolor": "auto"}
        with mpl.rc_context(settings):
            self.as_figure().savefig(target, format=kind, dpi=dpi)

    def _painted(self, dpi: float) -> Any:
        width, height = (max(int(side * dpi + 1e-8), 1) for side in self.inches)
        renderer = backend_agg.RendererAgg(width, height, dpi)
        pixels = np.asarray(renderer.buffer_rgba())
        paper = np.rint(255 * np.array(mcolors.to_rgba(self.paper))).astype(np.uint8)
        pixels.view(np.uint32)[:] = paper.view(np.uint32)
        self.paint(renderer)
        return renderer


def _write_png(path: Path, buffer: Any, dpi: float) -> None:
    """Rows go in as they are: on a plot, the filters that Pillow tries take longer than all else."""
    pixels = np.asarray(buffer)
    height, width, _ = pixels.shape
    reds = pixels[..., 0].copy()
    is_grey = all((pixels[..., channel] == alike).all() for channel, alike in enumerate((reds, reds, 255), 1))
    rows = np.hstack([np.zeros((height, 1), np.uint8), reds if is_grey else pixels.reshape(height, -1)])
    per_metre = round(dpi / 0.0254)
    chunks = {
        b"IHDR": struct.pack(">2I5B", width, height, 8, _INDEXED if is_grey else _RGBA, 0, 0, 0),
        **({b"PLTE": np.arange(256, dtype=np.uint8).repeat(3).tobytes()} if is_grey else {}),
        b"pHYs": struct.pack(">2IB", per_metre, per_metre, 1),
        b"IDAT": zlib.compress(rows.data, 3),
        b"IEND": b"",
    }
    parts = [b"\x89PNG\r\n\x1a\n"]
    for name, data in chunks.items():
        parts += [len(data).to_bytes(4), name, data, zlib.crc32(name + data).to_bytes(4)]
    path.write_bytes(b"".join(parts))
