"""A self-organizing map's training in slow motion: one update, or part of an epoch."""

from numpy.typing import ArrayLike

from course_utils.kernels.arguments import Array, as_count, as_floats, as_points
from course_utils.kernels.som import SelfOrganizingMap
from course_utils.kernels.som_online import online_updates
from course_utils.kernels.som_rules import best_matching_unit, neighborhood, update


def map_update(weights: ArrayLike, x: ArrayLike, alpha: float, sigma: float) -> Array:
    """New weights, `(rows, columns, N)`, once the sample `x`, `(N,)`, has pulled on them.

    >>> map_update([[[0.0], [4.0]]], [8.0], alpha=0.5, sigma=1).ravel().round(2)
    array([2.43, 6.  ])
    """
    weights = as_floats(weights, "weights")
    winner = best_matching_unit(weights, x)
    rows, columns, _ = weights.shape
    return update(weights, x, alpha * neighborhood((rows, columns), winner, sigma))


def weights_after(lattice: SelfOrganizingMap, X: ArrayLike, updates: int) -> Array:
    """The weights, `(rows, columns, N)`, that a map fitted to `X` had after so many updates.

    >>> X = [[8.0], [0.0]]
    >>> chain = SelfOrganizingMap((1, 1), epochs=1, init=[[[0.0]]], shuffle=False).fit(X)
    >>> [round(weights_after(chain, X, updates).item(), 2) for updates in range(3)]
    [0.0, 0.8, 0.72]
    """
    X, history = as_points(X), lattice.history_
    forgetful = len(history) <= lattice.epochs
    if lattice.shuffle or lattice.standardize or lattice.method != "online" or forgetful:
        raise ValueError(
            "lattice cannot be replayed. Fit it online, with shuffle=False and standardize=False, "
            "for no more epochs than its history has room for."
        )
    updates = as_count(updates, "updates", low=0, high=lattice.epochs * len(X))
    epoch, extra = divmod(updates, len(X))
    if not extra:
        return history.weights[epoch].copy()
    sigma, alpha = history.sigma[epoch + 1], history.learning_rate[epoch + 1]
    return online_updates(history.weights[epoch], X[:extra], sigma, alpha)
