import numpy as np
import pytest
from sklearn.feature_selection import f_classif
from sklearn.linear_model import LinearRegression

from course_utils import datasets
from course_utils.kernels import separation


def test_the_first_feature_has_the_largest_f_statistic():
    X, y = datasets.clouds(np.random.default_rng(1).normal(size=(4, 9)))
    assert separation.telling_features(X, y)[0] == f_classif(X, y)[0].argmax()


@pytest.mark.parametrize("seed", range(5))
def test_a_rare_class_counts_for_no_more_than_its_points(seed):
    rng, y = np.random.default_rng(seed), np.repeat([0, 1, 2], [100, 40, 3])
    X = rng.normal(size=(3, 9))[y] + rng.normal(size=(len(y), 9))
    assert separation.telling_features(X, y)[0] == f_classif(X, y)[0].argmax()


def test_the_partner_is_no_copy_and_no_constant_in_any_units():
    X, y = datasets.clouds([(0, 0, 0), (9, 0, 0), (9, 0, 4)])
    X = np.c_[np.full(len(X), 0.1), X[:, 0], 1e6 * X[:, 0], 1e9 * X[:, 1], 1e-9 * X[:, 2]]
    first, partner = separation.telling_features(X, y)
    assert first in (1, 2)
    assert partner == 4


def test_two_directions_hold_every_difference_between_three_scores():
    scores = np.random.default_rng(0).normal(size=(20, 3))
    directions = separation.score_directions(scores)
    assert np.allclose(scores @ directions @ directions.T, scores - scores.mean(axis=1)[:, None])


def test_flattening_is_linear_regression():
    rng = np.random.default_rng(0)
    points, scores = rng.normal(5, [1, 1000], (30, 2)), rng.normal(size=(30, 4))
    weights, bias = separation.flattened(points, scores)
    oracle = LinearRegression().fit(points, scores)
    assert np.allclose(weights, oracle.coef_.T)
    assert np.allclose(bias, oracle.intercept_)
