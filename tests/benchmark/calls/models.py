"""Models and their generics."""

from tests.benchmark.survey import Call, Survey

DATA = """\
d = data_frame(a=rnorm(n), b=runif(n), e=rnorm(n), g=factor(sample(c("p", "q", "r", "s"), n, replace=True)))
d["y"] = 20 + d.a + 2 * d.b + rnorm(n)
fit = lm("y ~ a + b + e + g", data=d)
"""
SURVEYS = [
    Survey(
        DATA,
        ["summary(fit)", "coef(fit)", "residuals(fit)", Call("mean(d.y)", ("NumPy", "np.mean(d.y)"))],
        peer_setup="import numpy as np",
    )
]
