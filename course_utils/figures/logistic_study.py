"""A table made ready for a live figure: sampled, split, and classified on request."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from course_utils.datasets import Table
from course_utils.figures.common_tables import points_of, sample_rows
from course_utils.kernels import logistic, separation
from course_utils.kernels.arguments import Array
from course_utils.kernels.labels import as_labels, classes_of, positions

_WORK = 1_500_000  # about rows × classes × features: what can be fitted while a slider moves
_FEWEST_ROWS = 5_000
_FEW_FEATURES = 10
_BLEND_PENALTY = 0.1


@dataclass(frozen=True)
class Verdict:
    """One classifier: its guess for every row, and how the held-out rows fared."""

    model: logistic.SoftmaxClassifier
    guesses: Array
    counts: Array


class Study:
    """`X` and class numbers `y` of the rows in use, of which `held_out` marks a quarter.

    `axes` maps a name to one number per row: each feature and, if there are many, the blends of
    all of them that a classifier finds most telling. `best` names two that are worth plotting.
    """

    def __init__(self, table: Table) -> None:
        X, labels = _labelled_points(table)
        classes = classes_of(labels, _label_of(table))
        _require_repeats(table, classes)
        y = positions(labels, classes)
        self.names = [str(label) for label in classes.tolist()]
        rows = sample_rows(y, max(_FEWEST_ROWS, _WORK // (len(classes) * (X.shape[1] + 20))))
        self.X, self.y = X[rows], y[rows]
        numbers = np.arange(len(self.y))
        self.held_out = np.isin(numbers, logistic.train_test_split(numbers[:, None], self.y)[1])
        self.slow = self.X.size * len(classes) > 5 * _WORK

        self.features = features = _distinct(table.feature_names)
        pair = separation.telling_features(self.X[~self.held_out], self.y[~self.held_out])
        blends = self._blends() if len(features) > _FEW_FEATURES else {}
        self.axes = blends | dict(zip(features, self.X.T, strict=True))
        self.best = [*blends, *(features[column] for column in pair)][:2]

    def judge(self, inputs: Array, l2: float) -> Verdict:
        """Train on the rows of `inputs` that are not held out."""
        model = logistic.SoftmaxClassifier(l2).fit(inputs[~self.held_out], self.y[~self.held_out])
        guesses = model.predict(inputs)
        truth = self.y[self.held_out]
        counts = logistic.confusion_matrix(truth, guesses[self.held_out], model.classes_)
        return Verdict(model, guesses, counts)

    def _blends(self) -> dict[str, Array]:
        scores = self.judge(self.X, _BLEND_PENALTY).model.scores(self.X)
        blends = scores @ separation.score_directions(scores[~self.held_out])
        return {f"blend {n} of all features": blend for n, blend in enumerate(blends.T, start=1)}


def _labelled_points(table: Table) -> tuple[Array, Array]:
    X = points_of(table)
    if table.y is None:
        raise ValueError(
            "This table has no labels, and a classifier learns from labels. Name the column of "
            'classes, as in datasets.load_table(path, label="species"). If there is none, '
            "lesson 6 maps a table without labels."
        )
    return X, as_labels(table.y, "table.y", len(X))


def _label_of(table: Table) -> str:
    return f"The column {table.label_name!r}" if table.label_name else "table.y"


def _require_repeats(table: Table, classes: Array) -> None:
    cure = "Choose as the label a column of two or more categories that repeat."
    if len(classes) == 1:
        raise ValueError(f"{_label_of(table)} has only one class, {classes.tolist()[0]!r}. {cure}")
    if len(classes) == len(table.X):
        raise ValueError(f"{_label_of(table)} differs in every row, so none can be tested. {cure}")


def _distinct(names: list[str]) -> list[str]:
    uses = Counter(names)
    return [f"{name} ({n})" if uses[name] > 1 else str(name) for n, name in enumerate(names, 1)]
