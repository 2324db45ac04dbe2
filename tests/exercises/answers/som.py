import math
from itertools import product

import numpy as np
from numpy.linalg import norm
from scipy.spatial.distance import cdist

from course_utils.kernels import som

PLUS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def places(W):
    return list(product(range(W.shape[0]), range(W.shape[1])))


def best_by(score):
    return lambda W, x: min(places(W), key=lambda place: score(W[place], x))


winner_of = best_by(math.dist)


def node_number(W, x):
    return cdist([x], W.reshape(-1, len(x))).argmin()


def nearest_by_argwhere(W, x):
    squares = ((W - x) ** 2).sum(-1)
    return np.argwhere(squares == squares.min())[0]


def bell(formula):
    """Ω by loops, from formula(steps down, steps across, sigma)."""
    return lambda shape, winner, s: [
        [formula(r - winner[0], c - winner[1], s) for c in range(shape[1])] for r in range(shape[0])
    ]


def gauss(down, across, s):
    return math.exp(-(down**2 + across**2) / (2 * s * s))


def by_meshgrid(indexing):
    def neighborhood(shape, winner, s):
        r, c = np.meshgrid(np.arange(shape[0]), np.arange(shape[1]), indexing=indexing)
        return np.exp(-0.5 * (np.hypot(r - winner[0], c - winner[1]) / s) ** 2)

    return neighborhood


def node_by_node(rule=lambda w, x, a, h, best: w + a * h * (x - w), share=None):
    def map_update(W, x, a, s):
        best, new = winner_of(W, x), W.copy()
        for r, c in places(W):
            h = share(W, x, (r, c), best, s) if share else gauss(r - best[0], c - best[1], s)
            new[r, c] = rule(W[r, c], x, a, h, W[best])
        return new

    return map_update


def omega_of(W, x, s):
    return np.array(bell(gauss)(W.shape[:2], winner_of(W, x), s))


def misses(W, X, metric="euclidean"):
    return cdist(X, W.reshape(-1, X.shape[1]), metric)


def u_by_loop(combine=np.mean, steps=PLUS, gap=math.dist, lowest=0):
    def u_matrix(W):
        U = np.zeros(W.shape[:2])
        for r, c in places(W):
            near = [(r + i, c + j) for i, j in steps]
            near = [(i, j) for i, j in near if lowest <= i < len(W) and lowest <= j < W.shape[1]]
            U[r, c] = combine([gap(W[r, c], W[place]) for place in near])
        return U

    return u_matrix


def u_by_padding(**padding):
    def u_matrix(W):
        P = np.pad(W, [(1, 1), (1, 1), (0, 0)], **padding)
        sides = [P[:-2, 1:-1], P[2:, 1:-1], P[1:-1, :-2], P[1:-1, 2:]]
        return np.nanmean(norm(sides - W, axis=3), axis=0)

    return u_matrix


RIGHT = {
    "best_matching_unit": [
        winner_of,
        nearest_by_argwhere,
        lambda W, x: list(divmod(node_number(W, x), W.shape[1])),
    ],
    "neighborhood": [bell(gauss), by_meshgrid("ij")],
    "map_update": [
        node_by_node(),
        node_by_node(lambda w, x, a, h, best: (1 - a * h) * w + a * h * x),
        lambda W, x, a, s: W + np.einsum("rc,rcn->rcn", a * omega_of(W, x, s), x - W),
    ],
    "decay": [
        lambda a, b, t: a * math.exp(-t * math.log(a / b)),
        lambda a, b, t: 10 ** np.interp(t, [0, 1], np.log10([a, b])),
    ],
    "quantization_error": [
        lambda W, X: misses(W, X).min(1).mean(),
        lambda W, X: sum(math.dist(x, W[winner_of(W, x)]) for x in X) / len(X),
    ],
    "u_matrix": [u_by_loop(), u_by_padding(constant_values=np.nan)],
}

WRONG = {
    "best_matching_unit": {
        "rows and columns swapped": [lambda W, x: nearest_by_argwhere(W, x)[::-1]],
        "flat index": [node_number],
        "divided by the rows": [lambda W, x: divmod(node_number(W, x), W.shape[0])],
        "farthest": [best_by(lambda w, x: -math.dist(w, x))],
        "differences cancel": [
            best_by(lambda w, x: sum(w - x)),
            best_by(lambda w, x: abs(sum(x - w))),
        ],
        "city block": [best_by(lambda w, x: sum(np.sqrt((w - x) ** 2)))],
        "dot product": [best_by(lambda w, x: -np.dot(w, x))],
        "wrong axis": [lambda W, x: np.unravel_index(((W - x) ** 2).sum(1).argmin(), W.shape[:2])],
        "shape of the weights": [lambda W, x: np.unravel_index(node_number(W, x), W.shape)],
        "weights returned": [lambda W, x: W[winner_of(W, x)]],
        "arrays of one": [lambda W, x: np.where(norm(W - x, axis=2) == norm(W - x, axis=2).min())],
        "distance returned": [lambda W, x: math.dist(x, W[winner_of(W, x)])],
        "one axis at a time": [
            lambda W, x: tuple(np.argmin(norm(W - x, axis=2), axis) for axis in (0, 1))
        ],
        "true division": [lambda W, x: (node_number(W, x) / W.shape[1], winner_of(W, x)[1])],
    },
    "neighborhood": {
        "sigma not squared": [bell(lambda i, j, s: gauss(i, j, s**0.5))],
        "distance not squared": [bell(lambda i, j, s: math.exp(-math.hypot(i, j) / (2 * s**2)))],
        "squared twice": [bell(lambda i, j, s: gauss(i * i + j * j, 0, s))],
        "factor of two": [bell(lambda i, j, s: gauss(i, j, s) ** 2)],
        "brackets": [bell(lambda i, j, s: math.exp(-(i * i + j * j) / 2 * s**2))],
        "no minus": [bell(lambda i, j, s: np.exp((i * i + j * j) / (2 * s**2)))],
        "normalised": [bell(lambda i, j, s: gauss(i, j, s) / (s * math.sqrt(math.tau)))],
        "rows and columns swapped": [
            by_meshgrid("xy"),
            lambda shape, winner, s: bell(gauss)(shape, winner[::-1], s),
        ],
        "steps added first": [bell(lambda i, j, s: gauss(abs(i) + abs(j), 0, s))],
        "off centre": [
            lambda shape, winner, s: bell(gauss)(shape, (0, 0), s),
            bell(lambda i, j, s: gauss(i + 1, j + 1, s)),
        ],
        "not a grid": [
            lambda shape, w, s: np.exp(
                -((np.arange(shape[0]) - w[0]) ** 2 + (np.arange(shape[1]) - w[1]) ** 2) / 2 / s**2
            )
        ],
        "divided outside exp": [bell(lambda i, j, s: math.exp(-(i * i + j * j)) / (2 * s**2))],
        "caret": [bell(lambda i, j, s: np.exp(-(i ^ 2 + j ^ 2) / (2 * s**2)))],
    },
    "map_update": {
        "only the winner": [node_by_node(share=lambda W, x, here, best, s: here == best)],
        "neighbourhood in colour space": [
            node_by_node(share=lambda W, x, here, best, s: gauss(math.dist(W[here], x), 0, s)),
            node_by_node(share=lambda W, x, here, best, s: gauss(norm(W[here] - W[best]), 0, s)),
        ],
        "rows and columns swapped": [
            node_by_node(share=lambda W, x, p, best, s: gauss(p[0] - best[1], p[1] - best[0], s))
        ],
        "width": [
            node_by_node(share=lambda W, x, p, b, s: math.exp(-(math.dist(p, b) ** 2) / (2 * s)))
        ],
        "pushed away": [node_by_node(lambda w, x, a, h, best: w + a * h * (w - x))],
        "no learning rate": [node_by_node(lambda w, x, a, h, best: w + h * (x - w))],
        "no neighbourhood": [node_by_node(share=lambda *_: 1)],
        "the winner's arrow": [node_by_node(lambda w, x, a, h, best: w + a * h * (x - best))],
        "sample added": [node_by_node(lambda w, x, a, h, best: w + a * h * x)],
        "only the change": [node_by_node(lambda w, x, a, h, best: a * h * (x - w))],
        "axes not lined up": [lambda W, x, a, s: W + a * omega_of(W, x, s) * (x - W)],
        "shape of the weights": [lambda W, x, a, s: som.neighborhood(W.shape, winner_of(W, x), s)],
        "brackets": [node_by_node(lambda w, x, a, h, best: w + a * h * x - w)],
        "distance for arrow": [
            node_by_node(lambda w, x, a, h, best: w + a * h * abs(x - w)),
            node_by_node(lambda w, x, a, h, best: w + a * h * math.dist(x, w)),
        ],
    },
    "decay": {
        "no decay": [lambda a, b, t: a * 1**t],
        "straight line": [lambda a, b, t: np.interp(t, [0, 1], [a, b])],
        "backwards": [lambda a, b, t: b * (a / b) ** t],
        "grows": [lambda a, b, t: a * math.exp(-t * math.log(b / a))],
        "misses the end": [
            lambda a, b, t: a * np.exp(-np.log(a - b) * t),
            lambda a, b, t: a / math.e**t,
        ],
        "start left out": [lambda a, b, t: (a * b / a) ** t],
        "not a power": [lambda a, b, t: a * (b / a) * t, lambda a, b, t: a * (b / a) ^ t],
        "other base": [lambda a, b, t: a * math.exp(-math.log10(a / b) * t)],
    },
    "quantization_error": {
        "squared": [lambda W, X: misses(W, X, "sqeuclidean").min(1).mean()],
        "sum": [lambda W, X: sum(misses(W, X).min(1))],
        "wrong count": [lambda W, X: sum(misses(W, X).min(1)) / len(places(W))],
        "every node": [lambda W, X: np.mean([norm(W - x, axis=2) for x in X])],
        "from the nodes": [lambda W, X: misses(W, X).min(0).mean()],
        "one length": [lambda W, X: norm([x - W[winner_of(W, x)] for x in X]).mean()],
        "city block": [lambda W, X: misses(W, X, "cityblock").min(1).mean()],
        "not averaged": [lambda W, X: list(misses(W, X).min(1))],
        "all points at once": [
            lambda W, X: np.mean([norm(x - winner_of(W, x)) for x in X]),
            lambda W, X: norm(W - X, axis=2).min(),
        ],
        "one point": [
            lambda W, X: misses(W, X).min(),
            lambda W, X: misses(W, X)[-1].min(),
            lambda W, X: misses(W, X).min(1).max(),
        ],
        "lengths down the columns": [
            lambda W, X: norm([x - W[winner_of(W, x)] for x in X], axis=0).mean()
        ],
        "place as an array": [
            lambda W, X: np.mean([norm(x - W[list(winner_of(W, x))]) for x in X])
        ],
    },
    "u_matrix": {
        "sum": [u_by_loop(sum)],
        "always four": [u_by_loop(lambda gaps: sum(gaps) / 4), u_by_padding(mode="edge")],
        "wraps round": [
            u_by_loop(lowest=-1),
            lambda W: np.mean([norm(W - np.roll(W, step, (0, 1)), axis=2) for step in PLUS], 0),
        ],
        "zeros beyond the edge": [u_by_padding()],
        "corners": [
            u_by_loop(steps=list(product((-1, 1), repeat=2))),
            u_by_loop(steps=[step for step in product((-1, 0, 1), repeat=2) if any(step)]),
        ],
        "itself": [u_by_loop(steps=[*PLUS, (0, 0)])],
        "squared": [u_by_loop(gap=lambda a, b: sum((a - b) ** 2))],
        "averaged too soon": [u_by_loop(lambda gaps: norm(np.mean(gaps, 0)), gap=np.subtract)],
        "city block": [u_by_loop(gap=lambda a, b: sum(abs(a - b)))],
        "off the lattice": [lambda W: [norm(W[r, c] - W[r + 1, c]) for r, c in places(W)]],
        "first row left out": [u_by_loop(lowest=1)],
        "two sides only": [u_by_loop(steps=PLUS[:2])],
        "one length": [u_by_loop(norm)],
    },
}
