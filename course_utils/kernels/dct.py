"""The discrete cosine transform of 8×8 blocks, and compression by keeping its largest weights."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels.arguments import Array, as_floats, as_number, require_finite
from course_utils.kernels.blocks import (
    as_image,
    as_image_shape,
    float_type,
    from_blocks,
    pad_edges,
    padded_shape,
    require_pixel_range,
    to_blocks,
)
from course_utils.kernels.cores import map_on_cores

__all__ = [
    "basis",
    "compress",
    "cosine_matrix",
    "forward",
    "from_blocks",
    "haar_basis",
    "inverse",
    "keep_largest",
    "pixel_basis",
    "psnr",
    "random_basis",
    "to_blocks",
]

STRIP_BYTES = 2**19


def cosine_matrix() -> Array:
    """The (8, 8) orthonormal basis for a row of 8 pixels: column k makes k half waves.

    >>> cosine_matrix()[:, 1].round(2)
    array([ 0.49,  0.42,  0.28,  0.1 , -0.1 , -0.28, -0.42, -0.49])
    """
    pixel, frequency = np.arange(8)[:, None], np.arange(8)
    waves = np.cos(np.pi * (pixel + 0.5) * frequency / 8)
    return waves / np.linalg.norm(waves, axis=0)


def basis() -> Array:
    """The (64, 64) orthonormal DCT basis, one flattened patch per column.

    Column `8 * u + v` makes u half waves down the patch and v across it.

    >>> (np.full(64, 100) @ basis())[0].round(9)
    np.float64(800.0)
    """
    return np.kron(cosine_matrix(), cosine_matrix())


def pixel_basis() -> Array:
    """The (64, 64) standard basis: each patch lights one pixel."""
    return np.eye(64)


def haar_basis() -> Array:
    """The (64, 64) orthonormal Haar basis: steps, from coarse to fine, in place of cosines."""
    steps = np.ones((1, 1))
    while len(steps) < 8:
        stretched, finest = np.kron(steps, [[1], [1]]), np.kron(np.eye(len(steps)), [[1], [-1]])
        steps = np.hstack([stretched, finest]) / np.sqrt(2)
    return np.kron(steps, steps)


def random_basis(seed: int | None = 0) -> Array:
    """A (64, 64) orthonormal basis of noise patches."""
    Q, R = np.linalg.qr(np.random.default_rng(seed).normal(size=(64, 64)))
    return Q * np.sign(np.diag(R))  # QR leaves the signs to the library


def forward(image: ArrayLike) -> Array:
    """Replace each 8×8 block B by its weights, `C.T @ B @ C` with C the cosine matrix.

    Parameters
    ----------
    image : (height, width) or (height, width, 3)
        Ragged edges are filled by repeating the last row and column. Nothing is subtracted.

    Returns
    -------
    The weights, in the padded image's shape: float32 for float32, otherwise float64.

    Examples
    --------
    >>> weights = forward(np.full((7, 7), 100))
    >>> weights.shape, round(weights[0, 0]), int(np.sum(abs(weights) > 1e-9))
    ((8, 8), 800, 1)
    """
    return _transform_blocks(as_image(image), "image", backward=False)


def inverse(weights: ArrayLike, shape: tuple[int, ...] | None = None) -> Array:
    """Replace each 8×8 block of weights W by its pixels, `C @ W @ C.T`.

    Parameters
    ----------
    weights : (height, width) or (height, width, 3), in whole blocks
    shape : the original image's shape, to crop the padding away

    Examples
    --------
    >>> inverse(forward([[10, 20, 30]]), shape=(1, 3)).round(9)
    array([[10., 20., 30.]])
    """
    weights = as_image(weights, "weights")
    if weights.shape != padded_shape(weights.shape):
        raise ValueError(
            f"weights has shape {weights.shape}, which is not whole 8×8 blocks. "
            "Pass all that dct.forward returned, and crop with shape=."
        )
    shape = weights.shape if shape is None else as_image_shape(shape)
    too_large = shape[0] > weights.shape[0] or shape[1] > weights.shape[1]
    if too_large or shape[2:] not in [(), weights.shape[2:]]:
        raise ValueError(
            f"shape {shape} does not fit in weights of shape {weights.shape}. "
            "Pass the shape of the image that the weights came from."
        )
    return _transform_blocks(weights, "weights", backward=True)[: shape[0], : shape[1]]


@cache
def _factors(backward: bool, channels: int, dtype: np.dtype) -> tuple[Array, Array]:
    C = cosine_matrix().T if backward else cosine_matrix()
    # Along a row the channels alternate; the Kronecker product keeps them apart.
    return np.ascontiguousarray(C.T, dtype), np.kron(C, np.eye(channels)).astype(dtype)


def _transform_blocks(image: Array, name: str, backward: bool) -> Array:
    """`down @ B @ across` for every block B, a strip at a time so that it stays in the cache."""
    result = np.empty(padded_shape(image.shape), float_type(image))
    channels = result[0, 0].size
    down, across = _factors(backward, channels, result.dtype)
    rows = 8 * max(1, STRIP_BYTES // result[:8].nbytes)

    @np.errstate(invalid="ignore")
    def transform_strip(top: int) -> bool:
        target = result[top : top + rows]
        strip = pad_edges(image[top : top + rows], target.shape, result.dtype)
        halfway = down @ strip.reshape(len(strip) // 8, 8, -1)
        # Eight small products are faster than one that BLAS would copy and share out.
        halfway = halfway.reshape(8, -1, 8 * channels)
        np.matmul(halfway, across, out=target.reshape(halfway.shape))
        # NaN or infinity anywhere in a block reaches its corner, so the corners tell for all.
        return bool(np.isfinite(target[::8, ::8]).all())

    if not all(map_on_cores(transform_strip, range(0, len(result), rows), result.nbytes)):
        require_finite(image, name)
    return result


def keep_largest(weights: ArrayLike, keep: float, per_block: bool = False) -> Array:
    """Zero all but the `round(keep * count)` weights of largest magnitude.

    Parameters
    ----------
    weights : any shape, or (..., 64) with one block per row if `per_block`
    keep : the share to keep, from 0 to 1. Among equal magnitudes the earlier weight stays.
    per_block : give every row its own budget, in place of one for the whole array

    Examples
    --------
    >>> keep_largest([3, -9, 1, 3], keep=0.5)
    array([ 3., -9.,  0.,  0.])
    """
    weights, keep = as_floats(weights, "weights"), as_number(keep, "keep", 0, 1)
    require_finite(weights, "weights")
    if per_block and weights.shape[-1:] != (64,):
        raise ValueError(
            f"weights has shape {weights.shape}, but per_block needs one block of 64 per row. "
            "Pass dct.to_blocks(weights)."
        )
    group_size = 64 if per_block else weights.size
    count = round(keep * group_size)
    if count == 0:
        return np.zeros_like(weights)
    kept = _largest_in_rows(weights.reshape(-1, group_size), count).reshape(weights.shape)
    return weights * kept + 0.0  # adding 0.0 turns -0.0 into 0.0


def _largest_in_rows(rows: Array, count: int) -> Array:
    """A mask of exactly `count` entries in each row."""
    magnitudes = np.abs(rows)
    magnitudes.partition(-count)  # finds the cut-off without a full sort
    cutoff = magnitudes[:, [-count]]
    np.abs(rows, out=magnitudes)
    kept = magnitudes >= cutoff
    if np.count_nonzero(kept) == count * len(rows):
        return kept
    larger, tied = magnitudes > cutoff, magnitudes == cutoff
    places_left = count - larger.sum(axis=1, keepdims=True)
    return larger | (tied & (tied.cumsum(axis=1, dtype=np.uint32) <= places_left))


def compress(
    image: ArrayLike, keep: float = 0.2, basis: ArrayLike | None = None, per_block: bool = False
) -> Array:
    """Rebuild an image from its largest weights.

    Parameters
    ----------
    image : (height, width) or (height, width, 3), on 0..255
    keep : the share of the weights to keep, from 0 to 1, counted over all channels together
    basis : (64, 64), orthonormal, one flattened patch per column; the DCT's by default
    per_block : keep `round(keep * 64)` weights in every block of every channel

    Returns
    -------
    Floats on 0..255, in the image's shape.

    Examples
    --------
    >>> compress([[90, 110] * 4] * 8, keep=1 / 64)[0].round(9)
    array([100., 100., 100., 100., 100., 100., 100., 100.])
    """
    image, keep = as_image(image), as_number(keep, "keep", 0, 1)
    require_pixel_range(image)
    C = _as_basis(basis).astype(float_type(image))
    # Shifted by 128, a block that keeps no weight turns grey and not black.
    blocks = keep_largest((to_blocks(image) - 128) @ C, keep, per_block) @ C.T + 128
    return from_blocks(blocks.clip(0, 255, out=blocks), image.shape)


def _as_basis(values: ArrayLike | None) -> Array:
    if values is None:
        return basis()
    C = as_floats(values, "basis")
    if C.shape != (64, 64):
        raise ValueError(
            f"basis has shape {C.shape}. Pass (64, 64), one flattened 8×8 patch per column."
        )
    require_finite(C, "basis")
    error = np.abs(C.T @ C - np.eye(64)).max()
    if error > 1e-5:
        raise ValueError(
            f"basis is not orthonormal (CᵀC is off the identity by {error:.2g}), so its largest "
            "weights need not matter most. Pass bases.gram_schmidt(basis)."
        )
    return C


def psnr(original: ArrayLike, approximation: ArrayLike) -> float:
    """Peak signal-to-noise ratio in dB, `10 log10(255² / mean squared error)`; inf if equal.

    >>> round(psnr(np.zeros((8, 8), np.uint8), np.full((8, 8), 16, np.uint8)), 2)
    24.05
    """
    original = as_floats(original, "original")
    approximation = as_floats(approximation, "approximation")
    if original.shape != approximation.shape or original.size == 0:
        raise ValueError(
            f"original has shape {original.shape} and approximation has {approximation.shape}. "
            "Pass two non-empty images of one shape; dct.inverse(weights, shape) crops padding."
        )
    with np.errstate(invalid="ignore"):
        differences = np.subtract(original, approximation, dtype=float).ravel()
    error = differences @ differences / differences.size
    if not np.isfinite(error):
        require_finite(original, "original")
        require_finite(approximation, "approximation")
    return float(10 * np.log10(255**2 / error)) if error > 0 else np.inf
