"""Where pages go: a window, a notebook, or files. Each device has its own graphical parameters."""

import atexit
import itertools
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
lazy import matplotlib.lines as mlines
lazy import matplotlib.pyplot as plt
lazy from matplotlib import backends
lazy from matplotlib.backends.backend_pdf import PdfPages

from rlike.core import session
from rlike.core.caller import caller_frame, is_doctest
from rlike.core.conditions import message
from rlike.core.types import Floats
from rlike.graphics.pages import Page
from rlike.graphics.style import default_style
lazy from rlike.graphics.panels import Panel

_PAGE_NUMBER = re.compile(r"%%|%\d{0,2}d")


@dataclass(frozen=True)
class Layout:
    """How a page is divided. Margins are in lines of text: bottom, left, top, right."""

    rows: int = 1
    columns: int = 1
    by_column: bool = False
    mar: tuple[float, ...] = (5.1, 4.1, 4.1, 2.1)
    oma: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)
    cex: float = 1.0  # scales text, symbols and margins
    pty: str = "m"


class Device:
    """A run of pages, of which only the last is in memory. This one keeps none: it serves doctests."""

    name = "pdf"

    def __init__(self, inches: tuple[float, float] = (7, 7), pointsize: float = 12, paper: Any = "white"):
        self.inches, self.pointsize, self.paper = inches, pointsize, paper
        self.style, self.layout = default_style(), Layout()
        self.given: dict[str, Any] = {}  # the style as par() was given it
        self.page: Page | None = None
        self.panel: Panel | None = None
        self.next_place: int | None = None  # None if the next plot starts a page
        self.overlay = False  # par(new=True)

    @property
    def figure(self) -> Any:
        return None if self.page is None else self.page.figure

    def page_size(self) -> Floats:
        """In inches. The user may have resized the page."""
        return np.array(self.inches if self.figure is None else self.figure.get_size_inches())

    def new_page(self) -> None:
        self.end_page()
        self.page = self._blank_page()

    def end_page(self) -> None:
        page, self.page, self.panel, self.next_place = self.page, None, None, None
        if page is not None:
            self._finish(page)

    def close(self) -> None:
        self.end_page()

    def takes_more_panels(self) -> bool:
        return self.page is not None

    def touch(self) -> None:
        """Note that the page is about to change."""

    def _blank_page(self) -> Page:
        page = Page(self.inches, self.paper)
        page.as_figure(in_pyplot=True)
        return page

    def _finish(self, page: Page) -> None:
        plt.close(page.figure)


class Window(Device):
    """One window, redrawn while the prompt waits."""

    name = "window"
    _window: Any = None

    def takes_more_panels(self) -> bool:
        return self.figure is not None and _is_open(self.figure)

    def touch(self) -> None:
        if not _is_open(self.figure):
            self.end_page()
        else:
            self.figure.canvas.draw_idle()

    def close(self) -> None:
        self.end_page()
        if self._window is not None:
            plt.close(self._window)

    def _blank_page(self) -> Page:
        if self._window is None or not _is_open(self._window):
            self._window = plt.figure(figsize=self.inches, layout="none")
            self._window.show()
        self._window.clear()
        self._window.set_facecolor(self.paper)
        page = Page(self._window.get_size_inches(), self.paper)
        page.figure = plt.figure(self._window)
        page.make_axes()  # to zoom
        return page

    def _finish(self, page: Page) -> None:
        if _is_open(page.figure):
            page.figure.canvas.flush_events()  # so that a loop shows each of its plots


class Notebook(Device):
    """Pages under their cell. The notebook shows the last one itself when the cell ends, and closes it."""

    name = "png"

    def takes_more_panels(self) -> bool:
        return self.figure is not None and _is_open(self.figure)

    def touch(self) -> None:
        plt.figure(self.figure)  # a later cell that adds to the page shows it again
        plt.draw_if_interactive()

    def _blank_page(self) -> Page:
        page = super()._blank_page()
        if "inline" in plt.get_backend():
            page.figure.lines.append(mlines.Line2D([], [], visible=False))  # or IPython takes it for empty
        else:
            page.make_axes()  # to zoom
        return page

    def _finish(self, page: Page) -> None:
        if _is_open(figure := page.figure):
            sys.modules["IPython.display"].display(figure)
            plt.close(figure)


def _is_open(figure: Any) -> bool:
    manager = figure.canvas.manager
    return manager is not None and plt.fignum_exists(manager.num)


class Script(Device):
    """Pages in Rplots.pdf, or in Rplots1.pdf and so on if that exists."""

    def __init__(self) -> None:
        super().__init__()
        self._folder = Path.cwd()
        self._file: IO[bytes] | None = None
        self._pages: Any = None

    def close(self) -> None:
        self.end_page()
        if self._file is not None:
            self._pages.close()
            self._file.close()

    def _finish(self, page: Page) -> None:
        super()._finish(page)
        if self._file is None:
            self._file = self._new_file()
            self._pages = PdfPages(self._file)
            _unannounced.append(self._file.name)
        page.save(self._pages, "pdf", dpi=200)

    def _new_file(self) -> IO[bytes]:
        for count in itertools.count():
            path = self._folder / f"Rplots{count or ''}.pdf"
            try:
                return path.open("xb")
            except FileExistsError:
                continue
            except OSError as error:
                raise _cannot_open(path, error) from None
        raise AssertionError


class Files(Device):
    """Pages in files that the user names. A `%d` in the name stands for the page's number."""

    def __init__(self, name: str, path: Path | None, dpi: float, one_file: bool, **page: Any) -> None:
        super().__init__(**page)
        self.name, self._path, self._dpi, self._count = name, path, dpi, 0
        self._pages = PdfPages(self._numbered(1)) if one_file and path else None

    def close(self) -> None:
        self.end_page()
        if self._pages is not None:
            self._pages.close()

    def _blank_page(self) -> Page:
        return Page(self.inches, self.paper, self._dpi)

    def _finish(self, page: Page) -> None:
        if self._path is None:
            return
        self._count += 1
        path = self._numbered(self._count)
        try:
            page.save(self._pages or path, self.name, self._dpi)
        except OSError as error:
            raise _cannot_open(path, error) from None

    def _numbered(self, page: int) -> Path:
        assert self._path is not None
        name = _PAGE_NUMBER.sub(lambda found: "%" if found[0] == "%%" else found[0] % page, self._path.name)
        return self._path.with_name(name)


def _cannot_open(path: Path, error: OSError) -> OSError:
    return type(error)(f"could not open file '{path}': {error.strerror}; name another with png() or pdf()")


open_devices: list[Device] = []  # the last is the current one
_unannounced: list[str] = []


def current_device() -> Device:
    """The device that plots go to. If none is open, the one that suits where Python is running."""
    return open_devices[-1] if open_devices else open_device(_default_device())


def open_device(device: Device) -> Device:
    # Exit handlers run last to first, and this one needs pyplot's figures: let pyplot register first.
    atexit.unregister(_close_at_exit)
    atexit.register(_close_at_exit)
    open_devices.append(device)
    return device


def _default_device() -> Device:
    backend = plt.get_backend().lower()
    if is_doctest(caller_frame()):
        return Device()
    ipython = sys.modules.get("IPython")
    in_ipython = ipython is not None and ipython.get_ipython() is not None
    if in_ipython and any(name in backend for name in ("inline", "ipympl", "widget", "nbagg")):
        return Notebook()
    at_prompt = in_ipython or hasattr(sys, "ps1") or bool(sys.flags.interactive)
    _, toolkit = backends.backend_registry.resolve_backend(backend)
    return Window() if at_prompt and toolkit else Script()


def _close_all() -> None:
    while open_devices:
        open_devices.pop().close()


def _close_at_exit() -> None:
    try:
        _close_all()
    except OSError as error:
        message(str(error))
    for path in _unannounced:
        message(f"The plots are in {path}")


@session.on_reset
def _forget() -> None:
    _close_all()
    _unannounced.clear()
