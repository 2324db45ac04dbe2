import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from course_utils import datasets, figures

CAMERA = datasets.photo("camera")


@pytest.mark.parametrize("K", [1, 16, 64])
def test_the_chosen_row_is_rebuilt_from_the_means_of_its_stretches(K):
    explorer, row = figures.few_numbers(), CAMERA[120]
    explorer.set(K=K, row=(40, 120))
    steps = row.reshape(K, -1).mean(axis=1).repeat(512 // K)
    assert_array_equal(explorer.drawn("row").get_ydata(), row)
    assert_allclose(explorer.drawn("rebuilt").get_ydata(), steps)
    assert f"Row 120 has 512 numbers. Rebuilt from {K}," in explorer.caption
    assert f"off by {np.abs(row - steps).mean():.1f} grey" in explorer.caption


def test_stretches_that_cannot_be_equal_differ_by_one_pixel():
    explorer = figures.few_numbers()
    explorer.set(K=7)
    edges = np.flatnonzero(np.diff(explorer.drawn("rebuilt").get_ydata())) + 1
    assert sorted(np.diff([0, *edges, 512])) == [73] * 6 + [74]
