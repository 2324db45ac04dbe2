"""Two ways down the classifier's cost. Each yields its start and the state after every step."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.softmax_curvature import Curvature
from course_utils.kernels.softmax_hessian import classwise_inverse, exact_inverse, prices
from course_utils.kernels.softmax_line_search import line_search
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
    steepest = np.linalg.norm(problem.Z, 2) ** 2 / problem.Z.shape[1] / 2 + problem.penalty.max()
    return float(1 / steepest)


def lbfgs(problem: Problem) -> Iterator[State]:
    """Step against the gradient, corrected for curvature, until the probabilities settle.

    The thresholds were found by trial, to end well within 0.005 of the minimum's probabilities.
    """
    state = problem.start()
    yield state
    inverse = None
    if head_start := _head_start(problem, state):
        state, inverse = head_start
        yield state
    curvature = Curvature(problem, inverse)

    # A weak penalty leaves long flat valleys, where a short step says less about the distance left.
    tolerance = 0.002 if problem.is_firm() else 0.0002
    moved, length = np.inf, 1.0
    while True:
        exact = curvature.refresh(state)
        # As the points grow sure the cost flattens, so one long step is often followed by another.
        guess = min(max(length, 1), 3) ** 0.6
        found = line_search(problem, state, curvature.direction(state.gradient), guess)
        if found is None:
            return
        before, (state, length) = state, found
        yield state
        curvature.remember(state.W - before.W, state.gradient - before.gradient)

        # Probabilities near 0 and 1 hide a drift that the scores still show.
        drift = _distance(before.scores, state.scores)
        if exact and drift < 0.1:  # Newton's step leaves an error of about its square
            return
        moved_before, moved = moved, drift / 50
        if moved > 3 * tolerance:
            continue
        moved, gap = max(moved, _distance(before.Y, state.Y)), _gap(problem, state)
        if moved < 2 * tolerance and gap < 1e-6:  # the gradient itself shows that little is left
            return
        # The longer the steps have crept along, the more of them the rest of the way would take.
        left = max(moved, moved_before / 3) * max(curvature.since_measured / 6, 1)
        calm = left < tolerance and before.cost - state.cost < 1e-6
        # Without a measured curvature, calm may only mean that a flat direction is unexplored.
        if calm and (curvature.inverse is not None or gap < 1e-5):
            return


def _distance(before: Array, after: Array) -> float:
    change = after - before
    return float(np.abs(change, out=change).max())


def _gap(problem: Problem, state: State) -> float:
    """About how far the cost may lie above its minimum, if only the penalty curves the weights."""
    curvature = problem.penalty + 1e-12
    curvature[-1] = 1 / 4  # the bias has no penalty, and a sigmoid's own curvature
    return float(np.sum(state.gradient**2 / curvature)) / 2


def _head_start(problem: Problem, start: State) -> tuple[State, Array] | None:
    """The minimum and the inverse Hessian for a tenth of the points, if that is still plenty."""
    N, P = problem.Z.shape
    if max(5000, 400 * N) > P:
        return None
    sample = problem.take(np.random.default_rng(0).integers(P, size=P // 10))
    members = sample.T.sum(axis=1)
    if min(members.min(), P // 10 - members.max()) < 10:
        return None
    (rough,) = deque(islice(lbfgs(sample), 100), maxlen=1)
    state = problem.at(rough.W)
    measure = exact_inverse if prices(sample, rough.cost).exact < 60 else classwise_inverse
    return (state, measure(sample, rough.Y)) if state.cost < start.cost else None
