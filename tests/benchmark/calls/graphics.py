"""Graphics.

A page is painted only when it is saved, which the jobs time.
"""

from tests.benchmark.survey import Call, Survey

DATA = """\
x = rnorm(n)
y = x + rnorm(n)
g = factor(rbinom(n, 4, 0.5))
"""
SHAPES = """\
gappy = ifelse(x > 2, NA, y)
w = rep(1 / n, n)
d = data_frame(y, lot=sample(paste0("lot", seq(1, 50)), n, replace=True), half=x > 0)
"""
PEERS = """\
import numpy as np
from matplotlib.cbook import boxplot_stats as whiskers
from scipy.stats import probplot
from statsmodels.nonparametric.smoothers_lowess import lowess as smooth
x, y, edges = np.asarray(x), np.asarray(y), np.asarray(hist(x, plot=False).breaks)
"""
PAGE = """\
h = factor(x > 0)
m = cbind(x, y)
counts = table(h, g)
_ = pdf(None)  # R: pdf(NULL)
plot(x, y)
"""


def drawn(*sources):
    return [Call(source, answer="0") for source in sources]


SURVEYS = [
    Survey(
        DATA + SHAPES,
        [
            Call("hist(x, plot=False)", ("NumPy", "np.histogram(x, edges)[0]"), "r.counts"),
            Call('hist(gappy, breaks="FD", plot=False)', answer="r.counts"),
            Call("density(x)", answer="r.y"),
            Call("density(x, bw=0.3, weights=w)", answer="r.y"),
            Call("boxplot_stats(x)", ("matplotlib", 'whiskers(x)[0]["med"]'), "at(r.stats)[3]"),
            Call('boxplot("y ~ g", plot=False)', answer="r.stats"),
            Call('boxplot("gappy ~ lot + half", data=d, plot=False)', answer="r.n"),
            Call("qqnorm(x, plot_it=False)", ("SciPy", "probplot(x, fit=False)[1]"), "sort(r.y)"),
            Call("qqplot(x, y, plot_it=False)", answer="r.y"),
        ],
        peer_setup=PEERS,
    ),
    Survey(
        DATA,
        [
            Call(
                "lowess(x, y)",
                ("statsmodels", "smooth(y, x, delta=0.01 * np.ptp(x))[:, 1]"),
                "r.y",
                tolerance=1e-3,
            ),
            Call("lowess(x, y, f=0.1, iter=0)", answer="r.y"),
        ],
        large=100_000,
        peer_setup=PEERS,
    ),
    Survey(
        'u = runif(n)\nshades = sample(c("red", "navy", "gold"), n, replace=True)',
        [
            Call("rgb(1, 0, 0, 0.5)", sized=False),
            Call("palette()", sized=False),
            *("rgb(u, 0, 1 - u)", "gray(u)", "rainbow(n)", "adjustcolor(shades, 0.5)"),
        ],
        large=100_000,
    ),
    Survey(
        DATA + PAGE,
        drawn(
            *("points(x, y, col=g, pch=19)", "lines(x, y)", "matlines(m)", "panel_smooth(x, y)", "rug(x)"),
            *("abline(h=0, lty=2)", "qqline(y)", "grid()", "segments(x, 0, x, y)", "arrows(0, 0, 1, 1)"),
            *("polygon(x, y)", "rect(0, 0, 1, 1)", "text(x, y, g)", 'mtext("note")', 'title("Title")'),
            *('legend("top", legend=levels(g), pch=1)', "axis(4)", "box()", "par(las=0)"),
            *("plot(x, y)", "hist(x)", 'boxplot("y ~ g")', 'stripchart("y ~ g")', "barplot(counts)"),
            *("qqnorm(x)", "matplot(m)", "pairs(m)", "interaction_plot(g, h, y)"),
        ),
        large=None,
    ),
    Survey(DATA + PAGE, [Call("current_axes()", answer="0", r_code='par("usr")')], large=None),
]
