"""Where R is silently wrong, rlike is right or refuses."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from rlike import Caution, coef, data, fitted, glm, lda, lm, predict, update


@pytest.fixture
def mtcars():
    return data("mtcars")


@pytest.mark.parametrize(
    "term",
    [
        "I(wt - mean(wt))",
        "I(scale(wt)^2)",
        "I(wt > median(wt))",
        "cut(wt, quantile(wt), include.lowest = TRUE)",
        "as.numeric(factor(cyl))",
        "factor(cyl, labels = c('a', 'b', 'c'))",
        "relevel(factor(cyl), '8')",
        "standardize(wt) + center(hp)",
        "I(np.log(wt) - np.mean(np.log(wt)))",
    ],
)
def test_new_data_get_what_the_fit_saw(term, mtcars):
    fit = lm(f"mpg ~ {term}", mtcars)
    assert_allclose(predict(fit, mtcars.iloc[[4, 5]]), fitted(fit).iloc[[4, 5]])


def test_the_codes_of_a_factor_are_those_that_the_fit_saw():
    fit = lm("breaks ~ as.numeric(tension)", data("warpbreaks"))
    assert_allclose(predict(fit, {"tension": "H"}), fitted(fit).iloc[-1])


def test_new_data_are_never_ignored(mtcars):
    with pytest.raises(TypeError, match=r"unused argument \(data\).*newdata"):
        predict(lm("mpg ~ wt", mtcars), data=mtcars)
    with pytest.raises(ValueError, match=r"takes mtcars\$wt from mtcars"):
        predict(lm("mtcars$mpg ~ mtcars$wt"), mtcars)
    x = mtcars.wt
    with pytest.raises(ValueError, match="object 'x' not found in newdata"):
        predict(lm("mpg ~ x", mtcars), {"weight": x})


def test_an_offset_vector_is_not_recycled(mtcars):
    with pytest.raises(ValueError, match="offset was given as a vector"):
        predict(lm("mpg ~ wt", mtcars, offset=mtcars.qsec), mtcars)


@pytest.mark.parametrize("model", [lm, glm])
def test_a_factor_response_points_to_the_binomial_family(model):
    with pytest.raises(TypeError, match=r'Species is a factor.*family="binomial"'):
        model("Species ~ Sepal.Width", data("iris"))


@pytest.mark.parametrize("subset", ["am", np.array([0, 1] * 16), np.ones(32)])
def test_zeros_and_ones_are_not_row_numbers(subset, mtcars):
    with pytest.raises(ValueError, match="only 0 and 1"):
        lm("mpg ~ wt", mtcars, subset=subset)


def test_lda_honours_the_names_of_a_prior():
    fit = lda("Species ~ .", data("iris"), prior={"virginica": 0.5, "setosa": 0.2, "versicolor": 0.3})
    assert fit.prior.tolist() == [0.2, 0.3, 0.5]
    with pytest.raises(ValueError, match="'prior' is named a, b, c"):
        predict(fit, prior={"a": 0.5, "b": 0.2, "c": 0.3})


def test_lda_fits_a_variable_on_a_tiny_scale(mtcars):
    tiny, plain = lda("am ~ I(wt / 1e9) + hp", mtcars), lda("am ~ wt + hp", mtcars)
    assert_allclose(predict(tiny).posterior, predict(plain).posterior)


def test_lda_gives_a_tie_to_the_first_class():
    fit = lda("g ~ x", {"g": list("aabb"), "x": [-2, -1, 1, 2]})
    assert list(predict(fit, {"x": [0] * 20}).class_) == ["a"] * 20


def test_products_of_integers_do_not_overflow():
    n = np.array([3, 5, 8, 9]) * 10**9
    assert_allclose(coef(lm("y ~ I(n * n) - 1", {"n": n, "y": (n / 1e9) ** 2})), 1e-18)


def test_a_bare_square_gets_a_caution(mtcars):
    with pytest.warns(Caution, match=r"write I\(wt\^2\)"):
        assert len(coef(lm("mpg ~ wt + wt^2", mtcars))) == 2


@pytest.mark.parametrize("power", ["^", "**"])
def test_the_caution_shows_at_every_fit(power, mtcars):
    for _ in range(2):
        with pytest.warns(Caution, match=r"write I\(hp\^2\)"):
            lm(f"mpg ~ hp + hp{power}2", mtcars)


@pytest.mark.parametrize("family", ["binomial", "poisson"])
def test_quasi_separation_gets_a_caution_that_names_the_term(family):
    rows = {"y": [0, 0, 0, 0, 1, 0, 1, 1, 0, 1], "g": list("aaabbbbccc"), "x": [1, 5, 3, 4, 2, 7, 6, 1, 2, 9]}
    with pytest.warns(Caution, match="predicted perfectly by g,"):
        glm("y ~ x + g", rows, family)


@pytest.mark.parametrize("n_rows", [50, 30_000])
def test_a_fit_does_not_follow_its_data_but_an_update_does(n_rows, sample):
    rows = sample(n_rows)
    b = rows.pop("b").to_numpy().copy()
    fit, twin = lm("y ~ a + b + h", rows), lm("y ~ a + b + h", rows.assign(b=b).copy())
    rows.loc[:, "a"] *= 2
    rows.loc[3, ["y", "h"]] = rows.y[3], "u" if rows.h[3] == "v" else "v"
    b[:] = b * 4
    handed_out = fit.fitted_values
    handed_out.iloc[:] = 0
    assert_allclose(fit.residuals, twin.residuals)
    assert_allclose(coef(update(fit)), coef(lm("y ~ a + b + h", rows)))
    assert coef(update(fit))["a"] == pytest.approx(coef(fit)["a"] / 2, rel=0.2)


def test_each_fit_of_a_loop_updates_on_its_own_data(mtcars):
    fits = [lm("mpg ~ wt", part) for _, part in mtcars.groupby("am")]
    assert [update(fit, ". ~ . + hp").nobs() for fit in fits] == [19, 13]
