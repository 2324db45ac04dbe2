"""What L-BFGS knows of the cost's curvature, which turns a gradient into a well-aimed step."""

from collections import deque

import numpy as np

from course_utils.kernels import softmax_hessian as hessian
from course_utils.kernels.arguments import Array
from course_utils.kernels.softmax_problem import Problem

MEMORY = 10  # steps that are remembered
WORTH_WHITENING = 12  # the most steps' time to spend on the starting inverse
ALWAYS_EXACT = 1.5  # a Hessian that costs no more steps than this is measured at every step


class Curvature:
    """The inverse Hessian: measured now and then, and in between learned from the last steps.

    Measuring saves steps but takes time, so it waits until the steps since the last measurement
    have taken about as long. With few features that is at once, which is Newton's method.
    """

    def __init__(self, problem: Problem, measured: hessian.Inverse | None) -> None:
        self.problem, self.measured = problem, measured
        self.prices = hessian.prices(problem)
        self.memory: deque[tuple[Array, Array, float]] = deque(maxlen=MEMORY)
        self.since_measured = self.since_exact = 0
        worthwhile = self.prices.starting < WORTH_WHITENING and self.prices.exact > ALWAYS_EXACT
        if measured is None and worthwhile:
            self.measured = hessian.starting_inverse(problem)

    def refresh(self, Y: Array, far: bool) -> bool:
        """Measure at the probabilities `Y` if that is due: sooner if the minimum is still `far`.

        Returns whether the curvature is now exact.
        """
        self.since_measured += 1
        self.since_exact += 1
        if self.prices.exact <= max(self.since_exact / 3, ALWAYS_EXACT):
            self.measured, self.since_exact = hessian.exact_inverse(self.problem, Y), 0
        elif self.since_measured >= max(self.prices.classwise, 6) * (0.6 if far else 1.5):
            self.measured = hessian.classwise_inverse(self.problem, Y)
        else:
            return False
        self.since_measured = 0
        self.memory.clear()
        return self.since_exact == 0

    def remember(self, step: Array, turn: Array) -> None:
        """Note that `step` changed the gradient by `turn`."""
        if (bend := float(np.vdot(step, turn))) > 0:
            self.memory.append((step, turn, bend))

    def direction(self, gradient: Array) -> Array:
        """Minus the inverse Hessian times the gradient, as L-BFGS's two loops estimate it."""
        inverse = self.measured or np.copy
        aim, shares = gradient.copy(), []
        for step, turn, bend in reversed(self.memory):
            shares.append(np.vdot(step, aim) / bend)
            aim -= shares[-1] * turn
        aim = np.ascontiguousarray(inverse(aim))
        if self.memory:
            _, turn, bend = self.memory[-1]
            aim *= bend / np.vdot(turn, inverse(turn))
        for step, turn, bend in self.memory:
            aim += (shares.pop() - np.vdot(turn, aim) / bend) * step
        # Moving all classes alike changes no probability, so that part is taken out.
        return aim.sum(axis=1, keepdims=True) / aim.shape[1] - aim
