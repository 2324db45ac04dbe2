import io
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from course_utils import datasets
from course_utils.kernels import dct, jpeg

rng = np.random.default_rng(0)
CAMERA, COFFEE = (
    datasets.photo("camera").astype(np.uint8),
    datasets.photo("coffee", color=True).astype(np.uint8),
)
IMAGES = {
    "grey photo": CAMERA[100:201, 150:275],
    "colour photo": COFFEE[90:191, 150:289],
    "grey noise": rng.integers(256, size=(63, 65), dtype=np.uint8),
    "colour noise": rng.integers(256, size=(41, 50, 3), dtype=np.uint8),
    "flat": np.full((20, 20, 3), (10, 200, 90), np.uint8),
    "one pixel": COFFEE[:1, :1],
    "chessboard": (np.indices((32, 32)).sum(axis=0) % 2 * 255).astype(np.uint8),
    "black and white blocks": np.kron([[0, 255], [255, 0]], np.ones((8, 8))).astype(np.uint8),
}


def libjpeg(image, quality, subsampling="4:2:0"):
    file = io.BytesIO()
    options = {"subsampling": subsampling} if image.ndim == 3 else {}
    Image.fromarray(image).save(file, "JPEG", quality=quality, optimize=True, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def assert_as_good_as_libjpeg(image, *settings):
    ours, theirs = jpeg.encode(image, *settings), libjpeg(image, *settings)
    assert opened(ours).quantization == opened(theirs).quantization
    expected = pytest.approx(dct.psnr(image, opened(theirs)), abs=0.3)
    assert dct.psnr(image, opened(ours)) == expected, settings
    assert len(ours) <= 1.05 * len(theirs), settings


@pytest.mark.parametrize("name", IMAGES)
def test_as_good_as_libjpeg_at_every_quality(name):
    for quality in range(1, 101):
        assert_as_good_as_libjpeg(IMAGES[name], quality)


@pytest.mark.parametrize("subsampling", ["4:2:0", "4:2:2", "4:4:4"])
@pytest.mark.parametrize("quality", [1, 50, 100])
def test_a_ragged_photo_of_several_bands_and_batches(quality, subsampling):
    assert_as_good_as_libjpeg(COFFEE[:391, :595], quality, subsampling)


@given(st.integers(1, 40), st.integers(1, 40), st.sampled_from(["4:2:0", "4:2:2", "4:4:4"]))
def test_any_size_shows_what_libjpeg_shows(height, width, subsampling):
    for photo in CAMERA, COFFEE:
        image = photo[150 : 150 + height, 200 : 200 + width]
        ours = jpeg.decode(jpeg.encode(image, 90, subsampling))
        assert ours.shape == image.shape
        assert dct.psnr(ours, opened(libjpeg(image, 90, subsampling))) > 42


@pytest.mark.parametrize("shape", [(33, 37), (7, 7, 3), (1, 1), (1, 65_500), (65_500, 1, 3)])
def test_the_file_is_baseline_and_keeps_the_shape(shape):
    data = jpeg.encode(np.full(shape, 77))
    assert "progressive" not in opened(data).info
    assert_array_equal(jpeg.decode(data), np.full(shape, 77.0), strict=True)


def test_floats_are_rounded_and_clipped_and_left_unchanged():
    image = rng.uniform(-30, 290, (17, 19, 3)).astype(np.float32)
    image.flags.writeable = False
    for floats in image, image[..., 0]:
        assert jpeg.encode(floats) == jpeg.encode(floats.round().clip(0, 255).astype(np.uint8))


def test_encode_needs_less_than_two_float_copies_of_the_image():
    image = rng.uniform(0, 255, (1001, 1201, 3))
    tracemalloc.start()
    jpeg.encode(image, 100, "4:4:4")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * image.nbytes


def test_ycbcr_matches_pillow_and_stays_in_range():
    image = IMAGES["colour noise"]
    # Pillow's own conversion rounds down.
    assert_allclose(jpeg.to_ycbcr(image), Image.fromarray(image).convert("YCbCr"), atol=1)
    assert jpeg.to_ycbcr([[[0, 0, 255], [255, 255, 0]]])[0, :, 1].tolist() == [255, 0]


def test_subsampling_does_not_drift():
    halves = np.tile([[0, 1]], (4, 4))
    assert jpeg.subsample(halves).tolist() == [[0, 1, 0, 1]] * 2
    assert jpeg.subsample(halves, "4:2:2").shape == (4, 4)
    assert_array_equal(jpeg.subsample(halves, "4:4:4"), halves)


def test_quantize_finds_the_nearest_step():
    weights, table = rng.integers(-8000, 8000, (50, 8, 8)) / 8, jpeg.quantization_table(30)
    assert (abs(jpeg.quantize(weights, table) * table - weights) <= table / 2).all()


def test_zigzag_walks_from_corner_to_corner_through_neighbours():
    order = jpeg.zigzag_order()
    assert sorted(order) == list(range(64)) and order[-3:].tolist() == [55, 62, 63]
    assert abs(np.diff(np.divmod(order, 8))).max() == 1


@given(st.dictionaries(st.integers(0, 191), st.integers(-1023, 1023)))
def test_run_lengths_lose_nothing(entries):
    levels = np.zeros(192, int)
    levels[list(entries)] = list(entries.values())
    runs, values, _ = jpeg.run_lengths(levels.reshape(3, 64))
    rebuilt = []
    for run, value in zip(runs, values, strict=True):
        ends_block = (run, value) == (0, 0) and len(rebuilt) % 64
        rebuilt += [0] * (-len(rebuilt) % 64) if ends_block else [0] * run + [value]
    assert rebuilt == levels.tolist() and runs.max() <= 15


def test_every_value_can_be_read_back_from_its_symbol_and_bits():
    values = range(-2047, 2048)
    for value, symbol, bits in zip(values, *jpeg.to_symbols(3, values), strict=True):
        run, size = divmod(int(symbol), 16)
        assert (run, size) == (3, abs(value).bit_length())
        assert bits == (value if value >= 0 else value + 2**size - 1)


GREY = np.zeros((8, 8))


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (jpeg.encode, [GREY, 0], "quality is 0.* from 1 to 100"),
        (jpeg.encode, [GREY, 101], "quality is 101"),
        (jpeg.encode, [GREY, 0.75], "quality is 0.75"),
        (jpeg.encode, [GREY, 75, "4:1:1"], "subsampling is '4:1:1'"),
        (jpeg.encode, [GREY + np.nan], "image holds NaN"),
        (jpeg.encode, [GREY + 60_000], "image runs from"),
        (jpeg.encode, [np.zeros((8, 8, 4))], "no alpha"),
        (jpeg.encode, [np.zeros((1, 65_501))], "65,500 pixels"),
        (jpeg.to_ycbcr, [GREY], "image is grey"),
        (jpeg.subsample, [np.zeros((8, 8, 3))], "Pass one channel"),
        (jpeg.quantize, [GREY, GREY], "table must hold"),
        (jpeg.quantize, [np.zeros((16, 16)), GREY + 1], "weights has shape"),
        (jpeg.zigzag, [np.zeros(63)], "blocks has shape"),
        (jpeg.run_lengths, [GREY], "levels has shape"),
        (jpeg.decode, [b"not a picture"], "data is not a whole JPEG"),
        (jpeg.decode, [libjpeg(CAMERA, 75)[:2000]], "data is not a whole JPEG"),
        (jpeg.decode, ["photo.jpg"], "data is not a whole JPEG"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
