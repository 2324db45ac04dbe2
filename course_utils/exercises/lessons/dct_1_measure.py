"""Lesson 03: measuring the loss, and cutting a photo into blocks."""

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels import dct
from course_utils.kernels.arguments import Array

LESSON = 3


def _squares(a: Array, b: Array) -> Array:
    return (a.astype(float) - b) ** 2


def _mse(a: Array, b: Array) -> float:
    return _squares(a, b).mean()


def _decibels(error: float, peak: float = 255) -> float:
    return 10 * np.log10(float(peak) ** 2 / error)


def _photo_and_copy(shape: tuple[int, ...], noise: int) -> Case:
    rng = np.random.default_rng(noise)
    photo = rng.integers(40, 200, shape).astype(float)
    return Case(photo, photo + rng.uniform(-noise, noise, shape).round(1))


PSNR = Exercise(
    "psnr",
    solution=lambda original, approximation: dct.psnr(original, approximation),
    cases=[
        Case(
            np.array([[10.0, 60, 200], [90, 30, 120]]), np.array([[14.0, 57, 190], [90, 31, 125]])
        ),
        _photo_and_copy((5, 3), noise=30),
        _photo_and_copy((4, 6), noise=1),
        _photo_and_copy((2, 4, 3), noise=12),
        Case(
            np.array([[0, 100, 250], [30, 7, 90]], np.uint8),
            np.array([[16, 140, 10], [25, 7, 200]], np.uint8),
            hard="These images are `uint8`, as they come from an image file.",
        ),
    ],
    mistakes=[
        Mistake(
            "wrap-around",
            "Your arithmetic wraps around. `uint8` holds only 0 to 255, so 0 − 16 gives 240 and "
            "16² gives 0, with no warning; even `int16` is too small for the squares. Convert "
            "with `.astype(float)` before you subtract.",
            (
                lambda a, b: _decibels(np.mean((a - b) ** 2)),
                lambda a, b: _decibels(np.mean((a - b).astype(float) ** 2)),
                lambda a, b: _decibels(np.mean((b - a).astype(float) ** 2)),
                lambda a, b: _decibels(
                    np.mean((a.astype(np.int16) - b) ** 2 if a.dtype == np.uint8 else (a - b) ** 2)
                ),
            ),
        ),
        Mistake(
            "fractions dropped",
            "You converted the images to integers, which drops the fractions that a "
            "reconstruction has. Convert them to `float`.",
            lambda a, b: _decibels(_mse(a.astype(int), b.astype(int))),
        ),
        Mistake(
            "wrong logarithm",
            "Decibels use the logarithm to base 10, `np.log10`. `np.log` is the natural one.",
            (
                lambda a, b: 10 * np.log(255**2 / _mse(a, b)),
                lambda a, b: 10 * np.log2(255**2 / _mse(a, b)),
            ),
        ),
        Mistake(
            "squares and roots mixed",
            "The top and bottom of the ratio must both be squared: 255² over the mean squared "
            "error, with 10 in front. A 20 in front belongs with 255 over the root of that error. "
            "You have mixed the two forms. (Squaring is `**2`; `^` does something else.)",
            (
                lambda a, b: 10 * np.log10(255 / _mse(a, b)),
                lambda a, b: 10 * np.log10((255 ^ 2) / _mse(a, b)),
                lambda a, b: 20 * np.log10(255 / _mse(a, b)),
                lambda a, b: 20 * np.log10(255**2 / _mse(a, b)),
                lambda a, b: 10 * np.log10(255 / np.sqrt(_mse(a, b))),
                lambda a, b: _decibels(np.sqrt(_mse(a, b))),
            ),
        ),
        Mistake(
            "not the mean",
            "The squared errors must be averaged over every number in the image, all channels "
            "included. You summed them or divided by too few, so a larger photo would score worse.",
            (
                lambda a, b: _decibels(_squares(a, b).sum()),
                lambda a, b: _decibels(_squares(a, b).sum() / len(a)),
                lambda a, b: _decibels(_squares(a, b).sum() / (a.shape[0] * a.shape[1])),
            ),
        ),
        Mistake(
            "errors not squared",
            "Square each pixel's error first, and then take the mean. You averaged the errors, or "
            "their sizes, before any squaring.",
            (
                lambda a, b: _decibels(np.abs(a - b).mean()),
                lambda a, b: _decibels(np.abs(a - b).mean() ** 2),
                lambda a, b: _decibels((a - b).mean() ** 2),
            ),
        ),
        Mistake(
            "wrong peak",
            "The peak is 255, the largest value that a pixel can have, whatever this image holds. "
            "With any other peak, scores cannot be compared between photos.",
            (
                lambda a, b: _decibels(_mse(a, b), a.max()),
                lambda a, b: _decibels(_mse(a, b), 256),
                lambda a, b: _decibels(_mse(a, b), 1),
            ),
        ),
        Mistake(
            "no decibels",
            "You stopped part of the way. Divide 255² by the mean squared error, take `np.log10` "
            "of that ratio, and multiply by 10.",
            (_mse, lambda a, b: 255**2 / _mse(a, b), lambda a, b: _decibels(_mse(a, b)) / 10),
        ),
    ],
    hints=[
        "Work from the inside out: the differences, their squares, one mean, then the decibels.",
        "Make both images floats before you subtract: `original.astype(float)`.",
        "With `mse = np.mean(difference**2)`, the answer is 10 times `np.log10` of `255**2 / mse`.",
    ],
)


def _grid(image: Array) -> Array:
    """Axes: block row, row in the block, block column, column in the block."""
    return image.reshape(len(image) // 8, 8, -1, 8)


def _cut(image: Array, *axes: int) -> Array:
    return _grid(image).transpose(axes).reshape(-1, 64)


def _windows(image: Array, tops: range, lefts: range) -> Array:
    return np.array([image[y : y + 8, x : x + 8].ravel() for y in tops for x in lefts])


def _numbered(height: int, width: int) -> Case:
    return Case(np.arange(height * width, dtype=float).reshape(height, width))


TO_BLOCKS = Exercise(
    "to_blocks",
    solution=lambda image: dct.to_blocks(image),
    cases=[
        _numbered(8, 16),
        _numbered(16, 16),
        _numbered(16, 24),
        Case(np.random.default_rng(0).uniform(0, 255, (32, 16)).round(1)),
        Case(np.arange(64.0).reshape(8, 8), hard="This image is one block: the shape is (1, 64)."),
    ],
    mistakes=[
        Mistake(
            "axes not swapped",
            "Each of your rows is 64 pixels in a line along the image, not an 8×8 square. "
            "`reshape` never changes the order of the pixels. After splitting into (block row, 8, "
            "block column, 8), swap the two middle axes so that a block's pixels come together.",
            lambda image: image.reshape(-1, 64),
        ),
        Mistake(
            "blocks in column order",
            "The blocks are right, but they run down the image first. Reading order finishes the "
            "top row of blocks before it starts the next.",
            lambda image: _cut(image, 2, 0, 1, 3),
        ),
        Mistake(
            "blocks transposed",
            "Each block is flattened column by column. Its first eight entries should be its top "
            "row: the row within the block must come before the column.",
            (lambda image: _cut(image, 0, 2, 3, 1), lambda image: _cut(image, 2, 0, 3, 1)),
        ),
        Mistake(
            "split the wrong way",
            "Your blocks gather pixels from all over the image. Split each side as (number of "
            "blocks, 8), in that order and the height first, then swap the two middle axes.",
            (
                lambda image: _cut(image, 1, 3, 0, 2),
                lambda image: (
                    image.reshape(-1, 8, len(image) // 8, 8).swapaxes(1, 2).reshape(-1, 64)
                ),
                lambda image: (
                    image.reshape(8, len(image) // 8, 8, -1).transpose(1, 3, 0, 2).reshape(-1, 64)
                ),
                lambda image: (
                    image.reshape(8, len(image) // 8, 8, -1).swapaxes(1, 2).reshape(-1, 64)
                ),
                lambda image: (
                    image.reshape(len(image) // 8, -1, 8, 8).swapaxes(1, 2).reshape(-1, 64)
                ),
            ),
        ),
        Mistake(
            "not flattened",
            "The blocks are right, and one step is left: make each a row of 64, so that the "
            "result has shape (P, 64).",
            (
                lambda image: _grid(image).swapaxes(1, 2),
                lambda image: dct.to_blocks(image).reshape(-1, 8, 8),
                lambda image: dct.to_blocks(image).reshape(len(image) // 8, -1, 64),
            ),
        ),
        Mistake(
            "overlapping blocks",
            "Your blocks start one pixel apart, so they overlap. They should start 8 pixels apart.",
            (
                lambda image: _windows(image, *(range(side // 8) for side in image.shape)),
                lambda image: _windows(image, *(range(side - 7) for side in image.shape)),
            ),
        ),
        Mistake(
            "last blocks missed",
            "The last row and column of blocks are missing. `range` already stops short of its "
            "end, so run it to the full height and width, in steps of 8.",
            lambda image: _windows(image, *(range(0, side - 8, 8) for side in image.shape)),
        ),
        Mistake(
            "true division",
            "`/` gives a float even when it divides exactly, and a shape or a `range` needs "
            "integers. Divide with `//`.",
            error="'float' object cannot be interpreted as an integer",
        ),
        Mistake(
            "sides mixed up",
            "The sizes that you gave `reshape` do not multiply to the number of pixels. The image "
            "need not be square: take both sides from `height, width = image.shape`.",
            error="cannot reshape array",
        ),
    ],
    hints=[
        "Two loops will do: step down and across in eights, slice out a block and flatten it.",
        "Without loops, reshape to `(height // 8, 8, width // 8, 8)`. The axes are then block "
        "row, row in the block, block column, column in the block.",
        "The two axes that choose the block must come first: `.swapaxes(1, 2)`. Then reshape to "
        "`(-1, 64)`.",
    ],
)

EXERCISES = [PSNR, TO_BLOCKS]
