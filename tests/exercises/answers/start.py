import math

import numpy as np

RIGHT = {"length": [lambda x: math.hypot(*x), lambda x: np.float32(x @ x) ** 0.5]}

WRONG = {
    "length": {
        "no root": [lambda x: np.sum(x**2)],
        "root before sum": [lambda x: np.sum(np.sqrt(x**2))],
        "sum before square": [lambda x: np.sqrt(np.sum(x) ** 2)],
        "no sum": [lambda x: np.sqrt(x**2)],
        "halved": [lambda x: np.sum(x**2) ** 1 / 2],
        "doubled": [lambda x: np.sqrt(np.sum(x * 2))],
        "mean": [lambda x: (sum(x * x) / len(x)) ** 0.5],
        "count": [np.size],
        "two entries": [lambda x: math.sqrt(x[0] ** 2 + x[1] ** 2)],
    }
}
