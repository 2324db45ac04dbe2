import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from minisom import MiniSom
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

from course_utils.kernels import som


@given(
    shape=st.sampled_from([(1, 2), (7, 1), (3, 5), (25, 30), (1, 500)]),
    P=st.sampled_from([1, 40, 900]),
    N=st.sampled_from([1, 2, 3, 9]),
    offset=st.sampled_from([0, 1e9]),
    spread=st.sampled_from([0.01, 1, 30]),
)
def test_the_measures_agree_with_a_table_of_all_distances(shape, P, N, offset, spread):
    rng = np.random.default_rng(P + N)
    weights = rng.normal(size=(*shape, N)) + offset
    X = spread * rng.normal(size=(P, N)) + offset
    distances = cdist(X, weights.reshape(-1, N))
    first, second = (np.c_[np.unravel_index(k, shape)] for k in distances.argsort()[:, :2].T)
    assert_array_equal(som.winners(weights, X), first)
    assert som.quantization_error(weights, X) == pytest.approx(distances.min(axis=1).mean())
    apart = np.linalg.norm(first - second, axis=1) > 1.5
    assert som.topographic_error(weights, X) == apart.mean()


def test_the_errors_are_minisoms():
    X = np.random.default_rng(0).normal(size=(200, 4))
    peer = MiniSom(5, 8, 4, random_seed=0)
    peer.train(X, 300)
    weights = peer.get_weights()
    assert som.quantization_error(weights, X) == pytest.approx(peer.quantization_error(X))
    assert som.topographic_error(weights, X) == pytest.approx(peer.topographic_error(X))


def test_node_7_of_a_2_by_5_map_is_row_1_column_2():
    assert som.winners(np.arange(10).reshape(2, 5, 1), [[7]]).tolist() == [[1, 2]]


def test_an_outlier_and_repeated_points_do_not_disturb_the_winners():
    weights = np.arange(600.0).reshape(20, 30, 1)
    weights[0, 0] = 1e12
    X = np.r_[1e12, np.full(300, 31.2), np.full(300, 64.9)][:, None]
    assert som.winners(weights, X).tolist() == [[0, 0]] + [[1, 1]] * 300 + [[2, 5]] * 300


def test_one_node_has_no_twist_and_no_gaps():
    assert som.topographic_error([[[1.0]]], [[0], [3]]) == 0
    assert som.u_matrix([[[1.0]]]).tolist() == [[0]]


def test_an_even_lattice_has_a_flat_u_matrix():
    assert_allclose(som.u_matrix(2 * np.dstack(np.mgrid[:3, :3])), np.full((3, 3), 2))


def test_the_u_matrix_averages_over_the_neighbors_that_exist():
    weights = np.array([[0, 1, 5], [2, 7, 5]])[:, :, None]
    assert_allclose(som.u_matrix(weights), [[3 / 2, 11 / 3, 2], [7 / 2, 13 / 3, 1]])


@pytest.mark.parametrize("N", [3, 12])
def test_many_points_never_need_a_table_of_all_distances(N):
    rng = np.random.default_rng(0)
    weights, X = rng.random((50, 50, N)), rng.random((20_000, N))  # the table: 400 MB
    tracemalloc.start()
    som.topographic_error(weights, X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6


def test_bad_input_is_named():
    with pytest.raises(ValueError, match=r"weights has shape \(4, 2\)"):
        som.u_matrix(np.ones((4, 2)))
    with pytest.raises(ValueError, match="weights holds NaN"):
        som.winners([[[np.nan]]], [[0]])
    with pytest.raises(ValueError, match="X holds values beyond"):
        som.winners([[[0], [1]]], [[1e200]])
