"""Finding the rows that hold totals, means and the like rather than a point."""

import re
from collections import defaultdict

import numpy as np

from course_utils.datasets.columns import Column
from course_utils.kernels.arguments import Array

WORDS = (
    r"(?:sub-?)?total[se]?|sum|summe|gesamt|insgesamt|totaal|somme|suma|means?|averages?|avg|median"
    r"|mittelwert|durchschnitt|moyenne|promedio|std(?:\.? ?dev)?|st\.? ?dev|standard deviation|count"
)
MENTIONS_SUMMARY = re.compile(rf"\b({WORDS}|sd|min|max|minimum|maximum|all|overall)\b", re.I)
IS_SUMMARY = re.compile(rf"(grand |overall |column )?({WORDS})\.? ?(:|\(.*\))?", re.I)


def summary_rows(columns: list[Column], numeric: list[Column]) -> Array:
    """A mask of the rows that sum up other rows.

    A lone "Total" is taken at its word. A class called "average" or a dog called Max is not:
    then the row's numbers must really be the sum, mean or extreme of the others.
    """
    values = np.column_stack([column.values for column in numeric])
    found = np.zeros(len(values), bool)
    for column in columns:
        by_word = defaultdict(list)
        text = np.flatnonzero(~column.is_number).tolist()
        mentions = {cell: MENTIONS_SUMMARY.search(cell) for cell in {column.cells[i] for i in text}}
        for i in text:
            if mention := mentions[column.cells[i]]:
                by_word[mention[0].lower()].append(i)
        ordinary = ~found
        ordinary[[i for rows in by_word.values() for i in rows]] = False
        for rows in by_word.values():
            lone = len(rows) == 1 and IS_SUMMARY.fullmatch(column.cells[rows[0]])
            if lone or _all_sum_up(rows, values, ordinary):
                found[rows] = True
    for last in np.flatnonzero(~found)[:-3:-1]:  # a sum and a mean may lack any name
        others = ~found
        others[last:] = False
        words = [column for column in columns if column not in numeric and column.is_filled.any()]
        nameless = not any(column.is_filled[last] for column in words)
        found[last] = _is_bare_summary(values[last], values[others], nameless)
    return found


def _all_sum_up(rows: list[int], values: Array, ordinary: Array) -> bool:
    """Whether each row sums up the block above it, or the whole table."""
    for previous, row in zip([0, *rows], rows, strict=False):
        block = values[previous:row][ordinary[previous:row]]
        if not (
            _sums_up(values[row], block, len(rows) > 1) or _sums_up(values[row], values[ordinary])
        ):
            return False
    return True


def _sums_up(row: Array, block: Array, single_will_do: bool = False) -> bool:
    known = np.isfinite(row) & np.isfinite(block).any(axis=0)
    if len(block) < (1 if single_will_do else 2) or not known.any():
        return False
    row, block = row[known], block[:, known]
    spread = np.nanstd(block, axis=0) * np.sqrt(len(block) / max(len(block) - 1, 1))
    statistics = (np.nansum, np.nanmean, np.nanmedian, np.nanmin, np.nanmax)
    results = [spread, *(statistic(block, axis=0) for statistic in statistics)]
    return any(np.isclose(row, result, rtol=0.005, atol=0.005).mean() > 0.7 for result in results)


def _is_bare_summary(row: Array, block: Array, nameless: bool) -> bool:
    known = np.isfinite(row) & np.isfinite(block).any(axis=0) & (row != 0)
    row, block = row[known], block[:, known]
    if len(block) < 3 or block.size < 6:
        return False
    # Small whole numbers add up by chance.
    fractions = (row % 1).any()
    if np.allclose(row, np.nansum(block, axis=0), rtol=1e-4):
        return bool(fractions or np.abs(row).max() > 20)
    mean, spread = np.nanmean(block, axis=0), np.nanstd(block, axis=0)
    return bool(nameless and fractions and len(row) > 1 and (abs(row - mean) < spread / 100).all())
