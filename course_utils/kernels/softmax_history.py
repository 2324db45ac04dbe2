"""What the classifier remembers of its training."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.progress import progress_bar
from course_utils.kernels.softmax_problem import Problem, State
from course_utils.kernels.softmax_units import Units

MAX_SNAPSHOTS = 10_001
MAX_NUMBERS = 4_000_000  # 32 MB


@dataclass(frozen=True)
class History:
    """S snapshots of training, from the start to the last step, in the units of X.

    Every step is kept, up to 10,001 snapshots or 32 MB. Beyond that every 3rd is kept, or every
    9th, and so on. The first and the last are always there.
    """

    step: Array  # (S,) how many steps had been taken
    cost: Array  # (S,) with the penalty
    weights: Array  # (S, N, K)
    bias: Array  # (S, K)
    rises: int  # how many steps raised the cost, whether or not they were kept

    def __len__(self) -> int:
        return len(self.step)


def record(states: Iterable[State], problem: Problem, units: Units, steps: int | None) -> History:
    """Run a solver to its end, showing progress if it is slow."""
    room = min(max(MAX_NUMBERS // (len(problem.Z) * max(len(problem.T), 2)), 2), MAX_SNAPSHOTS)
    kept: list[tuple[int, float, Array]] = []
    stride, rises, previous = 1, 0, np.inf
    with progress_bar(steps, "step") as advance:
        for step, state in enumerate(states):
            if kept and kept[-1][0] % stride:
                kept.pop()  # it was only held in case it was the last
            if len(kept) == room:
                # An odd stride still shows a cost that jumps up and down on alternate steps.
                kept, stride = kept[::3], stride * 3
            kept.append((step, state.cost, state.W))
            rises += state.cost > previous + 1e-9 * (1 + previous)
            previous = state.cost
            advance(step > 0)
    numbers, costs, parameters = map(np.array, zip(*kept, strict=True))
    return History(numbers, costs, *units.restore(problem.by_class(parameters)), rises)
