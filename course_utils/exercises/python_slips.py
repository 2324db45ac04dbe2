"""Slips of Python and NumPy that can happen in any exercise."""

import dis
import inspect
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

import numpy as np

from course_utils.exercises.exercise import Mistake

SIZES_DISAGREE = ("mismatch in its core dimension", "not aligned")

# Tried in order, and only when none of the exercise's own mistakes explains the crash.
CRASHES = [
    Mistake(
        "caret",
        "In Python a power is written `**`, and `^` does something else.",
        error=("bitwise_xor", "for ^"),
    ),
    Mistake(
        "not called",
        "A function or method is used without being called. It needs brackets, as in `X.sum()`.",
        error=("'builtin_function_or_method'", "'function'", "'method'"),
    ),
    Mistake(
        "unknown name",
        "Python does not know that name. Compare it with the parameters, capitals included. "
        "NumPy's functions start with `np.`, and a function of your own needs its cell run first.",
        error="NameError",
    ),
    Mistake(
        "list",
        "That is a list, and you use it as an array. `np.array` turns a list into one.",
        error=("'list' object has no attribute", "list indices must be integers or slices, not t"),
    ),
    Mistake(
        "several results",
        "You use several results as if they were one array. `svd`, `qr`, `eigh` and `lstsq` each "
        "return a few: unpack them, and take the one that you need.",
        error=("'tuple' object has no attribute", "Result' object has no attribute"),
    ),
    Mistake(
        "array for a number",
        "An array is used where one number is needed. The functions of `math` take one number, "
        "and those of `np` take arrays. `*` keeps every entry, and `@` adds the products up.",
        error=("converted to Python scalars", "setting an array element with a sequence"),
    ),
    Mistake(
        "fractions in integers",
        "`+=`, `-=` and `/=` write into an array, and one of integers cannot hold fractions, nor "
        "can a copy of it. Make a new array, as in `v = v - ...`, or use `.astype(float)`.",
        error="Cannot cast ufunc",
    ),
    Mistake(
        "product",
        "`A @ B` needs as many columns in `A` as rows in `B`. Print the `.shape` of each, and look "
        "at their order and at any `.T`.",
        error=SIZES_DISAGREE,
    ),
    Mistake(
        "entry by entry",
        "`*`, `/`, `+` and `-` work entry by entry, and your two arrays differ in shape. Print the "
        "`.shape` of each. The matrix product is `@`.",
        error="could not be broadcast",
    ),
    Mistake(
        "vector for a matrix",
        "A vector is passed where a matrix is needed. `np.linalg.solve(A, b)`, for one, takes the "
        "matrix first.",
        error="1-dimensional array given",
    ),
    Mistake(
        "no such axis",
        "That array has no such axis. Axes count from 0, and a vector has only axis 0.",
        error="AxisError",
    ),
]


def outside_arrays(function: Callable[..., Any]) -> list[str]:
    """The names of arrays that `function` reads from the notebook, and not from its parameters."""
    function = inspect.unwrap(function)
    if not inspect.isfunction(function):
        return []
    names = dict.fromkeys(_global_names(function.__code__))
    return [name for name in names if isinstance(function.__globals__.get(name), np.ndarray)]


def _global_names(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _global_names(step.argval)


def shape_mistakes(shapes: str) -> list[Mistake]:
    """The crashes of a product whose sizes disagree, with a reminder of the right `shapes`."""
    product = "The sizes in one of your products do not agree: look at the order, and at any `.T`."
    return [
        Mistake("sizes in @", f"{product} {shapes}", error=SIZES_DISAGREE),
        Mistake(
            "entry by entry",
            "`*`, `/`, `+` and `-` work entry by entry, and your two arrays differ in shape. "
            f"The matrix product is `@`, and `/` does not invert a matrix. {shapes}",
            error="could not be broadcast",
        ),
    ]
