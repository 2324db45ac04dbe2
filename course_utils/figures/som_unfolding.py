"""Lesson 06: a chain and a sheet of nodes, drawn in the space of the data."""

from collections.abc import Generator
from functools import lru_cache

import numpy as np

from course_utils.explorer import Explorer, Panel, Sheet, choice, slider, stops
from course_utils.explorer.style import DATA, WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.som_retraining import Retraining
from course_utils.kernels import som
from course_utils.kernels.arguments import Array

_EPOCHS, _COUNT = 30, 400
_SHAPES = {"chain": (1, 50), "sheet": (10, 10)}
_LAST_SIGMA = 0.6
_FIRST_SIGMAS = (0.6, 1, 1.5, 2, 3, 4, 6, 8)


@live
def map_unfolding() -> Explorer:
    """Two lattices spreading over points in the plane, from a random or a crossed start."""
    sheet = Sheet(440)
    panels = {"chain": sheet.panel(100, 34, 352, 352), "sheet": sheet.panel(508, 34, 352, 352)}
    for panel, title in zip(panels.values(), ("a chain of 50", "a sheet of 10×10"), strict=True):
        panel.set(xlim=(-1.05, 1.05), ylim=(-1.05, 1.05), xticks=[], yticks=[], title=title)
        panel.spines[:].set_visible(True)

    def draw_lattice(name: str, lattice: som.SelfOrganizingMap, X: Array) -> None:
        panels[name].dots(X, DATA, 3.5, mew=0, alpha=0.45, zorder=1, name=f"data of {name}")
        _draw_net(panels[name], lattice.weights_, name)

    def draw(epoch: int, sigma: float, data: str, start: str) -> Generator[str, None, str]:
        X = _points(data)
        trainings = {name: _training(name, sigma, data, start) for name in _SHAPES}
        for training in trainings.values():
            for _ in training.pauses(epoch):
                for name, each in trainings.items():
                    draw_lattice(name, each.lattice, X)
                yield "Training…"
        lines = []
        for name, training in trainings.items():
            lattice = training.at(epoch)
            draw_lattice(name, lattice, X)
            lines.append(
                f"{name} {lattice.quantization_error(X):.3f} and {lattice.topographic_error(X):.2f}"
            )
        return (
            f"Epoch {epoch}, with σ = {lattice.history_.sigma[epoch]:.1f}. Each node is drawn at "
            "its weights and joined to its lattice neighbours.\n"
            f"Quantization and topographic error: {'; '.join(lines)}."
        )

    return Explorer(
        sheet,
        draw,
        controls={
            "epoch": slider("epoch", _EPOCHS, 0, _EPOCHS),
            "sigma": stops("σ starts at", _FIRST_SIGMAS, 6),
            "data": choice("data", ["square", "ring"]),
            "start": choice("start", ["random", "crossed"]),
        },
        presets={"Tangled": {"sigma": 0.6}, "Twisted": {"sigma": 1.5, "start": "crossed"}},
        play=6,
        alt="Over a square of points, a chain winds to and fro and a sheet spreads out like a net. "
        "If the neighbourhood starts narrow, the chain crosses itself and the sheet stays twisted.",
    )


def _points(data: str) -> Array:
    square = np.random.default_rng(0).uniform(-1, 1, (3 * _COUNT, 2))
    in_ring = np.abs(np.linalg.norm(square, axis=1) - 0.8) < 0.2
    return (square[in_ring] if data == "ring" else square)[:_COUNT]


@lru_cache(maxsize=32)
def _training(name: str, sigma: float, data: str, start: str) -> Retraining:
    init = _crossed(_SHAPES[name]) if start == "crossed" else start
    lattice = som.SelfOrganizingMap(_SHAPES[name], _EPOCHS, sigma=(sigma, _LAST_SIGMA), init=init)
    return Retraining(lattice, _points(data))


def _crossed(shape: tuple[int, int]) -> Array:
    """A sheet with one end turned over, or a chain with a loop in it."""
    along = np.linspace(-1, 1, shape[1])
    if shape[0] == 1:
        return 0.8 * np.dstack([1 - 2 * along**2, 2 * along**3 - along])
    across = np.linspace(-1, 1, shape[0])[:, None]
    return 0.8 * np.dstack(np.broadcast_arrays(along, across * along))


def _draw_net(panel: Panel, weights: Array, name: str) -> None:
    threads = [*weights, *weights.swapaxes(0, 1)] if len(weights) > 1 else weights
    panel.segments(threads, WEIGHTS, 1.6, name=f"threads of {name}", zorder=2)
    panel.dots(weights, WEIGHTS, 5.5, "D", name=name)
