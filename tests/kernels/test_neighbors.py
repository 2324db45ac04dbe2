import numpy as np
import pytest
from skimage.color import rgb2ycbcr
from skimage.transform import downscale_local_mean

from course_utils.kernels import neighbors

RNG = np.random.default_rng(0)
GREY = RNG.integers(0, 256, (20, 31), np.uint8)
COLOR = RNG.uniform(90, 160, (12, 18, 3)).round()


def test_pair_counts_are_a_histogram_of_left_against_right():
    left, right = GREY[:, :-1].ravel(), GREY[:, 1:].ravel()
    expected = np.histogram2d(left, right, 64, [(0, 256)] * 2)[0]
    assert np.array_equal(neighbors.pair_counts(GREY), expected)


@pytest.mark.parametrize("share", [0, 0.25, 1])
def test_shuffling_moves_that_share_of_the_pixels_and_loses_none(share):
    image = np.arange(240).reshape(12, 20)
    mixed = neighbors.shuffled(image, share)
    assert np.mean(mixed != image) == share
    assert np.array_equal(np.sort(mixed, axis=None), image.ravel())


def test_coarsening_gives_each_square_its_mean():
    means = downscale_local_mean(np.pad(GREY, [(0, 1), (0, 2)], "edge").astype(float), (3, 3))
    assert np.allclose(neighbors.coarsened(GREY, 3), np.kron(means, np.ones((3, 3)))[:20, :31])


def test_brightness_and_color_are_coarsened_apart():
    sharp = rgb2ycbcr(COLOR / 255)
    coarse = np.kron(downscale_local_mean(sharp, (3, 3, 1)), np.ones((3, 3, 1)))
    no_brightness, no_color = neighbors.coarse_brightness_and_color(COLOR, 3)
    is_Y = np.arange(3) == 0
    assert np.allclose(rgb2ycbcr(no_brightness / 255), np.where(is_Y, coarse, sharp), atol=1)
    assert np.allclose(rgb2ycbcr(no_color / 255), np.where(is_Y, sharp, coarse), atol=1)
