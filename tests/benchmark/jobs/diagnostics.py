"""Influence measures, checks of the assumptions, robust errors and tidy reports."""

from tests.benchmark.timing import Job, Side

FIT = """\
set_seed(1)
n = {n}
d = data_frame(a=rnorm(n), b=runif(n), e=rnorm(n), g=factor(sample(c("p", "q", "r", "s"), n, replace=True)))
d["y"] = 20 + d.a + 2 * d.b + rnorm(n)
fit = lm("y ~ a + b + e + g", data=d)
"""
STATSMODELS = """\
import numpy as np
import statsmodels.api as sm
from statsmodels.stats.diagnostic import het_breuschpagan
ols = sm.OLS(np.asarray(d.y), np.asarray(model_matrix(fit))).fit()
"""
# The name of each job, its call, the numbers to compare, and the call in statsmodels that gives them.
CALLS = [
    ("hatvalues", "hatvalues(fit)", "head(r)", "ols.get_influence().hat_matrix_diag[:6]"),
    ("rstudent", "rstudent(fit)", "head(r)", None),
    ("cooks_distance", "cooks_distance(fit)", "head(r)", "ols.get_influence().cooks_distance[0][:6]"),
    ("dfbetas", "dfbetas(fit)", "head(r)", None),
    ("influence_measures", "influence_measures(fit)", "head(r.infmat)", None),
    ("vif", "vif(fit)", "r", None),
    ("boxcox", "boxcox(fit, plotit=False)", "r.y", None),
    ("bptest", "bptest(fit)", "r.p_value", "het_breuschpagan(ols.resid, ols.model.exog)[1]"),
    ("dwtest", "dwtest(fit)", "r.p_value", None),
    ("vcovHC", "vcovHC(fit)", "r", "ols.model.fit(cov_type='HC3').cov_params()"),
    ("coeftest", "coeftest(fit)", "at(r)[:, 2]", None),
    ("tidy", "tidy(fit, conf_int=True)", "r.conf_low", None),
    ("glance", "glance(fit)", "r.AIC", None),
    ("augment", "augment(fit)", 'head(r[".cooksd"])  # R: head(r$.cooksd)', None),
]


def jobs(n, target):
    return [
        Job(
            f"{name}, {n:,} rows",
            Side(f"r = {call}", answer, FIT.format(n=n)),
            peers={"statsmodels": Side(f"r = {peer}", "r", STATSMODELS)} if peer else {},
            target=target,
        )
        for name, call, answer, peer in CALLS
    ]


JOBS = [*jobs(80, target=1), *jobs(1_000_000, target=2)]
