"""Sums, order statistics and correlations agree with their definitions, whichever way they take."""

from fractions import Fraction

import numpy as np
import pytest

from rlike import NA, Inf, c, cor, cov, fivenum, max_, mean, order, quantile, range_, sum_
from rlike.base import kendall, ordering

RANDOM = np.random.default_rng(2)


@pytest.mark.parametrize("size", [5, 65, 9000])
@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_sums_are_correctly_rounded_at_any_scale(size, unit):
    x = RANDOM.normal(size=size).round(2) * unit
    total = sum(map(Fraction, x))
    assert (sum_(x), mean(x)) == (float(total), float(total / size))


def test_a_long_sum_keeps_what_is_not_finite():
    x = np.ones(9000)
    assert sum_(c(x, Inf)) == Inf
    assert np.isnan([sum_(c(x, NA)), sum_(c(Inf, x, -Inf))]).all()


def test_the_range_of_a_long_vector_skips_its_gaps():
    assert range_(c(NA, np.arange(9000.0), NA, Inf), na_rm=True).tolist() == [0, Inf]
    with pytest.warns(Warning, match="no non-missing arguments"):
        assert max_(np.full(9000, NA), na_rm=True) == -Inf


@pytest.mark.parametrize("decimals", [0, 9])
def test_selection_finds_what_sorting_does(decimals, monkeypatch):
    x = c(RANDOM.normal(size=12001).round(decimals), Inf, -Inf)

    def figures():
        quantiles = [quantile(x, c(0, 1e-4, 0.3, 0.5, NA, 1), type=type) for type in range(1, 10)]
        return c(*quantiles, fivenum(x), mean(x, trim=0.1)).to_numpy()

    selected = figures()
    monkeypatch.setattr(ordering, "_FEW_PLACES", 0)
    np.testing.assert_array_equal(selected, figures())


def test_order_parts_close_numbers_among_distant_ones():
    x = RANDOM.normal(size=3000)
    x = c(x, x * (1 + 2.0**-50), x[:99], NA, NA)
    np.testing.assert_array_equal(order(x) - 1, np.argsort(x, kind="stable"))


@pytest.mark.parametrize("measure", [cor, cov])
@pytest.mark.filterwarnings("ignore:the standard deviation is zero")
def test_pairwise_figures_are_those_of_each_pair(measure):
    m = RANDOM.normal(size=(40, 6)) + 1e6
    m[RANDOM.random(m.shape) < 0.2] = NA
    m[:20, 0], m[:20, 1], m[20:, 2], m[1:, 3] = NA, 1e12, 0.1, NA
    each = [[measure(x, y, use="na.or.complete") for y in m.T] for x in m.T]
    np.testing.assert_allclose(measure(m, use="pairwise"), each, rtol=1e-11)
    np.testing.assert_allclose(measure(m[:, :2], m, use="pairwise"), each[:2], rtol=1e-11)


@pytest.mark.parametrize("measure", [cor, cov])
def test_kendall_by_signs_is_kendall_by_sorting(measure, monkeypatch):
    m = RANDOM.normal(size=(150, 4)).round(1)
    by_signs = measure(m, method="kendall"), measure(m[:, 0], m, method="kendall")
    monkeypatch.setattr(kendall, "_SIGNS_PER_SORT", 0)
    np.testing.assert_allclose(by_signs[0], measure(m, method="kendall"), atol=1e-10)
    np.testing.assert_allclose(by_signs[1], measure(m[:, 0], m, method="kendall"), atol=1e-10)
