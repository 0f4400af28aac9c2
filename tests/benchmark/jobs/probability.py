"""Draws and distribution functions."""

from tests.benchmark.timing import Job, Side

LEVEL, REJECTING = 1, 0.1  # R's draws are compiled loops, which arrays can at best keep up with


def draws(call, target):
    return Job(call, Side(f"set_seed(1)\nx = {call}", "x"), target=target)


def function(call, x="runif(100000)"):
    return Job(call, Side(f"y = {call}", "y", f"set_seed(1)\nx = {x}"), target=LEVEL)


JOBS = [
    draws("runif(1000000)", LEVEL),
    draws("rnorm(1000000)", LEVEL),
    draws("rbinom(1000000, 1, 0.3)", LEVEL),
    draws("rpois(1000000, 3)", LEVEL),
    draws("sample(1000000)", REJECTING),
    draws("sample(1000, 1000000, replace=True)", REJECTING),
    draws("rbinom(1000000, 500, 0.6)", REJECTING),
    draws("rpois(1000000, 40)", REJECTING),
    draws("rexp(1000000)", REJECTING),
    draws("rgamma(1000000, 2.5)", REJECTING),
    draws("rgamma(1000000, 0.5)", REJECTING),
    draws("rt(1000000, 5)", REJECTING),
    draws("rpois(100000, 10 + 30 * runif(100000))", REJECTING),
    draws("rpois(100000, 20 * runif(100000))", REJECTING),
    draws("rgamma(100000, 1 + 9 * runif(100000))", REJECTING),
    draws("rbinom(100000, 200, runif(100000))", REJECTING),
    function("pnorm(x)"),
    function("pt(x, 10)"),
    function("qt(x, 10)"),
    function("pchisq(x, 3)"),
    function("dbinom(x, 50, 0.3)", "rbinom(100000, 50, 0.3)"),
    Job("qt(0.975, 198)", Side("y = qt(0.975, 198)", "y"), target=REJECTING),
    Job("rnorm(100)", Side("x = rnorm(100)"), target=REJECTING),
    Job("sample(392, 196)", Side("x = sample(392, 196)"), target=REJECTING),
]
