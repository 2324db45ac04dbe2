"""The shape in which every table reaches a lesson."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Points `X` of shape `(P, N)`, their `P` labels `y` (or None) and the `N` feature names.

    `report` says which rows and columns of the file were used, and which were left out and why.
    """

    X: NDArray[Any]
    y: NDArray[Any] | None
    feature_names: list[str]
    label_name: str | None = None
    report: str = ""

    def __repr__(self) -> str:
        rows, features = self.X.shape
        return f"Table({rows} rows, {features} features, label={self.label_name!r})"
