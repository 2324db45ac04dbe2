"""Self-organizing maps: a lattice of weight vectors that spreads itself over the data."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels.arguments import (
    Array,
    as_count,
    as_points,
    column_names,
    require_choice,
    require_columns,
)
from course_utils.kernels.progress import progress_bar
from course_utils.kernels.scaling import mean_and_scale
from course_utils.kernels.som_batch import BatchRule
from course_utils.kernels.som_history import History, Recorder
from course_utils.kernels.som_measures import (
    as_lattice,
    quantization_error,
    topographic_error,
    u_matrix,
    winners,
)
from course_utils.kernels.som_online import online_updates
from course_utils.kernels.som_rules import best_matching_unit, decay, gaussian, neighborhood, update
from course_utils.kernels.som_settings import (
    MAX_EPOCHS,
    as_schedule,
    as_shape,
    default_sigma,
    require_moderate,
    require_room,
)
from course_utils.kernels.som_starts import pca_start, random_start
from course_utils.kernels.strips import runs

__all__ = [
    "History",
    "SelfOrganizingMap",
    "best_matching_unit",
    "decay",
    "gaussian",
    "neighborhood",
    "quantization_error",
    "topographic_error",
    "u_matrix",
    "update",
    "winners",
]

SAMPLES_PER_REPORT = 512


class SelfOrganizingMap:
    """A lattice of nodes, trained so that neighbours on the lattice are neighbours in the data.

    Parameters
    ----------
    shape : (rows, columns), or (1, n) for a chain. At most 2,000 a side, 250,000 nodes and
        20 million weights (nodes times features).
    epochs : passes over the data, at most 100,000. With 0 the map stays at its start.
    method : "online" updates after every sample. "batch" moves every node once per epoch, to a
        weighted mean of the data: it is faster and has no learning rate.
    sigma : the neighbourhood's width in the first and the last epoch, in lattice steps.
        By default from half the longer side down to about 1; (25, 2) for 50×50.
    learning_rate : in the first and the last epoch, at most 1. Both decay exponentially.
    init : "random", "pca", or starting weights `(rows, columns, N)` in the units of X.
    standardize : whether distances, the errors and the U-matrix included, are measured on
        features of variance 1. Use it for a table in mixed units.
    shuffle : whether each online epoch takes the samples in a new random order.
    seed : for the random start and that order.

    Attributes
    ----------
    weights_ : (rows, columns, N), in the units of X
    epoch_ : how many epochs those weights have had
    history_ : a `History` of the weights and the schedules, to replay training

    Examples
    --------
    >>> X = [[0.0], [0.2], [5.0], [5.2]]
    >>> chain = SelfOrganizingMap((1, 2), method="batch", init="pca").fit(X)
    >>> chain.weights_.round(1).tolist()
    [[[0.1], [5.1]]]
    >>> chain.winners([[4.0]]).tolist()
    [[0, 1]]
    """

    weights_: Array
    epoch_: int
    history_: History

    def __init__(
        self,
        shape: tuple[int, int],
        epochs: int = 30,
        method: str = "online",
        sigma: tuple[float, float] | None = None,
        learning_rate: tuple[float, float] = (0.1, 0.01),
        init: str | ArrayLike = "random",
        standardize: bool = False,
        shuffle: bool = True,
        seed: int | None = 0,
    ) -> None:
        require_choice(method, "method", ("online", "batch"))
        if isinstance(init, str):
            require_choice(init, "init", ("random", "pca"))
        self.shape = as_shape(shape)
        self.epochs = as_count(epochs, "epochs", low=0, high=MAX_EPOCHS)
        self.method = method
        sigma = default_sigma(self.shape) if sigma is None else sigma
        self.sigma = as_schedule(sigma, "sigma", high=np.inf)
        self.learning_rate = as_schedule(learning_rate, "learning_rate", high=1)
        self.init = init if isinstance(init, str) else as_lattice(init, "init").copy()
        self.standardize = standardize
        self.shuffle = shuffle
        self.seed = None if seed is None else as_count(seed, "seed", low=0)

    def __repr__(self) -> str:
        settings = f"epochs={self.epochs}, method={self.method!r}, sigma={self.sigma}"
        return f"SelfOrganizingMap({self.shape}, {settings}, standardize={self.standardize})"

    def fit(self, X: ArrayLike) -> Self:
        """Train afresh on the points `X`, `(P, N)`, showing progress if it takes over a second."""
        with progress_bar(self.epochs * len(as_points(X)), "sample") as advance:
            for _ in self.train(X, on_samples=advance):
                pass
        return self

    def train(
        self, X: ArrayLike, on_samples: Callable[[int], object] = lambda count: None
    ) -> Iterator[Self]:
        """Put the map at its start, and return a generator that yields it after each epoch.

        `on_samples` is told, every so often, how many more samples have been used.

        >>> [lattice.epoch_ for lattice in SelfOrganizingMap((2, 2), epochs=3).train([[0], [1]])]
        [1, 2, 3]
        """
        points = as_points(X).astype(float, copy=False)
        require_moderate(points, "X")
        require_room(self.shape, points.shape[1])
        mean, scale = mean_and_scale(points) if self.standardize else (0.0, 1.0)
        points = (points - mean) / scale
        # A stream of its own: data drawn from the same seed would reappear as the start.
        (rng,) = np.random.default_rng(self.seed).spawn(1)
        start = self._start(points, mean, scale, rng)

        progress = np.r_[0, np.linspace(0, 1, self.epochs)]  # the start, then each epoch
        sigmas, rates = decay(*self.sigma, progress), decay(*self.learning_rate, progress)
        recorder = Recorder(start.shape, sigmas, rates)

        def publish(epoch: int, weights: Array) -> None:
            self._scale, self._columns = scale, column_names(X)
            self.epoch_ = epoch
            self.weights_ = weights * scale + mean if self.standardize else weights.copy("K")
            self.history_ = recorder.record(epoch, self.weights_)

        def epochs(weights: Array) -> Iterator[Self]:
            batch = BatchRule(points, self.shape) if self.method == "batch" else None
            for epoch in range(1, self.epochs + 1):
                if batch:
                    weights = batch.update(weights, sigmas[epoch])
                    on_samples(len(points))
                else:
                    for samples in self._in_turn(points, rng):
                        weights = online_updates(weights, samples, sigmas[epoch], rates[epoch])
                        on_samples(len(samples))
                publish(epoch, weights)
                yield self

        publish(0, start)
        return epochs(start)

    def snapshot(self, index: int) -> Self:
        """A copy of the map as it was at `history_.epoch[index]`, to measure or to draw."""
        self._require_weights()
        count = len(self.history_)
        index = as_count(index, "index", low=-count, high=count - 1)
        earlier = copy(self)
        earlier.weights_ = self.history_.weights[index].copy()
        earlier.epoch_ = int(self.history_.epoch[index])
        return earlier

    def winners(self, X: ArrayLike) -> Array:
        """The row and column of every point's best matching unit, `(P, 2)`."""
        return winners(*self._as_measured(X))

    def quantization_error(self, X: ArrayLike) -> float:
        """The mean distance from a point to its winner's weights."""
        return quantization_error(*self._as_measured(X))

    def topographic_error(self, X: ArrayLike) -> float:
        """The share of points whose two nearest nodes do not touch, even at a corner."""
        return topographic_error(*self._as_measured(X))

    def u_matrix(self) -> Array:
        """Each node's mean distance to the up to four beside it, `(rows, columns)`."""
        return u_matrix(self._require_weights() / self._scale)

    def _start(
        self, points: Array, mean: Array | float, scale: Array | float, rng: np.random.Generator
    ) -> Array:
        if isinstance(self.init, str) and self.init == "pca":
            return pca_start(self.shape, points)
        if isinstance(self.init, str):
            return random_start(self.shape, points, rng)
        needed = (*self.shape, points.shape[1])
        if self.init.shape != needed:
            raise ValueError(f"init has shape {self.init.shape}. Pass weights of shape {needed}.")
        return (self.init - mean) / scale

    def _in_turn(self, points: Array, rng: np.random.Generator) -> Iterator[Array]:
        order = rng.permutation(len(points)) if self.shuffle else np.arange(len(points))
        for part in runs(len(order), SAMPLES_PER_REPORT):
            yield points[order[part]]

    def _require_weights(self) -> Array:
        if not hasattr(self, "weights_"):
            raise ValueError("This map has not been trained. Call fit(X) first.")
        return self.weights_

    def _as_measured(self, X: ArrayLike) -> tuple[Array, Array]:
        """The weights and the points, on the scale that training used."""
        weights = self._require_weights()
        require_columns(X, self._columns)
        points = as_points(X, features=weights.shape[2])
        return weights / self._scale, points / self._scale
