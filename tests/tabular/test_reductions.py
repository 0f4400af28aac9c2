"""Summaries of all groups or rows at once equal those from a call for each."""

import warnings

import numpy as np
import pandas as pd
import pytest

import rlike as r

FUNCTIONS = [r.mean, r.sum_, r.sd, r.var, r.min_, r.max_, r.median, r.length]
N = 600
rng = np.random.default_rng(5)
GROUPS = np.where(rng.random(N) < 0.02, np.nan, np.minimum(rng.geometric(0.2, N), 22))
VECTORS = {
    "plain": rng.normal(size=N),
    "far from zero": 1e9 + rng.normal(size=N).round(1),
    "each on its scale": rng.normal(size=N) * 10 ** (5 * np.nan_to_num(GROUPS)),
    "constant": np.full(N, 0.1),
    "gaps": np.where(rng.random(N) < 0.3, np.nan, rng.normal(size=N)),
    "all missing": np.full(N, np.nan),
    "infinite": rng.choice([1.5, 2, np.inf, -np.inf, np.nan], N, p=[0.5, 0.44, 0.02, 0.02, 0.02]),
    "integers": rng.integers(-9, 9, N),
    "huge integers": 2**55 + rng.integers(-9, 9, N),
    "flags": rng.random(N) < 0.4,
    "nullable": pd.Series(rng.choice([1, 2, 7, None], N, p=[0.3, 0.3, 0.35, 0.05]), dtype="Int64"),
    "nullable flags": pd.Series(rng.choice([True, False, None], N, p=[0.5, 0.45, 0.05]), dtype="boolean"),
}


def assert_same(apply, function):
    for options in [{}] if function is r.length else [{}, {"na_rm": True}]:
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            at_once, n_warnings = np.asarray(apply(function, **options)), len(warned)
            each = np.asarray(apply(lambda part, **given: function(part, **given), **options))
        assert (at_once.dtype, 2 * n_warnings) == (each.dtype, len(warned))
        if function in (r.sd, r.var):
            np.testing.assert_allclose(at_once, each, rtol=1e-12)
        else:
            np.testing.assert_array_equal(at_once, each)


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("name", VECTORS)
def test_groups(name, function):
    assert_same(lambda f, **options: r.tapply(VECTORS[name], GROUPS, f, **options), function)


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("margin", [1, 2])
@pytest.mark.parametrize("name", [name for name in VECTORS if name != "each on its scale"])
def test_rows_and_columns(name, margin, function):
    cells = r.matrix(VECTORS[name], ncol=5)
    assert_same(lambda f, **options: r.apply(cells, margin, f, **options), function)


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("names", [["integers"], ["integers", "gaps", "infinite"], ["flags", "integers"]])
def test_columns_of_a_frame(names, function):
    frame = r.data_frame({name: VECTORS[name] for name in names})
    assert_same(lambda f, **options: r.sapply(frame, f, **options), function)


@pytest.mark.parametrize("function", [r.which_max, r.which_min])
@pytest.mark.parametrize("labels", [None, r.list_(r.seq(1, 120), list("abcde"))])
@pytest.mark.parametrize("name", ["plain", "constant", "gaps", "integers", "flags"])
def test_the_place_of_each_row_s_extreme(name, labels, function):
    cells = r.matrix(VECTORS[name], ncol=5, dimnames=labels)
    at_once, each = r.apply(cells, 1, function), r.apply(cells, 1, lambda row: function(row))
    assert (type(at_once), repr(at_once)) == (type(each), repr(each))


def test_a_mean_whose_sum_overflows():
    assert r.tapply(r.c(1e308, 1e308, 1), r.c(1, 1, 2), r.mean).tolist() == [1e308, 1]


def test_numbers_near_the_largest():
    assert r.tapply(r.c(2e307, 2e307, 1), r.c(1, 1, 2), r.sum_).tolist() == [4e307, 1]
    assert r.apply(r.rbind(r.c(4e307, 0), r.c(1, 3)), 1, r.mean).tolist() == [2e307, 2]


def test_a_matrix_is_grouped_by_its_cells():
    cells, groups = r.matrix(r.seq(1, 6), 2), r.c(1, 1, 2, 1, 2, 2)
    assert r.tapply(cells, groups, r.sum_).tolist() == [7, 14]
    assert [part.tolist() for part in r.split(cells, groups)] == [[1, 2, 4], [3, 5, 6]]


def test_groups_among_mostly_empty_cells():
    d = r.data_frame(a=rng.integers(0, 90, 200), b=rng.integers(0, 90, 200), y=rng.normal(size=200))
    expected = pd.DataFrame(d).groupby(["b", "a"], as_index=False).y.mean()
    np.testing.assert_allclose(r.aggregate("y ~ a + b", d, r.mean)[["b", "a", "y"]], expected)


def test_a_group_that_shows_late_gets_its_own_label():
    d = r.data_frame(g=["b"] * 500 + ["a"], y=np.arange(501))
    assert r.aggregate("y ~ g", d, r.max_).to_numpy().tolist() == [["a", 500], ["b", 499]]
