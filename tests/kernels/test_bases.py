import numpy as np
import pandas as pd
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from course_utils.kernels import bases

SKEW = np.array([[2.0, 1.0], [0.5, 2.0], [1.0, -1.0]])


@st.composite
def spanning_sets(draw):
    """A set of known rank, some points, and a generator for anything else."""
    N, K = draw(st.integers(1, 9)), draw(st.integers(1, 9))
    rank = draw(st.integers(0, min(N, K)))
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    C = rng.normal(size=(N, rank)) @ rng.normal(size=(rank, K))
    return C, rank, rng.normal(size=(5, N)), rng


@given(spanning_sets())
def test_encode_matches_scipy_for_one_point_and_many(case):
    C, _, X, _ = case
    expected = scipy.linalg.lstsq(C, X.T, cond=1e-12)[0].T
    assert_allclose(bases.encode(C, X), expected, rtol=1e-7, atol=1e-9)
    assert_allclose(bases.encode(C, X[0]), expected[0], rtol=1e-7, atol=1e-9)


@given(spanning_sets(), st.sampled_from([0, 8, 140]))
def test_all_agree_on_the_span_whatever_the_lengths(case, decades):
    C, rank, X, rng = case
    P = C @ np.linalg.pinv(C, rtol=1e-12)
    C = C * 10.0 ** rng.uniform(-decades, decades, C.shape[1])
    Q = bases.gram_schmidt(C)
    assert bases.rank(C) == Q.shape[1] == rank
    assert_allclose(Q.T @ Q, np.eye(rank), atol=1e-13)
    assert_allclose(Q @ Q.T, P, atol=1e-9)
    assert_allclose(bases.projector(C), P, atol=1e-9)
    assert_allclose(bases.project(C, X), X @ P, atol=1e-9)
    assert_allclose(bases.decode(C, bases.encode(C, X)), X @ P, atol=1e-8)


def test_the_shortcut_is_the_encoding_only_for_orthonormal_columns():
    Q, X = scipy.linalg.orth(SKEW), np.random.default_rng(0).normal(size=(5, 3))
    assert_allclose(bases.encode_orthonormal(Q, X), scipy.linalg.lstsq(Q, X.T)[0].T)
    assert_allclose(bases.encode_orthonormal(2 * Q, X[0]), 4 * bases.encode(2 * Q, X[0]))


def test_known_values():
    line = np.column_stack([(0, 0), (1, 2), (2, 4)])
    assert bases.rank(line) == 1
    assert_allclose(bases.gram_schmidt(line), np.array([[1], [2]]) / np.sqrt(5))
    parallel = np.column_stack([(1, 1, 0), (2, 2, 0)])
    assert_allclose(bases.project(parallel, (1, 0, 1)), (0.5, 0.5, 0), atol=1e-15)
    assert_allclose(bases.encode([[2, 1], [1, 2]], (3, 3)), (1, 1))
    assert_allclose(bases.project([3, 4], [5, 0]), (1.8, 2.4))


def test_encode_survives_what_the_normal_equations_do_not():
    C = np.column_stack([(1, 1e-8, 0), (1, 0, 1e-8)])
    assert np.linalg.matrix_rank(C.T @ C) == 1
    assert_allclose(bases.encode(C, C @ (2, -3)), (2, -3), rtol=1e-6)


def test_rounding_in_a_long_column_does_not_stand_in_for_a_short_one():
    a, b = np.array([0.1, 0.7, 0.3]), np.array([0.9, -0.2, 0.4])
    C = np.column_stack([b, 1e20 * a, 3e20 * a])
    assert_allclose(bases.encode(C, 10 * a + 2 * b), (2, 1e-20, 3e-20))


def test_a_column_that_depends_on_nearly_parallel_ones_is_dropped():
    a, b = np.random.default_rng(0).normal(size=(2, 5))
    C = np.column_stack([a, a + 1e-9 * b, b])
    assert bases.rank(C) == bases.gram_schmidt(C).shape[1] == 2
    assert_allclose(bases.decode(C, bases.encode(C, a - b)), a - b)


@pytest.mark.parametrize("gap", np.geomspace(1e-17, 1e-13, 25))
def test_there_is_one_verdict_on_the_edge_of_dependence(gap):
    C = np.array([[1, 1, 1], [0, gap, -gap], [0, 0, 0]])
    rank = bases.rank(C)
    assert bases.gram_schmidt(C).shape[1] == round(np.trace(bases.projector(C))) == rank
    assert (np.abs(bases.encode(C, [0, 1, 0])).max() > 1e6) == (rank == 2)


def test_float32_rounding_is_not_a_direction():
    c = np.float32([0.1, 0.7, 0.3])
    C = np.column_stack([c, 3 * c])
    assert bases.rank(C) == 1
    assert_allclose(bases.encode(C, 10 * c), (1, 3), rtol=1e-5)


def test_gram_schmidt_keeps_order_and_direction_on_a_hilbert_matrix():
    C = scipy.linalg.hilbert(9)
    Q = bases.gram_schmidt(C)
    assert_allclose(Q.T @ Q, np.eye(9), atol=1e-14)
    assert_allclose(np.tril(Q.T @ C, -1), 0, atol=1e-14)
    assert (np.diag(Q.T @ C) > 0).all()


def test_no_vectors_span_the_origin():
    Q = bases.gram_schmidt(np.zeros((3, 2)))
    assert bases.rank(Q) == 0
    assert_array_equal(bases.decode(Q, bases.encode(Q, [1, 2, 3])), [0, 0, 0])


def test_center_takes_a_table_and_makes_a_constant_column_zero():
    centred, mean = bases.center(pd.DataFrame({"a": [1, 2, 6], "b": [0.1] * 3}))
    assert_array_equal(centred, [[-2, 0], [-1, 0], [3, 0]])
    assert_array_equal(mean, [3, 0.1])


def test_reconstruction_error_is_the_mean_of_the_least_costs():
    X = np.random.default_rng(0).normal(size=(7, 3))
    least = np.linalg.lstsq(SKEW, X.T)[1]
    assert_allclose([bases.cost(SKEW, x, bases.encode(SKEW, x)) for x in X], least)
    assert bases.reconstruction_error(SKEW, X) == pytest.approx(least.mean())


@pytest.mark.parametrize("descend", [bases.coordinate_descent, bases.gradient_descent])
@pytest.mark.parametrize("C", [SKEW, SKEW * (1, 0), SKEW * 0, SKEW * 1e-200, SKEW * 1e200])
def test_descent_goes_downhill_to_the_encoding(descend, C):
    path = descend(C, [1, 2, 3], steps=200)
    assert path.shape == (201, 2)
    assert (np.diff(bases.cost(C, [1, 2, 3], path)) < 1e-12).all()
    assert_allclose(path[-1], bases.encode(C, [1, 2, 3]))


def test_first_steps_from_a_given_start():
    x, w = np.array([1, 2, 3]), np.array([4.0, -5.0])
    path = bases.gradient_descent(SKEW, x, steps=1, start=w, step_size=0.01)
    assert_allclose(path, [w, w - 0.02 * SKEW.T @ (SKEW @ w - x)])
    moved = np.diff(bases.coordinate_descent(SKEW, x, steps=3, start=w), axis=0) != 0
    assert moved.tolist() == [[True, False], [False, True], [True, False]]


@pytest.mark.parametrize("scale", [1, 1e40])
def test_a_diverging_path_ends_while_its_cost_is_finite(scale):
    C, x = scale * SKEW, [1, 2, 3]
    costs = bases.cost(C, x, bases.gradient_descent(C, x, 999, step_size=9 / scale**2))
    assert np.isfinite(costs).all()
    assert costs[-1] > 1e100


@pytest.mark.parametrize("function", [bases.encode, bases.project, bases.reconstruction_error])
@pytest.mark.parametrize("C", [np.eye(3)[:, :1], np.eye(3)[:, :2], np.zeros((3, 2))])
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_bad_value_is_found_even_where_the_span_ignores_it(function, C, bad):
    X = np.ones((50, 3))
    X[31, 2] = bad
    with pytest.raises(ValueError, match=r"X\[31, 2\]"):
        function(C, X)
    with pytest.raises(ValueError, match=r"X\[2\]"):
        function(C, X[31])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bases.encode(SKEW.T, [1, 2, 3]), "X has shape .* columns of C"),
        (lambda: bases.encode(SKEW, np.empty((0, 3))), "X is empty"),
        (lambda: bases.decode(SKEW, [1, 2, 3]), "W has shape"),
        (lambda: bases.rank([[1, np.nan]]), "C holds NaN"),
        (lambda: bases.gram_schmidt([]), "C has shape"),
        (lambda: bases.cost(SKEW, [1, 2], [1, 2]), "x has shape"),
        (lambda: bases.coordinate_descent(SKEW, [1, 2, 3], steps=10**9), "steps is"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_arguments_are_left_alone():
    C, X = SKEW.copy(), np.arange(6.0).reshape(2, 3)
    bases.center(X), bases.gram_schmidt(C), bases.encode(C, X), bases.project(C, X)
    assert_array_equal(C, SKEW)
    assert_array_equal(X.ravel(), np.arange(6))
