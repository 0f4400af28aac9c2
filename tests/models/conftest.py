import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def sample():
    """Makes a frame with numbers, factors and one response for each kind of model."""

    def make(n_rows=200, seed=1):
        random = np.random.default_rng(seed)
        rows = pd.DataFrame(
            {
                "a": random.normal(3, 2, n_rows),
                "b": random.uniform(1, 2, n_rows),
                "g": random.choice(["lo", "mid", "hi"], n_rows),
                "h": pd.Categorical(random.choice(["u", "v"], n_rows)),
                "w": random.integers(1, 4, n_rows),
            }
        )
        signal = 0.3 * (rows.a - 3) + 0.5 * (rows.g == "hi") - 0.4 * rows.b
        rows["y"] = signal + random.normal(size=n_rows)
        rows["ok"] = (signal + random.logistic(size=n_rows) > 0).astype(int)
        rows["k"] = random.poisson(np.exp(signal))
        rows["t"] = random.gamma(4, np.exp(signal) / 4)
        return rows

    return make
