import numpy as np
from numpy.linalg import eigh, eigvalsh, norm, svd


def centred(X):
    return X - X.mean(0)


def rows(A):
    return svd(A, full_matrices=False).Vh


def directions(X, K):
    return eigh(np.cov(X, rowvar=False))[1][:, ::-1][:, :K]


def shares(A, power=2):
    amounts = svd(A, compute_uv=False) ** power
    return amounts / amounts.sum()


def left_over(X, c):
    return X - (X @ c)[:, None] * c


def flatten(C, points, before, after):
    return np.array([C @ (C.T @ (x - before)) + after for x in points])


RIGHT = {
    "line_error": [
        lambda X, c: sum(x @ x - (x @ c) ** 2 for x in X) / len(X),
        lambda X, c: norm(X - X @ np.outer(c, c)) ** 2 / len(X),
    ],
    "principal_directions": [
        directions,
        lambda X, K: -directions(X, K),
        lambda X, K: svd(centred(X).T).U[:, :K],
    ],
    "variance_kept": [
        lambda X, K: eigvalsh(np.cov(X.T))[-K:].sum() / np.trace(np.cov(X.T)),
        lambda X, K: (X @ directions(X, K)).var(0).sum() / X.var(0).sum(),
    ],
    "pca_rebuild": [lambda X, new, K: flatten(directions(X, K), new, X.mean(0), X.mean(0))],
}

WRONG = {
    "line_error": {
        "kept": [lambda X, c: np.var(X @ c)],
        "sum": [lambda X, c: np.sum(left_over(X, c) ** 2)],
        "mean of entries": [
            lambda X, c: np.mean(left_over(X, c) ** 2),
        ],
        "wrong axis": [lambda X, c: np.sum(left_over(X, c) ** 2, axis=0).mean()],
        "squared too late": [lambda X, c: np.mean(norm(left_over(X, c), axis=1)) ** 2],
        "not decoded": [lambda X, c: np.mean([norm(x - x @ c) ** 2 for x in X])],
        "not squared": [lambda X, c: norm(left_over(X, c), axis=1).mean()],
        "not averaged": [lambda X, c: np.sum(left_over(X, c) ** 2, axis=1)],
        "sizes in @": [lambda X, c: X - X @ c @ c.T, lambda X, c: np.dot(c, X)],
        "entry by entry": [lambda X, c: X - (X @ c) * c],
    },
    "principal_directions": {
        "not centred": [lambda X, K: rows(X)[:K].T],
        "wrong mean": [lambda X, K: rows(X - X.mean())[:K].T],
        "columns of Vt": [lambda X, K: svd(centred(X))[2][:, :K]],
        "U": [lambda X, K: svd(centred(X), full_matrices=False)[0][:, :K]],
        "least variance": [lambda X, K: eigh(centred(X).T @ centred(X))[1][:, :K]],
        "all directions": [lambda X, K: rows(centred(X)).T],
        "reversed": [lambda X, K: eigh(np.cov(X.T))[1][:, -K:]],
        "standardised": [lambda X, K: eigh(np.corrcoef(X.T))[1][:, ::-1][:, :K]],
        "rows": [lambda X, K: rows(centred(X))[:K]],
    },
    "variance_kept": {
        "not centred": [lambda X, K: shares(X)[:K].sum()],
        "wrong mean": [lambda X, K: shares(X - X.mean())[:K].sum()],
        "not squared": [lambda X, K: shares(centred(X), 1)[:K].sum()],
        "lost": [lambda X, K: shares(centred(X))[K:].sum()],
        "off by one": [lambda X, K: shares(centred(X)).cumsum()[K]],
        "not added up": [lambda X, K: shares(centred(X))[K - 1]],
        "not a share": [lambda X, K: (X @ directions(X, K)).var(0).sum()],
    },
    "pca_rebuild": {
        "mean lost": [lambda X, new, K: flatten(directions(X, K), new, X.mean(0), 0)],
        "new points not centred": [lambda X, new, K: flatten(directions(X, K), new, 0, X.mean(0))],
        "not centred": [lambda X, new, K: flatten(rows(X)[:K].T, new, X.mean(0), X.mean(0))],
        "mean of the new points": [
            lambda X, new, K: flatten(directions(X, K), new, new.mean(0), new.mean(0))
        ],
        "learned from the new points": [
            lambda X, new, K: flatten(directions(new, K), new, new.mean(0), new.mean(0)),
            lambda X, new, K: flatten(directions(new, K), new, X.mean(0), X.mean(0)),
        ],
        "wrong mean": [lambda X, new, K: flatten(directions(X, K), new, X.mean(), X.mean())],
        "rebuilt X": [lambda X, new, K: flatten(directions(X, K), X, X.mean(0), X.mean(0))],
        "weights": [
            lambda X, new, K: (new - X.mean(0)) @ rows(centred(X))[:K].T,
            lambda X, new, K: (new - X.mean(0)) @ directions(X, K),
        ],
        "sizes in @": [
            lambda X, new, K: new @ directions(X, K).T,
            lambda X, new, K: new.dot(directions(X, K).T),
        ],
        "entry by entry": [lambda X, new, K: X - X.mean(1)],
    },
}
