import numpy as np
import scipy.linalg
from numpy.linalg import det, inv, lstsq, matrix_rank, norm, pinv, qr, solve


def center_by_loop(X):
    mean = sum(X) / len(X)
    return [list(x - mean) for x in X], list(mean)


def center_then_mean(X):
    X = X - X.mean(axis=0)
    return X, X.mean(axis=0)


def center_a_copy(X):
    mean, X = X.mean(axis=0), X.copy()
    X -= mean
    return X, mean


def center_into_zeros(X):
    centred = np.zeros_like(X)
    centred[:] = X - X.mean(axis=0)
    return centred, X.mean(axis=0)


def pairs(C):
    return [(C[:, i], C[:, j]) for i in range(C.shape[1]) for j in range(i)]


def by_qr(C, x):
    Q, R = qr(C)
    return solve(R, Q.T @ x)


def setting(value):
    def step(C, x, w, k):
        new = list(w)
        new[k] = value(C, C[:, k], x, w, k)
        return new

    return step


def refit(C, c, x, w, k):
    return lstsq(c[:, None], x - np.delete(C, k, 1) @ np.delete(w, k))[0][0]


RIGHT = {
    "center": [
        center_by_loop,
        center_a_copy,
        center_into_zeros,
        lambda X: (X - np.average(X, 0)[None], np.average(X, 0)),
    ],
    "spanning_matrix": [
        lambda vectors: np.array(vectors).T,
        lambda vectors: np.stack(vectors, axis=1),
        lambda vectors: list(zip(*vectors, strict=True)),
    ],
    "decode": [
        lambda C, W: (C @ W.T).T,
        lambda C, W: [sum(wk * c for wk, c in zip(w, C.T, strict=True)) for w in W],
    ],
    "is_independent": [
        lambda C: matrix_rank(C) == len(C.T),
        lambda C: det(C.T @ C) > 1e-10,
        lambda C: scipy.linalg.null_space(C).size == 0,
        lambda C: np.allclose(pinv(C) @ C, np.eye(C.shape[1])),
    ],
    "encode": [
        lambda C, x: inv(C.T @ C) @ C.T @ x,
        lambda C, x: lstsq(C, x)[0],
        lambda C, x: pinv(C) @ x,
        by_qr,
    ],
    "coordinate_step": [
        setting(refit),
        setting(lambda C, c, x, w, k: w[k] - (C.T @ (C @ w - x))[k] / (C.T @ C)[k, k]),
    ],
    "encode_orthonormal": [
        lambda C, X: [C.T @ x for x in X],
        lambda C, X: (C.T @ X.T).T,
        lambda C, X: lstsq(C, X.T)[0].T,
    ],
}

WRONG = {
    "center": {
        "wrong axis": [
            lambda X: (X - np.mean(X, axis=1), np.mean(X, axis=1)),
            lambda X: ((X.T - X.mean(axis=-1)).T, X.mean(axis=-1)),
        ],
        "one mean": [lambda X: (X - np.mean(X), np.mean(X))],
        "rescaled": [lambda X: ((X - X.mean(0)) / np.sqrt(X.var(0)), X.mean(0))],
        "mean taken afterwards": [center_then_mean],
        "sum for mean": [lambda X: (X - sum(X), sum(X))],
        "wrong way": [lambda X: (-(X - X.mean(0)), X.mean(0))],
    },
    "spanning_matrix": {
        "vectors as rows": [np.vstack, np.stack, lambda vectors: vectors],
        "end to end": [np.hstack],
        "reshaped": [lambda vectors: np.array(vectors).reshape(len(vectors[0]), len(vectors))],
        "two vectors": [lambda vectors: np.c_[vectors[0], vectors[1]]],
    },
    "decode": {
        "rows of C": [lambda C, W: np.dot(W, C), lambda C, W: [C.T @ w for w in W]],
        "columns of W": [np.dot, lambda C, W: W.T @ C.T],
        "entry by entry": [lambda C, W: W * C],
        "encoded": [lambda C, W: lstsq(C, W.T)[0].T],
        "shapes": [lambda C, W: W.T @ C, lambda C, W: W.T.dot(C)],
    },
    "is_independent": {
        "pairwise": [
            lambda C: not any(np.isclose(abs(a @ b), norm(a) * norm(b)) for a, b in pairs(C)),
            lambda C: all(matrix_rank([a, b]) == 2 for a, b in pairs(C)),
            lambda C: all(a[0] * b[1] != a[1] * b[0] for a, b in pairs(C)),
        ],
        "perpendicular": [
            lambda C: np.allclose(np.triu(C.T @ C, 1), 0),
            lambda C: all(abs(a @ b) < 1e-9 for a, b in pairs(C)),
        ],
        "spanning": [lambda C: matrix_rank(C) == C.shape[0], lambda C: det(C @ C.T) > 1e-9],
        "full rank": [lambda C: matrix_rank(C) >= min(C.shape)],
        "basis": [lambda C: len(C) == len(C.T) and abs(det(C)) > 1e-9],
        "determinant": [lambda C: det(C) != 0, lambda C: not np.isclose(det(C), 0)],
        "counting": [lambda C: len(C.T) <= len(C)],
        "opposite": [lambda C: matrix_rank(C) != C.shape[1]],
        "rank returned": [matrix_rank],
        "missed dependence": [lambda C: True, lambda C: C.any(axis=0).all()],
    },
    "encode": {
        "dot products": [lambda C, x: x @ C],
        "one vector at a time": [lambda C, x: [c @ x / (c @ c) for c in C.T]],
        "square only": [solve, lambda C, x: inv(C) @ x],
        "rows of C": [lambda C, x: x @ inv(C), lambda C, x: solve(C @ C.T, C @ x)],
        "product reversed": [lambda C, x: inv(C @ C.T) @ C.T @ x],
        "one side only": [lambda C, x: inv(C.T @ C) @ x],
        "not solved": [lambda C, x: (C.T @ C) ** -1 @ (C.T @ x)],
        "entry by entry": [lambda C, x: inv(C.T * C) @ C.T @ x],
        "decoded": [lambda C, x: C @ pinv(C) @ x],
        "x as weights": [np.dot],
    },
    "coordinate_step": {
        "not divided": [setting(lambda C, c, x, w, k: w[k] + c @ (x - C @ w))],
        "divided by the length": [setting(lambda C, c, x, w, k: w[k] + c @ (x - C @ w) / norm(c))],
        "no brackets": [setting(lambda C, c, x, w, k: w[k] + c @ (x - C @ w) / c @ c)],
        "counted from one": [
            setting(lambda C, c, x, w, k: w[k] + (b := C[:, k - 1]) @ (x - C @ w) / (b @ b))
        ],
        "uphill": [setting(lambda C, c, x, w, k: w[k] + c @ (C @ w - x) / (c @ c))],
        "replaced": [setting(lambda C, c, x, w, k: c @ (x - C @ w) / (c @ c))],
        "others ignored": [
            setting(lambda C, c, x, w, k: c @ x / (c @ c)),
            setting(lambda C, c, x, w, k: w[k] + c @ x / (c @ c)),
        ],
        "row of C": [setting(lambda C, c, x, w, k: w[k] + C[k] @ (x - C @ w) / (C[k] @ C[k]))],
        "every weight": [lambda C, x, w, k: w + C[:, k] @ (x - C @ w) / norm(C[:, k]) ** 2],
        "one weight returned": [lambda C, x, w, k: refit(C, C[:, k], x, w, k)],
    },
    "encode_orthonormal": {
        "rows of C": [lambda C, X: [C @ x for x in X]],
        "columns of X": [lambda C, X: np.dot(C.T, X)],
        "decoded": [lambda C, X: [C @ C.T @ x for x in X]],
        "shapes": [lambda C, X: C @ X, np.dot],
        "centred": [lambda C, X: X @ C - (X @ C).mean(axis=0)],
    },
}
