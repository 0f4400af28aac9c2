import copy
import pickle

import numpy as np
import pandas as pd
import pytest

import rlike as r
from rlike.tabular.intervals import cut_breaks


@pytest.fixture
def rows():
    rng = np.random.default_rng(3)
    n = 3000
    return r.data_frame(
        y=np.where(rng.random(n) < 0.01, np.nan, rng.normal(size=n)),
        few=rng.choice(list("abc"), n),
        some=rng.integers(0, 50, n),
        many=rng.integers(0, 700, n),
    )


def test_tables_agree_with_pandas_when_cells_outnumber_a_small_integer(rows):
    plain = pd.DataFrame(rows)
    expected = pd.crosstab(plain["few"], plain["some"]).to_numpy()
    assert np.array_equal(r.table(rows.few, rows["some"]).to_numpy(), expected)
    assert np.array_equal(r.xtabs("~ few + some", rows).to_numpy(), expected)


def test_aggregate_agrees_with_pandas(rows):
    expected = pd.DataFrame(rows).dropna().groupby(["some", "few"])["y"].median()
    np.testing.assert_allclose(r.aggregate("y ~ few + some", rows, r.median).y.to_numpy(), expected)


def test_binding_the_parts_of_a_split_gives_the_rows_back(rows):
    assert r.rbind(*r.split(rows, rows.few)).sort_index().equals(rows)


def test_learned_breaks_cut_other_data_under_the_same_labels(rows):
    again = r.cut(r.head(rows.y), cut_breaks(rows.y, 4))
    assert repr(again) == repr(r.head(r.cut(rows.y, 4)))


def test_solve_inverts():
    a = np.random.default_rng(1).normal(size=(6, 6))
    np.testing.assert_allclose(np.asarray(r.solve(a) @ a), np.eye(6), atol=1e-12)


def test_pythons_max_as_fun_does_not_step_over_a_missing_value():
    assert np.isnan(r.apply(r.rbind(r.c(1, r.NA, 0)), 1, max)[0])


def test_columns_pair_by_position_whatever_their_labels():
    shuffled = pd.Series([10, 20, 30], index=[2, 0, 1], name="b")
    assert r.data_frame(a=pd.Series([1, 2, 3]), b=shuffled).b.tolist() == [10, 20, 30]


@pytest.mark.parametrize(
    "derive",
    [r.t, r.as_matrix, r.head, r.tail, r.diag, r.cbind, r.rbind, r.matrix, r.na_omit, r.as_data_frame],
    ids=lambda function: function.__name__,
)
def test_a_result_shares_no_memory_with_its_input(derive):
    source = np.arange(9.0).reshape(3, 3)
    assert not np.shares_memory(np.asarray(derive(source)), source)


def test_a_function_that_writes_to_its_argument_leaves_the_input_alone():
    def spoil(values):
        values[0] = -1
        return 0

    source = np.ones((2, 2))
    r.apply(source, 1, spoil)
    r.tapply(source[0], ["a", "b"], spoil)
    assert (source == 1).all()


@pytest.mark.parametrize(
    "make",
    [
        r.summary,
        lambda d: r.summary(d.y),
        lambda d: r.by(d, d.few, r.nrow),
        lambda d: r.table(d.few, d.y > 0, d["some"] > 9),
        lambda d: r.aggregate("y ~ few", d, r.quantile),
    ],
)
def test_results_survive_copy_and_pickle(rows, make):
    result = make(rows)
    for twin in (copy.copy(result), copy.deepcopy(result), pickle.loads(pickle.dumps(result))):
        assert repr(twin) == repr(result)


@pytest.mark.parametrize("function", [r.summary, r.table, r.head, r.as_matrix, r.na_omit])
def test_a_polars_frame_counts_as_a_data_frame(function):
    polars = pytest.importorskip("polars")
    columns = {"x": [1.0, 2.0, 2.0], "g": ["a", "b", "a"]}
    assert repr(function(polars.DataFrame(columns))) == repr(function(r.data_frame(columns)))


def test_dates_keep_their_type_as_groups_and_in_summaries(capsys):
    days = r.data_frame(day=pd.to_datetime(["2020-01-05", "2020-01-01", "2020-01-05"]), y=[1, 2, 4])
    assert repr(r.aggregate("y ~ day", days, r.sum_)).splitlines()[1:] == ["1 2020-01-01 2", "2 2020-01-05 5"]
    assert r.summary(days.day)["Mean"] == "2020-01-03"
    r.str_(days)
    assert ' $ day: Date, format: "2020-01-05" "2020-01-01" ...' in capsys.readouterr().out


@pytest.mark.parametrize("join", [r.cbind, r.data_frame])
def test_long_frames_that_share_columns_do_not_change_each_other(join):
    n = 30_000
    source, added = r.data_frame(x=np.zeros(n), g=r.gl(2, n / 2)), np.zeros(n)
    joined = join(source, z=added)
    joined.iloc[0] = [1.0, "2", 1.0]
    r.at(source)[2, 1] = 5
    added[2] = 7
    assert r.head(source, 3).to_numpy().tolist() == [[0, "1"], [5, "1"], [0, "1"]]
    assert r.head(joined, 3).to_numpy().tolist() == [[1, "2", 1], [0, "1", 0], [0, "1", 0]]
    assert added[0] == 0


def test_the_parts_of_a_split_do_not_change_each_other(rows):
    before, parts = rows.copy(), r.split(rows, rows.few)
    first = parts.a
    first["y"] = 0.0
    first.iloc[-1, 2] = -1
    assert rows.equals(before)
    assert parts.b.equals(rows[rows.few == "b"])


@pytest.mark.parametrize("options", [{}, {"right": False}, {"include_lowest": True}, {"labels": False}])
def test_a_long_vector_is_cut_as_a_short_one_is(options):
    x, breaks = r.c(r.NA, -r.Inf, 0, 0.5, 1, 2, 3, r.Inf), r.c(0, 1, 2, r.Inf)
    assert repr(r.tail(r.cut(r.rep(x, 5000), breaks, **options), 8)) == repr(r.cut(x, breaks, **options))


@pytest.mark.parametrize("operation", [r.union, r.intersect, r.setdiff])
def test_sets_of_whole_numbers_equal_those_of_fractions(rows, operation):
    x, y = rows.many - 300.0, rows["some"] * 20.0
    assert np.array_equal(operation(x, y) + 0.5, operation(x + 0.5, y + 0.5))


@pytest.mark.parametrize("symbol", "+-*/")
def test_outer_of_an_operator_equals_that_of_a_function(symbol):
    x, y = r.matrix(r.c(1, 0, r.NA, r.Inf), 2), r.c(0, -2, 5)
    function = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide}[symbol]
    np.testing.assert_array_equal(r.outer(x, y, symbol), r.outer(x, y, function))


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("na_rm", [False, True])
def test_the_margins_of_a_large_matrix(order, na_rm):
    rng = np.random.default_rng(1)
    cells = np.asarray(rng.normal(size=(9000, 4)).round(2), order=order)
    cells[7], cells[9, 0] = [np.nan, np.nan, 1, 2], np.inf
    total, average = (np.nansum, np.nanmean) if na_rm else (np.sum, np.mean)
    for axis, sums, means in [(0, r.colSums, r.colMeans), (1, r.rowSums, r.rowMeans)]:
        np.testing.assert_allclose(sums(cells, na_rm), total(cells, axis), atol=1e-11)
        np.testing.assert_allclose(means(cells, na_rm), average(cells, axis), atol=1e-14)


@pytest.mark.parametrize("n", [6, 30_000])
@pytest.mark.parametrize(
    "code",
    [
        "rbind(d)",
        "cbind(d)",
        "as_data_frame(d)",
        "data_frame(a=d.x, b=d.g, e=d.k)",
        "transform(d, x=d.x, g=d.g, k='k')",
        "na_omit(d)",
        "subset(d, True)",
        "head(d, Inf)",
        "split(d, d.g)[0]",
    ],
)
def test_assignment_into_a_result_or_its_source_leaves_the_other_alone(code, n):
    d = r.data_frame(x=np.zeros(n), g=r.gl(2, n / 2), k=pd.array(np.zeros(n, int), dtype="Int64"))
    first, second = (eval(code, vars(r) | {"d": d}) for _ in range(2))
    for j, value in enumerate([1, "2", 1], 1):
        r.at(first)[1, j] = value
        r.at(d)[2, j] = value
    assert d.iloc[0].tolist() == first.iloc[1].tolist() == second.iloc[0].tolist() == [0, "1", 0]
    assert second.iloc[1].tolist() == [0, "1", 0]
