"""Multiclass logistic regression: linear scores, turned into probabilities by softmax."""

import warnings
from itertools import islice
from typing import Self

from numpy.typing import ArrayLike

from course_utils.kernels.arguments import (
    Array,
    as_count,
    as_number,
    as_points,
    column_names,
    require_choice,
    require_columns,
)
from course_utils.kernels.evaluation import accuracy, confusion_matrix, train_test_split
from course_utils.kernels.labels import as_labels, classes_of, memberships, one_hot
from course_utils.kernels.softmax_cost import cost, cross_entropy, gradient, sigmoid, softmax
from course_utils.kernels.softmax_history import History, record
from course_utils.kernels.softmax_solvers import gradient_descent, lbfgs, safe_step_size
from course_utils.kernels.softmax_units import as_stated, well_scaled

__all__ = [
    "History",
    "SoftmaxClassifier",
    "TrainingWarning",
    "accuracy",
    "confusion_matrix",
    "cost",
    "cross_entropy",
    "gradient",
    "one_hot",
    "sigmoid",
    "softmax",
    "train_test_split",
]

MAX_STEPS = 1_000_000
MAX_LBFGS_STEPS = 10_000


class TrainingWarning(RuntimeWarning):
    """Training went wrong. The model's `outcome_` and `message_` say how."""


class SoftmaxClassifier:
    """Minimises the mean cross-entropy plus `l2/2 * |W|²`. The bias is not penalised.

    Parameters
    ----------
    l2 : the penalty. With 0, separable classes have no best weights, and "lbfgs" stops
        when the cost is as good as zero.
    standardize : whether `W` acts on features of mean 0 and variance 1, so that their units
        do not matter. A constant feature gets weight 0 either way.
    solver : "lbfgs" runs to the minimum; "gradient_descent" takes `steps` plain steps from zero.
    step_size : for gradient descent; by default one that is sure never to raise the cost.
    steps : for gradient descent, at most a million.

    Attributes
    ----------
    classes_ : (K,) the distinct labels, sorted
    weights_, bias_ : (N, K) and (K,), in the units of X
    history_ : a `History` of the cost and the parameters, to replay training
    outcome_ : "converged" (at the minimum), "descended" (out of steps, the cost never rose),
        "thrashed" (it rose on some steps) or "diverged" (it ended above its start)
    message_ : the outcome in words; also issued as a `TrainingWarning` if something is wrong

    Examples
    --------
    >>> model = SoftmaxClassifier().fit([[0], [1], [4], [5]], ["low", "low", "high", "high"])
    >>> model.predict([[0.5], [6]]).tolist()
    ['low', 'high']
    """

    def __init__(
        self,
        l2: float = 1e-4,
        standardize: bool = True,
        solver: str = "lbfgs",
        step_size: float | None = None,
        steps: int = 1000,
    ) -> None:
        require_choice(solver, "solver", ("lbfgs", "gradient_descent"))
        self.l2 = as_number(l2, "l2")
        self.standardize = standardize
        self.solver = solver
        self.step_size = None if step_size is None else as_number(step_size, "step_size")
        self.steps = as_count(steps, "steps", low=0, high=MAX_STEPS)

    def __repr__(self) -> str:
        settings = f"l2={self.l2:g}, standardize={self.standardize}, solver={self.solver!r}"
        if self.solver == "gradient_descent":
            settings += f", step_size={self.step_size}, steps={self.steps}"
        return f"SoftmaxClassifier({settings})"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from points `X`, `(P, N)`, and their labels `y`, `(P,)`: words or numbers."""
        points = as_points(X).astype(float, copy=False)
        labels = as_labels(y, points=len(points))
        classes = classes_of(labels)
        if len(classes) < 2:
            raise ValueError(
                f"y has only one class, {classes.tolist()[0]!r}. Pass points from at least two."
            )
        T = memberships(labels, classes)

        if self.solver == "lbfgs":
            problem, units = well_scaled(points, T, self.l2, self.standardize)
            history = record(islice(lbfgs(problem), MAX_LBFGS_STEPS + 1), problem, units, None)
            outcome, message = _judge_lbfgs(history)
        else:
            problem, units = as_stated(points, T, self.l2, self.standardize)
            step_size = safe_step_size(problem) if self.step_size is None else self.step_size
            states = gradient_descent(problem, step_size, self.steps)
            history = record(states, problem, units, self.steps)
            outcome, message = _judge_descent(history, step_size, self.steps)

        self.classes_, self.history_ = classes, history
        self.weights_, self.bias_ = history.weights[-1].copy(), history.bias[-1].copy()
        self.outcome_, self.message_ = outcome, message
        self._columns = column_names(X)
        if outcome != ("converged" if self.solver == "lbfgs" else "descended"):
            warnings.warn(message, TrainingWarning, stacklevel=2)
        return self

    def scores(self, X: ArrayLike) -> Array:
        """`X @ weights_ + bias_`, `(P, K)`, with a column for each of `classes_`."""
        if not hasattr(self, "weights_"):
            raise ValueError("This classifier has not been trained. Call fit(X, y) first.")
        require_columns(X, self._columns)
        return as_points(X, features=len(self.weights_)) @ self.weights_ + self.bias_

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each point's probability of each of `classes_`, `(P, K)`."""
        return softmax(self.scores(X))

    def predict(self, X: ArrayLike) -> Array:
        """Each point's most probable label, `(P,)`."""
        winners = self.scores(X).argmax(axis=1)
        return self.classes_[winners]

    def accuracy(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of the points `X` whose label `y` is predicted."""
        return accuracy(y, self.predict(X))


def _judge_lbfgs(history: History) -> tuple[str, str]:
    steps = history.step[-1]
    if steps < MAX_LBFGS_STEPS:
        return "converged", f"The cost settled at {history.cost[-1]:.3g} after step {steps:,}."
    return "descended", f"The cost was still falling after {steps:,} steps. Raise l2."


def _judge_descent(history: History, step_size: float, steps: int) -> tuple[str, str]:
    taken, first, last = history.step[-1], history.cost[0], history.cost[-1]
    course = f"the cost went from {first:.3g} to {last:.3g}"
    cure = f"step_size={step_size:g} is too large: try a tenth of it."
    if taken < steps:
        return "diverged", f"Training diverged: the weights ran away at step {taken + 1:,}. {cure}"
    if history.rises and last > first:
        return "diverged", f"Training diverged: {course}. {cure}"
    if history.rises:
        rises = f"rising on {history.rises:,} of {taken:,} steps"
        return "thrashed", f"Training thrashed: {course}, {rises}. {cure}"
    return "descended", f"By step {taken:,} {course}, without ever rising."
