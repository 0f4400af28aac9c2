"""Cross-validation and the bootstrap: properties and bad input."""

import pickle

import numpy as np
import pytest

from rlike import at, boot, boot_ci, cv_glm, data, glm, lm, mean, set_seed


def centre(values, index):
    return mean(at(values)[index])


def test_leverages_give_what_refits_give():
    cars = data("mtcars")
    fit = glm("mpg ~ poly(hp, 3) + factor(cyl) + offset(wt)", data=cars, weights="1 / disp")
    refitted = cv_glm(cars, fit, cost=lambda y, fitted: mean((y - fitted) ** 2))
    np.testing.assert_allclose(cv_glm(cars, fit).delta, refitted.delta, rtol=1e-10)


def test_a_fold_that_drew_no_rows_is_passed_over():
    cars = data("cars")
    fit = glm("dist ~ speed", data=cars)
    for seed in range(10):
        set_seed(seed)
        assert np.isfinite(cv_glm(cars, fit, K=12).delta).all()


def test_cv_glm_refuses_other_rows_and_other_fits():
    air, cars = data("airquality"), data("cars")
    fit = glm("dist ~ speed", data=cars)
    with pytest.raises(ValueError, match=r"153 rows, but the model used 116.*na_omit"):
        cv_glm(air, glm("Ozone ~ Wind", data=air))
    with pytest.raises(ValueError, match="responses differ"):
        cv_glm(cars.iloc[::-1], fit)
    with pytest.raises(TypeError, match="must be a fit from glm"):
        cv_glm(cars, lm("dist ~ speed", data=cars))
    with pytest.raises(TypeError, match="give K by name"):
        cv_glm(cars, fit, 10)


@pytest.mark.parametrize(
    "statistic",
    [lambda d, i: d.iloc[i], lambda d, i: d.loc[i], lambda d, i: d.dist[i], lambda d, i: d.values[i]],
)
def test_the_index_is_refused_where_counting_starts_at_zero(statistic):
    with pytest.raises(IndexError):
        boot(data("cars"), statistic, 2)


def test_a_balanced_bootstrap_draws_each_row_equally_often():
    counts = boot(np.arange(9.0), lambda _, frequencies: frequencies, 20, sim="balanced", stype="f").t
    assert (np.asarray(counts).sum(axis=0) == 20).all()


def test_weights_sum_to_one_in_each_stratum():
    strata = np.array([1, 2, 1, 2, 2])
    weights = np.asarray(boot(strata, lambda _, w: w, 9, stype="w", strata=strata).t)
    np.testing.assert_allclose(weights[:, strata == 2].sum(axis=1), 1)


def test_an_interrupt_passes_through():
    def interrupted(values, index):
        if at(index)[1] != 1:
            raise KeyboardInterrupt
        return 0

    set_seed(1)
    with pytest.raises(KeyboardInterrupt):
        boot(np.arange(9.0), interrupted, 50)


def test_results_survive_a_pickle():
    set_seed(1)
    result = boot(np.arange(9.0), centre, 999)
    for value in (result, boot_ci(result, type="bca")):
        assert repr(pickle.loads(pickle.dumps(value))) == repr(value)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"data": []}, "no data in call"),
        ({"R": 0}, "at least 1"),
        ({"R": 10**9}, "simple=True"),
        ({"statistic": lambda x: 1}, r"function of \(data, index\)"),
        ({"statistic": lambda x, i: None}, "returned nothing"),
        ({"statistic": lambda x, i: np.unique(i)}, "9 values for the data"),
        ({"strata": [1, 2]}, "each of the 9 rows"),
        ({"weights": [1] * 9}, "weights= is not implemented"),
        ({"mle": 2}, "parametric"),
    ],
)
def test_boot_refuses(changes, message):
    set_seed(1)
    with pytest.raises((ValueError, TypeError, NotImplementedError), match=message):
        boot(**{"data": np.arange(9.0), "statistic": centre, "R": 5} | changes)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"conf": 95}, "between 0 and 1"),
        ({"index": 0}, "from 1 to 1"),
        ({"type": "stud"}, "variances needed"),
        ({"t0": 1}, "supplied together"),
        ({"t0": 1, "t": [1] * 20}, "All values of t are equal"),
        ({"t0": 0, "t": range(20), "type": "bca"}, "'w' is infinite"),
    ],
)
def test_boot_ci_refuses(arguments, message):
    with pytest.raises((ValueError, IndexError), match=message):
        boot_ci(boot(np.arange(9.0), centre, 20), **arguments)
