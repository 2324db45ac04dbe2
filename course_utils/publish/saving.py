"""A saved notebook keeps each figure's still, and not the widget that dies with its kernel."""

from itertools import pairwise
from typing import Any

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_live_outputs(notebook: dict[str, Any]) -> None:
    """Empty each widget output that a still follows. It stays, as nbval counts outputs."""
    for cell in notebook.get("cells", []):
        outputs = [output.get("data", {}) for output in cell.get("outputs", [])]
        for live, following in pairwise(outputs):
            if "course-of-live" in "".join(following.get("text/html", "")):
                live.pop(_WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_: Any) -> None:
    """JupyterLab's `pre_save_hook`."""
    if model.get("type") == "notebook":
        drop_live_outputs(model.get("content") or {})
