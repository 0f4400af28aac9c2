import numpy as np
import pytest

import rlike as r
from rlike.graphics.panels import current_panel

pytestmark = pytest.mark.usefixtures("no_files")


def shading_lines():
    """In points on the page: a start and an end for each line."""
    ends = np.array(r.current_axes().collections[0].get_segments())
    return current_panel().to_points(*ends.reshape(-1, 2).T).reshape(-1, 2, 2)


@pytest.mark.parametrize("log", ["", "xy"])
def test_lines_have_their_slope_and_spacing_on_the_page(log):
    r.plot([1, 10], [1, 1000], type="n", log=log)
    r.rect(2, 100, 9, 900, density=12, angle=30)
    lines = shading_lines()
    across, up = (lines[:, 1] - lines[:, 0]).T
    np.testing.assert_allclose(np.degrees(np.arctan2(up, across)), 30)
    np.testing.assert_allclose(np.diff(lines[:, 0] @ [-0.5, 0.75**0.5]), 72 / 12)


def test_lines_stay_out_of_a_notch():
    r.plot([0, 4], [0, 4], type="n")
    r.polygon([0, 4, 4, 2, 0], [0, 0, 4, 1, 4], density=10, angle=0)
    x, y = current_panel().to_data(shading_lines().mean(axis=1)).T
    assert (y <= 1 + 1.5 * np.abs(x - 2)).all()
    assert y.max() > 3


def test_only_bars_without_a_density_are_filled():
    r.barplot([1, 2, 3, 4], density=[10, 0, -1, r.NA])
    assert r.current_axes().collections[-1].get_facecolors()[:, 3].tolist() == [0, 0, 1, 1]


def test_matplotlib_s_density_flag_points_to_freq():
    with pytest.raises(TypeError, match="freq=False"):
        r.hist([1, 2, 3], density=True)


def test_ticks_follow_xaxp_and_tck():
    r.plot([0, 9], [0, 9], xaxp=(0, 9, 3), tck=1)
    ruler = r.current_axes().xaxis
    assert ruler.get_ticklocs().tolist() == [0, 3, 6, 9]
    assert ruler.get_tick_params()["length"] == pytest.approx(current_panel().size[1])
    assert list(r.axis(4, yaxp=(1, 7, 2))) == [1, 4, 7]
    with pytest.raises(ValueError, match="logarithmic"):
        r.plot([1, 9], [1, 9], log="x", xaxp=(1, 9, 2))


def test_a_legend_is_as_much_wider_as_its_text_width():
    r.plot([0, 9], [0, 9], type="n")
    widths = []
    for width in (2, 5):
        before = len(r.current_axes().collections)
        r.legend("top", ["a"], text_width=width, title="T", title_adj=0)
        widths.append(np.ptp(r.current_axes().collections[before].get_paths()[0].vertices[:, 0]))
    assert widths[1] - widths[0] == pytest.approx(3)
