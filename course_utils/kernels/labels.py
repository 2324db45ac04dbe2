"""Class labels: words or numbers on the outside, positions 0 to K - 1 on the inside."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels.arguments import Array

MAX_CLASSES = 1_000
MAX_TARGETS = 50_000_000  # points times classes


def as_labels(values: ArrayLike, name: str = "y", points: int | None = None) -> Array:
    """A `(P,)` array of labels, none missing, with `P == points` if that is given."""
    if values is None:
        raise ValueError(f'{name} is None. Pass labels, as from load_table(path, label="column").')
    try:
        labels = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of unequal length. Pass one label per point.") from None
    if labels.dtype.kind == "U" and not isinstance(values, np.ndarray):
        labels = np.asarray(values, dtype=object)  # or ["a", nan] would become ["a", "nan"]
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1 or labels.size == 0:
        raise ValueError(
            f"{name} has shape {labels.shape}. Pass one label per point, shape (P,); "
            "for one-hot rows, pass their argmax(axis=1)."
        )
    if points is not None and len(labels) != points:
        raise ValueError(
            f"{name} has {len(labels):,} labels for {points:,} points. Pass one label per point."
        )
    if labels.dtype == object:
        labels = _of_one_type(labels, name)
    missing = _missing(labels)
    if missing.any():
        raise ValueError(
            f"{name} has a missing label, first at position {missing.argmax()}. "
            "Drop those rows or label them."
        )
    return labels


def _of_one_type(labels: Array, name: str) -> Array:
    """Python objects as an array of words or of numbers, with blanks for the missing ones."""
    items = labels.tolist()
    if set(map(type, items)) == {str}:
        return np.array(items)
    # NaN and NaT differ from themselves, and pandas' NA will not say.
    absent = [item is None or str(item == item) != "True" for item in items]
    if any(absent):
        return np.where(absent, "", "present")
    if len({isinstance(item, str) for item in items}) > 1:
        raise ValueError(f"{name} mixes words and numbers. Write every label in the same way.")
    return np.array(items)


def _missing(labels: Array) -> Array:
    if labels.dtype.kind == "U":
        return (labels == "") | np.strings.isspace(labels)
    return ~np.isfinite(labels) if labels.dtype.kind in "fmM" else np.zeros(1, bool)


def classes_of(labels: Array, name: str = "y") -> Array:
    """The distinct labels, sorted."""
    ordered = np.sort(labels)  # with few classes, several times faster than np.unique
    classes = np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"{name} has {len(classes):,} different labels, and the limit is {MAX_CLASSES:,}. "
            "If it is a measurement or an ID, choose a column of categories."
        )
    return classes


def positions(labels: Array, classes: Array, name: str = "y") -> Array:
    """Where each label stands in `classes`, which may be in any order.

    >>> positions(np.array([70, 3, 70]), np.array([3, 10, 70])).tolist()
    [2, 0, 2]
    """
    if len(np.unique(classes)) < len(classes):
        raise ValueError("classes holds a label twice. List each class once.")
    order = np.argsort(classes)
    found = order[np.searchsorted(classes[order], labels).clip(max=len(classes) - 1)]
    unknown = classes[found] != labels
    if unknown.any():
        raise ValueError(
            f"{name} holds {labels[unknown].tolist()[0]!r}, which is not among the classes "
            f"{np.array2string(classes, threshold=12)}. Pass labels from those classes."
        )
    return found


def require_comparable(labels: Array, others: Array, name: str, other_name: str) -> None:
    if (labels.dtype.kind == "U") != (others.dtype.kind == "U"):
        raise ValueError(
            f"Of {name} and {other_name}, one holds words and the other numbers. "
            "Write the labels in the same way in both."
        )


def one_hot(y: ArrayLike, classes: ArrayLike | None = None) -> Array:
    """Targets: a row for each label, with 1 in the column of its class and 0 elsewhere.

    Parameters
    ----------
    y : (P,) words or numbers
    classes : (K,) the label of each column; by default the distinct labels, sorted

    Returns
    -------
    T : (P, K)

    Examples
    --------
    >>> one_hot(["dog", "cat", "dog"])
    array([[0., 1.],
           [1., 0.],
           [0., 1.]])
    """
    labels = as_labels(y)
    if classes is None:
        return memberships(labels, classes_of(labels)).astype(float)
    columns = as_labels(classes, "classes")
    require_comparable(labels, columns, "y", "classes")
    return memberships(positions(labels, columns), np.arange(len(columns))).astype(float)


def memberships(labels: Array, classes: Array) -> Array:
    """Whether each label is each class, `(P, K)`, stored class by class."""
    if len(labels) * len(classes) > MAX_TARGETS:
        raise ValueError(
            f"y has {len(labels):,} labels in {len(classes):,} classes, and their product is "
            f"limited to {MAX_TARGETS:,}. Pass a sample of the rows."
        )
    return (classes[:, None] == labels).T
