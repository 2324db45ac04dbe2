"""The one mechanism behind every figure. It knows no topic."""

from course_utils.explorer.controls import choice, menu, slider, stops, switch
from course_utils.explorer.explorer import Explorer
from course_utils.explorer.gestures import Grip, Point, Sketch, Turn
from course_utils.explorer.panel import Panel
from course_utils.explorer.sheet import Sheet
from course_utils.explorer.stand_in import StandIn

__all__ = [
    "Explorer",
    "Grip",
    "Panel",
    "Point",
    "Sheet",
    "Sketch",
    "StandIn",
    "Turn",
    "choice",
    "menu",
    "slider",
    "stops",
    "switch",
]
