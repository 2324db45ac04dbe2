from functools import partial

import pytest

from course_utils.kernels import progress


def test_quick_work_shows_nothing(monkeypatch, capsys):
    monkeypatch.setattr(progress, "tqdm", partial(progress.tqdm, disable=False))
    monkeypatch.setattr(progress, "monotonic", iter([0, 0.5, 0.9]).__next__)
    with progress.progress_bar(2, "step") as advance:
        advance(1)
        advance(1)
    assert capsys.readouterr().err == ""


def test_slow_work_is_counted_from_its_start_and_the_bar_closes_on_an_interrupt(monkeypatch):
    bars = []
    monkeypatch.setattr(progress, "monotonic", iter([0, 0.5, 1.5]).__next__)
    shown = partial(progress.tqdm, disable=False)
    monkeypatch.setattr(progress, "tqdm", lambda **kw: bars.append(shown(**kw)) or bars[0])
    with pytest.raises(KeyboardInterrupt), progress.progress_bar(10, "step") as advance:
        for count in 1, 2, 4:
            advance(count)
        raise KeyboardInterrupt
    assert [(bar.n, bar.total, bar.disable) for bar in bars] == [(7, 10, True)]
