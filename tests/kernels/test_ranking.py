import numpy as np
import pytest

from course_utils.kernels import dct
from course_utils.kernels.ranking import RankedWeights, ranks, sizes_at


@pytest.mark.parametrize("shape", [(1, 1), (33, 37), (17, 9, 3)])
@pytest.mark.parametrize("per_block", [False, True])
@pytest.mark.parametrize("basis", [None, dct.random_basis()])
def test_it_rebuilds_what_compress_does(shape, per_block, basis):
    image = np.random.default_rng(0).uniform(0, 255, shape)
    ranked = RankedWeights(image, basis)
    for keep in (0, 0.03, 0.4, 1):
        rebuilt = ranked.decode(ranked.largest(keep, per_block))
        assert np.allclose(rebuilt, dct.compress(image, keep, basis, per_block), atol=1e-2)


def test_equal_sizes_are_ranked_in_order_within_each_row():
    assert ranks(np.array([[2, -2, 5], [0, 1, 0]])).tolist() == [[1, 2, 0], [1, 0, 2]]


@pytest.mark.parametrize("shift", [0, 128])
def test_with_nothing_kept_the_shift_comes_back(shift):
    ranked = RankedWeights(np.full((8, 8), 100, np.uint8), shift=shift)
    assert ranked.weights[0, 0] == pytest.approx(8 * (100 - shift))
    assert (ranked.decode(ranked.largest(0)) == shift).all()


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="keep is 20"):
        RankedWeights([[1]]).largest(20)
    with pytest.raises(ValueError, match="image holds NaN"):
        RankedWeights([[np.nan]])


@pytest.mark.parametrize("count", [1, 7, 5000])
@pytest.mark.parametrize("scale", [0, 0.01, 100])
def test_the_sizes_are_those_of_a_sort(count, scale):
    values = scale * np.random.default_rng(0).standard_cauchy((count, 2)).astype(np.float32)
    shares = np.linspace(0, 1, 50)
    expected = np.sort(abs(values), axis=None)[::-1][(shares * (2 * count - 1)).astype(int)]
    assert sizes_at(values, shares, least=0.01) == pytest.approx(expected.clip(0.01), rel=0.0011)
