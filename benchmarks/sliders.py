"""Key press to new picture in JupyterLab, beside a two-panel figure in ipympl and interact."""

import statistics
from collections.abc import Iterator

from playwright.sync_api import Locator, Page

from benchmarks.in_lab import reset_stopwatch, timed_notebook
from benchmarks.timing import Row
from course_utils import figures
from tests.browser.driving import run, show

ROUNDS = 7

PLAIN_FIGURE = """
import ipywidgets, matplotlib.pyplot as plt, numpy as np
plt.close("all")
cloud = np.random.default_rng(0).normal(size=(50, 2))
t = np.linspace(0, 6, 200)

def plain(k):
    figure, (left, right) = plt.subplots(1, 2, figsize=(9.6, 4.6))
    left.set(title="points", xlabel="x", ylabel="y", xlim=(-4, 4), ylim=(-4, 4))
    right.set(title="curve", xlabel="t", ylabel="height")
    return figure, left.plot(*(cloud + k / 50).T, "o")[0], right.plot(t, np.sin(t + k / 5))[0]
"""
IPYMPL = """
%matplotlib widget
with plt.ioff():
    figure, dots, curve = plain(0)

def move(change):
    dots.set_data(*(cloud + change.new / 50).T)
    curve.set_ydata(np.sin(t + change.new / 5))
    figure.canvas.draw_idle()

slider = ipywidgets.IntSlider(20)
slider.observe(move, "value")
ipywidgets.VBox([figure.canvas, slider])
"""
INTERACT = """
%matplotlib inline
@ipywidgets.interact(k=20)
def redraw(k):
    plain(k)
    plt.show()
"""


def rows() -> Iterator[Row]:
    ours, peers = {}, []
    with timed_notebook() as page:
        for turn in range(ROUNDS):  # in turns, as a machine's speed drifts over minutes
            for figure in figures.ALL[turn::ROUNDS]:
                ours[figure.__name__] = _controls(page, figure.__name__)
            peers.append((_peer(page, IPYMPL), _peer(page, INTERACT)))
    ipympl, interact = map(statistics.median, zip(*peers, strict=True))
    ours = {name: times for name, times in ours.items() if times}
    typical = statistics.median(map(statistics.median, ours.values()))
    work = f"key press to picture, median of {len(ours)} figures"
    yield Row(work, typical, "ipympl", ipympl, 3, 4)
    yield Row(work, typical, "interact", interact, 5, 7)
    for name in sorted(ours, key=lambda name: -max(ours[name]))[:3]:
        yield Row(f"slowest control of `{name}`", max(ours[name]), "ipympl", ipympl, 1.5, 2)


def _controls(page: Page, name: str) -> list[float]:
    """The time of each slider and ring of a figure."""
    show(page, f"{name}()")
    handles = page.locator(".noUi-handle, .course-screen [role=application]").all()
    return [_latency(page, handle, presses=8) for handle in handles]


def _peer(page: Page, code: str) -> float:
    run(page, PLAIN_FIGURE + code)
    page.wait_for_timeout(3000)
    return _latency(page, page.locator(".noUi-handle"), presses=10)


def _latency(page: Page, handle: Locator, presses: int) -> float:
    at_end = handle.evaluate("e => e.ariaValueNow !== null && e.ariaValueNow === e.ariaValueMax")
    keys = ("ArrowLeft", "ArrowRight") if at_end else ("ArrowRight", "ArrowLeft")
    handle.focus()
    times = []
    for press in range(presses):
        page.wait_for_function("performance.now() - (pictures.at(-1) ?? 0) > 100", polling=50)
        reset_stopwatch(page)
        page.keyboard.press(keys[press % 2])
        page.wait_for_function("pictures.length", polling=100)
        times.append(page.evaluate("pictures[0] - inputs[0]") / 1e3)
    return statistics.median(times)
