import numpy as np

from course_utils import datasets
from course_utils.kernels import descent, logistic

X, y = datasets.clouds([(1, 1), (4, 1.5), (2, 4)], count=10)
T = logistic.one_hot(y)


def test_the_true_gradient_takes_the_classifiers_path():
    history = descent.follow(logistic.gradient, X, T, 0.1, 20)
    model = logistic.SoftmaxClassifier(0, False, "gradient_descent", 0.1, 20).fit(X, y)
    assert np.allclose(history.weights, model.history_.weights)
    assert np.allclose(history.bias, model.history_.bias)
    assert np.allclose(history.cost, model.history_.cost)
    assert history.rises == 0


def test_a_climb_is_given_up():
    history = descent.follow(lambda *at: [-part for part in logistic.gradient(*at)], X, T, 1, 999)
    assert history.cost[-2] < descent.HOPELESS <= history.cost[-1]
    assert history.rises == len(history) - 1
