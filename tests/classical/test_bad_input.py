import numpy as np
import pytest

import rlike as r

X = [1.0, 3.0, 4.0, 9.0]
FRAME = {"y": X, "g": ["a", "b", "c", "a"]}
LARGE = np.arange(20_000.0)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: r.t_test("y ~ g", FRAME), "exactly 2 levels, but g has 3: a, b, c"),
        (lambda: r.t_test(X, X[:3], paired=True), "they have 4 and 3 values"),
        (lambda: r.t_test([1, r.NA]), "needs 2 or more that are not missing, and has 1"),
        (lambda: r.t_test(X, r.factor(X)), "'y' must be numeric, but it is a factor"),
        (lambda: r.t_test(X, data=FRAME), "go with a formula"),
        (lambda: r.t_test("y ~ g", "less", data=FRAME), "by its name"),
        (lambda: r.t_test(X, alternative="two-tailed"), '"two.sided", "less", "greater"'),
        (lambda: r.bartlett_test(r.factor(X), [1, 1, 2, 2]), "it is a factor"),
        (lambda: r.chisq_test([3, -1]), "a negative count"),
        (lambda: r.chisq_test(np.eye(2), p=[0.5, 0.5]), "'p' goes with a vector"),
        (lambda: r.chisq_test(np.eye(2), False), "already a table"),
        (lambda: r.chisq_test([9, 9], simulate_p_value=True, B=0), "at least 1"),
        (lambda: r.fisher_test(np.eye(3), alternative="less"), "no one-sided test"),
        (lambda: r.fisher_test(np.zeros((2, 3)), simulate_p_value=True), "non-zero row marginals"),
        (lambda: r.chisq_test(np.array([[1.5, 1.5], [1, 1]]), simulate_p_value=True), "whole numbers"),
        (lambda: r.ks_test(X, "qexp2"), "was not found"),
        (lambda: r.ks_test(X, np.exp), "must be a distribution function"),
        (lambda: r.ks_test(X, X, sd=2), "unused argument"),
        (lambda: r.p_adjust([0.2, 5]), "between 0 and 1"),
        (lambda: r.fisher_test(20 + 9 * np.eye(8)), "simulate_p_value=True"),
        (lambda: r.wilcox_test(LARGE, LARGE + 0.5, exact=True), "exact=False"),
        (lambda: r.wilcox_test(LARGE + 1, exact=True), "exact=False"),
        (lambda: r.cor_test(LARGE, LARGE, method="kendall", exact=True), "exact=False"),
        (lambda: r.ks_test(LARGE, LARGE, exact=True), "exact=False"),
    ],
)
def test_error_names_the_cause_or_the_way_out(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()
