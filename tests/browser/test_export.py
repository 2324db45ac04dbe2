"""The exported site, opened from disk."""

import io
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from course_utils import figures
from course_utils.publish.lessons import all_lessons
from course_utils.publish.source import read_source
from tests.browser import decks
from tests.browser.driving import COURSE

every_lesson = pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.name)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "café site"
    subprocess.run([*COURSE, "export", str(folder), "--frames", "3"], check=True)
    return folder


@pytest.fixture
def visit(page, site):
    troubles = decks.watch(page, site.as_uri())
    yield lambda name: page.goto(f"{site.as_uri()}/{name}")
    assert troubles == []


@every_lesson
def test_every_slide_fits_and_prints_on_a_page_of_its_own(page, visit, lesson):
    visit(f"{lesson.name}_slides.html")
    slides = decks.check_every_slide(page)
    kinds = [cell.metadata.slideshow.slide_type for cell in read_source(lesson.source).cells]
    assert len(slides) == kinds.count("slide")
    assert any(slide["figures"] for slide in slides)
    if lesson.number < 2:
        pdf = page.pdf(prefer_css_page_size=True)
        assert re.findall(rb"/MediaBox \[(.*?)\]", pdf) == [b"0 0 960 540"] * len(slides)


@every_lesson
def test_a_page_fits_a_phone_and_each_slider_changes_its_picture(page, visit, lesson):
    page.set_viewport_size({"width": 360, "height": 740})
    visit(f"{lesson.name}.html")
    decks.check_prose(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("""[...document.querySelectorAll(".contents a")]
        .every(link => document.getElementById(decodeURIComponent(link.hash.slice(1))))""")
    scrubbed = page.locator("figure:has(.scrub)").all()
    assert scrubbed
    for figure in scrubbed:
        figure.evaluate("""figure => {
            figure.scrollIntoView();
            const form = figure.querySelector("form"), control = form.elements.place;
            control.value = control.value === "0" ? JSON.parse(form.dataset.frames).length - 1 : 0;
            form.dispatchEvent(new Event("input"));
        }""")
        figure.locator("canvas").wait_for()
        assert all(figure.locator("output").all_inner_texts())


def test_the_slider_shows_the_live_figures_own_pixels(page, visit):
    visit("00_start_here.html")
    figure = page.locator("figure")
    page.add_style_tag(content=".stage { position: fixed; inset: 0 auto auto 0; width: 960px }")
    page.add_style_tag(content=".stage { border-radius: 0 !important; z-index: 1 }")
    explorer = figures.few_numbers()
    for key, K in (("End", 100), ("Home", 1)):
        figure.get_by_role("slider", name="numbers kept, K").press(key)
        explorer.set(K=K)
        expect(figure.locator("output")).to_have_text(str(K))
        expect(figure.locator("figcaption")).to_have_text(explorer.caption)
        shown = Image.open(io.BytesIO(figure.locator(".stage").screenshot())).convert("RGB")
        assert np.array_equal(shown, explorer.frame())
    expect(figure.get_by_role("img")).to_have_attribute("alt", explorer.alt)
    expect(figure).to_contain_text("does more in the live lesson")


def test_keys_on_a_control_do_not_turn_the_slide(page, visit):
    visit("00_start_here_slides.html#/1")
    decks.settle(page)
    before = page.locator(".stage").screenshot()
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator("figcaption")).to_contain_text("Rebuilt from 1,")
    assert page.locator(".stage").screenshot() != before
    page.get_by_role("button", name="Play").press(" ")
    expect(page.locator("output")).to_have_text("100")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert decks.slide_number(page) == 1
    page.get_by_role("slider").press("PageDown")
    page.keyboard.press("ArrowRight")
    assert decks.slide_number(page) == 3


def test_the_speaker_view_shows_the_notes(page, visit):
    visit("00_start_here_slides.html#/1")
    decks.settle(page)
    prose = "Smooth data needs few numbers"
    expect(page.get_by_text(prose)).to_be_hidden()
    speaker = decks.speaker_view(page)
    expect(speaker.get_by_text(prose)).to_be_visible()
    preview = speaker.frame_locator("#current-slide iframe")
    expect(preview.locator(".ready .slides > .present h2")).to_have_text("Move a slider")
    page.keyboard.press("ArrowRight")
    expect(speaker.get_by_text("Get it wrong on purpose")).to_be_visible()


def test_the_index_leads_through_every_lesson(page, visit):
    visit("index.html")
    expect(page.get_by_role("link", name="Slides of")).to_have_count(len(all_lessons()))
    page.get_by_role("link", name="Read").first.click()
    for lesson in all_lessons()[1:]:
        page.locator("a[rel=next]").click()
        page.wait_for_url(f"**/{lesson.name}.html")


def test_links_resolve_and_nothing_private_is_written(site):
    for path in site.glob("*.html"):
        text = path.read_text(encoding="utf-8")
        for target in re.findall(r'(?:href="|src="|"src": ")(?!https?:|data:|#)([^"#]+)', text):
            assert (site / target).is_file(), (path.name, target)
        assert str(Path(figures.__file__).parents[2]) not in text
        assert not re.search(r"site-packages|ipykernel_\d|✓ passed", text)
