"""The account that `load_table` gives of what it used and what it left out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence


class Report:
    def __init__(self) -> None:
        self.lines: defaultdict[str, list[int]] = defaultdict(list)
        self.columns: defaultdict[str, list[str]] = defaultdict(list)
        self.notes: list[str] = []

    def drop_lines(self, lines: Iterable[int], reason: str) -> None:
        for line in lines:
            self.lines[reason].append(int(line))

    def drop_column(self, name: str, reason: str) -> None:
        self.columns[reason].append(name.removeprefix("column "))

    def __str__(self) -> str:
        parts = [
            f"{counted(len(lines), 'row')} {reason} "
            f"({'line' if len(lines) == 1 else 'lines'} {listed(sorted(lines))})"
            for reason, lines in self.lines.items()
        ] + [
            f"{'column' if len(names) == 1 else 'columns'} {listed(names)} ({reason})"
            for reason, names in self.columns.items()
        ]
        left_out = [f"Left out: {'; '.join(parts)}."] if parts else []
        return " ".join(left_out + self.notes)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def listed(items: Sequence[object], most: int = 6) -> str:
    """
    >>> listed(range(10), most=3)
    '0, 1, 2 and 7 more'
    """
    shown = ", ".join(short(str(item)) for item in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def short(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:61])
    return printable if len(text) <= 60 else printable[:57] + "..."
