"""Input that is odd or wrong gives R's value, or an error that shows the way out."""

import numpy as np
import pandas as pd
import pytest

import rlike as r


@pytest.fixture
def stacked():
    """Rows with labels of two levels, as pandas' groupby leaves them."""
    rows = pd.MultiIndex.from_product([["p", "q"], [1, 2]], names=["site", "plot"])
    return pd.DataFrame({"x": [1.0, 2, 4, 7], "y": [2.0, 3, 9, 8]}, index=rows)


@pytest.mark.parametrize("flag", ["FALSE", r.NA, np.array([True, False]), r.mean])
def test_what_python_would_read_as_true_is_no_flag(flag):
    with pytest.raises(ValueError, match=r"invalid 'na_rm' argument in mean\(\)"):
        r.mean([1, r.NA], na_rm=flag)
    with pytest.raises(ValueError, match=r"invalid 'na_rm' argument in median\(\)"):
        r.median([1, r.NA], flag)


@pytest.mark.parametrize("flag", [1, np.True_, r.c(True)])
def test_a_number_or_a_vector_of_one_will_do_for_a_flag(flag):
    assert r.mean([1, r.NA, 3], na_rm=flag) == 2


def test_builtin_totals_refuse_a_frame_whose_names_they_would_go_over():
    cars = r.data("cars")
    with pytest.raises(TypeError, match=r"write any_\(\)"):
        any(r.is_na(cars))
    with pytest.raises(TypeError, match=r"write max_\(\)"):
        max(cars)
    assert list(cars) == ["speed", "dist"]


def test_builtin_totals_refuse_missing_values_that_they_would_skip_or_take_for_true():
    x = r.c(1, r.NA, 3)
    with pytest.raises(TypeError, match=r"max_\(x, na_rm=True\)"):
        max(x)
    with pytest.raises(TypeError, match=r"any_\(x, na_rm=True\)"):
        any(x > 5)
    with pytest.raises(TypeError, match=r"min_\(x, na_rm=True\)"):
        min(r.data("airquality").Ozone)
    assert max(r.c(1, 3)) == 3
    assert np.isnan(sum(x))


@pytest.mark.parametrize("value", [r.c(5, 3), r.c(a=5, b=3), r.data("cars")])
@pytest.mark.parametrize("key", [2, r.c(1, 2)])
def test_positions_that_brackets_cannot_take_point_to_at(value, key):
    with pytest.raises(LookupError, match=r"at\("):
        value[key]


def test_row_labels_of_several_levels_are_joined_by_dots(stacked):
    labels = ["p.1", "p.2", "q.1", "q.2"]
    assert list(r.rownames(stacked)) == labels
    assert list(r.rownames(r.transform(stacked, z="x * y"))) == labels
    assert list(r.rownames(r.rbind(stacked, stacked)))[3:5] == ["q.2", "p.11"]
    assert r.apply(stacked, 1, r.sum_).tolist() == [3, 5, 13, 15]
    assert list(r.names(r.which_max(r.fitted(r.lm("y ~ x", stacked))))) == ["q.2"]


def test_a_duration_counts_in_days_among_numbers_and_text():
    stays = pd.DataFrame({"stay": pd.to_timedelta([12, 48, 72], "h"), "cost": [1.0, 4, 6]})
    assert r.cor(stays).loc["stay", "cost"] == pytest.approx(1)
    assert list(r.paste(stays.stay)) == ["0.5", "2", "3"]
    assert list(r.c(stays.stay, 9)) == [0.5, 2, 3, 9]


def test_a_factor_among_numbers_is_a_set_of_its_labels():
    assert list(r.setdiff(r.factor(["a", "1"]), [1, 2])) == ["a"]


def test_a_result_that_no_memory_holds_is_refused_in_r_words():
    with pytest.raises(MemoryError, match=r"cannot allocate vector of size .* 10,000,000 x 10,000,000"):
        r.tcrossprod(np.broadcast_to(1.0, 10**7))


def test_too_many_groups_to_compare_in_pairs():
    with pytest.raises(ValueError, match="1,001 groups"):
        r.pairwise_t_test(np.arange(1001.0), np.arange(1001))


def test_more_differences_than_values_leave_nothing():
    assert len(r.diff(np.arange(10**5), differences=10**9)) == 0


def test_repeated_test_cases_get_the_votes_of_their_like():
    x = np.tile([0.0, 1, 2], 20_000)[:, None]
    classes = np.array(["a", "b", "c"], object)[x[:, 0].astype(int)]
    assert list(r.knn(x, x[::-1], classes, k=5)) == list(classes[::-1])


def test_quantiles_of_dates_are_not_given_as_day_numbers():
    with pytest.raises(TypeError, match="summary"):
        r.quantile(pd.Series(pd.to_datetime(["2020-01-01", "2020-01-04"])))
