"""Lesson 04: from the principal directions to rebuilding unseen points."""

import numpy as np
from numpy.linalg import eigh, svd

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.exercises.lessons.pca_1_line import FIVES, PAIRS, TRIPLES, centred
from course_utils.exercises.lessons.projections_3_matrices import projected_about, with_signs_fixed
from course_utils.exercises.python_slips import shape_mistakes
from course_utils.kernels import pca

LESSON = 4

_DATA_AND_COUNTS = [(PAIRS, 1), (TRIPLES, 1), (TRIPLES, 2), (FIVES, 3)]
_CASES = [
    *(Case(X, K) for X, K in _DATA_AND_COUNTS),
    Case(FIVES[:4], 2, hard="Here there are fewer points than features."),
]

_NOT_CENTRED = (
    "You took the SVD of `X` as it stands, so the first direction mostly points at the mean. "
    "Subtract the mean point first."
)
_WRONG_MEAN = "Centre with one average for each column, `X.mean(axis=0)`: the mean is a point."


def _wrongly_centred(X: np.ndarray, axis: int | None) -> np.ndarray:
    return X - X.mean(axis=axis, keepdims=True)


def _top(A: np.ndarray, K: int) -> np.ndarray:
    return svd(A).Vh[:K].T


def _share(amounts: np.ndarray, K: int) -> float:
    return amounts[:K].sum() / amounts.sum()


def _spectrum(A: np.ndarray) -> np.ndarray:
    return svd(A).S ** 2


def _through(C: np.ndarray, points: np.ndarray) -> np.ndarray:
    return points @ C @ C.T


_PRINCIPAL_DIRECTIONS = Exercise(
    "principal_directions",
    solution=lambda X, K: pca.fit(X, K).basis,
    canonical=with_signs_fixed,
    cases=_CASES,
    mistakes=[
        Mistake("not centred", _NOT_CENTRED, _top),
        Mistake(
            "wrong mean",
            _WRONG_MEAN,
            (
                lambda X, K: _top(_wrongly_centred(X, 1), K),
                lambda X, K: _top(_wrongly_centred(X, None), K),
            ),
        ),
        Mistake(
            "columns of Vt",
            "You took columns of `Vt`. numpy returns V already transposed, so the directions are "
            "its rows: take K rows, then transpose.",
            lambda X, K: svd(centred(X), full_matrices=False).Vh[:, :K],
        ),
        Mistake(
            "U",
            "You took columns of `U`, which have one entry per point. A direction has one entry "
            "per feature, and comes from `Vt`.",
            lambda X, K: svd(centred(X)).U[:, :K],
        ),
        Mistake(
            "least variance",
            "These are the directions of least variance. `svd` lists the largest first, and `eigh` "
            "lists it last.",
            (
                lambda X, K: eigh(np.cov(X.T)).eigenvectors[:, :K],
                lambda X, K: svd(centred(X)).Vh[-K:].T,
            ),
        ),
        Mistake(
            "all directions",
            "Those are all the directions. Keep only the first K.",
            lambda X, K: svd(centred(X), full_matrices=False).Vh.T,
        ),
        Mistake(
            "reversed",
            "The directions are right but in reverse order. Put the one with most variance first.",
            lambda X, K: _top(centred(X), K)[:, ::-1],
        ),
        Mistake(
            "standardised",
            "You also divided each feature by its spread. That is wise for mixed units, but it "
            "changes the directions. Here, only centre.",
            lambda X, K: _top(centred(X) / X.std(axis=0), K),
        ),
        Mistake(
            "rows",
            "The directions are right, but are your rows. Transpose, so that each is a column.",
            lambda X, K: _top(centred(X), K).T,
        ),
    ],
    hints=[
        "Centre `X`, take its SVD, and pick the directions out of one of the three factors.",
        "`U, s, Vt = np.linalg.svd(centred, full_matrices=False)`. Which has N entries to a row?",
        "The directions are the first K rows of `Vt`, and you need them as columns.",
    ],
)

_VARIANCE_KEPT = Exercise(
    "variance_kept",
    solution=lambda X, K: pca.fit(X, K).variance_kept,
    cases=[*_CASES, Case(TRIPLES, 3, hard="Here K = N, so nothing is lost.")],
    mistakes=[
        Mistake("not centred", _NOT_CENTRED, lambda X, K: _share(_spectrum(X), K)),
        Mistake(
            "wrong mean",
            _WRONG_MEAN,
            (
                lambda X, K: _share(_spectrum(_wrongly_centred(X, 1)), K),
                lambda X, K: _share(_spectrum(_wrongly_centred(X, None)), K),
            ),
        ),
        Mistake(
            "not squared",
            "You used the singular values themselves. They are lengths, and variance goes with "
            "their squares: square each one before adding.",
            (
                lambda X, K: _share(svd(centred(X)).S, K),
                lambda X, K: _share(svd(centred(X)).S, K) ** 2,
            ),
        ),
        Mistake(
            "lost",
            "That is the share that is lost. The first K directions are the ones that are kept.",
            lambda X, K: 1 - pca.fit(X, K).variance_kept,
        ),
        Mistake(
            "off by one",
            "You counted one direction too many or too few. The first K are `s[:K]`, and their "
            "running total is at index K − 1.",
            (
                lambda X, K: _share(_spectrum(centred(X)), K + 1),
                lambda X, K: _share(_spectrum(centred(X)), K - 1),
            ),
        ),
        Mistake(
            "not added up",
            "You gave the share of a direction on its own. Add up the shares of the first K.",
            (lambda X, K: pca.fit(X, K).shares, lambda X, K: pca.fit(X, K).shares[-1]),
        ),
        Mistake(
            "not a share",
            "Return a share from 0 to 1: what is kept divided by the total, and not a percentage.",
            (
                lambda X, K: 100 * pca.fit(X, K).variance_kept,
                lambda X, K: _spectrum(centred(X))[:K].sum(),
                lambda X, K: _spectrum(centred(X))[:K].sum() / len(X),
            ),
        ),
    ],
    hints=[
        "The variance along direction k is `s[k] ** 2 / P`, and P cancels in a share.",
        "`np.linalg.svd(centred, compute_uv=False)` gives `s` alone, largest first.",
        "Divide the sum of the first K entries of `s ** 2` by the sum of them all.",
    ],
)

_PCA_REBUILD = Exercise(
    "pca_rebuild",
    solution=lambda X, new, K: (model := pca.fit(X, K)).decode(model.encode(new)),
    cases=[
        *(Case(X, X[: K + 2, ::-1] + 1, K) for X, K in _DATA_AND_COUNTS),
        Case(TRIPLES, np.array([[1.0, 2.0, 3.0]]), 2, hard="There is only one new point."),
    ],
    mistakes=[
        Mistake(
            "mean lost",
            "You did not add the mean back, so your points sit around the origin.",
            lambda X, new, K: _through(pca.fit(X, K).basis, new - X.mean(axis=0)),
        ),
        Mistake(
            "new points not centred",
            "You encoded `new` as it stands. The directions start from the mean of `X`: subtract "
            "it before encoding, and add it back after decoding.",
            (
                lambda X, new, K: _through(pca.fit(X, K).basis, new),
                lambda X, new, K: _through(pca.fit(X, K).basis, new) + X.mean(axis=0),
            ),
        ),
        Mistake(
            "not centred",
            _NOT_CENTRED,
            (
                lambda X, new, K: _through(_top(X, K), new),
                lambda X, new, K: _through(_top(X, K), new - X.mean(axis=0)) + X.mean(axis=0),
            ),
        ),
        Mistake(
            "mean of the new points",
            "You used the mean of `new`. The mean is learned from `X`, like the directions: a new "
            "point must get the same encoding whichever others come with it.",
            (
                lambda X, new, K: _through(pca.fit(X, K).basis, centred(new)) + new.mean(axis=0),
                lambda X, new, K: _through(pca.fit(X, K).basis, centred(new)) + X.mean(axis=0),
            ),
        ),
        Mistake(
            "learned from the new points",
            "You learned the directions from `new`. Learn from `X` alone, and only encode `new`.",
            (
                lambda X, new, K: _through(pca.fit(new, K).basis, centred(new)) + new.mean(axis=0),
                lambda X, new, K: projected_about(X.mean(axis=0), _top(centred(new), K), new),
            ),
        ),
        Mistake(
            "wrong mean",
            _WRONG_MEAN,
            (
                lambda X, new, K: projected_about(X.mean(), _top(centred(X), K), new),
                lambda X, new, K: projected_about(X.mean(), _top(X - X.mean(), K), new),
            ),
        ),
        Mistake(
            "rebuilt X",
            "You rebuilt `X`. Learn from `X`, but encode and decode the rows of `new`.",
            lambda X, new, K: _through(pca.fit(X, K).basis, centred(X)) + X.mean(axis=0),
        ),
        Mistake(
            "weights",
            "You returned the encodings, K numbers a point. Decode them, then add the mean back.",
            (
                lambda X, new, K: pca.fit(X, K).encode(new),
                lambda X, new, K: (new - X.mean(axis=0)) @ _top(centred(X), K),
                lambda X, new, K: (new - X.mean(axis=0)) @ eigh(np.cov(X.T))[1][:, : -K - 1 : -1],
            ),
        ),
        *shape_mistakes("With points in rows and `C` (N, K), `@ C` encodes and `@ C.T` decodes."),
    ],
    hints=[
        "Two things are learned from `X`: its mean and its directions. `new` teaches nothing.",
        "The directions are orthonormal, so encoding is one product and decoding is another.",
        "The weights are `(new - mean) @ C`. Multiply them by `C.T`, and add `mean`.",
    ],
)

EXERCISES = [_PRINCIPAL_DIRECTIONS, _VARIANCE_KEPT, _PCA_REBUILD]
