import base64
import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from course_utils import datasets
from course_utils.datasets import images, load_image, reduced

# 32×16, red on the left and blue on the right, with the quarter turn of a phone held upright.
# Made with pillow-heif, since the course's own plugin only decodes.
HEIC = base64.b64decode("""
AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAcdtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAA
AAAAADRpbG9jAAAAAERAAAIAAQAAAAAB6wABAAAAAAAAAKsAAgAAAAAClgABAAAAAAAAACQAAAA4aWluZgAAAAAAAgAAABVp
bmZlAgAAAAABAABodmMxAAAAABVpbmZlAgAAAQACAABFeGlmAAAAAA5waXRtAAAAAAABAAABBmlwcnAAAADlaXBjbwAAAHVo
dmNDAQNwAAAAkAAAAAAAHvAA/P34+AAADwNgAAEAGEABDAH//wNwAAADAJAAAAMAAAMAHroCQGEAAQApQgEBA3AAAAMAkAAA
AwAAAwAeoCCBBZbqrprm4CGgwIAAAAyAAAADAIRiAAEABkQBwXPBiQAAABNjb2xybmNseAABAA0ABoAAAAAUaXNwZQAAAAAA
AABAAAAAQAAAAChjbGFwAAAAIAAAAAEAAAAQAAAAAf///+AAAAAC////0AAAAAIAAAAQcGl4aQAAAAADCAgIAAAACWlyb3QD
AAAAGWlwbWEAAAAAAAAAAQABBoECAwWEhgAAABppcmVmAAAAAAAAAA5jZHNjAAIAAQABAAAA121kYXQAAACnKAGvCchnqpI5
I1d//8jTn/9Kx6H8aHYrf/XsL7+JMD/+93j+U6/07tpE493HWHPoil6EONsBy5FkabdCeaCGWzCSj2deMs2f89t8qAYG87pW
gNbqpZO4l4b0ygp+FtQsHDFiXQhY67rwXVplvnUL2nc66cWL9ZSi4hFFlPaO5oDR5BBWa1CwSR5n/HLeOEV++V+S5fwepRMS
YcuSeC32hHPWtVmn8rAAAAAGRXhpZgAATU0AKgAAAAgAAQESAAMAAAABAAYAAAAAAAA=
""")
UPRIGHT = np.arange(6, dtype=np.uint8).reshape(2, 3).repeat(8, axis=0).repeat(8, axis=1) * 50
AS_STORED = {
    1: UPRIGHT,
    2: UPRIGHT[:, ::-1],
    3: UPRIGHT[::-1, ::-1],
    4: UPRIGHT[::-1],
    5: UPRIGHT.T,
    6: np.rot90(UPRIGHT),
    7: UPRIGHT[::-1, ::-1].T,
    8: np.rot90(UPRIGHT, -1),
}
ORANGE = Image.new("RGB", (16, 8), (200, 100, 50))


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(file, kind, **options)
    return file


def png(width, height, bits, color_type, row=b"", transparent=b""):
    """A PNG of kinds and sizes that Pillow does not write."""
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, bits, color_type, 0, 0, 0),
        *([b"tRNS" + transparent] if transparent else []),
        b"IDAT" + zlib.compress(b"\0" + row),
        b"IEND",
    ]
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return io.BytesIO(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", AS_STORED)
def test_every_orientation_comes_out_upright(orientation, kind):
    exif = Image.Exif()
    exif[274] = orientation
    file = saved(AS_STORED[orientation], kind, exif=exif, lossless=True)
    np.testing.assert_allclose(load_image(file), UPRIGHT, atol=2)


@pytest.mark.parametrize("name", ["photo.heic", "photo.jpg"])
def test_heic_is_turned_once_whatever_its_name(tmp_path, name):
    (tmp_path / name).write_bytes(HEIC)
    image = load_image(tmp_path / name, color=True)
    assert image.shape == (32, 16, 3)
    np.testing.assert_allclose(image[[4, 28], 8], [(220, 40, 30), (30, 60, 220)], atol=12)


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "PPM"])
def test_16_bit_grey_is_scaled_and_not_clipped(kind):
    stored = np.array([[0, 257, 36_969, 65_535]], dtype=np.uint16)
    expected = [[0, 1, 143.85, 255]]
    np.testing.assert_allclose(load_image(saved(stored, kind)), expected, atol=0.005)
    np.testing.assert_allclose(load_image(saved(stored, kind), True)[..., 2], expected, atol=0.005)


@pytest.mark.parametrize("white", [1, 255, 65_535])
def test_floats_are_scaled_by_their_usual_white(white):
    stored = np.array([[0, 0.2, 0.8]], dtype=np.float32) * white
    np.testing.assert_allclose(load_image(saved(stored, "TIFF")), [[0, 51, 204]], atol=1e-3)


@pytest.mark.parametrize("white", [1, 255, 65_535])
def test_floats_that_overshoot_a_little_are_clipped(white):
    stored = np.array([[-0.05, 0.2, 1.05]], dtype=np.float32) * white
    np.testing.assert_allclose(load_image(saved(stored, "TIFF")), [[0, 51, 255]], atol=1e-3)


@pytest.mark.parametrize(
    ("stored", "grey"),
    [([-1e5, 0, 4e5], [0, 51, 255]), ([2e5, 1e6], [51, 255]), ([-1e6, -2e5], [0, 204])],
)
def test_floats_with_no_usual_white_are_stretched_over_a_range_that_holds_zero(stored, grey):
    np.testing.assert_allclose(load_image(saved(np.float32([stored]), "TIFF")), [grey], atol=1e-3)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        ("CMYK", "JPEG"),
        ("CMYK", "TIFF"),
        ("P", "PNG"),
        ("P", "GIF"),
        ("RGB", "WEBP"),
        ("RGB", "BMP"),
    ],
)
def test_colours_survive_each_mode_and_format(mode, kind):
    file = saved(ORANGE.convert(mode, palette=Image.Palette.ADAPTIVE), kind)
    np.testing.assert_allclose(load_image(file, color=True), np.asarray(ORANGE), atol=3)
    grey = load_image(file)
    assert grey.dtype == float
    np.testing.assert_allclose(grey, np.full((8, 16), 124.2), atol=3)


def test_an_embedded_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"temp").replace(b"bXYZ", b"rXYZ").replace(b"temp", b"bXYZ")
    pixel = load_image(saved(ORANGE, icc_profile=swapped), color=True)[0, 0]
    np.testing.assert_allclose(pixel, (50, 100, 200), atol=2)


def test_a_damaged_profile_is_ignored():
    assert load_image(saved(ORANGE, icc_profile=b"junk"), True)[0, 0].tolist() == [200, 100, 50]


@pytest.mark.parametrize(("channels", "kind"), [(4, "PNG"), (2, "PNG"), (4, "WEBP")])
def test_transparency_is_laid_over_white(channels, kind):
    black = np.zeros((1, 3, channels), np.uint8)
    black[..., -1] = (0, 51, 255)
    assert load_image(saved(black, kind, lossless=True)).tolist() == [[255, 204, 0]]


@pytest.mark.parametrize(
    "file",
    [
        png(2, 1, 16, 0, b"\x10\x00\x00\x00", transparent=b"\x10\x00"),
        png(2, 1, 16, 2, b"\x10\x00" * 3 + b"\0" * 6, transparent=b"\x10\x00" * 3),
        png(2, 1, 4, 0, b"\x30", transparent=b"\x00\x03"),
        saved(Image.fromarray(np.uint8([[9, 0]])).convert("P"), transparency=9),
    ],
)
def test_a_transparent_colour_becomes_white(file):
    assert load_image(file).tolist() == [[255, 0]]


@pytest.mark.parametrize("shape", [(1, 1), (7, 7), (33, 37), (1, 5000)])
def test_the_full_size_is_kept(shape):
    pixels = np.random.default_rng(0).integers(0, 256, shape, dtype=np.uint8)
    np.testing.assert_array_equal(load_image(saved(pixels)), pixels)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "GIF", "HEIC"])
def test_a_truncated_photo_is_refused_by_name(tmp_path, kind):
    noise = np.random.default_rng(0).integers(0, 256, (64, 64), dtype=np.uint8)
    data = HEIC if kind == "HEIC" else saved(noise, kind).getvalue()
    (tmp_path / "cut.img").write_bytes(data[: len(data) * 4 // 5])
    with pytest.raises(ValueError, match=r"cut\.img: .*damaged"):
        load_image(tmp_path / "cut.img")


@pytest.mark.parametrize("side", [12_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    with pytest.raises(ValueError, match="limit is 120 megapixels"):
        load_image(png(side, side, 8, 0))


def test_too_many_bytes_are_refused(monkeypatch):
    monkeypatch.setattr(images, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match="the limit is"):
        load_image(saved(ORANGE))


def test_a_table_is_no_photo():
    with pytest.raises(ValueError, match=r"penguins\.csv: this is not a picture"):
        load_image(datasets.path("penguins.csv"))


def test_reduced_averages_by_area_and_never_enlarges():
    np.testing.assert_allclose(reduced([[0, 30, 90]], longest=2), [[10, 70]])
    np.testing.assert_allclose(reduced(UPRIGHT, longest=3), [[0, 50, 100], [150, 200, 250]])
    np.testing.assert_array_equal(reduced(UPRIGHT), UPRIGHT)
