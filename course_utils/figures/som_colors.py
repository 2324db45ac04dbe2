"""Lesson 06: the colours, and a map of them as it learns and once it has."""

from collections.abc import Callable
from functools import cache
from itertools import combinations, product
from typing import Any

import numpy as np

from course_utils import datasets
from course_utils.explorer import Explorer, Panel, Point, Sheet, StandIn, slider, stops
from course_utils.explorer.style import FAINT, GUIDE, INK, WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import ring
from course_utils.figures.som_marks import (
    color_at,
    draw_colors,
    draw_u_matrix,
    lattice_panel,
    palette,
    swatch,
    written_color,
)
from course_utils.kernels import map_steps, som
from course_utils.kernels.arguments import Array

_SHAPE, _EPOCHS, _COUNT = (50, 50), 30, 200
# Most happens early, so the stops are closest there. The four colours take turns, and stopping
# only after whole turns keeps the picture from flashing.
_UPDATES = (*range(0, 136, 4), *range(160, 2000, 40), *range(2000, _EPOCHS * _COUNT + 1, 100))
_CIRCLE = np.column_stack([wave(np.radians(range(0, 360, 6))) for wave in (np.cos, np.sin)])
_CUBE_ON_PAPER = np.array([[1.0, -0.16], [0.0, 1.0], [-0.72, -0.42]])  # red, green, blue


@cache
def _trained() -> tuple[Array, som.SelfOrganizingMap]:
    X = datasets.noisy_colors(_COUNT)
    return X, som.SelfOrganizingMap(_SHAPE, _EPOCHS, shuffle=False).fit(X)


def _as_tiles(X: Array, rows: int) -> Array:
    return np.random.default_rng(0).permutation(X).reshape(rows, -1, 3)


@live
def color_samples() -> Explorer:
    """The data: noisy copies of four colours, as tiles and as points in the colour cube."""
    sheet = Sheet()
    tiles = lattice_panel(sheet, (20, 94, 440, 220), f"{_COUNT} samples, with no labels", (10, 20))
    cube = sheet.panel(500, 34, 440, 374)
    cube.set(xlim=(-1.05, 1.25), ylim=(-0.72, 1.23), title="the same samples as points")
    cube.set_axis_off()
    corners = np.array(list(product((0, 1), repeat=3)))
    edges = [pair for pair in combinations(corners, 2) if np.abs(pair[0] - pair[1]).sum() == 1]
    cube.segments(np.array(edges) @ _CUBE_ON_PAPER, FAINT, 1.5)
    cube.segments([[(0, 0), tip] for tip in _CUBE_ON_PAPER], GUIDE, 1.5)
    offsets = [(20, -28), (-52, 8), (-24, -26), (-58, 26)]
    disc = 0.022 * _CIRCLE[::5]

    def draw(noise: float) -> str:
        X = datasets.noisy_colors(_COUNT, noise)
        draw_colors(tiles, _as_tiles(X, rows=10), "tiles")
        cube.shapes((X @ _CUBE_ON_PAPER)[:, None] + disc, X, "points", edgecolors="w", lw=0.4)
        for (name, color), offset in zip(datasets.COLORS.items(), offsets, strict=True):
            cube.label(color @ _CUBE_ON_PAPER, name, offset=offset)
        return (
            f"Each sample is three numbers: red, green and blue. The first is {written_color(X[0])}"
            f".\nNoise of {noise:.2f} is added to each number, which is then kept within 0 to 1."
        )

    return Explorer(
        sheet,
        draw,
        controls={"noise": slider("noise", 0.05, 0, 0.3, 0.01)},
        alt="Shuffled tiles of red, green, blue and dark blue. In the colour cube they form four "
        "clusters, of which blue and dark blue are the closest and the first to merge with noise.",
    )


@live
def map_training() -> Explorer:
    """A 50×50 map sorting itself out of random colours, beside its two schedules."""
    X, lattice = _trained()
    history = lattice.history_
    sheet = Sheet()
    nodes = lattice_panel(sheet, (14, 10, 396, 396), "", _SHAPE)
    widths, rates = sheet.panel(484, 34, 276, 134), sheet.panel(484, 222, 276, 134)
    widths.chart("neighbourhood width σ", "", "", (0, _EPOCHS), (0, 27)).set_yticks([0, 10, 20])
    widths.tick_params(labelbottom=False)
    rates.chart("learning rate α", "epoch", "", (0, _EPOCHS), (0, 0.108)).set_yticks([0, 0.05, 0.1])
    reach = lattice_panel(sheet, (802, 34, 134, 134), "its reach", _SHAPE)
    reach.picture([[244]])
    tiles = lattice_panel(sheet, (802, 222, 134, 134), "samples", (12, 12))
    draw_colors(tiles, _as_tiles(X[: 12 * 12], rows=12), "tiles")
    schedules = {"σ": (widths, history.sigma), "α": (rates, history.learning_rate)}
    for panel, values in schedules.values():
        panel.line(_stairs(values, _EPOCHS), FAINT, 2.5)

    def draw(epoch: float) -> str:
        updates = round(epoch * _COUNT)
        draw_colors(nodes, map_steps.weights_after(lattice, X, updates))
        sigma, alpha = (_draw_so_far(*schedules[name], epoch, name) for name in schedules)
        # A few flat discs, as a smooth bell would use up the 256 colours of a GIF.
        discs = np.multiply.outer(sigma * np.array([2, 1.5, 1, 0.5]), _CIRCLE) + 24.5
        reach.shapes(discs, WEIGHTS, "reach", alpha=0.3, linewidths=0)
        return (
            f"Epoch {epoch:.1f} of {_EPOCHS}, after {updates:,} updates: "
            f"σ = {sigma:.1f}, α = {alpha:.3f}.\n{_phase(epoch)}"
        )

    epochs = {f"{updates / _COUNT:g}": updates / _COUNT for updates in _UPDATES}
    return Explorer(
        sheet,
        draw,
        controls={"epoch": stops("epoch", epochs, _EPOCHS)},
        play=25,
        frames=61,
        alt="A square of random colours melts into one smooth blend, then sharpens into regions of "
        "red, green, blue and dark blue, while the neighbourhood and the learning rate shrink.",
    )


def _draw_so_far(panel: Panel, values: Array, epoch: float, name: str) -> float:
    """Trace a schedule up to `epoch`, and return the value in use then."""
    path = _stairs(values, epoch)
    panel.shapes([[(0, 0), *path, (epoch, 0)]], WEIGHTS, alpha=0.13, linewidths=0)
    panel.line(path, WEIGHTS, 2.5)
    panel.dots(path[-1], WEIGHTS, 11, clip_on=False, name=name)
    return float(path[-1, 1])


def _stairs(values: Array, epoch: float) -> Array:
    """The corners of a schedule up to `epoch`: each value is held for a whole epoch."""
    begun = max(int(np.ceil(epoch)), 1)
    times = np.minimum(np.arange(begun + 1), epoch).repeat(2)[1:-1]
    return np.c_[times, values[1 : begun + 1].repeat(2)]


def _phase(epoch: float) -> str:
    if epoch == 0:
        return "Every node starts as a random colour."
    if epoch < 1:
        return "Every sample pulls on the whole map."
    return "The regions take their places." if epoch < 12 else "Each region refines its own shades."


@live
def read_the_map(best_matching_unit: Callable[..., Any] | None = None) -> Explorer:
    """Any colour encoded as the row and column of its winner, and decoded as that node's colour."""
    X, lattice = _trained()
    winner_of = StandIn(best_matching_unit, som.best_matching_unit)
    sheet = Sheet()
    handle = palette(sheet, (20, 34, 280, 230), "choose a colour", (24, 12))
    given = lattice_panel(sheet, (20, 316, 134, 86), "given", (1, 1))
    decoded = lattice_panel(sheet, (166, 316, 134, 86), "decoded", (1, 1))
    nodes = lattice_panel(sheet, (450, 34, 370, 370), "its winner (dots: the samples)", _SHAPE)

    def draw(epoch: int, color: tuple[int, int]) -> str:
        weights, x = lattice.history_.weights[epoch], color_at(color)
        draw_colors(nodes, weights)
        spots = som.winners(weights, X)[:, ::-1]
        nodes.dots(spots, "white", 3.5, mew=0, name="samples")
        for first, name in enumerate(datasets.COLORS):
            nodes.label(np.median(spots[first :: len(datasets.COLORS)], axis=0), name, INK)
        row, column = np.clip(winner_of(weights, x), 0, np.subtract(_SHAPE, 1)).astype(int)
        ring(nodes, (row, column), 20)
        ring(handle.panel, color[::-1], 8, "color")
        swatch(given, x, "given")
        swatch(decoded, weights[row, column], "decoded")
        return (
            f"{written_color(x)} is encoded as row {row}, column {column}.\nThat node decodes to "
            f"{written_color(weights[row, column])}, which is off by "
            f"{np.linalg.norm(x - weights[row, column]):.2f}."
        )

    return Explorer(
        sheet,
        draw,
        controls={"epoch": slider("epoch", _EPOCHS, 0, _EPOCHS), "color": handle},
        yours=winner_of,
        frames=16,
        alt="A ring on the finished map marks the node nearest to a chosen colour. Colours like "
        "the samples decode almost unchanged, and others land on a border and decode badly.",
    )


@live
def map_borders(u_matrix: Callable[..., Any] | None = None) -> Explorer:
    """The map of colours beside its U-matrix, with one node marked on both."""
    _, lattice = _trained()
    distances_of = StandIn(u_matrix, som.u_matrix)
    sheet = Sheet()
    nodes = lattice_panel(sheet, (90, 34, 370, 370), "the nodes' colours", _SHAPE)
    borders = lattice_panel(sheet, (500, 34, 370, 370), "U-matrix: bright is far", _SHAPE)

    def draw(epoch: int, node: tuple[int, int]) -> str:
        weights, (column, row) = lattice.history_.weights[epoch], node
        distances = distances_of(weights)
        draw_colors(nodes, weights)
        draw_u_matrix(borders, distances)
        for panel in (nodes, borders):
            ring(panel, (row, column))
        return (
            f"The node at row {row}, column {column} is {distances[row, column]:.3f} from its "
            f"neighbours, on average.\nOver the map that runs from {distances.min():.3f} to "
            f"{distances.max():.3f}."
        )

    return Explorer(
        sheet,
        draw,
        controls={
            "epoch": slider("epoch", _EPOCHS, 0, _EPOCHS),
            "node": Point(borders, "the node", (42, 29), step=1, anywhere=True),
        },
        yours=distances_of,
        play=8,
        frames=16,
        alt="Beside the four regions of colour, the U-matrix is dark inside each region and bright "
        "along the borders. The border between the two blues is the faintest.",
    )
