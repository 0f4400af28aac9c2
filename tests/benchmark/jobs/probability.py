"""Simulations."""

from tests.benchmark.timing import Job, Side


def simulation(name, experiment, setup=""):
    in_r = f"r <- replicate(1000, {experiment.replace('True', 'TRUE').replace('sum_', 'sum')})"
    ours = Side(f"r = replicate(1000, lambda: {experiment})  # R: {in_r}", "r", setup)
    return Job(f"{name}, 1,000 times", ours)


JOBS = [
    simulation("the mean of 30 exponential draws", "mean(rexp(30))"),
    simulation("the median of a resample of 100", "median(sample(x, replace=True))", "x = sqrt(seq(1, 100))"),
    simulation("a permutation of 40", "cor(x, sample(x))", "x = sqrt(seq(1, 40))"),
    simulation("the half-width of a t interval", "qt(0.975, 19) * sd(rnorm(20))"),
    simulation("the sum of two dice", "sum_(sample(6, 2, replace=True))"),
]
