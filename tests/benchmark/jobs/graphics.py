"""The numbers behind plots, and whole plots saved as a PNG."""

from tests.benchmark.timing import Job, Side

STATSMODELS = {
    "statsmodels": Side(
        "s = smooth(y, x, delta=0.01 * (x.max() - x.min()))",
        "s[:, 1]",
        "from statsmodels.nonparametric.smoothers_lowess import lowess as smooth",
    )
}


def sample(rows):
    return f"set_seed(1)\nx = rnorm({rows})\ny = x + rnorm({rows})\ng = factor(rbinom({rows}, 4, 0.5))"


def numbers_jobs(rows):
    setup = sample(rows)
    return [
        Job(f"hist, {rows:,} values", Side("h = hist(x, plot=False)", "h.counts", setup)),
        Job(f"density, {rows:,} values", Side("d = density(x)", "d.y", setup)),
        Job(f"boxplot, {rows:,} values", Side('b = boxplot("y ~ g", plot=False)', "b.stats", setup)),
        Job(f"qqnorm, {rows:,} values", Side("q = qqnorm(x, plot_it=False)", "q.x", setup)),
        Job(
            f"lowess, {rows:,} points",
            Side("s = lowess(x, y)", "s.y", setup),
            peers=STATSMODELS if rows < 10**5 else {},
            tolerance=1e-3,
        ),
    ]


SCATTER = 'png("a.png")\nplot(x, y, main="Scatter")\nabline(0, 1, col="red")\ndev_off()'
SAME_MARKS = """figure = Figure(figsize=(480 / 72, 480 / 72), dpi=72)
axes = figure.add_subplot(title="Scatter", xlabel="x", ylabel="y")
axes.scatter(x, y, s=29, facecolors="none", edgecolors="black", linewidths=0.75)
axes.axline((0, 0), slope=1, color="red")
figure.savefig("a.png")"""
MATPLOTLIB = {"matplotlib": Side(SAME_MARKS, setup="from matplotlib.figure import Figure")}

PANELS = 'png("a.png")\nfit.plot()\ndev_off()'
PANELS_IN_R = Side('png("a.png"); par(mfrow = c(2, 2)); plot(fit); dev.off()')
# matplotlib gets every number ready-made, and draws the same points, lines and labels.
READY = """from matplotlib.figure import Figure
import numpy as np
e, s, h, f = (np.asarray(v) for v in (residuals(fit), rstandard(fit), hatvalues(fit), fitted(fit)))
clouds = [(f, e), (np.asarray(qqnorm(s, plot_it=False).x), s), (f, abs(s) ** 0.5), (h, s)]
smooths = [[np.asarray(v) for v in lowess(*cloud)] for cloud in clouds]"""
SAME_PANELS = """figure = Figure(figsize=(480 / 72, 480 / 72), dpi=72)
figure.suptitle("lm(y ~ x + g)")
for axes, (across, up), smooth in zip(figure.subplots(2, 2).flat, clouds, smooths):
    axes.set(title="Residuals vs Fitted", xlabel="Fitted values", ylabel="Residuals")
    axes.axhline(0, linestyle=":", color="grey")
    axes.scatter(across, up, s=20, facecolors="none", edgecolors="black", linewidths=0.75)
    axes.plot(*smooth, color="red")
    for row in (10, 20, 30):
        axes.text(across[row], up[row], str(row), size=7)
axes.legend(axes.lines[:1], ["Cook's distance"], loc="lower left", frameon=False)
figure.savefig("a.png")"""


def panels(rows):
    return Side(PANELS, setup=sample(rows) + '\nfit = lm("y ~ x + g")')


JOBS = [
    *numbers_jobs(200),
    *numbers_jobs(1_000_000),
    # A small plot may add a quarter to what matplotlib takes.
    Job("plot to PNG, 200 points", Side(SCATTER, setup=sample(200)), r=False, peers=MATPLOTLIB, target=0.8),
    Job("plot to PNG, 1,000,000 points", Side(SCATTER, setup=sample(1_000_000)), target=5),
    Job(
        "fit.plot() to PNG, 200 rows",
        panels(200),
        r=False,
        peers={"matplotlib": Side(SAME_PANELS, setup=READY)},
        target=0.8,
    ),
    Job("fit.plot() to PNG, 1,000,000 rows", panels(1_000_000), r=PANELS_IN_R, target=5),
]
