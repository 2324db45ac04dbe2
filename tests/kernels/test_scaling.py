import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_utils.kernels.scaling import mean_and_scale


@pytest.mark.parametrize("columns", [3, 40])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_matches_numpy_far_from_zero_and_with_an_outlier_first(columns, offset):
    X = np.random.default_rng(0).normal(size=(1000, columns)) + offset
    X[0, 0] += 1e6
    mean, scale = mean_and_scale(X)
    assert_allclose(mean, X.mean(axis=0))
    assert_allclose(scale, X.std(axis=0))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_constant_column_becomes_exactly_zero(dtype):
    X = np.full((3, 1), 0.1, dtype)
    mean, scale = mean_and_scale(X)
    assert not (X - mean).any() and scale == 1
