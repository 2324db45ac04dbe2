import numpy as np
import scipy.linalg
from numpy.linalg import inv, lstsq, norm, pinv, qr, solve, svd


def weights(C, x):
    return solve(C.T @ C, C.T @ x)


def matrix(C):
    return C @ pinv(C)


def by_descent(C, x):
    w = np.zeros(C.shape[1])
    for _ in range(300):
        for k, c in enumerate(C.T):
            w[k] += c @ (x - C @ w) / (c @ c)
    return C @ w


def one_pass(C, x):
    left = x.astype(float)
    for c in C.T:
        left -= (c @ left) / (c @ c) * c
    return x - left


def into_zeros_like(C, x):
    p = np.zeros_like(x)
    p[:] = C @ weights(C, x)
    return p


def straighten(C, against=lambda done, old: done, sign=-1, scale=lambda v, c: norm(v)):
    done = []
    for k, c in enumerate(C.T):
        v = c + sign * sum((q @ c) * q for q in against(done, C.T[:k]))
        done.append(v / scale(v, c))
    return np.column_stack(done)


def modified(C):
    Q = C.astype(float)
    for k in range(Q.shape[1]):
        Q[:, k] /= norm(Q[:, k])
        Q[:, k + 1 :] -= np.outer(Q[:, k], Q[:, k] @ Q[:, k + 1 :])
    return Q


def centred(X):
    return X - X.mean(0)


RIGHT = {
    "residual": [lambda C, w, x: [x[n] - sum(C[n] * w) for n in range(len(x))]],
    "project": [
        lambda C, x: C @ inv(C.T @ C) @ C.T @ x,
        lambda C, x: C @ lstsq(C, x)[0],
        lambda C, x: (C @ pinv(C) @ x).tolist(),
        lambda C, x: C @ C.T @ pinv(C @ C.T) @ x,
        lambda C, x: qr(C).Q @ (x @ qr(C).Q),
        lambda C, x: scipy.linalg.orth(C) @ scipy.linalg.orth(C).T @ x,
        lambda C, x: x - scipy.linalg.null_space(C.T) @ scipy.linalg.null_space(C.T).T @ x,
        lambda C, x: C @ scipy.linalg.cho_solve(scipy.linalg.cho_factor(C.T @ C), C.T @ x),
        lambda C, x: sum((q @ x) * q for q in modified(C).T),
        lambda C, x: C @ weights(C.astype("f4"), x.astype("f4")),
        lambda C, x: C @ solve(C.T @ C + 1e-9 * np.eye(C.shape[1]), C.T @ x),
        by_descent,
    ],
    "projector": [matrix, lambda C: C @ inv(C.T @ C) @ C.T, lambda C: qr(C).Q @ qr(C).Q.T],
    "gram_schmidt": [straighten, modified, lambda C: qr(C).Q],
    "project_data": [
        lambda C, X: [C @ weights(C, x - X.mean(0)) + X.mean(0) for x in X],
        lambda C, X: (C @ lstsq(C, centred(X).T)[0]).T + X.mean(0),
    ],
}

SIZES = ("sizes in @", "sizes in @", "entry by entry")
SOLVING = ("not square", "singular", "all of lstsq")


def crashes(names, *answers):
    pairs = list(zip(names, answers, strict=True))
    return {name: [answer for kind, answer in pairs if kind == name] for name in names}


WRONG = {
    "residual": {
        "backwards": [lambda C, w, x: np.dot(C, w) - x],
        "decoded": [lambda C, w, x: w @ C.T],
        "length": [lambda C, w, x: np.sum((C @ w - x) ** 2)],
        "no signs": [lambda C, w, x: abs(C @ w - x)],
        "best weights": [lambda C, w, x: x - C @ weights(C, x)],
        **crashes(
            SIZES,
            lambda C, w, x: x - w @ C,
            lambda C, w, x: x - np.dot(C.T, w),
            lambda C, w, x: x - C * w,
        ),
    },
    "project": {
        "shortcut": [lambda C, x: sum((c @ x) * c for c in C.T), lambda C, x: x @ C @ C.T],
        "weights": [weights, lambda C, x: pinv(C) @ x],
        "orthonormal weights": [lambda C, x: modified(C).T @ x],
        "dot products": [lambda C, x: [c @ x for c in C.T]],
        "residual": [lambda C, x: x - C @ weights(C, x)],
        "each column alone": [
            lambda C, x: sum((c @ x) / (c @ c) * c for c in C.T),
            lambda C, x: C @ (C.T @ x / np.diag(C.T @ C)),
        ],
        "one column at a time": [one_pass],
        "half normalised": [lambda C, x: sum((c @ x) / norm(c) * c for c in C.T)],
        "not normalised": [lambda C, x: (V := qr(C).Q * np.diag(qr(C).R)) @ V.T @ x],
        "arguments of solve": [lambda C, x: C @ solve(C.T @ x, C.T @ C)],
        "arguments of lstsq": [lambda C, x: C @ lstsq(C.T, x)[0]],
        "one divisor": [lambda C, x: C @ (C.T @ x) / np.sum(C * C)],
        "rows normalised": [lambda C, x: (U := C / norm(C, axis=1)[:, None]) @ U.T @ x],
        "no inverse": [lambda C, x: C @ ((C.T @ C) @ (C.T @ x))],
        "reciprocals": [lambda C, x: C @ (C.T @ C) ** -1.0 @ C.T @ x],
        "some columns": [lambda C, x: (c := C[:, 0]) * (c @ x) / (c @ c)],
        "mixed bases": [lambda C, x: C @ (modified(C).T @ x)],
        "projector": [lambda C, x: C @ inv(C.T @ C) @ C.T],
        "not added up": [lambda C, x: weights(C, x) * C],
        "not applied": [lambda C, x: pinv(C)],
        "unchanged": [lambda C, x: svd(C).U @ svd(C).U.T @ x],
        "rescaled": [lambda C, x: matrix(C) @ (x / norm(x))],
        "centred": [lambda C, x: matrix(C) @ (x - np.mean(x))],
        "coordinates deleted": [lambda C, x: np.r_[x[: C.shape[1]], 0 * x[C.shape[1] :]]],
        "fixed size": [lambda C, x: (w := weights(C, x))[0] * C[:, 0] + w[1] * C[:, 1]],
        "rounded": [into_zeros_like, lambda C, x: np.round(matrix(C) @ x, 2)],
        "outside the span": [lambda C, x: 2 * matrix(C) @ x - x],
        "not perpendicular": [lambda C, x: C @ (weights(C, x) + 1)],
        "not square": [lambda C, x: C @ solve(C, x), lambda C, x: C @ inv(C) @ x],
        "singular": [
            lambda C, x: C @ C.T @ inv(C @ C.T) @ x,
            lambda C, x: C @ C.T @ solve(C @ C.T, x),
        ],
        "all of lstsq": [lambda C, x: C @ lstsq(C, C @ C.T @ x)],
        "sizes in @": [
            lambda C, x: C.T @ C @ x,
            lambda C, x: C.T @ weights(C, x),
            lambda C, x: sum(np.dot(c, x) * c for c in C),
        ],
        "entry by entry": [
            lambda C, x: C @ solve(C.T * C, C.T * x) if C.shape[1] > 1 else C @ weights(C, x),
            lambda C, x: C @ C.T @ x / (C.T @ C),
        ],
    },
    "projector": {
        "shortcut": [lambda C: sum(np.outer(c, c) for c in C.T)],
        "each column alone": [lambda C: sum(np.outer(c, c) / (c @ c) for c in C.T)],
        "encoder": [pinv],
        "wrong order": [lambda C: pinv(C) @ C],
        "no inverse": [lambda C: C @ (C.T @ C) ** -1 @ C.T],
        "residual": [lambda C: np.eye(len(C)) - matrix(C)],
        **crashes(
            SOLVING + SIZES,
            lambda C: C @ inv(C),
            lambda C: C.T @ inv(C @ C.T) @ C,
            lambda C: C @ lstsq(C, np.eye(len(C))),
            lambda C: C @ inv(C.T @ C) @ C,
            lambda C: C.dot(inv(C.T @ C)).dot(C),
            lambda C: C @ C.T / (C.T @ C),
        ),
    },
    "gram_schmidt": {
        "not normalised": [
            lambda C: straighten(C, scale=lambda v, c: 1),
            lambda C: straighten(C, scale=lambda v, c: abs(v).sum()),
            lambda C: straighten(
                C, lambda done, old: [q / norm(q) for q in done], -1, lambda *_: 1
            ),
        ],
        "len": [lambda C: straighten(C, scale=lambda v, c: v.size)],
        "projection kept": [
            lambda C: (V := qr(C).Q @ np.triu(qr(C).R, 1))[:, :1] / norm(V[:, 0]) + V
        ],
        "squared length": [lambda C: straighten(C, scale=lambda v, c: np.sum(v**2))],
        "normalised too early": [lambda C: straighten(C, scale=lambda v, c: norm(c))],
        "only normalised": [lambda C: straighten(C, sign=0)],
        "original columns": [lambda C: straighten(C, lambda done, old: old)],
        "one earlier column": [lambda C: straighten(C, lambda done, old: done[-1:])],
        "added": [lambda C: straighten(C, sign=1)],
        "rows": [lambda C: straighten(C.T).T],
        "another basis": [lambda C: svd(C, full_matrices=False).U],
        **crashes(
            SIZES,
            lambda C: C[:, 1] - C[:, :1] @ C[:, 1],
            lambda C: C[:, 1] - np.dot(C[:, :1], C[:, 1]),
            lambda C: C[:, 0] - C[:, :0].T @ C[:, 0],
        ),
    },
    "project_data": {
        "mean lost": [lambda C, X: centred(X) @ matrix(C)],
        "not centred": [lambda C, X: X @ matrix(C)],
        "mean twice": [lambda C, X: X @ matrix(C) + X.mean(0)],
        "mean subtracted again": [lambda C, X: centred(X) @ matrix(C) - X.mean(0)],
        "wrong mean": [
            lambda C, X: (X - np.mean(X)) @ matrix(C) + np.mean(X),
            lambda C, X: (X - X.mean(1)) @ matrix(C) + X.mean(1),
        ],
        "shortcut": [lambda C, X: (C @ C.T @ centred(X).T).T + X.mean(0)],
        "weights": [lambda C, X: weights(C, centred(X).T).T],
        "points as columns": [lambda C, X: C @ weights(C, centred(X)) + X.mean(0)],
        **crashes(
            SOLVING + SIZES,
            lambda C, X: solve(C, X.T),
            lambda C, X: X @ inv(C @ C.T),
            lambda C, X: C @ lstsq(C, centred(X).T),
            lambda C, X: centred(X) @ C.T @ C,
            lambda C, X: centred(X).dot(C.T),
            lambda C, X: matrix(C) @ centred(X).T + X.mean(0),
        ),
    },
}
