"""Finding the rows that hold totals, means and the like rather than a point."""

import re
from collections import defaultdict

import numpy as np

from course_utils.datasets.columns import Column
from course_utils.kernels.arguments import Array

TOTALS = r"(?:sub-?)?total[se]?|sum(?:s|me|a|ma)?|(?:ins)?gesamt\w*|totaal|som(?:me|a|ma)|ergebnis"
AVERAGES = (
    r"means?|averages?|avg|median|mittelwert|durchschnitt|moyenne|promedio|gemiddelde"
    r"|std(?:\.? ?dev)?|st\.? ?dev|standard (?:deviation|error)|variance|count"
)
ALSO_NAMES = r"s\.?d|sem?|min|max|minimum|maximum|range|var|mode|m[eé]dia|n|all|overall|summary"
MENTIONS_SUMMARY = re.compile(rf"\b({TOTALS}|{AVERAGES}|{ALSO_NAMES})\b", re.I)
IS_TOTAL, IS_AVERAGE = (
    re.compile(rf"(grand |overall |column )?({words})\.? ?(:|\(.*\))?", re.I)
    for words in (TOTALS, AVERAGES)
)


def summary_rows(columns: list[Column], numeric: list[Column]) -> Array:
    """A mask of the rows that sum up other rows.

    A lone "Total" is taken at its word, and so is a lone "Mean" at the bottom. A class called
    "average" or a dog called Max is not: its numbers must really sum up the other rows.
    """
    values = np.column_stack([column.values for column in numeric])
    values[np.abs(values) > 1e150] = np.nan  # their squares would overflow
    found = np.zeros(len(values), bool)
    for column in columns:
        found |= _named_summaries(column, values, ~found)
    words = [column for column in columns if column not in numeric and column.is_filled.any()]
    # A sum and a mean may have no name, or one in any language.
    for row in [*np.flatnonzero(~found)[:-3:-1].tolist(), 0]:
        others = ~found
        others[slice(row, None) if row else 0] = False
        unique = all(not c.is_filled[row] or c.cells.count(c.cells[row]) == 1 for c in words)
        nameless = bool(words) and not any(column.is_filled[row] for column in words)
        found[row] |= _is_sum(values[row], values[others]) or (
            row > 0 and unique and _is_mean(values[row], values[others], nameless)
        )
    return found


def _named_summaries(column: Column, values: Array, unclaimed: Array) -> Array:
    text = np.flatnonzero(~column.is_number).tolist()
    mentions = {cell: MENTIONS_SUMMARY.search(cell) for cell in {column.cells[i] for i in text}}
    by_word = defaultdict(list)
    for i in text:
        if mention := mentions[column.cells[i]]:
            by_word[mention[0].lower()].append(i)
    if not by_word:
        return np.zeros(len(values), bool)
    ordinary = unclaimed.copy()
    ordinary[[i for rows in by_word.values() for i in rows]] = False
    below = ~np.logical_or.accumulate(ordinary[::-1])[::-1]
    found = np.zeros(len(values), bool)
    for rows in by_word.values():
        cell = column.cells[rows[0]]
        at_its_word = IS_TOTAL.fullmatch(cell) or (below[rows[0]] and IS_AVERAGE.fullmatch(cell))
        found[rows] = bool(len(rows) == 1 and at_its_word) or _all_sum_up(rows, values, ordinary)
    # Under the table, "Mean" vouches for the "SD" and "N" around it.
    if ordinary.any() and (found & below).any():
        for rows in by_word.values():
            found[rows] |= below[rows] & (len(rows) == 1)
    return found


def _all_sum_up(rows: list[int], values: Array, ordinary: Array) -> bool:
    """Whether each row sums up the block above it; the last may sum up the whole table."""
    for previous, row in zip([0, *rows], rows, strict=False):
        block = values[previous:row][ordinary[previous:row]]
        if _sums_up(values[row], block, subtotal=len(rows) > 1):
            continue
        if row != rows[-1] or not _sums_up(values[row], values[ordinary], subtotal=False):
            return False
    return True


def _sums_up(row: Array, block: Array, subtotal: bool) -> bool:
    row, block = _comparable(row, block)
    if len(block) < (1 if subtotal else 2) or len(row) == 0:
        return False
    spread = np.nanstd(block, axis=0) * np.sqrt(len(block) / max(len(block) - 1, 1))
    statistics = (np.nansum, np.nanmean, np.nanmedian, np.nanmin, np.nanmax)
    results = [spread, np.isfinite(block).sum(axis=0)]
    results += [statistic(block, axis=0) for statistic in statistics]
    # As far as rounding for display goes, but never far beside the spread.
    rounding = np.where(row % 1 == 0, 0.5, np.where(row == row.round(1), 0.05, 0.005))
    slack = np.minimum(rounding, spread / 4) + 1e-6 * abs(row)
    return any((abs(row - result) <= slack).mean() > 0.7 for result in results)


def _is_sum(row: Array, block: Array) -> bool:
    row, block = _comparable(np.where(row == 0, np.nan, row), block)
    if len(block) < 3 or block.size < 6 or not np.allclose(row, np.nansum(block, axis=0), 1e-4):
        return False
    return bool((row % 1).any() or np.abs(row).max() > 20)  # small whole numbers add up by chance


def _is_mean(row: Array, block: Array, nameless: bool) -> bool:
    """A row with a name of its own must be closer than one that lacks the name others have."""
    row, block = _comparable(row, block)
    if len(block) < 3 or not (row % 1).any():
        return False
    mean, spread = np.nanmean(block, axis=0), np.nanstd(block, axis=0)
    varies = np.nanmax(block, axis=0) > np.nanmin(block, axis=0)
    close = abs(row - mean) <= spread / (20 if nameless else 100)
    return bool(varies.sum() >= 2 and close[varies].all())


def _comparable(row: Array, block: Array) -> tuple[Array, Array]:
    """Both, in the columns where both have numbers."""
    known = np.isfinite(row) & np.isfinite(block).any(axis=0)
    return row[known], block[:, known]
