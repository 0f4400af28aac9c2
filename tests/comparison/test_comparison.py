"""Properties of the tables of tests, and what they say to bad input."""

import pickle

import numpy as np
import pandas as pd
import pytest

from rlike import (
    Anova,
    TukeyHSD,
    add1,
    anova,
    aov,
    coef,
    data,
    deviance,
    drop1,
    extractAIC,
    glm,
    linearHypothesis,
    lm,
    step,
    stepAIC,
    update,
)


def sample(seed, n=80):
    draw = np.random.default_rng(seed)
    rows = pd.DataFrame(draw.normal(size=(n, 4)), columns=list("abce"))
    rows["g"], rows["h"] = draw.choice(list("pqr"), n), draw.choice(list("uv"), n)
    rows["w"] = draw.uniform(0.5, 2, n)
    rows["y"] = rows.a + (rows.g == "p") * rows.b + draw.normal(size=n)
    rows["count"] = draw.poisson(np.exp(rows.a / 2 + rows.e / 4))
    return rows


def both_kinds(predictors, rows):
    return [
        lm(f"y ~ {predictors}", rows, weights="w", offset="e / 4"),
        glm(f"count ~ {predictors}", rows, family="poisson", weights="w", offset="e / 4"),
    ]


@pytest.mark.parametrize("n", [80, 20_000])
def test_single_term_changes_equal_refits(n):
    for fit in both_kinds("a + g * b + h + I(2 * a)", sample(1, n)):
        for sign, table in (("-", drop1(fit)), ("+", add1(fit, "~ . + c + g:h + I(a + b)"))):
            refits = [update(fit, f". ~ . {sign} {label}") for label in table.index[1:]]
            np.testing.assert_allclose(table.AIC.iloc[1:], [extractAIC(x)[1] for x in refits], rtol=1e-9)


def test_last_term_has_one_test_in_every_table():
    fit = lm("y ~ a + h + g", sample(2), weights="w")
    p_values = [
        anova(fit).loc["g", "Pr(>F)"],
        anova(update(fit, ". ~ . - g"), fit).loc[2, "Pr(>F)"],
        Anova(fit).loc["g", "Pr(>F)"],
        Anova(fit, type=3).loc["g", "Pr(>F)"],
        drop1(fit, test="F").loc["g", "Pr(>F)"],
        linearHypothesis(fit, ["gq", "gr"]).loc[2, "Pr(>F)"],
    ]
    np.testing.assert_allclose(p_values, p_values[0], rtol=1e-10)


def test_tukey_of_two_groups_is_the_t_test():
    fit = aov("y ~ h", sample(3))
    assert TukeyHSD(fit).h.iloc[0, 3] == pytest.approx(anova(fit).iloc[0, 4], rel=1e-6)


@pytest.mark.parametrize("predictors", ["(a + g + h + b)^2 + c", "h + g + a + c - 1", "c + g:h + h:a + b"])
@pytest.mark.parametrize("seed", range(3))
def test_path_of_step_equals_refits(seed, predictors):
    for fit in both_kinds(predictors, sample(seed)):
        best, current = step(fit, direction="both", k=4, trace=0), fit
        for change, residual in zip(best.anova.Step, best.anova["Resid. Dev"], strict=True):
            current = update(current, f". ~ . {change}")
            assert residual == pytest.approx(deviance(current), rel=1e-9)
        np.testing.assert_array_equal(coef(best), coef(current))
        assert list(best.model.columns) == list(current.model.columns)


@pytest.mark.parametrize("scope", ["~ h + c + g + e + b + a + I(a + b)", "~ h + a + g * b"])
def test_each_step_forward_takes_the_best_of_add1(scope):
    for fit in both_kinds("1", sample(5)):
        path = step(fit, scope, direction="forward", k=0.1, trace=0).anova
        for change, criterion in zip(path.Step.iloc[1:], path.AIC.iloc[1:], strict=True):
            assert criterion == pytest.approx(add1(fit, scope, k=0.1).AIC.min(), rel=1e-9)
            fit = update(fit, f". ~ . {change}")


def test_step_leaves_its_input_alone_and_its_result_pickles():
    fit = lm("y ~ a", sample(4))
    best = pickle.loads(pickle.dumps(step(fit, trace=0)))
    assert list(best.anova.Step) == [""]
    assert list(fit.anova().index) == ["a", "Residuals"]


def test_score_test_of_add1_allows_for_the_offset():
    small = both_kinds("a", sample(5))[1]
    nested = anova(small, update(small, ". ~ . + g"), test="Rao")
    assert add1(small, "g", test="Rao").loc["g", "Rao score"] == pytest.approx(nested.loc[2, "Rao"])


def test_anova_refuses_other_rows_of_the_same_count():
    rows = sample(6)
    rows.loc[0, "a"] = rows.loc[1, "b"] = np.nan
    with pytest.raises(ValueError, match="as many rows, but not the same rows"):
        anova(lm("y ~ a", rows), lm("y ~ b", rows))


def test_step_refuses_data_that_changed():
    rows = sample(7)
    fit = lm("y ~ a + c + e", rows)
    rows["y"] += 1
    with pytest.raises(ValueError, match="data have changed"):
        step(fit, k=10, trace=0)


def test_results_survive_pickling():
    fit = aov("Ozone ~ factor(Month)", data("airquality"))
    for result in (fit, fit.summary(), TukeyHSD(fit), Anova(fit), stepAIC(fit, trace=0).anova):
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda fit: anova(fit, "F"), "give options by name"),
        (lambda fit: anova(fit, update(fit, "e ~ .")), "response differs"),
        (lambda fit: anova(fit, fit, test="G"), "should be one of"),
        (lambda fit: anova(fit.summary()), "no applicable method"),
        (lambda fit: aov("y ~ g + Error(h)", fit.model), "no Error"),
        (lambda fit: TukeyHSD(update(fit, ". ~ g"), "G"), "did you mean 'g'"),
        (lambda fit: TukeyHSD(fit, conf_level=95), "between 0 and 1"),
        (lambda fit: Anova(fit, type=1), "should be one of"),
        (lambda fit: Anova(fit, vcov_=np.eye(2)), "4 by 4"),
        (lambda fit: drop1(fit, 2), "must be a formula"),
        (lambda fit: drop1(fit, "a + g"), "not one term"),
        (lambda fit: drop1(fit, scale=-1), "is a variance"),
        (lambda fit: add1(fit), "no terms in scope"),
        (lambda fit: add1(fit, "~ . + z"), "'z' not found"),
        (lambda fit: add1(fit, "~ b"), "upper scope has terms 'a', 'g'"),
        (lambda fit: linearHypothesis(fit, "g = 0"), "gq, gr"),
        (lambda fit: linearHypothesis(fit, ""), "not well formed"),
        (lambda fit: linearHypothesis(fit, "a = gq = gr"), "not well formed"),
        (lambda fit: linearHypothesis(fit, "a * gq"), "not well formed"),
        (lambda fit: linearHypothesis(fit, ["a = 0", "2 a = 1"]), "singular"),
        (lambda fit: linearHypothesis(fit, [1, 0]), "each of the 4"),
        (lambda fit: linearHypothesis(fit, ["a", "gq"], rhs=[1, 2, 3]), "3 values"),
        (lambda _: step("y ~ a"), "no applicable method"),
        (lambda fit: step(fit, ["~ 1", "~ a"]), "name its ends"),
        (lambda fit: step(fit, direction="up"), "should be one of"),
        (lambda fit: step(fit, steps=-1), "most steps"),
        (lambda fit: step(fit, keep=len), "unused argument"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    fit = aov("y ~ a + g", sample(8))
    with pytest.raises((TypeError, ValueError, NotImplementedError), match=words):
        call(fit)
