"""Two ways down the classifier's cost. Each yields its start and the state after every step."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.softmax_curvature import Inverse, classwise_inverse, exact_inverse, prices
from course_utils.kernels.softmax_problem import Problem, State

RUNAWAY = 1e30  # no parameter is followed past this size, so that everything stays finite
MEMORY = 10  # steps that L-BFGS remembers
ALWAYS_EXACT = 3  # a Hessian that costs no more gradients than this is measured at every step

Memory = deque[tuple[Array, Array, float]]  # a step, the turn in the gradient, their product


def gradient_descent(problem: Problem, step_size: float, steps: int) -> Iterator[State]:
    """Step against the gradient `steps` times, or until the parameters run away."""
    state = problem.start()
    yield state
    for _ in range(steps):
        W = state.W - step_size * state.gradient
        if np.abs(W).max() > RUNAWAY:
            return
        state = problem.at(W)
        yield state


def safe_step_size(problem: Problem) -> float:
    """One over the most that the cost can curve anywhere: such a step never climbs."""
    return float(
        1 / (np.linalg.norm(problem.Z, 2) ** 2 / len(problem.Z) / 2 + problem.penalty.max())
    )


def lbfgs(problem: Problem) -> Iterator[State]:
    """Step against the gradient, corrected for curvature, until the scores settle.

    L-BFGS learns the curvature from how the gradient changed over its last few steps. Now and
    then it is measured as well, whenever that costs no more than the steps since the last time.
    For a few features that is at every step, and the method becomes Newton's.
    """
    state = problem.start()
    yield state
    inverse: Inverse | None = None
    if (head_start := _head_start(problem, state)) is not None:
        state, inverse = head_start
        yield state

    classwise_price, exact_price = prices(problem)
    memory: Memory = deque(maxlen=MEMORY)
    since_measured = since_exact = calm = 0
    fell_short = head_start is None
    while True:
        since_measured, since_exact = since_measured + 1, since_exact + 1
        newton = exact_price <= max(since_exact / 2, ALWAYS_EXACT)
        if newton:
            inverse, since_measured, since_exact = exact_inverse(problem, state.Y), 0, 0
            memory.clear()
        elif since_measured >= max(PAY * classwise_price, 5):
            inverse, since_measured = classwise_inverse(problem, state.Y), 0
            memory.clear()

        direction = -_aim(state.gradient, memory, inverse)
        direction -= direction.sum(axis=1, keepdims=True) / direction.shape[1]  # no common shift
        # Far from the minimum the cost flattens out ahead, and Newton's step is too timid.
        found = _line_search(problem, state, direction, 2 if newton and fell_short else 1)
        if found is None:
            return
        new, length = found
        step, turn = new.W - state.W, new.gradient - state.gradient
        if (curvature := float(np.vdot(step, turn))) > 0:
            memory.append((step, turn, curvature))
        fell_short = bool(np.vdot(new.gradient, step) < 0.1 * np.vdot(state.gradient, step))

        # Probabilities near 0 and 1 hide a drift that the scores still show.
        scores_still = _moved(state.scores, new.scores) < 0.1 * min(length, 1)
        still = scores_still and _moved(state.Y, new.Y) < 0.001 * length
        calm = calm + 1 if still else 0
        yield (state := new)
        if newton and scores_still and length == 1:  # the error left is the square of that move
            return
        if calm >= 2 and (inverse is not None or _gap(problem, state) < 1e-5):
            return


PAY = 1


def _moved(before: Array, after: Array) -> float:
    change = after - before
    return float(np.abs(change, out=change).max())


def _aim(gradient: Array, memory: Memory, inverse: Inverse | None) -> Array:
    """The inverse Hessian times the gradient, as L-BFGS's two loops estimate it."""
    inverse = inverse or np.copy
    aim, shares = gradient.copy(), []
    for step, turn, curvature in reversed(memory):
        shares.append(np.vdot(step, aim) / curvature)
        aim -= shares[-1] * turn
    aim = np.ascontiguousarray(inverse(aim))
    if memory:
        _, turn, curvature = memory[-1]
        aim *= curvature / np.vdot(turn, inverse(turn))
    for step, turn, curvature in memory:
        aim += (shares.pop() - np.vdot(turn, aim) / curvature) * step
    return aim


def _line_search(
    problem: Problem, state: State, direction: Array, length: float
) -> tuple[State, float] | None:
    """A lower state along `direction` and how far along it is; None if only rounding is left."""
    slope = float(np.vdot(state.gradient, direction))
    rounding = 4 * np.finfo(problem.Z.dtype).eps.item()
    while -slope * length > 1e-13:
        new = problem.at(state.W + length * direction)
        if new.cost <= state.cost + 1e-4 * length * slope:
            return new, length
        # A fall too small to survive rounding still shows in the slope.
        if new.cost <= state.cost + rounding and np.vdot(new.gradient, direction) < -0.8 * slope:
            return new._replace(cost=min(new.cost, state.cost)), length
        length /= 2
    return None


def _gap(problem: Problem, state: State) -> float:
    """How far the cost may lie above its minimum, if only the penalty curves it."""
    return float(np.sum(state.gradient[:-1] ** 2 / (problem.penalty[:-1] + 1e-12))) / 2


def _head_start(problem: Problem, start: State) -> tuple[State, Inverse] | None:
    """The minimum and the curvature for a tenth of the points, if that is still plenty."""
    P, N = problem.Z.shape
    if max(5000, 200 * N) > P:
        return None
    sample = problem.take(np.random.default_rng(0).integers(P, size=P // 10))
    if sample.T.sum(axis=0).min() < 10:
        return None
    (rough,) = deque(islice(lbfgs(sample), 100), maxlen=1)
    state = problem.at(rough.W)
    measure = exact_inverse if prices(sample)[1] < 30 else classwise_inverse
    return (state, measure(sample, rough.Y)) if state.cost < start.cost else None
