"""What an export holds, and what it leaves alone."""

import base64
import io
import json
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_output
from PIL import Image

from course_utils.explorer import Explorer, Sheet, choice, slider, stops
from course_utils.explorer.frames import FRAMES, frames_of
from course_utils.publish.cells import CellWriter
from course_utils.publish.export import export
from course_utils.publish.lessons import CourseError, all_lessons
from course_utils.publish.manifest import MANIFEST, write_files

FIRST = {"index.html": b"one", "frames/a.webp": b"a"}
SECOND = {"index.html": b"two", "frames/b.webp": b"b"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def noise(alt="Noise", **controls):
    sheet = Sheet(200)
    panel = sheet.panels(1, bare=True)[0].frame("", (100, 200))

    def draw(seed):
        panel.picture(np.random.default_rng(seed).uniform(0, 255, (100, 200, 3)))
        return f"{alt} {seed}"

    return Explorer(sheet, draw, alt=alt, controls=controls, play=2)


def decoded(picture):
    return Image.open(io.BytesIO(base64.b64decode(picture["webp"]))).convert("RGBA")


def test_each_patch_on_the_first_picture_gives_the_frame_exactly():
    explorer = noise(seed=slider("seed", 3, 0, 9))
    figure = frames_of(explorer, 4)
    assert [frame["readout"] for frame in figure["frames"]] == ["0", "3", "6", "9"]
    assert [frame["is_start"] for frame in figure["frames"]] == [False, True, False, False]
    assert (figure["play_seconds"], figure["does_more"], explorer.values) == (5, False, {"seed": 3})
    for frame in figure["frames"]:
        explorer.set(seed=int(frame["readout"]))
        picture = decoded(figure)
        picture.alpha_composite(decoded(frame), (frame["left"], frame["top"]))
        assert np.array_equal(picture.convert("RGB"), explorer.frame())
        assert frame["caption"] == explorer.caption


@pytest.mark.parametrize("control", [choice, stops])
def test_a_figures_words_stay_text(control):
    text = '<b>it\'s "$5" & more</b>'
    explorer = noise(text, seed=control(text, {text: 0, "other": 1}, 0), extra=slider("x", 0, 0, 1))
    output = new_output("display_data", {FRAMES: json.loads(json.dumps(frames_of(explorer, 9)))})
    page = BeautifulSoup(CellWriter().html(new_code_cell(outputs=[output])), "html.parser")
    assert page.b is None
    assert (page.img["alt"], page.figcaption.text) == (text, f"{text} 0")
    assert page.form.text.count(text) == 2
    assert json.loads(page.form["data-frames"])[0]["readout"] == text
    assert "does more in the live lesson" in page.text


def test_solutions_are_there_only_while_they_are_asked_for(tmp_path):
    def shown(solutions):
        list(export(all_lessons()[:1], tmp_path, solutions, frames=3))
        pages = (
            BeautifulSoup(page.read_bytes(), "html.parser") for page in tmp_path.glob("*.html")
        )
        return sum("np.sqrt(np.sum(x**2))" in page.text for page in pages)

    assert shown(solutions=True) == 2
    assert shown(solutions=False) == 0


def test_an_export_refuses_before_it_runs_a_lesson(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(CourseError, match=r"index\.html was not made by an export"):
        next(export(all_lessons(), tmp_path, False, frames=3))
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_a_second_export_replaces_the_first_and_nothing_else(tmp_path):
    write_files(tmp_path, FIRST)
    mine = {"notes.txt": b"mine", "frames/photo.webp": b"mine"}
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "index.html").unlink()
    write_files(tmp_path, SECOND)
    after = contents(tmp_path)
    assert after == SECOND | mine | {MANIFEST: after[MANIFEST]}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("index.html", b"mine", "index.html has been edited"),
        ("frames/a.webp", b"mine", "frames/a.webp has been edited"),
        ("frames/b.webp", b"b", "frames/b.webp was not made by an export"),
        ("assets", b"mine", "assets was not made by an export"),
        (MANIFEST, b"{", "is damaged"),
        (MANIFEST, b'{"name": "mine"}', "is damaged"),
        (MANIFEST, b'{"sha256": {"../thesis.txt": []}}', "is damaged"),
    ],
)
def test_anybodys_work_stops_the_whole_export(name, content, message, tmp_path):
    write_files(tmp_path, FIRST)
    (tmp_path / name).write_bytes(content)
    before = contents(tmp_path)
    with pytest.raises(CourseError, match=message):
        write_files(tmp_path, SECOND | {"assets/deck.js": b""})
    assert contents(tmp_path) == before


def test_an_interrupted_export_can_be_run_again(tmp_path, monkeypatch):
    write_files(tmp_path, FIRST)
    replace = Path.replace

    def until_the_frames(path, target):
        if target.suffix == ".webp":
            raise KeyboardInterrupt
        replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", until_the_frames)
        write_files(tmp_path, SECOND)
    write_files(tmp_path, FIRST)
    assert contents(tmp_path).keys() == {*FIRST, MANIFEST}
