"""The label column, as classes."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from course_utils.datasets.cells import NO_LABEL, bare, fold, form_of
from course_utils.datasets.files import Unusable
from course_utils.datasets.report import Report, listed, short
from course_utils.kernels.arguments import Array

MAX_LABEL_LENGTH = 200


def has_label(cells: Sequence[str]) -> Array:
    spellings = set(cells)
    blank = NO_LABEL if "+" in spellings else NO_LABEL | {"-", "–", "—"}
    absent = {cell for cell in spellings if fold(cell) in blank}
    return np.array([cell not in absent for cell in cells])


def as_classes(cells: list[str], report: Report) -> Array:
    """Numbers if every label is one, else words, each class in its most common spelling."""
    counts = Counter(cells)
    numbers = _as_numbers(list(counts))
    if numbers is not None:
        return np.array([numbers[cell] for cell in cells])
    if len(longest := max(counts, key=len)) > MAX_LABEL_LENGTH:
        raise Unusable(
            f"the label {short(longest)!r} is past the limit of {MAX_LABEL_LENGTH} characters. "
            "Pass label= a column of class names."
        )
    usual: dict[str, str] = {}
    spelling = {
        cell: usual.setdefault(fold(cell), " ".join(cell.split()))
        for cell, _ in counts.most_common()
    }
    if changed := [f"{cell!r} as {name!r}" for cell, name in spelling.items() if cell != name]:
        report.notes.append(f"Read {listed(changed, 3)}.")
    sizes = Counter(spelling[cell] for cell in cells)
    stems = Counter(map(bare, sizes))
    if alike := [repr(name) for name in sizes if stems[bare(name)] > 1]:
        report.notes.append(f"{listed(alike, 4)} look alike, but are separate classes.")
    lone = [repr(name) for name, size in sizes.items() if size == 1]
    if 0 < len(lone) < len(cells) / 4:
        report.notes.append(f"Check the spelling of {listed(lone, 3)}: one row only.")
    return np.array([spelling[cell] for cell in cells])


def _as_numbers(spellings: list[str]) -> dict[str, float] | None:
    numbers = {}
    for cell in spellings:
        form = form_of(cell)
        if form is None or form.unit or (form.ambiguous and "," in cell):
            return None
        numbers[cell] = form.value(cell, next(iter(form.readings)))
    if not all(abs(number) < 2**53 for number in numbers.values()):
        return None
    if all(number.is_integer() for number in numbers.values()):
        return {cell: int(number) for cell, number in numbers.items()}
    # Sections 1.1 and 1.10 are different classes.
    return numbers if len(set(numbers.values())) == len(numbers) else None
