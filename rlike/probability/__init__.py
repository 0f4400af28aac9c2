"""Distributions, and draws from R's seeded stream."""

from rlike.probability.basics import (
    dnorm,
    dt,
    pnorm,
    pt,
    qnorm,
    qt,
    rbinom,
    rnorm,
    runif,
    sample,
    sample_frac,
    sample_n,
    set_seed,
)

__all__ = [
    "dnorm",
    "dt",
    "pnorm",
    "pt",
    "qnorm",
    "qt",
    "rbinom",
    "rnorm",
    "runif",
    "sample",
    "sample_frac",
    "sample_n",
    "set_seed",
]
