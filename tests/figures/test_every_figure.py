"""What holds for every figure, at both ends of every control and at every preset."""

import itertools

import matplotlib
import numpy as np
import pytest
from matplotlib.text import Text

from course_utils import figures
from course_utils.explorer.controls import positions
from course_utils.explorer.lettering import Label

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


def named(listed):
    return pytest.mark.parametrize("figure", listed, ids=lambda figure: figure.__name__)


def ends(control):
    values = positions(control)
    return values if len(values) <= 6 else [values[0], values[len(values) // 3], values[-1]]


def visible_texts(sheet):
    texts = list(sheet.artists)
    for panel in filter(lambda panel: panel.get_visible(), sheet.axes):
        texts += [panel.title, *panel.texts]
        if panel.axison:
            texts += [panel.xaxis.label, panel.yaxis.label]
    return [text for text in texts if isinstance(text, Text) and text.get_text()]


def assert_legible(explorer, state):
    sheet = explorer.scene.sheet
    boxes = [(text, text.get_window_extent()) for text in visible_texts(sheet)]
    for text, box in boxes:
        inside = (box.p0 >= -1).all() and (box.p1 <= sheet.bbox.p1 + 1).all()
        assert inside, f"{text.get_text()!r} is cut off at {state}"
        assert not isinstance(text, Label) or "nan" not in text.get_text().split()
    for (one, first), (other, second) in itertools.combinations(boxes, 2):
        overlap = first.padded(-3).overlaps(second.padded(-3))
        assert not overlap, f"{one.get_text()!r} runs into {other.get_text()!r} at {state}"


@named(figures.ALL)
def test_every_control_changes_the_picture_and_leaves_it_legible(figure):
    explorer = figure()
    first = explorer.frame()
    assert explorer.controls
    for name, control in explorer.controls.items():
        pictures = set()
        for value in ends(control):
            explorer.set(**{**explorer.start, name: value})
            pictures.add(explorer.frame().tobytes())
            assert_legible(explorer, {name: value})
        assert len(pictures) > 1, f"{name} changes nothing"
    for label, preset in explorer.presets.items():
        explorer.set(**{**explorer.start, **preset})
        explorer.frame()
        assert_legible(explorer, label)
    for end in (0, -1):
        explorer.set(**{name: ends(control)[end] for name, control in explorer.controls.items()})
        explorer.frame()
        assert_legible(explorer, explorer.values)
    explorer.set(**explorer.start)
    assert np.array_equal(explorer.frame(), first), "the picture depends on the way there"
    assert explorer.scrub, "nothing would move in an export"


@named(figures.ALL + figures.STILLS)
def test_it_is_described_and_leaves_matplotlib_alone(figure):
    settings = matplotlib.rcParams.copy()
    explorer = figure()
    assert explorer.frame().std() > 5
    assert_legible(explorer, "the start")
    assert len(explorer.alt.split()) >= 12
    assert figure.__doc__
    assert getattr(figures, figure.__name__) is figure, "two figures share this name"
    assert dict.items(matplotlib.rcParams) == dict.items(settings)
