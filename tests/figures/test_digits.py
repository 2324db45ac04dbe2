import numpy as np
import pytest
from scipy.interpolate import CubicSpline
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression

from course_utils import figures
from course_utils.figures.digits_study import split, trained_map
from course_utils.kernels import handwriting
from tests.figures.test_logistic import counts
from tests.figures.test_som import shares

X_TRAIN, X_TEST, Y_TRAIN, Y_TEST = split()

# Ways to write each digit, as points "xy" with y down. A comma is a corner and a bar lifts the pen.
HANDS = {
    0: [
        "40 21 14 28 49 68 74 61 40",
        "50 22 15 28 49 67 73 61 40 31",
        "40 11 04 18 49 78 84 71 40",
        "40 22 25 39 58 64 51 30",
    ],
    1: ["40 49", "50 39", "22 50, 50 59", "22 40, 40 49 | 19 79"],
    2: [
        "12 21 40 61 63 46 19, 19 79",
        "11 40 62 55 19, 19 48 89",
        "22 40 61 64 38 19 17 37 59 79",
        "10 50 62 19, 19 79",
    ],
    3: [
        "11 40 61 53 34, 34 65 77 59 18",
        "10 70, 70 34, 34 65 67 49 18",
        "21 40 62 34, 34 66 58 39 18",
        "10 40 62 44 24, 24 55 67 49 19",
    ],
    4: [
        "50 16, 16 86 | 63 69",
        "60 06, 06 86 | 60 69",
        "10 15, 15 75 | 60 69",
        "30 15, 15 85 | 61 59",
    ],
    5: [
        "70 20, 20 14, 14 43 65 67 49 18",
        "20 24, 24 54 76 68 49 18 | 20 70",
        "70 10, 10 14, 14 54 76 59 19",
        "70 30, 30 23, 23 54 66 48 18",
    ],
    6: [
        "60 31 15 28 49 67 55 35 16",
        "50 23 16 39 68 66 45 17",
        "71 50 22 15 28 49 77 65 44 16",
        "40 14 17 39 68 65 35 28",
    ],
    7: [
        "10 70, 70 39",
        "10 70, 70 39 | 25 75",
        "12 10, 10 70, 70 54 49",
        "11 70, 70 29",
        "10 60, 60 59",
    ],
    8: [
        "61 40 21 23 55 67 49 27 35 53 61",
        "40 22 44 62 40 | 44 17 49 77 44",
        "71 40 11 23 66 68 39 17 44 71",
        "40 21 33 66 58 39 17 35 62 40",
    ],
    9: [
        "61 40 11 13 34 63 61, 61 69",
        "61 40 21 13 35 63 61, 61 75 68 49 18",
        "71 40 12 34 72, 71 49",
        "62 40 12 24 54 62, 62 66 59 29",
    ],
}


def curve(text):
    points = np.array([[int(x), int(y)] for x, y in text.split()])
    t = np.r_[0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1) ** 0.5)]
    return CubicSpline(t, points, bc_type="natural")(np.linspace(0, t[-1], 6 * len(points)))


def by_mouse(text, size, place, rng):
    """Stretched, slanted, wobbly and jittery."""
    strokes = [np.vstack([curve(part) for part in s.split(",")]) for s in text.split("|")]
    lean = [[rng.uniform(0.7, 1.25), rng.normal(0, 0.05)], [rng.normal(-0.05, 0.12), 1]]
    waves, phases = rng.normal(0, 0.35, (2, 2)), rng.uniform(0, 6.3, 2)
    shaky = (s + 0.4 * np.sin(s @ waves + phases) + rng.normal(0, 0.05, s.shape) for s in strokes)
    return tuple(tuple(map(tuple, size * s @ lean + place)) for s in shaky)


def without_margins(picture):
    grid = picture.reshape(len(picture) // 10, 10, -1, 10).swapaxes(1, 2)
    return grid[..., 1:9, 1:9].reshape(-1, 64)


def tiles(explorer, name):
    """The grey tiles of a picture as rows of ink."""
    return 16 * (1 - without_margins(explorer.drawn(name).pixels) / 255)


def signed_tiles(explorer, name):
    """The orange and purple tiles of a picture as rows of numbers from -1 to 1."""
    return 2 * without_margins(shares(explorer, name, "PuOr_r")) - 1


def heights(explorer):
    return np.array([bar.vertices[1, 1] for bar in explorer.drawn("probabilities").get_paths()])


@pytest.fixture(scope="module")
def peer():
    """Ten principal directions and a classifier on them, by scikit-learn."""
    encoder = PCA(10, svd_solver="full").fit(X_TRAIN)
    model = LogisticRegression(C=1 / (0.1 * len(X_TRAIN)), tol=1e-8, max_iter=999)
    return encoder, model.fit(encoder.transform(X_TRAIN), Y_TRAIN)


def test_digits_are_rebuilt_over_what_the_training_rows_chose(peer):
    explorer, (encoder, _) = figures.digits_three_ways(), peer
    shown = tiles(explorer, "originals").round()
    expected = encoder.inverse_transform(encoder.transform(shown)).clip(0, 16)
    assert np.allclose(tiles(explorer, "PCA"), expected, atol=0.04)
    kept = np.isin(range(64), np.argsort(X_TRAIN.var(0))[-10:])
    assert np.allclose(tiles(explorer, "pixels"), np.where(kept, shown, X_TRAIN.mean(0)), atol=0.04)
    assert np.array_equal(shown, [X_TEST[digit == Y_TEST][0] for digit in range(10)])
    total = X_TEST.var(0).sum()
    assert f"pixels {X_TEST.var(0)[kept].sum() / total:.0%}" in explorer.caption
    assert f"PCA {encoder.transform(X_TEST).var(0).sum() / total:.0%}" in explorer.caption
    explorer.set(K=64)
    assert np.allclose(tiles(explorer, "DCT"), shown, atol=0.04)


def test_the_curves_are_held_out_accuracies_and_tie_at_64(peer):
    explorer, (encoder, model) = figures.accuracy_by_count(), peer
    pixels, cosines, learned = (
        dict(explorer.drawn(name).get_xydata()) for name in ("pixels", "DCT", "PCA")
    )
    guesses = model.predict(encoder.transform(X_TEST))
    assert learned[10] == pytest.approx(100 * np.mean(guesses == Y_TEST), abs=0.3)
    assert [pixels[10], cosines[10], learned[10]] == pytest.approx([80.7, 87.8, 94.0], abs=0.3)
    assert pixels[64] == cosines[64] == learned[64]
    assert explorer.drawn("count 8 1").get_text() == str(np.sum((Y_TEST == 8) & (guesses == 1)))


@pytest.mark.parametrize(("basis", "K"), [("pixels", 3), ("DCT", 5), ("PCA", 2)])
def test_the_caption_reads_the_commonest_slip_off_the_matrix(basis, K):
    explorer = figures.accuracy_by_count()
    explorer.set(basis=basis, K=K)
    shown = counts(explorer, 10, 10)
    assert explorer.gestures[0].spot()[0] == K
    assert np.array_equal(shown.sum(axis=1), np.bincount(Y_TEST))
    slips = shown - np.diag(np.diag(shown))
    written, read = np.argwhere(slips == slips.max())[0]
    assert f"{written} read as {read} ({slips.max()} times)" in explorer.caption
    assert f"{slips.sum()} of {len(Y_TEST)} are misread" in explorer.caption
    assert f"{basis} {np.trace(shown) / len(Y_TEST):.1%}" in explorer.caption


def test_the_templates_give_the_classifiers_scores(peer):
    explorer, (encoder, model) = figures.class_templates(), peer
    explorer.set(**explorer.presets["A misread digit"])
    row = explorer.values["row"]
    shown = [float(explorer.drawn(f"score {k}").get_text().replace("−", "-")) for k in range(10)]
    scores = model.decision_function(encoder.transform(X_TEST[[row]]))[0]
    assert np.allclose(shown, scores, atol=0.07)
    assert scores.argmax() != Y_TEST[row]
    assert "classifier's own" in explorer.caption
    assert "miss" in figures.class_templates(lambda mean, C, V, b: (C @ V, b)).caption


def test_templates_and_evidence_are_the_classifiers_weights_in_pixels(peer):
    explorer, (encoder, model) = figures.class_templates(), peer
    explorer.set(**explorer.presets["A misread digit"])
    row = explorer.values["row"]
    A, read = model.coef_ @ encoder.components_, model.predict(encoder.transform(X_TEST))[row]
    for name, expected in {"templates": A, "evidence": A * X_TEST[row]}.items():
        assert np.allclose(signed_tiles(explorer, name), expected / abs(expected).max(), atol=0.03)
    assert explorer.drawn("read").get_xdata().min() == read - 0.5
    assert f"This {Y_TEST[row]} scores highest on template {read}." in explorer.caption


@pytest.mark.parametrize("epoch", [5, 30])
def test_the_map_shows_its_nodes_and_counts_their_votes(epoch):
    explorer, nodes = figures.digit_map(), trained_map().history_.weights[epoch].reshape(100, 64)
    explorer.set(epoch=epoch)
    assert np.allclose(tiles(explorer, "nodes"), nodes.clip(0, 16), atol=0.04)
    trained, held_out = (cdist(X, nodes).argmin(axis=1) for X in (X_TRAIN, X_TEST))
    votes = np.array([np.bincount(Y_TRAIN[trained == node], minlength=10) for node in range(100)])
    labels = np.where(votes.any(axis=1), votes.argmax(axis=1), -1)
    explorer.set(node=(9, 2))
    for digit in np.unique(labels[labels >= 0]):
        columns, rows = explorer.drawn(f"numeral {digit}").get_data()
        assert np.array_equal(10 * rows + columns, np.flatnonzero(labels == digit))
    assert f"{np.mean(labels[held_out] == Y_TEST):.1%}" in explorer.caption
    assert f"row 2, column 9 wins {votes[29].max()} of class {labels[29]}" in explorer.caption
    explorer.set(node=divmod(labels.argmin(), 10)[::-1])
    assert "no training digit" in explorer.caption


def test_the_pad_shows_each_stage(peer):
    explorer, (encoder, model) = figures.draw_a_digit(), peer
    explorer.set(K=10)
    x = tiles(explorer, "counted").round()
    assert x.sum() == handwriting.scan(explorer.values["ink"]).sum()
    assert np.allclose(heights(explorer), model.predict_proba(encoder.transform(x)), atol=0.005)
    rebuilt = encoder.inverse_transform(encoder.transform(x))
    assert np.allclose(tiles(explorer, "rebuilt"), rebuilt.clip(0, 16), atol=0.04)
    row, column = divmod(cdist(rebuilt, trained_map().weights_.reshape(100, 64)).argmin(), 10)
    assert explorer.drawn("winner").get_xydata().tolist() == [[column, row]]


def test_the_pad_classifies_and_maps_only_what_k_numbers_keep():
    explorer, nodes = figures.draw_a_digit(), trained_map().weights_.reshape(100, 64)
    explorer.set(K=2)
    x, encoder = tiles(explorer, "counted").round(), PCA(2, svd_solver="full").fit(X_TRAIN)
    (w,) = encoder.transform(x)
    expected = np.pad(w / abs(w).max(), (0, 62))
    assert np.allclose(signed_tiles(explorer, "encoded"), expected, atol=0.02)
    whole, rebuilt = cdist([*x, encoder.inverse_transform([w])[0]], nodes).argmin(axis=1)
    assert explorer.drawn("winner").get_xydata() @ (1, 10) == rebuilt != whole
    p = heights(explorer)
    second, first = np.argsort(p)[-2:]
    assert f"Read as {first} ({p[first]:.0%}) from 2 numbers" in explorer.caption
    assert f"next comes {second} ({p[second]:.0%})" in explorer.caption


def test_every_example_is_read_and_clear_empties_the_pad():
    explorer = figures.draw_a_digit()
    for digit in range(10):
        explorer.set(**explorer.presets[str(digit)])
        assert explorer.caption.startswith(f"Read as {digit}")
    explorer.set(**explorer.presets["Clear"])
    assert "empty" in explorer.caption
    assert explorer.drawn("probabilities") is None


def test_shaky_digits_of_any_size_and_place_are_mostly_read():
    explorer, rng = figures.draw_a_digit(), np.random.default_rng(1)
    layouts = [(1.2, (0.5, 1)), (0.7, (4, 6)), (0.3, (1, 10)), (0.3, (8, 0.5))]
    right = {digit: [] for digit in HANDS}
    for digit, hands in HANDS.items():
        for text in hands:
            for size, place in layouts:
                explorer.set(ink=by_mouse(text, size, place, rng))
                right[digit].append(heights(explorer).argmax() == digit)
    rates = [np.mean(results) for results in right.values()]
    assert min(rates) > 0.5 and np.mean(rates) > 0.85, rates


@pytest.mark.parametrize(
    ("figure", "mark", "wrong"),
    [
        (figures.digits_three_ways, "pixels", lambda X, C, K: C[:, :K]),
        (figures.digit_map, "territories", lambda winners, y, shape: np.full(shape, 12.5)),
        (figures.draw_a_digit, "counted", lambda bitmap, side: bitmap[::side, ::side]),
    ],
)
def test_a_wrong_answer_looks_wrong(figure, mark, wrong):
    assert not np.array_equal(figure(wrong).drawn(mark).pixels, figure().drawn(mark).pixels)
