"""Selection among many terms, and whole analyses of bundled data."""

from tests.benchmark.timing import Job, Side

WIDE = """\
set_seed(1)
d = as_data_frame(matrix(rnorm({n} * {p}), ncol={p}))
d["y"] = d.V1 + d.V2 / 2 + d.V3 / 4 + rnorm({n})
d["hit"] = as_numeric(d.y > 0)
linear = lm("y ~ . - hit", data=d)
logistic = glm("hit ~ . - y", data=d, family=binomial)
"""
COURSE = "from rlike.datasets import birthwt, warpbreaks"
LOOMS = """\
fit = aov("breaks ~ wool * tension", data=warpbreaks)
print_(summary(fit))
r = TukeyHSD(fit)
print_(r)
"""
RISKS = """\
fit = glm("low ~ age + lwt + factor(race) + smoke + ht + ui + ftv", data=birthwt, family=binomial)
r = stepAIC(fit)
print_(anova(r, fit))
"""


def wide_job(name, call, answer, n, p, target=2):
    return Job(
        f"{name}, {n:,} rows, {p} terms", Side(f"r = {call}", answer, WIDE.format(n=n, p=p)), target=target
    )


JOBS = [
    Job("aov, summary and TukeyHSD, warpbreaks, printed", Side(LOOMS, "r.tension", COURSE)),
    Job("glm, stepAIC and anova, birthwt, printed", Side(RISKS, "coef(r)", COURSE)),
    wide_job("step of lm", "step(linear, trace=0)", "coef(r)", 10_000, 30, target=5),
    wide_job("step of glm", "step(logistic, trace=0)", "coef(r)", 10_000, 10),
    wide_job("anova of glm", "anova(logistic)", "at(r)[-1, 2]", 100_000, 10, target=3),
]
