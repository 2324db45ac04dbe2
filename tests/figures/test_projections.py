import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_utils import figures

PLANE = np.array([(0, 1, 0.5), (2, 1, 0)]).T


def points(explorer, name):
    return explorer.drawn(name).get_xydata()


def lines_written(panel):
    return {line for label in panel.texts for line in label.get_text().splitlines()}


def from_two_views(explorer, read):
    """Places in 3-D, but for the centre of the box, read off the picture from front and side."""
    explorer.set(azimuth=0, elevation=0)
    front = read()
    explorer.set(azimuth=-90)
    return np.c_[read()[:, 0], front]


def projection_drawn(explorer):
    return from_two_views(explorer, lambda: points(explorer, "projection"))[0] + 1


def arrows_drawn(explorer):
    def read():
        marks = [explorer.drawn(f"vector {k}") for k in (1, 2, 3)]
        return np.array([mark.tip - mark.start for mark in marks])

    return from_two_views(explorer, read)


@pytest.mark.parametrize("point", [(2, 3), (-1.3, 0.7), (4, -2)])
def test_the_right_angle_shows_at_the_bottom_of_the_parabola_only(point):
    explorer = figures.closest_on_line()
    best = np.linalg.lstsq([[2], [1]], point)[0][0]
    explorer.set(point=point, w=round(best, 2))
    assert_allclose(points(explorer, "decoded"), [(2 * best, best)])
    assert_allclose(explorer.gestures[0].spot(), (2 * best, best))
    assert points(explorer, "error")[0, 1] <= points(explorer, "parabola")[:, 1].min() + 1e-9
    assert explorer.drawn("right angle")
    explorer.set(w=best + 0.02)
    assert not explorer.drawn("right angle")
    assert "smaller w" in explorer.caption


def test_the_caption_measures_the_residual():
    explorer = figures.closest_on_line()
    explorer.set(point=(3, 3.5), w=1)
    assert_allclose(points(explorer, "residual"), [(2, 1), (3, 3.5)])
    assert "squared error is 7.25, and c·r = 4.5." in explorer.caption
    angle = np.degrees(np.arctan2(2.5, 1) - np.arctan2(1, 2))
    assert f"at {angle:.0f}° to c, so a larger w" in explorer.caption


@pytest.mark.parametrize(
    ("span", "C"),
    [("one vector", PLANE[:, :1]), ("two vectors", PLANE), ("two parallel", PLANE[:, :1])],
)
@pytest.mark.parametrize("project", [None, lambda C, x: C @ np.linalg.solve(C.T @ C, C.T @ x)])
def test_the_projection_is_drawn_at_the_closest_point(span, C, project):
    explorer = figures.projection(project=project)
    explorer.set(span=span, height=1.5)
    assert_allclose(projection_drawn(explorer), C @ np.linalg.pinv(C) @ (2.5, 1, 1.5), atol=1e-9)
    assert explorer.drawn("right angle")
    assert bool(explorer.drawn("plane")) == (span == "two vectors")
    assert project is None or explorer.drawn("banner").get_text().startswith("Drawn with your")


def test_the_numbers_beside_the_projection_are_those_of_least_squares():
    explorer = figures.projection()
    assert f"{np.linalg.norm((0.5, -1, 2)):.2f} away" in explorer.caption
    assert lines_written(explorer.scene.sheet.axes[1]) == {
        "c₁ = (0, 1, 0.5)",
        "c₂ = (2, 1, 0)",
        "x = (2.5, 1, 2.5)",
        "w = (1, 1)",
        "p = (2, 2, 0.5)",
        "r = x − p = (0.5, −1, 2)",
        "c₁·r = 0",
        "c₂·r = 0",
    }


def test_a_point_in_the_plane_loses_nothing():
    explorer = figures.projection()
    explorer.set(height=-0.125)
    assert "nothing is lost" in explorer.caption


def test_the_preset_shows_the_plane_edge_on():
    explorer = figures.projection()
    explorer.set(**explorer.presets["edge on"])
    corners = explorer.drawn("plane").get_paths()[0].vertices
    long, thin = np.linalg.svd(corners - corners.mean(axis=0)).S
    assert thin < 0.02 * long


def test_wrong_projections_look_wrong():
    shortcut = figures.projection(project=lambda C, x: C @ C.T @ x)
    assert "not perpendicular" in shortcut.caption
    assert shortcut.drawn("notice")
    assert not shortcut.drawn("right angle")
    assert_allclose(projection_drawn(shortcut), PLANE @ PLANE.T @ (2.5, 1, 2.5))
    assert "not in the span" in figures.projection(project=lambda C, x: x).caption


def test_the_decoded_cloud_is_the_encoded_one_times_the_tilted_vectors():
    explorer = figures.cloud_on_plane()
    assert explorer.caption.endswith("0.80.")
    explorer.set(tilt=30)
    assert explorer.caption.endswith("0.05.")
    decoded = from_two_views(explorer, lambda: points(explorer, "decoded"))
    cos, sin = np.sqrt(3) / 2, 0.5
    expected = points(explorer, "encoded") @ [(2, cos, sin), (1, 2 * cos, 2 * sin)]
    assert_allclose(decoded, expected, atol=1e-9)


@pytest.mark.parametrize("angle", [10, 90, 135])
def test_two_bases_reach_one_point_and_the_shortcut_needs_a_right_angle(angle):
    explorer = figures.two_bases()
    explorer.set(angle=angle, shortcut=True)
    over_c, over_b = points(explorer, "walk over c"), points(explorer, "walk over b")
    assert_allclose(over_b[-1], over_c[-1])
    assert np.linalg.norm(over_b[-1]) == pytest.approx(np.linalg.norm((2, 2, 0.5)))
    across, up = over_b[2] - over_b[1]
    assert np.degrees(np.arctan2(up, across)) == pytest.approx(angle)
    assert_allclose(explorer.gestures[0].spot(), explorer.drawn("b₂").tip, atol=1e-9)
    assert np.allclose(points(explorer, "shortcut"), over_b[-1]) == (angle == 90)


def test_two_bases_give_different_weights_for_one_projection():
    explorer = figures.two_bases()
    explorer.set(angle=90)
    along, across = 2.25 / np.sqrt(1.25), np.sqrt(8.25 - 2.25**2 / 1.25)
    assert explorer.caption.splitlines() == [
        "Over C the weights are (1, 1) and p = (2, 2, 0.5).",
        f"Over B the weights are ({along:.2f}, {across:.2f}) and p = (2, 2, 0.5).",
    ]


@pytest.mark.parametrize("angle", [0, 180])
def test_a_parallel_pair_is_explained(angle):
    explorer = figures.two_bases()
    explorer.set(angle=angle)
    assert "parallel" in explorer.drawn("notice").get_text()


def test_straightening_ends_at_the_q_of_a_qr_and_drops_a_dependent_vector():
    explorer = figures.straightening()
    explorer.set(move=0)
    Q, R = np.linalg.qr(arrows_drawn(explorer).T)
    explorer.set(move=5)
    assert_allclose(arrows_drawn(explorer).T, Q * np.sign(np.diag(R)), atol=1e-9)
    explorer.set(third="in the plane")
    assert explorer.drawn("vector 3") is None
    assert "dropped" in explorer.caption


@pytest.mark.parametrize("move", [0, 2, 3.5, 5])
def test_the_table_holds_the_dot_products_of_the_arrows(move):
    explorer = figures.straightening()
    explorer.set(move=move)
    V = arrows_drawn(explorer)
    cells = explorer.scene.sheet.axes[1].texts[-9:]
    shown = [float(cell.get_text().replace("−", "-")) for cell in cells]
    assert_allclose(shown, (V @ V.T).ravel(), atol=0.051)


def test_the_mean_comes_back_unless_the_student_loses_it():
    explorer = figures.mean_restored()
    explorer.set(angle=0, mean=(1, 2))
    assert_allclose(points(explorer, "rebuilt"), points(explorer, "uncentred") + np.array([0, 2]))
    assert_allclose(points(explorer, "rebuilt").mean(axis=0), (1, 2))
    lost = figures.mean_restored(project_data=lambda C, X: (X - X.mean(axis=0)) @ C @ C.T)
    assert_allclose(points(lost, "rebuilt").mean(axis=0), 0, atol=1e-9)


def test_leaving_the_mean_in_costs_its_squared_distance_from_the_line():
    explorer = figures.mean_restored()
    explorer.set(angle=0, mean=(0, 0))
    variance = points(explorer, "rebuilt")[:, 0].var()
    explorer.set(angle=90, mean=(3, 1))
    assert f"{variance + 9:.2f} on the left and {variance:.2f} on the right" in explorer.caption
