import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path

from course_utils.kernels.regions import decision_regions


def area(corners):
    x, y = corners.T
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


@given(st.integers(0, 10_000), st.integers(1, 15))
def test_the_regions_tile_the_box_and_agree_with_argmax(seed, classes):
    rng = np.random.default_rng(seed)
    W, b = rng.normal(size=(2, classes)), rng.normal(size=classes)
    regions = decision_regions(W, b, (-2, 3), (-1, 1))
    assert sum(map(area, regions)) == pytest.approx(10)
    for point in rng.uniform((-2, -1), (3, 1), (40, 2)):
        assert Path(regions[np.argmax(point @ W + b)]).contains_point(point)


def test_the_first_of_two_equal_classes_wins():
    regions = decision_regions([[0, 1, 1], [0, 0, 0]], [0, 0, 0], (-1, 3), (0, 1))
    assert list(map(area, regions)) == [1, 3, 0]


@pytest.mark.parametrize(
    ("weights", "bias", "named"),
    [(np.ones((3, 2)), [0, 0], "weights"), (np.ones((2, 2)), [0, np.nan], "bias")],
)
def test_bad_input_is_named(weights, bias, named):
    with pytest.raises(ValueError, match=named):
        decision_regions(weights, bias, (0, 1), (0, 1))
