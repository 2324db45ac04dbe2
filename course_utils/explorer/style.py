"""The course's look: one colour, one meaning. Safe for colour-blind readers."""

from contextlib import AbstractContextManager
from typing import Any

import matplotlib

DATA = "#0072B2"  # a point x as it was given
BASIS = "#E69F00"  # spanning vectors c, and what they span
WEIGHTS = "#AA4499"  # encodings and other learned numbers
DECODED = "#009E73"  # what comes back: Cw, a projection, a prediction
ERROR = "#CC3311"  # what is lost: a residual, a cost
INK = "#222222"
GUIDE = "#8A8A8A"  # construction lines and context
FAINT = "#E4E4E4"

CLASS_COLORS = (
    *("#332288", "#DDAA33", "#44AA99", "#CC6677", "#66BBEE", "#882255"),
    *("#999933", "#117733", "#EE8866", "#777777", "#BB99DD", "#664411"),
)
CLASS_MARKERS = "os^DvP*X<>hp"
SIGNED = "PuOr_r"  # colour map for numbers either side of zero
AMOUNT = "cividis"  # colour map for numbers from small to large

DPI = 100
TEXT_SIZE = 13

_SETTINGS: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": TEXT_SIZE,
    "text.parse_math": False,  # a column called "price in $" shows as typed
    "text.usetex": False,
    "text.color": INK,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "axes.facecolor": "white",
    "axes.edgecolor": GUIDE,
    "axes.grid": False,
    "axes.axisbelow": True,
    "axes.labelcolor": INK,
    "axes.labelsize": TEXT_SIZE,
    "axes.titlesize": TEXT_SIZE + 1,
    "axes.titley": 1.0,  # placing titles automatically is a third of a full redraw
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.use_mathtext": False,
    "axes.formatter.useoffset": False,
    "grid.color": FAINT,
    "xtick.color": INK,
    "ytick.color": INK,
    "xtick.labelsize": TEXT_SIZE - 1,
    "ytick.labelsize": TEXT_SIZE - 1,
    "legend.fontsize": TEXT_SIZE - 1,
    "lines.linewidth": 2,
    "savefig.bbox": "standard",
    "savefig.facecolor": "white",
}


def course_style() -> AbstractContextManager[None]:
    """Matplotlib's settings for the course, leaving the student's own as they were."""
    return matplotlib.rc_context(_SETTINGS)


def class_style(index: int) -> dict[str, Any]:
    """The colour and marker of a class; the pair first repeats after 144 classes."""
    laps, place = divmod(index, len(CLASS_COLORS))
    return {
        "color": CLASS_COLORS[place],
        "marker": CLASS_MARKERS[(place + laps) % len(CLASS_MARKERS)],
    }
