"""`load_image` beside Pillow and `load_table` beside pandas, on clean files that all can read."""

import io
from collections.abc import Iterator
from contextlib import redirect_stdout

import numpy as np
import pandas as pd
from PIL import Image, ImageOps

from benchmarks.timing import Row, race
from course_utils import datasets
from course_utils.kernels.arguments import Array

PHOTOS = [(1265, 949), (4000, 3000)]
TABLES = [("CSV", 300), ("CSV", 10_000), ("CSV", 100_000), ("xlsx", 300), ("xlsx", 3_000)]


def image_row(width: int, height: int) -> Row:
    file = io.BytesIO()
    Image.open(datasets.path("coffee.png")).resize((width, height)).save(file, "JPEG")

    def pillow() -> Array:
        return np.asarray(ImageOps.exif_transpose(Image.open(file))).astype(float)

    np.testing.assert_array_equal(datasets.load_image(file, color=True), pillow())
    work = f"`load_image`, colour JPEG of {width}x{height}"
    return race(work, lambda: datasets.load_image(file, color=True), {"Pillow": pillow})


def table_row(kind: str, P: int) -> Row:
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(50, 10, (P, 8)).round(2)).add_prefix("x")
    frame["species"] = rng.choice(["Adelie", "Gentoo"], P)
    file = io.BytesIO()
    write, read = (frame.to_csv, pd.read_csv) if kind == "CSV" else (frame.to_excel, pd.read_excel)
    write(file, index=False)

    def ours() -> Array:
        with redirect_stdout(io.StringIO()):
            return datasets.load_table(file, "species").X

    def pandas() -> Array:
        file.seek(0)
        return read(file).drop(columns="species").to_numpy()

    np.testing.assert_allclose(ours(), pandas())
    return race(f"`load_table`, {kind} of {P:,} rows and 9 columns", ours, {"pandas": pandas})


def rows() -> Iterator[Row]:
    for size in PHOTOS:
        yield image_row(*size)
    for table in TABLES:
        yield table_row(*table)
