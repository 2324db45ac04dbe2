from contextlib import nullcontext
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from minisom import MiniSom
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from scipy.spatial.distance import cdist
from sklearn.preprocessing import StandardScaler

from course_utils import datasets
from course_utils.kernels import som, som_history
from course_utils.kernels.som import SelfOrganizingMap

either_method = pytest.mark.parametrize("method", ["online", "batch"])


def points(P=60, N=3):
    return np.random.default_rng(P + N).normal(size=(P, N))


@pytest.mark.parametrize(
    ("shape", "P", "N"),
    [((4, 7), 600, 3), ((1, 9), 30, 2), ((9, 1), 30, 1), ((5, 3), 530, 90), ((3, 4), 53, 784)],
)
def test_online_training_is_minisoms(shape, P, N):
    X = points(P, N)
    peer = MiniSom(*shape, N, decay_function=lambda _, t, __: [0.4, 0.2, 0.1][t], random_seed=0)
    peer._sigma_decay_function = lambda _, t, __: [4, 2, 1][t]
    lattice = SelfOrganizingMap(
        shape, 3, sigma=(4, 1), learning_rate=(0.4, 0.1), init=peer.get_weights(), shuffle=False
    ).fit(X)
    peer.train(X, 3, use_epochs=True)
    assert_allclose(lattice.weights_, peer.get_weights(), atol=1e-10)


@given(
    shape=st.tuples(st.integers(1, 5), st.integers(1, 5)),
    N=st.sampled_from([1, 4, 100]),
    sigma=st.floats(0.01, 5),
    rate=st.floats(0.01, 1),
    offset=st.sampled_from([0, 1e6]),
)
def test_online_training_is_the_rules_in_a_loop(shape, N, sigma, rate, offset):
    X = np.tile(points(10, N), (2, 1)) + offset
    assert_one_epoch_follows_the_rules(X, shape, sigma, rate, atol=1e-7)


@pytest.mark.parametrize("rate", [0.99, 0.9999999, 1])
@pytest.mark.parametrize("unit", [1e-90, 1e90])
def test_many_features_bear_the_fastest_rates_in_any_unit(rate, unit):
    assert_one_epoch_follows_the_rules(unit * points(100, 20), (1, 2), 0.5, rate, atol=1e-9 * unit)


def test_a_wild_sample_does_not_blur_the_winners_of_the_others():
    X, init = points(40, 20), points(12, 20).reshape(3, 4, 20)
    X[5, 0] = 1e9
    assert_one_epoch_follows_the_rules(X, (3, 4), 0.1, 0.5, atol=1e-5, init=init)


def assert_one_epoch_follows_the_rules(X, shape, sigma, rate, atol, init="random"):
    lattice = SelfOrganizingMap(
        shape, 1, "online", (sigma, sigma), (rate, rate), init, shuffle=False
    )
    weights = lattice.fit(X).history_.weights[0]
    for x in X:
        winner = som.best_matching_unit(weights, x)
        weights = som.update(weights, x, rate * som.neighborhood(shape, winner, sigma))
    assert_allclose(lattice.weights_, weights, rtol=0, atol=atol)


@pytest.mark.parametrize(
    ("shape", "N"), [((3, 5), 2), ((1, 8), 3), ((8, 1), 20), ((18, 25), 3), ((1, 1), 2)]
)
def test_batch_training_is_the_weighted_mean(shape, N):
    X = points(300, N)
    lattice = SelfOrganizingMap(shape, 3, "batch", sigma=(8, 2)).fit(X)
    places = np.array(list(np.ndindex(shape)))
    nodes = lattice.history_.weights[0].reshape(-1, N)
    for sigma in (8, 4, 2):
        won = places[cdist(X, nodes).argmin(axis=1)]
        omega = np.exp(-cdist(places, won, "sqeuclidean") / (2 * sigma**2))
        nodes = omega @ X / omega.sum(axis=1, keepdims=True)
    assert_allclose(lattice.weights_.reshape(-1, N), nodes, atol=1e-10)


def test_a_batch_node_out_of_reach_stays_put():
    init = [[[0, 0], [50, 60], [9, 9]]]
    lattice = SelfOrganizingMap((1, 3), 1, "batch", (0.01, 0.01), init=init).fit([[1, 2], [8, 7]])
    assert_allclose(lattice.weights_, [[[1, 2], [50, 60], [8, 7]]])


@given(
    shape=st.tuples(st.integers(1, 6), st.integers(1, 6)),
    P=st.integers(1, 20),
    N=st.sampled_from([1, 3, 90]),
    method=st.sampled_from(["online", "batch"]),
    standardize=st.booleans(),
)
def test_nodes_stay_in_the_box_of_the_data_which_is_unchanged(shape, P, N, method, standardize):
    X = points(P, N)
    X.flags.writeable = False
    history = SelfOrganizingMap(shape, 3, method, standardize=standardize).fit(X).history_
    assert history.weights.shape == (4, *shape, N)
    assert_allclose(history.weights, history.weights.clip(X.min(axis=0), X.max(axis=0)), atol=1e-9)


def test_the_seed_decides_the_start_and_the_order():
    def fit(**settings):
        return SelfOrganizingMap((3, 4), 2, **settings).fit(points()).weights_

    assert_array_equal(fit(seed=1), fit(seed=1))
    assert not np.allclose(fit(seed=1, shuffle=False), fit(seed=2, shuffle=False))
    assert not np.allclose(fit(seed=1, init="pca"), fit(seed=2, init="pca"))


def test_the_random_start_is_not_the_data_drawn_from_the_same_seed():
    X = np.random.default_rng(0).random((400, 3))
    assert SelfOrganizingMap((20, 20), 0, seed=0).fit(X).quantization_error(X) > 0.05


@pytest.mark.parametrize("shape", [(4, 6), (1, 5), (5, 1)])
def test_the_pca_start_on_a_line_lies_along_it(shape):
    X = np.linspace(-1, 1, 9)[:, None] * [1, 2, 3] + [5, 0, 0]
    nodes = SelfOrganizingMap(shape, 0, init="pca").fit(X).weights_ - [5, 0, 0]
    assert_allclose(np.cross(nodes, [1, 2, 3]), 0, atol=1e-9)
    assert np.ptp(nodes[..., 0], axis=np.argmax(shape)).min() > 1


@either_method
@pytest.mark.parametrize("X", [[[1, 2]], [[1, 2]] * 3, [[7] * 80] * 20])
def test_a_single_distinct_point_draws_every_node(X, method):
    lattice = SelfOrganizingMap((2, 3), 2, method, init="pca", standardize=True).fit(X)
    assert_allclose(lattice.weights_ - X[0], 0, atol=1e-12)


@either_method
def test_standardizing_trains_and_measures_on_scaled_features(method):
    X = points() * [1, 1000, 0.01] + [5, 4000, 0]
    scaler = StandardScaler().fit(X)
    Z = scaler.transform(X)
    ours = SelfOrganizingMap((4, 5), 4, method, standardize=True).fit(X)
    plain = SelfOrganizingMap((4, 5), 4, method).fit(Z)
    assert_allclose(ours.history_.weights, plain.history_.weights * scaler.scale_ + scaler.mean_)
    assert_array_equal(ours.winners(X), plain.winners(Z))
    assert_allclose(ours.u_matrix(), plain.u_matrix())
    assert ours.quantization_error(X) == pytest.approx(plain.quantization_error(Z))
    assert ours.topographic_error(X) == plain.topographic_error(Z)
    again = SelfOrganizingMap((4, 5), 0, init=ours.weights_, standardize=True).fit(X)
    assert_allclose(again.weights_, ours.weights_)


@either_method
def test_a_constant_feature_has_no_effect(method):
    X, wider = points(), np.c_[points(), np.full(60, 0.1)]
    lattice = SelfOrganizingMap((3, 4), 3, method, init="pca", standardize=True)
    assert_array_equal(lattice.fit(X).winners(X), lattice.fit(wider).winners(wider))


def test_lists_and_frames_are_taken_as_arrays():
    X = np.random.default_rng(0).integers(256, size=(30, 3), dtype=np.uint8)
    frame, lattice = pd.DataFrame(X, columns=["r", "g", "b"]), SelfOrganizingMap((3, 3), 2)
    expected = lattice.fit(X.astype(float)).weights_
    for same in (X, X.tolist(), X.astype(np.float32), frame):
        assert_allclose(lattice.fit(same).weights_, expected)
    with pytest.raises(ValueError, match="new order"):
        lattice.winners(frame[["b", "g", "r"]])


def test_the_history_holds_the_start_and_each_epoch_with_its_schedule():
    lattice = SelfOrganizingMap((2, 3), 3, sigma=(4, 1), learning_rate=(0.9, 0.1)).fit(points())
    history = lattice.history_
    assert history.epoch.tolist() == [0, 1, 2, 3]
    assert_allclose(history.sigma, [4, 4, 2, 1])
    assert_allclose(history.learning_rate, [0.9, 0.9, 0.3, 0.1])
    earlier = lattice.snapshot(1)
    assert (earlier.epoch_, lattice.epoch_) == (1, 3)
    assert_array_equal(earlier.weights_, history.weights[1])
    assert_array_equal(lattice.weights_, history.weights[3])


@pytest.mark.parametrize(("room", "epochs"), [(1, [0, 20]), (60, [0, 5, 10, 15, 20])])
def test_a_long_history_is_thinned_evenly(monkeypatch, room, epochs):
    lattice = SelfOrganizingMap((2, 2), 20)
    full = lattice.fit(points()).history_
    monkeypatch.setattr(som_history, "MAX_NUMBERS", room)
    thin = lattice.fit(points()).history_
    assert thin.epoch.tolist() == epochs
    assert_array_equal(thin.weights, full.weights[epochs])
    assert_array_equal(thin.sigma, full.sigma[epochs])
    assert_array_equal(thin.learning_rate, full.learning_rate[epochs])


@either_method
def test_train_passes_through_the_states_that_fit_records(method):
    expected = SelfOrganizingMap((3, 4), 4, method).fit(points()).history_.weights
    lattice = SelfOrganizingMap((3, 4), 4, method)
    training = lattice.train(points())
    assert_array_equal(lattice.weights_, expected[0])
    for epoch, state in enumerate(training, start=1):
        assert_array_equal(state.history_.weights, expected[: epoch + 1])
        state.weights_[:] = 0  # must not reach the next epoch
    assert lattice.epoch_ == 4


@either_method
def test_the_progress_bar_counts_every_sample(monkeypatch, method):
    counts, totals = [], []
    bar = nullcontext(counts.append)
    monkeypatch.setattr(som, "progress_bar", lambda total, unit: totals.append(total) or bar)
    SelfOrganizingMap((2, 2), 2, method).fit(points(700))
    assert totals == [sum(counts)] == [1400]


def test_numpys_settings_are_left_alone():
    with np.errstate():
        np.setbufsize(4096)
        SelfOrganizingMap((2, 2), 1).fit(points())
        assert np.getbufsize() == 4096


def regions(lattice):
    """How many connected patches of one colour the map has."""
    nearest = cdist(lattice.weights_.reshape(-1, 3), list(datasets.COLORS.values())).argmin(axis=1)
    patches = [ndimage.label(nearest.reshape(50, 50) == color)[0] for color in range(4)]
    return sum((np.bincount(patch.ravel())[1:] >= 50).sum() for patch in patches)


def test_a_wide_start_gives_four_regions_and_a_narrow_one_gives_islands():
    X = datasets.noisy_colors()
    wide = SelfOrganizingMap((50, 50)).fit(X)
    assert wide.sigma == (25, 2)
    assert regions(wide) == 4
    assert regions(SelfOrganizingMap((50, 50), sigma=(3, 2)).fit(X)) > 4
    assert wide.topographic_error(X) < 0.03 and wide.snapshot(0).topographic_error(X) > 0.95


def test_an_untrained_map_can_have_the_lower_quantization_error():
    X = np.random.default_rng(0).random((200, 3))  # spread out: on tight clusters training wins
    lattice = SelfOrganizingMap((50, 50)).fit(X)
    assert lattice.snapshot(0).quantization_error(X) < lattice.quantization_error(X)


@either_method
def test_a_chain_puts_itself_in_order(method):
    chain = SelfOrganizingMap((1, 12), method=method).fit(np.linspace(0, 1, 100)[:, None])
    assert abs(np.sign(np.diff(chain.weights_.ravel())).sum()) == 11


small = partial(SelfOrganizingMap, (2, 2))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SelfOrganizingMap(10), r"shape is 10.*\(1, 50\) for a chain"),
        (lambda: SelfOrganizingMap((3, 0)), r"shape\[1\] is 0"),
        (lambda: SelfOrganizingMap((10**9, 1)), r"shape\[0\].*2,000"),
        (lambda: SelfOrganizingMap((600, 600)), "shape.*at most 250,000"),
        (lambda: SelfOrganizingMap((500, 500)).fit(np.ones((2, 99))), "smaller shape"),
        (lambda: small(epochs=10**9), "epochs.*100,000"),
        (lambda: small(method="fast"), "method.*'online' or 'batch'"),
        (lambda: small(init="zeros"), "init.*'random' or 'pca'"),
        (lambda: small(init=np.ones((2, 2, 1))).fit(points()), r"init.*\(2, 2, 3\)"),
        (lambda: small(sigma=3), r"sigma is 3. Pass \(start, end\)"),
        (lambda: small(sigma=(3, 0)), r"sigma\[1\] is 0"),
        (lambda: small(learning_rate=(2, 0.1)), r"learning_rate\[0\] is 2"),
        (lambda: small(seed=-1), "seed is -1"),
        (lambda: small().train([[1, np.nan]]), "X holds NaN"),
        (lambda: small().fit([[np.inf]]), "X holds infinity"),
        (lambda: small().fit([[1e200]]), "X holds values beyond"),
        (lambda: small().fit(np.ones((0, 3))), "X is empty"),
        (lambda: small().fit([1, 2, 3]), "one point per row"),
        (lambda: small().fit([[1, "Adelie"]]), "Leave out text"),
        (lambda: small().u_matrix(), r"Call fit\(X\) first"),
        (lambda: small().fit(points()).winners([[1, 2]]), "2 columns where 3"),
        (lambda: small(epochs=2).fit(points()).snapshot(3), "index is 3"),
    ],
)
def test_bad_input_is_named_with_its_cure(call, message):
    with pytest.raises(ValueError, match=message):
        call()
