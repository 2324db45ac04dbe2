"""What L-BFGS knows of the cost's curvature, which turns a gradient into a well-aimed step."""

import math
from collections import deque

import numpy as np

from course_utils.kernels import softmax_hessian as hessian
from course_utils.kernels.arguments import Array
from course_utils.kernels.softmax_problem import Problem, State

ALWAYS_EXACT = 0.7  # a Hessian that costs no more steps than this is measured at every step
LAST_BEND = 5e-8  # about where the solver stops


class Curvature:
    """The inverse Hessian: measured now and then, and in between learned from the last steps.

    Measuring saves steps but takes time. A small Hessian is measured at every step, which is
    Newton's method, and a large one on easy data is never measured at all.
    """

    def __init__(self, problem: Problem, inverse: Array | None) -> None:
        self.problem, self.inverse = problem, inverse
        self.since_measured = self.since_exact = 0
        # A weak penalty leaves flat directions, which are slow to learn and easy to overlook.
        steps_kept, self.whiten_at_once = (5, 2) if problem.is_firm() else (10, 12)
        self.memory: deque[tuple[Array, Array, float]] = deque(maxlen=steps_kept)

    def refresh(self, state: State) -> bool:
        """Measure the curvature at `state` if that should pay. Returns whether it is now exact."""
        self.since_measured += 1
        self.since_exact += 1
        prices = hessian.prices(self.problem, state.cost)
        if prices.exact <= ALWAYS_EXACT or self._pays(prices.exact, self.since_exact):
            self.inverse, self.since_exact = hessian.exact_inverse(self.problem, state.Y), 0
        elif self._pays(prices.classwise, self.since_measured):
            self.inverse = hessian.classwise_inverse(self.problem, state.Y)
        elif self.inverse is None and (
            prices.shared < self.whiten_at_once or self._pays(prices.shared, self.since_measured)
        ):
            self.inverse = hessian.shared_inverse(self.problem, state.Y)
        else:
            return False
        self.since_measured = 0
        self.memory.clear()
        return self.since_exact == 0

    def _pays(self, price: float, waited: int) -> bool:
        """Whether as long as `price` steps has passed, and over twice as many seem to be left."""
        return waited >= price and max(self._steps_left(), waited / 2) > 2 * price + 3

    def _steps_left(self) -> float:
        """If the steps go on shrinking as the last two did."""
        if len(self.memory) < 3:
            return 0
        before, now = self.memory[-3][2], self.memory[-1][2]
        return 2 * math.log(now / LAST_BEND) / max(math.log(before / now), 1e-3)

    def remember(self, step: Array, turn: Array) -> None:
        """Note that `step` changed the gradient by `turn`."""
        if (bend := float(np.vdot(step, turn))) > 0:
            self.memory.append((step, turn, bend))

    def direction(self, gradient: Array) -> Array:
        """Minus the inverse Hessian times the gradient, as L-BFGS's two loops estimate it."""
        aim, shares = -gradient, []
        for step, turn, bend in reversed(self.memory):
            shares.append(np.vdot(step, aim) / bend)
            aim -= shares[-1] * turn
        aim = self._measured_step(aim)
        if self.memory:
            _, turn, bend = self.memory[-1]
            aim *= bend / np.vdot(turn, self._measured_step(turn))
        for step, turn, bend in self.memory:
            aim += (shares.pop() - np.vdot(turn, aim) / bend) * step
        return self.problem.useful_part(aim)

    def _measured_step(self, gradient: Array) -> Array:
        if self.inverse is None:
            return gradient / (1 + self.problem.penalty)  # the penalty's part needs no measuring
        return hessian.times(self.inverse, gradient)
