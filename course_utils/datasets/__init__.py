"""Built-in data, generators, and loaders for a student's own photo or table."""

from course_utils.datasets.builtin import PHOTOS, digits, path, penguins, photo
from course_utils.datasets.generators import COLORS, clouds, noisy_colors
from course_utils.datasets.images import load_image, reduced
from course_utils.datasets.table import Table
from course_utils.datasets.table_loader import load_table

__all__ = [
    "COLORS",
    "PHOTOS",
    "Table",
    "clouds",
    "digits",
    "load_image",
    "load_table",
    "noisy_colors",
    "path",
    "penguins",
    "photo",
    "reduced",
]
