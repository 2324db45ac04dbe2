import math

import numpy as np
from scipy import special
from sklearn import metrics


def row_max(a):
    return np.max(a, axis=-1)[:, None]


def by_row(a):
    return a / np.sum(a, axis=-1)[:, None]


def safe_exp(s):
    return np.exp(s - row_max(s))


def softmax_by_lists(scores, shift=max):
    rows = [[math.exp(score - shift(row)) for score in row] for row in scores.tolist()]
    return [[value / sum(row) for value in row] for row in rows]


def softmax_by_transposing(scores):
    e = np.exp(scores.T - scores.max(axis=1))
    return (e / e.sum(axis=0)).T


def filled(shape, pairs, value=lambda old, column: old + 1):
    table = np.zeros(shape)
    for row, column in pairs:
        table[row, column] = value(table[row, column], column)
    return table


def indexed(shape, rows, columns):
    table = np.zeros(shape)
    table[rows, columns] += 1
    return table


def one_shared_row(labels, K):
    table = [[0] * K] * len(labels)
    for row, label in enumerate(labels):
        table[row][label] = 1
    return table


def log_totals(s):
    return np.log(safe_exp(s).sum(axis=1))


def true_only(s, T):
    return (s - row_max(s)) * T


def losses(s, T):
    return -T * special.log_softmax(s, axis=1)


def true_probability(s, T):
    return by_row(safe_exp(s))[T == 1]


def parts(X, E):
    return np.einsum("pn,pk->nk", X, E) / len(X), E.sum(axis=0) / len(X)


def errors(X, T, W, b):
    return special.softmax(X @ W + b, axis=1) - T


def by_points(X, T, W, b):
    E = errors(X, T, W, b)
    return [sum(map(np.outer, X, E)) / len(X), sum(E) / len(X)]


def altered(change):
    return lambda X, T, W, b: change(X, errors(X, T, W, b))


def stepping(rule):
    return lambda X, T, W, b, a, l2: rule(W, b, *by_points(X, T, W, b), a, l2)


def one_after_the_other(X, T, W, b, a, l2):
    W = W - a * (by_points(X, T, W, b)[0] + l2 * W)
    return W, b - a * by_points(X, T, W, b)[1]


def counted(true, predicted, K):
    return filled((K, K), zip(true, predicted, strict=True))


RIGHT = {
    "sigmoid": [
        special.expit,
        lambda s: (1 + np.tanh(s / 2)) / 2,
        lambda s: np.exp(s) / (1 + np.exp(s)),
    ],
    "softmax": [
        softmax_by_lists,
        softmax_by_transposing,
        lambda s: special.softmax(s, axis=1),
        lambda s: np.exp(s - special.logsumexp(s, axis=1, keepdims=True)),
        lambda s: 1 / np.exp(s[:, None, :] - s[:, :, None]).sum(axis=2),
        lambda s: by_row(safe_exp(s.astype(np.float32))),
        lambda s: safe_exp(s) / (safe_exp(s).sum(axis=1, keepdims=True) + 1e-12),
        lambda s: np.diag(1 / safe_exp(s).sum(axis=1)) @ safe_exp(s),
    ],
    "one_hot": [
        lambda labels, K: labels[:, None] == np.arange(K),
        lambda labels, K: filled((len(labels), K), enumerate(labels)),
        lambda labels, K: [[int(k == label) for k in range(K)] for label in labels],
    ],
    "cross_entropy": [
        lambda s, T: losses(s, T).sum() / len(s),
        lambda s, T: np.mean(log_totals(s)[:, None] - true_only(s, T).sum(axis=1)),
        lambda s, T: np.mean(np.logaddexp.reduce(s, axis=1) - s[T == 1]),
    ],
    "gradient": [by_points, altered(parts)],
    "descent_step": [stepping(lambda W, b, G, g, a, l2: [(1 - a * l2) * W - a * G, b - a * g])],
    "confusion_matrix": [
        counted,
        lambda t, p, K: metrics.confusion_matrix(t, p, labels=range(K)),
        lambda t, p, K: np.bincount(K * t + p, minlength=K * K).reshape(K, K),
    ],
}

WRONG = {
    "sigmoid": {
        "mirrored": [lambda s: np.exp(-s) / (1 + np.exp(-s))],
        "brackets": [lambda s: 1 / 1 + np.exp(-s)],
        "minus in the denominator": [lambda s: (1 - np.e**-s) ** -1],
        "no one": [lambda s: 1 / np.exp(-s)],
        "minus outside": [lambda s: 1 / (1 + -np.exp(s))],
        "tanh": [lambda s: 2 * special.expit(2 * s) - 1],
        "one number at a time": [lambda s: 1 / (1 + math.exp(-s))],
        "softmax": [special.softmax],
        "threshold": [lambda s: np.where(s > 0, 1.0, 0.0)],
        "times for power": [lambda s: 1 / (1 + np.e * -s)],
    },
    "softmax": {
        "wrong axis": [
            lambda s: special.softmax(s, axis=0),
            lambda s: np.exp(s) / sum(np.exp(s)),
            lambda s: safe_exp(s) / safe_exp(s).sum(axis=0, keepdims=True),
        ],
        "whole-array sum": [special.softmax, lambda s: safe_exp(s) / safe_exp(s).sum()],
        "missing keepdims": [
            lambda s: np.exp(s) / np.exp(s).sum(axis=1),
            lambda s: safe_exp(s) / safe_exp(s).sum(axis=-1),
            lambda s: by_row(np.exp(s - s.max(axis=1))),
            lambda s: (e := np.exp(s - s.max(1))) / e.sum(1),
        ],
        "shapes do not line up": [lambda s: np.exp(s) / np.exp(s).sum(axis=0)[:, None]],
        "overflow": [lambda s: by_row(np.exp(s)), lambda s: softmax_by_lists(s, lambda row: 0)],
        "global maximum": [lambda s: by_row(np.exp(s - np.max(s)))],
        "column maximum": [lambda s: by_row(np.exp(s - np.max(s, axis=0, keepdims=True)))],
        "shift too small": [
            lambda s: by_row(np.exp(s - s.mean(axis=1)[:, None])),
            lambda s: by_row(np.exp(s + row_max(-s))),
        ],
        "maximum added": [lambda s: by_row(np.exp(s + row_max(s)))],
        "shift on one side": [lambda s: safe_exp(s) / np.exp(s).sum(axis=1)[:, None]],
        "shift after exp": [lambda s: by_row(np.exp(s) - row_max(s))],
        "no exp": [by_row, lambda s: s / s.sum(axis=1), lambda s: by_row(s - row_max(s))],
        "sum of the scores": [
            lambda s: np.exp(s) / s.sum(axis=1, keepdims=True),
            lambda s: np.exp(s) / np.exp(s.sum(axis=1, keepdims=True)),
        ],
        "not normalised": [np.exp, safe_exp, lambda s: np.exp(s) / row_max(np.exp(s))],
        "mean for sum": [lambda s: np.exp(s) / np.exp(s).mean(axis=1)[:, None]],
        "flipped sign": [lambda s: by_row(np.exp(-s)), lambda s: by_row(np.exp(row_max(s) - s))],
        "sigmoid of each": [
            lambda s: by_row(special.expit(s - row_max(s))),
            special.expit,
            lambda s: by_row(special.expit(s)),
        ],
        "divided by the maximum": [lambda s: by_row(np.exp(s / row_max(s)))],
        "other base": [lambda s: by_row(2**s)],
        "logarithm": [lambda s: special.log_softmax(s, axis=1)],
        "hard maximum": [lambda s: np.where(s == row_max(s), 1.0, 0.0)],
        "first row only": [lambda s: softmax_by_lists(s)[0]],
        "rounded": [lambda s: np.round(softmax_by_lists(s), 3)],
        "built-in max": [lambda s: by_row(np.exp(s - max(s)))],
        "one number at a time": [lambda s: by_row(math.exp(s))],
        "extremes patched over": [
            lambda s: by_row(np.exp(s.clip(-500, 500))),
            lambda s: np.nan_to_num(by_row(np.exp(s))),
        ],
        "rows do not sum to 1": [lambda s: np.exp(s) / (1 + np.exp(s).sum(axis=1)[:, None])],
        "fixed shift": [lambda s: by_row(np.exp(s - 1000))],
    },
    "one_hot": {
        "whole columns": [one_shared_row, lambda y, K: indexed((len(y), K), slice(None), y)],
        "counted from one": [lambda y, K: filled((len(y), K), enumerate(y - 1))],
        "classes from the labels": [lambda y, K: filled((len(y), max(y) + 1), enumerate(y))],
        "label for one": [lambda y, K: filled((len(y), K), enumerate(y), lambda _, k: k)],
        "first row only": [lambda y, K: filled((len(y), K), [(0, y[0])])],
        "label for row": [
            lambda y, K: indexed((len(y), K), y, slice(None)),
            lambda y, K: indexed((len(y), K), y, y),
        ],
        "shape in pieces": [lambda y, K: np.zeros(len(y), K)],
    },
    "cross_entropy": {
        "flipped sign": [lambda s, T: np.log(true_probability(s, T)).mean()],
        "sum for mean": [lambda s, T: losses(s, T).sum()],
        "mean over every entry": [lambda s, T: losses(s, T).mean()],
        "divided by K": [lambda s, T: losses(s, T).sum(axis=0).mean()],
        "one per point": [lambda s, T: losses(s, T).sum(axis=1)],
        "other base": [
            lambda s, T: np.mean(np.log10(safe_exp(s).sum(1)) - true_only(s, T).sum(1)),
            lambda s, T: -np.log2(true_probability(s, T)).mean(),
        ],
        "scores for probabilities": [lambda s, T: -(T * np.log(s)).sum(axis=1).mean()],
        "no log": [lambda s, T: -true_probability(s, T).mean()],
        "wrong axis": [lambda s, T: -special.log_softmax(s, axis=0)[T == 1].mean()],
        "yes/no cost": [
            lambda s, T: -np.log(np.abs(1 - T - special.softmax(s, axis=1))).sum() / len(s)
        ],
        "half a shift": [
            lambda s, T: np.mean(special.logsumexp(s, axis=1) - true_only(s, T).sum(1)),
            lambda s, T: np.mean(np.log(safe_exp(s).sum(axis=1)) - s[T == 1]),
        ],
        "log of zero": [lambda s, T: -np.log(true_probability(s, T)).mean()],
        "overflow": [lambda s, T: np.mean(np.log(np.exp(s).sum(axis=1)) - s[T == 1])],
        "capped": [lambda s, T: -np.log(true_probability(s, T) + 1e-12).mean()],
        "terms added": [lambda s, T: np.mean(log_totals(s) + true_only(s, T).sum(1))],
        "log misplaced": [
            lambda s, T: np.mean(safe_exp(s).sum(1) - true_only(s, T).sum(1)),
            lambda s, T: np.mean(np.log(safe_exp(s)).sum(1) - true_only(s, T).sum(1)),
        ],
        "sum without an axis": [
            lambda s, T: np.mean(np.log(safe_exp(s).sum()) - true_only(s, T).sum(1)),
            lambda s, T: np.mean(log_totals(s) - true_only(s, T).sum()),
        ],
        "true score not picked": [
            lambda s, T: np.mean(log_totals(s) - true_only(s, T).max(1)),
            lambda s, T: np.mean(log_totals(s) - true_only(s, T).mean(1)),
            lambda s, T: np.mean(log_totals(s) - (s - row_max(s))[:, np.argmax(T, 1)]),
            lambda s, T: np.mean(log_totals(s) - np.argmax(T, 1)),
        ],
        "targets as indices": [lambda s, T: np.mean(log_totals(s) - s[T])],
    },
    "gradient": {
        "flipped sign": [altered(lambda X, E: parts(X, -E))],
        "sum for mean": [
            altered(lambda X, E: (X.T @ E, E.sum(axis=0))),
            altered(lambda X, E: (X.T @ E, E.mean(axis=0))),
        ],
        "flipped and summed": [altered(lambda X, E: (X.T @ -E, -E.sum(axis=0)))],
        "wrong count": [
            altered(lambda X, E: (X.T @ E / X.shape[1], E.mean(0))),
            altered(lambda X, E: (X.T @ E / X.size, E.mean(0))),
            altered(lambda X, E: (X.T @ E / E.shape[1], E.sum(0) / E.shape[1])),
        ],
        "factor of two": [altered(lambda X, E: parts(X, 2 * E))],
        "no bias": [lambda X, T, W, b: parts(X, errors(X, T, W, 0))],
        "no bias gradient": [lambda X, T, W, b: (by_points(X, T, W, b)[0], np.zeros_like(b))],
        "bias axis": [
            altered(lambda X, E: (parts(X, E)[0], E.mean(axis=1))),
            altered(lambda X, E: (parts(X, E)[0], E.sum() / len(X))),
        ],
        "no softmax": [lambda X, T, W, b: parts(X, X @ W + b - T)],
        "sigmoid for softmax": [lambda X, T, W, b: parts(X, special.expit(X @ W + b) - T)],
        "softmax down the columns": [
            lambda X, T, W, b: parts(X, special.softmax(X @ W + b, axis=0) - T)
        ],
        "extra slope": [
            lambda X, T, W, b: parts(X, (E := errors(X, T, W, b)) * (E + T) * (1 - E - T))
        ],
        "shapes do not line up": [
            altered(lambda X, E: (X @ E / len(X), E.mean(axis=0))),
            altered(lambda X, E: (E @ X.T / len(X), E.mean(axis=0))),
        ],
        "bias after softmax": [lambda X, T, W, b: parts(X, errors(X, T, W, 0) + b)],
        "mean of the product": [altered(lambda X, E: (np.mean(X.T @ E), E.mean(0)))],
    },
    "descent_step": {
        "uphill": [stepping(lambda W, b, G, g, a, l2: (W + a * (G + l2 * W), b + a * g))],
        "no bias": [stepping(lambda W, b, G, g, a, l2: (W - a * (G + l2 * W), b))],
        "no penalty": [stepping(lambda W, b, G, g, a, l2: (W - a * G, b - a * g))],
        "penalised bias": [
            stepping(lambda W, b, G, g, a, l2: (W - a * (G + l2 * W), b - a * (g + l2 * b)))
        ],
        "penalty grows the weights": [
            stepping(lambda W, b, G, g, a, l2: (W - a * G + a * l2 * W, b - a * g))
        ],
        "penalty's factor": [
            stepping(lambda W, b, G, g, a, l2: (W - a * (G + 2 * l2 * W), b - a * g))
        ],
        "penalty outside the step": [
            stepping(lambda W, b, G, g, a, l2: (W - a * G + l2 * W, b - a * g))
        ],
        "no step size": [stepping(lambda W, b, G, g, a, l2: (W - G - l2 * W, b - g))],
        "two gradients": [one_after_the_other],
        "penalty not differentiated": [
            stepping(lambda W, b, G, g, a, l2: (W - a * (G + l2 / 2 * (W * W).sum()), b - a * g)),
            stepping(lambda W, b, G, g, a, l2: (W - a * (G + l2), b - a * g)),
        ],
        "only the change": [
            stepping(lambda W, b, G, g, a, l2: (G + l2 * W, g)),
            stepping(lambda W, b, G, g, a, l2: (-a * (G + l2 * W), -a * g)),
        ],
    },
    "confusion_matrix": {
        "swapped": [lambda t, p, K: counted(p, t, K)],
        "repeats lost": [lambda t, p, K: indexed((K, K), t, p)],
        "diagonal only": [lambda t, p, K: counted(t[t == p], p[t == p], K)],
        "shares": [lambda t, p, K: counted(t, p, K) / len(t)],
        "classes from the labels": [lambda t, p, K: metrics.confusion_matrix(t, p)],
        "counted from one": [lambda t, p, K: counted(t - 1, p - 1, K)],
        "every pair": [lambda t, p, K: filled((K, K), [(i, j) for i in t for j in p])],
        "points left out": [
            lambda t, p, K: counted(t[:K], p[:K], K),
            lambda t, p, K: counted(t[:1], p[:1], K),
        ],
        "points counted twice": [
            lambda t, p, K: [[np.sum((t == i) | (p == j)) for j in range(K)] for i in range(K)]
        ],
        "points by points": [lambda t, p, K: np.eye(K)[t] @ np.eye(K)[p].T],
    },
}
