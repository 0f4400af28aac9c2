"""Changing a result leaves its argument alone."""

import numpy as np
import pandas as pd
import pytest

from rlike import as_matrix, at, data, ifelse, log, prop_table, seq, t


@pytest.mark.parametrize("function", [round, lambda d: at(d)[:, :], lambda d: at(d)[[1, 2, np.nan], :]])
def test_a_cell_of_a_result_is_its_own(function):
    iris = data("iris").assign(word="same")
    before = iris.copy()
    result = function(iris)
    for column, value in [("Sepal.Length", 0.5), ("Species", "virginica"), ("word", "other")]:
        at(result)[1, column] = value
        assert at(result)[1, column] == value
    pd.testing.assert_frame_equal(iris, before)


@pytest.mark.parametrize("function", [t, prop_table, as_matrix, log, lambda m: m + 1])
def test_the_title_of_an_axis_is_its_own(function):
    m = as_matrix(at(data("mtcars"))[:, ["mpg", "wt"]])
    result = function(m)
    result.index.name, result.columns.name = "rows", "columns"
    assert (m.index.name, m.columns.name) == (None, None)


def test_a_value_written_under_a_mask_shows():
    workspace = {"at": at, "x": np.ma.masked_array([1.0, 2.0], [True, False])}
    exec("at(x)[1] = 5.0", workspace)
    assert list(workspace["x"]) == [5, 2]


def test_ifelse_mixes_durations_and_whole_numbers():
    days = np.array([3, 4], "timedelta64[D]")
    assert ifelse([True, False], days, 0).astype(int).tolist() == [3, 0]


def test_positions_of_another_type_can_be_looped_over():
    assert list(seq(1, 3).astype(int)) == [1, 2, 3]
