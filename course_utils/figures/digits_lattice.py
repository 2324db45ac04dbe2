"""Lesson 07: a self-organizing map of the digits."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from course_utils.explorer import Explorer, Point, Sheet, StandIn, slider
from course_utils.explorer.style import WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import outline
from course_utils.figures.digits_marks import draw_ink, draw_territories
from course_utils.figures.digits_study import EPOCHS, LATTICE, split, trained_map
from course_utils.kernels import logistic, reading
from course_utils.kernels.arguments import Array


@live
def digit_map(node_labels: Callable[..., ArrayLike] | None = None) -> Explorer:
    """The nodes of a map of the digits as pictures, beside the class that each one wins most."""
    yours = StandIn(node_labels, reading.node_labels)
    X_train, X_test, y_train, y_test = split()
    sheet = Sheet()
    nodes = sheet.panel(84, 34, 370, 370).frame("each node's 64 numbers", LATTICE)
    classes = sheet.panel(506, 34, 370, 370).frame("the class it wins most often", LATTICE)

    @lru_cache(maxsize=EPOCHS + 1)
    def landings(epoch: int) -> tuple[Array, Array, Array]:
        lattice = trained_map().snapshot(epoch)
        return lattice.weights_, lattice.winners(X_train), lattice.winners(X_test)

    def draw(epoch: int, node: tuple[int, int]) -> str:
        weights, trained, held_out = landings(epoch)
        labels = yours(trained, y_train, LATTICE)
        draw_ink(nodes, weights.reshape(-1, 64), LATTICE[1], "nodes")
        draw_territories(classes, labels, name_all=True)
        for panel in (nodes, classes):
            outline(panel, node, color=WEIGHTS)
        right = logistic.accuracy(y_test, labels[tuple(held_out.T)].astype(int))
        column, row = node
        votes = reading.node_votes(trained, y_train, LATTICE)[row, column]
        return (
            f"Epoch {epoch}: the winner's class is right for {right:.1%} of held-out digits.\n"
            f"The node in row {row}, column {column} wins {_tally(votes)}."
        )

    return Explorer(
        sheet,
        draw,
        controls={
            "epoch": slider("epoch", EPOCHS, 0, EPOCHS),
            "node": Point(nodes, "the node", (5, 4), step=1, anywhere=True),
        },
        play=6,
        frames=16,
        yours=yours,
        alt="A 10 by 10 lattice of small digit pictures that change gradually from one to the "
        "next, beside the same lattice tinted by class. Each digit holds a territory of its own.",
    )


def _tally(votes: Array) -> str:
    if not votes.any():
        return "no training digit, so it has no class"
    leaders = [k for k in np.argsort(-votes, kind="stable")[:3] if votes[k]]
    parts = [f"{votes[k]} of class {k}" for k in leaders]
    if others := votes.sum() - votes[leaders].sum():
        parts.append(f"{others} more")
    return ", ".join(parts)
