"""Images, and cutting them into 8×8 blocks that are each a vector of 64."""

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from course_utils.kernels.arguments import Array, as_count, as_floats, require_finite

MAX_PIXELS = 125_000_000  # the largest photo that can be loaded, with room for its padding


def round_up(length: int, step: int = 8) -> int:
    return length + -length % step


def padded_shape(shape: tuple[int, ...]) -> tuple[int, ...]:
    """An image's shape once it is filled out to whole blocks."""
    return (round_up(shape[0]), round_up(shape[1]), *shape[2:])


def float_type(image: Array) -> DTypeLike:
    return np.float32 if image.dtype == np.float32 else np.float64


def as_image(values: ArrayLike, name: str = "image") -> Array:
    """A grey or colour array of a size we can handle. Integers stay so, to spare a large copy."""
    is_numeric = isinstance(values, np.ndarray) and values.dtype.kind in "buif"
    image = np.asarray(values) if is_numeric else as_floats(values, name)
    if image.ndim < 2 or image.shape[2:] not in [(), (3,)] or image.size == 0:
        raise ValueError(
            f"{name} has shape {image.shape}. Pass (height, width) for grey or (height, width, 3) "
            "for colour, with at least one pixel and no alpha channel: see datasets.load_image."
        )
    height, width = padded_shape(image.shape)[:2]
    if height * width > MAX_PIXELS:
        raise ValueError(
            f"{name} covers {height * width:,} pixels in whole blocks, and the limit is "
            f"{MAX_PIXELS:,}. Crop it, or shrink it with {name}[::2, ::2]."
        )
    return image


def require_pixel_range(image: Array) -> None:
    """Allow a reconstruction's overshoot, but not another scale, which would clip to white."""
    low, high = float(image.min()), float(image.max())
    if not -512 <= low <= high <= 768:
        require_finite(image, "image")
        raise ValueError(
            f"image runs from {low:g} to {high:g}, but pixels run from 0 to 255. "
            "Rescale it (divide 16-bit values by 257), or use np.clip(image, 0, 255)."
        )


def as_image_shape(shape: tuple[int, ...]) -> tuple[int, ...]:
    if np.ndim(shape) != 1 or len(shape) not in (2, 3):
        raise ValueError(f"shape is {shape!r}. Pass the original image's shape, image.shape.")
    return tuple(as_count(length, "a length in shape") for length in shape)


def pad_edges(image: Array, shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """`image` grown to `shape` by repeating its last row and column; no copy if none is needed.

    >>> pad_edges(np.array([[1, 2]]), (2, 3), int)
    array([[1, 2, 2],
           [1, 2, 2]])
    """
    if image.shape == shape:
        return np.ascontiguousarray(image, dtype)
    # np.pad(mode="edge") does this too, but takes as long as a strip's whole DCT.
    height, width = image.shape[:2]
    padded = np.empty(shape, dtype)
    padded[:height, :width] = image
    padded[:height, width:] = image[:, -1:]
    padded[height:] = padded[height - 1]
    return padded


def to_blocks(image: ArrayLike) -> Array:
    """Cut an image into 8×8 blocks in reading order, one flattened block per row.

    Parameters
    ----------
    image : (height, width) or (height, width, 3)
        Ragged edges are filled by repeating the last row and column.

    Returns
    -------
    (P, 64) for grey, or (3, P, 64) for colour: always a new array of floats.

    Examples
    --------
    >>> to_blocks(np.arange(256).reshape(16, 16))[:, 0]
    array([  0.,   8., 128., 136.])
    """
    image = as_image(image)
    padded = pad_edges(image, padded_shape(image.shape), image.dtype)
    height, width = padded.shape[:2]
    # The axes are: row of blocks, y within it, column of blocks, x within it, channel.
    grid = padded.reshape(height // 8, 8, width // 8, 8, -1)
    blocks = grid.transpose(4, 0, 2, 1, 3).astype(float_type(image), order="C")
    return blocks.reshape(*image.shape[2:], -1, 64)


def from_blocks(blocks: ArrayLike, shape: tuple[int, ...]) -> Array:
    """Join blocks into an image of the given shape: the inverse of `to_blocks`.

    >>> from_blocks(to_blocks([[1, 2, 3]]), (1, 3))
    array([[1., 2., 3.]])
    """
    blocks, shape = as_floats(blocks, "blocks"), as_image_shape(shape)
    height, width, *channels = padded_shape(shape)
    needed = (*channels, height * width // 64, 64)
    if blocks.shape != needed:
        raise ValueError(
            f"blocks has shape {blocks.shape}, but an image of shape {shape} needs {needed}. "
            "Pass one flattened block per row, and the shape of the image that they came from."
        )
    grid = blocks.reshape(-1, height // 8, width // 8, 8, 8)
    image = np.empty((height // 8, 8, width // 8, 8, len(grid)), blocks.dtype)
    for number, channel in enumerate(grid):  # one transpose of all three is slower
        image[..., number] = channel.swapaxes(1, 2)
    return image.reshape(height, width, *channels)[: shape[0], : shape[1]]
