"""Models.

Each runs from formula and frame to printed text.
"""

from tests.benchmark.timing import Job, Side

# About 50 columns by default: 30 numbers, and factors of 8 and 13 levels.
LARGE = """\
set_seed(1)
n = {n}
d = as_data_frame(matrix(rnorm(n * {columns}), n))
d["f"] = factor(sample(8, n, replace=True))
d["g"] = factor(sample({levels}, n, replace=True))
signal = 0.4 * d.V1 - 0.3 * d.V2 + 0.05 * as_numeric(d.f) - 0.2
d["y"] = {response}
"""
NORMAL, BINARY = "signal + rnorm(n)", "rbinom(n, 1, plogis(signal))"
COUNTS, AMOUNTS = "rpois(n, exp(signal))", "rexp(n) * exp(signal)"
GROUPS = 'cut(signal + rnorm(n), c(-Inf, -0.5, 0.5, Inf), labels=c("a", "b", "c"))'
PLAIN = "import numpy as np, pandas as pd\nplain = pd.DataFrame(d)\n"


def frame(response, n=1_000_000, columns=30, levels=13):
    return LARGE.format(n=n, columns=columns, levels=levels, response=response)


def total(columns=30):
    return " + ".join(f"V{j + 1}" for j in range(columns))


def glum(rhs, family="normal", fit_with=""):
    """Its table of coefficients with standard errors, as the others give."""
    return Side(
        f"m = GeneralizedLinearRegressor(family={family!r}, link={'log' if family == 'gamma' else 'auto'!r}, "
        f"alpha=0, drop_first=True, robust=False, formula='y ~ {rhs}')\n"
        f"m.fit(plain, store_covariance_matrix=True{fit_with})\n"
        "table = m.coef_table()\n"
        "print(table)",
        "table.coef[['V1', 'V2']]",
        PLAIN + "from glum import GeneralizedLinearRegressor",
    )


def pyfixest(rhs, more=""):
    """It absorbs the factors, which is its quickest way, and so gives no coefficients for them."""
    terms = rhs.split(" + ")
    absorbed = [term for term in terms if term in ("f", "g")]
    rhs = " + ".join(x for x in terms if x not in absorbed) + " | " * bool(absorbed) + " + ".join(absorbed)
    return Side(
        f"m = feols('y ~ {rhs}', plain, vcov='iid', lean=True, store_data=False{more})\nm.summary()",
        "m.coef()[['V1', 'V2']]",
        PLAIN + "from pyfixest import feols",
    )


def regression(name, setup, rhs=None, family=None, weights=False, target=2, r=False, with_glum=True):
    rhs = rhs or f"{total()} + f + g"
    more = ', weights="w"' if weights else ""
    call = f'glm("y ~ {rhs}", data=d, family={family}{more})' if family else f'lm("y ~ {rhs}", data=d{more})'
    ours = Side(f"fit = {call}\nprint_(summary(fit))", 'at(coef(fit))[c("V1", "V2")]', setup)
    theirs = {None: "normal", 'Gamma("log")': "gamma"}.get(family, family)
    peers = {} if r or not with_glum else {"glum": glum(rhs, theirs, ", sample_weight=plain.w" * weights)}
    if not (family or r):
        peers["pyfixest"] = pyfixest(rhs, more)
    return Job(name, ours, r=r, peers=peers, target=target, tolerance=1e-3 if family else 1e-6)


def discriminants(name, setup, target):
    ours = Side('fit = lda("y ~ .", data=d)\nprint_(fit)', "at(fit.means)[:, 1]", setup)
    sklearn = {
        f"scikit-learn ({solver})": Side(
            "X = pd.get_dummies(plain.drop(columns='y'), drop_first=True, dtype=float)\n"
            f"m = LinearDiscriminantAnalysis(solver={solver!r}).fit(X, plain.y.cat.codes)\n"
            "print(m.means_, m.coef_)",
            "m.means_[:, 0]",
            PLAIN + "from sklearn.discriminant_analysis import LinearDiscriminantAnalysis",
        )
        for solver in ("lsqr", "eigen")
    }
    return Job(name, ours, r=False, peers=sklearn, target=target)


SMALL = 'from rlike.datasets import iris\niris["wide"] = as_numeric(iris.Sepal_Width > 3)\n'
LM = 'lm("Sepal.Length ~ Petal.Length + Petal.Width + Species", data=iris)'
GLM = 'glm("wide ~ Petal.Length + Sepal.Length + Species", data=iris, family=binomial)'
LDA = 'lda("Species ~ Petal.Length + Petal.Width + Sepal.Length", data=iris)'
OTHERS = "from rlike.datasets import mtcars, warpbreaks"
CARS = 'lm("mpg ~ .", data=mtcars)'
BREAKS = 'glm("breaks ~ wool * tension", data=warpbreaks, family=poisson)'


def small(name, statement, answer, setup=SMALL, rows=150):
    return Job(f"{name}, {rows} rows", Side(statement, answer, setup))


def predictions(name, setup, rows):
    setup += f'fit = lm("y ~ .", data=head(d, 1000))\nnew = head(d, {rows})'
    return Job(name, Side('p = predict(fit, new, interval="prediction")', "head(p, 1)", setup))


def cold_start(code):
    command = f"subprocess.run([sys.executable, '-c', {code!r}], check=True, capture_output=True)"
    return Side(command, setup="import subprocess, sys")


POINTS = {"x": list(range(20)), "y": [x * 7 % 11 for x in range(20)]}
COLD = {
    "rlike": f"from rlike import *; print(summary(lm('y ~ x', {POINTS})))",
    "statsmodels": f"from statsmodels.formula.api import ols; print(ols('y ~ x', {POINTS}).fit().summary())",
}
TEXT = 'd["f"] = as_character(d.f)\nd["g"] = paste0("level", d.g)\n'
GAPS = 'd["V3"] = ifelse(runif(n) < 0.02, NA, d.V3)\n'
JOBS = [
    regression("lm, a million rows, 50 columns", frame(NORMAL), target=5),
    regression("logistic glm, a million rows, 50 columns", frame(BINARY), family="binomial", target=4),
    discriminants("lda, a million rows, 50 columns", frame(GROUPS), target=8),
    small("lm with summary", f"fit = {LM}\nprint_(summary(fit))", "coef(fit)"),
    small("glm with summary", f"fit = {GLM}\nprint_(summary(fit))", "coef(fit)"),
    Job(
        "cold start to the first summary",
        cold_start(COLD["rlike"]),
        False,
        {"statsmodels": cold_start(COLD["statsmodels"])},
    ),
    small("lm with summary, mtcars", f"fit = {CARS}\nprint_(summary(fit))", "coef(fit)", OTHERS, 32),
    small("Poisson glm with summary", f"fit = {BREAKS}\nprint_(summary(fit))", "coef(fit)", OTHERS, 54),
    small("lda, printed", f"fit = {LDA}\nprint_(fit)", "fit.means"),
    small("qda, printed", f"fit = {LDA.replace('lda', 'qda')}\nprint_(fit)", "fit.means"),
    predictions("predict with intervals, one row", frame(NORMAL, n=1000, columns=3), 1),
    predictions("predict with intervals, a million rows", frame(NORMAL), "n"),
    regression("lm, factors as text", frame(NORMAL) + TEXT),
    regression("lm, nullable columns", frame(NORMAL) + "d = d.convert_dtypes()\n"),
    regression("lm, missing values", frame(NORMAL) + GAPS, r=True),
    regression("lm, weights", frame(NORMAL) + 'd["w"] = runif(n) + 0.5', weights=True),
    regression("lm, interactions", frame(NORMAL, columns=6), "V1 + V2 + V3 * f + V4 * g + V5:V6"),
    regression(
        "lm, splines", frame(NORMAL, columns=5), "V1 + V2 + ns(V3, 6) + bs(V4, 8) + poly(V5, 3)", r=True
    ),
    regression(
        "lm, a factor of 1,000 levels",
        frame(NORMAL, columns=5, levels=1000),
        f"{total(5)} + g",
        with_glum=False,
    ),
    regression("lm, 50,000 rows of 500 columns", frame(NORMAL, n=50_000, columns=500), total(500)),
    regression("lm, ill-conditioned", frame(NORMAL) + 'd["V4"] = d.V3 + 1e-5 * d.V4', r=True),
    regression("lm, 10,000 rows", frame(NORMAL, n=10_000), r=True),
    regression("logistic glm, 10,000 rows", frame(BINARY, n=10_000), family="binomial", r=True),
    regression("Poisson glm, a million rows", frame(COUNTS), family="poisson"),
    regression("Gamma glm, a million rows", frame(AMOUNTS), family='Gamma("log")'),
]
