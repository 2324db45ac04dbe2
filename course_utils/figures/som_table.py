"""Lessons 06 and 07: the map of any table."""

from collections.abc import Generator, Sequence
from functools import cache, lru_cache

import numpy as np

from course_utils import datasets
from course_utils.explorer import Explorer, Panel, Sheet, slider, switch
from course_utils.explorer.lettering import abridged, fitting_size
from course_utils.explorer.style import AMOUNT, GUIDE, TEXT_SIZE, class_style
from course_utils.figures.catalog import live
from course_utils.figures.common_marks import class_dots, write
from course_utils.figures.common_tables import page_slider, pages, sample_rows
from course_utils.figures.som_marks import draw_u_matrix, lattice_panel
from course_utils.figures.som_survey import EPOCHS, Survey
from course_utils.kernels import som
from course_utils.kernels.arguments import Array

_MOST_DOTS = 500
_PLANES = 4
_SIDE, _PLANE_WIDTH = 290, 160


@live
def table_map(table: datasets.Table | None = None) -> Explorer:
    """A map of a table: its U-matrix, where the rows land, and a component plane per feature.

    The map learns from standardised features by the batch rule (from a sample, if there are very
    many rows), and never sees the labels. By default the table is the penguins.
    """
    table = datasets.penguins() if table is None else table
    survey = Survey(table)
    training = cache(survey.training)
    features = np.arange(survey.X.shape[1])
    if len(features) > _PLANES:
        features = survey.most_telling_first(training(True).at(EPOCHS).weights_)
    class_pages = pages(len(survey.names))
    ranks = range(len(features))
    feature_pages = [ranks[first : first + _PLANES] for first in ranks[::_PLANES]]
    dotted = sample_rows(survey.y, _MOST_DOTS)
    # Rows that share a winner are scattered over its square, or they would hide each other.
    scatter = np.random.default_rng(0).uniform(-0.44, 0.44, (dotted.sum(), 2))

    sheet = Sheet()
    borders = lattice_panel(sheet, (12, 34, _SIDE, _SIDE), "U-matrix: bright is far", survey.shape)
    landing = lattice_panel(sheet, (314, 34, _SIDE, _SIDE), "where the rows land", survey.shape)
    key = lattice_panel(sheet, (12, 330, 592, 75), "", (1, 1))
    places = [(626 + 168 * (n % 2), 34 + 190 * (n // 2), 150, 140) for n in range(_PLANES)]
    planes = [lattice_panel(sheet, place, "", survey.shape) for place in places]

    @lru_cache(maxsize=2 * (EPOCHS + 1))
    def reading(standardize: bool, epoch: int) -> tuple[Array, Array, float]:
        lattice = training(standardize).at(epoch)
        winners = lattice.winners(survey.X[dotted])
        return lattice.u_matrix(), winners, lattice.topographic_error(survey.X)

    def page_of(name: str, runs: Sequence[range]) -> range:
        return runs[controls[name].value if name in controls else 0]

    def draw_planes(lattice: som.SelfOrganizingMap) -> None:
        for plane, n in zip(planes, features[page_of("features", feature_pages)], strict=False):
            values = lattice.weights_[..., n]
            _draw_plane(plane, table.feature_names[n], values, survey.varies[n], survey.whole[n])

    def draw(epoch: int, standardize: bool) -> Generator[str, None, str]:
        for lattice in training(standardize).pauses(epoch):
            draw_u_matrix(borders, lattice.u_matrix())
            draw_planes(lattice)
            yield f"Training: epoch {lattice.epoch_} of {epoch}…"
        lattice = training(standardize).at(epoch)
        distances, winners, error = reading(standardize, epoch)
        draw_u_matrix(borders, distances)
        draw_planes(lattice)
        page = page_of("classes", class_pages)
        _draw_rows(landing, distances, winners[:, ::-1] + scatter, survey.y[dotted], page)
        _draw_key(key, survey.names, page)
        if not survey.varies.any():
            borders.notice("The rows are all the same, so there is nothing to map.")
        return _caption(len(table.X), survey, lattice, len(winners), error)

    controls = {
        "epoch": slider("epoch", EPOCHS, 0, EPOCHS),
        "standardize": switch("standardise", True),
    }
    for name, runs in (("features", feature_pages), ("classes", class_pages)):
        if len(runs) > 1:
            controls[name] = page_slider(name, runs)
    training(True).at(EPOCHS)
    return Explorer(
        sheet,
        draw,
        controls=controls,
        play=8,
        frames=16,
        alt="A map of a table, three ways. Bright ridges in the U-matrix divide clusters, dots "
        "show where the rows of each class land, and small planes show one feature each.",
    )


def _draw_rows(panel: Panel, distances: Array, spots: Array, y: Array, page: range) -> None:
    panel.picture(distances, (-2 * distances.max(), distances.max() or 1), "gray")
    panel.dots(spots[~np.isin(y, page)], GUIDE, 3, mew=0, name="other classes")
    class_dots(panel, spots, y, page, size=6 if len(y) > 100 else 9)


def _draw_key(key: Panel, names: Sequence[str], page: range) -> None:
    """Each class's marker and name, and a last entry for the classes on other pages."""
    entries = [(names[k], {"size": 9, **class_style(k)}) for k in page]
    if len(page) < len(names):
        entries.append(("the rest", {"size": 4, "color": GUIDE}))
    columns = -(-len(entries) // 3) if len(entries) > 3 else len(entries)
    width = key.bbox.width
    for place, (name, style) in enumerate(entries):
        row, column = divmod(place, columns)
        x, y = column / columns + 12 / width, 1 - (row + 0.5) / 3
        key.dots((x, y), transform=key.transAxes, **style)
        text = abridged(name, width / columns - 26, TEXT_SIZE - 1)
        write(key, x + 10 / width, y, text, f"name {place}", ha="left")


def _draw_plane(panel: Panel, name: str, values: Array, varies: bool, whole: bool) -> None:
    low, high = values.min(), values.max()
    varies = varies and high > low
    shares = (values - low) / (high - low) if varies else np.zeros_like(values)
    panel.picture(shares, (0, 1), AMOUNT, name=f"plane of {name}")
    size = max(fitting_size(str(name)[:200], _PLANE_WIDTH, TEXT_SIZE - 1), TEXT_SIZE - 3)
    write(panel, 0.5, 1.01, abridged(str(name), _PLANE_WIDTH, size), va="bottom", size=size)
    span = _span(low, high, whole) if varies else f"always {low:g}"
    size = fitting_size(span, _PLANE_WIDTH, TEXT_SIZE - 2)
    write(panel, 0.5, -0.01, span, f"span of {name}", va="top", size=size)


def _span(low: float, high: float, whole: bool) -> str:
    """The values at the dark and the bright end, with enough digits to tell them apart."""
    largest = max(abs(low), abs(high))
    if whole and high - low > 0.9 and largest < 1e8:
        return f"{low:z.0f} to {high:z.0f}"
    digits = 2 + int(np.ceil(np.log10(largest / (high - low)) + 0.3))
    if not 1e-3 < largest < 1e7:
        return f"{low:.{digits}g} to {high:.{digits}g}"
    decimals = max(digits - 1 - int(np.floor(np.log10(largest))), 0)
    return f"{low:z.{decimals}f} to {high:z.{decimals}f}"


def _caption(
    rows: int, survey: Survey, lattice: som.SelfOrganizingMap, dots: int, error: float
) -> str:
    used, features = survey.X.shape
    source = f"{used:,} row{'s' * (used > 1)}"
    if used < rows:
        source = f"a sample of {used:,} of {rows:,} rows"
    kind = "standardised" if lattice.standardize else "raw"
    notes = {
        f"Topographic error {error:.2f}.": survey.varies.any(),
        f"Dots show {dots:,} rows.": dots < used,
        "Planes: dark is low, bright is high": True,
    }
    order = "; most telling first." if features > _PLANES else "."
    return (
        f"Epoch {lattice.epoch_}: {survey.shape[0]}×{survey.shape[1]} nodes, {source}, "
        f"{features:,} {kind} feature{'s' * (features > 1)}.\n"
        + " ".join(note for note, applies in notes.items() if applies)
        + order
    )
