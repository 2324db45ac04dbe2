"""An image's weights, put in order of size once, so that trying another budget is quick."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels import dct
from course_utils.kernels.arguments import Array, as_number
from course_utils.kernels.blocks import as_image, require_pixel_range


def ranks(rows: Array) -> Array:
    """Each entry's place in its row by magnitude: 0 for the largest, the earlier of equals first.

    >>> ranks(np.array([3, -9, 1, 3]))
    array([1, 0, 3, 2], dtype=int32)
    """
    order = np.argsort(-np.abs(rows), kind="stable")
    places = np.empty(rows.shape, np.int32)
    np.put_along_axis(places, order, np.arange(rows.shape[-1]), axis=-1)
    return places


def sizes_at(values: Array, shares: Array, least: float) -> Array:
    """The magnitudes found those `shares` of the way down from the largest, to within 0.1%.

    Any below `least` count as `least`. A tally of their logarithms is far quicker than a sort.

    >>> sizes_at(np.array([3, -9, 0, 1, 5]), np.array([0, 0.5, 1]), least=0.1).round(1)
    array([9. , 3. , 0.1])
    """
    levels = (1000 * np.log(np.maximum(np.abs(values).ravel() / least, 1))).astype(np.intp)
    at_or_below = np.bincount(levels).cumsum()
    larger = (shares * (values.size - 1)).astype(int)
    return least * np.exp(np.searchsorted(at_or_below, values.size - larger) / 1000)


class RankedWeights:
    """The steps of `dct.compress` held apart, in single precision.

    Parameters
    ----------
    image : (height, width) or (height, width, 3), on 0..255
    basis : (64, 64), one flattened patch per column, taken to be orthonormal; the DCT's by default
    shift : subtracted from every pixel before encoding, and added back after decoding

    Attributes
    ----------
    image : as given, in single precision
    weights : (P, 64), or (3, P, 64) for colour

    Examples
    --------
    >>> ranked = RankedWeights([[90, 110] * 4] * 8)
    >>> ranked.decode(ranked.largest(1 / 64))[0].round().tolist()
    [100.0, 100.0, 100.0, 100.0, 100.0, 100.0, 100.0, 100.0]
    """

    def __init__(self, image: ArrayLike, basis: Array | None = None, shift: float = 128) -> None:
        image = as_image(image)
        require_pixel_range(image)
        self.image, self._shift = image.astype(np.float32), shift
        self._C = (dct.basis() if basis is None else basis).astype(np.float32)
        self.weights = (dct.to_blocks(self.image) - shift) @ self._C

    @cached_property
    def _ranks_in_image(self) -> Array:
        return ranks(self.weights.ravel()).reshape(self.weights.shape)

    @cached_property
    def _ranks_in_block(self) -> Array:
        return ranks(self.weights)

    def largest(self, keep: float, per_block: bool = False) -> Array:
        """What `dct.keep_largest(self.weights, keep, per_block)` gives, without its search."""
        keep = as_number(keep, "keep", 0, 1)
        if per_block:
            return self.weights * (self._ranks_in_block < round(keep * 64))
        return self.weights * (self._ranks_in_image < round(keep * self.weights.size))

    def decode(self, weights: Array) -> Array:
        """The image that `weights` describe, clipped to 0..255."""
        blocks = weights @ self._C.T
        blocks += self._shift
        return dct.from_blocks(blocks.clip(0, 255, out=blocks), self.image.shape)
