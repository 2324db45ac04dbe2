import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose
from scipy import special
from scipy.optimize import approx_fprime

from course_utils.kernels import logistic, softmax_hessian
from course_utils.kernels.softmax_units import well_scaled

score_rows = arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.floats(-2000, 2000))


def random_model(P, N, K):
    rng = np.random.default_rng(0)
    X, T = rng.normal(size=(P, N)), np.eye(K)[rng.integers(K, size=P)]
    return X, T, rng.normal(size=(N, K)), rng.normal(size=K)


@given(score_rows)
def test_formulas_match_scipy_without_overflow(scores):
    scores.flags.writeable = False
    T = random_model(len(scores), 1, scores.shape[1])[1]
    surprise = -np.mean(np.sum(T * special.log_softmax(scores, axis=1), axis=1))
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        assert_allclose(logistic.sigmoid(scores), special.expit(scores), atol=1e-300)
        assert_allclose(logistic.softmax(scores), special.softmax(scores, axis=1), atol=1e-300)
        assert logistic.cross_entropy(scores, T) == pytest.approx(surprise)


def test_known_values_for_one_point():
    assert logistic.cross_entropy([1000, 0], [0, 1]) == 1000
    assert_allclose(logistic.softmax([-1, 1]), [0.119, 0.881], atol=5e-4)


def test_the_penalty_is_half_the_squared_weights_and_spares_the_bias():
    X, T, W, b = random_model(5, 2, 3)
    extra = logistic.cost(X, T, W, b, l2=3) - logistic.cost(X, T, W, b)
    assert extra == pytest.approx(1.5 * np.linalg.norm(W) ** 2)


@given(st.integers(1, 9), st.integers(1, 4), st.integers(2, 5), st.sampled_from([0, 0.3]))
def test_the_gradient_matches_finite_differences(P, N, K, l2):
    X, T, W, b = random_model(P, N, K)
    by_weights, by_bias = logistic.gradient(X, T, W, b, l2)
    slopes = approx_fprime(W.ravel(), lambda w: logistic.cost(X, T, w.reshape(N, K), b, l2))
    assert_allclose(by_weights, slopes.reshape(N, K), atol=1e-5)
    assert_allclose(by_bias, approx_fprime(b, lambda c: logistic.cost(X, T, W, c, l2)), atol=1e-5)


@pytest.mark.parametrize("K", [2, 4])
def test_the_inverse_hessians_undo_a_finite_difference_of_the_gradient(K):
    X, T, _, _ = random_model(60, 3, K)
    problem, _ = well_scaled(X, T, l2=0.1, standardize=True)
    W, step = np.random.default_rng(1).normal(size=(2, len(problem.T), 4))
    W, step = problem.useful_part(W), problem.useful_part(step)
    for place, inverse in [
        (W, softmax_hessian.exact_inverse(problem, problem.at(W).Y)),
        (0 * W, softmax_hessian.shared_inverse(problem, problem.start().Y)),
        (0 * W, softmax_hessian.classwise_inverse(problem, problem.start().Y)),
    ]:
        turn = (problem.at(place + 1e-6 * step).gradient - problem.at(place).gradient) / 1e-6
        assert_allclose(softmax_hessian.times(inverse, turn), step, atol=1e-4)


@pytest.mark.parametrize("l2", [1e-4, 1, 100])
def test_a_rough_hessian_keeps_the_curvature_of_the_bias(l2):
    X, T, _, _ = random_model(200, 3, 2)
    problem, _ = well_scaled(X, T, l2, standardize=True)
    Y = problem.at(np.array([[1.0, 0, 0, 0]])).Y
    rough = np.linalg.inv(softmax_hessian.classwise_inverse(problem, Y))
    assert rough[0, -1, -1] == pytest.approx(np.mean(Y * (1 - Y)), rel=0.1)


def test_a_hessian_that_rounding_has_made_indefinite_still_leads_downhill():
    X, T, _, _ = random_model(10, 59, 2)
    problem, _ = well_scaled(X, T, l2=0, standardize=True)
    inverse = softmax_hessian._inverse(np.ones((1, 60, 60)) - 1e-10 * np.eye(60), problem)
    assert np.linalg.eigvalsh(inverse).min() > 0


X, T, W, b = random_model(5, 2, 3)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (logistic.sigmoid, [[np.nan]], "scores holds NaN"),
        (logistic.softmax, [[np.inf, 0]], "scores holds infinity"),
        (logistic.softmax, [[]], "scores has shape"),
        (logistic.softmax, [3], "scores has shape"),
        (logistic.cross_entropy, [X @ W, T.argmax(axis=1)], "Pass one_hot"),
        (logistic.cross_entropy, [X @ W, 2 * T], "sum to 1"),
        (logistic.cross_entropy, [X @ W, 2 * T - 1 / 3], "rows of probabilities"),
        (logistic.cost, [X, T, W.T, b], r"weights has shape \(3, 2\)"),
        (logistic.cost, [X, T, W, b, -1], "l2 is -1"),
        (logistic.gradient, [X, T[:4], W, b], "T must have shape"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
