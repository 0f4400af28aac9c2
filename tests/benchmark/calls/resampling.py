"""Cross-validation, the bootstrap and best subsets."""

from tests.benchmark.survey import Call, Survey

DATA = """\
x = matrix(rnorm(n * 12), n) + rnorm(n)
d = as_data_frame(x)
d["y"] = as_numeric(x @ (rnorm(12) / 5)) + rnorm(n)
"""
FITS = """\
linear = glm("y ~ poly(V1, 2) + V2", data=d)
spline = glm("y ~ ns(V1, df=4)", data=d)
logistic = glm("I(y > 0) ~ V1 + V2 + V3", data=d, family=binomial)
"""
STATISTICS = """\
def centre(values, index):
    return mean(at(values)[index])
def association(rows, index):
    return cor(at(rows.y)[index], at(rows.V1)[index])
def slopes(rows, index):
    return coef(lm("y ~ V1 + V2", data=rows, subset=index))
def refit(rows, index):
    return coef(lm("y ~ V1 + V2", data=at(rows)[index, :]))
means = boot(d.y, centre, R=2000)
"""

SURVEYS = [
    Survey(
        DATA + FITS,
        [
            Call("cv_glm(d, linear)", answer="r.delta", sized=False),
            Call("cv_glm(d, linear, K=10)", answer="r.delta"),
            Call("cv_glm(d, spline, K=10)", answer="r.delta"),
            Call("cv_glm(d, logistic, K=10)", answer="r.delta"),
            Call("cv_glm(d, logistic)", answer="r.delta", sized=False),
        ],
        large=20_000,
    ),
    Survey(
        DATA + STATISTICS,
        [
            "boot(d.y, centre, R=1000)",
            "boot(d.y, centre, R=1000, strata=d.V1 > 0)",
            "boot(d, association, R=500)",
            "boot(d, slopes, R=100)",
            "boot(d, refit, R=100)",
            Call('boot_ci(means, type="perc")', sized=False),
            'boot_ci(means, type="bca")',
        ],
        small=100,
        large=1_000,
    ),
    Survey(
        DATA + 'best = regsubsets("y ~ .", data=d)',
        [
            'regsubsets("y ~ .", data=d)',
            'regsubsets("y ~ .", data=d, nvmax=12, nbest=3)',
            'regsubsets("y ~ .", data=d, method="forward")',
            'regsubsets("y ~ .", data=d, method="backward")',
            Call("summary(best)", sized=False),
            Call("coef(best, 4)", sized=False),
        ],
        large=100_000,
    ),
]
