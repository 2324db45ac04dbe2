import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from course_utils import datasets
from course_utils.kernels import logistic, softmax_history
from course_utils.kernels.logistic import SoftmaxClassifier, TrainingWarning

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
both_solvers = pytest.mark.parametrize("solver", ["lbfgs", "gradient_descent"])


def clouds(P=90, N=2, K=3, apart=2.0):
    rng = np.random.default_rng(0)
    y = np.arange(P) % K
    X = rng.normal(size=(K, N))[y] * apart / np.sqrt(N) + rng.normal(size=(P, N)) + 3
    X.flags.writeable = y.flags.writeable = False  # so that a change to an argument fails
    return X, y


def nearly_repeated_feature(P=2000, N=40, K=3, apart=0):
    """The small difference between two features tells the classes apart."""
    X, y = clouds(P, N, K, apart)
    return np.c_[X, X[:, 0] + 0.01 * (y + X[:, 1] ** 2 / 5)], y


def nearly_flat(K):
    """Ninety features that are almost mixtures of two, so the Hessian is almost singular."""
    X, y = clouds(400, 90, K)
    return X[:, :2] @ np.random.default_rng(1).normal(size=(2, 90)) + 1e-4 * X, y


def rare_features():
    X, y = clouds(1500, 60, 4)
    return (np.linspace(4, 6, 60) < X).astype(float), y


def rare_class():
    X, y = clouds(8000, 2, 2)
    return X, np.r_[2, 2, 2, y[3:]]


def descend(X, y, **settings):
    return SoftmaxClassifier(solver="gradient_descent", **settings).fit(X, y)


def optimum(X, y, l2=1e-4, standardize=True):
    """The probabilities at the minimum, from scikit-learn."""
    Z = StandardScaler(with_std=standardize).fit_transform(X)
    # For two classes it keeps one vector, the difference of our two.
    C = (2 if len(set(y)) == 2 else 1) / (l2 * len(X)) if l2 else np.inf
    peer = LogisticRegression(C=C, solver="newton-cg", tol=1e-9, max_iter=1000)
    return peer.fit(Z, y).predict_proba(Z)


DATA = {
    "small": clouds,
    "separable": lambda: clouds(apart=30),
    "a dozen classes": lambda: clouds(600, 3, 12),
    "many points": lambda: clouds(20_000),
    "many points and features": lambda: clouds(9000, 40, 8),
    "100 features": lambda: clouds(1500, 100, 4),
    "two classes": lambda: clouds(2000, 60, 2),
    "more features than points": lambda: clouds(40, 700, 3),
    "digits": lambda: load_digits(return_X_y=True),
    "wine": lambda: load_wine(return_X_y=True),
    "nearly repeated feature": nearly_repeated_feature,
    "nearly repeated among many": lambda: nearly_repeated_feature(1500, 200, 5, apart=6),
    "many points in two classes": lambda: clouds(60_000, 20, 2),
    "nearly flat, two classes": lambda: nearly_flat(2),
    "nearly flat": lambda: nearly_flat(3),
    "rare features": rare_features,
    "rare class": rare_class,
}


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("name", DATA)
def test_lbfgs_finds_the_optimum_of_scikit_learn(name, standardize):
    X, y = DATA[name]()
    model = SoftmaxClassifier(standardize=standardize).fit(X, y)
    assert_allclose(model.predict_proba(X), optimum(X, y, standardize=standardize), atol=0.005)
    assert model.outcome_ == "converged" and model.history_.rises == 0


@given(st.integers(6, 300), st.integers(1, 30), st.integers(2, 6), st.floats(-5, 1))
def test_any_shape_and_penalty(P, N, K, exponent):
    (X, y), l2 = clouds(P, N, K), 10**exponent
    assert_allclose(SoftmaxClassifier(l2).fit(X, y).predict_proba(X), optimum(X, y, l2), atol=0.005)


@pytest.mark.parametrize("name", ["many points", "100 features", "digits"])
def test_curvature_keeps_the_steps_few(name):
    assert SoftmaxClassifier().fit(*DATA[name]()).history_.step[-1] < 50


def test_a_strong_penalty_leaves_the_bias_free():
    X, y = clouds(1200, 10, 10)
    X, y = np.c_[X, X], np.where(y < 5, 0, y)
    assert_allclose(SoftmaxClassifier(1).fit(X, y).predict_proba(X), optimum(X, y, 1), atol=0.005)


@pytest.mark.parametrize("l2", [100, 1e4, 1e15])
@pytest.mark.parametrize("shares", [(0.65, 0.35), (0.5, 0.3, 0.2)])
def test_a_crushing_penalty_still_learns_the_class_shares(l2, shares):
    X, _ = clouds(200, 100)
    y = np.repeat(range(len(shares)), np.multiply(shares, 200).astype(int))
    Y = SoftmaxClassifier(l2).fit(X, y).predict_proba(X)
    assert_allclose(Y.mean(axis=0), shares, atol=0.001)


@pytest.mark.parametrize("unit", [1e-100, 1e100])
def test_units_beyond_single_precision_change_nothing_in_a_large_fit(unit):
    X, y = DATA["two classes"]()
    model = SoftmaxClassifier().fit(unit * X, y)
    assert_allclose(model.predict_proba(unit * X), optimum(X, y), atol=0.005)


def test_no_penalty():
    X, y = clouds(300, apart=1)
    repeated = np.c_[X, X, np.ones(300)]
    model = SoftmaxClassifier(l2=0).fit(repeated, y)
    assert_allclose(model.predict_proba(repeated), optimum(X, y, l2=0), atol=0.001)


@pytest.mark.parametrize("shape", [(90, 2, 3), (300, 100, 5), (20, 500, 2)])
def test_no_penalty_on_separable_classes_stops_near_zero_cost(shape):
    X, y = clouds(*shape, apart=50)
    model = SoftmaxClassifier(l2=0).fit(X, y)
    assert model.accuracy(X, y) == 1 and model.history_.cost[-1] < 1e-6


@pytest.mark.parametrize("K", [2, 3])
def test_descent_takes_plain_steps_and_its_history_replays_them(K):
    X, y = clouds(K=K)
    history = descend(X, y, l2=0.1, standardize=False, step_size=0.05, steps=20).history_
    T, W, b = np.eye(K)[y], np.zeros((2, K)), np.zeros(K)
    assert history.step.tolist() == list(range(21))
    for step in history.step:
        assert_allclose(history.weights[step], W, atol=1e-12)
        assert_allclose(history.bias[step], b, atol=1e-12)
        assert history.cost[step] == pytest.approx(logistic.cost(X, T, W, b, 0.1))
        by_weights, by_bias = logistic.gradient(X, T, W, b, 0.1)
        W, b = W - 0.05 * by_weights, b - 0.05 * by_bias


def test_descent_with_its_own_step_size_reaches_the_optimum():
    X, y = clouds()
    model = descend(X, y, l2=0.05, steps=400)
    assert_allclose(model.predict_proba(X), optimum(X, y, 0.05), atol=1e-4)
    assert model.outcome_ == "descended"


@pytest.mark.parametrize("l2", [0, 1, 100])
@pytest.mark.parametrize("scale", [0.01, 1, 100])
@pytest.mark.parametrize("K", [2, 3])
def test_descent_with_its_own_step_size_never_climbs(l2, scale, K):
    X, y = clouds(K=K)
    costs = descend(scale * X, y, l2=l2, standardize=False, steps=30).history_.cost
    assert np.diff(costs).max() < 1e-12
    assert costs[-1] < costs[0]


@pytest.mark.parametrize("name", ["small", "many points", "100 features", "two classes"])
def test_the_history_of_lbfgs_is_in_the_units_of_the_points(name):
    X, y = DATA[name]()
    history = SoftmaxClassifier(l2=0.01).fit(X, y).history_
    for cost, W, b in zip(history.cost, history.weights, history.bias, strict=True):
        penalty = 0.005 * np.sum((W * X.std(axis=0)[:, None]) ** 2)
        expected = logistic.cost(X, logistic.one_hot(y), W, b) + penalty
        assert cost == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("steps", [0, 9, 10, 11, 100])
def test_a_long_history_is_thinned_but_keeps_its_ends(steps, monkeypatch):
    whole = descend(*clouds(), steps=steps).history_
    monkeypatch.setattr(softmax_history, "MAX_SNAPSHOTS", 10)
    thinned = descend(*clouds(), steps=steps).history_
    assert len(thinned) <= 10 and thinned.step[[0, -1]].tolist() == [0, steps]
    assert_array_equal(thinned.weights, whole.weights[thinned.step])


@pytest.mark.parametrize(
    ("step_size", "outcome"),
    [(6, "thrashed"), (1000, "diverged"), (1e9, "diverged"), (1e300, "diverged")],
)
def test_a_step_that_is_too_large_is_said_in_words(step_size, outcome):
    X, y = clouds()
    with pytest.warns(TrainingWarning, match=f"{outcome}.*step_size=.* is too large"):
        model = descend(X, y, step_size=step_size, steps=100)
    assert model.outcome_ == outcome
    assert np.isfinite(model.history_.cost).all() and np.isfinite(model.predict_proba(X)).all()


def test_lbfgs_says_when_it_runs_out_of_steps(monkeypatch):
    monkeypatch.setattr(logistic, "MAX_LBFGS_STEPS", 2)
    with pytest.warns(TrainingWarning, match="still falling after 2 steps"):
        SoftmaxClassifier().fit(*clouds())


@both_solvers
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("constant", [0, 0.1, 1e12])
def test_a_constant_feature_has_no_effect(solver, standardize, constant):
    X, y = clouds()
    model = SoftmaxClassifier(standardize=standardize, solver=solver, steps=50)
    expected = model.fit(X, y).predict_proba(X)
    wider = np.c_[X, np.full(len(X), constant)]
    assert_allclose(model.fit(wider, y).predict_proba(wider), expected, atol=1e-6)
    assert not model.weights_[-1].any()


def test_with_only_constant_features_the_class_shares_are_predicted():
    model = SoftmaxClassifier().fit(np.ones((4, 2)), list("abbb"))
    assert_allclose(model.predict_proba([[5, 5]]), [[0.25, 0.75]], atol=0.001)


@both_solvers
@pytest.mark.parametrize("unit", [1e-3, 1e-100, 1e100])
def test_the_unit_of_penguin_mass_changes_nothing(solver, unit):
    penguins = datasets.penguins()
    X, y, model = penguins.X, penguins.y, SoftmaxClassifier(solver=solver, steps=50)
    expected = model.fit(X, y).predict_proba(X)
    rescaled = X * [1, 1, 1, unit]
    assert_allclose(model.fit(rescaled, y).predict_proba(rescaled), expected, atol=1e-6)


@pytest.mark.parametrize("names", [["z", "é", "A"], [70, -3, 10], [2.5, 0.5, 1.5]])
def test_labels_are_predicted_as_given(names):
    X, y = clouds(apart=50)
    labels = [names[k] for k in y]
    model = SoftmaxClassifier().fit(X.tolist(), labels)
    assert model.classes_.tolist() == sorted(names) and model.predict(X).tolist() == labels


@pytest.mark.parametrize("label_type", [object, "string", "category"])
def test_data_frames_go_straight_in_and_their_columns_must_agree(label_type):
    X, y = clouds()
    frame = pd.DataFrame(X, columns=["a", "b"]).astype({"a": "Float64"})
    model = SoftmaxClassifier().fit(frame, pd.Series(y.astype(str), dtype=label_type))
    assert_allclose(model.predict_proba(frame), SoftmaxClassifier().fit(X, y).predict_proba(X))
    assert_array_equal(model.predict(frame), model.predict(X))
    for other in frame[["b", "a"]], frame.rename(columns={"b": "c"}):
        with pytest.raises(ValueError, match=r"Pass X\[\['a', 'b'\]\]"):
            model.predict(other)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[0], [np.nan]], [0, 1], r"X holds NaN, first at X\[1, 0\]"),
        ([[0], [np.inf]], [0, 1], "X holds infinity"),
        ([[0], [1e200]], [0, 1], "X has values too large"),
        ([[0], [1j]], [0, 1], "X must hold real numbers"),
        ([[0], [1, 2]], [0, 1], "X must hold .* rows of equal length"),
        (pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}), [0, 1], "Leave out text columns"),
        (np.zeros((0, 2)), [], "X is empty"),
        ([0, 1], [0, 1], r"X.reshape\(-1, 1\)"),
        ([[0], [1]], [0, 1, 1], "y has 3 labels for 2 points"),
        ([[0], [1]], ["a", "a"], "y has only one class, 'a'"),
    ],
)
def test_bad_data_is_named(X, y, message):
    with pytest.raises(ValueError, match=message):
        SoftmaxClassifier().fit(X, y)


@pytest.mark.parametrize(
    ("name", "value"),
    [("l2", -1), ("l2", "0.1"), ("solver", "adam"), ("step_size", np.inf), ("steps", 10**7)],
)
def test_bad_settings_are_named(name, value):
    with pytest.raises(ValueError, match=f"{name} is .*Pass"):
        SoftmaxClassifier(**{name: value})


def test_predicting_needs_training_and_the_same_features():
    with pytest.raises(ValueError, match="Call fit"):
        SoftmaxClassifier().predict([[1]])
    with pytest.raises(ValueError, match="X has 1 columns where 2 are needed"):
        SoftmaxClassifier().fit(*clouds()).predict([[1]])
