"""Plots saved to files."""

from tests.benchmark.timing import Job, Side

DATA = """\
x = rnorm(n)
y = x + rnorm(n)
g = factor(rbinom(n, 4, 0.5))
d = data_frame(x, y, u=runif(n), v=rexp(n))
fit = lm("y ~ x + g")"""

SAME_MARKS = """figure = Figure(figsize=(480 / 72, 480 / 72), dpi=72)
axes = figure.add_subplot(title="Scatter", xlabel="x", ylabel="y")
axes.scatter(x, y, s=29, facecolors="none", edgecolors="black", linewidths=0.75)
axes.axline((0, 0), slope=1, color="red")
figure.savefig("a.png")"""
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


def saved(name, drawing, rows=200, *, device="png", in_r="", in_matplotlib=None, target=2):
    def side(code, setup=""):
        return Side(f'{device}("a.{device}")\n{code}\n{"dev_off()" if setup else "dev.off()"}', setup=setup)

    return Job(
        f"{name} to {device.upper()}, {rows:,} rows",
        side(drawing, f"set_seed(1)\nn = {rows}\n{DATA}"),
        r=side(in_r) if in_r else True,
        peers={"matplotlib": in_matplotlib} if in_matplotlib else {},
        target=target,
    )


SCATTER = 'plot(x, y, main="Scatter")\nabline(0, 1, col="red")'
PANELS_IN_R = "par(mfrow = c(2, 2)); plot(fit)"
JOBS = [
    saved("plot", SCATTER, in_matplotlib=Side(SAME_MARKS, setup="from matplotlib.figure import Figure")),
    saved("plot", SCATTER, device="pdf"),
    saved("plot", SCATTER, device="svg"),
    saved("plot with a legend", 'plot(x, y, col=g)\nlegend("top", legend=levels(g), col=seq(1, 5), pch=1)'),
    saved("plot with labels", "plot(x, y)\ntext(x, y, paste0(g, seq(1, n)), pos=3)"),
    saved("plot with Axes", "plot(x, y)\ncurrent_axes()", in_r="plot(x, y)"),
    saved(
        "plot and a loop of lines",
        "plot(x, y)\nfor a in x: abline(a, 1)",
        in_r="plot(x, y); for (a in x) abline(a, 1)",
    ),
    saved("hist", "hist(x)"),
    saved("boxplot", 'boxplot("y ~ g")'),
    saved("barplot", "barplot(table(g))"),
    saved("curve", "curve(dnorm, -3, 3)"),
    saved("pairs", "pairs(d)"),
    saved("plot(fit)", "plot(fit)", in_r=PANELS_IN_R, in_matplotlib=Side(SAME_PANELS, setup=READY)),
    saved("plot", SCATTER, 200_000, target=5),
    saved("plot by groups", "plot(x, y, col=g)", 200_000),
    saved("time series", 'plot(cumsum(x), type="l")', 200_000),
    saved("hist", "hist(x)", 1_000_000),
    saved("plot(fit)", "plot(fit)", 100_000, in_r=PANELS_IN_R, target=5),
]
