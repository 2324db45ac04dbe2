"""A baseline JPEG writer built on the course's DCT, in stages that can be run one by one.

`to_ycbcr`, `subsample`, `dct.forward`, `quantize` and `zigzag` turn pixels into whole numbers,
the *levels*. `run_lengths`, `to_symbols`, `huffman_codes` and `pack_bits` store those without
further loss, and `segments` wraps them as a file. Every stage rounds as libjpeg does, so that a
quality here means what it means in other programs.
"""

import io

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels import dct
from course_utils.kernels.arguments import (
    Array,
    as_count,
    as_floats,
    require_choice,
    require_finite,
)
from course_utils.kernels.blocks import as_image, pad_edges, require_pixel_range, round_up
from course_utils.kernels.huffman import huffman_codes, pack_bits
from course_utils.kernels.jpeg_file import file_segments
from course_utils.kernels.jpeg_scan import encode_scan, run_lengths, to_symbols
from course_utils.kernels.jpeg_tables import CHROMA_STEPS, LUMA_STEPS, SUBSAMPLING, YCBCR

__all__ = [
    "decode",
    "encode",
    "huffman_codes",
    "pack_bits",
    "quantization_table",
    "quantize",
    "run_lengths",
    "segments",
    "subsample",
    "to_symbols",
    "to_ycbcr",
    "zigzag",
    "zigzag_order",
]

MAX_SIDE = 65_500  # the format has room for 65,535, but libjpeg opens no more than this
PIXELS_PER_BAND = 2**17


def to_ycbcr(image: ArrayLike) -> Array:
    """Brightness Y and the colour differences Cb and Cr, which are 128 for grey.

    Parameters
    ----------
    image : (height, width, 3), RGB on 0..255

    Returns
    -------
    (height, width, 3), whole numbers on 0..255 as float32

    Examples
    --------
    >>> to_ycbcr([[[200, 200, 200], [255, 0, 0]]]).tolist()
    [[[200.0, 128.0, 128.0], [76.0, 85.0, 255.0]]]
    """
    image = as_image(image)
    if image.ndim != 3:
        raise ValueError("image is grey, so it is Y already. Pass shape (height, width, 3).")
    # In 65,536ths every sum is exact in float32. Cb and Cr round halves down, as 255.5 must.
    matrix = (np.rint(YCBCR * 2**16) / 2**16).astype(np.float32)
    channels = matrix @ _whole_pixels(image).reshape(-1, 3).T
    channels[0] += 0.5
    channels[1:] += 128.5 - 2**-16
    return np.floor(channels, out=channels).T.reshape(image.shape)


def _whole_pixels(image: Array) -> Array:
    pixels = image.astype(np.float32, order="C")
    if image.dtype != np.uint8:
        require_pixel_range(image)
        np.rint(pixels, out=pixels).clip(0, 255, out=pixels)
    return pixels


def _factors(subsampling: str) -> tuple[int, int]:
    require_choice(subsampling, "subsampling", tuple(SUBSAMPLING))
    return SUBSAMPLING[subsampling]


def subsample(channel: ArrayLike, subsampling: str = "4:2:0") -> Array:
    """Replace each 2×2 square ("4:2:0") or pair ("4:2:2") of a channel by its rounded mean.

    >>> subsample([[10, 20, 7], [30, 40, 7]])
    array([[25.,  7.]], dtype=float32)
    """
    channel, (down, across) = as_image(channel, "channel"), _factors(subsampling)
    if channel.ndim != 2:
        raise ValueError(f"channel has shape {channel.shape}. Pass one channel: ycbcr[..., 1].")
    shape = round_up(channel.shape[0], down), round_up(channel.shape[1], across)
    padded = pad_edges(channel, shape, np.float32)
    total = np.add.reduce([padded[y::down, x::across] for y in range(down) for x in range(across)])
    # Halves round down and up in alternate columns, so that the colour does not drift.
    half = np.resize(np.array([0.49, 0.51], np.float32), total.shape[1])
    return np.floor(total / (down * across) + half)


def quantization_table(quality: int = 75, chroma: bool = False) -> Array:
    """The (8, 8) step sizes for Y, or for Cb and Cr: 255 at quality 1, down to 1 at quality 100.

    >>> quantization_table(75)[0].tolist()
    [8, 6, 5, 8, 12, 20, 26, 31]
    """
    quality = as_count(quality, "quality", 1, 100)
    percent = 5000 // quality if quality < 50 else 200 - 2 * quality
    steps = CHROMA_STEPS if chroma else LUMA_STEPS
    return np.clip((steps * percent + 50) // 100, 1, 255)


def quantize(weights: ArrayLike, table: ArrayLike) -> Array:
    """Each weight as the nearest whole number of its step. `levels * table` undoes it, roughly.

    Parameters
    ----------
    weights : (..., 8, 8), or (..., 64) with one block per row
    table : (8, 8), from `quantization_table`

    Returns
    -------
    The levels: integers in the shape of `weights`.

    Examples
    --------
    >>> quantize(np.full((8, 8), -40.0), quantization_table(50))[0].tolist()
    [-3, -4, -4, -3, -2, -1, -1, -1]
    """
    weights = as_floats(weights, "weights")
    rows, steps = _as_rows(weights, "weights"), _as_rows(as_floats(table, "table"), "table")
    require_finite(weights, "weights")
    if steps.size != 64 or not (steps >= 1).all():
        raise ValueError("table must hold 64 steps of at least 1. Use jpeg.quantization_table.")
    # A block's first weight is a whole number of eighths, and often exactly half a step.
    # Rounding to eighths first keeps floating-point noise from deciding those ties.
    ratio = np.rint(8 * rows) / (8 * steps.astype(rows.dtype))
    return (ratio + np.copysign(0.5, ratio)).astype(np.int32).reshape(weights.shape)


def _as_rows(blocks: Array, name: str) -> Array:
    if blocks.shape[-2:] == (8, 8):
        return blocks.reshape(*blocks.shape[:-2], 64)
    if blocks.shape[-1:] != (64,):
        raise ValueError(
            f"{name} has shape {blocks.shape}. Pass one 8×8 block, or one block of 64 per row "
            "as dct.to_blocks gives."
        )
    return blocks


def zigzag_order() -> Array:
    """The (64,) places of a flattened block, along its diagonals from coarse to fine.

    >>> zigzag_order()[:10].tolist()
    [0, 1, 8, 16, 9, 2, 3, 10, 17, 24]
    """
    row, column = np.divmod(np.arange(64), 8)
    diagonal = row + column
    return np.lexsort((np.where(diagonal % 2, row, column), diagonal))


def zigzag(blocks: ArrayLike) -> Array:
    """Blocks, (..., 8, 8) or (..., 64), as (..., 64) in zigzag order, where zeros gather last.

    >>> zigzag(quantization_table(50))[:6].tolist()
    [16, 11, 12, 14, 12, 10]
    """
    return _as_rows(np.asarray(blocks), "blocks").take(zigzag_order(), axis=-1)


def _channel_levels(channel: Array, table: Array, factors: tuple[int, int] = (1, 1)) -> Array:
    """A channel's levels, (tiles, blocks in a tile, 64), for tiles of `factors` blocks."""
    weights = dct.forward(channel - 128)
    levels = zigzag(quantize(dct.to_blocks(weights), table)).astype(np.int16)
    (down, across), rows, columns = factors, weights.shape[0] // 8, weights.shape[1] // 8
    grid = np.full((round_up(rows, down), round_up(columns, across)), -1)
    grid[:rows, :columns] = np.arange(len(levels)).reshape(rows, columns)
    by_tile = grid.reshape(len(grid) // down, down, -1, across).swapaxes(1, 2)
    order = by_tile.reshape(-1, down * across)
    # Where a tile overhangs the image (-1), the cheapest block is flat and repeats the last mean.
    tiles = levels.take(np.maximum.accumulate(order, axis=1), axis=0)
    tiles[order < 0, 1:] = 0
    return tiles


def _band_levels(band: Array, tables: list[Array], subsampling: str) -> Array:
    """The levels of whole rows of tiles. A tile holds its blocks of Y, then one of Cb and of Cr."""
    if band.ndim == 2:
        return _channel_levels(_whole_pixels(band), tables[0])
    Y, Cb, Cr = np.moveaxis(to_ycbcr(band), -1, 0)
    down, across = _factors(subsampling)
    parts = [_channel_levels(Y, tables[0], (down, across))]
    for channel in Cb, Cr:
        padded = pad_edges(channel, (len(Y), round_up(Y.shape[1], 8 * across)), channel.dtype)
        parts.append(_channel_levels(subsample(padded, subsampling), tables[1]))
    return np.concatenate(parts, axis=1)


def segments(image: ArrayLike, quality: int = 75, subsampling: str = "4:2:0") -> dict[str, bytes]:
    """The parts of the file that `encode` writes, by name and in order.

    >>> list(segments([[0]]))[-3:]
    ['scan header', 'coded blocks', 'end']
    """
    image, factors = as_image(image), _factors(subsampling)
    if max(image.shape) > MAX_SIDE:
        raise ValueError(
            f"image has shape {image.shape}, but a JPEG's sides end at {MAX_SIDE:,} pixels. "
            "Crop or shrink it."
        )
    require_pixel_range(image)
    tables = [quantization_table(quality)]
    if image.ndim == 3:
        tables.append(quantization_table(quality, chroma=True))
    else:
        factors = (1, 1)

    rows = 16 * max(1, PIXELS_PER_BAND // (16 * image.shape[1]))  # small bands stay in the cache
    bands = (image[top : top + rows] for top in range(0, len(image), rows))
    levels = np.concatenate([_band_levels(band, tables, subsampling) for band in bands])

    # Neighbouring blocks have like means, so each stores only the change within its channel.
    luma_blocks = factors[0] * factors[1]
    for means in np.split(levels[..., 0], range(luma_blocks, levels.shape[1]), axis=1):
        means[:] = np.diff(means.ravel(), prepend=0).reshape(means.shape)

    is_chroma = np.tile(np.arange(levels.shape[1]) >= luma_blocks, len(levels))
    codes, scan = encode_scan(levels.reshape(-1, 64), is_chroma)
    return file_segments(image.shape, factors, [zigzag(table) for table in tables], codes, scan)


def encode(image: ArrayLike, quality: int = 75, subsampling: str = "4:2:0") -> bytes:
    """The bytes of a baseline JPEG file, with Huffman codes made for this image.

    Parameters
    ----------
    image : (height, width) or (height, width, 3), rounded and clipped here to 0..255
    quality : from 1 to 100
    subsampling : "4:2:0" halves the colour both ways, "4:2:2" across only, "4:4:4" not at all

    Examples
    --------
    >>> decode(encode([[100, 100, 100]], quality=90))
    array([[100., 100., 100.]])
    """
    return b"".join(segments(image, quality, subsampling).values())


def decode(data: bytes) -> Array:
    """The picture that a viewer shows for the bytes from `encode`, as floats. Pillow reads it."""
    from PIL.JpegImagePlugin import JpegImageFile

    try:
        return np.asarray(JpegImageFile(io.BytesIO(data)), float)
    except (OSError, SyntaxError, TypeError) as error:
        raise ValueError(
            f"data is not a whole JPEG file ({error}). Pass what jpeg.encode returned."
        ) from None
