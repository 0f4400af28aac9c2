"""Influence measures, checks of the assumptions, robust errors and tidy reports."""

from tests.benchmark.survey import Call, Survey

DATA = """\
d = data_frame(a=rnorm(n), b=runif(n), e=rnorm(n), g=factor(sample(c("p", "q", "r", "s"), n, replace=True)))
d["y"] = 20 + d.a + 2 * d.b + rnorm(n)
"""
LINEAR = """\
fit = lm("y ~ a + b + e + g", data=d)
table = anova(fit)
test = t_test(d.a, d.e)
"""
OTHERS = """\
d["w"] = ifelse(d.e > 2, NA, d.b)
gappy = lm("y ~ a * g + w", data=d, weights="b", na_action=na_exclude)
logistic = glm("I(y > 21) ~ a + b + e + g", data=d, family=binomial)
"""
STATSMODELS = """\
import numpy as np
import statsmodels.api as sm
from statsmodels.stats.diagnostic import het_breuschpagan
ols = sm.OLS(np.asarray(d.y), np.asarray(model_matrix(fit))).fit()
"""


def beside_statsmodels(source, peer, answer="head(r)"):
    return Call(source, ("statsmodels", peer), answer)


SURVEYS = [
    Survey(
        DATA + LINEAR,
        [
            "hatvalues(fit)",
            "rstandard(fit)",
            # The fit of statsmodels stores the pseudo-inverse that gives its leverages, so both sides fit.
            beside_statsmodels(
                'hatvalues(lm("y ~ a + b + e + g", data=d))',
                'sm.formula.ols("y ~ a + b + e + g", d).fit().get_influence().hat_matrix_diag[:6]',
            ),
            "rstudent(fit)",
            beside_statsmodels("cooks_distance(fit)", "ols.get_influence().cooks_distance[0][:6]"),
            "dffits(fit)",
            "covratio(fit)",
            Call("dfbeta(fit)", answer="head(r)"),
            Call("dfbetas(fit)", answer="head(r)"),
            Call("lm_influence(fit)", answer="head(r.sigma)"),
            Call("influence_measures(fit)", answer="head(r.infmat)"),
            "outlierTest(fit)",
            "vif(fit)",
            Call("boxcox(fit, plotit=False)", answer="r.y"),
            beside_statsmodels("bptest(fit)", "het_breuschpagan(ols.resid, ols.model.exog)[1]", "r.p_value"),
            "dwtest(fit)",
            beside_statsmodels("vcovHC(fit)", 'ols.model.fit(cov_type="HC3").cov_params()', "r"),
            "coeftest(fit)",
            "coeftest(fit, vcov_=vcovHC)",
            "coefci(fit)",
            Call("tidy(fit, conf_int=True)", answer="r.conf_low"),
            Call("tidy(table)", answer="r.sumsq", sized=False),
            Call("tidy(test)", answer="r.p_value", sized=False),
            Call("glance(fit)", answer="r.AIC"),
            Call("augment(fit)", answer='head(r[".cooksd"])  # R: head(r$.cooksd)'),
        ],
        small=80,
        large=100_000,
        peer_setup=STATSMODELS,
    ),
    Survey(
        DATA + OTHERS,
        [
            "rstudent(gappy)",
            Call("dfbetas(gappy)", answer="head(r)"),
            "hatvalues(logistic)",
            "rstandard(logistic)",
            "cooks_distance(logistic)",
            "vif(logistic)",
            "vcovHC(logistic)",
            Call("tidy(logistic)", answer="r.std_error"),
            Call("augment(logistic)", answer='head(r[".hat"])  # R: head(r$.hat)'),
        ],
        large=100_000,
    ),
]
