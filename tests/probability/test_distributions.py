import numpy as np
import pytest

import rlike
from rlike import dgamma, dnbinom, pnorm, qnorm

CONTINUOUS = {
    "norm": (1, 2), "t": (4.5,), "chisq": (3,), "f": (4, 9), "exp": (2,), "gamma": (2.5, 3),
    "beta": (2, 5), "logis": (1, 2), "lnorm": (0.5, 0.8), "weibull": (1.5, 2), "unif": (-1, 3),
}  # fmt: skip
COUNTS = {"binom": (30, 0.3), "pois": (6.5,), "geom": (0.2,), "nbinom": (2.5, 0.3), "hyper": (20, 30, 25)}
ALL = CONTINUOUS | COUNTS
CHANCES = np.linspace(0.01, 0.99, 15)


def call(kind, name, x, **options):
    return np.asarray(getattr(rlike, kind + name)(x, *ALL[name], **options))


@pytest.mark.parametrize("name", CONTINUOUS)
@pytest.mark.parametrize("lower", [True, False])
def test_a_tail_undoes_its_quantile(name, lower):
    x = call("q", name, CHANCES, lower_tail=lower)
    np.testing.assert_allclose(call("p", name, x, lower_tail=lower), CHANCES, rtol=1e-10)


@pytest.mark.parametrize("name", sorted(set(CONTINUOUS) - {"beta", "unif"}))
def test_logarithms_reach_past_underflow(name):
    logs = np.array([-1e-30, -0.5, -150, -650, -1500])
    x = call("q", name, logs[1:], lower_tail=False, log_p=True)
    np.testing.assert_allclose(call("p", name, x, lower_tail=False, log_p=True), logs[1:], rtol=1e-10)
    assert call("q", name, logs[0], log_p=True) == pytest.approx(call("q", name, 1e-30, lower_tail=False))


@pytest.mark.parametrize("name", CONTINUOUS)
def test_the_density_is_the_slope_of_the_tail(name):
    x = call("q", name, CHANCES)
    slope = (call("p", name, x + 1e-6) - call("p", name, x - 1e-6)) / 2e-6
    np.testing.assert_allclose(call("d", name, x), slope, rtol=1e-6)


@pytest.mark.parametrize("name", COUNTS)
def test_masses_add_up_to_the_tail_whose_quantile_is_the_count(name):
    counts = np.arange(16)
    tails = call("p", name, counts)
    np.testing.assert_allclose(call("d", name, counts).cumsum(), tails, rtol=1e-12)
    np.testing.assert_array_equal(call("q", name, tails), counts)


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("kind", "dpq")
def test_one_number_gives_the_float_that_an_array_holds(kind, name):
    values = [0, 0.3, 1, np.nan] if kind == "q" else [-np.inf, -1, 0, 1, 7, np.inf, np.nan]
    singly = [getattr(rlike, kind + name)(x, *ALL[name]) for x in values]
    assert {type(x) for x in singly} == {float}
    np.testing.assert_allclose(singly, call(kind, name, values), rtol=1e-14)


def test_the_warning_names_the_values_outside_the_domain():
    with pytest.warns(UserWarning, match="NaNs produced.* p = 95, mean = 0, sd = 1"):
        assert np.isnan(np.asarray(qnorm([0.5, 95]))).tolist() == [False, True]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: pnorm(1, lower_tail="FALSE"), "invalid 'lower_tail'"),
        (lambda: pnorm(1, log_p=[True, False]), "invalid 'log_p'"),
        (lambda: dgamma(1, "two"), "'shape' must be numeric"),
        (lambda: dnbinom(1, 2), '"prob" is missing'),
    ],
)
def test_bad_arguments_are_named(mistake, words):
    with pytest.raises((TypeError, ValueError), match=words):
        mistake()


@pytest.mark.parametrize("name", COUNTS)
@pytest.mark.parametrize("lower", [True, False])
def test_a_table_of_counts_gives_what_each_gives_alone(name, lower):
    counts, chances = np.arange(200) % 35 - 2, np.append(np.linspace(0, 1, 60), [1e-40, 1 - 1e-15])
    for kind, values, options in [
        ("d", counts, {}),
        ("p", counts, {"lower_tail": lower}),
        ("q", chances, {"lower_tail": lower}),
    ]:
        singly = [call(kind, name, x, **options) for x in values]
        np.testing.assert_allclose(call(kind, name, values, **options), singly, rtol=1e-13)


@pytest.mark.parametrize("function", [rlike.dgamma, rlike.pt, rlike.qpois])
def test_long_vectors_give_what_their_parts_give(function):
    x, parameter = np.linspace(0, 0.99, 40_000), np.linspace(1, 9, 40_000)
    parts = map(function, np.split(x, 4), np.split(parameter, 4), strict=True)
    np.testing.assert_array_equal(function(x, parameter), np.concatenate(list(parts)))


@pytest.mark.parametrize(("means", "df"), [(2, 2), (7, 27), (300, 900)])
def test_many_tails_of_the_studentized_range_equal_each_alone(means, df):
    x = np.append(np.linspace(0, 9, 40), [30, np.inf])
    for lower, floor in ((True, 0), (False, 2e-13)):
        singly = [rlike.ptukey(q, means, df, lower_tail=lower) for q in x]
        np.testing.assert_allclose(rlike.ptukey(x, means, df, lower_tail=lower), singly, 1e-11, floor)
