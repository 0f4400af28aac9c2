import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def rows():
    """Sixty rows in a user's own frame, labelled from 0."""
    rng = np.random.default_rng(3)
    x, z = rng.normal(size=(2, 60))
    y = np.exp(1 + x / 3 + rng.normal(size=60) / 4)
    return pd.DataFrame({"x": x, "z": z + x, "g": rng.choice(list("abc"), 60), "y": y})
