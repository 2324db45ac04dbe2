"""One cell in a real JupyterLab, with a stopwatch in the page."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page

from tests.browser.driving import chromium, course_lab

# Notes when each input arrives and each picture is in place: an <img> loads, or a canvas is drawn.
STOPWATCH = """() => {
    window.inputs = [];
    window.pictures = [];
    const shown = () => pictures.push(performance.now());
    for (const kind of ["keydown", "pointermove"])
        window.addEventListener(kind, () => inputs.push(performance.now()), true);
    document.addEventListener("load", (event) => event.target.tagName === "IMG" && shown(), true);
    const drawImage = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
        drawImage.apply(this, parts);
        shown();
    };
}"""


@contextmanager
def timed_notebook() -> Iterator[Page]:
    with tempfile.TemporaryDirectory() as folder, course_lab(Path(folder)) as lab, chromium() as b:
        page = b.new_page(viewport={"width": 1200, "height": 1000})
        lab.open(page, lab.write("timing.ipynb", ""))
        page.evaluate(STOPWATCH)
        yield page


def reset_stopwatch(page: Page) -> None:
    page.evaluate("inputs.length = pictures.length = 0")
