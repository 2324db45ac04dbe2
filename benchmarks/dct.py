"""`dct.forward` beside SciPy's DCT of the same blocks."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.fft import dctn

from benchmarks.timing import Row, race
from course_utils.kernels import dct
from course_utils.kernels.arguments import Array

CASES = [
    ((512, 512), "float64"),
    ((512, 512), "float32"),
    ((512, 512, 3), "float64"),
    ((501, 523), "float64"),
    ((1001, 1503, 3), "float64"),
    ((1001, 1503, 3), "float32"),
    ((3000, 4000), "float64"),
    ((3000, 4000, 3), "float64"),
    ((3000, 4000, 3), "float32"),
]


def scipy_forward(image: Array, workers: int) -> Array:
    padding = [(0, -length % 8) for length in image.shape[:2]] + [(0, 0)] * (image.ndim - 2)
    ragged = any(after for _, after in padding)
    padded = np.pad(image, padding, mode="edge") if ragged else image
    grid = padded.reshape(len(padded) // 8, 8, -1, 8, *image.shape[2:])
    weights = dctn(grid, axes=(1, 3), norm="ortho", overwrite_x=ragged, workers=workers)
    return weights.reshape(padded.shape)


def rows() -> Iterator[Row]:
    for shape, dtype in CASES:
        image = np.random.default_rng(0).uniform(0, 255, shape).astype(dtype)
        assert np.abs(dct.forward(image) - scipy_forward(image, 1)).max() < 0.01
        yield race(
            f"`dct.forward`, {'×'.join(map(str, shape))}, {dtype}",
            partial(dct.forward, image),
            {
                "`scipy.fft.dctn`": partial(scipy_forward, image, 1),
                "`scipy.fft.dctn`, all cores": partial(scipy_forward, image, -1),
            },
            must=2,
            goal=4,
        )
