"""Plots of results. The expected limits, lines and labels are those on R 4.5's page for the same call."""

import itertools

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import rlike as r
from rlike.core.conditions import RWarning

pytestmark = pytest.mark.usefixtures("no_files")
cars, iris, mtcars, birthwt = map(r.data, ("cars", "iris", "mtcars", "birthwt"))
weighted = r.lm("dist ~ speed", cars, weights="1/speed")
logistic = r.glm("low ~ lwt + smoke", birthwt, "binomial")


def near(*values):
    return pytest.approx(values, rel=2e-5)


def page():
    return r.current_axes().figure.axes


def words(axes=None):
    return [text.get_text() for text in (axes or r.current_axes()).texts]


def extent(values):
    return np.nanmin(values), np.nanmax(values)


@pytest.mark.parametrize(
    ("fit", "which", "limits", "smooth", "named"),
    [
        (weighted, 1, (-1.4872, 80.9079, -36.9779, 55.0631), (-5.54017, 6.47246), "49 23 35"),
        (weighted, 2, (-2.51246, 2.51246, -1.8508, 3.52652), None, "23 49 35"),
        (weighted, 3, (-1.4872, 80.9079, -0.0690506, 1.79531), (0.711412, 0.871357), "23 49 35"),
        (weighted, 4, (-0.96, 51.96, -0.0101682, 0.264373), None, "2 49 23"),
        (weighted, 5, (-0.00917912, 0.238657, -2.23708, 3.56543), (-0.36197, 0.661201), "2 49 23"),
        (weighted, 6, (-0.0119129, 0.309735, -0.00969526, 0.252077), (0.00594679, 0.192671), "2 49 23"),
        (logistic, 1, (-2.70204, 0.345599, -1.57498, 3.26556), (-0.18977, 0.0715488), "28 75 16"),
        (logistic, 2, (-0.116799, 3.1263, -0.0906382, 2.35659), None, "28 75 16"),
        (logistic, 6, (-0.00283752, 0.0737756, -0.00283651, 0.0737494), (0.00282901, 0.0195208), "28 77 11"),
    ],
)
def test_a_diagnostic_panel_is_that_of_r(fit, which, limits, smooth, named):
    fit.plot(which)
    assert tuple(r.par("usr")) == near(*limits)
    assert named in " ".join(words())
    if smooth:
        assert extent(r.current_axes().lines[-2].get_ydata()) == near(*smooth)


def test_the_line_of_a_glm_goes_through_the_quartiles_of_the_half_normal():
    logistic.plot(2)
    assert tuple(np.polyfit(*r.current_axes().lines[0].get_data(), 1)) == near(0.595746, 0.581572)


def test_panels_share_a_page_unless_there_is_a_grid():
    weighted.plot()
    assert len(page()) == 4 and "lm(dist ~ speed)" in words()
    assert list(r.par("mfrow")) == [1, 1]
    r.par(mfrow=[1, 3])
    r.plot(1)
    r.plot(weighted, which=[3, 1])
    assert [words(axes)[-1] for axes in page()[1:]] == ["Residuals vs Fitted", "Scale-Location"]


def test_constant_leverage_shows_the_factor_levels():
    r.aov("breaks ~ tension + wool", r.data("warpbreaks")).plot(5)
    assert tuple(r.par("usr")) == near(-0.74, 5.74, -2.31228, 3.31619)
    assert list(r.current_axes().get_xticks()) == [0.5, 2.5, 4.5]
    assert words()[:4] == ["5", "9", "29", "tension :"]


def test_what_cannot_be_drawn_is_reported(capsys):
    rows = {"x": range(7), "g": list("aaabbbc"), "y": [1, 3, 2, 5, 7, 4, 9]}
    with pytest.warns(RWarning, match="not plotting observations with leverage one"):
        r.lm("y ~ x + g", rows).plot(r.seq(1, 6))
    assert [len(axes.collections[0].get_offsets()) for axes in page()[:3]] == [7, 6, 6]
    r.lm("y ~ 1", rows).plot()
    assert len(page()) == 3 and "all = 0.142857" in capsys.readouterr().err
    with pytest.warns(r.Caution, match="only panel 1"):
        r.lm("I(0 * y) ~ x", rows).plot()


def test_rows_keep_their_names_past_missing_values_and_zero_weights():
    rows = r.data_frame(x=r.seq(1, 8), y=[1, np.nan, 30, 4.2, 5, 16, 6.9, 8], w=[1, 1, 0, 1, 1, 1, 1, 1])
    r.lm("y ~ x", rows, weights="w", na_action="na.exclude").plot(1, id_n=1)
    assert words()[0] == "6"


def test_names_of_rows_do_not_cover_each_other_on_a_page_of_the_usual_size():
    r.png("page.png")
    r.lm("mpg ~ wt + hp", mtcars).plot()
    renderer = FigureCanvasAgg(r.current_axes().figure).get_renderer()
    for axes in page():
        boxes = [x.get_window_extent(renderer).padded(-1) for x in axes.texts if x.get_text() in mtcars.index]
        assert len(boxes) == 3
        assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_a_large_fit_is_thinned_but_keeps_its_extreme_points():
    x, noise = np.random.default_rng(1).normal(size=(2, 100_000))
    fit = r.lm("y ~ x", {"x": x, "y": x + noise})
    fit.plot(1)
    drawn, residuals = r.current_axes().collections[0].get_offsets(), np.asarray(fit.residuals)
    assert len(drawn) < 60_000
    assert np.isin(residuals[np.abs(residuals) > 3.3], drawn[:, 1]).all()


def test_a_roc_curve_has_the_coordinates_and_labels_of_proc():
    curve = r.roc(birthwt.low, birthwt.lwt, ci=True, quiet=True)
    assert r.plot(curve, print_auc=True, print_thres=True, legacy_axes=True) is curve
    axes = r.current_axes()
    assert axes.get_xlim() == near(1.04, -0.04) and axes.get_xlabel() == "1 - Specificity"
    assert [label.get_text() for label in axes.get_xticklabels()][:2] == ["1.0", "0.8"]
    assert words() == ["111.000 (0.785, 0.424)", "AUC: 0.613 (0.524\N{EN DASH}0.702)"]
    other = r.roc(birthwt.low, birthwt.age, quiet=True, plot=True, add=True)
    r.lines(other)
    assert page() == [axes]
    assert [list(line.get_ydata()) for line in axes.lines[-2:]] == [list(other.sensitivities)] * 2


def test_discriminants_decide_the_kind_of_picture():
    pima = r.data("Pima.tr")
    r.lda("type ~ .", pima).plot()
    assert [axes.get_xlabel() for axes in page()] == ["group No", "group Yes"]
    assert tuple(r.par("usr"))[:2] == near(-3.232, 3.032)
    species = r.lda("Species ~ .", iris)
    species.plot()
    np.testing.assert_allclose(r.current_axes().collections[0].get_offsets(), species.predict().x, atol=1e-12)
    r.lda("factor(carb) ~ wt + hp + qsec", mtcars).plot()
    assert [words(axes) for axes in page()[::4]] == [["LD1"], ["LD2"], ["LD3"]]


def test_qda_shows_the_posteriors_of_each_group():
    fit = r.qda("Species ~ Sepal.Length + Sepal.Width", iris)
    fit.plot(breaks=[0, 0.5, 1])
    sure = (np.asarray(fit.predict().posterior)[100:, 2] > 0.5).mean()
    assert r.current_axes().collections[0].get_paths()[1].vertices[:, 1].max() == pytest.approx(2 * sure)


def test_a_confusion_matrix_reads_as_it_prints():
    r.confusionMatrix(r.factor(list("aabbb")), r.factor(list("aaabb"))).plot()
    cells = {text.get_position(): text.get_text() for text in r.current_axes().texts}
    assert cells == {(1, 2): "2", (2, 2): "0", (1, 1): "1", (2, 1): "2"}


def test_tukeys_intervals_run_from_the_top_down():
    r.TukeyHSD(r.aov("weight ~ group", r.data("PlantGrowth"))).plot()
    axes = r.current_axes()
    assert axes.get_xlim() == near(-1.16695, 1.66095)
    assert [label.get_text() for label in axes.get_yticklabels()] == ["trt2-trt1", "trt2-ctrl", "trt1-ctrl"]


def test_the_best_subset_is_on_top_and_darkest():
    r.regsubsets("mpg ~ .", mtcars, nbest=2).plot(scale="Cp")
    axes = r.current_axes()
    assert [label.get_text() for label in axes.get_yticklabels()][-3:] == ["0.96", "0.79", "0.1"]
    cells = zip(axes.collections[0].get_paths(), axes.collections[0].get_facecolor(), strict=True)
    shades = [round(10 * colour[0]) for cell, colour in cells if cell.vertices[0, 0] == 0.5]
    assert shades == [9, 7, 4, 4, 3, 3, 2, 2, 1, 1, 1, 0, 0, 0, 0, 0]


def test_boxcox_draws_its_interval():
    r.boxcox(r.lm("dist ~ speed", cars))
    assert tuple(r.par("usr")) == near(-2.16, 2.16, -253.899, -39.8066)
    assert tuple(r.current_axes().lines[1].get_ydata()) == near(-49.6567, -49.6567)


def test_a_bootstrap_histogram_has_a_break_at_the_observed_value(capsys):
    r.set_seed(1)
    result = r.boot(cars.dist, lambda d, i: r.mean(r.at(d)[i]), 500)
    result.plot()
    bars, quantiles = page()
    edges = [cell.vertices[0, 0] for cell in bars.collections[0].get_paths()]
    assert (edges[0], edges[9], edges[-1]) == near(31.749, 42.98, 54.211)
    assert extent(quantiles.collections[0].get_offsets()[:, 0]) == near(-2.87879, 2.87879)
    result.plot(t=[3, 3])
    assert "All values of t* are equal to  3" in capsys.readouterr().out


def test_bad_input_gets_a_clear_error_and_leaves_the_figure_as_it_was(pixels):
    curve, search = r.roc(mtcars.am, mtcars.wt, quiet=True), r.regsubsets("mpg ~ wt + hp", mtcars)
    r.plot(1)
    before = pixels()
    for result, options, reason in [
        (weighted, {"which": 7}, "'which' must be in 1:6"),
        (weighted, {"id_n": 51}, "'id.n' must be in"),
        (weighted, {"idn": 2}, r"in plot\(\); did you mean 'id_n'"),
        (weighted, {"labels_id": ["a"]}, "the fit used 50 rows"),
        (weighted, {"col": "rde"}, "invalid color name"),
        (weighted, {"xlim": [1]}, "invalid 'xlim'"),
        (curve, {"print_auc_col": "rde"}, "invalid color name"),
        (curve, {"grid": -1}, "'grid' takes"),
        (search, {"scale": "aic"}, "should be one of"),
        (search, {"labels": ["a"]}, "lengths differ"),
        (r.boot(cars.dist, lambda d, i: r.mean(r.at(d)[i]), 9), {"index": 2}, "runs from 1 to 1"),
        (r.lda("Species ~ .", iris), {"dimen": 0}, "at least 1"),
        (r.lda("Species ~ .", iris, CV=True), {}, "does not have components 'x' and 'y'"),
    ]:
        with pytest.raises((ValueError, TypeError, IndexError), match=reason):
            r.plot(result, **options)
    assert pixels() == before
