"""A page looks the same whether it is painted directly or has become matplotlib's artists."""

import io
import os
import pickle
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.textpath import text_to_path
from scipy.ndimage import minimum_filter

import rlike as r
from rlike.graphics.devices import Window, open_device
from rlike.graphics.fonts import font_of, outline_of, properties_of, width_of

cars, iris, mtcars = map(r.data, ("cars", "iris", "mtcars"))


def logarithms():
    r.plot(cars, log="xy", main="Two\nlines", sub="β²", las=2, pch=r.seq(0, 25), cex=[1, 2], type="b")
    r.axis(4, col="red", line=0.5, lty=2)
    r.abline(h=10, v=10, lty=[2, 3], lwd=3)
    r.mtext("here", 3, at=20)
    r.title(xlab="replaced")


def shapes():
    r.par(bg="ivory", oma=[2, 2, 3, 0])
    r.boxplot("mpg ~ cyl", mtcars, col=[2, 3, 4], ylim=[40, 0])
    r.polygon([1, 2, 9], [5, 20, 5], col=r.rgb(1, 0, 0, 0.3), lty=2)
    r.segments(1, [1, 2, 3], 3, 30, lty=[1, 0, 3], lwd=[1, 2, 3], col=[1, 2, 3])
    r.lines([1, 2, np.nan, 2, 3], [9, 30, 1, 1, 4], lwd=5)
    r.text(2, 35, ["one", "two", "three", "four"], pos=[1, 2, 3, 4], srt=30)
    r.legend("right", ["a", "b"], fill=[2, 3], title="Key")
    r.title("Page", outer=True)


def strokes():
    r.set_seed(1)
    r.hist(x := r.rnorm(600), density=5, col="black")
    r.rug(x)
    r.arrows(-2, [20, 40], 2, 90, lty=2)


def crowd():
    r.set_seed(1)
    r.plot(r.rnorm(12_000), col="#0000FF20", pch=16)


def picture(draw, with_axes):
    r.png("a.png", 500, 400, res=100)
    draw()
    if with_axes:
        r.current_axes()
    r.dev_off()
    return plt.imread("a.png")


@pytest.mark.parametrize(
    "draw",
    [
        logarithms,
        shapes,
        strokes,
        crowd,
        lambda: r.pairs(iris[["Sepal.Length", "Species"]], col=iris.Species),
    ],
)
def test_both_ways_give_one_picture(draw):
    painted, by_artists = picture(draw, with_axes=False), picture(draw, with_axes=True)
    assert painted.shape == by_artists.shape == (400, 500, 4)
    # Letters may lie a few pixels apart, by the version of matplotlib.
    for one, other in ((painted, by_artists), (by_artists, painted)):
        assert (minimum_filter(other, (9, 9, 1)) - one).max() < 0.6
    assert (painted != by_artists).any(axis=2).mean() < 0.04


def test_a_clear_page_is_transparent():
    r.png("a.png", bg="transparent")
    r.plot(1, pch=19)
    r.dev_off()
    opacity = plt.imread("a.png")[..., 3]
    assert opacity[0, 0] == 0 and opacity.max() == 1


@pytest.mark.parametrize("line", ["To AVa, -1.5", " ", "$x_1$", "β² é"])
def test_letters_are_set_out_as_matplotlib_does_it(line):
    font = font_of("", 1, 100)
    theirs = np.reshape(text_to_path.get_text_path(properties_of(font), line)[0], (-1, 2)) * font.size / 100
    ours = outline_of(line, font).vertices
    assert ours[:, 0].max(initial=0) == pytest.approx(theirs[:, 0].max(initial=0), abs=1)
    assert 0 < width_of(line, font) - ours[:, 0].max(initial=0) + 5 < 40


def test_text_stays_text_in_an_svg_and_a_crowd_becomes_an_image():
    with plt.rc_context({"svg.fonttype": "none"}):
        r.svg("a.svg")
        crowd()
        r.title("$a_b$ <&>")
        r.dev_off()
    text = Path("a.svg").read_text()
    assert ">$a_b$ &lt;&amp;&gt;</text>" in text and text.count("<image") == 1


def test_later_changes_to_the_data_do_not_reach_the_page():
    def draw(spoil):
        x, sizes = np.array([1.0, 2, 4]), np.array([1.0, 2, 3])
        r.plot(x, x, type="o", cex=sizes)
        r.polygon(x, x * x)
        r.text(x, x, "a")
        r.axis(3, at=x)
        x[:] = sizes[:] = spoil or x

    assert (picture(lambda: draw(9), False) == picture(lambda: draw(None), False)).all()


def test_pyplot_reaches_the_current_plot_and_rlike_follows_its_changes():
    r.plot(cars)
    plt.savefig(io.BytesIO(), bbox_inches="tight")
    plt.xlim(0, 50)
    assert plt.gca() is r.current_axes() and plt.gca().get_xlabel() == "speed"
    r.abline(h=1)
    assert list(plt.gca().lines[-1].get_xdata()) == [0, 50]
    assert len(pickle.loads(pickle.dumps(r.current_axes().get_figure())).axes) == 1
    plt.close("all")


@pytest.mark.parametrize("method", ["add_axes", "add_subplot"])
def test_an_inset_lies_over_the_plot_and_becomes_pyplot_s_current_axes(method):
    r.plot(cars)
    inset = getattr(plt.gcf(), method)((0.4, 0.4, 0.3, 0.3) if method == "add_axes" else 222)
    assert plt.gca() is inset and plt.gcf().axes == [r.current_axes(), inset]
    plt.close("all")


def test_a_figure_lists_its_panels():
    r.plot(cars)
    plt.savefig(io.BytesIO(), bbox_inches="tight")
    assert plt.gcf().axes == []  # saving makes none
    assert [axes.get_xlabel() for axes in plt.gcf().get_axes()] == ["speed"]
    plt.close("all")


@pytest.mark.parametrize("with_axes", [False, True])
@pytest.mark.parametrize(("pch", "cex"), [(".", 0.6), (15, 0.12)])
def test_squares_smaller_than_a_pixel_show(pch, cex, with_axes):
    assert picture(lambda: r.plot(cars, pch=pch, cex=cex, axes=False, ann=False), with_axes).min() < 0.8


def test_a_cropped_page_keeps_a_label_that_runs_off_it():
    r.plot(1, xaxt="n")
    r.axis(1, at=1, labels="a very long label that runs down", las=2)
    crops = []
    for _ in range(2):
        plt.savefig("a.png", bbox_inches="tight")
        crops.append(plt.gcf().get_tightbbox().extents)
        r.current_axes()
    np.testing.assert_allclose(*crops, atol=0.1)
    assert crops[0][1] < -0.5
    plt.close("all")


@pytest.mark.filterwarnings("ignore:.*non-interactive")
def test_a_window_is_reused_and_has_axes_to_zoom():
    window = open_device(Window())
    r.plot(cars)
    figure = window.figure
    r.hist(cars.dist)
    assert window.figure is figure and [axes.get_xlabel() for axes in figure.axes] == ["cars$dist"]
    r.dev_off()


def test_marks_far_off_the_page_are_painted_quietly():
    def draw():
        r.plot([1, 2], log="y")
        r.text([1e308, -1e308, 1.5], [1, 1, -1], "far", xpd=True)
        r.segments(1, 1, [1e308, 2], [2, 1e308], lty=2)
        r.points(1e308, 1)
        r.rect(1, 1, 1e9, 2)

    assert picture(draw, with_axes=False).min() == 0


def test_a_notebook_shows_each_page_once():
    code = """if True:
        from IPython.core.interactiveshell import InteractiveShell
        shell = InteractiveShell.instance()
        shell.enable_gui = lambda gui=None: None
        shell.display_formatter.active_types = ["image/png"]
        shell.display_pub.publish = lambda data, **_: print(len(data["image/png"]) > 5000)
        shell.run_cell("%matplotlib inline")
        shell.run_cell("from rlike import *; plot(c(1, 2)); hist(c(1, 2));")
        shell.run_cell("abline(h=1)")
    """
    environment = os.environ | {"PYTHONPATH": str(Path(r.__file__).parents[1])}
    run = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True, env=environment
    )
    assert run.stdout.split() == ["True"] * 3
