"""A student's own photo: upright, in sRGB, over white, on 0..255."""

from __future__ import annotations

import io
import warnings
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from course_utils.datasets.files import Source, Unusable, naming, read_bytes
from course_utils.kernels.arguments import Array, as_count, as_floats

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 120_000_000
MAX_BYTES = 500_000_000
FORMATS = ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "TIFF", "GIF", "BMP", "JPEG2000", "PPM", "TGA")
TIFF_BITS, TIFF_PHOTOMETRIC = 258, 262


def load_image(path: Source, color: bool = False) -> Array:
    """A photo at full size, as floats on 0..255: `(height, width)`, or `(height, width, 3)`.

    `path` is a file's path or a binary file object. The contents decide the format, not the name.
    The photo is turned upright, converted to sRGB and, where it is transparent, laid over white.
    """
    with naming(path):
        image = _decode(read_bytes(path, MAX_BYTES))
        if image.mode.startswith(("I", "F")):
            grey = _deep_grey(image)
            return np.stack([grey] * 3, axis=-1) if color else grey
        pixels = np.asarray(_flattened(image, "RGB" if color else "L"))
        del image  # hundreds of megabytes, for a large photo
        return pixels.astype(float)


def reduced(image: ArrayLike, longest: int = 512) -> Array:
    """A copy of `image`, shrunk by averaging until neither side is over `longest` pixels.

    >>> reduced(np.zeros((3000, 4000, 3))).shape
    (384, 512, 3)
    """
    longest = as_count(longest, "longest")
    pixels = np.asarray(image)
    if pixels.dtype != np.uint8:
        pixels = as_floats(pixels, "image")
    if pixels.ndim not in (2, 3) or pixels.size == 0:
        raise ValueError(
            f"image has shape {pixels.shape}. Pass (height, width) or (height, width, 3)."
        )
    scale = min(1, longest / max(pixels.shape[:2]))
    for side in pixels.shape[:2]:
        pixels = _average_rows(pixels, max(1, round(side * scale))).swapaxes(0, 1)
    return np.ascontiguousarray(pixels)


def _average_rows(pixels: Array, count: int) -> Array:
    """`count` rows, each the mean of an equal band; a row on a border is shared by area."""
    edges = np.arange(count + 1) * len(pixels) / count
    rows = np.empty((count, *pixels.shape[1:]))
    for row, top, bottom in zip(rows.reshape(count, -1), edges, edges[1:], strict=False):
        first, last = int(top), int(np.ceil(bottom))
        shares = np.diff(np.arange(first, last + 1).clip(top, bottom)) / (bottom - top)
        row[:] = shares @ pixels[first:last].reshape(last - first, -1)
    return rows


def _decode(data: bytes) -> Image:
    import pi_heif
    from PIL import Image, ImageOps

    pi_heif.register_heif_opener()
    Image.init()
    too_large = f"the limit is {MAX_PIXELS / 1e6:g} megapixels. Save a smaller copy."
    try:
        # Pillow warns of sizes below our limit, and of damaged metadata that we do not need.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=[f for f in FORMATS if f in Image.OPEN])
            if image.width * image.height > MAX_PIXELS:
                raise Unusable(f"it has {image.width:,} × {image.height:,} pixels; {too_large}")
            _match_transparent_color_to_8_bits(image)
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError:
        raise Unusable(f"it has too many pixels; {too_large}") from None
    except Image.UnidentifiedImageError:
        raise Unusable(
            "this is not a picture that can be read, or its start is damaged. "
            "Export it as JPEG, PNG, HEIC, WebP or TIFF."
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Unusable(
            f"the picture is cut short or damaged ({str(error).strip()}). Copy or export it again."
        ) from None
    return image


def _match_transparent_color_to_8_bits(image: Image) -> None:
    """Pillow brings a PNG's pixels to 8 bits, but leaves its transparent colour as it was."""
    key = image.info.get("transparency")
    if image.format != "PNG" or key is None:
        return
    stored = image.tile[0].args  # type: ignore[attr-defined]
    if stored == "RGB;16B":
        image.info["transparency"] = tuple(channel >> 8 for channel in key)
    elif stored in ("L;2", "L;4"):
        white = 3 if stored == "L;2" else 15
        image.info["transparency"] = key * 255 // white if key <= white else key


def _deep_grey(image: Image) -> Array:
    """Grey of more than 8 bits, which Pillow's own conversion would clip to white."""
    stored = np.asarray(image)
    if not np.isfinite(stored).all():
        raise Unusable("some pixels are NaN or infinite. Fill them, or export it as PNG.")
    tags = getattr(image, "tag_v2", {})
    low, high = float(stored.min()), float(stored.max())
    if image.mode.startswith("I;16") or (image.format != "TIFF" and image.mode == "I"):
        black, white = 0.0, 2.0 ** tags.get(TIFF_BITS, (16,))[0] - 1
    else:
        # Floats and 32-bit integers have no agreed white: take the first usual one that fits.
        # Edited floats often overshoot it a little.
        usual = [top for top in (1, 255, 65535) if -0.1 * top <= low and high <= 1.1 * top]
        black, white = (0.0, usual[0]) if usual else (min(low, 0.0), max(high, 0.0))
    grey = stored.astype(float)
    grey -= black
    grey *= 255
    grey /= white - black
    if image.mode.startswith("I;16") and tags.get(TIFF_PHOTOMETRIC) == 0:  # zero is white
        grey = 255 - grey
    if "transparency" in image.info:
        grey[stored == image.info["transparency"]] = 255
    return grey.clip(0, 255, out=grey)


def _flattened(image: Image, mode: str) -> Image:
    """`image` in sRGB over white, in mode "L" or "RGB"."""
    from PIL import Image

    profile = image.info.get("icc_profile")
    alpha = None
    if image.has_transparency_data:
        image = image.convert("LA" if image.mode in ("1", "L", "LA") else "RGBA")
        alpha = image.getchannel("A")
    if image.mode not in ("L", "RGB", "CMYK"):
        image = image.convert("L" if image.mode in ("1", "LA") else "RGB")
    if profile:
        image = _in_srgb(image, profile)
    if image.mode != mode:
        image = image.convert(mode)
    if alpha is not None:
        image = Image.composite(image, Image.new(mode, image.size, "white"), alpha)
    return image


def _in_srgb(image: Image, profile: bytes) -> Image:
    from PIL import ImageCms

    try:
        embedded = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if image.mode == "RGB" and ImageCms.getProfileDescription(embedded).startswith("sRGB IEC"):
            return image
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, embedded, srgb, outputMode="RGB") or image
    except (OSError, ImageCms.PyCMSError):
        return image  # as in a browser, a damaged or mismatched profile is ignored
