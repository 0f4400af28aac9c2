"""Best subsets: against a fit of every subset, and bad input."""

from itertools import combinations

import numpy as np
import pytest

from rlike import coef, data, lm, regsubsets, summary
from rlike.inference.subsets import sweeps


def best_rss(x, y, size, nbest):
    fits = [
        np.linalg.lstsq(np.c_[np.ones(len(y)), x[:, kept]], y)
        for kept in combinations(range(x.shape[1]), size)
    ]
    return sorted(fit[1][0] for fit in fits if fit[2] == size + 1)[:nbest]


@pytest.mark.filterwarnings("ignore:.*linear dependencies")
@pytest.mark.parametrize("seed", range(16))
def test_branch_and_bound_misses_no_subset(seed):
    generator = np.random.default_rng(seed)
    n_rows, nbest = (8 if seed % 8 == 7 else 30), 1 + seed % 3
    x = generator.normal(size=(n_rows, 9)) + generator.normal(size=(n_rows, 1)) * (seed % 4)
    if seed % 2:
        x[:, 7:] = x[:, :2] + x[:, 2:4]
    y = x[:, :3].sum(axis=1) * (seed % 5) + generator.normal(size=n_rows)
    expected = [rss for size in range(1, 6) for rss in best_rss(x, y, size, nbest)]
    np.testing.assert_allclose(summary(regsubsets(x, y, nbest=nbest, nvmax=5)).rss, expected, rtol=1e-7)


@pytest.mark.parametrize("seed", range(24))
def test_sweeps_find_what_the_tree_finds(seed, monkeypatch):
    generator = np.random.default_rng(seed)
    width = (1, 2, 7, 16)[seed % 4]
    x = generator.normal(size=(40, width)) + generator.normal(size=(40, 1)) * (seed % 5) + 100 * (seed % 2)
    y = x[:, :4].sum(axis=1) * (seed % 3) + generator.normal(size=40)
    options = {"nbest": (1, 3, 20)[seed % 3], "nvmax": 4 if seed > 15 else None}
    swept = summary(regsubsets(x, y, **options))
    monkeypatch.setattr(sweeps, "_MOST_CELLS", 0)
    factored = summary(regsubsets(x, y, **options))
    np.testing.assert_array_equal(swept.which, factored.which)
    np.testing.assert_allclose(swept.rss, factored.rss, rtol=1e-11)


@pytest.mark.parametrize("method", ["forward", "backward"])
@pytest.mark.parametrize("signal", [0, 1, 1e5])
def test_stepwise_searches_take_the_best_single_step(method, signal):
    generator = np.random.default_rng(3)
    x = generator.normal(size=(30, 8)) + 20 * generator.normal(size=(30, 1))
    y = signal * x[:, 5] + generator.normal(size=30)
    held, expected = set() if method == "forward" else set(range(8)), {8: best_rss(x, y, 8, 1)[0]}
    for _ in range(7):
        options = [sorted(held ^ {j}) for j in range(8) if (j in held) == (method == "backward")]
        rss, chosen = min((best_rss(x[:, option], y, len(option), 1)[0], option) for option in options)
        held, expected[len(chosen)] = set(chosen), rss
    found = summary(regsubsets(x, y, method=method)).rss
    np.testing.assert_allclose(found, [expected[size] for size in range(1, 9)], rtol=1e-8)


@pytest.mark.filterwarnings("ignore:.*linear dependencies")
@pytest.mark.parametrize("method", ["exhaustive", "forward", "backward"])
def test_coefficients_are_those_of_the_marked_columns_when_one_is_aliased(method):
    cars = data("mtcars")
    found = regsubsets("mpg ~ hp + drat + I(hp + drat) + wt + qsec", data=cars, method=method)
    np.testing.assert_allclose(coef(found, 1), coef(lm("mpg ~ wt", data=cars)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(5))
def test_an_exact_fit_is_not_said_to_beat_itself(seed):
    x = np.random.default_rng(seed).normal(size=(30, 4))
    found = regsubsets(x, x @ [1000, 100, 10, 1], method="forward", nbest=2)
    assert summary(found).rss[-1] < 1e-18


def test_the_printout_flags_the_column_that_was_forced_in():
    lines = repr(regsubsets("mpg ~ hp + drat + wt", data=data("mtcars"), force_in="wt")).splitlines()
    assert [line.split()[0] for line in lines if "TRUE" in line] == ["wt"]


def test_a_search_that_cannot_finish_is_refused():
    x = np.random.default_rng(1).normal(size=(200, 81))
    with pytest.raises(ValueError, match="too many to finish"):
        regsubsets(x[:, 1:], x[:, 0], nvmax=40, really_big=True)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"x": "mpg ~ . - 1"}, "intercept=False"),
        ({"x": "mpg ~ 1"}, "no columns to choose from"),
        ({"x": "factor(am) ~ wt + hp"}, "factor"),
        ({"nvmax": 0}, "at least 1"),
        ({"force_in": 0}, "positions from 1 to 10"),
        ({"force_in": "wgt"}, "did you mean 'wt'"),
        ({"force_in": [1, 2], "nvmax": 2}, "raise nvmax"),
        ({"method": "seqrep"}, "should be one of"),
        ({"weights": "-wt"}, "negative weights"),
        ({"x": np.ones((3, 2)), "data": [1, 2]}, "different lengths"),
        ({"x": np.eye(3), "data": [1, 2, np.nan]}, "NA/NaN/Inf in 'y'"),
    ],
)
def test_regsubsets_refuses(changes, message):
    with pytest.raises((ValueError, TypeError), match=message):
        regsubsets(**{"x": "mpg ~ .", "data": data("mtcars")} | changes)


def test_an_id_counts_from_one():
    with pytest.raises(IndexError, match="from 1 to 8"):
        coef(regsubsets("mpg ~ .", data=data("mtcars")), 0)
