"""The mechanism, on a figure with no topic."""

import gc
import tracemalloc
import weakref
from urllib.request import urlopen
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from course_utils.explorer import (
    Explorer,
    Grip,
    Point,
    Sheet,
    Sketch,
    StandIn,
    Turn,
    slider,
    stops,
)
from course_utils.explorer.live import LiveView
from course_utils.explorer.still import still_html

RED = "#FF0000"


def toy(double=None):
    sheet = Sheet(300)
    left, right = sheet.panels(2)
    left.plane("plane", "x", "y", (-5, 5))
    right.frame("pad", (8, 8))
    double = StandIn(double, lambda x: 2 * x)
    x, azimuth, elevation = slider("x", 1, -2, 2), slider("a", 0, -180, 180), slider("e", 0, 0, 90)

    def draw(x, tip, size):
        left.dots((double(x), 0), RED, size, name="dot")
        left.vector(tip, "#0000FF", name="arrow")
        return f"x is {x}, at $5 <b>"

    controls = {
        "x": x,
        "size": stops("size", [5, 10, 40], 10),
        "azimuth": azimuth,
        "elevation": elevation,
        "tip": Point(left, "tip", (1, 3), step=0.5),
        "ink": Sketch(right, "ink"),
    }
    gestures = [Grip(left, x, lambda x: (2 * x, 0)), Turn(left, azimuth, elevation)]
    options = {
        "gestures": gestures,
        "presets": {"far": {"x": 2}},
        "play": 10,
        "kept": ["size"],
        "yours": double,
    }
    return Explorer(sheet, draw, alt="a dot", controls=controls, **options)


def red_centre(explorer, width=960):
    """The middle of the red pixels, in the plane's coordinates."""
    pixels = np.array(explorer.image(width))
    rows, columns = np.nonzero((pixels == (255, 0, 0)).all(axis=-1))
    at = np.array([columns.mean() + 0.5, len(pixels) - rows.mean() - 0.5]) * 960 / width
    return explorer.scene.sheet.axes[0].transData.inverted().transform(at)


def request(view, kind, **fields):
    view.screen._handle_custom_msg({"kind": kind, "ticket": 1, **fields}, [])
    assert view.screen.frame["error"] == ""


def drag(view, target, *points, press=0):
    panel = view.explorer.gestures[target].panel
    path = panel.transData.transform(points) / panel.figure.bbox.size
    request(view, "drag", target=target, press=press, path=path.tolist())


@pytest.mark.parametrize("width", [480, 960, 1920])
def test_marks_land_where_they_are_put_and_leave_no_trail(width):
    explorer = toy()
    for x in (-2, 1):
        explorer.set(x=x)
        assert np.allclose(red_centre(explorer, width), (2 * x, 0), atol=0.15)


def test_a_picture_has_row_zero_on_top():
    sheet = Sheet()
    (panel,) = sheet.panels(1, bare=True)
    panel.frame("", (2, 2)).picture([[0, 80], [160, 999]])
    frame = Explorer(sheet, alt="").frame()
    x, y = panel.transData.transform([(0, 0), (1, 0), (0, 1), (1, 1)]).astype(int).T
    assert frame[len(frame) - y, x, 0].tolist() == [0, 80, 160, 255]


def test_an_arrow_ends_at_its_tip():
    explorer = toy()
    explorer.set(tip=(0, 4))
    frame = explorer.frame().astype(int)
    top = np.nonzero(frame[..., 2] - frame[..., 0] > 60)[0].min()
    assert abs(len(frame) - top - explorer.scene.sheet.axes[0].transData.transform((0, 4))[1]) < 3


def test_set_stops_at_the_ends_and_refuses_nonsense_whole():
    explorer = toy()
    explorer.set(x=99, size=33, tip=(-70, 2))
    assert [explorer.values[name] for name in ("x", "size", "tip")] == [2, 40, (-5, 2)]
    with pytest.raises(TypeError, match=r"no control called 'y'.*x, size"):
        explorer.set(y=1)
    with pytest.raises(ValueError, match="size is 'big'"):
        explorer.set(x=0, size="big")
    assert explorer.values["x"] == 2
    with pytest.raises(ValueError, match="finite"):
        explorer.set(tip=(np.nan, 0))


def test_gestures_set_their_controls():
    view = LiveView(toy())
    drag(view, 0, (2, 0), (-3.7, 1))
    drag(view, 1, (0, 0), (5, -1), press=1)
    drag(view, 2, (1, 3), (2.2, -1.3), press=2)
    drag(view, 3, (1, 1), (2, 20), press=3)
    drag(view, 3, (4, 4), press=4)
    values = view.explorer.values
    assert [values[name] for name in ("x", "azimuth", "elevation")] == [-2, -90, 18]
    assert values["tip"] == (2, -1.5)
    assert np.allclose(values["ink"][0], [(1, 1), (2, 7.5)])
    assert np.allclose(values["ink"][1], [(4, 4)])


def test_every_gesture_has_a_keyboard_route():
    view = LiveView(toy())
    for target in range(4):
        request(view, "nudge", target=target, right=-1, up=0, shift=target == 3)
    request(view, "nudge", target=3, right=0, up=2, shift=True)
    values = view.explorer.values
    assert [values[name] for name in ("x", "azimuth", "tip")] == [0, 5, (0.5, 3)]
    assert values["ink"] == (((3.5, 3.5), (3, 3.5)), ((3, 3.5), (3, 2.5)))


def test_play_runs_to_the_end_stops_and_starts_over():
    view = LiveView(toy())
    play = view.box.children[1].children[0]
    play.value = True
    assert view.screen.pace == 10
    request(view, "tick")
    assert (view.explorer.values["x"], view.screen.pace) == (2, 0)
    play.value = True
    assert view.explorer.values["x"] == -2


def test_a_preset_is_one_frame_and_reset_undoes_it():
    view = LiveView(toy())
    *_, far, reset = view.box.children[1].children
    view.explorer.set(size=5, tip=(0, 0))
    serial = view.screen.frame["serial"]
    far.click()
    assert view.screen.frame["serial"] == serial + 1
    assert view.explorer.values == {**view.explorer.start, "x": 2, "size": 5}
    reset.click()
    assert view.explorer.values == view.explorer.start


def test_the_resting_frame_is_lossless():
    view = LiveView(toy())
    request(view, "sharp", width=1440)
    sent = Image.open(urlopen(view.screen.frame["image"]))
    assert np.array_equal(sent, view.explorer.image(1440))


def test_a_slow_drawing_shows_its_steps_and_gives_way_to_a_new_value():
    def draw(n):
        for step in range(n):
            yield f"step {step}"
        return f"done {n}"

    view = LiveView(Explorer(Sheet(), draw, alt="", controls={"n": slider("n", 0, 0, 9)}))
    captions = []
    for n in (9, 1):
        view.explorer.controls["n"].value = n
        captions.append(view.screen.frame["caption"])
        request(view, "more")
        captions.append(view.screen.frame["caption"])
    assert captions == ["step 0", "step 1", "step 0", "done 1"]
    assert not view.screen.frame["unfinished"]


def test_an_error_is_raised_by_set_and_said_by_the_view():
    controls = {"n": slider("n", 1, 0, 9)}
    explorer = Explorer(Sheet(), lambda n: f"{1 / n}", alt="", controls=controls)
    view = LiveView(explorer)
    with pytest.raises(ZeroDivisionError):
        explorer.set(n=0)
    assert "ZeroDivisionError" in view.screen.frame["error"]
    explorer.set(n=2)
    assert (view.screen.frame["error"], view.screen.frame["caption"]) == ("", "0.5")


def test_500_moves_leave_one_picture_and_flat_memory():
    view = LiveView(toy())
    sheet = view.explorer.scene.sheet

    def move(times):
        for turn in range(times):
            view.explorer.set(x=turn % 5 - 2)
        gc.collect()
        return len(sheet.findobj())

    artists = move(400)
    tracemalloc.start()
    assert move(100) == artists
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 300_000


def test_a_closed_view_frees_its_figure():
    view = LiveView(toy())
    gone = weakref.ref(view.explorer.scene.sheet)
    view.close()
    del view
    toy().image(500)  # the last figure enlarged keeps its backdrop
    gc.collect()
    gc.collect()
    assert gone() is None


def unwritten(x):
    return ...


@pytest.mark.parametrize(
    ("function", "banner", "x"),
    [
        (lambda x: 3 * x, "Drawn with your <lambda>", 3),
        (unwritten, "Reference picture: your unwritten() is not written yet", 2),
        (lambda x: 1 / 0, "Reference picture: your <lambda>() raised ZeroDivisionError", 2),
        (lambda x: print(x), "returned nothing", 2),
        (lambda x: [x, x], "returned shape (2,), not ()", 2),
        (lambda x: x * np.nan, "returned NaN", 2),
    ],
)
def test_a_students_function_draws_or_the_banner_says_why_not(function, banner, x):
    explorer = toy(function)
    assert banner in explorer.drawn("banner").get_text()
    assert np.allclose(red_centre(explorer), (x, 0), atol=0.15)


def test_stills_and_animations_are_saved(tmp_path):
    explorer = toy()
    before = explorer.frame()
    for suffix in ("png", "svg", "pdf", "GIF"):
        explorer.save(tmp_path / f"é a.{suffix}")
    assert np.array_equal(explorer.frame(), before)
    assert np.array_equal(Image.open(tmp_path / "é a.png"), explorer.image(1920))
    assert (tmp_path / "é a.pdf").read_bytes().startswith(b"%PDF")
    marks = {element.get("id") for element in ElementTree.parse(tmp_path / "é a.svg").iter()}
    assert {"dot", "caption"} <= marks
    with Image.open(tmp_path / "é a.GIF") as animation:
        assert animation.n_frames == 5
    with pytest.raises(ValueError, match=r"\.png, \.svg, \.pdf or \.gif"):
        explorer.save(tmp_path / "a.mp4")


def test_a_sweep_has_both_ends_and_the_current_value():
    explorer = toy()
    explorer.scrub = "elevation"
    explorer.set(elevation=7)
    swept = [(readout, current) for readout, _, current in explorer.sweep(4)]
    assert swept == [("0", False), ("7", True), ("60", False), ("90", False)]
    assert explorer.values["elevation"] == 7


def test_alt_text_stays_text():
    assert "<b>" not in still_html(Image.new("RGB", (2, 2)), '"><b>', of_live=True)
