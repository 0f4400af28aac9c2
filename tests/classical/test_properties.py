import itertools
import math
import pickle

import numpy as np
import pytest
from scipy import special, stats

import rlike as r
from rlike.classical.patefield import random_tables

SEEDS = range(5)


def normal(seed, *sizes):
    generator = np.random.default_rng(seed)
    return [generator.normal(size=size) for size in sizes]


@pytest.mark.parametrize("n", [12, 20_000])
def test_pooled_t_is_the_t_of_the_correlation_with_the_group(n):
    x, y = (1e6 + sample for sample in normal(0, n, n + 3))
    correlation = r.cor_test(np.append(x, y), np.repeat([1, 0], [n, n + 3]))
    assert r.t_test(x, y, var_equal=True).p_value == pytest.approx(correlation.p_value, rel=1e-6)


@pytest.mark.parametrize("alternative", ["two.sided", "less", "greater"])
def test_bound_of_the_t_interval_is_just_rejected(alternative):
    x, y = normal(1, 9, 14)
    bound = r.t_test(x, y, alternative, conf_level=0.9).conf_int[int(alternative == "less")]
    assert r.t_test(x, y, alternative, mu=bound).p_value == pytest.approx(0.1)


@pytest.mark.parametrize("seed", SEEDS)
def test_exact_p_values_agree_with_scipy(seed):
    x, y, z = normal(seed, 30, 41, 30)
    kendall = stats.kendalltau(x, z, method="exact")
    assert r.wilcox_test(x, y).p_value == pytest.approx(stats.mannwhitneyu(x, y, method="exact").pvalue)
    assert r.wilcox_test(x).p_value == pytest.approx(stats.wilcoxon(x, method="exact").pvalue)
    assert r.cor_test(x, z, method="kendall").p_value == pytest.approx(kendall.pvalue)
    assert r.ks_test(x, y).p_value == pytest.approx(stats.ks_2samp(x, y).pvalue)
    assert r.binom_test(seed * 9, 70, 0.3).p_value == pytest.approx(stats.binomtest(seed * 9, 70, 0.3).pvalue)


def test_exact_smirnov_test_with_ties_counts_every_split():
    pooled = np.array([1, 2, 2, 4, 2, 3, 4, 5, 5])
    splits = [list(chosen) for chosen in itertools.combinations(range(9), 4)]
    tests = [r.ks_test(pooled[chosen], np.delete(pooled, chosen)) for chosen in splits]
    distances = np.array([test.statistic.item() for test in tests])
    assert tests[0].p_value == pytest.approx(np.mean(distances >= distances[0] - 1e-9))


@pytest.mark.parametrize("seed", SEEDS)
def test_fisher_test_adds_up_the_rarer_tables(seed):
    table = np.random.default_rng(seed).integers(1, 6, (2, 4))
    totals, drawn = table.sum(axis=0), table[0].sum()
    rows = [row for row in itertools.product(*map(range, totals + 1)) if sum(row) == drawn]
    chance = stats.multivariate_hypergeom(totals, drawn).pmf
    rarer = chance(rows)[chance(rows) <= chance(table[0]) * (1 + 1e-7)]
    assert r.fisher_test(table).p_value == pytest.approx(rarer.sum())
    assert r.fisher_test(table.T).p_value == pytest.approx(rarer.sum())


def test_result_survives_pickling_and_later_changes_to_its_data():
    counts = np.array([[12.0, 30.0], [25.0, 19.0]])
    results = [r.chisq_test(counts), r.fisher_test(counts)]
    counts[0, 0] = 0
    chi_squared, fisher = pickle.loads(pickle.dumps(results))
    assert chi_squared.observed[0, 0] == 12
    assert repr(fisher) == repr(results[1])


def test_field_that_a_test_lacks_is_none_and_a_misspelt_one_is_named():
    result = r.shapiro_test([1, 2, 4, 8])
    assert result.conf_int is None
    with pytest.raises(AttributeError, match="did you mean 'p_value'"):
        _ = result.pvalue


def test_fisher_test_keeps_the_digits_of_a_tiny_p_value():
    arrangements = math.factorial(90) // math.factorial(30) ** 3
    assert r.fisher_test(30 * np.eye(3)).p_value == pytest.approx(6 / arrangements, rel=1e-9, abs=0)


@pytest.mark.parametrize("seed", SEEDS)
def test_fisher_test_of_three_rows_counts_every_order(seed):
    rows, columns = np.repeat(range(3), [2, 2, 3]), np.random.default_rng(seed).permutation(7) % 4
    orders = np.array([columns, *itertools.permutations(columns)])
    tables = np.eye(12, dtype=int)[4 * rows + orders].sum(axis=1)
    rarity = special.factorial(tables).prod(axis=1)
    assert r.fisher_test(rows, columns).p_value == pytest.approx(np.mean(rarity[1:] >= rarity[0]))


@pytest.mark.parametrize(
    "table",
    [
        [[3, 1], [2, 4]],
        [[400, 900, 30], [700, 20, 500]],
        [[5, 0, 0], [0, 1, 0], [0, 0, 1]],
        [[2, 1, 1], [20, 2, 1], [9, 1, 2], [11, 0, 1]],
    ],
)
def test_many_random_tables_are_those_drawn_one_by_one(table):
    r.set_seed(1)
    together, following = random_tables(np.array(table), 900), r.runif(1)
    r.set_seed(1)
    assert together.tolist() == [random_tables(np.array(table), 1)[0].tolist() for _ in range(900)]
    assert r.runif(1) == following


@pytest.mark.parametrize("alternative", ["two.sided", "less", "greater"])
@pytest.mark.parametrize("shift", [0, 0.8, 20])
def test_exact_smirnov_tail_agrees_with_scipy(alternative, shift):
    x, y = normal(2, 150, 40)
    expected = stats.ks_2samp(x, y + shift, alternative, method="exact").pvalue
    assert r.ks_test(x, y + shift, alternative=alternative).p_value == pytest.approx(expected, 1e-9, 0)


@pytest.mark.parametrize("n", [1, 2, 5, 30, 99, 140, 141])
def test_exact_kolmogorov_tail_agrees_with_scipy(n):
    for shift in np.linspace(0, 1.5, 16):
        test = r.ks_test(normal(n, n)[0] + shift, "pnorm", exact=True)
        assert test.p_value == pytest.approx(stats.kstwo.sf(test.statistic.item(), n), 1e-9, 0)
