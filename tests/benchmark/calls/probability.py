"""Draws and distributions."""

from tests.benchmark.survey import Call, Survey

# R's name and parameters, then SciPy's.
CONTINUOUS = [
    ("norm", "1, 2", "norm", "1, 2"),
    ("t", "10", "t", "10"),
    ("chisq", "3", "chi2", "3"),
    ("f", "3, 20", "f", "3, 20"),
    ("unif", "0, 9", "uniform", "0, 9"),
    ("exp", "2", "expon", "0, 0.5"),
    ("gamma", "2.5", "gamma", "2.5"),
    ("beta", "2, 5", "beta", "2, 5"),
    ("logis", "1, 2", "logistic", "1, 2"),
    ("lnorm", "0, 2", "lognorm", "2"),
    ("weibull", "2, 3", "weibull_min", "2, 0, 3"),
]
COUNTS = [
    ("binom", "50, 0.3", "binom", "50, 0.3"),
    ("pois", "12", "poisson", "12"),
    ("geom", "0.2", "geom", "0.2, -1"),
    ("nbinom", "3, 0.2", "nbinom", "3, 0.2"),
]
VALUES = "u = runif(n)\nx = 4 * runif(n)\nk = rpois(n, 12)\nmu = 20 * runif(n)"
POPULATIONS = """\
x = rnorm(n)
w = runif(n)
tied = rep(c(1, 2, 5, 2), n / 4)
g = sample(c("a", "b", "c"), n, replace=True)
d = data_frame(x=x, w=w, g=g)
"""


def beside_scipy(source, peer, **options):
    return Call(source, ("SciPy", f"stats.{peer}"), **options)


def functions(laws, values, density):
    for name, parameters, their_name, theirs in laws:
        x = "u" if name == "beta" else values
        for letter, method, at in (("d", density, x), ("p", "cdf", x), ("q", "ppf", "u")):
            yield beside_scipy(
                f"{letter}{name}({at}, {parameters})", f"{their_name}.{method}({at}, {theirs})"
            )


def beside_r(*sources):
    """Only R has R's stream of random numbers."""
    return [Call(source, answer="r") for source in sources]


def with_scipy(calls, **sizes):
    return Survey(VALUES, calls, peer_setup="from scipy import stats", **sizes)


SURVEYS = [
    with_scipy(
        [
            beside_scipy("pnorm(1.96)", "norm.cdf(1.96)"),
            beside_scipy("qt(0.975, 198)", "t.ppf(0.975, 198)"),
            beside_scipy("pf(3.1, 3, 20, lower_tail=False)", "f.sf(3.1, 3, 20)"),
            beside_scipy("dbinom(3, 10, 0.5)", "binom.pmf(3, 10, 0.5)"),
            beside_scipy("qbinom(0.9, 50, 0.3)", "binom.ppf(0.9, 50, 0.3)"),
            beside_scipy("phyper(4, 10, 7, 8)", "hypergeom.cdf(4, 17, 10, 8)"),
            beside_scipy("pt(2, 18, ncp=1.5)", "nct.cdf(2, 18, 1.5)"),
            *("ptukey(3.5, 3, 27)", "qtukey(0.95, 3, 27)", "set_seed(1)"),
            Call("ptukey(x, 20, 180, lower_tail=False)", answer="r"),
        ],
        large=None,
    ),
    with_scipy(
        [
            *functions(CONTINUOUS, "x", "pdf"),
            *functions(COUNTS, "k", "pmf"),
            *beside_r("dhyper(k, 60, 90, 30)", "phyper(k, 60, 90, 30)", "qhyper(u, 60, 90, 30)"),
            beside_scipy("dpois(k, mu, log=True)", "poisson.logpmf(k, mu)"),
            beside_scipy("dbinom(7, 20, u)", "binom.pmf(7, 20, u)"),
        ],
        large=100_000,
    ),
    Survey(
        VALUES,
        beside_r(
            *(
                "runif(n)",
                "rnorm(n)",
                "rnorm(n, mu, 2)",
                "rlnorm(n)",
                "rlogis(n)",
                "rweibull(n, 2)",
                "rexp(n)",
            ),
            *(
                "rgamma(n, 2.5)",
                "rgamma(n, 0.5)",
                "rchisq(n, 3)",
                "rt(n, 5)",
                "rf(n, 3, 20)",
                "rbeta(n, 2, 5)",
            ),
            *("rbinom(n, 1, 0.3)", "rbinom(n, 1, u)", "rbinom(n, 500, 0.6)", "rpois(n, 3)", "rpois(n, 40)"),
            *("rgeom(n, 0.2)", "rnbinom(n, 3, mu=4)"),
            *("rpois(n, mu)", "rgamma(n, 1 + mu)", "rbinom(n, 200, u)"),
        ),
        large=200_000,
    ),
    Survey(
        POPULATIONS,
        [
            *beside_r("sample(n)", "sample(n, n / 2)", "sample(x, replace=True)", "jitter(x)"),
            *beside_r("sample(4, n, replace=True, prob=c(1, 2, 3, 4))", "sample(n, replace=True, prob=w)"),
            *beside_r("sample(n, 20, prob=w)", "sample(n, 20, prob=tied)"),
            *("sample(g)", "sample_n(d, 50)", "sample_frac(d, 0.7)"),
            Call("replicate(n / 100, lambda: mean(rnorm(30)))", r_code="replicate(n / 100, mean(rnorm(30)))"),
        ],
        small=400,
        large=200_000,
    ),
]
