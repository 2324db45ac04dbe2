"""Running a student's function safely, for the checker and for the figures."""

import copy
import dis
import inspect
import io
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any

import numpy as np

PATIENCE = 5  # seconds for one call
_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


@dataclass
class Outcome:
    """What one call gave, and the copies of the arguments as it left them."""

    arguments: tuple[Any, ...]
    value: Any = None
    error: BaseException | None = None
    printed: str = ""


def call(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Outcome:
    """Call `function` on copies, catching whatever it raises, prints or warns of."""
    outcome = Outcome(copy.deepcopy(arguments))
    with (
        warnings.catch_warnings(),
        np.errstate(all="ignore"),
        redirect_stdout(io.StringIO()) as out,
    ):
        warnings.simplefilter("ignore")
        try:
            with _time_limit(_home_of(function)):
                outcome.value = function(*outcome.arguments)
        except (Exception, SystemExit) as error:
            outcome.error = error
    outcome.printed = out.getvalue()
    return outcome


@contextmanager
def _time_limit(home: dict[str, Any] | None) -> Iterator[None]:
    """Stop a loop that never ends, by looking at the clock before each line run in `home`."""
    deadline = time.monotonic() + PATIENCE

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        if event == "line" and time.monotonic() > deadline:
            raise TimeoutError(
                f"still running after {PATIENCE} seconds, perhaps in an endless loop"
            )
        return watch if frame.f_globals is home else None

    debugger = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(debugger)


def has_blanks(function: Callable[..., Any]) -> bool:
    """Whether a `...` is still assigned or returned, or the body is empty.

    This reads the bytecode: a function typed at a prompt has no source to read. A blank is
    the first thing that its line evaluates, which the `...` of `X[..., 0]` is not.
    """
    code = _code_of(function)
    if code is None:
        return False
    steps = list(dis.get_instructions(code))
    constants = [step.argval for step in steps if "CONST" in step.opname]
    if all(step.opname in _DOES_NOTHING for step in steps) and constants in ([None], [...]):
        return True
    return any(step.opname == "RETURN_CONST" and step.argval is ... for step in steps) or any(
        step.argval is ... and _line(step) != _line(before) for before, step in pairwise(steps)
    )


def _line(step: dis.Instruction) -> int | None:
    return step.positions.lineno if step.positions else None


def own_line(error: BaseException, function: Callable[..., Any]) -> str:
    """The student's last line on the way to `error`, in words; empty if there is none."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [(frame, line) for frame, line in frames if frame.f_globals is _home_of(function)]
    if not own:
        return ""
    place = traceback.StackSummary.extract(iter(own[-1:]))[0]
    name = own[-1][0].f_code.co_qualname.partition(".<locals>.<")[0].rpartition(".")[2]
    return f"line {place.lineno} of {name}'s cell" + (f": {place.line}" if place.line else "")


def _home_of(function: Callable[..., Any]) -> dict[str, Any] | None:
    """The namespace that the function was written in: for a student, the notebook's."""
    return getattr(inspect.unwrap(function), "__globals__", None)


def _code_of(function: Callable[..., Any]) -> CodeType | None:
    return getattr(inspect.unwrap(function), "__code__", None)
