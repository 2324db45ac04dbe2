"""Play's frame rate, the end of a fast drag, and memory under long use, in JupyterLab."""

import inspect
import statistics
from collections.abc import Iterator

import numpy as np
from playwright.sync_api import Page

from benchmarks.in_lab import reset_stopwatch, timed_notebook
from course_utils import figures
from course_utils.explorer import Explorer
from tests.browser.driving import ask_kernel, show

HEADER = "| measure | result | target |\n|---|---|---|"
_REST_MS = 240  # a picture that follows a longer pause is the lossless copy of the last


def rows() -> Iterator[str]:
    explorers = [figure() for figure in figures.ALL]
    with timed_notebook() as page:
        rates = {e.name: _play(page, e.name) for e in explorers if e.play}
        slowest = min(rates, key=rates.__getitem__)
        yield (
            f"| Play, frames a second, {len(rates)} figures | median "
            f"{statistics.median(rates.values()):.0f}, least {rates[slowest]:.0f} (`{slowest}`) "
            "| 25 |"
        )
        drags = {e.name: times for e in explorers if (times := _fast_drag(page, e.name))}
        retraining = {e.name: drags.pop(e.name) for e in explorers if _retrains(e)}
        lags = {name: times[-1] for name, times in drags.items()}
        slowest = max(lags, key=lags.__getitem__)
        yield (
            f"| end of a fast drag to last frame, ms, {len(lags)} figures | median "
            f"{statistics.median(lags.values()):.0f}, most {lags[slowest]:.0f} (`{slowest}`) "
            "| 150 |"
        )
        for name, times in retraining.items():
            yield (
                f"| the same in `{name}`, which may retrain, ms | done in {times[-1]:.0f}, with a "
                f"picture at least every {np.diff(times).max(initial=0):.0f} | never frozen |"
            )
        yield from _memory(page)


def _retrains(explorer: Explorer) -> bool:
    """Whether the figure can show slow work a picture at a time."""
    return inspect.isgeneratorfunction(explorer.scene._draw)


def _play(page: Page, name: str) -> float:
    """The rate that the figure can hold when asked for 60, whatever its own pace."""
    show(page, f"{name}()")
    ask_kernel(page, "setattr(shown, 'play', 60), shown.set(**{shown.scrub: -1e9})")
    page.get_by_role("button", name="Play").click()
    reset_stopwatch(page)
    page.wait_for_timeout(2000)
    times = _before_rest(page.evaluate("pictures"))
    return 1e3 * (len(times) - 1) / (times[-1] - times[0])


def _fast_drag(page: Page, name: str) -> list[float]:
    """Across the first slider in 60 moves: the times from its end, 0, to each later picture."""
    show(page, f"{name}()")
    slider = page.locator(".noUi-base").first
    if not slider.count():
        return []
    track = slider.bounding_box()
    slider.locator(".noUi-handle").hover()
    page.mouse.down()
    page.mouse.move(track["x"], track["y"])
    page.mouse.move(track["x"] + track["width"], track["y"], steps=60)
    page.mouse.up()
    page.wait_for_timeout(1000)
    end, pictures = page.evaluate("[inputs.at(-1), pictures]")
    since = [time for time in pictures if time < end][-1:] + [t for t in pictures if t >= end]
    return [max(time - end, 0) for time in _before_rest(since)]


def _before_rest(times: list[float]) -> list[float]:
    pauses = (i for i in range(1, len(times)) if times[i] - times[i - 1] > _REST_MS)
    return times[: next(pauses, None)]


def _memory(page: Page) -> Iterator[str]:
    def megabytes() -> float:
        return int(ask_kernel(page, "__import__('psutil').Process().memory_info().rss")) / 1e6

    def moves(count: int) -> None:
        for move in range(count):
            page.locator(".noUi-handle").first.press(("ArrowLeft", "ArrowRight")[move // 5 % 2])
            page.wait_for_timeout(30)

    show(page, "compression()")
    moves(20)
    before = megabytes()
    moves(500)
    yield f"| kernel's growth over 500 moves | {megabytes() - before:+.1f} MB | flat |"
    for which in ("20 re-runs of a cell", "20 more"):
        before = megabytes()
        for _ in range(20):
            show(page, "compression()")
        yield f"| kernel's growth over {which} | {megabytes() - before:+.1f} MB | flat |"
