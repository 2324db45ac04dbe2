"""A file's rows of text, with nothing yet decided about what they mean, and their limits."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from course_utils.datasets.files import Unusable

MAX_BYTES = 100_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 10_000_000
SAVE_AGAIN = "Save the table as .xlsx or CSV."


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    def pick(self, columns: list[int]) -> list[str]:
        return [self.cells[i] for i in columns if i < len(self.cells)]


@dataclass
class Sheet:
    """The rows that are not blank. A text file has a `separator`; a workbook's sheet, a `name`."""

    rows: list[Row]
    separator: str | None = None
    name: str | None = None
    notes: list[str] = field(default_factory=list)


class Budget:
    """Counts a file's cells as they are read, to refuse it before they fill the memory."""

    cells = 0

    def spend(self, cells: int) -> None:
        self.cells += cells
        limit_cells(self.cells)

    def rows(self, lines: Iterable[tuple[int, list[str]]]) -> list[Row]:
        rows = []
        for line, cells in lines:
            self.spend(len(cells) or 1)
            if len(cells) > MAX_COLUMNS:
                raise too_large(f"{MAX_COLUMNS:,} columns")
            cells = list(map(str.strip, cells))
            if any(cells):
                rows.append(Row(line, cells))
            if len(rows) > MAX_ROWS + 1:  # the header is no row of data
                raise too_large(f"{MAX_ROWS:,} rows")
        return rows


def limit_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise too_large(f"{MAX_CELLS:,} cells")


def too_large(limit: str) -> Unusable:
    return Unusable(f"the table is past the limit of {limit}. Save a part of it.")
