"""Lesson 06: the map of colours, trained again under other schedules."""

from collections.abc import Generator
from functools import lru_cache

import numpy as np

from course_utils import datasets
from course_utils.explorer import Explorer, Sheet, choice, stops
from course_utils.explorer.style import ERROR
from course_utils.figures.catalog import live
from course_utils.figures.som_marks import draw_colors, lattice_panel
from course_utils.figures.som_retraining import Retraining
from course_utils.kernels import som

_SHAPE, _EPOCHS = (50, 50), 30
_SIGMAS = (0.5, 1, 2, 3, 5, 8, 12, 25)
_RATES = {"0.1 to 0.01": (0.1, 0.01), "always 0.9": (0.9, 0.9), "always 0.001": (0.001, 0.001)}
_LARGEST_MISS = 0.3


@live
def map_schedule() -> Explorer:
    """Retrain the 50×50 map with another σ, learning rate or seed, and watch both errors."""
    X = datasets.noisy_colors()
    sheet = Sheet()
    nodes = lattice_panel(sheet, (14, 10, 396, 396), "", _SHAPE)
    fit, order = sheet.panel(500, 34, 436, 134), sheet.panel(500, 222, 436, 134)
    fit.chart("quantization error", "", "", (0, _EPOCHS), (0, _LARGEST_MISS))
    fit.tick_params(labelbottom=False)
    order.chart("topographic error", "epoch", "", (0, _EPOCHS), (0, 1)).set_yticks([0, 0.5, 1])

    @lru_cache(maxsize=8)
    def run(
        sigma: tuple[float, float], rate: tuple[float, float], seed: int
    ) -> tuple[Retraining, list[tuple[float, float]]]:
        """A map in training, and a list for its two errors at each epoch."""
        lattice = som.SelfOrganizingMap(_SHAPE, _EPOCHS, "online", sigma, rate, seed=seed)
        return Retraining(lattice, X), []

    def draw(
        first: float, last: float, rate: tuple[float, float], seed: int
    ) -> Generator[str, None, str]:
        training, record = run((first, last), rate, seed)

        def draw_so_far() -> None:
            for weights in training.lattice.history_.weights[len(record) :]:
                record.append(
                    (som.quantization_error(weights, X), som.topographic_error(weights, X))
                )
            draw_colors(nodes, training.lattice.weights_)
            curves = np.minimum(record, (_LARGEST_MISS, 1)).T
            for panel, curve in zip((fit, order), curves, strict=True):
                path = np.c_[np.arange(len(curve)), curve]
                panel.line(path, ERROR, 2.5, clip_on=False, name=panel.get_title())

        for lattice in training.pauses(_EPOCHS):
            draw_so_far()
            yield f"Training: epoch {lattice.epoch_} of {_EPOCHS}…"
        draw_so_far()
        return (
            f"After {_EPOCHS} epochs with σ from {first:g} to {last:g}, "
            f"and α from {rate[0]:g} to {rate[1]:g}.\n"
            f"Quantization error {record[-1][0]:.3f}, topographic error {record[-1][1]:.2f}."
        )

    return Explorer(
        sheet,
        draw,
        controls={
            "first": stops("σ starts at", _SIGMAS, 3),
            "last": stops("σ ends at", _SIGMAS, 2),
            "rate": choice("α", _RATES),
            "seed": choice("seed", range(4)),
        },
        alt="When the neighbourhood starts narrow, the colours settle in islands among "
        "nodes that are still random. When it starts wide, there are four smooth regions.",
    )
