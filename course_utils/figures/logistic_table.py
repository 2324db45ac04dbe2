"""Lessons 05 and 07: the classifier on any labelled table."""

from collections.abc import Generator
from functools import lru_cache

import numpy as np

from course_utils import datasets
from course_utils.explorer import Explorer, Panel, Sheet, menu, stops, switch
from course_utils.explorer.lettering import abridged
from course_utils.explorer.style import ERROR, FAINT, TEXT_SIZE, class_style
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import class_dots, write
from course_utils.figures.common_tables import page_slider, pages, sample_rows
from course_utils.figures.logistic_confusion import draw_counts, name_classes
from course_utils.figures.logistic_marks import PENALTIES, shade_regions, write_ticks
from course_utils.figures.logistic_study import Study, Verdict
from course_utils.kernels import separation
from course_utils.kernels.arguments import Array

_MOST_DOTS = 400


@live
def table_classifier(table: datasets.Table | None = None, all_features: bool = True) -> Explorer:
    """Decision regions over two features of a table, and the confusion matrix of held-out rows.

    The classifier learns from three quarters of the rows (of a sample, if there are very many),
    and from `all_features` or only the two on show. By default the table is the penguins.
    """
    table = datasets.penguins() if table is None else table
    study = Study(table)
    runs = pages(len(study.names))
    dotted = sample_rows(study.y, _MOST_DOTS * len(runs))
    sheet = Sheet()
    plane, matrix = sheet.panel(80, 34, 370, 306), sheet.panel(626, 34, 324, 306)
    for panel in (plane, matrix):
        panel.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[])
        panel.spines[:].set_visible(True)
    write(matrix, 0.5, 1.05, "held-out rows", size=TEXT_SIZE + 1)
    write(matrix, -0.03, 1.05, "true class", ha="right", size=TEXT_SIZE)
    write(matrix, 0.5, -0.18, "predicted class", size=TEXT_SIZE)

    latest = None

    @lru_cache(maxsize=32)
    def trained(names: tuple[str, ...], l2: float) -> tuple[Array, Verdict]:
        inputs = np.column_stack([study.axes[name] for name in names]) if names else study.X
        return inputs, study.judge(inputs, l2)

    def draw(
        l2: float, across: str, up: str, all_features: bool, page: int
    ) -> Generator[str, None, str]:
        nonlocal latest
        shown = (across,) if across == up else (across, up)
        recipe = (() if all_features else shown, l2)
        if study.slow and recipe != latest:
            _draw_rows(plane, study, across, up, dotted, runs[page])
            name_classes(matrix, study.names, runs[page])
            yield "Training…"
        (inputs, verdict), latest = trained(*recipe), recipe
        spots = _draw_rows(plane, study, across, up, dotted, runs[page])
        scores = verdict.model.scores(inputs[~study.held_out])
        weights, bias = separation.flattened(spots[~study.held_out] * [1, across != up], scores)
        colors = [class_style(k)["color"] if k in runs[page] else FAINT for k in range(len(bias))]
        shade_regions(plane, weights, bias, colors)
        missed = dotted & study.held_out & (verdict.guesses != study.y)
        missed &= np.isin(study.y, runs[page])
        plane.dots(spots[missed].clip(0.01, 0.99), ERROR, 12, hollow=True, name="missed", mew=1.5)
        name_classes(matrix, study.names, runs[page])
        draw_counts(matrix, verdict.counts, runs[page])
        hidden = all_features and not set(study.features) <= set(shown)
        return _caption(table, study, verdict, hidden)

    def draw_only_page(
        l2: float, across: str, up: str, all_features: bool
    ) -> Generator[str, None, str]:
        return draw(l2, across, up, all_features, 0)

    choices = _menu_options(list(study.axes))
    controls = {
        "across": menu("across", choices, study.best[0]),
        "up": menu("up", choices, study.best[1]),
        "all_features": switch("learn from all features", all_features),
        "l2": stops("penalty λ", PENALTIES, 1e-4),
    }
    if len(runs) > 1:
        controls["page"] = page_slider("classes", runs)
    return Explorer(
        sheet,
        draw if len(runs) > 1 else draw_only_page,
        controls=controls,
        scrub="l2",
        alt="The rows of a table as dots over straight-edged decision regions, with held-out "
        "mistakes ringed. In the confusion matrix beside them, right answers lie on the diagonal.",
    )


def _draw_rows(plane: Panel, study: Study, across: str, up: str, rows: Array, page: range) -> Array:
    """Plot these rows, and return every row's place. The panel runs from 0 to 1 each way."""
    x = _along(plane, "x", study.axes[across])
    write(plane, 0.5, -0.14, abridged(across, 360) + " →", size=TEXT_SIZE)
    if up == across:
        jitter = np.random.default_rng(0).uniform(0.2, 0.8, len(x))
        y, title = (study.y - page[0] + jitter) / len(page), "one band for each class"
    else:
        y, title = _along(plane, "y", study.axes[up]), "↑ " + abridged(up, 380)
    write(plane, -0.08, 1.05, title, ha="left", size=TEXT_SIZE)
    spots = np.c_[x, y]
    class_dots(plane, spots[rows].clip(0.01, 0.99), study.y[rows], page)
    return spots


def _along(plane: Panel, axis: str, values: Array) -> Array:
    """Number one side of the panel to suit `values`, and return their places along it."""
    least, low, high, most = np.quantile(values, [0, 0.02, 0.98, 1], method="nearest")
    if high > low:  # a wild value waits at the edge, and does not squash the rest
        least, most = max(least, 2 * low - high), min(most, 2 * high - low)
    margin = 0.05 * (most - least) or max(abs(most) / 10, 1)
    margin = max(margin, 1e-12 * abs(most))
    write_ticks(plane, axis, least - margin, most + margin)
    return (values - least + margin) / (most - least + 2 * margin)


def _caption(table: datasets.Table, study: Study, verdict: Verdict, hidden: bool) -> str:
    right, tested = np.trace(verdict.counts), verdict.counts.sum()
    features = len(verdict.model.weights_)
    source = f"{len(study.y) - tested:,} rows and {features:,} feature{'s' * (features > 1)}"
    if len(study.y) < len(table.X):
        source = source.replace("rows", "sampled rows")
    notes = {
        "Rings mark held-out mistakes.": right < tested,
        "Regions assume typical values for the features not shown.": hidden,
    }
    return (
        f"Trained on {source}: {right:,} of {tested:,} held out are right ({right / tested:.1%}).\n"
        + " ".join(note for note, applies in notes.items() if applies)
    ).strip()


def _menu_options(names: list[str]) -> dict[str, str]:
    options = {abridged(name, 240): name for name in names}
    if len(options) == len(names):
        return options
    return {f"{n}. {abridged(name, 240)}": name for n, name in enumerate(names, start=1)}
