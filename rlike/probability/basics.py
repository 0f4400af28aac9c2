"""Seeded draws, and the normal and t distributions."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from rlike.core.dispatch import public
from rlike.probability.indices import with_replacement, without_replacement
from rlike.probability.stream import stream
from rlike.values.atoms import bare, number, numbers
from rlike.values.labels import from_one
from rlike.values.shapes import like
from rlike.values.vectors import Position, Positions, positions, simplified


@public
def set_seed(seed: Any) -> None:
    """Start the random stream where R's starts for this seed."""
    stream.restart(int(number(seed, "seed")))


@public
def runif(n: Any, min: Any = 0, max: Any = 1) -> Any:
    """Uniform draws."""
    return simplified(numbers(min) + (numbers(max) - numbers(min)) * stream.uniforms(int(n)))


@public
def rnorm(n: Any, mean: Any = 0, sd: Any = 1) -> Any:
    """Normal draws."""
    return simplified(numbers(mean) + numbers(sd) * stream.normals(int(n)))


@public
def rbinom(n: Any, size: Any, prob: Any) -> Any:
    """Binomial draws with a mean under 30."""
    size, prob = numbers(size), numbers(prob)
    p = np.minimum(prob, 1 - prob)
    if (size * p >= 30).any() or (size * p == 0).any():
        raise NotImplementedError("rbinom() takes a mean between 0 and 30")
    u, mass, count = stream.uniforms(int(n)), (1 - p) ** size, np.zeros(int(n), np.int64)
    for k in range(1, 111):
        u = u - mass
        count += u >= 0
        mass = mass * p / (1 - p) * (size + 1 - k) / k
    return simplified(np.where(prob > 0.5, size - count, count).astype(np.int64))


@public
def sample(x: Any, size: Any = None, replace: bool = False) -> Any:
    """Draw from a vector, or from 1 to a count."""
    if isinstance(x, int | float):
        x = positions(np.arange(1, int(x) + 1))
    chosen = (with_replacement if replace else without_replacement)(len(x), int(size or len(x)))
    if isinstance(x, Positions):
        return Position(bare(x)[chosen[0]]) if size == 1 else positions(bare(x)[chosen])
    return x.take(chosen) if isinstance(x, pd.Series | pd.Categorical) else simplified(bare(x)[chosen])


@public
def sample_n(tbl: Any, size: Any, replace: bool = False) -> Any:
    """Draw rows of a data frame."""
    rows = tbl.take((with_replacement if replace else without_replacement)(len(tbl), int(size)))
    return rows.set_axis(from_one(len(rows))) if tbl.index.dtype.kind in "iu" else rows


@public
def sample_frac(tbl: Any, size: Any = 1, replace: bool = False) -> Any:
    """Draw a share of the rows of a data frame."""
    return sample_n(tbl, round(size * len(tbl)), replace)


def _shaped(source: Any, values: Any) -> Any:
    return like(source, values) if np.size(source) == values.size else simplified(values)


@public
def dnorm(x: Any, mean: Any = 0, sd: Any = 1) -> Any:
    """The normal density."""
    z = (numbers(x) - numbers(mean)) / numbers(sd)
    return _shaped(x, np.exp(-z * z / 2) / np.sqrt(2 * np.pi) / numbers(sd))


@public
def pnorm(q: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True) -> Any:
    """Normal probabilities."""
    return _shaped(q, special.ndtr((numbers(q) - numbers(mean)) / numbers(sd) * (1 if lower_tail else -1)))


@public
def qnorm(p: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True) -> Any:
    """Normal quantiles."""
    return _shaped(p, numbers(mean) + numbers(sd) * special.ndtri(numbers(p)) * (1 if lower_tail else -1))


@public
def dt(x: Any, df: Any) -> Any:
    """The density of Student's t."""
    df = numbers(df)
    return _shaped(x, (1 + numbers(x) ** 2 / df) ** (-(df + 1) / 2) / np.sqrt(df) / special.beta(0.5, df / 2))


@public
def pt(q: Any, df: Any, lower_tail: bool = True) -> Any:
    """Probabilities of Student's t."""
    return _shaped(q, special.stdtr(numbers(df), numbers(q) * (1 if lower_tail else -1)))


@public
def qt(p: Any, df: Any, lower_tail: bool = True) -> Any:
    """Quantiles of Student's t."""
    return _shaped(p, special.stdtrit(numbers(df), numbers(p)) * (1 if lower_tail else -1))
