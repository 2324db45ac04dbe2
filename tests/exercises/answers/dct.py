import math

import numpy as np
import scipy.fft


def mse(a, b):
    return np.mean((np.asarray(a, float) - np.asarray(b, float)) ** 2)


def sliced(image, order="C"):
    height, width = image.shape
    corners = [(y, x) for y in range(0, height, 8) for x in range(0, width, 8)]
    return [image[y : y + 8, x : x + 8].flatten(order) for y, x in corners]


def cosines(n, first=1, others=2, angle=lambda i, k, n: math.pi * (2 * i + 1) * k / (2 * n)):
    scales = [math.sqrt((others if k else first) / n) for k in range(n)]
    return np.array([[scales[k] * math.cos(angle(i, k, n)) for k in range(n)] for i in range(n)])


def normalised(D, axis=0):
    return D / np.sqrt((D**2).sum(axis=axis, keepdims=True))


def kept(weights, count, key=abs):
    result = np.zeros(weights.shape)
    for place in sorted(np.ndindex(weights.shape), key=lambda p: -key(weights[p]))[:count]:
        result[place] = weights[place]
    return result


def by_cutoff(weights, keep, compare=np.greater_equal):
    cutoff = np.sort(np.abs(weights).ravel())[-round(keep * weights.size)]
    return np.where(compare(np.abs(weights), cutoff), weights, 0)


def flat_places_on_a_table(weights, keep):
    result = weights.copy()
    result[np.argsort(-np.abs(weights), axis=None)[round(keep * weights.size) :]] = 0
    return result


RIGHT = {
    "psnr": [
        lambda a, b: 20 * math.log10(255 / math.sqrt(mse(a, b))),
        lambda a, b: -10 * np.log10(np.mean((a / 255 - b / 255) ** 2)),
        lambda a, b: 10 * np.log10(255**2 / np.mean((np.float32(a) - np.float32(b)) ** 2)),
    ],
    "to_blocks": [
        sliced,
        lambda image: [
            block.ravel()
            for strip in np.vsplit(image, len(image) // 8)
            for block in np.hsplit(strip, image.shape[1] // 8)
        ],
    ],
    "cosine_matrix": [cosines, lambda n: scipy.fft.idct(np.eye(n), norm="ortho", axis=0)],
    "block_dct": [
        lambda B, D: np.einsum("iu,ij,jv->uv", D, B, D),
        lambda B, D: scipy.fft.dctn(B, norm="ortho"),
        lambda B, D: (B.ravel() @ np.kron(D, D)).reshape(B.shape),
        lambda B, D: np.linalg.solve(D, B) @ D,
    ],
    "keep_largest": [
        lambda w, keep: kept(w, int(keep * w.size + 0.5)),
        lambda w, keep: by_cutoff(w, keep) if keep else 0 * w,
    ],
    "quantize": [
        lambda w, steps: np.round(w * steps**-1),
        lambda w, table: np.floor(w / table + 0.5),
        lambda w, table: [list(map(round, row)) for row in (w / table).tolist()],
        lambda w, table: np.round(w / table).astype(np.int16),
    ],
}

WRONG = {
    "psnr": {
        "wrap-around": [
            lambda a, b: 10 * np.log10(255**2 / np.mean(np.square(b - a))),
            lambda a, b: 20 * np.log10(255 / np.sqrt(np.mean(np.abs(a - b).astype(float) ** 2))),
        ],
        "fractions dropped": [lambda a, b: 10 * np.log10(65025 / mse(np.int32(a), np.int32(b)))],
        "wrong logarithm": [lambda a, b: 20 * math.log(255 / math.sqrt(mse(a, b)))],
        "squares and roots mixed": [lambda a, b: 10 * np.log10(255 / mse(a, b))],
        "not the mean": [lambda a, b: 20 * np.log10(255 / np.linalg.norm(a - b))],
        "errors not squared": [lambda a, b: 10 * np.log10(255**2 / np.mean(b - a) ** 2)],
        "wrong peak": [lambda a, b: 10 * np.log10(np.max(a) ** 2 / mse(a, b))],
        "no decibels": [mse],
    },
    "to_blocks": {
        "axes not swapped": [
            lambda image: image.reshape(len(image) // 8, 8, -1, 8).reshape(-1, 64),
            lambda image: image.reshape(-1, 8, 8).reshape(-1, 64),
        ],
        "blocks in column order": [lambda image: sliced(image.T, "F")],
        "blocks transposed": [lambda image: sliced(image, "F"), lambda image: sliced(image.T)],
        "split the wrong way": [
            lambda image: (
                image.reshape(image.shape[1] // 8, 8, -1, 8).transpose(0, 2, 1, 3).reshape(-1, 64)
            )
        ],
        "not flattened": [lambda image: [row.reshape(8, 8) for row in sliced(image)]],
        "overlapping blocks": [
            lambda image: np.lib.stride_tricks.sliding_window_view(image, (8, 8)).reshape(-1, 64)
        ],
        "last blocks missed": [
            lambda image: [
                image[y : y + 8, x : x + 8].ravel()
                for y in range(0, image.shape[0] - 8, 8)
                for x in range(0, image.shape[1] - 8, 8)
            ]
        ],
        "true division": [lambda image: image.reshape(len(image) / 8, 8, -1, 8)],
        "sides mixed up": [
            lambda image: (
                image.reshape(len(image) // 8, 8, len(image) // 8, 8).swapaxes(1, 2).reshape(-1, 64)
            )
        ],
    },
    "cosine_matrix": {
        "constant column": [lambda n: cosines(n, first=2), lambda n: cosines(n, first=1 / n)],
        "not unit length": [
            lambda n: cosines(n, n, n),
            lambda n: cosines(n, 1 / n, 4 / n),
            lambda n: cosines(n, 2, 1),
        ],
        "waves in rows": [lambda n: scipy.fft.dct(np.eye(n), norm="ortho", axis=0)],
        "rows scaled": [lambda n: normalised(cosines(n, n, n), axis=1)],
        "no half step": [lambda n: cosines(n, angle=lambda i, k, n: math.pi * i * k / n)],
        "whole waves": [
            lambda n: cosines(n, angle=lambda i, k, n: math.pi * (2 * i + 1) * k / n),
            lambda n: normalised(cosines(n, angle=lambda i, k, n: math.tau * k / n * (i + 0.5))),
        ],
        "not divided by n": [
            lambda n: cosines(n, angle=lambda i, k, n: math.pi * (i + 0.5) * k),
            lambda n: normalised(cosines(n, angle=lambda i, k, n: math.pi * k * (i + 0.5))),
        ],
        "always eight": [
            lambda n: cosines(8),
            lambda n: cosines(n, angle=lambda i, k, n: math.pi * (2 * i + 1) * k / 16),
        ],
    },
    "block_dct": {
        "decodes": [lambda B, D: scipy.fft.idctn(B, norm="ortho")],
        "one direction": [lambda B, D: scipy.fft.dct(B, norm="ortho")],
        "same on both sides": [lambda B, D: D.dot(B).dot(D)],
        "entry by entry": [lambda B, D: D * B * D.T],
        "block unchanged": [lambda B, D: D.T @ D @ B],
        "shifted": [lambda B, D: scipy.fft.dctn(B - 128, norm="ortho")],
    },
    "keep_largest": {
        "signed values": [
            lambda w, keep: kept(w, round(keep * w.size), key=float),
            lambda w, keep: np.where(w >= np.percentile(w, 100 - 100 * keep), w, 0),
            lambda w, keep: np.where(w >= np.quantile(abs(w), 1 - keep), w, 0),
        ],
        "keep and drop swapped": [lambda w, keep: w * (abs(w) > np.quantile(abs(w), keep))],
        "smallest kept": [
            lambda w, keep: kept(w, round(keep * w.size), key=lambda value: -abs(value)),
            lambda w, keep: by_cutoff(w, keep, np.less),
        ],
        "signs lost": [lambda w, keep: by_cutoff(np.abs(w), keep)],
        "share as a cut-off": [lambda w, keep: np.where(abs(w) < keep, 0, w)],
        "row by row": [
            lambda w, keep: w * (abs(w) >= np.sort(abs(w))[..., [-round(keep * w.shape[-1])]])
        ],
        "places as ranks": [
            lambda w, keep: np.where(
                abs(w).ravel().argsort()[::-1].reshape(w.shape) < round(keep * w.size), w, 0
            )
        ],
        "first kept": [lambda w, keep: kept(w, round(keep * w.size), key=lambda value: 0)],
        "places lost": [lambda w, keep: by_cutoff(w.ravel(), keep)],
        "mask": [lambda w, keep: abs(w) > np.quantile(abs(w), 1 - keep)],
        "minus zero": [by_cutoff],
        "wrong count": [
            lambda w, keep: kept(w, int(keep * w.size)),
            lambda w, keep: kept(w, math.ceil(keep * w.size)),
            lambda w, keep: kept(w, round(keep * len(w))),
            lambda w, keep: by_cutoff(w, keep, np.greater),
        ],
        "index out of range": [flat_places_on_a_table],
        "count not whole": [lambda w, keep: kept(w, np.round(keep * w.size))],
    },
    "quantize": {
        "rounded one way": [lambda w, table: np.floor(w / table)],
        "cut towards zero": [lambda w, table: (w / table).astype(int)],
        "not rounded": [np.divide],
        "multiplied back": [lambda w, table: table * np.rint(w / table)],
        "not divided": [lambda w, table: np.rint(table * w)],
        "signs lost": [lambda w, table: np.rint(np.abs(w) / table)],
        "built-in round": [lambda w, table: round(w / table)],
    },
}
