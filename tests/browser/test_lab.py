"""Real figures in a real JupyterLab, started by `course lab`."""

import ast
import json
import urllib.error
import urllib.request
from contextlib import contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect

from course_utils import figures
from tests.browser.driving import ask_kernel, command, course_lab, run, show


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with course_lab(tmp_path_factory.mktemp("my cours é")) as lab:
        yield lab


@pytest.fixture(scope="module")
def tab(browser, lab):
    """One touch-capable page on one notebook, since starting either takes seconds."""
    size = {"width": 1200, "height": 1000}
    with browser.new_context(viewport=size, has_touch=True, device_scale_factor=1.5) as context:
        page = context.new_page()
        lab.open(page, lab.write("trial.ipynb", ""))
        yield page


def value(page, control):
    return ast.literal_eval(ask_kernel(page, f"shown.values[{control!r}]"))


@contextmanager
def changing_picture(page):
    """Wait until the picture has changed and come to rest, without loss and without an error."""
    picture = page.locator(".course-picture")
    pixels = "async img => (await (await fetch(img.src)).bytes()).reduce((h, b) => h * 31 + b | 0)"
    serial, before = picture.get_attribute("data-serial"), picture.evaluate(pixels)
    yield
    expect(picture).not_to_have_attribute("data-serial", serial)
    expect(picture).to_have_attribute("data-lossless", "true")
    expect(page.locator(".course-error")).to_be_empty()
    assert picture.evaluate(pixels) != before


def on_screen(page, control, point):
    """Where a point of the panel that holds `control` is in the browser."""
    sheet = control.panel.figure
    right, up = control.panel.transData.transform(point) / sheet.bbox.size
    box = page.locator(".course-picture").bounding_box()
    return box["x"] + right * box["width"], box["y"] + (1 - up) * box["height"]


def test_the_server_wants_its_token(lab):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            f"{lab.root}/api/contents"
        )
    assert (lab.folder / "00_start_here.ipynb").exists()


def test_a_slider_and_play_change_the_picture(tab):
    show(tab, "few_numbers()")
    expect(tab.locator(".course-still")).to_be_hidden()
    with changing_picture(tab):
        tab.locator(".noUi-handle").press("ArrowRight")
    assert value(tab, "K") == 13
    with changing_picture(tab):
        tab.get_by_role("button", name="Play").click()
        expect(tab.locator(".widget-readout")).to_have_text("100")
        expect(tab.get_by_role("button", name="Play")).to_be_visible()
    with changing_picture(tab):
        tab.get_by_role("button", name="Reset").click()
    assert value(tab, "K") == 12


@pytest.mark.parametrize("width", [1200, 480])
def test_a_vector_follows_mouse_finger_and_keys(tab, width):
    tab.set_viewport_size({"width": width, "height": 1000})
    show(tab, "hit_the_target()")
    c1 = figures.hit_the_target().controls["c1"]
    with changing_picture(tab):
        tab.mouse.move(*on_screen(tab, c1, c1.value))
        tab.mouse.down()
        tab.mouse.move(*on_screen(tab, c1, (-2, 1)), steps=40)
        tab.mouse.up()
    assert value(tab, "c1") == (-2, 1)

    with changing_picture(tab):
        tab.keyboard.press("ArrowUp")
    assert np.allclose(value(tab, "c1"), (-2, 1 + c1.step))

    touch = tab.context.new_cdp_session(tab)
    path = [("touchStart", [value(tab, "c1")]), ("touchMove", [(0, -1)]), ("touchMove", [(1, -2)])]
    with changing_picture(tab):
        for kind, points in [*path, ("touchEnd", [])]:
            fingers = [dict(zip("xy", on_screen(tab, c1, p), strict=True)) for p in points]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert value(tab, "c1") == (1, -2)
    tab.set_viewport_size({"width": 1200, "height": 1000})


@pytest.mark.parametrize("figure", ["few_numbers()", "descent_trouble()"])
def test_keys_on_a_control_leave_the_notebook_alone(tab, figure):
    show(tab, figure)
    cell = tab.locator(".jp-Notebook-cell")
    cell.locator(".cm-content").click()
    tab.keyboard.press("Escape")
    expect(cell).to_be_focused()
    tab.keyboard.press("Tab")  # JupyterLab's cell toolbar comes first
    stops = ".course-ring, .noUi-handle, [contenteditable=true], select, input, button"
    for control in tab.locator(".course-explorer").locator(stops).all():
        tab.keyboard.press("Tab")
        expect(control).to_be_focused()
        expect(control).to_have_css("outline-style", "solid")
        tab.keyboard.press("b")
        expect(control).to_be_focused()
    expect(cell).to_have_count(1)
    tab.keyboard.press("Escape")
    expect(cell).to_be_focused()


def test_a_narrow_figure_repeats_its_caption_as_text(tab):
    show(tab, "few_numbers()")
    figure, text = tab.locator(".course-explorer"), "e => getComputedStyle(e, '::after').content"
    assert figure.evaluate(text) == "none"
    tab.set_viewport_size({"width": 480, "height": 1000})
    tab.wait_for_function(f"e => ({text})(e).includes('Row 400')", arg=figure.element_handle())
    tab.set_viewport_size({"width": 1200, "height": 1000})


def test_a_click_picks_a_block(tab):
    show(tab, "block_weights()")
    block = figures.block_weights().controls["block"]
    wanted = tuple(np.add(block.min, np.multiply((9, 4), block.step)).tolist())
    with changing_picture(tab):
        tab.mouse.click(*on_screen(tab, block, wanted))
    assert value(tab, "block") == wanted


def test_an_error_in_an_update_is_said_under_the_figure(tab):
    show(tab, "few_numbers()")
    ask_kernel(tab, "setattr(shown.scene, '_draw', lambda **_: 1 / 0)")
    tab.locator(".noUi-handle").press("ArrowRight")
    expect(tab.locator(".course-error")).to_contain_text("ZeroDivisionError")


def test_an_upload_arrives_whole_or_is_explained(tab, lab, tmp_path):
    run(tab, "own = figures.OwnFile('none.png')\nown")
    chooser, status = tab.locator(".course-screen input"), tab.locator(".course-screen span")
    photo = tmp_path / "chât.png"
    photo.write_bytes(np.random.default_rng(0).bytes(12_000_000))
    for name in ("chât.png", "chât (2).png"):
        chooser.set_input_files(photo)
        expect(status).to_contain_text(f"uploads/{name}")
        assert (lab.folder / "uploads" / name).read_bytes() == photo.read_bytes()
        assert ask_kernel(tab, "own.path.name") == repr(name)
    with photo.open("r+b") as file:
        file.truncate(201_000_000)
    chooser.set_input_files(photo)
    expect(status).to_contain_text("over the upload limit of 200 MB")


def test_a_notebook_run_saved_and_reopened_shows_its_picture(tab, lab, page):
    show(tab, "few_numbers()")
    command(tab, "docmanager:save")
    saved = (lab.folder / "trial.ipynb").read_text(encoding="utf-8")
    assert "widget-view" not in saved
    (lab.folder / "reopened.ipynb").write_text(saved, encoding="utf-8")
    # Plain JupyterLab has no hook, and keeps the dead widget.
    unhooked = tab.evaluate("jupyterapp.shell.currentWidget.context.model.toJSON()")
    assert "widget-view" in json.dumps(unhooked)
    (lab.folder / "unhooked.ipynb").write_text(json.dumps(unhooked), encoding="utf-8")
    for name in ("reopened.ipynb", "unhooked.ipynb"):
        lab.open(page, name)
        expect(page.locator(".course-still")).to_be_visible()
        expect(page.get_by_text("model not found")).to_be_hidden()
