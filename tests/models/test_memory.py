"""A large fit reads its data in place."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from rlike import coef, lm, model_frame, predict

N_ROWS = 120_000


@pytest.fixture(scope="module")
def counts():
    values = np.random.default_rng(1).integers(0, 100, (N_ROWS, 100))
    return pd.DataFrame(values).add_prefix("x")


@pytest.mark.parametrize("kind", ["int64", "int32", "float32", "Int64", "Float64", "double[pyarrow]"])
@pytest.mark.parametrize("subset", [None, "x1 > 4"])
def test_a_fit_needs_less_memory_than_its_frame(counts, kind, subset):
    rows = counts.astype(kind)
    tracemalloc.start()
    fit = lm("x0 ~ .", rows, subset)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert fit.rank == 100
    assert peak < 0.8 * rows.memory_usage().sum()


@pytest.mark.parametrize("kind", ["int8", "uint8", "float16", "float32", "Int8", "int8[pyarrow]"])
def test_narrow_numbers_are_multiplied_as_doubles(counts, kind):
    plain = counts.iloc[:, :3].astype(float)
    rows = plain.astype(kind)
    fit = lm("x0 ~ x1 * x2", rows, "x1 > 4", weights="x2")
    same = lm("x0 ~ x1 * x2", plain[plain.x1 > 4], weights="x2")
    assert_allclose(predict(fit, rows), predict(same, plain), rtol=1e-12)
    rows.iloc[:, :] = 0
    assert_allclose(fit.residuals, same.residuals, atol=1e-10)
    assert_allclose(model_frame(fit).x1, model_frame(same).x1)


def test_a_pickle_leaves_out_the_rows_that_the_fit_did(counts):
    rows, secret = counts.iloc[:, :3].astype(float), np.float64(123.456)
    rows.iloc[7] = secret
    fit = lm("x0 ~ x1 + x2", rows, "x1 < 100")
    stored = pickle.dumps(fit)
    assert secret.tobytes() not in stored
    assert_allclose(pickle.loads(stored).residuals, fit.residuals)
    assert_allclose(coef(pickle.loads(stored)), coef(fit))
