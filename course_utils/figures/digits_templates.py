"""Lesson 07: the classifier's parameters as pictures."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.explorer import Explorer, Sheet, StandIn, slider
from course_utils.explorer.style import DATA, DECODED, ERROR, INK, TEXT_SIZE, WEIGHTS
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import outline, write
from course_utils.figures.digits_marks import (
    basis_choice,
    count_slider,
    draw_ink,
    draw_signed,
    shelf,
)
from course_utils.figures.digits_study import split, trained_reader
from course_utils.kernels import reading


@live
def class_templates(pixel_templates: Callable[..., Any] | None = None) -> Explorer:
    """Each class's mean digit and its template, and how one held-out digit scores on each."""
    yours = StandIn(pixel_templates, reading.pixel_templates)
    X_train, X_test, y_train, y_test = split()
    sheet = Sheet(410)
    means = shelf(sheet, 32, "mean of\nthe class", DATA)
    templates = shelf(sheet, 120, "template", WEIGHTS)
    evidence = shelf(sheet, 246, "")
    example = sheet.panel(78, 246, 78, 78).frame("", (1, 1))
    draw_ink(means, np.array([X_train[y_train == k].mean(axis=0) for k in range(10)]), 10)
    for k in range(10):
        write(means, (k + 0.5) / 10, 1.17, str(k), size=TEXT_SIZE + 1)
    write(example, 0.5, 1.17, "one digit", size=TEXT_SIZE, color=DATA)
    evidence_title = "its ink times each template: orange counts for the class, purple against"
    write(evidence, 0.5, 1.17, evidence_title, size=TEXT_SIZE)
    write(evidence, -0.015, -0.22, "sum + bias", ha="right", size=TEXT_SIZE)

    def draw(K: int, basis: str, row: int) -> str:
        reader, x, written = trained_reader(basis, K), X_test[row], y_test[row]
        A, a = yours(reader.mean, reader.C, reader.model.weights_, reader.model.bias_)
        scores = x @ A + a
        read = scores.argmax()
        draw_signed(templates, A.T, 10, "templates")
        draw_ink(example, x[None])
        draw_signed(evidence, A.T * x, 10, "evidence")
        color = DECODED if read == written else ERROR
        outline(evidence, (read, 0), color=color, name="read")
        for k, score in enumerate(scores):
            text = (f"{score:z.1f}" if abs(score) < 1e3 else f"{score:.0e}").replace("-", "−")
            shade = color if k == read else INK
            write(evidence, (k + 0.5) / 10, -0.22, text, f"score {k}", color=shade, size=TEXT_SIZE)
        gap = np.abs(scores - reader.model.scores(reader.encode([x]))[0]).max()
        verdict = (
            "are the classifier's own" if gap < 1e-4 else f"miss the classifier's by {gap:.2g}"
        )
        return f"This {written} scores highest on template {read}. The scores {verdict}."

    misread = np.flatnonzero(trained_reader("PCA", 10).predict(X_test) != y_test)
    return Explorer(
        sheet,
        draw,
        controls={
            "K": count_slider(10),
            "basis": basis_choice(),
            "row": slider("held-out digit", 0, 0, len(X_test) - 1),
        },
        presets={"A misread digit": {"row": int(misread[0])}},
        yours=yours,
        alt="The mean digit of each class above its template, which is orange where ink counts "
        "for the class and purple where it counts against. The middle of the 0 is purple.",
    )
