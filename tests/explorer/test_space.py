import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from course_utils.explorer import Explorer, Sheet, Turn
from course_utils.explorer.space import Space, view_sliders


def cube(scene=lambda space: None):
    sheet = Sheet()
    space, view = Space(sheet.panel(0, 0, 600, 400), (-2, -2, -2), (2, 2, 2)), view_sliders(0, 0)

    def draw(azimuth, elevation):
        space.look(azimuth, elevation)
        scene(space)

    turn = Turn(space.panel, **view)
    return space, Explorer(sheet, draw, controls=view, gestures=[turn], alt="")


SPACE, EXPLORER = cube()
azimuths, elevations = st.integers(-180, 180), st.integers(0, 90)


@given(azimuths, elevations)
def test_the_camera_is_a_rotation_and_the_walls_are_the_far_ones(azimuth, elevation):
    EXPLORER.set(azimuth=azimuth, elevation=elevation)
    eye, right, up = Rotation.from_euler("ZY", [azimuth, -elevation], degrees=True).as_matrix().T
    assert_allclose(SPACE.flat([right, up, eye]), [(1, 0), (0, 1), (0, 0)], atol=1e-12)
    middles = [path.vertices[:4].mean(axis=0) for path in EXPLORER.drawn("walls").get_paths()]
    for axis, middle in zip(2 * np.eye(3), middles, strict=True):
        if abs(axis @ eye) > 1e-9:
            assert_allclose(middle, SPACE.flat(-np.sign(axis @ eye) * axis), atol=1e-12)


def test_both_directions_on_screen_have_one_scale():
    origin, right, up = SPACE.panel.transData.transform([(0, 0), (1, 0), (0, 1)])
    assert (right - origin)[0] == pytest.approx((up - origin)[1])


def test_the_near_side_of_the_box_follows_the_hand():
    space, explorer = cube()
    explorer.gestures[0].drag(np.array([(0, 0), (1, -1)]))
    explorer.frame()
    assert np.sign(space.flat((2, 0, 0))).tolist() == [1, -1]


def test_lines_are_cut_at_the_box_and_those_that_miss_it_are_left_out():
    chords = SPACE.chords([(0, 1, 0), (0, 0, 3), (9, 0, 0)], (2, 1, 0))
    assert_allclose(chords, [[(-2, 0, 0), (2, 2, 0)]], atol=1e-9)


@pytest.mark.parametrize(
    ("u", "v", "area"),
    [((1, 0, 0), (0, 1, 0), 16), ((1, -1, 0), (1, 0, -1), 12), ((1, 0, 1), (0, 1, 0), 16)],
)
def test_a_surface_is_the_whole_cut_through_the_box_with_its_corners_in_order(u, v, area):
    _, explorer = cube(lambda space: space.surface(u, v, "orange", "plane"))
    explorer.set(elevation=90)
    corners = explorer.drawn("plane").get_paths()[0].vertices
    x, y = corners.T
    assert abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 == pytest.approx(area)
    assert ConvexHull(corners).volume == pytest.approx(area)


@pytest.mark.parametrize(("azimuth", "near"), [(20, (1, 1, 1)), (160, (-1, 0, 1))])
def test_a_surface_veils_what_is_on_its_far_side(azimuth, near):
    def scene(space):
        space.surface((0, 1, 0), (0, 0, 1), "orange", "plane")
        space.dots([(1, 1, 1), (-1, 0, 1)], "blue", name="dots")

    space, explorer = cube(scene)
    explorer.set(azimuth=azimuth)
    assert_allclose(explorer.drawn("dots").get_xydata(), space.flat([near]))
    in_order = sorted(explorer.scene.moving, key=lambda mark: mark.get_zorder())
    kinds = [m.get_gid() or "veiled" for m in in_order if m.get_gid() or m.get_alpha() == 0.55]
    assert kinds[1:4] == ["veiled", "plane", "dots"]


def test_shadows_lie_on_the_floor_straight_below():
    space, explorer = cube(lambda space: space.shadows((1, -1, 1.5)))
    explorer.set(azimuth=30, elevation=20)
    assert_allclose(explorer.drawn("shadows").get_xydata(), space.flat([(1, -1, -2)]))
