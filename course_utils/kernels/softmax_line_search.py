"""How far to go along a direction."""

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.softmax_problem import Problem, State

FLAT_ENOUGH = 0.15  # of the slope at the start


def line_search(
    problem: Problem, state: State, direction: Array, length: float
) -> tuple[State, float] | None:
    """A state near the lowest point along `direction`, and its `length`, from a first guess.

    None if only rounding is left to gain.
    """
    first_slope = float(np.vdot(state.gradient, direction))
    if first_slope > -1e-13:
        return None
    # The scores change linearly along the way, so trying a length needs no product with Z.
    change = problem.scores(direction)
    bend = float(np.vdot(problem.penalty * direction, direction))
    short, short_slope, long, long_slope = 0.0, first_slope, np.inf, np.inf
    for _ in range(100):
        scores = length * change
        scores += state.scores
        Y = problem.probabilities(scores)
        slope = first_slope + float(np.vdot(Y - state.Y, change)) / Y.shape[1] + length * bend
        if abs(slope) < FLAT_ENOUGH * abs(first_slope):
            new = problem.state(state.W + length * direction, scores, Y)
            if slope <= 0 or new.cost <= state.cost + 4 * np.finfo(Y.dtype).eps.item():
                return new._replace(cost=min(new.cost, state.cost)), length  # a rise is rounding
        if slope < 0:
            short, short_slope = length, slope
        else:
            long, long_slope = length, slope
        # Aim for where a straight line between the slopes is zero, but stay clear of both ends.
        share = min(max(short_slope / (short_slope - long_slope), 0.25), 0.75)
        length = 2 * length if long == np.inf else short + share * (long - short)
    return None
