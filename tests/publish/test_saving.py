import pytest

from course_utils.explorer.still import WIDGET_VIEW, without_kernel_html
from course_utils.publish.saving import before_save

STILL = without_kernel_html("A still.")


@pytest.mark.parametrize(
    ("following", "kept"),
    [
        ([{"data": {"text/html": STILL}}], False),
        ([{"data": {"text/html": ["\n", STILL]}}], False),
        ([{"data": {"text/html": "<table></table>"}}], True),
        ([{"text": "printed"}, {"data": {"text/html": STILL}}], True),
        ([], True),
    ],
)
def test_saving_drops_a_widget_only_if_a_still_stands_in_for_it(following, kept):
    widget = {WIDGET_VIEW: {"model_id": "1"}, "text/plain": "a widget"}
    cell = {"outputs": [{"data": widget}, *following]}
    before_save({"type": "notebook", "content": {"cells": [{"source": "Words."}, cell]}})
    assert (WIDGET_VIEW in widget) == kept
    assert len(cell["outputs"]) == 1 + len(following)
