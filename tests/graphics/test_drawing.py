import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

import rlike as r
from rlike.graphics.panels import current_panel

pytestmark = pytest.mark.usefixtures("no_files")
cars, iris, mtcars = map(r.data, ("cars", "iris", "mtcars"))


def labels():
    axes = r.current_axes()
    return axes.get_title(), axes.get_xlabel(), axes.get_ylabel()


def marks():
    return r.current_axes().collections[0]


def test_default_labels_echo_the_call():
    r.plot(cars.speed, r.log(cars.dist))
    assert labels() == ("", "cars$speed", "log(cars$dist)")
    r.plot(cars.dist)
    assert labels() == ("", "Index", "cars$dist")
    r.plot("sqrt(dist) ~ speed", cars)
    assert labels() == ("", "speed", "sqrt(dist)")
    r.hist(iris.Sepal_Length, freq=False)
    assert labels() == ("Histogram of iris$Sepal.Length", "iris$Sepal.Length", "Density")
    r.boxplot("mpg ~ am * vs", mtcars, horizontal=True)
    assert labels() == ("", "mpg", "am : vs")


def test_labels_are_never_read_as_mathematics(pixels):
    odd = r"$a_b^c \nonsense{$"
    r.barplot(r.c(1, 2), names_arg=[odd, odd], main=odd, xlab=odd, ylab=odd, sub=odd, legend_text=[odd])
    r.text(1, 1, odd)
    r.mtext(odd)
    assert pixels()
    assert labels() == (odd, odd, odd)


def test_a_factor_colours_by_the_palette():
    r.plot(iris.Petal_Length, iris.Petal_Width, col=iris.Species)
    assert [to_hex(x) for x in marks().get_edgecolors()[::50]] == ["#000000", "#df536b", "#61d04f"]


@pytest.mark.parametrize("col", ["gear", "gear + 0", mtcars.gear])
def test_colours_stay_with_their_rows_under_a_subset(col, pixels):
    r.plot("mpg ~ wt", mtcars, subset="am == 1", col=col)
    with_subset, manual = pixels(), mtcars[mtcars.am == 1]
    r.plot("mpg ~ wt", manual, col=manual.gear)
    assert pixels() == with_subset


def test_a_missing_value_does_not_shift_the_colours():
    r.plot("y ~ x", {"x": [1, 2, 3], "y": [np.nan, 1, 2]}, col=["red", "blue", "green"])
    assert [to_hex(x) for x in marks().get_edgecolors()] == ["#0000ff", "#00ff00"]


def test_text_groups_as_a_factor_does():
    plain = pd.DataFrame({"g": list("baab"), "y": [1.0, 2, 3, 5]})
    r.plot("y ~ g", plain)
    assert [x.get_text() for x in r.current_axes().get_xticklabels()] == ["a", "b"]


def test_every_symbol_and_plot_type_looks_different(pixels):
    def look(**options):
        r.plot([1, 2, 3], [1, 3, 2], axes=False, ann=False, **options)
        return pixels()

    assert len({look(pch=pch, bg="red", cex=3) for pch in range(26)}) == 26
    assert len({look(type=type) for type in "plbcohsSn"}) == 9


def test_abline_draws_the_line_of_a_fit():
    r.plot(cars)
    for formula, line in (("dist ~ speed", (-17.579095, 3.932409)), ("dist ~ 0 + speed", (0, 2.909132))):
        r.abline(r.lm(formula, cars))
        x, y = r.current_axes().lines[-1].get_data()
        np.testing.assert_allclose(y, line[0] + line[1] * x, rtol=1e-5)


@pytest.mark.parametrize("expr", ["x^2", np.square, lambda x: x * x if x > 0 else x**2])
def test_curve_takes_code_and_functions_of_vectors_or_numbers(expr):
    assert list(r.curve(expr, -1, 3, n=3).y) == [1, 1, 9]


def test_mfcol_fills_by_column():
    r.par(mfcol=r.c(2, 2))
    r.plot(1)
    r.plot(2)
    first, second = (axes.get_position() for axes in r.current_axes().figure.axes)
    assert first.x0 == second.x0 and first.y0 > second.y1


def test_pairs_leaves_the_users_grid_as_it_was():
    r.par(mfrow=r.c(1, 2))
    r.pairs("~ mpg + wt + hp", mtcars, lower_panel=r.panel_smooth, upper_panel=None)
    assert len(r.current_axes().figure.axes) >= 9
    assert list(r.par("mfrow")) == [1, 2]


def test_a_bar_plots_legend_hides_no_bar():
    r.barplot(r.table(mtcars.gear, mtcars.cyl), legend_text=True)
    bars, legend = (x.get_datalim(r.current_axes().transData) for x in r.current_axes().collections[:2])
    assert legend.y0 >= bars.y1


def test_a_mosaics_tiles_grow_with_their_counts():
    counts = r.table(mtcars.am, mtcars.vs)
    r.plot(counts)
    areas = np.array([np.prod(path.get_extents().size) for path in marks().get_paths()])
    np.testing.assert_allclose(areas / areas.sum(), counts.to_numpy().ravel() / 32)


def test_an_interaction_plot_joins_the_cell_means():
    r.interaction_plot(mtcars.cyl, mtcars.am, mtcars.mpg)
    drawn = [line.get_ydata() for line in r.current_axes().lines[:2]]
    np.testing.assert_allclose(drawn, mtcars.groupby(["am", "cyl"]).mpg.mean().to_numpy().reshape(2, 3))


def test_a_huge_scatter_keeps_a_mark_within_a_point_of_every_value():
    from scipy.spatial import KDTree

    x, y = np.random.default_rng(1).standard_t(4, (2, 100_000))
    r.plot(x, y)
    drawn, panel = np.asarray(marks().get_offsets()), current_panel()
    assert len(drawn) < len(x) / 4
    assert KDTree(panel.to_points(*drawn.T)).query(panel.to_points(x, y))[0].max() < 1
    assert {x.min(), x.max()} <= set(drawn[:, 0]) and {y.min(), y.max()} <= set(drawn[:, 1])


def test_lowess_of_a_large_sample_is_the_weighted_line_at_its_ends():
    rng = np.random.default_rng(2)
    x = np.sort(rng.uniform(size=20_000))
    y = np.sin(6 * x) + rng.normal(size=len(x))
    near = slice(len(x) // 2)
    weights = (1 - ((x[near] - x[0]) / np.ptp(x[near])) ** 3) ** 3
    line = np.polyfit(x[near], y[near], 1, w=weights**0.5)
    assert r.lowess(x, y, f=0.5, iter=0).y[0] == pytest.approx(np.polyval(line, x[0]), rel=1e-6)


def test_lowess_of_a_narrow_span_does_not_depend_on_its_batches(monkeypatch):
    x, y = np.random.default_rng(3).normal(size=(2, 500)).round(1)
    whole = [r.lowess(x, y, f=f, delta=0).y for f in (0.01, 0.2)]
    monkeypatch.setattr("rlike.graphics.smoother._BATCH", 1)
    np.testing.assert_allclose([r.lowess(x, y, f=f, delta=0).y for f in (0.01, 0.2)], whole, atol=1e-12)


BAD_CALLS = {
    "lengths differ": lambda: r.plot([1, 2], [1, 2, 3]),
    "no finite values": lambda: r.plot([np.nan, np.inf]),
    "did you mean 'red'": lambda: r.hist(cars.dist, col="redd"),
    "invalid color name": lambda: r.boxplot(cars, border="nope"),
    "unimplemented pch": lambda: r.points(1, 1, pch=30),
    "invalid line type": lambda: r.legend("top", ["a"], lty="wavy"),
    "invalid plot type": lambda: r.lines([1, 2], type="z"),
    "positive limits": lambda: r.plot(cars, log="x", xlim=[0, 9]),
    "did you mean 'legend_text'": lambda: r.barplot([1, 2], legend=True),
    "did you mean 'horizontal'": lambda: r.boxplot(cars, horiz=True),
    "barplot.table": lambda: r.barplot(iris.Species),
    "it is a data frame": lambda: r.hist(cars),
    "too far apart": lambda: r.hist([-1e308, 1e308]),
    "1,000,000 cells": lambda: r.hist(cars.dist, breaks=1e9),
    "b has no finite": lambda: r.pairs(pd.DataFrame({"a": [1], "b": [np.nan]})),
    "figure margins too large": lambda: r.pairs(np.ones((2, 31))),
    "object 'sped' not found": lambda: r.plot("dist ~ sped", cars),
    "an intercept and a slope": lambda: r.abline(1, h=3),
    "must be a function": lambda: r.curve(cars.speed),
    "did you mean 'mfrow'": lambda: r.par(las=1, mfroww=[1, 2]),
}


def test_bad_input_gets_a_clear_error_and_leaves_the_figure_as_it_was(pixels):
    r.plot(cars)
    before = pixels()
    for words, call in BAD_CALLS.items():
        with pytest.raises((ValueError, TypeError), match=words):
            call()
        assert pixels() == before, words
    assert r.par("las") == 0


def test_adding_needs_a_plot():
    with pytest.raises(RuntimeError, match=r"plot\.new has not been called yet"):
        r.abline(h=0)


def test_a_histogram_counts_in_whole_numbers():
    r.hist([1, 1, 5, 9])
    assert r.current_axes().get_yticks().tolist() == [0, 1, 2]
