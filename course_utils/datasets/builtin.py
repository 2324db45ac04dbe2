"""The photos and tables that ship with the course. CREDITS.md beside them names their makers."""

from importlib.resources import files
from pathlib import Path

import numpy as np

from course_utils.datasets.images import load_image
from course_utils.datasets.table import Table
from course_utils.kernels.arguments import Array, require_choice

PHOTOS = ("camera", "coffee", "chelsea")


def path(filename: str) -> Path:
    """Where a shipped file is, such as `"penguins.csv"` or `"chelsea.png"`."""
    folder = Path(str(files("course_data")))
    shipped = sorted(
        file.name for file in folder.iterdir() if file.suffix in (".csv", ".png", ".md")
    )
    require_choice(filename, "filename", tuple(shipped))
    return folder / filename


def photo(name: str = "camera", color: bool = False) -> Array:
    """A photo as floats on 0..255: `"camera"` (taken in grey), `"coffee"` or `"chelsea"` (a cat).

    >>> photo().shape, photo("chelsea", color=True).shape
    ((512, 512), (300, 451, 3))
    """
    require_choice(name, "name", PHOTOS)
    return load_image(path(f"{name}.png"), color)


def penguins() -> Table:
    """Four body measurements, and the species, of the 342 Palmer penguins that were measured.

    >>> penguins()
    Table(342 rows, 4 features, label='species')
    """
    header, rows = _read("penguins.csv")
    measurements = slice(2, 6)
    rows = rows[(rows[:, measurements] != "NA").all(axis=1)]
    species = np.array(rows[:, 0].tolist())
    return Table(rows[:, measurements].astype(float), species, header[measurements], header[0])


def digits() -> Table:
    """Handwritten digits: each row is an 8×8 picture, with ink from 0 to 16.

    >>> digits().X.shape
    (1797, 64)
    """
    header, rows = _read("digits.csv", int)
    return Table(rows[:, :-1].astype(float), rows[:, -1].copy(), header[:-1], header[-1])


def _read(filename: str, dtype: type = str) -> tuple[list[str], Array]:
    header, *lines = path(filename).read_text(encoding="utf-8").splitlines()
    return header.split(","), np.loadtxt(lines, dtype=dtype, delimiter=",")
