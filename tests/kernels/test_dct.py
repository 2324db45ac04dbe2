import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.fft import dctn, idctn
from skimage.metrics import peak_signal_noise_ratio

from course_utils import datasets
from course_utils.kernels import dct

shapes = st.builds(
    lambda height, width, channels: (height, width, *channels),
    st.integers(1, 40),
    st.integers(1, 40),
    st.sampled_from([(), (3,)]),
)


def noise(shape):
    image = np.random.default_rng(0).uniform(0, 255, shape)
    image.flags.writeable = False  # so that a kernel that changes its argument fails
    return image


def by_blocks(transform, image):
    padding = [(0, -length % 8) for length in image.shape[:2]] + [(0, 0)] * (image.ndim - 2)
    padded = np.pad(image.astype(float), padding, mode="edge")
    grid = padded.reshape(len(padded) // 8, 8, -1, 8, *image.shape[2:])
    return transform(grid, axes=(1, 3), norm="ortho").reshape(padded.shape)


@given(shapes, st.sampled_from(["uint8", "int64", "float32", "float64"]))
def test_forward_matches_scipy_and_inverse_undoes_it(shape, dtype):
    image = noise(shape).astype(dtype)
    weights = dct.forward(image)
    single = dtype == "float32"
    assert weights.dtype == (np.float32 if single else np.float64)
    assert_allclose(weights, by_blocks(dctn, image), atol=1e-3 if single else 1e-9)
    assert_allclose(dct.inverse(weights, shape), image, atol=1e-3 if single else 1e-9)
    assert dct.inverse(weights).shape == weights.shape


@pytest.mark.parametrize("shape", [(301, 451), (203, 250, 3), (9, 5001), (5001, 3)])
def test_images_of_many_strips_match_scipy_in_any_memory_layout(shape):
    image = noise(shape)
    for view in image, np.asfortranarray(image), image[::-1, ::2]:
        assert_allclose(dct.forward(view), by_blocks(dctn, view), atol=1e-9)


@pytest.mark.parametrize("cores", [None, 2, 3])
def test_every_strip_is_transformed_and_checked_on_any_number_of_cores(cores, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    image = noise((601, 500, 3)).astype(float)
    assert_allclose(dct.forward(image), by_blocks(dctn, image), atol=1e-9)
    for row in 0, 300, 600:
        spoiled = image.copy()
        spoiled[row, 7, 2] = np.inf
        with pytest.raises(ValueError, match=rf"infinity, first at image\[{row}, 7, 2\]"):
            dct.forward(spoiled)


def test_a_block_of_100_has_one_weight_of_800():
    assert_allclose(dct.forward(np.full((8, 8), 100)).ravel(), [800] + [0] * 63, atol=1e-9)


def test_each_basis_column_is_the_patch_of_one_weight():
    patches = idctn(np.eye(64).reshape(64, 8, 8), axes=(1, 2), norm="ortho")
    assert_allclose(dct.basis(), patches.reshape(64, 64).T, atol=1e-12)


@pytest.mark.parametrize("make", [dct.basis, dct.pixel_basis, dct.haar_basis, dct.random_basis])
def test_every_basis_is_orthonormal_and_loses_nothing_if_all_is_kept(make):
    assert_allclose(make().T @ make(), np.eye(64), atol=1e-12)
    assert_allclose(dct.compress(noise((9, 17)), 1, make()), noise((9, 17)))


def test_a_basis_may_be_off_by_single_precision_but_not_by_a_thousandth():
    image, C = noise((8, 8)), dct.basis()
    assert_allclose(dct.compress(image, 1, C.astype(np.float32)), image, atol=1e-3)
    for spoiled in (1.001 * C, C + 0.001 * np.roll(C, 1, axis=1)):
        with pytest.raises(ValueError, match="not orthonormal"):
            dct.compress(image, 1, spoiled)


def test_the_random_basis_follows_its_seed():
    assert_array_equal(dct.random_basis(1), dct.random_basis(1))
    assert not np.allclose(dct.random_basis(1), dct.random_basis(2))


def test_blocks_come_in_reading_order_channel_by_channel():
    image = noise((16, 24, 3))
    assert_array_equal(dct.to_blocks(image)[2, 3], image[8:, :8, 2].ravel())
    assert_array_equal(dct.to_blocks(image[..., 0])[2], image[:8, 16:, 0].ravel())


@given(shapes)
def test_from_blocks_undoes_to_blocks_and_both_copy(shape):
    image = noise(shape)
    blocks = dct.to_blocks(image)
    joined = dct.from_blocks(blocks, shape)
    assert_array_equal(joined, image)
    assert not np.shares_memory(blocks, image) and not np.shares_memory(blocks, joined)


@given(st.floats(0, 1), st.booleans(), st.sampled_from([1, 3, 10**6]))
def test_keep_largest_matches_a_stable_sort_even_with_ties(keep, per_block, sizes):
    rng = np.random.default_rng(sizes)
    weights = rng.integers(1, sizes + 1, (5, 64)) * rng.choice([-1.0, 1.0], (5, 64))
    expected = weights.reshape(5 if per_block else 1, -1).copy()
    for row in expected:
        row[np.argsort(-abs(row), kind="stable")[round(keep * len(row)) :]] = 0
    kept = dct.keep_largest(weights, keep, per_block)
    assert_array_equal(kept, expected.reshape(5, 64))
    assert not np.signbit(kept[kept == 0]).any()


@pytest.mark.parametrize("shape", [(33, 37), (7, 7), (1, 1), (33, 37, 3), (1, 1, 3)])
@pytest.mark.parametrize("keep", [0, 0.02, 0.2, 1])
def test_compress_matches_scipy_with_one_budget_for_all_channels(shape, keep):
    image = noise(shape)
    weights = by_blocks(dctn, image - 128)
    weights.flat[np.argsort(-abs(weights), axis=None)[round(keep * weights.size) :]] = 0
    expected = (by_blocks(idctn, weights) + 128).clip(0, 255)[: shape[0], : shape[1]]
    assert_allclose(dct.compress(image, keep), expected, atol=1e-9, strict=True)


def test_a_budget_per_block_treats_each_block_as_an_image_of_its_own():
    image = noise((8, 16, 3))
    alone = dct.compress(image[:, 8:, 1], 0.1)
    assert_allclose(dct.compress(image, 0.1, per_block=True)[:, 8:, 1], alone)


@pytest.mark.parametrize(
    ("make", "keep", "decibels"),
    [
        (dct.basis, 0.2, 39.8),
        (dct.basis, 0.01, 21.0),
        (dct.haar_basis, 0.2, 39.4),
        (dct.random_basis, 0.2, 17.1),
    ],
)
def test_known_quality_on_the_camera_photo(make, keep, decibels):
    image = datasets.photo("camera")
    quality = dct.psnr(image, dct.compress(image, keep, make()))
    assert quality == pytest.approx(decibels, abs=0.3 if make is dct.random_basis else 0.05)


def test_bytes_lists_and_data_frames_compress_like_floats():
    image = noise((10, 12)).round()
    for other in image.astype(np.uint8), image.tolist(), pd.DataFrame(image):
        assert_allclose(dct.compress(other), dct.compress(image))


@pytest.mark.parametrize("image", [noise((601, 801, 3)), np.full((601, 801, 3), 7.0)])
def test_compress_needs_at_most_four_more_copies_of_the_image(image):
    tracemalloc.start()
    dct.compress(image)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * image.nbytes


def test_psnr():
    image, black = noise((9, 11, 3)), np.zeros((4, 4), np.uint8)
    expected = peak_signal_noise_ratio(image, image[::-1], data_range=255)
    assert dct.psnr(image, image[::-1]) == pytest.approx(expected)
    assert dct.psnr(black, black + 16) == pytest.approx(24.05, abs=0.005)
    assert dct.psnr(image, image) == np.inf


@pytest.mark.parametrize("function", [dct.forward, dct.inverse, dct.compress])
@pytest.mark.parametrize(("value", "word"), [(np.nan, "NaN"), (-np.inf, "infinity")])
def test_one_bad_pixel_is_found(function, value, word):
    image = noise((16, 24, 3)).copy()
    image[13, 22, 2] = value
    with pytest.raises(ValueError, match=rf"holds {word}, first at \w+\[13, 22, 2\]"):
        function(image)


GREY = noise((8, 8))


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (dct.forward, [np.zeros(64)], r"image has shape \(64,\)"),
        (dct.forward, [np.zeros((0, 8))], "at least one pixel"),
        (dct.forward, [np.zeros((8, 8, 4))], "no alpha"),
        (dct.forward, ["photo.png"], "image must hold real numbers"),
        (dct.forward, [np.broadcast_to(0.0, (10**5, 10**5))], "limit is 125,000,000"),
        (dct.inverse, [np.zeros((8, 9))], "weights .* not whole"),
        (dct.inverse, [GREY, (9, 8)], "shape .* does not fit"),
        (dct.inverse, [GREY, (8, 9)], "shape .* does not fit"),
        (dct.inverse, [GREY, (8, 8, 3)], "shape .* does not fit"),
        (dct.inverse, [GREY, 8], "shape is 8"),
        (dct.inverse, [GREY, (-1, 8)], "shape is -1"),
        (dct.from_blocks, [np.zeros((2, 64)), (8, 8)], r"blocks .* needs \(1, 64\)"),
        (dct.keep_largest, [GREY, 0.5, True], "one block of 64 per row"),
        (dct.compress, [GREY, 20], "keep is 20.* from 0 to 1"),
        (dct.compress, [GREY, np.nan], "keep is nan"),
        (dct.compress, [GREY * 257], "divide 16-bit values"),
        (dct.compress, [GREY, 0.2, np.eye(8)], "basis has shape"),
        (dct.compress, [GREY, 0.2, 2 * np.eye(64)], "basis is not orthonormal"),
        (dct.psnr, [GREY, GREY[:1]], "one shape"),
        (dct.psnr, [GREY, GREY * np.nan], "approximation holds NaN"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
