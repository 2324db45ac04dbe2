"""Lesson 07: choosing K numbers, reading a class from them, and folding it all into one step."""

import numpy as np

from course_utils.exercises.exercise import Case, Exercise, Mistake
from course_utils.exercises.python_slips import shape_mistakes
from course_utils.kernels import bases, logistic, reading

LESSON = 7

_rng = np.random.default_rng(7)


def _orthonormal(N: int, K: int) -> np.ndarray:
    return bases.gram_schmidt(_rng.normal(size=(N, K)))


def _points(P: int, N: int) -> np.ndarray:
    """Far from the origin and unevenly spread, so that size and variance rank differently."""
    return _rng.normal(_rng.uniform(-2, 6, N), _rng.uniform(0.5, 3, N), (P, N)).round(1)


def _pipeline(N: int, K: int, classes: int) -> tuple[np.ndarray, ...]:
    """`mean, C, V, b`."""
    V, b = _rng.normal(0, 1, (K, classes)), _rng.normal(0, 2, classes)
    return _rng.uniform(1, 4, N).round(), _orthonormal(N, K), V.round(1), b.round(1)


def _top(amounts: np.ndarray, K: int) -> np.ndarray:
    return np.argsort(-amounts)[:K]


def _best(X: np.ndarray, C: np.ndarray, K: int) -> np.ndarray:
    return _top((X @ C).var(axis=0), K)


def _scores(
    X: np.ndarray, mean: np.ndarray | float, C: np.ndarray, V: np.ndarray, b: np.ndarray | float
) -> np.ndarray:
    return (X - mean) @ C @ V + b


_BEST_COLUMNS = Exercise(
    "best_columns",
    solution=reading.best_columns,
    cases=[
        Case(
            np.array([[9.0, 1, 0], [8, 3, 6], [9, 2, 1], [8, 5, 2]]),
            np.array([[0.6, 0, 0.8], [0.8, 0, -0.6], [0, 1, 0]]),
            2,
        ),
        Case(_points(6, 4), _orthonormal(4, 3), 1),
        Case(_points(7, 5), _orthonormal(5, 5), 3),
        Case(_points(12, 8), _orthonormal(8, 6), 4),
        Case(_points(9, 8), _orthonormal(8, 8), 5),
    ],
    mistakes=[
        Mistake(
            "first columns",
            "Those are simply the first K columns. Only PCA's come sorted: measure the variance "
            "of each column's weights, and choose by that.",
            lambda X, C, K: C[:, :K],
        ),
        Mistake(
            "least variance",
            "You kept the columns whose weights vary least. `np.argsort` lists the smallest first.",
            (
                lambda X, C, K: C[:, _top(-(X @ C).var(axis=0), K)],
                lambda X, C, K: C[:, _top(-(X @ C).var(axis=0), K)[::-1]],
            ),
        ),
        Mistake(
            "order",
            "The columns are the right ones, in the wrong order. Put the most variance first.",
            (
                lambda X, C, K: C[:, _best(X, C, K)[::-1]],
                lambda X, C, K: C[:, np.sort(_best(X, C, K))],
            ),
        ),
        Mistake(
            "size",
            "You ranked the weights by size. A weight that is large for every point tells no two "
            "points apart. Rank by variance, which subtracts the mean weight first.",
            (
                lambda X, C, K: C[:, _top(((X @ C) ** 2).sum(axis=0), K)],
                lambda X, C, K: C[:, _top(np.abs(X @ C).sum(axis=0), K)],
            ),
        ),
        Mistake(
            "not encoded",
            "You ranked the features of `X`, which works only for the standard basis. Encode the "
            "points first, and rank the weights.",
            lambda X, C, K: C[:, _top(X.var(axis=0), K)],
        ),
        Mistake(
            "transposed basis",
            "You encoded over the rows of `C`. For one point `w = Cᵀx`, and with points as rows "
            "that becomes `X @ C`.",
            lambda X, C, K: C[:, _best(X, C.T, K)],
        ),
        Mistake(
            "rows",
            "You picked rows of `C`. Its vectors are columns, so the choice goes after the comma.",
            (lambda X, C, K: C[_best(X, C, K)], lambda X, C, K: C[_best(X, C, K)].T),
        ),
        Mistake(
            "weights",
            "Those are the points' weights. Return the columns of `C` that they belong to.",
            lambda X, C, K: (X @ C)[:, _best(X, C, K)],
        ),
        Mistake("indices", "Those are the right column numbers. Now take them from `C`.", _best),
        Mistake(
            "no such column",
            "You asked for a column that `C` does not have. There should be one variance for each "
            "column: take it over the points' weights, with `axis=0`.",
            error="out of bounds",
        ),
        Mistake(
            "data left out",
            "You took the variance of `C`'s own entries, which never looks at the data. Encode "
            "the points, and take the variance of their weights.",
            lambda X, C, K: C[:, _top(C.var(axis=0), K)],
        ),
        Mistake(
            "all kept",
            "The order is right. Now keep only the first `K` columns.",
            lambda X, C, K: C[:, _best(X, C, C.shape[1])],
        ),
        Mistake(
            "one mean for all",
            "You centred on one mean of all the entries. Each feature has its own, "
            "`X.mean(axis=0)`, and `.var(axis=0)` centres for you.",
            lambda X, C, K: C[:, _top((((X - X.mean()) @ C) ** 2).sum(axis=0), K)],
        ),
        Mistake(
            "sort for argsort",
            "You index with the variances themselves. `np.sort` gives the sorted values, and "
            "`np.argsort` their positions.",
            error="arrays used as indices",
        ),
        *shape_mistakes("`X` is (P, N) and `C` is (N, M), so the weights are (P, M)."),
    ],
    hints=[
        "`C` is orthonormal, so one product encodes every point, as in lesson 1.",
        "`.var(axis=0)` gives one variance per column of weights. `np.argsort` gives the positions "
        "that would sort them, smallest first.",
        "With `order = np.argsort(-variances)`, take the columns `order[:K]` of `C`.",
    ],
)

_READ_DIGITS = Exercise(
    "read_digits",
    solution=lambda X, mean, C, V, b: _scores(X, mean, C, V, b).argmax(axis=1),
    cases=[
        *(
            Case(_points(P, N), *_pipeline(N, K, classes))
            for P, N, K, classes in [(4, 2, 1, 3), (1, 4, 2, 3), (9, 5, 3, 4), (40, 8, 4, 10)]
        ),
        # Close to the mean, where the biases decide.
        Case(_rng.normal(2.5, 1, (40, 4)).round(1), *_pipeline(4, 3, 10)),
    ],
    mistakes=[
        Mistake(
            "not centred",
            "You encoded `X` as it stands. The classifier learned from centred points, so "
            "subtract `mean` first.",
            lambda X, mean, C, V, b: _scores(X, 0, C, V, b).argmax(axis=1),
        ),
        Mistake(
            "own mean",
            "You centred the new points on their own mean, so a digit's reading depends on which "
            "others came with it. Use the training `mean` that is passed in.",
            lambda X, mean, C, V, b: _scores(X, X.mean(axis=0), C, V, b).argmax(axis=1),
        ),
        Mistake(
            "no bias",
            "You left out the biases `b`. Add them to every point's scores before choosing.",
            lambda X, mean, C, V, b: _scores(X, mean, C, V, 0).argmax(axis=1),
        ),
        Mistake(
            "wrong axis",
            "You searched down the columns, or the whole table. Each row holds one point's "
            "scores, so search along it, with `axis=1`.",
            (
                lambda *given: _scores(*given).argmax(axis=0),
                lambda *given: _scores(*given).argmax(),
            ),
        ),
        Mistake(
            "softmax down the columns",
            "You normalised down the columns, which makes the points compete. Softmax along a row "
            "never changes which class is largest, so you can leave it out.",
            lambda *given: logistic.softmax(_scores(*given).T).argmax(axis=0),
        ),
        Mistake(
            "lowest score",
            "You chose the lowest score. The most probable class has the highest.",
            lambda *given: _scores(*given).argmin(axis=1),
        ),
        Mistake(
            "max for argmax",
            "That is how large the best score is. `argmax` says which class has it.",
            (
                lambda *given: _scores(*given).max(axis=1),
                lambda *given: logistic.softmax(_scores(*given)).max(axis=1),
            ),
        ),
        Mistake(
            "not chosen",
            "That is a number for every class. One step is left: pick each point's best class.",
            (_scores, lambda *given: logistic.softmax(_scores(*given))),
        ),
        Mistake(
            "bias subtracted",
            "You subtract the biases `b`. They are added to the scores.",
            lambda X, mean, C, V, b: _scores(X, mean, C, V, -b).argmax(axis=1),
        ),
        Mistake(
            "mean added",
            "You add the mean, as when decoding. To encode, subtract it.",
            lambda X, mean, C, V, b: _scores(X, -mean, C, V, b).argmax(axis=1),
        ),
        Mistake(
            "counted from one",
            "Every class is one too high. Classes count from 0, as `argmax` does.",
            lambda *given: _scores(*given).argmax(axis=1) + 1,
        ),
        *shape_mistakes("The stages are (P, N), then (P, K), then (P, classes)."),
    ],
    hints=[
        "Encode as in lesson 4: subtract the mean that is given, then multiply by `C`.",
        "The scores are lesson 5's, with the encodings as inputs: `W @ V + b`.",
        "The largest score has the largest probability. `argmax(axis=1)` finds it in each row.",
    ],
)

_PIXEL_TEMPLATES = Exercise(
    "pixel_templates",
    solution=reading.pixel_templates,
    cases=[Case(*_pipeline(*sizes)) for sizes in [(3, 2, 2), (4, 2, 3), (3, 3, 4), (6, 3, 5)]],
    mistakes=[
        Mistake(
            "bias unchanged",
            "The templates are right, but `b` expects a centred point and these get a raw one. "
            "Multiply out `(x - mean) @ A + b`: the part without `x` is the new bias.",
            lambda mean, C, V, b: (C @ V, b),
        ),
        Mistake(
            "mean added",
            "The mean's scores have the wrong sign. The mean is subtracted from `x`, so its scores "
            "are subtracted from `b`.",
            (
                lambda mean, C, V, b: (C @ V, b + mean @ C @ V),
                lambda mean, C, V, b: (C @ V, mean @ C @ V - b),
            ),
        ),
        Mistake(
            "bias lost",
            "The new bias allows for the mean, but has lost `b` itself.",
            lambda mean, C, V, b: (C @ V, -mean @ C @ V),
        ),
        Mistake(
            "not decoded",
            "`V` has one row per encoding weight, and a template needs one per pixel. Decode each "
            "column of `V` over `C`.",
            (lambda mean, C, V, b: (V, b), lambda mean, C, V, b: (V, b - mean @ C @ V)),
        ),
        Mistake(
            "mean in the templates",
            "You put the mean into the templates, as if they were digits. A template is a "
            "direction and not a point, so the mean belongs in the bias alone.",
            symptom=lambda got, mean, C, V, b: np.allclose(np.abs(got[0] - C @ V), mean[:, None]),
        ),
        Mistake(
            "one shift for all",
            "The templates are right, but you move every bias by the same number. The mean digit "
            "has its own score in each class, and each bias must allow for its own.",
            (
                lambda mean, C, V, b: (C @ V, b - mean.mean()),
                lambda mean, C, V, b: (C @ V, b - np.sum(mean @ C @ V)),
            ),
        ),
        *shape_mistakes("`C` is (N, K) and `V` is (K, classes); `A` is (N, classes)."),
    ],
    hints=[
        "Write the scores as `(x - mean) @ C @ V + b`, and multiply out the bracket.",
        "Whatever multiplies `x` is `A`. Each of its columns is a column of `V`, decoded.",
        "All that is left has no `x` in it: `b`, less the product of `mean` and `A`.",
    ],
)

EXERCISES = [_BEST_COLUMNS, _READ_DIGITS, _PIXEL_TEMPLATES]
