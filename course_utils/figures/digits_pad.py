"""Lesson 07: a digit drawn by hand, followed through every stage of the course."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from course_utils.explorer import Explorer, Panel, Sheet, Sketch, StandIn
from course_utils.explorer.style import DATA, DECODED, GUIDE
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import ring
from course_utils.figures.digits_marks import (
    basis_choice,
    count_slider,
    draw_ink,
    draw_signed,
    draw_territories,
    numbers,
)
from course_utils.figures.digits_study import LATTICE, split, trained_map, trained_reader
from course_utils.kernels import handwriting, reading
from course_utils.kernels.arguments import Array

# Strokes are divided by commas. Each pair of figures is a point: x across, then y down.
_EXAMPLES = (
    "40 20 13 16 29 69 76 73 60 40",
    "50 49",
    "12 20 60 73 46 19, 19 79",
    "11 30 70 73 34, 34 75 78 49 18",
    "40 16, 16 86, 63 59",
    "70 20, 20 14, 14 53 76 69 29 18",
    "60 30 14 18 49 78 65 35 16",
    "10 70, 70 39, 25 75",
    "61 50 20 13 76 69 29 16 63 61",
    "71 50 10 14 54 71, 71 76 69 29 18",
)


@live
def draw_a_digit(count_ink: Callable[[Array, int], ArrayLike] | None = None) -> Explorer:
    """Draw a digit, and watch it be scanned, counted, encoded, classified and put on the map."""
    yours = StandIn(count_ink, handwriting.count_ink)
    X_train, _, y_train, _ = split()
    sheet = Sheet()
    pad = sheet.panel(14, 34, 296, 370).frame("draw here", (15, 12))
    pad.picture([[242]])
    titles = ("1. scanned", "2. counted", "3. encoded", "4. rebuilt")
    scanned, counted, encoded, rebuilt = (
        sheet.panel(336 + 160 * n, 34, 130, 130).frame(title, (1, 1))
        for n, title in enumerate(titles)
    )
    chances = sheet.panel(384, 206, 340, 172).chart("5. read", "", "", (-0.6, 9.6), (0, 1.04))
    chances.set(xticks=range(10), yticks=[0, 0.5, 1], yticklabels=["0%", "50%", "100%"])
    chances.grid(False, axis="x")
    chart = sheet.panel(750, 206, 196, 196).frame("6. on the map", LATTICE)
    lattice = trained_map()
    labels = reading.node_labels(lattice.winners(X_train), y_train, LATTICE)
    draw_territories(chart, labels, name_all=False)

    def draw(ink: tuple[Any, ...], K: int, basis: str) -> str:
        bitmap = handwriting.scan(ink)
        x = yours(bitmap, 4).reshape(1, 64)
        draw_ink(scanned, 16 * bitmap.reshape(1, -1), name="scanned")
        draw_ink(counted, x, name="counted")
        if not ink:
            draw_ink(encoded, np.zeros((1, 64)))
            draw_ink(rebuilt, np.zeros((1, 64)))
            return "The pad is empty. Draw one digit on it, at any size and in any place."
        _draw_strokes(pad, ink)
        reader = trained_reader(basis, K)
        w, survivor = reader.encode(x), reader.rebuild(x)
        draw_signed(encoded, np.pad(w, [(0, 0), (0, 64 - K)]), name="encoded")
        draw_ink(rebuilt, survivor, name="rebuilt")
        (p,) = reader.model.predict_proba(w)
        first, second = np.argsort(-p)[:2]
        colors = [DECODED if k == first else GUIDE for k in range(10)]
        chances.bars(range(10), p, colors, name="probabilities")
        (node,) = lattice.winners(survivor)
        ring(chart, node, 15)
        label = labels[tuple(node)]
        place = f"among the {label}s" if label >= 0 else "on a node with no class"
        return (
            f"Read as {first} ({p[first]:.0%}) from {numbers(K)}; next comes {second} "
            f"({p[second]:.0%}).\nThe rebuilt digit lands {place}."
        )

    examples = {str(digit): {"ink": _strokes(text)} for digit, text in enumerate(_EXAMPLES)}
    return Explorer(
        sheet,
        draw,
        controls={
            "K": count_slider(20),
            "basis": basis_choice(),
            "ink": Sketch(pad, "your digit", examples["3"]["ink"]),
        },
        presets={"Clear": {"ink": ()}, **examples},
        kept=("K", "basis"),
        yours=yours,
        alt="A pad with a digit drawn on it, and the stages that read it: a thick scan, 64 counts, "
        "K weights, the digit rebuilt from those, ten probabilities, and its place on the map.",
    )


def _draw_strokes(pad: Panel, ink: tuple[Any, ...]) -> None:
    path = np.vstack([(*stroke, (np.nan, np.nan)) for stroke in ink])
    pad.line(path, DATA, 7, name="strokes", solid_capstyle="round")
    pad.dots([stroke[0] for stroke in ink], DATA, 7, mew=0)  # a tap has no length to draw


def _strokes(text: str) -> tuple[Any, ...]:
    paths = (
        np.array([[int(x), int(y)] for x, y in map(tuple, s.split())]) for s in text.split(",")
    )
    return tuple(
        tuple(map(tuple, (_rounded(path) + np.array([1.5, 2.5])).tolist())) for path in paths
    )


def _rounded(path: Array) -> Array:
    """The path with its corners cut off, again and again."""
    for _ in range(3):
        cuts = np.linspace(path[:-1], path[1:], 5, axis=1)[:, [1, 3]]
        path = np.vstack([path[0], *cuts, path[-1]])
    return path
