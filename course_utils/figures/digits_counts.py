"""Lesson 07: what the eye and the classifier can read from K numbers, over three bases."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from course_utils.explorer import Explorer, Grip, Sheet, StandIn, slider
from course_utils.explorer.style import DATA, DECODED, GUIDE, INK, TEXT_SIZE
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import write
from course_utils.figures.digits_marks import (
    COUNTS,
    basis_choice,
    count_slider,
    draw_ink,
    numbers,
    shelf,
)
from course_utils.figures.digits_study import BASES, split, trained_reader, whole_basis
from course_utils.figures.logistic_confusion import draw_counts
from course_utils.kernels import logistic, reading
from course_utils.kernels.arguments import Array

_CURVES = {"pixels": (GUIDE, ":", "o"), "DCT": (INK, "--", "D"), "PCA": (INK, "-", "s")}


@live
def digits_three_ways(
    best_columns: Callable[[Array, Array, int], ArrayLike] | None = None,
) -> Explorer:
    """Held-out digits rebuilt from their K best pixels, cosine patches and principal directions."""
    yours = StandIn(best_columns, reading.best_columns)
    X_train, X_test, _, y_test = split()
    mean = X_train.mean(axis=0)
    sheet = Sheet(410)
    originals = shelf(sheet, 10, "held-out digits", DATA)
    shelves = {
        name: shelf(sheet, 104 + 86 * row, f"from {name}", DECODED)
        for row, name in enumerate(BASES)
    }

    def draw(K: int, sample: int) -> str:
        shown = np.array([X_test[y_test == digit][sample - 1] for digit in range(10)])
        draw_ink(originals, shown, 10, "originals")
        shares = []
        for name, panel in shelves.items():
            C = yours(X_train, whole_basis(name), K)
            draw_ink(panel, mean + (shown - mean) @ C @ C.T, 10, name)
            kept = (X_test @ C).var(axis=0).sum() / X_test.var(axis=0).sum()
            shares.append(f"{name} {kept:.0%}")
        return f"Variance of the held-out digits kept by {numbers(K)}: {', '.join(shares)}."

    return Explorer(
        sheet,
        draw,
        controls={"K": count_slider(10), "sample": slider("sample", 1, 1, 40)},
        play=2,
        yours=yours,
        alt="Ten digits, and the same rebuilt from K numbers over three bases. Ten pixels leave "
        "specks on a grey blur, ten cosines give rough shapes, and ten directions can be read.",
    )


@live
def accuracy_by_count() -> Explorer:
    """Held-out accuracy against the numbers kept, for each basis, beside one confusion matrix."""
    _, X_test, _, y_test = split()
    counts = {
        (name, K): logistic.confusion_matrix(y_test, trained_reader(name, K).predict(X_test))
        for name in BASES
        for K in COUNTS
    }
    right = {key: 100 * np.trace(matrix) / len(y_test) for key, matrix in counts.items()}
    sheet = Sheet()
    chart, matrix = sheet.panel(82, 34, 470, 320), sheet.panel(630, 34, 320, 320)
    chart.chart("held-out accuracy", "numbers kept, K", "per cent", (0.9, 72), (0, 102), log="x")
    chart.set(xticks=[1, 2, 5, 10, 20, 64], yticks=range(0, 101, 20))
    chart.line([(0.9, 10), (72, 10)], GUIDE, 1)
    chart.label((1.7, 5), "guessing", GUIDE)
    for row, (name, (color, dashes, marker)) in enumerate(_CURVES.items()):
        curve = [(K, right[name, K]) for K in COUNTS]
        chart.line(curve, color, 2.5, name=name, linestyle=dashes)
        chart.line([(14, 24 + 10 * row), (28, 24 + 10 * row)], color, 2.5, linestyle=dashes)
        chart.dots((20, 24 + 10 * row), color, 9, marker)
        chart.label((44, 24 + 10 * row), name, color)
    matrix.set(xlim=(0, 1), ylim=(0, 1), xlabel="read as", ylabel="written as")
    places, names = (np.arange(10) + 0.5) / 10, list("0123456789")
    matrix.set_xticks(places, names)
    matrix.set_yticks(1 - places, names)
    slide = count_slider(10)

    def draw(K: int, basis: str) -> str:
        chart.line([(K, 0), (K, 102)], INK, 1)
        for name, (color, _, marker) in _CURVES.items():
            chart.dots((K, right[name, K]), color, 10, marker, name=f"{name} at K")
        write(matrix, 0.5, 1.05, f"{basis}, K = {K}", size=TEXT_SIZE + 1)
        draw_counts(matrix, counts[basis, K], range(10))
        wrong = counts[basis, K] * (1 - np.eye(10, dtype=int))
        written, read = divmod(int(wrong.argmax()), 10)
        scores = ", ".join(f"{name} {right[name, K]:.1f}%" for name in BASES)
        return (
            f"From {numbers(K)}: {scores}.\nWith {basis}, {wrong.sum()} of {len(y_test)} are "
            f"misread. No slip is commoner than {written} read as {read} ({wrong.max()} times)."
        )

    return Explorer(
        sheet,
        draw,
        controls={"K": slide, "basis": basis_choice()},
        gestures=[Grip(chart, slide, lambda K: (K, 10))],
        play=2,
        alt="Three accuracy curves rise with the numbers kept and meet at 64. PCA rises first, "
        "then the DCT, then pixels. Beside them a confusion matrix gathers on its diagonal.",
    )
