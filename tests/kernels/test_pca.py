import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

from course_utils.kernels import pca


@pytest.mark.parametrize(
    ("X", "k"),
    [
        (load_digits().data, 10),
        (load_digits().data, 61),
        (load_digits().data[:20], 7),
        (np.random.default_rng(0).normal(size=(50, 3)) * (1e5, 1, 1e-3), 3),
    ],
)
def test_matches_scikit_learn(X, k):
    ours, theirs = pca.fit(X, k), PCA(k, svd_solver="full").fit(X)
    assert_allclose(ours.basis, theirs.components_.T, atol=1e-8)
    assert_allclose(ours.variances, theirs.explained_variance_)
    assert_allclose(ours.shares, theirs.explained_variance_ratio_)
    assert ours.variance_kept == pytest.approx(theirs.explained_variance_ratio_.sum())
    W = theirs.transform(X)
    assert_allclose(ours.encode(X), W, atol=1e-7)
    assert_allclose(ours.encode(X[3]), W[3], atol=1e-7)
    assert_allclose(ours.decode(W), theirs.inverse_transform(W), atol=1e-7)


@given(st.integers(1, 12), st.integers(1, 12), st.integers(0, 12))
def test_all_components_are_orthonormal_and_lose_nothing_at_any_rank(P, N, rank):
    rng = np.random.default_rng(rank)
    X = rng.normal(size=(P, rank)) @ rng.normal(size=(rank, N)) + 5
    model = pca.fit(X)
    assert_allclose(model.basis.T @ model.basis, np.eye(min(P, N)), atol=1e-9)
    assert_allclose(model.decode(model.encode(X)), X)
    assert model.variance_kept == pytest.approx(1)
    assert (model.variances[min(rank, P - 1) :] < 1e-25).all()


def test_small_variances_are_not_lost_beside_large_ones():
    rng = np.random.default_rng(0)
    noise = rng.normal(size=(101, 3))
    U, V = np.linalg.qr(noise - noise.mean(axis=0)).Q, np.linalg.qr(rng.normal(size=(3, 3))).Q
    assert_allclose(pca.fit(U * (10, 1e-4, 1e-8) @ V).variances, (1, 1e-10, 1e-18), rtol=1e-5)


@pytest.mark.parametrize(("scale", "offset"), [(1, 1e9), (1e-200, 0), (1e140, 0), (-1, 0)])
def test_directions_ignore_units_offset_and_row_order(scale, offset):
    X = load_digits().data[:200]
    expected, model = pca.fit(X, 9).first(4), pca.fit(X[::-1] * scale + offset, 4)
    assert_allclose(model.basis, expected.basis, atol=1e-9)
    assert_allclose(model.shares, expected.shares)


@given(st.floats(0.1, 10))
def test_the_first_of_two_equal_entries_is_the_positive_one(scale):
    basis = pca.fit(np.outer([0, 1, 3], [scale, -scale]) + np.array([0.3, 7]), 1).basis
    assert_allclose(basis[:, 0], np.array([1, -1]) / np.sqrt(2))


@given(st.integers(1, 6), st.integers(1, 6))
def test_errors_by_count_are_those_of_really_dropping_weights(P, N):
    W = np.random.default_rng(P).normal(size=(P, N))
    fixed, largest = pca.errors_by_count(W), pca.errors_by_count(W, largest=True)
    for K in range(N + 1):
        dropped = itertools.combinations(range(N), N - K)
        assert fixed[K] == pytest.approx(min(np.sum(W[:, list(d)] ** 2) for d in dropped) / P)
        smallest = sorted(W.ravel(), key=abs)[: (N - K) * P]
        assert largest[K] == pytest.approx(np.sum(np.square(smallest)) / P)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pca.fit(np.eye(3), 4), "k is 4.* 1 to 3"),
        (lambda: pca.fit([[1, np.nan]]), "X holds NaN"),
        (lambda: pca.fit(np.eye(3), 2).encode([1, 2]), "X has 2 columns"),
        (lambda: pca.fit(np.eye(3), 2).decode([1, 2, 3]), "W has shape"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
