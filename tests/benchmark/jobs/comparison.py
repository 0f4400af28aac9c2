"""Tables of tests and stepwise selection. The fits are made beforehand."""

from tests.benchmark.timing import Job, Side

WIDE = """\
set_seed(1)
d = as_data_frame(matrix(rnorm({n} * {p}), ncol={p}))
d["y"] = d.V1 + d.V2 / 2 + d.V3 / 4 + rnorm({n})
d["hit"] = as_numeric(d.y > 0)
linear = lm("y ~ . - hit", data=d)
logistic = glm("hit ~ . - y", data=d, family=binomial)
"""
COURSE = """\
from rlike.datasets import Salaries, birthwt, mtcars, warpbreaks
pay = lm("salary ~ rank * sex + discipline + yrs.service", data=Salaries)
less = lm("salary ~ rank + sex", data=Salaries)
risk = glm("low ~ age + lwt + factor(race) + smoke + ht + ui + ftv", data=birthwt, family=binomial)
miles = lm("mpg ~ .", data=mtcars)
empty = lm("mpg ~ 1", data=mtcars)
looms = aov("breaks ~ wool * tension", data=warpbreaks)
"""
LAST_CELL = "at(r)[2, ncol(r)]"


def course_job(name, call, answer=LAST_CELL):
    return Job(f"{name}, course-sized, printed", Side(f"r = {call}\nprint_(r)", answer, COURSE), target=1)


def wide_job(name, call, answer, n, p, target=2):
    return Job(
        f"{name}, {n:,} rows, {p} terms", Side(f"r = {call}", answer, WIDE.format(n=n, p=p)), target=target
    )


JOBS = [
    course_job("anova of lm", "anova(pay)"),
    course_job("anova of two fits", "anova(less, pay)"),
    course_job("anova of glm", "anova(risk)"),
    course_job("aov and summary", 'summary(aov("breaks ~ wool * tension", data=warpbreaks))', "length(r)"),
    course_job("TukeyHSD", "TukeyHSD(looms)", "r.tension"),
    course_job("Anova of lm", "Anova(pay)"),
    course_job("Anova of glm", "Anova(risk)"),
    course_job("drop1 of lm", 'drop1(pay, test="F")'),
    course_job("drop1 of glm", 'drop1(risk, test="LRT")'),
    course_job("add1 of lm", 'add1(less, "~ .^2 + discipline + yrs.service", test="F")'),
    course_job("linearHypothesis", 'linearHypothesis(miles, c("wt = hp", "qsec = 1"))'),
    course_job("step of lm", "step(miles)", "coef(r)"),
    course_job("step of lm, both ways", "step(empty, formula(miles))", "coef(r)"),
    course_job("stepAIC of glm", "stepAIC(risk)", "coef(r)"),
    wide_job("step of lm", "step(linear, trace=0)", "coef(r)", 10_000, 30, target=5),
    wide_job("step of glm", "step(logistic, trace=0)", "coef(r)", 10_000, 10),
    wide_job("anova of glm", "anova(logistic)", "at(r)[-1, 2]", 100_000, 10, target=3),
    wide_job("drop1 of lm", "drop1(linear)", "r.RSS", 100_000, 20),
]
