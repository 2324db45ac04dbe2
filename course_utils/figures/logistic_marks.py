"""What the classifier's figures share: dots by class, decision regions, and moving ticks."""

import re
from collections.abc import Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator

from course_utils.explorer import Panel
from course_utils.explorer.lettering import fitting_size
from course_utils.explorer.style import GUIDE, TEXT_SIZE, class_style
from course_utils.figures.common_marks import tint, write
from course_utils.kernels.arguments import Array
from course_utils.kernels.regions import decision_regions

PENALTIES = {f"{l2:g}": l2 for l2 in (1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)}


def shade_regions(
    panel: Panel, weights: Array, bias: Array, colors: Sequence[str] | None = None
) -> None:
    """Tint where each class wins. Where nothing can win, say so."""
    if not (np.ptp(weights, axis=1).any() or np.ptp(bias)):
        panel.notice("Every class ties everywhere.")
        return
    colors = colors or [class_style(k)["color"] for k in range(len(bias))]
    regions = decision_regions(weights, bias, panel.get_xlim(), panel.get_ylim())
    fills = [tint(color) for color in colors]
    panel.shapes(regions, fills, "regions", edgecolors=GUIDE, linewidths=1, zorder=1)


def write_ticks(panel: Panel, axis: str, low: float, high: float) -> None:
    """Number the "x" or "y" side from `low` to `high`, without redrawing the whole sheet."""
    ticks = np.array(MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(low, high))
    ticks = ticks[(low <= ticks) & (ticks <= high)] + 0.0
    for digits in range(6, 16):
        texts = [re.sub(r"e\+?(-?)0*", r"e\1", f"{tick:.{digits}g}") for tick in ticks]
        if len(set(texts)) == len(texts):
            break
    texts = [text.replace("-", "−") for text in texts]
    size = fitting_size(max(texts, key=len, default=""), 74, TEXT_SIZE - 1)
    for share, text in zip((ticks - low) / (high - low), texts, strict=True):
        if axis == "x":
            write(panel, share, -0.015, text, va="top", size=size)
        else:
            write(panel, -0.01, np.clip(share, 0.02, 0.98), text, ha="right", size=size)
