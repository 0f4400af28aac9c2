"""Tables of tests and stepwise selection."""

from tests.benchmark.survey import Call, Survey

DATA = """\
d = data_frame(a=rnorm(n), b=runif(n), e=rnorm(n), g=factor(sample(c("p", "q", "r", "s"), n, replace=True)))
d["h"] = sample(c("u", "v", "w"), n, replace=True)
d["y"] = 20 + d.a + 2 * d.b + rnorm(n)
d["hit"] = as_numeric(d.y > 21)
d["count"] = rpois(n, exp(d.b))
"""
LINEAR = """\
fit = lm("y ~ a + b + e + g * h", data=d)
less = lm("y ~ a + g", data=d)
groups = aov("y ~ g * h", data=d)
"""
GENERALIZED = """\
logistic = glm("hit ~ a + b + e + g + h", data=d, family=binomial)
simpler = glm("hit ~ a + g", data=d, family=binomial)
counts = glm("count ~ a + b + g", data=d, family=poisson, weights="1 + hit")
"""
WIDE = """\
d = as_data_frame(matrix(rnorm(n * 20), n))
d["y"] = d.V1 + d.V2 / 2 + d.V3 / 4 + rnorm(n)
wide = lm("y ~ .", data=d)
empty = lm("y ~ 1", data=d)
"""
STATSMODELS = """\
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm
full, part = ols("y ~ a + b + e + g * h", d).fit(), ols("y ~ a + g", d).fit()
"""

SURVEYS = [
    Survey(
        DATA + LINEAR,
        [
            "anova(fit)",
            Call("anova(less, fit)", ("statsmodels", "anova_lm(part, full).ssr"), "r.RSS"),
            "Anova(fit)",
            "Anova(fit, white_adjust=True)",
            'drop1(fit, test="F")',
            'add1(less, "~ .^2 + b + h", test="F")',
            Call(
                'linearHypothesis(fit, c("a = 1", "b = e"))',
                ("statsmodels", 'full.f_test("a = 1, b = e").fvalue'),
                "at(r.F)[2]",
            ),
            'aov("y ~ g * h", data=d)',
            'summary(aov("y ~ g + h", data=d))',
            "summary_aov(fit)",
            "summary_lm(groups)",
            'TukeyHSD(groups, "g")',
            "TukeyHSD(groups)",
            "step(fit, trace=0)",
        ],
        large=50_000,
        peer_setup=STATSMODELS,
    ),
    Survey(
        DATA + GENERALIZED,
        [
            "anova(logistic)",
            "anova(simpler, logistic)",
            "Anova(logistic)",
            'Anova(logistic, test_statistic="Wald")',
            'drop1(logistic, test="LRT")',
            'drop1(counts, test="Rao")',
            'add1(simpler, "~ . + b + h", test="LRT")',
            "stepAIC(logistic, trace=0)",
        ],
        large=20_000,
    ),
    Survey(
        WIDE, [Call("drop1(wide)", answer="r.RSS"), "step(wide)", "step(empty, formula(wide))"], large=5_000
    ),
]
