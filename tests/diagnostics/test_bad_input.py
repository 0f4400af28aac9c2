"""Each refusal names its cause."""

import numpy as np
import pytest

import rlike

REFUSALS = {
    "vif(rows)": "takes a fit from lm",
    "vif(fit, type='all')": 'one of "terms", "predictor"',
    "vif(lm('y ~ x + z + I(x + z)', rows))": r"other columns determine I\(x \+ z\)",
    "boxcox(rows.y)": "takes a formula or a fit",
    "boxcox('x ~ z', data=rows)": "must be positive: x goes down to",
    "boxcox(fit, lambda_=c(0, NA))": "finite powers",
    "boxcox(fit, lambda_='a')": "must be numeric",
    "boxcox(lm('y ~ x', rows, weights='as.numeric(z > 0)'))": "rows of weight zero",
    "boxcox('y ~ x', data=head(rows, 2))": "no residual degrees of freedom",
    "bptest('y')": "needs a ~",
    "bptest(fit, weights=rows.y)": "goes with a formula",
    "bptest(fit, rows.z)": "invalid formula",
    "bptest(fit, '~ 1')": "must name a variable",
    "bptest(fit, '~ z', data=head(rows, 9))": "has 9 rows, the fit 60",
    "bptest(fit, '~ ifelse(z > 0, z, NA)', data=rows)": "missing or infinite",
    "bptest('y ~ x', data=head(rows, 2))": "residuals are all zero",
    "dwtest(fit, order_by=c(1, 2))": "has 2 rows, the fit 60",
    "dwtest(fit, order_by='z')": "needs a ~",
    "dwtest(fit, alternative='both')": "should be one of",
    "dwtest(fit, iterations=0)": "'iterations' must be from 1",
    "dwtest('y ~ 1', data=long, exact=True)": "limited to 3,000 rows",
    "vcovHC(fit, type='HC9')": "should be one of",
    "vcovHC(fit, omega=c(1, 2))": "has 2 values, but the fit has 60",
    "vcovHC(fit, omega=rows.x)": "none may be negative",
    "coeftest(fit, vcov=vcovHC)": "did you mean 'vcov_'",
    "coeftest(fit, vcov_='HC1')": "function that gives one",
    "coeftest(fit, vcov_=diag(2))": "has 2 rows, but the model has 3",
    "coeftest(fit, vcov_=vcov(lm('y ~ g', rows)))": "for another model",
    "confint(coeftest(fit).iloc[1:])": "take the intervals first",
    "tidy(rows)": "no applicable method",
    "tidy(fit, conf_int=True, conf_level=95)": "between 0 and 1",
    "augment(fit, data=head(rows))": "has 6 rows, but the fit used 60",
    "augment(fit, data=rows.sort_values('z'))": "in another order",
    "augment(fit, data=rows, newdata=rows)": "not both",
    "augment(fit, newdata=rows[['x']])": "'z' not found",
    "augment(fit, type_predict='response')": "unused argument",
}


@pytest.mark.parametrize(("statement", "cause"), REFUSALS.items())
def test_refusal(rows, statement, cause):
    names = {"rows": rows, "fit": rlike.lm("y ~ x + z", rows), "long": {"y": np.arange(3001.0)}}
    with pytest.raises((TypeError, ValueError), match=cause):
        eval(statement, {name: getattr(rlike, name) for name in rlike.__all__} | names)
