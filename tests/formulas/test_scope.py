"""Where names are found, and patsy's own spellings."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from rlike import attach, coef, data, detach, lm, predict


@pytest.mark.parametrize(
    ("patsys", "rs"),
    [
        ("C(cyl)", "factor(cyl)"),
        ("C(cyl, Treatment(reference=6))", "relevel(factor(cyl), '6')"),
        ("C(cyl, Sum)", "C(factor(cyl), contr.sum)"),
        ("C(cyl, levels=c(8, 4, 6))", "factor(cyl, levels = c(8, 4, 6))"),
        ('Q("wt") + np.log(hp)', "wt + log(hp)"),
        ("I(wt**2) + (hp + am)**2", "I(wt^2) + hp * am"),
        ("np.power(wt, 2) + center(hp)", "I(wt^2) + scale(hp, scale = FALSE)"),
    ],
)
def test_patsys_spellings_mean_what_rs_do(patsys, rs):
    assert_allclose(coef(lm(f"mpg ~ {patsys}", data("mtcars"))), coef(lm(f"mpg ~ {rs}", data("mtcars"))))


def test_the_callers_own_function_goes_first_and_serves_new_data():
    def log(x, shift=0):
        return np.log2(x + shift)

    cars = data("cars")
    fit = lm("dist ~ log(speed, shift = 1)", cars)
    assert_allclose(predict(fit, {"speed": 7}), predict(lm("dist ~ log2(speed + 1)", cars), {"speed": 7}))


def test_a_called_name_skips_values_and_a_variable_skips_functions():
    cars, log = data("cars"), 5

    def speed():
        return log

    attach(cars)
    assert_allclose(coef(lm("dist ~ I(log(speed) * log)")), coef(lm("dist ~ I(5 * log(speed))", cars)))
    detach(cars)
    with pytest.raises(ValueError, match="object 'dist' not found"):
        lm("dist ~ speed")


def test_attach_keeps_and_reports_a_name_in_use(capsys):
    workspace = {"attach": attach, "detach": detach, "cars": data("cars"), "dist": "mine"}
    exec("attach(cars); total = speed.sum(); detach(cars)", workspace)
    assert (workspace["dist"], workspace["total"], "speed" in workspace) == ("mine", 770, False)
    assert "keep their values: dist" in capsys.readouterr().err


def test_a_comprehension_sees_the_variables_around_it():
    cars, power = data("cars"), 2
    slopes = [coef(lm("dist ~ I(speed^(power * k))", cars)).iloc[1] for k in (0.5, 1)]
    assert_allclose(slopes, [3.932409, 0.1289687], rtol=1e-6, err_msg=str(power))


def test_a_formula_finds_what_was_imported_lazily():
    script = """
from rlike import coef, lm
lazy import scipy.special as sp
lazy from math import tau
lazy from rlike.datasets import cars
lazy from scipy.special import cbrt
slopes = coef(lm("cars$dist ~ I(tau * cars$speed)")), coef(lm("I(cbrt(dist)) ~ sp.cbrt(dist)", cars))
"""
    exec(script, workspace := {})
    assert [x.iloc[1] for x in workspace["slopes"]] == pytest.approx([3.932409 / 6.283185, 1], rel=1e-6)
