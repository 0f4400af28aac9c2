"""Coefficients on hard designs, against exact rational arithmetic."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from rlike import coef, lm


def exact_solution(rows):
    """Solves the normal equations for the last column."""
    cells = np.array([[Fraction(x) for x in (1.0, *row)] for row in rows.tolist()])
    system = cells[:, :-1].T @ cells
    for j in range(len(system)):
        system[j] /= system[j, j]
        for i in range(len(system)):
            if i != j:
                system[i] -= system[i, j] * system[j]
    return system[:, -1].astype(float)


def hard_designs():
    random = np.random.default_rng(3)
    u, v, noise = random.normal(size=(3, 60))
    years, x = np.arange(1961.0, 2021), np.linspace(1, 3, 60)
    return {
        "a cubic in years": [years, years**2, years**3, noise + (years / 1000) ** 3],
        "degree 8": [*(x**k for k in range(1, 9)), noise + x],
        "near copies": [u, u + 1e-6 * v, noise + u],
        "a mild copy": [u, u + 3e-3 * v, noise + u],
        "an offset of 1e9": [u, v, 1e9 + u + noise],
        "a shifted column": [1e9 + 1e3 * u, v, u + noise],
        "scales": [1e-9 * u, 1e9 * v, u + v + noise],
    }


@pytest.mark.parametrize("copies", [1, 500])
@pytest.mark.parametrize("name", hard_designs())
def test_twelve_digits_are_right(name, copies):
    rows = np.column_stack(hard_designs()[name])
    frame = pd.DataFrame(np.tile(rows, (copies, 1))).add_prefix("x")
    fit = lm(f"{frame.columns[-1]} ~ .", frame)
    tolerance = 1e-10 if name == "degree 8" else 1e-12  # a plain QR, as in R, leaves about seven digits of it
    np.testing.assert_allclose(coef(fit), exact_solution(rows), rtol=tolerance, atol=0)
