"""Where R's meaning and Python's differ, a ported line gives R's result or fails with the way out."""

import copy
import math

import numpy as np
import pandas as pd
import pytest

import rlike
from rlike import (
    NA,
    abs_,
    all_equal,
    as_integer,
    as_numeric,
    as_vector,
    at,
    c,
    cumsum,
    data_frame,
    diag,
    factor,
    identical,
    ifelse,
    is_na,
    list_,
    lm,
    matrix,
    mean,
    numeric,
    order,
    pmax,
    rbind,
    rep,
    residuals,
    rev,
    round_,
    sample,
    scale,
    seq,
    sort,
    summary,
    table,
    unique,
    unname,
    which,
    which_max,
    which_min,
)


@pytest.fixture
def d():
    return data_frame(x=c(3, 1, NA, 2), y=c(1, 4, 2, 8), k=seq(1, 4), g=factor(c(1, 2, 1, 2)))


# 1. Vectors pair by position.


def test_operators_pair_by_position_whatever_the_labels():
    assert (c(a=1, b=2) + c(u=10, v=20)).tolist() == [11, 22]
    assert (c(a=1, b=2) + pd.Series([10, 20])).tolist() == [11, 22]
    assert (pd.Series([10, 20]) - c(a=1, b=2)).tolist() == [9, 18]


def test_adding_in_place_pairs_by_position_too():
    x = c(a=1, b=2)
    x += c(u=10, v=20)
    assert x.tolist() == [11, 22]


def test_only_a_single_value_is_recycled(d):
    assert (at(c(a=1, b=2))[2] * d.y).tolist() == [2, 8, 4, 16]
    with pytest.raises(ValueError, match="different lengths"):
        d.y + c(1, 2)


def test_the_same_labels_in_another_order_need_a_choice(d):
    with pytest.raises(ValueError, match="another order"):
        c(a=1, b=2) - c(b=1, a=2)
    with pytest.raises(ValueError, match="another order"):
        d[["x", "y"]] - d[["y", "x"]]
    assert c(a=1, b=2).sub(c(b=1, a=2)).tolist() == [-1, 1]


def test_a_vector_runs_down_the_columns_of_a_frame_or_matrix(d):
    assert (d[["y", "k"]] / d.y).y.tolist() == [1, 1, 1, 1]
    assert (matrix(1, 2, 2) * c(1, 2)).tolist() == [[1, 1], [2, 2]]


def test_factors_with_other_levels_compare_by_label():
    assert mean(factor(c("a", "b")) == factor(c("a", "c"), levels=c("c", "a"))) == 0.5


# 2. Row labels.


def test_a_printed_row_label_is_the_one_that_loc_takes(d):
    part = at(d)[c(4, 2), :]
    assert [line.split()[0] for line in repr(part).splitlines()[1:]] == ["4", "2"]
    assert (d.loc[1, "y"], part.loc[4, "y"]) == (1, 8)


def test_a_users_frame_keeps_its_labels():
    assert at(pd.DataFrame({"a": [5, 6], "b": [7, 8]}))[1, :].index.tolist() == [0]


# 3. Each value lands on its own row.


@pytest.mark.parametrize("labels", [[1, 2, 3, 4], [0, 1, 2, 3], list("dcba")])
def test_residuals_skip_the_row_that_the_fit_dropped(d, labels):
    plain = pd.DataFrame(d).set_axis(labels)
    plain["r"] = residuals(lm("y ~ x", plain))
    assert plain.r.isna().tolist() == [False, False, True, False]


def test_residuals_are_refused_where_labels_repeat(d):
    plain = pd.DataFrame(d).set_axis([1, 1, 2, 2])
    with pytest.raises(IndexError, match="cannot tell"):
        plain["r"] = residuals(lm("y ~ x", plain))


def test_residuals_of_bare_arrays_go_by_position_into_a_frame_labelled_from_zero():
    x, y = np.array([1.0, 2, 4]), np.array([1.0, 5, 2])
    plain, errors = pd.DataFrame({"x": x, "y": y}), residuals(lm("y ~ x"))
    plain["r"] = errors
    assert plain.r.tolist() == errors.tolist()


def test_an_attribute_assigns_a_column(d):
    d.z = d.y * 2
    assert d["z"].tolist() == [2, 8, 4, 16]
    with pytest.raises(AttributeError, match=r'df\["size"\]'):
        d.size = d.y


# 4. Positions count from 1.

POSITIONS = {
    "which": lambda: which(c(False, True)),
    "named which": lambda: which(c(a=False, b=True)),
    "which_max": lambda: which_max(c(1, 2)),
    "order": lambda: order(c(2, 1)),
    "sample": lambda: sample(2),
    "sample of seq": lambda: sample(seq(1, 2)),
    "left out": lambda: -which_min(c(1, 2)),
    "joined": lambda: c(which_min(c(1, 2)), which_max(c(1, 2))),
    "one of several": lambda: next(iter(order(c(2, 1)))),
}


@pytest.mark.parametrize("make", POSITIONS.values(), ids=POSITIONS)
def test_pythons_brackets_refuse_positions(d, make):
    plain = pd.DataFrame({"a": range(4)})
    for target in (c(1, 2, 3), d, d.y, d.loc, d.iloc, d.y.iloc, factor(d.g), plain.iloc, plain.loc, plain.a):
        with pytest.raises(IndexError, match=r"at\(x\)\[k\]"):
            target[make()]
    with pytest.raises(IndexError):
        np.arange(4)[make()]


def test_a_position_less_one_is_an_ordinary_number(d):
    assert ["a", "b"][which_max(c(1, 2)) - 1] == "b"
    assert d.iloc[order(d.y) - 1].equals(at(d)[order(d.y), :])


# 5. Missing values spread.


def test_missing_values_spread(d):
    assert math.isnan(mean(d.x))
    assert mean(d.x, na_rm=True) == 2
    assert identical(ifelse(d.x > 1, "a", "b").tolist(), ["a", "b", NA, "a"])
    assert is_na(d[["x", "y"]] > 1).x.tolist() == [False, False, True, False]


def test_a_missing_flag_is_never_read_as_true():
    with pytest.raises(ValueError, match="missing value where TRUE/FALSE needed"):
        bool(c(NA) > 0)
    with pytest.raises(ValueError, match="ifelse"):
        np.where(c(1, NA) > 0, "a", "b")


def test_a_report_of_differences_is_not_true():
    with pytest.raises(ValueError, match="isTRUE"):
        bool(all_equal(1, 2))


# 6. Operators and assignments.


def test_a_caret_is_refused(d):
    for x in (seq(1, 3), d.k, d[["k"]], table(d.g), table(d.g, d.g)):
        with pytest.raises(TypeError, match=r"x\*\*2"):
            x ^ 2


def test_comparisons_without_brackets_are_refused(d):
    with pytest.raises(TypeError, match="brackets"):
        _ = (d.y > 1) & d.k == 2
    with pytest.raises(TypeError, match="brackets"):
        _ = ~d.k == 2


def test_a_factor_equals_its_label_as_a_number_and_as_text(d):
    assert (d.g == 1).tolist() == (d.g == "1").tolist() == [True, False, True, False]


def test_in_searches_the_values_of_a_column(d):
    assert 8 in d.y
    assert 3 not in d.y
    with pytest.raises(TypeError, match="is_element"):
        _ = d.y in c(1, 2, 3, 4)


def test_pythons_sum_refuses_a_matrix_or_table(d):
    for tab in (table(d.g, d.g), matrix(seq(1, 4), 2), rbind(a=c(1, 2), b=c(3, 4))):
        with pytest.raises(TypeError, match=r"sum_\(\)"):
            sum(diag(tab)) / sum(tab)


def test_an_assignment_never_truncates():
    numbers, words, whole = rep(0, 2), c("a", "b"), as_integer(c(1, 2))
    numbers[0], words[0] = 0.5, "a longer text"
    assert (numbers[0], words[0]) == (0.5, "a longer text")
    with pytest.raises(TypeError, match="truncate"):
        whole[0] = 0.5


@pytest.mark.parametrize(
    "line", ["at(d.y)[1] = 0", "d.y[d.y > 1] = 0", "at(d)[1:2, :].y = 0", "d[d.y > 1]['y'] = 0"]
)
def test_an_assignment_to_a_copy_points_to_at(d, line):
    with pytest.raises(TypeError, match=r"at\(df\)\[i, "):
        exec(line, {**vars(rlike), "d": d})


@pytest.mark.parametrize("line", ["names(d)[0] = 'a'", "at(colnames(d))[1] = 'a'", "levels(d.g)[0] = 'a'"])
def test_an_assignment_to_names_is_refused(d, line):
    with pytest.raises(TypeError, match="no replacement functions"):
        exec(line, {**vars(rlike), "d": d})


def test_an_assignment_through_a_list_or_a_row_works():
    held, words = list_(x=c(1, 2)), matrix("a", 2, 2)
    at(held.x)[1] = 0
    words[0][1] = "b"
    assert (held.x[0], words[0, 1]) == (0, "b")


def test_a_local_vector_cannot_grow():
    x = c(1, 2)
    with pytest.raises(ValueError, match=r"numeric\(n\)"):
        at(x)[3] = 1
    assert x.tolist() == [1, 2]


def test_a_loop_from_zero_is_refused():
    x = numeric(2)
    with pytest.raises(IndexError, match="counts from 1"):
        at(x)[0] = 1


def test_a_failed_assignment_leaves_the_frame_whole(d):
    before = copy.deepcopy(d)
    with pytest.raises(ValueError, match="replacement"):
        at(d)[1:2, c("x", "y")] = list_(0, c(1, 2, 3))
    assert identical(d, before)


# 7. Nothing changes behind the user's back.


def test_a_fit_does_not_follow_its_data(d):
    fit = lm("y ~ k", d)
    before = repr(summary(fit))
    at(d)[1, "y"] = 100
    assert repr(summary(fit)) == before


@pytest.mark.parametrize(
    "function",
    [
        c,
        as_numeric,
        as_vector,
        unname,
        sort,
        rev,
        unique,
        cumsum,
        pmax,
        round_,
        abs_,
        lambda x: at(x)[:],
        lambda x: rep(x, 1),
        lambda x: ifelse(x > 0, x, 0),
        lambda x: scale(x, False, False),
    ],
)
def test_a_result_shares_no_memory_with_its_input(function):
    x = c(1, 2, 3)
    assert not np.shares_memory(function(x), x)
    assert x.tolist() == [1, 2, 3]


def test_a_column_taken_from_a_frame_is_the_users_own(d):
    y = d.y
    at(y)[1] = 0
    assert (y.iloc[0], d.y.iloc[0]) == (0, 1)
