"""What lesson 01's figures draw, against NumPy's own solvers and values worked by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_utils import figures

# Lopsided, so that a transpose shows.
VECTORS = {"c1": (2, 0.5), "c2": (-1, 1.5)}
C = np.array([[2, -1], [0.5, 1.5]])


def points(explorer, name):
    return explorer.drawn(name).get_xydata()


def test_arrows_run_from_the_origin_to_the_dots():
    explorer = figures.dots_and_arrows()
    arrows = explorer.scene.sheet.findobj(lambda mark: mark.get_gid() == "arrow of both")
    assert_allclose([arrow.tip for arrow in arrows], points(explorer, "dots of dots"))
    assert_allclose([arrow.start for arrow in arrows], 0)


def test_centring_slides_the_cloud_and_keeps_its_spread():
    explorer = figures.subtract_the_mean()
    explorer.set(share=0)
    X = points(explorer, "cloud")
    for share in (0.5, 1):
        explorer.set(share=share)
        assert_allclose(points(explorer, "cloud"), X - share * X.mean(axis=0))
        assert_allclose(points(explorer, "mean")[0], (1 - share) * X.mean(axis=0), atol=1e-12)
        assert "(1.46, 1.51)" in explorer.caption


def test_combinations_are_made_from_the_weights_shown():
    explorer = figures.random_combinations()
    explorer.set(count=35, **VECTORS)
    W = points(explorer, "weights")
    assert len(W) == 35
    assert_allclose(points(explorer, "combinations"), [C @ w for w in W])
    assert explorer.drawn("span") is None


@pytest.mark.parametrize(
    "figure", [figures.random_combinations, figures.hit_the_target, figures.encode_a_cloud]
)
def test_dependence_is_drawn_and_explained(figure):
    explorer = figure()
    for c1, c2 in [((0.3, 0.1), (-0.9, -0.3)), ((0, 0), (3, 1))]:
        explorer.set(c1=c1, c2=c2)
        assert_allclose(points(explorer, "span") @ (1, -3), 0, atol=1e-9)
        assert "a line" in explorer.drawn("notice").get_text()
    explorer.set(c1=(0, 0), c2=(0, 0))
    assert "the origin" in explorer.drawn("notice").get_text()


def test_scaled_copies_lie_tip_to_tail_and_the_answer_hits():
    explorer = figures.hit_the_target()
    explorer.set(w1=1.5, w2=-0.5, target=(0, 3.5), **VECTORS)
    assert_allclose([explorer.drawn(name).tip for name in ("c₁", "c₂")], C.T)
    assert_allclose(explorer.drawn("w₁c₁").tip, (3, 0.75))
    assert_allclose(explorer.drawn("w₂c₂").start, (3, 0.75))
    assert_allclose(explorer.drawn("w₂c₂").tip, (3.5, 0), atol=1e-12)
    assert_allclose(explorer.drawn("sum").tip, (3.5, 0), atol=1e-12)
    assert "4.95 from the target" in explorer.caption
    assert_allclose(points(explorer, "answer"), [(1, 2)])
    explorer.set(w1=1, w2=2)
    assert "a hit" in explorer.caption


def test_the_answer_blows_up_then_vanishes_or_becomes_a_line():
    explorer = figures.hit_the_target()
    assert_allclose(points(explorer, "answer"), [(-2, 1)])
    explorer.set(**explorer.presets["Nearly parallel"])
    assert_allclose(explorer.drawn("way to the answer").tip, np.array([-9, 15]) * 6 / 15)
    assert "17.5" in explorer.caption
    explorer.set(**explorer.presets["Parallel"])
    assert f"{3 / np.sqrt(5):.2f} away from the span" in explorer.caption
    assert explorer.drawn("answer") is explorer.drawn("answers") is None
    explorer.set(c1=(2, 1), c2=(-1, -0.5), target=(-3, -1.5))
    for w1, w2 in points(explorer, "answers"):
        assert 2 * w1 - w2 == pytest.approx(-3)
    explorer.set(c1=(0, 0), c2=(0, 0), target=(0, 0))
    assert "any weights" in explorer.caption


def test_the_walk_visits_every_point_with_its_weights():
    explorer = figures.walk_the_grid()
    X, W = points(explorer, "grid of x"), points(explorer, "grid of w")
    assert explorer.caption.startswith("x = (−2, 1)")
    assert len(np.unique(X, axis=0)) == 25
    assert_allclose(W, np.linalg.solve([[2, 1], [1, 2]], X.T).T, atol=1e-12)
    for p, (x, w) in enumerate(zip(X, W, strict=True), start=1):
        explorer.set(p=p)
        assert_allclose(explorer.drawn("sum").tip, x, atol=1e-12)
        assert_allclose(explorer.drawn("w").tip, w)
        assert_allclose(explorer.gestures[0].spot(), x)
        assert explorer.drawn("miss") is None


def test_weights_turn_against_the_basis_and_miss_once_it_is_stretched():
    explorer = figures.turn_the_basis()
    X = points(explorer, "grid of x")
    for angle in (0, 30, 250):
        explorer.set(angle=angle)
        turned_back = X @ (1, 1j) * np.exp(-1j * np.radians(angle))
        assert_allclose(points(explorer, "grid of w") @ (1, 1j), turned_back, atol=1e-12)
        assert explorer.drawn("miss") is None
        assert ("standard basis" in explorer.caption) == (angle == 0)
        assert_allclose(explorer.gestures[1].spot(), explorer.drawn("c₁").tip)
    explorer.set(angle=0, length=1.5)
    assert_allclose(points(explorer, "miss"), [(-2, 2.25), (-2, 1)])
    assert "2.25 times" in explorer.caption
    assert "x = (−2, 1) gets the weights w = (−2, 1.5), but Cw = (−2, 2.25)" in explorer.caption


def test_the_cloud_is_centred_and_sits_beside_its_encodings():
    explorer = figures.encode_a_cloud()
    explorer.set(p=7, **VECTORS)
    X, W = points(explorer, "points"), points(explorer, "encodings")
    assert len(X) == 50
    assert_allclose(X.mean(axis=0), 0, atol=1e-12)
    assert_allclose(W, np.linalg.solve(C, X.T).T)
    assert_allclose(C @ points(explorer, "w")[0], points(explorer, "x")[0])
    assert_allclose(explorer.gestures[0].spot(), X[6])
    explorer.set(c1=(1, 0), c2=(2, 0))
    assert_allclose(points(explorer, "lost"), [X[6], (X[6, 0], 0)], atol=1e-12)
    assert f"decodes to ({X[6, 0]:.2f}, 0)".replace("-", "−") in explorer.caption
    explorer.set(c1=(0.1, 0), c2=(0, 0.1))
    outside = np.sum((abs(X[:, 0]) > 0.42) | (abs(X[:, 1]) > 0.35))
    assert explorer.drawn("notice").get_text() == f"{outside} of 50 off the chart"


def test_descent_crosses_true_contours():
    def cost(W):
        return np.sum((W @ [[2, 1], [1, 2]] - 3) ** 2, axis=1)

    explorer = figures.descend_the_cost()
    for contour in explorer.drawn("contours").get_segments():
        assert_allclose(cost(contour), cost(contour)[0])
    assert_allclose(points(explorer, "path")[:3], [(-1.8, 3), (-0.6, 3), (-0.6, 2.28)])
    assert "from step 16" in explorer.caption
    explorer.set(step=2)
    assert f"w = (−0.6, 2.28), and the cost is {1.92**2 + 0.96**2:.2f}." in explorer.caption
    explorer.set(method="gradient descent", start=(0, 0), step=1)
    assert_allclose(points(explorer, "path"), [(0, 0), (1, 1)])
    explorer.set(start=(3, 0), step=12)
    assert_allclose(points(explorer, "costs")[:, 1], cost(points(explorer, "path")))


@pytest.mark.parametrize(("angle", "when"), [(10, "none of the 30"), (90, "from step 2.")])
def test_descent_is_slow_in_a_narrow_valley_and_quick_at_a_right_angle(angle, when):
    explorer = figures.descend_the_cost()
    explorer.set(angle=angle)
    assert when in explorer.caption


@pytest.mark.parametrize(
    ("figure", "state", "mark", "right", "wrong"),
    [
        (
            figures.subtract_the_mean,
            {},
            "cloud",
            lambda X: (X - X.mean(0), X.mean(0)),
            lambda X: (X - X.mean(), X.mean(0)),
        ),
        (
            figures.random_combinations,
            VECTORS,
            "combinations",
            lambda C, W: W @ C.T,
            lambda C, W: W @ C,
        ),
        (figures.walk_the_grid, {}, "grid of w", np.linalg.solve, lambda C, x: C.T @ x),
        (figures.turn_the_basis, {}, "grid of w", lambda C, X: X @ C, lambda C, X: X @ C.T),
    ],
)
def test_a_wrong_function_looks_wrong(figure, state, mark, right, wrong):
    def drawn_with(function):
        explorer = figure(function)
        explorer.set(**state)
        return points(explorer, mark)

    assert_allclose(drawn_with(right), drawn_with(None), atol=1e-12)
    assert np.abs(drawn_with(wrong) - drawn_with(None)).max() > 1
