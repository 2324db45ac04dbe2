"""What lesson 05's figures draw, against SciPy and scikit-learn."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from scipy import special
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import datasets, figures
from course_utils.datasets import Table
from course_utils.explorer.style import DECODED, ERROR
from course_utils.kernels import logistic
from tests.figures.test_every_figure import assert_legible, ends

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


def points(explorer, classes):
    clouds = [explorer.drawn(f"class {k}").get_xydata() for k in range(classes)]
    return np.vstack(clouds), np.repeat(range(classes), list(map(len, clouds)))


def region_of(explorer, X):
    regions = explorer.drawn("regions").get_paths()
    inside = np.array([Path(region.vertices).contains_points(X) for region in regions])
    assert (inside.sum(axis=0) == 1).all()
    return inside.argmax(axis=0)


def heights(explorer, name):
    return np.array([bar.vertices[1, 1] for bar in explorer.drawn(name).get_paths()])


def oracle(l2, count):
    return LogisticRegression(C=1 / (l2 * count), tol=1e-9, max_iter=5000)


def test_keen_students_move_the_line_and_not_the_sigmoid():
    explorer = figures.line_or_sigmoid()
    for keen, by_line in ((9, 4.5), (25, 6.8)):
        explorer.set(keen=keen)
        X, t = points(explorer, 2)
        hours, line = explorer.drawn("line").get_data()
        assert explorer.gestures[0].spot() == (keen, 1)
        assert np.allclose(line, np.polyval(np.polyfit(X[:, 0], t, 1), hours))
        assert explorer.drawn("line threshold").get_xdata()[0] == pytest.approx(by_line, abs=0.05)
        threshold = explorer.drawn("sigmoid threshold").get_xdata()[0]
        assert threshold == pytest.approx(4.3, abs=0.05)
        curve = explorer.drawn("sigmoid").get_data()
        assert np.interp(threshold, *curve) == pytest.approx(0.5, abs=0.01)


def test_the_caption_counts_the_students_on_the_wrong_side_of_each_threshold():
    explorer = figures.line_or_sigmoid()
    explorer.set(keen=25)
    assert "line crosses ½ at 6.8 hours and gets 5 of 18 wrong" in explorer.caption
    assert "sigmoid crosses at 4.3 hours and gets 2 wrong" in explorer.caption


def test_the_boundary_errors_and_cost_follow_the_sliders():
    explorer = figures.sigmoid_boundary()
    explorer.set(w1=1.2, w2=-0.7, b=0.9)
    X, t = points(explorer, 2)
    s = X @ [1.2, -0.7] + 0.9
    assert np.allclose(explorer.drawn("w").tip, [1.2, -0.7])
    assert np.array_equal(region_of(explorer, X), s > 0)
    gaps = np.array(explorer.drawn("errors").get_segments())
    assert np.allclose(gaps.reshape(-1, 4), np.c_[s, t, s, special.expit(s)])
    assert f"{metrics.log_loss(t, special.expit(s)):.3f}" in explorer.caption
    assert explorer.caption.startswith(f"{np.sum((s > 0) == t)} of 50 points")
    explorer.set(w1=0, w2=0, b=0)
    assert "ties" in explorer.drawn("notice").get_text()


def test_the_best_fit_button_is_the_best_fit():
    explorer = figures.sigmoid_boundary()
    best = oracle(1e-9, 50).fit(*points(explorer, 2))
    preset = list(explorer.presets["Best fit"].values())
    assert np.allclose(preset, [*best.coef_[0], *best.intercept_], atol=0.05)


def test_the_tip_of_w_moves_both_sliders():
    explorer = figures.sigmoid_boundary()
    (tip,) = explorer.gestures
    tip.drag(np.array([[0, 0], [1.23, -9]]))
    tip.nudge(1, 2, False)
    assert explorer.values == pytest.approx({"w1": 1.3, "w2": -3.8, "b": 0})


def test_the_probe_shows_softmax_which_ignores_a_shift():
    explorer = figures.probe_scores()
    explorer.set(probe=(-1.5, 2))
    scores = oracle(0.1, 90)
    scores = make_pipeline(StandardScaler(), scores).fit(*points(explorer, 3))
    scores = scores.decision_function([(-1.5, 2)])[0]
    explorer.set(shift=3)
    assert np.allclose(heights(explorer, "scores"), scores + 3, atol=0.02)
    assert np.allclose(heights(explorer, "probabilities"), special.softmax(scores), atol=0.01)
    for name, rounding in (("scores", 0.051), ("probabilities", 0.0051)):
        written = [float(label.get_text()) for label in explorer.drawn(name).axes.texts]
        assert np.allclose(written, heights(explorer, name), rtol=0, atol=rounding)
    explorer.set(squash="three sigmoids")
    assert np.allclose(heights(explorer, "probabilities"), special.expit(scores + 3), atol=0.01)
    assert "not a distribution" in explorer.caption
    assert f"Class {scores.argmax()} has the largest" in explorer.caption


def test_wrong_answers_look_wrong():
    mirrored = figures.sigmoid_boundary(sigmoid=lambda s: special.expit(-s))
    assert (np.diff(mirrored.drawn("sigmoid").get_ydata()) < 0).all()
    down_columns = figures.probe_scores(softmax=lambda s: special.softmax(s, axis=0))
    assert "not a distribution" in down_columns.caption
    uphill = figures.training(lambda *at: [-part for part in logistic.gradient(*at)])
    uphill.set(step=200)
    assert (np.diff(uphill.drawn("cost").get_ydata()) > 0).all()
    assert "stopped" in uphill.caption
    uphill.frame()
    assert_legible(uphill, "uphill")


def test_a_dragged_cloud_is_refitted():
    explorer = figures.moving_clouds()
    explorer.set(center1=(-2, 3), l2=0.1)
    X, y = points(explorer, 3)
    assert np.allclose(X[y == 1].mean(axis=0), (-2, 3), atol=0.4)
    model = oracle(0.1, len(y)).fit(X, y)
    probes = np.random.default_rng(0).uniform(-5, 5, (300, 2))
    assert np.mean(region_of(explorer, probes) == model.predict(probes)) > 0.99
    corner = explorer.drawn("mixture").pixels[0, 0, :3]
    assert corner[0] > corner[1] > corner[2], "the top left is the yellow class's"
    sureness = model.predict_proba(X).max(axis=1).mean()
    assert explorer.caption.startswith(f"{model.score(X, y):.0%} of the points")
    assert f"is {sureness:.2f} on average" in explorer.caption
    assert f"‖W‖ is {np.linalg.norm(model.coef_):.1f}." in explorer.caption


def test_training_replays_gradient_descent():
    explorer = figures.training()
    X, y = points(explorer, 3)
    Z, W, costs = np.c_[X, np.ones(len(X))], np.zeros((3, 3)), []
    for _ in range(41):
        Y = special.softmax(Z @ W, axis=1)
        costs.append(metrics.log_loss(y, Y))
        W = W - 0.3 * Z.T @ (Y - np.eye(3)[y]) / len(X)
    explorer.set(step=40)
    assert np.allclose(explorer.drawn("cost").get_ydata(), costs)
    assert np.allclose(explorer.gestures[0].spot(), (40, costs[40]))
    assert np.array_equal(region_of(explorer, X), Y.argmax(axis=1))
    assert f"{np.sum(Y.argmax(axis=1) == y)} of 150" in explorer.caption
    assert explorer.play
    assert f"Step 40: the cost is {costs[40]:.3f}" in explorer.caption


@pytest.mark.parametrize(
    ("state", "words", "low", "high"),
    [
        ({}, "to 0.317, and never rose", 0.84, 0.86),
        ({"step_size": 30}, "too large", 0.8, 0.9),
        ({"data": "unscaled", "step_size": 0.1}, "diverged", 0, 1),
        ({"data": "unscaled", "step_size": 1e-4}, "never rose", 0, 0.7),
        ({"data": "unscaled", "standardize": True}, "never rose", 0.84, 0.87),
        ({"data": "XOR"}, "0.693 to 0.693", 0.4, 0.6),
        ({"step_size": 100, "l2": 0.1}, "diverged", 0, 1),
    ],
)
def test_each_trouble_is_as_the_lesson_says(state, words, low, high):
    explorer = figures.descent_trouble()
    explorer.set(**state)
    X, y = points(explorer, 2 if state.get("data") == "XOR" else 3)
    right = np.mean(region_of(explorer, X) == y)
    assert low <= right <= high
    assert words in explorer.caption
    assert f"{right:.0%}" in explorer.caption


def test_only_a_penalty_stops_separable_weights_growing():
    explorer = figures.descent_trouble("separable", step_size=3)
    assert (np.diff(explorer.drawn("length").get_ydata()) > 1e-3).all()
    explorer.set(l2=0.01)
    best = oracle(0.01, 150).fit(*points(explorer, 3)).coef_
    assert explorer.drawn("length").get_ydata()[-1] == pytest.approx(np.linalg.norm(best), 1e-3)


def counts(explorer, rows, columns):
    labels = [[explorer.drawn(f"count {i} {j}") for j in range(columns)] for i in range(rows)]
    return np.array([[int(label.get_text()) if label else 0 for label in row] for row in labels])


def held_out_counts(table, columns, l2):
    X_train, X_test, y_train, y_test = logistic.train_test_split(table.X[:, columns], table.y)
    model = make_pipeline(StandardScaler(), oracle(l2, len(y_train))).fit(X_train, y_train)
    return metrics.confusion_matrix(y_test, model.predict(X_test)), model


def made_up(rows, features, classes):
    rng = np.random.default_rng(0)
    y = np.arange(rows) % classes
    X = 2 * rng.normal(size=(classes, features))[y] + rng.normal(size=(rows, features))
    return Table(X, np.array([f"kind {k:02}" for k in y]), [f"x{n}" for n in range(features)])


def test_the_penguins_regions_rings_and_matrix_agree_with_predict():
    table, explorer = datasets.penguins(), figures.table_classifier()
    explorer.set(l2=0.01)
    assert np.array_equal(counts(explorer, 3, 3), held_out_counts(table, slice(None), 0.01)[0])
    explorer.set(across="flipper_length_mm", up="body_mass_g", all_features=False)
    expected, model = held_out_counts(table, [2, 3], 0.01)
    assert np.array_equal(counts(explorer, 3, 3), expected)
    assert len(explorer.drawn("missed").get_xdata()) == expected.sum() - np.trace(expected)
    assert f"{np.trace(expected)} of 86" in explorer.caption
    assert "Trained on 256 rows and 2 features" in explorer.caption
    in_order = table.X[np.argsort(table.y, kind="stable")][:, [2, 3]]
    regions = region_of(explorer, points(explorer, 3)[0])
    assert np.mean(model.classes_[regions] == model.predict(in_order)) > 0.99


def test_a_cell_is_shaded_by_its_share_of_its_own_class():
    explorer = figures.table_classifier()
    explorer.set(across="flipper_length_mm", up="body_mass_g", all_features=False)
    shown = counts(explorer, 3, 3)
    inks = np.where(np.eye(3)[..., None], to_rgb(DECODED), to_rgb(ERROR))
    strength = (1 - explorer.drawn("cells").pixels / 255).sum(axis=2) / (1 - inks).sum(axis=2)
    shares = shown / shown.sum(axis=1, keepdims=True)
    assert np.allclose(strength, np.where(shown, 0.15 + 0.45 * shares, 0), atol=0.01)


def test_the_ticks_read_off_the_values_of_the_dots():
    table, explorer = datasets.penguins(), figures.table_classifier()
    explorer.set(across="flipper_length_mm", up="body_mass_g")
    spots, _ = points(explorer, 3)
    values = table.X[np.argsort(table.y, kind="stable")][:, [2, 3]]
    ticks = [text for text in explorer.scene.sheet.axes[0].texts if text.get_text().isdigit()]
    for axis in (0, 1):
        along = [tick for tick in ticks if tick.get_position()[1 - axis] < 0]
        line = np.polyfit(values[:, axis], spots[:, axis], 1)
        expected = np.polyval(line, [int(tick.get_text()) for tick in along])
        assert len(along) >= 2
        assert np.allclose([tick.get_position()[axis] for tick in along], expected, atol=0.02)


@pytest.mark.parametrize("wild", [[], [-1e6], [1e6]])
def test_the_dots_fill_the_panel_and_a_wild_value_does_not_squash_them(wild):
    x = np.r_[np.linspace(10, 20, 100), wild]
    explorer = figures.table_classifier(Table(x[:, None], np.arange(len(x)) % 2, ["x"]))
    across = np.sort(points(explorer, 2)[0][:, 0])
    assert np.ptp(across) > 0.9
    assert across[-2] - across[1] > (0.4 if wild else 0.85)


def test_forty_classes_come_ten_at_a_time():
    table = made_up(800, 3, 40)
    explorer = figures.table_classifier(table)
    explorer.set(page=2, l2=0.01)
    expected = held_out_counts(table, slice(None), 0.01)[0][20:30]
    shown = counts(explorer, 10, 11)
    assert np.abs(shown[:, :10] - expected[:, 20:30]).sum() <= 2
    assert np.array_equal(shown.sum(axis=1), expected.sum(axis=1))


def awkward():
    table = made_up(61, 4, 3)
    long = "Éléphant de mer, très très très très long, numéro "
    y = np.array(["$5 < $6", f"{long}un", f"{long}deux"])[np.arange(61) % 3]
    y[0] = "<b>solo</b>"
    X = table.X * [1e3, 1e-9, 0, 0] + [1.7e12, 0, 0.1, 0]
    X[5, 1] = 1e6
    return Table(X, y, ["price in $ and $ " * 9, "größe\n<cm>", "same", "same"])


TABLES = {
    "one feature": lambda: made_up(60, 1, 3),
    "ten rows": lambda: made_up(10, 3, 5),
    "three rows": lambda: made_up(3, 12, 2),
    "wide": lambda: made_up(30, 100, 2),
    "a dozen": lambda: made_up(100_000, 4, 12),
    "forty": lambda: made_up(3000, 100, 40),
    "constant": lambda: Table(np.ones((20, 11)), np.arange(20) % 2 == 0, list("abcdefghijk")),
    "awkward": awkward,
}


@pytest.mark.parametrize("name", TABLES)
def test_any_table_stays_legible(name):
    explorer = figures.table_classifier(TABLES[name]())
    for key, control in explorer.controls.items():
        for value in ends(control):
            explorer.set(**{**explorer.start, key: value})
            assert_legible(explorer, {key: value})
            assert explorer.drawn("caption").get_text().count("\n") <= 1
    assert explorer.frame().std() > 5


def test_names_show_as_typed_and_a_lone_member_is_explained():
    explorer = figures.table_classifier(awkward())
    explorer.frame()
    texts = [text.get_text() for text in explorer.scene.sheet.axes[1].texts]
    assert {"$5 < $6", "<b>solo</b>", "too few rows to hold any out"} <= set(texts)
    assert len({text for text in texts if text.startswith("Élé")}) == 2
    assert len(explorer.controls["across"].options) == 4


def test_a_large_table_is_sampled_without_losing_a_rare_class():
    table = made_up(100_000, 2, 2)
    table.y[-8:] = "rare"
    explorer = figures.table_classifier(table)
    assert "sampled" in explorer.caption
    assert counts(explorer, 3, 3)[2].sum() == 2


def test_a_slow_fit_shows_the_points_first():
    explorer = figures.table_classifier(TABLES["forty"]())
    explorer.scene.start(explorer.values)
    assert explorer.scene.caption == "Training…"
    assert "held out" in explorer.caption


@pytest.mark.parametrize(
    ("labels", "words"),
    [(None, "no labels"), (["a"] * 4, "only one class"), (list("abcd"), "differs in every row")],
)
def test_labels_that_cannot_be_learned_are_explained(labels, words):
    with pytest.raises(ValueError, match=words):
        figures.table_classifier(Table(np.eye(4), labels, list("wxyz"), "kind"))


def test_a_bare_array_is_explained():
    with pytest.raises(TypeError, match="load_table"):
        figures.table_classifier(np.eye(4))
