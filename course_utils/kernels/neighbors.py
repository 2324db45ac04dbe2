"""How alike neighbouring pixels are, and ways to make them less so or more so."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels import jpeg
from course_utils.kernels.arguments import Array, as_count, as_number
from course_utils.kernels.blocks import as_image, pad_edges, round_up


def pair_counts(grey: Array) -> Array:
    """(64, 64): how often a pixel in each band of four grey levels has each band to its right.

    `grey` is (height, width), uint8.

    >>> pair_counts(np.uint8([[0, 1, 2, 7]]))[0, :3].tolist()
    [2, 1, 0]
    """
    bands = (grey // 4).astype(np.uint16)
    pairs = 64 * bands[:, :-1] + bands[:, 1:]
    return np.bincount(pairs.ravel(), minlength=64 * 64).reshape(64, 64)


def shuffled(image: ArrayLike, share: float, seed: int | None = 0) -> Array:
    """A copy of `image` in which that share of the pixels, chosen at random, trade places.

    >>> sorted(shuffled([[1, 2], [3, 4]], share=1).ravel().tolist())
    [1.0, 2.0, 3.0, 4.0]
    """
    image, share = as_image(image), as_number(share, "share", 0, 1)
    pixels = image.reshape(-1, *image.shape[2:]).copy()
    chosen = np.random.default_rng(seed).permutation(len(pixels))[: round(share * len(pixels))]
    pixels[chosen] = pixels[np.roll(chosen, 1)]
    return pixels.reshape(image.shape)


def coarsened(image: ArrayLike, side: int) -> Array:
    """`image` with every square of `side` × `side` pixels set to its mean, as float32.

    Ragged edges are filled by repeating the last row and column.

    >>> coarsened([[10, 20, 7], [30, 40, 9]], 2).tolist()
    [[25.0, 25.0, 8.0], [25.0, 25.0, 8.0]]
    """
    image, side = as_image(image), as_count(side, "side", 1, 64)
    height, width, *channels = image.shape
    whole = (round_up(height, side), round_up(width, side), *channels)
    means = pad_edges(image, whole, np.float32)
    for _ in range(2):  # down, then across: far quicker than both axes in one call
        means = means.reshape(-1, side, *means.shape[1:]).mean(axis=1).swapaxes(0, 1).copy()
    return means.repeat(side, axis=1).repeat(side, axis=0)[:height, :width]


def coarse_brightness_and_color(image: ArrayLike, side: int) -> tuple[Array, Array]:
    """A `(height, width, 3)` image with only Y coarsened, and with only Cb and Cr coarsened.

    >>> no_brightness, no_color = coarse_brightness_and_color([[[0] * 3, [200] * 3]], 2)
    >>> no_brightness[0, :, 0].tolist(), no_color[0, :, 0].tolist()
    ([100.0, 100.0], [0.0, 200.0])
    """
    image = as_image(image)
    Y = jpeg.to_ycbcr(image)[..., 0]
    # Adding one number to red, green and blue adds it to Y and leaves Cb and Cr alone.
    detail = np.stack([Y - coarsened(Y, side)] * 3, axis=-1)
    return (image - detail).clip(0, 255), (coarsened(image, side) + detail).clip(0, 255)
