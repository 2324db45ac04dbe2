"""What lesson 03's figures draw, against SciPy, scikit-image and Pillow."""

import io
import runpy

import numpy as np
import pytest
import scipy.fft
from matplotlib import colormaps
from PIL import Image
from skimage.metrics import peak_signal_noise_ratio

from course_utils import datasets, figures
from course_utils.explorer.controls import positions
from course_utils.kernels import dct, jpeg
from course_utils.publish.lessons import find_lesson

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

CAMERA = datasets.photo("camera")
FACE = CAMERA[100:164, 180:276]  # 12 blocks across and 8 down
CAT = datasets.photo("chelsea", color=True)[90:135, 140:207]
PHOTO_FIGURES = [
    figures.block_grid,
    figures.block_weights,
    figures.alike_neighbors,
    figures.compression,
    figures.rival_bases,
    figures.two_budgets,
    figures.brightness_and_color,
    figures.jpeg_block,
    figures.jpeg_quality,
]


def shows(explorer, name, expected):
    pixels = explorer.drawn(name).pixels
    return pixels.shape == expected.shape and np.abs(pixels - expected.clip(0, 255)).max() <= 1


def block_of(image, column, row):
    return image[8 * row : 8 * row + 8, 8 * column : 8 * column + 8]


def weights_of(block):
    return scipy.fft.dctn(block - 128, norm="ortho")


def pixels_of(weights):
    return scipy.fft.idctn(weights, norm="ortho") + 128


def text(explorer, name):
    return explorer.drawn(name).get_text()


def test_the_grid_lays_out_the_clicked_block_row_by_row():
    explorer = figures.block_grid(FACE)
    explorer.set(block=(11, 2), row=3)
    block = block_of(FACE, 11, 2)
    assert [bar.vertices[1, 1] for bar in explorer.drawn("vector").get_paths()] == list(block.flat)
    assert shows(explorer, "zoom", FACE[:40, -40:])
    assert "number 35." in explorer.caption
    assert explorer.gestures[0].spot() == (7.5, 3)
    assert f"24 to 31 of x: {block[3, 0]:.0f}, {block[3, 1]:.0f}" in explorer.caption


def test_the_cosine_samples_lie_on_their_curve():
    explorer = figures.cosine_waves()
    for k in (0, 5):
        explorer.set(k=k)
        samples = explorer.drawn("column").get_ydata()
        assert np.allclose(samples, scipy.fft.idct(np.eye(8)[k], norm="ortho"))
        curve = np.interp(range(8), *explorer.drawn("cosine").get_data())
        assert np.allclose(samples, curve, atol=0.01)


def test_a_wrong_scale_on_the_constant_column_shows():
    explorer = figures.cosine_waves(lambda n: dct.cosine_matrix() * np.sqrt([2] + [1] * 7))
    explorer.set(k=0)
    assert np.allclose(explorer.drawn("column").get_ydata(), 0.5)
    assert "length is 1.41" in explorer.caption


def test_patch_k_is_the_same_in_the_atlas_and_enlarged():
    explorer = figures.patch_bases()
    explorer.set(k=19)
    patch = scipy.fft.idctn(np.eye(64)[19].reshape(8, 8), norm="ortho")
    assert shows(explorer, "cosine", 128 + 100 * patch / np.abs(patch).max())
    in_atlas = explorer.drawn("cosine atlas").pixels[21:29, 31:39]
    assert np.array_equal(in_atlas, explorer.drawn("cosine").pixels)
    assert explorer.drawn("standard").pixels.argmax() == 19
    assert list(explorer.gestures[0].spot()) == [3, 2]
    assert "2 half waves down and 3 across" in explorer.caption


@pytest.mark.parametrize("terms", [0, 1, 7, 64])
def test_a_block_is_rebuilt_from_its_largest_terms(terms):
    explorer = figures.block_weights(FACE)
    explorer.set(block=(5, 6), terms=terms)
    weights = weights_of(block_of(FACE, 5, 6))
    largest = np.argsort(-np.abs(weights), axis=None)[:terms]
    weights[~np.isin(np.arange(64), largest).reshape(8, 8)] = 0
    assert shows(explorer, "block", block_of(FACE, 5, 6))
    assert shows(explorer, "rebuilt", pixels_of(weights))
    centres = [square.vertices[:4].mean(axis=0) for square in explorer.drawn("used").get_paths()]
    assert [round(8 * y + x) for x, y in centres] == sorted(largest)


def test_the_latest_term_is_shown_with_its_weight_and_what_is_still_missing():
    explorer, block = figures.block_weights(FACE), block_of(FACE, 5, 6)
    explorer.set(block=(5, 6), terms=4)
    weights = weights_of(block).ravel()
    k = np.argsort(-np.abs(weights))[3]
    patch = scipy.fft.idctn(np.eye(64)[k].reshape(8, 8), norm="ortho")
    missing = block - pixels_of((weights * (np.abs(weights) >= abs(weights[k]))).reshape(8, 8))
    assert shows(explorer, "latest", 127.5 + 510 * patch)
    assert shows(explorer, "missing", 127.5 + missing * 255 / 256)
    assert f"Term 4 adds {weights[k]:.1f} times patch {k}.".replace("-", "−") in explorer.caption
    assert f"off by {np.abs(missing).mean():.1f} on average" in explorer.caption
    assert explorer.drawn("picked").get_xydata().tolist() == [[5, 6]]


def test_a_squares_area_is_the_size_of_its_weight():
    explorer = figures.block_weights(FACE)
    explorer.set(block=(5, 6), terms=64)
    areas = np.array(
        [path.get_extents().size.prod() for path in explorer.drawn("used").get_paths()]
    )
    sizes = np.abs(weights_of(block_of(FACE, 5, 6))).ravel()
    assert np.allclose(areas / areas.max(), sizes / sizes.max(), atol=1e-4)


def test_each_preset_finds_its_kind_of_block():
    photo = np.tile(np.arange(8.0), (16, 3))
    block_of(photo, 2, 0)[:] = 200
    block_of(photo, 0, 1)[:, 4:] = 255
    block_of(photo, 1, 1)[:] = np.random.default_rng(0).uniform(90, 160, (8, 8))
    presets = figures.block_weights(photo).presets
    found = {label: preset["block"] for label, preset in presets.items()}
    assert found == {"Flattest": (2, 0), "Strongest edge": (0, 1), "Finest texture": (1, 1)}


def test_a_pair_is_plotted_with_the_pixel_across_and_its_right_neighbour_up():
    explorer = figures.alike_neighbors(np.tile(np.uint8([40, 200]), (8, 1)))
    darkness = -explorer.drawn("pairs").pixels[::-1].sum(axis=2, dtype=int)
    up, across = np.unravel_index(darkness.argmax(), darkness.shape)
    assert (4 * across, 4 * up) == (40, 200)


def test_shuffling_makes_the_weights_large():
    explorer = figures.alike_neighbors()
    weights = scipy.fft.dctn(CAMERA.reshape(64, 8, 64, 8) - 128, axes=(1, 3), norm="ortho")
    median = np.interp(50, *explorer.drawn("weights").get_data())
    assert median == pytest.approx(np.median(np.abs(weights)), rel=0.01)
    assert "70% of the weights" in explorer.caption
    explorer.set(shuffle=1)
    assert " 5% of the weights" in explorer.caption


def test_the_lessons_figures_for_the_camera():
    explorer = figures.compression()
    explorer.set(**explorer.presets["80% zeroed"])
    assert "39.8 dB" in text(explorer, "psnr")
    explorer.set(**explorer.presets["99% zeroed"])
    assert "21.0 dB" in text(explorer, "psnr")
    explorer.set(shift=False)
    black = explorer.drawn("rebuilt").pixels.reshape(64, 8, 64, 8).max(axis=(1, 3)) == 0
    assert black.mean() > 1 / 3
    assert f"black: {black.sum():,} of 4,096" in explorer.caption
    rivals = figures.rival_bases()
    scores = [text(rivals, f"{name} dB") for name in ("DCT", "Haar", "random")]
    assert scores == ["DCT: 39.8 dB", "Haar: 39.4 dB", "random: 17.1 dB"]


def test_colour_compression_with_ragged_edges_and_its_zoom():
    explorer = figures.compression(CAT, keep=0.123)
    explorer.set(zoom=(3, 0))
    expected = dct.compress(CAT, 0.123)
    assert shows(explorer, "rebuilt", expected)
    assert shows(explorer, "original patch", CAT[:40, 8:48])
    assert shows(explorer, "rebuilt patch", expected[:40, 8:48])
    psnr = peak_signal_noise_ratio(CAT, expected, data_range=255)
    assert f"{psnr:.1f} dB" in text(explorer, "psnr")
    assert "12.3% kept, 87.7% zeroed: 1,275 of 10,368 weights" in explorer.caption
    assert "7.9 per block and channel" in explorer.caption
    window = explorer.drawn("window").get_xydata()
    assert [*window.min(axis=0), *window.max(axis=0)] == [0.5, -0.5, 5.5, 4.5]
    explorer.set(keep=0)
    assert (explorer.drawn("rebuilt").pixels == 128).all()
    explorer.set(keep=1)
    assert "∞ dB" in text(explorer, "psnr")


def test_keeping_signed_values_loses_the_dark_parts():
    explorer = figures.compression(
        FACE, keep=0.1, keep_largest=lambda w, keep: w * (w > np.quantile(w, 1 - keep))
    )
    assert explorer.drawn("rebuilt").pixels[FACE < 40].mean() > 100
    assert figures.compression(FACE, keep=0.1).drawn("rebuilt").pixels[FACE < 40].mean() < 40


def test_each_rival_draws_the_photo_from_its_own_largest_weights():
    explorer = figures.rival_bases(FACE, keep=0.1)
    rivals = {"DCT": dct.basis(), "Haar": dct.haar_basis(), "random": dct.random_basis()}
    for name, C in rivals.items():
        assert shows(explorer, name, dct.compress(FACE, 0.1, C))
    assert np.count_nonzero(explorer.drawn("pixel").pixels != 128) == 614
    assert "its 614 largest weights of 6,144" in explorer.caption


def test_both_budgets_spend_the_same():
    explorer = figures.two_budgets(FACE)
    explorer.set(per_block=4)
    assert shows(explorer, "equal shares", dct.compress(FACE, 4 / 64, per_block=True))
    assert shows(explorer, "one pool", dct.compress(FACE, 4 / 64))
    sizes = np.abs([[weights_of(block_of(FACE, x, y)) for x in range(12)] for y in range(8)])
    counts = np.sum(sizes >= np.sort(sizes, axis=None)[-384], axis=(2, 3))
    colors = colormaps["cividis"](counts / 32, bytes=True)
    assert np.allclose(explorer.drawn("counts").pixels, colors.astype(int), rtol=0, atol=3)
    assert "may keep 384 weights" in explorer.caption
    assert f"between {counts.min()} and {counts.max()}." in explorer.caption


def test_only_the_left_photo_loses_brightness():
    explorer = figures.brightness_and_color(CAT)
    left, right = (
        np.abs((explorer.drawn(name).pixels - CAT) @ [0.299, 0.587, 0.114]).mean()
        for name in ("coarse brightness", "coarse color")
    )
    assert right < 0.5 < 5 < left
    explorer.set(side=2)
    assert "left photo keeps 75% of its numbers and the right one 50%" in explorer.caption
    assert "grey" in text(figures.brightness_and_color(FACE), "notice")


def test_a_blocks_steps_are_libjpegs_and_its_levels_count_them():
    explorer = figures.jpeg_block(FACE)
    explorer.set(block=(5, 6), quality=40)
    file = io.BytesIO()
    Image.new("L", (8, 8)).save(file, "JPEG", quality=40)
    steps = np.reshape(Image.open(file).quantization[0], (8, 8))
    levels = np.round(weights_of(block_of(FACE, 5, 6)) / steps)
    for name, table in (("steps", steps), ("levels", levels)):
        columns = [text(explorer, f"{name} {x}").split("\n")[::2] for x in range(8)]
        assert [[int(cell or 0) for cell in column] for column in columns] == table.T.tolist()
    assert shows(explorer, "decoded", pixels_of(levels * steps))
    x, y = explorer.drawn("zigzag").get_xydata().astype(int).T
    assert np.count_nonzero(levels[y, x]) == np.count_nonzero(levels)
    assert levels[y[-1], x[-1]]
    assert f"not zero: {np.count_nonzero(levels)} of 64" in explorer.caption


def test_a_blocks_levels_are_listed_with_the_zeros_that_they_skip():
    weights = np.zeros((8, 8))
    weights[0, 0], weights[2, 0] = 3 * 16, -5 * 14  # the steps of quality 50
    explorer = figures.jpeg_block(pixels_of(weights))
    explorer.set(quality=50)
    assert explorer.caption.endswith("\n(0, 3)  (2, −5)  end")


def test_the_bytes_belong_to_the_picture_that_is_shown():
    explorer = figures.jpeg_quality(CAT)
    for quality in (1, 63):
        explorer.set(quality=quality, zoom=(3, 0))
        data = jpeg.encode(CAT, quality)
        decoded = np.asarray(Image.open(io.BytesIO(data)))
        assert np.array_equal(explorer.drawn("decoded").pixels[:45, :67], decoded)
        assert f"{len(data):,} bytes" in explorer.caption
        assert f"{len(data) / CAT.size:.1%} of the 9,045 bytes" in explorer.caption
        assert shows(explorer, "original patch", CAT[:40, 8:48])
        assert shows(explorer, "JPEG patch", decoded[:40, 8:48].astype(int))
        psnr = peak_signal_noise_ratio(CAT, decoded.astype(float), data_range=255)
        assert np.allclose(explorer.drawn("this file").get_xydata(), [len(data) / 1000, psnr])


@pytest.mark.parametrize("figure", PHOTO_FIGURES, ids=lambda figure: figure.__name__)
@pytest.mark.parametrize("shape", [(1, 1), (7, 7, 3), (3000, 3, 3)])
def test_any_photo_draws_at_both_ends_of_every_control(figure, shape):
    explorer = figure(np.random.default_rng(0).integers(0, 256, shape, np.uint8))
    for end in (0, -1):
        explorer.set(**{name: positions(each)[end] for name, each in explorer.controls.items()})
        assert explorer.frame().std() > 5
        assert not {"nan", "inf"} & set(explorer.caption.split())


@pytest.mark.parametrize(
    ("shape", "note"),
    [
        ((768, 1024), "512×384 copy of the 1024×768 photo: reduced."),
        ((400, 6000), "512×256 copy of the 6000×400 photo: cropped to its middle, reduced."),
        ((9, 20, 3), "20×9 copy of the 20×9 photo: in grey."),
    ],
)
def test_a_changed_photo_says_so(shape, note):
    assert note in text(figures.block_weights(np.zeros(shape, np.uint8)), "note")
    assert figures.block_weights(FACE).drawn("note") is None


@pytest.mark.parametrize(
    ("image", "words"),
    [
        (np.zeros((8, 8, 4)), "alpha"),
        (np.full((8, 8), np.nan), "NaN"),
        (np.full((8, 8), 60000), "0 to 255"),
    ],
)
def test_what_is_not_a_photo_is_refused(image, words):
    with pytest.raises(ValueError, match=words):
        figures.compression(image)


def test_the_lesson_saves_beside_a_students_file_and_only_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "camera-1.jpg").write_bytes(b"mine")
    lesson = runpy.run_path(str(find_lesson("3").source))
    assert (tmp_path / "camera-1.jpg").read_bytes() == b"mine"
    assert lesson["save"](jpeg.encode(CAMERA), "camera").name == "camera-2.jpg"
    assert len(list(tmp_path.glob("camera*"))) == 2
    assert Image.open(tmp_path / "camera-2.jpg").size == (512, 512)
