import numpy as np
import pytest
from scipy.stats import mode, ortho_group
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from course_utils import datasets
from course_utils.kernels import dct, pca, reading

DIGITS = datasets.digits()
X, Y, NEW = DIGITS.X[:600], DIGITS.y[:600], DIGITS.X[600:800]


@pytest.mark.parametrize("seed", range(3))
def test_no_other_pair_of_columns_loses_less(seed):
    points = np.random.default_rng(seed).normal(9, [1, 3, 2, 5, 4], (30, 5))
    centred, C = points - points.mean(0), ortho_group.rvs(5, random_state=seed)

    def lost(columns):
        return np.sum((centred - centred @ columns @ columns.T) ** 2)

    least = min(lost(C[:, [i, j]]) for i in range(5) for j in range(i))
    assert lost(reading.best_columns(points, C, 2)) == pytest.approx(least)


def test_the_reader_agrees_with_a_scikit_learn_pipeline():
    reader = reading.Reader(X, Y, pca.fit(X, 10).basis)
    peer = make_pipeline(
        PCA(10, svd_solver="full"), LogisticRegression(C=1 / (0.1 * len(X)), tol=1e-8, max_iter=999)
    )
    peer.fit(X, Y)
    probabilities = reader.model.predict_proba(reader.encode(NEW))
    assert np.allclose(probabilities, peer.predict_proba(NEW), atol=0.005)
    assert np.allclose(reader.rebuild(NEW), peer[0].inverse_transform(peer[0].transform(NEW)))


def test_whole_bases_give_the_same_templates_and_the_same_scores():
    templates = []
    for C in (np.eye(64), dct.basis(), pca.fit(X).basis):
        reader = reading.Reader(X, Y, C)
        A, a = reading.pixel_templates(reader.mean, C, reader.model.weights_, reader.model.bias_)
        assert np.allclose(NEW @ A + a, reader.model.scores(reader.encode(NEW)))
        templates.append(A)
    assert np.ptp(templates, axis=0).max() < 0.01 * np.abs(templates).max()


def test_a_node_takes_the_mode_of_its_points():
    rng = np.random.default_rng(0)
    winners, y = rng.integers((3, 4), size=(40, 2)), rng.integers(5, size=40)
    labels = reading.node_labels(winners, y, (3, 5))
    for node in np.ndindex(3, 5):
        won = y[(winners == node).all(axis=1)]
        assert labels[node] == (mode(won).mode if len(won) else -1)


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        (reading.best_columns, (X, np.eye(64), 65), "K is 65"),
        (reading.best_columns, (X, np.eye(8), 2), "X has 64 columns"),
        (reading.pixel_templates, ([1, 2], np.eye(2), np.eye(2), [0]), "b has"),
        (reading.node_labels, ([[0, 2]], [1], (2, 2)), "winners"),
        (reading.node_labels, ([[0, -1]], [1], (2, 2)), "winners"),
        (reading.node_labels, ([[0, 1]], ["cat"], (2, 2)), "y must"),
    ],
)
def test_bad_input_is_named(function, arguments, words):
    with pytest.raises(ValueError, match=words):
        function(*arguments)
