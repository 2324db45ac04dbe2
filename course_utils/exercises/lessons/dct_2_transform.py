"""Lesson 03: the cosine matrix, and the transform of one block."""

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.kernels.arguments import Array

LESSON = 3


def _waves(n: int, offset: float = 0.5, turn: float = np.pi) -> Array:
    return np.cos(turn * np.outer(np.arange(n) + offset, np.arange(n)) / n)


def _scales(n: int) -> Array:
    return np.sqrt(np.where(np.arange(n) == 0, 1, 2) / n)


def _unit(columns: Array) -> Array:
    return columns / np.linalg.norm(columns, axis=0)


def _cosine_matrix(n: int) -> Array:
    return _unit(_waves(n))


COSINE_MATRIX = Exercise(
    "cosine_matrix",
    solution=_cosine_matrix,
    cases=[Case(3), Case(4), Case(5), Case(8)],
    mistakes=[
        Mistake(
            "constant column",
            "Every column is right but the first. A cosine's square averages ½ and a constant's "
            "does not, so column 0 needs a scale of its own: its n equal entries must have "
            "squares that sum to 1.",
            lambda n: _waves(n) * np.sqrt(2 / n),
            symptom=lambda D, n: np.allclose(D[:, 1:], _cosine_matrix(n)[:, 1:]),
        ),
        Mistake(
            "not unit length",
            "The waves are right, but the columns do not have length 1, so `D.T @ D` is not the "
            "identity. Divide each column by its own length, the root of its sum of squares.",
            (_waves, lambda n: _waves(n) / np.sqrt(n)),
            symptom=lambda D, n: np.allclose(_unit(D), _cosine_matrix(n)),
        ),
        Mistake(
            "waves in rows",
            "Your waves run along the rows, as many books print them. Here a spanning vector is a "
            "column: the pixel i picks the row and the frequency k picks the column.",
            (
                lambda n: _cosine_matrix(n).T,
                lambda n: _waves(n).T,
                lambda n: _waves(n).T * np.sqrt(2 / n),
                lambda n: _waves(n).T * _scales(n),
                lambda n: _unit(_waves(n).T),
            ),
        ),
        Mistake(
            "rows scaled",
            "You scaled the rows, and it is the columns that need length 1. The scale depends on "
            "the frequency k: take lengths with `axis=0`, and the constant wave is `D[:, 0]`.",
            (
                lambda n: _waves(n) * _scales(n)[:, None],
                lambda n: _unit(_waves(n).T).T,
                lambda n: _waves(n) / np.linalg.norm(_waves(n), axis=1),
            ),
        ),
        Mistake(
            "no half step",
            "You sampled at the edge of each pixel, and such columns are not perpendicular. "
            "Sample at its centre, i + ½, with i counting from 0.",
            (
                lambda n: _waves(n, offset=0) * _scales(n),
                lambda n: _unit(_waves(n, offset=0)),
                lambda n: _waves(n, offset=1) * _scales(n),
                lambda n: _unit(_waves(n, offset=1)),
            ),
        ),
        Mistake(
            "whole waves",
            "Your column k makes k whole waves, twice too many. The angle is π(i + ½)k / n, "
            "which is also π(2i + 1)k / (2n): look for a spare or missing 2.",
            lambda n: _waves(n, turn=2 * np.pi) * _scales(n),
            # Where a column is all rounding error, its direction is anybody's guess.
            symptom=lambda D, n: np.allclose(
                _unit(D)[:, 1], _unit(_waves(n, turn=2 * np.pi))[:, 1]
            ),
        ),
        Mistake(
            "not divided by n",
            "Your angle is π(i + ½)k, so the waves are n times too fast. Divide it by `n`, inside "
            "the cosine.",
            lambda n: _waves(n, turn=np.pi * n) * _scales(n),
            symptom=lambda D, n: np.allclose(
                _unit(D)[:, 2], _unit(_waves(n, turn=np.pi * n))[:, 2]
            ),
        ),
        Mistake(
            "always eight",
            "You used 8 where the size should be `n`. Look at the ranges and at the angle.",
            (
                lambda n: _cosine_matrix(8),
                lambda n: _unit(_waves(n, turn=np.pi * n / 8)),
                lambda n: _waves(n, turn=np.pi * n / 8) * _scales(n),
            ),
        ),
    ],
    hints=[
        "Entry `[i, k]` belongs to pixel i and frequency k. Make the cosines first, and scale "
        "the columns afterwards.",
        "With `i = np.arange(n)[:, None]` and `k = np.arange(n)`, any formula in `i` and `k` "
        "gives an (n, n) table.",
        "The table is `np.cos(np.pi * (i + 0.5) * k / n)`. Divide it by its "
        "`np.linalg.norm(..., axis=0)`.",
    ],
)


def _block(n: int) -> Case:
    return Case(np.random.default_rng(n).integers(-9, 30, (n, n)).astype(float), _cosine_matrix(n))


BLOCK_DCT = Exercise(
    "block_dct",
    solution=lambda B, D: D.T @ B @ D,
    cases=[_block(3), _block(4), _block(8)],
    mistakes=[
        Mistake(
            "decodes",
            "Your transposes are on the wrong sides: that product turns weights into pixels. "
            "Encoding takes dot products with the columns of D, so both sums run over D's "
            "first index.",
            lambda B, D: D @ B @ D.T,
        ),
        Mistake(
            "one direction",
            "You transformed in one direction only. The sum has two factors of D: one product "
            "deals with the block's columns, and a second, from the other side, with its rows.",
            (
                lambda B, D: D.T @ B,
                lambda B, D: B @ D,
                lambda B, D: D @ B,
                lambda B, D: B @ D.T,
                lambda B, D: D.T @ D.T @ B,
            ),
        ),
        Mistake(
            "same on both sides",
            "One side encodes and the other decodes. The sum over i runs down both D and B, so "
            "that D needs a transpose; the sum over j runs along B and down D, so that one "
            "does not.",
            (lambda B, D: D @ B @ D, lambda B, D: D.T @ B @ D.T),
        ),
        Mistake(
            "entry by entry",
            "`*` multiplies entry by entry and sums nothing. The matrix product is `@`.",
            (lambda B, D: D.T * B * D, lambda B, D: D * B * D, lambda B, D: D.T @ B * D),
        ),
        Mistake(
            "block unchanged",
            "You returned the block itself. `D.T` and `D` next to each other cancel, so put the "
            "block between them.",
            lambda B, D: B,
        ),
        Mistake(
            "shifted",
            "You subtracted 128. That is a separate step: transform the block as it is given.",
            lambda B, D: D.T @ (B - 128) @ D,
        ),
    ],
    hints=[
        "Do one sum at a time. Each sum over a shared index is one matrix product.",
        "The sum over j of `B[i, j] * D[j, v]` is `(B @ D)[i, v]`.",
        "What is left sums `D[i, u]` times that over i. A product sums over the second index of "
        "its left factor, so that factor is `D.T`.",
    ],
)

EXERCISES = [COSINE_MATRIX, BLOCK_DCT]
