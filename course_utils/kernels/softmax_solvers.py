"""Two ways down the classifier's cost. Each yields its start and the state after every step."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.softmax_cost import softmax
from course_utils.kernels.softmax_curvature import Curvature
from course_utils.kernels.softmax_hessian import Inverse, classwise_inverse, exact_inverse, prices
from course_utils.kernels.softmax_problem import Problem, State

RUNAWAY = 1e30  # no parameter is followed past this size, so that everything stays finite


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
    steepest = np.linalg.norm(problem.Z, 2) ** 2 / len(problem.Z) / 2 + problem.penalty.max()
    return float(1 / steepest)


def lbfgs(problem: Problem) -> Iterator[State]:
    """Step against the gradient, corrected for curvature, until the probabilities settle."""
    state = problem.start()
    yield state
    inverse = None
    if head_start := _head_start(problem, state):
        state, inverse = head_start
        yield state
    curvature = Curvature(problem, inverse)

    # A weak penalty leaves long flat valleys, where a short step says less about the distance left.
    tolerance = 0.002 if problem.is_firm() else 0.0002
    moved = np.inf
    while True:
        exact = curvature.refresh(state.Y, far=moved > 0.03)
        new = _line_search(problem, state, curvature.direction(state.gradient))
        if new is None:
            return
        curvature.remember(new.W - state.W, new.gradient - state.gradient)
        # Probabilities near 0 and 1 hide a drift that the scores still show.
        drift = _distance(state.scores, new.scores)
        moved_before, moved = moved, max(_distance(state.Y, new.Y), drift / 50)
        fall, state = state.cost - new.cost, new
        yield state
        if exact and drift < 0.1:  # Newton's step leaves an error of about its square
            return
        calm = moved < tolerance and moved_before < 5 * tolerance and fall < 5e-6
        # Without a measured curvature, calm may only mean that a flat direction is unexplored.
        if calm and (curvature.measured or _gap(problem, state) < 1e-5):
            return


def _distance(before: Array, after: Array) -> float:
    change = after - before
    return float(np.abs(change, out=change).max())


def _line_search(problem: Problem, state: State, direction: Array) -> State | None:
    """A state near the lowest point along `direction`; None if only rounding is left."""
    first_slope = float(np.vdot(state.gradient, direction))
    if first_slope > -1e-13:
        return None
    # The scores change linearly along the way, so trying a length needs no product with Z.
    change = problem.scores(direction)
    bend = float(np.vdot(problem.penalty * direction, direction))
    rounding = 4 * np.finfo(change.dtype).eps.item()
    too_short, length, too_long = 0.0, 1.0, np.inf
    for _ in range(100):
        scores = state.scores + length * change
        Y = softmax(scores)
        rise = float(np.vdot((Y - state.Y).T, change.T)) / len(Y) + length * bend
        slope = first_slope + rise
        if abs(slope) < 0.2 * abs(first_slope):
            new = problem.state(state.W + length * direction, scores, Y)
            if slope <= 0 or new.cost <= state.cost + rounding:
                return new._replace(cost=min(new.cost, state.cost))
        too_short, too_long = (length, too_long) if slope < 0 else (too_short, length)
        length = min(2 * length, (too_short + too_long) / 2)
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
    measure = exact_inverse if prices(sample).exact < 30 else classwise_inverse
    return (state, measure(sample, rough.Y)) if state.cost < start.cost else None
