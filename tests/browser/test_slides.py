"""Live decks, served by `course slides`."""

import base64
import re
from contextlib import contextmanager
from urllib.parse import urljoin

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from course_utils.publish.lessons import all_lessons
from tests.browser import decks
from tests.browser.driving import COURSE, serving


@contextmanager
def presenting(page, lesson):
    with serving([*COURSE, "slides", str(lesson), "--no-browser"]) as address:
        home = urljoin(address, "/")
        troubles = decks.watch(page, home)
        page.goto(address, timeout=120_000)
        decks.settle(page)
        for figure in page.locator("div.figure").all():
            figure.locator("[data-lossless=true], button").first.wait_for(state="attached")
        yield home
        assert troubles == []


@pytest.mark.parametrize("lesson", all_lessons()[1:], ids=lambda lesson: lesson.name)
def test_every_slide_fits(page, lesson):
    with presenting(page, lesson.number):
        decks.check_every_slide(page)
        assert page.locator(".course-picture").count() > 0
        assert page.locator(".failure, .course-error:not(:empty)").all_text_contents() == []


def test_a_lecture_from_the_first_lesson(page, browser):
    with presenting(page, 0) as home:
        assert "token" not in page.url
        slides = decks.check_every_slide(page)
        assert "return ...  # one number" in slides[2]["text"]
        assert not any(re.search(r"import|figures\.", slide["text"]) for slide in slides)

        page.evaluate("Reveal.slide(1)")
        picture, caption = page.locator(".course-picture"), page.locator(".course-spoken")
        before = picture.screenshot()
        page.get_by_role("slider").press("ArrowRight")
        expect(caption).to_contain_text("Rebuilt from 13,")
        assert picture.screenshot() != before
        ring = page.get_by_role("application", name="the row")
        ring.press("ArrowDown")
        expect(caption).to_contain_text("Row 404 ")
        ring.press("ArrowRight")
        assert decks.slide_number(page) == 1

        # The slide is scaled by 1.5 here; the ring must still end under the pointer.
        ring.hover()
        start = ring.bounding_box()
        page.mouse.down()
        page.mouse.move(start["x"], start["y"] + start["height"] / 2 - 300, steps=3)
        page.mouse.up()
        expect(caption).not_to_contain_text("Row 404 ")
        assert ring.bounding_box()["y"] == pytest.approx(start["y"] - 300, abs=5)

        page.get_by_role("button", name="Play").click()
        expect(page.locator(".widget-readout")).not_to_have_text("13")
        page.get_by_role("button", name="Reset").click()
        expect(caption).to_contain_text("Rebuilt from 12,")

        speaker = decks.speaker_view(page)
        expect(speaker.get_by_text("Smooth data needs few numbers")).to_be_visible()
        preview = speaker.frame_locator("#current-slide iframe")
        expect(preview.locator(".present .course-still")).to_be_visible()
        speaker.close()

        page.get_by_role("slider").press("PageDown")
        page.wait_for_url("**/#/2")

        kernel = page.evaluate("JSON.parse(window['jupyter-config-data'].text).kernelId")
        with browser.new_context() as without_token:
            for path in ("", "preview", f"api/kernels/{kernel}"):
                assert not without_token.request.get(home + path, max_redirects=0).ok
        assert page.request.get(f"{home}api/kernels/{kernel}").ok
        with page.expect_request("**/api/shutdown/*"):
            page.reload()
        decks.settle(page)
        assert decks.slide_number(page) == 2
        assert page.request.get(f"{home}api/kernels/{kernel}").status == 404


def test_an_instructors_own_notebook(page, tmp_path):
    folder = tmp_path / "week 3 é"
    folder.mkdir()
    (folder / "marks.txt").write_text("<b>bold?</b> $5 and $6", encoding="utf-8")
    Image.new("RGB", (40, 30), "red").save(folder / "logo.png")
    cells = [
        new_markdown_cell("# Week <3> </title>\n\n![our logo](logo.png)\n\n## Marks"),
        new_code_cell("from pathlib import Path"),
        new_code_cell("print(Path('marks.txt').read_text())"),
        new_code_cell("1 / 0"),
        new_markdown_cell("## Long\n\n" + "A line with $x_1^2$.\n\n" * 30),
        new_markdown_cell("## Wide"),
        new_code_cell("print('=' * 200)"),
        new_markdown_cell("## Ask\n\n<details><summary>Answer</summary>\n\nSeven.\n\n</details>"),
    ]
    path = folder / "my talk.ipynb"
    kernel = {"name": "not-installed", "display_name": "Elsewhere"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    before = {file: file.read_bytes() for file in folder.iterdir()}

    with presenting(page, path) as home:
        slides = decks.check_every_slide(page, smallest_scale=0.2)
        headings = [slide["heading"] for slide in slides]
        assert headings == ["Week <3>", "Marks", "Long", "Wide", "Ask"]
        assert [slide["scale"] < 1 for slide in slides] == [False, False, True, True, False]
        assert "<b>bold?</b> $5 and $6" in slides[1]["text"]
        assert "ZeroDivisionError" in slides[1]["text"]
        logo = page.get_by_alt_text("our logo").get_attribute("src")
        assert base64.b64decode(logo.partition(",")[2]) == before[folder / "logo.png"]
        assert not page.request.get(f"{home}voila/files/logo.png").ok

        page.evaluate("Reveal.slide(4, 0, -1)")
        answer = page.locator("details p")
        expect(answer).to_be_hidden()
        page.keyboard.press("ArrowRight")
        expect(answer).to_be_visible()
    assert {file: file.read_bytes() for file in folder.iterdir()} == before
