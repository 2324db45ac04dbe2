"""Lesson 06: one update of a map, in slow motion."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.explorer import Explorer, Sheet, StandIn, slider, stops
from course_utils.explorer.style import AMOUNT, GUIDE
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import ring
from course_utils.figures.som_marks import (
    color_at,
    draw_colors,
    lattice_panel,
    palette,
    swatch,
    written_color,
)
from course_utils.kernels import map_steps, som

_SHAPE = (11, 13)
_SAMPLE, _WINNER, _NEIGHBORHOOD, _PULLED = 0, 1, 2, 3
_STAGES = {
    "sample": _SAMPLE,
    "winner": _WINNER,
    "neighbourhood": _NEIGHBORHOOD,
    "pull ⅓": _NEIGHBORHOOD + 1 / 3,
    "pull ⅔": _NEIGHBORHOOD + 2 / 3,
    "pulled": _PULLED,
}


@live
def one_update(map_update: Callable[..., Any] | None = None) -> Explorer:
    """A sample, its winner, the winner's neighbourhood, and the pull on a random lattice."""
    updated = StandIn(map_update, map_steps.map_update)
    before = np.random.default_rng(0).random((*_SHAPE, 3))
    sheet = Sheet(400)
    handle = palette(sheet, (14, 44, 190, 180), "choose a colour", (4, 9))
    sample = lattice_panel(sheet, (14, 270, 190, 71), "the sample x", (1, 1))
    nodes = lattice_panel(sheet, (230, 44, 351, 297), "the nodes' weights", _SHAPE)
    working = lattice_panel(sheet, (597, 44, 351, 297), "", _SHAPE)

    def draw(stage: float, sigma: float, alpha: float, color: tuple[int, int]) -> str:
        x = color_at(color)
        row, column = winner = som.best_matching_unit(before, x)
        share = max(stage - _NEIGHBORHOOD, 0)
        weights = before + share * (updated(before, x, alpha, sigma) - before)
        ring(handle.panel, color[::-1], 8, "color")
        swatch(sample, x, "sample")
        draw_colors(nodes, weights)
        if stage == _SAMPLE:
            working.label((6, 5), "Which node is most like x?", GUIDE)
            return f"The sample is {written_color(x)}. Each node has three weights: a colour."
        ring(nodes, winner, 24)
        ring(working, winner, 24, name="")
        if stage == _WINNER:
            distances = np.linalg.norm(before - x, axis=2)
            working.heading("distance to x: dark is near")
            working.picture(distances, (0, np.sqrt(3)), AMOUNT, name="distances")
            return (
                f"The winner is at row {row}, column {column}: its colour is "
                f"{distances[winner]:.2f} from the sample."
            )
        working.heading("neighbourhood Ω: dark is 1")
        working.picture(som.neighborhood(_SHAPE, winner, sigma), (0, 1), "Purples", name="Ω")
        next_door, further = som.gaussian([1, 3], sigma)
        if stage == _NEIGHBORHOOD:
            return (
                f"Ω is 1 at the winner, {next_door:.2f} one step away and {further:.2f} three "
                "steps away, whatever colours are there."
            )
        pull = share * alpha
        return (
            f"The rule moves the winner {pull:.0%} of the way to the sample,\na node one step "
            f"away {pull * next_door:.0%}, and one three steps away {pull * further:.0%}."
        )

    return Explorer(
        sheet,
        draw,
        controls={
            "stage": stops("stage", _STAGES, _PULLED),
            "sigma": slider("width σ", 2.0, 0.2, 8, 0.1),
            "alpha": slider("learning rate α", 0.9, 0, 1, 0.05),
            "color": handle,
        },
        yours=updated,
        play=1,
        alt="On a lattice of random colours, the node most like the sample is ringed. It and the "
        "nodes round it turn towards the sample's colour, and distant nodes stay as they were.",
    )
