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

JOBS = [
    *numbers_jobs(200),
    *numbers_jobs(1_000_000),
    # A small plot may add a quarter to what matplotlib takes.
    Job("plot to PNG, 200 points", Side(SCATTER, setup=sample(200)), r=False, peers=MATPLOTLIB, target=0.8),
    Job("plot to PNG, 1,000,000 points", Side(SCATTER, setup=sample(1_000_000)), target=5),
]
