import numpy as np
import pytest
from minisom import MiniSom
from numpy.testing import assert_allclose

from course_utils.kernels import som


def test_one_update_is_minisoms():
    peer = MiniSom(4, 7, 3, sigma=1.7, learning_rate=0.3, random_seed=0)
    weights, x = peer.get_weights().copy(), np.array([0.2, -0.5, 0.4])
    winner = som.best_matching_unit(weights, x)
    assert winner == peer.winner(x)
    moved = som.update(weights, x, 0.3 * som.neighborhood((4, 7), winner, 1.7))
    assert_allclose(weights, peer.get_weights(), rtol=0)
    peer.update(x, winner, 0, 1)
    assert_allclose(moved, peer.get_weights())


def test_the_neighborhood_is_a_gaussian_in_lattice_distance():
    omega = som.neighborhood((5, 8), (1, 2), sigma=2)
    assert omega[1, 2] == 1
    assert omega[4, 6] == pytest.approx(np.exp(-25 / 8))


def test_decay_is_by_a_constant_factor():
    assert_allclose(som.decay(27, 1, np.linspace(0, 1, 4)), [27, 9, 3, 1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: som.best_matching_unit(np.ones((2, 2, 3)), [1, 2]), "x has shape"),
        (lambda: som.best_matching_unit(np.ones((2, 2, 1)), [np.nan]), "x holds NaN"),
        (lambda: som.best_matching_unit([[[0], [np.nan]]], [0]), "weights holds NaN"),
        (lambda: som.best_matching_unit(np.ones((0, 2, 1)), [0]), "weights has shape"),
        (lambda: som.update(np.ones((2, 3, 1)), [1], np.ones((3, 2))), "pull has shape"),
        (lambda: som.neighborhood((2, 2), (0, 0), sigma=0), "sigma is 0"),
        (lambda: som.decay(-1, 1, 0.5), "start is -1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
