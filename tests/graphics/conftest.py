import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import rlike as r


@pytest.fixture
def no_files(fresh_session):
    r.pdf(None, width=5, height=5)


@pytest.fixture
def pixels():
    """A function that renders the current page."""

    def render():
        figure = r.current_axes().figure
        figure.set_dpi(72)
        return np.array(FigureCanvasAgg(figure).print_to_buffer()[0]).tobytes()

    return render
