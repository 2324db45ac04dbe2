"""Training in slow motion, against MiniSom and against whole epochs."""

import numpy as np
import pytest
from minisom import MiniSom
from numpy.testing import assert_allclose

from course_utils.kernels import map_steps, som

X = np.random.default_rng(0).random((7, 3))


def test_one_update_is_minisoms():
    peer = MiniSom(4, 6, 3, sigma=1.5, learning_rate=0.3, random_seed=0)
    before = peer.get_weights().copy()
    after = map_steps.map_update(before, X[0], alpha=0.3, sigma=1.5)
    peer.update(X[0], peer.winner(X[0]), 0, 1)
    assert_allclose(after, peer.get_weights())
    assert not np.allclose(after, before)


def test_a_replay_passes_through_every_single_update():
    lattice = som.SelfOrganizingMap(
        (3, 5), 3, sigma=(4, 1), learning_rate=(0.9, 0.1), shuffle=False
    )
    weights = lattice.fit(X).history_.weights[0]
    steps = [(x, alpha, sigma) for alpha, sigma in [(0.9, 4), (0.3, 2), (0.1, 1)] for x in X]
    for updates, step in enumerate(steps, start=1):
        weights = map_steps.map_update(weights, *step)
        assert_allclose(map_steps.weights_after(lattice, X, updates), weights)
    with pytest.raises(ValueError, match=r"updates is 22\. Pass a whole number from 0 to 21"):
        map_steps.weights_after(lattice, X, 22)


@pytest.mark.parametrize("setting", [{"shuffle": True}, {"standardize": True}, {"method": "batch"}])
def test_training_that_cannot_be_replayed_is_refused(setting):
    lattice = som.SelfOrganizingMap((2, 2), 2, **{"shuffle": False, **setting}).fit(X)
    with pytest.raises(ValueError, match="lattice cannot be replayed"):
        map_steps.weights_after(lattice, X, 1)
