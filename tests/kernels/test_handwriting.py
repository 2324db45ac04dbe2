import tracemalloc

import numpy as np
import pytest
from skimage.measure import block_reduce

from course_utils import datasets
from course_utils.kernels import handwriting

SEVEN = np.array([(0, 0), (5.3, 0.2), (2.1, 9)])


def test_counts_are_sums_over_squares():
    bitmap = np.random.default_rng(0).integers(2, size=(6, 15))
    assert np.array_equal(handwriting.count_ink(bitmap, 3), block_reduce(bitmap, 3))


def test_a_scan_has_the_ink_and_the_height_of_a_real_digit():
    bitmap = handwriting.scan([SEVEN])
    assert bitmap.sum() == pytest.approx(datasets.digits().X.sum(axis=1).mean(), rel=0.02)
    assert bitmap.any(axis=1).all()
    assert bitmap[:4].sum() > 2 * bitmap[-4:].sum(), "upside down"
    assert np.nonzero(bitmap)[1].mean() == pytest.approx(15.5, abs=0.7)


@pytest.mark.parametrize(("size", "place"), [(1e-3, (0, 0)), (0.3, (5, -2)), (400, (-9, 70))])
def test_size_and_place_do_not_matter(size, place):
    assert np.array_equal(handwriting.scan([size * SEVEN + place]), handwriting.scan([SEVEN]))


def test_the_speed_of_the_hand_does_not_matter():
    dawdling = np.vstack([np.linspace(SEVEN[0], SEVEN[1], 5000), SEVEN[1:]])
    assert np.array_equal(handwriting.scan([dawdling]), handwriting.scan([SEVEN]))


def test_half_the_slant_is_taken_out():
    rows, columns = np.nonzero(handwriting.scan([[(0, 0), (4, 10)]]))
    assert np.polyfit(rows, columns, 1)[0] == pytest.approx(0.2, abs=0.03)


def test_a_long_scribble_needs_little_memory():
    scribble = np.random.default_rng(0).random((200, 2))
    tracemalloc.start()
    try:
        handwriting.scan([scribble])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 20e6


def test_the_pen_lifts_between_strokes():
    assert not handwriting.scan([[(0, 0), (5, 0)], [(0, 9), (5, 9)]])[10:22].any()


def test_nothing_a_tap_and_a_dash():
    assert not handwriting.scan([]).any()
    tap = handwriting.scan([[(3, 3)]])
    assert tap[16, 16] and np.array_equal(tap, tap.T)
    dash = handwriting.scan([[(0, 0), (4, 0.01), (9, 0)]])
    assert dash.any(axis=0).sum() > 1.5 * dash.any(axis=1).sum()


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="a stroke holds NaN"):
        handwriting.scan([[(0, np.nan)]])
    with pytest.raises(ValueError, match="side that divides both"):
        handwriting.count_ink(np.ones((4, 6)), 4)
