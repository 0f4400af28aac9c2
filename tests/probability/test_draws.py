import numpy as np
import pandas as pd
import pytest

import rlike
from rlike import Caution, jitter, rbinom, replicate, runif, sample, sample_frac, sample_n, set_seed
from rlike.core import session

SAMPLERS = [
    ("rnorm", 1, 2), ("rexp", 2), ("rgamma", 0.3), ("rgamma", 2), ("rt", 4), ("rbeta", 2, 3), ("rpois", 3),
    ("rpois", 12), ("rbinom", 9, 0.4), ("rbinom", 300, 0.7), ("rnbinom", 2, 0.1), ("rgeom", 0.1),
]  # fmt: skip


@pytest.mark.parametrize("sampler", SAMPLERS, ids=str)
def test_draws_in_arrays_equal_draws_one_at_a_time(sampler):
    draw, parameters = getattr(rlike, sampler[0]), sampler[1:]
    set_seed(5)
    together = [*draw(1200, *parameters), runif(1)]
    set_seed(5)
    singly = [*(draw(1, *parameters) for _ in range(1200)), runif(1)]
    np.testing.assert_allclose(together, singly, rtol=1e-12, atol=1e-14)


@pytest.mark.parametrize("population", [7, 450, 70000])
def test_a_short_sample_begins_the_whole_permutation(population):
    set_seed(3)
    whole = list(sample(population))
    set_seed(3)
    assert list(sample(population, 5)) == whole[:5]
    assert sorted(whole) == list(range(1, population + 1))


def test_numpy_keeps_its_own_stream():
    np.random.seed(1)
    expected = np.random.random()
    np.random.seed(1)
    set_seed(2)
    runif(5)
    assert np.random.random() == expected


def test_sessions_without_a_seed_differ():
    first = list(runif(4))
    session.reset()
    assert list(runif(4)) != first


def test_changing_draws_leaves_the_stream_alone():
    set_seed(1)
    expected = list(runif(6))
    set_seed(1)
    runif(3)[:] = 0
    assert list(runif(3)) == expected[3:]


def test_r_s_overflow_is_repeated_only_under_a_seed_and_with_a_caution():
    assert np.var(rbinom(50000, 2e9, 0.5)) / 5e8 == pytest.approx(1, abs=0.05)
    set_seed(1)
    with pytest.warns(Caution, match="too heavy"):
        assert np.var(rbinom(50000, 2e9, 0.5)) / 5e8 > 1.1


def test_sampled_positions_refuse_python_s_indexing():
    with pytest.raises(IndexError, match="count from 1"):
        pd.DataFrame({"x": range(9)}).iloc[sample(8, 3)]


def test_a_shuffled_column_stays_shuffled_in_its_frame():
    rows = pd.DataFrame({"x": np.arange(30.0)})
    set_seed(1)
    rows["y"] = sample(rows.x)
    assert sorted(rows.y) == list(rows.x) != list(rows.y)


def test_rows_are_weighted_by_a_named_column():
    rows = pd.DataFrame({"w": [0, 1, 0]})
    assert list(sample_n(rows, 4, replace=True, weight="w").w) == [1] * 4


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: runif(1e12), "invalid arguments: n must be a count"),
        (lambda: rlike.rnbinom(1, np.inf, 0.5), "must be finite"),
        (lambda: sample(1e16, 1), "invalid first argument"),
        (lambda: sample(1e12), "invalid 'size'"),
        (lambda: sample_n([1, 2], 1), "must be a data frame"),
        (lambda: sample_n(pd.DataFrame({"x": [1]}), 2), "less than or equal to 1"),
        (lambda: sample_frac(pd.DataFrame({"x": [1]}), 70), "less or equal to one"),
        (lambda: replicate(3, runif(1)), "lambda"),
        (lambda: jitter(["a"]), "'x' must be numeric"),
        (lambda: set_seed(2**31), "not a valid integer"),
        (lambda: set_seed(1, kind="L'Ecuyer-CMRG"), "not implemented"),
    ],
)
def test_bad_arguments_are_refused(mistake, words):
    with pytest.raises((TypeError, ValueError, NotImplementedError), match=words):
        mistake()


@pytest.mark.parametrize(
    ("name", "fixed", "top"),
    [("rpois", (), 40), ("rgamma", (), 6), ("rbinom", (200,), 1), ("rbinom", (9000,), 1)],
)
def test_draws_with_their_own_parameters_do_not_depend_on_how_many_are_made(name, fixed, top):
    draw, parameters = getattr(rlike, name), np.random.default_rng(1).uniform(0, top, 20_000)
    set_seed(5)
    together = [*draw(len(parameters), *fixed, parameters), runif(1)]
    set_seed(5)
    apart = [[draw(1, *fixed, x) for x in parameters[:2000]], draw(18_000, *fixed, parameters[2000:])]
    np.testing.assert_allclose(together, [*np.concatenate(apart), runif(1)], rtol=1e-12)


def test_many_constant_draws_use_no_random_numbers():
    rlike.set_seed(1)
    assert not np.any(rlike.rchisq(500, 0, ncp=0))
    assert rlike.runif(1) == pytest.approx(0.2655087, abs=1e-7)


@pytest.mark.parametrize("sampler", [*SAMPLERS, ("rf", 3, 9), ("rbinom", 9000, 0.2)], ids=str)
def test_draws_do_not_depend_on_how_they_are_split_into_calls(sampler):
    draw, parameters = getattr(rlike, sampler[0]), sampler[1:]
    set_seed(6)
    together = [*draw(6000, *parameters), runif(1)]
    set_seed(6)
    apart = [draw(count, *parameters) for count in (4, 13, 33, 50, 900) * 6]
    np.testing.assert_allclose(together, [*np.concatenate(apart), runif(1)], rtol=1e-12, atol=1e-14)


def test_a_long_run_of_rejections_may_pass_the_end_of_a_short_block():
    set_seed(1)
    together = rlike.rgamma(24000, 1)
    set_seed(1)
    np.testing.assert_allclose(
        np.concatenate([rlike.rgamma(12, 1) for _ in range(2000)]), together, rtol=1e-12
    )


@pytest.mark.parametrize("population", [400, 32769, 65700])
def test_few_and_many_distinct_draws_begin_alike(population):
    set_seed(3)
    many = list(sample(population + 1, min(population + 1, 900)))
    set_seed(3)
    assert list(sample(population + 1, 400)) == many[:400]
