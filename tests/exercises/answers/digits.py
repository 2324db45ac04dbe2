import statistics
from collections import Counter

import numpy as np
from scipy.special import softmax


def spread(X, C):
    return np.std(X @ C, axis=0)


def largest(amounts, K):
    return np.argsort(amounts)[::-1][:K]


def scores(X, mean, C, V, b):
    return np.array([V.T @ (C.T @ (x - mean)) + b for x in X])


def votes(winners, y, shape, classes=10):
    table = np.zeros((*shape, classes))
    for (row, column), digit in zip(winners, y, strict=True):
        table[row, column, digit] += 1
    return table


def elected(table):
    return np.where(table.sum(-1) > 0, table.argmax(-1), -1)


def per_node(choose, skip_empty=True):
    def answer(winners, y, shape):
        labels = -np.ones(shape)
        for row, column in np.ndindex(shape):
            here = y[(winners[:, 0] == row) & (winners[:, 1] == column)]
            if len(here) or not skip_empty:
                labels[row, column] = choose(here)
        return labels

    return answer


def assigned(winners, y, shape):
    labels = np.full(shape, -1)
    labels[winners[:, 0], winners[:, 1]] = y
    return labels


def added_at_once(winners, y, shape):
    table = np.zeros((*shape, 10))
    table[winners[:, 0], winners[:, 1], y] += 1
    return elected(table)


def per_square(total):
    return lambda B, s: [
        [total(B[i : i + s, j : j + s]) for j in range(0, B.shape[1], s)]
        for i in range(0, len(B), s)
    ]


RIGHT = {
    "best_columns": [
        lambda X, C, K: C[:, largest(spread(X - X.mean(0), C), K)],
        lambda X, C, K: C[:, largest(np.diag(C.T @ np.cov(X.T) @ C), K)],
        lambda X, C, K: np.column_stack(sorted(C.T, key=lambda c: -np.var(X @ c))[:K]),
    ],
    "read_digits": [
        lambda *given: [int(np.argmax(row)) for row in scores(*given)],
        lambda *given: np.argmax(np.exp(scores(*given)), axis=-1),
        lambda *given: softmax(scores(*given), axis=1).argmax(1),
    ],
    "pixel_templates": [
        lambda mean, C, V, b: [np.dot(C, V), b - V.T @ (C.T @ mean)],
        lambda mean, C, V, b: (
            np.column_stack([C @ v for v in V.T]),
            scores([0 * mean], mean, C, V, b)[0],
        ),
    ],
    "node_labels": [
        lambda *given: elected(votes(*given)),
        per_node(lambda here: np.bincount(here).argmax()),
        per_node(lambda here: min(statistics.multimode(here))),
    ],
    "count_ink": [
        per_square(np.count_nonzero),
        lambda B, s: sum(B[i::s, j::s] for i in range(s) for j in range(s)),
    ],
}

WRONG = {
    "best_columns": {
        "first columns": [lambda X, C, K: C.T[:K].T],
        "least variance": [
            lambda X, C, K: C[:, np.argsort(spread(X, C))[:K][::-1]],
            lambda X, C, K: C[:, np.argsort(spread(X, C))[:K]],
        ],
        "order": [
            lambda X, C, K: C[:, np.argsort(spread(X, C))[-K:]],
            lambda X, C, K: C[:, spread(X, C) >= np.sort(spread(X, C))[-K]],
        ],
        "size": [lambda X, C, K: C[:, largest(np.linalg.norm(X @ C, axis=0), K)]],
        "not encoded": [lambda X, C, K: C[:, largest(X.std(0), K)]],
        "transposed basis": [lambda X, C, K: C[:, largest(spread(X, C.T), K)]],
        "rows": [lambda X, C, K: C[largest(spread(X, C), K)]],
        "weights": [lambda X, C, K: X @ C[:, largest(spread(X, C), K)]],
        "indices": [lambda X, C, K: largest(spread(X, C), K)],
        "no such column": [lambda X, C, K: C[:, largest((X @ C).var(axis=1), K)]],
        "sizes in @": [lambda X, C, K: C.T @ X, lambda X, C, K: np.dot(C, X)],
        "entry by entry": [lambda X, C, K: X * C],
        "data left out": [lambda X, C, K: C[:, largest(C.std(0), K)]],
        "all kept": [lambda X, C, K: C[:, largest(spread(X, C), None)]],
        "one mean for all": [
            lambda X, C, K: C[:, largest(np.linalg.norm((X - X.mean()) @ C, axis=0), K)]
        ],
        "sort for argsort": [lambda X, C, K: C[:, np.sort(spread(X, C))[:K]]],
    },
    "read_digits": {
        "not centred": [lambda X, mean, C, V, b: (X @ C @ V + b).argmax(1)],
        "own mean": [lambda X, mean, C, V, b: scores(X, X.mean(0), C, V, b).argmax(1)],
        "no bias": [lambda X, mean, C, V, b: ((X - mean) @ C @ V).argmax(1)],
        "wrong axis": [lambda *given: np.argmax(scores(*given))],
        "softmax down the columns": [lambda *given: softmax(scores(*given), axis=0).argmax(1)],
        "lowest score": [lambda *given: np.argsort(scores(*given))[:, 0]],
        "max for argmax": [lambda *given: np.max(scores(*given), axis=1)],
        "not chosen": [scores],
        "sizes in @": [
            lambda X, mean, C, V, b: (X - mean) @ V + b,
            lambda X, mean, C, V, b: np.dot(X - mean, V),
        ],
        "entry by entry": [lambda X, mean, C, V, b: (X - mean) * V],
        "bias subtracted": [lambda X, mean, C, V, b: ((X - mean) @ C @ V - b).argmax(1)],
        "mean added": [lambda X, mean, C, V, b: ((X + mean) @ C @ V + b).argmax(1)],
        "counted from one": [lambda *given: np.argmax(scores(*given), 1) + 1],
    },
    "pixel_templates": {
        "bias unchanged": [lambda mean, C, V, b: (C.dot(V), b.copy())],
        "mean added": [lambda mean, C, V, b: (C @ V, b + (C @ V).T @ mean)],
        "bias lost": [lambda mean, C, V, b: (C @ V, -(C @ V).T @ mean)],
        "not decoded": [lambda mean, C, V, b: (V, b - V.T @ C.T @ mean)],
        "mean in the templates": [
            lambda mean, C, V, b: (C @ V - mean[:, None], b),
            lambda mean, C, V, b: ((V.T @ C.T + mean).T, b),
        ],
        "sizes in @": [lambda mean, C, V, b: (V @ C, b), lambda mean, C, V, b: (V.dot(C), b)],
        "entry by entry": [
            lambda mean, C, V, b: (C * V, b),
            lambda mean, C, V, b: (C @ V, b - mean),
        ],
        "one shift for all": [
            lambda mean, C, V, b: (C @ V, b - np.mean(mean)),
            lambda mean, C, V, b: (C @ V, b - np.sum(mean[:, None] * (C @ V))),
        ],
    },
    "node_labels": {
        "empty nodes": [lambda *given: votes(*given).argmax(2)],
        "zeros lost": [lambda *given: np.where((best := votes(*given).argmax(2)) > 0, best, -1)],
        "rows and columns": [lambda winners, y, shape: elected(votes(winners[:, ::-1], y, shape))],
        "one voter": [assigned, per_node(lambda here: here[0])],
        "counted once": [added_at_once],
        "ties": [per_node(statistics.mode)],
        "averaged": [per_node(lambda here: here.mean().round())],
        "max for argmax": [per_node(lambda here: Counter(here).most_common(1)[0][1])],
        "no votes": [per_node(lambda here: np.bincount(here).argmax(), skip_empty=False)],
        "off the table": [
            lambda winners, y, shape: elected(votes(winners[y], y, shape)),
            lambda winners, y, shape: votes(winners, y, shape, len(set(y))),
        ],
        "test reversed": [
            lambda *given: np.where(votes(*given).any(2), -1, votes(*given).argmax(2))
        ],
        "voters ignored": [
            lambda *given: np.where(votes(*given).all(2), votes(*given).argmax(2), -1),
            lambda *given: np.where(votes(*given).sum(2) > 1, votes(*given).argmax(2), -1),
        ],
        "whole table": [lambda *given: np.where(votes(*given).any(2), votes(*given).argmax(), -1)],
    },
    "count_ink": {
        "averaged": [per_square(np.mean)],
        "strips": [lambda B, s: B.reshape(len(B) // s, -1, s * s).sum(2)],
        "scattered": [
            lambda B, s: B.reshape(len(B) // s, s, s, -1).sum((1, 2)),
            lambda B, s: B.reshape(len(B) // s, s, -1, s).sum((2, 3)),
            lambda B, s: B.reshape(s, len(B) // s, s, -1).sum(0).sum(1),
        ],
        "one cell": [per_square(lambda square: square[0, 0])],
        "any ink": [per_square(np.any)],
        "fixed sizes": [
            lambda B, s: B.reshape(8, 4, 8, 4).sum((1, 3)),
            lambda B, s: B.reshape(len(B) // s, s, len(B) // s, s).sum((1, 3)),
        ],
        "true division": [lambda B, s: B.reshape(len(B) / s, s, -1, s).sum((1, 3))],
        "overlapping squares": [
            lambda B, s: [
                [B[i : i + s, j : j + s].sum() for j in range(B.shape[1] // s)]
                for i in range(len(B) // s)
            ]
        ],
        "all the ink": [lambda B, s: np.sum(per_square(np.sum)(B, s))],
    },
}
