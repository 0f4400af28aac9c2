import pickle

import numpy as np
import pytest

import rlike as r

mtcars = r.data("mtcars")


def test_each_response_is_fitted_as_if_alone():
    fit = pickle.loads(pickle.dumps(r.lm("cbind(mpg, hp) ~ wt + offset(qsec)", mtcars, weights="cyl")))
    alone = r.lm("hp ~ wt + offset(qsec)", mtcars, weights="cyl")
    np.testing.assert_allclose(r.predict(fit, r.head(mtcars))["hp"], r.predict(alone, r.head(mtcars)))


@pytest.mark.parametrize("function", [r.anova, r.confint, r.vcov, r.step, r.simulate, r.vif, r.bptest, r.AIC])
def test_what_needs_one_response_refuses_several(function):
    with pytest.raises(TypeError, match="mlm"):
        function(r.lm("cbind(mpg, hp) ~ wt + qsec", mtcars))


@pytest.mark.parametrize("smoother", ["s", "lo"])
def test_a_smoother_points_to_splines(smoother):
    with pytest.raises(Exception, match=r"could not find function .* ns\(x"):
        r.lm(f"mpg ~ {smoother}(wt)", mtcars)
